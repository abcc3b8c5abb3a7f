"""The solver's view of the magic apple: each way that one colour's apples can lie, by number.

This and backward.py are a copy of A1 to A7: see docs/architecture.md.

An arrangement lists the apples' places, the rearmost first: TREE, a run, or the lap if stored.
Apples only move forward, so in sorted order every move leads to a higher number.
"""

import math
from collections import defaultdict
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np

from murmel.game.names import MOST_APPLES, Colour
from murmel.game.position import TRIES, Position
from murmel.game.setup import Setup

TREE = -1
Places = tuple[int, ...]


class Rules(NamedTuple):
    """All that a solution depends on. Its two sides are the marmots in the order of `sides`."""

    lap: int
    gap: int  # the squares from the first side's burrow to the second's
    first_run: int  # no apple stops before this one
    throws: tuple[tuple[int, bool, bool, float], ...]  # pips, wand, doublet, chance
    optional_rethrow: bool
    apples: int

    def with_tries(self, tries: int) -> float:
        """A1: the chance of the wand in so many tries, as a share of that in all three."""
        fails = sum(chance for _pips, wand, _doublet, chance in self.throws if not wand)
        return sum(fails**n for n in range(tries)) / sum(fails**n for n in range(TRIES))

    @property
    def positions(self) -> int:
        """How many there are at the start of a turn, counted without listing them."""
        runs = set(range(self.first_run, self.lap))
        shared = len(runs & {(run + self.gap) % self.lap for run in runs})
        own = len(runs) - shared

        def with_rolling(n: int) -> int:  # the others hang or are stored, but not all are stored
            return self.apples - n + 1 if n else self.apples

        return 2 * sum(
            math.comb(shared, taken)
            * math.comb(own, mine - taken)
            * with_rolling(mine)
            * math.comb(len(runs) - taken, yours)
            * with_rolling(yours)
            for mine in range(self.apples + 1)
            for taken in range(min(mine, len(runs)) + 1)
            for yours in range(self.apples + 1)
        )


def sides(setup: Setup) -> list[Colour]:
    """The second sits at most half a lap after the first, so all seatings share two tables."""
    first, second = sorted(setup.marmots, key=lambda colour: colour.seat)
    return [first, second] if second.seat - first.seat <= 2 else [second, first]


@lru_cache(maxsize=32)
def rules_of(setup: Setup) -> Rules:
    chances: dict[tuple[int, bool, bool], float] = defaultdict(float)
    for throw in setup.edition.throws:
        chances[throw.pips, throw.wand, throw.is_doublet(setup.blank_doublet)] += throw.chance
    throws = tuple(sorted((*kind, chance) for kind, chance in chances.items() if chance))
    first_run = min((pips for pips, wand, _doublet, _chance in throws if wand), default=0)
    first, second = (setup.edition.board.routes[colour.seat] for colour in sides(setup))
    lap, gap = setup.edition.lap, first.index(second[0])
    return Rules(lap, gap, first_run, throws, setup.optional_rethrow, setup.edition.apples)


def places_of(position: Position, colour: Colour) -> Places:
    seat, lap = colour.seat, position.setup.edition.lap
    return (TREE,) * position.tree[seat] + position.rolling[seat] + (lap,) * position.stored[seat]


def arrangements(rules: Rules) -> dict[Places, int]:
    spots = [TREE, *range(rules.first_run, rules.lap + 1)]
    possible = (
        places
        for places in combinations_with_replacement(spots, rules.apples)
        if all(places.count(run) == 1 for run in places if TREE < run < rules.lap)
    )
    return {places: n for n, places in enumerate(possible)}


class Moves(NamedTuple):
    """One colour's moves on a track of its own, by arrangement. Number 0 stands for no move."""

    rolls: Any  # and by kind of throw and apple: the new arrangement
    roll_ends: Any  # the run at which that move ends
    chances: Any  # and by kind, given that the throw moves: as a doublet, and otherwise
    moving: Any  # to move before the turn passes: if idle doublets are taken, and if refused
    one_try: Any  # see `with_tries`; 1 with an apple on the track
    pushes: Any  # by run first: the new arrangement, if an apple there is pushed
    push_ends: Any
    across: Any  # by side and run: the other side's run on that square


def moves_of(rules: Rules, numbers: dict[Places, int]) -> Moves:
    lap, count, kinds = rules.lap, len(numbers), len({throw[:2] for throw in rules.throws})

    def move(places: Places, start: int, end: int) -> tuple[int, int]:
        while end < lap and end in places:  # A4: to push one's own apple is to roll on
            end += 1
        moved = sorted([*places, end])
        moved.remove(start)
        return numbers[tuple(moved)], end

    rolls = np.zeros((count, kinds, MOST_APPLES, 2), np.uint16)
    pushes = np.zeros((lap + 1, count, 2), np.uint16)
    chances, moving = np.zeros((count, kinds, 2), np.float32), np.zeros((count, 2))
    one_try = np.ones(count, np.float32)
    for places, n in list(numbers.items())[:-1]:  # the last has won
        runs = [run for run in places if TREE < run < lap]
        for run in runs:
            pushes[run, n] = move(places, run, run + 1)
        # Throws with the same moves are of one kind.
        found: dict[tuple[tuple[int, int], ...], list[float]] = defaultdict(lambda: [0.0, 0.0])
        for pips, wand, doublet, chance in rules.throws:
            falls = wand and TREE in places  # A2, or else A3
            ways = [(TREE, pips)] if falls else [(r, r + pips) for r in runs if r < r + pips <= lap]
            found[tuple(move(places, *way) for way in ways)][not doublet] += chance
        idle_doublet, idle = found.pop((), (0, 0))
        moves = sum(map(sum, found.values()))
        for kind, (options, split) in enumerate(found.items()):
            rolls[n, kind, : len(options)], chances[n, kind] = options, np.divide(split, moves)
        if runs:
            moving[n] = moves / (moves + idle), moves
        else:  # A1: a failed try is no doublet
            moving[n] = moves * sum((idle + idle_doublet) ** tries for tries in range(TRIES))
            one_try[n] = rules.with_tries(1)
    across = [[(run - gap) % lap for run in range(lap)] + [lap] for gap in (rules.gap, -rules.gap)]
    return Moves(
        *(rolls[..., 0].copy(), rolls[..., 1].copy(), chances, moving, one_try),
        *(pushes[..., 0].copy(), pushes[..., 1].copy(), np.array(across, np.uint16)),
    )
