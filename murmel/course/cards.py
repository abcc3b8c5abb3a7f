"""A question's cell: its words, answer and typical mistakes, with its own numbers or fresh ones."""

import difflib
import re
import textwrap
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from random import Random
from typing import Any, NamedTuple

from murmel.course.cells import Cell, at, refuse_secrets
from murmel.course.formulas import Given, as_number, evaluate, filled, names_in, read_given
from murmel.course.questions import TOLERANCES, WRONG, Question
from murmel.text import MurmelError, _, brief, listing, pick, speaking

Numbers = dict[str, Any]

ALWAYS = "always "  # before an answer that is the same for all fresh numbers
DRAWS = 300  # in search of numbers that make a sound question
_NAMED = ("option", "if", "number")
_PLAIN = ("answer", "solution", "else", "kind", "within", "at most", "only if", "test")
_WORDS = ("option", "if", "solution", "else")  # these lines are prose; the others are formulas
_BULLET = r"[-+•·–—] *|\* +"
_LINE = re.compile(
    rf"({_BULLET})?\**(?:({'|'.join(_PLAIN)})|({'|'.join(_NAMED)}) +((?:`[^`]*`|[^:`])+?))"
    r"\**\s?:\**\s*(.*)",
    re.IGNORECASE,
)


class Line(NamedTuple):
    key: str
    name: str  # of the option or the number, or the mistake's formula
    text: str


def read_lines(text: str) -> tuple[str, list[Line]]:
    """What is asked, and the list under it. An indented line continues the one before."""
    ask: list[str] = []
    lines: list[Line] = []
    for line in text.splitlines():
        found = _LINE.fullmatch(line.rstrip())
        if found and found[3] and re.match(r"[0-9]:[0-9]+\s?:", line[found.end(4) - 1 :]):
            raise MurmelError(_("{line}: write a ratio as a fraction.", line=brief(line)))
        if found and (found[1] or lines or (found[2] or "").lower() in ("answer", "solution")):
            lines.append(Line((found[2] or found[3]).lower(), found[4] or "", found[5]))
        elif lines and not line[:1].strip():
            lines[-1] = lines[-1]._replace(text=f"{lines[-1].text}\n{line.removeprefix('  ')}")
        elif lines or _is_misspelt(line):
            keys = [key.capitalize() for key in (*_PLAIN, *_NAMED)]
            raise MurmelError(
                _(
                    "{line} is not understood. A line of the list begins with {keys}, and has a "
                    "colon. Indent a line that continues the one before.",
                    line=brief(line),
                    keys=listing(keys, "or"),
                )
            )
        else:
            ask.append(line)
    return "\n".join(ask).strip(), [line._replace(text=line.text.strip()) for line in lines]


def _is_misspelt(line: str) -> bool:
    start = re.match(rf"(?:{_BULLET})\**(\w+)\b(?:.*[:=]|(?<=option))", line.lower())
    keys = ("answer", "solution", "option", "hint")
    return bool(start and difflib.get_close_matches(start[1], keys, cutoff=0.75))


def reworded(cell: Cell, change: Callable[[str], str]) -> Cell:
    """The cell with each piece of its prose changed. Formulas stay as they are."""
    if cell.kind == "view":  # a label begins with a capital letter or {n}, and a name does not
        label = r'(?<=")(?:[A-Z]|\{n\})[^"]*(?=")'
        return replace(cell, text=re.sub(label, lambda x: change(x[0]), cell.text))
    if not cell.is_asked:
        return cell if cell.is_code or not cell.text else replace(cell, text=change(cell.text))
    ask, lines = read_lines(cell.text)
    listed = (
        f"- {key.capitalize()} {name}".strip()
        + ": "
        + textwrap.indent(change(text) if key in _WORDS else text, "  ").lstrip()
        for key, name, text in lines
    )
    return replace(cell, text=change(ask) + "\n\n" + "\n".join(listed))


