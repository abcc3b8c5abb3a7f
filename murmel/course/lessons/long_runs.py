"""The seeded runs behind the lessons' text. Only the check of that text waits for them."""

from functools import cache
from typing import TYPE_CHECKING

from murmel.game.state import new_game

if TYPE_CHECKING:
    from murmel.chance.simulation.phase_counts import PhaseCounts

SEED = 1


@cache
def long_run(games: int, variant: str = "classic") -> "PhaseCounts":
    """So many games of four marmots who choose at random."""
    from murmel.chance.simulation.phase_counts import PhaseCounts, play_into

    run = PhaseCounts(new_game(variant=variant).setup, SEED)
    for _played in play_into(run, games):
        pass
    return run
