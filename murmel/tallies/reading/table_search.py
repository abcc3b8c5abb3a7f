"""From a sheet to its tables: titles, notes and totals are parted from the rows of throws."""

from collections import Counter
from itertools import pairwise, zip_longest

from murmel.tallies.reading import cells, table_top
from murmel.tallies.reading.apostrophes import unguarded
from murmel.tallies.reading.header_words import NUMBERING, Role, meaning, role
from murmel.tallies.reading.sheet import MOST_FILES, Sheet, check_shape, quoted
from murmel.tallies.reading.sifting import Aside, sift
from murmel.tallies.reading.table import Column, Table, date_for_pair, some
from murmel.tallies.reading.table_top import Row, filled, has_number
from murmel.tallies.reading.turning import Lie, lie_of
from murmel.text import MurmelError, _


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
        return [sheet]
    parts = []
    for start, end in pairwise([*starts, len(rows)]):
        kept = [*range(starts[0])[-40:], *range(start + 1, end)]
        lines = [sheet.lines[at] for at in kept]
        parts.append(Sheet(rows[start][-1].rstrip(" :"), [rows[at] for at in kept], lines))
    return parts


def find_table(sheet: Sheet, chosen: bool) -> Table:
    """The sheet's table. `chosen` says that the caller names its columns."""
    rows, lines = _within_limits(sheet)
    top, first = table_top.find(rows, lines)
    check_shape(len(rows) - first)
    header = [] if top is None else rows[top]
    aside = list(zip(lines, rows[: first if top is None else top], strict=False))
    above = aside[-1][1] if aside and header else []
    figures = table_top.as_figures(header)
    lie = Lie.SIDEWAYS if figures else lie_of(header, above, rows[first:], chosen)
    table = Table([], [], crossed=lie in (Lie.A_DOWN, Lie.B_DOWN), b_down=lie is Lie.B_DOWN)
    if lie is Lie.SIDEWAYS:
        start = first if top is None else top
        _turn(table, [figures or rows[start], *rows[start + 1 :]], lines[start:], aside)
    else:
        body = sift(table, header, rows[first:], lines[first:], aside)
        table.columns = _columns(header, above, body, [])
        used = {column.place for column in table.columns}
        table.empty = [title for place, title in enumerate(header) if title and place not in used]
    if aside:
        table.notes.append(
            _(
                "Set aside as titles, notes or means (lines: {lines}): {texts}.",
                lines=some([str(line) for line, row in aside]),
                texts=some([quoted(" ".join(filled(row))) for line, row in aside]),
            )
        )
    if not table.columns:
        return table
    if lie is Lie.UNCLEAR:
        raise unclear_top(table)
    if top is None and not chosen and not table.turned and len(table.lines) > 1:
        corner = rows[first][0]
        if table_top.is_corner(corner) and table.columns[0].cells.count(corner) == 1:
            raise table.doubt(
                _(
                    "Line {line} starts like a header, but its figures are not in order.",
                    line=lines[first],
                )
            )
    if top is not None and not chosen and not table.turned and not has_number(header):
        _check_header(table, lines[top])
    return table


def _within_limits(sheet: Sheet) -> tuple[list[Row], list[int]]:
    rows, lines = sheet.rows, sheet.lines
    width = max(map(len, rows))
    if width > 1000 and all(cell.isdecimal() for cell in rows[0][:2]):  # throws in long lines
        check_shape(sum(map(len, rows)))
        lines = [line for line, row in zip(lines, rows, strict=True) for cell in row if cell]
        return [[cell] for row in rows for cell in row if cell], lines
    check_shape(len(rows) - 1, width)
    return rows, lines


def _turn(table: Table, rows: list[Row], lines: list[int], aside: Aside) -> None:
    """Fill the table from rows that are its columns."""
    notes = [
        at for at, row in enumerate(rows) if at and not has_number(row) and len(filled(row)) == 1
    ]
    aside += [(lines[at], rows[at]) for at in notes]
    kept = sorted(set(range(len(rows))) - set(notes))
    check_shape(1, len(kept))
    turned = [list(row) for row in zip_longest(*(rows[at] for at in kept), fillvalue="")]
    start = next((at for at, row in enumerate(turned) if cells.is_number(row[0])), 1)
    labels = [row for row in turned[:start] if any(row[1:])]
    header = next(
        (row for row in labels if role(row[0]) is Role.GROUP), labels[-1] if labels else []
    )
    if others := [quoted(row[0] or row[1]) for row in labels if row is not header]:
        table.notes.append(_("Columns set aside: {names}.", names=some(others)))
    roles = list(map(role, header[1:]))
    is_list = Role.STICK in roles or Role.PIPS in roles
    is_list |= roles == [Role.SUM] and role(header[0]) in NUMBERING and "1" in rows[0]
    if header and not (
        is_list and (meaning(header[0]).side is not None or role(header[0]) in NUMBERING)
    ):
        header = [header[0] if role(header[0]) is Role.PIPS else _("Pips"), *header[1:]]
    left = [(0, row) for row in turned[start:] if row[0] and not has_number(row)]
    places = [
        at
        for at in range(start, len(turned))
        if has_number(turned[at]) or any(turned[at]) and not turned[at][0]
    ]
    body = sift(table, header, [turned[at] for at in places], [at + 1 for at in places], left)
    if left:
        table.notes.append(
            _("Columns set aside: {names}.", names=some([quoted(row[0]) for at, row in left]))
        )
    table.columns = _columns(header, [], body, [lines[at] for at in kept])
    table.turned = True
    if table.columns and not is_list:
        table.columns[0].role = Role.PIPS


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


def no_throws() -> MurmelError:
    return MurmelError(
        _("There are no throws. Write one throw on each line, or each outcome with its count.")
    )


def unclear_top(table: Table) -> MurmelError:
    return table.doubt(
        _(
            "The figures along the top may be pips, or the numbers of throws or groups. "
            "If they are pips, write “Pips” before them, and the groups' names below that."
        )
    )


def _check_header(table: Table, line: int) -> None:
    """Refuse a first row that is only taken for the header because it has a typo."""
    numbers = [column for column in table.columns if has_number(column.sample)]
    headed = [column.header for column in numbers if column.header]
    alone = len(numbers) == 1
    name_recurs = any(c.header and c.header in c.sample for c in table.columns if c not in numbers)
    for column in numbers:
        if cells.is_date(column.header) and any(map(cells.pair, column.sample)) and alone:
            raise date_for_pair(_("Line {line}", line=line), column.header)
    if headed and (name_recurs or all(table_top.looks_like_typo(text, alone) for text in headed)):
        raise table.doubt(
            _(
                "Line {line}: {cell} may be a header, or a throw with a typo. "
                "If it is a throw, correct it.",
                line=line,
                cell=quoted(headed[0]),
            )
        )
