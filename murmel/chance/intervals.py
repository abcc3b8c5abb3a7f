"""How far a share that was observed may be from the true chance."""

import math
from statistics import NormalDist

from murmel.text import whole_if_it_is, whole_number

Z_95 = 1.96  # standard errors on either side of a mean, for a 95% interval


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a chance, as (low, high).

    wins: how many of the games were won.
    games: how many independent games were played.

    >>> import murmel
    >>> [round(end, 3) for end in murmel.interval(8, 20)]
    [0.219, 0.613]
    """
    games = whole_number(whole_if_it_is(games), 1, 10**15, "games")
    return wilson(whole_number(whole_if_it_is(wins), 0, games, "wins"), games)


def wilson(successes: float, n: float) -> tuple[float, float]:
    """Wilson's 95% score interval for a chance, after `successes` in `n` tries."""
    successes, n = float(successes), float(n)  # NumPy's integers can overflow
    if n == 0:
        return 0.0, 1.0
    z = NormalDist().inv_cdf(0.975)
    middle = (successes + z * z / 2) / (n + z * z)
    half = z * math.sqrt(successes * (n - successes) / n + z * z / 4) / (n + z * z)
    return (middle - half if successes else 0.0), (middle + half if successes < n else 1.0)
