"""What a column of figures may be: throws, the outcomes of a tally, or the numbers of the rows.

This is the one place that tells a list from a tally where no header says “count”.
"""

from enum import Flag, auto
from itertools import pairwise

from murmel.tallies.reading import cells
from murmel.tallies.reading.header_words import Role, role, words
from murmel.tallies.reading.table import Column, Columns

# The lowest and highest outcome of one stick, both sticks, and the usual dice.
_SPANS = {(0, 3), (0, 4), (0, 5), (0, 6), (1, 4), (1, 6), (1, 8), (2, 12), (3, 18)}
_LONG_SPANS = {(0, 9), (1, 10), (1, 12), (1, 20)}  # more often so many throws than such a die
_NUMBER = (["number"], ["nombre"])  # that of a throw, or the one that was thrown


class Use(Flag):
    NOTHING = 0
    THROWS = auto()
    OUTCOMES = auto()
    NUMBERING = auto()
    EITHER = OUTCOMES | NUMBERING


def may_be(column: Column, numbers: Columns, groups: Columns) -> Use:
    others = [other for other in numbers[:100] if other is not column]
    is_one_of_several = column.role is Role.THROW and any(map(str.isdecimal, column.header))
    if not others or is_one_of_several or column.role is Role.ONE_GROUP:
        return Use.THROWS
    if column.role is Role.ROW_NUMBER or (column.cells[0][-1:] == "." and is_run(column.wholes)):
        return Use.NUMBERING
    if column.names_throws or column.role is Role.SUM:
        return Use.OUTCOMES if _lists_each_once(column, others, groups) else Use.THROWS
    is_long = len(column.wholes) > 5 and (column.role is Role.THROW or ascends(column.wholes))
    may_rise = (
        column.wholes and column.filled[0][0].isdecimal() and (column is numbers[0] or is_long)
    )
    return (may_rise and _as_it_rises(column, others)) or _as_it_falls(column.wholes, others)


def _lists_each_once(column: Column, others: Columns, groups: Columns) -> bool:
    """Whether a column that names throws lists each once, for the other columns to count."""
    roles = {other.role for other in others} - {Role.SUM}
    rising = len(column.wholes) if ascends(column.wholes) else 0
    if column.holds_words:
        return not others[0].holds_words and once_each([column], groups, 2)
    if column.holds_pairs:
        top = column.filled[:9]
        is_sorted = len(top) > 5 and top == sorted(top) and top[0][0] == top[1][0]
        is_listing = Role.ONE_GROUP in roles or (bool(roles) and is_sorted)
        return is_listing and not others[0].holds_pairs and once_each([column], groups, 2)
    if column.side is not None:
        return rising > 2 and roles == {Role.ONE_GROUP}
    if roles & {Role.STICK, Role.PIPS}:
        return rising > 3 + (column.role is Role.STICK) and adds_up(others, column) <= 0.75
    least = 2 if roles == {Role.THROW} else 4
    return Role.ONE_GROUP in roles or rising > 2 or once_each([column], groups, least)


def _as_it_rises(column: Column, others: Columns) -> Use:
    """What a column may be for counting up, if its header does not say."""
    values, is_throw = column.wholes, column.role is Role.THROW
    series = [other.wholes for other in others if other.role is not Role.SUM]
    is_listing = ascends(values) and len(values) == len(column.cells) and values[-1] <= 20
    if column.role is Role.COUNT:
        is_index = len(values) > 7 and is_run(values)
    elif any(other.counts for other in others):
        is_index = _precedes_outcomes(column, others)
    elif any(other.names_throws for other in others) and not _are_high(series):
        is_index = is_throw or len(values) > 3 or not column.header or others[0].holds_words
    elif is_listing and len(values) > 3:
        return figures_may_be(column.header, values, series, [c.header.lower() for c in others])
    elif is_listing and _is_too_short_to_tell(values, others):
        return Use.EITHER
    else:
        is_index = is_throw or len(set(values)) > 20 or (len(values) > 4 and is_run(values))
    return Use.NUMBERING if is_index and counts_up(values) else Use.NOTHING


def _precedes_outcomes(column: Column, others: Columns) -> bool:
    """In a tally, row numbers have no header, or stand before a column that has a known one."""
    is_named = len(others) > 1 and others[0].role is not Role.UNKNOWN
    are_faces = column.header and (column.wholes[0], column.wholes[-1]) in _SPANS
    is_bare = not (column.header or others[0].counts) and ascends(column.wholes)
    return is_bare or (is_named and not are_faces)


