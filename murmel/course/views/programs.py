"""A question whose answer is a function that the pupil writes."""

import linecache
import time
from collections.abc import Callable
from contextlib import ExitStack
from html import escape
from typing import Any

import ipywidgets as widgets

from murmel.course.answers import Attempt
from murmel.course.cards import Card
from murmel.course.marks import current, key_of, stamped
from murmel.course.mistakes import told
from murmel.course.questions import RIGHT, WRONG
from murmel.course.sheet import AnswerSheet
from murmel.course.source import Source
from murmel.course.typesetting import as_html
from murmel.course.views.questions import reply
from murmel.course.watchdog import (
    Watch,
    explained,
    running_cell_id,
    source_of_function,
    unwrapped,
    watching,
)
from murmel.text import MurmelError, _
from murmel.widgets.panel import Panel, row, set_visible

PATIENCE = 15  # seconds in which each call of a check gets its full time
LONGEST_RESULT = 24  # letters; any float fits


def if_edited(*results: widgets.Widget) -> list[widgets.Widget]:
    """The results of a cell's code, which fade when that code is changed."""
    said = _("You have changed the code, so what is below is out of date. Press Shift+Enter.")
    warning = widgets.HTML(reply(escape(said), "murmel-not-yet")).add_class("murmel-edited")
    return [warning, *(result.add_class("murmel-of-code") for result in results)]


def _mark(verdict: str) -> str:
    return "✓ " + _("Right!") if verdict == RIGHT else "✗ " + _("Not right yet.")


def printed(watch: Watch) -> str:
    title = escape(_("Your code printed:"))
    return watch.printed and f"<p>{title}</p><pre>{escape(watch.printed)}</pre>"


class Trial:
    """A pupil's function, as a question's test gets it."""

    def __init__(self, function: Callable[..., Any], watch: Watch, loans: ExitStack) -> None:
        self._function, self._watch, self._loans = function, watch, loans
        self._until = time.monotonic() + PATIENCE
        self.shown: list[str] = []

    def __call__(self, *arguments: Any) -> Any:
        if time.monotonic() < self._until:
            self._watch.restart()
        return self._function(*arguments)

    def lend(self, **right: Any) -> None:
        """Until the check ends, these stand in for the pupil's own, which may be wrong or unrun."""
        names = getattr(unwrapped(self._function), "__globals__", {})
        for name, value in right.items():
            if name in names:
                self._loans.callback(names.__setitem__, name, names[name])
            else:
                self._loans.callback(names.pop, name, None)
            names[name] = value

    def show(self, *arguments: Any, times: int = 1) -> None:
        """Let the pupil see what these calls give."""
        name = getattr(self._function, "__name__", "f")
        call = f"{name}({', '.join(map(repr, arguments))})"
        results = (repr(self(*arguments))[:LONGEST_RESULT] for _time in range(times))
        self.shown.append(f"{call} → {'   '.join(results)}")


def _is_model(source: Source, function: Any) -> bool:
    """Whether it comes from a teacher's cell. A pupil may well write the very same function."""
    running = running_cell_id()
    cells = [cell for cell in source.cells if cell.kind == "code"]
    if found := [cell for cell in cells if cell.id == running]:
        return "teacher" in found[0].only
    # Not every editor says which cell it runs. Then the cell's whole text must tell.
    code = getattr(unwrapped(function), "__code__", None)
    text = "".join(linecache.getlines(code.co_filename)).strip() if code else ""
    return any(text in (cell.text, cell.whole) for cell in cells if "teacher" in cell.only)


class Program(Panel):
    """Checks the function at once, unless it is still the lesson's own beginning."""

    def __init__(
        self, source: Source, sheet: AnswerSheet, card: Card, starter: str, function: Any = None
    ) -> None:
        super().__init__()
        self._source, self._sheet, self._card, self._function = source, sheet, card, function
        self._key = key_of(source, card.own)
        self._code = source_of_function(function) if callable(function) else ""
        self._is_model = callable(function) and _is_model(source, function)
        self._reply = widgets.HTML().add_class("murmel-text")
        self._again = row(self._button(_("Run it again"), self._check))
        set_visible(self._again, False)
        self._lay_out(*if_edited(self._reply, self._again))
        if function is not None and not callable(function):
            hint = _("In the last line, write the function's name with no brackets after it.")
            self._say(told(hint, []), is_error=True)
        elif not self._is_model and (self._code in starter or sheet.is_turning):
            self._wait()
        elif self._is_model or sheet.is_claimed:
            self._attempt(self._check)
        else:  # the notebook may still hold the last pupil's code
            self._say(_("First say whose work this is, at the top. Then run this cell again."))

    def _tries(self) -> list[Attempt]:
        return current(self._source, self._card.own, self._sheet.answers.get(self._key, []))

    def _wait(self) -> None:
        html = escape(_("Write your function in the cell above. Then press Shift+Enter."))
        if tries := self._tries():
            last = _("Your last version:")
            html += f"<p>{escape(last)} <b>{escape(_mark(tries[-1].value))}</b></p>"
            html += f"<pre>{escape(tries[-1].typed)}</pre>"
        self._reply.value = reply(html)

    def _check(self) -> None:
        posed, function, verdict = self._card.own, self._function, WRONG
        test = posed.question.right
        try:
            with ExitStack() as loans, watching(function) as watch:
                found = test(trial := Trial(function, watch, loans))
            verdict = RIGHT if found in (None, True) else found if found in posed.hints else WRONG
        except Exception as error:
            self._reply.value = printed(watch)
            raise MurmelError(explained(error, function)) from None
        finally:
            self._keep(Attempt(self._code, verdict))
        words = posed.solution if verdict == RIGHT else posed.hints.get(verdict, "")
        style = "murmel-right" if verdict == RIGHT else "murmel-not-yet"
        said = reply(as_html(f"**{_mark(verdict)}** {words}"), style)
        runs = "".join(f"<pre>{escape(line)}</pre>" for line in trial.shown)
        self._reply.value = said + runs + printed(watch)
        set_visible(self._again, bool(runs) and verdict == RIGHT)
        self._say(self._sheet.trouble, is_error=bool(self._sheet.trouble))

    def _keep(self, attempt: Attempt) -> None:
        attempt = stamped(self._source, self._card.own, attempt)
        if not self._is_model and not attempt.repeats(self._tries()):
            self._sheet.add(self._key, attempt)
