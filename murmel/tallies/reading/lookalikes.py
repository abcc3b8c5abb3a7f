"""Tables from a lesson on chance that would pass for throws or a tally, and are something else."""

import re
from itertools import pairwise

from murmel.tallies.reading import cells
from murmel.tallies.reading.header_words import Role, words
from murmel.tallies.reading.layout import Layout
from murmel.tallies.reading.numbering import may_list_outcomes
from murmel.tallies.reading.table import Column, Table, names
from murmel.tallies.reading.table_search import unclear_top
from murmel.tallies.reading.table_top import ascends
from murmel.text import _

_SYMBOLS = {
    *("lightning", "fiff", "apple", "claw", "wand", "heads", "tails"),
    *("eclair", "pomme", "griffe", "baguette"),
    *("blitz", "apfel", "kralle", "zauberstab"),
}


def check_lookalikes(table: Table, layout: Layout) -> None:
    if not layout.counts:
        _check_not_a_tally(table, layout.throws)
        if _counts_events(table, layout.throws):
            raise table.doubt(
                _(
                    "The numbers in {names} seem to count how often something happened. "
                    "Only pips can be read.",
                    names=names(layout.throws),
                )
            )
    elif _are_ranges(layout.throws[0]):
        raise table.doubt(
            _(
                "{names} seems to hold ranges, such as 0 to 1. "
                "Give each outcome a count of its own, or write pairs as 0+1.",
                names=names(layout.throws[:1]),
            )
        )
    elif _are_stages(layout.counts):
        raise table.doubt(
            _(
                "{names} may count the same throws at several stages. "
                "If so, choose only the pips and the last stage.",
                names=names(layout.counts),
            )
        )


def _check_not_a_tally(table: Table, throws: list[Column]) -> None:
    """A bare tally may run backward, have its counts first, or leave out an outcome."""
    if len(throws) == 2:
        for column, other in (throws, throws[::-1]):
            if may_list_outcomes(column, [other]):
                raise table.doubt(
                    _(
                        "Column {name} may list the outcomes of a tally. "
                        "If so, choose both columns. For two sticks, add pairs=True.",
                        name=names([column]),
                    )
                )
    is_two_lines = all(len(c.wholes) == len(c.cells) == 2 and not c.header for c in throws)
    if is_two_lines and len(throws) > 3 and ascends([column.wholes[0] for column in throws]):
        raise unclear_top(table)


def _counts_events(table: Table, throws: list[Column]) -> bool:
    """Symbols head the columns or the rows, or each row shares out the same number of throws."""
    if any(
        c.role not in (Role.UNKNOWN, Role.ONE_GROUP) and not _is_symbol(c.header) for c in throws
    ):
        return False
    if sum(_is_symbol(column.header) for column in throws) > 1:
        return True
    labels = table.columns[0].cells
    if len(labels) < 8 and len(set(labels)) == len(labels) and sum(map(_is_symbol, labels)) > 2:
        return True
    totals = list(map(sum, zip(*(column.wholes[:50] for column in throws), strict=False)))
    is_headed = len(throws) > 1 and bool(throws[0].header)
    return is_headed and len(totals) > 2 and len(set(totals)) == 1 and totals[0] > 12


def _is_symbol(text: str) -> bool:
    said = words(text)
    return len(said) < 4 and not _SYMBOLS.isdisjoint(said) and said[-1] not in ("a", "b", "1", "2")


def _are_ranges(column: Column) -> bool:
    """As 0-1, 2-3, 4-5, each of which starts where the last one stopped."""
    spans = [
        span for cell in column.sample if re.search("[-–]", cell) and (span := cells.pair(cell))
    ]
    return (
        len(spans) > 1
        and len(spans) >= len(column.sample) - 1
        and all(low < high for low, high in spans)
        and all(after[0] == before[1] + 1 for before, after in pairwise(spans))
    )


def _are_stages(counts: list[Column]) -> bool:
    """As "after 10" and "after 50 throws": each header gives its total, and no count falls."""
    totals = [sum(column.wholes) for column in counts]
    if len(counts) < 2 or not ascends(totals):
        return False
    if any(str(total) not in words(c.header) for c, total in zip(counts, totals, strict=True)):
        return False
    rows = zip(*([cells.count(cell) or 0 for cell in c.cells] for c in counts), strict=True)
    return all(list(row) == sorted(row) for row in rows)