class Card:
    """A question as the lesson has it. `facts` gives the names that its formulas may use."""

    def __init__(self, cell: Cell, facts: Callable[[], Mapping[str, Any]], language: str) -> None:
        self.cell, self.facts, self.language = cell, facts, language
        self.name, self.is_guess = cell.name, cell.kind == "guess"
        self.is_extra = cell.kind == "extra question"  # for those who finish early, or are older
        self.label = ""
        self.said: dict[str, dict[str, str]] = {key: {} for key in (*_PLAIN, *_NAMED)}
        with at(cell.place):
            self.ask, lines = read_lines(cell.text)
            for key, written, text in lines:
                for name in (x.strip("` ") for x in re.split(r" or (?!.*[)\]])", written)):
                    if name in self.said[key] or not text:
                        line = f"{key.capitalize()} {name}".strip()
                        raise MurmelError(_("“{line}” is empty, or appears twice.", line=line))
                    self.said[key][name] = text
            self.givens: dict[str, Given] = {
                name: read_given(text) for name, text in self.said["number"].items()
            }

    def __getitem__(self, key: str) -> str:
        return self.said[key].get("", "").removeprefix(ALWAYS if key == "answer" else "")

    @property
    def varies(self) -> bool:
        return not self.is_guess and any(given.others for given in self.givens.values())

    @cached_property
    def own(self) -> "PosedQuestion":
        """With the numbers that stand in the lesson. Those that follow from others are left out."""
        with at(self.cell.place):
            numbers = {
                name: as_number(given.formula, self.facts())
                for name, given in self.givens.items()
                if not names_in(given.formula) & self.givens.keys()
            }
        return PosedQuestion(self, numbers)

    def check(self) -> None:
        """Find the cell's first mistake, before a pupil meets it."""
        with at(self.cell.place):
            refuse_secrets(self.ask)
            self.own.check()
            if self.varies:
                self.own.is_allowed()
                self._check_that_all_follows()
                self.fresh(Random(0))

    def _check_that_all_follows(self) -> None:
        asked = " ".join([self.ask, *self.said["option"].values()])
        shown = self._behind(" ".join(re.findall(r"\{[^{}]+\}", asked)))
        answer = self.said["answer"].get("", ALWAYS)
        needed = [x for x in sorted(self._behind(answer)) if self.givens[x].others]
        if hidden := [name for name in needed if name not in shown]:
            raise MurmelError(
                _(
                    "The number {name} varies, but the question does not show it. Write {braces} "
                    "in its text.",
                    name=hidden[0],
                    braces="{" + hidden[0] + "}",
                )
            )
        if not needed and not answer.startswith(ALWAYS):
            raise MurmelError(
                _(
                    "The numbers vary, but the answer does not. Write it as a formula. If it "
                    "really stays the same, write “{line}”.",
                    line="- Answer: " + ALWAYS + answer,
                )
            )

    def _behind(self, formulas: str) -> set[str]:
        """The question's numbers that these formulas depend on, however indirectly."""
        found = self.givens.keys() & re.findall(r"\w+", formulas)
        for name in reversed(self.givens):  # a number follows only from those above it
            if name in found:
                found |= self.givens.keys() & names_in(self.givens[name].formula)
        return found

    def posed(self, numbers: Numbers) -> "PosedQuestion":
        return self.own if numbers == self.own.numbers else PosedQuestion(self, numbers)

    def fresh(self, lots: Random, used: Collection[Numbers] = ()) -> "PosedQuestion":
        """The same with other numbers: not the lesson's own, and if possible none of `used`."""
        found = None
        for _draw in range(DRAWS):
            drawn = {name: lots.choice(g.others) for name, g in self.givens.items() if g.others}
            posed = self.posed(self.own.numbers | drawn)
            is_new = posed.numbers not in used
            if posed is not self.own and (is_new or not found) and posed.is_sound:
                found = posed
                if is_new:
                    break
        if found:
            return found
        with at(self.cell.place):
            raise MurmelError(
                _(
                    "No other numbers give a possible answer that differs from every mistake. "
                    "Widen a range, or take it out."
                )
            )


class _Known(dict[str, Any]):
    """What a question's text may name. The answer is worked out only if the text has it."""

    answer: Callable[[], Any]

    def __contains__(self, name: object) -> bool:
        return name == "answer" or super().__contains__(name)

    def __missing__(self, name: str) -> Any:
        return self.answer()


