"""Handing in a lesson's answers, and the teacher's table of them."""

import re

import ipywidgets as widgets

from murmel.course.answers import AnswerFolder, Paper, Sheet
from murmel.course.source import Source
from murmel.course.summary import Pile
from murmel.course.views import Context
from murmel.draw.tables import html_table
from murmel.files import free_path
from murmel.text import MurmelError, _, listing
from murmel.widgets.panel import Panel, Text, folded, row

LONGEST_NAME = 60


class HandIn(Panel):
    def __init__(self, source: Source, sheet: Sheet, context: Context) -> None:
        super().__init__()
        self._source, self._sheet = source, sheet
        self._store = (
            sheet.store if context.files and isinstance(sheet.store, AnswerFolder) else None
        )
        self._name = widgets.Text(description=_("Your name"))
        self._progress = Text()
        parts = [self._progress, row(self._name, self._button(_("Hand in"), self._hand_in, True))]
        if context.group is not None:  # a served class asks for no pupil's name
            parts[1] = Text(
                _("There is nothing to hand in: your teacher has your group's answers.")
            )
        elif self._store:
            about = _("The answers so far are put aside in their folder, and the lesson is empty.")
            again = self._button(_("Start afresh"), self._start_afresh)
            parts.append(folded(_("Next pupil or next class"), Text(about, small=True), again))
        self._lay_out(*parts)
        sheet.listeners.append(self._follow)
        self._follow()

    def _follow(self) -> None:
        wordings, answers = self._source.wordings, self._sheet.answers
        left = [wording for name, wording in wordings.items() if name not in answers]
        if needed := [wording.label for wording in left if not wording.is_extra]:
            self._progress.show(_("Not answered yet: {questions}.", questions=listing(needed)))
        elif left:
            self._progress.show(_("You have answered all the main questions."))
        else:
            self._progress.show(_("You have answered everything."))

    def _hand_in(self) -> None:
        pupil = " ".join(self._name.value.split())
        if not 0 < len(pupil) <= LONGEST_NAME:
            raise MurmelError(_("Write your name first, in at most {n} letters.", n=LONGEST_NAME))
        self._sheet.refresh()
        paper = Paper(self._sheet.lesson, pupil, self._sheet.answers)
        name = f"lesson-{paper.lesson:02}-by-" + re.sub(r"\W+", "-", pupil).strip("-") + ".json"
        self._download(name, paper.to_bytes())
        done = _("Your browser has saved {name}. Give this file to your teacher.", name=name)
        if self._store and not self._sheet.trouble:
            path = free_path(self._store.folder / name)
            self._store.write(path, paper)
            done += " " + _("There is a copy in {folder}.", folder=path.parent)
        self._say(done)

    def _start_afresh(self) -> None:
        assert self._store
        self._store.set_aside(self._sheet.lesson)
        if self._sheet.unsaved:  # they only waited for a damaged file to get out of the way
            self._sheet.refresh()
            self._store.set_aside(self._sheet.lesson)
        self._sheet.refresh()
        self._name.value = ""
        self._say(self._sheet.trouble or _("The lesson is ready for a fresh start."))


class ClassAnswers(Panel):
    """The teacher's table of the files that were handed in."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._folder = widgets.Text(description=_("Folder"))
        self._tables, self._notes = widgets.HTML(), Text(small=True)
        controls = [self._upload(_("Choose the pupils' files"), ".json", self._receive, many=True)]
        if context.files:
            controls += [self._folder, self._button(_("Read the folder"), self._read)]
        about = _("Your class's answers: choose all their files at once (10 MB at most).")
        self._lay_out(Text(about), row(*controls), self._tables, self._notes)

    def _receive(self, files: dict[str, bytes]) -> None:
        pile = Pile()
        for name, content in files.items():
            pile.add(name, content)
        self._show(pile)

    def _read(self) -> None:
        pile = Pile()
        pile.add_folder(self._folder.value.strip().strip('"'))
        self._show(pile)

    def _show(self, pile: Pile) -> None:
        self._tables.value = "".join(html_table(t.head, t.rows, t.caption) for t in pile.tables())
        self._notes.show("\n".join(pile.notes))
        if not pile.papers:
            raise MurmelError(_("No answers were found. Pupils make their file with “Hand in”."))
