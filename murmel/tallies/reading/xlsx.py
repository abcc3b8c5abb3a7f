"""Excel workbooks.

openpyxl takes several seconds for 100,000 rows, and needs a second pass to tell an empty cell from
a formula that was never worked out, so the cells are streamed here.
"""

import posixpath
import re
from datetime import datetime, timedelta
from functools import lru_cache
from zipfile import ZipFile

from murmel.tallies.reading.cells import FORMULA
from murmel.tallies.reading.sheet import MOST_CELLS, Sheet, check_shape
from murmel.tallies.reading.workbooks import parse, plain_number, unpack

# The number formats that Excel has built in.
_DATE_FORMATS = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}
_PERCENT_FORMATS = {9, 10}


def read_xlsx(archive: ZipFile) -> list[Sheet]:
    targets, parts = {}, {}
    for tag, link in _elements(archive, "xl/_rels/workbook.xml.rels"):
        if tag == "Relationship":
            target = posixpath.normpath(posixpath.join("/xl", link["Target"])).lstrip("/")
            targets[link["Id"]] = parts[link["Type"].rpartition("/")[2]] = target
    strings = _strings(unpack(archive, parts["sharedStrings"])) if "sharedStrings" in parts else []
    styles = _styles(archive, parts["styles"]) if "styles" in parts else {}
    sheets, room = [], MOST_CELLS
    for tag, about in _elements(archive, "xl/workbook.xml"):
        if tag == "sheet":
            (key,) = (value for name, value in about.items() if name.endswith(":id"))
            sheet = Sheet(about["name"], hidden=about.get("state", "visible") != "visible")
            xml = unpack(archive, targets.pop(key))
            check_shape(xml.count(b"</row>") - 1)
            room = _fill(sheet, xml, strings, styles, room)
            sheets.append(sheet)
    return sheets


def _elements(archive: ZipFile, name: str) -> list[tuple[str, dict[str, str]]]:
    found = []
    parse(unpack(archive, name), lambda tag, about: found.append((_local(tag), about)))
    return found


@lru_cache(maxsize=256)
def _local(tag: str) -> str:
    return tag.rpartition(":")[2]


def _strings(xml: bytes) -> list[str]:
    strings: list[list[str]] = []
    inside: list[str] = []

    def start(tag: str, about: dict[str, str]) -> None:
        inside.append(_local(tag))
        if inside[-1] == "si":
            strings.append([])

    def text(piece: str) -> None:
        if inside[-1] == "t" and "rPh" not in inside[-2:]:
            strings[-1].append(piece)

    parse(xml, start, text, lambda tag: inside.pop())
    return [_unescaped("".join(pieces)).strip() for pieces in strings]


def _unescaped(text: str) -> str:
    """Excel writes a control character as _x000D_, and a real “_x” as _x005F_x."""
    if "_x" not in text:
        return text
    text = re.sub("_x([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _styles(archive: ZipFile, name: str) -> dict[str, str]:
    """The cell styles that show a number as a "date" or a "percent", by their number."""
    kinds = dict.fromkeys(_DATE_FORMATS, "date") | dict.fromkeys(_PERCENT_FORMATS, "percent")
    formats: list[int] = []
    for tag, about in _elements(archive, name):
        if tag == "numFmt":
            code = re.sub(r'"[^"]*"|\[[^\]]*\]|[\\_].', "", about["formatCode"][:300]).lower()
            kind = "percent" if "%" in code else "date" if re.search("[ymh]|^d|ss", code) else ""
            kinds[int(about["numFmtId"])] = kind
        elif tag == "cellXfs":
            formats.clear()
        elif tag == "xf":
            formats.append(int(about.get("numFmtId", 0)))
        elif tag in ("cellStyles", "dxfs"):
            break
    return {str(style): kinds[code] for style, code in enumerate(formats) if kinds.get(code)}


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError(letters)
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters[::-1])) - 1


def _styled(stored: str, style: str) -> str:
    if style == "percent":
        return f"{float(stored) * 100:g}%"
    days = min(max(float(stored), 0), 2_900_000)
    return f"{datetime(1899, 12, 30) + timedelta(days):%Y-%m-%d %H:%M}".removesuffix(" 00:00")


def _fill(sheet: Sheet, xml: bytes, strings: list[str], styles: dict[str, str], room: int) -> int:
    """Put the cells in the sheet, and return how many more the workbook may have."""
    row: list[str] = []
    pieces: list[str] = []
    cell: dict[str, str] = {}
    line, column = 0, -1

    def start(tag: str, about: dict[str, str]) -> None:
        nonlocal cell, column, line, row
        if tag == "c":
            cell = about
            column = _column(about["r"].rstrip("0123456789")) if "r" in about else column + 1
        elif tag == "row":
            row, line, column = [], int(about.get("r", line + 1)), -1
        elif ":" in tag:
            start(_local(tag), about)
        pieces.clear()

    def end(tag: str) -> None:
        nonlocal room
        if tag == "v":
            value, kind = "".join(pieces).strip(), cell.get("t", "n")
            if not value:
                if kind != "str":
                    return
            elif kind == "s":
                value = strings[int(value)]
            elif kind == "str":
                value = _unescaped(value)
            elif kind == "b":
                value = "TRUE" if value == "1" else "FALSE"
            elif kind == "n":
                style = styles.get(cell.get("s", ""))
                value = _styled(value, style) if style else plain_number(value)
        elif tag == "c":
            return
        elif tag == "row":
            sheet.add(line, [text.strip() for text in row])
            return
        elif tag == "t":
            value = "".join(row[column : column + 1]) + _unescaped("".join(pieces))
        elif tag == "f":
            value = FORMULA  # until its value follows
        else:
            return end(_local(tag)) if ":" in tag else None
        room -= max(column + 1 - len(row), 0)
        if room < 0:
            check_shape(1, MOST_CELLS)
        if column == len(row):
            row.append(value)
        else:
            row.extend([""] * (column + 1 - len(row)))
            row[column] = value

    parse(xml, start, pieces.append, end)
    return room
