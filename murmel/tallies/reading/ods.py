"""LibreOffice workbooks. They store a run of equal rows or cells once, with its length."""

from murmel.tallies.reading.cells import FORMULA
from murmel.tallies.reading.sheet import MOST_CELLS, Sheet, check_shape
from murmel.tallies.reading.workbooks import parse, plain_number

_CELLS = ("table:table-cell", "table:covered-table-cell")
_NOT_CONTENT = ("office:annotation", "table:shapes", "draw:", "dr3d:")  # remarks and drawings


def read_ods(xml: bytes) -> list[Sheet]:
    reader = _Reader()
    parse(xml, reader.start, reader.text, reader.end)
    return reader.sheets


class _Reader:
    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        self.hidden_styles: set[str] = set()
        self.style = ""
        self.row: list[str] = []
        self.cell: dict[str, str] = {}
        self.pieces: list[str] = []
        self.line = self.column = self.repeats = self.skipping = self.size = 0

    def start(self, tag: str, about: dict[str, str]) -> None:
        if self.skipping or tag.startswith(_NOT_CONTENT):
            self.skipping += 1
        elif tag in _CELLS:
            self.cell, self.pieces = about, []
        elif tag in ("text:p", "text:s", "text:line-break", "text:tab"):
            self.pieces.append(" ")
        elif tag == "table:table-row":
            self.row, self.column = [], 0
            self.repeats = max(int(about.get("table:number-rows-repeated", 1)), 1)
        elif tag == "table:table":
            hidden = about.get("table:style-name") in self.hidden_styles
            self.sheets.append(Sheet(about.get("table:name", ""), hidden=hidden))
            self.line = 1
        elif tag == "style:style":
            self.style = about.get("style:name", "")
        elif tag == "style:table-properties" and about.get("table:display") == "false":
            self.hidden_styles.add(self.style)

    def text(self, piece: str) -> None:
        if not self.skipping:
            self.pieces.append(piece)

    def end(self, tag: str) -> None:
        if self.skipping:
            self.skipping -= 1
        elif tag in _CELLS:
            repeats = max(int(self.cell.get("table:number-columns-repeated", 1)), 1)
            if value := self._value():
                if repeats > 1 or self.column > len(self.row):
                    check_shape(1, self.column + repeats)
                self.row += [""] * (self.column - len(self.row)) + [value] * repeats
            self.column += repeats
        elif tag == "table:table-row":
            if self.row:
                self._keep_row(self.sheets[-1])
            self.line += self.repeats

    def _keep_row(self, sheet: Sheet) -> None:
        self.size += self.repeats * len(self.row)
        check_shape(len(sheet.rows) + self.repeats - 1)
        if self.size > MOST_CELLS:
            check_shape(1, self.size)
        sheet.rows += [self.row] * self.repeats
        sheet.lines += range(self.line, self.line + self.repeats)

    def _value(self) -> str:
        kind = self.cell.get("office:value-type")
        shown = "".join(self.pieces).strip()
        if kind in ("float", "currency"):
            return plain_number(self.cell["office:value"])
        if kind == "percentage":
            return f"{float(self.cell['office:value']) * 100:g}%"
        if kind == "date":
            return self.cell["office:date-value"]
        if not kind and not self.pieces and "table:formula" in self.cell:
            return FORMULA
        return shown or self.cell.get("office:string-value", "").strip()
