"""A lesson's worksheet and its answer key, from the same source as its notebook."""

import io
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from random import Random
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.units import cm, mm
from reportlab.lib.utils import ImageReader
from reportlab.platypus import Flowable, Image, Indenter, Paragraph, Spacer, Table
from reportlab.platypus.doctemplate import LayoutError

from murmel.chance.diagrams import SKETCHES, two_way_table
from murmel.course import printed_text
from murmel.course.cards import Card, PosedQuestion
from murmel.course.cells import Cell, at
from murmel.course.fields import shown
from murmel.course.printed_text import flow
from murmel.course.questions import KINDS
from murmel.course.source import PICTURE, Source
from murmel.draw.charts.drawing import Drawing
from murmel.draw.charts.figures import to_png
from murmel.draw.charts.sticks import throw_grid
from murmel.draw.palette import GREY
from murmel.draw.sketch import Sketch
from murmel.draw.tables.chances import TwoWayTable
from murmel.draw.words import note_given
from murmel.game.edition import DEFAULT_EDITION
from murmel.printing import paper as sheet
from murmel.text import MurmelError, _, speaking

Version = Mapping[str, PosedQuestion]  # the questions that have other numbers than the lesson's own

MOST_VERSIONS = 100
WORKING = 22 * mm  # of room under an exercise, unless it says otherwise
POINTS = 20 * mm  # the margin for them
LINE = 7.5 * mm  # to write on
CODE_LINES = 6  # of room for a function that has no model to go by
_tree = SKETCHES["tree_diagram"]
#: A view is on the projector. These have a still chart for paper.
STILLS = {
    "tree-diagram": _tree,
    "two-way-table": two_way_table,
    "venn-diagram": SKETCHES["venn_diagram"],
    "table": lambda **_named: throw_grid(DEFAULT_EDITION),
    "two-events": lambda first="claw", second="doublet": _tree(first, second),
    "tree": lambda tries=(2,): _tree(
        "wand", tries=min(tries) if isinstance(tries, list | tuple) else tries
    ),
}
_SHOWN = re.compile(r"""lesson\.show\(\s*["']([\w-]+)""")


def worksheet_pdf(source: Source, *, answers: bool = False, paper: str = "a4") -> bytes:
    """The pupils' sheet or, with `answers`, the teacher's key with the notes."""
    with speaking(source.language):
        under = _("Answer key and notes for the teacher") if answers else ""
        return _pdf(source, _top(source, under) + _body(source, {}, answers, paper), paper)


@lru_cache(1)  # the keys follow their sheets
def versions(source: Source, how_many: int, seed: int) -> list[Version]:
    """Fresh numbers for each. None repeat before they must, and more versions begin like fewer."""
    made: list[dict[str, PosedQuestion]] = [{} for _version in range(how_many)]
    for name, card in source.stems.items():
        lots = Random(f"{seed} {name}")
        used: dict[object, PosedQuestion] = {}
        for version in made if card.varies else ():
            posed = card.fresh(lots, used)
            version[name] = used.setdefault(posed.values, posed)
    if not made[0]:
        raise MurmelError(
            _(
                "No question of “{title}” can vary. Give one a line such as “- Number n: 4, or 2 "
                "to 9”, or leave out --versions.",
                title=source.title,
            )
        )
    return list(made)


def versions_pdf(
    source: Source, how_many: int, seed: int, *, answers: bool = False, paper: str = "a4"
) -> bytes:
    """So many worksheets with room for working or, with `answers`, the key to each."""
    story: list[Flowable] = []
    with speaking(source.language):
        for n, version in enumerate(versions(source, how_many, seed), 1):
            name = _("Version {n}, seed {seed}", n=n, seed=seed)
            story += sheet.new_sheet(name, is_first=n == 1)
            if not answers:
                story += _top(source, "", name) + _body(source, version, False, paper)
                continue
            story += _top(source, _("{version}: answer key", version=name))
            for card in source.stems.values():
                posed = version.get(card.name, card.own)
                story += _question(source, posed, True, _width(source, paper))
        return _pdf(source, story, paper)


def _width(source: Source, paper: str) -> float:
    return sheet.room(paper)[0] - (POINTS if source.has_points else 0)


