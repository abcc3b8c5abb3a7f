"""A game is its set-up plus its throws and choices. Undo, branching and saving follow.

A saved game is JSON with the set-up, the start and the moves. Opening one needs no other file and
no random numbers: `seed` and `number` only serve to play on. Format 2 adds who plays each marmot,
and whether the sticks are real.
"""

import copy
import hashlib
import json
import os
from collections import Counter
from collections.abc import Callable, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

from murmel.files import (
    PathLike,
    as_path,
    check_ending,
    check_size,
    decode,
    read_bytes,
    write_bytes,
)
from murmel.game import streams
from murmel.game.edition import edition_from_dict, edition_to_dict
from murmel.game.events import Event, Triggered, Won
from murmel.game.listing import Listing
from murmel.game.names import COLOURS, HARVEST, RACE, ROLL, TRADE, Colour, Phase
from murmel.game.play import Choice
from murmel.game.state import State, new_game
from murmel.game.streams import Stream
from murmel.game.switches import SWITCHES
from murmel.text import MurmelError, _, brief, listing, number, pick, whole_number

if TYPE_CHECKING:
    import pandas as pd

Strategy = Callable[[State, Stream], Choice]
Move = tuple[int, int] | Choice  # two face numbers, or a choice

THROW_LIMIT = 10_000  # over fifty times a long game; some sticks make a game endless
LONGEST_NAME = 40

PERSON, COMPUTER = "person", "computer"  # who can make a move
PLAYERS = (PERSON, "random", "greedy", "expert")
Players = dict[Colour, str]  # one of PLAYERS for each marmot

