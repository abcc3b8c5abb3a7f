"""The numbers of a chain: fractions while they stay small, floats after that."""

from fractions import Fraction
from typing import Any

from murmel.chance.exact import Exact

Number = Fraction | float
#: By state number: where it leads, with what chance. A final state's row is empty.
Rows = list[dict[int, Any]]

MOST_EXACT_STATES = 1000
MOST_BITS = 3300  # of a fraction: about 1,000 digits


def as_result(value: Any, exact: bool) -> Number:
    return Exact(value) if exact else float(value)


def in_fractions(rows: Rows) -> bool:
    """Whether the chain is small, and none of its chances was given as a float."""
    return len(rows) <= MOST_EXACT_STATES and not any(
        isinstance(chance, float) for row in rows for chance in row.values()
    )


def sparse_matrix(rows: Rows) -> Any:
    """The rows as a SciPy array of floats."""
    import numpy as np
    from scipy.sparse import csr_array

    chances = np.fromiter((chance for row in rows for chance in row.values()), float)
    columns = np.fromiter((to for row in rows for to in row), np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return csr_array((chances, columns, starts), shape=(len(rows), len(rows)))
