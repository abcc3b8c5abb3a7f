"""A lesson's worksheet and its answer key, from the same source as its notebook."""

import io
from collections.abc import Iterator
from itertools import pairwise
from typing import Any
from xml.sax.saxutils import escape

import mistune
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Image, Paragraph, Preformatted, Table

from murmel.course.copies import heading
from murmel.course.source import PICTURE, SHOW, Cell, Source, source_of, speaking
from murmel.draw.charts.figures import to_png
from murmel.draw.palette import GREY
from murmel.draw.words import edition_note
from murmel.game.edition import DEFAULT_EDITION
from murmel.printing import paper as sheet
from murmel.text import _

Token = dict[str, Any]

_parse: Any = mistune.create_markdown(renderer=None, plugins=["table"])
_TAGS = {"strong": "b", "emphasis": "i"}


def worksheet_pdf(lesson: int, *, answers: bool = False, paper: str = "a4") -> bytes:
    """The pupils' sheet or, with `answers`, the teacher's key with the notes."""
    source, width = source_of(lesson), sheet.room(paper)[0]
    with speaking(source.language):
        title = heading(source)
        under = (
            _("Answer key and notes for the teacher") if answers else _("Name:") + " " + "_" * 40
        )
        story = [sheet.paragraph(title, "title"), sheet.paragraph(under, "heading")]
        for cell in source.cells:
            if _belongs(cell, answers):
                story += _printed(source, cell, answers, width)
        return sheet.build_pdf(story, title=title, paper=paper, note=edition_note(DEFAULT_EDITION))


def _belongs(cell: Cell, answers: bool) -> bool:
    return not cell.tags & (
        {"screen", "check"} if answers else {"screen", "check", "teacher", "key"}
    )


def _printed(source: Source, cell: Cell, answers: bool, width: float) -> list[Flowable]:
    if cell.is_code:
        return _view(source, cell, answers, width)
    if cell is source.cells[0]:
        return _flow(PICTURE.sub("", cell.text.partition("\n")[2]), width)
    if "ask" in cell.tags:
        return _question(source, cell.question, answers, width)
    if cell.tags & {"key", "teacher"}:
        text = source.key(cell.question) if cell.question else cell.text
        rows = [[part] for part in _flow(text, width - 12)]
        look = [("BACKGROUND", (0, 0), (-1, -1), sheet.SHADE), ("TOPPADDING", (0, 0), (-1, -1), 1)]
        return [Table(rows, [width], style=look, spaceAfter=8)]
    return _flow(cell.text, width)


def _view(source: Source, cell: Cell, answers: bool, width: float) -> list[Flowable]:
    """A view is on the projector. Paper has its still chart, if the lesson gives one."""
    call = SHOW.fullmatch(cell.text)
    if not call:
        is_listed = cell.tags & {"edit", "teacher", "paper"}
        return (
            [Preformatted(cell.text, sheet.STYLES["code"], maxLineLength=90)] if is_listed else []
        )
    if call[1].endswith(".result") and not answers:
        label = source.wordings[call[1].removesuffix(".result")].label
        return [_line(_("{guess}, the result:", guess=label), width)]
    if call[1] not in source.plan.on_paper:
        return []
    figure = source.plan.on_paper[call[1]]()
    wide = min(0.85 * width, 55 * figure.get_figwidth())
    high = wide * figure.get_figheight() / figure.get_figwidth()
    return [Image(io.BytesIO(to_png(figure)), wide, high)]


def _question(source: Source, name: str, answers: bool, width: float) -> list[Flowable]:
    question, wording = source.plan.questions[name], source.wordings[name]
    parts = _flow(f"**{wording.label}.** {wording.ask}", width)
    parts += [sheet.paragraph(f"☐ {option}", "item") for option in wording.options.values()]
    if not answers and not wording.options:
        parts.append(_line(_("Your guess") if question.is_prediction else _("Your answer"), width))
        parts += [_line("", width) for _more in range(2 if question.kind == "open" else 0)]
    for part in parts if answers else parts[:-1]:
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
            yield _table(token, width)
        case _other:
            for child in token.get("children", ()):
                yield from _block(child, width)


def _table(token: Token, width: float) -> Flowable:
    head, body = token["children"]
    texts = [[_inline(cell) for cell in row["children"]] for row in (head, *body["children"])]
    rows = [
        [Paragraph(text, sheet.STYLES["cell" if place else "head"]) for text in row]
        for place, row in enumerate(texts)
    ]
    needs = [min(max(9, *map(len, column)), 60) + 3 for column in zip(*texts, strict=True)]
    unit = min(width / sum(needs), 6.2)
    # An empty cell is room to write.
    heights = [9 * mm if place and "" in row else None for place, row in enumerate(texts)]
    return sheet.table(rows, [need * unit for need in needs], heights)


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
