"""The throws or counts in a column. A cell that is neither is named, with its line."""

import math
import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from murmel.tallies.reading import cells
from murmel.tallies.reading.apostrophes import unguarded
from murmel.tallies.reading.header_words import Role
from murmel.tallies.reading.sheet import quoted
from murmel.tallies.reading.table import Column, Table, names
from murmel.text import MurmelError, _

MOST_COUNT = 10**12
HIGHEST = 100  # the largest ordinary die


def throws_in(table: Table, column: Column, single: bool = False) -> list[Any]:
    """Each cell's throw, or None where there is none."""
    read: Callable[[str], Any] = cells.whole
    advice = _("Write the pips as a whole number, such as 2.")
    if column.holds_words and not single:
        read, advice = cells.outcome, _("Write heads or tails, or the name of a symbol.")
    elif column.holds_pairs and not single:
        read, advice = cells.pair, _("Write both sticks as in the other lines, such as 2+1.")
    values = {cell: read(cell) for cell in dict.fromkeys(column.cells)}
    gaps = [cell for cell, value in values.items() if cell and value is None]
    for cell in gaps:
        if not cells.is_missing(cell):
            raise table.typo(column, column.cells.index(cell), advice)
    note = _("In column {name}, {marks} is taken for no throw.")
    table.note(note, name=[names([column])], marks=list(map(quoted, gaps)))
    return list(map(values.__getitem__, column.cells))


def counts_in(table: Table, column: Column, checked: bool = False) -> list[int]:
    """Each cell's count. `checked` says that figures in another column confirm tally marks."""
    is_marks = column.holds_marks
    decimals = all(re.fullmatch(r"\d+[.,]000", cell) for cell in column.filled)
    values = {}
    for cell in dict.fromkeys(column.cells):
        bundles = cells.marks(cell.replace("1", "|") if is_marks else cell, is_marks) or []
        value = sum(bundles) or (cells.whole if decimals and cell else cells.count)(cell)
        advice = _("A count is a whole number, 0 or more, or a row of tally marks.")
        if 4 in bundles[:-1] and not checked:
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


def check_range(
    table: Table, read: dict[Column, list[Any]], highest: int | None, once: bool
) -> None:
    """Refuse a number that no stick or die of the class can have shown."""
    seen: Counter[int] = Counter()
    for values in read.values():
        for value, n in Counter(values).items():
            for pips in numbers_in(value):
                seen[pips] = 1 if once else seen[pips] + n
    top, high = max(seen, default=0), sum(n for value, n in seen.items() if value > 20)
    is_d100 = top > 66 or (seen.total() > 9 and any(value % 10 > 6 for value in seen))
    if highest is None and not once and high > max(1, seen.total() / 4) and not is_d100:
        said = _(
            "Numbers such as {value} may be two throws run together, or sums of many. "
            "Write 2+1 for a pair, or allow them with highest={value}."
        )
        raise MurmelError(said.format(value=top))
    limit = _likely_highest(seen) if highest is None else highest
    if top <= limit:
        return
    for row, line in enumerate(zip(*read.values(), strict=True)):
        for column, throw in zip(read, line, strict=True):
            if (value := max(numbers_in(throw), default=0)) <= limit:
                continue
            if column.role is Role.UNKNOWN and column.wholes[2:] and min(column.wholes) > limit:
                raise table.unclear([column])
            said = _(
                "{cell} is too high, as the other throws stop at {limit}. "
                "Correct it, or allow it with highest={value}."
            )
            said += " " + _("Put spaces between several throws.") if value > HIGHEST else ""
            cell = quoted(column.cells[row])
            raise table.fault(column, row, said.format(cell=cell, limit=limit, value=value))


def numbers_in(value: Any) -> tuple[int, ...]:
    """The one or two numbers of a throw; none of a word or an empty cell."""
    return value if isinstance(value, tuple) else (value,) if isinstance(value, int) else ()


def _likely_highest(seen: Counter[int]) -> int:
    """Above it, a number is rare, half as high again, and very unlikely from so large a die.

    So 33 among throws of 0 to 3 is a typo. A 4 passes, because an edition may have such a face.
    """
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
