"""How a table's games were played: a note in its `attrs`, which pandas hands on to its parts."""

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from murmel.chance.simulation.runs import RunPlan
from murmel.chance.simulation.strategies import BUILT_IN, name_of
from murmel.game.edition import edition_to_dict
from murmel.text import MurmelError, _, brief

if TYPE_CHECKING:
    import pandas as pd


class Origin(NamedTuple):
    """One run of a table, in what JSON can hold. A sweep has one for each combination."""

    labels: dict[str, str]  # what its rows have in the swept columns
    seed: int
    limit: int
    setup: dict[str, Any]  # the arguments of `new_game`, with the edition as a dict
    strategies: dict[str, Any]  # a name or a function; None for a function that a file lost


class OriginsNote(str):
    """The origins as JSON, which is all that goes into a pickle or a Parquet file.

    Users' functions stand beside the text. They may be huge, so they are never copied.
    """

    functions: tuple[tuple[int, str, Any], ...] = ()  # each with its run and colour

    def __deepcopy__(self, memo: object) -> "OriginsNote":
        return self

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return str, (str(self),)

    def __eq__(self, other: object) -> bool:
        """`pd.concat` keeps a note only if all of its tables have the same."""
        return str(self) == str(other) and self.functions == getattr(other, "functions", ())

    __hash__ = str.__hash__


def origins_note(plans: Sequence[RunPlan], labels: Mapping[str, Sequence[Any]]) -> OriginsNote:
    """`labels` has, for each swept column, what it holds for each plan."""
    origins, functions = [], []
    for place, plan in enumerate(plans):
        setup = plan.start.setup
        plain = {"edition": edition_to_dict(setup.edition), "position": plan.start.to_dict()}
        own = {str(c): how for c, how in plan.players.items() if how not in BUILT_IN.values()}
        names = {str(c): None if c in own else name_of(how) for c, how in plan.players.items()}
        swept = {name: str(column[place]) for name, column in labels.items()}
        origins.append(Origin(swept, plan.seed, plan.limit, setup.arguments | plain, names))
        functions += [(place, colour, how) for colour, how in own.items()]
    note = OriginsNote(json.dumps([origin._asdict() for origin in origins]))
    note.functions = tuple(functions)
    return note


def origins_of(games: "pd.DataFrame") -> list[Origin]:
    """The runs that these rows may come from; none, if the table has lost its note."""
    note = games.attrs.get("origins", "[]")
    try:
        origins = [Origin(**origin) for origin in json.loads(note)]
    except (TypeError, ValueError):  # somebody else's note
        return []
    for place, colour, function in getattr(note, "functions", ()):
        origins[place].strategies[colour] = function
    for name in origins[0].labels if origins else ():
        seen = values_in(games, name)
        if seen and seen <= {origin.labels[name] for origin in origins}:  # or it was changed
            origins = [origin for origin in origins if origin.labels[name] in seen]
    return origins


def column(games: "pd.DataFrame", name: str) -> "pd.Series | None":
    """Also one that has become the index."""
    if list(games.columns).count(name) > 1:
        raise MurmelError(_("games: two columns are called {name}. Keep one.", name=brief(name)))
    if name in list(games.columns):
        return games[name]
    return games.index.get_level_values(name).to_series() if name in games.index.names else None


def values_in(games: "pd.DataFrame", name: str) -> set[str]:
    """What a column holds, as text; nothing, if there is no such column."""
    found = column(games, name)
    return set() if found is None else set(map(str, found.drop_duplicates()))
