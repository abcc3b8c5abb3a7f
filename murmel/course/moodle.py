"""A lesson's questions as Moodle XML.

Moodle reads a typed answer as a decimal, and gives it the mark and the feedback of the first
listed answer within whose tolerance it lies. So each question asks for stated decimal places.
"""

import math
import re
from decimal import Decimal
from fractions import Fraction
from html import escape
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from murmel.chance.exact import Number
from murmel.course.arithmetic import exactly, rounded
from murmel.course.cards import Card, PosedQuestion
from murmel.course.fields import leading_place, shown
from murmel.course.moodle_text import add_field, html_of, in_gap, option_html, picture_html
from murmel.course.questions import KINDS, WRONG, Question
from murmel.course.source import PICTURE, Source
from murmel.course.typesetting import as_label, behind
from murmel.course.worksheets import still_of, versions
from murmel.text import MurmelError, _, harmless, listing, speaking

SEED = 0  # not the default of paper, so homework does not give away a printed test
SURE_DIGITS = 13  # Moodle keeps 14 of a number, and is lenient about the last
FINEST_PLACE = 26  # it takes what lies within 10⁻²⁸ of a number for that number
_SPEAKS_OF_ROUNDING = re.compile(
    r"(?i)decimal place|\b[0-9] ?d\.? ?p\b|significant (fig|dig)|the nearest|round (it|to|your)\b"
    r"|décimale|arrondi|ième près|chiffres significatifs|(komma|dezimal)stelle|runde auf|gerundet"
)
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class MoodleAnswer(NamedTuple):
    text: str  # a decimal, "*" for any other, or an option's HTML
    is_right: bool = False
    hint: str = ""
    tolerance: str = "0"


def places_of(question: Question) -> int:
    """Those of “Round”, or else enough to tell the answer from 0, from 1 and from each mistake."""
    if question.places is not None and not question.within:
        return question.places
    right, is_chance = exactly(question.right), question.kind == "chance"
    places = 3 if is_chance else 2
    if size := min(right, 1 - right) if is_chance else abs(right):
        places = max(places, leading_place(size) + (2 if size < 0.01 else 1))
    if question.within:
        return max(places, leading_place(question.within) + 1)
    slips = question.mistakes.values()
    while any(rounded(slip, places) == rounded(right, places) for slip in slips):
        places += 1
    return places


def _decimal(value: Number, places: int) -> str:
    digits = str(int(rounded(value, places) * 10**places))
    text = f"{Decimal(f'{digits}e-{places}'):f}"
    return text.rstrip("0").rstrip(".") if places else text


def _is_share(posed: PosedQuestion) -> bool:
    return posed.question.kind == "chance" or posed.card["answer"].strip("`").endswith("%")


def _advice(posed: PosedQuestion) -> str:
    """It overrides a text that asks for a fraction or a percentage."""
    question, places = posed.question, places_of(posed.question)
    if question.kind == "count":
        said = [question.advice()]
    elif _is_share(posed):
        said = [_("This box takes only a decimal: for 37% or 37/100, type 0.37.")]
    else:
        said = [_("This box takes only a whole number or a decimal, with no unit.")]
    if question.within or question.kind != "count":
        said.append(Question(question.kind, within=question.within, places=places).precision())
    if places > 6 and abs(question.right) < 0.001:
        said.append(_("You may type 0.0000123 as 1.23e-5."))
    return " ".join(said)


def _numbers(posed: PosedQuestion) -> list[MoodleAnswer]:
    question, places = posed.question, places_of(posed.question)
    right, half = exactly(question.right), Fraction(1, 2 * 10**places)
    slips = {exactly(x): posed.hints[name] for name, x in reversed(question.mistakes.items())}

    def answer(value: Number, tolerance: Fraction, hint: str | None = None) -> MoodleAnswer:
        text, margin = _decimal(value, places + 6), _decimal(tolerance, places + 6)
        return MoodleAnswer(text, hint is None, hint or "", margin)

    def room(value: Fraction, most: Fraction) -> Fraction:
        """At most half the way to another mistake."""
        return min([most, *(abs(value - slip) / 2 for slip in slips if slip != value)])

    # Moodle shows the first as the correct answer. The second takes the finer roundings.
    answers = [answer(rounded(right, places), Fraction(0))]
    if question.within or right != rounded(right, places):
        answers.append(answer(right, question.within or room(right, half / 10)))
    for slip in sorted(slips, key=abs, reverse=True):  # a half belongs to the larger neighbour
        if question.within:
            answers.append(answer(slip, room(slip, question.within), slips[slip]))
        else:
            answers.append(answer(rounded(slip, places), half, slips[slip]))
    if _is_share(posed) and right:  # 13.3 for 0.133
        answers.append(answer(100 * rounded(right, places), 100 * half, _advice(posed)))
    if WRONG in posed.hints:
        answers.append(MoodleAnswer("*", hint=posed.hints[WRONG]))
    return answers


