"""Whatever the caller hands over, as grids of text."""

import csv
import io
import os
import re
import sys
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from typing import Any, NamedTuple

from murmel.files import as_path, check_size, decode, read_bytes
from murmel.tallies.reading import cells
from murmel.text import MurmelError, _, as_text, brief, natural_order, number

MOST_BYTES, MOST_ROWS, MOST_CELLS = 50_000_000, 1_000_000, 10_000_000
ENDINGS = (".csv", ".tsv", ".tab", ".txt", ".dat", ".xlsx", ".xlsm", ".ods", ".xls", ".numbers")
ENDING = r"\.[a-zA-Z]\w{1,6}$"  # of any file's name
_BRACKETS = r"[(\[] ?\d+ ?[,;] ?\d+ ?[)\]]"
_RUN_TOGETHER = r"(?m)^(?:.*: *)?(?:[0-6]{7,}|[HT]{4,}|[FP]{4,}|[KWZ]{4,}) *$"
_TYPED_CELL = re.compile(
    rf'"[^"]*"|^[^:]{{1,60}}(?=:\s)|{_BRACKETS}|\d+ ?\+ ?\d+(?: ?= ?\d+)?|\d+ (?:pips?|dots?)\b'
    r"|[|/卌]+(?: +[|/卌]+)*"
    r"|(?i:groupe?|gruppe|team|équipe|table|tisch|[ck]lasse?|stick|bâtonnet|stäbchen) \d*\w\b"
    r"|^[^\W\d]{3}[^\d:|]{0,40}(?= \d)|[^\s,;:\[\]]+"
)
_TITLE = re.compile(r"(?i)\b(my|our|the|of|on|mes|nos|les|des?|du|meine|unsere|der|vom|am)\b")

Row = tuple[str, ...]


class Grid(NamedTuple):
    rows: list[Row]  # one for each line
    sheet: str = ""
    is_hidden: bool = False
    is_list: bool = False  # typed throws, where the end of a line means nothing


def files_of(source: Any) -> Iterator[tuple[str, bytes | str | None]]:
    """Each file's name and content. What is no table in a folder has none."""
    pandas, widgets = sys.modules.get("pandas"), sys.modules.get("ipywidgets")
    if widgets and isinstance(source, widgets.FileUpload):
        source = source.value
    if isinstance(source, Mapping) and "content" in source and "name" in source:
        source = {source["name"]: source["content"]}
    if isinstance(source, str) and _is_pasted(source):
        yield "", source
    elif isinstance(source, str | os.PathLike) and os.path.isdir(folder := as_path(source)):
        for path in sorted(folder.glob("[!.~]*"), key=lambda path: natural_order(path.name)):
            is_table = path.suffix.lower() in ENDINGS and path.is_file()
            yield path.name, read_bytes(path, MOST_BYTES) if is_table else None
    elif isinstance(source, str | os.PathLike):
        yield as_path(source).name, read_bytes(source, MOST_BYTES)
    elif isinstance(source, bytes | bytearray | memoryview):
        yield "", bytes(source)
    elif pandas and isinstance(source, pandas.DataFrame | pandas.Series):
        yield "", _frame_as_csv(pandas.DataFrame(source))
    elif isinstance(source, Mapping) and all(isinstance(name, str) for name in source):
        for name, content in source.items():
            if not isinstance(content, str | bytes | bytearray | memoryview):
                raise _unknown(content)
            yield name, content if isinstance(content, str) else bytes(content)
    elif hasattr(source, "read") and not getattr(source, "closed", False):
        content = getattr(source, "buffer", source).read(MOST_BYTES + 1)
        yield os.path.basename(as_text(getattr(source, "name", ""))), content
    else:
        given = source.tolist() if hasattr(source, "tolist") else source
        if not isinstance(given, Iterable) or isinstance(given, Mapping):
            raise _unknown(given)
        items = list(given)
        if items and isinstance(items[0], Real | tuple | list):
            yield "", "\n".join(as_text(x if isinstance(x, Real) else brief(x)) for x in items)
        else:
            yield from (file for item in items for file in files_of(item))


def _unknown(given: object) -> MurmelError:
    message = _("{given} cannot be read. Give a file, a folder, an upload, text or a DataFrame.")
    return MurmelError(message.format(given=brief(given)))


