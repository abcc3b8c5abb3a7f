"""Buttons that play so many new games, for a lesson to chart in its own way."""

from collections.abc import Callable, Iterable
from functools import partial

import ipywidgets as widgets

from murmel.chance.limits import default_games, likely_games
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
ENOUGH = 10_000  # even without numba: fewer often miss an edge of three percentage points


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
        self._sizes, self._menu, self._most = list(sizes), menu, 0
        self._controls, self._note = row(), Text(small=True)
        self._offer(likely_games(LARGEST, ENOUGH))
        self._watch([menu], self._follow)
        self._lay_out(self._controls, self._job.view, self._chart, self._note)

    def _offer(self, most: int) -> None:
        if most == self._most:
            return
        self._most, sizes = most, self._sizes
        buttons = [
            self._button(
                ngettext("Play {n} new game", "Play {n} new games", n), partial(self._play, n)
            )
            for n in sorted({min(size, most) for size in sizes})
        ]
        note = [_("The computer chooses at random.")]
        if most < max(sizes):
            limit = _("On this computer, a run stops at {n} games.", n=number(most))
            note[:0] = limit, _("Use that where the lesson asks for more.")
        self._controls.children = (self._menu, *buttons)
        self._note.show(" ".join(note))

    def _follow(self) -> None:
        if self._run is not None and self._run.setup != self._setup():
            self._play(self._games)
        else:
            self._show()

    def _play(self, games: int) -> None:
        if games > FEW:  # only now does it show whether numba works
            self._offer(default_games(LARGEST, self._setup().variant, ENOUGH))
            games = min(games, self._most)
        self._games, self._run = games, PhaseCounts(self._setup(), as_seed(None))
        self._chart.clear()
        play = play_into if games > FEW else play_a_few
        self._job.start(play(self._run, games), games, self._show)

    def _show(self) -> None:
        if self._run is not None and self._run.finished:
            self._chart.show(*self._draw(self._run))
