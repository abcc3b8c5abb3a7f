"""The pages: those of plain HTML, and those with widgets."""

import contextlib
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tornado import web
from tornado.iostream import StreamClosedError

from murmel.serve.room import scripts
from murmel.serve.room.class_file import LONGEST_NICKNAME, Group
from murmel.serve.room.door import visitor_of
from murmel.serve.room.group_pages import GroupLesson, GroupPad
from murmel.serve.room.holders import ASKING, UNUSED
from murmel.serve.room.menu import FIRST, TEACHER
from murmel.serve.room.room import CLOSED, Room
from murmel.serve.room.screens import PageScreen, in_turn, note_fault, pace, unforeseen
from murmel.serve.room.seats import Seat
from murmel.serve.room.teacher import TeacherView
from murmel.text import N_, MurmelError, _, language

WEB = Path(__file__).parent / "web"
# The templates' own words. They stand here, where the translators' tools find them.
WORDS = {
    "menu": N_("Menu"),
    "lessons": N_("Lessons"),
    "teacher": N_("Teacher"),
    "group": N_("Group: {name}"),
    "code": N_("Join code"),
    "no_code": N_("Type the join code that your teacher shows."),
    "wrong_code": N_("That is not this class's join code. Check it, and try again."),
    "join": N_("Join"),
    "nickname": N_("Nickname"),
    "nobody": N_("No group yet"),
    "new_note": N_("A new group invents a nickname. Do not use your real names."),
    "same": N_("Go on as “{name}”"),
    "leave": N_("We have finished"),
    "cancel": N_("Type another nickname"),
    "other": N_("Are you another group?"),
    "other_note": N_("Type your own nickname. The work of “{name}” stays theirs."),
    "misspelt": N_("Correct our nickname"),
    "misspelt_note": N_("Only if you are “{name}”. The group keeps its work, under the new name."),
    "spelling": N_("Right spelling"),
    "correct": N_("Correct it"),
    "asking": N_("These devices ask to join their groups."),
    "rivals": N_("A dashed one needs its own yes: another device has that group, or asks for it."),
    "ours": N_("Another device asks to join your group. Is it yours?"),
    "all": N_("Let them in"),
    "yes": N_("Yes"),
    "no": N_("No"),
    "again": N_("Try again"),
    "lost": N_("This page has lost touch with the class. Counted throws and answers are kept."),
    "reopen": N_("Open it again"),
    "away": N_("The class cannot be reached yet. The page opens as soon as it can."),
    "taps": N_("Taps waiting to be sent: {n}. They are kept on this device."),
    "paused": N_("Paused. Look at your teacher."),
    "left_out": N_(
        "Your teacher has left your group out of the class's results. Your work is kept."
    ),
    "nowhere": N_("There is no such page. Choose from the menu."),
    "play": N_("Play a game"),
    "waiting": N_("Getting your page ready…"),
}
HOME_WORDS = WORDS | {
    "code": N_("Code"),
    "no_code": N_("Type the code that the computer shows, under its QR code."),
    "wrong_code": N_("That is not the code. Look at the computer, under its QR code."),
    "join": N_("Play a game"),
    "lost": N_("The game is not connected here just now. It is kept."),
    "nowhere": N_("There is no such page."),
    "away": N_("The game has stopped. Start “murmel play” again to go on."),
}
FAMILY_WORDS = HOME_WORDS | {
    "away": N_("The computer does not answer. Wake it, or start “murmel play --lan” on it."),
}


