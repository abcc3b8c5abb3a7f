"""Probability flowing through a chain step by step, and how long it takes to reach the end."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import numpy as np

from murmel.chance.chains.rows import MOST_BITS, Number, Rows, sparse_matrix
from murmel.chance.exact import Exact
from murmel.text import MurmelError, _, number, whole_number

MOST_STEPS = 1_000_000
MOST_WORK = 3 * 10**9  # in arrows that SciPy follows
PYTHON_COST = 100  # of following one arrow without it
MOST_EXACT_WORK = 10**8


class Flow:
    """Where the chain may be after `steps` steps. What reaches a final state is set aside.

    It counts in whole numbers out of `whole` while these stay short, then in floats. It keeps
    only the states that hold something until those are many, and then a vector.
    """

    def __init__(self, rows: Rows, exact: bool) -> None:
        self.steps = self._work = 0
        self.exact = exact
        self._given = self._rows = rows
        self._unit = self._whole = 1
        if exact:
            self._unit = math.lcm(*{p.denominator for row in rows for p in row.values()})
            self._rows = [
                {to: p.numerator * (self._unit // p.denominator) for to, p in row.items()}
                for row in rows
            ]
        self._arrows = sum(map(len, rows))
        self._matrix: Any = None
        self._moving: Any = {0: 1} if rows[0] else {}
        self._ended: Any = {} if rows[0] else {0: 1}
        self._just_ended: Any = 0 if rows[0] else 1
        if not exact:
            self._go_on_in_floats()

    def step(self) -> None:
        if self.exact and (
            (self._whole * self._unit).bit_length() > MOST_BITS or self._work > MOST_EXACT_WORK
        ):
            self._go_on_in_floats()
        if self._work > MOST_WORK or self.steps >= MOST_STEPS:
            raise MurmelError(
                _(
                    "Following this chain for more than {n} steps is too much work. "
                    "Ask about fewer steps, or for the mean or the stationary distribution.",
                    n=number(self.steps),
                )
            )
        many = 20 + len(self._rows) // 50
        if self._matrix is None and not self.exact and len(self._moving) > many:
            self._go_on_in_vectors()
        if self._matrix is None:
            self._step_by_state()
        else:
            self._step_by_matrix()
        self.steps += 1

    def just_ended(self) -> Number:
        """The chance that the last step was the one that ended the chain."""
        return self._share(self._just_ended)

    def going_on(self) -> Number:
        """The chance that the chain has not ended yet."""
        moving = self._moving
        return self._share(sum(moving.values()) if self._matrix is None else moving.sum())

    def chances(self) -> list[Number]:
        """The chance of each state."""
        if self._matrix is not None:
            return (self._moving + self._ended).tolist()
        held = self._moving | self._ended
        return [self._share(held.get(state, 0)) for state in range(len(self._rows))]

    def _share(self, weight: Any) -> Number:
        return Exact(weight, self._whole) if self.exact else float(weight)

    def _step_by_state(self) -> None:
        arrived: dict[int, Any] = defaultdict(int)
        for state, weight in self._moving.items():
            self._work += PYTHON_COST * len(self._rows[state])
            for to, chance in self._rows[state].items():
                arrived[to] += weight * chance
        if self.exact:
            self._whole *= self._unit
            self._ended = {state: weight * self._unit for state, weight in self._ended.items()}
        self._moving, self._just_ended = {}, 0
        for state, weight in arrived.items():
            if not self._rows[state]:
                self._ended[state] = self._ended.get(state, 0) + weight
                self._just_ended += weight
            elif weight:
                self._moving[state] = weight

    def _step_by_matrix(self) -> None:
        self._moving = self._matrix @ self._moving
        arrived = self._moving[self._finals]
        self._ended[self._finals] += arrived
        self._just_ended = arrived.sum()
        self._moving[self._finals] = 0
        self._moving[self._moving < 1e-290] = 0  # processors are very slow on the tiniest floats
        self._work += self._arrows + 3 * len(self._rows) + 10_000

    def _go_on_in_floats(self) -> None:
        self._moving = {state: weight / self._whole for state, weight in self._moving.items()}
        self._ended = {state: weight / self._whole for state, weight in self._ended.items()}
        self._rows = [{to: float(p) for to, p in row.items()} for row in self._given]
        self.exact = False

    def _go_on_in_vectors(self) -> None:
        def vector(held: dict[int, float]) -> Any:
            return np.array([held.get(state, 0) for state in range(len(self._rows))], float)

        self._matrix = sparse_matrix(self._rows).T.tocsr()
        self._finals = np.flatnonzero([not row for row in self._rows])
        self._moving, self._ended = vector(self._moving), vector(self._ended)


#: For n = 0, 1, 2 and so on: the chance of exactly n, and the chance of more than n.
ChancesAndTails = Callable[[], Iterator[tuple[Number, Number]]]


class Length:
    """The distribution of a length. It may have no largest value, so its tail is given apart."""

    def __init__(self, mean: Number, chances_and_tails: ChancesAndTails) -> None:
        self._mean, self._chances_and_tails = mean, chances_and_tails

    def mean(self) -> Number:
        """The expected length, with the whole tail counted."""
        return self._mean

    def median(self) -> int:
        """The smallest length that is enough at least half of the time."""
        tails = (tail for _chance, tail in self._chances_and_tails())
        return next(n for n, tail in enumerate(tails) if not _above(tail, 0.5))

    def mode(self) -> int:
        """The likeliest length; of several, the shortest."""
        mode = 0
        best: Number = 0
        for n, (chance, tail) in enumerate(self._chances_and_tails()):
            if _above(chance, best):
                mode, best = n, chance
            if tail <= best:
                break
        return mode

    def chances(self, up_to: int) -> list[Number]:
        """At index n, the chance of exactly n, from 0 to `up_to`. `tail(up_to)` is the rest."""
        up_to = whole_number(up_to, 0, MOST_STEPS, "up_to")
        chances = [chance for chance, _tail in islice(self._chances_and_tails(), up_to + 1)]
        return list(map(float, chances)) if isinstance(chances[-1], float) else chances

    def tail(self, up_to: int) -> Number:
        """The chance of a length above `up_to`."""
        up_to = whole_number(up_to, 0, MOST_STEPS, "up_to")
        return next(islice(self._chances_and_tails(), up_to, None))[1]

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
