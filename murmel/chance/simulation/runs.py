"""What a run of games is asked to play, and the rows that it gives back."""

import reprlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from murmel.chance.simulation.strategies import BUILT_IN
from murmel.game.names import COLOURS, Colour
from murmel.game.record import THROW_LIMIT, Strategy
from murmel.game.state import State
from murmel.text import MurmelError, _, pick, whole_number

Strategies = Mapping[Any, str | Strategy] | None
HIGHEST_LIMIT = 100_000  # a replayed game keeps every state in memory

#: One row a game. Marmots are given by seat; the magic apple has no throws in the last three.
Rows = NDArray[np.int32]
COLUMNS = ("winner", "throws", "trigger", "harvest", "trade", "race")
NOBODY = -1  # in place of a seat, as for the winner of an unfinished game


class Plan(NamedTuple):
    """With a game's number, this fixes the whole game."""

    start: State  # between throws
    seed: int
    players: dict[Colour, Strategy]  # a colour left out is random
    limit: int = THROW_LIMIT


def make_plan(start: State, seed: int, strategies: Strategies, limit: int) -> Plan:
    if not isinstance(strategies, Mapping | None):
        raise MurmelError(
            _(
                "strategies: say who plays how, as in {example}.",
                example="strategies={'red': 'greedy'}",
            )
        )
    players = {}
    for name, strategy in (strategies or {}).items():
        colour = pick(name, COLOURS, "strategies")
        if colour not in start.setup.marmots:
            raise MurmelError(
                _(
                    "strategies: {colour} does not play. Leave it out, or list it in marmots.",
                    colour=repr(colour),
                )
            )
        players[colour] = as_strategy(strategy)
    return Plan(start, seed, players, whole_number(limit, 1, HIGHEST_LIMIT, "limit"))


def as_strategy(given: str | Strategy) -> Strategy:
    if isinstance(given, str):
        return BUILT_IN[pick(given, BUILT_IN, "strategies")]
    if not callable(given):
        raise MurmelError(
            _(
                "strategies: {given} is no strategy. Use 'random', 'greedy' or the name of "
                "your function, with no brackets after it.",
                given=reprlib.repr(given),
            )
        )
    return given


def is_built_in(strategy: Strategy) -> bool:
    return any(strategy is known for known in BUILT_IN.values())


def name_of(strategy: Strategy) -> str:
    names = (name for name, known in BUILT_IN.items() if strategy is known)
    return next(names, str(getattr(strategy, "__name__", type(strategy).__name__)))
