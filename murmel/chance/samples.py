"""Many throws at once: samples, what can be counted in them, and the exact laws of that."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import TYPE_CHECKING, Any, SupportsFloat

import numpy as np

from murmel.chance.distributions import MOST_DRAWS
from murmel.chance.limits import most_games
from murmel.chance.one_throw import distribution, outcome_of
from murmel.game import streams
from murmel.game.edition import DEFAULT_EDITION, Edition, EditionLike, as_edition
from murmel.game.sticks import Throw
from murmel.game.streams import as_seed
from murmel.text import MurmelError, _, number, whole_if_it_is, whole_number

if TYPE_CHECKING:
    import pandas as pd

MOST_THROWS = 1_000_000
THROWS_PER_GAME = 100  # roughly; it turns a cap on games into one on throws


class Sample:
    """The first throws of game number `run` of a seed, as many as you like."""

    def __init__(self, edition: Edition, seed: int, run: int, throws: int) -> None:
        self.edition, self.run = edition, run
        self._key = streams.stream_key(seed, run, streams.STICKS)
        self._places = np.empty(0, np.uint16)
        self.throw(throws)

    def throw(self, more: int) -> None:
        if len(self) + more > (most := min(MOST_THROWS, most_games() * THROWS_PER_GAME)):
            raise MurmelError(
                _(
                    "A sample has at most {most} throws here. Start again, or throw fewer.",
                    most=number(most),
                )
            )
        new = _places(self.edition, self._key, len(self), len(self) + more)
        self._places = np.concatenate([self._places, new])

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: int) -> Throw:
        return self.edition.throws[int(self._places[index])]

    def counts(self, what: str, blank_doublet: bool = False) -> Counter[Any]:
        """How often each outcome came."""
        counts: Counter[Any] = Counter()
        for throw, count in zip(self.edition.throws, np.bincount(self._places), strict=False):
            counts[outcome_of(throw, what, blank_doublet)] += int(count)
        return counts

    def so_far(self, what: str, outcome: object, blank_doublet: bool = False) -> np.ndarray:
        """How often the outcome had come after 1, 2, 3… throws."""
        hits = [outcome_of(t, what, blank_doublet) == outcome for t in self.edition.throws]
        return np.cumsum(np.array(hits)[self._places])


def _places(edition: Edition, key: int, first: int, end: int) -> np.ndarray:
    """Each throw as its place in `edition.throws`."""
    bits = streams.many_bits(key, first, end)
    limits_a, limits_b = (
        np.array(streams.face_limits(stick), np.uint64)
        for stick in (edition.stick_a, edition.stick_b)
    )
    a = np.searchsorted(limits_a, bits >> 32, side="right")
    b = np.searchsorted(limits_b, bits & 0xFFFFFFFF, side="right")
    return (a * len(edition.stick_b) + b).astype(np.uint16)


def throw_sticks(
    n: int, seed: int | None = None, edition: EditionLike = None, *, blank_doublet: bool = False
) -> "pd.DataFrame":
    """Throw both sticks, and give a pandas table with a row for each throw.

    n: the number of throws, up to 10 million.
    seed: gives the throws of `Game(seed)`. None draws a fresh one, kept in `attrs["seed"]`.
    edition: an `Edition`, the path of its file, or None for our reconstruction.
    blank_doublet: whether two blanks are a doublet.

    The columns mean what they do in `distribution`: `stick_a` and `stick_b` hold pips.

    >>> import murmel
    >>> murmel.throw_sticks(3, seed=1)
           stick_a  stick_b  pips action  doublet
    throw
    0            1        0     1  apple    False
    1            3        0     3  apple    False
    2            1        2     3   wand    False
    """
    n = whole_number(whole_if_it_is(n), 0, min(MOST_DRAWS, most_games() * THROWS_PER_GAME), "n")
    edition, seed = as_edition(edition), as_seed(seed)
    actions = list(map(str, distribution("action", edition, blank_doublet=blank_doublet)))

    import pandas as pd

    columns = ("stick_a", "stick_b", "pips", "action", "doublet")
    possible = pd.DataFrame(
        {what: [outcome_of(t, what, blank_doublet) for t in edition.throws] for what in columns}
    )
    possible["action"] = pd.Categorical(
        [str(action) if action in actions else None for action in possible.action], actions
    )
    table = possible.take(_places(edition, streams.stream_key(seed, 0, streams.STICKS), 0, n))
    table.index, table.attrs["seed"] = pd.RangeIndex(n, name="throw"), seed
    return table


def thrown(
    chances: Sequence[SupportsFloat], throws: int, sticks: int, seed: int | None = None
) -> list[list[int]]:
    """For each of so many sticks with these chances, how often each face came."""
    # NumPy promises that this older generator gives the same numbers in every version.
    generator = np.random.RandomState(seed)
    return generator.multinomial(throws, [float(p) for p in chances], sticks).tolist()


def wands(*shape: int, seed: int | None = None) -> np.ndarray:
    """True for each throw that shows the wand. `wands(15, 40)` is 15 rows of 40 throws."""
    sample = Sample(DEFAULT_EDITION, as_seed(seed), 0, int(np.prod(shape)))
    return np.diff(sample.so_far("action", "wand"), prepend=0).astype(bool).reshape(shape)


def after_misses(hits: np.ndarray, most: int) -> list[tuple[int, int]]:
    """For 0 to `most` misses in a row: how many next throws were hits, and out of how many."""
    place = np.arange(1, len(hits))
    before = np.concatenate([[0], place - np.maximum.accumulate(place * hits[:-1])])
    return [(int(hits[before == n].sum()), int((before == n).sum())) for n in range(most + 1)]


def throws_left(used: int, square: int, runners: int, seed: int | None = None) -> list[int]:
    """Send runners off until so many stand on the square after `used` throws. How many follow?"""
    rng, lap = np.random.default_rng(seed), DEFAULT_EDITION.lap
    pips = np.array([throw.pips for throw in DEFAULT_EDITION.throws], np.uint8)  # equally likely

    def throw(many: int) -> np.ndarray:
        return pips.take(rng.integers(len(pips), size=many, dtype=np.uint8))

    at = np.empty(0, np.uint8)
    while len(at) < runners:
        started: Any = sum(throw(4 * runners + 500) for _throw in range(used))
        at = np.append(at, started[started == square])[:runners]
    left = np.zeros(runners, int)
    while (running := at < lap).any():
        left += running
        at[running] += throw(running.sum())
    return left.tolist()


@cache
def longest_gap(tries: int, chance: Fraction) -> dict[int, Fraction]:
    """The chance of each length of the longest run of misses, at the start and end too."""
    at_most = [Fraction(0), *(_no_gap_above(most, tries, chance) for most in range(tries + 1))]
    return {gap: at_most[gap + 1] - at_most[gap] for gap in range(tries + 1)}


def _no_gap_above(most: int, tries: int, chance: Fraction) -> Fraction:
    running = [Fraction(1)]  # by the number of misses since the last success
    for _try in range(tries):
        running = [chance * sum(running), *((1 - chance) * part for part in running[:most])]
    return sum(running, Fraction(0))


@cache
def leader_chances(games: int, players: int) -> dict[int, Fraction]:
    """The exact chance of each number of wins for whoever wins most. For a few dozen games."""
    ways = dict.fromkeys(range(math.ceil(games / players), games + 1), 0)
    for others in product(range(games + 1), repeat=players - 1):
        if sum(others) <= games:
            score = (*others, games - sum(others))
            ways[max(score)] += math.factorial(games) // math.prod(map(math.factorial, score))
    return {wins: Fraction(count, players**games) for wins, count in ways.items()}
