"""What all printouts share: page sizes, fonts, paragraphs, tables, drawings and the footer."""

import io
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import matplotlib
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    PageBreak,
    PageTemplate,
    Paragraph,
    Table,
)
from reportlab.platypus.flowables import DocIf
from svglib.fonts import register_font
from svglib.svglib import svg2rlg

from murmel.draw.board.svg import tag, text
from murmel.draw.palette import GREY, INK
from murmel.text import _, language, pick

PAPERS: dict[str, tuple[float, float]] = {"a4": A4, "letter": LETTER}
MARGIN = 12 * mm
FOOTER = 7 * mm  # above the bottom margin
SHADE = "#eceef1"

FONT, BOLD, ITALIC, MONO = "DejaVuSans", "DejaVuSans-Bold", "DejaVuSans-Oblique", "DejaVuSansMono"


def _register_fonts() -> None:
    # The fonts built into PDF lack χ, ≤ and narrow spaces; these ship with matplotlib.
    folder = Path(matplotlib.get_data_path(), "fonts", "ttf")
    both = "DejaVuSans-BoldOblique"
    register_font(FONT, str(folder / f"{FONT}.ttf"), rlgFontName=FONT)  # for drawings too
    register_font(FONT, str(folder / f"{BOLD}.ttf"), weight="bold", rlgFontName=BOLD)
    for name in (ITALIC, both, MONO):
        pdfmetrics.registerFont(TTFont(name, folder / f"{name}.ttf"))
    pdfmetrics.registerFontFamily(FONT, FONT, BOLD, ITALIC, both)
    pdfmetrics.registerFontFamily(MONO, MONO, MONO, MONO, MONO)


_register_fonts()
_LETTERS = frozenset(pdfmetrics.getFont(FONT).face.charToGlyph) - frozenset(range(32))


def _style(size: float, font: str = FONT, **more: Any) -> ParagraphStyle:
    settings = {"leading": 1.3 * size, "textColor": INK, "bulletFontName": BOLD} | more
    return ParagraphStyle(font, fontName=font, fontSize=size, bulletFontSize=size, **settings)


STYLES = {
    "title": _style(18, BOLD, spaceAfter=6, keepWithNext=True),
    "heading": _style(12, BOLD, spaceBefore=8, spaceAfter=3, keepWithNext=True),
    "body": _style(10, spaceAfter=4),
    "item": _style(10, spaceAfter=3, leftIndent=16),
    "rule": _style(11, spaceAfter=4),
    "small": _style(8.5, spaceAfter=3),
    "cell": _style(9.5),
    "head": _style(9.5, BOLD),
    "code": _style(9, MONO, spaceAfter=4),
}


def page_size(paper: str) -> tuple[float, float]:
    """Width and height of "a4" or "letter", in points."""
    return PAPERS[pick(paper, PAPERS, "paper")]


def room(paper: str) -> tuple[float, float]:
    """Width and height inside the margins and above the footer, in points."""
    width, height = page_size(paper)
    return width - 2 * MARGIN, height - 2 * MARGIN - FOOTER


def printable(words: str) -> str:
    """The words on one line. An emoji that the font lacks is named, and a letter becomes "?"."""

    def printed(sign: str) -> str:
        if not unprintable(sign):
            return " " if sign in "\n\r\t" else sign if ord(sign) in _LETTERS else ""
        is_symbol = unicodedata.category(sign) == "So"
        return f"[{unicodedata.name(sign, '?').lower()}]" if is_symbol else "?"

    return "".join(map(printed, unicodedata.normalize("NFC", words)))


def unprintable(words: str) -> list[str]:
    """The signs that the font lacks, without those that only join or tint an emoji."""
    lacking = (sign for sign in dict.fromkeys(words) if ord(sign) not in _LETTERS)
    return [sign for sign in lacking if unicodedata.category(sign) not in ("Cc", "Cf", "Mn", "Sk")]


def paragraph(words: str, style: str = "body") -> Paragraph:
    """A paragraph of plain text: nothing in it is read as markup."""
    return Paragraph(escape(printable(words)), STYLES[style])


