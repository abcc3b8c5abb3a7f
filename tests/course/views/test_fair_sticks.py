import re

import pytest

import murmel
from murmel.course.views import fair_sticks
from tests.operating import chart, control, press

MANY = "Compare with 10,000 fair ones"


def view(name):
    return murmel.lesson(4, files=False).show(name)


def typed(counts):
    test = view("test")
    for pips, count in enumerate(counts):
        control(test, f"Face {pips}").value = count
    press(test, MANY)
    return test


@pytest.mark.parametrize(
    ("counts", "deviation", "verdict"),
    [
        ([35, 15, 35, 15], "40", "Suspicious"),
        ([31, 19, 31, 19], "24", "Not suspicious"),
        ([25, 25, 25, 25], "0", "10,000 of 10,000"),
        ([13, 12, 13, 12], "2", "10,000 of 10,000"),
        ([1, 0, 0, 0], "1.5", "Not suspicious"),
    ],
)
def test_typed_counts_get_their_deviation_and_verdict(counts, deviation, verdict):
    summary = chart(typed(counts)).summary
    assert summary.startswith(f"The deviation is {deviation}. ") and verdict in summary


def test_the_lit_bars_are_the_sticks_that_the_sentence_counts():
    shown = chart(typed([30, 20, 27, 20]))
    lit = sum(bar.get_height() for bar in shown.figure.axes[1].patches if bar.get_hatch())
    assert f": {lit:,.0f} of 10,000" in shown.summary


@pytest.mark.parametrize(("counts", "said"), [([0] * 4, "Type how"), ([9, -1, 9, 9], "Face 1: -1")])
def test_impossible_counts_are_refused(counts, said):
    test = typed(counts)
    assert test.notice.startswith(said) and chart(test).figure is None


def test_no_verdict_outlives_its_counts():
    test = typed([35, 15, 35, 15])
    control(test, "Face 0").value = 15
    assert chart(test).value == ""


@pytest.mark.parametrize(
    ("name", "verdict", "origin"),
    [
        ("Simulated stick X", "Suspicious", "No real stick"),
        ("Simulated stick Z", "Not suspicious", "No real stick"),
        ("A real die with four faces", "Not suspicious", "weatherspud"),
        ("Wolf's die", "Suspicious", "Rudolf Wolf"),
        ("Labby's dice", "Suspicious", "Zacariah Labby"),
    ],
)
def test_fallback_counts_say_where_they_come_from(name, verdict, origin):
    test = view("test")
    control(test, "Counts of").value = name
    press(test, MANY)
    assert verdict in chart(test).summary and origin in chart(test).summary


def test_the_published_counts_give_their_known_statistics():
    found = [
        murmel.goodness_of_fit(dict(enumerate(c)), dict.fromkeys(range(len(c)), 1 / len(c)))
        for c in (fair_sticks.FOUR_SIDED, fair_sticks.LABBY, fair_sticks.WOLF)
    ]
    assert [round(fit.statistic, 4) for fit in found] == [1.52, 24.7315, 270.9568]


@pytest.mark.parametrize(
    ("name", "button", "low", "high"),
    [
        ("unfair_sticks", "Very unfair, 100 throws", 78, 100),
        ("unfair_sticks", "Slightly unfair, 100 throws", 0, 26),
        ("unfair_sticks", "Slightly unfair, 4,000 throws", 78, 100),
        ("fair_class", "Test 1,000 classes", 380, 570),
    ],
)
def test_the_surprises_show(name, button, low, high):
    """The sticks are unseeded, so the bounds are about six standard deviations wide."""
    widget = view(name)
    press(widget, button)
    assert low <= int(re.search(r": (\d+) of", chart(widget).summary)[1]) <= high
