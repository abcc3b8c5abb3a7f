"""Telling the numbers of the rows from throws, and from the outcomes of a tally.

Two cases are decided without asking. Two headerless columns of up to three rows are the two sticks
if the second stays within 0 to 3 (0 to 6 in two rows). A first column that lists the faces of a
stick or die beside numbers above 6 is a tally, unless its header says "throw".
"""

from itertools import pairwise

from murmel.tallies.reading.header_words import NUMBERING, Role, role, words
from murmel.tallies.reading.table import Column, Table, names
from murmel.tallies.reading.table_top import ascends, may_be_dice_sums
from murmel.tallies.reading.values import holds_marks, holds_pairs
from murmel.text import MurmelError, _

# The lowest and highest outcome of one stick, both sticks, and the usual dice.
RANGES = {(0, 3), (0, 4), (0, 5), (0, 6), (1, 4), (1, 6), (1, 8), (2, 12), (3, 18)}
_LONG_RANGES = {(0, 9), (1, 10), (1, 12), (1, 20)}  # more often so many throws than such a die


def is_run(values: list[int]) -> bool:
    return bool(values) and values == list(range(values[0], values[0] + len(values)))


def counts_up(values: list[int]) -> bool:
    """Whether numbers mostly go up by one, though they may skip, repeat or start again."""
    steps = [after - before for before, after in pairwise(values[:5000])]
    moves = [step for step in steps if step]
    if len(steps) < 5 or not moves:
        return is_run(values)
    never_falls = len(steps) > 6 and min(steps) >= 0
    rises_by_one = len(moves) > 8 and moves.count(1) >= 0.85 * len(moves)
    return steps.count(1) >= 0.65 * len(steps) or never_falls or rises_by_one


def without_row_numbers(table: Table, numbers: list[Column]) -> list[Column]:
    kept = list(numbers)
    may_count = len(kept) == 2 and words(kept[1].header) == ["n"] and kept[0].role is Role.UNKNOWN
    if may_count and len(kept[0].wholes) <= 20 and ascends(kept[0].wholes):
        return kept
    for column in numbers[:100]:
        may_be = column.role in NUMBERING or (
            column is kept[0] and column.role in (Role.UNKNOWN, Role.COUNT)
        )
        others = [other for other in kept[:100] if other is not column]
        if may_be and others and column.wholes and _numbers_rows(table, column, others):
            kept.remove(column)
    return kept


def _numbers_rows(table: Table, column: Column, others: list[Column]) -> bool:
    values, roles = column.wholes, {other.role for other in others}
    if column.role is Role.COUNT:  # a counter, if the throws beside it repeat
        return len(values) > 7 and is_run(values) and len(set(others[0].filled)) < len(values)
    has_throws = bool(roles & {Role.STICK, Role.PIPS}) or any(map(holds_pairs, others[:3]))
    if Role.COUNT in roles or any(map(holds_marks, others[:3])):
        has_outcomes = has_throws or (others[0].role in (Role.SUM, Role.THROW) and len(others) > 1)
        is_index = column.role is Role.ROW_NUMBER or (not column.header and is_run(values))
        if is_index and others[0].role is Role.UNKNOWN and len(others) > 1:
            # R writes a tally so: an index, then the outcomes, then their counts.
            return bool(others[0].header and others[0].wholes) and once_each(others[:-1], [], 1)
        return has_outcomes and (column.role is Role.ROW_NUMBER or counts_up(values))
    if column.role is Role.ROW_NUMBER or (
        is_run(values) and all(cell.endswith(".") for cell in column.sample)
    ):
        return True
    if column.role is Role.THROW and any(map(str.isdecimal, column.header)):
        return False  # "throw 2" holds a throw
    if is_too_short_to_tell(column, others):
        raise _rows_or_outcomes(table, column)
    if _lists_outcomes(table, column, others, has_throws):
        return False
    if column.place > others[0].place and len(values) < 6:
        return False
    if column.role is Role.THROW or (has_throws and (len(values) > 3 or not column.header)):
        return counts_up(values)
    if len(values) > 4 and is_run(values) and (values[0] < 2 or values[-1] > 20):
        return True
    return counts_up(values) and len(set(values)) > 20


