"""From a reading to its throws: every cell is read, and every sum is checked."""

from collections import Counter
from typing import Any

from murmel.chance.fit.models import sides_in
from murmel.tallies.reading import cells
from murmel.tallies.reading.header_words import Role
from murmel.tallies.reading.shapes import Reading
from murmel.tallies.reading.table import Column, Columns, Table, names
from murmel.tallies.reading.totals import check_marks, check_sums, check_totals
from murmel.tallies.reading.values import check_range, counts_in, groups_in, throws_in
from murmel.text import MurmelError, _

Rows = list[tuple[str, Any]]
Tallies = dict[str, Counter[Any]]


def count(table: Table, reading: Reading, highest: int | None) -> tuple[Tallies, Rows | None]:
    """Each group's tally, and for a list the (group, throw) rows in the order written."""
    columns, step = reading.throws, 1 + reading.paired
    if len(columns) % step:
        raise table.doubt(_("With pairs=True, each throw needs two columns."))
    sets = [columns[at : at + step] for at in range(0, len(columns), step)]
    groups = groups_in(table, reading.groups)
    read = {column: throws_in(table, column, single=reading.paired) for column in columns}
    check_range(table, read, highest, once=bool(reading.counts))
    throws = [_paired(table, each, read) for each in sets]
    is_own = len(reading.sums) == len(sets)  # each group has its own sums
    sums = {
        column: check_sums(table, column, [throws[at]] if is_own else throws)
        for at, column in enumerate(reading.sums)
    }
    if reading.counts:
        order, seen = None, _tallied(table, reading, groups, throws[0])
    else:
        check_totals(table, read | sums, tally=False)
        order = _listed(table, sets, groups, throws)
        seen = Counter(order)
    if seen.total() > 10**15:
        raise MurmelError(_("The counts are too high to be real. Check that it is the right file."))
    tallies: Tallies = {}
    for (group, outcome), n in seen.items():
        tallies.setdefault(group, Counter())[outcome] = n
    return tallies, order


def _paired(table: Table, columns: Columns, read: dict[Column, list[Any]]) -> list[Any]:
    if len(columns) == 1:
        return read[columns[0]]
    pairs = list(zip(*(read[column] for column in columns), strict=True))
    gaps = [pair for pair in dict.fromkeys(pairs) if None in pair]
    for gap in gaps:
        if gap != (None, None):
            advice = _(
                "one of the two sticks is missing. Fill it in. If the two columns "
                "are two groups, head them “Group 1” and “Group 2”, or pass pairs=False."
            )
            raise table.fault(columns[gap.index(None)], pairs.index(gap), advice)
    return [None if None in pair else pair for pair in pairs] if gaps else pairs


def _listed(table: Table, sets: list[Columns], groups: list[str], throws: list[list[Any]]) -> Rows:
    owners = _owners(sets, any(groups))
    columns = [column for each in sets for column in each]
    if len(columns) == len(sets[0]) == 2:
        how = _("Read as throws of both sticks: stick A in column {a}, stick B in column {b}.")
    elif len(sets[0]) == 2:
        how = _("Read as throws of both sticks, in columns that go two by two: {names}.")
    elif any(owners):
        how = _("Read as one throw in each cell, with a column for each group: {names}.")
    else:
        how = _("Read as one throw in each cell (columns: {names}).")
    a, b = names(columns[:1]), names(columns[1:2])
    table.notes.insert(0, how.format(names=names(columns), a=a, b=b))
    if all(None in each for each in throws) and not table.turned:
        lines = zip(table.lines, *throws, strict=True)
        empty = [str(line) for line, *row in lines if row.count(None) == len(row)]
        table.note(_("Set aside, as they hold no throw (lines: {lines})."), lines=empty)
    if len(sets) == 1:  # the usual case, and much quicker
        return [row for row in zip(groups, throws[0], strict=True) if row[1] is not None]
    return [
        (_joined(group, owner), throw)
        for group, *line in zip(groups, *throws, strict=True)
        for owner, throw in zip(owners, line, strict=True)
        if throw is not None
    ]


def _owners(sets: list[Columns], has_groups: bool) -> list[str]:
    """The group that each set of columns belongs to."""
    firsts = [each[0] for each in sets]
    if len(sets) == 1 or not any(column.header for column in firsts):
        return [""] * len(sets)
    if len(sets[0]) == 2:
        owners = [column.owner for column in firsts]
        if all(owners) and len(set(owners)) == len(owners):
            return owners
        return ["" if has_groups else str(n) for n in range(1, len(sets) + 1)]
    are_throws = all(c.role is Role.THROW or c.header.isdecimal() for c in firsts)
    is_named = firsts[0].role is Role.ONE_GROUP or any(sides_in(c.header) for c in firsts)
    if (has_groups and not is_named) or (are_throws and firsts[0].role is Role.THROW):
        return [""] * len(sets)
    return [c.owner if c.owner and c.side is None else c.name for c in firsts]


def _tallied(
    table: Table, reading: Reading, groups: list[str], outcomes: list[Any]
) -> Counter[Any]:
    read = {column: counts_in(table, column) for column in reading.counts}
    again = {
        m: check_marks(table, m, c, read[c]) for m, c in zip(reading.marks, read, strict=False)
    }
    totals = {column: check_sums(table, column, list(read.values())) for column in reading.totals}
    check_totals(table, read | again | totals, tally=True)
    seen: Counter[Any] = Counter()
    for column, counts in read.items():
        is_named = len(read) > 1 or (table.turned and column.role is Role.UNKNOWN)
        owner = column.name if column.role is Role.ONE_GROUP or (column.header and is_named) else ""
        for row, (group, outcome, n) in enumerate(zip(groups, outcomes, counts, strict=True)):
            if outcome is None and n:
                advice = _("a count has no pips beside it. Say what was counted.")
                raise table.fault(column, row, advice)
            if outcome is not None and table.crossed:
                seen[group, _crossing(table, column, outcome)] += n
            elif outcome is not None:
                seen[_joined(group, owner), outcome] += n
    if table.crossed and len(seen) > 8 and all(n == sum(x) for (_group, x), n in seen.items()):
        raise MurmelError(_("This is the table of the sums of two sticks. It holds no throws."))
    table.notes.insert(0, _how_tallied(table, reading))
    rows = Counter(zip(groups, outcomes, strict=True))
    twice = dict.fromkeys(str(x) for (_group, x), n in rows.items() if n > 1 and x is not None)
    table.note(_("Listed more than once, and added up: {outcomes}."), outcomes=list(twice))
    return seen


def _joined(group: str, owner: str) -> str:
    return f"{group}, {owner}" if group and owner else group or owner


def _crossing(table: Table, column: Column, down: Any) -> tuple[int, int]:
    top = cells.whole(column.header)
    if top is None or not isinstance(down, int):
        raise table.unclear([column])
    return (top, down) if table.b_down else (down, top)


def _how_tallied(table: Table, reading: Reading) -> str:
    if table.crossed:
        how = _("Read as a tally of both sticks: {down} down the side, {top} along the top.")
        return how.format(down="AB"[table.b_down], top="BA"[table.b_down])
    if table.turned:
        return _(
            "Read as a tally: the outcomes along the top, and their counts in the lines below."
        )
    how = _("Read as a tally: the outcomes in {outcomes}, and their counts in {counts}.")
    return how.format(outcomes=names(reading.throws), counts=names(reading.counts))
