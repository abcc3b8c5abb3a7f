"""Outcomes with whole-number weights, which are far quicker to work with than fractions.

First come the ways to get them from what a user gives, and then their sums and products.
"""

import math
import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Any

from murmel.chance.exact import (
    Exact,
    as_meant,
    is_number,
    needing_floats,
    plain,
    rough,
    simple_fraction,
)
from murmel.text import MurmelError, _, brief, number

Weights = dict[Any, int]

MOST_OUTCOMES = 1_000_000
MOST_VALUES = 20_000_000
MOST_SIMPLE = 1000  # of more floats than this, none is read as a fraction
MOST_WORK = 10_000_000  # multiplications of short numbers: about two seconds
FRACTION_COST = 20  # of an outcome that is no whole number
WEIGHTS = ("chance", "frequency", "count", "proportion")  # a Series of such a name holds weights


def holds_weights(given: Any) -> bool:
    """A dict does, and a Series from `value_counts` or `to_series`. A plain column does not."""
    if getattr(given, "ndim", 0) != 1 or getattr(given, "name", None) not in WEIGHTS:
        return isinstance(given, Mapping)
    return type(given.index).__name__ != "RangeIndex" or given.index.name is not None


def read_weights(given: Any) -> tuple[Weights, bool]:
    """The weights in a dict or a Series, and whether they are exact."""
    if not holds_weights(given):
        raise MurmelError(
            _(
                "Distribution: give a dict of outcomes and their weights, such as {example}. "
                "To count the values in a list or a column, use Distribution.of(values).",
                example="{'heads': 1, 'tails': 1}",
            )
        )
    _check_outcomes(len(given))
    weights: dict[Any, Any] = defaultdict(int)
    for outcome, weight in given.items():
        if not is_number(weight) or not 0 <= weight < math.inf:
            raise MurmelError(
                _(
                    "Distribution: the weight of {outcome} is {given}. Use a number, 0 or more.",
                    outcome=brief(outcome),
                    given=brief(weight),
                )
            )
        weights[plain(outcome)] += plain(weight)
    if not any(weights.values()):
        raise MurmelError(_("Distribution: give some outcome a weight above 0."))
    floats = {x: weight for x, weight in weights.items() if isinstance(weight, float)}
    meant = {x: simple_fraction(floats[x]) for x in floats if len(weights) <= MOST_SIMPLE}
    is_exact = all(meant.get(outcome) is not None for outcome in floats)
    return whole_weights(weights | meant if is_exact else weights), is_exact


def counted(values: Any) -> Weights:
    """How often each value is in a list, an array or a column."""
    wrong = MurmelError(
        _(
            "Distribution.of: give a list or one column of numbers, words or tuples, with at "
            "least one value and at most {most}. For a dict of counts, use Distribution(counts).",
            most=number(MOST_VALUES),
        )
    )
    if holds_weights(values) or getattr(values, "ndim", 1) != 1:
        raise wrong
    found: Any = Counter()
    # The 0.2 of a float32 would turn into 0.20000000298.
    short = values.dtype.type if str(getattr(values, "dtype", "")) == "float32" else None
    try:
        if hasattr(values, "value_counts") and hasattr(values, "index"):  # pandas is far faster
            found = values.value_counts(dropna=False, sort=False)
            _check_outcomes(len(found))
        else:
            rest = iter(values.tolist() if hasattr(values, "tolist") else values)
            while part := list(islice(rest, 250_000)):  # in parts, since it may have no end
                found.update(part)
                _check_outcomes(len(found))
                if found.total() > MOST_VALUES:
                    raise wrong
        counts: Weights = defaultdict(int)
        for value, count in found.items():
            counts[plain(float(str(short(value))) if short else value)] += int(count)
    except TypeError:  # no list at all, or one of lists
        raise wrong from None
    if not any(counts.values()):
        raise wrong
    return in_order(counts)


def in_order(weights: Weights) -> Weights:
    """Numbers are sorted. Words stay as they came: a table's colours are in the order of seats."""
    numbers = sorted(filter(is_number, weights))
    rest = [outcome for outcome in weights if not is_number(outcome)]
    with suppress(TypeError):
        rest = sorted(rest) if all(isinstance(outcome, tuple) for outcome in rest) else rest
    return {outcome: weights[outcome] for outcome in (*numbers, *rest)}


def merged(weights: Weights) -> Weights:
    """Floats that differ only by rounding, as 0.1 + 0.2 and 0.3 do, become the shortest of them."""
    alike: dict[Any, list[Any]] = defaultdict(list)
    for outcome in weights:
        alike[rough(outcome) if isinstance(outcome, float) else outcome].append(outcome)
    return {
        min(same, key=lambda x: len(str(x))) if same[1:] else same[0]: sum(
            map(weights.__getitem__, same)
        )
        for same in alike.values()
    }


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
        _check_outcomes(len(results))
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


def _check_outcomes(outcomes: int) -> None:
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


@needing_floats()
def _as_given(results: Weights, *given: Weights, in_floats: bool = False) -> Weights:
    """In order, and in floats again if the outcomes came as floats."""
    in_floats = in_floats or any(
        isinstance(outcome, float) for weights in given for outcome in weights
    )
    merged: Weights = defaultdict(int)
    for x, weight in sorted(results.items()):
        merged[float(x) if in_floats else int(x) if x.denominator == 1 else Exact(x)] += weight
    return merged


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
