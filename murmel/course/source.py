"""A lesson's one source, its notebook, read in the language that is wanted."""

import contextlib
import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from murmel.course.questions import WRONG, Plan, plan_of
from murmel.text import MurmelError, _, language, listing, set_language, whole_number

_PACKAGE = Path(__file__).parents[1]
# A wheel has the notebooks inside the package; a checkout has them beside it.
NOTEBOOKS = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"

MARK = re.compile(r"<!--(.*?)-->")  # follows a number, and names the fact that it states
SHOW = re.compile(r'lesson\.show\("([\w.-]+)"\)')
PICTURE = re.compile(r"!\[(.*?)\]\(pictures/\d+\.svg\)")
_ITEM = re.compile(r"^- `(\w+)`\s?: (.+)\n?", re.MULTILINE)  # an option, or a hint
_SIZE = re.compile(r' width="(\d+)" height="(\d+)"')
TALLEST_PICTURE = 340  # pixels, so that the story shows on a projector's first screen too


@dataclass(frozen=True)
class Cell:
    id: str
    is_code: bool
    tags: frozenset[str]
    text: str

    @property
    def question(self) -> str:
        """The name of the question that this cell asks or answers."""
        return self.id.partition("-")[2] if self.tags & {"ask", "key"} else ""


@dataclass(frozen=True)
class Wording:
    """The words of one question, as Markdown."""

    label: str
    ask: str
    options: dict[str, str]
    solution: str
    hints: dict[str, str]
    is_extra: bool  # for those who finish early, or who are older


@dataclass(frozen=True)
class Source:
    number: int
    name: str
    language: str
    cells: tuple[Cell, ...]

    @property
    def plan(self) -> Plan:
        return plan_of(self.number)

    @property
    def title(self) -> str:
        return self.cells[0].text.splitlines()[0].removeprefix("# ")

    @cached_property
    def wordings(self) -> dict[str, Wording]:
        keys = {cell.question: cell.text for cell in self.cells if "key" in cell.tags}
        asks = {cell.question: cell.text for cell in self.cells if "ask" in cell.tags}
        extras = {cell.question for cell in self.cells if "extra" in cell.tags}
        with speaking(self.language):
            labels = dict(zip(asks, self._labels(list(asks)), strict=True))
        return {
            name: Wording(labels[name], *_split(ask), *_split(keys[name]), name in extras)
            for name, ask in asks.items()
        }

    def _labels(self, names: list[str]) -> Iterator[str]:
        guesses = 0
        for place, name in enumerate(names, 1):
            if self.plan.questions[name].is_prediction:
                guesses += 1
                yield _("Guess {letter}", letter=chr(ord("A") + guesses - 1))
            else:
                yield _("Question {n}", n=place - guesses)

    def written(self, name: str, value: Any) -> str:
        """An answer to a question, in words or as a number."""
        question = self.plan.questions[name]
        if question.kind in ("choice", "open"):
            return self.wordings[name].options.get(value, value)
        return question.written(value)

    def key(self, name: str) -> str:
        """A question's solution and its typical mistakes, for the teacher."""
        question, wording = self.plan.questions[name], self.wordings[name]
        if question.kind == "open":
            return _("**A good answer:** {points}", points=wording.solution)
        right = _("Answer: {answer}", answer=self.written(name, question.right))
        mistakes = [
            "- " + _("If they answer “{answer}”: {hint}", answer=wrong, hint=hint)
            for slip, hint in wording.hints.items()
            if slip != WRONG
            for wrong in [self.written(name, question.mistakes.get(slip, slip))]
        ]
        return "\n\n".join([f"**{right}**", wording.solution, "\n".join(mistakes)]).strip()

    def picture(self) -> str:
        """The still picture that opens the lesson, as SVG."""
        with speaking(self.language):
            drawn = self.plan.picture()
        if isinstance(drawn, str):
            return _SIZE.sub(_fitted, drawn, count=1)
        from matplotlib import rc_context

        from murmel.draw.charts.figures import styled

        svg = io.StringIO()
        with rc_context({"svg.hashsalt": self.name}):  # or its ids differ each time
            styled(drawn.savefig)(svg, format="svg", metadata={"Date": None, "Creator": None})
        return svg.getvalue()


def _fitted(size: re.Match[str]) -> str:
    width, height = int(size[1]), int(size[2])
    scale = min(1, TALLEST_PICTURE / height)
    return f' width="{width * scale:.0f}" height="{height * scale:.0f}"'


def _split(text: str) -> tuple[str, dict[str, str]]:
    return _ITEM.sub("", text).strip(), dict(_ITEM.findall(text))


@contextlib.contextmanager
def speaking(code: str) -> Iterator[None]:
    before = language()
    set_language(code)
    try:
        yield
    finally:
        set_language(before)


def lesson_paths() -> dict[int, Path]:
    return {int(path.name[:2]): path for path in sorted(NOTEBOOKS.glob("[0-9][0-9]-*.ipynb"))}


def text_language() -> str:
    """The language of the lessons' text: there is none in German."""
    return "fr" if language() == "fr" else "en"


def source_of(lesson: int) -> Source:
    paths = lesson_paths()
    if whole_number(lesson, 1, max(paths), _("Lesson")) not in paths:
        there = listing(paths, "or")
        raise MurmelError(_("There is no lesson {n}. Choose {others}.", n=lesson, others=there))
    return _read(paths[lesson], text_language())


@cache
def _read(path: Path, code: str) -> Source:
    translated = translations(path, code) if code != "en" else {}
    cells = tuple(
        c if c.is_code else Cell(c.id, False, c.tags, MARK.sub("", translated.get(c.text, c.text)))
        for c in read_cells(path)
    )
    return Source(int(path.name[:2]), path.stem, code, cells)


def read_cells(path: Path) -> list[Cell]:
    """The cells as they are stored: in English, and with the marks behind their numbers."""
    return [
        Cell(
            cell["id"],
            cell["cell_type"] == "code",
            frozenset(cell["metadata"].get("tags", ())),
            "".join(cell["source"]),
        )
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]
    ]


def translations(notebook: Path, code: str) -> dict[str, str]:
    from babel.messages import pofile

    with (notebook.parent / code / f"{notebook.stem}.po").open("rb") as file:
        messages = pofile.read_po(file)
    return {str(m.id): str(m.string) for m in messages if m.id and m.string and not m.fuzzy}
