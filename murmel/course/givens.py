"""A question's named numbers, and the ranges that fresh ones are drawn from."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from murmel.course.arithmetic import exactly, simplest
from murmel.course.reader import as_number
from murmel.text import MurmelError, _, number

MOST_CHOICES = 10_000
_RANGE = re.compile(
    r"(.+?)(?:,? or (?:one of (.+)|(?:from )?(.+?) to (.+?)(?:,? in steps of (.+))?))?"
)


class Given:
    """A named number: "40%", "40%, or 10% to 90% in steps of 5%" or "80, or one of 40, 160"."""

    def __init__(self, text: str) -> None:
        found = _RANGE.fullmatch(" ".join(text.replace("`", "").split()))
        assert found
        self.formula, listed, *ends = found.groups()
        self.varies, self._is_listed = bool(listed or ends[0]), bool(listed)
        self.limits: list[str] = [end for end in ends if end]
        if listed:
            self.limits = re.split(r"(?:,? (?:or|and) |, |; ?)(?![^()]*\))", listed)
        if " or " in self.formula or len(self.limits) == 1:
            raise self.no_range()

    def choices(self, known: Mapping[str, Any]) -> Sequence[Any]:
        """The values that it may take, given the numbers above it."""
        values = [as_number(limit, known) for limit in self.limits]
        if self._is_listed or not values:
            return values
        low, high, *step = map(exactly, values)
        parts = math.lcm(100 if self.limits[0].endswith("%") else 1, low.denominator)
        (size,) = step or [Fraction(1, math.lcm(parts, high.denominator))]
        if size <= 0 or (high - low) / size > MOST_CHOICES:
            raise self.no_range()
        return _Steps(low, size, max(0, (high - low) // size + 1))

    def no_range(self) -> MurmelError:
        return MurmelError(
            _(
                "Write “40%, or 10% to 90% in steps of 5%”, from low to high and in at most {n} "
                "steps. Or write “2, or one of 3, 4, 6”.",
                n=number(MOST_CHOICES),
            )
        )


@dataclass
class _Steps(Sequence[Any]):
    """A `range` of fractions."""

    low: Fraction
    size: Fraction
    length: int

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, n: Any) -> Any:
        return simplest(self.low + range(self.length)[n] * self.size)
