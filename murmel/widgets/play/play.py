"""The game's screen: it asks who plays, takes their taps, and plays for the computer."""

from collections.abc import Sequence
from functools import partial
from html import escape
from itertools import islice
from typing import Any

import ipywidgets as widgets

from murmel.draw.board import art
from murmel.draw.board.picture import board_svg, state_svg
from murmel.draw.board.scenery import lettered, scenery
from murmel.draw.board.svg import shapes, tag
from murmel.draw.narration import choice_label, narrate
from murmel.draw.words import edition_note, word
from murmel.game.edition import DEFAULT_EDITION, Edition
from murmel.game.events import Event, HadNoEffect, SharedSquare, Thrown, TurnPassed
from murmel.game.names import GREEN, RED, Colour
from murmel.game.play import Choice
from murmel.game.position import Position
from murmel.game.record import PERSON, Game, Players, game_json, parse_saved
from murmel.game.setup import make_setup
from murmel.game.state import new_game
from murmel.text import N_, MurmelError, _, language
from murmel.widgets.browser import SCREEN, assets
from murmel.widgets.keeper import Keeper
from murmel.widgets.panel import Panel, Text, row, set_class, set_visible
from murmel.widgets.setup_form import EXPERT, NOBODY, STAND_IN, SetupForm
from murmel.widgets.stepper.review import Look, ReviewBox
from murmel.widgets.stepper.stage import Stage, choice_icon, icon
from murmel.widgets.stepper.story import Story

# Milliseconds for which an event is on show: as a rule, and for a child who is in a hurry.
PACE, QUICK = 1400, 500
PLAYER_LABELS = {
    PERSON: N_("A person"),
    "random": N_("Computer: easy"),
    "greedy": N_("Computer: clever"),
    EXPERT: N_("Computer: expert"),
    NOBODY: N_("Nobody"),
}
AIMS = {
    "harvest": N_("Harvest: pick apples from the tree. Those of your colour are the best."),
    "trade": N_("Trade: bring all your apples into your burrow. The lightning takes you there."),
    "race": N_("Race: run once round the track, and be the first home with all your apples."),
    "roll": N_("The wand makes an apple fall. Roll all of yours once round the track."),
}
TASKS = {
    "move": N_("Tap a ringed square."),
    "swap": N_("Swap stacks: tap a ringed marmot."),
    "symbol": N_("The wand! Tap a symbol."),
    "slot": N_("Tap a ringed place for your top apple."),
    "claw": N_("Tap a ringed apple to take it."),
    "apple": N_("Tap a ringed apple to roll it."),
}
SYMBOL_HINTS = {
    "lightning": N_("All run home to store an apple"),
    "fiff": N_("Give your top apple to its owner"),
    "apple": N_("Move your top apple down"),
    "claw": N_("Take an apple"),
}
LINES = 4  # of what has happened: a slow reader can still see the last few


