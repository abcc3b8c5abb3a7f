"""What a table's numbers are: a list of throws or a tally. In doubt, the caller is asked.

Exactly two columns of throws are the two sticks, unless their headers name groups or pupils, or
they have other headers and differ in length by two or more. One column, or three and more, are
single values.
"""

from dataclasses import dataclass, field
from itertools import accumulate

from murmel.tallies.reading import cells
from murmel.tallies.reading.column_kinds import check_strays
from murmel.tallies.reading.header_words import Role
from murmel.tallies.reading.numbering import (
    RANGES,
    counts_up,
    is_too_short_to_tell,
    may_list_outcomes,
    once_each,
    without_row_numbers,
)
from murmel.tallies.reading.table import Column, Table
from murmel.tallies.reading.table_top import ascends
from murmel.tallies.reading.values import holds_marks, holds_pairs
from murmel.text import _

_FIRM = (Role.STICK, Role.PIPS, Role.SUM)


@dataclass
class Layout:
    throws: list[Column]  # in a tally, the outcomes
    counts: list[Column] = field(default_factory=list)
    sums: list[Column] = field(default_factory=list)  # of the throws in each row
    totals: list[Column] = field(default_factory=list)  # of the counts in each row


def find_layout(
    table: Table, numbers: list[Column], labels: list[Column], chosen: bool, pairs: bool | None
) -> Layout:
    if table.crossed:
        return _with_counts(numbers[:1], numbers[1:])
    if not chosen:
        numbers = without_row_numbers(table, numbers)
        _check_one_table(table, numbers)
    counts = [c for c in numbers if c.role is Role.COUNT or holds_marks(c)]
    if counts:
        return _long_tally(table, numbers, counts, chosen)
    named = [c for c in numbers if c.role not in (Role.ONE_GROUP, Role.SUM)]
    if [c.role for c in named] == [Role.PIPS] and Role.ONE_GROUP in (c.role for c in numbers):
        return _with_counts(named, [column for column in numbers if column is not named[0]])
    if pairs and chosen and len(numbers) == 2 and not holds_pairs(numbers[0]):
        return _list(table, numbers, chosen)  # two sticks, however much they look like a tally
    if len(numbers) > 1 and _lists_outcomes(numbers, labels, chosen):
        return _with_counts(numbers[:1], numbers[1:])
    if chosen and len(numbers) == 2 and may_list_outcomes(numbers[1], numbers[:1]):
        return Layout(numbers[1:], numbers[:1])  # the counts come first
    if len(numbers) == 3 and _lists_pairs(numbers, labels):
        return Layout(numbers[:2], numbers[2:])
    return _list(table, numbers, chosen)


def _with_counts(outcomes: list[Column], others: list[Column]) -> Layout:
    counts = [column for column in others if column.role is not Role.SUM] or others[:1]
    if len(counts) > 2 and len(counts[-1].wholes) > 3 and _adds_up(counts) == 1:
        counts.pop()  # a total, whatever its header says
    kept = set(counts)
    return Layout(outcomes, counts, totals=[column for column in others if column not in kept])


def _check_one_table(table: Table, numbers: list[Column]) -> None:
    """Refuse a second table beside the first, such as a tally beside the throws it counts."""
    blocks: dict[int, list[Column]] = {}
    for column in numbers:
        blocks.setdefault(column.block, []).append(column)
    if len(blocks) < 2 or all(len(block) == 1 for block in blocks.values()):
        return
    if all(c.side is not None or c.role in (Role.ONE_GROUP, Role.SUM) for c in numbers[1:]):
        return
    if (
        len({len(block[0].filled) for block in blocks.values()}) > 1
        or sum(len(b) > 1 for b in blocks.values()) > 1
    ):
        raise table.doubt(_("There seem to be several tables side by side."))


def _long_tally(table: Table, numbers: list[Column], counts: list[Column], chosen: bool) -> Layout:
    counts = [c for c in numbers if c in counts or c.role is Role.ONE_GROUP]
    keys = [column for column in numbers if column not in counts]
    totals = [c for c in keys[1:] if c.role is Role.SUM and c.place > counts[0].place]
    keys = [column for column in keys if column not in totals]
    if len(counts) == len(totals) == 1 and holds_marks(counts[0]):
        counts.append(totals.pop())
        counts[0].role = counts[1].role = Role.COUNT
    sums = [column for column in keys[2:] if column.role in (Role.SUM, Role.PIPS)]
    keys = [column for column in keys if column not in sums]
    if not keys:
        raise table.doubt(_("There are counts, but no column of pips that says what was counted."))
    are_sticks = {key.role for key in keys} in ({Role.STICK}, {Role.UNKNOWN}, {Role.THROW})
    if len(keys) == 2 and keys[0].role is not Role.STICK and len(keys[0].wholes) > 2:
        are_sticks &= not ascends(keys[0].wholes)  # in a tally of pairs, a stick's pips recur
    if len(keys) > 2 or (len(keys) == 2 and not are_sticks and not chosen):
        raise table.unclear(keys)
    return Layout(keys if chosen else a_then_b(keys), counts, sums, totals)