def _answers(posed: PosedQuestion) -> list[MoodleAnswer]:
    if posed.question.kind != "choice":
        return _numbers(posed)
    right, hints = posed.question.right, posed.hints
    return [
        MoodleAnswer(option_html(text), True)
        if name == right
        else MoodleAnswer(option_html(text), False, hints.get(name) or hints.get(WRONG, ""))
        for name, text in posed.options.items()
    ]


def _why_left_out(posed: PosedQuestion) -> str:
    """Empty if Moodle can ask it."""
    if posed.card.is_guess:  # before its answer is worked out, which may take long
        return _("a guess is never marked")
    question = posed.question
    if question.kind == "program":
        return _("Moodle cannot test a program")
    if len(posed.options) == 1:
        return _("Moodle needs two options or more")
    if question.kind in KINDS:
        places = 0 if question.kind == "count" else places_of(question)
        if abs(exactly(question.right)) * 10**places >= 10**SURE_DIGITS:
            return _("Moodle cannot mark more than {n} digits", n=SURE_DIGITS)
        if places > FINEST_PLACE:
            return _("Moodle cannot tell so small a number from 0")
    return ""


def _named(card: Card) -> str:
    return f"{card.label} ({card.name})"


class MoodleExport:
    """The file, as `xml`, and `notes` on all that Moodle gets differently or not at all."""

    def __init__(self, source: Source, how_many: int | None = None) -> None:
        self._source, self._quiz = source, Element("quiz")
        self._versions = versions(source, how_many, SEED) if how_many else []
        self._category: tuple[str, ...] = ()
        self.notes: list[str] = []
        with speaking(source.language):
            self._add_cells()
        if all(entry.get("type") in ("category", "description") for entry in self._quiz):
            nothing = _("“{title}” has no question that Moodle can ask.", title=source.title)
            raise MurmelError("\n".join(map(harmless, [nothing, *self.notes])))

    @property
    def xml(self) -> bytes:
        ElementTree.indent(self._quiz)
        text = ElementTree.tostring(self._quiz, "unicode")
        return ('<?xml version="1.0" encoding="UTF-8"?>\n' + _NOT_IN_XML.sub("", text)).encode()

    def _note(self, place: str, problem: str) -> None:
        if (note := _("{place}: {problem}", place=place, problem=problem)) not in self.notes:
            self.notes.append(note)

    def _add_cells(self) -> None:
        """The text that leads to a question may hold its data, so it comes too."""
        source, text, diagram, views = self._source, "", "", []
        for cell in (cell for cell in source.cells if not cell.only & {"teacher", "python"}):
            if cell.is_asked and self._askable(card := source.stems[cell.name]):
                self._add_text(_("Text before {question}", question=_named(card)), text)
                self._add_versions(card, diagram)
                text = diagram = ""
            text, diagram = text + diagram, ""  # only one just above a question belongs to it
            is_heading = re.fullmatch("#.*", cell.text)
            if cell.kind == "text" and not cell.only and not is_heading:
                text += html_of(source.with_pictures(cell.text, cell))
            elif cell.kind == "view" and (still := still_of(source, cell.name)):
                diagram = picture_html(still)
            elif cell.kind == "view":
                views.append(source.call(cell.name)[0])
        self._add_text(_("Text at the end"), text + diagram)
        self._note_the_rest(views)

    def _note_the_rest(self, views: list[str]) -> None:
        cells, cards = self._source.cells, self._source.cards.values()
        if views:
            self._note(_("Views left out"), listing(dict.fromkeys(views)))
        if any(c.kind == "code" or c.kind == "text" and c.only for c in cells):
            others = _("code, notes for the teacher, and text for only the screen or only paper")
            self._note(_("Also left out"), others)
        essays = [_named(c) for c in cards if not c.is_guess and c.own.question.kind == "open"]
        if essays:
            check = _("One may ask what pupils did in the lesson: read them before you set them.")
            self._note(_("Essays, which you mark"), f"{listing(essays)}. {check}")

    def _askable(self, card: Card) -> bool:
        """Whether Moodle can ask any of its parts."""
        return bool([posed for posed in card.own.asked if self._can_ask(posed)])

    def _add_text(self, name: str, html: str) -> None:
        if html:  # it may well ask for fractions
            self._enter()
            advice = _("Here, each box says how to type its number. None takes a fraction.")
            self._begin("description", name, html + _aside(advice))

    def _add_versions(self, card: Card, diagram: str) -> None:
        drawn = [version.get(card.name, card.own) for version in self._versions] or [card.own]
        distinct = list({posed.values: posed for posed in drawn}.values())
        if len(distinct) < len(drawn) and card.varies:
            few = _("Its ranges gave only this many versions: {n}.", n=len(distinct))
            self._note(_named(card), few)
        # Moodle's question with parts cannot hold an essay, so that becomes one of its own.
        essays = [part for part in card.parts if part.own.question.kind == "open"]
        for part in essays:
            self._note(_named(part), _("An open part becomes a question of its own."))
        groups = {card: [x for x in card.asked if x not in essays]} | {x: [x] for x in essays}
        for head, parts in groups.items():
            name = _("{question}, extra", question=_named(head)) if card.is_extra else _named(head)
            for n, whole in enumerate(distinct, 1):
                asked = [x for x in whole.asked if x.card in parts and self._can_ask(x)]
                numbered = _("{question}, version {n}", question=name, n=n)
                if asked:
                    self._enter(*[] if whole is card.own else [name])
                    self._add(name if whole is card.own else numbered, whole, asked, diagram)

    def _can_ask(self, posed: PosedQuestion) -> bool:
        card = posed.card
        if reason := _why_left_out(posed):
            self._note(_named(card), _("Left out, since {reason}.", reason=reason))
            return False
        is_free = posed.question.kind in ("chance", "amount") and not posed.question.precision()
        if is_free and _SPEAKS_OF_ROUNDING.search(f"{card.stem.ask} {card.ask}"):
            mend = _("Its text seems to say how to round. Say the same in a line “- Round: …”.")
            self._note(_named(card), mend)
        return True

    def _enter(self, *names: str) -> None:
        """The category of the questions that follow. A slash in a name is written twice."""
        if (category := (self._source.heading, *names)) != self._category:
            self._category = category
            path = " / ".join(_as_name(name).replace("/", "//") for name in category)
            entry = SubElement(SubElement(self._quiz, "question", type="category"), "category")
            SubElement(entry, "text").text = "$course$/top/ " + path

    def _begin(self, kind: str, name: str, html: str) -> Element:
        entry = SubElement(self._quiz, "question", type=kind)
        SubElement(SubElement(entry, "name"), "text").text = _as_name(name)
        add_field(entry, "questiontext", html)
        return entry

    def _html(self, posed: PosedQuestion, markdown: str) -> str:
        return html_of(self._source.with_pictures(markdown, posed.card.cell))

    def _add(self, name: str, whole: PosedQuestion, asked: list[PosedQuestion], html: str) -> None:
        """One of Moodle's questions. It shows the parts that lead up to those that are `asked`."""
        first, kind = asked[0], asked[0].question.kind
        gaps = self._gaps(asked) if whole.card.parts and kind != "open" else {}
        for posed in whole.sections[: whole.sections.index(asked[-1]) + 1]:
            html += self._html(posed, _lettered(posed, posed.ask))
            html += "" if posed.picture is None else picture_html(posed.picture)
            if posed in asked and posed.question.kind in KINDS:
                html += _aside(_advice(posed))
            elif posed not in asked and posed is not whole:
                html += _aside(_("Do not answer this part here."))
            html += gaps.get(posed.card, "")
        kinds = {"open": "essay", "choice": "multichoice"}
        entry = self._begin("cloze" if gaps else kinds.get(kind, "numerical"), name, html)
        solutions = [self._html(x, _lettered(x, x.solution)) for x in asked if x.solution]
        add_field(entry, "graderinfo" if kind == "open" else "generalfeedback", "".join(solutions))
        if gaps:
            return
        SubElement(entry, "defaultgrade").text = _decimal(first.card.points, 7)
        if kind == "choice":
            SubElement(entry, "answernumbering").text = "none"
        for answer in [] if kind == "open" else _answers(first):
            per_cent = "100" if answer.is_right else "0"
            field = add_field(entry, "answer", answer.text, fraction=per_cent)
            add_field(field, "feedback", self._html(first, answer.hint))
            if kind != "choice":
                SubElement(field, "tolerance").text = answer.tolerance

    def _gaps(self, parts: list[PosedQuestion]) -> dict[Card, str]:
        """Each is like {2:NUMERICAL:=0.5:0~0.25:0.0005#A hint}, and its weight must be whole."""
        points = [posed.card.points for posed in parts]
        scale = math.lcm(*(worth.denominator for worth in points))
        weights = [worth * scale if any(points) else 1 for worth in points]
        if weights != points:
            mend = _(
                "Parts have whole marks in Moodle. In the quiz, set its maximum mark to {n}.",
                n=shown(sum(points), "."),
            )
            self._note(_named(parts[0].card.stem), mend)
        gaps = {}
        for posed, weight in zip(parts, weights, strict=True):
            entries = []
            for text, is_right, hint, tolerance in _answers(posed):
                if PICTURE.search(hint):
                    self._note(_named(posed.card), _("In Moodle, a part's hints have no pictures."))
                if posed.options:
                    text = in_gap(text)
                elif text != "*":
                    text += f":{tolerance}"
                feedback = hint and "#" + in_gap(self._html(posed, hint))
                entries.append(("=" if is_right else "") + text + feedback)
            kind = "MULTICHOICE_V" if posed.options else "NUMERICAL"
            gaps[posed.card] = f"<div class='mb-3'>{{{weight}:{kind}:{'~'.join(entries)}}}</div>"
        return gaps


def _aside(words: str) -> str:
    return f"<p><em>{escape(words)}</em></p>"


def _lettered(posed: PosedQuestion, markdown: str) -> str:
    return behind(f"**{posed.card.letter}**", markdown) if posed.card.letter else markdown


def _as_name(markdown: str) -> str:
    """Moodle takes out of a name whatever looks like a tag, and keeps 255 letters."""
    return as_label(markdown).replace("<", "\N{FULLWIDTH LESS-THAN SIGN}")[:250]
