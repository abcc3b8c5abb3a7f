"""A question whose answer is a function that the pupil writes."""

import time
from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as widgets

from murmel.course.answers import Attempt
from murmel.course.cards import Card
from murmel.course.questions import RIGHT, WRONG
from murmel.course.sheet import Sheet
from murmel.course.source import Source
from murmel.course.views.questions import as_html, reply
from murmel.course.watchdog import Watch, explained, source_of_function, watching
from murmel.text import MurmelError, _
from murmel.widgets.panel import Panel

PATIENCE = 15  # seconds in which each call of a check gets its full time


def if_edited(*results: widgets.Widget) -> list[widgets.Widget]:
    """The results of a cell's code, which fade when that code is changed."""
    said = _("You have changed the code, so what is below is out of date. Press Shift+Enter.")
    warning = widgets.HTML(reply(escape(said), "murmel-not-yet")).add_class("murmel-edited")
    return [warning, *(result.add_class("murmel-of-code") for result in results)]


def printed(watch: Watch) -> str:
    title = escape(_("Your code printed:"))
    return watch.printed and f"<p>{title}</p><pre>{escape(watch.printed)}</pre>"


class Program(Panel):
    """Checks the function at once, unless it is still the lesson's own beginning."""

    def __init__(
        self, source: Source, sheet: Sheet, card: Card, starter: str, function: Any = None
    ) -> None:
        super().__init__()
        self._sheet, self._card = sheet, card
        self._reply = widgets.HTML().add_class("murmel-text")
        self._lay_out(*if_edited(self._reply))
        code = source_of_function(function) if callable(function) else ""
        is_models = any(code in cell.text for cell in source.cells if "teacher" in cell.only)
        if code in starter or sheet.is_turning:
            self._wait()
        else:
            self._attempt(lambda: self._check(function, code, keep=not is_models))

    def _wait(self) -> None:
        html = escape(_("Write your function in the cell above. Then press Shift+Enter."))
        if tries := self._sheet.answers.get(self._card.name):
            html += f"<p>{escape(_('Your last version:'))}</p><pre>{escape(tries[-1].typed)}</pre>"
        self._reply.value = reply(html)

    def _check(self, function: Callable[..., Any], code: str, keep: bool) -> None:
        posed, verdict, until = self._card.own, WRONG, time.monotonic() + PATIENCE
        test = posed.question.right

        def call(*arguments: Any) -> Any:
            if time.monotonic() < until:
                watch.restart()
            return function(*arguments)

        try:
            with watching(function) as watch:
                found = test(call)
            verdict = RIGHT if found in (None, True) else found if found in posed.hints else WRONG
        except Exception as error:
            self._reply.value = printed(watch)
            raise MurmelError(explained(error, function)) from None
        finally:
            attempt = Attempt(code, verdict)
            if keep and self._sheet.answers.get(self._card.name, [])[-1:] != [attempt]:
                self._sheet.add(self._card.name, attempt)
        if verdict == RIGHT:
            told = reply(as_html(f"**✓ {_('Right!')}** {posed.solution}"), "murmel-right")
        else:
            hint = as_html(f"**✗ {_('Not right yet.')}** {posed.hints.get(verdict, '')}")
            told = reply(hint, "murmel-not-yet")
        self._reply.value = told + printed(watch)
        self._say(self._sheet.trouble, is_error=bool(self._sheet.trouble))
