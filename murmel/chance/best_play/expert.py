"""The expert tries out every way to finish its throw, and takes the one that wins most often."""

import math
from collections.abc import Iterator

import numpy as np

from murmel.chance.simulation.batches import has_kernel, player_of
from murmel.chance.simulation.runs import RunPlan
from murmel.chance.simulation.strategies import greedy
from murmel.game.play import Choice
from murmel.game.state import State
from murmel.game.streams import Stream

PLAYOUTS = 16_000  # for one choice


def best_choice(state: State, rng: Stream) -> Choice:
    if not has_kernel(state.setup.variant):
        return greedy(state, rng)
    me, found = state.turn, {}
    for c in state.choices():
        for e in _ends(state.choose(c)):
            found.setdefault(e, c)
    seed = rng.bits()
    players = dict.fromkeys(state.setup.team(me), greedy)
    live = list(found)
    play = {e: player_of(RunPlan(e, seed, players)) for e in live}
    wins = dict.fromkeys(live, 0)
    rounds, done = max(1, math.ceil(math.log2(len(live)))), 0
    while len({found[e] for e in live}) > 1:
        n = max(PLAYOUTS // rounds // len(live), 1)
        for e in live:
            wins[e] += int(
                np.isin(play[e](range(done, done + n))["winner"], [c.seat for c in players]).sum()
            )
        done += n
        live = sorted(live, key=lambda e: -wins[e])[: (len(live) + 1) // 2]
    return found[live[0]]


def _ends(state: State) -> Iterator[State]:
    if not state.choices():
        yield state
    for choice in state.choices():
        yield from _ends(state.choose(choice))
