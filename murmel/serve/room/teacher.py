"""The teacher's page: its tabs, and the first screen, from which the class is led."""

from functools import partial
from html import escape
from typing import Any
from urllib.parse import urlsplit

import ipywidgets as widgets
import segno

from murmel.draw.board.svg import tag
from murmel.draw.words import edition_note
from murmel.serve.room.live import LivePanel, Menu, TabContext, once
from murmel.serve.room.network import LOOPBACK
from murmel.serve.room.room import Room
from murmel.serve.room.teacher_answers import AnswersTab
from murmel.serve.room.teacher_groups import GroupsTab
from murmel.serve.room.teacher_reveal import OpenPages, RevealTab
from murmel.text import MurmelError, _, ngettext
from murmel.widgets.panel import Text, row, set_visible


class TeacherView(LivePanel):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._hide = widgets.Checkbox(room.hides_names, description=_("Hide names"), indent=False)
        self._pause = self._button(_("Pause all screens"), once(self._toggle_pause))
        page = TabContext(room, self._wiring, room.names, self.look)
        self._parts: dict[str, Any] = {
            _("Start"): _StartTab(page),
            _("Guess and throw"): RevealTab(page),
            _("Answers"): AnswersTab(page),
            _("Groups"): GroupsTab(page),
        }
        self._tabs = {x: self._button(x, partial(self._turn_to, x)) for x in self._parts}
        code = _("Join code") + " " + urlsplit(room.link).query.partition("=")[2]
        bar = row(*self._tabs.values(), Text(code).add_class("murmel-gap"), self._hide, self._pause)
        note = Text(edition_note(room.edition), small=True)
        self._trouble = Text().add_class("murmel-notice").add_class("murmel-error")
        top = (bar.add_class("murmel-bar"), self._trouble, self._frame)
        self.children = (*top, *self._parts.values(), note)
        self._watch([self._hide], self._hide_names)
        self._turn_to(_("Start"))

    def _turn_to(self, wanted: str) -> None:
        self._part, self._seen = self._parts[wanted], None
        self.look()  # first, so that nothing old is seen
        for name, part in self._parts.items():
            set_visible(part, name == wanted)
            self._tabs[name].button_style = "primary" if name == wanted else ""

    def look(self) -> None:
        super().look()
        self._trouble.show(self._file.trouble)
        set_visible(self._trouble, bool(self._file.trouble))

    def _version(self) -> object:
        room = self._room
        told = room.order, room.is_paused, room.hides_names, room.closed()
        return self._file.version(), room.present(), told

    def _update(self) -> None:
        is_paused = self._room.is_paused
        self._pause.description = _("Let the class go on") if is_paused else _("Pause all screens")
        self._pause.button_style = "primary" if is_paused else ""
        with self._setting_controls():
            self._hide.value = self._room.hides_names
        self._part.update()

    def _hide_names(self) -> None:
        self._room.hide_names(self._hide.value)
        self.look()

    def _toggle_pause(self) -> None:
        self._room.pause(not self._room.is_paused)
        self.look()


class _StartTab(widgets.HBox):
    def __init__(self, page: TabContext) -> None:
        self._page, room = page, page.room
        self._view = Menu(page.wiring, _("Today's lesson or page"), self._offer_parts)
        self._part = Menu(page.wiring, _("Part"), lambda: None)
        views = sorted(room.views.items(), key=lambda entry: not entry[1].lesson)
        labels = {"": _("Choose…")} | {name: view.label for name, view in views}
        self._view.offer(labels, room.order and room.order.view)
        self._offer_parts()
        send = page.wiring.button(_("Send everyone there"), self._send_everyone, primary=True)
        self._sent, self._count, self._who = Text(), Text(), widgets.HTML()
        self._open = OpenPages(page)
        lead = [
            Text(_("Class: {name}", name=room.file.path.parent.name)).add_class("murmel-count"),
            self._view,
            row(self._part, send),
            self._sent,
            self._open,
            self._count.add_class("murmel-count"),
        ]
        super().__init__([widgets.HTML(_invitation(room.link)), widgets.VBox([*lead, self._who])])
        self.add_class("murmel-start")

    def _offer_parts(self) -> None:
        view = self._page.room.views.get(self._view.value)
        parts = view.parts() if view else []
        self._part.offer(dict(enumerate([_("From the top"), *parts])), 0)
        set_visible(self._part, bool(parts))

    def _send_everyone(self) -> None:
        if not self._view.value:
            raise MurmelError(_("Choose a lesson or a page first."))
        self._page.room.send(self._view.value, self._part.value)
        self._page.look()

    def update(self) -> None:
        room = self._page.room
        if order := room.order:
            view = room.views[order.view]
            place = view.label + (f" · {view.parts()[order.part - 1]}" if order.part else "")
            self._sent.show(_("Everyone was sent to: {place}", place=place))
        set_visible(self._sent, order is not None)
        self._open.update()
        present, nameless = room.present()
        said = [ngettext("{n} group is in.", "{n} groups are in.", len(present))]
        if nameless:
            said.append(
                ngettext(
                    "{n} device has no nickname yet.", "{n} devices have no nickname yet.", nameless
                )
            )
        self._count.show(" ".join(said))
        entries = []
        for group, name in self._page.names().items():
            if group in present:
                is_there = order is None or present[group] == order.view
                where = "" if is_there else tag("small", escape(room.views[present[group]].label))
                entries.append(tag("li", escape(name) + where))
        self._who.value = tag("ul", "".join(entries), class_="murmel-who-is-in")


def _invitation(link: str) -> str:
    address = urlsplit(link)
    picture = segno.make_qr(link).png_data_uri(scale=8, border=2)
    alone = _("Only this computer can open the link. For the whole room, start with --lan.")
    parts = [
        tag("img", src=picture, alt=_("QR code to join")),
        escape(_("Scan the QR code, or open")),
        tag("b", escape(address.netloc)),
        escape(_("Join code")),
        tag("b", escape(address.query.partition("=")[2]), class_="murmel-code"),
    ]
    if address.hostname == LOOPBACK:
        parts.append(tag("p", escape(alone), class_="murmel-note"))
    return tag("div", "".join(parts), class_="murmel-join")
