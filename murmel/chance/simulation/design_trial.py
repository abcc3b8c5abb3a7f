"""A design on trial: what random players and a greedy one make of it, with margins of error."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from murmel.chance.intervals import wilson
from murmel.chance.simulation.phase_counts import WHOLE, PhaseCounts, plan_of, play_into
from murmel.chance.simulation.runs import unfinished_note
from murmel.game.names import RACE
from murmel.game.setup import Setup
from murmel.text import MurmelError, _


class Estimate(NamedTuple):
    value: float
    margin: float  # at 95%
    is_share: bool = False

    def minus(self, other: "Estimate") -> "Estimate":
        """For independent runs, whose variances add."""
        margin = math.hypot(self.margin, other.margin)
        return Estimate(self.value - other.value, margin, self.is_share)


def share(count: int, games: int) -> Estimate:
    low, high = wilson(count, games)
    return Estimate(count / games, max(high - count / games, count / games - low), True)


class Trial:
    """A classic game: `games` at random, and as many with a greedy player, in each seat in turn."""

    def __init__(self, setup: Setup, games: int, seed: int) -> None:
        self.random = PhaseCounts(setup, seed)
        self._greedy = {
            colour: PhaseCounts(setup, seed + place, {str(colour): "greedy"})
            for place, colour in enumerate(setup.marmots, 1)
        }
        each = max(games // len(setup.marmots), 1)
        self._runs = [(self.random, games), *((run, each) for run in self._greedy.values())]
        self.games = sum(size for _run, size in self._runs)
        self.is_done = False

    def play(self) -> Iterator[int]:
        """Count the games as they are played. One that does not end would bias every figure."""
        before = 0
        for run, size in self._runs:
            for played in play_into(run, size):
                if run.unfinished:
                    why = unfinished_note(plan_of(run), run.unfinished, run.games)
                    raise MurmelError(_("The test stops here: every game must end.") + f" {why}")
                yield before + played
            before += size
        self.is_done = True

    def estimates(self) -> dict[str, Estimate]:
        """The mean throws of the game and of each phase, and "raced", "starter" and "greedy"."""
        run, greedy = self.random, self._greedy
        means = {
            part: Estimate(run.lengths[part].mean, run.lengths[part].mean_margin)
            for part in (WHOLE, *run.phases)
        }
        greedy_wins = sum(games.wins()[(colour,)] for colour, games in greedy.items())
        return means | {
            "raced": share(run.games - int(run.lengths[RACE].counts[0]), run.games),
            "starter": share(run.wins()[run.setup.marmots[:1]], run.games),
            "greedy": share(greedy_wins, sum(games.games for games in greedy.values())),
        }
