"""The one reading that accounts for every column, or else a question that offers the readings."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from murmel.tallies.reading import columns, doubts, shapes
from murmel.tallies.reading.figures import Use, ascends, counts_up, may_be
from murmel.tallies.reading.shapes import Reading
from murmel.tallies.reading.table import Columns, Table, Wishes, names, without
from murmel.text import MurmelError, _


def choose(table: Table, numbers: Columns, wishes: Wishes) -> Reading:
    if table.crossed and numbers[1:]:
        reading = shapes.two_way(numbers)
        if (left := without(numbers, reading.used)) and not wishes.tally:
            raise table.unclear(left, [{"tally": True}])
        return replace(reading, groups=columns.of_groups(table, numbers, wishes.columns))
    if wishes.columns is not None:
        return _as_told(table, numbers, wishes)
    doubts.check_running_totals(table, numbers)
    found = list(_readings(table, numbers, wishes.pairs))
    whole = _by_default([reading for reading in found if not reading.unclear])
    if not any(reading.counts for reading in whole):
        doubts.check_strays(table, numbers)
    if wishes.tally is not None:
        wanted = (reading for reading in whole if bool(reading.counts) == wishes.tally)
        return next(wanted, None) or _as_told(table, numbers, wishes)
    if len(whole) != 1 or may_be(numbers[0], numbers, []) is Use.EITHER:
        raise _question(table, numbers, found)
    return whole[0]


def _readings(table: Table, numbers: Columns, pairs: bool | None) -> Iterator[Reading]:
    """Each shape's reading, with and without the columns that can be spared."""
    spare = columns.spare(numbers)
    for size in range(min(len(spare), len(numbers) - 1) + 1):
        for spared in combinations(spare, size):
            kept = without(numbers, spared)
            groups = columns.of_groups(table, kept)
            found = [shape(kept, groups) for shape in shapes.TALLIES]
            for reading in filter(None, found + [shape(kept, pairs) for shape in shapes.LISTS]):
                reading.groups, reading.spare = groups, list(spared)
                reading.unclear = doubts.unclear(reading, kept)
                yield reading


def _by_default(whole: list[Reading]) -> list[Reading]:
    """Two columns are the two sticks, and a few throws may all be alike."""
    sticks = [set(reading.throws) for reading in whole if reading.paired]
    whole = [each for each in whole if each.paired or set(each.throws) not in sticks]
    return [each for each in whole if all(column.changes for column in each.spare)] or whole


def _question(table: Table, numbers: Columns, found: list[Reading]) -> MurmelError:
    """Offer the readings that come nearest, and what is left without one column or another."""
    if all(column.counts for column in numbers):
        return table.no_outcomes()
    found.sort(key=lambda reading: (len(reading.unclear), not reading.counts))
    best, most = found[0], len(found[:2][-1].unclear)
    near = [each for each in found if len(each.unclear) <= most]
    near = [each for each in near if not any(column.counts for column in each.throws)]
    key = names(best.throws[:1])
    if best.counts and best.unclear in ([], best.throws):
        reason = _("Column {name} may list the outcomes of a tally, or hold throws.", name=key)
        if any(best.throws[0] in reading.spare for reading in found):
            reason = _(
                "Column {name} may number the rows, or list the outcomes of a tally.", name=key
            )
        return table.doubt(reason, [reading.answer() for reading in near])
    kept = without(numbers, best.spare)
    fewer = [without(numbers, reading.spare + reading.unclear) for reading in near[:4]]
    fewer += [without(kept, [column]) for column in kept[:5][::-1]]
    fewer = [some for some in fewer if some[1:] or (some and not counts_up(some[0].wholes))]
    others = [each for some in fewer for each in _readings(table, some, None) if not each.unclear]
    offers = [*others[:2], *near, *others[2:]]  # only the first few are shown
    return table.unclear(best.unclear or numbers[:1], [reading.answer() for reading in offers])


def _as_told(table: Table, numbers: Columns, wishes: Wishes) -> Reading:
    """The caller has said what to read, so no column is doubted."""
    groups = columns.of_groups(table, numbers, wishes.columns)
    found = filter(None, (shape(numbers, groups) for shape in shapes.TALLIES))
    reading = next((each for each in found if len(each.used) == len(numbers)), None)
    counts = [column for column in numbers if column.counts]
    is_tally = bool(counts or table.across or _may_be_tally(numbers, reading, wishes.pairs))
    if not (is_tally if wishes.tally is None else wishes.tally):
        reading = shapes.both_sticks(numbers, wishes.pairs) or shapes.listed(numbers, False)
    elif not reading or (wishes.tally and not counts):
        keys = without(numbers, counts) if counts else numbers[: 1 + bool(wishes.pairs)]
        if not 0 < len(keys) < min(3, len(numbers)):
            raise table.unclear(keys) if keys else table.no_outcomes()
        reading = shapes.tally(keys, without(numbers, keys))
    if wishes.columns and len(reading.throws) == 2:
        reading.throws.sort(key=numbers.index)
    return replace(reading, groups=groups)


def _may_be_tally(numbers: Columns, tally: Reading | None, pairs: bool | None) -> bool:
    first = numbers[0]
    rises = len(first.wholes) > 3 and ascends(first.wholes) and not first.names_throws
    are_sticks = pairs and len(numbers) == 2 and not first.holds_pairs
    is_listing = tally or rises or Use.OUTCOMES in may_be(first, numbers, [])
    return bool(is_listing and numbers[1:] and not are_sticks)
