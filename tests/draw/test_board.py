"""The picture and the words for every moment of many games."""

import math
import random
import xml.etree.ElementTree as ET
from collections import Counter
from itertools import combinations, pairwise, permutations, product

import networkx as nx
import pytest
from hypothesis import given, settings

import murmel
from murmel.draw.board.layout import pieces as pieces_of
from murmel.draw.board.phase_graph import phase_graph_svg
from murmel.draw.board.picture import Mark, board_svg, state_svg
from murmel.draw.board.plan import GridPlan, plan_of
from murmel.draw.board.svg import points
from murmel.draw.board.timeline import apple_counts, timeline_svg
from murmel.draw.narration import choice_label, deed, in_short, narrate, question
from murmel.draw.palette import FILL
from murmel.draw.rule_book import rule_text
from murmel.game.events import Moved
from murmel.widgets.play.scenes import is_news
from tests.positions import COLOURS, classic
from tests.setups import games, meadows


def having(svg, attribute):
    return [node for node in ET.fromstring(svg).iter() if attribute in node.attrib]


@settings(max_examples=15)
@given(games())
def test_every_piece_is_drawn_inside_the_picture_and_every_choice_can_be_clicked(game):
    setup = game.state.setup
    apples = setup.edition.apples * (4 if setup.variant == "classic" else len(setup.marmots))
    for state in game.states[::3]:
        svg = board_svg(state.position, state.last_throw, asking=state)
        pieces = having(svg, "data-piece")
        kinds = Counter(piece.get("data-piece").split("-")[0] for piece in pieces)
        assert kinds == {"marmot": 4, "apple": apples}
        for piece in pieces:
            x, y = map(float, piece.get("transform")[10:].split(")")[0].split())
            assert 10 < x < 820 and 10 < y < 590
        assert len(having(svg, "data-choice")) == len(state.choices())


def test_a_stack_is_drawn_from_the_bottom_up():
    svg = classic("trade", [0, 1, 2, 3], ["gbr", "", "", ""])._repr_svg_()
    stack = [node for node in having(svg, "data-area") if node.get("data-area") == "stack-red"]
    stack.sort(key=lambda node: -float(node.get("transform").split()[1].rstrip(")")))
    assert [node.get("data-piece") for node in stack] == ["apple-green", "apple-blue", "apple-red"]
    assert "our reconstruction" in svg


def test_names_stay_text():
    name = '<script>"&{x}'
    edition = murmel.Edition(name)
    tree = ET.fromstring(murmel.Game(names={"red": name}, edition=edition)._repr_svg_())
    assert not [node for node in tree.iter() if "script" in node.tag]
    assert name in [node.text for node in tree.iter()]


@pytest.mark.parametrize("language", ["en", "fr", "de"])
@settings(max_examples=15)
@given(games())
def test_every_event_and_choice_has_its_words(language, game):
    murmel.set_language(language)
    for state in game.states:
        for event in state.events:
            for said in (narrate(event), in_short(event), rule_text(event.rule, state.setup)):
                assert said[-1] in ".!" and "{" not in said
        if state.choices():
            for name in (choice_label, deed):
                labels = {name(choice, state.position, {}) for choice in state.choices()}
                assert len(labels) == len(state.choices())
            assert question(state, {}).endswith("?")


@pytest.mark.parametrize("language", ["en", "fr", "de"])
@pytest.mark.parametrize("variant", ["classic", "magic_apple"])
def test_a_child_hears_no_more_than_eight_words_of_an_event(language, variant):
    murmel.set_language(language)
    told = [e for seed in range(20) for e in murmel.Game(seed, variant=variant).play().events]
    assert max(len(in_short(event).split(" ")) for event in told if is_news(event)) <= 8


def art_of_choices(state):
    """For each open choice on the board, the pieces and symbols that its picture has."""
    groups = having(state_svg(state, asks=True), "data-choice")
    return [[x.get("href")[8:] for x in group.iter() if x.get("href")] for group in groups]


def test_a_square_shows_the_apple_that_it_brings():
    state = murmel.new_game().throw(1, 0)  # one step: to the yellow flower, or the green
    assert art_of_choices(state) == [["marmot-red", "apple-yellow"], ["marmot-red", "apple-green"]]


