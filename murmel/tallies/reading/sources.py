"""Whatever the caller hands over, as named files of sheets.

The content decides the kind of a file, and not its name. Of a folder, the tables are read in
natural order; hidden files, lock files and subfolders are passed over.
"""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any

from murmel.files import as_path, check_size, decode, read_bytes
from murmel.tallies.reading import cells
from murmel.tallies.reading.ods import read_ods
from murmel.tallies.reading.plain import read_text, split_again
from murmel.tallies.reading.sheet import MOST_BYTES, MOST_FILES, Sheet, check_shape, quoted
from murmel.tallies.reading.workbooks import DAMAGE, open_zip, unpack
from murmel.tallies.reading.xlsx import read_xlsx
from murmel.text import MurmelError, _, brief, natural_order, number

_ENDINGS = {".csv", ".tsv", ".tab", ".txt", ".dat", ".xlsx", ".xlsm", ".ods"}
_OLD_ENDINGS = {".xls", ".xlsb", ".numbers"}  # refused aloud, as they may hold throws


@dataclass
class File:
    name: str  # empty for pasted text and the like
    content: bytes | str | Sheet

    def sheets(self) -> list[Sheet]:
        if isinstance(self.content, Sheet):
            return [self.content]
        if isinstance(self.content, str):
            return [split_again(read_text(self.content))]
        if self.content.startswith(b"PK\x03\x04"):
            return [split_again(sheet) for sheet in _workbook(self.content)]
        if self.content.startswith(b"\xd0\xcf\x11\xe0"):
            raise MurmelError(
                _(
                    "This is an old Excel file (xls), or one with a password. "
                    "Open it and save it as xlsx or CSV, without a password."
                )
            )
        if self.content.lstrip().startswith((b"%PDF", b"{\\rtf", b"<?xml", b"<html", b"<!DOC")):
            raise MurmelError(_("This is not a table. Save the throws as CSV, xlsx or ods."))
        return [split_again(read_text(decode(self.content)))]


def gather(source: Any, notes: list[str]) -> list[File]:
    files, size = [], 0
    for file in _files(source, notes):
        files.append(file)
        if not isinstance(file.content, Sheet):
            size += len(file.content)
            check_size(len(file.content), MOST_BYTES, file.name or _("The text"))
        if size > MOST_BYTES or len(files) > MOST_FILES:
            raise MurmelError(
                _(
                    "There are more than {files} files, or {size} MB in all. Choose fewer files.",
                    files=number(MOST_FILES),
                    size=number(MOST_BYTES / 1e6),
                )
            )
    if not files:
        raise MurmelError(_("There is no file to read. Choose a CSV, text, xlsx or ods file."))
    return files


def _files(source: Any, notes: list[str]) -> Iterator[File]:
    pandas, widgets = sys.modules.get("pandas"), sys.modules.get("ipywidgets")
    if widgets and isinstance(source, widgets.FileUpload):
        source = source.value
    if isinstance(source, str) and _is_pasted(source):
        yield File("", source)
    elif isinstance(source, str | os.PathLike):
        yield from _on_disk(as_path(source), notes)
    elif isinstance(source, bytes | bytearray | memoryview):
        yield File("", bytes(source))
    elif pandas and isinstance(source, pandas.DataFrame | pandas.Series):
        yield File("", _frame(source))
    elif isinstance(source, Mapping):
        yield from _uploaded(source)
    elif hasattr(source, "read"):
        yield _opened(source)
    elif hasattr(source, "__iter__") and getattr(source, "ndim", None) != 0:
        items = source.tolist() if hasattr(source, "tolist") else list(source)
        if items and all(isinstance(item, Real) or _is_pair(item) for item in items):
            check_shape(len(items))
            rows = [["+".join(map(_text, i)) if _is_pair(i) else _text(i)] for i in items]
            yield File("", Sheet("", rows, list(range(1, len(rows) + 1))))
        else:
            for item in items:
                yield from _files(item, notes)
    else:
        raise _unknown(source)


def _is_pair(item: object) -> bool:
    return (
        isinstance(item, tuple | list) and len(item) == 2 and all(isinstance(x, Real) for x in item)
    )


def _unknown(source: object) -> MurmelError:
    return MurmelError(
        _(
            "{given} cannot be read. Give a file, a folder, an upload, text or a DataFrame.",
            given=brief(source),
        )
    )


