"""The questions that any chances answer, and `Distribution`: a dict that answers them."""

import copy
import math
import operator
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from fractions import Fraction
from html import escape
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NoReturn, Self

from murmel.chance import exact, stages
from murmel.chance import weights as whole
from murmel.chance.events import as_test, ask, ask_outcome, check_function, slips_among
from murmel.chance.exact import Exact, Frequency, Number, is_number, is_on_a_scale, plain, rough
from murmel.chance.weights import Weights
from murmel.draw.tables import MOST_ROWS
from murmel.draw.tables.chances import DECIMALS, NO_ACTION, SEVERAL, Series, distribution_html
from murmel.draw.words import edition_note
from murmel.game import streams
from murmel.game.names import SYMBOLS
from murmel.text import MurmelError, _, as_text, brief, whole_if_it_is, whole_number

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_DRAWS = 10_000_000
_TOO_LONG = 10**exact.MOST_DIGITS
HALF = Fraction(1, 2)
_ACTIONS = (*SYMBOLS, NO_ACTION, SEVERAL)


class Law(ABC):
    """What a distribution, a wait, a length and a normal law share.

    Answers are exact where the chances are. Each also has `chance`, `at_most`, `more_than`,
    `at_least` and `mode`.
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
    def _drawn(self, lots: "np.ndarray") -> tuple[list[Any], "np.ndarray"]:
        """Outcomes, and for each lot from 0 up to 1 the place of the one that it draws."""

    @abstractmethod
    def _series(self, reach: int = 0) -> Series:
        """As plain data. A length is followed up to `reach`."""

    def _reach(self) -> int:
        """How far a chart must follow a length. Other laws need no following."""
        return 0

    @exact.needing_floats()
    def std(self) -> float:
        """The standard deviation: the square root of the variance."""
        return math.sqrt(self.variance())

    @abstractmethod
    def median(self) -> Any: ...

    def quantile(self, p: float) -> Any:
        """The lowest outcome whose `at_most` is at least `p`. The quartiles have 0.25 and 0.75."""
        if not exact.is_chance(p):
            raise MurmelError(
                _(
                    "quantile: {given} is not possible. Use a number from 0 to 1, such as 0.25.",
                    given=brief(p),
                )
            )
        return self._quantile(exact.as_meant(plain(p)))

    def sample(self, n: int, seed: int | None = None) -> list[Any]:
        """A list of `n` outcomes, drawn at random: up to 10 million. A `seed` fixes them."""
        n = whole_number(whole_if_it_is(n), 0, MOST_DRAWS, "sample")
        outcomes, places = self._drawn(lots(streams.as_seed(seed), 0, n))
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
    that would take more than a few seconds is refused. An event is a set of outcomes, or a
    function that is True for them. `repeat` and `then` make an experiment in stages.

    >>> import murmel
    >>> die = murmel.Distribution({1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 1})
    >>> (die + die).chance(7), (die + die).variance(), (2 * die).variance()
    (1/6, 35/6, 35/3)
    >>> die.given(lambda x: x > 2).map(lambda x: x % 2)
    {0: 1/2, 1: 1/2}
    >>> die.chance({1, 2}), die.repeat(4).chance(lambda throws: 6 in throws)
    (1/3, 671/1296)
    >>> murmel.Distribution.of([3, 1, 3, 4]).at_least(3)
    3/4
    """

    _out_of = 1  # a table shows 4/16 beside 3/16, not 1/4
    _kind: type = Exact  # of the chances: Exact, Frequency or float
    #: How a tree writes the branches after each path: over this number, or as DECIMALS.
    _forks: Mapping[tuple[Any, ...], int] = {}
    #: If the outcomes are read off the sticks: their edition, and the outcome of each throw.
    _sticks: tuple[Any, dict[Any, Any]] | None = None

    def __init__(self, weights: Mapping[Any, Any]) -> None:
        given, is_exact = whole.read_weights(weights)
        kind = Frequency if getattr(weights, "name", "") == "count" else Exact
        self._fill(given, kind if is_exact else float)
        if any(exact.is_decimal(weight) for _outcome, weight in weights.items()):
            self._forks = {(): DECIMALS}

    @classmethod
    def of(cls, values: Iterable[Any]) -> Self:
        """The frequencies of any values, such as a list or a pandas column.

        Missing values count as the outcome None.
        """
        name = getattr(values, "name", "")
        about = name if isinstance(name, str) else ""
        return cls._of_weights(whole.counted(values), Frequency, about)

    def chance(self, outcome: Any) -> Number:
        """The chance of this outcome, or of an event: a set, or a function of the outcome."""
        with suppress(TypeError):  # a set cannot be looked up
            if outcome in self:
                return self[outcome]
        holds, weights = self._event(outcome, "chance"), self._weights()
        part = sum(weight for x, weight in weights.items() if weight and holds(x))
        return self._share(part, sum(weights.values()))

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

    def median(self) -> Any:
        """The middle outcome. If one has exactly half at or below it: midway to the next."""
        low = self._quantile(HALF)
        if not reaches(HALF, self.at_most(low)):
            return low
        return exact.midway(low, min(x for x, chance in self.items() if chance and x > low))

    def mode(self) -> Any:
        """The likeliest outcome; the first of them if several tie."""
        return max(self, key=self.__getitem__)

    def sum_of(self, throws: int) -> Self:
        """The sum of so many independent throws."""
        throws = whole_number(throws, 0, whole.MOST_OUTCOMES, "sum_of")
        return self._of_weights(whole.sum_of(self._numbers(), throws), self._kind)

    def map(self, function: Callable[[Any], Any]) -> Self:
        """The distribution of `function(outcome)`."""
        check_function(function, "map", "lambda x: x % 2")
        results: Weights = defaultdict(int)
        for outcome, weight in self._weights().items():
            if weight:
                results[ask_outcome(function, outcome, "map")] += weight
        return self._of_weights(whole.in_order(whole.merged(results)), self._kind)

    def given(self, condition: Callable[[Any], object] | Set[Any]) -> Self:
        """The chances once you know of an event: a set, or a function of the outcome."""
        if not (callable(condition) or isinstance(condition, Set | range)):
            way = 'distribution(given="claw")'
            on_a_throw = _("For an event on a throw, use {example}.", example=way)
            raise MurmelError(
                _(
                    "given: use a set such as {outcomes}, or a function of one outcome.",
                    outcomes=brief({self.mode()}),
                )
                + (f" {on_a_throw}" if isinstance(condition, str) else "")
            )
        holds = self._event(condition, "given")
        if not (kept := {x: w for x, w in self._weights().items() if w and holds(x)}):
            raise MurmelError(
                _("given: that condition never holds. Use one that some outcome meets.")
            )
        return self._of_weights(kept, self._kind, self._about)

    def repeat(self, n: int, until: Any = None) -> Self:
        """So many independent stages. Each outcome is a tuple, in the order drawn.

        n: the number of stages, up to 1,000. There can be 300,000 paths.
        until: an outcome or an event of one stage, after which a path ends early.
        """
        n = whole_number(n, 1, stages.MOST_STAGES, "repeat")
        stage, last = self._stage(), set()
        if until is not None:
            last = set(filter(self._event(until, "until"), stage.weights))
            if not last:
                raise MurmelError(
                    _(
                        "until: that never happens in one stage. Use an outcome such as {example}. "
                        "For a rule about the whole path, use then().",
                        example=brief(self.mode()),
                    )
                )
        return self._in_stages(
            lambda path: None if len(path) == n or path and path[-1] in last else stage
        )

    def then(self, following: Any) -> Self:
        """One more stage. Each outcome is a tuple of all the stages, in the order drawn.

        following: a distribution, if the stage is independent; or a dict that gives one for each
            outcome of the last stage; or a function that gives one for the outcome so far, which
            is a tuple once there are stages. Where either gives None, the path ends.
        """
        first, following_after = self._stage(), _stage_after(following)
        return self._in_stages(
            lambda path: first if not path else following_after(path[0]) if len(path) == 1 else None
        )

    def copy(self) -> Self:
        """Another Distribution, which can be changed without changing this one."""
        return copy.copy(self)

    @exact.needing_floats()
    def to_series(self) -> "pd.Series":
        """The chances as a pandas Series of floats."""
        import pandas as pd

        outcomes = [float(x) if isinstance(x, Fraction) else x for x in self]
        index = pd.Index(outcomes, name=self._about or "outcome", tupleize_cols=False)
        name = "frequency" if self._kind is Frequency else "chance"
        return pd.Series(list(map(float, self.values())), index, name=name)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, dict):
            return NotImplemented
        return all(self.get(x, 0) == other.get(x, 0) for x in (*self, *other))

    def __ne__(self, other: object) -> bool:
        return not self == other  # a dict has its own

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
    def _in_stages(cls, stage_after: stages.StageAfter) -> Self:
        weights, forks, is_exact = stages.walk(stage_after)
        made = cls._of_weights(weights, Exact if is_exact else float)
        made._forks = forks
        return made

    def _stage(self) -> stages.Fork:
        weights = {outcome: weight for outcome, weight in self._weights().items() if weight}
        total = sum(weights.values())
        return stages.Fork(weights, total, self._forks or {(): total}, self._kind is not float)

    def _event(self, event: Any, place: str) -> Callable[[Any], bool]:
        """An outcome or an event, as a test of one outcome. A slip of the pen is refused."""
        is_set = isinstance(event, Set) and not (isinstance(event, frozenset) and event in self)
        if is_set or not (callable(event) or isinstance(event, range)):
            members = event if is_set else [event]
            slips = slips_among(members, self)
            slips += [x for x in members if self._about == "action" and x not in _ACTIONS]
            if slips:
                raise MurmelError(
                    _(
                        "{place}: {given} is no outcome here. Use one such as {example}.",
                        place=place,
                        given=brief(slips[0]),
                        example=brief(self.mode()),
                    )
                )
            event = event if is_set else {event}
        return as_test(event, place)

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

    def _drawn(self, lots: "np.ndarray") -> tuple[list[Any], "np.ndarray"]:
        import numpy as np

        weights, total, *_rest = self._stage()
        so_far = [part / total for part in accumulate(weights.values())]
        return list(weights), np.searchsorted(so_far[:-1], lots, side="right")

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
        table = distribution_html(self._series(), self.mean() if has_mean else None)
        note = edition_note(self._sticks[0]) if self._sticks else ""
        return table + (note and f"<small>{escape(note)}</small>")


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
    ends = [reach for law in laws if (reach := law._reach())]
    if ends:
        ends += [x for law in laws if isinstance(law, dict) for x in law if is_on_a_scale(x)]
    return [law._series(int(max(ends, default=0))) for law in laws]


