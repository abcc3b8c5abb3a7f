"""Buttons that play so many new games, for a lesson to chart in its own way."""

from collections.abc import Callable, Iterable
from functools import partial

import ipywidgets as widgets

from murmel.chance.limits import default_games
from murmel.chance.simulation.phase_counts import PhaseCounts, play_a_few, play_into
from murmel.course.views.experiment import Shown
from murmel.game.setup import Setup
from murmel.game.streams import as_seed
from murmel.text import _, ngettext, number
from murmel.widgets.chart import Chart
from murmel.widgets.long_job import LongJob
from murmel.widgets.panel import Panel, Text, row

FEW = 200  # so few games are over before numba would have loaded
LARGEST = 200_000


class ManyGames(Panel):
    """Nothing is played before a button is pressed.

    `menu` may change `setup`, which plays new games, or only what `draw` shows of them.
    """

    def __init__(
        self,
        sizes: Iterable[int],
        menu: widgets.Dropdown,
        setup: Callable[[], Setup],
        draw: Callable[[PhaseCounts], Shown],
    ) -> None:
        super().__init__()
        self._setup, self._draw = setup, draw
        self._games = 0  # as last asked for
        self._run: PhaseCounts | None = None
        self._job, self._chart = LongJob(self._wiring), Chart()
        most, sizes = default_games(LARGEST), list(sizes)
        buttons = [
            self._button(
                ngettext("Play {n} new game", "Play {n} new games", n), partial(self._play, n)
            )
            for n in sorted({min(size, most) for size in sizes})
        ]
        note = [_("The computer chooses at random.")]
        if most < max(sizes):
            note.insert(0, _("On this computer, a run stops at {n} games.", n=number(most)))
        self._watch([menu], self._follow)
        self._lay_out(
            row(menu, *buttons), self._job.view, self._chart, Text(" ".join(note), small=True)
        )

    def _follow(self) -> None:
        if self._run is not None and self._run.setup != self._setup():
            self._play(self._games)
        else:
            self._show()

    def _play(self, games: int) -> None:
        self._games, self._run = games, PhaseCounts(self._setup(), as_seed(None))
        self._chart.clear()
        play = play_into if games > FEW else play_a_few
        self._job.start(play(self._run, games), games, self._show)

    def _show(self) -> None:
        if self._run is not None and self._run.finished:
            self._chart.show(*self._draw(self._run))
