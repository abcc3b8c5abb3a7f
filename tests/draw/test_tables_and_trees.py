import html
import re
from fractions import Fraction as F
from itertools import combinations
from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure

import murmel
from murmel import Distribution, MurmelError, event, tree_diagram, two_way_table, venn_diagram
from murmel.draw.charts.figures import to_png
from murmel.draw.palette import GREY
from murmel.draw.tables.chances import TwoWayTable, chance_text, share_text
from tests.editions import COINS, FLATTENED, LARGEST

MEDICAL = {
    "ill": (0.01, {"positive": 0.9, "negative": 1 - 0.9}),
    "well": (0.99, {"positive": 0.09, "negative": 0.91}),
}
DIE = Distribution.of(range(1, 7))
BAG = murmel.urn({"red": 4, "blue": 6}, draws=2, replace=False)
EVENTS = {"even": {2, 4, 6}, "high": lambda x: x > 4}


def said(figure):
    """Its text alternative, as JupyterLab gets it."""
    return html.unescape(re.search('alt="(.*?)"', figure._repr_html_())[1])


def texts(figure):
    """Without the note at the foot. A product and its result are one."""
    lines = [text.get_text() for text in figure.axes[0].texts if text.get_color() != GREY]
    return [" ".join(line.split()) for line in re.split("\n(?!=)", "\n".join(lines))]


def test_a_two_way_table_counts_first():
    table = two_way_table("claw", "doublet")
    assert (table.counts, table.out_of) == (((2, 2), (1, 11)), 16)
    assert repr(table).splitlines()[-1].split() == ["Total", "3", "13", "16"]
    assert "<td>11/16</td>" in two_way_table("claw", "doublet", fractions=True)._repr_html_()


def test_weighted_sticks_give_expected_counts():
    table = two_way_table(event(stick_a=0, edition=FLATTENED), "wand", out_of=400)
    assert table.counts == ((35, 105), (65, 195))
    assert "Expected in 400 throws" in repr(table)
    assert "≈" in repr(two_way_table("claw", "even", LARGEST))


def test_a_two_way_table_of_any_size_has_its_totals():
    chances = ((F(1, 10), F(2, 10), F(1, 10)), (F(3, 10), F(1, 20), F(5, 20)))
    table = TwoWayTable(("a", "b"), ("x", "y", "z"), chances, 20, False, "Pupils")
    assert [line.split()[1:] for line in repr(table).splitlines()[2:]] == [
        ["2", "4", "2", "8"],
        ["6", "1", "5", "12"],
        ["8", "5", "7", "20"],
    ]


def test_names_stay_text():
    named = event(3, edition=LARGEST).named('"><i>')
    for draw in (two_way_table, tree_diagram, venn_diagram):
        page = draw(named, "claw", blanks={"<b>": ('"><i>', "claw")})._repr_html_()
        assert "&lt;i&gt;" in page and "<i>" not in page and "<b>" not in page
    assert to_png(tree_diagram({r"$\oops$": 1})).startswith(b"\x89PNG")


def test_a_lessons_diagram_is_the_figures_own_drawing_as_svg():
    figure = tree_diagram({"<b>&": 0.25, "no": 0.75}, title="Mine")
    assert isinstance(figure, Figure) and figure.axes[0].get_title() == "Mine"
    written = [x.text for x in ElementTree.fromstring(figure.drawing.svg).findall(".//{*}text")]
    assert written == [*texts(figure), "Mine"] and {"0.25", "no", "0.75"} < set(written)
    assert ElementTree.fromstring(tree_diagram({"pasted\x0btext\x01": 1}).drawing.svg)[0].text


def test_rounding_is_marked_and_never_claims_certainty():
    assert chance_text(F(1, 4), 16) == "= 4/16 = 1/4 = 25%"
    assert chance_text(F(2, 3)) == "= 2/3 ≈ 66.7%"
    assert (share_text(F(1, 10**6)), share_text(1 - F(1, 10**6))) == ("< 0.1%", "> 99.9%")


def test_a_tree_of_two_events_has_conditional_chances():
    assert texts(tree_diagram("doublet", "claw"))[-4:] == [
        "3/16 × 2/3 = 1/8",
        "3/16 × 1/3 = 1/16",
        "13/16 × 2/13 = 1/8",
        "13/16 × 11/13 = 11/16",
    ]


