"""The way into the kernel: games by their numbers, as rows."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from murmel.chance.jit import jit
from murmel.chance.simulation.greedy import greedy
from murmel.chance.simulation.kernel import harvest, magic_apple, race, trade
from murmel.chance.simulation.kernel.packing import Game, packed
from murmel.chance.simulation.kernel.play import open_streams
from murmel.chance.simulation.kernel.tables import (
    APPLE,
    CLAW,
    FIFF,
    LIGHTNING,
    Rules,
    as_set,
    rules_of,
    signed,
)
from murmel.chance.simulation.runs import NOBODY, ROW, Rows, RunPlan

_HERE = Path(__file__).parent
#: Every file with a function or a constant that is compiled into the kernel.
SOURCES = (
    *sorted(_HERE.glob("*.py")),
    *(_HERE.parent / f"{name}.py" for name in ("greedy", "runs")),
    *sorted((_HERE.parents[2] / "game").glob("*.py")),
)


def kernel_player(plan: RunPlan) -> Callable[[range], Rows]:
    """A function that plays the plan's games of the given numbers."""
    setup = plan.start.setup
    greedy_seats = as_set(colour.seat for colour, s in plan.players.items() if s is greedy)
    rules, start = rules_of(setup, greedy_seats, plan.limit), packed(plan.start.position)
    kernel = jit(_classic if setup.variant == "classic" else _magic_apple, *SOURCES)

    def play(numbers: range) -> Rows:
        rows = np.zeros(len(numbers), ROW)
        kernel(rules, start, signed(plan.seed), numbers.start, rows)
        return rows

    return play


def _classic(tables: Rules, start: Game, seed: int, first: int, rows: Any) -> None:
    rules, games = tables[0], start.copy()
    game = games[0]
    for n in range(len(rows)):
        games[0], row = start[0], rows[n]
        open_streams(game, rules, seed, first + n)
        harvest.play(game, rules)
        row.harvest = game.throws
        trade.play(game, rules)
        row.trade = game.throws - row.harvest
        race.play(game, rules)
        row.race = game.throws - row.harvest - row.trade
        row.winner, row.throws, row.trigger = game.winner, game.throws, game.trigger
        row.lightning, row.fiff = game.played[LIGHTNING], game.played[FIFF]
        row.apple, row.claw = game.played[APPLE], game.played[CLAW]
        row.swaps, row.doublets = game.swaps, game.doublets


def _magic_apple(tables: Rules, start: Game, seed: int, first: int, rows: Any) -> None:
    rules, games = tables[0], start.copy()
    game = games[0]
    for n in range(len(rows)):
        games[0], row = start[0], rows[n]
        open_streams(game, rules, seed, first + n)
        magic_apple.play(game, rules)
        row.winner, row.throws, row.trigger = game.winner, game.throws, NOBODY
        row.doublets = game.doublets
