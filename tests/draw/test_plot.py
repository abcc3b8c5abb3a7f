"""`plot()`, and the lasting figure under the widgets' charts."""

import io
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import stats

import murmel
from murmel import Distribution, MurmelError, distribution
from murmel.draw.charts import drawing
from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.charts.fit import misfit_chart

DIE = Distribution(dict.fromkeys(range(1, 7), 1))


def bars(figure, series=0):
    found = figure.axes[0].containers[series]
    return {round(bar.get_center()[0], 6): bar.get_height() for bar in found}


def words(figure):
    figure.set_layout_engine("none")  # the slow half of drawing, which moves no word
    figure.draw_without_rendering()  # ticks get their words only then
    return [
        text.get_text().strip() for text in figure.findobj(matplotlib.text.Text) if text.get_text()
    ]


def test_the_bars_are_the_chances_and_the_axes_are_named():
    figure = distribution("pips").plot()
    assert bars(figure) == {pips: n / 16 for pips, n in enumerate([1, 2, 3, 4, 3, 2, 1])}
    assert {"Sum of the pips", "Chance", "20%", "6"} <= set(words(figure))
    assert {"Lightning", "Action"} <= set(words(distribution("action").plot()))
    assert {"Yes", "Won"} <= set(words(DIE.map(lambda x: x > 4).plot(xlabel="Won")))
    assert list(bars((2 * DIE).plot())) == [2, 4, 6, 8, 10, 12]


def test_frequencies_and_exact_chances_look_different():
    seen = Distribution.of([1, 1, 2, 6])
    filled, hollow = (law.plot().axes[0].patches[0].get_facecolor() for law in (seen, DIE))
    assert min(filled) < 0.5 and min(hollow) > 0.9
    for figure in (seen.plot(DIE), DIE.plot([1, 1, 2, 6])):
        assert bars(figure) == {1: 0.5, 2: 0.25, 3: 0, 4: 0, 5: 0, 6: 0.25}
        (marks,) = figure.axes[0].collections
        assert [y for (_x, y), _end in marks.get_segments()] == [1 / 6] * 6
        assert {"Frequency, out of 4", "Exact chance"} <= set(words(figure))


def test_two_laws_stand_side_by_side():
    figure = (DIE + DIE).named("Two dice").plot((2 * DIE).named("Doubled"))
    assert bars(figure, 0)[6.8] == bars(figure, 1)[2.2] == 1 / 6
    assert {"Two dice", "Doubled"} <= set(words(figure))


def test_the_tail_that_is_left_out_is_stated():
    figure = murmel.wand_wait().plot()
    assert max(bars(figure)) == 25 and f"{100 * 0.75**25:.2f}" == "0.08"
    assert "Not shown: 0.08% above 25." in words(figure)
    assert max(bars(murmel.wand_wait().plot([1, 40]))) == 40  # what was seen is never cut off
    assert not any("Not shown" in text for text in words(DIE.plot()))


def test_a_wide_range_is_binned():
    figure = Distribution({0: 1, 1: 1}).sum_of(4000).plot()
    (note,) = (text for text in words(figure) if "Each bar is 5 wide." in text)
    low, high = (int(end.replace(",", "")) for end in re.findall(r"(?:below|above) ([\d,]+)", note))
    law = stats.binom(4000, 0.5)
    assert f"{law.cdf(low - 1):.2%} below" in note and f"{law.sf(high):.2%} above" in note
    assert bars(figure) == pytest.approx(
        {x: law.cdf(x + 2) - law.cdf(x - 3) for x in range(low + 2, high, 5)}
    )


def test_bins_hold_equally_many_outcomes():
    even = Distribution(dict.fromkeys(range(0, 3000, 3), 1))
    assert len({round(height, 9) for height in list(bars(even.plot()).values())[1:-1]}) == 1
    means = (DIE.sum_of(10) / 10).plot(DIE.sum_of(30) / 30)
    for curve in means.axes[0].lines:
        rises = np.diff(curve.get_ydata()) > 0
        assert np.count_nonzero(np.diff(rises)) == 1  # one hump


@pytest.mark.parametrize(
    "values",
    [
        np.random.default_rng(0).normal(size=5000),
        np.random.default_rng(0).normal(size=500) * 1e-9,
        np.random.default_rng(0).normal(size=500).round(1),
        [*range(100), 10**12],
        [0, 5, 10**6],
        [7],
        [-3, -1],
        [1, None, "a", (1, 2), float("inf")],
        [10**400, 1],
    ],
)
def test_every_value_that_was_seen_is_in_some_bar(values):
    figure = Distribution.of(values).plot()
    heights = [bar.get_height() for bar in figure.axes[0].patches]
    assert sum(heights) == pytest.approx(1) and len(heights) <= 60
    assert words(figure)


def test_missing_values_leave_the_numbers_on_their_scale():
    figure = Distribution.of([*range(40), *[None] * 10]).plot()
    assert bars(figure) == dict.fromkeys(range(40), 1 / 50)
    assert "Not shown: 20.00% (Missing)." in words(figure)


def test_no_curve_runs_over_impossible_outcomes():
    die, mean = DIE.plot(DIE.sum_of(10) / 10).axes[0].lines
    assert (die.get_linestyle(), len(die.get_xdata()), mean.get_linestyle()) == ("None", 6, "--")


def test_counts_are_not_counted_again():
    assert bars(DIE.plot(pd.Series([3, 1, 3, 4]).value_counts()))[3] == 0.5


def test_of_many_words_the_likeliest_are_shown():
    figure = Distribution({f"word {n}": n for n in range(1, 41)}).plot()
    assert f"Not shown: {10 / 820:.2%} in other outcomes." in words(figure)


