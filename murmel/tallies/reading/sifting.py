"""The rows below the header: throws stay, while totals, means and notes are taken out."""

import re
from collections import Counter

from murmel.tallies.reading import cells
from murmel.tallies.reading.header_words import Role, role, summary
from murmel.tallies.reading.sheet import Row, check_shape
from murmel.tallies.reading.table import Table, Total
from murmel.tallies.reading.table_top import filled, has_number, is_units, known, looks_like_typo
from murmel.text import MurmelError, _

Aside = list[tuple[int, Row]]

_LIST = re.compile(r"\d\d?(?:[ ,;]+\d\d?){2,}")
_EXTREMES = {"min", "max"}
_LABEL = re.compile(r"\D{1,40}")


def sift(table: Table, header: Row, body: list[Row], lines: list[int], aside: Aside) -> list[Row]:
    """The rows of throws. Their lines and the totals go to the table, and the rest goes aside."""
    if not body:
        return []
    # Among names, N is a group and not the number of throws.
    shortest = 2 if header and role(header[0]) in (Role.GROUP, Role.OTHER) else 0
    kinds = [
        None if row[0].isdecimal() or 0 < len(row[0]) < shortest else _summary(row) for row in body
    ]
    if not header:
        kinds[0] = None  # there is nothing yet to add up
    end = _end(body, lines, kinds)
    closing = Counter(filled(row)[0] for row in body[end:])
    # A form may ask for all of a pupil's throws in one box.
    has_lists = 2 * sum(bool(_LIST.fullmatch(row[-1])) for row in body[:50]) > len(body[:50])
    kept: list[Row] = []
    for at, (row, line, kind) in enumerate(zip(body, lines, kinds, strict=True)):
        is_words = not row[-1].isdecimal() and not has_number(row)
        is_heading = row == header or (is_words and is_units(row))
        if is_words and not is_heading and at + 1 < end and (kind or known(row) > 1):
            raise MurmelError(
                _(
                    "Line {line} seems to start a second table. "
                    "Keep one table, or give each a sheet of its own.",
                    line=line,
                )
            )
        if kind is Role.SUM:
            table.totals.append(Total(len(kept), line, row))
        elif (
            (kind and any(map(_is_broken, row)))
            or (kind and at >= end and closing[filled(row)[0]] == 1)
            or (is_heading and not cells.is_number(row[0]))
            or (is_words and _is_note(row, header, at >= end and line > lines[end - 1] + 1))
            or row[0].startswith("# ")
        ):
            aside.append((line, row))
        elif has_lists and _LIST.fullmatch(row[-1] + " 0 0"):
            values = re.findall(r"\d+", row[-1])
            check_shape(len(kept) + len(values), len(row))
            kept += [[*row[:-1], value] for value in values]
            table.lines += [line] * len(values)
        else:
            kept.append(row)
            table.lines.append(line)
    return kept


def _end(body: list[Row], lines: list[int], kinds: list[Role | None]) -> int:
    """Where the rows of throws end. Rows below them that hold workings get their kind."""
    ending = range(len(body))[-50:]
    labels = {at: body[at][0].lower() for at in ending}
    # Where a column holds numbers, a word in it is a label and no group's name.
    of_numbers = [place for place, cell in enumerate(body[0]) if cells.is_number(cell)]
    in_workings = False
    for at in ending:
        row = body[at]
        if _summary([row[place] for place in of_numbers[-1:] if place < len(row)]) is Role.SUM:
            kinds[at] = Role.SUM
        is_labelled = of_numbers[:1] == [0] and re.search(r"[^\W\d]{3}", row[0])
        is_apart = at and (in_workings or kinds[at - 1] or lines[at] > lines[at - 1] + 1)
        in_workings = bool(
            is_labelled
            and is_apart
            and has_number(row[1:])
            and not looks_like_typo(row[0], alone=False)
        )
        # Max alone is a boy.
        if in_workings or (labels[at] in _EXTREMES and {*labels.values()} >= _EXTREMES):
            kinds[at] = kinds[at] or Role.DERIVED
    return 1 + max(
        (at for at in ending if not kinds[at] and has_number(body[at])), default=ending[0] - 1
    )


def _is_broken(cell: str) -> bool:
    return cells.whole(cell) is None and cells.decimal(cell) is not None


def _summary(row: Row) -> Role | None:
    for cell in row[:3]:
        if cell.isdecimal():
            break
        if _LABEL.fullmatch(cell) and (kind := summary(cell)):
            return kind
    return None


def _is_note(row: Row, header: Row, below_the_table: bool) -> bool:
    said = filled(row)
    if below_the_table:
        return len("".join(said)) > 3 and not looks_like_typo(said[0], alone=False)
    if len(said) > 1 or cells.is_date(said[0]) or role(said[0]) is Role.ONE_GROUP:
        return False
    return len(re.findall(r"[^\W\d]{2,}", said[0])) > (1 if len(header) > 1 else 2)
