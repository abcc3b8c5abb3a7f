"""An experiment in stages: one walk down its tree, for `urn`, `repeat` and `then`."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from murmel.chance.weights import MOST_WORK, Weights
from murmel.text import MurmelError, _, number

MOST_STAGES = 1_000
MOST_PATHS = 300_000  # seven dice, or three cards
DRAWN_FORKS = 100  # no tree with more is ever drawn

Path = tuple[Any, ...]


class Fork(NamedTuple):
    """One fork of the tree. An outcome that is a tuple is several stages already."""

    weights: Weights  # none is 0
    total: int
    forks: Mapping[Path, int]  # as a Distribution has them
    is_exact: bool = True


#: Gives the stage that follows the outcomes so far, or None where the path ends.
StageAfter = Callable[[Path], Fork | None]


def as_path(outcome: Any) -> Path:
    return outcome if isinstance(outcome, tuple) else (outcome,)


def walk(stage_after: StageAfter) -> tuple[Weights, dict[Path, int], bool]:
    """Each path's weight, from the top of the tree down; its forks; and whether all is exact."""
    ends, work, is_exact = [], 0, True
    forks: dict[Path, int] = {}
    # Each has its outcomes so far, the same as one flat tuple, and its chance as two numbers.
    waiting: list[tuple[Path, Path, int, int]] = [((), (), 1, 1)]
    while waiting:
        so_far, path, above, below = waiting.pop()
        if (stage := stage_after(so_far)) is None:
            ends.append((path, above, below))
            continue
        work += len(stage.weights) * (len(path) + 1 + below.bit_length() // 100)
        if work > MOST_WORK or len(ends) + len(waiting) + len(stage.weights) > MOST_PATHS:
            raise _too_many()
        is_exact, below = is_exact and stage.is_exact, below * stage.total
        if len(forks) < DRAWN_FORKS:
            forks |= {path + within: total for within, total in stage.forks.items()}
        waiting += [
            ((*so_far, x), path + as_path(x), above * weight, below)
            for x, weight in reversed(stage.weights.items())
        ]
    whole = math.lcm(*{below for _path, _above, below in ends})
    weights: Weights = defaultdict(int)
    for path, above, below in ends:
        weights[path] += above * (whole // below)
    return weights, forks, is_exact


def _too_many() -> MurmelError:
    return MurmelError(
        _(
            "That has too many paths to list: the limit is {n}, or fewer if they are long. For a "
            "count or a sum, use binomial() or sum_of(). Or simulate it, as in {example}.",
            n=number(MOST_PATHS),
            example="Experiment(die, draws=20), Experiment(lambda rng: rng.sample(cards, 5))",
        )
    )
