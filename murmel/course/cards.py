"""A question and its parts: words, answers and mistakes, with its own numbers or fresh ones."""

import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from random import Random
from typing import Any

from murmel.chance.diagrams import SKETCHES
from murmel.chance.distributions import Law
from murmel.course.arithmetic import exactly
from murmel.course.cells import NAME, Cell, at, refuse_secrets
from murmel.course.fields import fields_in, filled, is_singular, shown, style_of
from murmel.course.givens import Given
from murmel.course.lines import NAMED, PLAIN, Section, read_sections
from murmel.course.questions import KINDS, MOST_PLACES, WRONG, Question, kind_of
from murmel.course.reader import as_number, evaluate, names_in, number_from, read_answer
from murmel.course.typesetting import as_label, behind, check_formulas, formulas_in
from murmel.draw.sketch import Sketch
from murmel.draw.tables.chances import TwoWayTable
from murmel.draw.words import note_given
from murmel.text import (
    MurmelError,
    _,
    brief,
    language,
    listing,
    ngettext,
    pick,
    speaking,
    whole_number,
)

Numbers = dict[str, Any]

ALWAYS = "always "  # before an answer that is the same for all fresh numbers
DRAWS = 300  # in search of numbers that make a sound question
MOST_PARTS, MOST_POINTS, MOST_ROOM = 26, 100, 20
#: Fresh numbers keep each mistake so far from the answer, unless the lesson's own do not.
CLEARANCE = {"chance": Fraction(1, 100), "count": Fraction(0), "amount": Fraction(1, 10)}
_SHARED = ("number", "only if", "picture")  # the lines that may stand above the parts


