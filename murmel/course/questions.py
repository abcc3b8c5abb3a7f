"""What a lesson's module declares: its facts, and how its questions are judged."""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from murmel.game.edition import DEFAULT_EDITION
from murmel.game.sticks import Throw
from murmel.text import _, number, percent

RIGHT, WRONG = "right", "else"  # the two verdicts that are not the name of a typical mistake


def computed(value: Any) -> Any:
    """A value that takes time is declared as a function, so that it waits until it is needed."""
    return value() if callable(value) else value


@dataclass(frozen=True)
class Question:
    kind: str  # "chance", "count", "amount", "choice" or "open"
    answer: Any = None
    slips: Mapping[str, Any] = field(default_factory=dict)
    tolerance: Fraction = Fraction(0)
    is_prediction: bool = False

    @property
    def is_exercise(self) -> bool:
        return self.kind != "open" and not self.is_prediction

    @cached_property
    def right(self) -> Any:
        value = computed(self.answer)
        return str(value) if self.kind == "choice" else value

    @cached_property
    def mistakes(self) -> dict[str, Any]:
        """The value of each typical mistake. No answer can be near two of them, or near right."""
        found = {name: computed(value) for name, value in self.slips.items()}
        values = sorted([self.right, *found.values()]) if found else []
        for low, high in zip(values, values[1:], strict=False):
            if high - low <= 2 * self.tolerance:
                raise ValueError(f"a tolerance of {self.tolerance} confuses {low} and {high}")
        return found

    def judge(self, value: str) -> str:
        """RIGHT, WRONG, the name of a typical mistake, or the wrong option that was chosen."""
        if self.kind == "choice":
            return RIGHT if value == self.right else value
        for verdict, wanted in {RIGHT: self.right, **self.mistakes}.items():
            # The crumb lets a float that lies halfway be rounded either way.
            if abs(Fraction(value) - Fraction(wanted)) <= self.tolerance * (1 + 1e-9):
                return verdict
        return WRONG

    def written(self, value: Any) -> str:
        """A number as this question's answers are shown."""
        if self.kind == "count":
            return _short(value, places=2)
        if self.kind == "amount":
            return _short(value, places=max(2, len(_short(self.tolerance, 6)) - 2))
        exact = next((n for n in range(3) if 10 ** (n + 2) * Fraction(value) % 1 == 0), None)
        share = percent(value, (1 if value >= 0.01 else 3) if exact is None else exact)
        if isinstance(value, Fraction) and value.denominator <= 5000:
            return f"{value} {'≈' if exact is None else '='} {share}"
        return share

    def advice(self) -> str:
        """How to write the answer, and how close it must be."""
        if self.kind == "count":
            return _("Write a whole number.")
        how = _("Write a number.")
        if self.kind == "chance":
            how = _("Write a fraction, a decimal or a percentage.")
        if self.is_prediction or not self.tolerance:
            return how
        return f"{how} " + _("It may be off by {margin}.", margin=_short(self.tolerance, 6))


def _short(value: Any, places: int) -> str:
    needed = (n for n in range(places) if round(float(value), n) == round(float(value), places))
    return number(value, next(needed, places))


def chance(right: Any, tolerance: float = 0.005, **mistakes: Any) -> Question:
    """A probability. The default tolerance accepts it rounded to a whole per cent."""
    return Question("chance", right, mistakes, Fraction(str(tolerance)))


def count(right: Any, **mistakes: Any) -> Question:
    """A whole number, exactly."""
    return Question("count", right, mistakes)


def amount(right: Any, tolerance: float = 0.05, **mistakes: Any) -> Question:
    """Any number. The default tolerance accepts it rounded to one decimal."""
    return Question("amount", right, mistakes, Fraction(str(tolerance)))


def choice(right: Any) -> Question:
    """One of the options that the notebook lists, by its name."""
    return Question("choice", right)


def open_question() -> Question:
    """A few sentences, which the teacher reads."""
    return Question("open")


def prediction(question: Question) -> Question:
    """A guess: it is made once, never marked, and later shown beside the result."""
    return replace(question, is_prediction=True)


def chance_of(happens: Callable[[Throw], object]) -> Fraction:
    """The exact chance of an event on one throw of the default sticks."""
    return sum((throw.chance for throw in DEFAULT_EDITION.throws if happens(throw)), Fraction(0))


@dataclass(frozen=True)
class Plan:
    age: int
    picture: Callable[[], Any]  # gives SVG text or a matplotlib Figure
    questions: Mapping[str, Question]
    facts: Mapping[str, Any]
    minutes: int = 45
    on_paper: Mapping[str, Callable[[], Any]] = field(default_factory=dict)  # view -> Figure


def plan_of(lesson: int) -> Plan:
    return importlib.import_module(f"murmel.course.lessons.lesson{lesson:02}").PLAN
