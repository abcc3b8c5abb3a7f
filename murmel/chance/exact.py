"""Exact numbers that read as on the blackboard, and the way between them and floats."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from murmel.text import MurmelError, _, brief

#: A Fraction where chances are exact, and else a float. Which of them, only the value tells.
Number = Any
MOST_DIGITS = 4_000  # Python refuses to print a number that is much longer


def too_large() -> MurmelError:
    return MurmelError(
        _("These numbers are too large or too small for that. Use ones that lie nearer to 1.")
    )


@contextmanager
def needing_floats() -> Iterator[None]:
    """For work that cannot be exact. Whole numbers have no limit, but floats end near 1e308."""
    try:
        yield
    except OverflowError:
        raise too_large() from None


class Exact(Fraction):
    """A Fraction that shows as 3/16, or as a decimal once its denominator reaches a million.

    Its sums and products read so too, and `round(x, 2)` gives a float.
    """

    __slots__ = ()
    _SHORT = 10**6

    def __repr__(self) -> str:
        if self.denominator < self._SHORT and abs(self.numerator) < 1e300:
            return super().__str__()
        return repr(float(self)) if fits_a_float(self) else f"{as_decimal(self, 16):e}"

    __str__ = __repr__

    def __format__(self, style: str) -> str:
        if style[-1:] in set("eEfFgG%") or "." in style:  # Python 3.11 has no ".2f" for fractions
            return format(float(self) if fits_a_float(self) else as_decimal(self, 16), style)
        return format(str(self), style)

    @needing_floats()
    def __round__(self, digits: int | None = None) -> Any:
        """Whoever rounds to two places wants 8.47, not 847/100."""
        if digits is None:
            return super().__round__()
        return float(super().__round__(max(-MOST_DIGITS, min(digits, MOST_DIGITS))))


class Frequency(Exact):
    """As exact, but what was counted in many games reads better as 0.3672 than as 459/1250."""

    __slots__ = ()
    _SHORT = 50


def is_number(value: object) -> bool:
    """Infinity is one, but a missing value (NaN) is not."""
    if isinstance(value, Decimal):
        return not value.is_nan()
    return isinstance(value, (int, float, Real)) and value == value  # Real alone is slow


def is_chance(value: Any) -> bool:
    return is_number(value) and not isinstance(value, bool) and 0 <= value <= 1


def check_number(given: Any, place: str) -> Any:
    """The given number as `plain` makes it, or an error that names the place."""
    if not is_number(given):
        raise MurmelError(
            _("{place}: {given} is not possible. Use a number.", place=place, given=brief(given))
        )
    return plain(given)


def fits_a_float(value: Any) -> bool:
    return not value or 1e-300 < abs(value) < 1e300


def is_on_a_scale(outcome: Any) -> bool:
    """Whether it has a place on a chart's axis. Other outcomes are shown by name."""
    if type(outcome) is float:  # a chart may ask this of a million
        return abs(outcome) < 1e100
    return is_number(outcome) and not isinstance(outcome, bool) and abs(outcome) < 1e100


def plain(value: Any) -> Any:
    """Python's own number for NumPy's or a Decimal, and None for every kind of missing value."""
    if type(value) in (int, float, str):
        return value if value == value else None
    if getattr(getattr(value, "dtype", None), "kind", "O") in "biufU" and not value.shape:
        value = value.item()
    if isinstance(value, Decimal):
        if abs(value.adjusted()) > MOST_DIGITS:
            raise too_large()
        value = Exact(value) if value.is_finite() else float(value)
    is_missing = value != value if isinstance(value, float) else type(value).__name__ == "NAType"
    return None if is_missing else value


def simple_fraction(value: float) -> Fraction | None:
    """The fraction that a float was meant to be, if it is short: 7/20 for 0.35, 1/3 for 1 / 3."""
    near = Fraction(value).limit_denominator(10**6)
    slack = 2e-16 if near else 0  # what 1 - 0.9999 is off by
    return near if math.isclose(near, value, rel_tol=1e-15, abs_tol=slack) else None


def as_meant(value: Any) -> Fraction:
    """Any finite number as a fraction. A float is its simple fraction, or else as it is written."""
    if isinstance(value, float):
        return simple_fraction(value) or Fraction(str(value))
    return Fraction(value) if isinstance(value, int | Fraction) else Fraction(str(value))


def rough(outcome: Any) -> Any:
    """A number to 15 digits, for comparing: 3 * 0.1 is not quite 0.3, and nor is 3/10."""
    is_plain = isinstance(outcome, float | Fraction) and fits_a_float(outcome)
    return float(f"{float(outcome):.15g}") if is_plain else outcome


def is_decimal(value: Any) -> bool:
    """Whether it was typed with a point, as 0.35 is and 1 / 3 is not."""
    return isinstance(value, float | Decimal) and value % 1 > 0 and len(str(value)) < 15


def midway(low: Any, high: Any) -> Any:
    """Between whole numbers and floats it reads as 2.5, and not as 5/2."""
    middle = (as_meant(low) + as_meant(high)) / 2
    if isinstance(low, float) or isinstance(high, float):
        return float(middle)
    if middle.denominator == 1:
        return int(middle)
    return float(middle) if isinstance(low + high, int) and abs(middle) < 2**50 else Exact(middle)


def as_decimal(value: Fraction, digits: int) -> Decimal:
    """Rounded to so many digits, however large or small it is."""
    wide = Context(prec=digits, Emin=MIN_EMIN, Emax=MAX_EMAX)
    return wide.divide(value.numerator, value.denominator)


def _staying_exact(operation: Callable[..., Any]) -> Callable[..., Any]:
    def operate(*numbers: Any) -> Any:
        result = operation(*numbers)
        return type(numbers[0])(result) if type(result) is Fraction else result

    return operate


# Otherwise 1 - p would show as Fraction(3, 4).
_BOTH_WAYS = ("add", "sub", "mul", "truediv")
for _name in (*_BOTH_WAYS, *(f"r{name}" for name in _BOTH_WAYS), "pow", "abs", "neg"):
    setattr(Exact, f"__{_name}__", _staying_exact(getattr(Fraction, f"__{_name}__")))
