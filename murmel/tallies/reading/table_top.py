"""The top of a table: its titles, its header, and which way round it lies."""

import re
from enum import Enum, auto
from itertools import takewhile

from murmel.tallies.reading import cells
from murmel.tallies.reading.figures import Use, ascends, figures_may_be, is_run
from murmel.tallies.reading.header_words import (
    NUMBERING,
    OF_THROWS,
    Role,
    meaning,
    role,
    summary,
    words,
)
from murmel.tallies.reading.sheet import Row
from murmel.tallies.reading.table import Wishes

_KNOWN = (*OF_THROWS, Role.COUNT, Role.ONE_GROUP)
_FIRST_ROWS = 40
_SPELLINGS = (
    "zero zeros null nullen,one ones un eins einsen,two twos deux zwei zweien,"
    "three threes trois drei dreien,four fours quatre vier vieren,five fives cinq funf funfen,"
    "six sixes sechs sechsen"
)
_SPELT = {word: pips for pips, each in enumerate(_SPELLINGS.split(",")) for word in each.split()}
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
    return sum(role(cell) in _KNOWN and len(words(cell)) <= 3 for cell in filled(row))


def figures_on_top(row: Row) -> tuple[int, list[int]] | None:
    """If a row counts up like a header, 0 1 2 3: where the figures start, and the figures."""
    start = next((at for at, cell in enumerate(row) if cells.whole(cell) is not None), 0)
    wholes = takewhile(lambda value: value is not None, map(cells.whole, row[start:]))
    run = [value or 0 for value in wholes]
    rest = filled(row[start + len(run) :])
    if (len(run) < 2 and row != ["", "0"]) or has_number(rest):
        return None
    if any(is_corner(cell) or "\\" in cell for cell in row[:start]) and len(run) > 2:
        # An outcome that nobody threw may be left out.
        return (start, run) if ascends(run) or ascends(run[::-1]) else None
    counts_up = run[0] <= 3 and is_run(run)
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
        over = [*upper, ""][lower.index(filled(lower)[0]) : len(lower)]
        is_under_merged_cells = len(filled(lower)) > 1 and "" in lower and "" in over
        if known(upper) >= min(width, 2) and not is_under_merged_cells:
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
    is_worded = any(role(cell) not in (Role.UNKNOWN, Role.ONE_GROUP) for cell in corner)
    is_heading = is_worded or re.search(r"[\\/]|^\+$", last)
    one_stick_a_row = meaning(last).side is not None and len(rows) - at == 2
    is_data = cells.is_date(last) or one_stick_a_row or rows[at + 1][:start] == rows[at][:start]
    under_words = at and len(filled(rows[at - 1])) >= max(len(filled(rows[at])) - 1, 2)
    if is_heading and not is_data and not (under_words and known(rows[at - 1])):
        return True
    if under_words:
        return False
    if start and not corner:
        return bool(filled(rows[at + 1][:start])) or len(run) > 4
    is_over_counts = any((cells.whole(cell) or 0) > 6 for cell in rows[at + 1]) and run[0] == 0
    return len(run) > 4 - (is_over_counts or (not corner and len(rows) - at == 2))


def looks_like_typo(header: str, alone: bool) -> bool:
    """Whether a supposed header may well be a first throw that was mistyped."""
    if role(header) is not Role.UNKNOWN or not header:
        return False
    if cells.folded(header) in _SPELT or re.fullmatch(r"[\W\d_oOlI]{1,4}", header):
        return True
    return alone and (len(header) < 3 or bool(re.fullmatch(r"\d(.{0,4}|\S*)", header)))


class Lie(Enum):
    UPRIGHT = auto()
    SIDEWAYS = auto()  # the headers run down the side
    ACROSS = auto()  # a tally, with its outcomes along the top
    A_DOWN = auto()
    B_DOWN = auto()
    UNCLEAR = auto()


