"""The views that sample any distribution: bars, and box plots."""

import html
import re
from fractions import Fraction
from itertools import pairwise

import pytest

import murmel
from murmel import Distribution, MurmelError
from murmel.course.views.samples import box_plots, sample
from tests.operating import chart, control, press

STICK = Distribution({0: 1, 1: 1, 2: 1, 3: 1})
VIEWS = pytest.mark.parametrize("view", [sample, box_plots])


class Rigged(Distribution):
    """Its sample is its outcomes, each once."""

    def sample(self, n, seed=None):
        return list(self)


def rigged(*outcomes):
    return Rigged(dict.fromkeys(outcomes, 1))


def tried(view, of, n=20, exact=False, **more):
    widget = view(of, tries=n, **more)
    press(widget, f"{n:,} tries")
    if exact:
        control(widget, "Show the exact chances").value = True
    return chart(widget)


def table(shown):
    rows = re.findall(r"<tr>(.*?)</tr>", shown.value)
    return [[html.unescape(x) for x in re.findall(r"<t[hd][^>]*>(.*?)</t", row)] for row in rows]


def heights(axes):
    return [bar.get_height() for bar in axes.containers[0]]


def marks(axes):
    return [line[0][1] for marks in axes.collections for line in marks.get_segments()]


def test_each_law_has_a_row_with_its_own_exact_chances():
    laws = [(STICK + STICK).named("Added"), (2 * STICK).named("Doubled")]
    added, doubled = tried(sample, laws, 20_000, exact=True, label="Pips").figure.axes
    assert marks(added) == [n / 16 for n in (1, 2, 3, 4, 3, 2, 1)]
    assert marks(doubled) == [n / 4 for n in (1, 0, 1, 0, 1, 0, 1)]
    for axes in (added, doubled):
        assert heights(axes) == pytest.approx(marks(axes), abs=0.025)  # eight standard errors
    assert (added.get_title(), doubled.get_xlabel()) == ("Added: 20,000 tries", "Pips")
    assert (added.get_xlim(), added.get_ylim()) == (doubled.get_xlim(), doubled.get_ylim())


def test_showing_the_chances_moves_no_bar_and_outcomes_not_seen_keep_their_place():
    widget = sample(tries=1)
    press(widget, "1 try")
    (before,) = chart(widget).figure.axes
    assert sorted(heights(before)) == [0] * 6 + [1] and marks(before) == []
    assert table(chart(widget))[0] == ["Sum of the pips", "Sample"]
    control(widget, "Show the exact chances").value = True
    (after,) = chart(widget).figure.axes
    assert (heights(after), after.get_ylim()) == (heights(before), before.get_ylim())
    assert [row[2] for row in table(chart(widget))[2:5]] == ["12.5%", "18.8%", "25.0%"]


def test_each_press_takes_a_new_sample():
    widget, seen = sample(tries=20_000), set()
    for _press in range(2):
        press(widget, "20,000 tries")
        seen.add(tuple(heights(chart(widget).figure.axes[0])))
    assert len(seen) == 2


def test_the_sentence_gives_the_ends_and_the_mean_of_numbers():
    shown = tried(sample, rigged(-1, Fraction(1, 2), 8).named("Prize"))
    assert shown.summary.startswith("Prize: from -1 to 8, with the mean 2.50.")


def test_the_sentence_names_every_word_that_ties():
    assert tried(sample, rigged("heads", "tails")).summary == (
        "Sample: heads and tails came most often."
    )


def test_a_dict_of_weights_serves_and_its_words_stay_text():
    shown = tried(sample, {"<b>sun": 3, "rain": 1}, 2_000, exact=True)
    assert {row[0]: row[2] for row in table(shown)[1:]} == {"<b>sun": "75.0%", "rain": "25.0%"}
    assert shown.summary == "Sample: <b>sun came most often." and "<b>" not in shown.value


def test_words_keep_their_order_whichever_comes_first():
    days = ["Mon", "Tue", "Wed", "Thu", "Fri"]
    shown = tried(sample, dict(zip(days, (1, 1, 1, 1, 10**6), strict=True)))
    assert [row[0] for row in table(shown)[1:]] == days


