"""Handing in a lesson's answers, and the teacher's table of them."""

from contextlib import suppress
from datetime import UTC, datetime

import ipywidgets as widgets

from murmel.course.answers import AnswerFolder, Entry, Paper, stem
from murmel.course.gradebook import gradebook
from murmel.course.marks import current, key_of, with_drafts
from murmel.course.pile import Pile
from murmel.course.sheet import NAME, ORIGIN, AnswerSheet
from murmel.course.source import Source, slug
from murmel.course.summary import tables
from murmel.course.views import Context
from murmel.course.views.whose import NameBox
from murmel.text import MurmelError, _, listing
from murmel.widgets.panel import Panel, Text, folded, row, set_visible


class HandIn(Panel):
    def __init__(self, source: Source, sheet: AnswerSheet, context: Context) -> None:
        super().__init__()
        self._source, self._sheet = source, sheet
        self._store = (
            sheet.store if context.files and isinstance(sheet.store, AnswerFolder) else None
        )
        self._progress = Text()
        self._handed_in: object = None
        self._served = None if context.group is None else Text()  # it asks for no pupil's name
        parts = [self._progress, self._served or self._controls()]
        if self._store:
            about = _("The answers so far are put aside in their folder, and the lesson is empty.")
            again = self._button(_("Start afresh"), lambda: sheet.turn_to(None))
            parts.append(folded(_("Next pupil or next class"), Text(about, small=True), again))
        self._lay_out(*parts)
        sheet.listeners.append(self._follow)
        self._follow()
        if sheet.is_turning and not (sheet.answers or sheet.work):
            self._say(_("The lesson is ready for a fresh start."))

    def _controls(self) -> widgets.Widget:
        name = NameBox(self._sheet)
        return row(name, self._button(_("Hand in"), self._hand_in, primary=True), name.correct)

    def _follow(self) -> None:
        source = self._source
        answers = with_drafts(source, self._sheet.answers, self._sheet.work)
        left = [
            card
            for card in source.cards.values()
            if not current(source, card.own, answers.get(key_of(source, card.own), []))
        ]
        if needed := [card.label for card in left if not card.is_extra]:
            self._progress.show(_("Not answered yet: {questions}.", questions=listing(needed)))
        elif left:
            self._progress.show(_("You have answered all the main questions."))
        else:
            self._progress.show(_("You have answered everything."))
        if self._served:
            all_there = _("There is nothing to hand in: your teacher has your group's answers.")
            self._served.show(self._sheet.trouble or all_there)
        if self._handed_in and self._handed_in != self._sheet.state():
            self._handed_in = None
            self._say(_("You have done more since you handed in. Hand in again."))

    def _hand_in(self) -> None:
        sheet = self._sheet
        if not (pupil := " ".join(sheet.pupil.split())):
            raise MurmelError(_("Write your name first."))
        self._handed_in = None
        sheet.keep(ORIGIN, sheet.work.get(ORIGIN, Entry("", sheet.turn)))
        sheet.refresh()
        signed = {NAME: Entry(pupil, datetime.now(UTC).isoformat())}  # the later file counts
        paper = Paper(sheet.lesson, pupil, sheet.answers, sheet.work | signed)
        name = f"{stem(paper.lesson)}-by-{slug(pupil)}.json"
        self._download(name, paper.to_bytes())
        done = _("Give the file {name} to your teacher. Look in your downloads.", name=name)
        if self._store and not sheet.trouble:
            with suppress(MurmelError):  # the download is what counts
                self._store.hand_in(name, paper)
                done += " " + _("There is a copy in {folder}.", folder=self._store.folder)
        self._handed_in = sheet.handed_in = sheet.state()
        self._say(done)


class ClassAnswers(Panel):
    """The teacher's table of the files that were handed in."""

    def __init__(self, source: Source, context: Context) -> None:
        super().__init__()
        self._source = source
        self._folder = widgets.Text(description=_("Folder"))
        self._tables, self._notes = widgets.HTML(), Text(small=True)
        controls = [self._upload(_("Choose the pupils' files"), ".json", self._receive, many=True)]
        if context.files:
            controls += [self._folder, self._button(_("Read the folder"), self._read)]
        about = _("Your class's answers: choose all their files at once.")
        self._pile, self._save = Pile(), self._button(_("Save all points (CSV)"), self._save_points)
        set_visible(self._save, False)
        self._lay_out(Text(about), row(*controls, self._save), self._tables, self._notes)

    def _receive(self, files: dict[str, bytes]) -> None:
        pile = Pile([self._source])
        for name, content in files.items():
            pile.add(name, content)
        self._show(pile)

    def _read(self) -> None:
        pile = Pile([self._source])
        pile.add_folder(self._folder.value.strip().strip('"'))
        self._show(pile)

    def _show(self, pile: Pile) -> None:
        self._pile = pile
        self._tables.value = "".join(table.html() for table in tables(pile))
        self._notes.show("\n".join(dict.fromkeys(pile.notes)))
        set_visible(self._save, bool(pile.papers))
        pile.refuse_if_empty()

    def _save_points(self) -> None:
        self._download(f"{stem(self._source.id)}.csv", gradebook(self._pile))
