"""A lesson's Markdown as the HTML that Moodle shows, and as a field of Moodle XML."""

import base64
import mimetypes
import re
import zlib
from html import escape
from typing import Any
from xml.etree.ElementTree import Element, SubElement

import mistune

from murmel.course.typesetting import as_tokens, latex_of, typeset
from murmel.draw.tables import html_table
from murmel.draw.tables.chances import TwoWayTable
from murmel.text import MurmelError

_TABLE = "table table-bordered w-auto"  # the classes of Moodle's themes


class _MoodleHtml(mistune.HTMLRenderer):
    def text(self, text: str) -> str:
        return super().text(text).replace("$", "<span>$</span>")  # MathJax would pair them

    def formula(self, formula: str) -> str:
        latex = latex_of(formula)
        try:
            typeset(re.sub("[0-9]+", "11", latex))  # once for all versions, since it is slow
        except MurmelError:  # a lesson of the first format may hold anything between dollar signs
            return self.text(formula)
        latex = escape(re.sub(r"(?<=[0-9]),(?=[0-9])", "{,}", re.sub(r"(?<!\\)%", r"\\%", latex)))
        return rf"\[{latex}\]" if formula.startswith("$$") else rf"\(\displaystyle {latex}\)"

    def table(self, rows: str) -> str:
        return f'<table class="{_TABLE}">{rows}</table>'


_render = _MoodleHtml(escape=True, allow_harmful_protocols=["data:image/"])  # type: ignore[arg-type]
mistune.create_markdown(renderer=_render, plugins=["table"])  # it teaches `_render` the rows


def html_of(markdown: str) -> str:
    """Its pictures are inside it, until `add_field` takes them out."""
    html = _render(as_tokens(markdown), mistune.BlockState())
    html = html.replace("<img ", '<img class="img-fluid" ').strip()
    # A brace could begin a gap of a cloze question, and Moodle shows (n) as a thumb.
    return re.sub(r"\{|\((?=[\w ]\))", lambda sign: f"&#{ord(sign[0])};", html)


def option_html(markdown: str) -> str:
    """Behind a full stop, "> 5" is no quotation and "- 1" no list."""
    return "<span>" + html_of(". " + " ".join(markdown.split()))[len("<p>. ") : -4] + "</span>"


def picture_html(drawn: Any) -> str:
    """A diagram's drawing, or a two-way table."""
    if isinstance(drawn, TwoWayTable):
        head, *rows = drawn.lines
        table = html_table(head, rows, f"{drawn.caption} {drawn.note}".strip())
        return table.replace("murmel-table", _TABLE, 1).replace("{", "&#123;")
    words = escape(getattr(drawn, "layout", drawn).description).replace("{", "&#123;")
    source = "data:image/svg+xml;base64," + base64.b64encode(drawn.svg.encode()).decode()
    return f'<p><img class="img-fluid" src="{source}" alt="{words}" width="{drawn.pixels}"></p>'


def in_gap(html: str) -> str:
    """Inside a cloze gap, where Moodle undoes entities once, and a picture can have no file."""
    html = re.sub(r'<img [^>]*?alt="([^"]*)"[^>]*>', r"\1", html).replace("~", "&#126;")
    return html.replace("&", "&amp;").replace("#", r"\#").replace("}", r"\}")


def add_field(parent: Element, tag: str, html: str, **attributes: str) -> Element:
    """An element with a text, and with the files of its pictures."""
    field, files = SubElement(parent, tag, format="html", attrib=attributes), {}

    def as_file(picture: re.Match[str]) -> str:
        kind, content = picture.groups()
        name = f"{zlib.crc32(content.encode()):08x}{mimetypes.guess_extension(kind) or ''}"
        files[name] = content
        return f'src="@@PLUGINFILE@@/{name}"'

    SubElement(field, "text").text = re.sub(r'src="data:([^;"]+);base64,([^"]+)"', as_file, html)
    for name, content in files.items():
        SubElement(field, "file", name=name, path="/", encoding="base64").text = content
    return field