def test_nothing_follows_what_cannot_happen():
    assert texts(tree_diagram("wand", 1, COINS))[-3:] == ["0", "1 × 1/2 = 1/2", "1 × 1/2 = 1/2"]


def test_tries_stop_at_a_success_unless_told_otherwise():
    ends = [text.split()[-1] for text in texts(tree_diagram("wand", tries=3))[-4:]]
    assert ends == ["1/4", "3/16", "9/64", "27/64"]
    counts = texts(tree_diagram("wand", tries=3, stop=False, out_of=64))[-8:]
    assert [int(text.split()[0]) for text in counts] == [1, 3, 3, 9, 3, 9, 9, 27]


def test_branches_of_your_own():
    assert "0.99 × 0.09 = 0.0891" in texts(tree_diagram(MEDICAL))
    assert texts(tree_diagram(MEDICAL, out_of=10_000))[-4:-1] == [
        f"{n} of 10,000" for n in (90, 10, 891)
    ]
    assert texts(tree_diagram({"a": 1 / 3, "b": 2 / 3}))[-2:] == ["1/3", "2/3"]
    assert texts(tree_diagram({"a": 0.9999, "b": 1 - 0.9999}))[-1] == "0.0001"
    murmel.set_language("fr")
    assert "0,01 × 0,1 = 0,001" in texts(tree_diagram(MEDICAL))
    murmel.set_language("de")
    assert "0,01 · 0,1 = 0,001" in texts(tree_diagram(MEDICAL))


def test_impossible_trees():
    with pytest.raises(MurmelError, match="ill: the branches add up to 0.9"):
        tree_diagram({"ill": (1, {"positive": 0.9})})
    with pytest.raises(MurmelError, match="ill: 90 is not possible"):
        tree_diagram({"ill": 90, "well": 10})
    with pytest.raises(MurmelError, match="too large"):
        tree_diagram("wand", tries=6, stop=False)
    with pytest.raises(MurmelError, match="two events, or"):
        tree_diagram("wand", "claw", tries=2)
    endless = {}
    endless["again"] = (1, endless)
    with pytest.raises(MurmelError, match="too large"):
        tree_diagram(endless)


def test_a_bags_tree_counts_what_is_left_and_adds_the_marked_paths():
    assert said(tree_diagram(BAG, mark=lambda path: path[0] != path[1])) == (
        "Tree diagram. red (4/10) → red (3/9): 4/10 × 3/9 = 2/15. "
        "Marked: red (4/10) → blue (6/9): 4/10 × 6/9 = 4/15. "
        "Marked: blue (6/10) → red (4/9): 6/10 × 4/9 = 4/15. "
        "blue (6/10) → blue (5/9): 6/10 × 5/9 = 1/3. Marked paths together: 8/15."
    )
    assert "together: 2/3" in said(tree_diagram(BAG, mark="red"))
    assert "together: 5/16" in said(tree_diagram("claw", "doublet", mark=event("claw") | "doublet"))


def test_a_tree_read_backwards_has_bayes_chances():
    assert "positive (0.0981) → ill (≈ 0.092): 0.009." in said(
        tree_diagram(MEDICAL, backwards=True)
    )
    assert texts(tree_diagram("claw", "doublet", backwards=True)) == texts(
        tree_diagram("doublet", "claw")
    )
    assert "Second → First" in said(tree_diagram(BAG, backwards=True))


def test_any_distribution_is_sorted_by_named_events():
    assert two_way_table(DIE, EVENTS).counts == ((1, 2), (1, 2))
    assert "not even (1/2) → high (1/3)" in said(tree_diagram(DIE, EVENTS))
    assert two_way_table(BAG).counts == ((12, 24), (24, 30))
    assert two_way_table(Distribution.of([("a", 1), ("b", 2), ("b", 2)])).counts == ((1, 0), (0, 2))


