"""What speaks against a reading: columns that it leaves unclear, and tables of something else."""

import math
import re
from collections import Counter
from dataclasses import replace
from itertools import accumulate, pairwise
from statistics import median_low

from murmel.tallies.reading import cells, figures
from murmel.tallies.reading.figures import Use, ascends, counts_up, is_run, steps_of
from murmel.tallies.reading.header_words import NUMBERING, OF_THROWS, Role, role, words
from murmel.tallies.reading.shapes import Reading
from murmel.tallies.reading.table import Column, Columns, Table, names, without
from murmel.text import N_, _

# Of columns that are pooled, the first of these kinds sets the tone.
_KINDS = [Role.COUNT, *OF_THROWS, Role.ONE_GROUP, "figure", Role.UNKNOWN, Role.ROW_NUMBER, ""]


def unclear(reading: Reading, numbers: Columns) -> Columns:
    """The columns that the reading does not account for."""
    pooled = reading.counts or reading.throws
    left = without(numbers, reading.used) + _of_another_kind(pooled, bool(reading.counts))
    left += _no_tally(reading, numbers) if reading.counts else _no_list(reading, numbers)
    left += [c for c in reading.sums + reading.totals if _is_no_sum(c, reading)]
    left += [column for column in reading.spare if not _can_be_spared(column, reading)]
    return list(dict.fromkeys(left))


def _no_list(reading: Reading, numbers: Columns) -> Columns:
    throws = reading.throws
    uses = {c: figures.may_be(c, numbers, reading.groups) for c in throws[:30]}
    left = [c for c in throws if c.holds_words and c.side is not None and throws[1:]]
    left += [c for c in throws if c.counts or uses.get(c, Use.THROWS) is not Use.THROWS]
    return left + _out_of_range(throws[:30])


def _no_tally(reading: Reading, numbers: Columns) -> Columns:
    """Unless a header says “count”, its outcomes must not pass for throws as well."""
    keys = [] if reading.counts[0].counts else reading.throws
    either = Use.THROWS | Use.OUTCOMES
    left = [key for key in keys if figures.may_be(key, numbers, reading.groups) == either]
    return left + _no_counts(reading.counts)


def _of_another_kind(pooled: Columns, are_counts: bool) -> Columns:
    """Groups are headed alike, and written alike. “Group 1, Group 2, Age” are not three."""
    are_figures = sum(column.header.isdecimal() for column in pooled) > 2
    are_names = are_counts and all(column.side is None for column in pooled)  # as in “Die Eulen”

    def kind(column: Column) -> tuple[bool, bool, int]:
        said = Role.UNKNOWN if are_names and column.role is Role.STICK else column.role
        header = "figure" if are_figures and column.header.isdecimal() else column.header and said
        rank = _KINDS.index(header) if header in _KINDS else len(_KINDS)
        return not column.holds_words, not column.holds_pairs, rank

    usual = min(map(kind, pooled))
    return [column for column in pooled if kind(column) != usual]


def _no_counts(counts: Columns) -> Columns:
    """Beside other counts, 1 2 3 2 1 are too even to be counted, and heights too many."""
    titles = {column.header.casefold() for column in counts if column.role is Role.COUNT}
    if len(counts) == len(titles) == 2 and not re.search(r"\d", "".join(titles)):
        return counts[1:]  # two ways to count the same throws, or two groups?
    usual = median_low([sum(column.wholes) for column in counts if any(column.wholes)] or [0])

    unknown = [column for column in counts if column.role is Role.UNKNOWN and counts[1:]]
    odd = [c for c in unknown if _is_even(c.wholes) or sum(c.wholes) > 8 * usual]
    odd += [c for c in unknown[1:] if c.wholes == counts[0].wholes and c.wholes[4:] and usual > 9]
    return odd + [column for column in counts if column.holds_words]


def _is_even(values: list[int]) -> bool:
    steps = steps_of(values)
    turns_once = steps in (sorted(steps), sorted(steps)[::-1])
    return len(values) > 4 and any(values) and len({*map(abs, steps)}) == 1 and turns_once


def _out_of_range(throws: Columns) -> Columns:
    """Unnamed columns that reach so much higher or lower than the rest that luck will not do."""
    unknown = [column for column in throws if column.role is Role.UNKNOWN and column.wholes]
    if len(unknown) < 2:
        return []
    odd = []
    for column in unknown:
        own = column.wholes[:300]
        rest = [value for other in without(unknown, [column]) for value in other.wholes[:300]]
        for high, low in [(own, rest), (rest, own)][: 1 + (len(unknown) > 2)]:
            top = max(low)
            above = sum(value > top for value in high)
            chance = math.comb(len(high), above) / math.comb(len(own + rest), above)
            odd += [column] * (max(high) > top + 1 and chance < 0.001 / len(unknown))
    return odd