def _is_pasted(text: str) -> bool:
    """Text has several lines, or is mostly throws. Anything else is a path, right or not."""
    if re.search(r"[\r\n]", text) or len(text) > 4000:
        return True
    if os.path.exists(os.path.expanduser(text)) or re.search(ENDING, text):
        return False
    typed = _TYPED_CELL.findall(text)
    throws = sum(cells.throw(cell) is not None for cell in typed)
    return 2 * throws > len(typed) or not typed or bool(re.match(_RUN_TOGETHER, text))


def _frame_as_csv(frame: Any) -> str:
    """Counts keep their outcomes in the index, even where it has no name."""
    check_shape(*frame.shape)
    is_headed = frame.columns.name or list(frame.columns) != list(range(frame.shape[1]))
    index = any(frame.index.names) or frame.index.dtype.kind not in "iu" or "count" in frame
    if "count" in frame and frame.index.names == [None] and frame.shape[1] == 1:
        frame = frame.rename_axis(index="outcome")
    if frame.columns.name and frame.index.nlevels == 1:
        frame = frame.rename_axis(index=f"{frame.index.name}\\{frame.columns.name}")
    if index and not is_headed and frame.shape[1] == 1:
        frame, is_headed = frame.set_axis(["count"], axis="columns"), True
    return frame.to_csv(index=index, header=bool(is_headed), sep=";")


def check_shape(rows: int, columns: int = 1) -> None:
    if rows > MOST_ROWS + 1 or rows * columns > MOST_CELLS:
        raise MurmelError(
            _(
                "There are more than {rows} rows, or {cells} cells. Count them into a tally first.",
                rows=number(MOST_ROWS),
                cells=number(MOST_CELLS),
            )
        )


def grids_of(content: bytes | str) -> list[Grid]:
    if isinstance(content, str):
        return [_text(content)]
    if not content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return [_text(decode(content))]
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles, which do not matter here
            return [_split_again(grid) for grid in _workbook(content)]
    except (MurmelError, ModuleNotFoundError):
        raise
    except Exception:  # the libraries raise whatever their parsers do
        raise MurmelError(
            _(
                "This is no workbook that can be read: it is damaged, has a password, or is of "
                "another kind. Open it, and save it as xlsx or CSV."
            )
        ) from None


def _workbook(content: bytes) -> Iterator[Grid]:
    """calamine cannot run in a browser, and reads a formula without a result as an empty cell."""
    members = zipfile.ZipFile(io.BytesIO(content)).infolist() if content[:2] == b"PK" else []
    check_size(sum(x.file_size for x in members), MOST_BYTES, _("The unpacked workbook"))
    if any(member.filename == "[Content_Types].xml" for member in members):
        from openpyxl import load_workbook

        book = load_workbook(io.BytesIO(content), read_only=True)
        results = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs state them wrongly
            rows = _as_rows(sheet.values)
            if any(cell.startswith("=") for row in rows for cell in row):
                results[sheet.title].reset_dimensions()
                both = zip(rows, results[sheet.title].rows, strict=True)
                rows = _as_rows(map(_result, *pair) for pair in both)
            yield Grid(rows, sheet.title, sheet.sheet_state != "visible")
    else:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

        other = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in other.sheets_metadata:
            table = other.get_sheet_by_name(about.name, load_merged_cells=False)
            check_shape(*(table.end or (0, 0)))
            values = table.to_python(skip_empty_area=False, preserve_errors=True)
            yield Grid(_as_rows(values), about.name, about.visible != SheetVisibleEnum.Visible)


def _result(typed: str, cell: Any) -> object:
    return cells.FORMULA if typed and cell.value is None and cell.data_type == "n" else cell.value


def _as_rows(values: Iterable[Iterable[Any]]) -> list[Row]:
    def text(value: object) -> str:
        value = getattr(value, "value", value)  # of an error such as #DIV/0!
        return f"{value:.15g}" if isinstance(value, float) else "" if value is None else str(value)

    rows, size = [], 0
    for row in values:
        rows.append(tuple(map(text, row)))
        size += len(rows[-1])
        check_shape(1, size)
    return rows


def _split_again(grid: Grid) -> Grid:
    """A CSV file that was opened with the wrong separator has everything in one column."""
    top = [row for row in grid.rows[:50] if any(row)]
    if top and all(len(row) == 1 and re.search("[,;\t]", row[0]) for row in top):
        text = "\n".join(",".join(row) for row in grid.rows)
        return grid._replace(rows=_separated(text, _separator(text) or ","))
    return grid


