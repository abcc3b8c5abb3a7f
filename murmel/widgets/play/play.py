"""The game's screen: it asks who plays, takes their taps, and plays for the computer."""

from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from murmel.draw.board import art
from murmel.draw.board.scenery import scenery
from murmel.draw.board.svg import shapes, tag
from murmel.draw.words import edition_note
from murmel.game.edition import DEFAULT_EDITION, Edition
from murmel.game.events import Thrown
from murmel.game.names import GREEN, RED
from murmel.game.record import PERSON, Game, Move, Players, SavedGame, game_json, parse_saved
from murmel.game.setup import make_setup
from murmel.game.state import new_game
from murmel.text import N_, MurmelError, _, language
from murmel.widgets.browser import SCREEN, Markup, assets
from murmel.widgets.keeper import Keeper
from murmel.widgets.panel import Panel, Text, row, set_class, set_visible
from murmel.widgets.play import scenes
from murmel.widgets.setup_form import EXPERT, NOBODY, STAND_IN, SetupForm
from murmel.widgets.stepper.review import Look, ReviewBox
from murmel.widgets.stepper.stage import Stage, icon
from murmel.widgets.stepper.story import Story, players_of

# Milliseconds for which an event is on show: as a rule, and for a child who is in a hurry.
PACE, QUICK = 1400, 500
PLAYER_LABELS = {
    PERSON: N_("A person"),
    "random": N_("Computer: easy"),
    "greedy": N_("Computer: clever"),
    EXPERT: N_("Computer: expert"),
    NOBODY: N_("Nobody"),
}


