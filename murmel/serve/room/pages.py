"""The pages: those of plain HTML, and those with widgets."""

import contextlib
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tornado import web
from tornado.iostream import StreamClosedError

from murmel.serve.room import scripts
from murmel.serve.room.class_file import LONGEST_NICKNAME, Group, as_nickname
from murmel.serve.room.door import visitor_of
from murmel.serve.room.group_pages import GroupLesson, GroupPad
from murmel.serve.room.menu import FIRST, TEACHER
from murmel.serve.room.room import Room
from murmel.serve.room.screens import PageScreen, in_turn, note_fault, unforeseen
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
    "join": N_("Join"),
    "nickname": N_("Nickname"),
    "same": N_("We are “{name}”"),
    "along": N_("We mistyped: take our work along to “{name}”"),
    "rename": N_("We are the same group: keep our work"),
    "new": N_("We are another group: start afresh"),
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
    "lost": N_("The game is not connected here just now. It is kept."),
    "nowhere": N_("There is no such page."),
    "away": N_("The game has stopped. Start “murmel play” again to go on."),
}


class Page(web.RequestHandler):
    """Our frame, with the menu, round a message or a form."""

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
        return _((WORDS if self.is_class else HOME_WORDS)[key], **values)

    def group(self) -> Group | None:
        return self.room.group(visitor_of(self).group)

    def remember(self, part: str, value: object) -> None:
        self.settings["keys"].remember(self, part, value)

    def wanted_view(self) -> str:
        """Whoever names no page comes to where the class has been sent."""
        return self.get_query_argument("view", self.room.order.view if self.room.order else FIRST)

    def top(self, title: str, view: str = "", seat: str = "") -> bytes:
        menu: dict[str, Any] = {"views": {}, "group": None, "is_teacher": False, "class_name": ""}
        if hasattr(self.request, "visitor"):
            menu |= {"views": self.room.views, "is_teacher": visitor_of(self).is_teacher}
            menu["class_name"] = self.room.class_name
            with contextlib.suppress(MurmelError):  # the page's own message will say why
                menu["group"] = self.group()
        return self.render_string("top.html", title=title, view=view, seat=seat, **menu)

    def say(self, status: int, title: str, message: str, form: str = "", **fields: Any) -> None:
        self.set_status(status)
        self.write(self.top(title))
        self.finish(self.render_string("notice.html", message=message, form=form, **fields))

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
        message = _("Type the join code that your teacher shows.")
        if "token" in self.request.query_arguments:
            message = _("That is not this class's join code. Check it, and try again.")
        if hasattr(self.request, "is_too_soon"):
            message = _("Too many wrong codes were tried. Wait a few seconds, and try again.")
            return self.say(429, _("Join the class"), message, "code")
        if self.request.path == f"/{TEACHER}":
            raise web.HTTPError(403)
        self.say(403, _("Join the class"), message, "code")

    def write_error(self, status_code: int, **details: Any) -> None:
        _refuse_teacher(self)


class StrangerAtHome(Page):
    def prepare(self) -> None:
        message = _("Open the newest link that “murmel play” has printed. Your game is kept.")
        self.say(403, "Murmel Fiff", message, "again")


class Nowhere(Page):
    def prepare(self) -> None:
        raise web.HTTPError(404)


class Nickname(Page):
    """Asks who the group is. A new name may be a correction, or the tablet's next group."""

    def get(self) -> None:
        self._ask(200, _("Invent a nickname for your group. Do not use your real names."))

    async def post(self) -> None:
        typed = self.get_body_argument("nickname", "")
        try:
            group, question, answers = await in_turn("nickname", partial(self._find, typed))
        except MurmelError as error:
            return self._ask(400, str(error), typed)
        if group is None:
            return self._ask(409, question, typed, answers)
        self.remember("browser", visitor_of(self).browser)
        self.remember("group", group.id)
        self.redirect(f"/?view={quote(self._next_view())}", status=303)

    def _find(self, typed: str) -> tuple[Group | None, str, list[str]]:
        """The group, or else a question with its possible answers."""
        file, ours, named = self.room.file, self.group(), self.room.file.named(typed)
        said = {x for x in ("same", "along", "rename", "new") if self.get_body_argument(x, "")}
        can_bring = ours is not None and not ours.left_out
        if ours and (named == ours or not named and "rename" in said):
            file.rename(ours.id, typed)
            return ours, "", []
        if ours and named and can_bring and "along" in said:
            file.merge(ours.id, named.id)
        if named and said & {"same", "along"}:
            return named, "", []
        if named:
            taken = _(
                "There is already a group “{name}”. If it is not yours, choose another nickname.",
                name=named.nickname,
            )
            return None, taken, ["same", "along"] if can_bring else ["same"]
        if ours and not said & {"new", "same"}:
            which = _(
                "This device was “{old}”. Is “{new}” the same group?",
                old=ours.nickname,
                new=as_nickname(typed),
            )
            return None, which, ["rename", "new"]
        return self.room.found(typed, visitor_of(self).browser, self.request.remote_ip), "", []

    def _next_view(self) -> str:
        return self.wanted_view() if self.wanted_view() in self.room.views else FIRST

    def _ask(self, status: int, message: str, typed: str = "", answers: Any = ()) -> None:
        self.remember("browser", visitor_of(self).browser)
        fields = {"typed": typed, "answers": answers, "longest": LONGEST_NICKNAME}
        self.say(status, _("Your group"), message, "group", next_view=self._next_view(), **fields)


class WidgetPage(Page):
    """Nothing of the request reaches its widgets but a name from our list."""

    _seat: Seat | None = None

    async def get(self) -> None:
        visitor, room, group = visitor_of(self), self.room, self.group()
        self.remember("browser", visitor.browser)
        if self.request.path == f"/{TEACHER}":
            if not visitor.is_teacher:
                return _refuse_teacher(self)
            self.remember("teacher", True)
            return await self._show(TEACHER, _("Teacher"), partial(TeacherView, room))
        name = self.wanted_view()
        if not (view := room.views.get(name)):
            raise web.HTTPError(404)
        if view.make:
            await self._show(name, view.label, view.make)
        elif group is None:
            self.redirect(f"/group?view={quote(name)}")
        elif view.lesson:
            await self._show(name, view.label, partial(GroupLesson, room, group, view.lesson))
        else:
            await self._show(name, view.label, partial(GroupPad, room, group))

    async def _show(self, name: str, title: str, make: Any) -> None:
        seats, visitor = self.room.seats, visitor_of(self)
        seat = self._seat = seats.take(visitor.browser, name, visitor.group, name == TEACHER)
        seat.screen = PageScreen(name)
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
