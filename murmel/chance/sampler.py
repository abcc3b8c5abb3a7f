"""One chance experiment: what is drawn and how often, which tries are kept, and what is measured.

Tries that are alike are measured once. The exact law is the same count, over every possible try.
"""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Sequence, Set
from contextlib import suppress
from functools import partial
from itertools import accumulate, pairwise, product
from typing import Any, NamedTuple

import numpy as np

from murmel.chance.distributions import MOST_DRAWS, Distribution, Law, as_distribution, lots
from murmel.chance.events import as_test, ask, ask_outcome
from murmel.chance.exact import Exact, Frequency, as_meant, is_number
from murmel.chance.one_throw import ThrowEvent, as_event
from murmel.chance.school_laws import Normal
from murmel.chance.weights import MOST_SIMPLE, Weights, holds_weights
from murmel.game import streams
from murmel.game.edition import Edition
from murmel.text import MurmelError, _, brief, fault_of, number

CHEAP_PATHS = 50_000  # six dice: a tenth of a second
CHEAP_SUMS = 5_000  # draws times outcomes
LAST = 12  # tries, which are kept as they fell


class Tries(NamedTuple):
    outcomes: list[Any]  # with draws, each is a tuple
    fell: list[Any]  # the same, or the throws of the sticks that gave them
    times: list[int]  # how often each came, or its weight


class Case(NamedTuple):
    """The results of one experiment. A count may be 0."""

    name: str
    counts: Weights
    exact: Law | None
    about: str = ""  # as a Distribution has it

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def seen(self) -> Distribution | None:
        counts = {x: n for x, n in self.counts.items() if n}
        return Distribution._of_weights(counts, Frequency, self.about) if counts else None

    @property
    def shares(self) -> dict[Any, float]:
        total = self.total or 1
        return {x: n / total for x, n in self.counts.items()}


#: Whether a try is kept, from its outcome and how it fell.
Filter = Callable[[Any, Any], bool]


