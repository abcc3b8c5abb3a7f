"""The tables in a grid: their titles, their headers, and the rows of throws below."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, compress, count, pairwise, takewhile, zip_longest
from operator import itemgetter, not_
from typing import Any

from murmel.tallies.reading import cells
from murmel.tallies.reading.grids import Grid, Row, check_shape
from murmel.tallies.reading.headers import MARKS, Says, is_summary, meaning, outcome_in, words
from murmel.text import MurmelError, _, listing

TOP = 100  # rows that are looked at to find the headers, and to order the readings
_NAMES = (Says.NOTHING, Says.NAME, Says.NTH)
_OF_THROWS = (Says.PIPS, Says.SUM, Says.TOTAL, Says.ROLL, Says.ROW, Says.STICK, Says.A, Says.B)
_REMARK = re.compile(r"(?s)\D\S+ \S+ .*\D")
_WORDY = re.compile(r"\s*[^\d\s]")


def quoted(text: str) -> str:
    return _("“{label}”", label=text if len(text) <= 40 else text[:39] + "…")


def some(names: list[str], most: int = 6) -> str:
    return listing([*names[:most], "…"] if names[most:] else names)


def filled_on(texts: list[str]) -> list[str]:
    """A merged cell has its text only where it begins."""
    return list(accumulate(texts, lambda before, text: str(text or before)))


class Column:
    """`above` is the upper header, where there are two."""

    def __init__(self, place: int, header: str, above: str, rows: list[Row]) -> None:
        self.place, self.header, self.above, self._rows = place, header, above, rows
        self.says, self.is_known = meaning(header)
        self.name = f"{above} {header}".strip() or str(place + 1)

    @cached_property
    def cells(self) -> list[str]:
        return list(map(itemgetter(self.place), self._rows))

    @cached_property
    def distinct(self) -> list[str]:
        """Without the empty ones."""
        found = dict.fromkeys(map(str.strip, dict.fromkeys(self.cells)))
        return [cell for cell in found if not cells.MISSING.fullmatch(cell)]

    @cached_property
    def top(self) -> list[str]:
        return [row[self.place].strip() for row in self._rows[:TOP]]

    def is_mostly(self, test: Any) -> bool:
        filled = [cell for cell in self.top if cell] or self.distinct[:TOP]
        return 2 * sum(bool(test(cell)) for cell in filled) > len(filled)

    @cached_property
    def kind(self) -> type | None:
        """Whether it holds whole numbers, pairs or words. If 2,1 is common, 3,0 is a pair too."""
        filled = [cell for cell in self.top if not cells.MISSING.fullmatch(cell)] or self.distinct[
            :TOP
        ]
        kinds = Counter(type(cells.throw(cell)) for cell in filled)
        if 3 * kinds[tuple] > len(filled) or kinds[tuple] > kinds[int]:
            return tuple
        return str if 2 * kinds[str] > len(filled) else int if kinds[int] else None

    @cached_property
    def strokes(self) -> str:
        """What its tally marks are made of, if it has any."""
        if MARKS.intersection(words(self.header)) and not "".join(self.top).strip("1 "):
            return "1" if "111" in "".join(self.top) else ""
        return cells.STROKES if self.is_mostly(cells.bundles) else ""

    @cached_property
    def has_numbers(self) -> bool:
        """Or throws in words, or tally marks. Dates are none."""
        figures = (cells.is_figure(x) and not cells.DATE.fullmatch(x) for x in self.distinct)
        return self.kind is str or bool(self.strokes) or any(figures)

    @cached_property
    def values(self) -> list[Any]:
        """Those of the top rows, and None for a cell that has none."""
        if self.strokes:
            return [sum(cells.bundles(cell, self.strokes)) for cell in self.top]
        return [
            cells.throw(x, self.kind is tuple) if not x[4:] else cells.count(x) or cells.throw(x)
            for x in self.top
        ]

    @cached_property
    def numbers(self) -> list[int]:
        return [value for value in self.values if isinstance(value, int)]

    @cached_property
    def counts_up(self) -> bool:
        """As row numbers do, which may start again."""
        steps = [b - a for a, b in pairwise(self.numbers) if b > 1 or b > a]
        return steps.count(1) >= 0.8 * len(steps) and 2 * len(steps) >= len(self.numbers) - 1 >= 0

    @cached_property
    def is_regular(self) -> bool:
        steps = {b - a for a, b in pairwise(self.numbers)}
        is_telling = len(self.numbers) > 3 or self.place == 0 and self.numbers[:2] == [1, 2]
        return is_telling and (self.counts_up or len(steps) == 1)

    @cached_property
    def typos(self) -> int:
        unread = (x for x, value in zip(self.top, self.values, strict=True) if value is None)
        return sum(cells.count(cell) is None for cell in unread)


@dataclass(eq=False)
class Table:
    headers: Row
    rows: list[Row]
    lines: list[int]  # of each row; in a turned table, its column in the file
    titles: list[str] = field(default_factory=list)
    above: Row = ()
    turned: Sequence[int] = ()  # the line of each column, if the file has them as rows
    is_list: bool = False
    summaries: dict[int, Row] = field(default_factory=dict)  # totals and means, by their line

    def __post_init__(self) -> None:
        widths = set(map(len, self.rows))
        width = max([len(self.headers), *widths])
        check_shape(len(self.rows), width)
        if widths != {width}:
            self.rows = [row + ("",) * (width - len(row)) for row in self.rows]
        heads = [
            (n, "".join(self.headers[n : n + 1]), "".join(self.above[n : n + 1]))
            for n in range(width)
        ]
        self._set_summaries_aside([Column(*head, self.rows) for head in heads])
        columns = (Column(*head, self.rows) for head in heads)
        self.columns = [x for x in columns if x.header or any(x.top) or x.distinct]
        self._tell_by_neighbours()

    def _tell_by_neighbours(self) -> None:
        """Some columns are known only beside the others."""
        above = {x: outcome_in(x.header) for x in self.columns if x.kind is not str}
        above = {column: outcome for column, outcome in above.items() if outcome is not None}
        known = dict.fromkeys(
            above if len(above) > 1 == len(set(map(type, above.values()))) else [], Says.OUTCOME
        )
        first, *rest = [x for x in self.columns if x.says is not Says.OTHER and x.has_numbers] or [
            None
        ]
        if first and not first.header and first.counts_up and rest and not known:
            if self.headers or all(column.kind is str for column in rest):
                known[first] = Says.ROLL  # as pandas and R number their rows
        if (
            len(rest) == 1
            and rest[0].kind is str
            and not rest[0].is_known
            and first
            and first.counts_up
        ):
            known[rest[0]] = Says.PIPS
        for column, says in known.items():
            column.says, column.is_known = says, True

    def _set_summaries_aside(self, columns: list[Column]) -> None:
        first = next((x for x in columns if x.header or any(x.top)), None)
        for column in columns:
            if column is first or column.says in (Says.GROUP, Says.PERSON, Says.PIPS):
                labels = set(
                    filter(_WORDY.match, column.cells if column.counts_up else set(column.cells))
                )
                found = {label for label in labels if is_summary(label.strip())}
                if column.is_mostly(cells.is_figure):
                    found |= set(filter(_REMARK.fullmatch, labels))
                ends = {label for label in labels if label.strip().lower() in ("min", "max")}
                if len(ends) > 1 or column.is_mostly(cells.is_figure):  # or else Max is a boy
                    found |= ends
                for n in compress(count(), map(found.__contains__, column.cells if found else ())):
                    self.summaries[self.lines[n]] = self.rows[n]
        if self.summaries:
            are_kept = [line not in self.summaries for line in self.lines]
            self.rows = list(compress(self.rows, are_kept))
            self.lines = list(compress(self.lines, are_kept))

    @property
    def title(self) -> str:
        """What tells it from the other tables of its sheet."""
        return self.titles[-1] if self.titles else "".join(self.headers[:1])

    @property
    def aside(self) -> list[str]:
        return self.titles + [next(filter(None, row)) for row in self.summaries.values()]

    def headed(self) -> "Table":
        """The table with its first row as headers."""
        top = tuple(map(str.strip, self.rows[0]))
        return Table(top, self.rows[1:], self.lines[1:], self.titles, summaries=self.summaries)

    def fault(self, line: int, column: Column, problem: str) -> MurmelError:
        name = quoted(column.name) if column.header else column.name
        if self.turned:
            line, name = self.turned[column.place], str(line)
        message = _("Line {line}, column {column}: {problem}")
        return MurmelError(message.format(line=line, column=name, problem=problem))


def tables_in(grid: Grid) -> Iterator[Table]:
    """A new table starts with words after an empty line, or where the headers come again."""
    rows = grid.rows
    starts = {n + 1 for n in compress(count(), map(not_, map(any, rows)))}
    top = next(filter(_is_header, rows[:TOP]), None)
    if top and rows.count(top) > 1:
        again = compress(count(), map(top.__eq__, rows))
        starts |= {n - 1 if n and _is_title(rows[n - 1]) else n for n in again}
    start = 0
    for end in sorted(starts):
        if _begins_table(rows[end : end + 8]) and _has_throws(rows[start : min(end, start + TOP)]):
            yield _table(grid, start, end)
            start = end
    yield _table(grid, start, len(rows))


def _filled(row: Row) -> list[str]:
    return [cell for cell in map(str.strip, row[:TOP]) if cell]


def _figures(row: Row) -> list[str]:
    return list(filter(cells.is_figure, _filled(row)))


def _known(row: Row) -> list[bool]:
    return [meaning(cell).is_known for cell in _filled(row)]


def _is_header(row: Row) -> bool:
    return sum(_known(row)) > 1 and not _figures(row) and _is_heading(row)


def _is_title(row: Row) -> bool:
    said = _filled(row)
    return len(said) == 1 and len(said[0]) > 3 and _is_heading(row)


def _has_throws(rows: list[Row]) -> bool:
    return any(_filled(row) and not _is_heading(row) for row in rows)


def _begins_table(rows: list[Row]) -> bool:
    said = _filled(rows[0]) if rows else []
    if not said or not _is_heading(rows[0]) or is_summary(said[0]) and _figures(rows[0]):
        return False
    return (any(_known(rows[0])) or _is_title(rows[0])) and _has_throws(rows[1:])


def _is_heading(row: Row, below: Row = ()) -> bool:
    """Whether the row holds titles or headers. In French and German, "Face" and "Zahl" are both."""
    said, figures = _filled(row), _figures(row)
    says, is_known = meaning(said[0])
    is_label = is_known and says not in _NAMES and len(said[0]) > 1 and said[0] not in figures
    if not figures:
        throws = [n for n, cell in enumerate(row[:TOP]) if cells.throw(cell.strip())]
        others = [meaning(cell) for cell in said if not cells.throw(cell)]
        is_above_numbers = any(_figures(below[n : n + 1]) for n in throws)
        return not throws or is_above_numbers or any(k and s not in _NAMES for s, k in others)
    numbers = [x for x in map(cells.throw, figures) if isinstance(x, int)]
    if is_label and len(numbers) <= 1:  # "Class: 5", or dates along the top
        return not cells.throw(said[0])
    steps = {b - a for a, b in pairwise(numbers)}
    labels = [meaning(cell) for cell in takewhile(lambda cell: cell not in figures, said)]
    if (
        steps
        and any(is_known and says not in _NAMES for says, is_known in labels)
        and (is_label or labels[1:])
    ):
        return min(steps) > 0 or steps == {-1}
    return not row[0] and steps == {1} and numbers[0] <= 2 and bool(below and below[0])


def _table(grid: Grid, start: int, end: int) -> Table:
    are_filled = list(map(any, grid.rows[start:end]))
    rows = list(compress(grid.rows[start:end], are_filled))
    lines = list(compress(count(start + 1), are_filled))
    top = [row if _filled(row) else ("…",) for row in rows[:TOP]]
    are_headings = map(_is_heading, top, [*top[1:], ()])
    first = next((n for n, is_heading in enumerate(are_headings) if not is_heading), len(top))
    for n, row in enumerate(takewhile(lambda row: _WORDY.match(row[0]), top[:8])):
        if _is_header(row) and first < n and all(len(_figures(x)) < 2 for x in top[:n]):
            first = n + 1  # a title may hold a number
    titles = [" ".join(_filled(row)) for row in top[:first]]
    if (n := _first_turned(top, first, len(rows))) is not None:
        check_shape(max(map(len, rows)), len(rows))
        across = list(zip_longest(*rows[n:], fillvalue=""))
        skip = 0 if _figures(across[0]) or cells.throw(across[0][0]) and not rows[n + 1 :] else 1
        places = list(range(skip + 1, len(across) + 1))
        headers = tuple(map(str.strip, across[0])) if skip else ()
        return Table(headers, across[skip:], places, titles[:n], turned=lines[n:])
    is_narrow = all(len(_filled(row)) == 1 for row in top[first : first + 3])
    heads = [
        n
        for n, row in enumerate(top[:first])
        if len(_figures(row)) != 1 and (is_narrow or _filled(row[1:]))
    ]
    if not heads:
        return Table((), rows[first:], lines[first:], titles, is_list=grid.is_list)
    n = max(heads, key=lambda n: (sum(_known(top[n])), len(_filled(top[n])), n))
    if n + 1 in heads and not top[n + 1][0] and len(_filled(top[n + 1])) > 1:
        n += 1
    headers, above = tuple(map(str.strip, top[n])), tuple[str, ...]()
    upper = tuple(map(str.strip, top[n - 1])) if n - 1 in heads and not is_narrow else ()
    has_repeats = len(set(_filled(headers))) < len(_filled(headers)) or not headers[0]
    if has_repeats and len(_filled(upper)) > 1 and ":" not in titles[n - 1]:
        both = list(zip_longest(upper, headers, fillvalue=""))
        headers = tuple(low or up for up, low in both)
        spread = filled_on([up for up, _low in both])
        above = tuple(up if low else "" for up, (_up, low) in zip(spread, both, strict=True))
    return Table(headers, rows[n + 1 :], lines[n + 1 :], titles[: n - 1 if above else n], above)


def _first_turned(top: list[Row], first: int, size: int) -> int | None:
    """Where a table begins that has its headers down the side, or is one typed line."""
    n = next(
        (n for n, row in enumerate(top) if len(_filled(row)) > 1 and len(_figures(row)) != 1), None
    )
    if n is None or n > first or size > TOP:
        return None
    labels = [row[0].strip() for row in top[n:]]
    throws = [cell for cell in _filled(top[n][1:]) if cells.throw(cell) is not None]
    if not all(
        cells.throw(x) is not None or cells.is_figure(x) or is_summary(x)
        for x in _filled(top[n][1:])
        if x[2:]
    ):
        return None
    if len(labels) == 1:
        is_plain = cells.throw(labels[0]) is not None or meaning(labels[0]).is_known
        return n if n == first and is_plain and (throws[1:] or not _figures(top[n])) else None
    if len(throws) < 2 or len(set(labels)) < len(labels) or any(map(cells.is_figure, labels)):
        return None
    says, is_known = meaning(labels[0] or labels[1])
    is_side = says in _OF_THROWS or says is Says.COUNT and not labels[0]
    is_throw = any(outcome_in(label) is not None for label in labels[1:])
    return n if is_known and is_side and not is_throw else None
