"""The one linear system behind a chain's answers: how often is each state visited?

Means, endings and the stationary distribution all follow from the visits that a chain pays to a
set of states before it leaves them. There are two ways to count these:

- Eliminating the states one by one is exact in fractions. It never subtracts, so in decimals it
  loses next to nothing. But it is slow if the chain is large and tangled.
- SciPy is quick there, but rounding can ruin its answer, which is therefore checked.

Each gets a fixed amount of work, so that the kind of answer does not depend on the computer.
"""

import decimal
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from murmel.chance.chains.rows import MOST_BITS, Rows, sparse_matrix
from murmel.text import MurmelError, _

OUT = -1  # stands for every state outside the set
QUICK_WORK, PATIENT_WORK = 150_000, 4_000_000  # multiplications, in eliminating
MOST_WIDTH, MOST_LU_WORK = 1000, 35 * 10**9  # of the band that an LU factorisation may fill
ROUNDS, ROUND_WORK = 5, 4 * 10**8  # of iterating; the work is in arrows
TOLERANCE = 1e-7
#: A stationary distribution can span more powers of ten than a float does.
WIDE = decimal.Context(Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)


class Passage(NamedTuple):
    """A way through a set of states: in Fractions or in floats."""

    steps: Any  # on average
    visits: dict[int, Any]  # to each state; these may be Decimals
    exits: dict[int, Any]  # the chance of each first state outside

    def shares(self) -> dict[int, Any]:
        """Those of the steps, by the state that they start from."""
        with decimal.localcontext(WIDE):
            total = sum(self.visits.values())
            return {state: type(self.steps)(n / total) for state, n in self.visits.items()}


def passage(
    rows: Rows, inside: Sequence[int], exact: bool, returning: bool = False, part: float = 1
) -> Passage:
    """From `inside[0]` until the chain leaves `inside` or, if `returning`, is back at the start.

    part: of the allowed work, where one question needs many passages.
    """
    places = {state: place for place, state in enumerate(inside)}
    if returning:
        del places[inside[0]]
    arrows = sum(len(rows[state]) for state in inside)
    attempts: list[tuple[Any, Any]] = [
        (Fraction, partial(_eliminate, budget=QUICK_WORK)),
        (_decimal, partial(_eliminate, budget=int(part * QUICK_WORK) + arrows)),
        (float, _solve_sparse),
        (_decimal, partial(_eliminate, budget=int(part * PATIENT_WORK))),
    ]
    for kind, count_visits in attempts if exact else attempts[1:]:
        with decimal.localcontext(WIDE), np.errstate(all="ignore"):
            by_place = [_by_place(rows, state, places, kind) for state in inside]
            edge = [place for place, row in enumerate(by_place) if OUT in row]
            visits = count_visits(by_place)
            if visits is None:
                continue
            steps, exits = sum(visits), defaultdict[int, Any](int)
            for place in edge:
                for to, chance in rows[inside[place]].items():
                    if to not in places:
                        exits[to] += visits[place] * kind(chance)
            total = sum(exits.values())  # 1, but for rounding
            result: Any = Fraction if kind is Fraction else float
            return Passage(
                result(steps),
                dict(zip(inside, visits, strict=True)),
                {state: result(chance / total) for state, chance in exits.items()},
            )
    raise MurmelError(
        _(
            "This chain is too large for a reliable answer: some of its states take too long to "
            "reach. Try a smaller one."
        )
    )


def _by_place(rows: Rows, state: int, places: dict[int, int], kind: Any) -> dict[int, Any]:
    """A state's row, by place in the set. Its arrow to itself follows from the others."""
    row: dict[int, Any] = {}
    for to, chance in rows[state].items():
        place = places.get(to, OUT)
        if to != state or place == OUT:
            row[place] = row[place] + kind(chance) if place in row else kind(chance)
    return row