FORMAT = 2
MOST_BYTES = 5_000_000
MOST_MOVES = 100_000
_FIRST_KEYS: dict[str, type] = {
    "variant": str,
    "marmots": list,
    "edition": dict,
    "readings": dict,
    "names": dict,
    "seed": str,  # as text, because many JSON tools round numbers above 2**53
    "number": str,
    "start": dict,
    "moves": list,
    "check": str,
}
_KEYS = {1: _FIRST_KEYS, 2: _FIRST_KEYS | {"players": dict, "real_sticks": bool}}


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

    def to_frame(self, by: str = "event") -> "pd.DataFrame":
        """A pandas table with a row for each "event", or for each "throw".

        `throw` counts from 1, and `phase` is the one in which that throw was made. By event,
        `colour` is the marmot that it is about, `event` its kind, `rule` the id behind it, and
        `text` tells it. `pips` stands in a throw's first row, and `action` in the row that decides
        it. By throw, `colour` is the thrower, and `arrived` the meadow square that it walked to.
        Then come the marmots, after that throw: `red_square` on the meadow (empty in the burrow and
        the race), `red_run` in the race, `red_stack` from the bottom, `red_carried` and
        `red_stored`, and so on. The magic apple has `red_rolling` and `red_stored`.

        >>> import murmel
        >>> throws = murmel.Game(seed=3).play().to_frame(by="throw")
        >>> int(throws.filter(like="square").stack().value_counts().idxmax())
        1
        """
        from murmel.draw.tables.listings import events_frame, throws_frame

        if pick(by, ("event", "throw"), "by") == "throw":
            return throws_frame(self.events, self.state.setup)
        return events_frame(self.events, self.names)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole game to `path` as JSON, for `load_game`, or write nothing at all."""
        check_ending(path, ".json", "game")
        write_bytes(path, game_json(self))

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


# Saved games


class SavedGame(NamedTuple):
    game: Game
    players: Players | None  # None if the file does not say
    real_sticks: bool


def load_game(path: PathLike) -> Game:
    """Open a game that `game.save` or the stepper wrote.

    path: its file, of at most 5 MB and 100,000 moves. An edited, cut or newer one is refused.

    >>> import murmel
    >>> murmel.Game(seed=3).play().save("final.json")
    >>> murmel.load_game("final.json").state.winner
    'yellow'
    """
    return parse_game(read_bytes(path, MOST_BYTES), as_path(path).name)


def game_json(
    game: Game, players: Mapping[Colour, str] | None = None, real_sticks: bool = False
) -> bytes:
    setup = game.state.setup
    _check_length(len(game.moves))
    content = {
        "format": FORMAT,
        "variant": setup.variant,
        "marmots": setup.marmots,
        "edition": edition_to_dict(setup.edition),
        "readings": setup.changed_switches,
        "names": game.names,
        "players": _players(players or {}, game),
        "real_sticks": real_sticks,
        "seed": str(game.seed),
        "number": str(game.number),
        "start": game.states[0].to_dict(),
        "moves": [{m.kind: m.value} if isinstance(m, Choice) else {"throw": m} for m in game.moves],
    }
    content["check"] = _check(content)
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in content.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode("ascii")


def parse_game(content: bytes, name: str) -> Game:
    return parse_saved(content, name).game


def parse_saved(content: bytes, name: str) -> SavedGame:
    check_size(len(content), MOST_BYTES, name)
    try:
        return _replay(_checked(content))
    except MurmelError as error:
        raise MurmelError(_("{name} cannot be opened. {why}", name=name, why=error)) from None


def _checked(content: bytes) -> dict[str, Any]:
    try:
        saved = json.loads(decode(content))
    except json.JSONDecodeError as error:
        raise MurmelError(
            _(
                "It is cut off or damaged at line {line}, or is no saved game. Use another copy.",
                line=error.lineno,
            )
        ) from None
    except (ValueError, RecursionError):
        saved = None
    if not isinstance(saved, dict) or type(saved.get("format")) is not int or saved["format"] < 1:
        raise MurmelError(_("It is not a saved game. Choose a file that Save has written."))
    if saved["format"] > FORMAT:
        raise MurmelError(_("A newer version of Murmel Fiff saved it. Update the kit to open it."))
    keys = _KEYS[saved["format"]]
    if wrong := [key for key, kind in keys.items() if not isinstance(saved.get(key), kind)]:
        raise MurmelError(
            _("These parts are missing or damaged: {keys}. Use another copy.", keys=listing(wrong))
        )
    _check_length(len(saved["moves"]))
    unsaid = {"players": {}, "real_sticks": False}  # by format 1
    return unsaid | {key: saved[key] for key in ("format", *keys)}


def _replay(saved: dict[str, Any]) -> SavedGame:
    readings = {pick(key, SWITCHES, "readings"): value for key, value in saved["readings"].items()}
    seed, game_number = (
        int(text) if text.isascii() and text.isdigit() and len(text) <= 20 else text
        for text in (saved["seed"], saved["number"])
    )
    game = Game(
        seed,
        number=game_number,
        names=saved["names"],
        variant=saved["variant"],
        marmots=saved["marmots"],
        edition=edition_from_dict(saved["edition"]),
        position=saved["start"],
        **readings,
    )
    for n, move in enumerate(saved["moves"], 1):
        if not _played(game, move):
            raise MurmelError(_("Move {n} does not fit the game. Use an unedited copy.", n=n))
    # An edit can leave every move legal, and yet tell of a game that was never played.
    if saved["check"] != _check(saved):
        raise MurmelError(_("It was changed after it was saved. Use an unedited copy."))
    return SavedGame(game, _players(saved["players"], game) or None, saved["real_sticks"])


def _players(given: Mapping[Colour, str], game: Game) -> Players:
    marmots = game.state.setup.marmots
    return {pick(c, marmots, "players"): pick(who, PLAYERS, "players") for c, who in given.items()}


def _played(game: Game, move: object) -> bool:
    if not isinstance(move, dict) or len(move) != 1:
        return False
    ((kind, value),) = move.items()
    try:
        match kind, value:
            case "throw", [int(a), int(b)]:
                game.throw(a, b)
            case _:
                game.choose(Choice(kind, tuple(value) if isinstance(value, list) else value))
    except MurmelError:
        return False
    return True


def _check(saved: dict[str, Any]) -> str:
    """A fingerprint of the content, whatever its spacing and the order of its keys."""
    parts = {key: saved[key] for key in _KEYS[saved["format"]] if key != "check"}
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode("ascii")).hexdigest()[:16]


def _check_length(moves: int) -> None:
    if moves > MOST_MOVES:
        raise MurmelError(_("A saved game holds at most {n} moves.", n=number(MOST_MOVES)))