def a_then_b(columns: list[Column]) -> list[Column]:
    return columns[::-1] if [column.side for column in columns] == [1, 0] else columns


def _lists_outcomes(numbers: list[Column], labels: list[Column], chosen: bool) -> bool:
    """Whether the first column lists outcomes, and the others count them without saying so."""
    first, *others = numbers
    roles = {column.role for column in others}
    of_groups = Role.ONE_GROUP in roles and roles <= {Role.ONE_GROUP, Role.SUM}
    rising = (
        len(first.wholes)
        if ascends(first.wholes) and len(first.wholes) >= len(first.cells) - 1
        else 0
    )
    if first.role in (Role.PIPS, Role.SUM) or (first.role is Role.STICK and first.side is None):
        if roles & {Role.STICK, Role.PIPS}:
            is_their_sum = len(others) == 2 and _adds_up([*others, first]) > 0.75
            return rising > (4 if first.role is Role.STICK else 3) and not is_their_sum
        least = 2 if roles == {Role.THROW} else 4
        return of_groups or rising > 2 or once_each([first], labels, least)
    if first.role is Role.STICK:
        return of_groups and rising > 2
    if first.role is Role.ONE_GROUP:
        return False
    if holds_pairs(first):
        return of_groups and not holds_pairs(others[0])
    is_high = max(others[0].wholes, default=0) > 20
    if chosen and (is_too_short_to_tell(first, others) or may_list_outcomes(first, others)):
        return True
    return rising > 3 and (chosen or is_high or (first.wholes[0], first.wholes[-1]) in RANGES)


def _lists_pairs(numbers: list[Column], labels: list[Column]) -> bool:
    """Whether three columns are stick A, stick B and a count that its header does not announce."""
    first, second, third = numbers
    if third.role not in (Role.UNKNOWN, Role.THROW, Role.SUM) or _adds_up(numbers) > 0.5:
        return False
    if first.role is second.role is Role.STICK and third.role is Role.THROW:
        return once_each([first, second], labels, 4)
    rows = list(zip(first.wholes, second.wholes, strict=False))
    return len(rows) > 8 and (
        rows == sorted(set(rows)) or rows == sorted(set(rows), key=lambda row: row[::-1])
    )


def _adds_up(numbers: list[Column]) -> float:
    """In what share of the rows the last number is the sum of the others."""
    rows = zip(*(map(cells.whole, column.cells[:1000]) for column in numbers), strict=True)
    right = [sum(filter(None, parts)) == last for *parts, last in rows if any(parts)]
    return sum(right) / max(len(right), 1)


def _list(table: Table, numbers: list[Column], chosen: bool) -> Layout:
    throws = [column for column in numbers if column.role is not Role.SUM] or numbers
    paired = [column for column in throws[:3] if holds_pairs(column)]
    if sum(c.role is Role.STICK for c in throws) == 2 or (len(paired), len(throws)) == (1, 2):
        throws = [c for c in throws if c.role is not Role.PIPS or c in paired]
    may_be_sum = len(throws) > 2 and throws[-1].role in (Role.UNKNOWN, Role.PIPS)
    if may_be_sum and len(table.lines) > 2 and _adds_up(throws) >= 0.75:
        throws = throws[:-1]
    taken = set(throws)
    sums = [column for column in numbers if column not in taken]
    if not chosen and len(numbers) > 1:
        _check_alike(table, throws, sums)
    return Layout(throws if chosen else a_then_b(throws), sums=sums)


def _check_alike(table: Table, throws: list[Column], sums: list[Column]) -> None:
    """Refuse columns that do not all look like throws."""
    if len(throws) == 1 and not holds_pairs(throws[0]):
        if sums[0].wholes not in (throws[0].wholes, list(accumulate(throws[0].wholes))):
            raise table.unclear([*throws, *sums])
        return
    check_strays(table, throws)
    worded = [column for column in throws if column.header and not cells.is_number(column.header)]
    if worded and sum(column.header.isdecimal() for column in throws) > 2:
        raise table.unclear(worded)  # a typo among the figures along the top
    if len({Role.UNKNOWN if c.role is Role.ONE_GROUP else c.role for c in throws}) > 1:
        raise table.unclear([c for c in throws if c.role not in _FIRM] or throws)
    for column in throws[:2] + throws[-1:]:
        # Sorted or cycling numbers are those of groups or rows, and hardly throws.
        is_regular = counts_up(column.wholes) or (len(set(column.wholes)) == 1 and len(throws) > 2)
        if column.role is Role.UNKNOWN and len(column.wholes) > 7 and is_regular:
            raise table.unclear([column])
