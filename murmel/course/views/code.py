"""The code in a lesson's cells belongs to a pupil's work. In `murmel lab`, code.js moves it."""

import json
from typing import Any

import ipywidgets as widgets

from murmel.course.answers import AnswerFolder, Entry, Paper, Work
from murmel.course.sheet import CODE, AnswerSheet
from murmel.draw.board.svg import tag
from murmel.text import _
from murmel.widgets.browser import Mailbox, Markup
from murmel.widgets.panel import Panel, Text, row


class KeptCode(widgets.Box):
    """Unseen. It tells the notebook this pupil's code, and keeps what the pupil writes there.

    The notebook holds code too. A stamp on both tells it which of that is safe to replace.
    """

    def __init__(self, sheet: AnswerSheet, starters: dict[str, str]) -> None:
        self._sheet, self._starters, self._turn = sheet, starters, sheet.turn
        self._stamp = min(_stamps(sheet.work), default=sheet.turn)
        files = sheet.store.earlier(sheet.lesson) if isinstance(sheet.store, AnswerFolder) else []
        works = [sheet.work, *(x.work for _path, _time, x in files if isinstance(x, Paper))]
        told = {
            "turn": sheet.turn,
            "arrival": sheet.is_turning and ("back" if sheet.answers or sheet.work else "new"),
            "stamp": self._stamp,
            "stamps": [stamp for work in works for stamp in _stamps(work)],
            "starters": starters,
            "kept": {cell: code for cell in starters if (code := kept_code(sheet, cell))},
        }
        note = Markup(value=tag("i", data_murmel_code=json.dumps(told)))
        super().__init__([note, Mailbox(self._keep)], layout={"display": "none"})

    def _keep(self, written: dict[str, Any]) -> None:
        if self._turn != self._sheet.turn:
            return
        for cell, starter in self._starters.items():
            code = written.get(cell)
            if isinstance(code, str) and code != (kept_code(self._sheet, cell) or starter):
                self._sheet.keep(CODE + cell, Entry("" if code == starter else code, self._stamp))


def _stamps(work: Work) -> set[str]:
    return {entry.value for name, entry in work.items() if name.startswith(CODE)}


def kept_code(sheet: AnswerSheet, cell: str) -> str:
    """Empty while the cell is as the lesson gives it."""
    return sheet.work.get(CODE + cell, Entry()).typed


def not_run(*results: widgets.Widget) -> Panel:
    """A file of answers may come from anybody, so its code runs only at a press."""
    run = widgets.Button(description=_("Run my code"), button_style="primary")
    said = Text(_("Your code is back. Run it to go on."))
    return Panel(row(run.add_class("murmel-run-code"), said), *results).add_class("murmel-not-run")
