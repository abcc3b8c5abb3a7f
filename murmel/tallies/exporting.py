"""Throws as a spreadsheet that `read_throws` reads back."""

import io
import re
from collections.abc import Callable, Iterator

from murmel.chance.fit.models import outcome_label, outcomes_label, thing_name
from murmel.files import csv_bytes, kept_as_text
from murmel.tallies.reading.headers import is_summary
from murmel.tallies.throws import Throws
from murmel.text import _

_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_csv(throws: Throws) -> bytes:
    return csv_bytes(_rows(throws, kept_as_text))


def to_xlsx(throws: Throws) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet(_("Throws"))

    def as_text(text: str) -> WriteOnlyCell:
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"
        if kept_as_text(text) != text:
            cell.quotePrefix = True  # it stays text even when someone edits it
        return cell

    for row in _rows(throws, str):
        sheet.append([as_text(cell) if isinstance(cell, str) else cell for cell in row])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _rows(throws: Throws, guard: Callable[[str], str]) -> Iterator[list[str | int]]:
    """A row for each throw if their order is known, or else for each outcome of each group."""
    columns = [_("Stick A"), _("Stick B")] if throws.thrown == "both" else ["A", "B"]
    head = columns if throws.has_pairs else [outcomes_label(throws.pooled())]
    if throws._order is None:
        head.append(_("Count"))
        lines = [(g, x, [n]) for g in throws.groups or [""] for x, n in throws.counts(g).items()]
    else:
        lines = [(group, outcome, []) for group, outcome in throws._order]
    thrown = []
    if throws.thrown:
        head.append(_("What was thrown"))
        thrown.append(thing_name(throws.thrown, throws.sides))
    names = {group: [_as_name(group, guard)] for group in throws.groups}
    yield [_("Group"), *head] if names else [*head]
    for group, outcome, count in lines:
        shown = outcome_label(outcome) if isinstance(outcome, str) else outcome
        yield [
            *names.get(group, []),
            *(shown if isinstance(shown, tuple) else [shown]),
            *count,
            *thrown,
        ]


def _as_name(group: str, guard: Callable[[str], str]) -> str:
    """The reader takes a leading apostrophe off, and would take "Total" for a total."""
    name = _UNWRITABLE.sub("\ufffd", group)
    is_misleading = is_summary(name) or name.lower() in ("", "min", "max") or name.startswith("'")
    return f"'{name}" if is_misleading else guard(name)
