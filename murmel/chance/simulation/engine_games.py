"""Games on the readable engine: for pupils' own strategies, and where there is no numba."""

import reprlib
import traceback

import numpy as np

from murmel.chance.simulation.runs import COLUMNS, NOBODY, ROW, Rows, RunPlan, name_of
from murmel.game.play import Choice
from murmel.game.record import Game, Strategy
from murmel.game.state import State
from murmel.game.streams import Stream
from murmel.text import MurmelError, _


def play_game(plan: RunPlan, number: int) -> Game:
    start = plan.start
    game = Game(plan.seed, number=number, position=start.to_dict(), **start.setup.arguments)
    players = {str(colour): _watched(player, game) for colour, player in plan.players.items()}
    return game.play(players, plan.limit)


def play_games(plan: RunPlan, numbers: range) -> Rows:
    rows = np.zeros(len(numbers), ROW)
    for row, number in zip(rows, numbers, strict=True):
        game = play_game(plan, number)
        row["throws"] = game.throws
        for column, colour in (("winner", game.state.winner), ("trigger", game.trigger)):
            row[column] = colour.seat if colour else NOBODY
        for phase, throws in game.phase_throws.items():
            if phase in COLUMNS:
                row[phase] = throws
    return rows


def _watched(strategy: Strategy, game: Game) -> Strategy:
    """The strategy, with errors that tell its author what went wrong, and where."""

    def watched(state: State, rng: Stream) -> Choice:
        try:
            choice = strategy(state, rng)
            if isinstance(choice, tuple) and choice in state.choices():
                return choice
        except Exception as error:
            raise _with_position(_failure(strategy, error), game) from error
        wrong = _(
            "The strategy {name} returned {given}. It must return one of state.choices().",
            name=name_of(strategy),
            given=repr(choice) if isinstance(choice, Choice) else reprlib.repr(choice),
        )
        raise _with_position(wrong, game)

    return watched


def _failure(strategy: Strategy, error: Exception) -> str:
    name, cause = name_of(strategy), f"{type(error).__name__}: {error}"
    _watcher, *inside = traceback.extract_tb(error.__traceback__)
    if not inside:
        return _(
            "The strategy {name} cannot be called ({cause}). It must take (state, rng).",
            name=name,
            cause=cause,
        )
    place = [frame for frame in inside if frame.filename == inside[0].filename][-1]
    failed = _(
        "The strategy {name} failed in line {line}: {cause}",
        name=name,
        line=place.lineno,
        cause=cause,
    )
    return f"{failed}\n    {place.line}" if place.line else failed


def _with_position(fault: str, game: Game) -> MurmelError:
    where = _(
        "That was in game {game} of seed {seed}, at throw {throw}, in this position:",
        game=game.number,
        seed=game.seed,
        throw=game.throws,
    )
    choices = f"state.choices() == {game.state.choices()!r}"
    return MurmelError(f"{fault}\n{where}\n{game.state.position!r}\n{choices}")
