"""Exact laws of a fixed number of independent tries, and of the score in so many fair games."""

import math
from fractions import Fraction
from itertools import product


def successes(tries: int, chance: Fraction) -> dict[int, Fraction]:
    """The binomial law: the chance of each number of successes."""
    return {
        k: math.comb(tries, k) * chance**k * (1 - chance) ** (tries - k) for k in range(tries + 1)
    }


def longest_gap(tries: int, chance: Fraction) -> dict[int, Fraction]:
    """The chance of each length of the longest run of misses, at the start and end too."""
    at_most = [Fraction(0), *(_no_gap_above(most, tries, chance) for most in range(tries + 1))]
    return {gap: at_most[gap + 1] - at_most[gap] for gap in range(tries + 1)}


def _no_gap_above(most: int, tries: int, chance: Fraction) -> Fraction:
    running = [Fraction(1)]  # by the number of misses since the last success
    for _try in range(tries):
        running = [chance * sum(running), *((1 - chance) * part for part in running[:most])]
    return sum(running, Fraction(0))


def leader_chances(games: int, players: int) -> dict[int, Fraction]:
    """The exact chance of each number of wins for whoever wins most. For a few dozen games."""
    ways = dict.fromkeys(range(math.ceil(games / players), games + 1), 0)
    for others in product(range(games + 1), repeat=players - 1):
        if sum(others) <= games:
            score = (*others, games - sum(others))
            ways[max(score)] += math.factorial(games) // math.prod(map(math.factorial, score))
    return {wins: Fraction(count, players**games) for wins, count in ways.items()}


def fair_scores(games: int, players: int, times: int, seed: int | None = None) -> list[list[int]]:
    """Each player's wins in so many games, so many times over."""
    import numpy as np

    return np.random.default_rng(seed).multinomial(games, [1 / players] * players, times).tolist()
