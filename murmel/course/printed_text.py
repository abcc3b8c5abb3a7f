"""A lesson's Markdown on paper: paragraphs, lists, tables and formulas."""

import io
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any
from xml.sax.saxutils import escape

from reportlab.graphics import renderPDF
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Paragraph, Preformatted, Table
from svglib.svglib import svg2rlg

from murmel.course.typesetting import as_tokens, latex_of, typeset
from murmel.draw.palette import INK
from murmel.printing import paper as sheet
from murmel.text import MurmelError

Token = dict[str, Any]

INDENT = 16  # points, for each level of a list
SIZE = sheet.STYLES["body"].fontSize * 1.05  # of formulas, beside this font's large letters
#: A paragraph takes pictures but no drawings. So this one, of one dot, holds a formula's place.
_PLACE = "data:image/gif;latex={};base64,R0lGODlhAQABAIAAAAAAAAAAACwAAAAAAQABAAACAkQBADs="
_TAGS = {"strong": "b", "emphasis": "i"}


def flow(markdown: str, width: float) -> list[Flowable]:
    parts = [part for token in as_tokens(markdown) for part in _block(token, width)]
    for part, following in pairwise(parts):
        if isinstance(following, Table):  # a table stays on the page of the words that lead to it
            part.keepWithNext = True
    return parts


class _WithFormulas(Paragraph):
    def draw(self) -> None:
        first = self.blPara.lines[0]  # ReportLab makes room for a tall one, but draws it as low
        self.canv.translate(0, min(0, first.fontSize - first.ascent))
        self.canv.drawImage = self._draw_formula
        try:
            super().draw()
        finally:
            del self.canv.drawImage

    def _draw_formula(
        self, place: Any, x: float, y: float, width: float, *_: Any, **__: Any
    ) -> None:
        drawing = _drawing(bytes.fromhex(re.split("[=;]", place.fileName)[2]).decode())
        self.canv.saveState()
        self.canv.translate(x, y)
        self.canv.scale(width / drawing.width, width / drawing.width)
        renderPDF.draw(drawing, self.canv, 0, 0)
        self.canv.restoreState()


@lru_cache(200)
def _drawing(latex: str) -> Any:
    drawing = svg2rlg(io.BytesIO(typeset(latex).svg.replace("currentColor", INK).encode()))
    assert drawing
    drawing.initialFontName = sheet.FONT  # or the PDF names a font that it lacks
    return drawing


def _paragraph(text: str, style: str, bullet: str | None = None, **look: Any) -> Paragraph:
    own = ParagraphStyle(style, sheet.STYLES[style], **look)
    if "<img" not in text:
        return Paragraph(text, own, bulletText=bullet)
    own.autoLeading = "max"  # lines make room for their fractions
    return _WithFormulas(text, own, bulletText=bullet)


def _block(
    token: Token, width: float, level: int = 0, bullet: str | None = None
) -> Iterator[Flowable]:
    indent = {"leftIndent": level * INDENT, "bulletIndent": (level - 1) * INDENT}
    children = token.get("children", [])
    match token["type"]:
        case "heading":
            yield _paragraph(_inline(token, width), "heading")
        case "paragraph" | "block_text":
            lines: list[list[Token]] = [[]]
            for child in children:  # $$…$$ stands alone, in the middle
                if child["type"] == "formula" and child["raw"].startswith("$$"):
                    lines += [[child], []]
                else:
                    lines[-1].append(child)
            for n, line in enumerate(lines):
                text = "".join(_inline(child, width - level * INDENT) for child in line)
                if text := re.sub(r"^(\s|<br/>)+|(\s|<br/>)+$", "", text):
                    style = "item" if level else "body"
                    yield _paragraph(text, style, bullet, alignment=n % 2, **indent)
                    bullet = None
        case "block_code":
            yield code(token["raw"])
        case "list":
            for place, item in enumerate(children, token["attrs"].get("start", 1)):
                bullet = (
                    f"{place}{token['bullet']}" if token["attrs"]["ordered"] else "•–"[level % 2]
                )
                for child in (x for x in item["children"] if x["type"] != "blank_line"):
                    yield from _block(child, width, min(level + 1, 6), bullet)
                    bullet = None
        case "table":
            rows = [row["children"] for row in (children[0], *children[1]["children"])]
            yield table([[_inline(cell, width / len(row)) for cell in row] for row in rows], width)
        case "block_html":  # as on screen, it stays text
            yield sheet.paragraph(token["raw"])
        case _other:
            for child in children:
                yield from _block(child, width, level, bullet)


def code(text: str) -> Preformatted:
    lines = map(sheet.printable, text.expandtabs(4).splitlines())
    return Preformatted("\n".join(lines), sheet.STYLES["code"], maxLineLength=90)


def table(texts: list[list[str]], width: float) -> Flowable:
    """Its cells are in ReportLab's markup."""
    rows = [
        [_paragraph(text, "cell" if place else "head") for text in row]
        for place, row in enumerate(texts)
    ]
    needs = [min(max(9, *map(_letters, column)), 60) + 3 for column in zip(*texts, strict=True)]
    unit = min(width / sum(needs), 6.2)
    # An empty cell is room to write.
    heights = [9 * mm if place and "" in row else None for place, row in enumerate(texts)]
    ruled = sheet.table(rows, [need * unit for need in needs], heights)
    if any("<img" in text for row in texts for text in row):
        ruled.setStyle([("BOTTOMPADDING", (0, 0), (-1, -1), 6)])
    ruled.splitByRow = ruled.wrap(width, 0)[1] > 200 * mm  # only one that may not fit a page
    return ruled


def _letters(text: str) -> float:
    """About how many would be as wide."""
    formulas = sum(map(float, re.findall(r'<img width="([0-9.]+)"', text)))
    return len(re.sub("<.*?>", "", text)) + formulas / 5


def _inline(token: Token, width: float) -> str:
    """Markdown's emphasis as ReportLab's. All else stays text."""
    if token["type"] in ("softbreak", "linebreak"):
        return "<br/>"
    if token["type"] == "formula":
        try:
            return _formula(latex_of(token["raw"]), width - 12)
        except MurmelError:  # only a lesson of the first format gets here
            pass
    text = escape(sheet.printable(token.get("raw", "")))
    text += "".join(_inline(child, width) for child in token.get("children", ()))
    if token["type"] == "codespan":
        return f'<font name="{sheet.MONO}">{text}</font>'
    tag = _TAGS.get(token["type"])
    return f"<{tag}>{text}</{tag}>" if tag else text


def _formula(latex: str, widest: float) -> str:
    drawn = typeset(latex)
    size = min(SIZE, widest / drawn.width)
    width, height, depth = drawn.width * size, drawn.height * size, drawn.depth * size
    source = _PLACE.format(latex.encode().hex())
    return f'<img width="{width:.2f}" height="{height:.2f}" valign="{-depth:.2f}" src="{source}"/>'
