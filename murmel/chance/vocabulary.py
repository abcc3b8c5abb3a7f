"""The questions that a distribution, a wait and a length all answer, in the same words."""

import copy
import math
from abc import ABC, abstractmethod
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import TYPE_CHECKING, Any, Self

from murmel.chance.exact import Number, as_meant
from murmel.game import streams
from murmel.text import MurmelError, _, brief, whole_if_it_is, whole_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_DRAWS = 10_000_000


class Law(ABC):
    """Outcomes and their chances. Answers are exact where the chances are."""

    _name = ""  # in a legend
    _about = ""  # what the outcomes are: one of a throw's kinds, or words for an axis

    @abstractmethod
    def chance(self, outcome: Any, /) -> Number: ...

    @abstractmethod
    def at_most(self, outcome: float, /) -> Number: ...

    @abstractmethod
    def more_than(self, outcome: float, /) -> Number: ...

    @abstractmethod
    def at_least(self, outcome: float, /) -> Number: ...

    @abstractmethod
    def mean(self) -> Number: ...

    @abstractmethod
    def variance(self) -> Number: ...

    @abstractmethod
    def mode(self) -> Any: ...

    @abstractmethod
    def _quantile(self, share: Fraction) -> Any: ...

    @abstractmethod
    def _running(self, share: float) -> tuple[list[Any], list[float]]:
        """Outcomes, each with the chance of it and all before it, at least up to this share."""

    def std(self) -> float:
        """The standard deviation: the square root of the variance."""
        return math.sqrt(self.variance())

    def median(self) -> Any:
        """The lowest outcome that, with those below it, has at least half of the chance."""
        return self._quantile(Fraction(1, 2))

    def quantile(self, p: float) -> Any:
        """The lowest outcome whose `at_most` is at least `p`, a number from 0 to 1."""
        if not is_number(p) or isinstance(p, bool) or not 0 <= p <= 1:
            raise MurmelError(
                _(
                    "quantile: {given} is not possible. Use a number from 0 to 1, such as 0.25.",
                    given=brief(p),
                )
            )
        return self._quantile(as_meant(p))

    def sample(self, n: int, seed: int | None = None) -> list[Any]:
        """A list of `n` outcomes, drawn at random: up to 10 million. A `seed` fixes them."""
        import numpy as np

        n = whole_number(whole_if_it_is(n), 0, MOST_DRAWS, "sample")
        key = streams.stream_key(streams.as_seed(seed), 0, streams.SAMPLES)
        lots = (streams.many_bits(key, 0, n) >> 11) / 2**53
        outcomes, so_far = self._running(lots.max(initial=0))
        places = np.searchsorted(so_far[:-1], lots, side="right")
        return [outcomes[place] for place in places.tolist()]

    def named(self, name: str) -> Self:
        """The same under a name of your own, which a chart shows."""
        other = copy.copy(self)
        other._name = str(name)
        return other

    def plot(self, *others: Any, ax: "Axes | None" = None, xlabel: str = "") -> "Figure":
        """A bar chart, as a matplotlib Figure. Frequencies are filled; exact chances are not.

        others: up to seven more to draw beside it: distributions, waits, lengths, dicts of
            weights, or lists and columns of values to count.
        ax: matplotlib axes to draw on. What `plot` has drawn there before stays.
        xlabel: what the outcomes are, in your words.

        A wide range is put into bins, and the chart says how much of a long tail it leaves out.
        """
        from murmel.draw.charts.plot import plot

        return plot([self, *others], ax, str(xlabel))


def is_number(value: object) -> bool:
    """Infinity is one, but a missing value (NaN) is not."""
    if isinstance(value, Decimal):
        return not value.is_nan()
    return isinstance(value, (int, float, Real)) and value == value  # Real alone is slow


def check_number(given: Any, place: str) -> Any:
    if not is_number(given):
        raise MurmelError(
            _("{place}: {given} is not possible. Use a number.", place=place, given=brief(given))
        )
    return given


def reaches(chance: Number, share: Number) -> bool:
    """Whether the chance is at least that share. Rounding must not break a tie."""
    return chance >= (share * (1 - 1e-12) if float in (type(chance), type(share)) else share)
