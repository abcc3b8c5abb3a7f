"""A lesson's questions. No answer reaches the browser before the pupil has earned it."""

import re
from functools import lru_cache
from html import escape
from random import Random
from typing import Any

import ipywidgets as widgets
import mistune

from murmel.course.answers import Attempt
from murmel.course.cards import Card, PosedQuestion
from murmel.course.marks import key_of, marked, usable
from murmel.course.questions import RIGHT, WRONG
from murmel.course.sheet import AnswerSheet, SavedWork
from murmel.course.source import Source
from murmel.course.summary import commonest
from murmel.course.typed import LONGEST_TEXT, read_answer
from murmel.text import _
from murmel.widgets.panel import Panel, Text, row

_markdown = mistune.create_markdown(
    renderer=mistune.HTMLRenderer(escape=True, allow_harmful_protocols=["data:image/"]),  # type: ignore[arg-type]
    plugins=["table"],
)


@lru_cache(500)  # a whole class opens the same lesson
def as_html(markdown: str) -> str:
    return str(_markdown(markdown))


def reply(html: str, mood: str = "") -> str:
    return html and f'<div class="murmel-reply {mood}">{html}</div>'


def asking(source: Source, sheet: AnswerSheet, card: Card) -> Panel:
    if card.is_guess:
        return Prediction(source, sheet, card.own)
    return (Exercise if card.own.question.is_exercise else OpenQuestion)(source, sheet, card.own)


class _Part(Panel):
    """Shows what the sheet holds for one question, whichever widget put it there."""

    def __init__(self, source: Source, sheet: AnswerSheet, posed: PosedQuestion) -> None:
        super().__init__()
        self._source, self._sheet, self._posed = source, sheet, posed
        self._question, self._key = posed.question, key_of(source, posed)
        self._reply = widgets.HTML().add_class("murmel-text")
        self._seen: list[Attempt] | None = None
        self._trouble = ""

    def _start(self, *parts: widgets.Widget) -> None:
        self._lay_out(*parts, self._reply)
        self._sheet.listeners.append(self._follow)
        self._follow()

    def _follow(self) -> None:
        tries = usable(self._question, self._sheet.answers.get(self._key, []))
        trouble, has_changed = self._sheet.trouble, tries != self._seen
        had_trouble, self._seen, self._trouble = self._trouble, tries, trouble
        # An answer elsewhere must wipe neither what is typed here, nor the message about it.
        if has_changed:
            self._update(tries)
        if has_changed or trouble or had_trouble:
            self._say(trouble, is_error=bool(trouble))

    def _update(self, tries: list[Attempt]) -> None:
        raise NotImplementedError

    def _tell(self, html: str, mood: str = "") -> None:
        self._reply.value = reply(html, mood)


class _Asking(_Part):
    """What is typed but not sent is kept too. A reply stands only under its own entry."""

    _is_typing = False

    def __init__(
        self, source: Source, sheet: AnswerSheet, posed: PosedQuestion, label: str, send: str
    ) -> None:
        super().__init__(source, sheet, posed)
        self._go = self._button(send, self._submit, primary=True)
        self._draft = SavedWork(sheet, f"{posed.card.name}.{self._key}")
        kind = self._question.kind
        if kind == "choice":
            options = [(_plain(text), option) for option, text in posed.options.items()]
            self._entry = widgets.RadioButtons(options=options, value=None, description=label)
            self._start(self._entry.add_class("murmel-options"), row(self._go))
        elif kind == "open":
            self._entry = widgets.Textarea(description=label, rows=3, layout={"width": "48em"})
            self._start(self._entry, row(self._go))
        else:
            self._entry = widgets.Text(description=label, layout={"width": "20em"})
            self._entry.on_msg(self._on_enter)
            self._start(row(self._entry, self._go, Text(self._question.advice(), small=True)))
        if not self._entry.disabled:
            self._draft.restore(self._put_back_draft)
        self._watch([self._entry], self._on_change)

    def _put_back_draft(self, typed: str) -> None:
        with self._setting_controls():
            self._entry.value = typed  # a choice refuses an option that is gone
        self._tell("")

    def _on_enter(self, _entry: object, message: dict[str, Any], _buffers: object) -> None:
        if message.get("event") == "submit" and not self._go.disabled:
            self._attempt(self._submit)

    def _on_change(self) -> None:
        if self._entry.disabled:  # it was changed before the browser heard that it is locked
            return self._show(self._seen or [])
        typed = (self._entry.value or "")[: 5 * LONGEST_TEXT]
        self._is_typing = True
        self._tell("")
        self._draft.keep(self._posed.options.get(typed, typed), typed)

    def _update(self, tries: list[Attempt]) -> None:
        """An answer from another window must not replace what is being typed in this one."""
        if not self._is_typing or self._question.is_prediction:
            self._show(tries)

    def _show(self, tries: list[Attempt]) -> None:
        raise NotImplementedError

    def _submit(self) -> None:
        typed = self._entry.value or ""
        attempt = Attempt(typed, read_answer(self._question, typed))
        self._seen, self._is_typing = None, False  # the reply comes, even to the same answer
        if self._sheet.answers.get(self._key, [])[-1:] != [attempt]:
            self._sheet.add(self._key, attempt)
        self._draft.keep("", None)
        self._follow()

    def _put_back(self, attempt: Attempt | None) -> None:
        typed = attempt.typed if attempt else ""
        is_lost = self._question.kind == "choice" and typed not in self._posed.options
        with self._setting_controls():
            self._entry.value = None if is_lost else typed


