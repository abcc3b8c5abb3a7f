"""A lesson on screen: through its notebook's cells, or as one page without code."""

import importlib
import inspect
from base64 import b64encode
from functools import cache
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from murmel.course.answers import FOLDER, AnswerFolder, AnswerStore, Sheet
from murmel.course.copies import copy_cells, heading
from murmel.course.source import SHOW, Source, lesson_paths, source_of
from murmel.course.views import Context
from murmel.course.views.hand_in import ClassAnswers, HandIn
from murmel.course.views.questions import Exercise, OpenQuestion, Prediction, Reveal, as_html
from murmel.game.switches import is_wanted
from murmel.text import MurmelError, _, brief, can, pick, set_language
from murmel.widgets.panel import Panel


class Lesson:
    """Made by `murmel.lesson`."""

    def __init__(self, sheet: Sheet, context: Context) -> None:
        self._source, self._sheet, self._context = source_of(sheet.lesson), sheet, context
        module = importlib.import_module(f"murmel.course.views.lesson{sheet.lesson:02}")
        self._views = module.VIEWS
        sheet.refresh()

    def show(self, name: str, *arguments: Any) -> widgets.Widget:
        """A question, a guess beside its result ("NAME.result"), a view, or "hand-in"."""
        source, sheet, questions = self._source, self._sheet, self._source.plan.questions
        results = [f"{asked}.result" for asked in questions if questions[asked].is_prediction]
        name = pick(name, [*questions, *results, *self._views, "hand-in", "class"], "show")
        if name in self._views:
            view = self._views[name]
            if "context" in inspect.signature(view).parameters:
                return view(self._context, *arguments)
            return view(*arguments)
        if name == "hand-in":
            return HandIn(source, sheet, self._context)
        if name == "class":
            return ClassAnswers(self._context)
        if name in results:
            return Reveal(source, sheet, name.removesuffix(".result"))
        if questions[name].is_prediction:
            return Prediction(source, sheet, name)
        return (Exercise if questions[name].is_exercise else OpenQuestion)(source, sheet, name)

    def __repr__(self) -> str:
        return heading(self._source)


@cache
def _sheet_in(folder: Path, number: int) -> Sheet:
    """One for each file, so that widgets stay in step when the set-up cell is run again."""
    return Sheet(number, AnswerFolder(folder))


def lesson(
    number: int, *, lang: str | None = None, store: AnswerStore | None = None, files: bool = True
) -> Lesson:
    """Set up a lesson. Its `show(name)` gives each question and view as a widget.

    number: from 1 to 11.
    lang: "en", "fr" or "de", as for `set_language`. None leaves the language as it is.
    store: an `AnswerStore`. By default answers go to murmel-answers/, beside the notebook.
    files: with False, nothing is read or written on this computer.

    >>> import murmel
    >>> lesson = murmel.lesson(2)
    >>> lesson.show("five")
    Exercise()
    """
    if lang is not None:
        set_language(lang)
    return Lesson(_sheet(number, store, files), Context(files))


def _sheet(number: int, store: AnswerStore | None, files: bool) -> Sheet:
    number = source_of(number).number
    if store is not None and not can(store, "add", "load"):
        raise MurmelError(
            _(
                "store: {given} is not possible. Use murmel.AnswerStore(), or leave it out.",
                given=brief(store),
            )
        )
    if is_wanted(files, "files") and store is None:
        return _sheet_in(Path(FOLDER).absolute(), number)
    return Sheet(number, AnswerStore() if store is None else store)


_STYLE = """<style>
.murmel-prose { max-width: 54em; }
.murmel-prose img { display: block; max-width: 100%; max-height: 420px; }
.murmel-prose table { border-collapse: collapse; margin: 8px 0; }
.murmel-prose :is(th, td) { padding: 4px 12px; border: 1px solid var(--jp-border-color1, #bbb); }
</style>"""


def page_lessons() -> list[int]:
    """The lessons that need no programming: each of their cells shows one thing by name."""
    return [number for number in lesson_paths() if _needs_no_code(source_of(number))]


def _needs_no_code(source: Source) -> bool:
    # Not from `copy_cells`, which loads the lesson's mathematics, and with it perhaps SciPy.
    return all(
        cell.id == "set-up" or SHOW.fullmatch(cell.text)
        for cell in source.cells
        if cell.is_code and not cell.tags & {"check", "paper", "teacher", "key"}
    )


def lesson_page(number: int, store: AnswerStore | None = None, files: bool = False) -> Panel:
    """The pupil's copy of a lesson as one widget, with no code in sight and none of it run.

    number: from 1 to 9. The other lessons need a notebook.
    store, files: as for `lesson`.

    >>> import murmel
    >>> murmel.lesson_page(2)
    Panel()
    """
    return one_page(_sheet(number, store, files), Context(files))


def one_page(sheet: Sheet, context: Context) -> Panel:
    number, source, whole = sheet.lesson, source_of(sheet.lesson), Lesson(sheet, context)
    if not _needs_no_code(source):
        raise MurmelError(_("Lesson {n} needs a notebook. Open it with murmel lab.", n=number))
    picture = "data:image/svg+xml;base64," + b64encode(source.picture().encode()).decode("ascii")
    parts = [widgets.HTML(_STYLE)]
    for cell in copy_cells(source):
        if not cell.is_code:
            html = as_html(cell.text).replace(f"pictures/{number:02}.svg", picture)
            parts.append(widgets.HTML(html).add_class("murmel-prose"))
        elif call := SHOW.fullmatch(cell.text):
            parts.append(whole.show(call[1]))
    return Panel(*parts)
