"""The summary of a run: what its games did in each phase, and who won them.

Only counts are kept, so memory does not grow with the games.

A game is in a phase after throw n if its next throw belongs to that phase. One that is won without
a race has a race of 0 throws. An unfinished game counts in the shares, the flow, and the lengths of
the phases that it completed, but not in the wins or the lengths of whole games.
"""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from murmel.chance.intervals import Z_95, wilson
from murmel.chance.simulation import batches
from murmel.chance.simulation.runs import NOBODY, Rows, unfinished_note
from murmel.chance.simulation.simulate import make_plan
from murmel.draw.tables.runs import WHOLE, Estimate, Flows, InPhase, Lengths, Numbers, Rate
from murmel.draw.words import word
from murmel.game.names import COLOURS, HARVEST, OVER, RACE, ROLL, TRADE, Colour
from murmel.game.record import THROW_LIMIT, random_choice
from murmel.game.setup import Setup
from murmel.game.state import new_game
from murmel.text import _


class PhaseCounts:
    """The games that `simulate` would play with these arguments, added up batch by batch."""

    def __init__(
        self,
        setup: Setup,
        seed: int,
        strategies: Mapping[str, Any] | None = None,
        limit: int = THROW_LIMIT,
        position: Any = None,
    ) -> None:
        self.setup, self.seed, self.strategies = setup, seed, dict(strategies or {})
        self.plan = make_plan(
            new_game(**setup.arguments, position=position), seed, strategies, limit
        )
        self.phases = (HARVEST, TRADE, RACE) if setup.variant == "classic" else (ROLL,)
        self.games = 0
        size, parts = self.plan.limit + 1, (WHOLE, *self.phases)
        #: by part and length: how many games had it, and the number of the first of them
        self.counts: dict[str, Numbers] = {part: np.zeros(size, np.int64) for part in parts}
        self.first_game = {part: np.full(size, np.iinfo(np.int64).max) for part in parts}
        #: by phase and throw: how many games left the phase with that throw
        self._left = {phase: np.zeros(size, np.int64) for phase in self.phases}
        self._wins = np.zeros(len(COLOURS), np.int64)

    def play(self, games: int, may_load_numba: bool = True) -> Iterator[int]:
        """Add so many games, and tell after each batch how many there are.

        A few hundred games are over on the engine before numba would have loaded.
        """
        is_fast = may_load_numba or self.setup.variant in batches.loaded
        play = batches.batches if is_fast else batches.one_by_one
        for rows in play(self.plan, range(self.games, self.games + games)):
            self.add(rows)
            yield self.games

    def add(self, rows: Rows) -> None:
        """Count the run's next games."""
        finished, whole = rows["winner"] != NOBODY, rows["throws"]
        numbers, so_far = self.games + np.arange(len(rows)), np.zeros(len(rows), np.intp)

        def count(part: str, throws: Numbers, which: Numbers) -> None:
            lengths = throws[which].astype(np.intp)
            _tally(self.counts[part], lengths)
            np.minimum.at(self.first_game[part], lengths, numbers[which])

        for phase in self.phases:
            throws = whole if phase is ROLL else rows[phase]
            so_far += throws
            past = finished | (so_far < whole)  # an unfinished game is still in its last phase
            count(phase, throws, past)
            _tally(self._left[phase], so_far[past])
        count(WHOLE, whole, finished)
        _tally(self._wins, rows["winner"][finished])
        self.games += len(rows)

    @property
    def finished(self) -> int:
        return int(self._wins.sum())

    @property
    def note(self) -> str:
        """How many games did not end, and why; empty if all did."""
        return unfinished_note(self.plan, self.games - self.finished, self.games)

    def lengths(self, part: str = WHOLE) -> Lengths | None:
        """Those of a phase or of the whole game; None if no game completed it."""
        return lengths_of(self.counts[part]) if self.counts[part].any() else None

    def in_phase(self) -> InPhase:
        """How many games are in each phase, or over, after 0, 1, 2… throws."""
        games, reached = {}, np.full(self.plan.limit + 1, self.games)
        for phase in self.phases:
            past = self._left[phase].cumsum()
            games[phase], reached = reached - past, past
        return games | {OVER: reached}

    def flows(self) -> Flows:
        """How many games went along each arrow of the phase graph."""
        if self.phases == (ROLL,):
            return {(ROLL, OVER): self.finished}
        direct = int(self.counts[RACE][0])
        return {
            (HARVEST, TRADE): int(self.counts[HARVEST].sum()),
            (TRADE, RACE): int(self.counts[TRADE].sum()) - direct,
            (TRADE, OVER): direct,
            (RACE, OVER): self.finished - direct,
        }

    def wins(self) -> dict[tuple[Colour, ...], int]:
        """The wins of each marmot, or of each team, in turn order."""
        sides = dict.fromkeys(self.setup.team(colour) for colour in self.setup.marmots)
        return {side: int(sum(self._wins[colour.seat] for colour in side)) for side in sides}

    def rates(self) -> list[Rate]:
        """Each side's share of the finished games, in turn order."""
        rates = []
        for side, wins in self.wins().items():
            name = " + ".join(map(word, side))
            if self.setup.marmots[0] in side:
                name = _("{name} (starts)", name=name)
            rates.append(rate_of(name, wins, self.finished)._replace(colour=side[0]))
        return rates

    def estimates(self) -> dict[str, Estimate]:
        """If all games ended: each part's mean throws, and the shares "raced" and "starter"."""
        lengths = {part: lengths_of(c) for part, c in self.counts.items() if part != ROLL}
        found = {part: Estimate(x.mean, x.margin) for part, x in lengths.items()}
        if RACE in self.phases:
            found["raced"] = share_of(self.flows()[TRADE, RACE], self.games)
        return found | {"starter": share_of(self.rates()[0].wins, self.games)}

    @property
    def has_exact_harvest(self) -> bool:
        """The exact harvest is that of marmots who choose at random."""
        return HARVEST in self.phases and all(
            player is random_choice for player in self.plan.players.values()
        )


