"""Buttons that play so many new games, and chart their lengths or their winners."""

from collections.abc import Callable, Iterable
from functools import partial

import ipywidgets as widgets

from murmel.chance.limits import default_games
from murmel.chance.simulation.phase_counts import PhaseCounts, lengths_of
from murmel.chance.simulation.tournament import USUAL_GAMES, tournament, whole_rounds
from murmel.draw.charts.drawing import Shown
from murmel.draw.charts.runs import lengths_chart, rates_chart, wins_chart
from murmel.draw.tables.runs import (
    WHOLE,
    lengths_sentence,
    lengths_table,
    part_name,
    rate_sentence,
    rates_table,
    wins_sentence,
)
from murmel.draw.words import word
from murmel.game.names import COLOURS, HARVEST, RACE, TRADE
from murmel.game.setup import Setup
from murmel.game.state import new_game
from murmel.game.streams import as_seed
from murmel.text import _, ngettext, number
from murmel.widgets.chart import Chart, Sizes, sizes
from murmel.widgets.long_job import LongJob
from murmel.widgets.panel import Panel, Text, row, set_visible

FEW = 200  # so few games are over before numba would have loaded
LARGEST = 200_000
ENOUGH = 10_000  # even without numba: fewer often miss an edge of three percentage points


class GameButtons(Panel):
    """A button for each size of run, which plays exactly the number of games on its label.

    Labels are written before numba is tried. If it then fails, the button that was pressed gets a
    smaller number and plays nothing. A subclass says what its methods below do.
    """

    def __init__(self, games: Iterable[int], *controls: widgets.Widget) -> None:
        super().__init__()
        self._asked = sorted(set(games))
        self._sizes = list(self._asked)  # as on the labels
        self._pressed = 0  # the place of the last button
        self._buttons = [self._button("", partial(self._press, n)) for n in range(len(self._sizes))]
        self._job, self._chart, self._limit = LongJob(self._wiring), Chart(), Text(small=True)
        self._relabel(self._most(tries_numba=False))
        self._lay_out(row(*controls, *self._buttons), self._job.view, self._chart, self._limit)

    def _most(self, tries_numba: bool) -> int:
        """The longest run that this computer should play."""
        raise NotImplementedError

    def _label(self, games: int) -> str:
        raise NotImplementedError

    def _play(self, games: int) -> None:
        raise NotImplementedError

    def _relabel(self, most: int) -> None:
        self._sizes = [min(size, most) for size in self._asked]
        for n, (button, size) in enumerate(zip(self._buttons, self._sizes, strict=True)):
            button.description = self._label(size)
            set_visible(button, size not in self._sizes[n + 1 :])
        if most < self._asked[-1]:
            limit = _("On this computer, a run stops at {n} games.", n=number(most))
            self._limit.show(limit + " " + _("Use that where the lesson asks for more."))

    def _press(self, place: int) -> None:
        games, self._pressed = self._sizes[place], place
        self._relabel(self._most(tries_numba=games > FEW))
        if games == self._sizes[place]:
            self._play(games)
        else:
            label = self._buttons[place].description
            self._say(_("That many games would take too long here. Press “{label}”.", label=label))


class ManyGames(GameButtons):
    """Games of random players. Nothing is played before a button is pressed.

    `menu` may change `setup`, which plays new games, or only what `draw` shows of them.
    """

    def __init__(
        self,
        games: Iterable[int],
        menu: widgets.Dropdown,
        setup: Callable[[], Setup],
        draw: Callable[[PhaseCounts], Shown],
    ) -> None:
        self._setup, self._draw = setup, draw
        self._run: PhaseCounts | None = None
        super().__init__(games, menu)
        self.children += (Text(_("The computer chooses at random."), small=True),)
        self._watch([menu], self._follow)

    def _most(self, tries_numba: bool) -> int:
        return default_games(LARGEST, self._setup().variant if tries_numba else None, ENOUGH)

    def _label(self, games: int) -> str:
        return ngettext("Play {n} new game", "Play {n} new games", games)

    def _follow(self) -> None:
        if self._run is not None and self._run.setup != self._setup():
            self._chart.clear()
            self._press(self._pressed)
        else:
            self._show()

    def _play(self, games: int) -> None:
        self._run = PhaseCounts(self._setup(), as_seed(None))
        self._chart.clear()
        self._job.start(self._run.play(games, may_load_numba=games > FEW), games, self._show)

    def _show(self) -> None:
        if self._run is not None and self._run.finished:
            self._chart.show(*self._draw(self._run))


def game_lengths(games: Sizes = (20, 200, 100_000)) -> ManyGames:
    parts = [(part_name(part), part) for part in (RACE, WHOLE, HARVEST, TRADE)]
    menu = widgets.Dropdown(description=_("Length of"), options=parts)

    def draw(run: PhaseCounts) -> Shown:
        lengths = lengths_of(run.counts[menu.value])
        runs = {_("This run"): lengths}
        return lengths_chart(menu.value, runs), lengths_sentence(lengths), lengths_table(runs)

    return ManyGames(sizes(games, "games"), menu, lambda: new_game().setup, draw)


def _wins(run: PhaseCounts) -> Shown:
    rates = run.rates()
    return wins_chart(rates), wins_sentence(rates), rates_table(rates)


def winners(games: Sizes = (20, 1000, 100_000)) -> ManyGames:
    variants = [(word(variant), variant) for variant in ("magic_apple", "classic")]
    menu = widgets.Dropdown(description=_("Variant"), options=variants)
    return ManyGames(sizes(games, "games"), menu, lambda: new_game(variant=menu.value).setup, _wins)


class GreedyGames(GameButtons):
    """Tournaments of a greedy player against three random ones."""

    def _most(self, tries_numba: bool) -> int:
        return whole_rounds(default_games(USUAL_GAMES, "classic" if tries_numba else None))

    def _label(self, games: int) -> str:
        return _("Play {n} games", n=number(games))

    def _play(self, games: int) -> None:
        self._say(_("Working it out…"))
        result = tournament("greedy", games, seed=None, progress=False)
        best, *others = map(result.rate, result.wins)
        rates = [best._replace(label=_("Greedy"))] + [
            rate._replace(label=_("Random {n}", n=place), stressed=False)
            for place, rate in enumerate(others, 1)
        ]
        title = _("Greedy against random players, in {n} games", n=number(result.games))
        fair = 1 / len(COLOURS)
        sentence = f"{rates[0].label}. {rate_sentence(rates[0], fair)}"
        self._chart.show(rates_chart(title, rates, fair), sentence, rates_table(rates))
        self._say("")


def greedy(games: Sizes = (20, 400, USUAL_GAMES)) -> GreedyGames:
    return GreedyGames(map(whole_rounds, sizes(games, "games", least=4)))
