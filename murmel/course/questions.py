"""How an answer is judged, and how it is written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from murmel.course.formulas import places_of
from murmel.text import MurmelError, _, number, percent

RIGHT, WRONG = "right", "else"  # the two verdicts that are not the name of a typical mistake
# They accept a chance rounded to a whole per cent, and an amount rounded to one decimal.
TOLERANCES = {"chance": Fraction(1, 200), "count": Fraction(0), "amount": Fraction(1, 20)}


def computed(value: Any) -> Any:
    """A value that takes time is declared as a function, so that it waits until it is needed."""
    return value() if callable(value) else value


@dataclass(frozen=True)
class Question:
    kind: str  # "chance", "count", "amount", "choice", "open" or "program"
    answer: Any = None
    slips: Mapping[str, Any] = field(default_factory=dict)
    tolerance: Fraction = Fraction(0)
    is_prediction: bool = False
    most: Fraction | None = None

    @property
    def is_exercise(self) -> bool:
        return self.kind != "open" and not self.is_prediction

    @cached_property
    def right(self) -> Any:
        value = computed(self.answer)
        return str(value) if self.kind == "choice" else value

    @cached_property
    def mistakes(self) -> dict[str, Any]:
        """The value of each typical mistake. No answer can be near both one of them and right."""
        found = {name: computed(value) for name, value in self.slips.items()}
        for name, value in found.items():
            if abs(value - self.right) <= 2 * self.tolerance + 1e-9:
                raise MurmelError(
                    _(
                        "The mistake {mistake} gives the right answer, or nearly, and that "
                        "confuses the two. Change a number, or take out that line.",
                        mistake=name,
                    )
                )
        return found

    def why_impossible(self, value: Any) -> str:
        """Why nothing could have this value; empty if it could."""
        if self.kind == "chance" and not 0 <= value <= 1:
            return _("A chance lies between 0 and 1. If you mean a percentage, add the sign %.")
        if self.most is not None and value > self.most:
            return _("It cannot be more than {most}.", most=self.written(self.most))
        if self.kind == "count" and value < 0:
            return _("It cannot be less than 0.")
        return self.advice() if self.kind == "count" and value % 1 else ""

    def judge(self, value: str) -> str:
        """RIGHT, WRONG, the name of a typical mistake, or the wrong option that was chosen."""
        if self.kind == "program":  # it was judged where it ran, and is never run again
            return value
        if self.kind == "choice":
            return RIGHT if value == self.right else value
        for verdict, wanted in {RIGHT: self.right, **self.mistakes}.items():
            # A float that lies just on the limit may be a little over it, so allow for that.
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
    return number(value, places_of(value, places))
