"""A table of named columns, and the errors that point into it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from murmel.tallies.reading import cells
from murmel.tallies.reading.header_words import Role
from murmel.tallies.reading.sheet import quoted
from murmel.tallies.throws import UnclearColumns
from murmel.text import MurmelError, _, listing, number


@dataclass(eq=False)
class Column:
    name: str  # its header made unique, or else its number
    header: str
    cells: list[str]
    place: int  # among the table's columns
    block: int  # an empty column starts a new block
    role: Role
    side: int | None
    owner: str
    line: int | None = None  # where it lies, if the table was turned on its side

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def sample(self) -> list[str]:
        filled = self.filled[:: len(self.filled) // 300 + 1]
        return [cell for cell in filled if not cells.is_missing(cell)]

    @cached_property
    def wholes(self) -> list[int]:
        """The whole numbers in it. Whatever else it holds is judged when it is read."""
        values = {cell: cells.whole(cell) for cell in set(self.filled)}
        return [value for value in map(values.get, self.filled) if value is not None]

    def drop_last(self) -> str:
        for stale in ("filled", "sample", "wholes"):
            vars(self).pop(stale, None)
        return self.cells.pop()


@dataclass
class Total:
    """A row of totals, which stood after this many rows of the table."""

    after: int
    line: int
    cells: list[str]


@dataclass
class Table:
    columns: list[Column]
    lines: list[int]
    totals: list[Total] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    empty: list[str] = field(default_factory=list)  # headers with nothing below them
    crossed: bool = False  # one stick down the side, the other along the top
    b_down: bool = False  # and it is stick B that runs down the side
    turned: bool = False

    def line(self, column: Column, row: int) -> int:
        return column.line or self.lines[row]

    def where(self, column: Column, row: int) -> str:
        if self.turned:
            return _("Line {line}, column {name}", line=column.line, name=self.lines[row])
        if len(self.columns) == 1:
            return _("Line {line}", line=self.lines[row])
        return _("Line {line}, column {name}", line=self.lines[row], name=names([column]))

    def typo(self, column: Column, row: int, advice: str) -> MurmelError:
        cell, where = column.cells[row], self.where(column, row)
        if cell == cells.FORMULA:
            return MurmelError(
                _(
                    "{where}: a formula has no result yet. Open the workbook and save it again.",
                    where=where,
                )
            )
        if cells.is_date(cell):
            return date_for_pair(where, cell)
        return MurmelError(
            _(
                "{where}: {cell} cannot be read. {advice}",
                where=where,
                cell=quoted(cell),
                advice=advice,
            )
        )

    def unclear(self, columns: list[Column]) -> UnclearColumns:
        return self.doubt(
            _("It is not clear what the numbers in {names} mean.", names=names(columns))
        )

    def doubt(self, reason: str) -> UnclearColumns:
        question = _(
            "Its columns are {names}. Say which hold the throws, with columns=[...].",
            names=names(self.columns, 30),
        )
        return UnclearColumns(f"{reason} {question}", [column.name for column in self.columns])


def names(columns: Iterable[Column], most: int = 8) -> str:
    return some([quoted(c.name) if c.header else c.name for c in columns], most)


def some(items: list[str], most: int = 8) -> str:
    """A list in words, cut short if it is long."""
    if len(items) > most:
        items = [*items[: most - 1], _("{n} more", n=number(len(items) - most + 1))]
    return listing(items)


def date_for_pair(where: str, cell: str) -> MurmelError:
    return MurmelError(
        _(
            "{where}: {cell} is a date. Spreadsheets turn 2-1 into one: "
            "type 2+1, or give each stick a column.",
            where=where,
            cell=quoted(cell),
        )
    )
