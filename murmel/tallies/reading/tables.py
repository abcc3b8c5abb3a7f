"""The tables in a grid: their titles, their headers, and the rows of throws below."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress, count, pairwise, takewhile, zip_longest
from operator import itemgetter, not_

from murmel.tallies.reading import cells
from murmel.tallies.reading.columns import TOP, Column, filled_on
from murmel.tallies.reading.grids import Grid, Row, check_shape
from murmel.tallies.reading.headers import Says, is_label, is_summary, is_total, meaning, outcome_in
from murmel.text import MurmelError, _, quoted

_LABELLING = (Says.GROUP, Says.PERSON, Says.PIPS, Says.SUM)
_WORDY = re.compile(r"\s*[^\d\s]")
_UNSPLIT = re.compile(r"[^\W\d][ ,;\t]+\d\d?([ ,;\t]+\d\d?)*$")
_REMARK = re.compile(r"(?s)# .*|[^\d ]+ [^\d ]+ \D+")


@dataclass(eq=False)
class Table:
    headers: Row
    rows: list[Row]
    lines: Sequence[int]  # of each row; in a turned table, its column in the file
    titles: list[str]
    above: Row = ()  # the upper headers
    turned: Sequence[int] = ()  # the line of each column, if the file has them as rows
    is_list: bool = False
    summaries: dict[int, Row] = field(default_factory=dict)  # totals and remarks, by their line

    def __post_init__(self) -> None:
        widths = set(map(len, self.rows))
        width = max([len(self.headers), *widths])
        check_shape(len(self.rows), width)
        if widths != {width}:
            for line, row in zip(self.lines, self.rows, strict=True):
                if len(row) == 1 and _UNSPLIT.search(row[0]) and not meaning(row[0]).is_known:
                    message = _(
                        "Line {line} is not split into columns as the others are. Correct it."
                    )
                    raise MurmelError(message.format(line=line))
            self.rows = [row + ("",) * (width - len(row)) for row in self.rows]
        self.columns = self._columns(width)
        for column in self.columns:
            if column is self.columns[0] or column.says in _LABELLING:
                self._find_summaries(column)
        if self.rows[3:] and self._ends_in_total():
            self.summaries[self.lines[-1]] = self.rows[-1]
        if self.summaries:
            are_kept = [line not in self.summaries for line in self.lines]
            self.rows = list(compress(self.rows, are_kept))
            self.lines = list(compress(self.lines, are_kept))
            self.columns = self._columns(width)
        self._tell_by_neighbours()

    def _columns(self, width: int) -> list[Column]:
        heads = zip_longest(self.headers + ("",) * width, self.above, fillvalue="")
        columns = (
            Column(n, *head, self.rows) for n, head in zip(range(width), heads, strict=False)
        )
        return [column for column in columns if column.header or column.sample]

    def _find_summaries(self, column: Column) -> None:
        own = map(itemgetter(column.place), self.rows)
        labels = set(filter(_WORDY.match, own if column.counts_up else set(own)))
        found = {label for label in labels if is_summary(label.strip())}
        if sum(outcome_in(header) is not None for header in self.headers[:TOP]) > 1:
            found = {label for label in found if meaning(label).says is not Says.COUNT}
        if column.says is Says.ROW and column.is_known and column.is_regular:
            found |= {label for label in labels if len(label.strip()) > 3}
        ends = {label for label in labels if label.strip().lower() in ("min", "max")}
        if (
            column.is_regular and column.says is not Says.GROUP or len(ends) > 1
        ):  # or else Max is a boy
            found |= ends
        remarks = set(filter(_REMARK.fullmatch, labels)) if column.kind else set()
        for line, row in zip(self.lines, self.rows, strict=True) if found or remarks else ():
            if row[column.place] in found or row[column.place] in remarks and not _filled(row)[1:]:
                self.summaries[line] = row

    def _ends_in_total(self) -> bool:
        """Whether the last row has no number where the others do, and adds them up."""
        first, *rest = self.columns or [Column(0, "", "", [])]
        if self.rows[-1][first.place] or not first.is_regular or self.lines[-1] in self.summaries:
            return False
        rows = [
            row for n, row in zip(self.lines, self.rows, strict=True) if n not in self.summaries
        ]
        places = [column.place for column in rest if column.kind is int]
        counts = [[cells.count(row[place].strip()) or 0 for row in rows] for place in places]
        return any(own[-1] for own in counts) and all(2 * own[-1] == sum(own) for own in counts)

    def _tell_by_neighbours(self) -> None:
        """Outcomes along the top, the row numbers of pandas and R, and a coin beside those."""
        outcomes = {x: type(outcome_in(x.header)) for x in self.columns if x.kind is not str}
        on_top = [column for column, kind in outcomes.items() if kind is not type(None)]
        told = {}
        numbers = [x for x in self.columns if x.says is not Says.OTHER and x.has_numbers]
        if on_top[1:] and len({outcomes[column] for column in on_top}) == 1:
            told = dict.fromkeys(on_top, Says.OUTCOME)
        elif numbers[1:] and numbers[0].counts_up:
            is_coin = not numbers[2:] and numbers[1].kind is str
            if not numbers[0].header and (self.headers or is_coin):
                told[numbers[0]] = Says.ROLL
            if is_coin and not numbers[1].is_known:
                told[numbers[1]] = Says.PIPS
        for last in [x for x in self.columns if x.has_numbers][2:][-1:]:
            if last.says is Says.GROUP and is_total(last.header):
                told[last] = Says.TOTAL  # "Class", after the groups
        for column, says in told.items():
            column.says, column.is_known = says, True

    @property
    def title(self) -> str:
        """What tells it from the other tables of its sheet."""
        return self.titles[-1] if self.titles else "" if self.columns[1:] else "".join(self.headers)

    @property
    def aside(self) -> list[str]:
        return self.titles + [next(filter(None, row)) for row in self.summaries.values()]

    def headed(self) -> "Table":
        """The table with its first row as headers."""
        top = _stripped(self.rows[0])
        return Table(top, self.rows[1:], self.lines[1:], self.titles, summaries=self.summaries)

    def fault(self, line: int, column: Column, problem: str) -> MurmelError:
        name = quoted(column.name) if column.header else column.name
        if self.turned:
            line, name = self.turned[column.place], str(line)
        message = _("Line {line}, column {column}: {problem}")
        return MurmelError(message.format(line=line, column=name, problem=problem))


def tables_in(grid: Grid) -> Iterator[Table]:
    """A new table starts with words after an empty line, or where the headers come again."""
    rows, are_filled = grid.rows, list(map(any, grid.rows))
    starts = set() if all(are_filled) else set(compress(count(1), map(not_, are_filled)))
    headers = next(filter(_is_header, rows[:TOP]), None)
    if headers and rows.count(headers) > 1:
        again = compress(count(), map(headers.__eq__, rows))
        starts |= {n - 1 if n and _is_title(rows[n - 1]) else n for n in again}
    cuts = [0]
    for n in sorted(starts):
        if _begins_table(rows[n : n + 8]) and _has_throws(rows[cuts[-1] : min(n, cuts[-1] + TOP)]):
            cuts.append(n)
    for start, end in pairwise([*cuts, len(rows)]):
        own, lines = rows[start:end], range(start + 1, end + 1)
        if all(filled := are_filled[start:end]):
            yield _table(own, lines, grid.is_list)
        else:
            yield _table(list(compress(own, filled)), list(compress(lines, filled)), grid.is_list)


def _table(rows: list[Row], lines: Sequence[int], is_list: bool) -> Table:
    top = rows[:TOP]
    first = len(list(takewhile(bool, map(_is_heading, top, [*top[1:], ()]))))
    for n, row in enumerate(takewhile(lambda row: _WORDY.match(row[0]), top[:8])):
        if _is_header(row) and all(len(_figures(title)) < 2 for title in top[:n]):
            first = max(first, n + 1)  # a title may hold a number
    titles = [" ".join(_filled(row)) for row in top[:first]]
    wide = next((n for n, x in enumerate(top) if _filled(x)[1:] and len(_figures(x)) != 1), TOP)
    if wide <= first and len(rows) < TOP and _is_turned(top[wide:]):
        check_shape(max(map(len, rows)), len(rows))
        across = list(zip_longest(*rows[wide:], fillvalue=""))
        is_headed = rows[wide + 1 :] or cells.throw(across[0][0].strip()) is None
        headers = _stripped(across.pop(0)) if is_headed else ()
        places = range(2, len(across) + 2) if is_headed else range(1, len(across) + 1)
        return Table(headers, across, places, titles[:wide], turned=lines[wide:])
    is_narrow = all(len(_filled(row)) == 1 for row in top[first : first + 3])
    heads = [n for n in range(first) if len(_figures(top[n])) != 1]
    if not (heads := [n for n in heads if is_narrow or _filled(top[n][1:])]):
        return Table((), rows[first:], lines[first:], titles, is_list=is_list)
    n = max(
        heads, key=lambda n: (_known(top[n]) + len(_figures(top[n])[2:]), len(_filled(top[n])), n)
    )
    if n + 1 in heads and not top[n + 1][0] and _filled(top[n + 1])[1:]:
        n += 1
    headers, said = _stripped(top[n]), _filled(top[n])
    needs_more = len(set(said)) < len(said) or not headers[0]
    if needs_more and n - 1 in heads and _filled(top[n - 1])[1:] and ":" not in titles[n - 1]:
        upper, lower = zip(*zip_longest(_stripped(top[n - 1]), headers, fillvalue=""), strict=True)
        above = tuple(
            low and _as_name(up) for up, low in zip(filled_on([*upper]), lower, strict=True)
        )
        headers = tuple(low or up for up, low in zip(upper, lower, strict=True))
        return Table(headers, rows[n + 1 :], lines[n + 1 :], titles[: n - 1], above)
    return Table(headers, rows[n + 1 :], lines[n + 1 :], titles[:n])


def _as_name(upper: str) -> str:
    """An upper header such as "Pips" or "Groups" names nobody."""
    return "" if is_label(upper) and meaning(upper).says not in (Says.A, Says.B) else upper


def _is_turned(rows: list[Row]) -> bool:
    """Whether the headers stand down the side, or the throws in a single line."""
    labels = [row[0].strip() for row in rows]
    along = _filled(rows[0][1:]) if rows else []
    throws = [cell for cell in along if cells.throw(cell) is not None]
    if len(throws) < 2 or any(x[2:] and x not in throws and not is_summary(x) for x in along):
        return False
    if not labels[1:]:
        return cells.throw(labels[0]) is not None or is_label(labels[0])
    if len(set(labels)) < len(labels) or any(outcome_in(x) is not None for x in labels[1:]):
        return False
    says, is_known = meaning(labels[0] or labels[1])
    return is_known and (says.may_be_throws or says is Says.COUNT and not labels[0])


def _is_heading(row: Row, below: Row = ()) -> bool:
    """Whether the row holds titles or headers. In French and German, "Face" and "Zahl" are both."""
    said, figures = _filled(row), _figures(row)
    if not figures:
        throws = [n for n, cell in enumerate(_stripped(row[:TOP])) if cells.throw(cell)]
        has_label = any(is_label(cell) and not cells.throw(cell) for cell in said)
        under = [cells.throw(cell.strip()) for n in throws for cell in below[n : n + 1]]
        is_above_numbers = _figures(below) and not any(isinstance(x, str) for x in under)
        return not throws or has_label or bool(is_above_numbers)
    labels = [x for x in takewhile(lambda cell: cell not in figures, said) if x[1:] and is_label(x)]
    numbers = [n for n in map(cells.throw, figures) if isinstance(n, int)]
    if not (steps := {b - a for a, b in pairwise(numbers)}):  # "Class: 5", or dates along the top
        return said[0] in labels and not cells.throw(said[0])
    if labels and (steps == {1} or not cells.throw(labels[-1])):
        run = list(dict.fromkeys(numbers))  # it may come again for each stick or group
        is_run = numbers == run * (len(numbers) // len(run)) and (
            run == sorted(run) or steps == {-1}
        )
        return is_run and len(run) > 1 and meaning(labels[-1]).says not in (Says.COUNT, Says.OTHER)
    return not row[0] and steps == {1} and numbers[0] <= 2 and any(below[:1])


def _is_header(row: Row) -> bool:
    figures = len(_figures(row))
    return (_known(row) > 1 and not figures or _known(row) > 0 and figures > 1) and _is_heading(row)


def _is_title(row: Row) -> bool:
    return len(said := _filled(row)) == 1 and len(said[0]) > 1 and _is_heading(row)


def _begins_table(rows: list[Row]) -> bool:
    if not rows or _figures(rows[0][:1]) or not _is_heading(rows[0]):
        return False
    adds_up = _figures(rows[0]) and is_summary(_filled(rows[0])[0])
    return not adds_up and (_known(rows[0]) > 0 or _is_title(rows[0])) and _has_throws(rows[1:])


def _has_throws(rows: list[Row]) -> bool:
    return not all(map(_is_heading, rows))


def _stripped(row: Sequence[str]) -> Row:
    return tuple(map(str.strip, row))


def _filled(row: Row) -> list[str]:
    return list(filter(None, _stripped(row[:TOP])))


def _figures(row: Row) -> list[str]:
    return list(filter(cells.is_figure, _filled(row)))


def _known(row: Row) -> int:
    return sum(meaning(cell).is_known for cell in _filled(row))
