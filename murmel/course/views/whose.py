"""Asks whose work it is, so that nobody opens a lesson on another pupil's answers."""

from datetime import datetime

import ipywidgets as widgets
from babel.dates import format_datetime

from murmel.course.answers import AnswerFolder, Entry, Paper
from murmel.course.sheet import NAME, AnswerSheet
from murmel.text import MurmelError, _, language, ngettext
from murmel.widgets.panel import Panel, Text, folded, row, set_visible

LONGEST_NAME = 60


class NameBox(widgets.Text):
    """The pupil's name, which is kept with the work and is the same in each such box.

    Once given it is locked, so that the next pupil cannot put theirs over this work unawares.
    """

    def __init__(self, sheet: AnswerSheet) -> None:
        super().__init__(description=_("Your name"), continuous_update=False)
        self._sheet, self._seen = sheet, ""
        self.correct = widgets.Button(description=_("Correct its spelling"))
        self.correct.on_click(self._unlock)
        self.add_class("murmel-name")
        self._show(sheet.pupil)
        sheet.listeners.append(self._follow)
        self.observe(self._keep, "value")

    def _follow(self) -> None:
        if self._sheet.pupil != self._seen:
            self._show(self._sheet.pupil)

    def _show(self, name: str) -> None:
        self._seen = self.value = name
        self.disabled = bool(name)
        _offer(self.correct, bool(name))

    def _unlock(self, _button: object) -> None:
        self.disabled = False
        self.focus()

    def _keep(self, _change: object) -> None:
        if self.value != self._seen and self._follow in self._sheet.listeners:
            name = " ".join(self.value.split())[:LONGEST_NAME]
            self._show(self._seen if self.disabled else name or self._seen)
            self._sheet.keep(NAME, Entry(self._seen))


class Whose(Panel):
    """Until it is answered the lesson is empty, and whatever is entered begins new work."""

    def __init__(self, sheet: AnswerSheet, *unseen: widgets.Widget, with_name: bool = True) -> None:
        super().__init__()
        self._sheet = sheet
        parts: list[widgets.Widget] = []
        if with_name:
            parts.append(row(name := NameBox(sheet), name.correct))
        if with_name and isinstance(sheet.store, AnswerFolder):
            self._other = self._button(_("I am somebody else"), lambda: sheet.turn_to(None))
            parts[0].children += (self._other,)
            sheet.listeners.append(self._offer_to_leave)
            self._offer_to_leave()
        files = sheet.store.earlier(sheet.lesson) if isinstance(sheet.store, AnswerFolder) else []
        papers = [(_label(x, time), path) for path, time, x in files if isinstance(x, Paper)]
        if papers:
            self._which = widgets.Dropdown(description=_("Earlier work"), options=papers)
            choice = [self._which, self._button(_("This is mine: go on"), self._go_on, True)]
            self._asking = widgets.VBox(
                [
                    Text(_("Whose work is this? Somebody has begun this lesson here.")),
                    row(*choice, self._button(_("I am new: start"), lambda: sheet.turn_to(None))),
                ]
            )
            if sheet.is_claimed:
                parts.append(folded(_("Open earlier work"), row(*choice)))
            else:
                parts.insert(0, self._asking.add_class("murmel-reply"))
                sheet.listeners.append(self._follow)
        damaged = [str(x) for _path, _time, x in files if isinstance(x, MurmelError)]
        self._lay_out(*map(row, parts), *unseen)
        self._say(" ".join(damaged[:3]), is_error=bool(damaged))

    def _offer_to_leave(self) -> None:
        _offer(self._other, bool(self._sheet.answers or self._sheet.work))

    def _go_on(self) -> None:
        self._sheet.turn_to(self._which.value)

    def _follow(self) -> None:
        if self._sheet.is_claimed:  # it may be earlier work after all, so the offer stays
            self._asking.children[0].show(_("This is new work. Or did you begin earlier?"))
            set_visible(self._asking.children[1].children[-1], False)


def _offer(button: widgets.Button, is_offered: bool) -> None:
    """It keeps its place, or the page would move under the click that left the name's box."""
    button.layout.visibility = None if is_offered else "hidden"


def _label(paper: Paper, time: float) -> str:
    name = " ".join(paper.work.get(NAME, Entry()).typed.split())[:LONGEST_NAME]
    when = format_datetime(datetime.fromtimestamp(time), "EEE d MMM, HH:mm", locale=language())
    answers = ngettext("{n} answer", "{n} answers", len(paper.answers))
    return " · ".join([name or _("No name"), when, answers])


def reminder(sheet: AnswerSheet) -> widgets.Widget:
    """For a pupil who has scrolled past the question, and finds the lesson empty."""
    line = Text(_("Did you begin earlier? Choose your work at the top of the page."), small=True)
    sheet.listeners.append(lambda: set_visible(line, not sheet.is_claimed))
    return line