def _is_pasted(text: str) -> bool:
    """Text has several lines or starts a list of figures; anything else is a path, right or not."""
    line = text.strip()
    if not line or "\n" in text or "\r" in text or len(text) > 4000:
        return True
    if os.path.exists(os.path.expanduser(line.replace("\0", " "))) or re.search(
        r"\.[a-zA-Z]\w{1,6}$", line
    ):
        return False
    tokens = re.findall(r"[^\s,;:()\[\]]+", line)
    throws = sum(map(cells.may_be_throw, tokens))
    return 2 * throws > len(tokens) or bool(re.fullmatch("[HT]{4,}|[PF]{4,}|[KZ]{4,}", line))


def _on_disk(path: Path, notes: list[str]) -> Iterator[File]:
    if not os.path.isdir(path):
        if os.path.isfile(path):
            check_size(path.stat().st_size, MOST_BYTES, path.name)
        yield File(path.name, read_bytes(path, MOST_BYTES))
        return
    try:
        inside = sorted(path.iterdir(), key=lambda entry: natural_order(entry.name))
    except OSError:
        inside = []
    left = []
    for entry in inside:
        if entry.name.startswith((".", "~$")):
            continue  # hidden files, and the locks of open spreadsheets
        if entry.suffix.lower() in _ENDINGS | _OLD_ENDINGS and os.path.isfile(entry):
            yield from _on_disk(entry, notes)
        else:
            left.append(quoted(entry.name))
    if left:
        names = ", ".join(left[:10]) + "…" * (len(left) > 10)
        notes.append(_("Set aside in the folder, as not tables: {names}.", names=names))


def _uploaded(upload: Mapping[Any, Any]) -> Iterator[File]:
    if "content" in upload and isinstance(upload.get("name"), str):
        upload = {upload["name"]: upload["content"]}
    for name, content in upload.items():
        if not isinstance(content, bytes | bytearray | memoryview | str):
            raise _unknown(upload)
        yield File(str(name), content if isinstance(content, str) else bytes(content))


def _opened(file: Any) -> File:
    name = getattr(file, "name", "")
    try:
        # The bytes behind a text file, if it was opened with the wrong encoding.
        content = (file.buffer if hasattr(file, "buffer") and not file.tell() else file).read(
            MOST_BYTES + 1
        )
    except (OSError, ValueError):
        raise _unknown(file) from None
    return File(os.path.basename(name) if isinstance(name, str) else "", content)


def _workbook(content: bytes) -> list[Sheet]:
    try:
        archive = open_zip(content)
        names = archive.namelist()
        if "xl/workbook.xml" in names:
            return read_xlsx(archive)
        if "content.xml" in names:
            return read_ods(unpack(archive, "content.xml"))
    except MurmelError:
        raise
    except DAMAGE:
        raise MurmelError(
            _("The workbook is damaged or has a password. Open it and save it again, or as CSV.")
        ) from None
    if any(name.endswith(".iwa") for name in names):
        raise MurmelError(_("This is a Numbers file. In Numbers, export it to Excel or CSV."))
    raise MurmelError(
        _("This is a zip archive or a document. Unpack it, or save the throws as CSV, xlsx or ods.")
    )


def _frame(frame: Any) -> Sheet:
    """A DataFrame as the CSV file that it would make: its header is line 1."""
    frame = frame.to_frame() if frame.ndim == 1 else frame
    check_shape(*frame.shape)
    header = [_label(name) for name in frame.columns]
    if frame.columns.name is None and header == [str(n) for n in range(len(header))]:
        header = [""] * len(header)
    columns = [frame.iloc[:, at] for at in range(len(header))]
    index = frame.index
    # Counts keep their outcomes in the index, even when it has no name.
    if any(index.names) or index.dtype.kind not in "iu" or header == ["count"]:
        columns[:0] = [index.get_level_values(level) for level in range(index.nlevels)]
        corner = [_label(name) for name in index.names]
        if frame.columns.name is not None:
            corner[-1] += f" \\ {frame.columns.name}"
        header = corner + (["n"] if header == [""] and any(index.names) else header)
    sheet = Sheet()
    sheet.add(1, header)
    texts = [
        ["" if gap else _text(value) for value, gap in zip(c.tolist(), c.isna(), strict=True)]
        for c in columns
    ]
    for line, row in enumerate(zip(*texts, strict=True), len(sheet.rows) + 1):
        sheet.add(line, list(row))
    return sheet


def _label(name: object) -> str:
    if isinstance(name, tuple):
        return " ".join(map(_label, name))
    return "" if name is None or str(name).startswith("Unnamed: ") else _text(name)


def _text(value: object) -> str:
    if isinstance(value, int) and abs(value) > 10**30:
        return "inf"  # Python refuses to print very long numbers
    return f"{value:.15g}" if isinstance(value, float) else str(value).strip()
