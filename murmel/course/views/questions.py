"""A lesson's questions. No answer reaches the browser before the pupil has earned it."""

from fractions import Fraction
from html import escape
from typing import Any

import ipywidgets as widgets
import mistune

from murmel.course.answers import Attempt, Sheet
from murmel.course.questions import RIGHT, WRONG
from murmel.course.source import Source
from murmel.course.summary import commonest, usable
from murmel.course.typed import read_answer
from murmel.text import _
from murmel.widgets.panel import Panel, Text, row

_STYLE = """<style>
.murmel-reply { margin: 4px 0; padding: 6px 12px; border-left: 6px solid #1b56b3; max-width: 50em; }
.murmel-reply p { margin: 4px 0; }
.murmel-reply.murmel-right { border-color: #1d7f45; }
.murmel-reply.murmel-not-yet { border-color: #e07b00; }
.murmel .murmel-options { width: auto; max-width: 54em; }
.murmel .murmel-options .widget-radio-box { margin: 0 0 0 6px; }
.murmel .murmel-options .widget-radio-box label {
  display: flex; flex-direction: row-reverse; justify-content: flex-end;
  height: auto; line-height: 1.4; padding: 4px 0;
}
.murmel .murmel-options .widget-radio-box input { flex: none; height: 1.4em; margin: 0 8px 0 0; }
</style>"""

_markdown = mistune.create_markdown(escape=True, plugins=["table"])


def as_html(markdown: str) -> str:
    return str(_markdown(markdown))


class _Part(Panel):
    """Shows what the sheet holds for one question, whichever widget put it there."""

    def __init__(self, source: Source, sheet: Sheet, name: str) -> None:
        super().__init__()
        self._source, self._sheet, self._name = source, sheet, name
        self._question, self._wording = source.plan.questions[name], source.wordings[name]
        self._reply = widgets.HTML(_STYLE).add_class("murmel-text")
        self._seen: object = None
        self._trouble = ""

    def _start(self, *parts: widgets.Widget) -> None:
        self._lay_out(*parts, self._reply)
        self._sheet.listeners.append(self._follow)
        self._follow()

    def _follow(self) -> None:
        tries = usable(self._question, self._sheet.answers.get(self._name, []))
        trouble, has_changed = self._sheet.trouble, tries != self._seen
        # An answer elsewhere must wipe neither what is typed here, nor the message about it.
        if has_changed:
            self._update(tries)
        if has_changed or trouble or self._trouble:
            self._say(trouble, is_error=bool(trouble))
        self._seen, self._trouble = tries, trouble

    def _update(self, tries: list[Attempt]) -> None:
        raise NotImplementedError

    def _tell(self, html: str, mood: str = "") -> None:
        box = f'<div class="murmel-reply {mood}">{html}</div>'
        self._reply.value = _STYLE + (box if html else "")


class _Asking(_Part):
    def __init__(self, source: Source, sheet: Sheet, name: str, label: str, send: str) -> None:
        super().__init__(source, sheet, name)
        self._go = self._button(send, self._submit, primary=True)
        kind = self._question.kind
        if kind == "choice":
            options = [(text, option) for option, text in self._wording.options.items()]
            self._entry = widgets.RadioButtons(options=options, value=None, description=label)
            self._start(self._entry.add_class("murmel-options"), row(self._go))
        elif kind == "open":
            size = {"width": "48em"}
            self._entry = widgets.Textarea(
                description=label, rows=3, continuous_update=False, layout=size
            )
            self._start(self._entry, row(self._go))
        else:
            self._entry = widgets.Text(description=label, layout={"width": "20em"})
            self._entry.on_msg(self._on_enter)
            self._start(row(self._entry, self._go, Text(self._question.advice(), small=True)))

    def _on_enter(self, _entry: object, message: dict[str, Any], _buffers: object) -> None:
        if message.get("event") == "submit" and not self._go.disabled:
            self._attempt(self._submit)

    def _submit(self) -> None:
        typed = self._entry.value or ""
        attempt = Attempt(typed, read_answer(self._question, typed))
        if self._sheet.answers.get(self._name, [])[-1:] != [attempt]:
            self._sheet.add(self._name, attempt)
        else:
            self._sheet.refresh()

    def _put_back(self, attempt: Attempt | None) -> None:
        typed = attempt.typed if attempt else ""
        is_lost = self._question.kind == "choice" and typed not in self._wording.options
        self._entry.value = None if is_lost else typed


