"""Probability flowing through a chain step by step."""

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


class Flow:
    """Where the chain may be after `steps` steps. What reaches a final state is set aside.

    It counts in whole numbers out of `whole` while these stay short, then in floats. It keeps
    only the states that hold something until those are many, and then a vector.
    """

    def __init__(self, rows: Rows, exact: bool, start: int) -> None:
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
        self._moving: Any = {start: 1} if rows[start] else {}
        self._ended: Any = {} if rows[start] else {start: 1}
        self._just_ended: Any = 0 if rows[start] else 1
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