class GameScreen(Panel):
    """The game for a child, who need not read: pictures, short sentences and one Throw button.

    edition: the board and sticks, as for `new_game`.
    steps: the address of a step-by-step page, to link to.

    The browser keeps the game and the one before it, so the screen opens where it was left.

    >>> import murmel
    >>> murmel.GameScreen(edition=murmel.Edition(apples=2))
    GameScreen()
    """

    _story: Story  # nothing is played ahead, and a person is asked once all is told

    def __init__(self, *, edition: Edition = DEFAULT_EDITION, steps: str = "") -> None:
        super().__init__()
        if not isinstance(steps, str):
            raise MurmelError(_("steps: give the page's address as a text."))
        self._moment, self._edition = 0, make_setup(edition=edition).edition
        self._is_telling = False  # whether an event is on show, until the browser's timer ends
        self._real_sticks = False
        self._kept = self._kept_before = ""  # this game and the one before, as saved games
        self._stage = Stage(self._hear)
        self._stand_in = Text().add_class("murmel-notice")
        self._faster = widgets.ToggleButton(description=_("Faster")).add_class("murmel-faster")
        self._by_hand = widgets.Checkbox(description=_("We throw real sticks"))
        self._back = self._button(_("Back to the game"), self._draw)
        self._before = self._button(_("Open the game before"), self._open_the_one_before)
        self._undo = self._button(_("Take back"), self._take_back).add_class("murmel-undo")
        self._to_the_end = self._button(_("Back to the end"), self._draw)
        again = self._button(_("Play again"), self._play_again, primary=True)
        start = self._button(_("Start the game"), self._start, primary=True)
        link = [widgets.HTML(tag("a", escape(_("Step by step")), href=steps))] if steps else []
        buttons = row(start.add_class("murmel-start"), self._back, self._before, *link)
        self._form, self._question = _form(self._edition, self._by_hand, buttons)
        self._review = ReviewBox(self._wiring, self._look_back)
        self._end = row(
            again.add_class("murmel-again"), self._to_the_end.add_class("murmel-to-end")
        )
        speaker = Markup(value=tag("button", class_="murmel-speaker", aria_label=_("Read aloud")))
        new = self._button(_("New game"), self._ask)
        tools = row(speaker, new, self._faster, self._undo, *link).add_class("murmel-play-tools")
        parts = [self._stage, self._end.add_class("murmel-play-end"), self._review, tools]
        self._table = widgets.Box(parts).add_class("murmel-play-table")
        for part in (self._question, self._table, self._back, self._before, self._stand_in):
            set_visible(part, False)
        self._keeper = Keeper("game", lambda kept: self._attempt(partial(self._greet, kept)))
        self._keeper_before = Keeper("game-before", self._offer_before)
        unseen = (assets("play/play", language()), self._keeper_before, self._keeper)
        self._lay_out(self._stand_in, self._question, self._table, *unseen)
        self.add_class("murmel-play")

    @property
    def notice(self) -> str:
        """The message or error that the widget shows, if any."""
        return super().notice or self._stand_in.text

    # Which game

    def _greet(self, kept: str) -> None:
        """Go on with the game that the browser has kept, or else ask for a new one."""
        if saved := _resumed(kept):
            self._begin(*saved)
            if saved.game.state.edition != self._edition:  # whoever names a board wants that one
                self._ask()
            return
        self._keeper.keep("")  # or each reload would tell of a damaged game again
        self._ask()
        if kept:
            raise MurmelError(_("The game that was kept here is damaged. Please start a new one."))

    def _offer_before(self, kept: str) -> None:
        self._kept_before = kept
        set_visible(self._before, bool(kept))

    def _put_aside(self) -> None:
        """A game in which no person has moved yet must not take the place of a real one."""
        if self._kept and self._persons_throws():
            self._keeper_before.keep(self._kept)
            self._offer_before(self._kept)

    def _persons_throws(self) -> list[int]:
        """How many moves came before each throw of a person."""
        states, people = self._story.as_seen().states[:-1], self._story.people
        return [n for n, state in enumerate(states) if state.awaits_throw and state.turn in people]

    def _ask(self) -> None:
        self._moment += 1  # the game waits: what it has begun comes too late
        set_visible(self._table, False)
        set_visible(self._question, True)

    def _start(self) -> None:
        game, players = self._form.new_game(), self._form.chosen_players()
        if PERSON not in players.values():
            raise MurmelError(_("Which marmot are you? Choose “A person” for it."))
        self._put_aside()
        self._begin(game, players, self._by_hand.value)

    def _play_again(self) -> None:
        if self._story.state.is_over:
            self._fill_form()
            self._start()

    def _open_the_one_before(self) -> None:
        if not (saved := _resumed(self._kept_before)):
            raise MurmelError(_("The game that was kept here is damaged. Please start a new one."))
        self._put_aside()
        self._begin(*saved)

    def _take_back(self) -> None:
        """The last throw that a person has entered, with all that followed."""
        if throws := self._persons_throws():
            self._begin(self._story.as_seen().branch(throws[-1]), self._story.players, True)

    def _begin(self, game: Game, players: Players | None, real_sticks: bool) -> None:
        """With real sticks, people enter their throws. The computer still makes its own."""
        self._story = Story(game, players_of(game, players), plays_ahead=False)
        self._is_telling, self._real_sticks = False, real_sticks
        self._story.go_to(self._story.last_step)
        self._fill_form()
        set_visible(self._back, True)
        self._draw()

    def _fill_form(self) -> None:
        setup = self._story.state.setup
        ours = make_setup(setup.variant, setup.marmots, self._edition)
        self._form.fill(ours, self._story.actual_players)
        self._by_hand.value = self._real_sticks

    # Playing

    @property
    def _person_is_next(self) -> bool:
        story = self._story
        return story.at_rest and not story.state.is_over and story.state.turn in story.people

    @property
    def _asks(self) -> bool:
        return self._person_is_next and not self._is_telling

    def _hear(self, message: dict[str, Any]) -> None:
        """A tap on Throw or on a choice, or else the browser's timer."""
        if not self._is_on(self._stage.moment):
            return
        choices, tapped = self._story.choices, message.get("choice")
        if not self._asks:
            if tapped is None and self._stage.pace:
                self._attempt(self._go_on)
        elif isinstance(tapped, int) and tapped in range(len(choices) or 1):
            if self._real_sticks and not choices:
                self._attempt(partial(self._enter, message.get("ticked")))
            else:
                self._attempt(partial(self._tell, choices[tapped] if choices else None))

    def _enter(self, ticked: object) -> None:
        match ticked:
            case [int(a), int(b)]:
                self._tell((a, b))
            case _:
                self._draw()  # under a new moment, or the same tap would not be sent again

    def _is_on(self, moment: int) -> bool:
        """Whether the screen still shows what it showed at that moment."""
        return 0 < moment == self._moment

    def _go_on(self) -> None:
        """An event's time is up: hand over to a person, or think, or tell the next one."""
        story = self._story
        if self._person_is_next or (story.at_rest and story.state.is_over):
            self._is_telling = False
            self._draw()
        elif story.choices:
            self._think()
        else:
            self._tell()

    def _think(self) -> None:
        """Thinking is a job of its own, so in a class it queues apart from the taps."""
        self._show(scenes.telling(self._story, is_thinking=True))
        moment = self._moment

        def choose() -> None:
            if self._is_on(moment):
                self._attempt(self._tell)

        if not SCREEN.get().later(0, choose):
            self._tell()

    def _tell(self, move: Move | None = None) -> None:
        """Show the next event. If the last move is told, it is the first of a new move."""
        story = self._story
        if story.at_rest:
            story.play(move)
        else:
            story.go_to(story.step + 1)
        while story.upcoming and not scenes.is_news(story.upcoming):
            story.go_to(story.step + 1)
        self._is_telling = True
        self._draw()

    def _draw(self) -> None:
        story = self._story
        self._kept = game_json(story.as_seen(), story.players, self._real_sticks).decode("ascii")
        self._keeper.keep(self._kept)
        has_ended = story.state.is_over and not self._is_telling
        if has_ended:
            self._show(scenes.ending(story))
            self._review.offer(story.as_seen(), story.people)
        else:
            if self._asks:
                self._show(scenes.asking(story, self._real_sticks))
            else:
                self._show(scenes.telling(story), self._pace())
            self._review.withdraw()
        self._form.withdraw_expert()
        self._stand_in.show(story.stand_in_note(_(PLAYER_LABELS[STAND_IN])))
        set_visible(self._stand_in, bool(self._stand_in.text))
        set_class(self._table, "murmel-ended", has_ended)
        set_visible(self._end, has_ended)
        set_visible(self._to_the_end, False)
        set_visible(self._faster, not has_ended)
        set_visible(self._undo, self._real_sticks)
        set_visible(self._question, False)
        set_visible(self._table, True)

    def _pace(self) -> int:
        """Even a person's own throw is on show for a moment, which outlasts a double tap."""
        leads_to_a_tap = self._person_is_next and isinstance(scenes.newest(self._story), Thrown)
        return QUICK if self._faster.value or leads_to_a_tap else PACE

    def _look_back(self, look: Look) -> None:
        self._show(scenes.looking_back(self._story, look))
        set_visible(self._to_the_end, True)
        self._stage.reveal(".murmel-play-scores")  # on a phone, the review is far below the board

    def _show(self, markup: str, pace: int = 0) -> None:
        self._moment += 1
        self._stage.show(markup, self._moment, pace, scenery(self._story.state.edition, language()))


