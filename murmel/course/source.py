"""A lesson's one source, its notebook: one of ours by its number, or a teacher's own."""

import base64
import json
import mimetypes
import re
import traceback
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from urllib.parse import unquote

import murmel
from murmel.course.answers import LessonId
from murmel.course.cards import Card
from murmel.course.cells import FORMAT, LARGEST_FILE, NAME, Cell, at, read_notebook
from murmel.course.lines import (
    as_text,
    read_sections,
    reworded,
    with_fields_as_var,
    with_new_words_as_text,
)
from murmel.course.typesetting import check_formulas, with_dollars
from murmel.draw.words import edition_note, shared
from murmel.files import PathLike, as_path, read_bytes
from murmel.game.edition import DEFAULT_EDITION
from murmel.text import MurmelError, _, fault_of, language, speaking, whole_number

_PACKAGE = Path(__file__).parents[1]
# A wheel has the notebooks inside the package; a checkout has them beside it.
NOTEBOOKS = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"
#: What a teacher's own lesson may begin as: a small lesson, or nine exercises as exams set them.
EXAMPLES = ("example", "exercises")

MARK = re.compile(r"<!--(.*?)-->", re.DOTALL)  # in ours, it names the fact that a number states
PICTURE = re.compile(r"!\[(.*?)\]\(((?!https?:|data:)[^)\n]+)\)")


