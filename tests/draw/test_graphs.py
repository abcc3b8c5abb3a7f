"""The graphs that users get, and their pictures."""

import json
import math

import networkx as nx
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch

import murmel
from murmel import MurmelError, board_graph, draw_graph, phase_graph
from murmel.draw.charts.figures import to_png


def texts(figure):
    assert to_png(figure)
    return [text.get_text() for text in figure.axes[0].texts]


def nodes(figure):
    """Their outlines: an arrow's head has three corners."""
    return [patch for patch in figure.axes[0].patches if len(patch.get_path()) > 10]


def test_the_steps_are_those_of_the_engine():
    edition = murmel.Edition(lap=12)
    ours, engines = board_graph(edition), murmel.new_game(edition=edition).graph
    assert set(ours.edges(data="direction")) == set(engines.edges(data="direction"))
    assert (len(ours), ours.number_of_edges()) == (8 + 4 + 12, 16 + 8 + 12)
    assert engines.nodes["track", 1] == {
        "flower": None,
        "owner": None,
        "pos": pytest.approx((-0.91 / 3, 0.91)),
    }
    ours.clear()
    assert len(board_graph(edition)) == 24


def test_jumps_join_the_two_pieces():
    assert nx.number_weakly_connected_components(board_graph()) == 2
    whole = board_graph(jumps=True)
    assert nx.is_strongly_connected(whole)
    assert whole.edges[("burrow", "green"), ("track", 12)] == {"kind": "race"}
    assert whole.edges[("track", 12), ("burrow", "green")] == {"kind": "home"}
    assert sum(kind == "lightning" for *_ends, kind in whole.edges(data="kind")) == 8 * 4


@pytest.mark.parametrize("graph", [board_graph(), board_graph(jumps=True), phase_graph()])
def test_files_can_hold_them(graph, tmp_path):
    nx.write_graphml(graph, tmp_path / "ours.graphml")
    again = nx.read_graphml(tmp_path / "ours.graphml")
    assert list(again.nodes.values()) == list(graph.nodes.values())
    assert list(again.edges.values()) == list(graph.edges.values())
    assert json.dumps(nx.node_link_data(graph, edges="edges"))
    assert texts(draw_graph(again))


@pytest.mark.parametrize("arguments", [{}, {"clean_win": False}, {"variant": "magic_apple"}])
def test_games_take_exactly_the_phase_graphs_arrows(arguments):
    events = (e for seed in range(12) for e in murmel.Game(seed, **arguments).play().events)
    taken = {(e.old, e.after.phase) for e in events if hasattr(e, "old")}
    assert taken == set(phase_graph(**arguments).edges)


def test_values_shade_and_label_the_nodes():
    figure = draw_graph(phase_graph(), pd.Series({"harvest": 19.6, "trade": 39.3}))
    harvest, trade = (sum(node.get_facecolor()[:3]) for node in nodes(figure)[:2])
    assert trade < harvest < 3 and len(figure.axes) == 2
    assert texts(figure)[:5] == ["Harvest", "19.6", "Trade", "39.3", "Race"]
    walk = murmel.meadow_walk()
    assert texts(draw_graph(walk.graph, walk.stationary())).count("12.5%") == 8
    assert any("our reconstruction" in text for text in texts(draw_graph(board_graph())))


@pytest.mark.parametrize("inches", [4, 11])
def test_a_measured_graph_shows_its_chances(inches):
    games = murmel.simulate(200, edition=murmel.Edition(apples=3))
    graph, raced = phase_graph(games), (games.race > 0).mean()
    for figure in (draw_graph(graph), draw_graph(graph, ax=Figure((inches, 4)).subplots())):
        assert {"100%", f"{raced:.1%}", f"{1 - raced:.1%}"} <= set(texts(figure))
    assert graph.edges["trade", "race"] == {"rule": "T9", "games": raced * 200, "chance": raced}


def test_the_captions_count_the_editions_apples():
    one = murmel.Edition(apples=1)
    assert "T9: one apple stored and an empty stack" in texts(draw_graph(phase_graph(edition=one)))
    mixed = phase_graph(murmel.sweep(5, edition=[None, one]))
    assert "T9: all apples stored and an empty stack" in texts(draw_graph(mixed))


