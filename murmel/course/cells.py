"""The cells of a lesson's notebook. A cell's first line says what it is."""

import difflib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from murmel.text import MurmelError, _, brief, harmless

FORMAT = 2  # of a lesson's notebook. Format 1 has no parts, and its fields reach into formulas.
LARGEST_FILE = 20_000_000
SET_UP = re.compile(r"murmel\.lesson\(.*\)")
NAME = re.compile(r"[\w-]{1,60}")

_CALL = re.compile(r"""lesson\.show\(\s*["']([\w.-]+)["'].*\)""", re.DOTALL)
_ASKING = re.compile(r"#+ *(question|extra question|guess|result)(?:s?\s*:\s*(.*))?", re.IGNORECASE)
_TEACHERS = re.compile(r"(for the |notes for the )?teacher['’]?s?['’]?( notes?| only| copy)?")
# A line that gives an answer away, in whatever form. "Your answer: ___" does not.
_ANSWER = re.compile(
    r"[\W\d]*(\w+ )?(answer|solution|réponse|corrigé|antwort|lösung)s?\**"
    r"(\s?[:;=][\s*]*[^\s_.*…].*| [0-9][^a-z]*)",
    re.IGNORECASE,
)
_SECRETS = ("teacher", "solution", "answers", "professeur", "enseignant", "corrigé", "lehrer")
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
        notebook = json.loads(content)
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
    if "teacher" in noted:
        raise MurmelError(
            _(
                "{name} is a copy for the classroom. Name the file that the lesson was written "
                "in, or make one with murmel new-lesson.",
                name=file,
            )
        )
    if noted.get("format", FORMAT) not in (1, FORMAT):
        raise MurmelError(_("{name} needs a newer version of Murmel Fiff.", name=file))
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
    words = ["teacher" if _TEACHERS.fullmatch(word) else word for word in words]
    if not (head.startswith("#") and all(word in _FOR for word in words)):
        return {"text": text}
    if not rest.strip():
        raise MurmelError(_("This line works only in its own cell. Put the text under it."))
    return {"head": head, "text": rest.strip(), "only": frozenset(map(_FOR.get, words))}


def refuse_secrets(text: str) -> None:
    """Pupils will see this text. A slip of the pen must not show them what is the teacher's."""
    for n, line in enumerate(re.sub(r"(?s)```.*?```", "", text).splitlines()):
        found = _ASKING.fullmatch(line.strip())
        # A heading, or a label at the top, that is nearly one of the kit's.
        label = re.match(r"#+ *(\w+)" if n else r"#+ *(\w+)|\**(\w+)(?=\*\*$|\** ?:)", line)
        word = (label[label.lastindex or 0] if label else "").lower()
        is_near = difflib.get_close_matches(word, _SECRETS, cutoff=0.85)
        if found and found[2] or is_near or line == "# Facts" or _ANSWER.fullmatch(line):
            raise MurmelError(
                _(
                    "Pupils would see {line}. If they may, reword it. Each question has a cell of "
                    "its own, with “### Question: NAME” at the top and “- Answer: …” in its list. "
                    "So have notes, under “### Teacher”, and “# Facts”, which is a code cell.",
                    line=brief(line),
                )
            )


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
    if "teacher" not in cell.get("only", ()):
        refuse_secrets(cell["text"])
    return cell | {"kind": "text"}


def _code(text: str, id_: str) -> dict[str, Any]:
    head, _break, rest = text.partition("\n")
    kinds = {"facts": "facts", "fact": "facts", "check": "check"}
    if head.startswith("#") and (kind := kinds.get(head.strip("#: ").lower())):
        return {"kind": kind, "head": head, "text": rest}
    if text.endswith('.show("preview")'):
        return {"kind": "check", "text": text}
    if _ASKING.fullmatch(head.strip()) and any(map(_ANSWER.fullmatch, text.splitlines())):
        raise MurmelError(_("A question is text. Change the cell from Code to Markdown."))
    cell = _for_whom(text)
    if SET_UP.search(text):
        return cell | {"kind": "set-up"}
    if (call := _CALL.fullmatch(cell["text"])) and cell["text"].count("lesson.show") == 1:
        # Copies call a view by the name in its cell's id, which lasts when the call changes.
        name = id_.removeprefix("show-") if id_.startswith("show-") else f"{call[1]}-{id_}"
        return cell | {"kind": "check" if call[1] == "preview" else "view", "name": name}
    if cell["text"].lower().startswith("lesson.show"):
        raise MurmelError(
            _(
                "A view has a cell of its own, and straight quotation marks, as in {example}.",
                example='lesson.show("table")',
            )
        )
    return cell | {"kind": "code"}
