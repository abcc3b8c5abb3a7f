"""Which numbers each stored answer was given for, so that it is judged against those."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from murmel.course.answers import Answers, Attempt, Work
from murmel.course.arithmetic import simplest
from murmel.course.cards import Card, PosedQuestion
from murmel.course.questions import KINDS, RIGHT, UNCLEAR, Question
from murmel.course.source import Source
from murmel.text import MurmelError

_FRACTION = re.compile(r"-?[0-9]{1,4200}(/[1-9][0-9]{0,4200})?")
_KEY = re.compile(r"([\w/-]+)(\+?)(?:\((.*)\))?")


@dataclass(frozen=True)
class Marked:
    """A pupil's attempts at one question, with one set of numbers."""

    posed: PosedQuestion
    is_practice: bool
    tries: list[Attempt]

    @cached_property
    def rights(self) -> list[bool]:
        """For each try. One that is unclear does not count, unless there is no other."""
        verdicts = map(self.posed.question.judge, self.tries)
        return [verdict == RIGHT for verdict in verdicts if verdict != UNCLEAR] or [False]


def key_of(source: Source, posed: PosedQuestion) -> str:
    """The name under which the answers are stored. Our own lessons' numbers never change."""
    is_own = posed is posed.card.own
    if not posed.numbers or is_own and source.is_ours:
        return posed.card.name
    numbers = ", ".join(f"{name}={Fraction(value)}" for name, value in posed.numbers.items())
    return f"{posed.card.name}{'' if is_own else '+'}({numbers})"


def with_drafts(source: Source, answers: Answers, work: Work) -> Answers:
    """What is written under an open question counts as its answer, sent or not."""
    answers = dict(answers)
    for card in source.cards.values():
        key = key_of(source, card.own)
        draft = work.get(f"{card.name}.{key}", Attempt("", "")).typed
        if draft.strip() and card.own.question.kind == "open":
            answers[key] = [*answers.get(key, []), Attempt(draft, draft)]
    return answers


def usable(question: Question, tries: Iterable[Attempt]) -> list[Attempt]:
    """The attempts that fit the question, which may have changed since they were made."""
    return [a for a in tries if question.kind not in KINDS or _FRACTION.fullmatch(a.value)]


def marked(source: Source, answers: Answers) -> Iterator[Marked]:
    """All that fit a question of this lesson."""
    for key, tries in answers.items():
        parts = _KEY.fullmatch(key)
        if parts and parts[1] in source.cards:
            posed = _posed(source.cards[parts[1]], parts[3])
            if posed and (fitting := usable(posed.question, tries)):
                yield Marked(posed, bool(parts[2]), fitting)


def _posed(card: Card, written: str | None) -> PosedQuestion | None:
    if written is None:
        return card.own
    given = dict(pair.partition("=")[::2] for pair in written.split(", "))
    if given.keys() != card.own.numbers.keys() or not all(map(_FRACTION.fullmatch, given.values())):
        return None
    numbers = {name: simplest(Fraction(given[name])) for name in card.own.numbers}
    if any(abs(value) > 100 * card.largest[name] for name, value in numbers.items()):
        return None  # a pupil can edit the file, and a formula may count to n
    try:
        posed = card.posed(numbers)
        posed.check()
    except MurmelError:
        return None
    return posed
