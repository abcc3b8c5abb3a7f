"""Reading a class's throws, from whatever file they were written in.

A file becomes grids of text, and a grid tables. Each column gets a role, from its header or from
the user. Then the rows are counted, and the tables joined.
"""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from murmel.files import check_size
from murmel.game.switches import is_wanted
from murmel.tallies.reading import cells
from murmel.tallies.reading.counting import throws_in, unreadable
from murmel.tallies.reading.grids import MOST_BYTES, Grid, check_shape, files_of, grids_of
from murmel.tallies.reading.headers import Says
from murmel.tallies.reading.joining import joined
from murmel.tallies.reading.proposals import as_told, propose
from murmel.tallies.reading.roles import Role, Roles
from murmel.tallies.reading.tables import Table, tables_in
from murmel.tallies.reading.thrown import thrown_in
from murmel.tallies.throws import Throws, UnclearColumns
from murmel.text import N_, MurmelError, _, number, pick, quoted, some, whole_number

ROLE_LABELS = {
    Role.OUTCOME: N_("Outcome"),
    Role.A: N_("Stick A"),
    Role.B: N_("Stick B"),
    Role.COUNT: N_("Count"),
    Role.GROUP: N_("Group"),
    Role.THROWS: N_("One group's throws"),
    Role.COUNTS: N_("One group's counts"),
    Role.TALLIED: N_("Count of the outcome above"),
    Role.TOTAL: N_("Total, to check"),
    Role.UNUSED: N_("Not used"),
}
MOST_TABLES = 1_000
MOST_READINGS = 5


def read_throws(
    path: Any,
    columns: Iterable[str | int] | str | int | None = None,
    *,
    pairs: bool | None = None,
    tally: bool | None = None,
    highest: int | None = None,
    sheets: Iterable[str] | str | None = None,
    roles: Iterable[str] | Iterable[Iterable[str]] | None = None,
) -> Throws:
    r"""Read real throws of sticks, dice or coins. It names a typo by its line, and asks in doubt.

    path: a file (CSV, TSV, text, xlsx, xls or ods), several, or a folder. Or the content itself:
        pasted text, bytes, {name: bytes}, an open file, a FileUpload, a DataFrame, a Series, or a
        list of numbers or pairs. A string of several lines, or mostly of throws, counts as pasted.
    columns: those to read, by header or by number from 1; numbers are headers if all of them are.
        Name stick A before stick B, and a tally's outcomes before its counts.
    pairs: False reads two columns as two groups; True reads the columns two by two.
    tally: True reads outcomes and their counts; False reads a throw in each cell.
    highest: the highest number that a throw can show. It replaces the search for outliers.
    sheets: the names of the sheets to read in a workbook; all visible ones, if left out.
    roles: each column's role, from the left; the last holds for any further columns. They are
        "outcome", "a", "b", "count", "group", "throws" and "counts" (one group's), "tallied" (the
        count of the outcome above), "total" and "unused". For tables that differ, give a list of
        such lists, in the order of the questions.

    The result has `counts(group)`, `sequence(group)`, `groups`, `has_pairs`, a length, and a
    `report` on how the table was read and what was set aside. Where the headers do not settle the
    roles, `UnclearColumns` is raised. docs/real-throws.md lists the shapes of table that it knows.

    The limits are 1,000 tables, 50 MB (unpacked too) and a million rows in all, and 10 million
    cells in a table. A tally is never unrolled, so a count may reach 10¹².

    >>> import murmel
    >>> throws = murmel.read_throws("Group;Stick A;Stick B\nOwls;2;1\nFoxes;3;0\nOwls;2;1")
    >>> throws.groups, throws.counts(), throws.sequence("Foxes")
    (('Owls', 'Foxes'), {(2, 1): 2, (3, 0): 1}, [(3, 0)])
    >>> murmel.read_throws("Owls,Foxes\n2,1\n3,1", roles=["throws"]).counts("Foxes")
    {1: 2}
    """
    files = ClassFiles(path, columns, pairs=pairs, tally=tally, highest=highest, sheets=sheets)
    files.answer(roles)
    return files.throws()


class Source(NamedTuple):
    file: str
    sheet: str
    table: Table
    place: str  # for messages


@dataclass(eq=False)
class Layout:
    """Tables that look alike, so that one answer holds for them all."""

    sources: list[Source]
    proposals: list[list[Role]]
    roles: list[Role]
    doubt: str  # empty once the roles are settled

    @property
    def table(self) -> Table:
        return max((x.table for x in self.sources), key=lambda table: len(table.columns))

    @property
    def question(self) -> str:
        return _at(self.sources[0].place, self.doubt)

    @property
    def name(self) -> str:
        return some([source.place or source.table.title for source in self.sources], 2)

    def describe(self, roles: list[Role], throws: Throws) -> str:
        """A reading in words."""
        return f"{throws.headline} {described(self.table, by_column(self.table, roles))}"

    def preview(self, most_columns: int) -> tuple[list[str], list[list[str]]]:
        """The head and the first rows."""
        columns = self.table.columns[:most_columns]
        head = [column.label for column in columns]
        return head, [
            [x[:24] for x in row] for row in zip(*(x.top[:5] for x in columns), strict=True)
        ]


