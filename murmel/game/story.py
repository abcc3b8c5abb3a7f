"""A game read event by event, with a bookmark that can go back and forth."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate

from murmel.game import events
from murmel.game.names import Colour
from murmel.game.play import Choice
from murmel.game.position import Position
from murmel.game.record import THROW_LIMIT, Game, Move, Strategy, random_choice
from murmel.game.state import State
from murmel.game.streams import Stream

LOOK_AHEAD = 300  # throws; an endless game is played on piece by piece


@dataclass(frozen=True)
class Slow:
    """A strategy that takes a while, and so is not asked before the story gets to its choice."""

    strategy: Strategy

    def __call__(self, state: State, rng: Stream) -> Choice:
        return self.strategy(state, rng)


class Story:
    """Step 0 is the start, and step n is just after event n.

    The computer plays ahead, so that the whole game can be leafed through. That part is only a
    draft until it has been seen: a player's own move replaces it without loss. The draft ends
    before the next choice of a `Slow` player. With real sticks, nothing is drafted.
    """

    def __init__(
        self,
        game: Game,
        strategies: Mapping[Colour, Strategy] | None = None,
        real_sticks: bool = False,
    ) -> None:
        self.step = 0
        self.strategies, self.real_sticks = dict(strategies or {}), real_sticks
        self._seen = len(game.moves)
        self._draft(game.branch())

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
    def position(self) -> Position:
        return self.event.after if self.event else self.state.position

    @property
    def at_rest(self) -> bool:
        """Whether the last move is fully told, so that a throw or a choice comes next."""
        return self.step == self._ends[self.moves]

    @property
    def in_the_past(self) -> bool:
        return self.moves < self._seen

    @property
    def was_seen_to_its_end(self) -> bool:
        return self._seen > 0 and self._states[self._seen].is_over

    @property
    def awaits_entry(self) -> bool:
        """Whether nothing more can be told until somebody enters a real throw or choice."""
        return self.real_sticks and self.step == self.last_step and not self.state.is_over

    @property
    def throws(self) -> int:
        """How many throws lead to this step."""
        return sum(state.awaits_throw for state in self._states[: self.moves])

    @property
    def names(self) -> dict[Colour, str]:
        return self._game.names

    def so_far(self) -> Game:
        return self._game.branch(self.moves)

    def as_seen(self) -> Game:
        """The game as far as it was ever shown, wherever the bookmark is now."""
        return self._game.branch(self._seen)

    def between_throws(self) -> list[State]:
        """The first state, and the one after each throw that is fully told."""
        told = self._states[: self.moves + self.at_rest]
        return [state for state in told if not state.choices()]

    def positions(self) -> list[Position]:
        """The start, and the position after each throw. The last is the one on show."""
        told = [state.position for state in self.between_throws()]
        return told if self.at_rest and not self.state.choices() else [*told, self.position]

    def go_to(self, step: int) -> set[Colour]:
        """Move the bookmark. Returns the marmots whose drafted choices have now been seen."""
        self.step = max(0, min(step, self.last_step))
        passed = self._states[self._seen : self.moves]
        self._seen = max(self._seen, self.moves)
        if self.step == self.last_step and not self._game.state.is_over:
            self._draft(self._game.branch())
        return {state.turn for state in passed if state.choices()}

    def go_to_move(self, moves: int) -> None:
        self.go_to(self._ends[moves])

    def next_step_with(self, *kinds: type[events.Event]) -> int:
        """The step of the next event of one of these kinds, or else the last one of the draft."""
        later = range(self.step, self.last_step)
        return next((n + 1 for n in later if isinstance(self._events[n], kinds)), later.stop)

    def play(self, move: Move) -> "Story":
        """Make a move here. If that changes what was already seen, the result is a new branch."""
        if self._game.moves[self.moves : self.moves + 1] == (move,):
            self.go_to(self.step + 1)
            return self
        game = self.so_far()
        game.choose(move) if isinstance(move, Choice) else game.throw(*move)
        step = self.step + 1
        story = Story(game, self.strategies, self.real_sticks) if self.in_the_past else self
        if story is self:
            self._seen = len(game.moves)
            self._draft(game)
        story.go_to(step)
        return story

    def change_players(self, strategies: Mapping[Colour, Strategy]) -> None:
        self.strategies = dict(strategies)
        self._draft(self.as_seen())

    def change_sticks(self, real_sticks: bool) -> "Story":
        """Real sticks take over here. If the game was seen to go on, the result is a new branch."""
        if real_sticks and self.in_the_past:
            branch = Story(self.so_far(), self.strategies, real_sticks)
            branch.go_to(self.step)
            return branch
        self.real_sticks = real_sticks
        self._draft(self.as_seen())
        return self

    def _draft(self, game: Game) -> None:
        if not self.real_sticks:
            self._play_ahead(game)
        self._game, self._states, self._events = game, game.states, game.events
        self._ends = list(accumulate(len(state.events) for state in self._states))

    def _play_ahead(self, game: Game) -> None:
        limit, steps = min(game.throws + LOOK_AHEAD, THROW_LIMIT), len(game.events)
        while (state := game.state).choices() or (state.awaits_throw and game.throws < limit):
            strategy = self.strategies.get(state.turn, random_choice)
            if isinstance(strategy, Slow) and state.choices() and steps > self.step:
                return
            steps += len(game.step(strategy).events)
