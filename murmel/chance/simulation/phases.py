"""The phases of a table of games: as shares, as a chart, and as a graph with its chances."""

from typing import TYPE_CHECKING, Any

import networkx as nx
import numpy as np

from murmel.chance.simulation.origins import Origin, column, origins_of, values_in
from murmel.chance.simulation.phase_counts import PHASES, PhaseChanges
from murmel.chance.simulation.simulate import HIGHEST_LIMIT
from murmel.draw.tables.runs import WHOLE, Numbers
from murmel.game.graphs import phases_of
from murmel.game.names import MOST_APPLES, OVER, ROLL, VARIANTS, Phase
from murmel.game.state import new_game
from murmel.text import MurmelError, _, brief, listing, number

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def phase_shares(games: "pd.DataFrame") -> "pd.DataFrame":
    """The share of the games in each phase, as a pandas table. Row n is after n throws.

    games: a table of `simulate` or `sweep`, or any of its rows, all of one variant. It may come
        from a CSV file. There, one with `winner`, `throws` and `finished` but no phases is taken
        for the magic apple's.

    The columns are "harvest", "trade", "race" and "over", or "roll" and "over" for the magic apple.
    A game is in the phase that its next throw belongs to. The rows end with the longest game; if
    some games are unfinished, with the last throw after which every game's phase is known.

    >>> import murmel
    >>> murmel.phase_shares(murmel.simulate(1000)).loc[[20, 60]]
            harvest  trade   race   over
    throws
    20        0.284  0.716  0.000  0.000
    60        0.000  0.413  0.369  0.218
    """
    import pandas as pd

    changes = _counted(games)
    in_phase = pd.DataFrame({str(phase): n for phase, n in changes.in_phase().items()})
    end = in_phase[OVER].searchsorted(changes.games)  # the longest game, if all of them ended
    return (in_phase.loc[:end] / changes.games).rename_axis("throws")


def plot_phases(games: "pd.DataFrame", ax: "Axes | None" = None) -> "Figure":
    """Chart the shares of `phase_shares` as bands, and give the matplotlib Figure.

    games: as for `phase_shares`. For a sweep, the title says which set-ups are in the chart.
    ax: matplotlib axes to draw on, which keep a title that they have. To compare two tables on one
        scale, take the axes from `plt.subplots(1, 2, sharex=True)`.

    >>> import murmel
    >>> figure = murmel.plot_phases(murmel.simulate(1000))
    >>> figure.savefig("phases.png")
    >>> figure
    The phases of 1,000 games
    """
    from murmel.draw.charts.runs import shares_figure

    changes, about = _counted(games), []
    for name in next((origin.labels for origin in origins_of(games)), ()):
        if seen := values_in(games, name):
            value = _("{n} together", n=number(len(seen))) if len(seen) > 1 else min(seen)
            about.append(_("{name}: {value}", name=name, value=value))
    if unfinished := changes.games - changes.finished:
        about.append(_("{name}: {value}", name=_("Unfinished"), value=number(unfinished)))
    return shares_figure(changes.in_phase(), " · ".join(about), ax)


def phase_graph(games: "pd.DataFrame | None" = None, **new_game_arguments: Any) -> nx.DiGraph:
    """The phases as a networkx DiGraph of your own, with the `rule` that leads along each edge.

    games: a table, as for `phase_shares`. Each edge then also has the `games` that took it, and
        its `chance`: their share of the games that left that phase. A phase that no game left has
        no edges out of it. An unfinished game counts for the phases that its row shows it left.
    new_game_arguments: without a table, the set-up, as for `new_game`.

    >>> import murmel
    >>> list(murmel.phase_graph(clean_win=False).edges(data="rule"))
    [('harvest', 'trade', 'H4'), ('trade', 'race', 'T9'), ('race', 'over', 'R6')]
    """
    if games is None:
        setup = new_game(**new_game_arguments).setup
        return phases_of(setup.variant, setup.clean_win, setup.edition.apples)
    if new_game_arguments:
        raise MurmelError(_("games: a table has its own set-up. Give the one or the other."))
    changes, setups = _counted(games), [origin.setup for origin in origins_of(games)]
    if changes.may_lack_races:
        raise _missing(["trigger"])
    apples = {setup["edition"].get("apples", MOST_APPLES) for setup in setups}
    clean_win = any(setup["clean_win"] for setup in setups)
    return changes.measured_graph(clean_win, apples.pop() if len(apples) == 1 else None)


