"""What the first release's manual named, for programs that import it. `moved.py` leads here."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import murmel
from murmel.course.questions import Question
from murmel.course.source import source_of

LIGHT_LESSONS = {2, 3, 5, 6, 12}  # they load none of pandas, SciPy and numba


def chance(right: Any, tolerance: float = 0.005, **mistakes: Any) -> Question:
    return Question("chance", right, mistakes, Fraction(str(tolerance)))


def amount(right: Any, tolerance: float = 0.05, **mistakes: Any) -> Question:
    return Question("amount", right, mistakes, Fraction(str(tolerance)))


def count(right: Any, **mistakes: Any) -> Question:
    return Question("count", right, mistakes)


def chance_of(happens: Callable[[Any], object]) -> Fraction:
    return sum((throw.chance for throw in murmel.Edition().throws if happens(throw)), Fraction(0))


choice, open_question = partial(Question, "choice"), partial(Question, "open")
prediction = partial(replace, is_prediction=True)


class Plan(NamedTuple):
    age: int
    picture: Callable[[], Any]
    questions: Mapping[str, Question]
    facts: Mapping[str, Any]
    minutes: int = 45
    on_paper: Mapping[str, Callable[[], Any]] = {}


_SOURCE = source_of(2)
PLAN = Plan(
    _SOURCE.age,
    partial(_SOURCE.picture, "pictures/sticks.svg"),
    {name: card.own.question for name, card in _SOURCE.cards.items()},
    _SOURCE.facts,
)
VIEWS = {name: partial(murmel.lesson(2, files=False).show, name) for name in _SOURCE.views}
