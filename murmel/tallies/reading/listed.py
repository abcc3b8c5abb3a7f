"""Tables that list the throws one by one."""

from collections import Counter
from typing import Any

from murmel.tallies.reading.header_words import Role
from murmel.tallies.reading.layout import Layout, a_then_b
from murmel.tallies.reading.outliers import check_range
from murmel.tallies.reading.table import Column, Table, names, some
from murmel.tallies.reading.totals import check_sums, check_totals
from murmel.tallies.reading.values import holds_pairs, throws_in
from murmel.text import MurmelError, _

Rows = list[tuple[str, Any]]


def read_list(
    table: Table, layout: Layout, groups: list[str], pairs: bool | None, highest: int | None
) -> Rows:
    """The (group, throw) rows, line by line and from left to right."""
    columns = layout.throws
    sets = _sets(table, columns, pairs)
    read = {c: throws_in(table, c, single=len(each) == 2) for each in sets for c in each}
    check_range(table, read, highest)
    throws = [both(table, each, read) for each in sets]
    sums = {}
    for column in layout.sums:
        parts = [read[c] for c in columns]
        if len(layout.sums) == len(sets) > 1:  # each group has its own sums
            parts = [throws[layout.sums.index(column)]]
        sums[column] = check_sums(table, column, parts)
    check_totals(table, read | sums, tally=False)
    owners = _owners(sets, any(groups))
    table.notes.insert(0, _how(sets, owners))
    if len(sets) == 1:
        rows = list(zip(groups, throws[0], strict=True))
    else:
        rows = [
            (", ".join(filter(None, (group, owner))), throw)
            for group, *line in zip(groups, *throws, strict=True)
            for owner, throw in zip(owners, line, strict=True)
        ]
    empty = (
        [
            line
            for line, *row in zip(table.lines, *throws, strict=True)
            if row.count(None) == len(row)
        ]
        if all(None in each for each in throws)
        else []
    )
    if empty and not table.turned:
        table.notes.append(
            _(
                "Set aside, as they hold no throw (lines: {lines}).",
                lines=some(list(map(str, empty))),
            )
        )
    return [row for row in rows if row[1] is not None]


def both(table: Table, columns: list[Column], read: dict[Column, list[Any]]) -> list[Any]:
    """One column's throws, or two columns' as pairs."""
    if len(columns) == 1:
        return read[columns[0]]
    first, second = (read[column] for column in columns)
    if None not in first and None not in second:
        return list(zip(first, second, strict=True))
    for row, (a, b) in enumerate(zip(first, second, strict=True)):
        if (a is None) != (b is None):
            raise MurmelError(
                _(
                    "{where}: one of the two sticks is missing. Fill it in. If the two columns "
                    "are two groups, head them “Group 1” and “Group 2”, or pass pairs=False.",
                    where=table.where(columns[b is None], row),
                )
            )
    return [None if a is None else (a, b) for a, b in zip(first, second, strict=True)]


def _sets(table: Table, columns: list[Column], pairs: bool | None) -> list[list[Column]]:
    """The columns, each alone or two by two."""
    twos = [columns[at : at + 2] for at in range(0, len(columns), 2)]
    in_cells = sum(map(holds_pairs, columns))
    if 0 < in_cells < len(columns):
        raise table.doubt(
            _("Some throws give both sticks and others one number. Keep the two kinds apart.")
        )
    if pairs and not in_cells:
        if len(columns) % 2:
            raise table.doubt(_("With pairs=True, each throw needs two columns."))
        return twos
    if len(columns) > 2 and pairs is None and all({c.side for c in two} == {0, 1} for two in twos):
        return [a_then_b(two) for two in twos]
    if len(columns) == 2 and pairs is None and in_cells < 2 and not _are_groups(*columns):
        return twos
    return [[column] for column in columns]


def _are_groups(first: Column, second: Column) -> bool:
    if Role.ONE_GROUP in (first.role, second.role):
        return True
    if first.role is Role.STICK:
        return first.side == second.side and first.owner != second.owner
    return bool(first.header) and abs(len(first.filled) - len(second.filled)) > 1


def _owners(sets: list[list[Column]], has_groups: bool) -> list[str]:
    """The group that each set of columns belongs to."""
    firsts = [each[0] for each in sets]
    if len(sets) == 1 or not any(column.header for column in firsts):
        return [""] * len(sets)
    if len(sets[0]) == 2:
        owners = [column.owner for column in firsts]
        if all(owners) and max(Counter(owners).values()) == 1:
            return owners
        return ["" if has_groups else str(n) for n in range(1, len(sets) + 1)]
    numbered = all(c.role is Role.THROW or c.header.isdecimal() for c in firsts)
    if (has_groups and firsts[0].role is not Role.ONE_GROUP) or (
        numbered and firsts[0].role is Role.THROW
    ):
        return [""] * len(sets)
    return [
        column.owner if column.owner and column.side is None else column.name for column in firsts
    ]


def _how(sets: list[list[Column]], owners: list[str]) -> str:
    columns = names(column for each in sets for column in each)
    if len(sets[0]) == 2 and len(sets) == 1:
        return _(
            "Read as throws of both sticks: stick A in column {a}, stick B in column {b}.",
            a=names(sets[0][:1]),
            b=names(sets[0][1:]),
        )
    if len(sets[0]) == 2:
        return _(
            "Read as throws of both sticks, in columns that go two by two: {names}.", names=columns
        )
    if any(owners):
        return _(
            "Read as one throw in each cell, with a column for each group: {names}.", names=columns
        )
    return _("Read as one throw in each cell (columns: {names}).", names=columns)
