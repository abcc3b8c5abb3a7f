"""The laws that every school course has: draws from an urn, the binomial and the normal."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from itertools import islice
from statistics import NormalDist
from typing import TYPE_CHECKING, Any

from murmel.chance import weights as whole
from murmel.chance.distributions import Distribution, Law
from murmel.chance.exact import (
    Exact,
    as_meant,
    check_number,
    is_chance,
    is_number,
    is_on_a_scale,
    plain,
)
from murmel.chance.stages import MOST_PATHS, MOST_STAGES, Fork, Path
from murmel.draw.tables.chances import Series
from murmel.text import MurmelError, _, brief, whole_if_it_is, whole_number

if TYPE_CHECKING:
    import numpy as np

MOST_TRIES = 10**9


def urn(
    contents: Mapping[Any, int] | Iterable[Any], draws: int = 1, *, replace: bool | None = None
) -> Distribution:
    """Draws from a bag, as a `Distribution` of tuples in the order drawn: up to 300,000 paths.

    contents: how many there are of each kind, as a dict; or a list of all that is in the bag.
    draws: how many are drawn, one after the other.
    replace: whether each is put back before the next draw. It must be given.

    >>> import murmel
    >>> bag = murmel.urn({"red": 4, "blue": 6}, draws=2, replace=False)
    >>> bag.chance(("red", "red")), bag.chance(lambda path: "red" in path)
    (2/15, 2/3)
    """
    # Each draw is one stage, even a card such as (7, "hearts").
    counts = Counter({(kind,): n for kind, n in _counts(contents).items()})
    if not isinstance(plain(replace), bool):
        raise MurmelError(
            _("urn: say whether each draw is put back, with replace=True or replace=False.")
        )
    size = sum(counts.values())
    draws = whole_number(draws, 1, MOST_STAGES if replace else min(size, MOST_STAGES), "draws")

    def stage_after(drawn: Path) -> Fork | None:
        if len(drawn) == draws:
            return None
        if replace:
            return Fork(counts, size, {(): size})
        left = size - len(drawn)
        return Fork(counts - Counter(drawn), left, {(): left})

    return Distribution._in_stages(stage_after)


def _counts(contents: Any) -> Counter[Any]:
    try:
        if not whole.holds_weights(contents) and getattr(contents, "ndim", 1) == 1:
            things = [] if isinstance(contents, str) else islice(contents, whole.MOST_OUTCOMES + 1)
            contents = Counter(things)
            if contents.total() > whole.MOST_OUTCOMES:
                raise TypeError
        listed = islice(contents.items(), MOST_PATHS + 1)  # with more, the first draw is refused
        pairs = [(plain(kind), whole_if_it_is(plain(n))) for kind, n in listed]
    except (TypeError, AttributeError):
        pairs = []
    counts = +Counter({x: whole_number(n, 0, 10**15, f"urn: {brief(x)}") for x, n in pairs})
    if not counts:
        example = "{'red': 4, 'blue': 6}"
        raise MurmelError(_("urn: say what is in the bag, as in {example}.", example=example))
    return counts


def binomial(n: int, p: float) -> Distribution:
    """The number of successes in independent tries, as an exact `Distribution`.

    n: the number of tries. Some thousands are possible, and more if `p` is a short fraction.
    p: the chance of a success, from 0 to 1. A decimal is taken as written: 0.3 is 3/10.

    >>> import murmel
    >>> murmel.binomial(3, 0.5)
    {0: 1/8, 1: 3/8, 2: 3/8, 3: 1/8}
    >>> round(murmel.binomial(20, 0.3).at_least(10), 4), murmel.binomial(1000, 0.3).mean()
    (0.048, 300)
    """
    n = whole_number(whole_if_it_is(n), 0, MOST_TRIES, "n")
    if not is_chance(p):
        raise MurmelError(
            _("p: {given} is not possible. Use a chance from 0 to 1, such as 0.3.", given=brief(p))
        )
    hits, tries = as_meant(plain(p)).as_integer_ratio()
    try:
        return Distribution._of_weights(whole.sum_of({0: tries - hits, 1: hits}, n), Exact)
    except MurmelError:
        mean = n * hits / tries
        std = math.sqrt(mean * (1 - hits / tries))
        near = f"normal({mean:.6g}, {std:.4g})"
        near = near if std > 3 else f"scipy.stats.binom({n}, {hits / tries})"  # no bell
        raise MurmelError(
            _(
                "binomial: that is too much to work out exactly. Round p, use fewer tries, or "
                "estimate it with {example}.",
                example=near,
            )
        ) from None


def normal(mean: float, std: float) -> "Normal":
    """The normal law. It answers what a `Distribution` does, from `at_most` to `plot`, in floats.

    mean: its middle.
    std: its standard deviation, above 0.

    One exact value has the chance 0. For an interval, subtract one `at_most` from another.
    `a + b` and `a - b` are those of independent laws, and a number shifts or stretches one.

    >>> import murmel
    >>> height = murmel.normal(170, 8)
    >>> round(height.at_most(178) - height.at_most(162), 4), round(height.quantile(0.9), 1)
    (0.6827, 180.3)
    """
    if not is_on_a_scale(mean):
        raise MurmelError(
            _("{place}: {given} is not possible. Use a number.", place="mean", given=brief(mean))
        )
    if not is_on_a_scale(std) or not std > 1e-100:
        raise MurmelError(
            _("std: {given} is not possible. Use a number above 0.", given=brief(std))
        )
    return Normal(NormalDist(float(mean), float(std)))


class Normal(Law):
    """Made by `normal`."""

    def __init__(self, bell: NormalDist) -> None:
        self._bell = bell

    def chance(self, outcome: float | Set[float]) -> float:
        """The chance of exactly this value, or of a set of them: always 0."""
        if not all(map(is_number, outcome if isinstance(outcome, Set) else [outcome])):
            raise MurmelError(
                _(
                    "A normal law has chances for intervals. Use {example}.",
                    example="law.at_most(high) - law.at_most(low)",
                )
            )
        return 0.0

    def at_most(self, outcome: float) -> float:
        """The chance of this number or a lower one."""
        return math.erfc(-self._z(outcome, "at_most") / math.sqrt(2)) / 2

    def more_than(self, outcome: float) -> float:
        """The chance of a number above this one."""
        return math.erfc(self._z(outcome, "more_than") / math.sqrt(2)) / 2  # 1 - p loses a tiny one

    def at_least(self, outcome: float) -> float:
        """The chance of this number or a higher one."""
        return self.more_than(check_number(outcome, "at_least"))

    def mean(self) -> float:
        """The average in the long run, which is the median and the mode too."""
        return self._bell.mean

    median = mode = mean

    def variance(self) -> float:
        """The average squared distance from the mean."""
        return self._bell.variance

    def sum_of(self, throws: int) -> "Normal":
        """The sum of so many independent values."""
        throws = whole_number(throws, 1, MOST_TRIES, "sum_of")
        return normal(throws * self.mean(), math.sqrt(throws) * self.std())

    def __add__(self, other: Any) -> "Normal":
        if isinstance(other, Normal):
            return normal(self.mean() + other.mean(), math.hypot(self.std(), other.std()))
        return normal(self.mean() + _as_float(other), self.std())

    def __mul__(self, other: Any) -> "Normal":
        return normal(self.mean() * _as_float(other), self.std() * abs(_as_float(other)))

    def __truediv__(self, other: Any) -> "Normal":
        return self * (1 / _as_float(other) if other != 0 else math.inf)

    def __neg__(self) -> "Normal":
        return self * -1

    def __sub__(self, other: Any) -> "Normal":
        return -(-self + other)

    def __rsub__(self, other: Any) -> "Normal":
        return -self + other

    __radd__, __rmul__ = __add__, __mul__

    def _z(self, outcome: Any, place: str) -> float:
        return self._bell.zscore(float(max(-1e200, min(check_number(outcome, place), 1e200))))

    def _quantile(self, share: Fraction) -> float:
        if not 0 < float(share) < 1:
            raise MurmelError(_("A normal law has no ends. Try a quantile such as 0.01 or 0.99."))
        return self._bell.inv_cdf(float(share))

    def _drawn(self, lots: "np.ndarray") -> tuple[list[float], "np.ndarray"]:
        import numpy as np

        return list(map(self._bell.inv_cdf, lots.clip(2**-54).tolist())), np.arange(len(lots))

    def _series(self, reach: int = 0) -> Series:
        return Series({}, self._name, self._about, bell=self._bell)

    def __repr__(self) -> str:
        return f"normal({self.mean():.10g}, {self.std():.10g})"


def _as_float(given: Any) -> float:
    if not is_on_a_scale(given):
        raise MurmelError(
            _(
                "A normal law can be added to another, or calculated with a number, but not with "
                "{given}.",
                given=brief(given),
            )
        )
    return float(given)
