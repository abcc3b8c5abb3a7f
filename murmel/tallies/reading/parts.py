"""The throws of one table, and those of several tables put together.

A file or sheet without groups of its own becomes a group, and groups of one name are one group. A
sheet that adds up the others is set aside. Files with the same counts are all kept, and reported.
"""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any

from murmel.chance.fit.models import DICE, LABELS, sides_in
from murmel.tallies.reading import columns, doubts
from murmel.tallies.reading.choosing import choose
from murmel.tallies.reading.counting import Rows, Tallies, count
from murmel.tallies.reading.header_words import Role, summary
from murmel.tallies.reading.shapes import Reading
from murmel.tallies.reading.sheet import Sheet, quoted
from murmel.tallies.reading.table import Wishes, names, no_throws, some, without
from murmel.tallies.reading.table_search import find_table
from murmel.tallies.reading.totals import find_bare_total, pips_of
from murmel.tallies.throws import Throws, UnclearColumns
from murmel.text import LANGUAGES, MurmelError, _, ngettext, speaking

MOST_OFFERS = 5
MOST_CELLS_TO_TRY, MOST_COLUMNS_TO_TRY = 300_000, 100  # each offer is tried out first
_SUMMARIES = {"summary", "overview", "bilan", "synthèse", "résumé", "auswertung", "übersicht"}
_THROWN = {"what was thrown", "ce qui a été lancé", "was geworfen wurde"}  # as our exports say it
_ENDING = re.compile(r"\.(csv|tsv|tab|txt|dat|xls[xm]|ods)$", re.I)

Parts = list[tuple[str, Throws]]  # each with its name


def read_part(sheet: Sheet, wishes: Wishes) -> Throws:
    """The sheet's throws, which may be none. A doubt offers the readings that would work."""
    try:
        return _read(sheet, wishes)
    except UnclearColumns as doubt:
        size = sum(map(len, sheet.rows))
        if size <= MOST_CELLS_TO_TRY and len(doubt.columns) <= MOST_COLUMNS_TO_TRY:
            _offer_readings(doubt, sheet, wishes)
        raise


def _offer_readings(doubt: UnclearColumns, sheet: Sheet, wishes: Wishes) -> None:
    """Offer the answers that work, and of those that give the same counts only the first."""
    offered: list[object] = []
    for at, answer in enumerate(doubt._answers):
        if len(offered) == MOST_OFFERS:
            break
        if answer in doubt._answers[:at]:
            continue
        with suppress(MurmelError):
            throws = _read(sheet, replace(wishes, **answer))
            if throws and throws._counts not in offered:
                offered.append(throws._counts)
                size = ngettext("{n} throw", "{n} throws", len(throws))
                doubt._offer(f"{size}. {throws.report[0]}", answer)


def _read(sheet: Sheet, wishes: Wishes) -> Throws:
    is_told = wishes.columns is not None
    sheet, thrown = _without_thrown(sheet)
    table = find_table(sheet, wishes)
    numbers = columns.of_numbers(table, wishes.columns)
    if not table.columns:
        return Throws({})
    if not numbers:
        raise table.doubt(str(no_throws()))
    if find_bare_total(table, numbers):
        numbers = columns.of_numbers(table, wishes.columns)
    reading = choose(table, numbers, wishes)
    if not (is_told or table.crossed):
        if doubts.is_blank_form(table, reading):
            return Throws({})
        doubts.check_lookalikes(table, reading)
    tallies, order = count(table, reading, wishes.highest)
    aside: dict[str, list[str]] = {}
    for column in without(table.columns, reading.used + reading.groups):
        reason = columns.why_aside(column, numbers, column in reading.spare)
        aside.setdefault(reason, []).append(names([column]))
    table.notes += [_(reason, names=some(each, 30)) for reason, each in aside.items()]
    table.note(_("Empty columns: {names}."), names=list(map(quoted, table.empty)))
    return Throws(
        tallies, table.notes, order, None if is_told else thrown, _sides(reading, tallies)
    )


