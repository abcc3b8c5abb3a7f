"""Other meadows, fewer apples and no swapping (E1 to E4)."""

import dataclasses
import itertools
import pickle
import re

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import murmel
from murmel import Colour, Edition, MurmelError
from murmel.game.edition import edition_toml, parse_edition
from tests import setups
from tests.editions import GRID, SHORT_CUT, TWELVE
from tests.places import DATA
from tests.positions import COLOURS, classic

SAMPLE = DATA / "formats/edition-1-meadow.toml"


def ring(add=(), remove=(), squares=8):
    meadow = nx.cycle_graph(squares)
    meadow.add_edges_from(add)
    meadow.remove_edges_from(remove)
    return meadow


def ends(state):
    return [choice.value for choice in state.choices()]


def test_where_a_short_cut_leads():
    assert ends(classic("harvest", [1, None, None, None], edition=SHORT_CUT).throw(2, 0)) == [
        3,
        4,
        7,
    ]
    assert ends(murmel.new_game(edition=SHORT_CUT).throw(3, 0)) == [3, 5, 6]


@given(setups.editions, st.sampled_from(list(Colour)), st.integers(1, 4), st.data())
def test_destinations_are_the_ends_of_all_walks_that_never_turn_back(edition, colour, pips, data):
    meadow, door = edition.meadow, colour.seat * len(edition.flowers) // 4
    start = data.draw(st.none() | st.sampled_from(list(meadow)))
    walks = [(door, door + 1), (door + 1, door)]
    if start is not None:
        walks = [(start, to) for to in meadow[start]]
    for _step in range(pips - 1):
        walks = [(*walk, to) for walk in walks for to in meadow[walk[-1]] if to != walk[-2]]
    found = edition.board.walks(colour, start, pips)
    assert list(found) == sorted({walk[-1] for walk in walks})
    assert set(found.values()) <= {walk[1:] for walk in walks}


def test_the_longest_throw_on_the_most_paths_needs_no_list_of_all_walks():
    edition = Edition(meadow=nx.complete_graph(12), flowers=TWELVE.flowers)
    assert list(edition.board.walks(Colour.RED, 0, 40)) == list(range(12))


def test_the_harvest_forbids_every_square_without_an_apple():
    state = classic("harvest", [1, None, None, None], ("", "bbbb", "", ""), edition=SHORT_CUT)
    thrown = state.throw(2, 0)
    assert (thrown.at["red"], thrown.events[1].places) == (7, (3, 4))
    assert "square 3 or 4" in repr(thrown.events[1])
    assert "by way of 0 to square 7" in repr(thrown.events[2])


def test_without_swaps_marmots_share_a_square_and_still_pick_up():
    state = classic("trade", [0, 1, 1, 7], ("r", "yy", "", "b"), ground={1: "g"}, swap=False)
    after = state.throw(1, 0).choose(murmel.Choice("move", 1))
    assert (sorted(after.stacks["red"]), after.stacks["yellow"]) == (
        ["green", "red"],
        ("yellow",) * 2,
    )
    assert "nobody swaps" in repr(after.events[1])


@pytest.mark.parametrize("variant", ["classic", "magic_apple"])
@pytest.mark.parametrize(("apples", "words"), [(1, "one apple "), (3, "three apples ")])
def test_so_many_apples_win(variant, apples, words):
    game = murmel.Game(1, variant=variant, edition=Edition(apples=apples)).play()
    assert game.state.stored[game.state.winner] == apples
    told = " ".join(game.to_frame().text)
    assert words in told and f"That makes {apples} of {apples}." in told and "four" not in told


def test_an_edition_keeps_the_paths_and_not_the_graph():
    meadow = ring(add=[(4, 0)])
    edition = Edition(meadow=meadow)
    meadow.add_edge(1, 5)
    edition.meadow.copy().add_edge(2, 6)
    with pytest.raises(MurmelError, match=r"edition.meadow.copy\(\)"):
        edition.meadow.add_edge(2, 6)
    assert edition == SHORT_CUT == pickle.loads(pickle.dumps(edition)) != Edition()
    assert hash(edition) == hash(SHORT_CUT) and nx.utils.edges_equal(
        edition.meadow.edges, ring([(0, 4)]).edges
    )
    assert Edition(meadow=nx.relabel_nodes(ring(), np.int64)) == Edition()
    assert dataclasses.replace(GRID, lap=32) == Edition("", 32, GRID.flowers, meadow=GRID.meadow)


def test_a_square_may_bring_its_flower():
    meadow = ring()
    meadow.nodes[1]["flower"] = "red"
    assert Edition(meadow=meadow).flowers[:3] == ("yellow", "red", "green")
    meadow = nx.Graph(reversed(list(ring(squares=12).edges)))
    nx.set_node_attributes(meadow, dict(enumerate(TWELVE.flowers)), "flower")
    assert Edition(meadow=meadow) == TWELVE


def test_a_copied_meadow_keeps_its_flowers():
    meadow = TWELVE.meadow.copy()
    meadow.add_edge(0, 6)
    assert Edition(meadow=meadow).flowers == TWELVE.flowers
    meadow = Edition().meadow.copy()
    nx.add_path(meadow, [0, 8, 4])
    with pytest.raises(MurmelError, match="Square 8 has no flower"):
        Edition(meadow=meadow)


