"""Probability flowing through a chain step by step, or in leaps."""

import math
from collections import defaultdict
from typing import Any

import numpy as np

from murmel.chance.chains.rows import MOST_BITS, Rows, sparse_matrix
from murmel.chance.exact import Exact, Number
from murmel.chance.lengths import MOST_STEPS
from murmel.text import MurmelError, _, number

MOST_WORK = 3 * 10**9  # in arrows that SciPy follows
MOST_EXACT_WORK = 10**8
PYTHON_COST = 100  # of following one arrow without SciPy
PRODUCTS_PER_ARROW = 25  # NumPy multiplies full matrices so much faster
FARTHEST = 10**18  # steps, in leaps
TINY = 1e-290  # processors are very slow on smaller floats


class Flow:
    """Where a chain may be as it goes on. Every row must lead somewhere.

    It begins with a dict of weights: whole numbers out of `_whole` while these stay short, and
    then floats. Once many states hold a float, a vector takes the dict's place.
    """

    def __init__(self, rows: Rows, exact: bool, start: int) -> None:
        self._given = self._rows = rows
        self._exact, self._steps, self._work = exact, 0, 0
        self._now: Any = {start: 1}
        self._unit = self._whole = 1  # the denominators of one step, and of all so far
        self._matrix: Any = None
        self._arrows = sum(map(len, rows))
        self._matrix_cost = self._arrows + 3 * len(rows) + 10_000  # of one step
        if exact:
            self._unit = math.lcm(*{p.denominator for row in rows for p in row.values()})
            self._rows = [
                {to: p.numerator * (self._unit // p.denominator) for to, p in row.items()}
                for row in rows
            ]
        else:
            self._go_on_in_floats()

    def chance(self, first: int, last: int) -> Number:
        """The chance to be in one of the states with these numbers, or in one between them."""
        if self._matrix is not None:
            return float(self._now[first : last + 1].sum())
        return self._share(sum(w for state, w in self._now.items() if first <= state <= last))

    def chances(self) -> list[Number]:
        """The chance of each state."""
        if self._matrix is not None:
            return self._now.tolist()
        return [self._share(self._now.get(state, 0)) for state in range(len(self._rows))]

    def advance(self, steps: int) -> None:
        """So many steps. Once the fractions have ended, a small chain leaps if that is quicker."""
        step_cost = min(PYTHON_COST * self._arrows, self._matrix_cost)
        leap_cost = steps.bit_length() * (len(self._rows) ** 3 // PRODUCTS_PER_ARROW + 20_000)
        can_leap = leap_cost < min(steps * step_cost, MOST_WORK)
        if steps > MOST_STEPS and not can_leap:
            raise _too_much_work(MOST_STEPS)
        for left in range(steps, 0, -1):
            if can_leap and self._unit == 1:  # in floats, or in 0 and 1, which floats hold exactly
                return self._leap(left)
            most = (MOST_WORK - self._work) // self._matrix_cost + 1
            if self._matrix is not None and left > most:
                raise _too_much_work(self._steps + most)
            self.step()

    def step(self) -> None:
        if self._work > MOST_WORK or self._steps >= MOST_STEPS:
            raise _too_much_work(self._steps)
        is_long = (self._whole * self._unit).bit_length() > MOST_BITS
        if self._exact and (is_long or self._work > MOST_EXACT_WORK):
            self._go_on_in_floats()
        if self._matrix is None and not self._exact and len(self._now) > 22 + len(self._rows) // 50:
            self._now, self._matrix = np.array(self.chances()), sparse_matrix(self._rows).T.tocsr()
        if self._matrix is None:
            arrived: dict[int, Any] = defaultdict(int)
            for state, weight in self._now.items():
                self._work += PYTHON_COST * len(self._rows[state])
                for to, chance in self._rows[state].items():
                    arrived[to] += weight * chance
            self._now = {state: weight for state, weight in arrived.items() if weight}
            self._whole *= self._unit
        else:
            self._now = self._matrix @ self._now
            self._now[self._now < TINY] = 0
            self._work += self._matrix_cost
        self._steps += 1

    def _leap(self, steps: int) -> None:
        """Squaring the matrix gives those of 2, 4, 8… steps, and any number is a sum of these."""
        now, matrix = np.array(self.chances(), float), np.zeros((len(self._rows),) * 2)
        for state, row in enumerate(self._rows):
            matrix[state, list(row)] = list(row.values())
        while steps:
            if steps % 2:
                now = now @ matrix
            steps //= 2
            matrix = matrix @ matrix
            matrix /= matrix.sum(axis=1, keepdims=True)  # or rounding errors would double too
            matrix[matrix < TINY] = 0
        weights = (now / now.sum()).astype(int if self._exact else float)
        self._now, self._matrix = dict(enumerate(weights.tolist())), None

    def _go_on_in_floats(self) -> None:
        self._now = {state: weight / self._whole for state, weight in self._now.items()}
        self._rows = [{to: float(p) for to, p in row.items()} for row in self._given]
        self._exact, self._unit, self._whole = False, 1, 1

    def _share(self, weight: Any) -> Number:
        return Exact(weight, self._whole) if self._exact else float(weight)


def _too_much_work(steps: int) -> MurmelError:
    return MurmelError(
        _(
            "Following this chain for more than {n} steps is too much work. "
            "Ask about fewer steps, or for the mean or the stationary distribution.",
            n=number(steps),
        )
    )
