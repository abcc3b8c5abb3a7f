"""A lesson's worksheet and its answer key, from the same source as its notebook."""

import io
import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise
from random import Random
from typing import Any
from xml.sax.saxutils import escape

import mistune
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.platypus import Flowable, Image, PageBreak, Paragraph, Preformatted, Spacer, Table
from reportlab.platypus.doctemplate import LayoutError

from murmel.chance.diagrams import tree_diagram, two_way_table, venn_diagram
from murmel.course.cards import PosedQuestion
from murmel.course.cells import Cell, at
from murmel.course.source import PICTURE, Source
from murmel.draw.charts.figures import to_png
from murmel.draw.charts.sticks import throw_grid
from murmel.draw.palette import GREY
from murmel.draw.tables.chances import TwoWayTable
from murmel.draw.words import note_given
from murmel.game.edition import DEFAULT_EDITION
from murmel.printing import paper as sheet
from murmel.text import MurmelError, _, speaking

Token = dict[str, Any]
Version = Mapping[str, PosedQuestion]  # the questions that have other numbers than the lesson's own

MOST_VERSIONS = 100
WORKING = 22 * mm  # of room under an exercise
CODE_LINES = 6  # of room for a function that has no model to go by
#: A view is on the projector. These have a still chart for paper.
STILLS = {
    "tree-diagram": tree_diagram,
    "two-way-table": two_way_table,
    "venn-diagram": venn_diagram,
    "table": lambda **_named: throw_grid(DEFAULT_EDITION),
    "two-events": lambda first="claw", second="doublet": tree_diagram(first, second),
    "tree": lambda tries=(2,): tree_diagram(
        "wand", tries=min(tries) if isinstance(tries, list | tuple) else tries
    ),
}
_parse: Any = mistune.create_markdown(renderer=None, plugins=["table"])
_SHOWN = re.compile(r"""lesson\.show\(\s*["']([\w-]+)""")
_TAGS = {"strong": "b", "emphasis": "i"}


def worksheet_pdf(source: Source, *, answers: bool = False, paper: str = "a4") -> bytes:
    """The pupils' sheet or, with `answers`, the teacher's key with the notes."""
    with speaking(source.language):
        under = _("Answer key and notes for the teacher") if answers else _name()
        story = _top(source, under) + _body(source, {}, answers, sheet.room(paper)[0])
        return _pdf(source, story, paper)


def versions(source: Source, how_many: int, seed: int) -> list[Version]:
    """Fresh numbers for each. None repeat before they must, and more versions begin like fewer."""
    made: list[dict[str, PosedQuestion]] = [{} for _version in range(how_many)]
    for name, card in source.cards.items():
        lots = Random(f"{seed} {name}")
        for n, version in enumerate(made if card.varies else ()):
            version[name] = card.fresh(lots, [other[name].numbers for other in made[:n]])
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
    width = sheet.room(paper)[0]
    with speaking(source.language):
        for n, version in enumerate(versions(source, how_many, seed), 1):
            name = _("Version {n}, seed {seed}", n=n, seed=seed)
            if not answers:
                story += _top(source, f"{name}. {_name()}") + _body(source, version, False, width)
            else:
                story += _top(source, _("{version}: answer key", version=name))
                for card in source.cards.values():
                    story += _question(source, version.get(card.name, card.own), True, width)
            story.append(PageBreak())
        return _pdf(source, story[:-1], paper)


def _name() -> str:
    return _("Name:") + " " + "_" * 40


def _top(source: Source, under: str) -> list[Flowable]:
    return [sheet.paragraph(source.heading, "title"), sheet.paragraph(under, "heading")]


def _pdf(source: Source, story: list[Flowable], paper: str) -> bytes:
    try:
        return sheet.build_pdf(story, title=source.heading, paper=paper, note=source.note)
    except LayoutError:
        raise MurmelError(
            _(
                "A table or a note of {name} is too large for a page. Split it.",
                name=source.path.name,
            )
        ) from None


def _body(source: Source, version: Version, answers: bool, width: float) -> list[Flowable]:
    hidden = {"screen", "python"} | (set() if answers else {"teacher"})
    story: list[Flowable] = []
    for cell in (cell for cell in source.cells if not cell.only & hidden):
        if cell.is_asked:
            posed = version.get(cell.name, source.cards[cell.name].own)
            story += _question(source, posed, answers, width, WORKING if version else 0)
        elif cell.kind == "text":
            text = cell.text.partition("\n")[2] if cell is source.opening else cell.text
            parts = _pictured(source, cell, text, width - 12 if "teacher" in cell.only else width)
            story += _shaded(parts, width) if "teacher" in cell.only else parts
        elif cell.kind == "code":
            story += _code(source, cell, answers, width)
        elif cell.kind == "result" and not answers:
            label = source.cards[cell.name].label
            story.append(_line(_("{guess}, the result:", guess=label), width))
        elif cell.kind == "view" and (still := _still(source, cell.name)):
            if story:  # the words that lead to it stay on its page
                story[-1].keepWithNext = isinstance(story[-1], Paragraph)
            if isinstance(still, TwoWayTable):
                story += _two_way(still, width)
            else:
                story.append(_image(still[0], min(0.85 * width, still[1]), 230 * mm))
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
    parts = [Preformatted(code, sheet.STYLES["code"], maxLineLength=90)]
    if room:
        parts[0].keepWithNext = True
        look = [("LINEBELOW", (0, 0), (-1, -1), 0.5, GREY)]
        parts.append(Table([[""]] * room, [width], 7.5 * mm, look, spaceAfter=8))
    return _shaded(parts, width) if "teacher" in cell.only else parts


