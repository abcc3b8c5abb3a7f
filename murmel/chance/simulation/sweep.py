"""The same games under several set-ups, in one table."""

import math
import sys
from collections.abc import Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

from murmel.chance.limits import check_games, most_games
from murmel.chance.simulation.runs import Measure, Progress, RunPlan, make_plan, reporting
from murmel.chance.simulation.simulate import games_table
from murmel.chance.simulation.strategies import name_of
from murmel.game.names import COLOURS
from murmel.game.record import THROW_LIMIT
from murmel.game.state import new_game
from murmel.game.streams import as_seed
from murmel.text import MurmelError, _, number

if TYPE_CHECKING:
    import pandas as pd

MOST_COMBINATIONS = 1000


def sweep(
    n: int,
    seed: int | None = 0,
    *,
    count: bool = False,
    measure: Measure | None = None,
    progress: Progress = True,
    limit: int = THROW_LIMIT,
    cores: int | None = None,
    **options: Any,
) -> "pd.DataFrame":
    """Play the games of `simulate` for every combination of set-ups, and give one pandas table.

    n: the games for each combination. There can be 1,000 combinations, and 20 million games in all.
    seed, count, measure, progress, limit, cores: as for `simulate`.
    options: `strategies`, and the arguments of `new_game`. Each one that is a list is swept, and
        gets a column. For `marmots`, a list of colours is one set-up, and a list of lists several.

    The column `game` has the number for `replay`. Games of one number have the same random numbers,
    so the set-ups meet the same luck, and their games are not independent of each other.

    >>> import murmel
    >>> games = murmel.sweep(1000, deposit=["one", "all"], marmots=["red", "green"])
    >>> games.groupby("deposit", observed=True).throws.median().to_dict()
    {'one': 55.0, 'all': 49.0}
    """
    n, seed = check_games(n, "n"), as_seed(seed)
    lists = {name: given for name, given in options.items() if _is_swept(name, given)}
    _check_size(n, lists)
    plans = []
    for values in product(*lists.values()):
        chosen = options | dict(zip(lists, values, strict=True))
        strategies = chosen.pop("strategies", None)
        plans.append(make_plan(new_game(**chosen), seed, strategies, limit, count, measure))
    labels = _labels(lists, plans)

    import pandas as pd

    tables: list[pd.DataFrame] = []
    with reporting(progress, n * len(plans)) as report:

        def report_all(done: int, _games: int) -> None:
            report(n * len(tables) + done, n * len(plans))

        for plan in plans:
            tables.append(games_table(plan, n, report_all, cores))
            if clash := next(iter(lists.keys() & set(tables[-1])), None):
                raise MurmelError(
                    _("measure: the table has a column {name}. Use another name.", name=repr(clash))
                )
    note = "\n".join(dict.fromkeys(filter(None, (t.attrs["unfinished"] for t in tables))))
    table = _joined(tables, labels, n)
    table.attrs = {"seed": seed, "unfinished": note}
    if note and not callable(progress):
        print(note, file=sys.stderr)
    return table


def _is_swept(name: str, given: Any) -> bool:
    if not _is_list(given):
        return False
    return name != "marmots" or not len(given) or any(map(_is_list, given))


def _is_list(given: Any) -> bool:
    return isinstance(given, list | tuple | range) or getattr(given, "ndim", 0) > 0


def _check_size(n: int, lists: Mapping[str, Sequence[Any]]) -> None:
    for name, values in lists.items():
        if not len(values):
            raise MurmelError(_("{name}: the list is empty. Give at least one value.", name=name))
    combinations = math.prod(map(len, lists.values()))
    if combinations > MOST_COMBINATIONS or combinations * n > most_games():
        raise MurmelError(
            _(
                "sweep: that makes {combinations} combinations and {games} games. Use at most "
                "{most} combinations, and {most_games} games in all.",
                combinations=number(combinations),
                games=number(combinations * n),
                most=number(MOST_COMBINATIONS),
                most_games=number(most_games()),
            )
        )


def _labels(lists: Mapping[str, Sequence[Any]], plans: list[RunPlan]) -> dict[str, list[Any]]:
    """For each list, what its column holds for each plan."""
    labels: dict[str, list[Any]] = {name: [] for name in lists}
    places = product(*(range(len(values)) for values in lists.values()))
    for plan, place in zip(plans, places, strict=True):
        known = plan.start.setup.arguments
        players = (f"{colour}: {name_of(strategy)}" for colour, strategy in plan.players.items())
        known["marmots"] = tuple(map(str, known["marmots"]))
        known["strategies"] = ", ".join(players) or "random"
        for name, at in zip(lists, place, strict=True):
            labels[name].append(known.get(name.casefold(), at))  # a position goes by its place
    for name, column in labels.items():
        if len(set(column)) < len(lists[name]):
            raise MurmelError(
                _("{name}: two values are the same, or have one name. List each once.", name=name)
            )
    return labels


def _joined(tables: list["pd.DataFrame"], labels: dict[str, list[Any]], n: int) -> "pd.DataFrame":
    import numpy as np
    import pandas as pd

    playing = {colour for table in tables for colour in table.winner.cat.categories}
    colours = [str(colour) for colour in COLOURS if colour in playing]
    for table in tables:  # or pandas would turn these into far larger columns of text
        for name in table.select_dtypes("category"):
            table[name] = table[name].cat.set_categories(colours)
    whole = pd.concat(tables).reset_index()
    for place, (name, values) in enumerate(labels.items()):
        if isinstance(values[0], bool):
            column: Any = np.repeat(values, n)
        else:  # categories keep the order of the list
            codes = {value: code for code, value in enumerate(dict.fromkeys(values))}
            kinds = pd.Index(list(codes), tupleize_cols=False)
            column = pd.Categorical.from_codes(np.repeat([codes[v] for v in values], n), kinds)
        whole.insert(place, name, column)
    return whole
