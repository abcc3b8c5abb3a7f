"""One widget for any experiment: what it draws, what it knows exactly, and what it shows."""

import html
import random
import re
from fractions import Fraction as F
from itertools import pairwise

import icepool
import ipywidgets
import pytest
from scipy import stats

import murmel
from murmel import Distribution, Experiment, MurmelError
from tests.operating import chart, control, heights, marks, parts, press, table_of, text_of

DIE, STICK = Distribution.of(range(1, 7)), Distribution({0: 1, 1: 1, 2: 1, 3: 1})
BOX = "Show the exact chances"


def tried(of, n=20, **more):
    widget = Experiment(of, seed=1, **more)
    widget.run(n)
    return widget


def in_turn(*outcomes):
    """A source that gives these, one after the other."""
    rest = iter(outcomes)
    return lambda rng: next(rest)


def boxes(*values):
    return chart(tried(in_turn(*values), len(values), chart="boxes"))


def latest(widget):
    """Each of the last tries, as a screen reader hears it."""
    heard = re.sub(r'<(svg|b|strong)[^>]*aria-label="(.*?)".*?</\1>', r" \2 ", text_of(widget))
    items = re.findall(r"<li.*?>(.*?)</li>", heard)
    return [html.unescape(re.sub("<.*?>", " ", item)).split() for item in items]


