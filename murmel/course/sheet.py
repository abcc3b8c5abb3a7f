"""One pupil's work on one lesson, while its widgets are on screen."""

import json
import secrets
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from murmel.course.answers import (
    AnswerFolder,
    Answers,
    AnswerStore,
    Attempt,
    Entry,
    LessonId,
    Paper,
    Work,
)
from murmel.text import MurmelError, _

NAME = "name"  # the entry of the work that says whose it is
ORIGIN = "origin"  # the entry that tells this work from a namesake's
CODE = "code."  # before a cell's id, for the code that the pupil wrote there
SET_ASIDE = ".set-aside-"  # in the name of an entry that its view could not put back


class AnswerSheet:
    """The answers and other work, saved at each change.

    All of a lesson's widgets listen here, so they stay in step. `is_served` says that the store
    is the teacher's, so that there is nothing to hand in.
    """

    def __init__(self, lesson: LessonId, store: AnswerStore, is_served: bool = False) -> None:
        self.lesson, self.store, self._is_served = lesson, store, is_served
        self.listeners: list[Callable[[], None]] = []  # of this pupil's widgets
        self.places: list[Callable[[], None]] = []  # each makes its widget anew for another pupil
        self.answers: Answers = {}
        self.work: Work = {}
        self.unfit: set[str] = set()  # the views that could not put their work back
        self.turn = secrets.token_hex(8)  # another for each pupil who uses these widgets
        self.trouble = ""  # why the work is not saved, if it is not
        self.is_turning = False  # meanwhile, code in the notebook is still the last pupil's
        self.handed_in = b""  # the `state` that was last downloaded
        self._unsaved: list[tuple[str, Attempt]] = []
        self._unsaved_work: Work = {}
        self.is_claimed = not (isinstance(store, AnswerFolder) and store.earlier(lesson))

    @property
    def pupil(self) -> str:
        return self.work.get(NAME, Entry()).typed

    def state(self) -> bytes:
        return Paper("", "", self.answers, self.work).to_bytes()

    def add(self, question: str, attempt: Attempt) -> None:
        self._unsaved.append((question, attempt))
        self.answers.setdefault(question, []).append(attempt)
        self.refresh()

    def keep(self, name: str, entry: Entry) -> None:
        if entry != self.work.get(name, Entry()):
            self.work[name] = self._unsaved_work[name] = entry
            self.refresh()

    def set_aside(self, name: str, entry: Entry) -> None:
        """Keep an entry that its view cannot use under a second name, where no save replaces it."""
        self.keep(f"{name}{SET_ASIDE}{zlib.crc32(ascii(entry).encode())}", entry)
        if (view := name.partition(".")[0].partition("/")[0]) not in self.unfit:
            self.unfit.add(view)
            self.refresh()

    def refresh(self) -> None:
        """Save and reload. If that fails the lesson goes on, with its answers in memory."""
        self.is_claimed |= bool(self.answers or self.work)
        try:
            self._save()
            self.answers = self.store.load(self.lesson)
            self.work, self.trouble = self.store.load_work(self.lesson), ""
        except MurmelError as error:
            advice = _("You can go on, but your answers are not saved. Hand in before you close.")
            if self._is_served:
                advice = _("Keep this page open: your answers are saved as soon as that works.")
            self.trouble = f"{error} {advice}"
        for listener in list(self.listeners):
            listener()

    def _save(self) -> None:
        while self._unsaved:
            self.store.add(self.lesson, *self._unsaved[0])
            del self._unsaved[0]
        for name, entry in list(self._unsaved_work.items()):
            self.store.keep_work(self.lesson, name, entry)
            del self._unsaved_work[name]

    def _put_aside(self) -> None:
        """Work that cannot be saved is dropped only once it has been handed in."""
        try:
            self._save()
        except MurmelError as error:
            if self.handed_in != self.state():
                cause = _("The answers so far cannot be put aside, so they are still here.")
                way_out = _("To go on here, press “Hand in” to download them, and try again.")
                raise MurmelError(f"{cause} {error} {way_out}") from None
            self._unsaved, self._unsaved_work = [], {}

    def turn_to(self, earlier: Path | None) -> None:
        """Go on with earlier work, or start afresh. The work so far stays in its file."""
        assert isinstance(self.store, AnswerFolder)
        if self.trouble:  # its file is out of reach, so all of it goes into a new one
            self.store.chosen.pop(self.lesson, None)
            self._unsaved = [(name, a) for name, tries in self.answers.items() for a in tries]
            self._unsaved_work = dict(self.work)
            self._put_aside()
        self.store.chosen = {self.lesson: earlier} if earlier else {}
        self.answers, self.work, self.listeners, self.is_claimed = {}, {}, [], True
        self.turn, self.handed_in, self.unfit = secrets.token_hex(8), b"", set()
        self.refresh()
        self.is_turning = True
        try:
            for fill in self.places:
                fill()
        finally:
            self.is_turning = False


OPENED: dict[tuple[Path, LessonId], dict[object, AnswerSheet]] = {}


def sheet_in(folder: Path, lesson: LessonId, opening: object) -> AnswerSheet:
    """Who works on a lesson is known for one opening of its notebook, and asked at the next.

    Until then, cells that are run again stay in step. Work that is only in memory stays too.
    """
    sheets = OPENED.setdefault((folder, lesson), {})
    if opening not in sheets:
        unsaved = next((sheet for sheet in sheets.values() if sheet.trouble), None)
        sheets[opening] = unsaved or AnswerSheet(lesson, AnswerFolder(folder))
    return sheets[opening]


def as_opened(sheet: AnswerSheet, opening: object) -> AnswerSheet:
    """Two tabs share their kernel, and so its `lesson`. Each has its own pupil."""
    return next((x.get(opening, sheet) for x in OPENED.values() if sheet in x.values()), sheet)


class SavedWork:
    """What a pupil has entered in one view, under one name. The next pupil's view gets another."""

    def __init__(self, sheet: AnswerSheet, name: str) -> None:
        self._sheet, self._name, self._turn = sheet, name, sheet.turn
        self._known: Entry | None = None

    def keep(self, in_words: str, state: Any) -> None:
        """The words are for the teacher, and the state is what `restore` gives back."""
        if self._turn == self._sheet.turn:
            self._known = Entry(in_words, "" if state is None else json.dumps(state))
            self._sheet.keep(self._name, self._known)

    def restore(self, put_back: Callable[[Any], object]) -> None:
        """Give the kept state to `put_back`, if there is one.

        It may not fit, as after a change to the lesson. Then it is set aside, and the pupil told.
        """
        entry = self._sheet.work.get(self._name)
        if entry and entry.value and self._turn == self._sheet.turn:
            try:
                put_back(json.loads(entry.value))
            except Exception:  # a file can hold anything, so a view can fail in any way
                self._sheet.set_aside(self._name, entry)

    def follow(self, put_back: Callable[[Any], object]) -> None:
        """`restore` now, and whenever another screen has kept something else here."""

        def look() -> None:
            if (entry := self._sheet.work.get(self._name)) != self._known:
                self._known = entry
                self.restore(put_back)

        self._sheet.listeners.append(look)
        look()

    def beside(self, name: str) -> "SavedWork":
        return SavedWork(self._sheet, f"{self._name}.{name}")
