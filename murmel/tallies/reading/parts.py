"""The throws of one table, and those of several tables put together.

A file or sheet without groups of its own becomes a group, and groups of one name are one group. A
sheet that adds up the others is set aside. Files with the same counts are all kept, and reported.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from murmel.chance.fit.models import LABELS
from murmel.tallies.reading.column_kinds import check_not_only_shares, sort_columns
from murmel.tallies.reading.header_words import Role, summary
from murmel.tallies.reading.layout import find_layout
from murmel.tallies.reading.listed import Rows, read_list
from murmel.tallies.reading.lookalikes import check_lookalikes
from murmel.tallies.reading.numbering import is_blank_form
from murmel.tallies.reading.sheet import Sheet, quoted
from murmel.tallies.reading.table import names, some
from murmel.tallies.reading.table_search import find_table, no_throws
from murmel.tallies.reading.tallies import Tallies, read_tally
from murmel.tallies.reading.totals import find_bare_total, pips_of
from murmel.tallies.reading.values import groups_in
from murmel.text import LANGUAGES, MurmelError, _, speaking

_SUMMARIES = {"summary", "overview", "bilan", "synthèse", "résumé", "auswertung", "übersicht"}
_THROWN = {"what was thrown", "ce qui a été lancé", "was geworfen wurde"}  # as our exports say it
_ENDING = re.compile(r"\.(csv|tsv|tab|txt|dat|xls[xm]|ods)$", re.I)


@dataclass(frozen=True)
class Wishes:
    """What the caller said."""

    columns: Sequence[object] | None
    pairs: bool | None
    highest: int | None


@dataclass(eq=False)
class Part:
    name: str
    tallies: Tallies
    order: Rows | None
    notes: list[str]
    thrown: str | None = None  # a model's key

    def pooled(self, sums: bool = False) -> Counter[Any]:
        pooled: Counter[Any] = Counter()
        for tally in self.tallies.values():
            for outcome, n in tally.items():
                pooled[pips_of(outcome) if sums else outcome] += n
        return +pooled


@contextmanager
def within(place: str) -> Iterator[None]:
    """Name the file or sheet in any error."""
    try:
        yield
    except MurmelError as error:
        if place:
            error.args = (_("{place}: {message}", place=place, message=error),)
        raise


def read_part(sheet: Sheet, wishes: Wishes) -> Part:
    """The sheet's throws, which may be none."""
    chosen = wishes.columns is not None
    sheet, thrown = _without_thrown(sheet)
    table = find_table(sheet, chosen)
    numbers, labels = sort_columns(table, wishes.columns)
    if not numbers:
        if not table.columns:
            return Part(sheet.name, {}, None, [])
        raise table.doubt(str(no_throws()))
    find_bare_total(table, numbers)
    layout = find_layout(table, numbers, labels, chosen, wishes.pairs)
    if not chosen and not layout.counts and is_blank_form(table, layout.throws):
        return Part(sheet.name, {}, None, [])
    if not chosen and not table.crossed:
        check_lookalikes(table, layout)
    groups = groups_in(table, labels)
    order = None
    if layout.counts:
        tallies = read_tally(table, layout, groups, wishes.highest)
    else:
        if not chosen:
            check_not_only_shares(table, layout.throws)
        order, tallies = read_list(table, layout, groups, wishes.pairs, wishes.highest), {}
        for (group, outcome), n in Counter(order).items():
            tallies.setdefault(group, Counter())[outcome] = n
    used = {*labels, *layout.throws, *layout.counts, *layout.sums, *layout.totals}
    if aside := [column for column in table.columns if column not in used]:
        table.notes.append(_("Columns set aside: {names}.", names=names(aside, 30)))
    if table.empty:
        table.notes.append(_("Empty columns: {names}.", names=some(list(map(quoted, table.empty)))))
    return Part(sheet.name, tallies, order, table.notes, None if chosen else thrown)


def _without_thrown(sheet: Sheet) -> tuple[Sheet, str | None]:
    """An export has a column that says what was thrown. Someone may have put a title above it."""
    top = (enumerate(row) for row in sheet.rows[:10])
    at = next((n for cells in top for n, cell in cells if cell.lower() in _THROWN), None)
    if at is None:
        return sheet, None
    keys: dict[str, str] = {}
    for code in LANGUAGES:
        with speaking(code):
            keys |= {_(label): key for key, label in LABELS.items()}
    cells = {cell for row in sheet.rows for cell in row[at : at + 1]}
    said = {cell for cell in cells if cell and cell.lower() not in _THROWN}
    if not said or said - keys.keys():
        return sheet, None
    if len({keys[label] for label in said}) > 1:
        raise MurmelError(
            _(
                "Different things were thrown here: {kinds}. Put each into a file of its own.",
                kinds=some(list(map(quoted, sorted(said)))),
            )
        )
    rows = [[*row[:at], *row[at + 1 :]] for row in sheet.rows]
    return replace(sheet, rows=rows), keys[said.pop()]


def without_summaries(parts: list[Part], notes: list[str]) -> list[Part]:
    """The sheets of a workbook, less any that only adds up the others."""
    for part in parts[::-1] if len(parts) > 1 else []:
        others = [other for other in parts if other is not part]
        named = summary(part.name) is Role.SUM or part.name.casefold() in _SUMMARIES
        counts_a_list = part.order is None and any(other.order for other in others)
        if not (named or counts_a_list or part is parts[0] or part is parts[-1]):
            continue
        as_sums = not any(isinstance(outcome, tuple) for outcome in part.pooled())
        repeats = part.pooled() == sum((other.pooled(as_sums) for other in others), Counter())
        if repeats and (named or counts_a_list or len(others) > 1):
            notes.append(
                _(
                    "{name} adds up the other sheets rightly, and is set aside.",
                    name=quoted(part.name),
                )
            )
            return others
        if named:
            raise MurmelError(
                _(
                    "{name} seems to add up the other sheets, but its counts differ from theirs. "
                    "Correct it, or choose with sheets=[...].",
                    name=quoted(part.name),
                )
            )
    return parts


def joined(parts: list[Part], name: str, notes: list[str]) -> Part:
    """All the parts as one. A part without groups becomes a group."""
    if len(parts) == 1:
        return replace(parts[0], name=name, notes=[*parts[0].notes, *notes])
    tallies: Tallies = {}
    order: Rows | None = []
    alike: dict[frozenset[Any], list[str]] = {}
    kinds: dict[bool, str] = {}
    told = []
    for part in parts:
        alone = "" if any(part.tallies) else _ENDING.sub("", part.name)
        for group, tally in part.tallies.items():
            tallies.setdefault(group or alone, Counter()).update(tally)
        if order is None or part.order is None:
            order = None
        else:
            order += [(group or alone, throw) for group, throw in part.order]
        told += [_("{place}: {message}", place=part.name, message=note) for note in part.notes]
        pooled = part.pooled()
        alike.setdefault(frozenset(pooled.items()), []).append(quoted(part.name))
        kinds.setdefault(isinstance(next(iter(pooled)), tuple), quoted(part.name))
    if len(kinds) > 1:
        raise MurmelError(
            _(
                "{pairs} gives both sticks, and {singles} one number for each throw. "
                "Read them one at a time.",
                pairs=kinds[True],
                singles=kinds[False],
            )
        )
    for same in alike.values():
        if len(same) > 1:
            told.append(
                _(
                    "{names} have the very same counts. All are kept: check that none is a copy.",
                    names=some(same),
                )
            )
    thrown = parts[0].thrown if len({part.thrown for part in parts}) == 1 else None
    return Part(name, tallies, order, [*told, *notes], thrown)