@pytest.mark.parametrize("slip", [{"apples": 3}, {"meadow": ring()}, {"edition": ring()}])
def test_a_part_of_the_edition_in_its_place_is_told_where_it_goes(slip):
    with pytest.raises(MurmelError, match=r"edition=murmel.Edition\((apples|meadow)="):
        murmel.new_game(**slip)


TWO_RINGS = nx.disjoint_union(nx.cycle_graph(4), nx.cycle_graph(4))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"meadow": nx.grid_2d_graph(3, 3)}, r"\(0, 0\).*0 to 8.*convert_node_labels_to_integers"),
        ({"meadow": nx.cycle_graph(range(1, 9))}, "called 8.*0 to 7"),
        ({"meadow": nx.cycle_graph("abcdefgh")}, "called 'a'"),
        ({"meadow": nx.cycle_graph(7)}, "is 7. Use 8 to 12"),
        ({"meadow": nx.karate_club_graph()}, "is 34. Use 8 to 12"),
        ({"meadow": nx.Graph()}, "is 0"),
        ({"meadow": ring(remove=[(5, 6)])}, "Square 5 needs at least two paths"),
        ({"meadow": ring(add=[(0, 8)])}, "Square 8 needs"),
        ({"meadow": ring(add=[(3, 3)])}, "Square 3 has a path to itself"),
        ({"meadow": TWO_RINGS}, "from square 0 to square 4"),
        ({"meadow": nx.DiGraph(ring())}, r"nx.Graph\(graph\)"),
        ({"meadow": nx.MultiGraph(ring())}, r"nx.Graph\(graph\)"),
        ({"meadow": murmel.board_graph()}, r"Edition\(\).meadow"),
        ({"meadow": nx.cycle_graph}, "Use a networkx Graph"),
        ({"meadow": [(0, 4)]}, "square 5. List every path"),
        ({"meadow": ring(squares=12)}, "Square 0 has no flower. Give a list of 12"),
        ({"meadow": ring(squares=9), "flowers": Edition().flowers}, "Square 8 has no flower"),
        ({"flowers": TWELVE.flowers}, "flowers: Give a list of 8"),
        ({"apples": 5}, "apples: 5 .* from 1 to 4"),
        ({"apples": 0}, "apples: 0"),
        ({"apples": True}, "apples: True"),
    ],
)
def test_what_cannot_be_played_is_refused(arguments, said):
    with pytest.raises(MurmelError, match=said):
        Edition(**arguments)


def test_the_ways_out_that_the_refusals_name_work():
    with pytest.raises(MurmelError) as no_flowers:
        Edition(meadow=nx.convert_node_labels_to_integers(nx.grid_2d_graph(3, 4)))
    assert re.findall(r'"(\w+)"', str(no_flowers.value)) == list(GRID.flowers)


@pytest.mark.parametrize(
    ("paths", "said"),
    [
        ("[[1, 2], [2, 3], [3, 4], [4, 5], [5, 6], [6, 7], [7, 8], [8, 1]]", "Count .* from 0"),
        ("[[0, 1, 2]]", r"\[0, 1, 2\] does not name two squares"),
        ("[0, 4]", "path 0 does not name two"),
        ('[["0", "4"]]', "'0' is not possible"),
        ("[[0, 12]]", r"\[0, 12\]: 12 is not possible"),
        ('"0-4"', "a list of paths"),
        ("[]", "a list of paths"),
    ],
)
def test_a_file_with_wrong_paths_is_refused(paths, said):
    text = re.sub("paths = .*", f"paths = {paths}", SAMPLE.read_text(encoding="utf-8"))
    with pytest.raises(MurmelError, match=f"^ours.toml: paths: .*{said}"):
        parse_edition(text.encode(), "ours.toml")


def test_the_samples_with_a_meadow_open_whole():
    edition = dataclasses.replace(GRID, name="Grid", apples=3)
    game = murmel.load_game(DATA / "formats/game-2-meadow.json")
    assert murmel.load_edition(SAMPLE) == game.state.edition == edition
    assert (game.state.setup.swap, game.throws, game.state.winner) == (False, 37, "blue")


@given(setups.editions)
def test_any_edition_comes_back_from_its_file(edition):
    assert parse_edition(edition_toml(edition).encode(), "ours.toml") == edition


@given(setups.editions)
def test_the_board_graph_has_the_meadows_paths(edition):
    board = murmel.board_graph(edition, jumps=True)
    steps = {(a[1], b[1]) for a, b in board.edges if a[0] == b[0] == "meadow"}
    assert steps == set(edition.meadow.to_directed().edges)
    jumps = itertools.product(edition.meadow, COLOURS)
    assert all(board.has_edge(("meadow", square), ("burrow", colour)) for square, colour in jumps)


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"swap": False}, "new_game(edition=edition, swap=…)"),
        ({"paths": SHORT_CUT.paths}, "Edition(meadow="),
        ({"laps": 32}, "'laps' is unknown. Use 'name', 'lap',"),
    ],
)
def test_an_edition_says_where_a_foreign_argument_belongs(given, says):
    with pytest.raises(MurmelError, match=re.escape(says)):
        Edition(**given)
