"""The phases of a table, against the states that its games went through on the engine."""

import io
import os
import subprocess
import sys
from collections import Counter
from itertools import pairwise

import networkx as nx
import pandas as pd
import pytest
from matplotlib.figure import Figure

import murmel
from murmel import MurmelError, phase_graph, phase_shares, plot_phases, simulate, sweep

PLAYED = murmel.Game(3).play().states
STARTS = {state.phase: state.to_dict() for state in PLAYED[::-1] if not state.choices()}
ONE_APPLE = murmel.Edition(apples=1)


def through_csv(games):
    return pd.read_csv(io.StringIO(games.to_csv()))


def stories(games):
    """Each game's phase after 0, 1, 2… throws."""
    played = (murmel.replay(games, label) for label in games.index)
    return [[state.phase for state in game.states if not state.choices()] for game in played]


def assert_shares(shares, told):
    for throw, row in shares.iterrows():
        assert all(throw < len(story) or story[-1] == "over" for story in told)
        now = Counter(story[min(throw, len(story) - 1)] for story in told)
        assert row[row > 0].to_dict() == pytest.approx({p: n / len(told) for p, n in now.items()})


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"clean_win": False},
        {"variant": "magic_apple"},
        {"variant": "magic_apple", "limit": 115},
        {"limit": 19},
        {"limit": 55},
        *({"edition": ONE_APPLE, "limit": limit} for limit in (6, 9, 12)),
        *({"position": STARTS[phase]} for phase in ("trade", "race", "over")),
        {"position": STARTS["race"], "limit": 20},
    ],
)
def test_shares_and_chances_are_those_of_the_games(arguments):
    games = simulate(40, **arguments)
    told = stories(games)
    changes = Counter((a, b) for story in told for a, b in pairwise(story) if a != b)
    for table in (games, through_csv(games), games.sample(frac=1).reset_index(drop=True)):
        shares, graph = phase_shares(table), phase_graph(table)
        assert_shares(shares, told)
        assert 0 <= games.throws.max() - shares.index[-1] <= (not games.finished.all())
        for old, new, facts in graph.edges(data=True):
            leaving = sum(n for (phase, _next), n in changes.items() if phase == old)
            assert facts["chance"] == changes[old, new] / leaving
        # A table cannot show that a game's last throw ended its harvest.
        assert {arrow for arrow in changes if arrow[0] != "harvest"} <= set(graph.edges)
        assert plot_phases(table).axes[0].get_xlim()[1] > 0


def test_the_names_and_the_last_row():
    games = simulate(50)
    shares = phase_shares(games)
    assert list(shares) == ["harvest", "trade", "race", "over"]
    assert shares.index.tolist() == list(range(games.throws.max() + 1))
    assert shares.over.iloc[-1] == 1 and (1 - shares.over).sum() == pytest.approx(
        games.throws.mean()
    )
    assert list(phase_shares(simulate(2, variant="magic_apple"))) == ["roll", "over"]
    assert set(phase_graph(simulate(9, position=STARTS["race"]))) == {"race", "over"}
    assert nx.parse_graphml("".join(nx.generate_graphml(phase_graph(games)))).size("games") > 100


def test_some_rows_or_columns_are_enough():
    games = simulate(60)
    long = games[games.race > 20]
    assert_shares(phase_shares(long), stories(long))
    assert phase_graph(long).edges["trade", "over"]["chance"] == 0
    for table in (
        games[["harvest", "trade", "race"]],
        games[["throws", "harvest", "race"]],
        through_csv(games[["winner", "harvest", "trade", "race"]]),
        games.set_index("harvest").astype(object),
        games.assign(variant="mine").convert_dtypes(),
    ):
        assert phase_shares(table).equals(phase_shares(games))
    magic = simulate(9, variant="magic_apple")
    assert phase_shares(magic[["throws"]]).equals(phase_shares(magic))


def test_rows_end_where_the_first_game_was_stopped():
    runs = [simulate(20, limit=50), simulate(20, 1)]
    shares = phase_shares(pd.concat(runs))
    assert shares.index[-1] == 50
    assert_shares(shares, stories(runs[0]) + stories(runs[1]))


