"""A game and its players, read event by event, with a bookmark that can go back and forth."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from itertools import accumulate

from murmel.chance import compiled
from murmel.chance.simulation.strategies import BUILT_IN
from murmel.draw.narration import name_of
from murmel.game import events
from murmel.game.names import Colour
from murmel.game.play import Choice
from murmel.game.position import Position
from murmel.game.record import COMPUTER, PERSON, PLAYERS, THROW_LIMIT, Game, Move, Players
from murmel.game.setup import Setup
from murmel.game.state import State
from murmel.text import MurmelError, _, listing, pick
from murmel.widgets.setup_form import EXPERT, STAND_IN

LOOK_AHEAD = 300  # throws; an endless game is played on piece by piece


class Story:
    """A game on a screen. Step 0 is the start, and step n is just after event n.

    players: "person", "random", "greedy" or "expert" for each marmot.
    real_sticks: people enter every throw and choice.
    plays_ahead: with False, the game goes on only by `play`.
    made_by: PERSON or COMPUTER for the game's moves, counted from 1, as far as that is known.
        The story adds each move that is seen.
    say: is told when the expert's first choice begins, and is given "" when it ends.

    The computer plays ahead, at random for a person, so that the whole game can be leafed through.
    That part is only a draft until it has been seen: a player's own move replaces it without loss.
    The expert is slow, so the draft ends before its next choice. Real sticks allow no draft.
    """

    def __init__(
        self,
        game: Game,
        players: Players,
        real_sticks: bool = False,
        *,
        plays_ahead: bool = True,
        made_by: Mapping[int, str] | None = None,
        say: Callable[[str], None] = lambda _text: None,
    ) -> None:
        self.step = 0
        self.players, self.real_sticks = dict(players), real_sticks
        self._plays_ahead, self._say, self._expert_has_chosen = plays_ahead, say, False
        self._seen = len(game.moves)
        self.made_by = {n: who for n, who in (made_by or {}).items() if n <= self._seen}
        self._draft(game.branch())

    @property
    def actual_players(self) -> Players:
        """`players`, but with the expert's stand-in where numba does not work."""
        if compiled.may_work():
            return self.players
        return {c: STAND_IN if player == EXPERT else player for c, player in self.players.items()}

    def stand_in_note(self, label: str) -> str:
        """Words on who plays in place of the expert, or "". `label` is its name in the menus."""
        replaced = [c for c, player in self.actual_players.items() if player != self.players[c]]
        if not replaced:
            return ""
        return _(
            "The expert needs numba, which does not work here. So “{player}” plays {who}.",
            player=label,
            who=listing(name_of(colour, self.names) for colour in replaced),
        )

    @property
    def people(self) -> list[Colour]:
        """The marmots whose choices a person makes."""
        return [c for c, player in self.players.items() if player == PERSON or self.real_sticks]

    @property
    def last_step(self) -> int:
        return self._ends[-1]

    @property
    def moves(self) -> int:
        """How many throws and choices lead to this step."""
        return bisect_left(self._ends, self.step)

    @property
    def state(self) -> State:
        """The state that this step's move leads to."""
        return self._states[self.moves]

    @property
    def event(self) -> events.Event | None:
        return self._events[self.step - 1] if self.step else None

    @property
    def told(self) -> tuple[events.Event, ...]:
        """The events up to this step."""
        return self._events[: self.step]

    @property
    def upcoming(self) -> events.Event | None:
        """The next event of this step's move, if it has one more."""
        return None if self.at_rest else self._events[self.step]

    @property
    def mover(self) -> Colour:
        """Who made this step's move."""
        return self._states[max(0, self.moves - 1)].turn

    @property
    def position(self) -> Position:
        return self.event.after if self.event else self.state.position

    @property
    def at_rest(self) -> bool:
        """Whether the last move is fully told, so that a throw or a choice comes next."""
        return self.step == self._ends[self.moves]

    @property
    def choices(self) -> tuple[Choice, ...]:
        """The choices that are open at this step."""
        return self.state.choices() if self.at_rest else ()

    @property
    def in_the_past(self) -> bool:
        """Whether later moves have been seen already."""
        return self.moves < self._seen

    @property
    def was_seen_to_its_end(self) -> bool:
        return self._seen > 0 and self._states[self._seen].is_over

    @property
    def has_real_throws(self) -> bool:
        """Whether real sticks have had a part in the game, as far as it was seen."""
        if self.real_sticks:
            return self._seen > 0
        entered = (n for n, who in self.made_by.items() if who == PERSON)
        return any(self._states[n - 1].awaits_throw for n in entered)

    @property
    def awaits_entry(self) -> bool:
        """Whether nothing more can be told until somebody enters a real throw or choice."""
        return self.real_sticks and self.step == self.last_step and not self.state.is_over

    @property
    def awaits_real_throw(self) -> bool:
        return self.real_sticks and self.at_rest and self.state.awaits_throw

    @property
    def awaits_expert(self) -> bool:
        """Whether this step's move leaves a choice to the expert."""
        return not self.real_sticks and self._is_experts_choice(self.state)

    @property
    def throws(self) -> int:
        """How many throws lead to this step."""
        return sum(state.awaits_throw for state in self._states[: self.moves])

    @property
    def names(self) -> dict[Colour, str]:
        return self._game.names

    def so_far(self) -> Game:
        """The game up to this step's move."""
        return self._game.branch(self.moves)

    def as_seen(self) -> Game:
        """The game as far as it was ever shown, wherever the bookmark is now."""
        return self._game.branch(self._seen)

    def between_throws(self) -> list[State]:
        """The first state, and the one after each throw that is fully told."""
        told = self._states[: self.moves + 1 if self.at_rest else self.moves]
        return [state for state in told if not state.choices()]

    def positions(self) -> list[Position]:
        """The start, and the position after each throw. The last is the one on show."""
        told = [state.position for state in self.between_throws()]
        return told if self.at_rest and not self.state.choices() else [*told, self.position]

    def go_to(self, step: int) -> set[Colour]:
        """Move the bookmark. Returns the marmots whose drafted choices have now been seen."""
        self.step = max(0, min(step, self.last_step))
        passed = self._states[self._seen : self.moves]
        self.made_by |= dict.fromkeys(range(self._seen + 1, self.moves + 1), COMPUTER)
        self._seen = max(self._seen, self.moves)
        if self._plays_ahead and self.step == self.last_step and not self._game.state.is_over:
            self._draft(self._game.branch())
        return {state.turn for state in passed if state.choices()}

    def go_to_move(self, moves: int) -> None:
        self.go_to(self._ends[moves])

    def next_step_with(self, kind: type[events.Event]) -> int:
        """The step of the next event of this kind, or else the last one of the draft."""
        later = range(self.step, self.last_step)
        return next((n + 1 for n in later if isinstance(self._events[n], kind)), later.stop)

    def play(self, move: Move | None = None) -> "Story":
        """Make this move here; for None, the seed's throw or the computer's choice.

        If that changes what was already seen, the result is a new branch.
        """
        made = {self.moves + 1: COMPUTER if move is None else PERSON}
        if self._game.moves[self.moves : self.moves + 1] == (move,):
            # To repeat the move of a computer's marmot does not make it one's own.
            is_own = not self.in_the_past or self.state.turn in self.people
            self.go_to(self.step + 1)
            if is_own:
                self.made_by |= made
            return self
        game = self.so_far()
        if move is None:
            self._move(game)
        elif isinstance(move, Choice):
            game.choose(move)
        else:
            game.throw(*move)
        if self.in_the_past:
            return self._branch(game, self.real_sticks, self.step + 1, self.made_by | made)
        self.made_by |= made
        self._seen = len(game.moves)
        self._draft(game)
        self.go_to(self.step + 1)
        return self

    def change_players(self, players: Players) -> None:
        """These take over the marmots that they name, from the last move that was seen."""
        self.players |= {c: player for c, player in players.items() if c in self.players}
        self._draft(self.as_seen())

    def change_sticks(self, real_sticks: bool) -> "Story":
        """Real sticks take over here. If the game was seen to go on, the result is a new branch."""
        if real_sticks and self.in_the_past:
            return self._branch(self.so_far(), real_sticks, self.step, self.made_by)
        self.real_sticks = real_sticks
        self._draft(self.as_seen())
        return self

    def _branch(self, game: Game, real_sticks: bool, step: int, made_by: dict[int, str]) -> "Story":
        branch = Story(
            game,
            self.players,
            real_sticks,
            plays_ahead=self._plays_ahead,
            made_by=made_by,
            say=self._say,
        )
        branch.go_to(step)
        return branch

    def _draft(self, game: Game) -> None:
        if self._plays_ahead and not self.real_sticks:
            self._play_ahead(game)
        self._game, self._states, self._events = game, game.states, game.events
        self._ends = list(accumulate(len(state.events) for state in self._states))

    def _play_ahead(self, game: Game) -> None:
        limit, steps = min(game.throws + LOOK_AHEAD, THROW_LIMIT), len(game.events)
        while (state := game.state).choices() or (state.awaits_throw and game.throws < limit):
            if steps > self.step and self._is_experts_choice(state):
                return
            steps += len(self._move(game).events)

    def _is_experts_choice(self, state: State) -> bool:
        return self.actual_players[state.turn] == EXPERT and bool(state.choices())

    def _move(self, game: Game) -> State:
        """Let the computer make the game's next throw or choice."""
        if not self._is_experts_choice(game.state):
            player = self.actual_players[game.state.turn]
            return game.step(BUILT_IN["random" if player == PERSON else player])
        if not self._expert_has_chosen:
            self._say(_("The expert is thinking. Its first choice takes longest."))
        try:
            return game.step(BUILT_IN[EXPERT])
        except MurmelError:
            if compiled.may_work():
                raise
            return game.step(BUILT_IN[STAND_IN])  # a broken numba shows only when it is tried
        finally:
            if not self._expert_has_chosen:
                self._say("")
            self._expert_has_chosen = True


