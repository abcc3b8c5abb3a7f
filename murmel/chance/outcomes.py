"""What users give a distribution, checked and made plain: weights, values and functions."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from murmel.chance.exact import Exact, as_meant, simple_fraction
from murmel.chance.vocabulary import is_number
from murmel.chance.weights import Weights, check_outcomes
from murmel.text import MurmelError, _, brief, fault_of, number

MOST_VALUES = 20_000_000
MOST_SIMPLE = 1000  # of more floats than this, none is read as a fraction
WEIGHTS = ("chance", "frequency", "count", "proportion")  # a Series of such a name holds weights


def holds_weights(given: Any) -> bool:
    """A dict does, and a Series from `value_counts` or `to_series`. A plain column does not."""
    if getattr(given, "ndim", 0) != 1 or getattr(given, "name", None) not in WEIGHTS:
        return isinstance(given, Mapping)
    return type(given.index).__name__ != "RangeIndex" or given.index.name is not None


def read_weights(given: Any) -> dict[Any, Any]:
    if not holds_weights(given):
        raise MurmelError(
            _(
                "Distribution: give a dict of outcomes and their weights, such as {example}. "
                "To count the values in a list or a column, use Distribution.of(values).",
                example="{'heads': 1, 'tails': 1}",
            )
        )
    check_outcomes(len(given))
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
    return weights


def as_fractions(weights: dict[Any, Any]) -> dict[Any, Any] | None:
    exact = {}
    for outcome, weight in weights.items():
        if isinstance(weight, float):
            weight = simple_fraction(weight) if len(weights) <= MOST_SIMPLE else None
            if weight is None:
                return None
        exact[outcome] = weight
    return exact


def counted(values: Any) -> Weights:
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
            check_outcomes(len(found))
        else:
            rest = iter(values.tolist() if hasattr(values, "tolist") else values)
            for read in range(0, MOST_VALUES + 1, 250_000):
                if not (part := list(islice(rest, 250_000))):
                    break
                found.update(part)
                check_outcomes(len(found))
                if read == MOST_VALUES:
                    raise wrong
        counts: Weights = defaultdict(int)
        for value, count in found.items():
            counts[plain(float(str(short(value))) if short else value)] += int(count)
    except TypeError:  # no list at all, or one of lists
        raise wrong from None
    if not any(counts.values()):
        raise wrong
    return counts


def plain(value: Any) -> Any:
    """Python's own number for NumPy's, and None for every kind of missing value."""
    if type(value) in (int, float, str):
        return value if value == value else None
    if getattr(getattr(value, "dtype", None), "kind", "O") in "biufU" and not value.shape:
        value = value.item()
    if type(value).__name__ == "Decimal" and value.is_finite():
        return Exact(as_meant(value))
    is_missing = value != value if isinstance(value, float) else type(value).__name__ == "NAType"
    return None if is_missing else value


def in_order(weights: Weights) -> Weights:
    """Numbers are sorted. Words stay as they came: a table's colours are in the order of seats."""
    numbers = sorted(filter(is_number, weights))
    rest = [outcome for outcome in weights if not is_number(outcome)]
    with suppress(TypeError):
        rest = sorted(rest) if all(isinstance(outcome, tuple) for outcome in rest) else rest
    return {outcome: weights[outcome] for outcome in (*numbers, *rest)}


def ask(function: Any, outcome: Any, place: str) -> Any:
    example = "lambda x: x % 2" if place == "map" else "lambda x: x > 2"
    if not callable(function):
        wanted = _(
            "{place}: give a function of one outcome, such as {example}.",
            place=place,
            example=example,
        )
        way = _("For an event on a throw, use {example}.", example='distribution(given="claw")')
        raise MurmelError(wanted if place == "map" else f"{wanted} {way}")
    try:
        hash(result := plain(function(outcome)))
        if place == "map" or result in (True, False):
            return result
        said = brief(result)
    except Exception as error:
        said = fault_of(error)
    raise MurmelError(
        _(
            "{place}: for the outcome {outcome}, your function gave {answer}. Make it work for "
            "every outcome, as {example} does for numbers.",
            place=place,
            outcome=brief(outcome),
            answer=said,
            example=example,
        )
    )
