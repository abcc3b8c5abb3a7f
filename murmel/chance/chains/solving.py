"""The one linear system behind a chain's answers: how often is each state visited?

Means, endings and the stationary distribution all follow from the visits that are paid to a
set of states before the chain leaves it.

Small chains are solved by eliminating states. Large ones go to SciPy: BiCGSTAB if the chain is
tangled, and else a sparse LU factorisation. If that loses more than 1e-10 of the probability,
elimination runs in 28-digit decimals. If that is too much work and the loss is above 1e-7, the
chain is refused.
"""

import decimal
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from murmel.chance.chains.rows import MOST_BITS, MOST_EXACT_STATES, Rows, sparse_matrix
from murmel.text import MurmelError, _

OUT = -1  # stands for every state outside the set
# Budgets count multiplications, so that the kind of answer does not depend on the computer.
QUICK_WORK = 150_000
PATIENT_WORK = 10_000_000


class Passage(NamedTuple):
    """A way through a set of states: in Fractions or in floats."""

    steps: Any  # on average
    shares: dict[int, Any]  # of those steps, by the state that they start from
    exits: dict[int, Any]  # the chance of each first state outside


def passage(rows: Rows, inside: Sequence[int], exact: bool, returning: bool = False) -> Passage:
    """From `inside[0]` until the chain leaves `inside` or, if `returning`, is back at the start."""
    places = {state: place for place, state in enumerate(inside)}
    if returning:
        del places[inside[0]]

    def by_elimination(convert: Any, budget: int) -> Passage | None:
        own = [{to: convert(chance) for to, chance in rows[state].items()} for state in inside]
        visits = _eliminate(own, places, budget)
        return None if visits is None else summary(own, visits)

    def summary(own: Rows, visits: list[Any]) -> Passage:
        exits: dict[int, Any] = defaultdict(int)
        for row, count in zip(own, visits, strict=True):
            for to, chance in row.items():
                if to not in places:
                    exits[to] += count * chance
        steps = sum(visits)
        return Passage(steps, {s: n / steps for s, n in zip(inside, visits, strict=True)}, exits)

    def in_decimals(budget: int) -> Passage | None:
        # A stationary distribution can span more powers of ten than a float does.
        with decimal.localcontext(decimal.Context(Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)):
            found = by_elimination(_decimal, budget)
        return found and Passage(float(found.steps), _floats(found.shares), _floats(found.exits))

    if exact and (found := by_elimination(lambda chance: chance, QUICK_WORK)):
        return found
    if len(inside) <= MOST_EXACT_STATES and (found := in_decimals(QUICK_WORK)):
        return found
    own = [rows[state] for state in inside]
    visits, error = _solve_sparse(own, places)
    if not error < 1e-10 and (found := in_decimals(PATIENT_WORK)):
        return found
    if error < 1e-7:
        return summary(own, visits)
    raise MurmelError(
        _(
            "This chain is too large, and some of its states too rare, for a reliable answer. "
            "Try a smaller one."
        )
    )


def closed_classes(rows: Rows) -> list[list[int]]:
    """The sets of states that all reach each other and are never left; a final state is one."""
    from scipy.sparse.csgraph import connected_components

    labels = connected_components(sparse_matrix(rows), connection="strong")[1].tolist()
    left = {labels[s] for s, row in enumerate(rows) if any(labels[to] != labels[s] for to in row)}
    classes = defaultdict(list)
    for state, label in enumerate(labels):
        if label not in left:
            classes[label].append(state)
    return list(classes.values())


def reachable(rows: Sequence[Iterable[int]], *starts: int) -> list[int]:
    """The starts and every state that they can lead to, nearest first."""
    queue, found = list(starts), set(starts)
    for state in queue:
        new = [to for to in rows[state] if to not in found]
        found.update(new)
        queue += new
    return queue


def trapped(rows: Rows) -> list[int]:
    """The states from which no final state can be reached."""
    sources: list[list[int]] = [[] for _row in rows]
    for state, row in enumerate(rows):
        for to in row:
            sources[to].append(state)
    free = set(reachable(sources, *(state for state, row in enumerate(rows) if not row)))
    return [state for state in range(len(rows)) if state not in free]


def _eliminate(own: Rows, places: dict[int, int], budget: int) -> list[Any] | None:
    """Take out the states one by one, the last first, and lead their arrows past them.

    Nothing is ever subtracted, so rounding errors stay small. None if it is too much work.
    """
    rows = _without_loops(own, places)
    sources: dict[int, set[int]] = defaultdict(set)
    for state, row in enumerate(rows):
        for to in row:
            sources[to].add(state)
    feeds: list[list[tuple[int, Any]]] = [[] for _row in rows]
    for state in range(len(rows) - 1, 0, -1):
        row = rows[state]
        leaving = sum(row.values())
        for source in sorted(source for source in sources[state] if source < state):
            share = rows[source].pop(state) / leaving
            feeds[state].append((source, share))
            budget -= len(row) * (1 + _bits(share) // 200)
            if budget < 0 or _bits(share) > MOST_BITS:
                return None
            for to, chance in row.items():
                if to != source:
                    more = share * chance
                    rows[source][to] = rows[source][to] + more if to in rows[source] else more
                    sources[to].add(source)
    visits = [1 / rows[0][OUT]]
    for feed in feeds[1:]:
        visits.append(sum(visits[source] * share for source, share in feed))
        budget -= len(feed) * (_bits(visits[-1]) // 200)
        if budget < 0 or _bits(visits[-1]) > MOST_BITS:
            return None
    return visits


def _solve_sparse(own: Rows, places: dict[int, int]) -> tuple[list[float], float]:
    """The visits by SciPy, and how much probability they fail to account for."""
    import numpy as np
    from scipy.sparse import diags_array
    from scipy.sparse.linalg import bicgstab, splu

    rows = _without_loops([_floats(row) for row in own], places)
    out = np.array([row.pop(OUT, 0.0) for row in rows])
    moves = sparse_matrix(rows)
    system = (diags_array(moves.sum(axis=1) + out) - moves).T.tocsc()
    start = np.zeros(len(rows))
    start[0] = 1
    with np.errstate(all="ignore"):
        # A tangled chain would fill the factors of a direct solver, but iteration suits it.
        if len(rows) > 2000 and max(abs(np.subtract(*moves.nonzero())), default=0) > 100:
            guess = np.full(len(rows), 1 / len(rows))
            visits = bicgstab(system, start, guess, rtol=1e-15, maxiter=300)[0].clip(0)
            if (error := abs(system @ visits - start).sum()) < 1e-10:
                return visits.tolist(), error
        try:
            visits = splu(system).solve(start).clip(0)
        except RuntimeError:  # singular, as far as floats can tell
            return [], np.inf
        return visits.tolist(), abs(visits @ out - 1)


def _without_loops(own: Rows, places: dict[int, int]) -> Rows:
    """The rows by place in the set. A state's arrow to itself follows from the others."""
    rows: Rows = [{} for _row in own]
    for place, (row, given) in enumerate(zip(rows, own, strict=True)):
        for state, chance in given.items():
            if (to := places.get(state, OUT)) != place:
                row[to] = row[to] + chance if to in row else chance
    return rows


def _bits(value: Any) -> int:
    if isinstance(value, Decimal):
        return 0
    return max(value.numerator, value.denominator).bit_length()


def _decimal(chance: Any) -> Decimal:
    above, below = chance.as_integer_ratio()
    return Decimal(above) / below


def _floats(values: dict[int, Any]) -> dict[int, float]:
    return {state: float(value) for state, value in values.items()}
