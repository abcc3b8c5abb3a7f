"""The ready-made experiments, and the views that are none."""

from fractions import Fraction as F

import ipywidgets
import numpy as np
import pytest
from scipy import stats

import murmel
from murmel.course.views import conditions, samples
from tests.operating import chart, control, heights, marks, parts, press, text_of


def rows(*written):
    return np.array([[mark == "*" for mark in row] for row in written])


def view(number, name, lang="en", **arguments):
    return murmel.lesson(number, lang=lang, files=False).show(name, **arguments)


@pytest.mark.parametrize(
    ("number", "own", "ready", "outcome", "chance"),
    [
        (3, "spread", "spread", 25, stats.binom(400, 0.25).pmf(100)),
        (3, "longest", "longest-gap", 40, 0.75**40),
        (5, "sieve", "sieve", 4, F(1, 2)),
        (6, "play", "first-wand", 3, F(9, 64)),
        (6, "first-round", "starters", 4, F(37, 64) ** 4),
        (7, "wand", "waits", 2, F(3, 16)),
        (8, "walks", "walks", "Burrow", F(1, 16) ** 10),
        (9, "families", "best-player", 20, F(4, 4**20)),
    ],
)
def test_a_lesson_and_its_ready_made_view_are_one_true_experiment(
    number, own, ready, outcome, chance
):
    ours, theirs = view(number, own), view(2, ready)
    for widget in (ours, theirs):
        list(parts(widget, ipywidgets.Button))[-1].click()
        assert float(widget.exact.chance(outcome)) == pytest.approx(chance, rel=1e-6, abs=0)
        # The tries are unseeded, so the bound is some six standard deviations.
        assert max(abs(p - widget.exact.chance(x)) for x, p in widget.seen.items()) < 0.045


@pytest.mark.parametrize("throws", [1, 2])
def test_walks_leave_the_burrow_as_the_boards_do(throws):
    for widget in (view(8, "walks"), view(2, "walks")):
        press(widget, f"After throw {throws}")
        assert max(abs(widget.seen.chance(x) - p) for x, p in widget.exact.items()) < 0.022


def test_a_german_copy_has_german_charts():
    widget = view(6, "play", "de")
    press(widget, "400 Züge")
    assert "Kein Zauberstab" in text_of(widget)


def test_the_exact_chances_are_laid_over_the_same_sample():
    widget = view(6, "more")
    press(widget, "100 turns")
    seen = heights(chart(widget).figure.axes[0])
    assert marks(chart(widget).figure.axes[0]) == [] and "Exact chance" not in chart(widget).value
    control(widget, "Show the exact chances").value = True
    assert heights(chart(widget).figure.axes[0]) == seen
    assert marks(chart(widget).figure.axes[0])[:3] == [16 / 64, 28 / 64, 37 / 64]


def test_ticking_the_box_first_says_what_to_do():
    widget = view(3, "after")
    control(widget, "Show the exact chances").value = True
    assert "Press a button" in widget.notice


def test_a_gap_that_never_came_is_not_passed_off_as_no_wands():
    drawing, sentence, _table = conditions.show_after(5, rows(".....*")[0], True)
    assert sentence.endswith("in a row: 1 of 1 (100%).")
    notes = [note.get_text().replace("\n", " ") for note in drawing.figure().axes[0].texts]
    assert notes == ["0 of 1"] * 5 + ["1 of 1"] + ["0 of 0"] * 2


def test_swapping_turns_the_condition_round():
    widget = view(5, "two-events")
    assert "P(doublet given claw) = 2/4" in text_of(widget)
    press(widget, "Swap them")
    assert "P(claw given doublet) = 2/3" in text_of(widget)


def test_more_tries_keep_the_earlier_wands():
    hits = rows("*" * 20, "..*" + "." * 17, "." * 20, "." * 19 + "*")
    drawing, sentence, _table = conditions.show_more(hits, False)
    assert heights(drawing.figure().axes[0]) == [0.25] * 2 + [0.5] * 17 + [0.75]
    assert "1 of 4" in sentence


def test_champions_who_tie_all_get_a_star():
    drawing, sentence, _table = samples.show_contest(100, [30, 20, 30], [24, 31, 26])
    assert "players 1 and 3" in sentence and "30 each at first, then 24 and 26" in sentence
    assert [[note.get_position()[0] for note in axes.texts] for axes in drawing.figure().axes] == [
        [1, 3],
        [1, 3],
    ]
