"""Many games as a table, and any one of them again as a whole game."""

import sys
from typing import TYPE_CHECKING, Any

from murmel.chance.limits import check_games
from murmel.chance.simulation.engine_games import play_game
from murmel.chance.simulation.runs import (
    COLUMNS,
    COUNTS,
    NOBODY,
    Measure,
    Progress,
    Report,
    RunPlan,
    Strategies,
    make_plan,
    reporting,
    unfinished_note,
)
from murmel.game.names import COLOURS
from murmel.game.record import THROW_LIMIT, Game
from murmel.game.state import new_game
from murmel.game.streams import MASK, as_seed
from murmel.text import whole_number

if TYPE_CHECKING:
    import pandas as pd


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
        than the first two names, and the expert plays only a few games a second.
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
    with reporting(progress, games) as report:
        table = games_table(plan, games, report, cores)
    if table.attrs["unfinished"] and not callable(progress):  # a widget shows the note itself
        print(table.attrs["unfinished"], file=sys.stderr)
    return table


def games_table(plan: RunPlan, games: int, report: Report, cores: int | None) -> "pd.DataFrame":
    # Only now, so that a refusal is quick and a replay does not load pandas.
    import pandas as pd

    from murmel.chance.simulation.batches import run

    is_classic = plan.start.setup.variant == "classic"
    names, counts = (COLUMNS, COUNTS) if is_classic else (("winner", "throws"), ("doublets",))
    columns = run(plan, games, (*names, *counts) if plan.is_counted else names, report, cores)
    finished = columns["winner"] != NOBODY
    playing = [str(colour) for colour in COLOURS if colour in plan.start.setup.marmots]
    for name in columns.keys() & {"winner", "trigger"}:
        by_seat = pd.Categorical.from_codes(columns[name], list(map(str, COLOURS)))
        columns[name] = by_seat.set_categories(playing)

    table = pd.DataFrame(columns, index=pd.RangeIndex(games, name="game"), copy=False)
    table.insert(2, "finished", finished)
    note = unfinished_note(plan, games - int(finished.sum()), games)
    table.attrs.update(seed=plan.seed, unfinished=note)
    return table


def replay(
    seed: int,
    game: int,
    strategies: Strategies = None,
    *,
    limit: int = THROW_LIMIT,
    **new_game_arguments: Any,
) -> Game:
    """One row of `simulate` as a `Game`, with all its moves.

    game: the row's number.
    seed, strategies, limit, new_game_arguments: those that `simulate` had.

    >>> import murmel
    >>> murmel.replay(1, 2).phase_throws
    {'harvest': 23, 'trade': 36, 'race': 25}
    """
    seed = whole_number(seed, 0, MASK, "seed")
    plan = make_plan(new_game(**new_game_arguments), seed, strategies, limit)
    return play_game(plan, whole_number(game, 0, MASK, "game"))
