"""A lesson's one set-up call, and the object through which its cells show everything."""

import importlib
from functools import cache
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from murmel.course.answers import FOLDER, AnswerStore, FileStore, Sheet
from murmel.course.copies import heading
from murmel.course.source import source_of
from murmel.course.views.hand_in import ClassAnswers, HandIn
from murmel.course.views.questions import Exercise, OpenQuestion, Prediction, Reveal
from murmel.text import pick, set_language


class Lesson:
    """Made by `murmel.lesson`."""

    def __init__(self, sheet: Sheet, files: bool) -> None:
        self._source, self._sheet, self._files = source_of(sheet.lesson), sheet, files
        module = importlib.import_module(f"murmel.course.views.lesson{sheet.lesson:02}")
        self._views = module.VIEWS
        sheet.refresh()

    def show(self, name: str, *arguments: Any) -> widgets.Widget:
        """A question, a guess beside its result ("NAME.result"), a view, or "hand-in"."""
        source, sheet, questions = self._source, self._sheet, self._source.plan.questions
        results = [f"{asked}.result" for asked in questions if questions[asked].is_prediction]
        name = pick(name, [*questions, *results, *self._views, "hand-in", "class"], "show")
        if name in self._views:
            return self._views[name](self._files, *arguments)
        if name == "hand-in":
            return HandIn(source, sheet, self._files)
        if name == "class":
            return ClassAnswers(self._files)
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
    return Sheet(number, FileStore(folder))


def lesson(
    number: int, *, lang: str | None = None, store: AnswerStore | None = None, files: bool = True
) -> Lesson:
    """Set up a lesson. Answers go to `store`, or else to a file beside the notebook."""
    if lang is not None:
        set_language(lang)
    number = source_of(number).number
    if store is None and files:
        return Lesson(_sheet_in(Path(FOLDER).absolute(), number), files)
    return Lesson(Sheet(number, AnswerStore() if store is None else store), files)
