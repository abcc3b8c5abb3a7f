"""Many games as a table, under one set-up or several."""

import sys
from collections.abc import Collection, Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from murmel.chance.limits import check_games, most_games
from murmel.chance.simulation.batches import reported
from murmel.chance.simulation.edition_labels import labelled
from murmel.chance.simulation.origins import origins_note
from murmel.chance.simulation.playouts import check_expert
from murmel.chance.simulation.runs import (
    COLUMNS,
    COUNTS,
    NOBODY,
    Advance,
    Measure,
    Progress,
    RunPlan,
    Strategies,
    reporting,
    unfinished_note,
)
from murmel.chance.simulation.strategies import as_strategy, expert, name_of
from murmel.game.names import COLOURS
from murmel.game.record import THROW_LIMIT
from murmel.game.state import State, new_game
from murmel.game.streams import as_seed
from murmel.game.switches import check_switch
from murmel.text import MurmelError, _, brief, number, pick, whole_number

if TYPE_CHECKING:
    import pandas as pd

HIGHEST_LIMIT = 100_000  # a replayed game keeps every state in memory
MOST_MEASURES = 500
MOST_COMBINATIONS = 1000
SEATS = ("winner", "trigger")  # the columns that name a marmot


def simulate(
    games: int,
    seed: int | None = 0,
    strategies: Strategies = None,
    *,
    count: bool = False,
    measure: Measure | None = None,
    progress: Progress = True,
    limit: int = THROW_LIMIT,
    cores: int | None = None,
    **new_game_arguments: Any,
) -> "pd.DataFrame":
    """Play many games, and give a pandas table with a row for each, by its number.

    games: from 1 to 20 million, or to the variable MURMEL_MOST_GAMES. A row takes 35 bytes.
    seed: with a game's number it fixes that game, so a shorter run is the start of a longer one.
        None draws a fresh one, which is kept in the table's `attrs["seed"]`.
    strategies: for each colour "random", "greedy", "expert" or a function `(state, rng)` that
        returns one of `state.choices()`. It must take its chance from `rng.random()` and
        `rng.choice(...)` alone, or `replay` cannot find the game again. A function is far slower
        than the first two names, and the expert, which needs numba, plays a few games a second.
    count: True adds the columns `lightning`, `fiff`, `apple` and `claw`: the throws of the trade on
        which that action was played, picked with the wand too, and even if it changed nothing.
        `swaps` counts empty stacks too. `doublets` counts in every phase, and is the only one that
        the magic apple has.
    measure: a function of a finished `Game` that returns a dict of further columns. Like a
        strategy of your own, it is far slower: try a few thousand games first.
    progress: True for a bar on long runs, False, or a function `(done, total)`.
    limit: the throws after which a game stops unfinished, at most 100,000.
    cores: the most to use; the table is the same on any number. Give 1 if a function keeps notes.
    new_game_arguments: the set-up, as for `new_game`.

    The columns are `winner`, `throws` and `finished`. The classic game adds the throws of
    `harvest`, `trade` and `race` (0 if there was none), and `trigger`: the marmot that started the
    race or won without one, if the run saw that happen.

    An unfinished game stays in the table with no winner, and `attrs["unfinished"]` gives the likely
    reason. A mean over such games depends on the limit, and a mean without them is too low.

    >>> import murmel
    >>> murmel.simulate(3, seed=1)
          winner  throws  finished trigger  harvest  trade  race
    game
    0     yellow      71      True  yellow       18     53     0
    1        red      95      True     red       17     51    27
    2        red      84      True    blue       23     36    25
    >>> games = murmel.simulate(3, count=True, measure=lambda game: {"moves": len(game.moves)})
    >>> games[["lightning", "swaps", "moves"]]
          lightning  swaps  moves
    game
    0             8      5    133
    1            12      8    154
    2            11      8    144
    """
    games = check_games(games)
    plan = make_plan(
        new_game(**new_game_arguments), as_seed(seed), strategies, limit, count, measure
    )
    with reporting(progress, games) as advance:
        table = _table(plan, games, cores, advance)
    table.attrs["origins"] = origins_note([plan], {})
    if table.attrs["unfinished"] and not callable(progress):  # a widget shows the note itself
        print(table.attrs["unfinished"], file=sys.stderr)
    return table


def make_plan(
    start: State,
    seed: int,
    strategies: Strategies = None,
    limit: int = THROW_LIMIT,
    count: bool = False,
    measure: Measure | None = None,
) -> RunPlan:
    """The plan for a user's arguments, each of which is checked here."""
    if measure is not None and not callable(measure):
        raise MurmelError(
            _(
                "measure: {given} is not possible. Use a function of a game, such as {example}.",
                given=brief(measure),
                example="lambda game: {'moves': len(game.moves)}",
            )
        )
    if not isinstance(strategies, Mapping | None):
        raise MurmelError(
            _(
                "strategies: say who plays how, as in {example}.",
                example="strategies={'red': 'greedy'}",
            )
        )
    players = {}
    for name, strategy in (strategies or {}).items():
        colour = pick(name, COLOURS, "strategies")
        if colour not in start.setup.marmots:
            raise MurmelError(
                _(
                    "strategies: {colour} does not play. Leave it out, or list it in marmots.",
                    colour=repr(colour),
                )
            )
        players[colour] = as_strategy(strategy)
    limit = whole_number(limit, 1, HIGHEST_LIMIT, "limit")
    if expert in players.values():
        check_expert(start.setup.variant)
    return RunPlan(start, seed, players, limit, check_switch(count, "count"), measure)


