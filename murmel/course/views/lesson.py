"""A lesson on screen: through its notebook's cells, or as one page without code."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from murmel.course.answers import FOLDER, AnswerStore
from murmel.course.cells import Cell, at
from murmel.course.copies import copy_cells
from murmel.course.sheet import AnswerSheet, SavedWork, as_opened, sheet_in
from murmel.course.source import Source, lesson_paths, source_of, unpacked
from murmel.course.typesetting import as_html
from murmel.course.views import VIEWS, Context, Place, view
from murmel.course.views.code import KeptCode, kept_code, not_run
from murmel.course.views.hand_in import ClassAnswers, HandIn
from murmel.course.views.programs import Program
from murmel.course.views.questions import Reveal, asking
from murmel.course.views.whose import Whose, reminder
from murmel.course.watchdog import running_cell_id, watch_cells
from murmel.draw.words import note_given, shared
from murmel.files import PathLike
from murmel.game.switches import is_wanted
from murmel.text import MurmelError, _, brief, can, language, pick, set_language, speaking
from murmel.widgets.panel import Panel, Text
from murmel.widgets.shell import running_request


class Part(widgets.VBox):
    """Holds one widget of a lesson, and answers for it. The next pupil gets a new one."""

    def __init__(
        self, sheet: AnswerSheet, name: str, make: Callable[[], widgets.Widget], above: list[Any]
    ) -> None:
        super().__init__()
        self._sheet, self._name, self._make, self._language = sheet, name, make, language()
        self._fill(*above)
        sheet.places.append(self._fill)

    @property
    def notice(self) -> str:
        return " ".join(filter(None, [self._warning, self.children[-1].notice]))

    def _fill(self, *above: widgets.Widget) -> None:
        self._warning = ""
        with speaking(self._language), note_given():  # the lesson says it once, at its top
            self.children = (*above, self._make())
        self._sheet.listeners.append(self._warn_of_unfit_work)
        self._warn_of_unfit_work()

    def _warn_of_unfit_work(self) -> None:
        if self._name in self._sheet.unfit and not self._warning:
            with speaking(self._language):
                self._warning = _(
                    "What you entered here earlier could not be put back as it was. Perhaps the "
                    "lesson has changed. It stays with your answers, and you can begin again."
                )
                warning = Panel(Text(self._warning).add_class("murmel-notice"))
            self.children = (*self.children[:-1], warning, self.children[-1])

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.children[-1], name)

    def __repr__(self) -> str:
        return repr(self.children[-1])


class Lesson:
    """Made by `murmel.lesson`."""

    def __init__(self, source: Source, sheet: AnswerSheet, context: Context) -> None:
        self._source, self._sheet, self._context = source, sheet, context
        self._has_asked = False  # whose work it is
        pupils = (x for x in source.cells if x.kind == "code" and "teacher" not in x.only)
        self._starters = {cell.id: cell.text for cell in pupils}
        sheet.refresh()

    def show(self, name: str, /, *arguments: Any, **named: Any) -> widgets.Widget:
        """A question, a guess beside its result ("NAME.result"), a view, or "hand-in"."""
        source, cards = self._source, self._source.stems
        sheet = as_opened(self._sheet, running_request("header").get("session"))
        results = [f"{name}.result" for name, card in cards.items() if card.is_guess]
        special = ("name", "hand-in", "class", "preview")
        name = pick(name, [*cards, *results, *source.views, *VIEWS, *special], "show")
        if name == "preview":
            saved = Text(_("This is the lesson as it was last saved."), small=True)
            return one_page(
                source, AnswerSheet(source.id, AnswerStore()), Context(files=False), saved
            )
        above = []
        if not sheet.is_claimed and name not in ("name", "class"):  # a notebook may not ask
            above = [reminder(sheet) if self._has_asked else Whose(sheet, with_name=False)]
        self._has_asked |= name != "class"
        is_by_itself = running_request("metadata").get("murmel_by_itself")
        cell = running_cell_id() if is_by_itself else None
        return Part(sheet, name, partial(self._fill, sheet, cell, name, arguments, named), above)

    def _fill(self, sheet: AnswerSheet, cell: str | None, name: str, *given: Any) -> widgets.Widget:
        """Under a pupil's code that has not run, only what was kept is true of it."""
        if not (unrun := cell and kept_code(sheet, cell)):
            return self._make(sheet, "", name, *given)
        is_kept = name in self._source.stems or name in ("arena", "bench")
        return not_run(*([self._make(sheet, unrun, name, *given)] if is_kept else []))

    def _make(
        self,
        sheet: AnswerSheet,
        unrun: str,
        name: str,
        arguments: tuple[Any, ...],
        named: dict[str, Any],
    ) -> widgets.Widget:
        source, is_plain = self._source, not (arguments or named)
        place = Place(self._context, SavedWork(sheet, name), unrun, source.facts, sheet)
        card = source.stems.get(name.removesuffix(".result"))
        if name == "name":
            return Whose(sheet, KeptCode(sheet, self._starters))
        if name == "hand-in":
            return HandIn(source, sheet, self._context)
        if name == "class":
            return ClassAnswers(source, self._context)
        if card and card["test"]:
            starter = "\n".join(self._starters.values())
            return Program(source, sheet, card, starter, *arguments[:1])
        if card and (is_plain or name not in VIEWS):
            return asking(source, sheet, card) if name == card.name else Reveal(source, sheet, card)
        if name in source.views and is_plain:
            with at(source.views[name].place):
                name, arguments, named = source.call(name)
                return view(name, place, arguments, named)
        return view(name, place, arguments, named)

    def __repr__(self) -> str:
        return self._source.heading