class Card:
    """A question as the lesson has it, or one of its `parts`, whose `stem` it is.

    `facts` gives the names that its formulas may use. A question without parts is its own stem.
    """

    def __init__(
        self,
        cell: Cell,
        label: str,
        facts: Callable[[], Mapping[str, Any]],
        language: str,
        part: "tuple[Card, Section] | None" = None,
    ) -> None:
        self.cell, self.label, self.facts, self.language = cell, label, facts, language
        self.is_guess = cell.kind == "guess"
        self.is_extra = cell.kind == "extra question"  # for those who finish early, or are older
        self._named: dict[str, set[str]] = {}
        self.stem: Card = part[0] if part else self
        self.givens: dict[str, Given] = part[0].givens if part else {}
        with at(cell.place):
            section, *sections = [part[1]] if part else read_sections(cell.text)
        self.ask, self.name, self.place = section.ask, cell.name, cell.place
        if part:
            self.name += f"/{section.name}"
            self.place = _("{place}, part {name}", place=cell.place, name=brief(section.name))
        self.said: dict[str, dict[str, str]] = {key: {} for key in (*PLAIN, *NAMED)}
        with at(self.place):
            self._read(section)
            self._check_parts(sections)
        self.parts = [
            Card(cell, label + chr(ord("a") + n), facts, language, (self, each))
            for n, each in enumerate(sections)
        ]

    def _read(self, section: Section) -> None:
        for key, written, text in section.lines:
            for name in (x.strip("` ") for x in re.split(r" or (?!.*[)\]])", written)):
                if name in (self.givens if key == "number" else self.said[key]) or not text:
                    line = f"{key.capitalize()} {name}".strip()
                    raise MurmelError(_("“{line}” is empty, or appears twice.", line=line))
                self.said[key][name] = text
                if key == "number":
                    self.givens[name] = Given(text)

    def _check_parts(self, sections: list[Section]) -> None:
        names = [section.name.casefold() for section in sections]
        if len(set(names)) < len(names) or not all(map(NAME.fullmatch, names)):
            raise MurmelError(
                _("Give each part a short name of its own, as in “#### Part: both-red”.")
            )
        if len(sections) > MOST_PARTS:
            raise MurmelError(_("A question has at most {n} parts. Split it.", n=MOST_PARTS))
        if (
            sections
            and self.is_guess
            or self["test"]
            and (self.stem is not self or self["picture"])
        ):
            raise MurmelError(_("A guess has no parts, and a program has no parts or picture."))
        for key, said in self.said.items():
            if sections and said and key not in _SHARED:
                raise MurmelError(
                    _("This question has parts. Move “{line}” into one.", line=key.capitalize())
                )

    def __getitem__(self, key: str) -> str:
        return self.said[key].get("", "").removeprefix(ALWAYS if key == "answer" else "")

    @property
    def asked(self) -> "list[Card]":
        """What has an answer."""
        return self.parts or [self]

    @property
    def letter(self) -> str:
        """Such as "(a)", if it is a part."""
        return "" if self.stem is self else f"({self.label[-1]})"

    @property
    def varies(self) -> bool:
        return not self.is_guess and any(given.varies for given in self.givens.values())

    @cached_property
    def points(self) -> Fraction:
        if self.parts:
            return sum((part.points for part in self.parts), Fraction(0))
        return Fraction(0) if self.is_guess else self._measure("points", MOST_POINTS, default=1)

    @property
    def worth(self) -> str:
        """Its points in words."""
        count = 1 if is_singular(self.points) else 2
        return ngettext("{p} point", "{p} points", count, p=shown(self.points, "."))

    @cached_property
    def room(self) -> Fraction | None:
        """For working on paper, in centimetres, if the teacher has set it."""
        return self._measure("room", MOST_ROOM) if self["room"] else None

    def _measure(self, key: str, most: int, default: int = 0) -> Fraction:
        with at(self.place):
            written = re.sub(r" ?(cm|marks?|points?|pts?|Punkte?|BE)$", "", self[key])
            value = exactly(as_number(written, {})) if written else default
            if not 0 <= value <= most:
                raise MurmelError(
                    _("“{line}” takes a number from 0 to {n}.", line=key.capitalize(), n=most)
                )
        return Fraction(value)

    def _names(self, formula: str) -> set[str]:
        """The question's numbers that stand in this formula."""
        if formula not in self._named:
            known = {**self.facts(), **dict.fromkeys([*self.givens, "answer"], 1)}
            self._named[formula] = self.givens.keys() & names_in(formula, known)
        return self._named[formula]

    @cached_property
    def own(self) -> "PosedQuestion":
        """With the numbers that stand in the lesson. Those that only follow are left out."""
        if self.stem is not self:
            return PosedQuestion(self, self.stem.own.numbers)
        known, numbers = dict(self.facts() if self.givens else {}), {}
        with at(self.place):
            for name, given in self.givens.items():
                known[name] = (as_number if given.varies else _value)(given.formula, known)
                is_free = not self._names(given.formula) and not isinstance(known[name], Law)
                if given.varies or is_free:
                    numbers[name] = known[name]
        return PosedQuestion(self, numbers)

    @cached_property
    def ranges(self) -> dict[str, Sequence[Any]]:
        """What each number may be, while those above it are the lesson's own."""
        with at(self.place):
            return {name: given.choices(self.own.known) for name, given in self.givens.items()}

    @cached_property
    def largest(self) -> Numbers:
        """How large each number gets, and at least 10."""
        own = self.own.numbers
        return {name: max(map(abs, [own[name], *self.ranges[name], 10])) for name in own}

    def check(self, is_strict: bool) -> None:
        """Find the cell's first mistake, before a pupil meets it.

        A lesson of the first format must open, so it is spared the rules that it never had.
        """
        with at(self.place):
            for name, given in self.givens.items():
                is_fixed = not any(map(self._names, given.limits))
                if given.varies and is_fixed and len(self.ranges[name]) < 2:
                    raise given.no_range()
        for card in (self, *self.parts):
            with at(card.place):
                refuse_secrets(card.ask)
                if is_strict:
                    card.refuse_misreadings()
                card.own.check()
                _worked_out = card.points, card.room, card.own.picture, card.own.is_allowed()
                if is_strict:
                    card.own.check_strictly()
                if card.varies and not card.parts:
                    self._check_that_all_follows(card)
        if self.varies:
            self.fresh(Random(0))

    def refuse_misreadings(self) -> None:
        """What would be taken, without a word, for something that the teacher hardly means."""
        for name in (name for name in self.said["number"] if not name.isidentifier()):
            raise MurmelError(
                _(
                    "“Number {name}” begins the list, so pupils would not see it. Give the number "
                    "a name of one word, or reword the line.",
                    name=name,
                )
            )
        texts = [self.ask, *(text for said in self.said.values() for text in said.values())]
        for formula in formulas_in("\n".join(texts)):
            found = re.findall(r"(?:^|[-+=(,;<>$] ?|[0-9 ] )\{(\w+)\}", formula)
            for name in (name for name in found if name in self.givens):
                raise MurmelError(
                    _(
                        "Between dollar signs, write {var} to put a number in.",
                        var="\\var{" + name + "}",
                    )
                )
        formulas = " ".join([self["answer"], *self.said["number"].values(), *self.said["if"]])
        if language() == "de":  # where 1.500 is a whole number
            for digits in re.findall(r"(?<![0-9.,])[1-9][0-9]*\.[0-9]{3}(?![.,]?[0-9])", formulas):
                read_answer(digits, "amount")  # it asks which is meant

    def _check_that_all_follows(self, part: "Card") -> None:
        seen = [self, *self.asked[: self.asked.index(part) + 1]]
        texts = [text for card in seen for text in (card.ask, *card.said["option"].values())]
        pictures = [card["picture"] for card in seen if card["picture"]]
        visible = self._behind([*(x for text in texts for x in fields_in(text)), *pictures])
        is_always = part.said["answer"].get("", ALWAYS).startswith(ALWAYS)
        is_option = part["answer"].strip("`").casefold() in map(str.casefold, part.said["option"])
        behind = self._behind([part["answer"]] if part["answer"] and not is_option else [])
        needed = [name for name in sorted(behind) if self.givens[name].varies]
        if hidden := [name for name in needed if name not in visible]:
            raise MurmelError(
                _(
                    "The number {name} varies, but the question does not show it. Write {braces} "
                    "in its text.",
                    name=hidden[0],
                    braces=listing(["{" + hidden[0] + "}", "$\\var{" + hidden[0] + "}$"], "or"),
                )
            )
        if not needed and not is_always:
            raise MurmelError(
                _(
                    "The numbers vary, but the answer does not. Write it as a formula. If it "
                    "really stays the same, write “{line}”.",
                    line="- Answer: " + ALWAYS + part["answer"],
                )
            )

    @cached_property
    def decimals(self) -> list[str]:
        """The numbers that were written as decimals or percentages, or follow from such."""
        typed = {name for name, given in self.givens.items() if style_of(given.formula)}
        numbers = (name for name in self.givens if not isinstance(self.own.known[name], Law))
        return [name for name in numbers if self._behind([name]) & typed]

    def _behind(self, formulas: list[str]) -> set[str]:
        """The question's numbers that these formulas depend on, however indirectly."""
        found = {name for formula in formulas for name in self._names(formula)}
        for name in reversed(self.givens):  # a number follows only from those above it
            if name in found and not self.givens[name].varies:
                found |= self._names(self.givens[name].formula)
        return found

    def posed(self, numbers: Numbers) -> "PosedQuestion":
        return self.own if numbers == self.own.numbers else PosedQuestion(self, numbers)

    def _drawn(self, lots: Random) -> Numbers:
        """From the top down, since a range may follow from the numbers above it."""
        numbers = dict(self.own.numbers)
        for name, given in self.givens.items():
            if any(map(self._names, given.limits)):
                numbers[name] = lots.choice(given.choices(PosedQuestion(self, numbers).known))
            elif given.varies:
                numbers[name] = lots.choice(self.ranges[name])
        return numbers

    def fresh(self, lots: Random, used: Container[object] = ()) -> "PosedQuestion":
        """The same with other numbers: not the lesson's own, and if possible none of `used`."""
        found = None
        for _draw in range(DRAWS):
            try:
                posed = self.stem.posed(self._drawn(lots))
            except (MurmelError, IndexError):  # the numbers above have left a range empty
                continue
            is_new = posed.values not in used
            if posed is not self.stem.own and (is_new or not found) and posed.is_sound:
                found = posed
                if is_new:
                    break
        if found:
            return found if self is self.stem else self.posed(found.numbers)
        with at(self.cell.place):
            raise MurmelError(
                _(
                    "No other numbers give a possible answer that differs from every mistake. "
                    "Widen a range, or take it out."
                )
            )