def test_on_the_users_axes_earlier_bars_stay():
    before, figure = dict(matplotlib.rcParams), Figure()
    ax = figure.subplots()
    (own,) = ax.plot([1, 2], [0.1, 0.1])
    assert DIE.named("One").plot(ax=ax) is figure
    murmel.wand_wait().plot(ax=ax)
    assert len(ax.containers) == 2 and own in ax.lines and len(ax.texts) == 1
    assert [text.get_text() for text in ax.get_legend().texts] == ["One", "Throws until the wand"]
    ax.clear()
    DIE.plot(ax=ax)
    assert len(ax.patches) == 6 and dict(matplotlib.rcParams) == before


@pytest.mark.parametrize("is_own", [False, True])
def test_users_text_stays_text(is_own):
    odd = Distribution.of([r"$\oops$", "<b>", "_x"]).named(r"$\bad$")
    ax = Figure().subplots() if is_own else None
    figure = odd.plot(odd.named("_hidden"), ax=ax, xlabel=r"$\no$")
    figure.savefig(io.BytesIO())
    assert {r"$\oops$", r"$\bad$", "_hidden"} <= set(words(figure))
    assert "&lt;b&gt;" in odd._repr_html_()


@pytest.mark.parametrize(
    ("ask", "says"),
    [
        (lambda: DIE.plot(Figure().subplots()), "ax=ax"),
        (lambda: DIE.plot(ax=Figure().subplots(2)), "one of matplotlib's axes"),
        (lambda: DIE.plot(*[DIE] * 8), "at most 8"),
    ],
)
def test_mistakes(ask, says):
    with pytest.raises(MurmelError, match=says):
        ask()


def chart(title, *shares):
    seen, exact = {"Ours": shares}, {"Due": [0.3] * 3}
    return bars_chart("Up", Bars(title, "Across", "abc", seen, exact, 0.6, notes=title * 3))


def test_a_lasting_figure_keeps_nothing_of_the_charts_before():
    charts = [("A", 0.1, 0.2, 0.3), ("B", 0.4, 0.0, 0.2), ("C", 0.3, 0.3, 0.1)]
    fresh = []
    for each in charts:
        drawing._background.cache_clear()
        fresh.append(chart(*each).svg)
    assert len(set(fresh)) == 3 and all(ElementTree.fromstring(svg) is not None for svg in fresh)
    with pytest.raises(ZeroDivisionError):
        broken = chart("D", 0.1, 0.1, 0.1)
        broken.marks = lambda axes: (axes.plot([0, 1]), 1 / 0)
        assert broken.svg
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda each: chart(*each).svg, charts * 3)) == fresh * 3
    assert drawing._background.cache_info().currsize == 1


def test_a_phone_gets_frames_stacked():
    bars = Bars("A", "Across", "abc", [0.1, 0.2, 0.3])
    left, right = bars_chart("Up", bars, bars).narrowed(310).figure().axes
    assert left.get_position().y0 > right.get_position().y1


def test_a_phone_gets_fewer_numbers_but_every_word():
    def under(labels):
        bars = Bars("A", "Across", labels, [0.1] * len(labels), notes=["12 of 345"] * len(labels))
        (axes,) = bars_chart("Up", bars).narrowed(310).figure().axes
        return [tick.get_text() for tick in axes.get_xticklabels()], len(axes.texts)

    assert under(["1", "2", "3"]) == (["1", "2", "3"], 3)
    assert under([*map(str, range(1, 16)), "≥16"]) == ([*map(str, range(2, 16, 2)), "≥16"], 0)
    words = ["Lightning", "Fiff", "Apple", "Claw", "Wand", "Doublet"]
    assert under(words)[0] == words


@pytest.mark.parametrize(
    ("labels", "are_all_shown"),
    [
        ([f"Wand on try {n}" for n in range(6)], True),
        ([str(1000 * n * n) for n in range(12)], True),  # no reader could fill a gap
        ([f"{a}+{b}" for a in range(1, 7) for b in range(1, 7)], True),
        ([f"{a}+{b}" for a in range(1, 21) for b in range(1, 21)], False),
        (list(map(str, range(1, 41))), False),
    ],
)
def test_names_under_the_bars_never_touch(labels, are_all_shown):
    figure = bars_chart("Up", Bars("A", "Across", labels, [0.1] * len(labels))).figure()
    figure.draw_without_rendering()
    ticks = figure.axes[0].get_xticklabels()
    assert (len(ticks) == len(labels)) == are_all_shown and len(ticks) >= 6
    boxes = [tick.get_window_extent() for tick in ticks]
    is_slanted = 0 < ticks[0].get_rotation() < 90  # then the boxes overlap, but not the letters
    assert is_slanted or all(a.x1 <= b.x0 for a, b in pairwise(boxes))


@pytest.mark.parametrize("own", [0, 3.7, 12, 500])
def test_the_lit_part_of_a_histogram_is_what_reaches_our_misfit(own):
    by_luck = np.append(np.random.default_rng(0).chisquare(3, 999), own)
    (axes,) = misfit_chart("A", own, by_luck).figure().axes
    assert sum(bar.get_height() for bar in axes.patches) == 1000
    assert sum(bar.get_height() for bar in axes.patches if bar.get_hatch()) == sum(by_luck >= own)


def test_each_language_has_its_own_frames():
    english = chart("A", 0.1, 0.2, 0.3).svg
    murmel.set_language("fr")
    assert chart("A", 0.1, 0.2, 0.3).svg != english  # 20 %, with a space
