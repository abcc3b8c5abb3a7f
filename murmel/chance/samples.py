"""Many throws at once, from the same streams as a game's, and the runs of misses in them."""

from collections import Counter
from typing import Any

import numpy as np

from murmel.chance.distributions import outcome_of
from murmel.chance.limits import most_games
from murmel.game import streams
from murmel.game.edition import DEFAULT_EDITION, Edition
from murmel.game.sticks import Throw
from murmel.game.streams import as_seed
from murmel.text import MurmelError, _, number

MOST_THROWS = 1_000_000
THROWS_PER_GAME = 100  # roughly; it turns a cap on games into one on throws


class Sample:
    """The first throws of game number `run` of a seed, as many as you like."""

    def __init__(self, edition: Edition, seed: int, run: int, throws: int) -> None:
        if throws > (most := min(MOST_THROWS, most_games() * THROWS_PER_GAME)):
            raise MurmelError(
                _(
                    "A sample has at most {most} throws here. Start again, or throw fewer.",
                    most=number(most),
                )
            )
        self.edition, self.run = edition, run
        key = streams.stream_key(seed, run, streams.STICKS)
        mix: Any = streams.mix  # it takes a whole array as well as one number
        bits = mix(key + np.arange(1, throws + 1, dtype=np.uint64) * streams.GOLDEN)
        a = np.searchsorted(streams.face_limits(edition.stick_a), bits >> 32, side="right")
        b = np.searchsorted(streams.face_limits(edition.stick_b), bits & 0xFFFFFFFF, side="right")
        self._places = (a * len(edition.stick_b) + b).astype(np.uint16)  # in edition.throws

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: int) -> Throw:
        return self.edition.throws[int(self._places[index])]

    def counts(self, what: str, blank_doublet: bool = False) -> dict[Any, int]:
        """How often each outcome came. Those that never came are left out."""
        counts: dict[Any, int] = {}
        for throw, count in zip(self.edition.throws, np.bincount(self._places), strict=False):
            if count:
                outcome = outcome_of(throw, what, blank_doublet)
                counts[outcome] = counts.get(outcome, 0) + int(count)
        return counts

    def so_far(self, what: str, outcome: object, blank_doublet: bool = False) -> np.ndarray:
        """How often the outcome had come after 1, 2, 3… throws."""
        hits = [outcome_of(t, what, blank_doublet) == outcome for t in self.edition.throws]
        return np.cumsum(np.array(hits)[self._places])


def throws_seen(throws: int, seed: int | None = None) -> Counter[Throw]:
    sample = Sample(DEFAULT_EDITION, as_seed(seed), 0, throws)
    return Counter(sample[place] for place in range(throws))


def wands(*shape: int, seed: int | None = None) -> np.ndarray:
    """True for each throw that shows the wand. `wands(15, 40)` is 15 rows of 40 throws."""
    sample = Sample(DEFAULT_EDITION, as_seed(seed), 0, int(np.prod(shape)))
    return np.diff(sample.so_far("action", "wand"), prepend=0).astype(bool).reshape(shape)


def misses_so_far(hits: np.ndarray) -> np.ndarray:
    """After each throw of a row, the number of misses since its last hit."""
    place = np.arange(1, hits.shape[-1] + 1)
    return place - np.maximum.accumulate(place * hits, axis=-1)


def after_misses(hits: np.ndarray, most: int) -> list[tuple[int, int]]:
    """For 0 to `most` misses in a row: how many next throws were hits, and out of how many."""
    before = np.concatenate([[0], misses_so_far(hits)[:-1]])
    return [(int(hits[before == n].sum()), int((before == n).sum())) for n in range(most + 1)]


def first_hits(hits: np.ndarray) -> list[int]:
    """How many rows have their first hit on throw 1, 2, 3…, and last, how many have none."""
    throws = hits.shape[1]
    first = np.where(hits.any(axis=1), hits.argmax(axis=1), throws)
    return tally(first, throws)


def tally(values: np.ndarray, most: int) -> list[int]:
    """How often each of 0 to `most` is among the values."""
    return np.bincount(values, minlength=most + 1).tolist()