def _is_no_sum(column: Column, reading: Reading) -> bool:
    """A few wrong sums are typos. With many, the column is something else."""
    parts, values = reading.counts or reading.throws, column.wholes
    if parts[0].holds_pairs or parts[0].holds_marks or len(reading.sums) > 1:
        return False
    if len(parts) == 1 and not reading.counts:
        return values not in (parts[0].wholes, list(accumulate(parts[0].wholes)))
    parts = reading.throws if column in reading.sums else parts
    is_running = values[-1:] == [sum(sum(part.wholes) for part in parts)]
    return len(values) > 3 and not is_running and figures.adds_up(parts, column) < 0.5


def _can_be_spared(column: Column, reading: Reading) -> bool:
    first = reading.throws[0]
    if column.holds_words:  # symbols may stand beside pips, but not as the result
        is_listing = figures.once_each([column], [], 2)
        is_remark = reading.paired and not is_listing
        is_pips = first.role in (Role.STICK, Role.PIPS, Role.THROW) and not (
            is_listing and reading.counts
        )
        is_result = column.role in (Role.PIPS, Role.THROW, Role.ONE_GROUP)
        return (is_pips or is_remark) and not (first.holds_words or is_result or _is_index(first))
    is_named = all(c.role is not Role.UNKNOWN or c.holds_words for c in reading.used)
    return column.changes or is_named or column.role is Role.ROW_NUMBER


def check_strays(table: Table, numbers: Columns) -> None:
    """One number too many in a line must not turn pairs into single throws."""
    first = numbers[0]
    usual = [c for c in numbers if 2 * len(c.filled) > len(c.cells)]
    strays = [column for column in without(numbers, usual) if not column.header]
    is_narrow = len(usual) <= 2 + is_run(first.wholes) and len(table.lines) > 2
    if usual and strays and (is_narrow or first.header):
        advice = _("That line has more cells than the others.")
        raise table.typo(strays[-1], strays[-1].cells.index(strays[-1].filled[0]), advice)


def check_running_totals(table: Table, numbers: Columns) -> None:
    """Numbers that only ever climb are no throws, and hardly counts."""
    first, last, values = numbers[0], numbers[-1], numbers[-1].wholes
    if len({*values}) < 3 or any(not c.wholes or c.wholes != sorted(c.wholes) for c in numbers):
        return
    is_stepped = first is not last and first.wholes[3:][-1:] > [20] and not is_run(first.wholes)
    is_steep = len(values) > 5 and values[-1] > max(3 * values[0], 20 if first is last else 12)
    is_free = last.role in (Role.UNKNOWN, Role.SUM, Role.ONE_GROUP) and not is_run(values)
    if is_stepped or (is_free and (is_steep or (_is_event(last) and len(values) > 3))):
        reason = _(
            "The numbers in {names} look like running totals. "
            "Give each throw by itself, or how often each outcome came in all."
        )
        raise table.doubt(reason.format(names=names(numbers[1:] or numbers)))


def is_blank_form(table: Table, reading: Reading) -> bool:
    """Whether all that is there is row numbers, outcomes or sums, which wait for the throws."""
    first, *others = reading.throws + reading.counts
    if others or not first.wholes:
        return False
    is_awaited = any(role(title) not in (Role.OTHER, Role.GROUP) for title in table.empty)
    is_alone = all(c is first or c.role in (Role.OTHER, Role.GROUP) for c in table.columns)
    is_awaited |= first.role in NUMBERING and len(first.wholes) > 6 and is_alone
    is_unsummed = bool(table.empty) and first.role is Role.SUM and not any(first.wholes)
    return is_unsummed or (is_awaited and len(first.wholes) > 2 and is_run(first.wholes))


def check_lookalikes(table: Table, reading: Reading) -> None:
    """Tables from a lesson on chance may pass for throws or a tally, and be something else."""
    rest = without(table.columns, reading.used)
    for find, reason in _LOOKALIKES.items():
        if found := find(reading, rest):
            # For some, the way out is the same outcomes with other counts.
            counts = {
                _stages: found[-1:],
                _running_count: [],
                _uncounted: found,
                _events: reading.counts,
            }
            answers = [replace(reading, counts=counts[find]).answer()] if find in counts else []
            raise table.doubt(_(reason, names=names(found)), answers)


def _shares(reading: Reading, rest: Columns) -> Columns:
    first, *others = reading.used
    if others or len(first.wholes) < 2 or not ascends(first.wholes):
        return []
    return [c for c in rest if c.role in (Role.DERIVED, Role.COUNT) or cells.are_shares(c.sample)]