def test_each_symbol_shows_what_it_would_do():
    state = classic("trade", [0, 4, None, 6], ["rg", "y", "", ""]).throw(0, 2)
    assert art_of_choices(state.choose(murmel.Choice("move", 2))) == [
        ["lightning", "apple-red"],  # and the burrow
        ["fiff", "apple-green"],
        ["apple", "apple-green"],
        ["claw", "apple-yellow", "marmot-red"],
    ]
    idle = classic("trade", [0, 4, None, 6], ["", "", "", ""]).throw(0, 2)
    assert art_of_choices(idle.choose(murmel.Choice("move", 2)))[1:] == [
        ["fiff"],
        ["apple"],
        ["claw"],
    ]


@settings(max_examples=10)
@given(games())
def test_a_review_marks_two_choices_apart_with_labels_that_can_both_be_read(game):
    for state in [state for state in game.states if state.choices()][::9]:
        made, better = state.choices()[:2]
        marks = [Mark(made, False, "Chosen: 9 in 100"), Mark(better, True, "Better: 31 in 100")]
        svg = state_svg(state, asks=True, marks=marks)
        rings = {x.get("data-mark"): x.findall("{*}circle")[-1] for x in having(svg, "data-mark")}
        assert rings["made"].get("stroke-dasharray") and not rings["better"].get("stroke-dasharray")
        assert not having(svg, "data-choice")
        boxes = []
        for label in ET.fromstring(svg)[-3:-1]:
            x, y = map(float, label.get("transform")[10:].split(")")[0].split())
            half = float(label.find("{*}rect").get("width")) / 2
            assert half <= x <= 830 - half and 20 <= y <= 580
            boxes.append((x, y, half))
        (x, y, half), (other_x, other_y, other_half) = boxes
        assert abs(x - other_x) >= half + other_half or abs(y - other_y) >= 40


def test_the_phase_graph_lights_one_phase_and_follows_the_readings():
    svg = phase_graph_svg(murmel.new_game().setup, murmel.Phase.RACE)
    assert [node.get("data-lit") for node in having(svg, "data-lit")] == ["race"]
    assert "empty stack" in svg
    assert "empty stack" not in phase_graph_svg(murmel.new_game(clean_win=False).setup)


def test_the_timeline_counts_the_apples_and_names_the_phases():
    state = classic("trade", [0, 1, 2, 3], ["gbr", "y", "", ""], (2, 1, 0, 0), {5: "gg"})
    assert apple_counts(state.position) == {"stored": 3, "lying": 2, "carried": 4, "tree": 7}
    svg = timeline_svg([murmel.new_game().position, state.position])
    assert {"Harvest", "Trade", "Lying: 2"} <= {node.text for node in ET.fromstring(svg).iter()}


@pytest.mark.parametrize("language", ["en", "fr", "de"])
def test_the_phase_graphs_conditions_stay_inside_the_picture(language):
    murmel.set_language(language)
    words = having(phase_graph_svg(murmel.new_game().setup), "font-size")
    assert min(float(word.get("y")) - float(word.get("font-size")) for word in words) >= 0


@pytest.mark.parametrize("crowd", [2, 3, 4])
def test_marmots_on_one_square_do_not_cover_each_other(crowd):
    position = murmel.new_game().position._replace(at=(1,) * crowd + (None,) * (4 - crowd))
    marmots = [piece for piece in pieces_of(position) if piece.area == "meadow-1"]
    assert len(marmots) == crowd
    assert all(math.dist((a.x, a.y), (b.x, b.y)) >= a.size for a, b in combinations(marmots, 2))


def spots(svg, name):
    """The middles of the pieces whose area begins with the name."""
    found = [node for node in having(svg, "data-area") if node.get("data-area").startswith(name)]
    return [tuple(map(float, node.get("transform")[10:].split(")")[0].split())) for node in found]


def gap(route, point):
    """From a point to the nearest place on a line through these corners."""
    corners, at = [complex(*corner) for corner in route], complex(*point)
    shares = ((a, b, min(max(((at - a) / (b - a)).real, 0), 1)) for a, b in pairwise(corners))
    return min(abs(a + share * (b - a) - at) for a, b, share in shares)


