"""Who has which page, how many there may be, and when one is abandoned."""

import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from murmel.text import MurmelError, _

USUAL_PAGES, MOST_PAGES = 120, 300
MOST_PER_BROWSER = 3
UNTOUCHED = 60 * 60  # seconds after which an open page that nobody uses is closed
# Seconds for which a silent page is kept: as a rule, and when someone needs its place.
ASLEEP = (5 * 60, 20)  # a tablet's screen has gone dark, or it has left the network
NEVER_SHOWN = (30, 5)  # the page was fetched, but no browser ran it


@dataclass(eq=False)
class Seat:
    """One open page."""

    browser: str
    view: str
    group: int | None
    is_teachers: bool
    used: float  # when the pupil last did something
    heard: float  # when the browser last gave a sign of life
    is_starting: bool = True
    was_shown: bool = False
    screen: Any = None  # its widgets
    socket: Any = None
    sockets: int = 0  # how many it has had: between two of them, a message can be lost
    id: str = field(default_factory=lambda: str(uuid.uuid4()))


class Seats:
    def __init__(
        self,
        end: Callable[[Seat], object],
        most: int = USUAL_PAGES,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._end, self._most, self._clock = end, most, clock
        self.taken: dict[str, Seat] = {}  # by id, the oldest first

    def take(
        self, browser: str, view: str, group: int | None = None, is_teachers: bool = False
    ) -> Seat:
        """A seat for a new page. The teacher always gets one."""
        for seat in self._of(browser):
            if seat.view == view:  # not every browser says goodbye at a reload
                self.free(seat)
        for seat in self._of(browser)[::-1][MOST_PER_BROWSER - 1 :]:
            if not seat.is_teachers:
                self.free(seat)
        if not is_teachers and not self._make_room(browser):
            raise MurmelError(
                _(
                    "All places in this class are taken. Share a screen with your neighbours, "
                    "or try again in a minute."
                )
            )
        seat = Seat(browser, view, group, is_teachers, self._clock(), self._clock())
        self.taken[seat.id] = seat
        return seat

    def starting(self) -> int:
        return sum(seat.is_starting for seat in self.taken.values())

    def started(self, seat: Seat) -> None:
        seat.is_starting, seat.heard = False, self._clock()

    def hear(self, seat: Seat, is_use: bool = False) -> None:
        seat.was_shown, seat.heard = True, self._clock()
        if is_use:
            seat.used = seat.heard

    def free(self, seat: Seat) -> None:
        if self.taken.pop(seat.id, None):
            self._end(seat)

    def cull(self) -> None:
        for seat in list(self.taken.values()):
            is_idle = self._clock() - seat.used > UNTOUCHED and not seat.is_teachers
            if is_idle or self._is_abandoned(seat, is_needed=False):
                self.free(seat)

    def _of(self, browser: str) -> list[Seat]:
        return [seat for seat in self.taken.values() if seat.browser == browser]

    def _is_abandoned(self, seat: Seat, is_needed: bool) -> bool:
        patience = (ASLEEP if seat.was_shown else NEVER_SHOWN)[is_needed]
        return not (seat.is_starting or seat.socket) and self._clock() - seat.heard > patience

    def _make_room(self, browser: str) -> bool:
        """Free an abandoned seat if need be, or else one of this browser's own."""
        rivals = [seat for seat in self.taken.values() if not seat.is_teachers]
        if len(rivals) < self._most:
            return True
        spare = sorted((s for s in rivals if self._is_abandoned(s, True)), key=lambda s: s.heard)
        spare += [seat for seat in rivals if seat.browser == browser]
        if spare:
            self.free(spare[0])
        return bool(spare)