def _top(source: Source, key: str, version: str = "") -> list[Flowable]:
    """Under the title stands what `key` it is, or else the lines for the pupil's name."""
    title = sheet.paragraph(source.heading, "title")
    if key:
        return [title, sheet.paragraph(key, "heading")]
    fields = [_("Name:") + " " + "_" * 36, _("Date:") + " " + "_" * 12]
    if source.has_points:
        total = sum(card.points for card in source.stems.values() if not card.is_extra)
        fields.append(_("Points: {room} / {total}", room="_" * 6, total=shown(total, ".")))
    line = sheet.paragraph("\N{EM SPACE}".join(fields))
    under = [sheet.paragraph(version, "small")] if version else []
    return [title, *under, Spacer(1, 4 * mm), line, Spacer(1, 2 * mm)]


def _pdf(source: Source, story: list[Flowable], paper: str) -> bytes:
    try:
        story.insert(0, Indenter(right=POINTS if source.has_points else 0))
        return sheet.build_pdf(story, title=source.heading, paper=paper, note=source.note)
    except LayoutError:
        raise MurmelError(
            _(
                "A table or a note of {name} is too large for a page. Split it.",
                name=source.path.name,
            )
        ) from None


def _body(source: Source, version: Version, answers: bool, paper: str) -> list[Flowable]:
    width = _width(source, paper)
    hidden = {"screen", "python"} | (set() if answers else {"teacher"})
    story: list[Flowable] = []
    for cell in (cell for cell in source.cells if not cell.only & hidden):
        if cell.is_asked:
            posed = version.get(cell.name, source.stems[cell.name].own)
            is_short = source.is_ours and not version  # ours fit a few pages, beside a screen
            story += _question(source, posed, answers, width, 0 if is_short else WORKING)
        elif cell.kind == "text":
            text = cell.text.partition("\n")[2] if cell is source.opening else cell.text
            parts = _pictured(source, cell, text, width - 12 if "teacher" in cell.only else width)
            story += _shaded(parts, width) if "teacher" in cell.only else parts
        elif cell.kind == "code":
            story += _code(source, cell, answers, width)
        elif cell.kind == "result" and not answers:
            label = source.cards[cell.name].label
            story.append(_line(_("{guess}, the result:", guess=label), width))
        elif cell.kind == "view" and (still := still_of(source, cell.name)):
            if story:  # the words that lead to it stay on its page
                story[-1].keepWithNext = isinstance(story[-1], Paragraph)
            story += _diagram(still, width)
    return story


def _code(source: Source, cell: Cell, answers: bool, width: float) -> list[Flowable]:
    """A function that pupils write gets room on their sheet. In the key, its model replaces it."""
    # On paper, or in another Python, there is no `lesson`.
    code, room = re.sub(r"(?m)^lesson\.show\(.*", "", cell.text).rstrip(), 0
    if (name := _program_of(source, cell)) and "teacher" not in cell.only:
        models = [c for c in source.cells if "teacher" in c.only and _program_of(source, c) == name]
        if answers and any("screen" not in model.only for model in models):
            return []
        if not answers:
            code = code.removesuffix("pass").rstrip()
            room = max((m.text.count("\n    ") + 1 for m in models), default=CODE_LINES)
    parts = [printed_text.code(code)]
    if room:
        parts[0].keepWithNext = True
        look = [("LINEBELOW", (0, 0), (-1, -1), 0.5, GREY)]
        parts.append(Table([[""]] * room, [width], LINE, look, spaceAfter=8))
    return _shaded(parts, width) if "teacher" in cell.only else parts


def _program_of(source: Source, cell: Cell) -> str:
    """The name of the question to which this cell hands a function, if it does."""
    names = _SHOWN.findall(cell.text) if cell.kind == "code" else []
    return next((x for x in names if x in source.cards and source.cards[x]["test"]), "")


@cache
def still_of(source: Source, view: str) -> Any:
    """A table or a drawing. None if paper has nothing for this view."""
    name, some, named = source.call(view)
    if name not in STILLS:
        return None
    with note_given(), at(source.views[view].place):
        return STILLS[name](*some, **named)  # type: ignore[operator]


@lru_cache(10 * MOST_VERSIONS)  # each version shows a lesson's views, and its key the same pictures
def _png(drawing: Drawing | Sketch) -> bytes:
    return to_png(drawing.figure(), 1.5)


