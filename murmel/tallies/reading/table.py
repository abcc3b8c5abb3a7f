"""A table of named columns, and the errors that point into it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from murmel.tallies.reading import cells
from murmel.tallies.reading.header_words import Role, words
from murmel.tallies.reading.sheet import quoted
from murmel.tallies.throws import UnclearColumns
from murmel.text import MurmelError, _, listing, number


@dataclass(frozen=True)
class Wishes:
    """What the caller said."""

    columns: Sequence[object] | None = None
    pairs: bool | None = None
    tally: bool | None = None
    highest: int | None = None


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

    @cached_property
    def figures(self) -> float:
        """The share of its cells that hold figures, marks or outcomes in words."""
        share = sum(map(cells.is_number, self.sample)) / max(len(self.sample), 1)
        return 1 if self.holds_marks else share

    @cached_property
    def holds_pairs(self) -> bool:
        """Whether the cells are like 2+1. Among single numbers, 3,0 is a three."""
        pairs = [cell for cell in self.sample if cells.pair(cell)]
        sure = sum(cells.whole(cell) is None for cell in pairs)
        singles = sum(cells.whole(cell) is not None for cell in self.sample)
        if all(re.fullmatch(r"\d+,\d", cell) for cell in pairs) and 5 * sure < singles:
            return False
        return sure > 0 and len(pairs) > singles - (len(pairs) - sure)

    @cached_property
    def holds_marks(self) -> bool:
        shown = [cell for cell in self.sample if cell != "0"]
        if 2 * sum(bool(cells.marks(cell, letters=True)) for cell in shown) > len(shown):
            return any(len(cell) > 1 or cells.marks(cell) for cell in shown)
        is_named = not {"tally", "strichliste", "marks"}.isdisjoint(words(self.header))
        return is_named and not "".join(shown).strip("1 ") and "111" in " ".join(shown)

    @cached_property
    def holds_words(self) -> bool:
        named = sum(isinstance(cell, cells.Word) for cell in self.sample)
        return named > sum(map(cells.is_figure, self.sample)) and 3 * named >= len(self.sample)

    @property
    def counts(self) -> bool:
        return self.role is Role.COUNT or self.holds_marks

    @property
    def names_throws(self) -> bool:
        """Whether its header or its cells leave no doubt that it holds what was thrown."""
        return self.role in (Role.STICK, Role.PIPS) or self.holds_pairs or self.holds_words

    @property
    def changes(self) -> bool:
        return len(self.sample) < 3 or len(set(self.sample)) > 1


Columns = list[Column]


@dataclass
class Total:
    """A row of totals, which stood after this many rows of the table."""

    after: int
    line: int
    cells: list[str]


@dataclass
class Table:
    columns: Columns
    lines: list[int]
    totals: list[Total] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    empty: list[str] = field(default_factory=list)  # headers with nothing below them
    crossed: bool = False  # one stick down the side, the other along the top
    b_down: bool = False  # and it is stick B that runs down the side
    turned: bool = False
    across: bool = False  # and it had its outcomes along the top

    def note(self, sentence: str, **lists: list[str]) -> None:
        """Add to the report, unless there is nothing to list."""
        if all(lists.values()):
            self.notes.append(sentence.format(**{key: some(each) for key, each in lists.items()}))

    def where(self, column: Column, row: int) -> str:
        if self.turned:
            return _("Line {line}, column {name}", line=column.line, name=self.lines[row])
        if len(self.columns) == 1:
            return _("Line {line}", line=self.lines[row])
        return _("Line {line}, column {name}", line=self.lines[row], name=names([column]))

    def fault(self, column: Column, row: int, message: str) -> MurmelError:
        return MurmelError(_("{place}: {message}", place=self.where(column, row), message=message))

    def typo(self, column: Column, row: int, advice: str) -> MurmelError:
        cell = column.cells[row]
        if cell == cells.FORMULA:
            said = _("a formula has no result yet. Open the workbook and save it again.")
        elif cells.is_date(cell):
            said = date_for_pair(cell)
        else:
            said = _("{cell} cannot be read. {advice}", cell=quoted(cell), advice=advice)
        return self.fault(column, row, said)

    def unclear(self, columns: Columns, answers: Iterable[Any] = ()) -> UnclearColumns:
        reason = _("It is not clear what to make of {names}.", names=names(columns))
        return self.doubt(reason, answers)

    def no_outcomes(self) -> UnclearColumns:
        return self.doubt(_("There are counts, but no column of pips that says what was counted."))

    def doubt(self, reason: str, answers: Iterable[dict[str, Any]] = ()) -> UnclearColumns:
        question = _(
            "Its columns are {names}. Say which hold the throws, with columns=[...].",
            names=names(self.columns, 30),
        )
        doubt = UnclearColumns(f"{reason} {question}", [column.name for column in self.columns])
        doubt._advice, doubt._answers = question, list(answers)
        return doubt


def without(columns: Columns, taken: Iterable[Column]) -> Columns:
    gone = set(taken)
    return [column for column in columns if column not in gone]


def names(columns: Iterable[Column], most: int = 8) -> str:
    return some([quoted(c.name) if c.header else c.name for c in columns], most)


def some(items: list[str], most: int = 8) -> str:
    """A list in words, cut short if it is long."""
    if len(items) > most:
        items = [*items[: most - 1], _("{n} more", n=number(len(items) - most + 1))]
    return listing(items)


def no_throws() -> MurmelError:
    said = _("There are no throws. Write one throw on each line, or each outcome with its count.")
    return MurmelError(said)


def date_for_pair(cell: str) -> str:
    return _(
        "{cell} is a date. Spreadsheets turn 2-1 into one: type 2+1, or give each stick a column.",
        cell=quoted(cell),
    )
