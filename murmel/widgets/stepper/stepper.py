"""A whole game on screen, one event at a time."""

from collections.abc import Mapping
from typing import Any

import ipywidgets as widgets

from murmel.draw.board.phase_graph import phase_graph_svg
from murmel.draw.board.picture import board_svg
from murmel.draw.board.scenery import scenery
from murmel.draw.board.timeline import timeline_svg
from murmel.draw.narration import face_label
from murmel.draw.rule_book import RULES, rule_title
from murmel.files import free_path
from murmel.game import events
from murmel.game.examples import rule_example
from murmel.game.record import Game, Move
from murmel.game.story import Story
from murmel.game.switches import is_wanted
from murmel.text import MurmelError, _, brief, language, pick
from murmel.widgets.panel import Panel, Text, folded, row, set_visible
from murmel.widgets.stepper import desk
from murmel.widgets.stepper.odds import Odds
from murmel.widgets.stepper.screen import Screen
from murmel.widgets.stepper.setup_form import SetupForm
from murmel.widgets.stepper.shelf import PERSON, Players, Shelf, players_of, strategies_of

FILE_NAME = "murmel-game.json"


class Stepper(Panel):
    """A game on screen, one event at a time, each with a sentence and its rule.

    seed: fixes the throws. None draws a fresh one.
    game: a `Game` to look through, in place of a seed and a set-up.
    players: "person", "random" or "greedy" by colour. By default a person plays the first marmot,
        and the computer plays the others at random.
    files: with False, games are saved by download only. Save never overwrites a file.
    chances: the chances to win are "offered" by a tick box, "shown" from the start, or "never".
    new_game_arguments: the set-up, as for `new_game`.

    Next throws, or chooses at random, for a person who has not. Going back and choosing otherwise
    starts a branch; the newest 30 games and branches are kept.

    >>> import murmel
    >>> stepper = murmel.Stepper(seed=3, players={"red": "person", "blue": "greedy"})
    >>> stepper.narration
    'Red starts. Press Next to throw the sticks.'
    """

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
        chosen = players_of(_checked(game), players)
        super().__init__()
        self._moment = 0
        self._playing = False
        self._build(
            is_wanted(files, "files"), pick(chances, ("offered", "shown", "never"), "chances")
        )
        self._add(Story(game, strategies_of(chosen)), chosen)

    @property
    def game(self) -> Game:
        """A copy of the game, up to the throw or choice on screen."""
        return self._story.so_far()

    @property
    def narration(self) -> str:
        """The sentence on screen."""
        return desk.narration(self._story, self._waits_for_sticks())

    def show_game(self, game: Game) -> None:
        """Show another game from its start. The one before stays in the list of games."""
        self._add(Story(_checked(game)), players_of(game))

    def show_rule(self, rule: str) -> None:
        """Jump to a game in which the next step applies this rule, such as "T5"."""
        rule = pick(rule, RULES, "rule")
        story = rule_example(rule, self._story.state.setup)
        self._add(story, players_of(story.so_far()), rule_title(rule))
        self._say(_("Press Next to see the rule {rule}.", rule=rule_title(rule)))

    def _build(self, files: bool, chances: str) -> None:
        self._board = Screen(self._hear).add_class("murmel-board")
        self._below = Screen(self._hear)
        self._narration = Text().add_class("murmel-narration")
        self._phases, self._timeline = (widgets.HTML().add_class("murmel-strip") for _n in "12")
        self._odds = Odds()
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
        self._faces = [widgets.Dropdown(description=_("Stick {stick}", stick=s)) for s in "AB"]
        self._hand = widgets.VBox([*self._faces, self._button(_("Enter this throw"), self._enter)])
        self._form = SetupForm(self._button(_("Start a new game"), self._new_game, primary=True))

        self._watch([self._slider], lambda: self._go(self._slider.value))
        self._watch([self._games], lambda: self._turn_to(self._games.value))
        self._watch([self._rules], self._pick_rule)
        self._watch([self._by_hand, self._with_odds, self._speed], self._draw)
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
        beside = widgets.VBox([steps, leaps, self._narration, self._hand, self._below, self._frame])
        keeping = [
            *([self._button(_("Save"), self._save)] if files else []),
            self._button(_("Download"), self._download_game),
            self._upload(_("Open a saved game"), ".json", self._load),
            Text(_("Files over 10 MB do not arrive; a saved game is far smaller."), small=True),
        ]
        # Nothing that grows stands over the slider, Next, or the box that makes it grow.
        board = widgets.VBox([self._board, self._slider]).add_class("murmel-board-side")
        self.children = (
            widgets.HBox([board, beside.add_class("murmel-desk")]).add_class("murmel-table-top"),
            self._phases,
            row(self._by_hand, self._with_odds, self._speed),
            self._odds,
            self._timeline,
            row(self._rules, self._games),
            folded(_("Set up a game"), self._form),
            folded(_("Save or open a game"), row(*keeping)),
        )

    # Moving through the game

    def _go(self, step: int) -> None:
        self._playing = False
        self._story.go_to(step)
        self._draw()

    def _next(self) -> None:
        story = self._story
        if story.step == story.last_step:
            self._say(_("This game goes no further. Go back, or set up a new one."))
        elif self._waits_for_sticks() and not story.in_the_past:
            self._say(_("The computer threw for you. Press Back to enter your own throw."))
        self._go(story.step + 1)

    def _leap(self, kind: type[events.Event]) -> None:
        self._story.go_on_to(kind)
        self._go(self._story.step)

    def _play_or_pause(self) -> None:
        self._playing = not self._playing
        self._draw()

    def _hear(self, message: dict[str, Any]) -> None:
        """A click on a choice, or the browser's timer while the game plays itself."""
        choices = self._story.state.choices() if self._may_choose() else ()
        if "choice" not in message and self._playing:
            self._story.go_to(self._story.step + 1)
            self._attempt(self._draw)
        elif message.get("choice") in range(len(choices)):
            self._attempt(lambda: self._move(choices[int(message["choice"])]))

    def _enter(self) -> None:
        if not self._waits_for_sticks():
            raise MurmelError(_("This throw is not finished yet. Press Next first."))
        self._move((self._faces[0].value, self._faces[1].value))

    def _move(self, move: Move) -> None:
        story = self._story.play(move)
        if story is self._story:
            self._draw()
        else:
            label = _("branch at step {n}", n=story.step)
            self._add(story, self._games.players, label)
            self._say(_("This is a new branch. The old one is under “Games and branches”."))

    def _waits_for_sticks(self) -> bool:
        return self._by_hand.value and self._story.at_rest and self._story.state.awaits_throw

    def _waits_for_person(self) -> bool:
        story = self._story
        person = self._by_hand.value or self._games.players[story.state.turn] == PERSON
        return person and story.at_rest and bool(story.state.choices())

    def _may_choose(self) -> bool:
        story = self._story
        looking_back = story.at_rest and story.in_the_past and bool(story.state.choices())
        return looking_back or self._waits_for_person()

    # Other games

    def _add(self, story: Story, players: Players, label: str = "") -> None:
        with self._setting_controls():
            self._games.add(story, players, label)
        self._turn_to(story)

    def _turn_to(self, story: Story) -> None:
        self._story, self._playing = story, False
        edition = story.state.edition
        with self._setting_controls():
            self._form.fill(story.so_far(), self._games.players)
            for menu, stick in zip(self._faces, (edition.stick_a, edition.stick_b), strict=True):
                menu.options = [(face_label(face), n) for n, face in enumerate(stick)]
                menu.value = 0
        self._draw()

    def _new_game(self) -> None:
        players = self._form.chosen_players()
        self._add(Story(self._form.new_game(self.game), strategies_of(players)), players)

    def _change_players(self) -> None:
        """A person and the computer can take over from each other in mid-game."""
        players = self._games.players
        players |= {c: name for c, name in self._form.chosen_players().items() if c in players}
        self._story.change_players(strategies_of(players))
        self._draw()

    def _pick_rule(self) -> None:
        rule = self._rules.value
        with self._setting_controls():
            self._rules.value = ""
        self.show_rule(rule)

    def _save(self) -> None:
        path = free_path(FILE_NAME)
        self._story.as_seen().save(path)
        self._say(_("Saved as {path}.", path=path.absolute()))

    def _download_game(self) -> None:
        from murmel.game.saved import game_json

        self._download(FILE_NAME, game_json(self._story.as_seen()))

    def _load(self, files: dict[str, bytes]) -> None:
        from murmel.game.saved import parse_game

        for name, content in files.items():
            game = parse_game(content, name)
            story = Story(game)
            story.go_to_move(len(game.moves))
            self._add(story, players_of(game), name[:40])

    def _draw(self) -> None:
        story, may_choose = self._story, self._may_choose()
        position, state = story.position, story.state
        self._moment += 1
        self._playing &= story.step < story.last_step
        waiting = self._waits_for_person() or self._waits_for_sticks()
        pace = self._speed.value if self._playing and not waiting else 0
        choices = state.choices() if may_choose else ()
        with self._as_built():
            board = board_svg(position, state.last_throw, story.names, choices, story.event)
        self._board.show(board, self._moment, pace, scenery(state.edition, language()))
        self._narration.value = desk.narration_html(story, self._waits_for_sticks())
        self._play_button.description = _("Pause") if self._playing else _("Play")
        with self._setting_controls(), self._slider.hold_sync():
            self._slider.max = story.last_step
            self._slider.value = story.step
        self._phases.value = phase_graph_svg(state.setup, position.phase)
        self._timeline.value = timeline_svg(story.positions())
        set_visible(self._hand, self._waits_for_sticks())
        worths = {}
        try:
            if self._with_odds.value:
                worths = self._odds.show(story)
            else:
                set_visible(self._odds, False)
        finally:
            below = desk.choices_html(story, may_choose, worths) + desk.rule_html(story)
            self._below.show(below, self._moment)


def _checked(game: Game) -> Game:
    if not isinstance(game, Game):
        raise MurmelError(
            _(
                "game: {given} is not a Game. Use Game(), replay() or load_game().",
                given=brief(game),
            )
        )
    return game
