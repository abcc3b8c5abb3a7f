"""The picture and the words for every moment of many games."""

import math
import xml.etree.ElementTree as ET
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings

import murmel
from murmel.draw.board.layout import pieces as pieces_of
from murmel.draw.board.phase_graph import phase_graph_svg
from murmel.draw.board.picture import board_svg
from murmel.draw.board.timeline import apple_counts, timeline_svg
from murmel.draw.narration import choice_label, narrate, question
from murmel.draw.rule_book import rule_text
from tests.positions import classic
from tests.setups import games


def having(svg, attribute):
    return [node for node in ET.fromstring(svg).iter() if attribute in node.attrib]


@settings(max_examples=15)
@given(games())
def test_every_piece_is_drawn_inside_the_picture_and_every_choice_can_be_clicked(game):
    setup = game.state.setup
    apples = 16 if setup.variant == "classic" else 4 * len(setup.marmots)
    for state in game.states[::3]:
        svg = board_svg(state.position, state.last_throw, choices=state.choices())
        pieces = having(svg, "data-piece")
        kinds = Counter(piece.get("data-piece").split("-")[0] for piece in pieces)
        assert kinds == {"marmot": 4, "apple": apples}
        for piece in pieces:
            x, y = map(float, piece.get("transform")[10:].split(")")[0].split())
            assert 10 < x < 820 and 10 < y < 590
        on_board = [c for c in state.choices() if c.kind not in ("symbol", "again")]
        assert len(having(svg, "data-choice")) == len(on_board)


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
            for said in (narrate(event), rule_text(event.rule, state.setup)):
                assert said[-1] in ".!" and "{" not in said
        if state.choices():
            labels = {choice_label(choice, state.position, {}) for choice in state.choices()}
            assert len(labels) == len(state.choices())
            assert question(state, {}).endswith("?")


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