def _sides(reading: Reading, tallies: Tallies) -> int | None:
    """Those of the one die that the headers or groups name, or whose faces a tally lists."""
    named = {sides_in(column.header) for column in reading.throws} - {None}
    named = named or set(map(sides_in, tallies))
    faces = reading.throws[0].wholes if reading.counts and not reading.paired else []
    if named == {None} and len(faces) in DICE[2:] and faces == list(range(1, len(faces) + 1)):
        return len(faces)
    return named.pop() if len(named) == 1 else None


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
    said = {row[at] for row in sheet.rows if row[at:] and row[at].lower() not in {"", *_THROWN}}
    if not said or said - keys.keys():
        return sheet, None
    if len({keys[label] for label in said}) > 1:
        reason = _("Different things were thrown here: {kinds}. Put each into a file of its own.")
        raise MurmelError(reason.format(kinds=some(list(map(quoted, sorted(said))))))
    return replace(sheet, rows=[row[:at] + row[at + 1 :] for row in sheet.rows]), keys[said.pop()]


def without_summaries(parts: Parts, notes: list[str]) -> Parts:
    """The sheets of a workbook, less any that only adds up the others."""
    for at, (name, part) in reversed(list(enumerate(parts))) if len(parts) > 1 else []:
        others = parts[:at] + parts[at + 1 :]
        is_named = summary(name) is Role.SUM or name.casefold() in _SUMMARIES
        counts_a_list = part._order is None and any(other._order for _name, other in others)
        if not (is_named or counts_a_list or at in (0, len(others))):
            continue
        pooled: Counter[Any] = Counter()
        for _name, other in others:
            for outcome, n in other.counts().items():
                pooled[pips_of(outcome) if other.has_pairs > part.has_pairs else outcome] += n
        if pooled == part.counts() and (is_named or counts_a_list or len(others) > 1):
            note = _("{name} adds up the other sheets rightly, and is set aside.")
            notes.append(note.format(name=quoted(name)))
            return others
        if is_named:
            reason = _(
                "{name} seems to add up the other sheets, but its counts differ from theirs. "
                "Correct it, or choose with sheets=[...]."
            )
            raise MurmelError(reason.format(name=quoted(name)))
    return parts


def joined(parts: Parts, notes: list[str]) -> Throws:
    """All the parts that hold throws as one. A part without groups becomes a group."""
    if empty := [quoted(name) for name, part in parts if not part]:
        notes = [*notes, _("Set aside, as they hold no throws: {names}.", names=some(empty))]
    parts = [(name, part) for name, part in parts if part]
    if len(parts) == 1:
        ((_name, part),) = parts
        return Throws(part._counts, [*part.report, *notes], part._order, part._thrown, part._sides)
    kinds = {part.has_pairs: quoted(name) for name, part in parts[::-1]}
    if len(kinds) > 1:
        reason = _(
            "{pairs} gives both sticks, and {singles} one number for each throw. "
            "Read them one at a time."
        )
        raise MurmelError(reason.format(pairs=kinds[True], singles=kinds[False]))
    tallies: Tallies = {}
    alike: dict[object, list[str]] = {}
    order: Rows = []
    told: list[str] = []
    for name, part in parts:
        alone = "" if part.groups else _ENDING.sub("", name)
        for group, tally in part._counts.items():
            tallies.setdefault(group or alone, Counter()).update(tally)
        order += [(alone, x) for _group, x in part._order or []] if alone else part._order or []
        told += [_("{place}: {message}", place=name, message=note) for note in part.report]
        alike.setdefault(tuple(part.counts().items()), []).append(quoted(name))
    note = _("{names} have the very same counts. All are kept: check that none is a copy.")
    told += [note.format(names=some(same)) for same in alike.values() if same[1:]]
    is_ordered = all(part._order is not None for _name, part in parts)
    said = {(part._thrown, part._sides) for _name, part in parts}
    known = said.pop() if len(said) == 1 else (None, None)
    return Throws(tallies, told + notes, order if is_ordered else None, *known)
