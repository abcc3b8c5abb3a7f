"""The top of a table: its titles, its header, and which way round it lies."""

import re
from itertools import pairwise, takewhile

from murmel.tallies.reading import cells
from murmel.tallies.reading.header_words import Role, meaning, role, summary, words

Row = list[str]

_OF_THROWS = (Role.STICK, Role.PIPS, Role.SUM, Role.THROW, Role.COUNT, Role.ONE_GROUP)
_FIRST_ROWS = 40
_SPELT = {
    word: pips
    for pips, spellings in enumerate(
        [
            "zero zeros null nullen",
            "one ones un eins einsen",
            "two twos deux zwei zweien",
            "three threes trois drei dreien",
            "four fours quatre vier vieren",
            "five fives cinq funf funfen",
            "six sixes sechs sechsen",
        ]
    )
    for word in spellings.split()
}
_COUNTING = {"s", "er", "many", "combien", "nombre", "nb", "viele", "face", "side", "seite", "of"}


def filled(row: Row) -> Row:
    return [cell for cell in row if cell]


def has_number(row: Row) -> bool:
    return any(map(cells.is_number, row))


def is_units(row: Row) -> bool:
    """Whether a row only explains the headers, as with (pips), or is a line of dashes."""
    said = filled(row)
    return len(said) > 1 and all(re.fullmatch(r"-+|\(\D+\)|\[\D+\]", cell) for cell in said)


def known(row: Row) -> int:
    """How many cells are short headers that speak of throws."""
    return sum(role(cell) in _OF_THROWS and len(words(cell)) <= 3 for cell in filled(row))


def figures_on_top(row: Row) -> tuple[int, list[int]] | None:
    """If a row counts up like a header, 0 1 2 3: where the figures start, and the figures."""
    start = next((at for at, cell in enumerate(row) if cells.whole(cell) is not None), 0)
    run = [
        value
        for value in takewhile(lambda v: v is not None, map(cells.whole, row[start:]))
        if value is not None
    ]
    rest = filled(row[start + len(run) :])
    if (len(run) < 2 and row != ["", "0"]) or has_number(rest):
        return None
    if any(is_corner(cell) for cell in row[:start]) and len(run) > 2:
        # An outcome that nobody threw may be left out.
        return (start, run) if ascends(run) or ascends(run[::-1]) else None
    counts_up = run[0] <= 3 and run == list(range(run[0], run[0] + len(run)))
    return (start, run) if counts_up and Role.UNKNOWN not in map(role, rest) else None


def is_corner(cell: str) -> bool:
    """Whether a cell is a bare "group", "name" or "pips", which heads names and is none."""
    return role(cell) in (Role.GROUP, Role.OTHER, Role.PIPS, Role.SUM) and len(words(cell)) < 3


def as_figures(header: Row) -> Row | None:
    """A header such as "How many 1s?", "How many 2s?"… with the figures alone, if it is one."""
    if len(header) > 50 or not header or role(header[0]) in (Role.PIPS, Role.SUM):
        return None
    bare, wordings = list(header), set()
    for at, cell in enumerate(header):
        said = [str(_SPELT.get(word, word)) for word in words(cell)]
        figures = [word for word in said if word.isdecimal()]
        if len(figures) == 1:
            bare[at] = figures[0]
            wordings.add(" ".join(word for word in said if not word.isdecimal()))
    found = figures_on_top(bare)
    if bare == header or len(wordings) != 1 or not found or len(found[1]) < 4:
        return None
    (wording,) = wordings
    kinds = [Role.COUNT] if found[1][0] == 1 else [Role.COUNT, Role.PIPS, Role.SUM]
    return bare if not wording or role(wording) in kinds or _COUNTING & {*wording.split()} else None


def find(rows: list[Row], lines: list[int]) -> tuple[int | None, int]:
    """Which row is the header, if any, and which is the first below the titles and header."""
    first = _first_figures(rows, lines)
    if first == len(rows):
        return 0, 1
    width = max(len(filled(row)) for row in rows[first : first + _FIRST_ROWS])
    if is_header_of_figures(rows, first):
        return first, first + 1
    fitting = [at for at in range(first) if _fits(rows[at], width)]
    if not fitting:
        return None, first
    last = fitting[-1]
    if len(fitting) > 1 and not known(rows[last]):
        upper, lower = rows[fitting[-2]], rows[last]
        under_merged_cells = (
            len(filled(lower)) > 1
            and "" in lower
            and "" in [*upper, ""][: len(lower)][lower.index(filled(lower)[0]) :]
        )
        if known(upper) >= min(width, 2) and not under_merged_cells:
            last = fitting[-2]  # what follows it is a row of typos
    return last, last + 1


