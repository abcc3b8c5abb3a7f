"""A whole game on screen, one event at a time."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import ipywidgets as widgets

from murmel.chance import compiled
from murmel.draw.board.phase_graph import phase_graph_svg
from murmel.draw.board.picture import board_svg
from murmel.draw.board.scenery import scenery
from murmel.draw.board.svg import tag
from murmel.draw.board.timeline import timeline_svg
from murmel.draw.narration import face_label, name_of
from murmel.draw.rule_book import RULES, rule_title
from murmel.files import free_path, write_bytes
from murmel.game import events
from murmel.game.names import COLOURS, Colour, Phase
from murmel.game.record import PERSON, Game, Move, Players, check_game, game_json, parse_saved
from murmel.game.setup import Setup
from murmel.game.switches import is_wanted
from murmel.text import N_, MurmelError, _, language, listing, ngettext, pick
from murmel.widgets.panel import Panel, Text, folded, row, set_range, set_visible
from murmel.widgets.setup_form import EXPERT, NOBODY, STAND_IN, SetupForm
from murmel.widgets.stepper import desk, kept
from murmel.widgets.stepper.folded_forms import FoldedForms
from murmel.widgets.stepper.odds import Odds
from murmel.widgets.stepper.review import Look, ReviewBox
from murmel.widgets.stepper.stage import Stage
from murmel.widgets.stepper.story import Story, players_of, rule_example

AT_ONCE = 1  # milliseconds between the pieces of a leap
MOST_GAMES = 30
FILE_NAME = "murmel-game.json"
PLAYER_LABELS = {
    PERSON: N_("A person"),
    "random": N_("The computer, at random"),
    "greedy": N_("The computer, greedy"),
    EXPERT: N_("The computer, expert"),
    NOBODY: N_("Nobody: it is sick"),
}


class Stepper(Panel):
    """A game on screen, one event at a time, each with a sentence and its rule.

    seed: fixes the throws. None draws a fresh one.
    game: a `Game` to look through, in place of a seed and a set-up.
    players: "person", "random", "greedy" or "expert" by colour. By default a person plays the first
        marmot, and the computer plays the others at random. The expert needs numba.
    files: with False, games are saved by download only. Save never overwrites a file.
    chances: the chances to win are "offered" by a tick box, "shown" from the start, or "never".
        Unless it is "never", the end of a game offers its review: was it luck?
    new_game_arguments: the set-up, as for `new_game`.

    Next chooses at random for a person who has not, and says so. With real sticks, people make
    every throw and choice. Going back and choosing otherwise starts a branch; the newest 30 games
    and branches are kept. Save writes the game up to the throw or choice on screen.

    The browser keeps the newest five games with real sticks. The same cell of the same notebook
    brings them back, after a reload or a restart.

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
        if EXPERT in chosen.values() and not compiled.may_work():
            raise MurmelError(
                _("players: the expert needs numba, which does not work here. Use 'greedy'.")
            )
        super().__init__()
        self._moment = self._games_begun = 0
        self._example: Story | None = None  # the newest that shows a rule
        self._look: Look | None = None  # the review's, for as long as its step is on show
        self._playing = False
        self._leaping: type[events.Event] | None = None  # where Play is to stop, if it is a leap
        self._chosen_for: set[Colour] = set()
        self._build(
            is_wanted(files, "files"), pick(chances, ("offered", "shown", "never"), "chances")
        )
        self._kept: kept.KeptGames | None = None
        self._start(game, chosen)
        self._fresh = self._story
        # A lesson's stepper is another kind: its game is one pupil's, and goes with their work.
        if type(self) is Stepper and (place := kept.place()):
            self._kept = kept.KeptGames(place, kept.origin(game, seed), self._greet)
            self.children = (*self.children, self._kept)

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
        return super().notice or self._forms.reply.text or self._stand_in.text

    def show_game(self, game: Game) -> None:
        """Show another game from its start. The one before stays in the list of games."""
        self._start(game, players_of(check_game(game)), self._own.real_sticks)
        self._show_table()

    def show_rule(self, rule: str) -> None:
        """Jump to a game in which the next step applies this rule, such as "T5"."""
        rule = pick(rule, RULES, "rule")
        self._add_example(rule_example(rule, self._own.state.setup), rule_title(rule))
        self._show_table()
        self._say(_("Press Next to see the rule {rule}.", rule=rule_title(rule)))

    def _build(self, files: bool, chances: str) -> None:
        self._board = Stage(self._hear).add_class("murmel-board")
        self._below = Stage(self._hear)
        self._reveal = self._below.reveal
        self._narration = Text().add_class("murmel-narration")
        self._sentence = Text().add_class("murmel-look")
        self._phases, self._timeline = (widgets.HTML().add_class("murmel-strip") for _n in "12")
        self._odds = Odds().add_class("murmel-odds")
        self._review = ReviewBox(self._wiring._replace(attempt=self._work_on_review), self._visit)
        self._play_button = self._button(_("Play"), self._play_or_pause)
        self._slider = widgets.IntSlider(description=_("Step")).add_class("murmel-steps")
        self._games = widgets.Dropdown(description=_("Games and branches"))
        self._stand_in = Text().add_class("murmel-notice")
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
        self._entry = row(
            widgets.VBox(self._faces), self._button(_("Enter this throw"), self._enter)
        )
        self._entry.add_class("murmel-real-throw")
        self._return = self._button(_("Back to our game"), lambda: self._pick(self._own))
        self._afresh = self._button(_("Start afresh"), lambda: self._pick(self._fresh))
        self._came_back = row(Text(_("Your game with real sticks is back.")), self._afresh)
        self._build_forms(files)

        for menu in (self._rules, self._games, *self._form.players.values()):
            menu.add_class("murmel-acts")  # see panel.js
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
        told = [
            self._sentence,
            self._narration,
            self._entry,
            self._below,
            self._frame,
            self._stand_in,
        ]
        beside = widgets.VBox(
            [
                steps,
                leaps,
                self._came_back.add_class("murmel-came-back"),
                *told,
                self._return,
                self._games,
            ]
        )
        # Nothing grows over the slider, Next, or the box that makes it grow, unless it is unfolded.
        board = widgets.VBox([self._board, self._slider]).add_class("murmel-board-side")
        self.children = (
            row(self._rules, self._by_hand, *self._forms.handles).add_class("murmel-tools"),
            self._forms,
            widgets.HBox([board, beside.add_class("murmel-desk")]).add_class("murmel-table-top"),
            *([self._review] if chances != "never" else []),
            self._phases,
            row(self._with_odds, self._speed),
            self._odds,
            self._timeline,
        )

    def _build_forms(self, files: bool) -> None:
        def button(label: str, action: Callable[[], str | None], primary: bool = False) -> Any:
            return self._button(label, lambda: self._forms.answer(action), primary)

        def receive(uploaded: dict[str, bytes]) -> None:
            self._forms.answer(lambda: self._load(uploaded))

        players = [(_(label), player) for player, label in PLAYER_LABELS.items()]
        self._form = form = SetupForm(players, ("first", "names", "readings", "seed"))
        self._seed_now = Text(small=True)
        readings = [box for name, box in form.switches.items() if name != "teams"]
        set_up = [
            row(form.variant, form.first),
            *(row(form.players[colour], form.names[colour]) for colour in COLOURS),
            form.switches["teams"],
            folded(_("Readings and seed"), *readings, row(form.seed, self._seed_now)),
            button(_("Start a new game"), self._new_game, primary=True),
        ]
        file_buttons = row(
            *([button(_("Save"), self._save)] if files else []),
            button(_("Download"), self._download_game),
            self._upload(_("Open a saved game"), ".json", receive),
        )
        forms = {_("Set up a game"): widgets.VBox(set_up), _("Save or open a game"): file_buttons}
        self._forms = FoldedForms(forms, self._reveal)

    # Moving through the game

    def _go(self, step: int) -> None:
        self._playing, self._leaping = False, None
        self._advance(step)
        self._draw()

    def _advance(self, step: int) -> None:
        """Go there, and own up to the choices that were made for people on the way."""
        story, earlier = self._story, self._chosen_for if self._leaping else set()
        self._chosen_for = earlier | story.go_to(step)
        people = [c for c in story.people if c in self._chosen_for]
        if who := listing(name_of(colour, story.names) for colour in people):
            self._say(
                _("The computer chose at random for {who}. Go back to choose yourself.", who=who)
            )

    def _visit(self, look: Look) -> None:
        self._story.go_to_move(look.moves)
        self._playing, self._leaping = False, None
        self._look, self._looked_at = look, (self._story, self._story.step)
        self._draw()
        self._forms.shut()
        self._reveal(".murmel-board")

    def _next(self) -> None:
        self._say_why_not()
        self._go(self._story.step + 1)

    def _leap(self, kind: type[events.Event]) -> None:
        """The expert's choices come one by one. So the browser asks for the rest of the leap."""
        self._say_why_not()
        story = self._story
        self._advance(story.next_step_with(kind))
        self._playing = not isinstance(story.event, kind) and story.awaits_expert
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
        choices = self._story.choices if self._may_choose() else ()
        if "choice" not in message and self._playing:
            self._attempt(self._play_on)
        elif message.get("choice") in range(len(choices)):
            self._attempt(lambda: self._move(choices[int(message["choice"])]))

    def _enter(self) -> None:
        if not self._story.awaits_real_throw:
            raise MurmelError(_("This throw is not finished yet. Press Next first."))
        self._move((self._faces[0].value, self._faces[1].value))

    def _move(self, move: Move) -> None:
        self._follow(self._story.play(move))

    def _follow(self, story: Story) -> None:
        """Show the story, which is the one on show or a new branch of it."""
        if story is self._story:
            self._draw()
        elif self._story is self._example:
            self._add_example(story, self._games.label)
        else:
            self._add_game(story, _("branch at step {n}", n=story.step))
            self._say(_("This is a new branch. The old one is under “Games and branches”."))

    def _waits_for_person(self) -> bool:
        return bool(self._story.choices) and self._story.state.turn in self._story.people

    def _may_choose(self) -> bool:
        """Whoever looks back may also choose for the computer, which starts a branch."""
        return (bool(self._story.choices) and self._story.in_the_past) or self._waits_for_person()

    # Other games

    def _start(
        self,
        game: Game,
        players: Players,
        real_sticks: bool = False,
        step: int = 0,
        label: str = "",
    ) -> None:
        story = Story(game, players, real_sticks, say=self._say)
        story.go_to(step)
        self._fill_form(story)
        self._add_game(story, label)

    def _fill_form(self, story: Story) -> None:
        with self._setting_controls():
            self._form.fill(story.state.setup, story.actual_players, story.names)
        self._seed_now.show(_("This game's seed is {seed}.", seed=story.so_far().seed))

    def _add_game(self, story: Story, label: str) -> None:
        self._list_game(story, label)
        self._turn_to(story)

    def _list_game(self, story: Story, label: str) -> None:
        self._games_begun += 1
        title = _("Game {n}", n=self._games_begun) + (f": {label}" if label else "")
        with self._setting_controls():
            self._games.options = [*self._games.options, (title, story)][-MOST_GAMES:]

    def _greet(self, text: str) -> None:
        self._attempt(lambda: self._take_back(text), clear=False)

    def _take_back(self, text: str) -> None:
        """List the browser's games. One goes on, unless the cell has changed or is in use."""
        assert self._kept
        stories, origin = self._kept.found(text, self._say)
        for story in reversed(stories):
            self._list_game(story, _("from before"))
        if stories and origin == self._kept.origin and self._moment == 1:
            self._fill_form(stories[0])
            self._turn_to(stories[0])
            set_visible(self._came_back, True)
        elif stories:
            self._turn_to(self._story)
            if origin:
                self._say(_("Your earlier game with real sticks is under “Games and branches”."))

    def _add_example(self, story: Story, title: str) -> None:
        """A rule's example takes the place of the one before, and of no game."""
        games = [entry for entry in self._games.options if entry[1] is not self._example]
        self._example = story
        with self._setting_controls():
            self._games.options = [*games, (title, story)]
        self._turn_to(story)

    def _pick(self, story: Story) -> None:
        """Turn to one of the kept games. What was typed into the form outlasts an example."""
        if story not in (self._example, self._own):
            self._fill_form(story)
        self._turn_to(story)
        self._show_table()

    def _turn_to(self, story: Story) -> None:
        self._story, self._playing, self._leaping = story, False, None
        if story is not self._example:
            self._own = story
        with self._setting_controls():
            self._games.value, self._by_hand.value = story, story.real_sticks
        edition = story.state.edition
        for menu, stick in zip(self._faces, (edition.stick_a, edition.stick_b), strict=True):
            menu.options = [(face_label(face), n) for n, face in enumerate(stick)]
            menu.value = 0
        self._review.withdraw()
        set_visible(self._games, len(self._games.options) > 1)
        set_visible(self._return, story is self._example)
        self._draw()

    def _show_table(self) -> None:
        """Bring the board into sight, wherever the control was that changed it."""
        self._forms.shut()
        self._reveal(".murmel-table-top")

    def _new_game(self) -> None:
        game = self._form.new_game()
        self._start(game, self._form.chosen_players(), self._by_hand.value or self._own.real_sticks)
        self._show_table()

    def _change_players(self) -> None:
        """A person and the computer can take over from each other in mid-game."""
        self._own.change_players(self._form.chosen_players())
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

    # Files. A throw that was taken back is no part of the saved game.

    def _save(self) -> str:
        path = free_path(FILE_NAME)
        write_bytes(path, self._saved_game())
        return _("Saved as {path}.", path=path.absolute()) + self._left_out()

    def _download_game(self) -> str:
        self._download(FILE_NAME, self._saved_game())
        return _("The browser saves the game as {name}.", name=FILE_NAME) + self._left_out()

    def _saved_game(self) -> bytes:
        return game_json(self._own.so_far(), self._own.actual_players, self._own.real_sticks)

    def _left_out(self) -> str:
        if self._own.in_the_past:
            return " " + _("The file ends here: the moves that you went back over are not in it.")
        return ""

    def _load(self, files: dict[str, bytes]) -> None:
        for name, content in files.items():
            game, players, real_sticks = parse_saved(content, name)
            self._start(game, players_of(game, players), real_sticks, len(game.events), name[:40])
        self._show_table()

    # Drawing

    def _draw(self) -> None:
        story, may_choose = self._story, self._may_choose()
        position, state = story.position, story.state
        self._moment += 1
        if story.step == story.last_step and not story.awaits_entry:
            self._playing = False
        if self._look and self._looked_at != (story, story.step):
            self._look = None
        asking = state if may_choose else None
        marks = self._look.marks if self._look else ()
        with self._as_built():
            board = board_svg(position, state.last_throw, story.names, asking, story.event, marks)
        board += tag(
            "div", ngettext("{n} throw", "{n} throws", story.throws), class_="murmel-throws"
        )
        # The slider goes first: it makes the browser lay out all that has changed so far.
        with self._setting_controls():
            set_range(self._slider, story.step, story.last_step)
        self._slider.disabled = not story.last_step
        self._board.show(board, self._moment, self._pace(), scenery(state.edition, language()))
        self._sentence.show(self._look.sentence if self._look else "")
        set_visible(self._sentence, bool(self._look))
        self._narration.value = desk.narration_html(story)
        self._play_button.description = _("Pause") if self._playing else _("Play")
        self._phases.value = _phases_svg(state.setup, position.phase, language())
        self._timeline.value = timeline_svg(story.positions())
        set_visible(self._entry, story.awaits_real_throw)
        worths = {}
        try:
            if self._with_odds.value and not self._leaping:
                worths = self._odds.show(story)
            elif not self._with_odds.value:
                set_visible(self._odds, False)
        finally:
            # The review has its own estimates, and two figures for one choice would confuse.
            below = desk.choices_html(story, may_choose, {} if marks else worths) + desk.rule_html(
                story
            )
            self._below.show(below, self._moment)
        set_visible(self._came_back, False)
        self._name_stand_in()
        self._offer_review()
        if self._kept:
            games = [game for _title, game in self._games.options if game is not self._example]
            self._kept.note(games, self._own)

    def _name_stand_in(self) -> None:
        """numba can turn out to be broken at any step."""
        with self._setting_controls():
            self._form.withdraw_expert()
        self._stand_in.show(self._story.stand_in_note(_(PLAYER_LABELS[STAND_IN])))
        set_visible(self._stand_in, bool(self._stand_in.text))

    def _offer_review(self) -> None:
        """The review stays when the user goes back, and returns with its game."""
        story = self._story
        if story.was_seen_to_its_end and self._review in self.children:
            self._review.offer(story.as_seen(), story.people, story.made_by)
            if story.step == story.last_step and not self._look:
                self._reveal(".murmel-review > button")

    def _work_on_review(self, work: Callable[[], object], clear: bool = True) -> None:
        """The review grows under the board, and must not do so out of sight."""
        self._attempt(work, clear)
        self._reveal(".murmel-review")

    def _pace(self) -> int:
        """Milliseconds until the browser asks for the next step; 0 for never."""
        if not self._playing or self._waits_for_person() or self._story.awaits_real_throw:
            return 0
        return AT_ONCE if self._leaping else self._speed.value


@lru_cache(maxsize=16)
def _phases_svg(setup: Setup, phase: Phase, _language: str) -> str:
    return phase_graph_svg(setup, phase)
