"""A few hundred games at once: how many are in each phase, throw by throw."""

from typing import Any

import ipywidgets as widgets

from murmel.chance.limits import check_games, most_games
from murmel.chance.simulation.phase_counts import PhaseCounts
from murmel.draw.tables.runs import horizon, moment_sentence, shares_sentence, shares_table
from murmel.draw.words import edition_note
from murmel.game.state import new_game
from murmel.game.streams import as_seed
from murmel.text import MurmelError, _, ngettext, number
from murmel.widgets.chart import Chart
from murmel.widgets.long_job import LongJob
from murmel.widgets.panel import Panel, Text, row, set_range, set_visible

USUAL_GAMES = 300
MOST_GAMES = 10_000  # about half a minute; PhaseExplorer plays more


class PhaseShares(Panel):
    """A first look at many games: the share that is in each phase, throw by throw.

    games: how many the computer plays at random, up to 10,000. It needs no numba.
    seed: fixes the first run. None draws a fresh one.
    new_game_arguments: the set-up, as for `new_game`.

    In a notebook it plays on after its cell returns, and Stop keeps the games so far.

    >>> import murmel
    >>> murmel.PhaseShares(games=50, seed=1, marmots=("red", "green"))
    PhaseShares()
    """

    def __init__(
        self, games: int = USUAL_GAMES, seed: int | None = None, **new_game_arguments: Any
    ) -> None:
        super().__init__()
        self._games = _checked(games)
        self._setup = new_game(**new_game_arguments).setup
        self._position = new_game_arguments.get("position")
        self._run: PhaseCounts | None = None
        self._job = LongJob(self._wiring)
        self._chart, self._moment, self._source = Chart(), Text(), Text(small=True)
        self._throw = widgets.IntSlider(20, description=_("After throw"), continuous_update=False)
        self._watch([self._throw], self._draw)
        set_visible(self._throw, False)
        label = ngettext("Play {n} new game", "Play {n} new games", self._games)
        again = self._button(label, lambda: self._play(None), primary=True)
        self._lay_out(
            row(again, self._throw, self._job.view), self._moment, self._chart, self._source
        )
        self._play(seed)

    def _play(self, seed: int | None) -> None:
        run = PhaseCounts(self._setup, as_seed(seed), position=self._position)
        set_visible(self._throw, False)
        steps = run.play(self._games, may_load_numba=False)
        self._job.start(steps, self._games, lambda: self._show(run))

    def _show(self, run: PhaseCounts) -> None:
        if run.games:
            self._run = run
            with self._setting_controls():
                set_range(self._throw, self._throw.value, horizon(run.in_phase()))
            self._draw()
        set_visible(self._throw, self._run is not None)

    def _draw(self) -> None:
        from murmel.draw.charts.runs import shares_chart

        if (run := self._run) is None:
            return
        in_phase, throw = run.in_phase(), self._throw.value
        self._moment.show(moment_sentence(in_phase, throw))
        sentence = f"{shares_sentence(in_phase)} {run.note}".strip()
        self._chart.show(shares_chart(in_phase, marked=throw), sentence, shares_table(in_phase))
        seed = _("The computer chooses at random. Seed {seed}.", seed=run.seed)
        self._source.show(f"{seed} {edition_note(run.setup.edition)}")


def _checked(games: int) -> int:
    # Nobody asked for this many, so a cap is no reason to refuse.
    if isinstance(games, int) and games == USUAL_GAMES:
        return min(USUAL_GAMES, most_games())
    if (games := check_games(games)) > MOST_GAMES:
        raise MurmelError(
            _(
                "games: PhaseShares plays at most {most} games. Use PhaseExplorer for more.",
                most=number(MOST_GAMES),
            )
        )
    return games
