"""A lesson's questions. No answer reaches the browser before the pupil has earned it."""

from collections.abc import Iterator
from html import escape
from random import Random
from typing import Any

import ipywidgets as widgets

from murmel.course.answers import Attempt
from murmel.course.cards import Card, PosedQuestion
from murmel.course.marks import current, key_of, marked, stamped
from murmel.course.questions import KINDS, LONGEST_TEXT, WRONG
from murmel.course.reader import read_answer
from murmel.course.sheet import AnswerSheet, SavedWork
from murmel.course.source import Source
from murmel.course.summary import commonest
from murmel.course.typesetting import as_html, as_label, behind, formulas_in, reading_html
from murmel.course.views.diagrams import picture
from murmel.text import MurmelError, _
from murmel.widgets.browser import Markup
from murmel.widgets.panel import Panel, Text, row, set_class


def reply(html: str, mood: str = "") -> str:
    return html and f'<div class="murmel-reply {mood}">{html}</div>'


def asking(source: Source, sheet: AnswerSheet, card: Card) -> Panel:
    is_bare = not (card.parts or card["picture"] or card.own.question.is_exercise)
    return _entry(source, sheet, card.own) if is_bare else Exercise(source, sheet, card)


def _entry(source: Source, sheet: AnswerSheet, posed: PosedQuestion) -> Panel:
    if posed.card.is_guess:
        return Prediction(source, sheet, posed)
    return (MarkedQuestion if posed.question.is_exercise else OpenQuestion)(source, sheet, posed)


class Exercise(Panel):
    """A question's picture and parts. If its numbers vary, others open under it, one at a time."""

    _practice: widgets.VBox | None = None

    def __init__(self, source: Source, sheet: AnswerSheet, card: Card) -> None:
        self._source, self._sheet, self._last = source, sheet, card.own
        super().__init__(*self._parts(card.own))
        if card.varies and any(posed.question.is_exercise for posed in card.own.asked):
            self._practice = widgets.VBox().add_class("murmel-practice")
            another = self._button(_("Another one like this"), self._another)
            self.children += (self._practice, another.add_class("murmel-another"))
            self._offered = SavedWork(sheet, f"{card.name}.practice")
            self._offered.restore(self._put_back_practice)

    @property
    def notice(self) -> str:
        practice = self._practice.children if self._practice else ()
        inside = (x for x in (*self.children, *practice) if isinstance(x, Panel))
        return " ".join(filter(None, [super().notice, *(panel.notice for panel in inside)]))

    def _parts(self, whole: PosedQuestion) -> Iterator[widgets.Widget]:
        """All but the question's first words, which stand in the lesson's text."""
        for posed in whole.sections:
            if posed is not whole:
                yield self._words(posed, posed.headed(self._source.has_points))
            if posed.picture is not None:
                yield picture(posed.picture)
            if not posed.card.parts:
                yield _entry(self._source, self._sheet, posed)

    def _words(self, posed: PosedQuestion, text: str) -> widgets.HTML:
        html = as_html(self._source.with_pictures(text, posed.card.cell))
        return widgets.HTML(html).add_class("murmel-prose").add_class("murmel-asked")

    def _put_back_practice(self, key: str) -> None:
        for found in marked(self._source, {key: [Attempt("0", "0")]}):
            self._practise(found.posed.card.stem.posed(found.posed.numbers))

    def _another(self) -> None:
        done = [self._last, *(found.posed for found in marked(self._source, self._sheet.answers))]
        card = self._last.card
        posed = card.fresh(Random(), {other.values for other in done if other.card.stem is card})
        self._practise(posed)
        self._offered.keep("", key_of(self._source, posed.asked[0]))

    def _practise(self, posed: PosedQuestion) -> None:
        self._last, words = posed, self._words(posed, posed.ask).add_class("murmel-text")
        assert self._practice
        self._practice.children = (words, *self._parts(posed))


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

    def _tries(self) -> list[Attempt]:
        return current(self._source, self._posed, self._sheet.answers.get(self._key, []))

    def _follow(self) -> None:
        tries = self._tries()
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
            options = [(as_label(text), option) for option, text in posed.options.items()]
            self._entry = widgets.RadioButtons(options=options, value=None, description=label)
            labels = _typeset(posed)
            set_class(self._entry, "murmel-typeset", bool(labels))
            self._start(self._entry.add_class("murmel-options"), *labels, self._go)
        elif kind == "open":
            self._entry = widgets.Textarea(description=label, rows=3, layout={"width": "48em"})
            self._start(self._entry, self._go)
        else:
            self._entry = widgets.Text(description=label).add_class("murmel-answer")
            self._entry.on_msg(self._on_enter)
            self._start(row(self._entry, self._go, Text(self._question.advice(), small=True)))
        if not self._entry.disabled:
            self._draft.restore(self._put_back_draft)
        self._watch([self._entry], self._on_change)

    def _put_back_draft(self, kept: Any) -> None:
        typed = kept["typed"] if isinstance(kept, dict) else kept
        if self._seen and self._seen[-1].typed == typed:  # it was sent just before the page closed
            return
        with self._setting_controls():
            self._entry.value = typed  # a choice refuses an option that is gone
        self._show_reading(typed)

    def _show_reading(self, typed: str) -> None:
        """In place of the reply, which was to another entry."""
        self._tell("")
        if self._question.kind in KINDS and typed.strip():
            try:
                formula = reading_html(read_answer(typed, self._question.kind).latex)
                self._tell(escape(_("Read as:")) + f" {formula}", "murmel-reading")
            except MurmelError:
                self._tell(escape(_("This cannot be read yet.")), "murmel-reading")

    def _on_enter(self, _entry: object, message: dict[str, Any], _buffers: object) -> None:
        if message.get("event") == "submit" and not self._go.disabled:
            self._attempt(self._submit)

    def _on_change(self) -> None:
        if self._entry.disabled:  # it was changed before the browser heard that it is locked
            return self._show(self._seen or [])
        typed = (self._entry.value or "")[: 5 * LONGEST_TEXT]
        self._is_typing = True
        self._show_reading(typed)
        if self._question.kind == "open":  # it counts as an answer, so it keeps its question
            draft = stamped(self._source, self._posed, Attempt(typed, ""))
            self._draft.keep(typed, draft._asdict())
        else:
            self._draft.keep(self._in_words(typed), typed)

    def _in_words(self, typed: str, is_html: bool = False) -> str:
        """An option as its label. What a pupil has typed is never Markdown."""
        if typed in self._posed.options:
            return as_label(self._posed.options[typed], is_html)
        return escape(typed) if is_html else typed

    def _update(self, tries: list[Attempt]) -> None:
        """An answer from another window must not replace what is being typed in this one."""
        if not self._is_typing or self._question.is_prediction:
            self._show(tries)
            names = (key.partition("(")[0] for key in self._sheet.answers)  # with any numbers
            if not tries and self._posed is self._posed.card.own and self._posed.card.name in names:
                self._tell(escape(_("This question has changed since you answered it.")))

    def _show(self, tries: list[Attempt]) -> None:
        raise NotImplementedError

    def _submit(self) -> None:
        attempt = stamped(self._source, self._posed, self._question.accept(self._entry.value or ""))
        self._seen, self._is_typing = None, False  # the reply comes, even to the same answer
        if not attempt.repeats(self._tries()):
            self._sheet.add(self._key, attempt)
        self._draft.keep("", None)
        self._follow()

    def _put_back(self, attempt: Attempt | None) -> None:
        typed = attempt.typed if attempt else ""
        is_lost = self._question.kind == "choice" and typed not in self._posed.options
        with self._setting_controls():
            self._entry.value = None if is_lost else typed