def _table(plan: RunPlan, games: int, cores: int | None, advance: Advance) -> "pd.DataFrame":
    import pandas as pd  # only now, so that a refusal is quick

    is_classic = plan.start.setup.variant == "classic"
    names, counts = (COLUMNS, COUNTS) if is_classic else (("winner", "throws"), ("doublets",))
    # Counts are 64 bits wide, because narrower ones overflow in silence in a pupil's `throws**4`.
    columns: dict[str, Any] = {
        name: np.empty(games, np.int8 if name in SEATS else np.int64)
        for name in ((*names, *counts) if plan.is_counted else names)
    }
    measured: dict[str, list[Any]] = {}
    done = 0
    for rows in reported(plan, games, cores, advance):
        for name, column in columns.items():
            column[done : done + len(rows)] = rows[name]
        if plan.measure:
            for game, values in enumerate(rows["measured"], done):
                for name, value in values.items():
                    if name not in measured:
                        _check_measure(name, [*columns, "finished", "game"], len(measured))
                        measured[name] = [None] * games  # for the games that leave it out
                    measured[name][game] = value
        done += len(rows)

    finished = columns["winner"] != NOBODY
    playing = [str(colour) for colour in COLOURS if colour in plan.start.setup.marmots]
    for name in columns.keys() & SEATS:
        by_seat = pd.Categorical.from_codes(columns[name], list(map(str, COLOURS)))
        columns[name] = by_seat.set_categories(playing)
    table = pd.DataFrame(columns | measured, index=pd.RangeIndex(games, name="game"), copy=False)
    table.insert(2, "finished", finished)
    note = unfinished_note(plan, games - int(finished.sum()), games)
    table.attrs.update(seed=plan.seed, unfinished=note)
    return table


def _check_measure(name: str, taken: Collection[str], so_far: int = 0) -> None:
    if name in taken:
        raise MurmelError(
            _("measure: the table has a column {name}. Use another name.", name=brief(name))
        )
    if so_far == MOST_MEASURES:
        raise MurmelError(_("measure: use at most {n} names.", n=MOST_MEASURES))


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

    `replay(games, label)` gives any row's game. The column `game` has its number. Games of one
    number have the same random numbers, so the set-ups meet the same luck, and their games are not
    independent of each other.

    The column `edition` holds the editions. Each is written as its name, or as what sets it apart,
    such as "ring + 0–4, apples 3"; `games.edition.astype(str)` gives these texts.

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

    tables = []
    with reporting(progress, n * len(plans)) as advance:
        for plan in plans:
            tables.append(_table(plan, n, cores, advance))
            for name in tables[-1].columns:
                _check_measure(name, lists)
    note = "\n".join(dict.fromkeys(filter(None, (t.attrs["unfinished"] for t in tables))))
    table = _joined(tables, labels, n)
    table.attrs = {"seed": seed, "unfinished": note, "origins": origins_note(plans, labels)}
    if note and not callable(progress):
        print(note, file=sys.stderr)
    return table


def _is_swept(name: str, given: Any) -> bool:
    if not _is_list(given):
        return False
    return name != "marmots" or not len(given[:1]) or any(map(_is_list, given[:MOST_COMBINATIONS]))


def _is_list(given: Any) -> bool:
    return isinstance(given, list | tuple | range) or getattr(given, "ndim", 0) > 0


def _check_size(n: int, lists: Mapping[str, Sequence[Any]]) -> None:
    combinations = 1
    for name, values in lists.items():
        combinations *= len(values[: MOST_COMBINATIONS + 1])  # a huge range has no `len`
        if not combinations:
            raise MurmelError(_("{name}: the list is empty. Give at least one value.", name=name))
        if combinations > MOST_COMBINATIONS or combinations * n > most_games():
            raise MurmelError(
                _(
                    "{name}: this list makes the sweep too large. Use at most {most} combinations, "
                    "and {most_games} games in all.",
                    name=name,
                    most=number(MOST_COMBINATIONS),
                    most_games=number(most_games()),
                )
            )


def _labels(lists: Mapping[str, Sequence[Any]], plans: list[RunPlan]) -> dict[str, list[Any]]:
    """For each list, what its column holds for each plan."""
    labels: dict[str, list[Any]] = {name: [] for name in lists}
    editions = labelled([plan.start.setup.edition for plan in plans])
    places = product(*(range(len(values)) for values in lists.values()))
    for plan, place in zip(plans, places, strict=True):
        known = plan.start.setup.arguments
        players = (f"{colour}: {name_of(strategy)}" for colour, strategy in plan.players.items())
        known["edition"] = editions[known["edition"]]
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