@dataclass(frozen=True, eq=False)
class Source:
    id: LessonId
    path: Path
    language: str
    cells: tuple[Cell, ...]
    age: int = 0
    minutes: int = 0
    format: int = FORMAT  # of its file. Its cells are brought up to date.

    @property
    def is_ours(self) -> bool:
        return isinstance(self.id, int)

    @cached_property
    def opening(self) -> Cell | None:
        """The cell with the title and the story."""
        titled = (c for c in self.cells if c.kind == "text" and c.text.startswith("# "))
        return next((cell for cell in titled if not cell.only), None)

    @property
    def title(self) -> str:
        return self.opening.text.splitlines()[0][2:].strip() if self.opening else self.path.stem

    @property
    def heading(self) -> str:
        return _("Lesson {n}: {title}", n=self.id, title=self.title) if self.is_ours else self.title

    @property
    def note(self) -> str:
        """That board and sticks are ours. A teacher's lesson on another subject needs none."""
        from murmel.course.pictures import PICTURES

        general = "sample|box-plots|tree-diagram|two-way-table|venn-diagram"
        of_her_own = rf"""lesson\.show\(\s*["']({general})["'](.*\bof\s*=|,\s*(?!\w+\s*=|["'\s]))"""
        views = (c for c in self.views.values() if not re.match(of_her_own, c.text, re.DOTALL))
        named = r"|".join(
            [*PICTURES, r"(?i:\b(stick|bâtonnet|stäb|marmot|murmeltier))|\b(distribution|event)\("]
        )
        is_needed = self.is_ours or any(views) or any(re.search(named, c.text) for c in self.cells)
        return edition_note(DEFAULT_EDITION) if is_needed else ""

    @cached_property
    def facts(self) -> dict[str, Any]:
        names = {"murmel": murmel, "__name__": "facts"}
        run((cell for cell in self.cells if cell.kind == "facts"), names)
        return names

    @cached_property
    def views(self) -> dict[str, Cell]:
        return {cell.name: cell for cell in self.cells if cell.kind == "view"}

    @cached_property
    def stems(self) -> dict[str, Card]:
        """The questions by name, in order."""
        stems: dict[str, Card] = {}
        for cell in (cell for cell in self.cells if cell.is_asked):
            with at(cell.place), speaking(self.language):
                if cell.name.casefold() in (*map(str.casefold, stems), "name", "hand-in", "class"):
                    raise MurmelError(
                        _("The name {name} is taken. Choose another.", name=cell.name)
                    )
                is_guess = cell.kind == "guess"
                n = 1 + sum(other.is_guess == is_guess for other in stems.values())
                guess = _("Guess {letter}", letter=chr(ord("A") + n - 1) if n <= 26 else n)
                label = guess if is_guess else _("Question {n}", n=n)
                stems[cell.name] = Card(cell, label, lambda: self.facts, self.language)
        return stems

    @cached_property
    def cards(self) -> dict[str, Card]:
        """All that has an answer. A part is named as in "bag/both"."""
        return {card.name: card for stem in self.stems.values() for card in stem.asked}

    @cached_property
    def counted(self) -> list[Card]:
        """What is in a pupil's sums: no guess, and no open or extra question."""
        return [x for x in self.cards.values() if x.own.question.is_exercise and not x.is_extra]

    @property
    def most_points(self) -> Fraction:
        return sum((card.points for card in self.counted), Fraction(0))

    @cached_property
    def has_points(self) -> bool:
        """Points are shown only in a lesson that gives some."""
        return any(card["points"] for card in self.cards.values())

    def call(self, view: str) -> tuple[str, tuple[Any, ...], dict[str, Any]]:
        """What a view's cell hands to `lesson.show`. It may use the lesson's facts."""
        calls = []
        lesson = SimpleNamespace(
            show=lambda name, *some, **named: calls.append((name, some, named))
        )
        run([self.views[view]], self.facts | {"lesson": lesson})
        return calls[0]

    def picture(self, link: str, cell: Cell | None = None) -> bytes:
        """One that was dropped into the cell, a file beside the lesson, or one of the kit's."""
        from murmel.course.pictures import PICTURES, drawn

        name = unquote(link.partition(' "')[0].strip("<> "))
        if cell and (dropped := cell.attachments.get(name.removeprefix("attachment:"))):
            return base64.b64decode("".join(next(iter(dropped.values()))))
        if name in PICTURES:
            return drawn(name, self.language)
        return read_bytes(self.path.parent / name, LARGEST_FILE)

    def with_pictures(self, text: str, cell: Cell) -> str:
        """The text with its pictures inside it, so that it needs no other file."""

        def inside(found: re.Match[str]) -> str:
            kind = mimetypes.guess_type(found[2].partition(' "')[0].strip("<> "))[0] or ""
            if not kind.startswith("image/"):
                raise MurmelError(_("{name} is no picture. Use PNG or JPEG.", name=found[2]))
            content = base64.b64encode(self.picture(found[2], cell)).decode()
            return f"![{found[1]}](data:{kind};base64,{content})"

        with at(cell.place):
            return PICTURE.sub(inside, text)

    def check(self) -> None:
        """Find a lesson's first mistake, if it has one."""
        _worked_out = self.facts
        guesses = [name for name, card in self.cards.items() if card.is_guess]
        for cell in self.cells:
            with at(cell.place):
                if cell.is_asked:
                    self.stems[cell.name].check(is_strict=self.format > 1)
                elif cell.kind == "result" and cell.name not in guesses:
                    raise MurmelError(
                        _("There is no guess named {name}. Check its spelling.", name=cell.name)
                    )
                elif cell.kind == "text" and self.format > 1:
                    check_formulas(cell.text)
                if not cell.is_code:
                    self.with_pictures(cell.text, cell)

    def packed(self, teacher: bool) -> str:
        """What a copy needs in order to ask and to mark. It cannot be read at a glance."""

        def needed(cell: Cell) -> str:
            if cell is self.opening:
                return f"# {self.title}"
            if cell.is_asked and not teacher:
                cell = _without_model_answers(cell)
            if cell.is_asked:
                return self.with_pictures(cell.whole, cell)
            is_hidden = not cell.is_code or "teacher" in cell.only and not teacher
            return "" if is_hidden or cell.kind == "check" else cell.whole

        cells = [
            {"id": c.id, "cell_type": "code" if c.is_code else "markdown", "source": needed(c)}
            for c in self.cells
        ]
        noted = {"format": FORMAT, "id": self.id}
        notebook = json.dumps({"cells": cells, "metadata": {"murmel": noted}})
        return base64.b64encode(zlib.compress(notebook.encode())).decode()