def _typeset(posed: PosedQuestion) -> list[widgets.Widget]:
    """A radio button's label is plain text, so panel.js puts these in its place."""
    if not any(map(formulas_in, posed.options.values())):
        return []
    labels = "".join(f"<span>{as_label(x, is_html=True)}</span>" for x in posed.options.values())
    return [Markup(value=labels, layout={"display": "none"})]


class Prediction(_Asking):
    def __init__(self, source: Source, sheet: AnswerSheet, posed: PosedQuestion) -> None:
        super().__init__(source, sheet, posed, _("Your guess"), _("Lock in my guess"))

    def _show(self, tries: list[Attempt]) -> None:
        self._put_back(tries[0] if tries else None)
        self._entry.disabled = self._go.disabled = bool(tries)
        locked = escape(_("Your guess is locked in. Now find out!"))
        self._tell(f"{self._in_words(tries[0].typed, is_html=True)} — {locked}" if tries else "")


class MarkedQuestion(_Asking):
    def __init__(self, source: Source, sheet: AnswerSheet, posed: PosedQuestion) -> None:
        super().__init__(source, sheet, posed, _("Your answer"), _("Check"))

    def _show(self, tries: list[Attempt]) -> None:
        self._put_back(tries[-1] if tries else None)
        if not tries:
            return self._tell("")
        last, hints = tries[-1], self._posed.hints
        if last.is_right:
            praise = _("Right!")
            self._tell(as_html(behind(f"**✓ {praise}**", self._posed.solution)), "murmel-right")
        elif last.verdict == "unclear":
            self._tell(escape(self._question.more_digits()))
        else:
            mistake = last.value if self._posed.options else self._question.judge(last)
            hint = hints.get(mistake) or hints.get(WRONG, "")
            said = self._in_words(last.typed, is_html=True)
            not_yet = escape(_("“{answer}” is not right yet.")).format(answer=said)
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
        self._start(self._open)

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