@pytest.mark.parametrize("size", [(3, 4), (4, 2)])
def test_a_grid_is_drawn_as_one(size):
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(*size))
    flowers = ["red", "yellow", "green", "blue"] * (len(grid) // 4)
    meadow = murmel.Edition(meadow=grid, flowers=flowers).meadow
    labels = [label for label in draw_graph(meadow).axes[0].texts if label.get_text()[0].isdigit()]
    at = {int(label.get_text().split()[0]): label.get_position() for label in labels}
    nearest = sorted(nx.complete_graph(grid).edges, key=lambda pair: math.dist(*map(at.get, pair)))
    assert set(nearest[: len(grid.edges)]) == set(grid.edges)


@pytest.mark.parametrize("whole_board", [False, True])
def test_a_short_cut_goes_round_the_square_that_it_skips(whole_board):
    meadow = nx.cycle_graph(12)
    meadow.add_edge(0, 2)
    edition = murmel.Edition(meadow=meadow, flowers=["red", "yellow", "green", "blue"] * 3)
    figure = draw_graph(board_graph(edition) if whole_board else meadow)
    skipped = nodes(figure)[1].get_path()
    lines = [patch.get_path() for patch in figure.axes[0].patches if isinstance(patch, PathPatch)]
    middles = [curve(0.5) for line in lines for curve, _code in line.iter_bezier() if curve.degree]
    assert len(middles) > 12 and not skipped.contains_points(middles).any()


def test_a_chains_arrows_and_loops_bear_their_chances():
    chain = murmel.Chain.from_matrix([[0.9, 0.1], [0.25, 0.75]], [r"$\sun$", "rain"])
    figure = Figure()
    assert draw_graph(chain.graph, ax=figure.subplots()) is figure
    assert {"0.9", "0.1", "0.25", "0.75", r"$\sun$"} <= set(texts(figure))
    figure = draw_graph(chain.graph)
    assert texts(figure)
    ax = figure.axes[0]
    assert all(ax.bbox.contains(*text.get_window_extent().corners()[1]) for text in ax.texts)


@pytest.mark.parametrize(
    "graph",
    [nx.path_graph(1), nx.empty_graph(40), nx.grid_2d_graph(6, 6), nx.MultiDiGraph([(1, 2)] * 2)],
)
def test_any_graph_can_be_drawn(graph):
    figure = draw_graph(graph, graph.degree)
    assert to_png(figure) and len(nodes(figure)) == len(graph)


def test_nodes_stand_at_their_places_on_the_axes():
    graph = nx.DiGraph([("a", "b"), ("b", "c")])
    places = {"a": (100, 20), "b": (130, 20), "c": (130, 60)}
    nx.set_node_attributes(graph, places, "pos")
    figure = draw_graph(graph)
    assert to_png(figure)
    for node, place in zip(nodes(figure), places.values(), strict=True):
        box = node.get_window_extent().transformed(figure.axes[0].transData.inverted())
        assert box.get_points().mean(axis=0) == pytest.approx(place)


@pytest.mark.parametrize("huge", [10**400, 1e308, math.inf, math.nan], ids=lambda n: str(n)[:6])
def test_a_huge_number_is_refused_as_a_value_and_passed_over_elsewhere(huge):
    graph = nx.DiGraph([(huge, 1, {"weight": huge}), (1, huge, {"chance": huge, "rule": huge})])
    nx.set_node_attributes(graph, {huge: (huge, 0), 1: (0, 0)}, "pos")
    assert len(nodes(draw_graph(graph))) >= 2
    with pytest.raises(MurmelError, match="values"):
        draw_graph(graph, {1: huge})


@pytest.mark.parametrize(
    ("ask", "says"),
    [
        (lambda: draw_graph(murmel.meadow_walk()), "chain.graph"),
        (lambda: draw_graph(nx.path_graph(501)), "500 nodes"),
        (lambda: draw_graph(board_graph(), {3: 0.5}), r"\('meadow', 0\): 0.5.*does not fit: 3"),
        (lambda: draw_graph(phase_graph(), {"race": "long"}), "'race': 'long'"),
        (lambda: draw_graph(phase_graph(), [1, 2, 3, 4]), "a number for each node"),
        (lambda: board_graph(jumps="yes"), "True or False"),
    ],
)
def test_mistakes(ask, says):
    with pytest.raises(MurmelError, match=says):
        ask()
