"""The cells of a lesson's notebook. A cell's first line says what it is."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from murmel.files import decode
from murmel.text import MurmelError, _, harmless

LARGEST_FILE = 20_000_000
SHOW = re.compile(r'lesson\.show\("([\w.-]+)"\)')
SET_UP = re.compile(r"murmel\.lesson\(.*\)")
NAME = re.compile(r"[\w-]{1,60}")

_CALL = re.compile(r"""lesson\.show\(\s*["']([\w.-]+)["'].*\)""", re.DOTALL)
_ASKING = re.compile(r"#+ *(question|extra question|guess|result)\s*(?::\s*(.*))?", re.IGNORECASE)
_ANSWER = re.compile(r"^[-*+] +\**(answer|solution)\**\s?:", re.IGNORECASE | re.MULTILINE)
_FOR = {"teacher": "teacher", "on screen": "screen", "on paper": "paper", "in python": "python"}


@dataclass(frozen=True)
class Cell:
    id: str
    #: Prose is "text", "question", "extra question", "guess" or "result". Code is "set-up",
    #: "facts", "view", "code" (which pupils see and may change) or "check" (in no copy).
    kind: str
    text: str  # without the first line, if that only says what the cell is
    name: str = ""
    only: frozenset[str] = frozenset()  # "teacher", "screen", "paper", "python"
    head: str = ""  # that first line
    place: str = ""  # in words, for an error
    attachments: dict[str, Any] = field(default_factory=dict)

    @property
    def is_code(self) -> bool:
        return self.kind in ("set-up", "facts", "view", "code", "check")

    @property
    def is_asked(self) -> bool:
        return self.kind in ("question", "extra question", "guess")

    @property
    def whole(self) -> str:
        return (self.head + ("\n" if self.is_code else "\n\n") + self.text).strip()


@contextmanager
def at(place: str) -> Iterator[None]:
    """Errors in this block say where in the lesson they are."""
    try:
        yield
    except MurmelError as error:
        if place in str(error):
            raise
        raise MurmelError(_("{place}: {problem}", place=place, problem=error)) from None


def read_notebook(content: bytes, file: str) -> tuple[list[Cell], dict[str, Any]]:
    """The cells, and what the kit has noted in the notebook."""
    try:
        notebook = json.loads(decode(content))
        noted = dict(notebook.get("metadata", {}).get("murmel", {}))
        stored = [
            (c["cell_type"], "".join(c["source"]), c.get("id", ""), dict(c.get("attachments", {})))
            for c in notebook["cells"]
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise MurmelError(
            _(
                "{name} is damaged, or is not a notebook. Start one with murmel new-lesson.",
                name=file,
            )
        ) from None
    cells: list[Cell] = []
    for n, (kind, source, id_, attachments) in enumerate(stored, 1):
        text = source.replace("\r\n", "\n").strip().encode(errors="replace").decode()
        if not text:
            continue
        start = harmless(text.partition("\n")[0].lstrip("# ")[:40])
        place = _("{file}, cell {n} (“{start}”)", file=file, n=n, start=start)
        if not NAME.fullmatch(str(id_)) or any(id_ == cell.id for cell in cells):
            id_ = f"cell-{n}"
        with at(place):
            read = _code(text, str(id_)) if kind == "code" else _prose(text, str(id_))
        if read["kind"] == "code" and cells and "python" in cells[-1].only:
            read["only"] = read.get("only", frozenset()) | {"python"}
        cells.append(Cell(str(id_), **read, place=place, attachments=attachments))
    return cells, noted


def _for_whom(text: str) -> dict[str, Any]:
    head, _break, rest = text.partition("\n")
    words = [word.strip(" :.*").lower() for word in head.lstrip("#").split(",")]
    if head.startswith("#") and all(word in _FOR for word in words):
        return {"head": head, "text": rest.strip(), "only": frozenset(map(_FOR.get, words))}
    if head.startswith("#") and re.match(r"(for the )?teacher", words[0]):  # it must not leak
        return {"head": "", "text": text, "only": frozenset({"teacher"})}
    return {"text": text}


def _prose(text: str, id_: str) -> dict[str, Any]:
    head, _break, rest = text.partition("\n")
    if found := _ASKING.fullmatch(head.strip()):
        name = (found[2] or "").strip("` ") or id_
        if not NAME.fullmatch(name):
            raise MurmelError(
                _(
                    "The first line takes only a short name, as in “### Question: two-coins”. "
                    "Put the question itself under it."
                )
            )
        return {"kind": found[1].lower(), "name": name, "head": head, "text": rest.strip()}
    cell = _for_whom(text)
    if _ANSWER.search(text) and "teacher" not in cell.get("only", ()):
        raise MurmelError(
            _("Pupils would see this answer. Begin the cell with a line “### Question: NAME”.")
        )
    return cell | {"kind": "text"}


def _code(text: str, id_: str) -> dict[str, Any]:
    head, _break, rest = text.partition("\n")
    if head.startswith("#") and (kind := head.strip("#: ").lower()) in ("facts", "check"):
        return {"kind": kind, "head": head, "text": rest}
    if _ASKING.fullmatch(head.strip()) and _ANSWER.search(text):
        raise MurmelError(_("A question is text. Change the cell from Code to Markdown."))
    cell = _for_whom(text)
    if SET_UP.search(text):
        return cell | {"kind": "set-up"}
    if (call := _CALL.fullmatch(cell["text"])) and cell["text"].count("lesson.show") == 1:
        # Copies call a view by the name in its cell's id, which lasts when the call changes.
        name = id_.removeprefix("show-") if id_.startswith("show-") else f"{call[1]}-{id_}"
        return cell | {"kind": "check" if call[1] == "preview" else "view", "name": name}
    return cell | {"kind": "code"}
