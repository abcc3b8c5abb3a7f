"""Where a pupil's strategy practises on the same games each time, and then meets fresh ones."""

from typing import Any

import ipywidgets as widgets

from murmel.chance.limits import most_games
from murmel.chance.simulation.engine_games import play_game
from murmel.chance.simulation.runs import as_strategy, make_plan, name_of
from murmel.chance.simulation.tournament import tournament
from murmel.course.lessons.lesson10 import EQUAL, FINAL, PRACTICE, PRACTICE_SEED
from murmel.draw.charts.win_rates import Rate, rate_in, rate_sentence, rates_chart, rates_table
from murmel.draw.words import edition_note
from murmel.game.edition import DEFAULT_EDITION
from murmel.game.names import COLOURS
from murmel.game.record import THROW_LIMIT
from murmel.game.state import new_game
from murmel.text import MurmelError, _, number
from murmel.widgets.chart import Chart
from murmel.widgets.panel import Panel, Text, row, set_visible

WARM_UP_GAMES = 3
ON_CHART = 6

# Running the cell again makes a new arena, so the results are kept outside it.
RESULTS: dict[tuple[int, int], Rate] = {}  # by version and seed, the oldest first


class Arena(Panel):
    def __init__(self, strategy: Any = None) -> None:
        super().__init__()
        self._strategy, self._version = strategy, 0
        self._chart = Chart()
        self._bar = widgets.IntProgress(description=_("Playing"), layout={"width": "260px"})
        set_visible(self._bar, False)
        practice, final = min(PRACTICE, most_games()), min(FINAL, most_games())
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
        note = Text(edition_note(DEFAULT_EDITION), small=True)
        self._lay_out(row(*self._buttons, self._bar), self._chart, note)
        self._attempt(self._warm_up)

    def _warm_up(self) -> None:
        """Most mistakes show in the first games, so the pupil hears of them at once."""
        self._enable(False)
        players = dict.fromkeys(COLOURS, as_strategy(self._strategy))
        plan = make_plan(new_game(), PRACTICE_SEED, players, THROW_LIMIT // 20)
        try:
            for game in range(WARM_UP_GAMES):
                play_game(plan, game)
        except MurmelError as error:
            raise _explained(error) from None
        self._enable(True)
        self._say(_("Your strategy runs. Now let it play."))

    def _enable(self, enabled: bool) -> None:
        for button in self._buttons:
            button.disabled = not enabled

    def _play(self, games: int, seed: int | None) -> None:
        self._enable(False)
        self._bar.value, self._bar.max = 0, games
        set_visible(self._bar, True)
        name = name_of(as_strategy(self._strategy))
        try:
            result = tournament({name: self._strategy}, games, seed, progress=self._advance)
        except MurmelError as error:
            raise _explained(error) from None
        finally:
            set_visible(self._bar, False)
            self._enable(True)
        self._version = self._version or 1 + max((v for v, _seed in RESULTS), default=0)
        if is_final := seed is None:
            label = _("Version {n}, final", n=self._version)
        else:
            label = _("Version {n}, practice", n=self._version)
        rate = rate_in(result, next(iter(result.wins)), label, stressed=is_final)
        RESULTS.pop((self._version, result.seed), None)
        RESULTS[self._version, result.seed] = rate
        rates, equal = list(RESULTS.values()), float(EQUAL)
        about = _("{name}, seed {seed}.", name=label, seed=result.seed)
        self._chart.show(
            rates_chart(_("Your strategy against random players"), rates[-ON_CHART:], equal),
            f"{about} {rate_sentence(rate, equal)}",
            rates_table(rates),
        )

    def _advance(self, done: int, games: int) -> None:
        self._bar.value = done


def _explained(error: MurmelError) -> MurmelError:
    """Python's words are English and terse, so a beginner is first told what to look for."""
    cause = error.__cause__
    if isinstance(cause, NameError):
        hint = _("Python does not know a name. Check its spelling, and its capital letters.")
    elif isinstance(cause, ZeroDivisionError):
        hint = _("You divide by a number that is sometimes 0. Try adding 1 to it.")
    elif isinstance(cause, TypeError):
        hint = _("Check that each product has its *, and that decimals have a point, as in 0.5.")
    elif cause is None:
        hint = _("Check that the function ends with a line that returns a choice.")
    else:
        hint = _("Look at the line below.")
    way_out = _("Mend the cell, and run it again with Shift+Enter.")
    lines = str(error).splitlines()
    if isinstance(cause, NameError | ZeroDivisionError | TypeError):  # the position is no help
        lines = [lines[0], *(line for line in lines[1:2] if line.startswith(" "))]
    return MurmelError("\n".join([f"{hint} {way_out}", "", *lines]))
