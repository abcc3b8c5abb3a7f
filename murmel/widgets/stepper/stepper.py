"""A whole game on screen, one event at a time."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import ipywidgets as widgets

from murmel.draw.board.phase_graph import phase_graph_svg
from murmel.draw.board.picture import board_svg
from murmel.draw.board.scenery import scenery
from murmel.draw.board.svg import tag
from murmel.draw.board.timeline import timeline_svg
from murmel.draw.narration import name_of
from murmel.draw.rule_book import RULES, rule_title
from murmel.game import events
from murmel.game.examples import rule_example
from murmel.game.names import Colour, Phase
from murmel.game.record import Game, Move, check_game
from murmel.game.saved import PERSON, Players, parse_saved
from murmel.game.setup import Setup
from murmel.game.story import Slow, Story
from murmel.game.switches import is_wanted
from murmel.text import MurmelError, _, language, listing, ngettext, pick
from murmel.widgets.panel import Panel, Text, row, set_range, set_visible
from murmel.widgets.stepper import desk, keeping
from murmel.widgets.stepper.drawers import Drawers
from murmel.widgets.stepper.hand import Hand
from murmel.widgets.stepper.odds import Odds
from murmel.widgets.stepper.review import ReviewBox
from murmel.widgets.stepper.screen import Screen
from murmel.widgets.stepper.setup_form import SetupForm
from murmel.widgets.stepper.shelf import Shelf, players_of, strategies_of

AT_ONCE = 1  # milliseconds between the pieces of a leap


class Stepper(Panel):
    """A game on screen, one event at a time, each with a sentence and its rule.

    seed: fixes the throws. None draws a fresh one.
    game: a `Game` to look through, in place of a seed and a set-up.
    players: "person", "random", "greedy" or "expert" by colour. By default a person plays the first
        marmot, and the computer plays the others at random.
    files: with False, games are saved by download only. Save never overwrites a file.
    chances: the chances to win are "offered" by a tick box, "shown" from the start, or "never".
        Unless it is "never", the end of a game offers its review: was it luck?
    new_game_arguments: the set-up, as for `new_game`.

    Next chooses at random for a person who has not, and says so. With real sticks, people make
    every throw and choice. Going back and choosing otherwise starts a branch; the newest 30 games
    and branches are kept. Save writes the game up to the throw or choice on screen.

    >>> import murmel
    >>> stepper = murmel.Stepper(seed=3, players={"red": "person", "blue": "greedy"})
    >>> stepper.narration
    'Red starts. Press Next to throw the sticks.'
    """

    _story: Story  # on show
    _own: Story  # the last on show that was no rule's example; the forms are about this one

    def __init__(
        self,
        seed: int | None = None,
        *,
        game: Game | None = None,
        players: Mapping[str, str] | None = None,
        files: bool = True,
        chances: str = "offered",
        **new_game_arguments: Any,
    ) -> None:
        if game is None:
            game = Game(seed, **new_game_arguments)
        elif seed is not None or new_game_arguments:
            raise MurmelError(_("A game brings its own seed and set-up. Give it alone."))
        chosen = players_of(check_game(game), players)
        super().__init__()
        self._moment = 0
        self._playing = False
        self._leaping: type[events.Event] | None = None  # where Play is to stop, if it is a leap
        self._chosen_for: set[Colour] = set()
        self._build(
            is_wanted(files, "files"), pick(chances, ("offered", "shown", "never"), "chances")
        )
        self._start(game, chosen)

    @property
    def game(self) -> Game:
        """A copy of the game, up to the throw or choice on screen."""
        return self._story.so_far()

    @property
    def narration(self) -> str:
        """The sentence on screen."""
        return desk.narration(self._story)

    @property
    def notice(self) -> str:
        """The message or error that the widget shows, if any."""
        return super().notice or self._drawers.reply.text

    def show_game(self, game: Game) -> None:
        """Show another game from its start. The one before stays in the list of games."""
        self._start(game, players_of(check_game(game)), self._own.real_sticks)
        self._show_table()

    def show_rule(self, rule: str) -> None:
        """Jump to a game in which the next step applies this rule, such as "T5"."""
        rule = pick(rule, RULES, "rule")
        story = rule_example(rule, self._own.state.setup)
        with self._setting_controls():
            self._games.add_example(story, players_of(story.so_far()), rule_title(rule))
        self._turn_to(story)
        self._show_table()
        self._say(_("Press Next to see the rule {rule}.", rule=rule_title(rule)))

    def _build(self, files: bool, chances: str) -> None:
        self._board = Screen(self._hear).add_class("murmel-board")
        self._below = Screen(self._hear)
        self._reveal = self._below.reveal
        self._narration = Text().add_class("murmel-narration")
        self._phases, self._timeline = (widgets.HTML().add_class("murmel-strip") for _n in "12")
        self._odds = Odds().add_class("murmel-odds")
        self._review = ReviewBox(self._wiring._replace(attempt=self._work_on_review), self._visit)
        self._play_button = self._button(_("Play"), self._play_or_pause)
        self._slider = widgets.IntSlider(description=_("Step")).add_class("murmel-steps")
        self._games = Shelf()
        self._rules = widgets.Dropdown(
            description=_("Show me this rule"),
            options=[("…", ""), *((rule_title(rule), rule) for rule in RULES)],
        )
        self._by_hand = widgets.Checkbox(description=_("We throw real sticks"))
        self._with_odds = widgets.Checkbox(
            chances == "shown",
            description=_("Show the chances to win"),
            disabled=chances == "never",
        )
        set_visible(self._with_odds, chances != "never")
        self._speed = widgets.Dropdown(
            description=_("Speed of Play"),
            options=[(_("slow"), 3000), (_("medium"), 1400), (_("fast"), 300)],
            value=1400,
        )
        self._hand = Hand(self._button(_("Enter this throw"), self._enter))
        self._return = self._button(_("Back to our game"), lambda: self._pick(self._own))
        start = self._button(_("Start a new game"), lambda: answer(self._new_game), primary=True)
        self._form = SetupForm(start)

        self._watch([self._slider], lambda: self._go(self._slider.value))
        self._watch([self._games], lambda: self._pick(self._games.value))
        self._watch([self._rules], self._pick_rule)
        self._watch([self._by_hand], self._change_sticks)
        self._watch([self._with_odds], self._toggle_odds)
        self._watch([self._speed], self._draw)
        self._watch([*self._form.players.values()], self._change_players)

        steps = row(
            self._button(_("Back"), lambda: self._go(self._story.step - 1)),
            self._button(_("Next"), self._next, primary=True).add_class("murmel-next"),
            self._play_button,
        )
        leaps = row(
            self._button(_("Next turn"), lambda: self._leap(events.TurnPassed)),
            self._button(_("Next phase"), lambda: self._leap(events.PhaseChanged)),
        )
        told = [self._narration, self._hand, self._below, self._frame]
        beside = widgets.VBox([steps, leaps, *told, self._return, self._games])
        file_buttons = row(
            *([self._button(_("Save"), lambda: answer(self._save))] if files else []),
            self._button(_("Download"), lambda: answer(self._download_game)),
            self._upload(_("Open a saved game"), ".json", lambda f: answer(lambda: self._load(f))),
            Text(_("Files over 10 MB do not arrive; a saved game is far smaller."), small=True),
        )
        forms = {_("Set up a game"): self._form, _("Save or open a game"): file_buttons}
        self._drawers = Drawers(forms, self._reveal)
        answer = self._drawers.answer
        # Nothing grows over the slider, Next, or the box that makes it grow, unless it is unfolded.
        board = widgets.VBox([self._board, self._slider]).add_class("murmel-board-side")
        self.children = (
            row(self._rules, self._by_hand, *self._drawers.handles).add_class("murmel-tools"),
            self._drawers,
            widgets.HBox([board, beside.add_class("murmel-desk")]).add_class("murmel-table-top"),
            *([self._review] if chances != "never" else []),
            self._phases,
            row(self._with_odds, self._speed),
            self._odds,
            self._timeline,
        )

    # Moving through the game

    def _go(self, step: int) -> None:
        self._playing, self._leaping = False, None
        self._advance(step)
        self._draw()

    def _advance(self, step: int) -> None:
        """Go there, and own up to the choices that were made for people on the way."""
        story, earlier = self._story, self._chosen_for if self._leaping else set()
        self._chosen_for = earlier | story.go_to(step)
        people = [c for c in self._people() if c in self._chosen_for]
        if who := listing(name_of(colour, story.names) for colour in people):
            self._say(
                _("The computer chose at random for {who}. Go back to choose yourself.", who=who)
            )

    def _visit(self, moves: int) -> None:
        self._story.go_to_move(moves)
        self._go(self._story.step)
        self._show_table()

    def _next(self) -> None:
        self._say_why_not()
        self._go(self._story.step + 1)

    def _leap(self, kind: type[events.Event]) -> None:
        """A slow player's choices come one by one. So the browser asks for the rest of the leap."""
        self._say_why_not()
        story = self._story
        self._advance(story.next_step_with(kind))
        self._playing = not isinstance(story.event, kind) and self._is_slow_at_turn()
        self._leaping = kind if self._playing else None
        self._draw()

    def _say_why_not(self) -> None:
        story = self._story
        if story.awaits_entry and story.state.choices():
            self._say(_("Make this choice first. With real sticks, the computer makes none."))
        elif story.awaits_entry:
            self._say(_("Throw the real sticks, and press “Enter this throw”."))
        elif story.step == story.last_step:
            self._say(_("This game goes no further. Go back, or set up a new one."))

    def _play_or_pause(self) -> None:
        self._playing, self._leaping = not self._playing, None
        self._draw()

    def _play_on(self) -> None:
        if self._leaping:
            self._leap(self._leaping)
        else:
            self._advance(self._story.step + 1)
            self._draw()

    def _hear(self, message: dict[str, Any]) -> None:
        """A click on a choice, or the browser's timer while the game plays itself."""
        choices = self._story.state.choices() if self._may_choose() else ()
        if "choice" not in message and self._playing:
            self._attempt(self._play_on)
        elif message.get("choice") in range(len(choices)):
            self._attempt(lambda: self._move(choices[int(message["choice"])]))

    def _enter(self) -> None:
        if not desk.waits_for_sticks(self._story):
            raise MurmelError(_("This throw is not finished yet. Press Next first."))
        self._move(self._hand.faces)

    def _move(self, move: Move) -> None:
        self._follow(self._story.play(move))

    def _follow(self, story: Story) -> None:
        """Show the story, which is the one on show or a new branch of it."""
        if story is self._story:
            self._draw()
            return
        players = self._games.players(self._story)
        with self._setting_controls():
            if self._games.shows_example:
                self._games.add_example(story, players, self._games.label)
            else:
                self._games.add(story, players, _("branch at step {n}", n=story.step))
                self._say(_("This is a new branch. The old one is under “Games and branches”."))
        self._turn_to(story)

    def _is_slow_at_turn(self) -> bool:
        story = self._story
        is_slow = isinstance(story.strategies.get(story.state.turn), Slow)
        return is_slow and bool(story.state.choices()) and not story.real_sticks

    def _people(self) -> list[Colour]:
        players = self._games.players(self._story)
        return [c for c, player in players.items() if player == PERSON or self._story.real_sticks]

    def _waits_for_person(self) -> bool:
        story = self._story
        return story.state.turn in self._people() and story.at_rest and bool(story.state.choices())

    def _may_choose(self) -> bool:
        story = self._story
        looking_back = story.at_rest and story.in_the_past and bool(story.state.choices())
        return looking_back or self._waits_for_person()

    # Other games

    def _start(
        self,
        game: Game,
        players: Players,
        real_sticks: bool = False,
        step: int = 0,
        label: str = "",
    ) -> None:
        story = Story(game, strategies_of(players, self._say), real_sticks)
        story.go_to(step)
        with self._setting_controls():
            self._games.add(story, players, label)
            self._form.fill(game, players)
        self._turn_to(story)

    def _pick(self, story: Story) -> None:
        """Turn to one of the kept games. What was typed into the form outlasts an example."""
        with self._setting_controls():
            self._games.value = story
            if not self._games.shows_example and story is not self._own:
                self._form.fill(story.so_far(), self._games.players(story))
        self._turn_to(story)
        self._show_table()

    def _turn_to(self, story: Story) -> None:
        self._story, self._playing, self._leaping = story, False, None
        is_example = self._games.shows_example
        if not is_example:
            self._own = story
        with self._setting_controls():
            self._by_hand.value = story.real_sticks
        self._hand.offer(story.state.edition)
        self._review.offer(None)
        set_visible(self._return, is_example)
        self._draw()

    def _show_table(self) -> None:
        """Bring the board into sight, wherever the control was that changed it."""
        self._drawers.shut()
        self._reveal(".murmel-table-top")

    def _new_game(self) -> None:
        game = self._form.new_game(self._own.so_far())
        self._start(game, self._form.chosen_players(), self._by_hand.value or self._own.real_sticks)
        self._show_table()

    def _change_players(self) -> None:
        """A person and the computer can take over from each other in mid-game."""
        players = self._games.players(self._own)
        players |= {c: name for c, name in self._form.chosen_players().items() if c in players}
        self._own.change_players(strategies_of(players, self._say))
        self._draw()

    def _change_sticks(self) -> None:
        self._follow(self._story.change_sticks(self._by_hand.value))
        self._reveal(".murmel-table-top")

    def _toggle_odds(self) -> None:
        self._draw()
        if self._with_odds.value:
            self._reveal(".murmel-odds")

    def _pick_rule(self) -> None:
        rule = self._rules.value
        with self._setting_controls():
            self._rules.value = ""
        self.show_rule(rule)

    def _save(self) -> str:
        return keeping.save(self._own, self._games.players(self._own))

    def _download_game(self) -> str:
        return keeping.hand_over(self._own, self._games.players(self._own), self._download)

    def _load(self, files: dict[str, bytes]) -> None:
        for name, content in files.items():
            game, players, real_sticks = parse_saved(content, name)
            self._start(game, players_of(game, players), real_sticks, len(game.events), name[:40])
        self._show_table()

    def _draw(self) -> None:
        story, may_choose = self._story, self._may_choose()
        position, state = story.position, story.state
        self._moment += 1
        self._playing &= story.step < story.last_step or story.awaits_entry
        choices = state.choices() if may_choose else ()
        with self._as_built():
            board = board_svg(position, state.last_throw, story.names, choices, story.event)
        board += tag(
            "div", ngettext("{n} throw", "{n} throws", story.throws), class_="murmel-throws"
        )
        # The slider goes first: it makes the browser lay out all that has changed so far.
        with self._setting_controls():
            set_range(self._slider, story.step, story.last_step)
        self._slider.disabled = not story.last_step
        self._board.show(board, self._moment, self._pace(), scenery(state.edition, language()))
        self._narration.value = desk.narration_html(story)
        self._play_button.description = _("Pause") if self._playing else _("Play")
        self._phases.value = _phases_svg(state.setup, position.phase, language())
        self._timeline.value = timeline_svg(story.positions())
        set_visible(self._hand, desk.waits_for_sticks(story))
        worths = {}
        try:
            if self._with_odds.value and not self._leaping:
                worths = self._odds.show(story)
            elif not self._with_odds.value:
                set_visible(self._odds, False)
        finally:
            below = desk.choices_html(story, may_choose, worths) + desk.rule_html(story)
            self._below.show(below, self._moment)
        self._offer_review()

    def _offer_review(self) -> None:
        """It stays when the user goes back, and returns with its game."""
        story = self._story
        if story.was_seen_to_its_end and self._review in self.children:
            self._review.offer(story.as_seen(), self._people())
            if story.step == story.last_step:
                self._reveal(".murmel-review > button")

    def _work_on_review(self, work: Callable[[], object]) -> None:
        """The review grows under the board, and must not do so out of sight."""
        self._attempt(work)
        self._reveal(".murmel-review")

    def _pace(self) -> int:
        """Milliseconds until the browser asks for the next step; 0 for never."""
        if not self._playing or self._waits_for_person() or desk.waits_for_sticks(self._story):
            return 0
        return AT_ONCE if self._leaping else self._speed.value


@lru_cache(maxsize=16)
def _phases_svg(setup: Setup, phase: Phase, _language: str) -> str:
    return phase_graph_svg(setup, phase)
