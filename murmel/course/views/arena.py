"""Where a pupil's strategy practises on the same games each time, and then meets fresh ones."""

import linecache
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import ipywidgets as widgets

from murmel.chance.limits import most_games
from murmel.chance.simulation.engine_games import play_game
from murmel.chance.simulation.phase_counts import rate_of
from murmel.chance.simulation.simulate import make_plan
from murmel.chance.simulation.strategies import as_strategy, name_of
from murmel.chance.simulation.tournament import tournament, whole_rounds
from murmel.course.mistakes import quoted, told
from murmel.course.views import Place
from murmel.course.views.programs import if_edited, printed
from murmel.course.watchdog import LONGEST_SOURCE, Watch, explained, source_of_function, watching
from murmel.draw.charts.runs import rates_chart
from murmel.draw.tables import html_table
from murmel.draw.tables.runs import Rate, rate_sentence, rates_table, span
from murmel.game.names import COLOURS
from murmel.game.play import Choice
from murmel.game.record import THROW_LIMIT, Strategy
from murmel.game.state import new_game
from murmel.text import MurmelError, _, as_text, brief, number, percent, whole_number
from murmel.widgets.chart import Chart, sizes
from murmel.widgets.panel import Panel, Text, folded, row, set_range, set_visible

WARM_UP_GAMES, PRACTICE_SEED = 3, 1
ON_CHART, MOST_KEPT = 6, 100
EQUAL = 1 / len(COLOURS)


class Result(NamedTuple):
    version: int
    code: str
    seed: int
    wins: int
    games: int
    interval: tuple[float, float]

    @property
    def rate(self) -> Rate:
        if self.seed == PRACTICE_SEED:
            label = _("Version {n}, practice", n=self.version)
        else:
            label = _("Version {n}, final", n=self.version)
        return Rate(label, self.wins, self.games, self.interval, self.seed != PRACTICE_SEED)


class NoChoice(MurmelError):
    """The pupil's strategy gave back something that it may not choose."""


def _refusal(choice: object, watch: Watch) -> str:
    if choice is None:
        hint = _("Your function gave nothing back. It must always reach a return with its choice.")
        return told(hint, [])
    given = as_text(choice) if isinstance(choice, Choice) else brief(choice)
    hint = _("Your function returned {given}. That is not one of state.choices().", given=given)
    return told(hint, [quoted(*watch.returned)] if watch.returned[0] else [])


