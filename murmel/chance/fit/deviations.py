"""The deviation: a misfit that a child can work out, for faces that should be equally likely.

It is the sum, over the faces, of how far each count lies from an equal share of the throws.
"""

import math
from collections.abc import Sequence
from functools import cache, reduce
from itertools import product
from typing import SupportsFloat

import numpy as np

from murmel.chance.fit.goodness import LEVEL


def deviation_of(counts: Sequence[int]) -> float:
    faces, throws = len(counts), sum(counts)
    return sum(abs(faces * n - throws) for n in counts) / faces  # one division, so ties stay ties


def chance_of_deviation(chances: Sequence[SupportsFloat], throws: int, at_least: int) -> float:
    """The exact chance of so large a deviation. The faces must divide the throws evenly."""
    return float(
        _half_deviations(tuple(map(float, chances)), throws)[math.ceil(at_least / 2) :].sum()
    )


def suspicious_from(faces: int, throws: int) -> int:
    """The smallest deviation that a fair stick reaches less than 5% of the time."""
    fair = [1 / faces] * faces
    return next(
        deviation
        for deviation in range(0, 2 * throws, 2)
        if chance_of_deviation(fair, throws, deviation) < LEVEL
    )


@cache
def _half_deviations(chances: tuple[float, ...], throws: int) -> np.ndarray:
    """The chance of each half deviation: what some faces have too much, the others have too little.

    Independent Poisson counts, given their total, are the counts of that many throws.
    """

    def poisson(mean: float) -> np.ndarray:
        return np.exp([n * math.log(mean) - mean - math.lgamma(n + 1) for n in range(throws + 1)])

    def added(laws: list[np.ndarray]) -> np.ndarray:
        nothing = np.eye(1, throws + 1)[0]
        return reduce(lambda total, law: np.convolve(total, law)[: throws + 1], laws, nothing)

    due, rest = divmod(throws, len(chances))
    assert not rest
    laws = [poisson(throws * chance) for chance in chances]
    total = np.zeros(throws + 1)
    for are_over in product((True, False), repeat=len(laws)):
        sides = list(zip(laws, are_over, strict=True))
        too_much = added([np.append(0, law[due + 1 :]) for law, over in sides if over])
        total += too_much * added([law[due::-1] for law, over in sides if not over])
    return total / poisson(throws)[throws]
