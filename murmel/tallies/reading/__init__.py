"""Reading a class's throws, from whatever file they were written in.

A file becomes sheets of text (sources), and a sheet a table of columns (table_search). Each shape
of table has a recogniser (shapes). The one reading that leaves no column unclear (choosing, doubts)
is counted and checked (counting).
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from murmel.game.switches import is_wanted
from murmel.tallies.reading.outcome_words import with_words
from murmel.tallies.reading.parts import Parts, joined, read_part, without_summaries
from murmel.tallies.reading.sheet import Sheet, check_shape, quoted
from murmel.tallies.reading.sources import gather
from murmel.tallies.reading.table import Wishes, no_throws, some
from murmel.tallies.reading.table_search import sections
from murmel.tallies.reading.values import numbers_in
from murmel.tallies.throws import Throws
from murmel.text import MurmelError, _, pick, whole_number


def read_throws(
    path: Any,
    columns: Iterable[str | int] | str | int | None = None,
    *,
    pairs: bool | None = None,
    tally: bool | None = None,
    highest: int | None = None,
    sheets: Iterable[str] | str | None = None,
) -> Throws:
    r"""Read real throws of sticks, dice or coins. It names a typo by its line, and asks in doubt.

    path: a file (CSV, TSV, text, xlsx or ods), several, or a folder. Or the content itself: pasted
        text, bytes, {name: bytes}, an open file, a FileUpload, a DataFrame, a Series, or a list of
        numbers or pairs. A string of several lines, or mostly of figures, counts as pasted.
    columns: those to read, by header or by number from 1; numbers are headers if all of them are.
        Name stick A before stick B, and a tally's outcomes before its counts.
    pairs: False reads two columns as two groups; True reads the columns two by two.
    tally: True reads outcomes and their counts; False reads a throw in each cell.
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
    pairs = None if pairs is None else is_wanted(pairs, "pairs")
    tally = None if tally is None else is_wanted(tally, "tally")
    wishes = Wishes(_listed(columns), pairs, tally, highest)
    notes: list[str] = []
    files, parts, rows = gather(path, notes), [], 0
    for place, file in enumerate(files, 1):
        with _within(file.name):
            found = _chosen(file.sheets(), _listed(sheets))
            rows += sum(len(sheet.rows) - 1 for sheet in found)
            check_shape(rows - 1)
            parts.append((file.name or str(place), _read_file(found, wishes)))
            if place == len(files) and not any(throws for _name, throws in parts):
                raise no_throws()
    whole = joined(parts, notes)
    if seen := [pips for outcome in whole.counts() for pips in numbers_in(outcome)]:
        span = _("The pips run from {lowest} to {highest}.", lowest=min(seen), highest=max(seen))
        whole._report += (span,)
    return whole


@contextmanager
def _within(place: str) -> Iterator[None]:
    """Name the file or sheet in any error."""
    try:
        yield
    except MurmelError as error:
        error.args = (_("{place}: {message}", place=place, message=error),) if place else error.args
        raise


def _listed(given: Any) -> list[Any] | None:
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given) or None
    return None if given is None else [given]


def _chosen(sheets: list[Sheet], wanted: list[Any] | None) -> list[Sheet]:
    by_name = {sheet.name: sheet for sheet in sheets if sheet.name}
    if wanted is None or not by_name:
        return sheets
    names = dict.fromkeys(pick(name, by_name, "sheets") for name in wanted)
    return [Sheet(name, by_name[name].rows, by_name[name].lines) for name in names]


def _read_file(sheets: list[Sheet], wishes: Wishes) -> Throws:
    notes = []
    if hidden := [quoted(sheet.name) for sheet in sheets if sheet.hidden and sheet.rows]:
        notes.append(_("Hidden sheets set aside: {names}.", names=some(hidden)))
    sheets = [sheet for sheet in sheets if sheet.rows and not sheet.hidden]
    parts: Parts = []
    for sheet in sheets:
        with _within(_("sheet {name}", name=quoted(sheet.name)) if len(sheets) > 1 else ""):
            found = [(each.name, read_part(each, wishes)) for each in sections(with_words(sheet))]
            parts.append((sheet.name, joined([each for each in found if each[1]], [])))
    kept = without_summaries([part for part in parts if part[1]], notes)
    return joined(kept + [part for part in parts if not part[1]], notes)