class Page(web.RequestHandler):
    """Our frame, with the menu, round a message or a form."""

    about = ""  # the page that was asked for. It opens afresh when the access to that changes.
    access = ""

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        # The browser itself then refuses any request that would leave this server.
        self.set_header(
            "Content-Security-Policy",
            "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; frame-ancestors 'none';"
            f" form-action 'self'; connect-src 'self' blob: data: ws://{self.request.host}",
        )

    @property
    def room(self) -> Room:
        return self.settings["room"]

    @property
    def is_class(self) -> bool:
        return isinstance(self.room, Room)

    def word(self, key: str, **values: object) -> str:
        at_home = FAMILY_WORDS if self.room.takes_code else HOME_WORDS
        return _((WORDS if self.is_class else at_home)[key], **values)

    def group(self) -> Group | None:
        return self.room.group(visitor_of(self))

    def remember(self, part: str, value: object) -> None:
        self.settings["keys"].remember(self, part, value)

    def wanted_view(self) -> str:
        """Whoever names no page comes to where the class has been sent."""
        return self.get_query_argument("view", self.room.order.view if self.room.order else FIRST)

    def ask_for(self, view: str) -> None:
        """Before anything is read for the page, so that no later change can pass unseen."""
        self.about, self.access = view, self.room.access(visitor_of(self), view)

    def top(self, title: str, view: str = "", seat: str = "") -> bytes:
        menu: dict[str, Any] = {"views": {}, "group": None, "is_teacher": False, "class_name": ""}
        if hasattr(self.request, "visitor"):
            menu |= {"views": self.room.views, "is_teacher": visitor_of(self).is_teacher}
            menu["class_name"] = self.room.class_name
            with contextlib.suppress(MurmelError):  # the page's own message will say why
                menu["group"] = self.group()
        menu |= {"about": self.about, "access": self.access, "unused": UNUSED}
        return self.render_string("top.html", title=title, view=view, seat=seat, **menu)

    def say(self, status: int, title: str, message: str, form: str = "", **fields: Any) -> None:
        self.set_status(status)
        self.write(self.top(title))
        fields |= {"status": status, "message": message, "form": form}
        self.finish(self.render_string("notice.html", **fields))

    def get_template_namespace(self) -> dict[str, Any]:
        names = {"language": language(), "is_class": self.is_class, "word": self.word}
        return super().get_template_namespace() | names

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details.get("exc_info", [None, None])[1]
        if isinstance(error, MurmelError):
            return self.say(503, _("One moment"), str(error), "again")
        if status_code >= 500:
            return self.say(status_code, _("One moment"), unforeseen(), "again")
        self.say(status_code, _("No such page"), self.word("nowhere"), "nowhere")

    def log_exception(self, kind: Any, error: Any, trace: Any) -> None:
        if not isinstance(error, MurmelError | web.HTTPError):
            note_fault(self.request.path, error)  # without the query and its key


class Stranger(Page):
    def prepare(self) -> None:
        title = _("Join the class") if self.is_class else "Murmel Fiff"
        if not self.room.takes_code:
            message = _("Open the newest link that “murmel play” has printed. Your game is kept.")
            return self.say(403, title, message, "again")
        if hasattr(self.request, "is_too_soon"):
            message = _("Too many wrong codes were tried. Wait a few seconds, and try again.")
            return self.say(429, title, message, "code")
        if self.is_class and self.request.path == f"/{TEACHER}":
            return _refuse_teacher(self)
        has_tried = "token" in self.request.query_arguments
        self.say(403, title, self.word("wrong_code" if has_tried else "no_code"), "code")

    def write_error(self, status_code: int, **details: Any) -> None:
        self.prepare()  # even for a method that no page takes


class Nowhere(Page):
    def prepare(self) -> None:
        raise web.HTTPError(404)