def players_of(game: Game, given: Mapping[str, str] | Players | None = None) -> Players:
    """Unless told otherwise, a person plays the first marmot and the computer the rest."""
    marmots = game.state.setup.marmots
    players = dict.fromkeys(marmots, "random")
    if given is None:
        return players | {marmots[0]: PERSON}
    if not isinstance(given, Mapping):
        raise MurmelError(_("players: use a dict, such as {example}.", example={"red": PERSON}))
    return players | {
        pick(colour, marmots, "players"): pick(kind, PLAYERS, "players")
        for colour, kind in given.items()
    }


# For each rule, a moment in a real game at which it can be seen at work

SEARCHED_THROWS = 20_000
_IN_BOTH_VARIANTS = ("S1", "S5")
_TELLING = {  # where a rule stands behind several kinds of event, the one that says most
    "H1": events.Harvested,
    "T5": events.Dropped,
    "T6": events.Gave,
    "T7": events.Reordered,
    "T8": events.Clawed,
    "T9": events.Triggered,
    "R1": events.PhaseChanged,
    "R2": events.Ran,
    "A3": events.Forbidden,
}


def rule_example(rule: str, setup: Setup) -> Story:
    """A real game, opened just before the rule applies."""
    arguments = setup.arguments
    if rule not in _IN_BOTH_VARIANTS:
        arguments["variant"] = "magic_apple" if rule.startswith("A") else "classic"
    throws = seed = 0
    while throws < SEARCHED_THROWS:
        game = Game(seed, **arguments).play(limit=LOOK_AHEAD)
        before = game.states[0].position
        for step, event in enumerate(game.events):
            if event.rule == rule and _says_something(event, before):
                story = Story(game.branch(0), players_of(game))
                story.go_to(step + 1)  # once seen, the move stays, and its choice can be tried
                story.go_to(step)
                return story
            before = event.after
        throws, seed = throws + game.throws, seed + 1
    raise MurmelError(
        _(
            "Rule {rule} did not come up in {n} games of this edition. Try another one.",
            rule=rule,
            n=seed,
        )
    )


def _says_something(event: events.Event, before: Position) -> bool:
    if isinstance(event, events.Swapped | events.Reordered):
        return event.after.stacks != before.stacks
    return isinstance(event, _TELLING.get(event.rule, events.Event))