def _program_of(source: Source, cell: Cell) -> str:
    """The name of the question to which this cell hands a function, if it does."""
    names = _SHOWN.findall(cell.text) if cell.kind == "code" else []
    return next((x for x in names if x in source.cards and source.cards[x]["test"]), "")


@cache
def _still(source: Source, view: str) -> Any:
    """A table, or a picture and how wide it should be. None if paper has nothing for this view."""
    name, some, named = source.call(view)
    if name not in STILLS:
        return None
    with note_given(), at(source.views[view].place):
        drawn = STILLS[name](*some, **named)  # type: ignore[operator]
    return (
        drawn if isinstance(drawn, TwoWayTable) else (to_png(drawn, 1.5), 60 * drawn.get_figwidth())
    )


def _two_way(table: TwoWayTable, width: float) -> list[Flowable]:
    caption = sheet.paragraph(table.caption, "small")
    caption.keepWithNext = True
    texts = [[escape(sheet.printable(text)) for text in line] for line in table.lines]
    return [caption, _table(texts, width)]


def _image(content: bytes, widest: float, tallest: float = 110 * mm) -> Image:
    across, up = ImageReader(io.BytesIO(content)).getSize()
    scale = min(widest / across, tallest / up, 1)
    return Image(io.BytesIO(content), across * scale, up * scale)


def _pictured(source: Source, cell: Cell, text: str, width: float) -> list[Flowable]:
    """The text, and under it its pictures. Paper cannot take SVG."""
    parts = _flow(PICTURE.sub("", text), width)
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
    source: Source, posed: PosedQuestion, answers: bool, width: float, working: float = 0
) -> list[Flowable]:
    card, kind = posed.card, posed.question.kind
    parts = _pictured(source, card.cell, f"**{card.label}.** {posed.ask}", width)
    parts += [sheet.paragraph(f"☐ {option}", "item") for option in posed.options.values()]
    if answers:
        parts += _shaded(_pictured(source, card.cell, posed.key, width - 12), width)
    elif not posed.options and kind != "program":
        parts += [Spacer(1, working)] if working and posed.question.is_exercise else []
        parts.append(_line(_("Your guess") if card.is_guess else _("Your answer"), width))
        parts += [_line("", width) for _more in range(2 if kind == "open" else 0)]
    for part in parts if kind == "program" and not answers else parts[:-1]:
        part.keepWithNext = True
    return parts


def _line(label: str, width: float) -> Table:
    """A line to write on."""
    look = [("LINEBELOW", (0, 0), (-1, -1), 0.5, GREY), ("LEFTPADDING", (0, 0), (-1, -1), 0)]
    return Table([[sheet.paragraph(label, "small")]], [width], [7.5 * mm], look, spaceAfter=6)


def _flow(markdown: str, width: float) -> list[Flowable]:
    parts = [part for token in _parse(markdown) for part in _block(token, width)]
    for part, following in pairwise(parts):
        if isinstance(following, Table):  # a table stays on the page of the words that lead to it
            part.keepWithNext = True
    return parts


def _block(token: Token, width: float) -> Iterator[Flowable]:
    match token["type"]:
        case "heading":
            yield Paragraph(_inline(token), sheet.STYLES["heading"])
        case "paragraph":
            yield Paragraph(_inline(token), sheet.STYLES["body"])
        case "block_code":
            yield Preformatted(token["raw"], sheet.STYLES["code"], maxLineLength=90)
        case "list":
            for place, item in enumerate(token["children"], token["attrs"].get("start", 1)):
                bullet = f"{place}." if token["attrs"]["ordered"] else "•"
                yield Paragraph(_inline(item), sheet.STYLES["item"], bulletText=bullet)
        case "table":
            head, body = token["children"]
            rows = (row["children"] for row in (head, *body["children"]))
            yield _table([list(map(_inline, row)) for row in rows], width)
        case _other:
            for child in token.get("children", ()):
                yield from _block(child, width)


def _table(texts: list[list[str]], width: float) -> Flowable:
    rows = [
        [Paragraph(text, sheet.STYLES["cell" if place else "head"]) for text in row]
        for place, row in enumerate(texts)
    ]
    needs = [min(max(9, *map(len, column)), 60) + 3 for column in zip(*texts, strict=True)]
    unit = min(width / sum(needs), 6.2)
    # An empty cell is room to write.
    heights = [9 * mm if place and "" in row else None for place, row in enumerate(texts)]
    table = sheet.table(rows, [need * unit for need in needs], heights)
    table.splitByRow = table.wrap(width, 0)[1] > 200 * mm  # only one that may not fit a page
    return table


def _inline(token: Token) -> str:
    """Markdown's emphasis as ReportLab's. All else stays text."""
    if token["type"] in ("softbreak", "linebreak"):
        return " "
    text = escape(sheet.printable(token.get("raw", "")))
    text += "".join(map(_inline, token.get("children", ())))
    if token["type"] == "codespan":
        return f'<font name="{sheet.MONO}">{text}</font>'
    tag = _TAGS.get(token["type"])
    return f"<{tag}>{text}</{tag}>" if tag else text