class Nickname(Page):
    """Asks who holds the device. Correcting a nickname has a form of its own."""

    def prepare(self) -> None:
        self.remember("browser", visitor_of(self).browser)
        self.ask_for("group")
        self._next = self.wanted_view() if self.wanted_view() in self.room.views else FIRST

    def get(self) -> None:
        if self.group() and "waiting" in self.request.query_arguments:
            return self.redirect(f"/?view={quote(self._next)}")
        self._ask()

    async def post(self) -> None:
        try:
            await in_turn("nickname", self._act)
        except MurmelError as error:
            return self._ask(str(error))
        address = "/?view={}" if self.group() else "/group?view={}&waiting"
        self.redirect(address.format(quote(self._next)), status=303)

    def _act(self) -> None:
        visitor, room = visitor_of(self), self.room
        if room.is_paused and not visitor.is_teacher:
            raise MurmelError(_("The class was paused. Try again when it goes on."))
        if self._typed("leave"):
            room.holders.leave(visitor.browser)
        elif "spelling" not in self.request.body_arguments:
            room.holders.join(visitor, self._typed("nickname"), self.request.remote_ip)
        elif group := self.group():
            room.file.rename(group.id, self._typed("spelling"))

    def _typed(self, name: str) -> str:
        return self.get_body_argument(name, "")

    def _ask(self, error: str = "") -> None:
        group, claim, waiting = self.group(), self.room.holders.claim(visitor_of(self).browser), ""
        message = _("Who has this device now? Type your group's nickname.")
        if group:
            message = _("This device is with the group “{name}”.", name=group.nickname)
        elif claim and (wanted := self.room.file.group(claim.group)):
            message = _(
                "You were not let into “{name}”. Type your own nickname.", name=wanted.nickname
            )
            if claim.state == ASKING:
                waiting = _("Device {n}", n=claim.number)
                message = _(
                    "There is already a group “{name}”. If it is yours, wait until your teacher "
                    "or its other device says yes.",
                    name=wanted.nickname,
                )
        fields = {"typed": self._typed("nickname"), "spelling": self._typed("spelling")}
        form = {"group": group, "waiting": waiting, "next_view": self._next, **fields}
        status = 400 if error else 200
        self.say(
            status, _("Your group"), error or message, "group", longest=LONGEST_NICKNAME, **form
        )


class GroupNews(Page):
    """News for a page that has no seat, and the yes or no to devices that want in."""

    def get(self) -> None:
        self.finish(self.room.news(visitor_of(self), self.get_query_argument("view", "")))

    async def post(self) -> None:
        answer = partial(self.room.holders.answer, visitor_of(self))
        for said in ("yes", "no"):
            if names := self.get_body_arguments(said):
                await in_turn("nickname", partial(answer, names, said == "yes"))
        self.set_status(204)


class WidgetPage(Page):
    """Nothing of the request reaches its widgets but a name from our list."""

    _seat: Seat | None = None

    async def get(self) -> None:
        visitor, room = visitor_of(self), self.room
        self.remember("browser", visitor.browser)
        if self.request.path == f"/{TEACHER}":
            if not visitor.is_teacher:
                return _refuse_teacher(self)
            self.remember("teacher", True)
            return await self._show(TEACHER, _("Teacher"), partial(TeacherView, room))
        name = self.wanted_view()
        if not (view := room.views.get(name)):
            raise web.HTTPError(404)
        self.ask_for(name)
        if self.access == CLOSED:
            message = _("This page opens when your teacher says so. Until then: guess, and throw!")
            self.say(403, view.label, message)
        elif view.make:
            await self._show(name, view.label, view.make)
        elif (group := self.group()) is None:
            self.redirect(f"/group?view={quote(name)}")
        elif view.lesson:
            await self._show(name, view.label, partial(GroupLesson, room, group, view.lesson))
        else:
            await self._show(name, view.label, partial(GroupPad, room, group))

    async def _show(self, name: str, title: str, make: Any) -> None:
        seats = self.room.seats
        seat = self._seat = self.room.seat(visitor_of(self), name, self.access)
        seat.screen = PageScreen(name)
        pace(seats.starting())
        try:
            self.write(self.top(title, name, seat.id))
            await self.flush()  # the menu shows while the page waits for its turn
            if widget := await seat.screen.show(make):
                config = scripts.page_config() | {"kernelId": seat.id}
                self.write(self.render_string("widgets.html", config=config, widget=widget))
        except StreamClosedError:
            seats.free(seat)
        except Exception as error:
            # The page finds that its seat is gone, and offers to try again.
            note_fault(name, error)
            seats.free(seat)
        finally:
            seats.started(seat)

    def on_connection_close(self) -> None:
        if self._seat is not None:
            self.room.seats.free(self._seat)


def _refuse_teacher(page: Page) -> None:
    message = _("This page needs the teacher's link. It is in the window where the class runs.")
    page.say(403, _("Teacher"), message)
