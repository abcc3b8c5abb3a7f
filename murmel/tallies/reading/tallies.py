"""Tables that say how often each outcome was seen."""

from collections import Counter
from typing import Any

from murmel.tallies.reading import cells
from murmel.tallies.reading.header_words import Role
from murmel.tallies.reading.layout import Layout
from murmel.tallies.reading.listed import both
from murmel.tallies.reading.outliers import check_range
from murmel.tallies.reading.table import Column, Table, names, some
from murmel.tallies.reading.totals import check_sums, check_totals
from murmel.tallies.reading.values import counts_in, holds_marks, throws_in
from murmel.text import MurmelError, _, number

Tallies = dict[str, Counter[Any]]


def read_tally(table: Table, layout: Layout, groups: list[str], highest: int | None) -> Tallies:
    keys = {c: throws_in(table, c, single=len(layout.throws) == 2) for c in layout.throws}
    check_range(table, keys, highest, once=True)
    outcomes = both(table, layout.throws, keys)
    twins = _twins(layout.counts)
    read = {c: counts_in(table, c, checked=bool(twins)) for c in layout.counts}
    if twins:
        _check_twins(table, twins, read)
    counted = {c: counts for c, counts in read.items() if c not in twins[1:]}
    for column in layout.sums:
        check_sums(table, column, [outcomes])
    totals = {c: check_sums(table, c, list(counted.values())) for c in layout.totals}
    check_totals(table, read | totals, tally=True)
    tallies: Tallies = {}
    for column, counts in counted.items():
        owner = (
            column.name
            if column.role is Role.ONE_GROUP
            or (
                column.header and (len(counted) > 1 or table.turned and column.role is Role.UNKNOWN)
            )
            else ""
        )
        for row, (group, outcome, n) in enumerate(zip(groups, outcomes, counts, strict=True)):
            if outcome is None:
                if n:
                    raise MurmelError(
                        _(
                            "{where}: a count has no pips beside it. Say what was counted.",
                            where=table.where(column, row),
                        )
                    )
            elif table.crossed:
                pair = (outcome, _top_pips(table, column, outcome))
                tallies.setdefault(group, Counter())[pair[::-1] if table.b_down else pair] += n
            else:
                name = ", ".join(filter(None, (group, owner)))
                tallies.setdefault(name, Counter())[outcome] += n
    if table.crossed:
        _check_not_sums(tallies)
    table.notes.insert(0, _how(table, layout.throws, list(counted)))
    seen = Counter(zip(groups, outcomes, strict=True))
    if again := [
        str(outcome) for (group, outcome), n in seen.items() if n > 1 and outcome is not None
    ]:
        table.notes.append(
            _(
                "Listed more than once, and added up: {outcomes}.",
                outcomes=some(list(dict.fromkeys(again))),
            )
        )
    return tallies


def _top_pips(table: Table, column: Column, outcome: Any) -> int:
    pips = cells.whole(column.header)
    if pips is None or isinstance(outcome, tuple):
        raise table.unclear([column])
    return pips


def _check_not_sums(tallies: Tallies) -> None:
    entries = [entry for tally in tallies.values() for entry in tally.items()]
    if len(entries) > 8 and all(n == sum(pair) for pair, n in entries):
        raise MurmelError(_("This is the table of the sums of two sticks. It holds no throws."))


def _twins(counts: list[Column]) -> list[Column]:
    """Columns that count the same throws twice, such as figures and tally marks."""
    twins = [c for c in counts if c.role is Role.COUNT or (len(counts) == 2 and not c.header)]
    if len(twins) != 2 or twins[0].header and twins[0].header == twins[1].header:
        return []
    if holds_marks(twins[0]) == holds_marks(twins[1]) and not twins[0].header:
        return []
    if any(map(str.isdecimal, twins[0].header + twins[1].header)):
        return []  # "count 1" and "count 2" are two groups
    return sorted(twins, key=holds_marks)


def _check_twins(table: Table, twins: list[Column], read: dict[Column, list[int]]) -> None:
    kept, other = twins
    for row, (n, again) in enumerate(zip(read[kept], read[other], strict=True)):
        fours = (cells.marks(other.cells[row], letters=True) or []).count(4)
        if not again <= n <= again + fours:  # a bundle of four may have lost its stroke
            raise table.doubt(
                _(
                    "{where}: the count is {count}, but {names} gives {other}. Correct either.",
                    where=table.where(kept, row),
                    count=number(n),
                    names=names([other]),
                    other=number(again),
                )
            )
    read[other] = read[kept]
    table.notes.append(_("{names} agrees with the counts, and is set aside.", names=names([other])))


def _how(table: Table, outcomes: list[Column], counts: list[Column]) -> str:
    if table.crossed:
        down, top = "BA" if table.b_down else "AB"
        return _(
            "Read as a tally of both sticks: {down} down the side, {top} along the top.",
            down=down,
            top=top,
        )
    if table.turned:
        return _("Read as a tally: the pips along the top, and their counts in the lines below.")
    return _(
        "Read as a tally: the pips in {outcomes}, and their counts in {counts}.",
        outcomes=names(outcomes),
        counts=names(counts),
    )
