"""The pages: those of plain HTML, and the one that Voilà fills from a kernel."""

import contextlib
from pathlib import Path
from typing import Any

from tornado import web
from tornado.iostream import StreamClosedError
from tornado.log import app_log

from murmel.serve.room.class_file import LONGEST_NICKNAME, Group
from murmel.serve.room.door import visitor_of
from murmel.serve.room.menu import FIRST, TEACHER, View
from murmel.serve.room.seats import Seat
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
    "again": N_("Try again"),
    "lost": N_("This page has lost touch with the class. Counted throws and answers are kept."),
    "reopen": N_("Open it again"),
    "waiting": N_("Getting your page ready…"),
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
    def views(self) -> dict[str, View]:
        return self.settings["views"]

    def group(self) -> Group | None:
        return self.settings["class_file"].group(visitor_of(self).group)

    def remember(self, part: str, value: object) -> None:
        self.settings["keys"].remember(self, part, value)

    def top(self, title: str, view: str = "") -> bytes:
        menu: dict[str, Any] = {"views": {}, "group": None, "is_teacher": False}
        if hasattr(self.request, "visitor"):
            menu |= {"views": self.views, "is_teacher": visitor_of(self).is_teacher}
            with contextlib.suppress(MurmelError):  # the page's own message will say why
                menu["group"] = self.group()
        return self.render_string("top.html", title=title, view=view, **menu)

    def say(self, status: int, title: str, message: str, form: str = "", **fields: Any) -> None:
        self.set_status(status)
        self.write(self.top(title))
        self.finish(self.render_string("notice.html", message=message, form=form, **fields))

    def get_template_namespace(self) -> dict[str, Any]:
        return {"word": lambda key, **values: _(WORDS[key], **values), "language": language()}

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details.get("exc_info", [None, None])[1]
        if isinstance(error, MurmelError):
            return self.say(503, _("One moment"), str(error), "again")
        self.say(status_code, _("No such page"), _("There is no such page. Choose from the menu."))

    def log_exception(self, kind: Any, error: Any, trace: Any) -> None:
        if not isinstance(error, MurmelError | web.HTTPError):
            app_log.error(self.request.path, exc_info=error)  # without the query and its key


class Stranger(Page):
    def prepare(self) -> None:
        message = _("Type the join code that your teacher shows.")
        if "token" in self.request.query_arguments:
            message = _("That is not this class's join code. Check it, and try again.")
        if self.request.path == f"/{TEACHER}":
            raise web.HTTPError(403)
        self.say(403, _("Join the class"), message, "code")

    def write_error(self, status_code: int, **details: Any) -> None:
        _refuse_teacher(self)


class Nowhere(Page):
    def prepare(self) -> None:
        raise web.HTTPError(404)


class Nickname(Page):
    """Asks who the group is. This needs no kernel."""

    def get(self) -> None:
        self._ask(200, _("Invent a nickname for your group. Do not use your real names."))

    def post(self) -> None:
        typed = self.get_body_argument("nickname", "")
        try:
            group, is_new = self.settings["class_file"].join(typed)
        except MurmelError as error:
            return self._ask(400, str(error), typed)
        if not (is_new or group == self.group() or self.get_body_argument("same", "")):
            taken = _(
                "There is already a group “{name}”. If it is not yours, choose another nickname.",
                name=group.nickname,
            )
            return self._ask(409, taken, taken=group.nickname)
        self.remember("group", group.id)
        self.redirect(f"/?view={self._next_view()}", status=303)

    def _next_view(self) -> str:
        view = self.get_query_argument("view", "")
        return view if view in self.views else FIRST

    def _ask(self, status: int, message: str, typed: str = "", taken: str = "") -> None:
        self.remember("browser", visitor_of(self).browser)
        fields = {"typed": typed, "taken": taken, "longest": LONGEST_NICKNAME}
        self.say(status, _("Your group"), message, "group", next_view=self._next_view(), **fields)


class KernelPage(Page):
    """A page with widgets. Nothing of the request reaches the kernel but a name from our list."""

    _seat: Seat | None = None

    async def get(self) -> None:
        visitor = visitor_of(self)
        self.remember("browser", visitor.browser)
        if self.request.path == f"/{TEACHER}":
            if not visitor.is_teacher:
                return _refuse_teacher(self)
            self.remember("teacher", True)
            return await self._show(TEACHER, View(_("Teacher")), link=self.settings["link"])
        name = self.get_query_argument("view", FIRST)
        if name not in self.views:
            raise web.HTTPError(404)
        view, group = self.views[name], self.group()
        if view.needs_group and group is None:
            return self.redirect(f"/group?view={name}")
        await self._show(name, view, group=group.id if group else None, lesson=view.lesson)

    async def _show(self, name: str, view: View, **arguments: object) -> None:
        seats, kernels = self.settings["seats"], self.settings["kernels"]
        seat = seats.take(visitor_of(self).browser, name, view.is_heavy, name == TEACHER)
        self._seat = seat
        try:
            self.write(self.top(view.label, name))
            self.write(self.render_string("waiting.html", kernel=seat.kernel))
            await self.flush()  # the menu shows while the kernel waits for its turn
            async with kernels.turn(seat):
                if seat.kernel in seats.taken:
                    self.write(await kernels.render(seat, name, arguments))
        except StreamClosedError:
            seats.free(seat)
        except Exception:
            # The page finds that its seat is gone, and offers to try again.
            app_log.exception(name)
            seats.free(seat)
        finally:
            seats.started(seat)

    def on_connection_close(self) -> None:
        if self._seat is not None:
            self.settings["seats"].free(self._seat)


def _refuse_teacher(page: Page) -> None:
    message = _("This page needs the teacher's link. It is in the window where the class runs.")
    page.say(403, _("Teacher"), message)
