"""From a sheet to its tables: titles, notes and totals are parted from the rows of throws."""

from collections import Counter
from itertools import pairwise, zip_longest

from murmel.tallies.reading import cells, table_top
from murmel.tallies.reading.apostrophes import unguarded
from murmel.tallies.reading.figures import ascends
from murmel.tallies.reading.header_words import NUMBERING, Role, meaning, role, summary
from murmel.tallies.reading.outcome_words import words_on_top
from murmel.tallies.reading.sheet import MOST_FILES, Row, Sheet, check_shape, quoted
from murmel.tallies.reading.sifting import Aside, sift
from murmel.tallies.reading.table import Column, Table, Wishes, date_for_pair, some
from murmel.tallies.reading.table_top import Lie, filled, has_number, is_corner, looks_like_typo
from murmel.text import MurmelError, _

_TICKS = dict.fromkeys("xX✓✔✗×", "1")  # on a sheet with a column for each outcome


def sections(sheet: Sheet) -> list[Sheet]:
    """The sheet, or its parts if each group has a table of its own under its name."""
    rows = sheet.rows
    alone = [
        at for at, row in enumerate(rows[:-1]) if not row[-1][0].isdecimal() and not any(row[:-1])
    ]
    headers = Counter(tuple(rows[at + 1]) for at in alone)
    starts = [
        at
        for at in alone
        if role(rows[at][-1]) is Role.ONE_GROUP
        or (
            headers[tuple(rows[at + 1])] > 1
            and table_top.known(rows[at + 1])
            and not has_number(rows[at])
        )
    ]
    if not 1 < len(starts) <= MOST_FILES or any(map(has_number, rows[: starts[0]])):
        return [sheet] * _may_hold_throws(rows)
    parts = []
    for start, end in pairwise([*starts, len(rows)]):
        kept = [*range(starts[0])[-40:], *range(start + 1, end)]
        lines = [sheet.lines[at] for at in kept]
        parts.append(Sheet(rows[start][-1].rstrip(" :"), [rows[at] for at in kept], lines))
    return [part for part in parts if _may_hold_throws(part.rows)]


def _may_hold_throws(rows: list[Row]) -> bool:
    """Without figures, a table whose header speaks of throws is read to name its typos."""
    return any(map(has_number, rows)) or (len(rows) > 1 and table_top.known(rows[0]) > 0)


def find_table(sheet: Sheet, wishes: Wishes) -> Table:
    rows, lines = _within_limits(sheet)
    top, first = table_top.find(rows, lines)
    check_shape(len(rows) - first)
    header, start = ([], first) if top is None else (rows[top], top)
    aside = list(zip(lines, rows[:start], strict=False))
    above = aside[-1][1] if aside and header else []
    title = aside[-1][1][0].split() if aside and not header else []
    if any(str(name) in title for name in wishes.columns or []) and len(title) == len(rows[first]):
        header = title  # no title after all, as the caller names its words
        aside.pop()
    outcomes = table_top.as_figures(header) or words_on_top(header, rows[first : first + 9])
    lie = table_top.lie_of(outcomes or header, above, rows[first:], wishes)
    is_numbered = lie is Lie.SIDEWAYS and role(header[0] if header else "") in NUMBERING
    lie = Lie.ACROSS if outcomes and not is_numbered else lie
    table = Table([], [], crossed=lie in (Lie.A_DOWN, Lie.B_DOWN), b_down=lie is Lie.B_DOWN)
    if lie in (Lie.SIDEWAYS, Lie.ACROSS):
        table.across = lie is Lie.ACROSS
        rows = [outcomes or rows[start], *rows[start + 1 :]]
        _turn(table, rows, lines[start:], aside, bool(wishes.tally))
    else:
        body = sift(table, header, rows[first:], lines[first:], aside)
        table.columns = _columns(header, above, body, [])
        used = {column.place for column in table.columns}
        table.empty = [title for place, title in enumerate(header) if title and place not in used]
    table.note(
        _("Set aside as titles, notes or means (lines: {lines}): {texts}."),
        lines=[str(line) for line, row in aside],
        texts=[quoted(" ".join(filled(row))) for line, row in aside],
    )
    if table.columns and wishes.columns is None and wishes.tally is None and not table.turned:
        _check_top(table, header, lines[start], lie)
    return table


def _within_limits(sheet: Sheet) -> tuple[list[Row], list[int]]:
    rows, lines = sheet.rows, sheet.lines
    width = max(map(len, rows))
    are_throws = all(cell.isdecimal() or isinstance(cell, cells.Word) for cell in rows[0][:2])
    if width > 1000 and are_throws:  # in long lines
        check_shape(sum(map(len, rows)))
        lines = [line for line, row in zip(lines, rows, strict=True) for cell in row if cell]
        return [[cell] for row in rows for cell in row if cell], lines
    check_shape(len(rows) - 1, width)
    return rows, lines