def once_each(keys: list[Column], labels: list[Column], least: int) -> bool:
    """Whether each group has every outcome at most once, and at least this many of them."""
    groups = [column.cells for column in labels]
    rows = list(zip(*groups, *(key.cells for key in keys), strict=True))
    group_count = len({row[: len(groups)] for row in rows})
    return len(set(rows)) == len(rows) >= least * group_count


def is_too_short_to_tell(column: Column, others: list[Column]) -> bool:
    """Whether two or three bare rows count 1, 2, 3 beside more than one stick can show."""
    values = column.wholes
    if any(each.header for each in (column, *others)) or holds_pairs(others[0]):
        return False
    if not (is_run(values) and values[0] < 2 and len(values) == len(column.cells) in (2, 3)):
        return False
    highest = max((value for other in others for value in other.wholes), default=0)
    return highest > 6 or (len(values) == 3 and (highest > 3 or len(others) > 1))


def may_list_outcomes(column: Column, others: list[Column]) -> bool:
    """Whether each number comes once, in order or beside numbers that are too high for a die."""
    values = column.wholes
    if len(others) != 1 or {column.role, others[0].role} != {Role.UNKNOWN}:
        return False
    if not 3 < len(set(values)) == len(values) <= 20 or max(values) > 20:
        return False
    is_high = max(others[0].wholes, default=0) > 6 and (min(values), max(values)) in RANGES
    return is_high or ascends(values) or ascends(values[::-1])


def _lists_outcomes(table: Table, column: Column, others: list[Column], has_throws: bool) -> bool:
    """Whether rising numbers are the outcomes of a tally. If they may be, the caller is asked."""
    values = column.wholes
    if not (ascends(values) and len(values) == len(column.cells) >= 4 and values[-1] <= 20):
        return False
    beside = [value for other in others if other.role is not Role.SUM for value in other.wholes]
    highest, span = max(beside, default=0), (values[0], values[-1])
    if 3 * sum(value > 20 for value in beside) > len(beside):
        return True
    if has_throws:
        return False
    if span == (2, 12) or (span in RANGES and highest > 6 >= values[-1]):
        series = [other.wholes for other in others if other.role is not Role.SUM]
        if values[0] == 1 and may_be_dice_sums(column.header, series):
            raise _rows_or_outcomes(table, column)
        return True
    if span == (1, 6) and [words(other.header) for other in others] == [["total"]]:
        raise _rows_or_outcomes(table, column)  # of two dice, or of the throws of each face
    is_named = column.role is Role.THROW and {c.role for c in others} <= {Role.SUM, Role.THROW}
    if is_named and values[0] == 1 and highest <= 6:
        return False
    bare = not column.header and len(others) == 1
    is_like_a_die = span in RANGES or (span in _LONG_RANGES and (bare or highest > 6))
    if is_like_a_die or not is_run(values) or (bare and (values[0] > 1 or len(values) < 8)):
        raise _rows_or_outcomes(table, column)
    return False


def _rows_or_outcomes(table: Table, column: Column) -> MurmelError:
    return table.doubt(
        _(
            "Column {name} may number the rows, or list the outcomes of a tally. "
            "For a tally choose it too, and else leave it out.",
            name=names([column]),
        )
    )


def is_blank_form(table: Table, throws: list[Column]) -> bool:
    """Whether all that is there is row numbers, outcomes or sums, which wait for the throws."""
    values = throws[0].wholes
    if len(throws) > 1 or not values:
        return False
    if table.empty and throws[0].role is Role.SUM and not any(values):
        return True
    is_awaited = any(role(title) not in (Role.OTHER, Role.GROUP) for title in table.empty)
    is_numbering = throws[0].role in NUMBERING and len(values) > 6
    return is_run(values) and len(values) > 2 and (is_awaited or is_numbering)
