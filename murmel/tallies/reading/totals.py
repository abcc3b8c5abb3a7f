"""Sums and totals are set aside, but first checked against their parts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from murmel.tallies.reading import cells
from murmel.tallies.reading.figures import ascends
from murmel.tallies.reading.table import Column, Table, Total, names
from murmel.tallies.reading.values import counts_in, numbers_in
from murmel.text import MurmelError, _, number


def pips_of(value: Any) -> int:
    return sum(numbers_in(value))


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
            said = _("the parts add up to {sum}, not {stated}. Correct the sum or its parts.")
            raise table.fault(column, row, said.format(sum=number(due), stated=cell[:20]))
    note = _("The sums in {names} are right, and are set aside.")
    if cells.FORMULA in stated:
        note = _("Set aside, as formulas with no result yet: {names}.")
    table.notes.append(note.format(names=names([column])))
    return sums


def check_marks(table: Table, marks: Column, column: Column, counts: list[int]) -> list[int]:
    """Check tally marks against the counts in figures beside them."""
    for row, (n, again) in enumerate(zip(counts, counts_in(table, marks, True), strict=True)):
        fours = (cells.marks(marks.cells[row], letters=True) or []).count(4)
        if not again <= n <= again + fours:  # a bundle of four may have lost its stroke
            reason = _("{where}: the count is {count}, but {names} gives {other}. Correct either.")
            where, figures = table.where(column, row), {"count": number(n), "other": number(again)}
            raise table.doubt(reason.format(where=where, names=names([marks]), **figures))
    table.notes.append(_("{names} agrees with the counts, and is set aside.", names=names([marks])))
    return counts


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
    since, before, is_checked = 0, 0, True
    for total in table.totals:
        if total.after != before:
            since, before = before, total.after
        spans = [(since, total.after), (0, total.after or len(table.lines))]
        due = {
            column: [way[end] - way[start] for way in running for start, end in spans]
            for column, running in ways.items()
        }
        stated = {c: "".join(total.cells[c.place : c.place + 1]) for c in read}
        stated = {c: x for c, x in stated.items() if cells.is_figure(x) and x != cells.FORMULA}
        for column, cell in stated.items():
            grand = map(sum, zip(*due.values(), strict=True)) if len(stated) == 1 else ()
            if not {cells.count(cell), cells.whole(cell)} & {*due[column], *grand}:
                said = _(
                    "Line {line}: in {names}, the rows add up to {sum}, not {stated}. "
                    "Correct the total or its parts."
                )
                figures = {"sum": number(due[column][not total.after]), "stated": cell[:20]}
                line = column.line or total.line
                raise MurmelError(said.format(line=line, names=names([column]), **figures))
        is_checked &= bool(stated)
    note = _("The totals are right, and are set aside (lines: {lines}).")
    if table.turned:
        note = _("The totals at the end of each line are right, and are set aside.")
    note = note if is_checked else _("Totals are set aside (lines: {lines}).")
    table.note(note, lines=[str(total.line) for total in table.totals])


def find_bare_total(table: Table, numbers: list[Column]) -> bool:
    """Move a last row that has no label, but holds the sum of each column, to the totals."""
    first, ends = table.columns[0], [column for column in numbers if column.cells[-1]]
    lasts = [cells.whole(column.cells[-1]) or 0 for column in ends]
    shortest = min((len(column.wholes) for column in ends), default=0)
    if shortest < 4 or any(2 * n != sum(c.wholes) for n, c in zip(lasts, ends, strict=True)):
        return False
    # Row numbers, outcomes and names stop above a total, but so may a shorter column of throws.
    unlabelled = not first.cells[-1] and all(first.cells[:-1]) and ascends(first.wholes)
    is_no_throw = len(ends) == len(numbers) and min(lasts) > (6 if shortest > 5 else 20)
    if not ((unlabelled and any(lasts)) or is_no_throw):
        return False
    last = {column.place: column.cells[-1] for column in table.columns}
    for total in table.totals:
        total.after = min(total.after, len(table.lines) - 1)
    row = [last.get(place, "") for place in range(max(last) + 1)]
    table.totals.append(Total(len(table.lines) - 1, table.lines.pop(), row))
    table.columns = [replace(c, cells=c.cells[:-1]) for c in table.columns if any(c.cells[:-1])]
    return True