def _turn(table: Table, rows: list[Row], lines: list[int], aside: Aside, is_sure: bool) -> None:
    """Fill the table from rows that are its columns."""
    if sum(sum(cell in _TICKS for cell in row) == 1 for row in rows) > len(rows) / 2:
        rows = [[_TICKS.get(cell, cell) for cell in row] for row in rows]
    kept = [at for at, row in enumerate(rows) if not at or has_number(row) or filled(row)[1:]]
    kept = [at for at in kept if not table_top.is_units(rows[at])]
    aside += [(lines[at], rows[at]) for at in sorted({*range(len(rows))} - {*kept})]
    check_shape(1, len(kept))
    turned = [list(row) for row in zip_longest(*(rows[at] for at in kept), fillvalue="")]
    header, left = _labels_and_remarks(turned, is_sure)
    places = sorted({*range(1, len(turned) + 1)} - {place for place, row in left})
    corner, *titles = header or [""]
    if header:
        titles.insert(0, _("Outcome") if table.across and role(corner) is not Role.PIPS else corner)
    body = sift(table, titles, [turned[place - 1] for place in places], places, left)
    others = [quoted(filled(row)[0]) for place, row in left if any(row) and row is not header]
    table.note(_("Set aside, as they head no outcome: {names}."), names=others)
    table.columns, table.turned = _columns(titles, [], body, [lines[at] for at in kept]), True
    if unknown := [quoted(row[0]) for row in body if _is_unknown(row[0])]:
        reason = _("It is not clear what to make of {names}.", names=some(unknown))
        raise table.doubt(reason, [{"tally": True}])
    for column in table.columns if table.across else []:
        if not column.place:
            column.role, column.side = Role.PIPS, None
        elif role(corner) in (Role.GROUP, Role.OTHER) and not summary(column.header):
            column.role, column.side = Role.ONE_GROUP, None


def _labels_and_remarks(turned: list[Row], is_sure: bool) -> tuple[Row, Aside]:
    """The former column that names the rows, and all those that hold no throws."""
    start = next((at for at, row in enumerate(turned) if cells.is_number(row[0])), 1)
    labels = [row for at, row in enumerate(turned) if at < start or role(row[0]) is Role.GROUP]
    labels = [row for row in labels if any(row[1:])]
    labels.sort(key=lambda row: (role(row[0]) is Role.GROUP, not has_number(row[1:])))

    def is_remark(row: Row) -> bool:
        is_said = role(row[0]) in (Role.DERIVED, Role.OTHER, Role.GROUP)
        is_unknown = _is_unknown(row[0]) and not summary(row[0])
        return is_said or not has_number(row) or (is_sure and is_unknown)

    left = [(at + 1, row) for at, row in enumerate(turned) if at < start or is_remark(row)]
    return labels[-1] if labels else [], left


def _is_unknown(label: str) -> bool:
    return label[:1].isalpha() and not cells.is_number(label)


def _columns(header: Row, above: Row, body: list[Row], across: list[int]) -> list[Column]:
    columns: list[Column] = []
    used: Counter[str] = Counter()
    repeated = len(set(filled(header))) < len(filled(header))
    is_upper_header = len(filled(above)) > 1 and not has_number(above)
    block, owner = 0, ""
    for place, (title, *content) in enumerate(zip_longest(header, *body, fillvalue="")):
        upper = above[place] if place < len(above) else ""
        owner = upper or owner
        if not any(content):
            block += not title
            continue
        title = " ".join((title or (upper if is_upper_header else "")).split())
        title = "" if title.startswith("Unnamed: ") else unguarded(title)
        name = title or str(place + 1)
        if repeated and is_upper_header and role(owner) in (Role.UNKNOWN, Role.ONE_GROUP):
            name = f"{owner} {name}".strip()
        used[name.casefold()] += 1
        if used[name.casefold()] > 1:
            name += f" ({used[name.casefold()]})"
        said = meaning(title)
        whose = owner if repeated and is_upper_header else said.owner
        line = across[place] if across else None
        columns.append(
            Column(name, title, content, place, block, said.role, said.side, whose, line)
        )
    return columns


def _check_top(table: Table, header: Row, line: int, lie: Lie) -> None:
    """Ask about a first line that may be a header, or throws."""
    first, numbers = table.columns[0], [column for column in table.columns if column.figures]
    tops = [column.wholes[0] for column in numbers if 2 == len(column.cells) == len(column.wholes)]
    if lie is Lie.UNCLEAR or (not header and len(numbers) == len(tops) > 3 and ascends(tops)):
        reason = _("The figures along the top may be pips, or the numbers of throws or groups.")
        raise table.doubt(reason, [{"tally": True}, {"tally": False}])
    is_cornered = is_corner(first.cells[0]) and first.cells[0] not in first.cells[1:]
    if not header and is_cornered and len(table.lines) > 1 and not first.holds_words:
        reason = _("Line {line} starts like a header, but its figures are not in order.")
        raise table.doubt(reason.format(line=line))
    headed = [] if has_number(header) else [column.header for column in numbers if column.header]
    if len(numbers) == 1 and headed and cells.is_date(headed[0]) and numbers[0].holds_pairs:
        place = _("Line {line}", line=line)
        raise MurmelError(_("{place}: {message}", place=place, message=date_for_pair(headed[0])))
    name_recurs = any(c.header in c.sample for c in table.columns if not c.figures)
    if headed and (name_recurs or all(looks_like_typo(h, len(numbers) == 1) for h in headed)):
        reason = _(
            "Line {line}: {cell} may be a header, or a throw with a typo. "
            "If it is a throw, correct it."
        )
        answer = {"columns": [column.name for column in numbers]}
        raise table.doubt(reason.format(line=line, cell=quoted(headed[0])), [answer])