def _plain(markdown: str) -> str:
    return re.sub(r"(\*{1,2}|`)(\S.*?)\1", r"\2", markdown)


class Prediction(_Asking):
    def __init__(self, source: Source, sheet: AnswerSheet, posed: PosedQuestion) -> None:
        super().__init__(source, sheet, posed, _("Your guess"), _("Lock in my guess"))

    def _show(self, tries: list[Attempt]) -> None:
        self._put_back(tries[0] if tries else None)
        self._entry.disabled = self._go.disabled = bool(tries)
        locked = _("Your guess is locked in. Now find out!")
        if tries:
            locked = f"{self._posed.options.get(tries[0].typed, tries[0].typed)} — {locked}"
        self._tell(escape(locked) if tries else "")


class Exercise(_Asking):
    """If its numbers can vary, further ones open under it, one at a time."""

    def __init__(self, source: Source, sheet: AnswerSheet, posed: PosedQuestion) -> None:
        super().__init__(source, sheet, posed, _("Your answer"), _("Check"))
        if posed.card.varies and posed is posed.card.own:
            self._practice, self._last = widgets.VBox().add_class("murmel-practice"), posed
            another = self._button(_("Another one like this"), self._another)
            self.children = (
                *self.children,
                self._practice,
                row(another).add_class("murmel-another"),
            )
            self._offered = SavedWork(sheet, f"{posed.card.name}.practice")
            self._offered.restore(self._put_back_practice)

    def _put_back_practice(self, key: str) -> None:
        for found in marked(self._source, {key: [Attempt("0", "0")]}):
            self._practise(found.posed)

    def _another(self) -> None:
        done = [self._last, *(found.posed for found in marked(self._source, self._sheet.answers))]
        card = self._posed.card
        posed = card.fresh(Random(), [other.numbers for other in done if other.card is card])
        self._practise(posed)
        self._offered.keep("", key_of(self._source, posed))

    def _practise(self, posed: PosedQuestion) -> None:
        self._last, ask = posed, self._source.with_pictures(posed.ask, posed.card.cell)
        text = widgets.HTML(as_html(ask)).add_class("murmel-text").add_class("murmel-prose")
        self._practice.children = (text, Exercise(self._source, self._sheet, posed))

    def _show(self, tries: list[Attempt]) -> None:
        self._put_back(tries[-1] if tries else None)
        if not tries:
            return self._tell("")
        verdict, hints = self._question.judge(tries[-1].value), self._posed.hints
        if verdict == RIGHT:
            praise = _("Right!")
            self._tell(as_html(f"**✓ {praise}** {self._posed.solution}"), "murmel-right")
        else:
            hint = hints.get(verdict) or hints.get(WRONG, "")
            said = self._posed.options.get(tries[-1].typed, tries[-1].typed)
            not_yet = escape(_("“{answer}” is not right yet.", answer=said))
            self._tell(f"<p><strong>✗ {not_yet}</strong></p>{as_html(hint)}", "murmel-not-yet")


class OpenQuestion(_Asking):
    def __init__(self, source: Source, sheet: AnswerSheet, posed: PosedQuestion) -> None:
        super().__init__(source, sheet, posed, _("Your answer"), _("Keep my answer"))

    def _show(self, tries: list[Attempt]) -> None:
        self._put_back(tries[-1] if tries else None)
        self._tell(escape(_("Your answer is kept. You can still change it.")) if tries else "")


class Reveal(_Part):
    """The guess beside the result."""

    def __init__(self, source: Source, sheet: AnswerSheet, card: Card) -> None:
        super().__init__(source, sheet, card.own)
        label = _("{guess}: show the result", guess=card.label)
        self._open = self._button(label, self._reveal, primary=True)
        self._start(row(self._open))

    def _update(self, tries: list[Attempt]) -> None:
        self._open.disabled = not tries
        first = _("Go back up and lock in {guess} first.", guess=self._posed.card.label)
        self._tell("" if tries else escape(first))

    def _reveal(self) -> None:
        if not self._seen:
            return
        posed, sheet = self._posed, self._sheet
        self._tell(escape(_("Working it out…")))
        lines = {
            _("Your guess:"): posed.written(self._seen[0].value),
            _("The result:"): posed.written(self._question.right),
        }
        if pooled := sheet.store.pooled(sheet.lesson, self._key):
            lines[_("The class guessed:")] = commonest(map(posed.written, pooled), most=6)
        pairs = (f"<p>{escape(k)} <strong>{escape(v)}</strong></p>" for k, v in lines.items())
        self._tell(as_html(posed.ask) + "".join(pairs) + as_html(posed.solution))
