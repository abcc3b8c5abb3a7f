"""A group's pages, whose throws, guesses and answers are kept in the class's file."""

import ipywidgets as widgets

from murmel.chance.fit.models import model_of
from murmel.course.sheet import Sheet
from murmel.course.source import source_of
from murmel.course.views import Context
from murmel.game.edition import DEFAULT_EDITION
from murmel.serve.room.class_file import ClassFile, Group, Round
from murmel.serve.room.live import LivePanel
from murmel.serve.room.pooling import GroupAnswers, GroupTally, guess_options
from murmel.tallies.storing import Tally
from murmel.text import MurmelError, _
from murmel.widgets.class_data.tally_pad import TallyPad
from murmel.widgets.panel import Panel, Text, row, set_visible


class GroupPad(LivePanel):
    """A tally pad that follows the teacher's rounds, and asks for a guess in each."""

    def __init__(self, file: ClassFile, group: Group) -> None:
        super().__init__(file)
        self._group, self._store = group, GroupTally(file, group)
        self._round = Round(0, "")
        self._shown: object = None
        self._pads: dict[str, TallyPad] = {}
        self._heading, self._place = Text(), widgets.VBox()
        self._guess = widgets.Dropdown(description=_("Your guess"))
        self._lock = self._button(_("Lock in my guess"), self._lock_guess)
        self._locked = Text()
        self._lay_out(self._heading, row(self._guess, self._lock, self._locked), self._place)
        self._keep_looking()

    def _update(self) -> None:
        if (now := self._file.round()) != self._round:
            self._start(now)
        pad = self._pads[now.model]
        stored = self._store.read().get(Tally(self._group.nickname, now.model), [])
        if (now, stored) != self._shown:  # the group may have a second tablet
            self._shown = (now, stored)
            pad.refresh()
        guess = self._store.guess(now.number)
        if guess is not None:
            self._guess.value = guess
        self._guess.disabled = guess is not None
        set_visible(self._lock, guess is None)
        self._locked.show("" if guess is None else _("Your guess is locked in. Now find out!"))

    def _start(self, now: Round) -> None:
        if now.model not in self._pads:  # kept for good: a tap may be on its way to an old one
            self._pads[now.model] = TallyPad(  # the test would load large libraries
                group=self._group.nickname, model=now.model, store=self._store, test=False
            )
        self._place.children = [self._pads[now.model]]
        options = guess_options(model_of(now.model, DEFAULT_EDITION))
        self._guess.options = [("…", ""), *((label, key) for key, label in options.items())]
        self._guess.value = ""
        question = _("What will the class throw most often?")
        self._heading.show(_("Round {n}", n=now.number) + ". " + question)
        self._round = now

    def _lock_guess(self) -> None:
        if not self._guess.value:
            raise MurmelError(_("Give your answer first."))
        self._store.lock_guess(self._round.number, self._guess.value)
        self.look()


def group_lesson(file: ClassFile, group: Group, lesson: int) -> Panel:
    from murmel.course.views.lesson import one_page  # a pad's page does without it

    context = Context(files=False, group=group.nickname, tallies=GroupTally(file, group))
    return one_page(source_of(lesson), Sheet(lesson, GroupAnswers(file, group)), context)
