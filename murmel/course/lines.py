"""What a question's cell says: its parts, and the list under each."""

import difflib
import re
import textwrap
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from murmel.course.cells import Cell
from murmel.course.fields import FIELDS, SET
from murmel.text import MurmelError, _, brief, listing

NAMED = ("option", "if", "number")
_SINCE_FORMAT_2 = ("points", "round", "picture", "room")
PLAIN = ("answer", "solution", "else", "kind", "within", "at most", "only if", "test")
PLAIN += _SINCE_FORMAT_2  # type: ignore[assignment]
_WORDS = ("option", "if", "solution", "else")  # these lines are prose; the others are formulas
_BULLET = r"[-+•·–—] *|\* +"
_LINE = re.compile(
    rf"({_BULLET})?\**(?:({'|'.join(PLAIN)})|({'|'.join(NAMED)}) +((?:`[^`]*`|[^:`])+?))"
    r"\**\s?:\**\s*(.*)",
    re.IGNORECASE,
)
_PART = re.compile(r"^#+ *part\s?:(.*)$", re.IGNORECASE | re.MULTILINE)
_LABEL = re.compile(r'(?<=")(?:[A-Z]|\{n\})[^"]*(?=")')  # a name begins with a small letter


class Line(NamedTuple):
    key: str
    name: str  # of the option or the number, or the mistake's formula
    text: str


class Section(NamedTuple):
    """The top of the cell, or one of its parts."""

    name: str
    ask: str
    lines: list[Line]


def read_sections(text: str) -> list[Section]:
    pieces = ["", *_PART.split(text)]
    names = [(name or "").strip("` ") for name in pieces[::2]]
    return [Section(x, *_read_lines(piece)) for x, piece in zip(names, pieces[1::2], strict=True)]


def as_text(sections: list[Section]) -> str:
    pieces = []
    for name, ask, lines in sections:
        listed = (
            f"- {key.capitalize()} {named}".strip() + ": " + textwrap.indent(text, "  ").lstrip()
            for key, named, text in lines
        )
        pieces += [name and f"#### Part: {name}", ask, "\n".join(listed)]
    return "\n\n".join(filter(None, pieces))


def _read_lines(text: str) -> tuple[str, list[Line]]:
    """What is asked, and the list under it. An indented line continues the one before."""
    ask: list[str] = []
    lines: list[Line] = []
    for line in text.splitlines():
        found = _LINE.fullmatch(line.rstrip())
        if found and found[3] and re.match(r"[0-9]:[0-9]+\s?:", line[found.end(4) - 1 :]):
            raise MurmelError(_("{line}: write a ratio as a fraction.", line=brief(line)))
        if found and (found[1] or lines or (found[2] or "").lower() in ("answer", "solution")):
            lines.append(Line((found[2] or found[3]).lower(), found[4] or "", found[5]))
        elif lines and not line[:1].strip():
            lines[-1] = lines[-1]._replace(text=f"{lines[-1].text}\n{line.removeprefix('  ')}")
        elif lines or _is_misspelt(line):
            keys = [key.capitalize() for key in (*PLAIN, *NAMED)]
            raise MurmelError(
                _(
                    "{line} is not understood. A line of the list begins with {keys}, and has a "
                    "colon. Indent a line that continues the one before. A part begins with "
                    "“#### Part: NAME”.",
                    line=brief(line),
                    keys=listing(keys, "or"),
                )
            )
        else:
            ask.append(line)
    return "\n".join(ask).strip(), [line._replace(text=line.text.strip()) for line in lines]


def _is_misspelt(line: str) -> bool:
    start = re.match(rf"(?:{_BULLET})\**(\w+)\b(?:.*[:=]|(?<=option))", line.lower())
    keys = ("answer", "solution", "option", "hint")
    return bool(start and difflib.get_close_matches(start[1], keys, cutoff=0.75))


def reworded(cell: Cell, change: Callable[[str], str]) -> Cell:
    """The cell with each piece of its prose changed. In code and formulas, only labels change."""

    def labelled(code: str) -> str:
        return _LABEL.sub(lambda found: change(found[0]), code)

    def changed(section: Section) -> Section:
        lines = [
            Line(key, labelled(name), (change if key in _WORDS else labelled)(text))
            for key, name, text in section.lines
        ]
        return Section(section.name, section.ask and change(section.ask), lines)

    if cell.kind == "view":
        return replace(cell, text=labelled(cell.text))
    if cell.is_asked:
        return replace(cell, text=as_text([*map(changed, read_sections(cell.text))]))
    return cell if cell.is_code or not cell.text else replace(cell, text=change(cell.text))


def with_fields_as_var(cell: Cell, facts: str) -> Cell:
    """From format 1, in which $p^{n}$ put a number in, unless the formula had a backslash."""
    known = {"answer", *re.findall(r"\w+", facts), *re.findall(r"(?i)number +`?(\w+)", cell.text)}

    def field(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0][0]
        formula = found[1].partition(":")[0]
        names = set(re.findall(r"(?<![.\w])[^\W\d]\w*\b(?!\()", formula))
        return rf"\var{found[0]}" if names <= known and not SET.fullmatch(formula) else found[0]

    def formula(found: re.Match[str]) -> str:
        is_filled = found["formula"] and "\\" not in found[0]
        return re.sub(r"\{\{|\}\}|\{([^{}\n]+)\}", field, found[0]) if is_filled else found[0]

    return replace(cell, text=FIELDS.sub(formula, cell.text)) if cell.is_asked else cell


def with_new_words_as_text(cell: Cell) -> Cell:
    """From format 1, in which "- Points: 3, 5" above the list was part of what is asked."""
    lines = cell.text.splitlines()
    keys = [(x[2] or x[3]).lower() if (x := _LINE.fullmatch(y.rstrip())) else "" for y in lines]
    end = next((n for n, key in enumerate(keys) if key and key not in _SINCE_FORMAT_2), len(lines))
    if any(map(_PART.match, lines[end:])):  # format 1 refused that, so the teacher has added parts
        return cell
    for n in (n for n in range(end) if keys[n] or _PART.match(lines[n])):
        lines[n] = lines[n].replace(":", "\\:", 1)
    return replace(cell, text="\n".join(lines)) if cell.is_asked else cell
