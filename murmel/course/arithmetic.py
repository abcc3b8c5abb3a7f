"""School arithmetic on exact fractions. However large the numbers, each step ends at once."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Context, Decimal, InvalidOperation, Overflow, Subnormal
from fractions import Fraction
from numbers import Rational
from typing import Any

from murmel.chance.exact import MOST_DIGITS, Number, fits_a_float, is_number, too_large
from murmel.text import MurmelError, _

MOST_BITS = 13_000  # about MOST_DIGITS. A longer fraction is rounded to DIGITS.
DIGITS = 100
LARGEST = 10**100  # of a result
LARGEST_FACTORIAL = 1400  # it has fewer than MOST_DIGITS digits


@contextmanager
def _in_decimals() -> Iterator[Context]:
    limits = [Overflow, Subnormal, InvalidOperation]
    try:
        yield Context(DIGITS, Emin=-MOST_DIGITS, Emax=MOST_DIGITS, traps=limits)
    except (Overflow, Subnormal):
        raise too_large() from None
    except InvalidOperation:
        raise _no_root() from None


def _no_root() -> MurmelError:
    return MurmelError(_("A negative number has no such root."))


def _as_decimal(value: Number, decimals: Context) -> Decimal:
    return decimals.divide(*map(Decimal, value.as_integer_ratio()))


def _bits(value: Rational) -> int:
    return max(int(value.numerator).bit_length(), int(value.denominator).bit_length())


def simplest(value: Any) -> Number:
    """Whole numbers as Python's own, so that they can count and index; no endless fractions."""
    if not isinstance(value, Rational):
        if not math.isfinite(value):
            raise too_large()
        return float(value)
    exact = Fraction(int(value.numerator), int(value.denominator))
    if _bits(exact) > MOST_BITS:
        with _in_decimals() as decimals:
            exact = Fraction(_as_decimal(exact, decimals))
    return int(exact) if exact.denominator == 1 else exact


def exactly(value: Number) -> Fraction:
    """A float without the noise in its last digits, so that 0.1 + 0.2 is 3/10."""
    if not isinstance(value, float):
        return Fraction(value)
    near = Fraction(value).limit_denominator(10**5)
    return near if math.isclose(near, value, rel_tol=1e-14) else Fraction(f"{value:.13e}")


def is_same(value: Fraction, wanted: Number) -> bool:
    """Equal, but for digits that a float or a rounded power has lost."""
    exact = exactly(wanted)
    if isinstance(wanted, float) and exact.denominator > 1:
        return abs(value - exact) <= abs(exact) / 10**10
    if max(value.denominator, exact.denominator) > 10 ** (DIGITS // 2):
        return abs(value - exact) <= min(abs(exact), abs(1 - exact)) / 10 ** (DIGITS // 3)
    return value == exact


def decimal(digits: str) -> Fraction:
    """0.3 as written: three tenths."""
    if len(digits.lower().partition("e")[2]) > 5:
        raise too_large()
    with _in_decimals() as decimals:
        return Fraction(decimals.create_decimal(digits))


def rounded(value: Number, places: int = 0) -> Number:
    """Halves go up, as at school. Python's `round` sends them to the even neighbour."""
    exact, unit = exactly(simplest(value)), power(10, -places)
    nearest = math.floor(abs(exact) / unit + Fraction(1, 2)) * unit
    return simplest(-nearest if exact < 0 else nearest)


def divided(top: Any, bottom: Any) -> Any:
    return (Fraction(top) if isinstance(top, int) else top) / bottom


def power(base: Any, exponent: Any) -> Any:
    if not (is_number(base) and is_number(exponent)):
        return base**exponent
    base, exponent = simplest(base), simplest(exponent)
    if base == 0:
        return simplest(base**exponent)
    is_exact = isinstance(base, Rational) and isinstance(exponent, int)
    if is_exact and _bits(base) * abs(exponent) <= 2 * MOST_BITS:
        return simplest(Fraction(base) ** exponent)
    with _in_decimals() as decimals:
        result = decimals.power(_as_decimal(base, decimals), _as_decimal(exponent, decimals))
    if not is_exact and not fits_a_float(Fraction(result)):
        raise too_large()
    return simplest(Fraction(result) if is_exact else result)


def root(value: Number) -> Number:
    if value < 0:
        raise _no_root()
    square = exactly(simplest(value))
    near = Fraction(*map(math.isqrt, square.as_integer_ratio()))
    return near if near * near == square else power(value, Fraction(1, 2))


def _whole(value: Number) -> int:
    if value < 0 or exactly(value) % 1:
        raise MurmelError(_("n! and C(n, k) need whole numbers from 0 up."))
    return int(exactly(value))


def factorial(n: Number) -> int:
    if _whole(n) > LARGEST_FACTORIAL:
        raise too_large()
    return math.factorial(_whole(n))


def combinations(n: Number, k: Number) -> int:
    n, k = _whole(n), _whole(k)
    if min(k, n - k) * n.bit_length() > 10 * MOST_BITS:
        raise too_large()
    return simplest(math.comb(n, k))
