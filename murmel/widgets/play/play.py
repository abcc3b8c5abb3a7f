"""The game's screen: it asks who plays, takes their taps, and plays for the computer."""

from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from murmel.draw.board.scenery import scenery
from murmel.draw.board.svg import tag
from murmel.game.edition import DEFAULT_EDITION
from murmel.game.events import Thrown
from murmel.text import _, language
from murmel.widgets.browser import SCREEN, Mailbox, Markup, assets
from murmel.widgets.panel import Panel, row, set_class, set_visible
from murmel.widgets.play import table
from murmel.widgets.play.form import Form
from murmel.widgets.play.match import Match, resumed
from murmel.widgets.stepper.review import ReviewBox
from murmel.widgets.stepper.screen import Screen

# Milliseconds for which an event is on show: as a rule, and for a child who is in a hurry.
PACE, QUICK = 1400, 500


class Play(Panel):
    """It shows nothing until the browser has said which game it has kept, if any.

    steps: the address of the step-by-step view, if there is one.
    """

    _match: Match

    def __init__(self, steps: str = "") -> None:
        super().__init__()
        self._moment, self._is_greeted = 0, False
        self._kept = Markup(layout={"display": "none"})
        self._screen = Screen(self._hear)
        self._faster = widgets.ToggleButton(description=_("Faster"))
        self._back = self._button(_("Back to the game"), self._draw)
        self._again = self._button(_("Play again"), self._play_again, primary=True)
        self._to_the_end = self._button(_("Back to the end"), self._draw, primary=True)
        link = [widgets.HTML(tag("a", escape(_("Step by step")), href=steps))] if steps else []
        start = self._button(_("Start the game"), self._start, primary=True)
        self._form = Form(start, self._back, *link)
        self._review = ReviewBox(self._wiring, self._look_back)
        self._end = widgets.VBox([row(self._again, self._to_the_end), self._review])
        tools = row(self._button(_("New game"), self._ask), self._faster, *link)
        self._table = widgets.Box(
            [
                self._screen,
                self._end.add_class("murmel-play-end"),
                tools.add_class("murmel-play-tools"),
            ]
        ).add_class("murmel-play-table")
        for part in (self._form, self._table, self._back):
            set_visible(part, False)
        greeting = Mailbox(lambda message: self._attempt(partial(self._greet, message.get("kept"))))
        keeper = widgets.Box(
            [self._kept, greeting, assets("play/play")], layout={"display": "none"}
        )
        self._lay_out(self._form, self._table, keeper.add_class("murmel-keeper"))
        self.add_class("murmel-play")

    def _greet(self, kept: object) -> None:
        if self._is_greeted:
            return
        self._is_greeted = True
        match = None
        try:
            match = resumed(kept) if kept else None
        finally:
            if match:
                self._begin(match)
            else:
                self._keep("")  # or each reload would tell of a damaged game again
                self._ask()

    def _ask(self) -> None:
        self._moment += 1  # the game waits: what it has begun comes too late
        set_visible(self._table, False)
        set_visible(self._form, True)

    def _start(self) -> None:
        self._begin(self._form.new_match())

    def _play_again(self) -> None:
        self._form.fill(self._match)
        self._start()

    def _begin(self, match: Match) -> None:
        self._match = match
        self._form.fill(match)
        set_visible(self._back, True)
        self._draw()

    def _hear(self, message: dict[str, Any]) -> None:
        """A tap on Throw or on a choice, or else the browser's timer."""
        if not self._is_on(self._screen.moment):
            return
        match, tapped = self._match, message.get("choice")
        if match.asks:
            if isinstance(tapped, int) and tapped in range(len(match.game.state.choices()) or 1):
                self._attempt(partial(self._answer, tapped))
        elif tapped is None and self._screen.pace:
            self._attempt(self._think if match.must_think else self._go_on)

    def _is_on(self, moment: int) -> bool:
        return 0 < moment == self._moment

    def _answer(self, index: int) -> None:
        self._match.answer(index)
        self._draw()

    def _go_on(self) -> None:
        self._match.go_on()
        self._draw()

    def _think(self) -> None:
        """Thinking is a job of its own, so in a class it queues apart from the taps."""
        self._show(table.playing(self._match, is_thinking=True))
        moment = self._moment

        def choose() -> None:
            if self._is_on(moment):
                self._attempt(self._go_on)

        if not SCREEN.get().later(0, choose):
            self._go_on()

    def _draw(self) -> None:
        match = self._match
        self._keep(match.kept())
        if match.has_ended:
            self._show(table.ending(match))
        else:
            self._show(table.playing(match), 0 if match.asks else self._pace())
        self._review.offer(match.game if match.has_ended else None, match.people)
        set_class(self._table, "murmel-ended", match.has_ended)
        set_visible(self._end, match.has_ended)
        set_visible(self._faster, not match.has_ended)
        set_visible(self._again, True)
        set_visible(self._to_the_end, False)
        set_visible(self._form, False)
        set_visible(self._table, True)

    def _pace(self) -> int:
        """Even a person's own throw is on show for a moment, which outlasts a double tap."""
        match = self._match
        leads_to_a_tap = match.person_is_next and isinstance(match.told[-1], Thrown)
        return QUICK if self._faster.value or leads_to_a_tap else PACE

    def _look_back(self, moves: int) -> None:
        self._show(table.looking_back(self._match, moves))
        set_visible(self._again, False)
        set_visible(self._to_the_end, True)
        self._screen.reveal(".murmel-play-who")  # on a phone, the review is far below the board

    def _show(self, markup: str, pace: int = 0) -> None:
        self._moment += 1
        self._screen.show(markup, self._moment, pace, scenery(DEFAULT_EDITION, language()))

    def _keep(self, game: str) -> None:
        self._kept.value = tag("i", data_kept=game)
