"""Sums and products of independent throws, in whole-number weights: fractions are far slower."""

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from murmel.chance.exact import Exact, as_meant
from murmel.text import MurmelError, _, number

Weights = dict[Any, int]

MOST_OUTCOMES = 1_000_000
MOST_WORK = 10_000_000  # multiplications of short numbers: about two seconds
FRACTION_COST = 20  # of an outcome that is no whole number


def whole_weights(chances: Mapping[Any, Any]) -> Weights:
    """Whole numbers in the same proportions."""
    ratios = {outcome: chance.as_integer_ratio() for outcome, chance in chances.items()}
    whole = 1
    for below in {below for _above, below in ratios.values()}:
        whole = math.lcm(whole, below)
        _check_work(len(ratios) * (whole.bit_length() // 200))
    return {outcome: above * (whole // below) for outcome, (above, below) in ratios.items()}


def combined(one: Weights, other: Weights, operation: Callable[[Any, Any], Any]) -> Weights:
    """Every outcome of one with every outcome of the other, lowest result first."""
    _check_work(_work(one, other) * (FRACTION_COST if operation is operator.truediv else 1))
    results: Weights = defaultdict(int)
    # In floats, 0.1 + 0.2 and 0.3 would be two outcomes.
    exactly = as_meant if operation is operator.truediv else _exactly
    seconds = [(exactly(y), weight) for y, weight in other.items() if weight]
    for x, first in ((exactly(x), weight) for x, weight in one.items() if weight):
        for y, second in seconds:
            results[operation(x, y)] += first * second
        check_outcomes(len(results))
    # As in Python, 33 / 10 is the float 3.3, which a user's `x <= 3.3` can be true of.
    return _as_given(results, one, other, in_floats=operation is operator.truediv)


def sum_of(weights: Weights, throws: int) -> Weights:
    """So many independent throws, added."""
    exact = {_exactly(outcome): weight for outcome, weight in weights.items() if weight}
    if not throws or len(exact) == 1:
        return _as_given({throws * min(exact): 1}, weights)
    low, step = lattice(list(exact))
    span, bits = (max(exact) - low) // step, int(throws * math.log2(sum(exact.values())))
    # Reducing a long fraction takes time by the square of its length.
    work = (throws * span + 1) * (len(exact) * (1 + bits // 1000) + (bits // 500) ** 2)
    if work <= MOST_WORK and throws * span < MOST_OUTCOMES:
        sums = _power({(x - low) // step: weight for x, weight in exact.items()}, throws)
        return _as_given({throws * low + n * step: w for n, w in enumerate(sums) if w}, weights)
    # A few outcomes far apart: most of the places between them stay empty.
    kinds, total = len(exact), exact
    sums_on_the_way = min(math.comb(throws + min(kinds, 30), min(kinds, 30)), throws**2 * span)
    _check_work(sums_on_the_way * kinds * (_cost(exact) + bits // 1000))
    for _throw in range(throws - 1):
        total = combined(total, exact, operator.add)
    return _as_given(total, weights)


def lattice(outcomes: list[Any]) -> tuple[Any, Any]:
    """The lowest outcome, and the longest step from there that meets them all."""
    low, above, below = min(outcomes), 0, 1
    for outcome in outcomes:
        gap = outcome - low
        above, below = math.gcd(above, gap.numerator), math.lcm(below, gap.denominator)
        if below > 10**30:  # so fine a step is of no use to anybody
            break
    return low, (above or 1) if below == 1 else Fraction(above, below)


def check_outcomes(outcomes: int) -> None:
    if outcomes > MOST_OUTCOMES:
        raise MurmelError(
            _(
                "That gives more than {n} different outcomes. Round them first, or use fewer.",
                n=number(MOST_OUTCOMES),
            )
        )


def _power(weights: dict[int, int], throws: int) -> list[int]:
    """J. C. P. Miller's recurrence for a polynomial's power: each sum follows from those below."""
    first, rest = weights[0], sorted(weights.items())[1:]
    sums = [first**throws]
    for n in range(1, throws * max(weights) + 1):
        parts = (((throws + 1) * x - n) * weight * sums[n - x] for x, weight in rest if x <= n)
        sums.append(sum(parts) // (n * first))
    return sums


def _exactly(outcome: Any) -> Any:
    return int(outcome) if isinstance(outcome, int) else as_meant(outcome)


def _as_given(results: Weights, *given: Weights, in_floats: bool = False) -> Weights:
    """In order, and in floats again if the outcomes came as floats."""
    in_floats = in_floats or any(
        isinstance(outcome, float) for weights in given for outcome in weights
    )
    plain: Weights = defaultdict(int)
    for x, weight in sorted(results.items()):
        plain[float(x) if in_floats else int(x) if x.denominator == 1 else Exact(x)] += weight
    return plain


def _work(one: Weights, other: Weights) -> int:
    bits = sum(one.values()).bit_length() * sum(other.values()).bit_length()
    cost = max(_cost(one), _cost(other))
    return len(one) * len(other) * (bits // 50_000 + cost) + 3 * cost * (len(one) + len(other))


def _cost(weights: Weights) -> int:
    return 1 if all(isinstance(outcome, int) for outcome in weights) else FRACTION_COST


def _check_work(work: int) -> None:
    if work > MOST_WORK:
        raise MurmelError(
            _(
                "That has too many outcomes to work out exactly. Use fewer throws or fewer "
                "outcomes, or estimate it from a sample()."
            )
        )
