"""A recogniser for each shape of table. It takes the columns of numbers that it can explain."""

from dataclasses import dataclass, field
from typing import Any

from murmel.chance.fit.models import sides_in
from murmel.tallies.reading import cells
from murmel.tallies.reading.figures import Use, adds_up, ascends, may_be, once_each
from murmel.tallies.reading.header_words import Role
from murmel.tallies.reading.table import Column, Columns, without


@dataclass
class Reading:
    throws: Columns  # in a tally, the outcomes
    paired: bool = False  # two by two, they are stick A and stick B
    sums: Columns = field(default_factory=list)  # of the throws in each row
    counts: Columns = field(default_factory=list)
    marks: Columns = field(default_factory=list)  # each says again what one of the counts says
    totals: Columns = field(default_factory=list)  # of the counts in each row
    groups: Columns = field(default_factory=list)
    spare: Columns = field(default_factory=list)  # row numbers and the like, which are set aside
    unclear: Columns = field(default_factory=list)  # what it does not account for

    @property
    def used(self) -> Columns:
        return [*self.throws, *self.sums, *self.counts, *self.marks, *self.totals]

    def answer(self) -> dict[str, Any]:
        """The arguments of `read_throws` that ask for this reading."""
        answer: dict[str, Any] = {"columns": [c.name for c in [*self.throws, *self.counts]]}
        if len(self.throws) == 2 or self.paired:
            answer["pairs"] = self.paired
        if self.counts or (self.throws[1:] and not self.paired):
            answer["tally"] = bool(self.counts)
        return answer


def long_tally(numbers: Columns, groups: Columns) -> Reading | None:
    """pips, count; or stick A, stick B, count."""
    counts = [column for column in numbers if column.counts or column.role is Role.ONE_GROUP]
    keys = without(numbers, counts)
    if not keys or not any(column.counts for column in counts):
        return None
    after = [column for column in keys[1:] if column.place > counts[0].place]
    totals = [c for c in after if c.role is Role.SUM or (counts[0].holds_marks and not c.header)]
    keys = without(keys, totals)
    if keys[1:] and _are_two_sticks(*keys[:2]):
        sums = [column for column in keys[2:] if column.role in (Role.SUM, Role.PIPS)]
        return tally(a_then_b(keys[:2]), counts + totals, sums)
    return tally([key for key in keys if key.names_throws][:1] or keys[:1], counts + totals)


def _are_two_sticks(a: Column, b: Column) -> bool:
    """In a tally of pairs, the pips of both sticks recur, and reach about as high."""
    if a.role is not b.role or bool(a.header) != bool(b.header) or not (a.wholes and b.wholes):
        return a.role is b.role is Role.STICK
    recur = len(a.cells) < 3 or not (ascends(a.wholes) or ascends(b.wholes))
    are_alike = a.role in (Role.UNKNOWN, Role.THROW) and abs(max(a.wholes) - max(b.wholes)) <= 2
    return a.role is Role.STICK or (recur and are_alike)


def wide_tally(numbers: Columns, groups: Columns) -> Reading | None:
    """Pips, Owls, Foxes, Total; or two bare columns, either way round."""
    if any(column.counts for column in numbers):
        return None
    pips = [column for column in numbers if column.role is Role.PIPS]
    has_groups = any(column.role is Role.ONE_GROUP for column in numbers)
    may_swap = len(numbers) == 2 and numbers[1].role in (Role.UNKNOWN, Role.THROW)
    for key in pips if has_groups and len(pips) == 1 else numbers[: 1 + may_swap]:
        if Use.OUTCOMES in may_be(key, numbers, groups) and numbers[1:]:
            return tally([key], without(numbers, [key]))
    return None


def tally_of_pairs(numbers: Columns, groups: Columns) -> Reading | None:
    """Stick A, stick B and a count that its header does not announce."""
    if len(numbers) != 3 or numbers[2].role not in (Role.UNKNOWN, Role.THROW, Role.SUM):
        return None
    a, b, count = numbers
    if count.counts:
        return None
    rows = list(zip(a.wholes[:1000], b.wholes, strict=False))
    orders = sorted(set(rows)), sorted(set(rows), key=lambda row: row[::-1])
    is_tally = len(rows) > 8 and rows in orders and not ascends(a.wholes) and not ascends(b.wholes)
    if a.role is b.role is Role.STICK and count.role is Role.THROW:
        is_tally = once_each([a, b], groups, 4)
    return tally([a, b], [count]) if is_tally and adds_up([a, b], count) <= 0.5 else None


