"""Which columns hold numbers, which name the groups, and why the others are set aside."""

import difflib
from collections.abc import Sequence
from itertools import accumulate
from numbers import Integral

from murmel.chance.fit.models import sides_in
from murmel.tallies.reading import cells
from murmel.tallies.reading.figures import Use, adds_up, ascends, may_be
from murmel.tallies.reading.header_words import OF_THROWS, Role
from murmel.tallies.reading.sheet import quoted
from murmel.tallies.reading.table import Column, Columns, Table, without
from murmel.tallies.reading.table_top import looks_like_typo
from murmel.text import N_, _, brief

Wanted = Sequence[object] | None


def of_numbers(table: Table, wanted: Wanted) -> Columns:
    """The columns that a reading has to account for."""
    if wanted is not None:
        return _chosen(table, _all_named(table, wanted))
    numbers = [column for column in table.columns if _holds_numbers(column, table)]
    if table.crossed:
        return [column for column in numbers if column.role is not Role.ROW_NUMBER]
    numbers[1:] = [column for column in numbers[1:] if not _is_worked_out(column, numbers[:4])]
    if 2 < len(numbers) < len(table.columns):
        after = table.columns[len(numbers)]
        if after.role is Role.GROUP and adds_up(numbers[1:], after) == 1:
            after.role = Role.SUM  # the whole class
            numbers.append(after)
    # With no numbers at all, the typos in a column of throws are still to be named.
    return numbers or [column for column in table.columns if column.role in OF_THROWS][:1]


def _chosen(table: Table, chosen: Columns) -> Columns:
    """Those of the caller's columns that name no groups."""
    if table.across:  # its outcomes go without saying
        return list(dict.fromkeys([table.columns[0], *chosen]))
    has_pips = any(column.names_throws and column.wholes for column in chosen)
    texts = [
        c for c in chosen if c.role is Role.GROUP or _names_dice(c) or (has_pips and c.holds_words)
    ]
    return [c for c in without(chosen, texts) if c.role in OF_THROWS or c.figures] or chosen


def spare(numbers: Columns) -> Columns:
    """Those that a reading may do without: row numbers, words, and one that never changes."""
    return [
        column
        for column in numbers[:30]
        if Use.NUMBERING in may_be(column, numbers, [])
        or column.holds_words
        or (not column.changes and column.role is Role.UNKNOWN)
    ][:4]


def of_groups(table: Table, numbers: Columns, wanted: Wanted = None) -> Columns:
    chosen = without(_all_named(table, wanted or []), numbers)
    rest = without(table.columns, numbers)
    dice = [column for column in rest if _names_dice(column)]
    named = [c for c in chosen if c.role not in (Role.DERIVED, Role.OTHER)]
    if named := named or [c for c in rest if c.role is Role.GROUP or c in dice]:
        return list(dict.fromkeys(named + dice))
    texts = [
        column
        for column in rest
        if column.role in (Role.UNKNOWN, Role.ONE_GROUP, Role.STICK)
        and column.place < numbers[-1].place
        and not any(cells.is_figure(cell) or cells.is_date(cell) for cell in column.sample)
    ]
    if len(texts) != 1 or table.crossed:
        return []
    repeats = len(set(texts[0].filled)) < len(texts[0].cells)
    return texts if repeats or len(numbers) > 2 else []


def why_aside(column: Column, numbers: Columns, is_spared: bool) -> str:
    """The report's line for a column that is not used."""
    if column.role in (Role.ROW_NUMBER, Role.OTHER, Role.GROUP):
        return N_("Columns set aside: {names}.")  # their headers say why
    if column.holds_words or column.figures < 0.3:
        return N_("Set aside as names or notes: {names}.")
    if is_spared and column.changes:
        return N_("Set aside as row numbers: {names}.")
    if is_spared:
        return N_("Set aside, as the number never changes: {names}.")
    if column.role is Role.DERIVED or _is_worked_out(column, numbers[:4]):
        return N_("Set aside as shares, means or other workings: {names}.")
    return N_("Set aside, as they were not chosen: {names}.")


def _all_named(table: Table, wanted: Sequence[object]) -> Columns:
    """Under headers such as 1, 2, 3, the caller's numbers are all headers or else all places."""
    by_name = {column.name.casefold(): column for column in table.columns}
    by_place = {str(column.place + 1): column for column in table.columns}
    said = [_name(given) for given in wanted]
    are_headers = all(name in by_name for name in said if name.isdecimal())
    known = by_place | by_name if are_headers else by_name | by_place
    for given, name in zip(wanted, said, strict=True):
        if name not in known:
            shown = quoted(name) if name else brief(type(given))
            reason = _("There is no column {given}.", given=shown)
            if close := difflib.get_close_matches(name[:100], by_name, n=1):
                reason += " " + _("Did you mean '{name}'?", name=by_name[close[0]].name)
            raise table.doubt(reason)
    return list(dict.fromkeys(known[name] for name in said))


def _name(given: object) -> str:
    is_place = isinstance(given, Integral) and -(10**9) < int(given) < 10**9
    return " ".join(str(given).casefold().split()) if is_place or isinstance(given, str) else ""


def _names_dice(column: Column) -> bool:
    """Whether it says which of several kinds of die was thrown, as d4, d6 or d20 do."""
    kinds = {sides_in(cell) for cell in set(column.sample)}
    return len(kinds) > 1 and None not in kinds


def _holds_numbers(column: Column, table: Table) -> bool:
    if column.role in (Role.GROUP, Role.DERIVED, Role.OTHER) or _names_dice(column):
        return column.role is Role.OTHER and column.holds_words
    if (column.side is not None and len(column.header) < 12) or column.role is Role.COUNT:
        return column.figures > 0 or not table.crossed
    if column.role is not Role.UNKNOWN:
        return column.figures > 0
    if column.figures and any(map(cells.is_date, column.sample)):
        return True  # pairs, some of which a spreadsheet took for dates
    if not column.header and len(column.sample) == 1 and not table.crossed:
        # A word in a line of typed throws is a slip of the finger, unless it is the line's name.
        may_be_text = column is table.columns[0] or " " in column.sample[0]
        if looks_like_typo(column.sample[0], True) or not (may_be_text or table.columns[0].header):
            return True
    return column.figures >= 0.3


def _is_worked_out(column: Column, first: Columns) -> bool:
    """Whether a column holds shares, running totals, or each outcome times its count."""
    if column.role in (Role.STICK, Role.PIPS, Role.THROW):
        return False
    if cells.are_shares(column.sample):
        is_small = all(cell[0] == "0" or cell == "1,00" for cell in column.sample)
        return column.role is Role.COUNT or not column.holds_pairs or is_small
    values, outcomes = column.wholes, first[0].wholes
    before = [c.wholes for c in first if c.place < column.place and c.wholes != values]
    if column.role is Role.COUNT and any(_in_percent(counts, values) for counts in before):
        return True
    is_tally = column.role is not Role.SUM and len(values) > 3 and ascends(outcomes)
    return is_tally and any(_follows(outcomes, counts, values) for counts in before[1:])


def _in_percent(counts: list[int], shares: list[int]) -> bool:
    total = sum(counts) if len(counts) == len(shares) else 0
    pairs = zip(counts, shares, strict=True)
    return total > 0 and all(abs(100 * n / total - share) < 1 for n, share in pairs)


def _follows(outcomes: list[int], counts: list[int], values: list[int]) -> bool:
    products = [pips * n for pips, n in zip(outcomes, counts, strict=False)]
    return sum(counts) > 9 and values in (list(accumulate(counts)), products)