def test_a_survey_keeps_its_counts_and_a_circle_stands_for_yes():
    ways = {"boy": {"bus": 12, "walk": 8}, "girl": {"bus": 10, "walk": 20}}
    assert two_way_table(Distribution({"boy": 20, "girl": 30}).then(ways)).out_of == 50
    assert two_way_table({("a", "x"): 40_000, ("b", "y"): 1}).counts == ((40_000, 0), (0, 1))
    asked = Distribution.of([(False, False), (True, False), (True, True), (True, True)])
    assert "Tea: Yes" in texts(venn_diagram(asked, stages=["Tea", "Coffee"]))


@pytest.mark.parametrize("circles", [1, 2, 3])
def test_each_number_of_a_venn_diagram_stands_in_its_own_region(circles):
    events = {name: lambda x, bit=2**n: bool(x & bit) for n, name in enumerate("ABC"[:circles])}
    (axes,) = venn_diagram(Distribution({x: 10 + x for x in range(2**circles)}), events).axes
    rings = [patch.get_path() for patch in axes.patches[1:]]  # the first is the frame
    numbers = [text for text in axes.texts if text.get_text().isdigit()]
    assert len(numbers) == 2**circles
    for text in numbers:
        inside = [ring.contains_point(text.get_position()) for ring in rings]
        assert int(text.get_text()) == 10 + sum(2**n for n, is_in in enumerate(inside) if is_in)


def test_a_blank_gives_nothing_away():
    tree = tree_diagram(BAG, blanks=[("red", "blue"), ("blue", "blue", "end")], mark="blue")
    assert {"a", "b"} <= set(texts(tree))
    assert not re.search("6/9|/15|1/3", said(tree) + " ".join(texts(tree)))
    assert "4/10 × a = 4/15" in texts(tree_diagram(BAG, blanks=("red", "blue"), ends=True))
    table = two_way_table(BAG, blanks={"x": ("red", "red"), "n": ("total", "total")})
    assert [line[1:] for line in table.lines[1::2]] == [["x", "24", "36"], ["36", "54", "n"]]
    assert "90" not in repr(table) + table._repr_html_().partition("</style>")[2]
    assert "claw and not doublet: a" in said(
        venn_diagram("claw", "doublet", blanks=[("claw", "not doublet")])
    )
    for draw in (tree_diagram, venn_diagram):
        assert not re.search(r"\d", said(draw(BAG, blanks=True)))


def test_a_lessons_blanks_are_found_in_any_language():
    murmel.set_language("fr")
    assert two_way_table("claw", "doublet", blanks=[("not claw", "doublet")]).lines[2][1] == "a"
    assert two_way_table(DIE, EVENTS, blanks=[("even", "not high")]).lines[1][2] == "a"


@pytest.mark.parametrize(
    "draw",
    [
        lambda: tree_diagram(BAG, mark="red", backwards=True, title="A long title " * 4),
        lambda: tree_diagram(BAG, blanks=True),
        lambda: tree_diagram(MEDICAL, backwards=True),
        lambda: tree_diagram("wand", tries=3, stop=False, mark="wand"),
        lambda: tree_diagram(DIE.repeat(2)),
        lambda: venn_diagram("claw", "doublet", "even", fractions=True),
    ],
)
def test_no_text_overlaps_or_is_cut_and_a_phone_can_read_it(draw):
    figure = draw()
    figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in figure.axes[0].texts]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max) for box in boxes)
    assert 13 / 72 * 358 / figure.get_figwidth() > 11  # pixels, in a page of 390


@pytest.mark.parametrize(
    ("slip", "told"),
    [
        (lambda: tree_diagram(DIE.repeat(3)), "too large"),
        (lambda: tree_diagram("wand", tries=2, backwards=True), "end early"),
        (lambda: tree_diagram(BAG, mark="green"), "no path"),
        (lambda: tree_diagram(DIE, EVENTS, mark={2}), "whole paths"),
        (lambda: tree_diagram(BAG, blanks=["green"]), "'green' is no place.*'red'"),
        (lambda: tree_diagram(BAG, stages=["One"]), "each stage: 2"),
        (lambda: two_way_table(DIE), "two stages"),
        (lambda: two_way_table(DIE, DIE), "then"),
        (lambda: two_way_table("claw"), "two events"),
        (lambda: venn_diagram(DIE.repeat(2)), "one to three events"),
    ],
)
def test_a_slip_is_named(slip, told):
    with pytest.raises(MurmelError, match=told):
        slip()
