"""A distribution: a dict of outcomes and chances that can be added, conditioned and drawn."""

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NoReturn, Self

from murmel.chance import weights as whole
from murmel.chance.exact import Exact, Frequency, Number
from murmel.chance.outcomes import as_fractions, ask, counted, in_order, plain, read_weights
from murmel.chance.vocabulary import Law, check_number, is_number, reaches
from murmel.chance.weights import Weights, whole_weights
from murmel.game.names import SYMBOLS
from murmel.text import MurmelError, _, brief, whole_number

if TYPE_CHECKING:
    import pandas as pd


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
        given = read_weights(weights)
        exact = as_fractions(given)
        kind = Frequency if getattr(weights, "name", "") == "count" else Exact
        self._fill(whole_weights(exact or given), kind if exact else float)

    @classmethod
    def of(cls, values: Iterable[Any]) -> Self:
        """The frequencies of any values, such as a list or a pandas column.

        Missing values count as the outcome None.
        """
        name = getattr(values, "name", "")
        about = name if isinstance(name, str) else ""
        return cls._of_weights(in_order(counted(values)), Frequency, about)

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
        if any(is_alike) and (self._about != "action" or outcome in (*SYMBOLS, "none", "several")):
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
                results[ask(function, outcome, "map")] += weight
        return self._of_weights(in_order(results), self._kind)

    def given(self, condition: Callable[[Any], object]) -> Self:
        """The chances once you know that `condition(outcome)` is True."""
        kept = {x: w for x, w in self._weights().items() if w and ask(condition, x, "given")}
        if not kept:
            raise MurmelError(
                _("given: that condition never holds. Use one that some outcome meets.")
            )
        return self._of_weights(kept, self._kind, self._about)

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

    @classmethod
    def _of_chances(
        cls, chances: Mapping[Any, Number], about: str, name: str = "", out_of: int = 1
    ) -> Self:
        """For chances that are ready, and add up to 1."""
        made = cls.__new__(cls)
        made.update(chances)
        made._about, made._name, made._out_of = about, name, out_of
        made._kind = float if float in map(type, chances.values()) else Exact
        return made

    def _fill(self, weights: Weights, kind: type) -> None:
        self._kind, self._out_of = kind, sum(weights.values())
        shares = {weight: self._share(weight, self._out_of) for weight in set(weights.values())}
        self.update({outcome: shares[weight] for outcome, weight in weights.items()})

    def _share(self, part: Any, total: int) -> Number:
        return float(part / total) if self._kind is float else self._kind(part, total)

    def _weights(self) -> Weights:
        """Worked out each time, since a dict can be changed."""
        weights = whole_weights(self)
        times = max(self._out_of // sum(weights.values()), 1) if self._kind is not float else 1
        return weights if times == 1 else {x: weight * times for x, weight in weights.items()}

    def _numbers(self) -> Weights:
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
        weights, bound = self._numbers(), plain(check_number(given, place))

        def passes(x: Any) -> bool:  # 3 * 0.1 is not quite 0.3, and nor is 3/10
            is_near = float in (type(x), type(bound)) and math.isclose(x, bound, rel_tol=1e-15)
            return test(0, 0) if is_near else test(x, bound)

        part = sum(weight for outcome, weight in weights.items() if passes(outcome))
        return self._share(part, sum(weights.values()))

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

    def _repr_html_(self) -> str:
        from murmel.draw.tables.chances import distribution_html

        return distribution_html(self)
