"""Numbers that no stick or die of the class can have shown.

A number is refused if it is over 100, or if it is rare, at least half as high again as the rest,
and very unlikely from a die that goes so high: 33 among throws of 0 to 3, say. A 4 among them
passes, because an edition may have such a face.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from murmel.tallies.reading.header_words import Role
from murmel.tallies.reading.sheet import quoted
from murmel.tallies.reading.table import Column, Table
from murmel.text import MurmelError, _

HIGHEST = 100  # the largest ordinary die


def check_range(
    table: Table, read: Mapping[Column, Sequence[Any]], highest: int | None, once: bool = False
) -> None:
    """Refuse a number that is far above the others, such as 33 among throws of 0 to 3."""
    seen: Counter[int] = Counter()
    for values in read.values():
        for value, n in Counter(values).items():
            for pips in numbers_in(value):
                seen[pips] = 1 if once else seen[pips] + n
    if highest is None and not once and _are_two_figures(seen):
        raise MurmelError(
            _(
                "Numbers such as {value} may be two throws run together, or sums of many. "
                "Write 2+1 for a pair, or allow them with highest={value}.",
                value=max(seen),
            )
        )
    limit = _likely_highest(seen) if highest is None else highest
    if max(seen, default=0) <= limit:
        return
    row, column = min(
        (
            (row, column)
            for column, values in read.items()
            for row, value in enumerate(values)
            if max(numbers_in(value), default=0) > limit
        ),
        key=lambda place: place[0],
    )
    message = _(
        "{where}: {cell} is too high, as the other throws stop at {limit}. "
        "Correct it, or allow it with highest={value}.",
        where=table.where(column, row),
        cell=quoted(column.cells[row]),
        limit=limit,
        value=max(numbers_in(read[column][row])),
    )
    if column.role is Role.UNKNOWN and len(column.wholes) > 2 and min(column.wholes) > limit:
        raise table.unclear([column])
    raise MurmelError(message)


def numbers_in(value: Any) -> tuple[int, ...]:
    """The one or two numbers of a throw; none of an empty cell."""
    return () if value is None else value if isinstance(value, tuple) else (value,)


def _are_two_figures(seen: Counter[int]) -> bool:
    """Whether throws are often above 20 without being those of a hundred-sided die."""
    high = sum(n for value, n in seen.items() if value > 20)
    spread = seen.total() > 9 and any(value % 10 > 6 for value in seen)
    return high > 1 and 4 * high > seen.total() and max(seen) <= 66 and not spread


def _likely_highest(seen: Counter[int]) -> int:
    total, below = seen.total(), 0
    ordered = sorted(seen)
    for value, following in pairwise(ordered):
        below += seen[value]
        above = total - below
        if value > HIGHEST:
            break
        if following > HIGHEST:
            return value
        is_far = value >= 2 and following >= max(1.5 * value + 1, 6)
        # The log of the chance that a die that goes so high shows so many low throws.
        chance = above * math.log(total) + below * math.log((value + 1) / (following + 1))
        is_unlikely = chance < math.log(0.05 if following > 20 else 0.001)
        if is_far and is_unlikely and above <= max(2, total / 20):
            return value
    return HIGHEST