class Sampler:
    def __init__(self, source: Any, draws: int | None, measure: Any) -> None:
        if not (isinstance(source, Law) or holds_weights(source) or callable(source)):
            raise MurmelError(
                _(
                    "of: {given} is not possible. Use a Distribution, a dict of weights, a wait, a "
                    "length, or a function such as {example}.",
                    given=brief(source),
                    example="lambda rng: rng.randint(1, 6)",
                )
            )
        self.source: Any = as_distribution(source).copy() if holds_weights(source) else source
        self.draws, self.measure = draws, measure
        self._decimals: dict[float, Any] = {}  # as typed: in floats, a long sum would drift
        if measure is sum and isinstance(self.source, Distribution) and len(source) <= MOST_SIMPLE:
            typed = (x for x in self.source if isinstance(x, float) and math.isfinite(x))
            self._decimals = {x: as_meant(x) for x in typed}
        self.edition: Edition | None = None  # if the sticks themselves are thrown
        self._thrown, self._read = self.source, {}
        if isinstance(self.source, Distribution) and self.source._sticks:
            edition, read = self.source._sticks
            throws = Distribution({throw: throw.chance for throw in read})
            if throws.map(read.__getitem__) == self.source:  # or the user has changed it
                self.edition, self._thrown, self._read = edition, throws, read

    def filter(self, where: Any) -> Filter:
        """From an event on the try. One throw of the sticks takes their events too."""
        if self.edition and not self.draws and isinstance(where, ThrowEvent | str):
            throws = as_event(where, self.edition).throws
            return lambda _outcome, throw: (throw.a, throw.b) in throws
        holds = event_test(where, None if self.draws else self.source, "where")
        return lambda outcome, _fell: holds(outcome)

    def check(self, n: int) -> None:
        if n * (self.draws or 1) > MOST_DRAWS:
            raise MurmelError(
                _(
                    "That makes more than {n} draws in all. Use fewer tries, or fewer draws.",
                    n=number(MOST_DRAWS),
                )
            )

    def take(self, n: int, seed: int, run: int, all_kept: bool = False) -> tuple[Tries, Tries]:
        """So many fresh tries, and the last of them one by one."""
        self.check(n)
        if not isinstance(self.source, Law):
            found = self._called(n, random.Random(streams.stream_key(seed, run, streams.SAMPLES)))
            every = Tries(found, found, [1] * n)
            return every, Tries(*(each[-LAST:] for each in every))
        fell, places = self._thrown._drawn(lots(seed, run, n * (self.draws or 1)))
        rows, times = places.reshape(n, -1), np.ones(n, int)
        last = self._tries(fell, rows[-LAST:], times[-LAST:])
        if all_kept and self.measure in (sum, max, min) and all(map(is_number, fell)):
            rows = np.sort(rows)  # their order makes no difference, so far more tries are alike
        if len(fell) ** min(rows.shape[1], 64) < 2**62:  # a try fits in one number
            powers = len(fell) ** np.arange(rows.shape[1], dtype=np.int64)
            codes, times = np.unique(rows @ powers, return_counts=True)
            rows = codes[:, None] // powers % len(fell)
        return self._tries(fell, rows, times), last

    def measured(self, outcome: Any) -> Any:
        return ask_outcome(self._frozen, outcome, "measure")

    def counted(self, tries: Tries, keeps: Filter | None) -> Weights:
        """How often each result is among the tries that are kept."""
        counts: Weights = defaultdict(int)
        is_plain = self.measure is None and isinstance(self.source, Law)
        for outcome, fell, times in zip(*tries, strict=True):
            if keeps is None or keeps(outcome, fell):
                counts[outcome if is_plain else self.measured(outcome)] += times
        if is_plain or len(counts) > MOST_SIMPLE:
            return counts
        tidy: Weights = defaultdict(int)
        for result, times in counts.items():
            tidy[_tidy(result)] += times
        return tidy

    def exact(self, keeps: Filter | None) -> Law | None:
        """The law of the result, if that is quick to work out."""
        source, draws = self.source, self.draws or 1
        if not isinstance(source, Law):
            return None
        if not (self.draws or self.measure or keeps):
            return source
        if isinstance(source, Normal) and self.measure is sum and not keeps:
            return source.sum_of(draws)
        if not isinstance(source, Distribution):
            return None
        kind = float if source._kind is float else Exact
        if self.draws and not keeps and (weights := self._short_cut(source, draws)):
            return Distribution._of_weights(weights, kind)
        drawn = (source if self.draws else self._thrown)._stage().weights
        if len(drawn) ** min(draws, 64) > CHEAP_PATHS:
            return None
        if self.draws:
            paths = list(product(drawn, repeat=draws))
            every = Tries(paths, paths, list(map(math.prod, product(drawn.values(), repeat=draws))))
        else:
            every = Tries([self._read.get(x, x) for x in drawn], list(drawn), list(drawn.values()))
        if not (weights := self.counted(every, keeps)):
            raise MurmelError(_("where: no try is ever kept. Use an event that can happen."))
        if self.measure is None and not self.draws:
            weights = {x: weights[x] for x in source if x in weights}
        return Distribution._of_weights(weights, kind)

    def try_out(self, filters: Sequence[Filter | None]) -> None:
        """Find a function's faults before a pupil does. It must not throw dice of its own."""
        if isinstance(self.source, Law) and (self.measure or any(filters)):
            last = self.take(LAST, 0, 0)[1]
            for keeps in filters:
                first = self.counted(last, keeps)
                if any(self.counted(last, keeps) != first for _again in range(5)):
                    raise MurmelError(
                        _(
                            "measure, where: your function gives different answers for the same "
                            "try. Put all that is random into the first argument."
                        )
                    )

    def _short_cut(self, source: Distribution, draws: int) -> Weights | None:
        """A sum, a largest and a smallest draw need no list of paths."""
        if draws * len(source) > CHEAP_SUMS or not all(map(is_number, source)):
            return None
        if self.measure is sum:
            with suppress(MurmelError):
                return source.sum_of(draws)._weights()
        if self.measure is max or self.measure is min:
            weights = source._stage().weights
            outcomes = sorted(weights, reverse=self.measure is min)
            ways = [
                0,
                *(within**draws for within in accumulate(map(weights.__getitem__, outcomes))),
            ]
            return dict(sorted(zip(outcomes, (b - a for a, b in pairwise(ways)), strict=True)))
        return None

    def _frozen(self, outcome: Any) -> Any:
        """The measure, in a form that can be counted."""
        if self._decimals:
            return float(sum(self._decimals.get(x, x) for x in outcome))
        return _countable(outcome if self.measure is None else self.measure(outcome))

    def _called(self, n: int, rng: random.Random) -> list[Any]:
        try:
            if self.draws:
                return [
                    tuple(_countable(self.source(rng)) for _draw in range(self.draws))
                    for _try in range(n)
                ]
            found = [_countable(self.source(rng)) for _try in range(n)]
        except Exception as error:
            raise MurmelError(
                _(
                    "of: your function gave {fault}. It gets one random.Random, as in {example}.",
                    fault=fault_of(error),
                    example="lambda rng: rng.randint(1, 6)",
                )
            ) from None
        if all(outcome is None for outcome in found):
            raise MurmelError(_("of: your function gave nothing. End it with return."))
        return found

    def _tries(self, fell: list[Any], rows: np.ndarray, times: np.ndarray) -> Tries:
        def picked(things: list[Any]) -> list[Any]:
            chosen = np.fromiter(things, object, len(things))[rows]
            return list(map(tuple, chosen.tolist())) if self.draws else chosen[:, 0].tolist()

        thrown = picked(fell)
        outcomes = picked([self._read[throw] for throw in fell]) if self._read else thrown
        return Tries(outcomes, thrown, times.tolist())


def _tidy(result: Any) -> Any:
    """0.3 for 0.1 + 0.2, so that what was seen and what is exact have the same outcomes."""
    return (
        float(as_meant(result)) if isinstance(result, float) and math.isfinite(result) else result
    )


def _countable(outcome: Any) -> Any:
    return tuple(outcome) if isinstance(outcome, list) else outcome


def event_test(event: Any, law: Any, place: str) -> Callable[[Any], bool]:
    """A set, a function or one outcome, as a test. If the law is known, a slip is refused."""
    if isinstance(law, Distribution):
        return law._event(event, place)
    if callable(event):
        return as_test(event, place)
    if isinstance(law, Normal):
        raise MurmelError(
            _(
                "{place}: a normal law gives no value twice. Use a function such as {example}.",
                place=place,
                example="lambda x: 160 < x < 180",
            )
        )
    if isinstance(event, Set | range):
        return partial(ask, as_test(event, place), place=place)
    if is_number(event) or isinstance(event, str | tuple):
        return lambda outcome: outcome == event
    raise MurmelError(
        _(
            "{place}: {given} is not possible. Use a set of outcomes, or a function that gives "
            "True or False.",
            place=place,
            given=brief(event),
        )
    )