def _tally(counts: Numbers, values: Numbers) -> None:
    found = np.bincount(values)
    counts[: len(found)] += found


def lengths_of(counts: Numbers) -> Lengths:
    """The figures for so many games of 0, 1, 2… throws."""
    games, throws = int(counts.sum()), np.arange(len(counts))
    mean = int(counts @ throws) / games
    squares = np.sum(counts * (throws - mean) ** 2)  # `@` would set a thread spinning on each core
    deviation = math.sqrt(squares / max(games - 1, 1))
    middle = np.searchsorted(counts.cumsum(), [(games + 1) // 2, games // 2 + 1])
    return Lengths(
        games=games,
        shares=counts / games,
        seen=np.flatnonzero(counts).tolist(),
        modes=np.flatnonzero(counts == counts.max()).tolist(),
        median=float(middle.mean()),
        mean=mean,
        deviation=deviation,
        margin=Z_95 * deviation / math.sqrt(games),
    )


def rate_of(label: str, wins: int, games: int) -> Rate:
    """For independent games."""
    return Rate(label, wins, games, wilson(wins, games))


def share_of(count: int, games: int) -> Estimate:
    """With the longer half of Wilson's interval for its margin."""
    share, (low, high) = count / games, wilson(count, games)
    return Estimate(share, max(high - share, share - low), is_share=True)


@lru_cache(maxsize=8)
def exact_harvest(setup: Setup) -> tuple[Numbers, float]:
    """The chances of a harvest of 0, 1, 2… throws, and its mean length."""
    from murmel.chance.chains.harvest import harvest_length

    length = harvest_length(setup.marmots, setup.edition, **setup.switches)
    return np.array(length.chances(THROW_LIMIT), float), float(length.mean())
