"""Outcomes that are written in words: heads and tails, or the game's symbols."""

from collections import Counter
from dataclasses import replace

from murmel.chance.fit.models import COIN
from murmel.tallies.reading import cells
from murmel.tallies.reading.header_words import Role, role, words
from murmel.tallies.reading.sheet import Row, Sheet


def with_words(sheet: Sheet) -> Sheet:
    """The sheet with its outcomes marked as a `Word`. Above figures, such a word is a header."""
    top = sheet.rows[:200]
    said = {cell for cell in {cell for row in top for cell in row} if cells.outcome(cell)}
    found = [(at, p) for at, row in enumerate(top) for p, cell in enumerate(row) if cell in said]
    if len(found) < 2 or not _is_meant(said, top):
        return sheet
    first = found[0][0]
    start = first + _is_header(top[first], top[first + 1 : first + 2])
    named = Counter(place for at, place in found if at >= start)
    figures = Counter(
        p for row in top[start:] for p, c in enumerate(row[:2000]) if cells.is_figure(c)
    )
    headed = {place for place, n in figures.items() if n >= named[place]}
    marked = {c: cells.Word(c) for c in {c for row in sheet.rows for c in row} if cells.outcome(c)}
    rows = [
        [cell if place in headed else marked.get(cell, cell) for place, cell in enumerate(row)]
        for row in sheet.rows[start:]
    ]
    return replace(sheet, rows=sheet.rows[:start] + rows)


def _is_meant(said: set[str], rows: list[Row]) -> bool:
    """An F among other letters is no side of a coin, unless there is a P too."""
    letters = {
        cell.lower() for row in rows[1:] for cell in row if len(cell) == 1 and cell.isalpha()
    }
    spelt = {cell.lower() for cell in said}
    return max(map(len, said)) > 1 or letters <= spelt or any(spelt >= {*p} for p in cells.LETTERS)


def _is_header(row: Row, below: list[Row]) -> bool:
    """In French a die's “face” is also heads, and in German “Zahl” is tails."""
    said = [cell for cell in row if cells.outcome(cell)]
    if any(map(cells.is_number, row)) or len(set(said)) < len(said):
        return False
    others = [cell for cell in row if cell not in said and len(words(cell)) == 1]
    has_figures = any(cells.is_number(cell) for row in below for cell in row)
    return any(role(cell) is not Role.UNKNOWN for cell in others + said * has_figures)


def words_on_top(header: Row, below: list[Row]) -> Row | None:
    """A header such as “Group, Heads, Number of tails” with its outcomes bare, if it is one."""
    bare = list(header)
    for at, cell in enumerate(header[:50]):
        said = [w for w in words(cell) if cells.outcome(w) and (len(w) > 1 or cell == w.upper())]
        is_stick = words(cell)[-1:] in (["a"], ["b"], ["1"], ["2"])
        if len(said) == 1 and role(cell) is not Role.DERIVED and not is_stick:
            bare[at] = cells.Word(cell if cells.outcome(cell) else said[0])
    named = [cells.outcome(cell) for cell in bare if isinstance(cell, cells.Word)]
    letters = [cell for cell in header if len(cell) == 1 and cell.isalpha()]
    if any(map(cells.outcome, letters)) and not all(map(cells.outcome, letters)) and letters[2:]:
        return None  # initials
    is_one_kind = len({outcome in COIN for outcome in named}) == 1
    # Beside a column of pips, they are the names of groups.
    has_pips = bare[:1] == header[:1] != [] and role(header[0]) in (Role.PIPS, Role.SUM, Role.STICK)
    if has_pips and not isinstance(bare[0], cells.Word) and any(r[0].isdecimal() for r in below):
        return None
    return bare if is_one_kind and len(set(named)) == len(named) > 1 else None
