"""A chain as rows of chances, from a step function or a matrix. All that these give is checked."""

import math
import sys
from collections.abc import Callable, Hashable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

import numpy as np

from murmel.chance.exact import Number
from murmel.text import N_, MurmelError, _, brief, fault_of, number

#: By state number: where it leads, with what chance. A final state's row is empty.
Rows = list[dict[int, Any]]
Step = Callable[[Any], Mapping[Any, Any]] | Mapping[Any, Mapping[Any, Any]]

MOST_BITS = 3300  # of a fraction: about 1,000 digits
MOST_CELLS = 4_000_000
# A chain may also be too large by its arrows, or by states that grow and grow.
ARROWS_PER_STATE = 20
BYTES_PER_STATE = 2000
WEIGH_EVERY = 200
ROUNDING = 1e-9


def sparse_matrix(rows: Rows) -> Any:
    """The rows as a SciPy array of floats."""
    from scipy.sparse import csr_array

    chances = np.fromiter((chance for row in rows for chance in row.values()), float)
    columns = np.fromiter((to for row in rows for to in row), np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return csr_array((chances, columns, starts), shape=(len(rows), len(rows)))


def search(start: Hashable, step: Step, most_states: int) -> tuple[list[Any], Rows]:
    """Every state that can be reached, nearest first, and its row."""
    if not callable(step) and not isinstance(step, Mapping):
        raise MurmelError(
            _(
                "step: {given} is not possible. Use a function that takes a state and returns a "
                "dict of next states and their probabilities, or a dict of such dicts. For a "
                "matrix, use Chain.from_matrix().",
                given=brief(step),
            )
        )
    try:
        numbers = {start: 0}
    except TypeError:
        raise MurmelError(
            _(
                "start: {given} cannot be a state, because it can change. "
                "Use a number, a text or a tuple.",
                given=brief(start),
            )
        ) from None
    states, rows, arrows, size = [start], [], 0, 0.0
    allowance = max(most_states, 100_000)
    for state in states:  # grows as we go
        row = {}
        for to, chance in _next_states(step, state).items():
            row[numbers.setdefault(to, len(states))] = chance
            if len(numbers) > len(states):
                states.append(to)
        rows.append(row)
        arrows += len(row)
        if len(rows) % WEIGH_EVERY == 0:
            size += WEIGH_EVERY * _bytes(state)
        if len(states) > most_states:
            raise _too_large(_("The chain has more than {n} states.", n=number(most_states)))
        if arrows > ARROWS_PER_STATE * allowance:
            most = number(ARROWS_PER_STATE * allowance)
            raise _too_large(_("The chain has more than {n} arrows.", n=most))
        if size > BYTES_PER_STATE * allowance:
            raise _too_large(_("The chain's states grow too large."))
    return states, rows


def _next_states(step: Step, state: Any) -> dict[Any, Number]:
    if isinstance(step, Mapping) and state not in step:
        raise MurmelError(
            _(
                "step: the state {state} has no entry. Add one, with an empty dict if the chain "
                "ends there.",
                state=brief(state),
            )
        )
    try:
        given = step[state] if isinstance(step, Mapping) else step(state)
    except Exception as error:
        raise MurmelError(
            _(
                "step({state}) failed with {fault}. Make it work for this state.",
                state=brief(state),
                fault=fault_of(error),
            )
        ) from error
    if not isinstance(given, Mapping):
        raise MurmelError(
            _(
                "step({state}) gives {given}. Give a dict of next states and their "
                "probabilities, or an empty dict where the chain ends.",
                state=brief(state),
                given=brief(given),
            )
        )
    way_out = N_("If two ways lead to the same state, add their probabilities.")
    return _checked_row(given, lambda: f"step({brief(state)})", way_out) if given else {}


def _checked_row(
    given: Mapping[Any, Any], place: Callable[[], str], hint: str
) -> dict[Any, Number]:
    """The chances that are not 0, if they add up to 1."""
    row = {to: _chance(chance, place, to) for to, chance in given.items()}
    total: Any
    if float in map(type, row.values()):
        total = math.fsum(row.values())
        if abs(total - 1) <= ROUNDING:
            return {to: chance / total for to, chance in row.items() if float(chance)}
        total = f"{total:.12g}"
    else:
        ratios = [chance.as_integer_ratio() for chance in row.values()]
        whole = math.lcm(*(below for _above, below in ratios))
        total = sum(above * (whole // below) for above, below in ratios)
        if total == whole:
            return {to: chance for to, chance in row.items() if chance}
        total = Fraction(total, whole) if whole < 10**40 else total / whole
    wrong = _(
        "{place}: the probabilities add up to {total}. Make that 1.", place=place(), total=total
    )
    raise MurmelError(f"{wrong} {_(hint)}")


def _chance(given: Any, place: Callable[[], str], to: Any) -> Number:
    if type(given) is Fraction and 0 <= given.numerator <= given.denominator:
        return given
    if type(given) is float and 0 <= given <= 1:
        return given
    if isinstance(given, Decimal) and given.is_finite() and 0 <= given <= 1:
        # The fraction of 1e-999999999 would fill the memory.
        return Fraction(given) if given.adjusted() > -1000 else float(given)
    if isinstance(given, Real) and not isinstance(given, bool):
        if isinstance(given, Rational):
            if 0 <= int(given.numerator) <= int(given.denominator):
                return Fraction(int(given.numerator), int(given.denominator))
        elif -1e-15 <= float(given) <= 1 + ROUNDING:  # 1 - 0.9 - 0.1 is just below 0
            return max(float(given), 0.0)
    raise MurmelError(
        _(
            "{place}: {given} is no probability for {to}. Use a number from 0 to 1.",
            place=place(),
            given=brief(given),
            to=brief(to),
        )
    )


def _bytes(state: object) -> float:
    """Roughly what a state weighs. A number that doubles for ever would also clog the dict."""
    parts, sizes = [state], {}
    for part in parts:
        if id(part) not in sizes:
            sizes[id(part)] = sys.getsizeof(part)
            if isinstance(part, tuple | frozenset):
                parts.extend(part)
            elif isinstance(part, Fraction):
                parts.extend(part.as_integer_ratio())
            elif isinstance(part, int) and part.bit_length() > MOST_BITS:
                return math.inf
    return sum(sizes.values())


def _too_large(cause: str) -> MurmelError:
    way_out = _(
        "Perhaps there is no end to them. Keep in a state only what decides the next step, "
        "or raise most_states."
    )
    return MurmelError(f"{cause} {way_out}")


def read_matrix(matrix: Any, states: Iterable[Hashable] | None) -> tuple[list[Any], Rows]:
    """The states and their rows, from a transition matrix as people write it."""
    names = None if states is None else _names(states)
    if hasattr(matrix, "columns"):
        matrix, names = _by_labels(matrix, names)
    cells = _cells(matrix)
    names = list(range(len(cells))) if names is None else names
    if len(names) != len(cells):
        raise MurmelError(_("states: give one name for each of the {n} rows.", n=len(cells)))
    places = {name: place for place, name in enumerate(names)}
    hint = N_("A row holds the chances from one state. If your columns do, transpose the matrix.")
    rows: Rows = []
    for name, given in zip(names, cells, strict=True):
        row = _checked_row(
            {names[to]: chance for to, chance in given.items()},
            lambda name=name: _("The row of {state}", state=brief(name)),  # type: ignore[misc]
            hint,
        )
        rows.append({} if [*row] == [name] else {places[to]: chance for to, chance in row.items()})
    return names, rows


def _names(states: Any) -> list[Any]:
    try:
        names = states.tolist() if hasattr(states, "tolist") else list(states)
        if len(set(names)) == len(names) and not isinstance(states, set | frozenset):
            return names
    except TypeError:
        pass
    raise MurmelError(_("states: give a list of different numbers, texts or tuples."))


def _by_labels(table: Any, names: list[Any] | None) -> tuple[Any, list[Any]]:
    """Columns go by their labels, not their order. A CSV file turns the column 1 into "1"."""
    down, along = _names(table.index), _names(table.columns)
    if down == list(range(len(down))) and not {*map(str, along)} & {*map(str, down)}:
        down = along  # only the columns have names
    if along == list(range(len(down))) and not {*map(str, down)} & {*map(str, along)}:
        along = down  # only the rows have
    if set(down) == set(along):
        order = list(map(along.index, down))
    elif sorted(map(str, down)) == sorted(map(str, along)):
        order = list(map([*map(str, along)].index, map(str, down)))
    else:
        raise MurmelError(_("matrix: its rows and its columns must name the same states."))
    table = table.iloc[:, order]
    if names is not None and set(names) == set(down):  # not new names, but a new order
        order = list(map(down.index, names))
        table = table.iloc[order, order]
    return table.to_numpy(), down if names is None else names


def _cells(matrix: Any) -> list[dict[int, Any]]:
    """By row and column. Plain zeros are left out, which makes a large matrix quick."""
    wrong = MurmelError(
        _("matrix: give as many rows as each row has numbers, such as [[0.9, 0.1], [0.5, 0.5]].")
    )
    if hasattr(matrix, "tolil"):  # SciPy's
        if matrix.shape != (matrix.shape[0],) * 2 or not matrix.shape[0]:
            raise wrong
        listed = matrix.tolil()
        return [dict(zip(*row, strict=True)) for row in zip(listed.rows, listed.data, strict=True)]
    if not _is_list(matrix) or not len(matrix):
        raise wrong
    if len(matrix) ** 2 > MOST_CELLS:
        raise MurmelError(
            _(
                "matrix: more than {n} cells are too many. Use a sparse array of SciPy's.",
                n=number(MOST_CELLS),
            )
        )
    if str(getattr(matrix, "dtype", "")) == "float32":  # its 0.1 is further off than rounding
        matrix = matrix.astype(str).astype(float)
    rows = matrix.tolist() if hasattr(matrix, "tolist") else matrix
    if not all(_is_list(row) and len(row) == len(rows) for row in rows):
        raise wrong
    return [{to: p for to, p in enumerate(row) if type(p) not in (int, float) or p} for row in rows]


def _is_list(given: Any) -> bool:
    is_ordered = not isinstance(given, str | bytes | set | Mapping)
    return is_ordered and hasattr(given, "__len__") and getattr(given, "ndim", 1) > 0
