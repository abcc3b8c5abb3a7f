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
PYTHON_COST = 100  # of following one arrow without it
MOST_EXACT_WORK = 10**8
PRODUCTS_PER_ARROW = 25  # NumPy multiplies full matrices so much faster
FARTHEST = 10**18  # steps, in leaps
TINY = 1e-290  # processors are very slow on smaller floats


class Flow:
    """Where the chain may be as it goes on. What reaches a final state is set aside.

    It counts in whole numbers out of `whole` while these stay short, then in floats. It keeps
    only the states that hold something until those are many, and then a vector.
    """

    def __init__(self, rows: Rows, exact: bool, start: int) -> None:
        self._steps = self._work = 0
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
        self._matrix_cost = self._arrows + 3 * len(rows) + 10_000  # of one step with SciPy
        self._matrix: Any = None
        self._moving: Any = {start: 1} if rows[start] else {}
        self._ended: Any = {} if rows[start] else {start: 1}
        self._just_ended: Any = 0 if rows[start] else 1
        if not exact:
            self._go_on_in_floats()

    def advance(self, steps: int) -> None:
        """So many steps. Once the fractions have ended, a small chain leaps if that is quicker."""
        size, step_cost = len(self._rows), min(PYTHON_COST * self._arrows, self._matrix_cost)
        leap_cost = steps.bit_length() * (size**3 // PRODUCTS_PER_ARROW + 20_000)
        can_leap = leap_cost < min(steps * step_cost, MOST_WORK)
        if steps > MOST_STEPS and not can_leap:
            raise _too_much_work(MOST_STEPS)
        for left in range(steps, 0, -1):
            if can_leap and (not self.exact or self._unit == 1):  # floats hold 0 and 1 exactly
                self._leap(left - 1)
                return self.step()  # by itself, for `just_ended`
            if self._matrix is not None and left > (most := self._steps_in_reach()):
                raise _too_much_work(self._steps + most)
            self.step()

    def step(self) -> None:
        if self.exact and (
            (self._whole * self._unit).bit_length() > MOST_BITS or self._work > MOST_EXACT_WORK
        ):
            self._go_on_in_floats()
        if self._work > MOST_WORK or self._steps >= MOST_STEPS:
            raise _too_much_work(self._steps)
        many = 20 + len(self._rows) // 50
        if self._matrix is None and not self.exact and len(self._moving) > many:
            self._go_on_in_vectors()
        if self._matrix is None:
            self._step_by_state()
        else:
            self._step_by_matrix()
        self._steps += 1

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

    def _steps_in_reach(self) -> int:
        return (MOST_WORK - self._work) // self._matrix_cost + 1

    def _leap(self, steps: int) -> None:
        """Squaring the matrix gives those of 2, 4, 8… steps, and any number is a sum of these."""
        now, matrix = np.array(self.chances(), float), np.zeros((len(self._rows),) * 2)
        for state, row in enumerate(self._rows):
            for to, chance in (row or {state: 1}).items():
                matrix[state, to] = chance
        while steps:
            if steps % 2:
                now = now @ matrix
            steps //= 2
            matrix = matrix @ matrix
            matrix /= matrix.sum(axis=1, keepdims=True)  # or rounding errors would double too
            matrix[matrix < TINY] = 0
        now /= now.sum()
        held = dict(enumerate(now.astype(int if self.exact else float).tolist()))
        self._matrix = None
        self._moving = {state: p for state, p in held.items() if p and self._rows[state]}
        self._ended = {state: p for state, p in held.items() if not self._rows[state]}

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
        self._moving[self._moving < TINY] = 0
        self._work += self._matrix_cost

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


def _too_much_work(steps: int) -> MurmelError:
    return MurmelError(
        _(
            "Following this chain for more than {n} steps is too much work. "
            "Ask about fewer steps, or for the mean or the stationary distribution.",
            n=number(steps),
        )
    )
