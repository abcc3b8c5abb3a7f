"""The expert plays games out from each way to finish its throw, and takes the one that wins most.

In those playouts its own side is greedy, and its rivals are random. All ways meet the same throws,
which are drawn from `rng` and have nothing to do with the game's own. After each round the worse
half of the ways is dropped, so that most playouts go to the close contest at the top.
"""

import math

from murmel.chance import compiled
from murmel.chance.simulation.batches import has_kernel, player_of
from murmel.chance.simulation.runs import RunPlan
from murmel.chance.simulation.strategies import greedy
from murmel.chance.win_chances import ends_of_throw, throws_left
from murmel.game.names import HARVEST, Colour
from murmel.game.play import Choice
from murmel.game.record import Strategy
from murmel.game.state import State
from murmel.game.streams import Stream
from murmel.text import _

MOST_PLAYOUTS, THROWS_TO_SPEND = 24_000, 1_000_000  # for one choice
FEWEST_PLAYOUTS = 1_000  # with fewer, as in an endless game, their noise would do harm


def best_choice(state: State, rng: Stream) -> Choice:
    if not has_kernel(state.setup.variant):
        compiled.say_once(_("Without numba, the expert plays as the greedy player does."))
        return greedy(state, rng)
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
