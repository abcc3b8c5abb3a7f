"""Random numbers: SplitMix64 streams, keyed by seed, game and purpose.

Any draw can be reached without those before it. So one game of a run can be replayed alone, undo
needs no memory, and the compiled kernel can draw the very same numbers.
"""

import secrets
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, TypeVar

from murmel.game.sticks import Stick, face_chances
from murmel.text import whole_number

Item = TypeVar("Item")

MASK = 2**64 - 1
GOLDEN = 0x9E3779B97F4A7C15
STICKS, CHOICES, SAMPLES = 1, 2, 3  # purposes
#: Each choice has a stretch of the stream to itself, however many numbers a strategy draws.
STRETCH = 1_000_003 * GOLDEN & MASK


def mix(z: int) -> int:
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
    z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
    return z ^ z >> 31


def stream_key(seed: int, game: int, purpose: int) -> int:
    return mix(mix(mix(seed + GOLDEN & MASK) + game * GOLDEN & MASK) + purpose * GOLDEN & MASK)


def many_bits(key: int, first: int, end: int) -> Any:
    """The draws of a stream from number `first` up to `end`, as a NumPy array."""
    import numpy as np

    places: Any = np.arange(first + 1, end + 1, dtype=np.uint64)
    return mix(key + places * GOLDEN)


def as_seed(given: int | None) -> int:
    """A checked seed; None gives a fresh one that is short enough to copy from the screen."""
    return secrets.randbelow(10**9) if given is None else whole_number(given, 0, MASK, "seed")


class Stream:
    """The `rng` that a strategy is given."""

    __slots__ = ("_state",)

    def __init__(self, key: int) -> None:
        self._state = key & MASK

    def bits(self) -> int:
        self._state = self._state + GOLDEN & MASK
        return mix(self._state)

    def random(self) -> float:
        """A number from 0 up to 1."""
        return (self.bits() >> 11) / 2**53

    def choice(self, sequence: Sequence[Item]) -> Item:
        """One item, each as likely as any other."""
        return sequence[(self.bits() >> 32) * len(sequence) >> 32]


@lru_cache(maxsize=64)
def face_limits(stick: Stick) -> tuple[int, ...]:
    """32 random bits give the first face whose limit is above them."""
    return tuple(round(chance * 2**32) for chance in accumulate(face_chances(stick)))


def draw_faces(key: int, throw: int, limits: Sequence[Sequence[int]]) -> tuple[int, int]:
    """The faces of throw number 0, 1, 2… of a stream: one draw, half of it for each stick."""
    bits = mix(key + (throw + 1) * GOLDEN & MASK)
    return bisect_right(limits[0], bits >> 32), bisect_right(limits[1], bits & 0xFFFFFFFF)
