"""The one reading that accounts for every column, or else a question that offers the readings."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from murmel.tallies.reading import columns, shapes
from murmel.tallies.reading.doubts import check_numbers, strangers
from murmel.tallies.reading.figures import Use, ascends, counts_up, may_be
from murmel.tallies.reading.shapes import Reading
from murmel.tallies.reading.table import Columns, Table, Wishes, names, without
from murmel.text import MurmelError, _

Found = tuple[Reading, Columns]  # with the columns that it leaves unclear


def choose(table: Table, numbers: Columns, wishes: Wishes) -> Reading:
    if table.crossed and numbers[1:]:
        reading = shapes.two_way(numbers)
        if (left := without(numbers, reading.used)) and not wishes.tally:
            raise table.unclear(left, [{"tally": True}])
        return replace(reading, groups=columns.of_groups(table, numbers, wishes.columns))
    if wishes.columns is not None:
        return _as_told(table, numbers, wishes)
    check_numbers(table, numbers)
    found = list(_readings(table, numbers, wishes.pairs))
    whole = [reading for reading, left in found if not left]
    if wishes.tally is not None:
        whole = [each for each in whole if bool(each.counts) == wishes.tally]
        whole = whole or [_as_told(table, numbers, wishes)]
    # The defaults: two columns are the two sticks, and a few throws may all be alike.
    sticks = [set(each.throws) for each in whole if each.paired]
    whole = [each for each in whole if each.paired or set(each.throws) not in sticks]
    whole = [each for each in whole if all(c.changes for c in each.spare)] or whole
    is_open = wishes.tally is None and may_be(numbers[0], numbers, []) is Use.EITHER
    if len(whole) == 1 and not is_open:
        return whole[0]
    if not whole:
        raise _unexplained(table, numbers, found, wishes.pairs)
    reason = _("Column {name} may list the outcomes of a tally, or hold throws.")
    if is_open:
        reason = _("Column {name} may number the rows, or list the outcomes of a tally.")
    others = [reading for reading, left in found if set(left) <= set(reading.used[-1:])]
    raise table.doubt(reason.format(name=names(numbers[:1])), map(_answer, whole + others))


def _readings(table: Table, numbers: Columns, pairs: bool | None) -> Iterator[Found]:
    """Each shape's reading, with and without the columns that can be spared."""
    spare = columns.spare(numbers)
    for size in range(min(len(spare), len(numbers) - 1) + 1):
        for spared in combinations(spare, size):
            kept = without(numbers, spared)
            groups = columns.of_groups(table, kept)
            found = [shape(kept, groups) for shape in shapes.TALLIES]
            found += [shape(kept, pairs) for shape in shapes.LISTS]
            for reading in filter(None, found):
                reading = replace(reading, groups=groups, spare=list(spared))
                yield reading, strangers(reading, kept)


def _as_told(table: Table, numbers: Columns, wishes: Wishes) -> Reading:
    """The caller has said what to read, so no column is doubted."""
    groups = columns.of_groups(table, numbers, wishes.columns)
    first, counts = numbers[0], [column for column in numbers if column.counts]
    found = filter(None, (shape(numbers, groups) for shape in shapes.TALLIES))
    reading = next((each for each in found if len(each.used) == len(numbers)), None)
    rises = len(first.wholes) > 3 and ascends(first.wholes) and not first.names_throws
    may_list = reading or rises or Use.OUTCOMES in may_be(first, numbers, groups)
    are_sticks = wishes.pairs and len(numbers) == 2 and not first.holds_pairs
    is_tally = bool(counts or (may_list and numbers[1:] and not are_sticks))
    if not (is_tally if wishes.tally is None else wishes.tally):
        reading = shapes.both_sticks(numbers, wishes.pairs) or shapes.listed(numbers, False)
    elif not reading or (wishes.tally and not counts):
        keys = without(numbers, counts) if counts else numbers[: 1 + bool(wishes.pairs)]
        if not 0 < len(keys) < min(3, len(numbers)):
            raise _unexplained(table, counts, [], None) if not keys else table.unclear(keys)
        reading = shapes.tally(keys, without(numbers, keys))
    if wishes.columns and len(reading.throws) == 2:
        reading.throws.sort(key=numbers.index)
    return replace(reading, groups=groups)


def _unexplained(
    table: Table, numbers: Columns, found: list[Found], pairs: bool | None
) -> MurmelError:
    """Offer what is left without one column or another, and what comes nearest with all."""
    if all(column.counts for column in numbers):
        return table.doubt(_("There are counts, but no column of pips that says what was counted."))
    found.sort(key=lambda each: (len(each[1]), not each[0].counts))
    nearest, left = found[0]
    close = [(each, unclear) for each, unclear in found if len(unclear) <= max(len(left), 1)]
    kept = without(numbers, nearest.spare)
    fewer = [without(numbers, each.spare + unclear) for each, unclear in close[:4]]
    fewer += [without(kept, [column]) for column in kept[:5][::-1]]
    offers = [
        reading
        for some in filter(None, fewer)
        for reading, unclear in _readings(table, some, pairs)
        if not unclear and (reading.used[1:] or not counts_up(reading.used[0].wholes))
    ]
    whole = [each for each, _unclear in close if not any(c.counts for c in each.throws)]
    if nearest.counts and left == nearest.throws:
        reason = _(
            "Column {name} may list the outcomes of a tally, or hold throws.", name=names(left)
        )
        return table.doubt(reason, map(_answer, whole))
    return table.unclear(left, map(_answer, offers + whole))


def _answer(reading: Reading) -> dict[str, Any]:
    """The arguments of `read_throws` that give this reading."""
    answer: dict[str, Any] = {"columns": [c.name for c in [*reading.throws, *reading.counts]]}
    if len(reading.throws) == 2 or reading.paired:
        answer["pairs"] = reading.paired
    if reading.counts or (len(reading.throws) > 1 and not reading.paired):
        answer["tally"] = bool(reading.counts)
    return answer