def lesson(
    number: int | PathLike,
    *,
    lang: str | None = None,
    store: AnswerStore | None = None,
    files: bool = True,
    packed: str | None = None,
) -> Lesson:
    """Set up a lesson. Its `show(name)` gives each question and view as a widget.

    number: from 1 to 14, or the notebook of a lesson of your own, whose code is then run.
    lang: "en", "fr" or "de", as for `set_language`. None leaves the language as it is.
    store: an `AnswerStore`. By default answers go to murmel-answers/, beside the notebook.
    files: with False, no answers are read or written on this computer.
    packed: the lesson itself, as the kit writes it into a copy that needs no other file.

    >>> import murmel
    >>> lesson = murmel.lesson(2)
    >>> lesson.show("five")
    Exercise()
    """
    if lang is not None:
        set_language(lang)
    source = _named(number) if packed is None else unpacked(packed, number)  # type: ignore[arg-type]
    watch_cells(cell.id for cell in source.cells if cell.kind == "code")
    return Lesson(source, _sheet(source, store, files), Context(files))


def _named(given: int | PathLike) -> Source:
    if not isinstance(given, str | os.PathLike):
        return source_of(given)
    # A lesson that was renamed or duplicated still has its old name in its set-up cell.
    running = Path(Path(os.environ.get("JPY_SESSION_NAME", "")).name)
    with suppress(MurmelError):
        call = f"murmel.lesson({json.dumps(str(given), ensure_ascii=False)})"
        here = source_of(running)
        if here.cards and any(call in cell.text for cell in here.cells if cell.kind == "set-up"):
            given = running
    if running.name and not os.path.lexists(given):
        raise MurmelError(
            _(
                "There is no file {name} here. If you renamed the notebook, write its new name in "
                "this cell.",
                name=given,
            )
        )
    return checked(given)


def checked(path: PathLike) -> Source:
    """A teacher's lesson, after each of its questions and views has been tried."""
    source = source_of(path)
    source.check()
    tried = Lesson(source, AnswerSheet(source.id, AnswerStore()), Context(files=False))
    for name in source.views:
        tried.show(name)
    return source


def _sheet(source: Source, store: AnswerStore | None, files: bool) -> AnswerSheet:
    if store is not None and not can(store, "add", "load", "keep_work", "load_work"):
        raise MurmelError(
            _(
                "store: {given} is not possible. Use murmel.AnswerStore(), or leave it out.",
                given=brief(store),
            )
        )
    if is_wanted(files, "files") and store is None:
        return sheet_in(
            Path(FOLDER).absolute(), source.id, running_request("header").get("session")
        )
    return AnswerSheet(source.id, AnswerStore() if store is None else store)


def page_lessons() -> list[int]:
    """The lessons that need no programming."""
    return [number for number in lesson_paths() if not _pupils_code(source_of(number))]


def _pupils_code(source: Source) -> list[Cell]:
    left_out = {"paper", "teacher", "python"}
    return [cell for cell in source.cells if cell.kind == "code" and not cell.only & left_out]


def refuse_code(source: Source) -> None:
    for cell in _pupils_code(source):
        if source.is_ours:
            raise MurmelError(
                _("Lesson {n} needs a notebook. Open it with murmel lab.", n=source.id)
            )
        with at(cell.place):
            raise MurmelError(
                _(
                    "Pupils would run this code, so the lesson needs a notebook. Open it with "
                    "murmel lab. Or begin the cell with “# Facts”, “# Teacher” or “# In Python”."
                )
            )


def lesson_page(
    number: int | PathLike, store: AnswerStore | None = None, files: bool = False
) -> Panel:
    """The pupil's copy of a lesson as one widget, with no code in sight.

    number: as for `lesson`. Lessons 10 and 13 need a notebook, since pupils write code.
    store, files: as for `lesson`.

    >>> import murmel
    >>> murmel.lesson_page(2)
    Panel()
    """
    source = _named(number)
    refuse_code(source)
    return one_page(source, _sheet(source, store, files), Context(files))


def one_page(source: Source, sheet: AnswerSheet, context: Context, *above: widgets.Widget) -> Panel:
    return Panel(*above, *(part for _name, part in page_parts(source, sheet, context)))


def page_parts(
    source: Source, sheet: AnswerSheet, context: Context
) -> Iterator[tuple[str, widgets.Widget]]:
    """Each widget with the name that shows it. Text has none."""
    whole = Lesson(source, sheet, context)
    for cell in shared(copy_cells, source):
        if cell.kind == "text" and "python" not in cell.only:
            html = as_html(source.with_pictures(cell.text, cell))
            yield "", widgets.HTML(html).add_class("murmel-prose")
        elif cell.kind == "view":
            yield cell.name, whole.show(cell.name)