class GameScreen(Panel):
    """The game for a child. Nothing is played ahead, and a person is asked once all is told.

    steps: the address of the step-by-step view, if there is one.

    It shows nothing until the browser has said which game it has kept, if any.
    """

    _story: Story

    def __init__(self, steps: str = "", edition: Edition = DEFAULT_EDITION) -> None:
        super().__init__()
        self._moment, self._edition = 0, edition
        self._is_telling = False  # whether an event is on show, until the browser's timer ends
        self._stage = Stage(self._hear)
        self._stand_in = Text().add_class("murmel-notice")
        self._faster = widgets.ToggleButton(description=_("Faster"))
        self._back = self._button(_("Back to the game"), self._draw)
        self._again = self._button(_("Play again"), self._play_again, primary=True)
        self._to_the_end = self._button(_("Back to the end"), self._draw, primary=True)
        link = [widgets.HTML(tag("a", escape(_("Step by step")), href=steps))] if steps else []
        start = self._button(_("Start the game"), self._start, primary=True)
        self._form, self._question = _form(edition, row(start, self._back, *link))
        self._review = ReviewBox(self._wiring, self._look_back)
        self._end = widgets.VBox([row(self._again, self._to_the_end), self._review])
        tools = row(self._button(_("New game"), self._ask), self._faster, *link)
        self._table = widgets.Box(
            [
                self._stage,
                self._end.add_class("murmel-play-end"),
                tools.add_class("murmel-play-tools"),
            ]
        ).add_class("murmel-play-table")
        for part in (self._question, self._table, self._back, self._stand_in):
            set_visible(part, False)
        self._keeper = Keeper("game", lambda kept: self._attempt(partial(self._greet, kept)))
        self._lay_out(
            assets("play/play"), self._stand_in, self._question, self._table, self._keeper
        )
        self.add_class("murmel-play")

    @property
    def notice(self) -> str:
        """The message or error that the widget shows, if any."""
        return super().notice or self._stand_in.text

    def _greet(self, kept: object) -> None:
        """Go on with the game that the browser has kept, or else ask for a new one."""
        if kept and (resumed := _resumed(kept)):
            self._begin(*resumed)
            return
        self._keep("")  # or each reload would tell of a damaged game again
        self._ask()
        if kept:
            raise MurmelError(_("The game that was kept here is damaged. Please start a new one."))

    def _ask(self) -> None:
        self._moment += 1  # the game waits: what it has begun comes too late
        set_visible(self._table, False)
        set_visible(self._question, True)

    def _start(self) -> None:
        game, players = self._form.new_game(), self._form.chosen_players()
        if PERSON not in players.values():
            raise MurmelError(_("Which marmot are you? Choose “A person” for it."))
        self._begin(game, players)

    def _play_again(self) -> None:
        self._form.fill(self._story.state.setup, self._story.actual_players)
        self._start()

    def _begin(self, game: Game, players: Players) -> None:
        self._story, self._is_telling = Story(game, players, plays_ahead=False), False
        self._story.go_to(self._story.last_step)
        self._form.fill(game.state.setup, self._story.actual_players)
        set_visible(self._back, True)
        self._draw()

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
        if self._asks:
            if isinstance(tapped, int) and tapped in range(len(choices) or 1):
                self._attempt(partial(self._tell, choices[tapped] if choices else None))
        elif tapped is None and self._stage.pace:
            self._attempt(self._go_on)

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
        self._show(_playing(self._story, self._is_telling, asks=False, is_thinking=True))
        moment = self._moment

        def choose() -> None:
            if self._is_on(moment):
                self._attempt(self._tell)

        if not SCREEN.get().later(0, choose):
            self._tell()

    def _tell(self, choice: Choice | None = None) -> None:
        """Show the next event. If the last move is told, it is the first of a new move."""
        story = self._story
        if story.at_rest:
            story.play(choice)
        else:
            story.go_to(story.step + 1)
        while story.upcoming and not _is_news(story.upcoming):
            story.go_to(story.step + 1)
        self._is_telling = True
        self._draw()

    def _draw(self) -> None:
        story = self._story
        self._keep(game_json(story.as_seen(), story.players).decode("ascii"))
        has_ended = story.state.is_over and not self._is_telling
        if has_ended:
            self._show(_ending(story))
            self._review.offer(story.as_seen(), story.people)
        else:
            self._show(_playing(story, self._is_telling, self._asks), self._pace())
            self._review.withdraw()
        self._form.withdraw_expert()
        self._stand_in.show(story.stand_in_note(_(PLAYER_LABELS[STAND_IN])))
        set_visible(self._stand_in, bool(self._stand_in.text))
        set_class(self._table, "murmel-ended", has_ended)
        set_visible(self._end, has_ended)
        set_visible(self._faster, not has_ended)
        set_visible(self._again, True)
        set_visible(self._to_the_end, False)
        set_visible(self._question, False)
        set_visible(self._table, True)

    def _pace(self) -> int:
        """Even a person's own throw is on show for a moment, which outlasts a double tap."""
        if self._asks:
            return 0
        leads_to_a_tap = self._person_is_next and isinstance(_news(self._story.told, 1)[0], Thrown)
        return QUICK if self._faster.value or leads_to_a_tap else PACE

    def _look_back(self, look: Look) -> None:
        self._show(looking_back(self._story.as_seen(), look.moves))
        set_visible(self._again, False)
        set_visible(self._to_the_end, True)
        self._stage.reveal(".murmel-play-who")  # on a phone, the review is far below the board

    def _show(self, markup: str, pace: int = 0) -> None:
        self._moment += 1
        self._stage.show(markup, self._moment, pace, scenery(self._story.state.edition, language()))

    def _keep(self, game: str) -> None:
        self._keeper.keep(game)


def _form(edition: Edition, buttons: widgets.Widget) -> tuple[SetupForm, widgets.VBox]:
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
        buttons,
        Text(edition_note(edition), small=True),
    ]
    return form, widgets.VBox(page).add_class("murmel-play-form")


