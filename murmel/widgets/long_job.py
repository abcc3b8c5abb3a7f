"""A progress bar and a Stop button for work that is done in short steps."""

import time
from collections.abc import Callable, Iterator

import ipywidgets as widgets

from murmel.text import _, number
from murmel.widgets.browser import SCREEN
from murmel.widgets.panel import Text, Wiring, row, set_range, set_visible

SLICE = 0.15  # seconds of work between two looks at the buttons
BREATH = 0.01  # seconds in which the kernel can take a click


class LongJob:
    """A busy kernel hears no click, so the steps take turns with its event loop.

    Where no loop is running, as in a script, `start` returns when the work is done.
    """

    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self._bar = widgets.IntProgress(description=_("Playing"), layout={"width": "300px"})
        self._count = Text(small=True)
        self._steps: Iterator[int] | None = None
        self._stopping = False
        self.view = row(self._bar, wiring.button(_("Stop"), self._stop), self._count)
        set_visible(self.view, False)

    def start(self, steps: Iterator[int], games: int, finish: Callable[[], None]) -> None:
        """Work through `steps`, which count the games played, in place of any earlier job."""
        self._steps, self._stopping = steps, False
        set_range(self._bar, 0, games)
        self._count.show("")
        set_visible(self.view, True)
        screen = SCREEN.get()

        def take_turn() -> None:
            if steps is self._steps:
                self._wiring.attempt(work, clear=False)

        def work() -> None:
            if self._work(steps, finish):
                screen.later(BREATH, take_turn)

        if not screen.later(BREATH, take_turn):
            while self._work(steps, finish):
                pass

    def drop(self) -> None:
        """Forget the job, and show nothing of it."""
        self._steps = None
        set_visible(self.view, False)

    def _stop(self) -> None:
        self._stopping = True

    def _work(self, steps: Iterator[int], finish: Callable[[], None]) -> bool:
        """Work for a moment, and tell whether there is more to do."""
        more = False
        try:
            more = not self._stopping and self._advance(steps)
        except KeyboardInterrupt:
            self._stopping = True
        finally:
            if not more and steps is self._steps:
                set_visible(self.view, False)
        if not more and steps is self._steps:
            self._steps = None
            finish()
            if self._stopping:
                self._wiring.say(_("Stopped."))
        return more

    def _advance(self, steps: Iterator[int]) -> bool:
        until = time.monotonic() + SLICE
        for played in steps:
            if time.monotonic() > until and played < self._bar.max:
                self._bar.value = played
                self._count.show(_("{n} of {games}", n=number(played), games=number(self._bar.max)))
                return True
        return False
