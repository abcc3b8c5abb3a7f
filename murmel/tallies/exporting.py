"""Throws as a spreadsheet that `read_throws` reads back.

A group's name that could be misread, such as Total or 100%, gets a leading apostrophe. So does one
that could pass for a formula in CSV; in xlsx that is a text cell.
"""

import csv
import io
import re
from collections.abc import Callable, Iterator
from typing import Any

from murmel.chance.fit.models import LABELS, outcome_label, outcomes_label
from murmel.tallies.reading.apostrophes import FORMULA, guarded
from murmel.tallies.throws import Throws
from murmel.text import _, language

_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_csv(throws: Throws) -> bytes:
    text = io.StringIO()
    # French and German spreadsheets split at semicolons only.
    delimiter = "," if language() == "en" else ";"
    # Unquoted, a name such as "Ann; Bo" would suggest the other delimiter.
    is_risky = any(re.search("[,;|\t]", group) for group in throws.groups)
    quoting: Any = csv.QUOTE_NONNUMERIC if is_risky else csv.QUOTE_MINIMAL
    writer = csv.writer(text, delimiter=delimiter, quoting=quoting)
    writer.writerows(_rows(throws, guarded))
    return text.getvalue().encode("utf-8-sig")


def to_xlsx(throws: Throws) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet(_("Throws"))

    def as_text(text: str) -> WriteOnlyCell:
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"
        if FORMULA.match(text):
            cell.quotePrefix = True  # it stays text even when someone edits it
        return cell

    for row in _rows(throws, lambda name: name if FORMULA.match(name) else guarded(name)):
        sheet.append([as_text(cell) if isinstance(cell, str) else cell for cell in row])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _rows(throws: Throws, guard: Callable[[str], str]) -> Iterator[list[str | int]]:
    """A row for each throw if their order is known, or else for each outcome of each group."""
    is_tally = throws._order is None
    head = [_("Stick A"), _("Stick B")] if throws.has_pairs else [outcomes_label(throws.counts())]
    thrown = [_(LABELS[throws._thrown])] if throws._thrown else []
    head += [_("Count")] * is_tally + [_("What was thrown")] * len(thrown)
    yield [*[_("Group")] * bool(throws.groups), *head]
    if throws._order is None:
        groups = throws.groups or [""]
        lines = [(g, x, [n]) for g in groups for x, n in throws.counts(g).items()]
    else:
        lines = [(group, outcome, []) for group, outcome in throws._order]
    for group, outcome, count in lines:
        name = [guard(_UNWRITABLE.sub("\ufffd", group))] * bool(throws.groups)
        shown = outcome_label(outcome) if isinstance(outcome, str) else outcome
        yield [*name, *(shown if isinstance(shown, tuple) else [shown]), *count, *thrown]
