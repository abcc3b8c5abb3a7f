"""Who has which kernel, how many there may be, and when one is abandoned."""

import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field

from murmel.text import MurmelError, _

MOST_PAGES, MOST_HEAVY_PAGES = 40, 16
MOST_PER_BROWSER = 3
UNTOUCHED = 60 * 60  # seconds after which an open page that nobody uses is closed
# Seconds for which a silent page is kept: as a rule, and when someone needs its place.
ASLEEP = (5 * 60, 20)  # a tablet's screen has gone dark, or it has left the network
NEVER_SHOWN = (30, 5)  # the page was fetched, but no browser ran it


@dataclass
class Seat:
    """One open page, and its kernel."""

    browser: str
    view: str
    is_heavy: bool
    is_teachers: bool
    used: float  # when the pupil last did something
    heard: float  # when the browser last gave a sign of life
    is_starting: bool = True
    was_shown: bool = False
    sockets: int = 0
    kernel: str = field(default_factory=lambda: str(uuid.uuid4()))


class Seats:
    def __init__(
        self,
        end_kernel: Callable[[str], None],
        most: int = MOST_PAGES,
        most_heavy: int = MOST_HEAVY_PAGES,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._end_kernel, self._most, self._most_heavy = end_kernel, most, most_heavy
        self._clock = clock
        self.taken: dict[str, Seat] = {}  # by kernel, the oldest first

    def take(
        self, browser: str, view: str, is_heavy: bool = False, is_teachers: bool = False
    ) -> Seat:
        """A seat for a new page. The teacher always gets one."""
        for seat in self._of(browser, is_teachers):
            if seat.view == view:  # not every browser says goodbye at a reload
                self.free(seat)
        for seat in self._of(browser, is_teachers)[::-1][MOST_PER_BROWSER - 1 :]:
            self.free(seat)
        if is_heavy and not self._make_room(browser, self._most_heavy, only_heavy=True):
            raise MurmelError(
                _(
                    "This page needs a lot of memory, and all its places are taken. Share a "
                    "screen with your neighbours, or choose another page."
                )
            )
        if not is_teachers and not self._make_room(browser, self._most, only_heavy=False):
            raise MurmelError(
                _(
                    "All places in this class are taken. Share a screen with your neighbours, "
                    "or try again in a minute."
                )
            )
        seat = Seat(browser, view, is_heavy, is_teachers, self._clock(), self._clock())
        self.taken[seat.kernel] = seat
        return seat

    def started(self, seat: Seat) -> None:
        seat.is_starting, seat.heard = False, self._clock()
        if seat.kernel not in self.taken:
            self._end_kernel(seat.kernel)

    def hear(self, seat: Seat, is_use: bool = False) -> None:
        seat.was_shown, seat.heard = True, self._clock()
        if is_use:
            seat.used = seat.heard

    def free(self, seat: Seat) -> None:
        # A kernel that is still starting is ended by `started`.
        if self.taken.pop(seat.kernel, None) and not seat.is_starting:
            self._end_kernel(seat.kernel)

    def cull(self) -> None:
        for seat in list(self.taken.values()):
            is_idle = self._clock() - seat.used > UNTOUCHED and not seat.is_teachers
            if is_idle or self._is_abandoned(seat, is_needed=False):
                self.free(seat)

    def _of(self, browser: str, is_teachers: bool) -> list[Seat]:
        seats = self.taken.values()
        return [s for s in seats if s.browser == browser and s.is_teachers == is_teachers]

    def _is_abandoned(self, seat: Seat, is_needed: bool) -> bool:
        patience = (ASLEEP if seat.was_shown else NEVER_SHOWN)[is_needed]
        return not (seat.is_starting or seat.sockets) and self._clock() - seat.heard > patience

    def _make_room(self, browser: str, most: int, only_heavy: bool) -> bool:
        """Free an abandoned seat if need be, or else one of this browser's own."""
        rivals = [
            s for s in self.taken.values() if not s.is_teachers and (s.is_heavy or not only_heavy)
        ]
        if len(rivals) < most:
            return True
        spare = sorted((s for s in rivals if self._is_abandoned(s, True)), key=lambda s: s.heard)
        spare += [seat for seat in rivals if seat.browser == browser]
        if spare:
            self.free(spare[0])
        return bool(spare)