def _form(edition: Edition, *rest: widgets.Widget) -> tuple[SetupForm, widgets.VBox]:
    """A child is asked only which game, and who plays. Returns the form, and its page."""
    games = [
        (_("Magic apple: the game for small children"), "magic_apple"),
        (_("Classic game: more rules, and more to think about"), "classic"),
    ]
    form = SetupForm(
        [(_(label), player) for player, label in PLAYER_LABELS.items()],
        variant=widgets.RadioButtons(options=games, description=_("Which game?")),
    )
    form.fill(make_setup("magic_apple", edition=edition), {RED: PERSON, GREEN: "random"})
    seats = [
        widgets.HBox([widgets.HTML(icon(shapes(art.marmot(colour)))), menu])
        for colour, menu in form.players.items()
    ]
    goal = _("Bring all the apples of your colour into your burrow.")
    page = [
        widgets.HTML(tag("h2", "Murmel Fiff") + tag("p", escape(goal))),
        form.variant.add_class("murmel-options"),
        widgets.HTML(tag("h3", escape(_("Who plays?")))),
        row(*seats).add_class("murmel-seats"),
        *rest,
        Text(edition_note(edition), small=True),
    ]
    return form, widgets.VBox(page).add_class("murmel-play-form")


def _resumed(kept: str) -> SavedGame | None:
    """The game that a browser has kept, if it is one that the form could have started."""
    try:
        saved = parse_saved(kept.encode("ascii", "replace"), "")
    except MurmelError:
        return None
    setup = saved.game.state.setup
    is_usual = saved.game.states[0] == new_game(setup.variant, setup.marmots, edition=setup.edition)
    return saved if is_usual and len(saved.players or ()) == len(setup.marmots) else None