def _value(formula: str, known: Mapping[str, Any]) -> Any:
    """A number, or a random one such as binomial(n, p)."""
    value = evaluate(formula, known)
    return value if isinstance(value, Law) else number_from(formula, value)


class _Known(dict[str, Any]):
    """What a question's text may name. The answer is worked out only if the text has it."""

    answer: Callable[[], Any]

    def __contains__(self, name: object) -> bool:
        return name == "answer" or super().__contains__(name)

    def __missing__(self, name: str) -> Any:
        return self.answer()


@dataclass
class PosedQuestion:
    """A question or a part, with its numbers filled in. Its words are Markdown."""

    card: Card
    numbers: Numbers = field(default_factory=dict)

    @property
    def values(self) -> tuple[Any, ...]:
        return tuple(self.numbers.values())

    @cached_property
    def asked(self) -> "list[PosedQuestion]":
        return [part.posed(self.numbers) for part in self.card.parts] or [self]

    @property
    def sections(self) -> "list[PosedQuestion]":
        """Itself, and then its parts."""
        return [self, *self.asked] if self.card.parts else [self]

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with at(self.card.place), speaking(self.card.language):
            yield

    @cached_property
    def known(self) -> _Known:
        values = {**self.card.facts(), **self.numbers}
        for name, given in self.card.givens.items():
            if name not in self.numbers:
                values[name] = _value(given.formula, values)
        known = _Known(values)
        known.answer = lambda: self.question.right
        return known

    @cached_property
    def _styles(self) -> dict[str, str]:
        styles = {name: style_of(given.formula) for name, given in self.card.givens.items()}
        for name in self.card.decimals:  # 1 − 0.3 is 0.7, but 0.1/0.3 is 1/3
            styles[name] = styles[name] or ("" if self.known[name] * 10**6 % 1 else ".")
        return styles

    def _filled(self, text: str) -> str:
        with self._reading():
            return filled(text, self.known, self._styles) if "{" in text else text

    def _number(self, formula: str) -> Any:
        with self._reading():
            return as_number(formula, dict(self.known))  # without `answer`, which may need this

    @cached_property
    def ask(self) -> str:
        return self._filled(self.card.ask)

    def headed(self, with_points: bool = False) -> str:
        """What is asked, behind its number or letter."""
        card = self.card
        head = f"**{card.letter or card.label + '.'}**"
        with self._reading():
            head += f" *({card.worth})*" if with_points and not card.is_guess else ""
        return behind(head, self.ask)

    @cached_property
    def picture(self) -> Any:
        """A diagram's sketch, a two-way table, or None."""
        if not self.card["picture"]:
            return None
        with self._reading(), note_given(False):
            # A diagram shows floats as decimals, and they are as exact there as they were typed.
            floats = {x: float(self.known[x]) for x in self.card.decimals if self.known[x] % 1}
            drawn = evaluate(self.card["picture"], SKETCHES | self.known | floats, in_floats=True)
            drawn = getattr(drawn, "drawing", drawn)  # the lesson's facts may give a figure
            if not isinstance(drawn, TwoWayTable | Sketch):
                raise MurmelError(
                    _("“Picture” takes tree_diagram(…), two_way_table(…) or venn_diagram(…).")
                )
        return drawn

    @cached_property
    def options(self) -> dict[str, str]:
        return {name: self._filled(text) for name, text in self.card.said["option"].items()}

    @cached_property
    def solution(self) -> str:
        return self._filled(self.card["solution"])

    @cached_property
    def hints(self) -> dict[str, str]:
        """By the mistake, as the cell writes it."""
        options = {name.casefold(): name for name in self.card.said["option"]}
        hints = {options.get(x.casefold(), x): hint for x, hint in self.card.said["if"].items()}
        hints |= {WRONG: self.card["else"]} if self.card["else"] else {}
        return {mistake: self._filled(hint) for mistake, hint in hints.items()}

    @cached_property
    def question(self) -> Question:
        card = self.card
        with self._reading():
            if card["test"]:
                return Question("program", lambda: evaluate(card["test"], dict(self.known)))
            needing = ("option", "if", "round")
            if not card["answer"] and (card.is_guess or any(card.said[x] for x in needing)):
                raise MurmelError(_("The answer is missing. Add a line such as “- Answer: 3/16”."))
            if not card["answer"]:
                return Question("open")
            if card.said["option"]:
                return Question("choice", self._right_option, is_prediction=card.is_guess)
            return self._numeric()

    def _right_option(self) -> str:
        options, answer = self.card.said["option"], self.card["answer"]
        with self._reading():
            if not re.fullmatch(r"[\w -]+", answer := answer.strip("`")):
                answer = str(evaluate(answer, dict(self.known)))
            return pick(answer, options, "Answer")

    def _numeric(self) -> Question:
        card = self.card
        slips = {slip: self._number(slip) for slip in card.said["if"]}
        most = exactly(self._number(card["at most"])) if card["at most"] else None
        if self is not card.own:
            answer = self._number(card["answer"])
            return replace(card.own.question, answer=answer, slips=slips, most=most)
        kind = card["kind"] and pick(card["kind"].strip("`"), KINDS, "Kind")
        if card.is_guess and kind:  # its result may take long, and nobody needs it yet
            return Question(kind, partial(self._number, card["answer"]), {}, True, most)
        right = self._number(card["answer"])
        if not kind:
            is_share = card["answer"].strip("`").endswith("%") and right <= 1
            kind = "chance" if is_share else kind_of(right)
            is_fixed = not card.varies or card.said["answer"][""].startswith(ALWAYS)
            kind = "count" if kind == "amount" and right in (0, 1) and not is_fixed else kind
        within = abs(exactly(self._number(card["within"]))) if card["within"] else None
        places = None
        if card["round"]:
            places = whole_number(self._number(card["round"]), 0, MOST_PLACES, "Round")
        return Question(kind, right, slips, card.is_guess, most, within, places)

    def check(self) -> None:
        """Work out all of it, so that a mistake shows before a pupil meets it."""
        question = self.question
        with self._reading():
            _all = question.right, question.mistakes, self.options, self.solution, self.hints
            if not self.ask and not self.card.parts:
                raise MurmelError(_("Write the question under the cell's first line."))
            for slip in self.hints.keys() - {WRONG} if question.kind == "choice" else ():
                pick(slip, self.options.keys() - {question.right}, "If")
            if question.kind in KINDS and question.why_impossible(exactly(question.right)):
                raise MurmelError(
                    _(
                        "The answer {answer} is not possible here. Check the lines “Answer”, "
                        "“Kind” and “At most”.",
                        answer=shown(question.right),
                    )
                )

    def check_strictly(self) -> None:
        if not self.is_allowed():
            raise MurmelError(
                _(
                    "The question's own numbers break “Only if: {rule}”. Change them, or the rule.",
                    rule=self.card["only if"],
                )
            )
        if len(set(self.options.values())) < len(self.options):
            raise MurmelError(_("Two options are the same. Change one, or a number."))
        for text in (self.ask, self.solution, *self.options.values(), *self.hints.values()):
            check_formulas(text)

    def is_allowed(self) -> bool:
        return not self.card["only if"] or bool(evaluate(self.card["only if"], self.known))

    @property
    def is_sound(self) -> bool:
        """Whether these fresh numbers make as good a question as the lesson's own."""
        each = self.sections
        try:
            if not all(posed.is_allowed() for posed in each):
                return False
            for posed in each:
                posed.check()
            if not all(posed.is_clear for posed in each):
                return False
            _drawn = [posed.picture for posed in each]  # a blank's branch may be gone
        except MurmelError:
            return False
        return True

    @property
    def is_clear(self) -> bool:
        """Whether the answer stands apart from the other options, from each mistake, and from 0."""
        question, own = self.question, self.card.own.question
        if question.kind not in KINDS:
            return _distinct(self.options) >= _distinct(self.card.own.options)
        gap = CLEARANCE[question.kind]
        own_gaps = [abs(own.right) / 2.5, *(abs(own.right - x) for x in own.slips.values())]
        while any(1e-300 < own_gap <= gap for own_gap in own_gaps):
            gap /= 10
        if question.within is not None or question.places is not None:
            gap = 2 * (question.within or Fraction(0))
        right = exactly(question.right)
        is_apart = all(abs(right - exactly(x)) > gap for x in question.slips.values())
        return is_apart and not 0 < abs(right) < 2 * gap

    def written(self, value: Any) -> str:
        """An answer as plain text, in words or as a number."""
        if self.question.kind in KINDS:
            return self.question.written(Fraction(value) if isinstance(value, str) else value)
        return as_label(self.options.get(value, value))

    @property
    def key(self) -> str:
        """The solution and the typical mistakes, for the teacher."""
        question = self.question
        if question.kind in ("open", "program"):
            return self.solution and _("**A good answer:** {points}", points=self.solution)

        def said(value: Any) -> str:
            return self.options[value] if self.options else self.written(value)

        right = _("Answer: {answer}", answer=said(question.right))
        mistakes = [
            "- " + _("If they answer “{answer}”: {hint}", answer=wrong, hint=hint)
            for slip, hint in self.hints.items()
            if slip != WRONG
            for wrong in [said(question.mistakes.get(slip, slip))]
        ]
        return "\n\n".join([f"**{right}**", self.solution, "\n".join(mistakes)]).strip()


def _distinct(options: Mapping[str, str]) -> int:
    """2/4 and 50% are one option, as are two equal texts."""

    def meaning(option: str) -> object:
        label = as_label(option)
        try:
            return read_answer(label, "amount").value, *re.findall(r"[^\W\d]+", label)
        except MurmelError:
            return label

    return len(set(map(meaning, options.values())))
