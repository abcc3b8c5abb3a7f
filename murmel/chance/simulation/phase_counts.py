"""What many games did in each phase. Only counts are kept, so memory does not grow with them.

A game is in a phase after throw n if its next throw belongs to that phase. One that is won without
a race has a race of 0 throws. An unfinished game counts in the shares, the flow, and the lengths of
the phases that it completed, but not in the wins or the lengths of whole games.
"""

import contextlib
import sys
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from murmel.chance.intervals import Z_95
from murmel.chance.simulation.runs import NOBODY, RunPlan, make_plan
from murmel.chance.simulation.strategies import BUILT_IN
from murmel.game.names import COLOURS, HARVEST, OVER, RACE, ROLL, TRADE, Colour, Phase
from murmel.game.record import THROW_LIMIT, Game
from murmel.game.setup import Setup
from murmel.game.state import new_game

WHOLE = "throws"  # the whole game, wherever a phase can be named
Numbers = NDArray[Any]


class Lengths:
    """How many games took 0, 1, 2… throws, and the number of the first game of each length."""

    def __init__(self) -> None:
        self.counts = np.zeros(THROW_LIMIT + 1, np.int64)
        self.first_game = np.full(THROW_LIMIT + 1, np.iinfo(np.int64).max)

    def add(self, throws: Numbers, numbers: Numbers) -> None:
        self.counts += np.bincount(throws, minlength=THROW_LIMIT + 1)
        np.minimum.at(self.first_game, throws, numbers)

    @property
    def games(self) -> int:
        return int(self.counts.sum())

    @property
    def shares(self) -> Numbers:
        return self.counts / self.games

    @property
    def seen(self) -> list[int]:
        """The lengths that occurred, shortest first."""
        return np.flatnonzero(self.counts).tolist()

    @property
    def modes(self) -> list[int]:
        return np.flatnonzero(self.counts == self.counts.max()).tolist()

    @property
    def median(self) -> float:
        middle = [(self.games + 1) // 2, self.games // 2 + 1]
        return float(np.searchsorted(self.counts.cumsum(), middle).mean())

    @property
    def mean(self) -> float:
        return int(self.counts @ np.arange(THROW_LIMIT + 1)) / self.games

    @property
    def mean_margin(self) -> float:
        """Half the width of the mean's 95% interval, by the normal approximation."""
        squares = self.counts @ (np.arange(THROW_LIMIT + 1) - self.mean) ** 2
        return Z_95 * float(np.sqrt(squares / max(self.games - 1, 1) / self.games))


class PhaseCounts:
    """The games of one run, added batch by batch in the order of their numbers."""

    def __init__(self, setup: Setup, seed: int, strategies: Mapping[str, Any] | None = None):
        self.setup, self.seed, self.strategies = setup, seed, dict(strategies or {})
        self.phases = (HARVEST, TRADE, RACE) if setup.variant == "classic" else (ROLL,)
        self.games = 0
        self.lengths: dict[str, Lengths] = {part: Lengths() for part in (WHOLE, *self.phases)}
        #: by phase and throw: how many games were past the phase from that throw on
        self._left = {phase: np.zeros(THROW_LIMIT + 1, np.int64) for phase in self.phases}
        self._wins = np.zeros(len(COLOURS), np.int64)

    def add(self, throws: Mapping[Phase, ArrayLike], winners: ArrayLike) -> None:
        """Add games: the throws made in each phase, and the winners' seats."""
        seats = np.asarray(winners)
        finished = seats != NOBODY
        numbers = self.games + np.arange(len(seats))
        made = {phase: np.asarray(throws[phase], np.int64) for phase in self.phases}
        whole, so_far = np.sum(list(made.values()), axis=0), np.zeros(len(seats), np.int64)
        for phase in self.phases:
            so_far += made[phase]
            past = finished | (so_far < whole)  # an unfinished game is still in its last phase
            self.lengths[phase].add(made[phase][past], numbers[past])
            self._left[phase] += np.bincount(so_far[past], minlength=THROW_LIMIT + 1)
        self.lengths[WHOLE].add(whole[finished], numbers[finished])
        self._wins += np.bincount(seats[finished], minlength=len(COLOURS))
        self.games += len(seats)

    def add_game(self, game: Game) -> None:
        winner = game.state.winner
        throws = {phase: [made] for phase, made in game.phase_throws.items()}
        self.add(throws, [winner.seat if winner else NOBODY])

    @property
    def finished(self) -> int:
        return self.lengths[WHOLE].games

    @property
    def unfinished(self) -> int:
        return self.games - self.finished

    def in_phase(self) -> dict[Phase, Numbers]:
        """How many games are in each phase, or over, after 0, 1, 2… throws."""
        games, reached = {}, np.full(THROW_LIMIT + 1, self.games)
        for phase in self.phases:
            past = self._left[phase].cumsum()
            games[phase], reached = reached - past, past
        return games | {OVER: reached}

    def horizon(self) -> int:
        """How many throws a chart should show: until 199 in 200 phase changes have happened."""
        changes = [left.cumsum() for left in self._left.values() if left.any()]
        last = max((np.searchsorted(c, 0.995 * c[-1]) for c in changes), default=THROW_LIMIT)
        return min(int(last * (1.5 if self.unfinished else 1.03)) + 2, THROW_LIMIT)

    def flows(self) -> dict[tuple[Phase, Phase], int]:
        """How many games went along each arrow of the phase graph."""
        if self.phases == (ROLL,):
            return {(ROLL, OVER): self.finished}
        direct = int(self.lengths[RACE].counts[0])
        return {
            (HARVEST, TRADE): self.lengths[HARVEST].games,
            (TRADE, RACE): self.lengths[TRADE].games - direct,
            (TRADE, OVER): direct,
            (RACE, OVER): self.finished - direct,
        }

    def wins(self) -> dict[tuple[Colour, ...], int]:
        """The wins of each marmot, or of each team, in turn order."""
        sides = dict.fromkeys(self.setup.team(colour) for colour in self.setup.marmots)
        return {side: int(sum(self._wins[colour.seat] for colour in side)) for side in sides}


class ExactHarvest(NamedTuple):
    chances: Numbers  # of 0, 1, 2… throws
    mean: float


def plan_of(run: PhaseCounts) -> RunPlan:
    return make_plan(new_game(**run.setup.arguments), run.seed, run.strategies, THROW_LIMIT)


def play_into(run: PhaseCounts, games: int) -> Iterator[int]:
    """Add the games that `simulate` would play, and tell after each batch how many there are."""
    from murmel.chance.simulation.batches import batches

    with contextlib.closing(batches(plan_of(run), games, None)) as played:
        for _numbers, rows in played:
            throws = {phase: rows["throws" if phase is ROLL else phase] for phase in run.phases}
            run.add(throws, rows["winner"])
            yield run.games


def play_a_few(run: PhaseCounts, games: int, position: Any = None) -> Iterator[int]:
    """Like `play_into`, at random. They are over before numba would load, so it is not loaded."""
    kernel = sys.modules.get("murmel.chance.simulation.kernel.games")
    if position is None and kernel and kernel.is_ready(run.setup.variant):
        yield from play_into(run, games)
        return
    for number in range(games):
        run.add_game(Game(run.seed, number=number, position=position, **run.setup.arguments).play())
        yield run.games


def has_exact_harvest(run: PhaseCounts) -> bool:
    """The exact harvest is that of marmots who choose at random."""
    at_random = all(player is BUILT_IN["random"] for player in plan_of(run).players.values())
    return HARVEST in run.phases and at_random


@lru_cache(maxsize=8)
def exact_harvest(setup: Setup) -> ExactHarvest:
    from murmel.chance.chains.harvest import harvest_length

    length = harvest_length(setup.marmots, setup.edition, **setup.switches)
    return ExactHarvest(np.array(length.chances(THROW_LIMIT), float), float(length.mean()))