def _text(text: str) -> Grid:
    text = io.StringIO(text, newline=None).read().rstrip("\0\x1a\n")
    text = text if text.isascii() else re.sub("[\ufeff\u200b\u200e\u200f\u2060]", "", text)
    if text.count("[") == 1 and text[:1] + text[-1:] == "[]":
        text = text[1:-1]  # a list, as Python prints it
    if "\0" in text or text.lstrip()[:5].lower() in ("%pdf-", "{\\rtf", "<?xml", "<html", "<!doc"):
        raise MurmelError(_("This is not a table. Save the throws as CSV, xlsx or ods."))
    check_shape(text.count("\n"))
    if separator := _separator(text):
        check_shape(1, text.count(separator))
        return _split_again(Grid(_separated(text, separator)))
    check_shape(len(text) // 20)
    if is_list := bool(re.search(_RUN_TOGETHER, text[:20_000])):
        run = r"(?m)(?:^|(?<=:)) *(?:\d+|[HTFPKWZ]+) *$"
        text = re.sub(run, lambda found: " " + " ".join(found[0]), text)
    lines = text.split("\n")
    typed = {line: _typed(line.strip()) for line in set(lines)}
    widths = Counter(len(typed[line]) for line in lines[:200] if _ends_in_throw(typed[line]))
    width = max(widths, key=widths.__getitem__, default=1)
    for line, row in typed.items():
        if line.startswith('"') and len(row) == width - 1 and not _ends_in_throw(row):
            typed[line] = ("", *row)  # R writes no header above its row numbers
        elif (len(row) != width or _TITLE.search(line)) and not (
            _ends_in_throw(row) or _is_mostly_throws(row)
        ):
            typed[line] = (line.strip(),)  # a title
    # Lines of different lengths, or a single line, make no table.
    is_list |= len(widths) > 1 and max(widths) > 7 or widths.total() == 1 and width > 3
    return Grid(list(map(typed.__getitem__, lines)), is_list=is_list)


def _typed(line: str) -> Row:
    return tuple(cell.strip('"') for cell in _TYPED_CELL.findall(line))


def _ends_in_throw(row: Row) -> bool:
    return bool(row) and (cells.is_figure(row[-1]) or cells.throw(row[-1]) is not None)


def _is_mostly_throws(row: Row) -> bool:
    return 2 * sum(cells.throw(cell) is not None for cell in row) >= len(row)


def _separator(text: str) -> str | None:
    """What half the lines have. A comma comes last, since it may be a decimal comma."""
    top = re.sub(rf'"[^"]*"|{_BRACKETS},?|(?m:^[^,;\t"\n]*: \d.*)', "_", text[:20_000])
    lines = [line for line in top.split("\n") if line.strip()][-200:]
    lines = [line for line in lines if re.search(r"[\d_]", line)] or lines
    return next((x for x in "\t;," if 0 < len(lines) <= 2 * sum(x in y for y in lines)), None)


def _separated(text: str, separator: str) -> list[Row]:
    # Most lines of a long list are equal, and are split only once.
    top = text[:10_000].split("\n")
    typed = text.split("\n") if '"' not in text and 2 * len(set(top)) < len(top) else []
    distinct = list(set(typed))
    source = distinct or io.StringIO(text)
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    try:
        rows = list(map(tuple, reader))
    except csv.Error:
        raise _unclosed(
            typed.index(distinct[reader.line_num - 1]) + 1 if distinct else reader.line_num
        ) from None
    if distinct:
        return list(map(dict(zip(distinct, rows, strict=True)).__getitem__, typed))
    if reader.line_num == len(rows):
        return rows
    lines: list[Row] = []  # a cell of several lines must not shift the lines' numbers
    for row in rows:
        if any(re.search(rf"(?m)\n(.*{separator})?\d+({separator}|$)", cell) for cell in row):
            raise _unclosed(len(lines) + 1)
        lines += [row, *[()] * "".join(row).count("\n")]
    return lines


def _unclosed(line: int) -> MurmelError:
    message = _(
        "Line {line} has a quotation mark that is not closed, or a very long cell. Correct it."
    )
    return MurmelError(message.format(line=line))
