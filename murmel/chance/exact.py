"""The fraction in every exact answer, which reads as it does on the blackboard."""

import math
from collections.abc import Callable
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any

#: A Fraction where chances are exact, and else a float. Which of them, only the value tells.
Number = Any


class Exact(Fraction):
    """A Fraction that shows as 3/16, or as a decimal once its denominator reaches a million.

    Its sums and products read so too, and `round(x, 2)` gives a float.
    """

    __slots__ = ()
    _SHORT = 10**6

    def __repr__(self) -> str:
        if self.denominator < self._SHORT:
            return super().__str__()
        if 1e-300 < abs(self) < 1e300:
            return repr(float(self))
        wide = Context(prec=16, Emin=-(10**9), Emax=10**9)  # beyond the reach of a float
        return f"{wide.divide(Decimal(self.numerator), self.denominator):e}"

    __str__ = __repr__

    def __format__(self, style: str) -> str:
        if style[-1:] in set("eEfFgG%") or "." in style:  # Python 3.11 has no ".2f" for fractions
            return format(float(self), style)
        return format(str(self), style)

    def __round__(self, digits: int | None = None) -> Any:
        """Whoever rounds to two places wants 8.47, not 847/100."""
        return super().__round__() if digits is None else float(super().__round__(digits))


class Frequency(Exact):
    """As exact, but what was counted in many games reads better as 0.3672 than as 459/1250."""

    __slots__ = ()
    _SHORT = 50


def simple_fraction(value: float) -> Fraction | None:
    """The fraction that a float was meant to be, if it is short: 7/20 for 0.35, 1/3 for 1 / 3."""
    near = Fraction(value).limit_denominator(10**6)
    return near if math.isclose(near, value, rel_tol=1e-15) else None


def as_meant(value: Any) -> Fraction:
    if isinstance(value, float):
        return simple_fraction(value) or Fraction(str(value))
    return Fraction(value) if isinstance(value, int | Fraction) else Fraction(str(value))


def _staying_exact(operation: Callable[..., Any]) -> Callable[..., Any]:
    def operate(*numbers: Any) -> Any:
        result = operation(*numbers)
        return type(numbers[0])(result) if type(result) is Fraction else result

    return operate


# Otherwise 1 - p would show as Fraction(3, 4).
_BOTH_WAYS = ("add", "sub", "mul", "truediv")
for _name in (*_BOTH_WAYS, *(f"r{name}" for name in _BOTH_WAYS), "pow", "abs", "neg"):
    setattr(Exact, f"__{_name}__", _staying_exact(getattr(Fraction, f"__{_name}__")))
