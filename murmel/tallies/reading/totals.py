"""Sums and totals are set aside, but first checked against their parts."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

from murmel.tallies.reading import cells
from murmel.tallies.reading.table import Column, Table, Total, names, some
from murmel.tallies.reading.table_top import ascends
from murmel.text import MurmelError, _, number


def pips_of(value: Any) -> int:
    return sum(value) if isinstance(value, tuple) else value or 0


def check_sums(table: Table, column: Column, parts: Sequence[Sequence[Any]]) -> list[int]:
    """Check a column of sums against the other cells of each row, and return the sums."""
    sums = [sum(map(pips_of, row)) for row in zip(*parts, strict=True)]
    stated = {cell: cells.count(cell) for cell in set(column.cells)}
    if list(map(stated.get, column.cells)) != list(accumulate(sums)):  # a running total is fine
        for row, (cell, due) in enumerate(zip(column.cells, sums, strict=True)):
            if stated[cell] == due or cells.is_missing(cell) or cell == cells.FORMULA:
                continue
            if stated[cell] is None:
                raise table.typo(column, row, _("The sum there is {sum}.", sum=number(due)))
            raise MurmelError(
                _(
                    "{where}: the parts add up to {sum}, not {stated}. "
                    "Correct the sum or its parts.",
                    where=table.where(column, row),
                    sum=number(due),
                    stated=number(stated[cell] or 0),
                )
            )
    if cells.FORMULA in stated:
        table.notes.append(
            _("Set aside, as formulas with no result yet: {names}.", names=names([column]))
        )
    else:
        table.notes.append(
            _("The sums in {names} are right, and are set aside.", names=names([column]))
        )
    return sums


def check_totals(table: Table, read: Mapping[Column, Sequence[Any]], tally: bool) -> None:
    """Check each row of totals, against all rows above it or those since the last total.

    Under a list of throws, a total may be that of the pips or the number of throws.
    """
    if not table.totals:
        return
    ways = {column: [[0, *accumulate(map(pips_of, values))]] for column, values in read.items()}
    if not tally:
        for column, values in read.items():
            ways[column].append([0, *accumulate(value is not None for value in values)])
    since = before = 0
    checked = []
    for total in table.totals:
        if total.after != before:
            since, before = before, total.after
        spans = [(since, total.after), (0, total.after if total.after else len(table.lines))]
        due = {
            column: [way[end] - way[start] for way in running for start, end in spans]
            for column, running in ways.items()
        }
        stated = {c: total.cells[c.place] for c in read if c.place < len(total.cells)}
        stated = {
            c: cell for c, cell in stated.items() if cells.is_number(cell) and cell != cells.FORMULA
        }
        for column, cell in stated.items():
            grand = map(sum, zip(*due.values(), strict=True)) if len(stated) == 1 else ()
            if not {cells.count(cell), cells.whole(cell)} & {*due[column], *grand}:
                raise _wrong_total(total, column, due[column][0 if total.after else 1])
        checked.append(bool(stated))
    lines = some([str(total.line) for total in table.totals])
    if not all(checked):
        table.notes.append(_("Totals are set aside (lines: {lines}).", lines=lines))
    elif table.turned:
        table.notes.append(_("The totals at the end of each line are right, and are set aside."))
    else:
        table.notes.append(
            _("The totals are right, and are set aside (lines: {lines}).", lines=lines)
        )


def _wrong_total(total: Total, column: Column, due: int) -> MurmelError:
    return MurmelError(
        _(
            "Line {line}: in {names}, the rows add up to {sum}, not {stated}. "
            "Correct the total or its parts.",
            line=column.line or total.line,
            names=names([column]),
            sum=number(due),
            stated=total.cells[column.place][:20],
        )
    )


def find_bare_total(table: Table, numbers: list[Column]) -> None:
    """Move a last row that has no label, but holds the sum of each column, to the totals."""
    first = table.columns[0]
    ends = [column for column in numbers if column.cells[-1]]
    if not ends or min(len(column.wholes) for column in ends) < 4:
        return
    lasts = [cells.whole(column.cells[-1]) or 0 for column in ends]
    if any(2 * last != sum(column.wholes) for last, column in zip(lasts, ends, strict=True)):
        return
    # Row numbers, outcomes and names stop above a total, but so may a shorter column of throws.
    unlabelled = not first.cells[-1] and all(first.cells[:-1]) and ascends(first.wholes)
    is_no_throw = min(lasts) > (6 if min(len(column.wholes) for column in ends) > 5 else 20)
    if (unlabelled and any(lasts)) or (len(ends) == len(numbers) and is_no_throw):
        row = [""] * (table.columns[-1].place + 1)
        for column in table.columns:
            row[column.place] = column.drop_last()
        for total in table.totals:
            total.after = min(total.after, len(table.lines) - 1)
        table.totals.append(Total(len(table.lines) - 1, table.lines.pop(), row))
        table.columns = [column for column in table.columns if column.filled]