def drawing(svg: str, width: float, height: float) -> Flowable:
    """SVG elements as a picture among the paragraphs. Their unit is the millimetre."""
    whole = tag(
        "svg",
        tag("g", svg, font_family=FONT, stroke_linejoin="round", stroke_linecap="round"),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=f"{width}mm",
        height=f"{height}mm",
    )
    picture = svg2rlg(io.BytesIO(whole.encode()))
    assert picture
    picture.hAlign, picture.initialFontName = "CENTER", FONT  # or the PDF names a font it lacks
    return picture


def box(x: float, y: float, width: float, height: float, fill: str = "none", **look: object) -> str:
    """For a drawing: a rectangle round this centre. Its line is one to cut along."""
    look = {"fill": fill, "stroke": INK, "stroke_width": 0.3} | look
    return tag("rect", x=x - width / 2, y=y - height / 2, width=width, height=height, **look)


def line(start: complex, end: complex, is_fold: bool = False, width: float = 0.3) -> str:
    """For a drawing: a solid line to cut along, or a dashed one to fold. A point is x + yj."""
    ends = {"x1": start.real, "y1": start.imag, "x2": end.real, "y2": end.imag}
    dashes = "1.6 1.2" if is_fold else None
    return tag("line", stroke=INK, stroke_width=width, stroke_dasharray=dashes, **ends)


def label(words: str, x: float, y: float, size: float, widest: float, bold: bool = False) -> str:
    """For a drawing: centred words, in smaller letters if they would be wider than `widest`."""
    size = min(size, widest / pdfmetrics.stringWidth(words, BOLD if bold else FONT, 1))
    return text(words, x, y, size, font_weight="bold" if bold else None)


def table(
    rows: Sequence[Sequence[object]],
    widths: Sequence[float] | None = None,
    heights: Sequence[float | None] | None = None,
) -> Table:
    """A ruled table whose first row is its head. A cell is plain text, or a flowable."""

    def cell(content: object, style: str) -> Flowable:
        return content if isinstance(content, Flowable) else paragraph(str(content), style)

    cells = [[cell(c, "cell" if n else "head") for c in row] for n, row in enumerate(rows)]
    look = [
        ("FONTNAME", (0, 0), (-1, -1), FONT),
        ("GRID", (0, 0), (-1, -1), 0.5, GREY),
        ("BACKGROUND", (0, 0), (-1, 0), SHADE),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
    ]
    return Table(cells, widths, heights, look, repeatRows=1, hAlign="LEFT", spaceAfter=6)


class _NewSheet(Flowable):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def draw(self) -> None:
        """Only the footer shows it."""


def new_sheet(name: str, is_first: bool) -> list[Flowable]:
    """What follows begins on a sheet's front, even in two-sided print, with page 1 of this name."""
    back = [paragraph(_("This side is left free."), "small"), PageBreak()]
    return [*([] if is_first else [PageBreak(), DocIf("doc.page % 2 == 0", back)]), _NewSheet(name)]


def build_pdf(story: list[Flowable], *, title: str, paper: str, note: str = "") -> bytes:
    """Lay the story out in `room(paper)`. Each page's footer has the note and the page number."""
    width, height = room(paper)
    name, pages_before = "Murmel Fiff", 0

    def note_new_sheet(part: Flowable) -> None:
        nonlocal name, pages_before
        if isinstance(part, _NewSheet):
            name, pages_before = part.name, document.page - 1

    def footer(canvas: Canvas, _document: BaseDocTemplate) -> None:
        words = Paragraph(escape(printable(note or title)), _style(7, leading=8))
        words.wrapOn(canvas, width - 46 * mm, FOOTER)
        words.drawOn(canvas, MARGIN, MARGIN + 8 - words.height)
        canvas.setFont(FONT, 7)
        canvas.setFillColor(INK)
        page = _("{name} · page {n}", name=name, n=canvas.getPageNumber() - pages_before)
        canvas.drawRightString(MARGIN + width, MARGIN + 1, page)

    pdf = io.BytesIO()
    document = BaseDocTemplate(
        pdf,
        pagesize=page_size(paper),
        title=title,
        author="",
        subject="",
        creator="Murmel Fiff",
        lang=language(),
        initialFontName=FONT,
        invariant=True,  # the same request gives the same bytes
    )
    frame = Frame(MARGIN, MARGIN + FOOTER, width, height, 0, 0, 0, 0)
    document.addPageTemplates(PageTemplate(frames=[frame], onPageEnd=footer))
    document.afterFlowable = note_new_sheet
    document.build(story)  # it empties the list, and so lets go of each picture
    return pdf.getvalue()
