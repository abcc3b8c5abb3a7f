"""At the end of a game: was it luck? Nothing is worked out until somebody asks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import ipywidgets as widgets

from murmel.draw import verdict
from murmel.draw.board.picture import Mark
from murmel.draw.narration import name_of
from murmel.game.names import Colour
from murmel.game.play import Choice
from murmel.game.record import COMPUTER, PERSON, Game
from murmel.text import _
from murmel.widgets.chart import Chart
from murmel.widgets.long_job import LongJob
from murmel.widgets.panel import Text, Wiring, row, set_visible

if TYPE_CHECKING:
    from murmel.chance.best_play.review import Appraisal, Review


class Look(NamedTuple):
    """A look back at the game after so many moves. The sentence belongs beside that position."""

    moves: int
    sentence: str
    marks: tuple[Mark, ...] = ()  # the choice that was made and a better one; none for a throw


class ReviewBox(widgets.VBox):
    """The button “Was it luck?”, and its answer. `look_back` shows a moment of the game."""

    def __init__(self, wiring: Wiring, look_back: Callable[[Look], None]) -> None:
        self._wiring, self._look_back = wiring, look_back
        self._game: Game | None = None
        self._review: Review | None = None
        self._people: list[Colour] = []
        self._made_by: dict[int, str] = {}
        self._last: tuple[object, Review | None] = (None, None)  # it outlasts a visit elsewhere
        self._ask = wiring.button(_("Was it luck?"), self._start, primary=True)
        self._job = LongJob(wiring)
        self._whose = widgets.Dropdown(description=_("Whose luck"))
        self._verdict, self._told = Text().add_class("murmel-verdict"), Text()
        self._chart, self._method = Chart(), Text(small=True)
        labels = (_("Luckiest throw"), _("Unluckiest throw"), _("Costliest choice"))
        self._moments = [wiring.button(x, partial(self._visit, n)) for n, x in enumerate(labels)]
        parts = [row(*self._moments, self._whose), self._told, self._chart, self._method]
        self._result = widgets.VBox([self._verdict, *parts])
        super().__init__([self._ask, self._job.view, self._result])
        self.add_class("murmel-review")
        wiring.watch([self._whose], self._draw)
        set_visible(self, False)

    def offer(
        self, game: Game, people: Sequence[Colour], made_by: Mapping[int, str] | None = None
    ) -> None:
        """Offer to review this finished game. If it is the same as before, its review stays.

        made_by: PERSON or COMPUTER for each move that is known, counted from 1. By default,
            people made all moves of their marmots, and the computer all others.
        """
        if made_by is None:
            before = enumerate(game.states[:-1], 1)
            made_by = {n: PERSON if state.turn in people else COMPUTER for n, state in before}
        has_other_players = (list(people), made_by) != (self._people, self._made_by)
        self._people, self._made_by = list(people), dict(made_by)
        set_visible(self, True)
        if self._game and _record(game) == _record(self._game):
            if has_other_players:
                self._draw()
            return
        self._game = game
        self._review = self._last[1] if self._last[0] == _record(game) else None
        self._job.drop()
        self._show_parts()
        marmots = sorted(game.state.setup.marmots, key=lambda colour: colour not in people)
        with self._wiring.setting_controls():
            self._whose.options = [(name_of(c, game.names), c) for c in marmots]
            self._whose.value = marmots[0]
        self._draw()

    def withdraw(self) -> None:
        """Stop working and hide, while another game is on show. A late click does nothing."""
        self._game = self._review = None
        self._job.drop()
        set_visible(self, False)

    def _start(self) -> None:
        from murmel.chance.best_play.review import Review, appraisals

        if not (game := self._game) or self._job.is_running:  # a second tap keeps its place
            return
        found: list[Appraisal] = []

        def steps() -> Iterator[int]:
            for appraisal in appraisals(game):
                found.append(appraisal)
                yield 100 * len(found) // len(game.states)

        def finish() -> None:
            if len(found) == len(game.states):
                self._review = Review(game, found, is_solved=False)
                self._last = _record(game), self._review
                self._draw()

        self._job.start(steps(), 100, finish)  # in per cent, so all reviews share one queue

    def _show_parts(self) -> None:
        set_visible(self._ask, self._review is None)
        set_visible(self._result, self._review is not None)

    def _draw(self) -> None:
        if not self._review:
            return
        from murmel.draw.charts.review import review_chart

        accounts = {
            colour: account._replace(made_by=self._made_by, has_person=colour in self._people)
            for colour, account in self._review.accounts().items()
        }
        self._account = mine = accounts[self._whose.value]
        self._moves = (mine.luckiest, mine.unluckiest, mine.costliest)
        for button, move in zip(self._moments, self._moves, strict=True):
            set_visible(button, move is not None)
        self._verdict.show(verdict.verdict(mine))
        self._told.show(verdict.about_choices(mine))
        self._chart.show(review_chart(accounts, mine.colour), verdict.sums(mine))
        margin = max(cause.margin for cause in verdict.causes(mine).values())
        self._method.show(verdict.method(mine.playouts, mine.is_solved, margin))
        self._show_parts()

    def _visit(self, moment: int) -> None:
        """A throw is shown as it fell, and a choice while it was still open."""
        if not (self._review and (move := self._moves[moment])):
            return
        account, made = self._account, self._account.game.moves[move - 1]
        sentence = verdict.moment(account, move)
        if not isinstance(made, Choice):
            return self._look_back(Look(move, sentence))
        mistake = account.mistakes[move]
        chosen, better = verdict.both_chances(account.chances[move], mistake)
        marks = (
            Mark(made, False, _("Chosen: {n} in 100", n=chosen)),
            Mark(mistake.better, True, _("Better: {n} in 100", n=better)),
        )
        self._look_back(Look(move - 1, sentence, marks))


def _record(game: Game) -> object:
    return game.states[0], game.moves, game.names