def two_way(numbers: Columns) -> Reading:
    """One stick down the side, and the other along the top."""
    top = [c for c in numbers[1:] if cells.whole(c.header) is not None or c.role is Role.SUM]
    side = [column for column in numbers if top and column.place < top[0].place] or numbers
    return tally(side[-1:], top or numbers[:1])


def both_sticks(numbers: Columns, pairs: bool | None) -> Reading | None:
    """Stick A and stick B in two columns, or in two for each group."""
    reading = listed(numbers, pairs is not False)
    throws = reading.throws
    are_two = pairs or _have_sides(throws) or (len(throws) == 2 and not _are_groups(*throws))
    return reading if reading.paired and are_two else None


def a_throw_in_each_cell(numbers: Columns, pairs: bool | None) -> Reading | None:
    """One column, one for each group, or typed lines. A cell may hold a pair, or a word."""
    reading = listed(numbers, False)
    return (
        None if (pairs or _have_sides(reading.throws)) and both_sticks(numbers, pairs) else reading
    )


TALLIES = (long_tally, wide_tally, tally_of_pairs)
LISTS = (both_sticks, a_throw_in_each_cell)


def tally(outcomes: Columns, others: Columns, sums: Columns | None = None) -> Reading:
    """The other columns count, but for those that say the same again."""
    marks = [column for column in others if column.holds_marks]
    figures = without(others, marks)
    is_twice = all(c.role in (Role.COUNT, Role.SUM) or not c.header for c in figures)
    if not (is_twice and len(marks) == len(figures)):
        marks, figures = [], others
    counts = [column for column in figures if column.role is not Role.SUM] or figures[:1]
    if _ends_with_total(counts):
        counts.pop()
    totals = without(figures, counts)
    return Reading(outcomes, len(outcomes) == 2, sums or [], counts, marks, totals)


def _ends_with_total(counts: Columns) -> bool:
    """Whether the last column adds up the others, whatever its header says."""
    *parts, last = counts
    is_again = len({c.header for c in counts if c.role is Role.COUNT}) == len(counts) == 2
    is_no_luck = len(parts) > 1 and (len(last.wholes) > 3 or sum(last.wholes) > 19)
    return (is_again or is_no_luck) and adds_up(parts, last) == 1


def listed(numbers: Columns, pairs: bool) -> Reading:
    """The columns hold throws, but for those that add them up."""
    throws = [column for column in numbers if column.role is not Role.SUM] or numbers
    in_cells = [column for column in throws[:3] if column.holds_pairs]
    if sum(c.role is Role.STICK for c in throws) == 2 or (len(in_cells), len(throws)) == (1, 2):
        throws = [c for c in throws if c.role is not Role.PIPS or c in in_cells]
    *parts, last = throws
    may_be_sum = len(parts) > 1 and len(last.cells) > 2 and last.role in (Role.UNKNOWN, Role.PIPS)
    if may_be_sum and adds_up(parts, last) >= 0.75:
        throws = parts
    paired = pairs and not any(column.holds_pairs or column.holds_words for column in throws)
    if paired:
        throws = [c for at in range(0, len(throws), 2) for c in a_then_b(throws[at : at + 2])]
    return Reading(throws, paired, without(numbers, throws))


def a_then_b(columns: Columns) -> Columns:
    return columns[::-1] if [column.side for column in columns] == [1, 0] else columns


def _have_sides(throws: Columns) -> bool:
    sides = [column.side for column in throws]
    return all({*sides[at : at + 2]} == {0, 1} for at in range(0, len(sides), 2))


def _are_groups(first: Column, second: Column) -> bool:
    dice = {sides_in(first.header), sides_in(second.header)} - {None}
    if Role.ONE_GROUP in (first.role, second.role) or len(dice) == 2:
        return True
    if first.role is Role.STICK:
        return first.side == second.side and first.owner != second.owner
    return bool(first.header) and abs(len(first.filled) - len(second.filled)) > 1
