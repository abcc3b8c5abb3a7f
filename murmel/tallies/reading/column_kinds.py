"""Which columns hold numbers, which name the groups, and which are neither."""

import difflib
from collections.abc import Sequence
from itertools import accumulate
from numbers import Integral

from murmel.tallies.reading import cells
from murmel.tallies.reading.header_words import Role
from murmel.tallies.reading.sheet import quoted
from murmel.tallies.reading.table import Column, Table, names
from murmel.tallies.reading.table_top import ascends, looks_like_typo
from murmel.tallies.reading.values import holds_marks, holds_pairs
from murmel.text import _, brief

_OF_THROWS = (Role.STICK, Role.PIPS, Role.SUM, Role.THROW)


def sort_columns(
    table: Table, wanted: Sequence[object] | None
) -> tuple[list[Column], list[Column]]:
    """The columns of numbers and the columns of groups. All others are set aside."""
    if wanted is None:
        numbers = [column for column in table.columns if _holds_numbers(column, table)]
        numbers[1:] = [c for c in numbers[1:] if not _is_worked_out(c, numbers[:4])]
        # With no numbers at all, the typos in a column of throws are still to be named.
        numbers = numbers or [column for column in table.columns if column.role in _OF_THROWS][:1]
        if _is_class_total(table.columns, numbers):
            numbers.append(table.columns[len(numbers)])
            numbers[-1].role = Role.SUM
        return numbers, _labels(table, numbers)
    chosen = list(dict.fromkeys(_all_named(table, wanted)))
    numbers = [
        column
        for column in chosen
        if column.role in _OF_THROWS
        or (column.role is not Role.GROUP and _share_of_numbers(column))
    ] or chosen
    labels = [c for c in chosen if c not in numbers and c.role not in (Role.DERIVED, Role.OTHER)]
    return numbers, labels or _labels(table, numbers)


def _is_class_total(columns: list[Column], numbers: list[Column]) -> bool:
    """Whether the numbers are followed by a column, headed "class", that adds them up."""
    if not 2 < len(numbers) < len(columns) or columns[len(numbers)].role is not Role.GROUP:
        return False
    total = sum(columns[len(numbers)].wholes)
    return (
        columns[: len(numbers)] == numbers and total == sum(sum(c.wholes) for c in numbers[1:]) > 9
    )


def check_not_only_shares(table: Table, throws: list[Column]) -> None:
    """Pips beside their shares would otherwise pass for one throw of each."""
    if len(throws) == 1 and len(throws[0].wholes) > 1 and ascends(throws[0].wholes):
        for column in table.columns:
            if column not in throws and (
                column.role in (Role.DERIVED, Role.COUNT) or cells.are_shares(column.sample)
            ):
                raise table.doubt(
                    _(
                        "{names} holds shares, which do not say how many throws there were. "
                        "Add the counts.",
                        names=names([column]),
                    )
                )


def _all_named(table: Table, wanted: Sequence[object]) -> list[Column]:
    """Under headers such as 1, 2, 3, the caller's numbers are all headers or else all places."""
    columns = [_named(table, given) for given in wanted]
    said = [str(given).strip() for given in wanted]
    if all(c.name == name for c, name in zip(columns, said, strict=True) if name.isdecimal()):
        return columns
    by_place = {str(column.place + 1): column for column in table.columns}
    return [by_place.get(name, column) for column, name in zip(columns, said, strict=True)]


def _named(table: Table, given: object) -> Column:
    by_name = {column.name.casefold(): column for column in table.columns}
    is_place = isinstance(given, Integral) and -(10**9) < int(given) < 10**9
    name = " ".join(str(given).casefold().split()) if is_place or isinstance(given, str) else ""
    if name in by_name:
        return by_name[name]
    for column in table.columns:
        if name == str(column.place + 1):
            return column
    reason = _("There is no column {given}.", given=quoted(name) if name else brief(type(given)))
    if close := difflib.get_close_matches(name[:100], by_name, n=1):
        reason += " " + _("Did you mean '{name}'?", name=by_name[close[0]].name)
    raise table.doubt(reason)


def _share_of_numbers(column: Column) -> float:
    if holds_marks(column):
        return 1
    return sum(map(cells.is_number, column.sample)) / max(len(column.sample), 1)


def _holds_numbers(column: Column, table: Table) -> bool:
    if column.role in (Role.GROUP, Role.DERIVED, Role.OTHER):
        return False
    share = _share_of_numbers(column)
    if (column.side is not None and len(column.header) < 12) or column.role is Role.COUNT:
        return share > 0 or not table.crossed
    if column.role is not Role.UNKNOWN:
        return share > 0
    if share and any(map(cells.is_date, column.sample)):
        return True  # pairs, some of which a spreadsheet took for dates
    if not column.header and len(column.sample) == 1 and not table.crossed:
        # A word in a line of typed throws is a slip of the finger, unless it is the line's name.
        is_name = column is table.columns[0] or " " in column.sample[0]
        if looks_like_typo(column.sample[0], alone=True) or not (
            is_name or table.columns[0].header
        ):
            return True
    return share >= 0.3


def _is_worked_out(column: Column, first: list[Column]) -> bool:
    """Whether a column holds shares, running totals, or each outcome times its count."""
    if column.role in (Role.STICK, Role.PIPS, Role.THROW):
        return False
    if column.role is not Role.COUNT and holds_pairs(column):
        return all(cell[0] == "0" or cell == "1,00" for cell in column.sample) and cells.are_shares(
            column.sample
        )
    is_rounded = column.role is Role.COUNT and any(
        _in_percent(other.wholes, column.wholes) for other in first if other.place < column.place
    )
    return is_rounded or cells.are_shares(column.sample) or _follows_from_counts(column, first)


def _follows_from_counts(column: Column, first: list[Column]) -> bool:
    if column.role is Role.SUM or not column.header or len(column.cells) < 4:
        return False
    outcomes, values = first[0].wholes, column.wholes
    for counts in (other.wholes for other in first[1:] if other.place < column.place):
        if ascends(outcomes) and sum(counts) > 9 and counts != values:
            products = [pips * n for pips, n in zip(outcomes, counts, strict=False)]
            if values in (list(accumulate(counts)), products):
                return True
    return False


def _in_percent(counts: list[int], shares: list[int]) -> bool:
    total = sum(counts)
    if len(counts) != len(shares) or counts == shares or not total:
        return False
    return all(abs(100 * n / total - share) < 1 for n, share in zip(counts, shares, strict=True))


def _labels(table: Table, numbers: list[Column]) -> list[Column]:
    taken = set(numbers)
    rest = [column for column in table.columns if column not in taken]
    if named := [column for column in rest if column.role is Role.GROUP]:
        return named
    texts = [
        column
        for column in rest
        if column.role in (Role.UNKNOWN, Role.ONE_GROUP, Role.STICK)
        and not _share_of_numbers(column)
        and not any(map(cells.is_date, column.sample))
        and numbers
        and column.place < numbers[-1].place
    ]
    if len(texts) != 1 or table.crossed:
        return []
    repeats = len(set(texts[0].filled)) < len(texts[0].cells)
    return texts if repeats or len(numbers) > 2 else []


def check_strays(table: Table, columns: list[Column]) -> None:
    """One number too many in a line must not turn pairs into single throws."""
    last = columns[-1]
    usual = sum(2 * len(column.filled) > len(table.lines) for column in columns)
    if 0 < usual < len(columns) and not last.header and (usual <= 2 or columns[0].header):
        row = last.cells.index(last.filled[0])
        raise table.typo(last, row, _("That line has more cells than the others."))