def _is_too_short_to_tell(values: list[int], others: Columns) -> bool:
    """Up to three bare rows are throws, as long as sticks can show what is beside them."""
    if values not in ([0, 1], [1, 2], [0, 1, 2], [1, 2, 3]) or others[0].header:
        return False
    highest = max(value for other in others for value in [0, *other.wholes])
    return highest > 6 or (len(values) == 3 and (highest > 3 or len(others) > 1))


def _as_it_falls(values: list[int], others: Columns) -> Use:
    """Throws fall in no order. A bare tally may run backward, or have its counts first."""
    if len(values) > 7 and (counts_up(values) or len(set(values)) == 1):
        return Use.NOTHING
    if len(others) > 3 or not 3 < len(set(values)) == len(values):
        return Use.THROWS
    is_high = max(others[0].wholes, default=0) > 6 and (min(values), max(values)) in _SPANS
    if (
        len(others) == 1
        and max(values) <= 20
        and (is_high or ascends(values) or ascends(values[::-1]))
    ):
        return Use.THROWS | Use.OUTCOMES
    return Use.NOTHING if len({*steps_of(values[:5000])}) == 1 else Use.THROWS


def figures_may_be(
    label: str, figures: list[int], series: list[list[int]], heads: list[str]
) -> Use:
    """Whether 1, 2, 3… list outcomes or number throws. Along the top, the series have no heads."""
    values = [value for each in series for value in each] or [0]
    low, high, first, last = min(values), max(values), figures[0], figures[-1]
    is_throw, is_bare = role(label) is Role.THROW and first == 1, not label and len(series) == 1
    is_long_die = (first, last) in _LONG_SPANS and (high > 6 or is_bare or not heads)
    is_die = (first, last) in _SPANS or is_long_die
    are_counts = is_die and (last <= 6 < high or (not heads and high > max(12, last)))
    are_throws = is_throw and high <= 6
    may_be_sums = is_throw and 2 <= low <= high <= 12 and words(label) not in _NUMBER
    rules = [  # the first that holds decides
        (Use.OUTCOMES, _are_high(series) or (first, last) == (2, 12)),
        # Groups often throw equally often, whereas their pips hardly add up alike.
        (Use.OUTCOMES, is_die and series[2:] and len({*map(sum, series)}) == 1 and not are_throws),
        (Use.EITHER if may_be_sums else Use.OUTCOMES, are_counts),
        (Use.EITHER, (heads == ["n"] and not is_throw) or (last, heads) == (6, ["total"])),
        (Use.NUMBERING, are_throws and {*map(role, heads)} <= {Role.SUM, Role.THROW}),
        (Use.EITHER, is_die or (is_bare and not figures[7:]) or first > 1 or not is_run(figures)),
    ]
    return next((use for use, holds in rules if holds), Use.NUMBERING)


def _are_high(series: list[list[int]]) -> bool:
    return bool(series) and all(3 * sum(n > 20 for n in each) > len(each) for each in series)


def steps_of(values: list[int]) -> list[int]:
    return [after - before for before, after in pairwise(values)]


def ascends(values: list[int]) -> bool:
    return all(before < after for before, after in pairwise(values))


def is_run(values: list[int]) -> bool:
    return bool(values) and values == list(range(values[0], values[0] + len(values)))


def counts_up(values: list[int]) -> bool:
    """Whether numbers mostly go up by one, though they may skip, repeat or start again."""
    steps = steps_of(values[:5000])
    moves = [step for step in steps if step]
    if len(steps) < 5 or not moves:
        return is_run(values)
    never_falls = len(steps) > 6 and min(steps) >= 0
    rises_by_one = len(moves) > 8 and moves.count(1) >= 0.85 * len(moves)
    return steps.count(1) >= 0.65 * len(steps) or never_falls or rises_by_one


def once_each(keys: Columns, groups: Columns, least: int) -> bool:
    """Whether each group has every outcome at most once, and at least this many of them."""
    rows = list(zip(*(column.cells for column in [*groups, *keys]), strict=True))
    return len(set(rows)) == len(rows) >= least * len({row[: len(groups)] for row in rows})


def adds_up(parts: Columns, total: Column) -> float:
    """In what share of the rows a column is the sum of others."""
    rows = zip(*(map(cells.whole, c.cells[:1000]) for c in [total, *parts]), strict=True)
    right = [sum(filter(None, row)) == said for said, *row in rows if any(row)]
    return sum(right) / max(len(right), 1)