def test_a_sweep_and_its_groups():
    games = sweep(20, variant=["classic", "magic_apple"], clean_win=[True, False])
    for (variant, clean_win), rows in games.groupby(["variant", "clean_win"], observed=True):
        alone = simulate(20, variant=variant, clean_win=clean_win)
        for table in (rows, through_csv(rows), rows.drop(columns="variant")):
            assert phase_shares(table).equals(phase_shares(alone))
        assert nx.utils.graphs_equal(phase_graph(rows), phase_graph(alone))
    classic = games[games.variant == "classic"]
    assert_shares(phase_shares(classic), stories(classic))
    assert "variant: classic · clean_win: 2 together" in repr(plot_phases(classic))


def both():
    return sweep(2, variant=["classic", "magic_apple"])


@pytest.mark.parametrize("ask", [phase_shares, phase_graph, plot_phases])
@pytest.mark.parametrize(
    ("table", "says"),
    [
        (both, "mixes.*games.variant"),
        (lambda: through_csv(both()), "mixes"),
        (lambda: pd.concat([simulate(2), simulate(2, variant="magic_apple")]), "mixes"),
        (lambda: both()[["winner", "throws", "finished"]], "lacks 'variant'"),
        (lambda: simulate(2)[["winner", "throws", "finished"]], "lacks 'harvest', 'trade'"),
        (lambda: through_csv(simulate(2)[["throws"]]), "no phases.*magic_apple"),
        (lambda: through_csv(simulate(2)[["harvest", "trade", "race"]]), "lacks 'finished'"),
        (lambda: simulate(2, limit=9)[["harvest", "trade", "race"]], "lacks 'finished'"),
        (lambda: simulate(2).head(0), "no rows"),
        (lambda: simulate(9).describe(), "single games"),
        (lambda: simulate(2).assign(race=5), "single games"),
        (lambda: simulate(2).assign(trade="long"), "'trade'"),
        (lambda: simulate(2).assign(finished="no"), "'finished'"),
    ],
)
def test_a_table_that_cannot_tell_is_refused(ask, table, says):
    with pytest.raises(MurmelError, match=says):
        ask(table())


def test_a_race_that_began_with_the_last_throw_is_known_by_its_trigger():
    games = simulate(40, edition=ONE_APPLE, limit=9)
    assert (games.trigger.notna() & ~games.finished & (games.race == 0)).any()
    without = games.drop(columns="trigger")
    assert_shares(phase_shares(without), stories(games))
    with pytest.raises(MurmelError, match="lacks 'trigger'"):
        phase_graph(without)


def test_the_bands_are_the_shares():
    games = simulate(50)
    figure = plot_phases(games)
    (axes,), (legend,) = figure.axes, figure.legends
    assert [text.get_text() for text in legend.texts] == ["Harvest", "Trade", "Race", "Game over"]
    tops = phase_shares(games).cumsum(axis=1).loc[55]
    for band, top in zip(axes.collections, tops, strict=True):
        corners = band.get_paths()[0].vertices
        assert corners[corners[:, 0] == 55, 1].max() == pytest.approx(top)


def test_two_charts_side_by_side_share_a_scale_and_keep_apart():
    figure = Figure()
    left, right = figure.subplots(1, 2, sharex=True)
    right.set_title("Mine")
    assert plot_phases(simulate(50), left) is figure
    end = left.get_xlim()[1]
    plot_phases(simulate(50, edition=ONE_APPLE), right)
    assert right.get_xlim()[1] == end and right.get_title() == "Mine" and right.get_legend()
    assert right.collections[-1].get_paths()[0].contains_point((end - 1, 0.5))
    figure.draw_without_rendering()
    assert left.get_tightbbox().x1 < right.get_tightbbox().x0


def test_a_notebook_shows_the_figure_once():
    code = """if True:
        from IPython.core.interactiveshell import InteractiveShell
        InteractiveShell.enable_gui = lambda *any: None
        shell = InteractiveShell.instance()
        shell.run_cell("import murmel, matplotlib.pyplot as plt; games = murmel.simulate(5)")
        shell.run_cell("murmel.plot_phases(games)")
        shell.run_cell("murmel.plot_phases(games, plt.subplots()[1])")
        shell.run_cell("murmel.plot_phases(games, plt.subplots()[1]);")
    """
    inline = os.environ | {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}
    shown = subprocess.check_output([sys.executable, "-c", code], env=inline, encoding="utf-8")
    assert (shown.count("The phases of 5 games"), shown.count("<Figure")) == (1, 2)