def lots(seed: int, run: int, n: int) -> "np.ndarray":
    """So many numbers from 0 up to 1, which are the same on every computer."""
    return (streams.many_bits(streams.stream_key(seed, run, streams.SAMPLES), 0, n) >> 11) / 2**53


def reaches(chance: Number, share: Number) -> bool:
    """Whether the chance is at least that share. Rounding must not break a tie."""
    return chance >= (share * (1 - 1e-12) if float in (type(chance), type(share)) else share)


def _stage_after(following: Any) -> Callable[[Any], stages.Fork | None]:
    """What `then` was given, as a function of the outcome so far."""

    def as_stage(given: Any) -> stages.Fork | None:
        if given is not None and not whole.holds_weights(given):
            raise MurmelError(
                _(
                    "then: {given} is not possible. A stage is a Distribution, or a dict of "
                    "weights such as {example}.",
                    given=brief(given),
                    example="{'heads': 1, 'tails': 1}",
                )
            )
        return None if given is None else as_whole(given, "then")._stage()

    def by_last_stage(so_far: Any) -> stages.Fork | None:
        if (last := so_far[-1] if isinstance(so_far, tuple) and so_far else so_far) not in listed:
            raise MurmelError(
                _(
                    "then: nothing follows {outcome}. Give it a stage, or None to end there.",
                    outcome=brief(last),
                )
            )
        return listed[last]

    if callable(following):
        return lambda so_far: as_stage(ask(following, so_far, "then"))
    if isinstance(following, Mapping) and not all(map(is_number, following.values())):
        listed = {last: as_stage(given) for last, given in following.items()}
        return by_last_stage
    stage = as_stage(following)
    return lambda _so_far: stage


def as_whole(given: Any, place: str) -> Distribution:
    """Counts are scaled. But chances that do not add up to 1 have a slip among them."""
    made = as_distribution(given)
    weights = [] if made is given else [plain(weight) for _outcome, weight in given.items()]
    if any(0 < weight < 1 for weight in weights):
        total = sum(map(exact.as_meant, weights))
        if not math.isclose(total, 1):
            raise MurmelError(
                _(
                    "{place}: the chances in {given} add up to {total}. Give every outcome, so "
                    "that they add up to 1.",
                    place=place,
                    given=brief(given),
                    total=rough(total),
                )
            )
    return made


def as_distribution(given: Any) -> Distribution:
    return given if isinstance(given, Distribution) else Distribution(given)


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