def test_outcomes_of_a_throw_are_in_the_games_words():
    shown = tried(sample, murmel.distribution("doublet"), 2_000, exact=True)
    assert {row[0]: row[2] for row in table(shown)[1:]} == {
        "Doublet": "18.8%",
        "No doublet": "81.3%",
    }


def test_a_wait_is_sampled_and_its_tail_is_owned_up_to():
    shown = tried(sample, murmel.wand_wait(), exact=True)
    assert marks(shown.figure.axes[0])[:3] == pytest.approx([1 / 4, 3 / 16, 9 / 64])
    assert "Not shown" in shown.summary


def test_a_wide_range_is_binned_in_the_table_too():
    shown = tried(sample, dict.fromkeys(range(1000), 1), exact=True)
    assert [row[2] for row in table(shown)[1:]] == ["2.0%"] * 50
    assert "Each bar is 20 wide." in shown.summary


@VIEWS
def test_laws_of_one_name_are_all_shown(view):
    shown = tried(view, [{1: 1}, {2: 1}, STICK.named("Sample 1")])
    assert re.findall(r"(Sample[ \d]+):", shown.summary) == ["Sample 1", "Sample 2", "Sample 1 3"]


@pytest.mark.parametrize(
    ("values", "five"),
    [
        ([15, 1, 9, 3, 40, 7, 11, 5, 13, 20, 2], [1, 3, 9, 15, 40]),
        ([1, 2, 3, 4, 5, 6, 7, 8], [1, 2, 4, 6, 8]),
        ([1.52, 1.6, 1.75], [1.52, 1.52, 1.6, 1.75, 1.75]),
        ([-4], [-4] * 5),
    ],
)
def test_a_box_stands_on_its_five_numbers(values, five):
    shown = tried(box_plots, rigged(*values))
    (axes,) = shown.figure.axes
    (whiskers,), (box,), median = axes.lines, axes.patches, axes.collections[-1].get_segments()
    least, most = whiskers.get_xdata()
    drawn = [least, box.get_x(), median[0][0][0], box.get_x() + box.get_width(), most]
    assert drawn == pytest.approx(five)
    assert list(map(float, table(shown)[1][1:6])) == five
    assert axes.get_xlim()[0] < least and most < axes.get_xlim()[1]


def test_the_boxes_have_their_spread_in_words_and_numbers():
    shown = tried(box_plots, (2 * rigged(0, 1, 2, 3)).named("Doubled"))
    assert shown.summary == "Doubled: median 2, and the middle half runs from 0 to 4."
    assert table(shown)[1][6:] == ["3.00", "2.24"]


def test_boxes_of_a_wait_and_a_lap():
    # 1 − (3/4)ⁿ passes 1/2 at n = 3 and 3/4 at n = 5. No lap is shorter than 24 ÷ 6 throws.
    wait, lap = table(tried(box_plots, [murmel.wand_wait(), murmel.lap_length()], 100_000))[1:]
    assert (wait[1], wait[3:5]) == ("1", ["3", "5"])
    assert int(lap[1]) >= 4 and lap[2:5] == ["7", "8", "9"]


@pytest.mark.parametrize("ends", [(4, 21), (160, 190), (0.001, 0.004), (-90_000, 1_000_000)])
def test_the_scale_fits_the_values_and_its_numbers_do_not_touch(ends):
    figure = tried(box_plots, rigged(*ends)).figure
    figure.draw_without_rendering()
    (axes,) = figure.axes
    left, right = axes.get_xlim()
    assert ends[1] - ends[0] > 0.6 * (right - left)
    labels = [text.get_window_extent() for text in axes.get_xticklabels()]
    assert len(labels) > 4 and all(a.x1 < b.x0 for a, b in pairwise(labels))


def test_boxes_refuse_words_before_any_click():
    with pytest.raises(MurmelError, match="'sun' is no number"):
        box_plots({"sun": 1})


@VIEWS
@pytest.mark.parametrize("of", ["pips", 3, [], [1, 2, 3], [STICK] * 5, [STICK, None]])
def test_what_is_no_distribution_is_refused(view, of):
    with pytest.raises(MurmelError, match="^of: .* Use a Distribution"):
        view(of)


@VIEWS
@pytest.mark.parametrize("tries", [0, [], [20, -1], 2.5, "many", 10**7])
def test_impossible_tries_are_refused(view, tries):
    with pytest.raises(MurmelError, match="^tries"):
        view(STICK, tries=tries)
