"""How long something takes: the distribution of a number of steps or throws."""

from collections.abc import Callable, Iterator
from itertools import islice

from murmel.chance.chains.flow import MOST_STEPS
from murmel.chance.chains.numbers import Number
from murmel.text import _, number, whole_number

#: For n = 0, 1, 2 and so on: the chance of exactly n, and the chance of more than n.
Course = Callable[[], Iterator[tuple[Number, Number]]]


class Length:
    """The distribution of a length. It may have no largest value, so its tail is given apart."""

    def __init__(self, mean: Number, course: Course) -> None:
        self._mean, self._course = mean, course

    def mean(self) -> Number:
        """The expected length, with the whole tail counted."""
        return self._mean

    def median(self) -> int:
        """The smallest length that is enough at least half of the time."""
        tails = (tail for _chance, tail in self._course())
        return next(n for n, tail in enumerate(tails) if not _above(tail, 0.5))

    def mode(self) -> int:
        """The likeliest length; of several, the shortest."""
        mode = 0
        best: Number = 0
        for n, (chance, tail) in enumerate(self._course()):
            if _above(chance, best):
                mode, best = n, chance
            if tail <= best:
                break
        return mode

    def chances(self, up_to: int) -> list[Number]:
        """At index n, the chance of exactly n, from 0 to `up_to`. `tail(up_to)` is the rest."""
        up_to = whole_number(up_to, 0, MOST_STEPS, "up_to")
        chances = [chance for chance, _tail in islice(self._course(), up_to + 1)]
        return list(map(float, chances)) if isinstance(chances[-1], float) else chances

    def tail(self, up_to: int) -> Number:
        """The chance of a length above `up_to`."""
        up_to = whole_number(up_to, 0, MOST_STEPS, "up_to")
        return next(islice(self._course(), up_to, None))[1]

    def __repr__(self) -> str:
        if self._mean > 500:  # the others would keep the reader waiting
            return _("Length: mean {mean}", mean=number(self._mean, 2))
        return _(
            "Length: mean {mean}, median {median}, mode {mode}",
            mean=number(self._mean, 2),
            median=number(self.median()),
            mode=number(self.mode()),
        )


def _above(chance: Number, other: Number) -> bool:
    """Rounding must not break a tie."""
    return chance > (other * (1 + 1e-12) if isinstance(chance, float) else other)
