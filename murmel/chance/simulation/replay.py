"""Any one game of a run again, with all its moves."""

import sys
from typing import TYPE_CHECKING, Any

from murmel.chance.simulation.engine_games import play_game
from murmel.chance.simulation.origins import column, origins_of, values_in
from murmel.chance.simulation.runs import Strategies
from murmel.chance.simulation.simulate import make_plan
from murmel.game.edition import edition_from_dict
from murmel.game.record import THROW_LIMIT, Game
from murmel.game.state import new_game
from murmel.game.streams import MASK
from murmel.text import MurmelError, _, brief, listing, whole_number

if TYPE_CHECKING:
    import pandas as pd


def replay(
    seed: "int | pd.DataFrame",
    game: Any,
    strategies: Strategies = None,
    *,
    limit: int = THROW_LIMIT,
    **new_game_arguments: Any,
) -> Game:
    """One row of `simulate` or `sweep` as a `Game`, with all its moves: `replay(games, 17)`.

    seed: the table, which may be sorted or filtered; or else the seed that it was made with.
    game: the row's label, as printed on the left. With a seed, the game's number.
    strategies, limit, new_game_arguments: only with a seed: those that `simulate` had.

    A table knows its seed, set-up and strategies, and the game is checked against its row. A CSV
    file forgets them, as does `pd.concat` of different runs. Pickle and Parquet forget only your
    own functions. Such a table is refused, and so is one that has lost the games' numbers.

    >>> import murmel
    >>> murmel.replay(1, 2).phase_throws
    {'harvest': 23, 'trade': 36, 'race': 25}
    """
    pandas = sys.modules.get("pandas")  # a replay by seed does not load it
    if pandas and isinstance(seed, pandas.DataFrame):
        has_limit = not isinstance(limit, int) or limit != THROW_LIMIT
        if strategies is not None or has_limit or new_game_arguments:
            raise MurmelError(
                _("A table has its own set-up, strategies and limit. Give only it and the row.")
            )
        return _from_table(seed, game)
    seed = whole_number(seed, 0, MASK, "seed")
    plan = make_plan(new_game(**new_game_arguments), seed, strategies, limit)
    return play_game(plan, whole_number(game, 0, MASK, "game"))


def _from_table(games: "pd.DataFrame", label: Any) -> Game:
    rows = _labelled(games, label)
    if not (origins := origins_of(rows)):
        raise MurmelError(
            _(
                "This table does not say how its games were played: a CSV file forgets that, and "
                "so does joining different runs. Use the table that simulate gave, or {call}.",
                call="replay(seed, number, strategies, ...)",
            )
        )
    origin, numbers = origins[0], column(rows, "game")
    if numbers is None:
        raise MurmelError(
            _(
                "This table has lost the games' numbers. Keep the index or column 'game': use "
                "reset_index() with no drop=True, and sort with no ignore_index=True."
            )
        )
    unclear = [name for name in origin.labels if len({o.labels[name] for o in origins}) > 1]
    if any(len(values_in(rows, name)) > 1 for name in ("game", *unclear)):
        raise MurmelError(
            _(
                "game: several rows have the label {label}. Give each its own with reset_index().",
                label=brief(label),
            )
        )
    if unclear:
        raise MurmelError(
            _(
                "This table does not say which set-up the row had. Keep these columns as the "
                "sweep gave them: {names}.",
                names=listing(unclear),
            )
        )
    number = whole_number(numbers.tolist()[0], 0, MASK, "game")
    if None in origin.strategies.values():
        call = f"replay({origin.seed}, {number}, strategies, ...)"
        raise MurmelError(
            _(
                "A saved table does not keep a strategy of your own. Give it again, with the "
                "set-up: {call}.",
                call=call,
            )
        )
    setup = origin.setup | {"edition": edition_from_dict(origin.setup["edition"])}
    game = replay(origin.seed, number, origin.strategies, limit=origin.limit, **setup)
    _check(game, rows)
    return game


def _labelled(games: "pd.DataFrame", label: Any) -> "pd.DataFrame":
    """A sample may have one row several times."""
    try:
        rows = games.iloc[:0] if isinstance(label, bool) else games[games.index.isin({label})]
    except (TypeError, ValueError, AssertionError):  # no label at all, or one of the wrong length
        rows = games.iloc[:0]
    if not len(rows):
        raise MurmelError(
            _(
                "game: the table has no row with the label {label}. Use a label that is printed "
                "on its left, such as games.index[0].",
                label=brief(label),
            )
        )
    return rows


def _check(game: Game, rows: "pd.DataFrame") -> None:
    """The last guard against showing another game."""
    facts = {"throws": game.throws, "winner": game.state.winner, "trigger": game.trigger}
    for name, fact in (facts | {str(p): n for p, n in game.phase_throws.items()}).items():
        stated = column(rows, name)
        if (
            stated is not None
            and not (stated.isna() if fact is None else stated.isin([fact])).all()
        ):
            raise MurmelError(
                _(
                    "Game {number}, played again, does not fit its row in the column {name}. If "
                    "you changed that column, leave it out. The games' numbers must stay as they "
                    "were, and a strategy must take its chance from rng alone.",
                    number=game.number,
                    name=brief(name),
                )
            )