def edition_on(meadow, **more):
    return murmel.Edition(meadow=meadow, flowers=(COLOURS * 3)[: len(meadow)], **more)


def check_that_paths_touch_only_their_ends(meadow):
    edition = edition_on(meadow)
    plan, svg = plan_of(edition.board), murmel.new_game(edition=edition)._repr_svg_()
    lines = {node.get("points") for node in having(svg, "points") if node.tag.endswith("polyline")}
    routes = [[tuple(map(float, at.split(","))) for at in line.split()] for line in lines]
    places = {n: plan.centre(("meadow", n)) for n in meadow}
    places |= {colour: plan.centre(("burrow", colour)) for colour in COLOURS}
    is_grid = isinstance(plan, GridPlan)  # its lanes are narrow, and its ways thin
    reach = {x: plan.radius + 4 if is_grid and x in meadow else 50 for x in places}
    touched = [frozenset(x for x, at in places.items() if gap(r, at) < reach[x]) for r in routes]
    doors = {colour: seat * len(meadow) // 4 for seat, colour in enumerate(COLOURS)}
    exits = [(colour, door + n) for colour, door in doors.items() for n in (0, 1)]
    assert Counter(touched) == Counter(map(frozenset, [*meadow.edges, *exits]))
    if plan.is_usual:  # its tree and its signs do cover paths
        return
    assert all(math.dist(a, b) > 2 * plan.radius + 15 for a, b in combinations(places.values(), 2))
    signs = [sign[:2] for square in meadow for sign in plan.signs(square)]
    assert all(math.dist(a, b) > 28 for a, b in combinations(signs, 2))
    assert is_grid or all(gap(route, sign) > 20 for route in routes for sign in signs)
    assert all(gap(route, apple) > 45 for route in routes for apple in spots(svg, "tree"))
    assert all(gap(route, plan.tree[:2]) > 118 * plan.tree.scale for route in routes)


@settings(max_examples=25)
@given(meadows())
def test_each_path_of_any_meadow_is_drawn_clear_of_all_but_its_ends(meadow):
    check_that_paths_touch_only_their_ends(meadow)


@pytest.mark.parametrize("squares", range(8, 13))
@pytest.mark.parametrize("shape", [nx.cycle_graph, nx.complete_graph])
def test_so_it_is_with_the_fewest_paths_and_the_most(shape, squares):
    check_that_paths_touch_only_their_ends(shape(squares))


GRIDS = [(3, 3), (3, 4), (4, 3), (2, 4), (2, 5), (2, 6), (4, 2), (6, 2)]


def grid(rows, columns):
    return nx.convert_node_labels_to_integers(nx.grid_2d_graph(rows, columns))


def check_that_squares_stand_in_rows(meadow, whole_grid):
    """Neighbours in the grid are next to each other in a row or a column, and no others are."""
    plan = plan_of(edition_on(meadow).board)
    at = {n: plan.centre(("meadow", n)) for n in meadow}
    xs, ys = (sorted(set(values)) for values in zip(*at.values(), strict=True))
    cell = {n: (xs.index(x), ys.index(y)) for n, (x, y) in at.items()}
    beside = nx.Graph((a, b) for a, b in combinations(at, 2) if math.dist(cell[a], cell[b]) == 1)
    assert len(xs) * len(ys) == len(meadow) and nx.utils.edges_equal(beside.edges, whole_grid.edges)
    check_that_paths_touch_only_their_ends(meadow)


@pytest.mark.parametrize("size", GRIDS)
def test_a_grid_looks_like_one_however_it_is_numbered(size):
    meadow = grid(*size)
    numbers = random.Random(str(size)).sample(range(len(meadow)), len(meadow))
    for numbered in (meadow, nx.relabel_nodes(meadow, dict(enumerate(numbers)))):
        check_that_squares_stand_in_rows(numbered, numbered)


@pytest.mark.parametrize("path", [(5, 6), (1, 2), (0, 5), (0, 11), (4, 7)])
def test_so_it_does_with_one_path_more_or_less(path):
    meadow = nx.Graph(list(set(grid(3, 4).edges) ^ {path}))
    check_that_squares_stand_in_rows(meadow, grid(3, 4))


@pytest.mark.parametrize("size", GRIDS[:6])
def test_no_sign_hides_a_path_or_a_burrows_way_on_a_grid(size):
    meadow = grid(*size)
    plan = plan_of(edition_on(meadow).board)
    signs = [sign[:2] for square in meadow for sign in plan.signs(square)]
    assert min(gap(route, sign) for route in plan.paths.values() for sign in signs) > 15


def test_a_ring_stays_round_when_added_paths_make_it_a_ladder():
    meadow = nx.Graph([*nx.cycle_graph(8).edges, (1, 6), (2, 5)])
    assert nx.is_isomorphic(meadow, nx.ladder_graph(4))
    plan = plan_of(edition_on(meadow).board)
    assert len({round(math.dist(plan.centre(("meadow", n)), (300, 300))) for n in meadow}) == 1


def crossings(route, other):
    for (a, b), (c, d) in product(pairwise(route), pairwise(other)):
        start, along = complex(*a), complex(*b) - complex(*a)
        u, v = (complex(*c) - start) / along, (complex(*d) - start) / along  # ab is now 0 to 1
        if u.imag * v.imag <= 0 and u.imag != v.imag:
            share = u.real + (v.real - u.real) * u.imag / (u.imag - v.imag)
            if -1e-9 <= share <= 1 + 1e-9:
                yield (start + share * along).real, (start + share * along).imag


@pytest.mark.parametrize(
    "meadow",
    [
        nx.petersen_graph(),
        *(nx.circular_ladder_graph(n) for n in (4, 5, 6)),
        *(nx.circulant_graph(2 * n, [1, n]) for n in (4, 5, 6)),  # with every diameter
    ],
)
def test_no_three_paths_cross_in_one_point(meadow):
    plan = plan_of(edition_on(meadow).board)
    gaps = [
        gap(third, at)
        for one, other, third in permutations(plan.paths.values(), 3)
        if len(one) > 2 and len(other) > 2 and one < other
        for at in crossings(one, other)
        if min(math.dist(at, one[0]), math.dist(at, one[-1])) > plan.radius
    ]
    assert min(gaps) > 7


def test_a_marmot_comes_out_along_its_burrows_way_to_a_far_exit():
    state = murmel.new_game(edition=edition_on(grid(3, 4)), marmots=["yellow", "blue"])
    state = state.throw(0, 1).choose(("move", 4))
    (move,) = (event for event in state.events if isinstance(event, Moved))
    (walker,) = having(board_svg(move.after, event=move), "data-via")
    drawn = {x.get("points"): x.get("stroke") for x in having(board_svg(move.after), "points")}
    assert len(walker.get("data-via").split()) > 2
    assert drawn[walker.get("data-via")] == FILL["yellow"]


@pytest.mark.parametrize(("path", "is_aside"), [((0, 2), False), ((0, 4), True)])
def test_the_tree_makes_way_for_a_path_and_keeps_clear_of_the_stacks(path, is_aside):
    edition = edition_on(nx.Graph([*nx.cycle_graph(8).edges, path]), apples=3)
    start = murmel.new_game(edition=edition).position
    tree = spots(board_svg(start), "tree")
    assert len(tree) == 12 and {x > 600 for x, _y in tree} == {is_aside}
    laden = board_svg(start._replace(stacks=(tuple(COLOURS) * 3, (), (), ())))
    assert all(math.dist(a, b) > 60 for a in tree for b in spots(laden, "stack"))


@settings(max_examples=15)
@given(games())
def test_a_marmot_walks_on_the_drawn_paths_from_where_it_stood(game):
    moves = [x for state in game.states for x in state.events if isinstance(x, Moved)]
    for move in moves[:12]:
        svg, plan = board_svg(move.after, event=move), plan_of(game.state.edition.board)
        (walker,) = having(svg, "data-via")
        way = walker.get("data-via").split()
        lines = [x.get("points").split() for x in having(board_svg(move.after), "points")]
        drawn = {frozenset(piece) for line in lines for piece in pairwise(line)}
        assert set(map(frozenset, pairwise(way))) <= drawn
        nodes = {points([plan.centre(node)]): node[1] for node in plan.spots}
        start = move.colour if move.start is None else move.start
        assert [nodes[at] for at in way if at in nodes] == [start, *move.walk]