class Prediction(_Asking):
    def __init__(self, source: Source, sheet: Sheet, name: str) -> None:
        super().__init__(source, sheet, name, _("Your guess"), _("Lock in my guess"))

    def _update(self, tries: list[Attempt]) -> None:
        self._put_back(tries[0] if tries else None)
        self._entry.disabled = self._go.disabled = bool(tries)
        locked = _("Your guess is locked in. Now find out!")
        if tries:
            locked = f"{self._wording.options.get(tries[0].typed, tries[0].typed)} — {locked}"
        self._tell(escape(locked) if tries else "")


class Exercise(_Asking):
    def __init__(self, source: Source, sheet: Sheet, name: str) -> None:
        super().__init__(source, sheet, name, _("Your answer"), _("Check"))

    def _update(self, tries: list[Attempt]) -> None:
        self._put_back(tries[-1] if tries else None)
        if not tries:
            return self._tell("")
        verdict, hints = self._question.judge(tries[-1].value), self._wording.hints
        if verdict == RIGHT:
            praise = _("Right!")
            self._tell(as_html(f"**✓ {praise}** {self._wording.solution}"), "murmel-right")
        else:
            hint = hints.get(verdict) or hints.get(WRONG, "")
            said = self._wording.options.get(tries[-1].typed, tries[-1].typed)
            not_yet = escape(_("“{answer}” is not right yet.", answer=said))
            self._tell(f"<p><strong>✗ {not_yet}</strong></p>{as_html(hint)}", "murmel-not-yet")


class OpenQuestion(_Asking):
    def __init__(self, source: Source, sheet: Sheet, name: str) -> None:
        super().__init__(source, sheet, name, _("Your answer"), _("Keep my answer"))
        self._watch([self._entry], self._keep)  # leaving the box is enough

    def _keep(self) -> None:
        if self._entry.value.strip():
            self._submit()

    def _update(self, tries: list[Attempt]) -> None:
        self._put_back(tries[-1] if tries else None)
        self._tell(escape(_("Your answer is kept. You can still change it.")) if tries else "")


class Reveal(_Part):
    """The guess beside the result."""

    def __init__(self, source: Source, sheet: Sheet, name: str) -> None:
        super().__init__(source, sheet, name)
        label = _("{guess}: show the result", guess=self._wording.label)
        self._open = self._button(label, self._reveal, primary=True)
        self._guess: Attempt | None = None
        self._start(row(self._open))

    def _update(self, tries: list[Attempt]) -> None:
        self._guess = tries[0] if tries else None
        self._open.disabled = not tries
        first = _("Go back up and lock in {guess} first.", guess=self._wording.label)
        self._tell("" if tries else escape(first))

    def _reveal(self) -> None:
        if self._guess is None:
            return
        source, name, value = self._source, self._name, self._guess.value
        self._tell(escape(_("Working it out…")))
        guess = source.written(name, value if self._question.kind == "choice" else Fraction(value))
        lines = {
            _("Your guess:"): guess,
            _("The result:"): source.written(name, self._question.right),
        }
        if pooled := self._sheet.store.pooled(source.number, name):
            lines[_("The class guessed:")] = commonest(source, name, pooled, most=6)
        pairs = (f"<p>{escape(k)} <strong>{escape(v)}</strong></p>" for k, v in lines.items())
        self._tell(as_html(self._wording.ask) + "".join(pairs) + as_html(self._wording.solution))
