from fractions import Fraction as F

import pytest

import murmel
from murmel import MurmelError, event, tree_diagram, two_way_table
from murmel.draw.charts.figures import to_png
from murmel.draw.tables.chances import TwoWayTable, chance_text, share_text
from tests.editions import COINS, FLATTENED, LARGEST

MEDICAL = {
    "ill": (0.01, {"positive": 0.9, "negative": 1 - 0.9}),
    "well": (0.99, {"positive": 0.09, "negative": 0.91}),
}


def texts(figure):
    return [text.get_text() for text in figure.axes[0].texts]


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
    html = two_way_table(event(3, edition=LARGEST).named("<i>"), "claw")._repr_html_()
    assert "&lt;i&gt;" in html and "<i>" not in html and "<b>" not in html
    assert to_png(tree_diagram({r"$\oops$": 1})).startswith(b"\x89PNG")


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
