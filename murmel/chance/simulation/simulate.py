"""Many games as a table, and any one of them again as a whole game."""

import sys
from typing import TYPE_CHECKING, Any

from murmel.chance.limits import check_games
from murmel.chance.simulation.engine_games import play_game
from murmel.chance.simulation.runs import (
    COLUMNS,
    NOBODY,
    Progress,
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
    progress: Progress = True,
    limit: int = THROW_LIMIT,
    cores: int | None = None,
    **new_game_arguments: Any,
) -> "pd.DataFrame":
    """Play many games, and give a table with one row for each, by its number.

    The columns are `winner`, `throws` and `finished`; the classic game adds `trigger` and the
    throws of `harvest`, `trade` and `race`. A game is stopped unfinished at `limit` throws.

    `strategies` gives a colour "random", "greedy" or a function `(state, rng) -> choice`.
    `progress` is True (a bar on long runs), False, or a function `(done, total)`.
    """
    games = check_games(games)
    plan = make_plan(new_game(**new_game_arguments), as_seed(seed), strategies, limit)

    # Only now, so that a refusal is quick and a replay loads neither pandas nor numba.
    import pandas as pd

    from murmel.chance.simulation.batches import run

    names = COLUMNS if plan.start.setup.variant == "classic" else ("winner", "throws")
    with reporting(progress, games) as report:
        columns: dict[str, Any] = run(plan, games, names, report, cores)
    finished = columns["winner"] != NOBODY
    playing = [str(colour) for colour in COLOURS if colour in plan.start.setup.marmots]
    for name in columns.keys() & {"winner", "trigger"}:
        by_seat = pd.Categorical.from_codes(columns[name], list(map(str, COLOURS)))
        columns[name] = by_seat.set_categories(playing)

    table = pd.DataFrame(columns, index=pd.RangeIndex(games, name="game"), copy=False)
    table.insert(2, "finished", finished)
    note = unfinished_note(plan, games - int(finished.sum()), games)
    table.attrs.update(seed=plan.seed, unfinished=note)
    if note and not callable(progress):  # a widget shows the note itself
        print(note, file=sys.stderr)
    return table


def replay(
    seed: int,
    game: int,
    strategies: Strategies = None,
    *,
    limit: int = THROW_LIMIT,
    **new_game_arguments: Any,
) -> Game:
    """Row number `game` of `simulate` with the same arguments, as a game with all its moves."""
    seed = whole_number(seed, 0, MASK, "seed")
    plan = make_plan(new_game(**new_game_arguments), seed, strategies, limit)
    return play_game(plan, whole_number(game, 0, MASK, "game"))
