"""A progress bar and a Stop button for work that is done in short steps."""

import time
from collections.abc import Callable, Iterator
from functools import partial

import ipywidgets as widgets

from murmel.text import _, number
from murmel.widgets.browser import SCREEN
from murmel.widgets.panel import Text, Wiring, row, set_range, set_visible

SLICE = 0.15  # seconds of work between two looks at the buttons


class LongJob:
    """A busy kernel hears no click, so the steps take turns with its event loop.

    Where no loop is running, as in a script, `start` returns when the work is done. In a served
    class, jobs of one length wait for each other, and each shows its place in the queue.
    """

    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self._bar = widgets.IntProgress(description=_("Playing"), layout={"width": "300px"})
        self._count, self._place = Text(small=True), Text()
        self._steps: Iterator[int] | None = None
        self._stopping = False
        self.view = row(self._place, self._bar, wiring.button(_("Stop"), self._stop), self._count)
        set_visible(self.view, False)

    @property
    def is_running(self) -> bool:
        return self._steps is not None

    def start(self, steps: Iterator[int], games: int, finish: Callable[[], None]) -> None:
        """Work through `steps`, which count the games played, in place of any earlier job."""
        self._steps, self._stopping = steps, False
        set_range(self._bar, 0, games)
        self._count.show("")
        self._show_place(0)
        set_visible(self.view, True)

        def turn(ahead: int) -> bool:
            if steps is self._steps and ahead and not self._stopping:
                self._show_place(ahead)
            elif steps is self._steps:
                self._wiring.attempt(partial(self._work, steps, finish), clear=False)
            return steps is self._steps

        if not SCREEN.get().in_line(games, turn):
            while steps is self._steps:
                self._work(steps, finish)

    def drop(self) -> None:
        """Forget the job, and show nothing of it."""
        self._steps = None
        set_visible(self.view, False)

    def _stop(self) -> None:
        self._stopping = True

    def _show_place(self, ahead: int) -> None:
        self._place.show(_("Your place in the queue: {n}", n=ahead) if ahead else "")
        set_visible(self._place, ahead > 0)
        set_visible(self._bar, ahead == 0)

    def _work(self, steps: Iterator[int], finish: Callable[[], None]) -> None:
        """Work for a moment. A job that is done, stopped or has failed is dropped."""
        more = False
        try:
            more = not self._stopping and self._advance(steps)
        except KeyboardInterrupt:
            self._stopping = True
        finally:
            if has_ended := not more and steps is self._steps:
                self.drop()
        if has_ended:
            finish()
            if self._stopping:
                self._wiring.say(_("Stopped."))

    def _advance(self, steps: Iterator[int]) -> bool:
        self._show_place(0)
        until = time.monotonic() + SLICE
        for played in steps:
            if time.monotonic() > until and played < self._bar.max:
                self._bar.value = played
                self._count.show(_("{n} of {games}", n=number(played), games=number(self._bar.max)))
                return True
        return False
