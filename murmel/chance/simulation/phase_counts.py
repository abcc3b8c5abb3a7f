"""The summary of a run: what its games did in each phase, and who won them.

Only counts are kept, so memory does not grow with the games.

A game is in a phase after throw n if its next throw belongs to that phase. One that is won without
a race has a race of 0 throws. An unfinished game counts in the shares, the flow, and the lengths of
the phases that it completed, but not in the wins or the lengths of whole games.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import networkx as nx
import numpy as np

from murmel.chance.intervals import Z_95, wilson
from murmel.chance.simulation import batches
from murmel.chance.simulation.runs import NOBODY, Rows, unfinished_note
from murmel.chance.simulation.simulate import make_plan
from murmel.draw.tables.runs import WHOLE, Estimate, Flows, InPhase, Lengths, Numbers, Rate
from murmel.draw.words import word
from murmel.game.graphs import phases_of
from murmel.game.names import COLOURS, HARVEST, OVER, RACE, ROLL, TRADE, Colour, Phase
from murmel.game.record import THROW_LIMIT, random_choice
from murmel.game.setup import Setup
from murmel.game.state import new_game
from murmel.text import _

PHASES = {"classic": (HARVEST, TRADE, RACE), "magic_apple": (ROLL,)}


class PhaseChanges:
    """When games left each phase, and for which. Tables and widgets are both counted here."""

    def __init__(self, variant: str, limit: int) -> None:
        self.variant, self.phases = variant, PHASES[variant]
        self.games = self.finished = 0
        #: whether a race may have begun unseen, with the last throw of an unfinished game
        self.may_lack_races = False
        #: by phase and throw: how many games left the phase with that throw
        self._left = {phase: np.zeros(limit + 1, np.int64) for phase in self.phases}
        self._flows: Counter[tuple[Phase, Phase]] = Counter()
        self._known = limit  # the last throw after which the phase of every game is known

    def count(
        self, throws: Mapping[Phase, Numbers], finished: Numbers, triggered: Numbers | None
    ) -> dict[Phase, Numbers]:
        """Add games by their throws in each phase, and tell which of them are past each phase.

        `triggered` says whose trade has ended, if that is known.
        """
        whole: Any = sum(throws.values())
        so_far, past = np.zeros(len(finished), np.intp), {}
        for phase in self.phases:
            so_far += throws[phase]
            past[phase] = finished | (so_far < whole)
            if phase is TRADE and triggered is not None:
                past[phase] |= triggered
            _tally(self._left[phase], so_far[past[phase]])
            left = past[phase] & (throws[phase] > 0)  # a game from a position skips the first ones
            ended = left & finished & (so_far == whole)
            self._flows[phase, OVER] += int(np.count_nonzero(ended))
            if phase in (HARVEST, TRADE):
                following = TRADE if phase is HARVEST else RACE
                self._flows[phase, following] += int(np.count_nonzero(left & ~ended))
        if not finished.all():
            # Nothing tells if a game's last throw ended its harvest; only `triggered`, its trade.
            in_doubt = ~past.get(TRADE if triggered is None else HARVEST, finished | True)
            self._known = int((whole - in_doubt)[~finished].min(initial=self._known).clip(0))
            if triggered is None and TRADE in past:
                self.may_lack_races |= bool((in_doubt & past[HARVEST]).any())
        self.games += len(finished)
        self.finished += int(np.count_nonzero(finished))
        return past

    def in_phase(self) -> InPhase:
        """How many games are in each phase, or over, after 0, 1, 2… throws."""
        games, reached = {}, np.full(self._known + 1, self.games)
        for phase in self.phases:
            past = self._left[phase][: self._known + 1].cumsum()
            games[phase], reached = reached - past, past
        return games | {OVER: reached}

    def flows(self) -> Flows:
        """How many games went along each arrow of the phase graph."""
        if self.phases == (ROLL,):
            return {(ROLL, OVER): self._flows[ROLL, OVER]}
        arrows = (HARVEST, TRADE), (TRADE, RACE), (TRADE, OVER), (RACE, OVER)
        return {arrow: self._flows[arrow] for arrow in arrows}

    def measured_graph(self, clean_win: bool, apples: int | None) -> nx.DiGraph:
        """The phase graph, with the `games` and the `chance` of each edge."""
        graph = phases_of(self.variant, clean_win or self._flows[TRADE, OVER] > 0, apples)
        nx.set_edge_attributes(graph, self.flows(), "games")
        for phase, games in self.in_phase().items():
            leaving = graph.out_degree(phase, weight="games")
            for _old, new, facts in list(graph.out_edges(phase, data=True)):
                if leaving:
                    facts["chance"] = facts["games"] / leaving
                else:
                    graph.remove_edge(phase, new)
            if nx.is_isolate(graph, phase) and not games.any():
                graph.remove_node(phase)
        return graph


class PhaseCounts(PhaseChanges):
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
        super().__init__(setup.variant, self.plan.limit)
        size, parts = self.plan.limit + 1, (WHOLE, *self.phases)
        #: by part and length: how many games had it, and the number of the first of them
        self.counts: dict[str, Numbers] = {part: np.zeros(size, np.int64) for part in parts}
        self.first_game = {part: np.full(size, np.iinfo(np.int64).max) for part in parts}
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
        numbers = self.games + np.arange(len(rows))
        throws: dict[Any, Numbers] = {p: whole if p is ROLL else rows[p] for p in self.phases}
        past: dict[Any, Numbers] = self.count(throws, finished, rows["trigger"] != NOBODY)
        for part, which in (past | {WHOLE: finished}).items():
            lengths = throws.get(part, whole)[which].astype(np.intp)
            _tally(self.counts[part], lengths)
            np.minimum.at(self.first_game[part], lengths, numbers[which])
        _tally(self._wins, rows["winner"][finished])

    @property
    def note(self) -> str:
        """How many games did not end, and why; empty if all did."""
        return unfinished_note(self.plan, self.games - self.finished, self.games)

    def lengths(self, part: str = WHOLE) -> Lengths | None:
        """Those of a phase or of the whole game; None if no game completed it."""
        return lengths_of(self.counts[part]) if self.counts[part].any() else None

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
