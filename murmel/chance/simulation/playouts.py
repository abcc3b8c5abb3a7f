"""Games that are played out from a position: who wins them, and the expert who chooses by them."""

import math
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from murmel.chance import compiled
from murmel.chance.simulation.batches import batches, has_kernel, player_of
from murmel.chance.simulation.engine_games import watched
from murmel.chance.simulation.greedy import greedy
from murmel.chance.simulation.runs import RunPlan
from murmel.game.names import HARVEST, Colour
from murmel.game.play import Choice
from murmel.game.record import Strategy, random_choice
from murmel.game.state import State
from murmel.game.streams import SAMPLES, Stream, stream_key
from murmel.text import MurmelError, _

TRIAL_GAMES = 5
MOST_ASKED = 1_000  # how often a strategy is asked to finish the open throw
MOST_PLAYOUTS, THROWS_TO_SPEND = 24_000, 1_000_000  # for one choice of the expert's
FEWEST_PLAYOUTS = 1_000  # with fewer, as in an endless game, their noise would do harm


def throws_left(*states: State, seed: int = 0) -> float:
    """Roughly how long random players take from the first of these that leaves a game to play."""
    ends = (end for state in states for end, _chance in ends_of_throw(state))
    start = next((end for end in ends if not end.is_over), None)
    if start is None:
        return 0
    return float(player_of(RunPlan(start, seed, {}))(range(TRIAL_GAMES))["throws"].mean())


def winners(plan: RunPlan, playouts: int, asked: int = MOST_ASKED) -> NDArray[np.int8]:
    """Each playout's winner, by seat. Each way to finish an open throw gets its share of them."""
    won, done, so_far = np.empty(playouts, np.int8), 0, Fraction(0)
    for end, chance in _ends_by(plan, min(playouts, asked)):
        so_far += chance
        numbers = range(done, round(so_far * playouts))
        for rows in batches(plan._replace(start=end), numbers, cores=1):
            won[done : done + len(rows)] = rows["winner"]
            done += len(rows)
    return won


def _ends_by(plan: RunPlan, times: int) -> Iterator[tuple[State, Fraction]]:
    """How the mover finishes the open throw, with the share of each way among so many tries."""
    strategy = plan.players.get(plan.start.turn, random_choice)
    if strategy is random_choice or not plan.start.choices():
        return ends_of_throw(plan.start)
    ends: Counter[State] = Counter()
    choose = watched(strategy)
    for n in range(times):
        state, rng = plan.start, Stream(stream_key(plan.seed, n, SAMPLES))
        while state.choices():
            state = state.choose(choose(state, rng))
        ends[state] += 1
    return ((end, Fraction(count, times)) for end, count in ends.items())


def ends_of_throw(state: State, chance: Fraction = Fraction(1)) -> Iterator[tuple[State, Fraction]]:
    """Each way to finish the open throw, and its chance with a random player."""
    if not state.choices():
        yield state, chance
    for choice in state.choices():
        yield from ends_of_throw(state.choose(choice), chance / len(state.choices()))


def check_expert(variant: str) -> None:
    """On the engine, one choice of the expert's would take half a minute."""
    if not has_kernel(variant):
        raise MurmelError(
            _(
                "The expert cannot play without numba. {why} Choose the greedy player instead.",
                why=compiled.why_not(),
            )
        )


def best_choice(state: State, rng: Stream) -> Choice:
    """The expert's choice: play games out from each way to finish the throw, and take the best.

    In those playouts its own side is greedy, and its rivals are random. All ways meet the same
    throws, which are drawn from `rng` and have nothing to do with the game's own. After each round
    the worse half of the ways is dropped, so that most playouts go to the close contest at the top.
    """
    check_expert(state.setup.variant)
    if state.phase is HARVEST:  # playouts find nothing better here
        return greedy(state, rng)
    seed, team = rng.bits(), state.setup.team(state.turn)
    # Greedy's choice comes first, so that it wins a tie.
    choices = dict.fromkeys([greedy(state, rng), *state.choices()])
    ways: dict[State, Choice] = {}
    for choice in choices:
        for end, _chance in ends_of_throw(state.choose(choice)):
            if end.winner in team:
                return choice
            ways.setdefault(end, choice)
    playouts = min(MOST_PLAYOUTS, THROWS_TO_SPEND // max(throws_left(state, seed=seed), 1))
    if playouts < FEWEST_PLAYOUTS:
        compiled.say_once(
            _("These games are too long for the expert to try out, so it chooses greedily.")
        )
        return next(iter(choices))

    players: dict[Colour, Strategy] = dict.fromkeys(team, greedy)
    play = {end: player_of(RunPlan(end, seed, players)) for end in ways}
    wins, left, games = dict.fromkeys(ways, 0), list(ways), range(0)
    rounds = math.ceil(math.log2(len(ways)))
    while len({ways[end] for end in left}) > 1:
        games = range(games.stop, games.stop + math.ceil(playouts / rounds / len(left)))
        for end in left:
            winners = play[end](games)["winner"]
            wins[end] += sum(int((winners == colour.seat).sum()) for colour in team)
        left = sorted(left, key=wins.__getitem__, reverse=True)[: math.ceil(len(left) / 2)]
    return ways[left[0]]