def _without_model_answers(cell: Cell) -> Cell:
    """Those of open questions are for the teacher alone."""
    sections = read_sections(cell.text)
    for section in sections:
        if not any(line.key in ("answer", "test") for line in section.lines):
            section.lines[:] = [x for x in section.lines if x.key not in ("solution", "else")]
    return replace(cell, text=as_text(sections))


def run(cells: Iterable[Cell], names: dict[str, Any]) -> None:
    for cell in cells:
        with at(cell.place):
            try:
                exec(shared(compile, cell.whole, "<lesson>", "exec"), names)
            except Exception as error:
                frames = traceback.extract_tb(error.__traceback__)
                lines = [frame.lineno for frame in frames if frame.filename == "<lesson>"]
                line = lines[-1] if lines else getattr(error, "lineno", 1)
                raise MurmelError(
                    _("Mend line {n}. Python says: {fault}", n=line, fault=fault_of(error))
                ) from None


def lesson_paths() -> dict[int, Path]:
    return {int(path.name[:2]): path for path in sorted(NOTEBOOKS.glob("[0-9][0-9]-*.ipynb"))}


def source_of(lesson: int | PathLike) -> Source:
    """One of ours by its number, or the lesson in a file."""
    if isinstance(lesson, str | Path) or hasattr(lesson, "__fspath__"):
        path = as_path(lesson)  # type: ignore[arg-type]
        return _own(read_bytes(path, LARGEST_FILE), path)
    paths = lesson_paths()
    return _ours(paths[whole_number(lesson, 1, max(paths), _("Lesson"))], language())


def unpacked(packed: str, name: PathLike) -> Source:
    try:
        content = zlib.decompressobj().decompress(base64.b64decode(packed), 2 * LARGEST_FILE)
        json.loads(content)
    except (ValueError, TypeError, zlib.error):
        raise MurmelError(_("This copy is damaged. Ask your teacher for a new one.")) from None
    return _own(content, as_path(name))


@cache
def _ours(path: Path, code: str) -> Source:
    cells, noted = read_notebook(path.read_bytes(), path.name)
    words = translations(path, code) if code != "en" else {}
    plain = tuple(reworded(c, lambda text: MARK.sub("", words.get(text, text))) for c in cells)
    return Source(noted["id"], path, code, plain, noted["age"], noted["minutes"])


def example(name: str) -> Source:
    """One of EXAMPLES."""
    return _ours(NOTEBOOKS / f"{name}.ipynb", language())


def _own(content: bytes, path: Path) -> Source:
    cells, noted = read_notebook(content, path.name)
    # Without an id, as when another program has saved the notebook, the file's name serves.
    id_ = noted.get("id")
    id_ = id_ if isinstance(id_, str) and NAME.fullmatch(id_) else slug(path.stem)
    cells = [c if c.is_code else replace(c, text=MARK.sub("", c.text)) for c in cells]
    if noted.get("format") != FORMAT:  # a notebook that names no format may be of either
        facts = "\n".join(cell.text for cell in cells if cell.kind == "facts")
        cells = [with_fields_as_var(cell, facts) for cell in cells]
    if noted.get("format") == 1:
        cells = list(map(with_new_words_as_text, cells))
    else:
        cells = [c if c.is_code else replace(c, text=with_dollars(c.text)) for c in cells]
    return Source(id_, path, language(), tuple(cells), format=noted.get("format", FORMAT))


def slug(text: str) -> str:
    """As part of a file's name."""
    return re.sub(r"\W+", "-", text).strip("-")[:40] or "x"


def translations(notebook: Path, code: str) -> dict[str, str]:
    from babel.messages import pofile

    with (notebook.parent / code / f"{notebook.stem}.po").open("rb") as file:
        messages = pofile.read_po(file)
    return {str(m.id): str(m.string) for m in messages if m.id and m.string and not m.fuzzy}