def _first_figures(rows: list[Row], lines: list[int]) -> int:
    """The first row with figures, passing over facts above the header, such as "Class: 5"."""
    first = next((at for at, row in enumerate(rows) if has_number(row)), len(rows))
    if any(known(row) > 1 for row in rows[:first]):
        return first
    for at in range(first, min(len(rows) - 1, _FIRST_ROWS)):
        row = filled(rows[at])
        if not has_number(row):
            if known(row) and has_number(rows[at + 1]) and (len(row) > 1 or not first):
                return at + 1
        elif at > first and is_header_of_figures(rows, at):
            return at
        elif not _is_fact(row, lines[at + 1] > lines[at] + 1):
            break
    return first


def _is_fact(row: Row, gap_below: bool) -> bool:
    if len(row) == 1:
        return (cells.whole(row[0]) or 0) > 1900 or row[0].startswith("#")
    if cells.is_number(row[0]) or sum(map(cells.is_number, row)) > max(len(row) // 2, 1):
        return False
    kinds = (Role.GROUP, Role.OTHER, Role.COUNT, Role.THROW)
    return row[0].endswith(":") or row[0].startswith("#") or gap_below or role(row[0]) in kinds


def _fits(row: Row, width: int) -> bool:
    """Whether a row of words can head columns, or is only a title."""
    said = filled(row)
    if said[0].startswith("# ") or is_units(row):
        return False
    if width == 1 or len(said) > 1:
        return True
    return width == 2 and not row[0] and len(words(said[0])) <= 3


def is_header_of_figures(rows: list[Row], at: int) -> bool:
    found = figures_on_top(rows[at])
    if not found or at + 1 == len(rows):
        return False
    start, run = found
    corner = filled(rows[at][:start])
    last = corner[-1] if corner else ""
    is_heading = any(
        role(cell) not in (Role.UNKNOWN, Role.ONE_GROUP) for cell in corner
    ) or re.search(r"[\\/]|^\+$", last)
    one_stick_a_row = meaning(last).side is not None and len(rows) - at == 2
    is_data = cells.is_date(last) or one_stick_a_row or rows[at + 1][:start] == rows[at][:start]
    under_words = at and len(filled(rows[at - 1])) >= max(len(filled(rows[at])) - 1, 2)
    if is_heading and not is_data and not (under_words and known(rows[at - 1])):
        return True
    if under_words:
        return False
    if start and not corner:
        return bool(filled(rows[at + 1][:start])) or len(run) > 4
    return len(run) > 4 or (len(run) == 4 and not corner and len(rows) - at == 2)


def looks_like_typo(header: str, alone: bool) -> bool:
    """Whether a supposed header may well be a first throw that was mistyped."""
    if role(header) is not Role.UNKNOWN or not header:
        return False
    if cells.folded(header) in _SPELT or re.fullmatch(r"[\W\d_oOlI]{1,4}", header):
        return True
    return alone and (len(header) < 3 or bool(re.fullmatch(r"\d(.{0,4}|\S*)", header)))


def may_be_dice_sums(label: str, series: list[list[int]]) -> bool:
    """Whether numbers beside "throw 1, 2, 3…" may be what two dice showed, and not counts."""
    if len(series) > 2 and len(set(map(sum, series))) == 1:
        return False  # every group threw equally often
    is_throw = role(label) is Role.THROW and words(label) not in (["number"], ["nombre"])
    return is_throw and all(2 <= value <= 12 for values in series for value in values)


def labels_down(rows: list[Row], at: int) -> Row:
    """What a column holds in these rows, leaving out totals and means."""
    return [row[at] for row in rows if len(row) > at and row[at] and not summary(row[at])]


def ascends(values: list[int]) -> bool:
    return all(before < after for before, after in pairwise(values))
