"""The throws of a table whose columns have their roles. A typo is named by line and column."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, compress, pairwise
from operator import add, itemgetter, sub
from typing import Any

from murmel.chance.fit.models import sides_in
from murmel.tallies.reading import cells
from murmel.tallies.reading.columns import Column, filled_on
from murmel.tallies.reading.grids import Row
from murmel.tallies.reading.headers import STICKS, Says, is_total, outcome_in, words
from murmel.tallies.reading.roles import OF_COUNTS, OF_THROWS, Role, Roles, go_together, having
from murmel.tallies.reading.tables import Table
from murmel.tallies.throws import Order, Outcome, Throws
from murmel.text import MurmelError, _, number, quoted

Cells = dict[Column, str]  # of one row
Entry = tuple[str, Outcome, int]  # whose throw it is, what it showed, and how often


class Typo(Exception):
    """Its arguments are the column and the problem."""


def throws_in(table: Table, roles: Roles, highest: int | None) -> Throws:
    """Equal rows are read only once, so a long list is quick."""
    if Role.TALLIED in roles.values() and not table.headers:
        table, by_place = table.headed(), {x.place: role for x, role in roles.items()}
        roles = {x: by_place[x.place] for x in table.columns if x.place in by_place}
    reader, rows = RowReader(roles), table.rows
    totals = {line: row for line, row in table.summaries.items() if any(map(is_total, row))}
    labels = reader.throws + reader.groups
    if reader.counts and labels and rows[2:] and not any(rows[-1][x.place] for x in labels):
        totals[table.lines[-1]], rows = rows[-1], rows[:-1]
    for column in reader.groups:
        rows = _filled_down(rows, column)
    places = [column.place for column in roles]
    used = itemgetter(*places, places[0])  # a tuple, even of one column
    seen, found = Counter(map(used, rows)), {}
    try:
        for row in seen:
            found[row] = list(reader.entries(dict(zip(roles, map(str.strip, row), strict=False))))
        most = _believable(found, seen, table) if highest is None else highest
        for row, entries in found.items():
            if (n := max((n for x in entries for n in cells.pips(x[1])), default=0)) > most:
                raise _too_high(dict(zip(roles, map(str.strip, row), strict=False)), n)
    except Typo as typo:
        raise table.fault(table.lines[list(map(used, rows)).index(row)], *typo.args) from None
    if reader.groups and not reader.throws:
        _check_for_sums(table, reader.groups[0], reader.counts, len(rows))
    if reader.groups and not reader.throws and reader.counts[3:]:
        _check_for_repeats(table, reader.groups[0], [bool(found[used(row)]) for row in rows])
    for columns in reader.tallies.values() if totals else ():
        _check_totals(table, columns, totals, rows)
    counts: dict[str, Counter[Outcome]] = {}
    for row, entries in found.items():
        for group, outcome, n in entries:
            counts.setdefault(group, Counter())[outcome] += n * seen[row]
    return Throws(counts, order=None if reader.counts else partial(_in_order, found, used, rows))


def _in_order(found: dict[Row, list[Entry]], used: itemgetter, rows: list[Row]) -> Order:
    return [(group, outcome) for row in rows for group, outcome, _n in found[used(row)]]


class RowReader:
    def __init__(self, roles: Roles) -> None:
        if not go_together(roles):
            raise MurmelError(
                _(
                    "These roles do not go together. Name the outcomes or both sticks, and give "
                    "counts only beside one such list."
                )
            )
        self.groups, self.totals = having(roles, Role.GROUP), having(roles, Role.TOTAL)
        self.throws, self.counts = having(roles, *OF_THROWS), having(roles, *OF_COUNTS)
        self._roles, self._spellings = roles, dict[str, str]()
        self._kind = next((column.kind for column in self.throws if column.kind), int)
        pairs = list(zip(having(roles, Role.A), having(roles, Role.B), strict=False))
        self._lists: dict[tuple[Column, ...], str] = {
            pair: _owner(pair[0], r"(stick|bâtonnet|stäbchen|die|dé|würfel)?[ _]*[a1]$")
            if pairs[1:]
            else ""
            for pair in pairs
        } or {
            (x,): _owner(x) if roles[x] is Role.THROWS and self.throws[1:] else ""
            for x in self.throws
        }
        self.tallies: dict[tuple[str, Outcome | None], list[Column]] = {}
        owner = ""
        for column in sorted(self.counts, key=lambda column: column.place):
            above = outcome_in(column.header) if roles[column] is Role.TALLIED else None
            if roles[column] is Role.TALLIED and not isinstance(
                above, int if self.throws else int | str | tuple
            ):
                raise MurmelError(_("{name} is no outcome.", name=quoted(column.name)))
            # A plain count beside a group's marks is that group's.
            owner = _owner(column) if roles[column] is Role.COUNTS else column.above or owner
            self.tallies.setdefault((owner, above), []).append(column)

    def entries(self, row: Cells) -> Iterator[Entry]:
        whose = [_name(row[column], column) for column in self.groups]
        thrown = [(owner, self._throw(columns, row)) for columns, owner in self._lists.items()]
        found = [(owner, outcome, 1) for owner, outcome in thrown if outcome is not None]
        parts = [sum(cells.pips(outcome)) for _owner, outcome, _n in found]
        if self.counts:
            side, found = thrown[0][1] if thrown else None, []
            for (owner, above), columns in self.tallies.items():
                if (n := _count(columns, row)) and thrown and side is None:
                    raise Typo(self.throws[0], _("there is a count, but no outcome. Fill it in."))
                both = (side, above) if Role.A in self._roles.values() else (above, side)
                found.append((owner, side if above is None else both if thrown else above, n))
            parts = [n for _owner, _outcome, n in found]
        if len(self.totals) == 1 and parts:
            _check_sum(self.totals[0], row[self.totals[0]], sum(parts))
        for owner, outcome, n in found:
            name = ", ".join(filter(None, [*whose, owner]))
            if n:
                yield self._spellings.setdefault(name.casefold(), name), outcome, n

    def _throw(self, columns: tuple[Column, ...], row: Cells) -> Any:
        if all(cells.MISSING.fullmatch(row[column]) for column in columns):
            return None
        kind = self._kind if self._roles[columns[0]] not in (Role.A, Role.B) else int
        values = [cells.throw(row[column], kind is tuple) for column in columns]
        for column, value in sorted(zip(columns, values, strict=True), key=lambda x: not row[x[0]]):
            if not row[column]:
                raise Typo(column, _("one stick is missing. Fill it in, or delete the other."))
            if not isinstance(value, kind):
                advice = {
                    int: _("Write the pips as a whole number, such as 2."),
                    tuple: _("Write both sticks, such as 2+1."),
                    str: _("Write heads or tails, or the name of a symbol."),
                }
                raise Typo(column, unreadable(row[column], advice[kind]))
        return tuple(values) if values[1:] else values[0]


def unreadable(cell: str, advice: str = "") -> str:
    if cells.DATE.fullmatch(cell):
        return _(
            "{cell} is a date. Spreadsheets make dates of throws such as 2-1. Type these throws "
            "again, as 2+1.",
            cell=quoted(cell),
        )
    if cell == cells.FORMULA:
        return _("this formula has no stored result. Open the workbook, and save it again.")
    return _("{cell} cannot be read. {advice}", cell=quoted(cell), advice=advice)


def _count(columns: list[Column], row: Cells) -> int:
    """From figures, tally marks or both. A bundle of four may have lost its fifth stroke."""
    agreed: list[int] = []
    for column in sorted(columns, key=lambda column: bool(column.strokes)):
        bundles = cells.bundles(cell := row[column], column.strokes)
        if 4 in bundles[:-1] and not agreed:
            raise Typo(column, _("four strokes may mean 4 or 5. Write the count in figures."))
        if (n := sum(bundles) or cells.count(cell)) is None:
            raise Typo(
                column,
                unreadable(cell, _("Write the count as a whole number, and never as a share.")),
            )
        if agreed and cell and not n <= agreed[0] <= n + bundles.count(4):
            _check_sum(columns[columns[0] is column], str(agreed[0]), n)
        agreed += [n] if cell else []
    return agreed[0] if agreed else 0


def _check_sum(column: Column, cell: str, total: int) -> None:
    if cell not in ("", cells.FORMULA) and cells.count(cell) != total:
        problem = _("the numbers add up to {total}, not {cell}. Correct one of them.")
        raise Typo(column, problem.format(total=number(total), cell=cell[:40]))


def _check_totals(
    table: Table, columns: list[Column], totals: dict[int, Row], rows: list[Row]
) -> None:
    """A line of totals adds up all the counts, or those since the last such line."""
    counts = (_count(columns, {x: row[x.place].strip() for x in columns}) for row in rows)
    sums, end = [0, *accumulate(counts)], 0
    for line, row in sorted(totals.items()):
        start, end = end, min(bisect(table.lines, line), len(rows))
        cell = row[columns[-1].place].strip()
        try:
            if not cells.bundles(cell) and cells.count(cell) != sums[end] - sums[start]:
                _check_sum(columns[-1], cell, sums[-1])
        except Typo as typo:
            raise table.fault(line, *typo.args) from None


def _check_for_sums(table: Table, names: Column, counts: list[Column], size: int) -> None:
    """A row that adds up those above it, or all the others, would count their throws twice."""
    rows = [tuple(cells.count(x.cells[n].strip()) or 0 for x in counts) for n in range(size)]
    filled = [(n, row) for n, row in enumerate(rows) if any(row)]
    sums = [(0,) * len(counts)]
    for _n, row in filled:
        sums.append(tuple(map(add, sums[-1], row)))
    starts = {so_far: k for k, so_far in enumerate(sums)}
    for k, (n, row) in enumerate(filled if filled[2:] else []):
        adds_up = starts.get(tuple(map(sub, sums[k], row)), k) < k - 1
        if (adds_up or tuple(map(add, row, row)) == sums[-1]) and names.cells[n][:1] != "'":
            problem = _(
                "this line adds up other lines. If it is their total, call it Total. If it is a "
                "group, put an apostrophe before its name."
            )
            raise table.fault(table.lines[n], names, problem)


def _check_for_repeats(table: Table, names: Column, have_throws: list[bool]) -> None:
    """A form that was sent twice gives the same row again, but for its time."""
    first: dict[Row, int] = {}
    rows = zip(*(x.cells for x in table.columns if x.says is not Says.OTHER), strict=True)
    for line, row in compress(zip(table.lines, rows, strict=True), have_throws):
        if first.setdefault(row, line) != line:
            problem = _("this repeats line {n}. Delete it, or give it another name.", n=first[row])
            raise table.fault(line, names, problem)


def _believable(found: dict[tuple, list[Entry]], seen: Counter[tuple], table: Table) -> int:
    """The highest number that is no typo: a few that lie far above all the others are."""
    often: Counter[int] = Counter()
    for row, entries in found.items():
        for entry in entries:
            often[max(cells.pips(entry[1]))] += seen[row]
    sides = max([6, *(sides_in(header) or 0 for header in table.headers[:50])])
    above = size = often.total()
    for low, high in pairwise(sorted(often)):
        above -= often[low]
        if high > max(2 * low, sides) and size > 4 and above <= max(1, size / 20):
            return max(low, sides)
    return 1000


def _too_high(row: Cells, n: int) -> Typo:
    column = next((x for x in row if n in cells.pips(cells.throw(row[x], True))), next(iter(row)))
    problem = _(
        "“{n}” is far too high for a throw. Correct it, call a total Total, or allow it with "
        "highest={n}."
    )
    return Typo(column, problem.format(n=n))


def _filled_down(rows: list[Row], column: Column) -> list[Row]:
    """A name that is written once, or in a merged cell, holds for the rows below it."""
    if "" not in column.top or len(rows) - column.cells[: len(rows)].count("") > len(
        column.distinct
    ):
        return rows
    named = zip(rows, filled_on(column.cells), strict=False)
    return [(*row[: column.place], name, *row[column.place + 1 :]) for row, name in named]


def _name(text: str, column: Column) -> str:
    name = " ".join(text.removeprefix("'").split())
    if len(name) == 1 and (column.says in (Says.A, Says.B) or STICKS & set(words(column.header))):
        return _("Stick {name}", name=name.upper())
    return name


def _owner(column: Column, ending: str = "") -> str:
    """The group that a column's headers name."""
    own = _name(re.sub(f"(?i){ending}", "", column.header).strip(" _:,-"), column)
    return ", ".join(filter(None, [column.above, own])) or str(column.place + 1)
