"""A group's pages, whose throws, guesses and answers are kept in the class's file."""

from collections.abc import Callable

import ipywidgets as widgets

from murmel.chance.fit.models import model_of
from murmel.course.cards import PosedQuestion
from murmel.course.sheet import AnswerSheet
from murmel.course.source import Source
from murmel.course.views import Context
from murmel.course.views.lesson import page_parts
from murmel.draw.board.svg import tag
from murmel.game.edition import DEFAULT_EDITION, Edition
from murmel.serve.room import taps
from murmel.serve.room.class_chart import ClassChart, guess_options
from murmel.serve.room.class_file import Group, Round
from murmel.serve.room.downloads import sticks_mark
from murmel.serve.room.live import LivePanel
from murmel.serve.room.pooling import Asked, GroupAnswers, GroupTally, reveal_of, shown_pool
from murmel.serve.room.room import Room
from murmel.tallies.exporting import to_csv
from murmel.text import MurmelError, _
from murmel.widgets.browser import Markup
from murmel.widgets.class_data.tally_pad import TallyPad
from murmel.widgets.panel import Text, row, set_visible


class _GroupPage(LivePanel):
    """It follows the teacher's rounds and reveals, and the group's other tablets."""

    def __init__(self, room: Room, group: Group, edition: Edition) -> None:
        super().__init__(room)
        self._group, self._edition = group, edition
        self._round = self._file.round()._replace(edition=edition)
        self._store = GroupTally(self._file, group, self._round.number, edition)
        self._ticket = Markup(layout={"display": "none"})
        self._on_throws: list[Callable[[], None]] = []
        self._tallies: object = (self._round, self._store.read())
        # The guess that each chart is about; None stands for the round.
        self._charts: dict[ClassChart, tuple[Asked, PosedQuestion] | None] = {}
        self._charted: object = None

    def _version(self) -> object:
        return self._file.version((self._file.group(self._group.id) or self._group).members)

    def _update(self) -> None:
        self._round = self._file.round()._replace(edition=self._edition)
        self._store.round_number = self._round.number
        ticket = taps.ticket(self._file, self._group.id, self._round.number, self._edition)
        self._ticket.value = tag("i", id="murmel-ticket", data_ticket=ticket)
        if self._on_throws and (tallies := (self._round, self._store.read())) != self._tallies:
            self._tallies = tallies
            for refresh in self._on_throws:
                refresh()

    def look(self) -> None:
        super().look()
        # Only a chart that is on show changes with what other groups do.
        version = self._file.version(None if any(x.value for x in self._charts) else ())
        if version != self._charted:
            pool = (shown_pool(self._file, self._round), None)
            current = [chart.follow(*topic or pool) for chart, topic in self._charts.items()]
            self._charted = version if all(current) else None

    def _chart(self, topic: tuple[Asked, PosedQuestion] | None = None) -> ClassChart:
        self._charts[chart := ClassChart(self._room)] = topic
        return chart


class _Pad(TallyPad):
    def _export(self) -> None:
        mark = sticks_mark(self._kind.value, self._edition)
        self._download(f"throws{mark}.csv", to_csv(self._some_throws()))


class GroupPad(_GroupPage):
    """A tally pad that asks for a guess in each round."""

    def __init__(self, room: Room, group: Group) -> None:
        super().__init__(room, group, room.edition)
        self._pads: dict[str, TallyPad] = {}
        self._started: Round | None = None
        self._heading, self._place = Text(), widgets.VBox()
        self._guess = widgets.Dropdown(description=_("Your guess"))
        self._lock = self._button(_("Lock in my guess"), self._lock_guess)
        self._locked = Text()
        self._on_throws.append(self._show_pad)
        both = row(self._place, self._chart()).add_class("murmel-pad-and-chart")
        guess = row(self._guess, self._lock, self._locked)
        self._lay_out(self._heading, guess, both, self._ticket)
        self._show_pad()
        self.look()

    def _show_pad(self) -> None:
        now = self._round
        if now.model not in self._pads:  # kept for good: a tap may be on its way to an old one
            self._pads[now.model] = _Pad(
                group=self._group.nickname,
                model=now.model,
                edition=now.edition,
                store=self._store,
                test=False,
            )
        self._pads[now.model].refresh()
        if now != self._started:
            self._started, self._place.children = now, [self._pads[now.model]]
            options = guess_options(model_of(now.model, now.edition))
            self._guess.options = [("…", ""), *((label, key) for key, label in options.items())]
            self._guess.value = ""
            question = _("What will the class throw most often?")
            self._heading.show(_("Round {n}", n=now.number) + ". " + question)

    def _update(self) -> None:
        super()._update()
        guess, is_open = self._store.guess(), reveal_of(self._file, self._round).takes_guesses
        self._guess.disabled = guess is not None or not is_open
        set_visible(self._lock, not self._guess.disabled)
        if self._guess.disabled:
            self._guess.value = guess or ""
        if guess is not None:
            self._locked.show(_("Your guess is locked in. Now find out!"))
        else:
            self._locked.show("" if is_open else _("Guessing is over for this round."))

    def _lock_guess(self) -> None:
        if not self._guess.value:
            raise MurmelError(_("Give your answer first."))
        self._store.lock_guess(self._round, self._guess.value)
        self.look()


class GroupLesson(_GroupPage):
    """What the teacher shows of a guess stands under that guess, and of a round under the pad.

    A lesson's numbers hold for the default edition, so it keeps that one in any class.
    """

    def __init__(self, room: Room, group: Group, source: Source) -> None:
        super().__init__(room, group, DEFAULT_EDITION)
        self._sheet = AnswerSheet(source.id, GroupAnswers(self._file, group), is_served=True)
        context = Context(False, group.nickname, self._store, self._on_throws.append)
        parts, pads = list[widgets.Widget](), 0
        if room.edition != DEFAULT_EDITION:
            said = _("This is for the usual board and sticks, and not for your class's edition.")
            parts.append(Text(said).add_class("murmel-notice"))
        for name, part in page_parts(source, self._sheet, context):
            parts.append(part)
            if (card := source.cards.get(name)) and card.is_guess:
                parts.append(self._chart((Asked.of(source, card), card.own)))
            if len(self._on_throws) > pads:
                pads = len(self._on_throws)
                parts.append(self._chart())
        self._lay_out(*parts, self._ticket)
        self.look()

    def _update(self) -> None:
        super()._update()
        self._sheet.refresh()
