"""How many throws or steps something takes. There may be no most, so this is no dict."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from itertools import dropwhile, islice
from typing import NamedTuple, NoReturn

from murmel.chance.distributions import Distribution
from murmel.chance.exact import Number
from murmel.chance.vocabulary import Law, check_number, reaches
from murmel.text import MurmelError, _, number, whole_number

MOST_STEPS = 1_000_000
MORE = "more"


class Step(NamedTuple):
    chance: Number  # of exactly this length
    tail: Number  # of a longer one


class Length(Law):
    """The distribution of a length, with its whole tail. It answers what a `Distribution` does."""

    _mean: Number

    @abstractmethod
    def _steps(self) -> Iterator[Step]:
        """For the lengths 0, 1, 2 and so on, without end."""

    @abstractmethod
    def _longest(self) -> int | None:
        """The longest that is possible, if there is one."""

    def chance(self, throws: float) -> Number:
        """The chance of exactly so many."""
        step = self._step(throws, "chance")
        return step.chance if throws % 1 == 0 else 0 * step.chance

    def at_most(self, throws: float) -> Number:
        """The chance of so many or fewer."""
        tail = self._step(throws, "at_most").tail
        if isinstance(tail, float) and tail > 0.5 and throws >= 0:  # 1 - tail would lose digits
            return math.fsum(self.chances(math.floor(throws)))
        return 1 - tail

    def more_than(self, throws: float) -> Number:
        """The chance that so many are not enough."""
        return self._step(throws, "more_than").tail

    def at_least(self, throws: float) -> Number:
        """The chance of so many or more."""
        step = self._step(throws, "at_least")
        return step.tail + step.chance if throws % 1 == 0 else step.tail

    def mean(self) -> Number:
        """The average in the long run."""
        return self._mean

    def mode(self) -> int:
        """The likeliest length; of several, the shortest."""
        mode = 0
        best: Number = 0
        for n, (chance, tail) in enumerate(self._steps()):
            if not reaches(best, chance):
                mode, best = n, chance
            if tail <= best:
                break
        return mode

    def chances(self, up_to: int) -> list[Number]:
        """At index n, the chance of exactly n, from 0 to `up_to`. `tail(up_to)` is the rest."""
        up_to = whole_number(up_to, 0, MOST_STEPS, "up_to")
        chances = [step.chance for step in islice(self._steps(), up_to + 1)]
        return list(map(float, chances)) if isinstance(chances[-1], float) else chances

    def tail(self, up_to: int) -> Number:
        """The same as `more_than`."""
        return self.more_than(whole_number(up_to, 0, MOST_STEPS, "up_to"))

    def up_to(self, throws: int) -> Distribution:
        """The chances from the shortest length to this one, and under "more" the rest."""
        throws = whole_number(throws, 0, MOST_STEPS, "throws")
        chances = dict(dropwhile(lambda pair: not pair[1], enumerate(self.chances(throws))))
        return Distribution._of_chances(chances | {MORE: self.more_than(throws)}, self._about)

    def _step(self, given: float, place: str) -> Step:
        if check_number(given, place) < 0 or given == math.inf:
            return Step(0 * self._mean, 0 * self._mean + (given < 0))
        return self._after(whole_number(math.floor(given), 0, MOST_STEPS, place))

    def _after(self, steps: int) -> Step:
        return next(islice(self._steps(), steps, None))

    def _quantile(self, share: Fraction) -> int:
        if share == 1:
            if (longest := self._longest()) is None:
                raise MurmelError(
                    _("This can take any time, so it has no quantile 1. Try one such as 0.99.")
                )
            return longest
        for n, (chance, tail) in enumerate(islice(self._steps(), MOST_STEPS)):
            if chance and reaches(1 - share, tail):
                return n
        raise _too_far()

    def _running(self, share: float) -> tuple[list[int], list[float]]:
        lengths, so_far = [], []
        for n, (chance, tail) in enumerate(islice(self._steps(), MOST_STEPS)):
            if chance:
                lengths.append(n)
                so_far.append(1 - float(tail))
                if so_far[-1] > share or not tail:
                    return lengths, so_far
        raise _too_far()

    def _refuse(self, *_other: object) -> NoReturn:
        raise MurmelError(
            _(
                "A wait or a length has no end, so it cannot be calculated with as a Distribution "
                "can. Estimate it from a sample: {example}.",
                example="Distribution.of(wait.sample(100_000))",
            )
        )

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = _refuse

    def __repr__(self) -> str:
        if self._mean > 500:  # the others would keep the reader waiting
            return _("Length: mean {mean}", mean=number(self._mean, 2))
        return _(
            "Length: mean {mean}, median {median}, mode {mode}",
            mean=number(self._mean, 2),
            median=number(self.median()),
            mode=number(self.mode()),
        )


def _too_far() -> MurmelError:
    return MurmelError(
        _(
            "That lies beyond {n} steps, which is too far to follow. Try mean() or std().",
            n=number(MOST_STEPS),
        )
    )