class ClassFiles:
    """The tables of some files, while their roles are being settled."""

    def __init__(
        self,
        source: Any,
        columns: Any = None,
        *,
        pairs: bool | None = None,
        tally: bool | None = None,
        highest: int | None = None,
        sheets: Any = None,
    ) -> None:
        self._highest = None if highest is None else whole_number(highest, 0, 10**15, "highest")
        pairs = None if pairs is None else is_wanted(pairs, "pairs")
        tally = None if tally is None else is_wanted(tally, "tally")
        self._told, self._sheets = (_listed(columns), pairs, tally), _listed(sheets)
        self._aside: list[str] = []
        self._sources: list[Source] = []
        alike: dict[object, Layout] = {}
        for file, grid, place in self._grids(source):
            first = None
            with _within(place):
                for table in tables_in(grid):
                    layout = self._layout(table, first := first or table)
                    key = table.headers, tuple(layout.roles), bool(layout.doubt)
                    self._sources.append(Source(file, grid.sheet, table, place))
                    alike.setdefault(key, layout).sources.append(self._sources[-1])
                    if len(self._sources) > MOST_TABLES:
                        message = _("There are more than {n} tables. Choose fewer.")
                        raise MurmelError(message.format(n=number(MOST_TABLES)))
        found = [layout for layout in alike.values() if layout.proposals or layout.doubt]
        self.layouts = sorted(found, key=lambda layout: not layout.doubt)

    def _grids(self, source: Any) -> Iterator[tuple[str, Grid, str]]:
        size, rows, names = 0, 1, set[str]()
        for name, content in files_of(source):
            size += len(content or "")
            check_size(size, MOST_BYTES, _("What you chose"))
            names.add(file := _free_name(name, names))
            with _within(file):
                grids = {x.sheet: x for x in grids_of(content)} if content is not None else {}
                wanted = [sheet for sheet, grid in grids.items() if not grid.is_hidden]
                if self._sheets and any(grids):
                    wanted = [pick(sheet, grids, "sheets") for sheet in self._sheets]
                check_shape(rows := rows + sum(len(grids[sheet].rows) - 1 for sheet in wanted))
            self._aside += [sheet for sheet in grids if sheet not in wanted] if grids else [file]
            for sheet in dict.fromkeys(wanted):
                place = _("sheet {name}", name=quoted(sheet)) if len(grids) > 1 else ""
                yield file, grids[sheet], _at(file, place) if place else file

    def _layout(self, table: Table, first: Table) -> Layout:
        found, doubt = propose(table)
        if self._told != ([], None, None) and (found or doubt):
            told = as_told(table, *self._told)
            doubt = doubt or _("The headers do not say how these columns go together.")
            found, doubt = ([told], "") if told else (found, doubt)
        elif found and not doubt and table is not first and table.rows:
            says = [[column.says for column in each.columns] for each in (first, table)]
            if says[0] != says[1] and Says.A not in says[0][1:2] or Says.NOTHING in says[1]:
                doubt = _(
                    "Another table begins near line {n}. It may repeat the first.", n=table.lines[0]
                )
        if not self._told[0]:
            _check_unused(table, found[0] if found else {})
        proposals = [_in_order(table, roles) for roles in found]
        return Layout([], proposals, proposals[0] if proposals else [Role.UNUSED], doubt)

    def answer(self, roles: Any) -> None:
        """Take the `roles` of `read_throws`."""
        answers = _listed(roles)
        for n, answer in enumerate(
            [answers] if answers and isinstance(answers[0], str) else answers
        ):
            given = [pick(role, Role, "roles") for role in _listed(answer)]
            width = len(self.layouts[n].table.columns) if self.layouts[n:] else 0
            if not 0 < len(given) <= width:
                raise MurmelError(_("roles: give one for each column. There are {n}.", n=width))
            self.layouts[n].roles, self.layouts[n].doubt = given, ""

    def readings(self, layout: Layout) -> list[tuple[list[Role], Throws]]:
        """Those that give throws. A typo in the likeliest is raised, and not read around."""
        try:
            found = [(layout.roles, self.count({layout: layout.roles}))]
        except MurmelError as error:
            advice = _("If the table is to be read in another way, say so with roles=[...].")
            raise MurmelError(f"{error} {advice}") from None
        for roles in layout.proposals[1:]:
            with suppress(MurmelError):
                if len(found) < MOST_READINGS and (throws := self.count({layout: roles})):
                    is_new = _gist(throws) not in [_gist(other) for _roles, other in found]
                    found += [(roles, throws)] if is_new else []
        return [reading for reading in found if reading[1]]

    def count(self, layouts: dict[Layout, list[Role]]) -> Throws:
        """The throws that these roles give."""
        chosen = {source: roles for layout, roles in layouts.items() for source in layout.sources}
        files: dict[str, dict[str, dict[str, Throws]]] = {}
        for source in self._sources:
            table, roles = source.table, by_column(source.table, chosen.get(source, []))
            with _within(source.place):
                throws = throws_in(table, roles, self._highest) if roles else Throws({})
                throws.thrown, throws.sides = thrown_in(table, roles)
            throws._report = (described(table, roles), *_set_aside(table.aside))
            tables = files.setdefault(source.file, {}).setdefault(source.sheet, {})
            tables[_free_name(table.title, tables)] = throws
        sheets = {file: {x: joined(own[x]) for x in own} for file, own in files.items()}
        return joined({file: joined(own, bool(self._sheets)) for file, own in sheets.items()})

    def throws(self) -> Throws:
        for n, layout in enumerate(self.layouts):
            if layout.doubt:
                readings = {}
                for roles, throws in self.readings(layout):
                    given = [
                        list(map(str, x)) for x in [*(x.roles for x in self.layouts[:n]), roles]
                    ]
                    readings[layout.describe(roles, throws)] = {"roles": given if n else given[0]}
                names = [column.name for column in layout.table.columns]
                raise UnclearColumns(layout.question, names, readings)
        if not (throws := self.count({layout: layout.roles for layout in self.layouts})):
            raise MurmelError(
                _("There are no throws here. Write one a line, or each outcome with its count.")
            )
        throws._report += _set_aside(self._aside)
        return throws


