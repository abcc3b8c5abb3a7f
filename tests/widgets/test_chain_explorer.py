from fractions import Fraction as F
from xml.etree import ElementTree

import ipywidgets
import pytest

import murmel
from murmel import Chain, ChainExplorer, Edition, Face, MurmelError
from tests.operating import control, parts, press, text_of


def words(svg):
    return [part.text for part in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_stepping_forward_and_back():
    explorer = ChainExplorer()
    press(explorer, "Next step")
    press(explorer, "Next step")
    assert "89/128 · 69.5%" in text_of(explorer)  # (3 * 3 + 13 * 13) / 256
    press(explorer, "Back")
    assert "Likeliest after 1 step: Green (81.3%)" in text_of(explorer)
    press(explorer, "Start again")
    press(explorer, "Back")
    assert "Likeliest after 0 steps: Red (100%)" in text_of(explorer)


def test_another_start_has_the_same_long_run():
    explorer = ChainExplorer("weather", steps=1)
    assert "6/11 · 54.5%" in text_of(explorer)
    control(explorer, "Start at").label = "Rain"
    assert "Likeliest after 1 step: Rain (50.0%)" in text_of(explorer)
    assert "6/11 · 54.5%" in text_of(explorer)


@pytest.mark.parametrize("language", ["en", "fr", "de"])
def test_every_chain_of_the_menu_from_every_start(language):
    murmel.set_language(language)
    explorer = ChainExplorer()
    menu, start = parts(explorer, ipywidgets.Dropdown)
    (steps,) = parts(explorer, ipywidgets.IntSlider)
    for name, count in {"lap": 25, "weather": 3, "meadow": 9, "turns": 2}.items():
        menu.value = name
        assert steps.value == 0
        assert len(explorer.chain.states) == count
        steps.value = 3
        starts = set()
        for index in range(count):
            start.index = index
            starts.add(explorer.chain.start)
        assert len(starts) == count


def test_the_lap_tells_when_it_ends_and_whose_board_it_is():
    shown = text_of(ChainExplorer("lap", steps=4))
    assert "Chance that it has ended: &lt;0.1%" in shown  # four sixes: 1 in 65,536
    assert "Mean number of steps to the end: 8.47" in shown
    assert "our reconstruction" in shown


@pytest.mark.parametrize("name", ["turns", "meadow", "lap"])
@pytest.mark.parametrize("lap", [12, 400])
def test_other_editions(name, lap):
    edition = Edition("Ours", lap, stick_a=[Face(2), Face(2)], stick_b=[Face(2), Face(2)])
    assert "Edition: Ours" in text_of(ChainExplorer(name, edition, steps=2))


def test_a_large_chain_gets_a_table_alone():
    explorer = ChainExplorer(Chain.explore(0, lambda n: {(n + 1) % 3000: 1}), steps=100)
    assert "Likeliest after 100 steps: 100 (100%)" in text_of(explorer)
    assert "<svg" not in text_of(explorer)
    press(explorer, "Next step")
    assert "stops at 100 steps" in explorer.notice


def test_state_names_stay_text():
    chain = Chain.explore("<b>&", {"<b>&": {"<b>&": 0.25, None: 0.75}, None: {}})
    assert "<b>" not in text_of(ChainExplorer(chain))
    assert sorted(words(chain._repr_svg_())) == ["0.25", "0.75", "<b>&", "None"]


def test_a_nearly_certain_arrow_is_not_labelled_certain():
    svg = Chain.explore("on", {"on": {"on": 0.9999, "off": 0.0001}, "off": {}})._repr_svg_()
    assert "on → on (&gt;0.999)" in svg and "on → off (&lt;0.001)" in svg


def test_the_diagram_shows_arrows_and_chances():
    chain = Chain.explore("a", {"a": {"a": F(1, 3), "b": F(2, 3)}, "b": {"a": 1}})
    assert set(words(chain.diagram(2)._repr_svg_())) == {
        *("a", "b", "1/3", "2/3", "1"),
        *("77.8%", "22.2%"),  # 1/9 + 2/3, and 2/9
    }


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5, 12, 13, 50])
def test_every_circle_is_inside_the_picture(count):
    chain = Chain.explore(0, lambda n: {(n + 1) % count: 1})
    svg = ElementTree.fromstring(chain._repr_svg_())
    _paper, *boxes = svg.findall("{*}rect")
    assert sum(box.get("width") == box.get("height") for box in boxes) == count
    for box in boxes:
        for start, size in (("x", "width"), ("y", "height")):
            assert 0 < float(box.get(start)) < float(svg.get(size)) - float(box.get(size))


@pytest.mark.parametrize("name", ["meadow", "lap"])
def test_the_picture_keeps_its_size_from_step_to_step(name):
    chain = ChainExplorer(name).chain
    pictures = (ElementTree.fromstring(chain.diagram(steps)._repr_svg_()) for steps in (0, 1, 5))
    assert len({picture.get("viewBox") for picture in pictures}) == 1


def test_what_is_no_chain_is_refused():
    with pytest.raises(MurmelError, match="Did you mean 'meadow'"):
        ChainExplorer("medow")
    with pytest.raises(MurmelError, match="Chain.explore"):
        ChainExplorer(murmel.lap_length())
