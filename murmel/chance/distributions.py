"""The questions that any chances answer, and `Distribution`: a dict that answers them."""

import copy
import math
import operator
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NoReturn, Self

from murmel.chance import exact
from murmel.chance import weights as whole
from murmel.chance.exact import Exact, Frequency, Number, is_number, is_on_a_scale, plain
from murmel.chance.weights import Weights
from murmel.draw.tables import MOST_ROWS
from murmel.draw.tables.chances import NO_ACTION, SEVERAL, TAIL, Series, distribution_html
from murmel.game import streams
from murmel.game.names import SYMBOLS
from murmel.text import MurmelError, _, as_text, brief, fault_of, whole_if_it_is, whole_number

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_DRAWS = 10_000_000
_TOO_LONG = 10**exact.MOST_DIGITS


class Law(ABC):
    """What a distribution, a wait and a length share. Answers are exact where the chances are.

    Each also has `chance`, `at_most`, `more_than`, `at_least` and `mode`.
    """

    _name = ""  # in a legend
    _about = ""  # what the outcomes are: one of a throw's kinds, or words for an axis

    @abstractmethod
    def mean(self) -> Number: ...

    @abstractmethod
    def variance(self) -> Number: ...

    @abstractmethod
    def _quantile(self, share: Fraction) -> Any: ...

    @abstractmethod
    def _running(self, share: float) -> tuple[list[Any], list[float]]:
        """Outcomes, each with the chance of it and all before it, at least up to this share."""

    @abstractmethod
    def _series(self, reach: int = 0) -> Series:
        """As plain data. A length is followed up to `reach`."""

    @exact.needing_floats()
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
        return self._quantile(exact.as_meant(plain(p)))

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
        other._name = as_text(name)
        return other

    def plot(self, *others: Any, ax: "Axes | None" = None, xlabel: str = "") -> "Figure":
        """A bar chart, as a matplotlib Figure. Frequencies are filled; exact chances are not.

        others: up to seven more to draw beside it: distributions, waits, lengths, dicts of
            weights, or lists and columns of values to count.
        ax: matplotlib axes to draw on. What `plot` has drawn there before stays.
        xlabel: what the outcomes are, in your words.

        A wide range is put into bins, and the chart says how much of a long tail it leaves out.
        """
        from murmel.chance.plot import plot

        return plot([self, *map(_as_law, others)], series_of, ax, as_text(xlabel))