def _counted(games: "pd.DataFrame") -> PhaseChanges:
    import pandas as pd

    if not isinstance(games, pd.DataFrame):
        raise MurmelError(
            _(
                "games: {given} is not possible. Use a table of games, as from {example}.",
                given=brief(games),
                example="murmel.simulate(1000)",
            )
        )
    if not len(games):
        raise MurmelError(_("games: the table has no rows. Check how you filtered it."))
    changes = PhaseChanges(_variant(games, origins_of(games)), HIGHEST_LIMIT)
    throws, trigger = _throws(games, changes.phases), column(games, "trigger")
    changes.count(throws, _finished(games), None if trigger is None else trigger.notna().to_numpy())
    return changes


def _variant(games: "pd.DataFrame", origins: list[Origin]) -> str:
    """By the table's note, or its column `variant`, or the columns that its rows have filled."""
    variants = {origin.setup["variant"] for origin in origins}
    stated = values_in(games, "variant")
    phases = [found for p in PHASES["classic"] if (found := column(games, p)) is not None]
    if len(variants) == 1:
        return str(variants.pop())
    if stated and stated <= set(VARIANTS):
        variants = stated
    elif phases:
        filled = np.any([found.notna() for found in phases], axis=0)
        variants = {"classic" if has else "magic_apple" for has in np.unique(filled)}
    elif variants:
        raise _missing(["variant"])
    elif {"winner", WHOLE, "finished"} <= set(games) and "trigger" not in games:
        variants = {"magic_apple"}  # these are all of its columns
    else:
        raise MurmelError(
            _(
                "games: this table has no phases. Keep the columns harvest, trade and race; or, "
                "for the magic apple, use {call}.",
                call="games.assign(variant='magic_apple')",
            )
        )
    if len(variants) > 1:
        raise MurmelError(
            _(
                "games: this table mixes the classic game and the magic apple, whose phases "
                "differ. Take the rows of one, as in {example}.",
                example="games[games.variant == 'classic']" if stated else "games[games.race >= 0]",
            )
        )
    return str(variants.pop())


def _throws(games: "pd.DataFrame", phases: tuple[Phase, ...]) -> dict[Phase, Numbers]:
    """Those of each phase. One that is left out is what the others leave of the whole game."""
    whole = _whole_numbers(games, WHOLE)
    found = {phase: _whole_numbers(games, phase) for phase in phases if phase is not ROLL}
    throws = {phase: numbers for phase, numbers in found.items() if numbers is not None}
    missing = [phase for phase in phases if phase not in throws]
    if len(missing) + (whole is None) > 1:
        raise _missing([WHOLE] if ROLL in missing else [*map(str, missing)])
    if missing:
        throws[missing[0]] = np.maximum(whole - sum(throws.values()), 0)  # type: ignore[operator]
    total = np.sum(list(throws.values()), axis=0)
    if total.max() > HIGHEST_LIMIT or (whole is not None and (total != whole).any()):
        raise _changed([WHOLE, *map(str, found)])
    return throws


def _whole_numbers(games: "pd.DataFrame", name: str) -> Numbers | None:
    if (found := column(games, name)) is None:
        return None
    found = found.infer_objects()
    is_sound = found.dtype.kind in "iuf" and found.notna().all()
    if not (is_sound and found.between(0, HIGHEST_LIMIT).all() and (found == found.round()).all()):
        raise _changed([str(name)])
    return found.to_numpy(np.intp)


def _finished(games: "pd.DataFrame") -> Numbers:
    if (finished := column(games, "finished")) is not None:
        if not finished.isin([False, True, 0, 1]).all():
            raise _changed(["finished"])
        return finished.to_numpy(bool)
    if (winner := column(games, "winner")) is not None:
        return winner.notna().to_numpy()
    if games.attrs.get("unfinished") != "":
        raise _missing(["finished"])
    return np.ones(len(games), bool)


def _missing(names: list[str]) -> MurmelError:
    return MurmelError(
        _(
            "games: the table lacks {names}, without which the phases are not known. Keep all the "
            "columns that simulate gave, and choose only the rows.",
            names=listing(map(repr, names)),
        )
    )


def _changed(names: list[str]) -> MurmelError:
    return MurmelError(
        _(
            "games: the values in {names} cannot be those of single games. Use the columns as "
            "simulate gave them, and give your own a new name.",
            names=listing(map(repr, names)),
        )
    )