def lie_of(header: Row, above: Row, body: list[Row], wishes: Wishes) -> Lie:
    found = figures_on_top(header)
    if not found:
        return _headers_down_the_side([header, *body[:4]]) if len(body) < 5 else Lie.UPRIGHT
    start, top = found
    corner, title = "".join(filled(header[:start])[-1:]), " ".join(filled(above))
    rows = [row for row in body[:200] if start <= len(row)]
    labels = filled([row[start - 1] for row in rows if start])
    side = [cells.whole(label) for label in labels if not summary(label)]
    lie = _with_numbers_down(corner, top, side) if side and None not in side else None
    if lie is Lie.A_DOWN or (lie is Lie.UNCLEAR and wishes.tally):
        return _crossed(corner, title, rows, start)
    lie = lie or _as_labels_say(corner, title, [*map(role, labels)], wishes.tally)
    lie = lie or _as_figures_say(corner, top, rows, start)
    is_told = wishes.columns is not None or wishes.tally is not None
    return Lie.UPRIGHT if lie is Lie.UNCLEAR and is_told else lie


def _with_numbers_down(corner: str, top: list[int], side: list[int | None]) -> Lie | None:
    """They are the other stick's pips, or those of a tally of numbered groups, or row numbers."""
    first, *others = re.split(r"[\\/]", corner)
    if role(first) is Role.STICK and len(side) <= 21:
        return Lie.A_DOWN
    if side == top and role(corner) is not Role.GROUP:
        return Lie.UNCLEAR if top[0] and corner and not others else Lie.A_DOWN
    return None if role(corner) in (Role.GROUP, Role.OTHER) else Lie.UPRIGHT


def _as_labels_say(corner: str, title: str, roles: list[Role], tally: bool | None) -> Lie | None:
    is_list = Role.STICK in roles or Role.PIPS in roles or roles == [Role.SUM]
    if is_list and (role(corner) in NUMBERING or meaning(corner).side is not None):
        return Lie.SIDEWAYS
    if tally is not None:
        return Lie.ACROSS if tally else Lie.UPRIGHT
    is_titled = role(title) in (Role.PIPS, Role.SUM) and len(words(title)) <= 3
    is_said = role(corner) in (Role.PIPS, Role.SUM, Role.STICK) or Role.COUNT in roles
    return Lie.ACROSS if is_list or is_titled or is_said else None


def _as_figures_say(corner: str, top: list[int], rows: list[Row], start: int) -> Lie:
    rows = [row for row in rows if not start or not summary(row[start - 1])]
    series = [[cells.count(cell) or 0 for cell in row[start : start + len(top)]] for row in rows]
    use = figures_may_be(corner, top, series, [])
    if use is Use.OUTCOMES or top != list(range(1, len(top) + 1)):
        return Lie.ACROSS
    return Lie.UPRIGHT if start and (use is Use.NUMBERING or len(top) == 10) else Lie.UNCLEAR


def _crossed(corner: str, title: str, rows: list[Row], start: int) -> Lie:
    beside = [cell for row in rows for cell in filled(row[: start - 1])]
    for label in (re.split(r"[\\/]", corner)[0], *beside[:1]):
        if meaning(label).side is not None:
            return Lie.B_DOWN if meaning(label).side else Lie.A_DOWN
    return Lie.B_DOWN if meaning(title).side == 0 and len(words(title)) <= 2 else Lie.A_DOWN


def _headers_down_the_side(rows: list[Row]) -> Lie:
    """As in a row for stick A above one for stick B, or a row of pips above one of counts."""
    rows = [filled(row) for row in rows if row]
    if len(rows) < 2 or not all(map(cells.is_number, rows[0][1:2])):
        return Lie.UPRIGHT
    said = [meaning(row[0]) for row in rows if len(row) > 2]
    roles = [each.role for each in said]
    if sorted(each.side for each in said if each.side is not None) == [0, 1] and rows[0][2:]:
        return Lie.SIDEWAYS
    return Lie.ACROSS if Role.COUNT in roles[1:] and roles[0] in OF_THROWS else Lie.UPRIGHT
