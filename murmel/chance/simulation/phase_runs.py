"""Fast runs that keep only their phase counts, and the ways back to exact values and games."""

import contextlib
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from murmel.chance.simulation.phase_counts import Numbers, PhaseCounts
from murmel.chance.simulation.runs import COLUMNS, Plan, make_plan
from murmel.chance.simulation.strategies import BUILT_IN
from murmel.game.names import HARVEST, ROLL
from murmel.game.record import THROW_LIMIT
from murmel.game.setup import Setup
from murmel.game.state import new_game


class ExactHarvest(NamedTuple):
    chances: Numbers  # of 0, 1, 2… throws
    mean: float


def plan_of(run: PhaseCounts) -> Plan:
    return make_plan(new_game(**run.setup.arguments), run.seed, run.strategies, THROW_LIMIT)


def play_into(run: PhaseCounts, games: int) -> Iterator[int]:
    """Add the games that `simulate` would play, and tell after each batch how many there are."""
    from murmel.chance.simulation.batches import batches  # loads numba

    with contextlib.closing(batches(plan_of(run), games, None)) as played:
        for _numbers, rows in played:
            column = dict(zip(COLUMNS, rows.T, strict=True))
            throws = {phase: column["throws" if phase is ROLL else phase] for phase in run.phases}
            run.add(throws, column["winner"])
            yield run.games


def has_exact_harvest(run: PhaseCounts) -> bool:
    """The exact harvest is that of marmots who choose at random."""
    at_random = all(player is BUILT_IN["random"] for player in plan_of(run).players.values())
    return HARVEST in run.phases and at_random


@lru_cache(maxsize=8)
def exact_harvest(setup: Setup) -> ExactHarvest:
    from murmel.chance.chains.lengths import harvest_length

    length = harvest_length(setup.marmots, setup.edition, **setup.switches)
    return ExactHarvest(np.array(length.chances(THROW_LIMIT), float), float(length.mean()))