def _diagram(drawn: Any, width: float) -> list[Flowable]:
    if not isinstance(drawn, TwoWayTable):
        pixels = drawn.width if isinstance(drawn, Sketch) else drawn.pixels
        return [_image(_png(drawn), min(0.85 * width, 0.58 * pixels), 230 * mm)]
    caption = sheet.paragraph(" ".join([drawn.caption, drawn.note]), "small")
    caption.keepWithNext = True
    texts = [[escape(sheet.printable(text)) for text in line] for line in drawn.lines]
    return [caption, printed_text.table(texts, width)]


def _image(content: bytes, widest: float, tallest: float = 110 * mm) -> Image:
    across, up = ImageReader(io.BytesIO(content)).getSize()
    scale = min(widest / across, tallest / up, 1)
    return Image(io.BytesIO(content), across * scale, up * scale)


def _pictured(source: Source, cell: Cell, text: str, width: float) -> list[Flowable]:
    """The text, and under it its pictures. Paper cannot take SVG."""
    parts = flow(PICTURE.sub("", text), width)
    for _words, link in PICTURE.findall(text):
        if ".svg" not in link.lower():
            with at(cell.place):
                try:
                    parts.append(_image(source.picture(link, cell), width))
                except OSError:
                    raise MurmelError(
                        _("{name} is no picture. Use PNG or JPEG.", name=link)
                    ) from None
    return parts


def _shaded(parts: list[Flowable], width: float) -> list[Flowable]:
    look = [("BACKGROUND", (0, 0), (-1, -1), sheet.SHADE), ("TOPPADDING", (0, 0), (-1, -1), 1)]
    return [Table([[part] for part in parts], [width], style=look, spaceAfter=8)] if parts else []


def _question(
    source: Source, whole: PosedQuestion, answers: bool, width: float, working: float = 0
) -> list[Flowable]:
    """Each part stays on one page, and the first with what the parts share."""
    story: list[Flowable] = [Spacer(1, 2 * mm)]
    for posed in whole.sections:
        card, kind = posed.card, posed.question.kind
        parts: list[Flowable] = []
        if source.has_points and not (card.parts or card.is_guess):
            parts.append(_Points(card, width))
        parts += _pictured(source, card.cell, posed.headed(), width)
        parts += [] if posed.picture is None else _diagram(posed.picture, width)
        for option in posed.options.values():
            parts += flow(f"\N{EM SPACE}☐ {option}", width)
        if answers:
            parts += _shaded(_pictured(source, card.cell, posed.key, width - 12), width)
        elif not card.parts:
            parts += _room(posed, width, working)
        leads_on = card.parts or kind == "program" and not answers
        for part in parts if leads_on else parts[:-1]:
            part.keepWithNext = True
        story += parts
    return story


def _room(posed: PosedQuestion, width: float, working: float) -> list[Flowable]:
    """For the working, and then for the answer. An open question's is all lines."""
    card, question = posed.card, posed.question
    is_worked = question.is_exercise and question.kind in KINDS
    room = float(card.room) * cm if card.room is not None else working if is_worked else 0
    if question.kind == "open":
        lines = 3 if card.room is None else max(1, round(room / (LINE + 6)))
        return [_line("" if n else _("Your answer"), width) for n in range(lines)]
    if question.kind not in KINDS:
        return [Spacer(1, room)] if room else []
    label = _("Your guess") if card.is_guess else _("Your answer")
    precision = "" if card.is_guess else question.precision()
    return [Spacer(1, room), _line(f"{label}. {precision}" if precision else label, width)]


class _Points(Flowable):
    """They stand in the margin, beside the line that follows."""

    def __init__(self, card: Card, width: float) -> None:
        super().__init__()
        self._words, self._right = card.worth, width + POINTS

    def draw(self) -> None:
        self.canv.setFont(sheet.ITALIC, 8.5)
        self.canv.drawRightString(self._right, -10, self._words)


def _line(label: str, width: float) -> Table:
    """A line to write on."""
    look = [("LINEBELOW", (0, 0), (-1, -1), 0.5, GREY), ("LEFTPADDING", (0, 0), (-1, -1), 0)]
    return Table([[sheet.paragraph(label, "small")]], [width], [LINE], look, spaceAfter=6)
