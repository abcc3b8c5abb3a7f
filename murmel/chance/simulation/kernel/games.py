"""The way into the kernel: games by their numbers, as rows."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from murmel.chance.jit import jit
from murmel.chance.simulation.kernel import harvest, magic_apple, race, trade
from murmel.chance.simulation.kernel.packing import Game, packed
from murmel.chance.simulation.kernel.play import open_streams, signed
from murmel.chance.simulation.kernel.tables import (
    APPLE,
    CLAW,
    FIFF,
    LIGHTNING,
    Rules,
    as_set,
    rules_of,
)
from murmel.chance.simulation.runs import NOBODY, ROW, Rows, RunPlan
from murmel.chance.simulation.strategies import greedy

Kernel = Callable[[Rules, Game, int, int, Rows], int]


def kernel_player(plan: RunPlan) -> Callable[[range], Rows]:
    setup = plan.start.setup
    greedy_seats = as_set(colour.seat for colour, s in plan.players.items() if s is greedy)
    rules, start = rules_of(setup, greedy_seats, plan.limit), packed(plan.start.position)
    kernel = _KERNELS[setup.variant]

    def play(numbers: range) -> Rows:
        rows = np.zeros(len(numbers), ROW)
        kernel(rules, start, signed(plan.seed), numbers.start, rows)
        return rows

    play(range(0))  # compile now, outside any timing
    return play


def is_ready(variant: str) -> bool:
    """Whether its games would start with no compiling."""
    return bool(getattr(_KERNELS[variant], "signatures", None))


def _kernels(version: int) -> dict[str, Kernel]:
    """numba's cache sees changes to this file alone, and to the values that a function encloses."""

    @jit
    def classic(tables: Rules, start: Game, seed: int, first: int, rows: Any) -> int:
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
        return version

    @jit
    def variant(tables: Rules, start: Game, seed: int, first: int, rows: Any) -> int:
        rules, games = tables[0], start.copy()
        game = games[0]
        for n in range(len(rows)):
            games[0], row = start[0], rows[n]
            open_streams(game, rules, seed, first + n)
            magic_apple.play(game, rules)
            row.winner, row.throws, row.trigger = game.winner, game.throws, NOBODY
            row.doublets = game.doublets
        return version

    return {"classic": classic, "magic_apple": variant}


def _version() -> int:
    """A number that changes with any file that goes into the kernel."""
    here = Path(__file__).parent
    sources = [*sorted(here.glob("*.py")), here.parent / "strategies.py"]
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources))
    return int.from_bytes(digest.digest()[:7])


_KERNELS = _kernels(_version())