@pytest.mark.parametrize(
    ("draws", "measure", "theirs"),
    [
        (3, max, icepool.d6.highest(3)),
        (30, min, icepool.d6.lowest(30)),
        (20, sum, 20 @ icepool.d6),
        (4, lambda dice: sum(dice) - min(dice), icepool.d6.highest(4, 3)),
        (None, lambda pips: pips // 2, icepool.d6 // 2),
    ],
)
def test_the_exact_law_is_icepools_and_the_tries_agree(draws, measure, theirs):
    widget = tried(DIE, 20_000, draws=draws, measure=measure)
    assert widget.exact == {x: theirs.probability(x) for x in theirs}
    assert max(abs(widget.seen.chance(x) - p) for x, p in widget.exact.items()) < 0.012


def test_a_try_keeps_the_order_of_its_draws():
    widget = tried(DIE, 20_000, draws=3, where=lambda dice: dice[0] == 6, measure=sum)
    assert widget.exact == DIE + DIE + 6 and min(widget.seen) == 8
    pairs = tried(DIE, 36_000, draws=2).seen
    assert stats.chisquare([36_000 * float(p) for p in pairs.values()]).pvalue > 0.01
    assert list(pairs) == list(DIE.repeat(2))


def test_long_tries_are_only_simulated():
    party = tried(Distribution.of(range(365)), 10_000, draws=23, measure=lambda x: len(set(x)) < 23)
    assert party.exact is None and not list(parts(party, ipywidgets.Checkbox))
    assert party.seen.chance(True) == pytest.approx(0.5073, abs=0.02)
    assert chart(party).summary.startswith("Yes: 5,")


def test_a_wait_a_normal_law_and_a_function_are_sources():
    wait = tried(murmel.wand_wait(), 20_000)
    assert wait.exact.mean() == 4 and wait.seen.mean() == pytest.approx(4, abs=0.1)
    total = tried(murmel.normal(170, 8), 2_000, draws=4, measure=sum)
    assert total.exact.std() == 16 and total.seen.std() == pytest.approx(16, abs=1)
    hands = tried(lambda rng: rng.sample(range(52), 5), 5_000, measure=lambda hand: min(hand) < 4)
    assert hands.seen.chance(True) == pytest.approx(stats.hypergeom(52, 4, 5).sf(0), abs=0.025)


def test_a_seed_fixes_every_press_and_each_press_is_new():
    def presses(seed, source):
        widget = Experiment(source, tries=200, seed=seed)
        assert widget.seen is None
        return [press(widget, "200 tries") or widget.seen for _press in range(2)]

    for source in (DIE, lambda rng: rng.randint(1, 6)):
        first, second = presses(5, source)
        assert first != second and [first, second] == presses(5, source) != presses(None, source)
    assert presses(5, DIE)[0] == Distribution.of(DIE.sample(200, seed=5))


def test_results_that_differ_only_by_rounding_are_one():
    widget = tried({0.1: 1, 0.2: 1, 0.3: 1}, 2_000, draws=3, measure=lambda x: x[0] + x[1] + x[2])
    assert list(widget.seen) == list(widget.exact) == [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]


def test_a_long_sum_of_decimals_does_not_drift():
    widget = tried({0.1: 1, 0.2: 1, -0.3: 1}, 200, draws=200, measure=sum)
    assert set(widget.seen) <= set(widget.exact) <= {n / 10 for n in range(-600, 401)}


def test_each_source_has_a_row_with_its_own_exact_chances():
    laws = [(STICK + STICK).named("Added"), (2 * STICK).named("Doubled")]
    added, doubled = chart(tried(laws, 20_000, label="Pips")).figure.axes
    assert marks(added) == [n / 16 for n in (1, 2, 3, 4, 3, 2, 1)]
    assert marks(doubled) == [n / 4 for n in (1, 0, 1, 0, 1, 0, 1)]
    for axes in (added, doubled):
        assert heights(axes) == pytest.approx(marks(axes), abs=0.012)
    assert (added.get_title(), doubled.get_xlabel()) == ("Added: 20,000 tries", "Pips")
    assert (added.get_xlim(), added.get_ylim()) == (doubled.get_xlim(), doubled.get_ylim())


def test_chances_that_are_held_back_are_nowhere_and_showing_them_moves_no_bar():
    widget = tried(None, 1, hold_back=True, mark={"Three": 3})
    (before,) = chart(widget).figure.axes
    assert marks(before) == [] and not re.search("xact chance[^s]|18.75|1/4", text_of(widget))
    bars = [bar.get_y() + bar.get_height() for bar in before.containers[0]]
    assert sorted(bars) == [0] * 6 + [1]
    control(widget, BOX).value = True
    (after,) = chart(widget).figure.axes
    assert (heights(after), after.get_ylim()) == (heights(before), before.get_ylim())
    assert [row[3] for row in table_of(widget)[2:5]] == ["12.5%", "18.75%", "25%"]
    assert "The exact chance is 1/4 = 25%." in chart(widget).summary
    never = tried(None, exact=False)
    assert never.exact is None and marks(chart(never).figure.axes[0]) == []
    assert not list(parts(never, ipywidgets.Checkbox))


def test_words_stay_text_and_keep_the_teachers_order():
    view = murmel.lesson(2, files=False).show("sample", of={"z<b>": 1, "goal": 3, "a": 1}, tries=2)
    for _press in range(8):
        press(view, "2 tries")
        assert [row[0] for row in table_of(view)[1:]] == ["z<b>", "goal", "a"]
        assert "<b>" not in text_of(view) and marks(chart(view).figure.axes[0]) == []


def test_without_a_law_words_keep_their_place_once_they_have_come():
    widget = tried(in_turn("sun", "rain", "sun"), 2)
    widget.run(1)
    assert [row[:2] for row in table_of(widget)[1:]] == [["rain", "0"], ["sun", "1"]]
    assert widget.seen == {"sun": 1}


def test_the_sentence_has_the_figures_of_numbers_and_the_modes_of_words():
    assert chart(tried(in_turn(1, 2, 2, 3, 10, 12), 6)).summary == (
        "Lowest: 1. Highest: 12. Mode: 2. Median: 2.5. Mean: 5."
    )
    assert chart(tried(in_turn("a", "b"), 2)).summary == "Most often: a and b."


def test_a_marked_event_is_lit_and_counted():
    shown = chart(tried(in_turn(1, 2, 3, 3), 4, mark={"Odd": lambda x: x % 2 == 1, "Two": 2}))
    assert shown.summary.startswith("Odd: 3 of 4 (75%). Two: 1 of 4 (25%).")
    assert [bar.get_height() for bar in shown.figure.axes[0].containers[1]] == [0.25, 0.5]


def test_a_long_tail_shares_the_last_bar_and_nothing_is_lost():
    widget = tried(murmel.wand_wait(), 20_000)
    (axes,) = chart(widget).figure.axes
    assert table_of(widget)[-1][:2] == ["≥19", f"{20_000 * widget.seen.at_least(19)}"]
    assert marks(axes)[-1] == pytest.approx(0.75**18) and sum(heights(axes)) == pytest.approx(1)
    assert "≥" not in text_of(tried({0: 999, 1000: 1}))


def test_a_label_may_be_the_name_of_a_column():
    assert table_of(tried(in_turn(7), 1, label="Frequency")) == [
        ["Frequency", "Times seen", "Frequency"],
        ["7", "1", "100%"],
    ]


def test_a_wide_range_is_binned_in_the_table_too():
    widget = tried(dict.fromkeys(range(1000), 1))
    assert [row[3] for row in table_of(widget)[1:]] == ["2%"] * 50
    assert "Each bar is 20 wide." in chart(widget).summary


def test_buttons_for_draws_share_one_axis():
    share = {"measure": lambda row: sum(row) / len(row), "exact": lambda n: STICK.sum_of(n) / n}
    widget, ends = Experiment(STICK, draws=[2, 200], tries=100, **share), []
    for label in ("2 draws", "200 draws"):
        press(widget, label)
        ends += chart(widget).figure.axes[0].get_xlim()
    assert ends[:2] == pytest.approx(ends[2:], abs=0.31) and widget.exact.variance() < 0.01


def test_a_menu_sieves_the_same_throws():
    widget = tried(None, 2_000, where=["claw", "lightning"])
    every, kept = chart(widget).figure.axes
    assert marks(kept) == [0, 0, 0.25, 0, 0.5, 0, 0.25] and set(widget.seen) == {2, 4, 6}
    control(widget, "Keep only").value = "lightning"
    assert heights(chart(widget).figure.axes[0]) == heights(every)
    assert widget.exact == murmel.distribution("pips", given="lightning") and 0 in widget.seen


def test_no_chart_outlives_its_tries():
    widget = tried(in_turn(1, 2), 1, where={1})
    widget.run(1)
    assert widget.seen is None and chart(widget).figure is None and "No try" in widget.notice


def test_the_last_tries_show_as_they_fell():
    for *dice, _arrow, result in latest(tried(DIE, draws=3, measure=max)):
        assert len(dice) == 3 and result == max(dice)
    assert "<circle" in text_of(tried(DIE)) and "<circle" not in text_of(tried(STICK))
    bag = murmel.urn({"Rouge": 1, "blue": 1}, 2, replace=False)
    widget = tried(bag, where=lambda path: path[0] == "blue")
    assert set(map(tuple, latest(widget))) == {("blue", "Rouge"), ("Rouge", "blue", "not", "kept")}
    assert "background: #cf2f2a" in text_of(widget)
    for words in latest(sticks := tried(None)):
        assert int(words[1]) + int(words[words.index("B") + 1]) == int(words[-1])
    assert "our reconstruction" in text_of(sticks)
    lit = tried(in_turn("a", "b", "c"), 1, draws=3, light=lambda row: [1])
    assert re.findall("<mark>.*?>(.)<", text_of(lit)) == ["b"]


def test_pips_that_were_changed_are_no_longer_the_sticks():
    pips = murmel.distribution("pips")
    del pips[3]
    assert 3 not in tried(pips, 200).seen


@pytest.mark.parametrize(
    ("values", "five"),
    [
        ([15, 1, 9, 3, 40, 7, 11, 5, 13, 20, 2], [1, 3, 9, 15, 40]),
        ([1, 2, 3, 4, 5, 6, 7, 8], [1, 2, 4.5, 6, 8]),
        ([1.52, 1.6, 1.75], [1.52, 1.52, 1.6, 1.75, 1.75]),
        ([-4], [-4] * 5),
    ],
)
def test_a_box_stands_on_its_five_numbers(values, five):
    shown = boxes(*values)
    (axes,) = shown.figure.axes
    (whiskers,), (box,), median = axes.lines, axes.patches, axes.collections[-1].get_segments()
    least, most = whiskers.get_xdata()
    drawn = [least, box.get_x(), median[0][0][0], box.get_x() + box.get_width(), most]
    assert drawn == pytest.approx(five)
    assert list(map(float, table_of(shown)[1][1:6])) == five
    assert axes.get_xlim()[0] < least and most < axes.get_xlim()[1]


def test_the_boxes_have_their_spread_in_words_and_numbers():
    shown = boxes(0, 2, 4, 6)
    assert shown.summary == "Sample: median 3, and the middle half runs from 0 to 4."
    assert table_of(shown)[1][6:] == ["3.00", "2.24"]


def test_sources_of_one_name_are_all_shown():
    shown = chart(tried([{1: 1}, {2: 1}, STICK.named("Sample 1")], chart="boxes"))
    assert re.findall(r"(Sample[ \d]+):", shown.summary) == ["Sample 1", "Sample 2", "Sample 1 3"]


@pytest.mark.parametrize("ends", [(4, 21), (160, 190), (0.001, 0.004), (-90_000, 1_000_000)])
def test_the_boxes_scale_fits_the_values_and_its_numbers_do_not_touch(ends):
    figure = boxes(*ends).figure
    figure.draw_without_rendering()
    (axes,) = figure.axes
    left, right = axes.get_xlim()
    assert ends[1] - ends[0] > 0.6 * (right - left)
    labels = [text.get_window_extent() for text in axes.get_xticklabels()]
    assert len(labels) > 4 and all(a.x1 < b.x0 for a, b in pairwise(labels))


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        *(({"of": x}, "^of: ") for x in ("pips", 3, [], [1, 2, 3], [STICK] * 5, [STICK, None])),
        *(({"tries": x}, "^tries") for x in (0, [], [20, -1], 2.5, "many", 10**7)),
        ({"draws": 1000}, "draws in all"),
        ({"draws": [2, 3]}, "one number of tries"),
        ({"measure": "sum"}, "^measure: give a function"),
        ({"measure": sum}, "^measure: .*TypeError"),
        ({"measure": lambda x: x + random.random()}, "different answers"),
        ({"where": {7}}, "no try is ever kept"),
        ({"mark": "six"}, "'six' is no outcome"),
        ({"exact": F(1, 6)}, "^exact: "),
        ({"exact": {True: 0.78}}, "add up to 0.78"),
        ({"of": murmel.normal(170, 8), "mark": range(160, 180)}, "^mark: .*function"),
        ({"of": {"sun": 1}, "chart": "boxes"}, "'sun' is no number"),
    ],
)
def test_a_slip_is_refused_before_any_press(slip, said):
    with pytest.raises(MurmelError, match=said):
        Experiment(**{"of": DIE} | slip)


def test_a_given_law_of_something_else_is_not_passed_off_as_exact():
    widget = Experiment(DIE, draws=4, measure=lambda dice: 6 in dice, exact={"yes": 1, "no": 1})
    press(widget, "20 tries")
    assert "came, but has no chance" in widget.notice and chart(widget).figure is None


def test_a_functions_lists_are_tuples():
    widget = tried(lambda rng: rng.sample("rrb", 2), 200, where={("r", "r")})
    assert widget.seen == {("r", "r"): 1} and "Most often: (r, r)." in chart(widget).summary


def test_two_dice_have_all_their_bars_and_colours_their_own():
    assert [row[0] for row in table_of(tried(DIE, draws=2))[1:]] == [
        f"{a}, {b}" for a in DIE for b in DIE
    ]
    bars = chart(tried({"black": 1, "White": 1})).figure.axes[0].containers[0]
    assert [round(sum(bar.get_facecolor()[:3])) for bar in bars] == [0, 3]


def test_a_sources_fault_shows_in_the_widget():
    widget = Experiment(lambda: 3)
    press(widget, "20 tries")
    assert "random.Random" in widget.notice
