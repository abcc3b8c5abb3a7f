"""A transition matrix as people write it, read into a chain's rows."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from murmel.chance.chains.rows import Rows, checked_row
from murmel.text import N_, MurmelError, _, brief, number

MOST_CELLS = 4_000_000


def read_matrix(matrix: Any, states: Iterable[Hashable] | None) -> tuple[list[Any], Rows]:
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
        row = checked_row(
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
    columns = {str(label): place for place, label in enumerate(along)}
    if set(down) == set(along):
        order = list(map(along.index, down))
    elif along == list(range(len(down))) and not {*map(str, down)} & {*columns}:
        order = along  # only the rows have
    elif sorted(map(str, down)) == sorted(map(str, along)):
        order = [columns[str(label)] for label in down]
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