def _resumed(kept: object) -> tuple[Game, Players] | None:
    """The game that a browser has kept, if it is one that the form could have started."""
    try:
        game, players, _real_sticks = parse_saved(str(kept).encode("ascii", "replace"), "")
        setup = game.state.setup
        is_usual = game.states[0] == new_game(setup.variant, setup.marmots, edition=setup.edition)
    except MurmelError:
        return None
    if is_usual and players and len(players) == len(setup.marmots):
        return game, players
    return None


def _is_news(event: Event) -> bool:
    """False for the events that a child would only wait through."""
    if isinstance(event, HadNoEffect):
        return event.symbol is not None
    return not isinstance(event, TurnPassed | SharedSquare)


def _news(events: Sequence[Event], most: int | None = None) -> list[Event]:
    """Those of the events that are news; of more than `most`, the last."""
    return list(islice(filter(_is_news, reversed(events)), most))[::-1]


# What the players see: the board, and beside it a few words and the buttons


def _playing(story: Story, is_telling: bool, asks: bool, is_thinking: bool = False) -> str:
    state, people, news = story.state, story.people, _news(story.told, LINES)
    mover = story.mover if is_telling else state.turn
    choices = state.choices() if asks else ()
    event = news[-1] if is_telling or choices else None
    position = event.after if event else state.position
    board = board_svg(position, state.last_throw, {}, choices, event)
    if len(people) == 1:
        heading = _heading(people[0], _("You are {who}", who=word(people[0])))
    else:
        heading = _heading(mover, _("Now it is {who}'s turn.", who=word(mover)))
    if asks:
        task = _(TASKS[choices[0].kind]) if choices else _("Your turn! Tap Throw.")
    elif is_thinking:
        task = _("{who} is thinking…", who=word(mover))
    else:
        task = "" if mover in people else _("{who} is playing…", who=word(mover))
    # Throw never leaves its place, so a tap too many cannot land on a choice.
    use = {"data_choice": 0} if asks and not choices else {"aria_disabled": "true"}
    throw = tag("button", escape(_("Throw")), class_="murmel-next", data_colour=mover, **use)
    kind = "murmel-play-task murmel-asked" if asks else "murmel-play-task"
    words = _news_html(news, _(AIMS[position.scene]))
    words += tag("p", escape(task), class_=kind, role="status")
    buttons = "".join(_button(n, choice, position) for n, choice in enumerate(choices))
    beside = heading + throw + _part("words", words) + _part("choices", buttons)
    return _part("board", board) + beside


def _ending(story: Story) -> str:
    winner = story.state.winner
    assert winner
    cheer = _("You win!") if story.people == [winner] else _("{who} wins!", who=word(winner))
    words = _status(_news(story.told, 1))
    return _part("board", state_svg(story.state)) + _heading(winner, cheer) + words


def looking_back(game: Game, moves: int) -> str:
    """The position after so many moves. An open choice is ringed."""
    state, throws = game.states[moves], game.branch(moves).throws
    title = _("Looking back: throw {n} of {all}", n=throws, all=game.throws)
    board = state_svg(state, choices=state.choices())
    return (
        tag("div", board, class_="murmel-play-board murmel-past")
        + _heading(game.states[max(0, moves - 1)].turn, title)
        + _status(_news(state.events))
    )


def _part(name: str, content: str) -> str:
    return tag("div", content, class_=f"murmel-play-{name}")


def _heading(colour: Colour, words: str) -> str:
    picture = icon(lettered("marmot", colour))
    return tag("h2", picture + escape(words), class_="murmel-play-who", data_colour=colour)


def _news_html(news: Sequence[Event], aim: str) -> str:
    """The newest line always shows. Over it stands as much of the rest as there is room for."""
    *earlier, newest = [escape(narrate(event)) for event in news] or [""]
    lines = "".join(tag("p", line) for line in reversed(earlier))
    rest = _part("earlier", lines + tag("p", escape(aim), class_="murmel-play-aim"))
    return rest + tag("p", newest, class_="murmel-play-newest", aria_live="polite")


def _status(news: Sequence[Event]) -> str:
    return _part("words", tag("p", escape(" ".join(map(narrate, news))), role="status"))


def _button(index: int, choice: Choice, position: Position) -> str:
    label = escape(choice_label(choice, position, {}))
    if choice.kind == "symbol":
        label += tag("small", escape(_(SYMBOL_HINTS[choice.value])))
    return tag("button", choice_icon(choice, position) + tag("span", label), data_choice=index)
