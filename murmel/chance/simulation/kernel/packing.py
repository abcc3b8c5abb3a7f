"""A position as the record that the kernel plays on."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from murmel.chance.simulation.kernel.tables import (
    APPLES,
    BURROWS,
    NOWHERE,
    PLACES,
    SEATS,
    as_set,
    signed,
)
from murmel.chance.simulation.runs import NOBODY
from murmel.game.edition import LONGEST_LAP
from murmel.game.names import ACTIONS, PHASES, RACE, ROLL
from murmel.game.position import Apples, Position

Game = Any  # one record of the type CLASSIC or MAGIC_APPLE

IN_HARVEST, IN_TRADE, IN_RACE, IN_ROLL, IS_OVER = range(len(PHASES))
GROUND = SEATS  # in `piles`, the four stacks come first, then what lies at each place
NO_APPLE = 2 * LONGEST_LAP  # the run of an apple that is not on the track

_COMMON = [
    ("sticks", "i8"),  # where the two random streams stand
    ("choices", "i8"),
    ("next_throw", "i8"),  # and what each gives next
    ("next_lot", "i8"),
    ("throws", "i8"),
    ("doublets", "i8"),
    ("phase", "i8"),
    ("turn", "i8"),
    ("winner", "i8"),
    ("tree", "i8"),  # counts, in four bits for each colour
    ("stored", "i8"),  # likewise
]
CLASSIC = np.dtype(
    [
        *_COMMON,
        ("trigger", "i8"),
        ("swaps", "i8"),
        ("played", "i8", (len(ACTIONS),)),  # how often each action was
        ("standing", "i8"),  # for each place, the set of marmots there
        ("lying", "i8"),  # for each square, the set of colours there
        ("piles", "i8", (SEATS + PLACES,)),
        ("runs", "u4", (SEATS,)),  # in the race
        ("squares", "u4", (SEATS,)),
    ],
    align=True,
)
MAGIC_APPLE = np.dtype(
    [
        *_COMMON,
        ("tries", "i8"),
        ("runs", "i8", (SEATS, APPLES)),  # sorted
        ("track", "u2", (NOWHERE + 1,)),  # for each square, counts in four bits for each colour
    ],
    align=True,
)


def packed(position: Position) -> Game:
    """An array of one record."""
    table = np.zeros(1, MAGIC_APPLE if position.scene is ROLL else CLASSIC)
    game = table[0]
    game["phase"], game["turn"] = PHASES.index(position.phase), position.turn.seat
    game["winner"] = position.winner.seat if position.winner else NOBODY
    spared = APPLES - position.setup.edition.apples
    game["tree"] = _in_fours(position.tree)
    game["stored"] = _in_fours(count + spared for count in position.stored)
    (_add_rolling if position.scene is ROLL else _add_marmots)(game, position)
    return table


def _add_marmots(game: Game, position: Position) -> None:
    game["trigger"] = NOBODY
    piles = position.stacks + position.ground
    game["piles"].view("u8")[: len(piles)] = [_stack(pile) for pile in piles]
    game["lying"] = _in_fours(as_set(apple.seat for apple in pile) for pile in position.ground)
    board, lap = position.setup.edition.board, position.setup.edition.lap
    for seat, at in enumerate(position.at):
        if position.scene is RACE:
            run = game["runs"][seat] = lap if at is None else at
            game["squares"][seat] = NOWHERE if run == lap else board.routes[seat][run]
        else:
            game["standing"] |= signed(1 << 4 * (BURROWS + seat if at is None else at) + seat)


def _add_rolling(game: Game, position: Position) -> None:
    game["tries"], game["runs"] = position.tries, NO_APPLE
    for seat, runs in enumerate(position.rolling):
        for index, run in enumerate(runs):
            game["runs"][seat, index] = run
            game["track"][position.setup.edition.board.routes[seat][run]] += 1 << 4 * seat


def _stack(apples: Apples) -> int:
    return _in_fours(1 << apple.seat for apple in reversed(apples))


def _in_fours(values: Iterable[int]) -> int:
    return sum(value << 4 * index for index, value in enumerate(values))