class Arena(Panel):
    """Each result is kept with the code that earned it."""

    def __init__(
        self, place: Place, strategy: Any = None, practice: int = 300, final: int = 800
    ) -> None:
        super().__init__()
        self._place, self._strategy = place, strategy
        self._code = place.unrun.strip() or _code_of(strategy)
        self._chart, self._current = Chart(), Text()
        self._versions, self._printed = widgets.HTML(), widgets.HTML()
        self._bar = widgets.IntProgress(description=_("Playing"), layout={"width": "260px"})
        set_visible(self._bar, False)
        practice, final = sizes((practice, final), "games", least=4)
        self._marks = []
        if "expert_wins" in place.facts:  # the expert needs a minute for the practice games
            wins = whole_number(place.facts["expert_wins"], 0, practice, "expert_wins")
            self._marks = [rate_of(_("The expert"), wins, practice)._replace(stressed=False)]
        practice, final = (whole_rounds(min(n, most_games())) for n in (practice, final))
        self._buttons = [
            self._button(
                _("Practice: the same {n} games", n=number(practice)),
                lambda: self._play(practice, PRACTICE_SEED),
                primary=True,
            ),
            self._button(
                _("Final: {n} fresh games", n=number(final)), lambda: self._play(final, None)
            ),
        ]
        controls = widgets.VBox([row(*self._buttons, self._bar), self._frame, self._printed])
        self._folded = folded(_("What was tested"), self._versions)
        set_visible(self._folded, False)
        self.children = tuple(if_edited(controls, self._current, self._chart, self._folded))
        self._draw()
        if place.unrun:
            self._enable(False)
        else:
            self._attempt(self._warm_up)

    def _results(self) -> list[Result]:
        """Afresh, since a lesson may have several arenas."""
        results: list[Result] = []
        self._place.saved.restore(lambda kept: results.extend(map(Result._make, kept)))
        return results

    @contextmanager
    def _running(self) -> Iterator[Watch]:
        self._enable(False)
        try:
            with watching(self._strategy) as watch:
                yield watch
        except MurmelError as error:
            if not callable(self._strategy):  # one of ours, by name
                raise
            if isinstance(error.__cause__, NoChoice):
                raise error.__cause__ from None
            raise MurmelError(explained(error, self._strategy)) from None
        finally:
            self._printed.value = printed(watch)
            set_visible(self._bar, False)
        self._enable(True)

    def _checked(self, strategy: Strategy, watch: Watch, restart: bool = False) -> Strategy:
        """The engine would refuse a wrong choice too, but with a position and no line."""

        def choose(state: Any, rng: Any) -> Any:
            if restart:
                watch.restart()
            choice = strategy(state, rng)
            if isinstance(choice, tuple) and choice in state.choices():
                return choice
            raise NoChoice(_refusal(choice, watch))

        return choose if callable(self._strategy) else strategy

    def _warm_up(self) -> None:
        """Most mistakes show in the first games, so the pupil hears of them at once."""
        strategy = as_strategy(self._strategy)
        with self._running() as watch:
            players = dict.fromkeys(COLOURS, self._checked(strategy, watch))
            plan = make_plan(new_game(), PRACTICE_SEED, players, THROW_LIMIT // 20)
            for game in range(WARM_UP_GAMES):
                play_game(plan, game)
        self._say(_("Your strategy runs. Now let it play."))

    def _enable(self, enabled: bool) -> None:
        for button in self._buttons:
            button.disabled = not enabled

    def _play(self, games: int, seed: int | None) -> None:
        set_range(self._bar, 0, games)
        set_visible(self._bar, True)
        strategy = as_strategy(self._strategy)
        with self._running() as watch:  # on one core, where the watch can see it
            players = {name_of(strategy): self._checked(strategy, watch, restart=True)}
            played = tournament(players, games, seed, progress=self._advance, cores=1)
        results, name = self._results(), next(iter(played.wins))
        same = (r.version for r in results if r.code == self._code)
        version = next(same, 1 + max((r.version for r in results), default=0))
        figures = played.seed, played.wins[name], played.games, played.intervals[name]
        results = [r for r in results if (r.version, r.seed) != (version, played.seed)]
        results = [*results, Result(version, self._code, *figures)][-MOST_KEPT:]
        self._place.saved.keep(_in_words(results), results)
        self._draw()

    def _advance(self, done: int, games: int) -> None:
        if done >= self._bar.value + games / 100:  # each change is a message to the browser
            self._bar.value = done

    def _draw(self) -> None:
        if not (results := self._results()):
            return
        last, rates = results[-1], [result.rate for result in results]
        mine = next((r.version for r in results if r.code == self._code), None)
        self._current.show(
            _("The code above is version {n}.", n=mine)
            if mine
            else _("The code above has not played yet. The results below are of earlier versions.")
        )
        about = _("{name}, seed {seed}.", name=last.rate.label, seed=last.seed)
        title = _("Your strategy against random players")
        self._chart.show(
            rates_chart(title, self._marks + rates[-ON_CHART:], EQUAL),
            f"{about} {rate_sentence(last.rate, EQUAL)}",
            rates_table(self._marks + rates),
        )
        tested = sorted({r.version: r.code for r in results}.items())
        self._versions.value = html_table([_("Version"), _("Code")], tested, "", True)
        set_visible(self._folded, True)


def _in_words(results: list[Result]) -> str:
    """Each version's results, over its code."""
    lines = []
    for version, code in sorted({r.version: r.code for r in results}.items()):
        for result in (r for r in results if r.version == version):
            rate, seed = result.rate, _("seed {seed}", seed=result.seed)
            figures = f"{percent(rate.share, 1)} ({span(rate.interval)}), {seed}"
            lines.append(_("{name}: {value}", name=rate.label, value=figures))
        lines.append(f"{code}\n")
    return "\n".join(lines).rstrip()


def _code_of(strategy: Any) -> str:
    """Its whole cell, since a weight may stand outside the function."""
    file = getattr(getattr(strategy, "__code__", None), "co_filename", "")
    cell = "".join(linecache.getlines(file)).strip()
    is_cell = "lesson.show(" in cell and len(cell) <= LONGEST_SOURCE
    return cell if is_cell else source_of_function(strategy)