def _eliminate(rows: Rows, budget: int) -> list[Any] | None:
    """Take out the states one by one, the last first, and lead their arrows past them.

    This is the method of Grassmann, Taksar and Heyman. It gives None if it is too much work.
    """
    sources: dict[int, list[int]] = defaultdict(list)
    for state, row in enumerate(rows):
        for to in row:
            sources[to].append(state)
    can_grow = isinstance(next(iter(rows[0].values())), Fraction)  # decimals keep their length
    feeds: list[list[tuple[int, Any]]] = [[] for _row in rows]
    for state in range(len(rows) - 1, 0, -1):
        row = rows[state]
        leaving = sum(row.values())
        for source in sources.pop(state, ()):
            if source > state:  # taken out already
                continue
            other = rows[source]
            share = other.pop(state) / leaving
            feeds[state].append((source, share))
            bits = _bits(share) if can_grow else 0
            budget -= len(row) * (1 + bits // 200)
            if budget < 0 or bits > MOST_BITS:
                return None
            for to, chance in row.items():
                if to in other:
                    other[to] += share * chance
                elif to != source:
                    other[to] = share * chance
                    sources[to].append(source)
    visits = [1 / rows[0][OUT]]
    for feed in feeds[1:]:
        visits.append(sum(visits[source] * share for source, share in feed))
        bits = _bits(visits[-1]) if can_grow else 0
        budget -= len(feed) * (bits // 200)
        if budget < 0 or bits > MOST_BITS:
            return None
    return visits


def _solve_sparse(rows: Rows) -> list[float] | None:
    """The visits by SciPy, or None if they cannot be shown to be right."""
    from scipy.sparse import diags_array

    out = np.array([row.pop(OUT, 0.0) for row in rows])
    moves = sparse_matrix(rows)
    system = diags_array(moves.sum(axis=1) + out) - moves
    start = np.zeros(len(rows))
    start[0] = 1
    try:
        solve = _solver(system)
    except RuntimeError:  # singular, as far as floats can tell
        return None
    visits = solve(start, "T").clip(0)
    left = solve(np.ones(len(rows)), "N").clip(0)  # the mean number of steps from each state
    # The visits are exactly those of a slightly different start. What that start misplaces
    # counts for as many steps as are left from there, so `left` must be roughly right too.
    rounding = np.finfo(float).eps * abs(system)
    misplaced = abs(visits @ system - start) + visits @ rounding
    is_right = (
        (system @ left - rounding @ left).min() > 0.9
        and misplaced.sum() < TOLERANCE  # for the exits
        and misplaced @ left * left.max() < TOLERANCE * (visits @ left)  # the mean and variance
    )
    return visits.tolist() if is_right else None


def _solver(system: Any) -> Callable[[Any, str], Any]:
    """A function that solves the system ("N") or its transpose ("T") in bounded time.

    Factorising suits a chain whose arrows fit into a narrow band. A tangled one would fill the
    factors, but it soon forgets its start, so iterating suits it.
    """
    from scipy.sparse import diags_array
    from scipy.sparse.csgraph import reverse_cuthill_mckee
    from scipy.sparse.linalg import bicgstab, splu

    size = system.shape[0]
    ends = np.argsort(reverse_cuthill_mckee(system))[np.array(system.nonzero())]
    widths = np.zeros(size)
    np.maximum.at(widths, ends.max(axis=0), np.ptp(ends, axis=0))
    if widths.max() <= MOST_WIDTH and widths @ widths <= MOST_LU_WORK:
        order = {"permc_spec": "MMD_AT_PLUS_A", "options": {"SymmetricMode": True}}
        return splu(system.tocsc(), diag_pivot_thresh=0, **order).solve

    scaling = diags_array(1 / system.diagonal())
    most = min(500, 1 + ROUND_WORK // (system.nnz + 8 * size))

    def iterate(wanted: Any, way: str) -> Any:
        matrix, found = system.T if way == "T" else system, np.full(size, 1 / size)
        for _round in range(ROUNDS):  # each one mends what those before it have missed
            missed = wanted - matrix @ found
            scale = np.linalg.norm(missed) or 1
            found += scale * bicgstab(matrix, missed / scale, maxiter=most, M=scaling)[0]
        return found

    return iterate


def _bits(value: Fraction) -> int:
    return max(value.numerator, value.denominator).bit_length()


@lru_cache(1024)  # a large chain has few different chances
def _decimal(chance: Any) -> Decimal:
    if isinstance(chance, float):
        return Decimal(chance)
    return Decimal(chance.numerator) / chance.denominator


def reachable(rows: Sequence[Iterable[int]], *starts: int) -> list[int]:
    """The starts and every state that they can lead to, nearest first."""
    queue, found = list(starts), set(starts)
    for state in queue:
        for to in rows[state]:
            if to not in found:
                found.add(to)
                queue.append(to)
    return queue


def trapped(rows: Rows) -> list[int]:
    """The states from which no final state can be reached."""
    sources: list[list[int]] = [[] for _row in rows]
    for state, row in enumerate(rows):
        for to in row:
            sources[to].append(state)
    free = set(reachable(sources, *(state for state, row in enumerate(rows) if not row)))
    return [state for state in range(len(rows)) if state not in free]


def likely_state(rows: Rows, start: int) -> int:
    """One where the chain spends much of its time, as far as some steps from the start can tell."""
    matrix = sparse_matrix(rows).T
    now = np.full(len(rows), 1e-200)  # not 0: processors are very slow on the tiniest floats
    now[start] = 1
    for _step in range(min(2 * len(rows), 3000, ROUND_WORK // matrix.nnz)):
        now = 0.1 * now + 0.9 * (matrix @ now)  # staying put smooths out a period
    return int(now.argmax())


def closed_classes(rows: Rows, reached: list[int]) -> list[list[int]]:
    """The sets of reached states that all reach each other and are never left, or are final."""
    from scipy.sparse.csgraph import connected_components

    labels = connected_components(sparse_matrix(rows), connection="strong")[1].tolist()
    left = {labels[s] for s in reached if any(labels[to] != labels[s] for to in rows[s])}
    classes = defaultdict(list)
    for state in reached:
        if labels[state] not in left:
            classes[labels[state]].append(state)
    return list(classes.values())
