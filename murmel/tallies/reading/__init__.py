"""Reading a class's throws, from whatever file they were written in.

A file becomes sheets of text (sources), a sheet a table of columns (table_search), and the columns
a list of throws or a tally (column_kinds, layout), which is read and checked (listed, tallies).
"""

from collections.abc import Iterable
from typing import Any

from murmel.game.switches import is_wanted
from murmel.tallies.reading.outliers import numbers_in
from murmel.tallies.reading.parts import Part, Wishes, joined, read_part, within, without_summaries
from murmel.tallies.reading.sheet import Sheet, check_shape, quoted
from murmel.tallies.reading.sources import gather
from murmel.tallies.reading.table import some
from murmel.tallies.reading.table_search import no_throws, sections
from murmel.tallies.reading.table_top import has_number, known
from murmel.tallies.throws import Throws
from murmel.text import MurmelError, _, pick, whole_number


def read_throws(
    path: Any,
    columns: Iterable[str | int] | str | int | None = None,
    *,
    pairs: bool | None = None,
    highest: int | None = None,
    sheets: Iterable[str] | str | None = None,
) -> Throws:
    r"""Read real throws of sticks or dice. It names a typo by its line, and never guesses in doubt.

    path: a file (CSV, TSV, text, xlsx or ods), several, or a folder. Or the content itself: pasted
        text, bytes, {name: bytes}, an open file, a FileUpload, a DataFrame, a Series, or a list of
        numbers or pairs. A string of several lines, or mostly of figures, counts as pasted.
    columns: those to read, by header or by number from 1; numbers are headers if all of them are.
        Name stick A before stick B, and a tally's outcomes before its counts.
    pairs: False reads two columns as two groups; True reads the columns two by two.
    highest: the highest number that a throw can show. It replaces the search for outliers.
    sheets: the names of the sheets to read in a workbook; all visible ones, if left out.

    The result has `counts(group)`, `sequence(group)`, `groups`, `has_pairs`, a length, and a
    `report` on how the table was read and what was set aside. A doubt raises `UnclearColumns`.
    docs/real-throws.md lists the shapes of table that it knows.

    The limits are 1,000 files, 50 MB (unpacked too) and a million rows in all, and 20,000 columns
    and 10 million cells in a table. A tally is never unrolled, so a count may reach 10¹².

    >>> import murmel
    >>> throws = murmel.read_throws("Group;Stick A;Stick B\nOwls;2;1\nFoxes;3;0\nOwls;2;1")
    >>> throws.groups, throws.counts(), throws.sequence("Foxes")
    (('Owls', 'Foxes'), {(2, 1): 2, (3, 0): 1}, [(3, 0)])
    """
    if highest is not None:
        highest = whole_number(highest, 0, 10**15, "highest")
    wishes = Wishes(_listed(columns), None if pairs is None else is_wanted(pairs, "pairs"), highest)
    notes: list[str] = []
    files = gather(path, notes)
    parts, empty, rows = [], [], 0
    for place, file in enumerate(files, 1):
        with within(file.name):
            found = _chosen(file.sheets(), _listed(sheets))
            rows += sum(len(sheet.rows) - 1 for sheet in found)
            check_shape(rows - 1)
            part = _read_file(file.name or str(place), found, wishes)
            if part is None and len(files) == 1:
                raise no_throws()
        if part:
            parts.append(part)
        else:
            empty.append(quoted(file.name or str(place)))
    if not parts:
        raise no_throws()
    whole = joined(parts, "", notes + _empty(empty))
    seen = [pips for outcome in whole.pooled() for pips in numbers_in(outcome)]
    whole.notes.append(
        _("The pips run from {lowest} to {highest}.", lowest=min(seen), highest=max(seen))
    )
    if whole.pooled().total() > 10**15:
        raise MurmelError(_("The counts are too high to be real. Check that it is the right file."))
    return Throws(whole.tallies, whole.notes, whole.order, whole.thrown)


def _listed(given: Any) -> list[Any] | None:
    if given is None:
        return None
    return (
        (list(given) or None)
        if isinstance(given, Iterable) and not isinstance(given, str)
        else [given]
    )


def _chosen(sheets: list[Sheet], wanted: list[Any] | None) -> list[Sheet]:
    by_name = {sheet.name: sheet for sheet in sheets if sheet.name}
    if wanted is None or not by_name:
        return sheets
    names = dict.fromkeys(pick(name, by_name, "sheets") for name in wanted)
    return [Sheet(name, by_name[name].rows, by_name[name].lines) for name in names]


def _read_file(name: str, sheets: list[Sheet], wishes: Wishes) -> Part | None:
    notes = []
    if hidden := [quoted(sheet.name) for sheet in sheets if sheet.hidden and sheet.rows]:
        notes.append(_("Hidden sheets set aside: {names}.", names=some(hidden)))
    sheets = [sheet for sheet in sheets if sheet.rows and not sheet.hidden]
    parts, empty = [], []
    for sheet in sheets:
        with within(_("sheet {name}", name=quoted(sheet.name)) if len(sheets) > 1 else ""):
            found = [read_part(each, wishes) for each in sections(sheet) if _may_hold_throws(each)]
            found = [part for part in found if part.pooled()]
            if found:
                parts.append(joined(found, sheet.name, []))
            else:
                empty.append(quoted(sheet.name))
    if not parts:
        return None
    return joined(without_summaries(parts, notes), name, notes + _empty(empty))


def _may_hold_throws(sheet: Sheet) -> bool:
    """Without figures, a table whose header speaks of throws is read to name its typos."""
    return any(map(has_number, sheet.rows)) or (len(sheet.rows) > 1 and known(sheet.rows[0]) > 0)


def _empty(names: list[str]) -> list[str]:
    return [_("Set aside, as they hold no throws: {names}.", names=some(names))] if names else []