def _uncounted(reading: Reading, rest: Columns) -> Columns:
    """Each outcome is there once, so its count is in a column that was set aside."""
    first, *others = reading.used
    is_listing = len(first.wholes) > 3 and ascends(first.wholes)
    if others or not (is_listing or (first.holds_words and figures.once_each([first], [], 2))):
        return []
    return [column for column in without(rest, reading.spare) if column.wholes]


def _running_count(reading: Reading, rest: Columns) -> Columns:
    """Beside a list, a count may go up by one with each throw of an outcome."""
    outcomes, seen = reading.throws[0].cells, Counter[str]()
    if len(reading.counts) != 1 or figures.once_each(reading.throws, reading.groups, 1):
        return []
    values, so_far = reading.counts[0].wholes, []
    for outcome in outcomes:
        seen[outcome] += 1
        so_far.append(seen[outcome])
    creeps = set(steps_of(values)) == {0, 1} and len(values) > 5
    return reading.counts if values == so_far or creeps else []


def _row_numbers(reading: Reading, rest: Columns) -> Columns:
    first, *others = reading.used
    has_text = any(column.role is not Role.OTHER and not column.figures for column in rest)
    return [first] if has_text and not others and _is_index(first) else []


def _is_index(column: Column) -> bool:
    is_long = len(column.wholes) > 3 or (column.role in NUMBERING and column.wholes[:2] == [1, 2])
    return column.role in (*NUMBERING, Role.UNKNOWN) and is_long and counts_up(column.wholes)


def _events(reading: Reading, rest: Columns) -> Columns:
    """A header says “heads”, or each row shares out the same number of throws."""
    throws = reading.throws
    if reading.counts:
        return [c for c in reading.counts if _is_event(c) and throws[0].role in NUMBERING]
    totals = list(map(sum, zip(*(column.wholes[:50] for column in throws), strict=False)))
    is_named = all(c.header and c.role in (Role.UNKNOWN, Role.ONE_GROUP) for c in throws)
    is_shared_out = is_named and totals[2:] and min(totals) == max(totals) > 12
    return throws if is_shared_out or all(c.wholes and _is_event(c) for c in throws) else []


def _is_event(column: Column) -> bool:
    said = [word for word in words(column.header)[:3] if len(word) > 1]
    return column.role is Role.UNKNOWN and any(map(cells.outcome, said))


def _ranges(reading: Reading, rest: Columns) -> Columns:
    """As 0-1, 2-3, 4-5, each of which starts where the last one stopped."""
    sample = reading.throws[0].sample if reading.counts else []
    spans = [span for cell in sample if re.search("[-–]", cell) and (span := cells.pair(cell))]
    meet = all(a[0] < a[1] == b[0] - 1 < b[1] - 1 for a, b in pairwise(spans))
    return reading.throws if meet and len(spans) > max(1, len(sample) - 2) else []


def _stages(reading: Reading, rest: Columns) -> Columns:
    """As "after 10" and "after 50 throws": no count falls from one column to the next."""
    counts = reading.counts + reading.totals
    is_said = all(str(sum(column.wholes)) in words(column.header) for column in counts)
    counts = counts if is_said else reading.counts
    totals = [sum(column.wholes) for column in counts]
    rows = zip(*([cells.count(cell) or 0 for cell in c.cells] for c in counts), strict=True)
    may_be = len(counts) > (1 if is_said else 3) and ascends(totals)
    return counts if may_be and all(list(row) == sorted(row) for row in rows) else []


def _side_by_side(reading: Reading, rest: Columns) -> Columns:
    """Empty columns part the table into blocks, and no header says that they are groups."""
    used = sorted(reading.used, key=lambda column: column.place)
    blocks = Counter(column.block for column in used)
    if all(c.side is not None or c.role in (Role.ONE_GROUP, Role.SUM) for c in used[1:]):
        return []
    wide, is_ragged = sum(n > 1 for n in blocks.values()), len({len(c.filled) for c in used}) > 1
    return used if len(blocks) > 1 and wide and wide + is_ragged > 1 else []


_LOOKALIKES = {
    _shares: N_(
        "{names} holds shares, which do not say how many throws there were. Add the counts."
    ),
    _uncounted: N_("It is not clear what to make of {names}."),
    _running_count: N_("The numbers in {names} look like a running count. Leave that column out."),
    _row_numbers: N_(
        "{names} only numbers the rows. Write pips, heads, tails or symbols beside it."
    ),
    _events: N_("The numbers in {names} seem to count how often something happened."),
    _ranges: N_(
        "{names} seems to hold ranges. Give each outcome its count, or write pairs as 0+1."
    ),
    _stages: N_("{names} may be running totals at several stages. If so, choose only the last."),
    _side_by_side: N_("There seem to be several tables side by side: {names}."),
}
