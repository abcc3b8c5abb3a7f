"""The class as its pages know it: its file, who is in, and what the teacher has told everyone."""

import secrets
import time
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from murmel.course.source import Source
from murmel.serve.room import taps
from murmel.serve.room.class_file import MOST_GROUPS, ClassFile, Group, today
from murmel.serve.room.door import Visitor
from murmel.serve.room.holders import Holders
from murmel.serve.room.menu import EXACT_PAGES, TALLY, TEACHER, MenuItem
from murmel.serve.room.seats import USUAL_PAGES, Seat, Seats
from murmel.text import MurmelError, _, natural_order

CLOSED = "closed"


class Order(NamedTuple):
    """Where everyone is sent. Each browser obeys once."""

    view: str
    part: int  # the lesson's heading, counted from 1; 0 is the top
    name: str
    day: str


class Home:
    """Pages with no class round them: no file, no groups and no teacher."""

    class_name = ""

    def __init__(
        self, views: dict[str, MenuItem], most_pages: int = USUAL_PAGES, takes_code: bool = True
    ) -> None:
        self.views, self.seats = views, Seats(_end, most_pages)
        self.takes_code = takes_code  # whether people are told a code, or only a link
        self.order: Order | None = None

    def group(self, visitor: Visitor) -> Group | None:
        return None

    def access(self, visitor: Visitor, view: str) -> str:
        return ""

    def seat(self, visitor: Visitor, view: str, access: str) -> Seat:
        return self.seats.take(visitor.browser, view, None, view == TEACHER)

    def news(self, visitor: Visitor, view: str) -> dict[str, Any]:
        return {}

    def cull(self) -> None:
        self.seats.cull()

    def turn_the_day(self) -> None:
        pass


class Room(Home):
    """What the teacher says is kept in the file. A pause and an order end with their day."""

    def __init__(
        self, file: ClassFile, views: dict[str, MenuItem], link: str, most_pages: int = USUAL_PAGES
    ) -> None:
        super().__init__(views, most_pages)
        self.file, self.link, self.class_name = file, link, taps.class_name(file)
        self.holders, self.edition = Holders(file), file.round().edition
        self.lesson: Source | None = None  # the last that they were sent to
        self.hides_names: bool = file.kept("hides_names", False)
        self._paused_on: str = file.kept("paused_on", "")
        self._open_round: int = file.kept("open_round", 0)
        self._granted: dict[Seat, tuple[Visitor, str]] = {}  # to whom, and with what access
        if (order := file.kept("order", None)) and order[0] in views and order[-1] == today():
            self.order, self.lesson = Order(*order), views[order[0]].lesson

    @property
    def is_paused(self) -> bool:
        return self._paused_on == today()

    def pause(self, is_paused: bool) -> None:
        self._paused_on = today() if is_paused else ""
        self.file.keep("paused_on", self._paused_on)

    def hide_names(self, is_hidden: bool) -> None:
        self.hides_names = is_hidden
        self.file.keep("hides_names", is_hidden)

    def send(self, view: str, part: int = 0) -> None:
        self.order = Order(view, part, secrets.token_hex(8), today())
        self.lesson = self.views[view].lesson or self.lesson
        self.pause(False)
        self.file.keep("order", self.order)

    def open_pages(self, is_open: bool) -> None:
        """The next round closes them again."""
        self._open_round = self.file.round().number if is_open else 0
        self.file.keep("open_round", self._open_round)

    def closed(self) -> list[str]:
        """The pages that would give away what the class is to guess."""
        if self._open_round == self.file.round().number:
            return []
        sent = self.order and self.order.view
        lessons = [name for name, view in self.views.items() if view.lesson and sent == TALLY]
        return [name for name in (*EXACT_PAGES, *lessons) if name != sent]

    def turn_the_day(self) -> None:
        if self.order and self.order.day != today():
            self.order = None
        self.file.turn_the_day()
        self.holders.save()

    def group(self, visitor: Visitor) -> Group | None:
        return self.holders.group(visitor.browser)

    def access(self, visitor: Visitor, view: str) -> str:
        """On what terms the visitor gets this page. When they change, the page opens afresh."""
        if view in self.closed() and not visitor.is_teacher:
            return CLOSED
        if view in ("", TEACHER) or view in self.views and self.views[view].make:
            return ""  # it has nobody's work
        if group := self.group(visitor):
            return f"{group.id} of {group.members}"
        claim = self.holders.claim(visitor.browser)
        return claim.state if claim else "nobody"

    def seat(self, visitor: Visitor, view: str, access: str) -> Seat:
        seat, group = super().seat(visitor, view, access), self.group(visitor)
        seat.group = group.id if group else None
        self._granted[seat] = visitor, access
        return seat

    def cull(self) -> None:
        """Also ends each page that its browser would not get now, whatever its script does."""
        super().cull()
        self._granted = {x: to for x, to in self._granted.items() if x.id in self.seats.taken}
        for seat, (visitor, access) in self._granted.items():
            with suppress(MurmelError):  # the pages say what is wrong with the file
                if access != self.access(visitor, seat.view):
                    self.seats.free(seat)
                seat.group = group.id if (group := self.group(visitor)) else None
                self.holders.note_use(seat.browser, time.monotonic() - seat.used)

    def news(self, visitor: Visitor, view: str) -> dict[str, Any]:
        """What a page's script needs to know."""
        group, is_led = self.group(visitor), not visitor.is_teacher
        return {
            "access": self.access(visitor, view),
            "paused": is_led and self.is_paused,
            "order": self.order._asdict() if is_led and self.order else None,
            "closed": self.closed() if is_led else [],
            "group": _("Group: {name}", name=group.nickname) if group else _("No group yet"),
            "owner": group and f"{self.class_name}-{group.id}",
            "left_out": bool(group and group.left_out),
            "asking": self._asking(visitor),
        }

    def _asking(self, visitor: Visitor) -> list[dict[str, Any]]:
        claims = self.holders.asking(visitor)
        names = self.names() if claims and visitor.is_teacher else {}
        return [
            {
                "name": claim.name,
                "device": _("Device {n}", n=claim.number),
                "group": names.get(group.id, ""),
                "has_rival": self.holders.has_rival(claim),
            }
            for claim in claims
            if (group := self.file.group(claim.group))
        ]

    def names(self) -> dict[int, str]:
        """For the projector. Hidden names are lots, which stay as others join."""
        groups = self.file.groups()
        if not self.hides_names:
            in_order = sorted(groups, key=lambda x: natural_order(x.nickname))
            return {x.id: x.nickname for x in in_order}
        lots = Random(self.file.seal).sample(range(1, MOST_GROUPS + 1), MOST_GROUPS)
        numbers = sorted((lots[(group.id - 1) % MOST_GROUPS], group.id) for group in groups)
        return {group: _("Group {n}", n=n) for n, group in numbers}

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
