"""A game is its set-up plus its throws and choices. Undo, branching and replay follow."""

import copy
import os
from collections import Counter
from collections.abc import Callable, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any

from murmel.game import streams
from murmel.game.events import Event, Triggered, Won
from murmel.game.listing import Listing
from murmel.game.names import COLOURS, HARVEST, RACE, ROLL, TRADE, Colour, Phase
from murmel.game.play import Choice
from murmel.game.state import State, new_game
from murmel.game.streams import Stream
from murmel.text import MurmelError, _, brief, number, pick, whole_number

if TYPE_CHECKING:
    import pandas as pd

Strategy = Callable[[State, Stream], Choice]
Move = tuple[int, int] | Choice  # two face numbers, or a choice

THROW_LIMIT = 10_000  # over fifty times a long game; some sticks make a game endless
LONGEST_NAME = 40


def random_choice(state: State, rng: Stream) -> Choice:
    return rng.choice(state.choices())


class Game:
    """A game with its whole record, so that it can be undone, branched and saved.

    seed: fixes every throw and random choice. None draws a fresh one.
    number: which game of that seed it is, as in the table of `simulate`.
    names: players' names by colour, of at most 40 letters.
    new_game_arguments: the set-up, as for `new_game`.

    >>> import murmel
    >>> game = murmel.Game(seed=3, names={"red": "Owls"}).play()
    >>> game.state.winner, game.throws, game.phase_throws
    ('yellow', 79, {'harvest': 16, 'trade': 36, 'race': 27})
    >>> game.branch(10).play().moves == game.moves
    True
    """

    def __init__(
        self,
        seed: int | None = None,
        *,
        number: int = 0,
        names: Mapping[str, str] | None = None,
        **new_game_arguments: Any,
    ) -> None:
        self.seed = streams.as_seed(seed)
        self.number = whole_number(number, 0, streams.MASK, "number")
        self.names = checked_names({} if names is None else names)
        self._states = [new_game(**new_game_arguments)]
        self._moves: list[Move] = []
        self._throws = 0
        self._sticks_key = streams.stream_key(self.seed, self.number, streams.STICKS)
        self._choices_key = streams.stream_key(self.seed, self.number, streams.CHOICES)
        edition = self.state.edition
        self._limits = (streams.face_limits(edition.stick_a), streams.face_limits(edition.stick_b))

    @property
    def state(self) -> State:
        """Where the game stands now."""
        return self._states[-1]

    @property
    def states(self) -> tuple[State, ...]:
        """The first state, and the one after each move."""
        return Listing(self._states)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The throws, as pairs of face numbers, and the choices, in order."""
        return Listing(self._moves)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, in order."""
        return Listing([event for state in self._states for event in state._events])

    @property
    def throws(self) -> int:
        """How many throws have been made."""
        return self._throws

    @property
    def phase_throws(self) -> dict[Phase, int]:
        """How many throws were made in each phase."""
        made = Counter(state.phase for state in self._states[:-1] if state.awaits_throw)
        classic = self.state.setup.variant == "classic"
        return {phase: made[phase] for phase in ((HARVEST, TRADE, RACE) if classic else (ROLL,))}

    @property
    def trigger(self) -> Colour | None:
        """T9: the marmot that started the race, or won without one."""
        ends = (e for e in self.events if e.rule == "T9" and isinstance(e, Triggered | Won))
        return next((event.colour for event in ends), None)

    def throw(self, a: int | None = None, b: int | None = None) -> State:
        """Throw the sticks, or enter the two faces that fell on a real table."""
        faces: Any = (a, b)
        if a is None and b is None:
            faces = streams.draw_faces(self._sticks_key, self._throws, self._limits)
        state = self._states[-1].throw(*faces)
        self._states.append(state)
        self._moves.append((int(faces[0]), int(faces[1])))
        self._throws += 1
        return state

    def choose(self, choice: Choice) -> State:
        """Make one of the open choices, `game.state.choices()`."""
        before = self._states[-1]
        state, choices = before.choose(choice), before.choices()
        self._states.append(state)
        self._moves.append(choices[choices.index(choice)])
        return state

    def step(self, strategy: Strategy = random_choice) -> State:
        """One move on: a throw, or the choice that the strategy makes."""
        if not callable(strategy):
            raise _no_strategy("strategy", "game.step(my_function)")
        state = self._states[-1]
        if not state.choices():
            return self.throw()
        choices_made = len(self._moves) - self._throws
        rng = Stream(self._choices_key + choices_made * streams.STRETCH)
        return self.choose(strategy(state, rng))

    def play(
        self, strategies: Mapping[str, Strategy] | None = None, limit: int = THROW_LIMIT
    ) -> "Game":
        """Play on to the end, or stop unfinished at `limit` throws: a game can be endless.

        `strategies` gives colours a function `(state, rng) -> choice`. The others choose at random.
        """
        strategies = {} if strategies is None else strategies
        if not isinstance(strategies, Mapping) or not all(map(callable, strategies.values())):
            raise _no_strategy("strategies", "game.play({'red': my_function})")
        players = {pick(colour, COLOURS, "strategies"): s for colour, s in strategies.items()}
        if not isinstance(limit, Real):  # 1e4 and infinity will do
            limit = whole_number(limit, 0, THROW_LIMIT, "limit")
        state = self.state
        while not state.is_over and (self._throws < limit or state.choices()):
            state = self.step(players.get(state.turn, random_choice))
        return self

    def undo(self) -> State:
        """Take back the last throw or choice."""
        if not self._moves:
            raise MurmelError(_("There is nothing to undo: the game has not begun."))
        self._states.pop()
        if not isinstance(self._moves.pop(), Choice):
            self._throws -= 1
        return self.state

    def branch(self, moves: int | None = None) -> "Game":
        """A second game that shares this one's first `moves` moves, or all of them."""
        most = len(self._moves)
        moves = most if moves is None else whole_number(moves, 0, most, "moves")
        other = copy.copy(self)
        other.names = dict(self.names)
        other._states, other._moves = self._states[: moves + 1], self._moves[:moves]
        other._throws = sum(not isinstance(move, Choice) for move in other._moves)
        return other

    def to_frame(self) -> "pd.DataFrame":
        """A pandas table with a row for each event.

        `throw` counts from 1, and `phase` is the one in which that throw was made. `colour` is the
        marmot that the event is about, `event` its kind, `rule` the id behind it, and `text` tells
        it. `pips` stands in a throw's first row, and `action` in the one row that decides it.
        """
        from murmel.draw.tables.listings import events_frame

        return events_frame(self.events, self.names)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole game to `path` as JSON, for `load_game`, or write nothing at all."""
        from murmel.game.saved import save_game

        save_game(self, path)

    def __repr__(self) -> str:
        return _("Throws so far: {n}", n=number(self._throws)) + f"\n{self.state!r}"

    def _repr_svg_(self) -> str:
        from murmel.draw.board.picture import state_svg

        return state_svg(self.state, self.names)


def check_game(game: Game) -> Game:
    if not isinstance(game, Game):
        raise MurmelError(
            _(
                "game: {given} is not a Game. Use Game(), replay() or load_game().",
                given=brief(game),
            )
        )
    return game


def _no_strategy(place: str, example: str) -> MurmelError:
    return MurmelError(
        _(
            "{place}: use a function (state, rng) -> choice, as in {example}. For a game with a "
            "greedy or expert player, use {other}.",
            place=place,
            example=example,
            other="murmel.replay(seed, 0, {'red': 'greedy'})",
        )
    )


def checked_names(given: Mapping[str, str]) -> dict[Colour, str]:
    if not isinstance(given, Mapping) or not all(
        isinstance(name, str) and len(name) <= LONGEST_NAME and not _unprintable(name)
        for name in given.values()
    ):
        raise MurmelError(
            _("names: give each colour a name of at most {n} letters.", n=LONGEST_NAME)
        )
    named = {pick(colour, COLOURS, "names"): name.strip() for colour, name in given.items()}
    return {colour: name for colour, name in named.items() if name}


def _unprintable(name: str) -> bool:
    """Control characters and half characters, which SVG and UTF-8 cannot hold."""
    return any(c < " " or "\ud800" <= c <= "\udfff" or c in "\ufffe\uffff" for c in name)
