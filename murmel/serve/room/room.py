"""The class as its pages know it: its file, who is in, and what the teacher has told everyone."""

import secrets
from collections import Counter
from typing import NamedTuple

from murmel.course.source import Source
from murmel.serve.room import taps
from murmel.serve.room.class_file import ClassFile, Group, today
from murmel.serve.room.menu import MenuItem
from murmel.serve.room.seats import USUAL_PAGES, Seat, Seats
from murmel.text import MurmelError, _

# New groups in a day. A browser can forget its cookie, and a whole room can share one address.
GROUPS_PER_BROWSER, GROUPS_PER_ADDRESS = 5, 100


class Order(NamedTuple):
    """Where everyone is sent. Each browser obeys once."""

    view: str
    part: int  # the lesson's heading, counted from 1; 0 is the top
    name: str
    day: str


class Home:
    """Pages with no class round them: no file, no groups and no teacher."""

    class_name = ""

    def __init__(self, views: dict[str, MenuItem], most_pages: int = USUAL_PAGES) -> None:
        self.views, self.seats = views, Seats(_end, most_pages)
        self.order: Order | None = None
        self.is_paused = False

    def group(self, number: int | None) -> Group | None:
        return None

    def turn_the_day(self) -> None:
        pass


class Room(Home):
    def __init__(
        self, file: ClassFile, views: dict[str, MenuItem], link: str, most_pages: int = USUAL_PAGES
    ) -> None:
        super().__init__(views, most_pages)
        self.file, self.link, self.class_name = file, link, taps.class_name(file)
        self.lesson: Source | None = None  # the last that they were sent to
        self.hides_names = False
        self._founded: Counter[tuple[str, str | None]] = Counter()

    def group(self, number: int | None) -> Group | None:
        return self.file.group(number)

    def send(self, view: str, part: int = 0) -> None:
        self.order, self.is_paused = Order(view, part, secrets.token_hex(8), today()), False
        self.lesson = self.views[view].lesson or self.lesson

    def turn_the_day(self) -> None:
        if self.order and self.order.day != today():
            self.order, self.is_paused = None, False
        self.file.turn_the_day()

    def found(self, nickname: str, browser: str, address: str | None) -> Group:
        """A new group, unless whoever asks has made too many today."""
        limits = {(today(), browser): GROUPS_PER_BROWSER, (today(), address): GROUPS_PER_ADDRESS}
        if any(self._founded[who] >= most for who, most in limits.items()):
            raise MurmelError(
                _(
                    "This device has started too many groups today. Type the nickname of one "
                    "that is there, or ask your teacher."
                )
            )
        group = self.file.join(nickname)
        self._founded.update(limits.keys())
        return group

    def present(self) -> tuple[dict[int, str], int]:
        """The page that each group opened last, and how many devices have given no nickname."""
        seats = [seat for seat in list(self.seats.taken.values()) if not seat.is_teachers]
        groups = {x.id: seat.view for seat in seats if (x := self.file.group(seat.group))}
        nameless = {seat.browser for seat in seats} - {x.browser for x in seats if x.group}
        return groups, len(nameless)


def _end(seat: Seat) -> None:
    if seat.socket:
        seat.socket.close()
    if seat.screen:
        seat.screen.close()
