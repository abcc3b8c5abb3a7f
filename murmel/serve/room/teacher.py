"""The teacher's live view: the class's throws, guesses and answers, and the way to join."""

from functools import partial
from html import escape
from urllib.parse import urlsplit

import ipywidgets as widgets
import segno

from murmel.draw.board.svg import tag
from murmel.draw.words import edition_note
from murmel.game.edition import DEFAULT_EDITION
from murmel.serve.room.class_file import ClassFile
from murmel.serve.room.live import LivePanel
from murmel.serve.room.network import LOOPBACK
from murmel.serve.room.pooling import throws_by_group
from murmel.serve.room.teacher_answers import AnswersPart, GuessesPart
from murmel.serve.room.teacher_throws import ThrowsPart
from murmel.text import _, ngettext
from murmel.widgets.panel import Text, folded, row, set_visible

_STYLE = """<style>
.murmel .murmel-teacher { flex-wrap: wrap; gap: 8px 16px; align-items: flex-start; }
.murmel .murmel-teacher > :first-child { flex: 1 1 660px; min-width: 0; }
.murmel .murmel-teacher > :last-child { flex: 0 0 264px; }
.murmel-join { text-align: center; overflow-wrap: anywhere; }
.murmel-join img { display: block; width: 256px; margin: auto; image-rendering: pixelated; }
.murmel-join b { display: block; font: 700 22px ui-monospace, monospace; }
.murmel-join .murmel-code { font-size: 36px; letter-spacing: 0.06em; }
.murmel .murmel-teacher .widget-checkbox label { white-space: normal; }
</style>"""


class TeacherView(LivePanel):
    def __init__(self, file: ClassFile, link: str) -> None:
        super().__init__(file)
        self._throws = ThrowsPart(self._wiring, file, self._list_groups)
        self._parts: dict[str, widgets.VBox] = {
            _("Throws"): self._throws,
            _("Guesses"): GuessesPart(self._wiring, file),
            _("Answers"): AnswersPart(self._wiring, file),
        }
        self._tabs = {
            name: self._button(name, partial(self._turn_to, name)) for name in self._parts
        }
        self._boxes: dict[int, widgets.Checkbox] = {}
        self._count, self._groups = Text(), widgets.VBox()
        about = Text(_("Untick a group to leave it out. Its work is kept."), small=True)
        main = widgets.VBox([row(*self._tabs.values()), self._frame, *self._parts.values()])
        side = [widgets.HTML(_STYLE + _invitation(link)), self._count]
        side.append(folded(_("Groups"), about, self._groups))
        side.append(Text(edition_note(DEFAULT_EDITION), small=True))
        self.children = (widgets.HBox([main, widgets.VBox(side)]).add_class("murmel-teacher"),)
        self._turn_to(_("Throws"))
        self._keep_looking()

    def _turn_to(self, wanted: str) -> None:
        self._part = self._parts[wanted]
        for name, part in self._parts.items():
            set_visible(part, name == wanted)
            self._tabs[name].button_style = "primary" if name == wanted else ""
        self._part.update()

    def _update(self) -> None:
        self._part.update()
        self._list_groups()

    def _list_groups(self) -> None:
        groups, thrown = self._file.groups(), throws_by_group(self._file, self._throws.pool)
        for group in groups:
            if group.id not in self._boxes:
                box = self._boxes[group.id] = widgets.Checkbox(not group.left_out, indent=False)
                self._watch([box], partial(self._leave_out, group.id))
            self._boxes[group.id].value = not group.left_out
            throws = ngettext("{n} throw", "{n} throws", thrown[group.id])
            self._boxes[group.id].description = f"{group.nickname} ({throws})"
        self._groups.children = list(self._boxes.values())
        count = [ngettext("{n} group has joined.", "{n} groups have joined.", len(groups))]
        if out := sum(group.left_out for group in groups):
            count.append(ngettext("{n} is left out.", "{n} are left out.", out))
        self._count.show(" ".join(count))

    def _leave_out(self, group: int) -> None:
        self._file.leave_out(group, not self._boxes[group].value)
        self.look()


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
        tag("p", escape(alone), class_="murmel-note") * (address.hostname == LOOPBACK),
    ]
    return tag("div", "".join(parts), class_="murmel-join")