@dataclass
class PosedQuestion:
    """A question with its numbers filled in. Its words are Markdown."""

    card: Card
    numbers: Numbers = field(default_factory=dict)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with at(self.card.cell.place), speaking(self.card.language):
            yield

    @cached_property
    def _known(self) -> _Known:
        known = _Known({**self.card.facts(), **self.numbers})
        known.answer = lambda: self.question.right
        for name, given in self.card.givens.items():
            if name not in self.numbers:
                known[name] = as_number(given.formula, known)
        return known

    def _filled(self, text: str) -> str:
        styles = {name: given.style for name, given in self.card.givens.items()}
        with self._reading():
            return filled(text, self._known, styles) if "{" in text else text

    def _number(self, formula: str) -> Any:
        with self._reading():
            return as_number(formula, self._known)

    @cached_property
    def ask(self) -> str:
        return self._filled(self.card.ask)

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
                return Question("program", lambda: evaluate(card["test"], self._known))
            if not card["answer"] and (card.is_guess or card.said["option"] or card.said["if"]):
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
                answer = str(evaluate(answer, self._known))
            return pick(answer, options, "Answer")

    def _numeric(self) -> Question:
        card = self.card
        slips = {slip: self._number(slip) for slip in card.said["if"]}
        most = Fraction(self._number(card["at most"])) if card["at most"] else None
        if self is not card.own:
            answer = self._number(card["answer"])
            return replace(card.own.question, answer=answer, slips=slips, most=most)
        kind = card["kind"] and pick(card["kind"].strip("`"), TOLERANCES, "Kind")
        if card.is_guess and kind:  # its result may take long, and nobody needs it yet
            later = partial(self._number, card["answer"])
            return Question(kind, later, {}, TOLERANCES[kind], True, most)
        right = self._number(card["answer"])
        if not kind:
            is_chance = 0 < right < 1 or card["answer"].strip("`").endswith("%")
            kind = "chance" if is_chance else "amount" if right % 1 or right < 0 else "count"
        tolerance = TOLERANCES[kind]
        gaps = [abs(right) / 5, *(abs(right - slip) / 2 for slip in slips.values())]
        while any(1e-9 < gap <= tolerance for gap in gaps):
            tolerance /= 10
        if card["within"]:
            tolerance = abs(Fraction(self._number(card["within"])))
        return Question(kind, right, slips, tolerance, card.is_guess, most)

    def check(self) -> None:
        """Work out all of it, so that a mistake shows before a pupil meets it."""
        question = self.question
        with self._reading():
            _all = question.right, question.mistakes, self.options, self.solution, self.hints
            if not self.ask:
                raise MurmelError(_("Write the question under the cell's first line."))
            for slip in self.hints.keys() - {WRONG} if question.kind == "choice" else ():
                pick(slip, self.options.keys() - {question.right}, "If")
            if question.kind in TOLERANCES and question.why_impossible(question.right):
                raise MurmelError(
                    _(
                        "The answer {answer} is not possible here. Check the lines “Answer”, "
                        "“Kind” and “At most”.",
                        answer=question.right,
                    )
                )

    def is_allowed(self) -> bool:
        return not self.card["only if"] or bool(evaluate(self.card["only if"], self._known))

    @property
    def is_sound(self) -> bool:
        try:
            if not self.is_allowed():
                return False
            self.check()
        except MurmelError:
            return False
        question = self.question
        return (
            question.kind not in TOLERANCES or not 0 < abs(question.right) < 4 * question.tolerance
        )

    def written(self, value: Any) -> str:
        """An answer, in words or as a number."""
        if self.question.kind in TOLERANCES:
            return self.question.written(Fraction(value) if isinstance(value, str) else value)
        return self.options.get(value, value)

    @property
    def key(self) -> str:
        """The solution and the typical mistakes, for the teacher."""
        question = self.question
        if question.kind in ("open", "program"):
            return self.solution and _("**A good answer:** {points}", points=self.solution)
        right = _("Answer: {answer}", answer=self.written(question.right))
        mistakes = [
            "- " + _("If they answer “{answer}”: {hint}", answer=wrong, hint=hint)
            for slip, hint in self.hints.items()
            if slip != WRONG
            for wrong in [self.written(question.mistakes.get(slip, slip))]
        ]
        return "\n\n".join([f"**{right}**", self.solution, "\n".join(mistakes)]).strip()