def for_every_column(table: Table, roles: list[Role]) -> list[Role]:
    """The last role holds for any further columns."""
    return (roles + roles[-1:] * len(table.columns))[: len(table.columns)]


def by_column(table: Table, roles: list[Role]) -> Roles:
    given = zip(table.columns, for_every_column(table, roles), strict=False)
    return {column: role for column, role in given if role is not Role.UNUSED}


def _in_order(table: Table, roles: Roles) -> list[Role]:
    listed = [roles.get(column, Role.UNUSED) for column in table.columns]
    is_long = len(listed) > 8 or table.is_list
    while is_long and listed[1:] and listed[-1] is listed[-2]:
        listed.pop()
    return listed


def described(table: Table, roles: Roles) -> str:
    """Such as: Outcome: “Pips”. Count: “n”. Not used: “Date”."""
    names: dict[Role, list[str]] = {role: [] for role in Role}
    for column in table.columns:
        name = quoted(column.name) if column.header else _("column {n}", n=column.name)
        names[roles.get(column, Role.UNUSED)].append(name)
    if table.turned and not table.headers:
        return _("Read as a list of throws.")
    return " ".join(_at(_(ROLE_LABELS[x]), some(own) + ".") for x, own in names.items() if own)


def _check_unused(table: Table, roles: Roles) -> None:
    """Throws that would be left out unseen: one beside the table, or those made into dates."""
    used = [column for column in roles if column.has_numbers]
    may_be_dates = any(x.kind is tuple for x in used) or all(x.counts_up for x in used)
    for column in (x for x in table.columns if not (x.says is Says.OTHER and x.is_known)):
        dates = list(filter(cells.DATE.fullmatch, column.top)) if may_be_dates else []
        if dates and (len(set(column.sample)) > 1 or not used):
            advice = _("If these are the days of the throws, head the column Date.")
            line = table.lines[column.top.index(dates[0])]
            raise table.fault(line, column, f"{unreadable(dates[0])} {advice}")
    last = table.columns[-1] if table.rows[5:] and 1 < len(table.columns) < 5 else None
    if last and not last.header and last.kind and last.cells.count("") == len(last.cells) - 1:
        problem = _(
            "{cell} stands beside the throws. Give it a line of its own, or delete it.",
            cell=quoted(last.distinct[0]),
        )
        raise table.fault(table.lines[last.cells.index(max(last.cells))], last, problem)


def _free_name(name: str, taken: Collection[str]) -> str:
    """A second "owls.csv" is named as a copy would be."""
    stem, ending = os.path.splitext(name)
    return f"{stem} ({len(taken) + 1}){ending}".strip() if name in taken else name


def _gist(throws: Throws) -> object:
    return throws.pooled(), len(throws.groups) > 1


def _set_aside(names: list[str]) -> tuple[str, ...]:
    return (_("Set aside: {names}.", names=some(list(map(quoted, names)))),) if names else ()


def _at(place: str, message: object) -> str:
    return _("{place}: {message}", place=place, message=message) if place else str(message)


def _listed(given: Any) -> list[Any]:
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given)
    return [] if given is None else [given]


@contextmanager
def _within(place: str) -> Iterator[None]:
    """Name the file or sheet in any error."""
    try:
        yield
    except MurmelError as error:
        error.args = (_at(place, error),)
        raise
