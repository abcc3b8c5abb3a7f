"""The throws or counts in a column. A cell that is neither is named, with its line."""

import re
from typing import Any

from murmel.tallies.reading import cells
from murmel.tallies.reading.apostrophes import unguarded
from murmel.tallies.reading.header_words import words
from murmel.tallies.reading.sheet import quoted
from murmel.tallies.reading.table import Column, Table, names, some
from murmel.text import _

MOST_COUNT = 10**12


def holds_pairs(column: Column) -> bool:
    """Whether the cells are like 2+1. Among single numbers, 3,0 is a three."""
    pairs = [cell for cell in column.sample if cells.pair(cell)]
    sure = sum(cells.whole(cell) is None for cell in pairs)
    singles = sum(cells.whole(cell) is not None for cell in column.sample)
    if all(re.fullmatch(r"\d+,\d", cell) for cell in pairs) and 5 * sure < singles:
        return False
    return sure > 0 and len(pairs) > singles - (len(pairs) - sure)


def throws_in(table: Table, column: Column, single: bool = False) -> list[Any]:
    """Each cell's throw, or None where there is none."""
    as_pairs = not single and holds_pairs(column)
    read = cells.pair if as_pairs else cells.whole
    values = {cell: read(cell) for cell in dict.fromkeys(column.cells)}
    for cell, value in values.items():
        if value is None and not cells.is_missing(cell):
            advice = _("Write the pips as a whole number, such as 2.")
            if as_pairs:
                advice = _("Write both sticks as in the other lines, such as 2+1.")
            raise table.typo(column, column.cells.index(cell), advice)
    if gaps := [quoted(cell) for cell, value in values.items() if cell and value is None]:
        table.notes.append(
            _(
                "In column {name}, {marks} is taken for no throw.",
                name=names([column]),
                marks=some(gaps),
            )
        )
    return list(map(values.__getitem__, column.cells))


def holds_marks(column: Column) -> bool:
    shown = [cell for cell in column.sample if cell != "0"]
    strokes = sum(bool(cells.marks(cell, letters=True)) for cell in shown)
    if 2 * strokes > len(shown):
        return any(len(cell) > 1 or cells.marks(cell) for cell in shown)
    named = {"tally", "strichliste", "marks"}.intersection(words(column.header))
    return (
        bool(named)
        and all(not cell.strip("1 ") for cell in shown)
        and any("111" in cell for cell in shown)
    )


def counts_in(table: Table, column: Column, checked: bool = False) -> list[int]:
    """Each cell's count. `checked` says that figures in another column confirm tally marks."""
    is_marks = holds_marks(column)
    decimals = all(re.fullmatch(r"\d+[.,]000", cell) for cell in column.filled)
    values = {}
    for cell in dict.fromkeys(column.cells):
        bundles = cells.marks(cell.replace("1", "|") if is_marks else cell, is_marks)
        value = (
            sum(bundles)
            if bundles
            else cells.whole(cell)
            if decimals and cell
            else cells.count(cell)
        )
        advice = _("A count is a whole number, 0 or more, or a row of tally marks.")
        if bundles and 4 in bundles[:-1] and not checked:
            value = None
            advice = _("A bundle of four marks may stand for five. Write the count in figures.")
        if value is None or value > MOST_COUNT:
            raise table.typo(column, column.cells.index(cell), advice)
        values[cell] = value
    return list(map(values.__getitem__, column.cells))


def groups_in(table: Table, labels: list[Column]) -> list[str]:
    """Each row's group. A name that is written once holds for the rows below it."""
    if not labels:
        return [""] * len(table.lines)
    table.notes.append(_("The groups are taken from {names}.", names=names(labels)))
    parts = []
    for column in labels:
        spelling: dict[str, str] = {}
        tidy = {}
        for cell in dict.fromkeys(column.cells):
            name = unguarded(re.sub(r"^(\d+)[.,]0+$", r"\1", cell))
            tidy[cell] = spelling.setdefault(" ".join(name.casefold().split()), name)
        part = list(map(tidy.__getitem__, column.cells))
        if part[0] and "" in tidy and len(column.filled) == len(tidy) - 1:
            for row in range(1, len(part)):
                part[row] = part[row] or part[row - 1]
            table.notes.append(_("A line without a group belongs to the group above it."))
        parts.append(part)
    varying = [part for part in parts if len(set(part)) > 1] or parts[-1:]
    if len(varying) == 1:
        return varying[0]
    return [", ".join(filter(None, row)) for row in zip(*varying, strict=True)]