class Distribution(dict[Any, Any], Law):
    """Outcomes with their chances, as a real dict. `Distribution.of` counts values instead.

    weights: a dict of outcomes and their weights, which are scaled to add up to 1. The chances
        are exact, unless a weight is a float that is no simple fraction: 0.35 and 1/3 are exact.

    `a + b`, `a - b`, `a * b` and `a / b` are those of two independent throws, so `die + die` is
    not `2 * die`. True counts as 1 and False as 0. There can be a million outcomes, and a sum
    that would take more than a few seconds is refused.

    >>> import murmel
    >>> die = murmel.Distribution({1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 1})
    >>> (die + die).chance(7), (die + die).variance(), (2 * die).variance()
    (1/6, 35/6, 35/3)
    >>> die.given(lambda x: x > 2).map(lambda x: x % 2)
    {0: 1/2, 1: 1/2}
    >>> murmel.Distribution.of([3, 1, 3, 4]).at_least(3)
    3/4
    """

    _out_of = 1  # a table shows 4/16 beside 3/16, not 1/4
    _kind: type = Exact  # of the chances: Exact, Frequency or float

    def __init__(self, weights: Mapping[Any, Any]) -> None:
        given, is_exact = whole.read_weights(weights)
        kind = Frequency if getattr(weights, "name", "") == "count" else Exact
        self._fill(given, kind if is_exact else float)

    @classmethod
    def of(cls, values: Iterable[Any]) -> Self:
        """The frequencies of any values, such as a list or a pandas column.

        Missing values count as the outcome None.
        """
        name = getattr(values, "name", "")
        about = name if isinstance(name, str) else ""
        return cls._of_weights(whole.counted(values), Frequency, about)

    def chance(self, outcome: Any) -> Number:
        """The chance of exactly this outcome."""
        with suppress(TypeError):  # a list cannot be looked up
            if outcome in self:
                return self[outcome]
        if is_number(outcome) and all(map(is_number, self)):
            return self._chance_that(operator.eq, outcome, "chance")
        is_alike = (
            is_number(known) if is_number(outcome) else isinstance(known, type(outcome))
            for known in self
        )
        if any(is_alike) and (self._about != "action" or outcome in (*SYMBOLS, NO_ACTION, SEVERAL)):
            return self._share(0, 1)
        raise MurmelError(  # 0 would hide a slip of the pen
            _(
                "chance: {given} is no outcome here. Use one such as {example}.",
                given=brief(outcome),
                example=brief(self.mode()),
            )
        )

    def at_most(self, outcome: float) -> Number:
        """The chance of this number or a lower one."""
        return self._chance_that(operator.le, outcome, "at_most")

    def more_than(self, outcome: float) -> Number:
        """The chance of a number above this one."""
        return self._chance_that(operator.gt, outcome, "more_than")

    def at_least(self, outcome: float) -> Number:
        """The chance of this number or a higher one."""
        return self._chance_that(operator.ge, outcome, "at_least")

    def mean(self) -> Number:
        """The average in the long run."""
        return self._average(lambda x: x)

    def variance(self) -> Number:
        """The average squared distance from the mean. It divides by n, and not by n − 1."""
        mean = self.mean()
        if isinstance(mean, float):
            return self._average(lambda x: (x - mean) ** 2)
        return self._average(lambda x: x * x) - mean**2

    def mode(self) -> Any:
        """The likeliest outcome; the first of them if several tie."""
        return max(self, key=self.__getitem__)

    def sum_of(self, throws: int) -> Self:
        """The sum of so many independent throws."""
        throws = whole_number(throws, 0, whole.MOST_OUTCOMES, "sum_of")
        return self._of_weights(whole.sum_of(self._numbers(), throws), self._kind)

    def map(self, function: Callable[[Any], Any]) -> Self:
        """The distribution of `function(outcome)`."""
        results: Weights = defaultdict(int)
        for outcome, weight in self._weights().items():
            if weight:
                results[ask(function, outcome, "map", "lambda x: x % 2")] += weight
        return self._of_weights(whole.in_order(results), self._kind)

    def given(self, condition: Callable[[Any], object]) -> Self:
        """The chances once you know that `condition(outcome)` is True."""
        if isinstance(condition, str):
            way = 'distribution(given="claw")'
            raise MurmelError("given: " + _("For an event on a throw, use {example}.", example=way))
        weights, example = self._weights(), "lambda x: x > 2"
        kept = {x: w for x, w in weights.items() if w and ask(condition, x, "given", example)}
        if not kept:
            raise MurmelError(
                _("given: that condition never holds. Use one that some outcome meets.")
            )
        return self._of_weights(kept, self._kind, self._about)

    @exact.needing_floats()
    def to_series(self) -> "pd.Series":
        """The chances as a pandas Series of floats."""
        import pandas as pd

        outcomes = [float(x) if isinstance(x, Fraction) else x for x in self]
        index = pd.Index(outcomes, name=self._about or "outcome", tupleize_cols=False)
        name = "frequency" if self._kind is Frequency else "chance"
        return pd.Series(list(map(float, self.values())), index, name=name)

    def __add__(self, other: Any) -> Self:
        return self._with(other, operator.add)

    def __sub__(self, other: Any) -> Self:
        return self._with(other, operator.sub)

    def __rsub__(self, other: Any) -> Self:
        return -self + other

    def __mul__(self, other: Any) -> Self:
        return self._with(other, operator.mul)

    def __truediv__(self, other: Any) -> Self:
        try:
            return self._with(other, operator.truediv)
        except ZeroDivisionError:
            raise MurmelError(_("That would divide by 0. Leave 0 out, with given().")) from None

    def __neg__(self) -> Self:
        return self * -1

    def _refuse(self, *_other: object) -> NoReturn:
        raise MurmelError(
            _(
                "A Distribution takes the signs + - * and /. For the chance that one beats "
                "another, use {beats}. For any other function, use {other}.",
                beats="(a - b).more_than(0)",
                other="a.map(lambda x: x ** 2)",
            )
        )

    __radd__, __rmul__ = __add__, __mul__
    __lt__ = __le__ = __gt__ = __ge__ = __pow__ = __mod__ = __floordiv__ = __abs__ = _refuse

    @classmethod
    def _of_weights(cls, weights: Weights, kind: type, about: str = "") -> Self:
        made = cls.__new__(cls)
        made._fill(weights, kind)
        made._about = about
        return made

    def _fill(self, weights: Weights, kind: type) -> None:
        if any(type(x) is int and abs(x) >= _TOO_LONG for x in weights):
            raise exact.too_large()
        self._kind, self._out_of = kind, sum(weights.values())
        shares = {weight: self._share(weight, self._out_of) for weight in set(weights.values())}
        self.update({outcome: shares[weight] for outcome, weight in weights.items()})

    def _share(self, part: Any, total: int) -> Number:
        return float(part / total) if self._kind is float else self._kind(part, total)

    def _weights(self) -> Weights:
        """The chances as whole numbers: worked out each time, since a dict can be changed."""
        weights = whole.whole_weights(self)
        times = max(self._out_of // sum(weights.values()), 1) if self._kind is not float else 1
        return weights if times == 1 else {x: weight * times for x, weight in weights.items()}

    def _numbers(self) -> Weights:
        """The weights, for a question that only finite numbers can answer."""
        for outcome in self:
            if outcome is None:
                raise MurmelError(_("Some values are missing. Leave them out, with dropna()."))
            if not is_number(outcome) or abs(outcome) == math.inf:
                raise MurmelError(
                    _(
                        "The outcome {outcome} is no number. Try mode() or chance(), or turn the "
                        "outcomes into numbers with map().",
                        outcome=brief(outcome),
                    )
                )
        return self._weights()

    def _chance_that(self, test: Callable[[Any, Any], bool], given: Any, place: str) -> Number:
        weights, bound = self._numbers(), exact.check_number(given, place)
        # 3 * 0.1 is not quite 0.3, and nor is 3/10, so beside a float what is near counts as equal.
        near = float(bound) if exact.fits_a_float(bound) else math.nan
        low, high = near - abs(near) * 1e-15, near + abs(near) * 1e-15

        def passes(x: Any) -> bool:
            is_near = float in (type(x), type(bound)) and low <= x <= high
            return test(0, 0) if is_near else test(x, bound)

        part = sum(weight for outcome, weight in weights.items() if passes(outcome))
        return self._share(part, sum(weights.values()))

    @exact.needing_floats()
    def _average(self, value: Callable[[Any], Any]) -> Number:
        weights = self._numbers()
        total = sum(weights.values())
        if self._kind is float or any(isinstance(outcome, float) for outcome in weights):
            return math.fsum(value(x) * (weight / total) for x, weight in weights.items())
        return self._share(sum(value(x) * weight for x, weight in weights.items()), total)

    def _quantile(self, share: Fraction) -> Any:
        weights = self._numbers()
        outcomes, total = sorted(x for x in weights if weights[x]), sum(weights.values())
        so_far = (self._share(part, total) for part in accumulate(map(weights.get, outcomes)))
        enough = (x for x, chance in zip(outcomes, so_far, strict=True) if reaches(chance, share))
        return outcomes[-1] if share == 1 else next(enough)

    def _running(self, share: float) -> tuple[list[Any], list[float]]:
        weights = {outcome: weight for outcome, weight in self._weights().items() if weight}
        total = sum(weights.values())
        return list(weights), [part / total for part in accumulate(weights.values())]

    def _with(self, other: Any, operation: Callable[[Any, Any], Any]) -> Self:
        """The operation on an outcome of this and an independent one of the other."""
        if is_number(other):
            other = self._of_weights({plain(other): 1}, Exact)
        if isinstance(other, Law) and not isinstance(other, Distribution):
            return NotImplemented  # a length says why not
        if not isinstance(other, Distribution):
            raise MurmelError(
                _(
                    "A Distribution can be combined with a number or with another Distribution, "
                    "but not with {given}.",
                    given=brief(other),
                )
            )
        kind = min(self._kind, other._kind, key=(float, Frequency, Exact).index)
        return self._of_weights(whole.combined(self._numbers(), other._numbers(), operation), kind)

    def _series(self, reach: int = 0) -> Series:
        return Series(self, self._name, self._about, self._out_of, self._kind is Frequency)

    def _repr_html_(self) -> str:
        has_mean = len(self) > MOST_ROWS and all(map(is_on_a_scale, self))
        return distribution_html(self._series(), self.mean() if has_mean else None)


def from_chances(
    chances: Mapping[Any, Number], about: str, name: str = "", out_of: int = 1
) -> Distribution:
    """A Distribution of chances that the kit has worked out. They are neither checked nor scaled.

    `about` says what the outcomes are, and a table writes the chances over `out_of`.
    """
    made = Distribution.__new__(Distribution)
    made.update(chances)
    made._about, made._name, made._out_of = about, name, out_of
    made._kind = float if float in map(type, chances.values()) else Exact
    return made


def series_of(laws: Sequence[Law]) -> list[Series]:
    """The laws as plain data for one chart. A length is followed as far as any of them needs."""
    ends = [law._running(1 - TAIL)[0][-1] for law in laws if not isinstance(law, dict)]
    if ends:
        ends += [x for law in laws if isinstance(law, dict) for x in law if is_on_a_scale(x)]
    return [law._series(int(max(ends, default=0))) for law in laws]


def reaches(chance: Number, share: Number) -> bool:
    """Whether the chance is at least that share. Rounding must not break a tie."""
    return chance >= (share * (1 - 1e-12) if float in (type(chance), type(share)) else share)


def ask(function: Any, outcome: Any, place: str, example: str) -> Any:
    """What a user's function gives for an outcome: True or False, unless the place is "map"."""
    if not callable(function):
        raise MurmelError(
            _(
                "{place}: give a function of one outcome, such as {example}.",
                place=place,
                example=example,
            )
        )
    try:
        hash(result := plain(function(outcome)))
        if place == "map" or result in (True, False):
            return result
        said = brief(result)
    except Exception as error:
        said = fault_of(error)
    raise MurmelError(
        _(
            "{place}: for the outcome {outcome}, your function gave {answer}. Make it work for "
            "every outcome, as {example} does for numbers.",
            place=place,
            outcome=brief(outcome),
            answer=said,
            example=example,
        )
    )


def _as_law(given: Any) -> Law:
    if isinstance(given, Law):
        return given
    if whole.holds_weights(given):
        return Distribution(given)
    if isinstance(given, str) or not hasattr(given, "__len__"):
        raise MurmelError(
            _("plot: give other distributions, or lists of values. Axes need their name: ax=ax.")
        )
    return Distribution.of(given)
