"""The views of gaps, conditions, tries and leaders."""

from collections import Counter

import numpy as np
import pytest

import murmel
from murmel.course.views import conditions, gaps, leaders, tries
from tests.operating import chart, control, press, text_of


def rows(*written):
    return np.array([[mark == "*" for mark in row] for row in written])


def heights(axes):
    return [bar.get_height() for bar in axes.containers[0]]


def marks(axes):
    return [line[0][1] for marks in axes.collections for line in marks.get_segments()]


def test_the_exact_chances_are_laid_over_the_same_sample():
    view = murmel.lesson(6, files=False).show("play")
    press(view, "400 turns")
    seen = heights(chart(view).figure.axes[0])
    assert marks(chart(view).figure.axes[0]) == [] and "Exact chance" not in chart(view).value
    control(view, "Show the exact chances").value = True
    assert heights(chart(view).figure.axes[0]) == seen
    assert marks(chart(view).figure.axes[0]) == [16 / 64, 12 / 64, 9 / 64, 27 / 64]


def test_ticking_the_box_first_says_what_to_do():
    view = murmel.lesson(3, files=False).show("after")
    control(view, "Show the exact chances").value = True
    assert "Press a button" in view.notice


def test_a_gap_that_never_came_is_not_passed_off_as_no_wands():
    drawing, sentence, _table = gaps.show_after(5, rows(".....*")[0], True)
    assert sentence.endswith("in a row: 1. Wands among them: 1 (100%).")
    notes = [note.get_text().replace("\n", " ") for note in drawing.figure().axes[0].texts]
    assert notes == ["0 of 1"] * 5 + ["1 of 1"] + ["0 of 0"] * 2


def test_the_spread_and_the_gaps_of_two_known_pairs():
    hits = rows("*..." * 10, "*" * 4 + "." * 36)
    assert gaps.show_spread(hits, True)[1] == (
        "Pairs with exactly 10 wands: 50%. With a frequency from 20% to 30%: 50%."
    )
    drawing, sentence, _table = gaps.show_gaps(8, hits, True)
    assert "50%. The record is 36 " in sentence
    assert heights(drawing.figure().axes[1])[-1] == 0.5 and sum(
        marks(drawing.figure().axes[1])
    ) == pytest.approx(1)


def test_the_claws_are_counted_among_themselves():
    seen = Counter(murmel.Edition().throws)
    drawing, sentence, _table = conditions.show_kept(seen, murmel.event("claw"), True)
    assert "4 of 16" in sentence
    assert (
        heights(drawing.figure().axes[1])
        == marks(drawing.figure().axes[1])
        == [0, 0, 0.25, 0, 0.5, 0, 0.25]
    )


def test_a_sample_with_no_claw_can_be_shown():
    seen = Counter(murmel.Edition().throws[:1])
    assert "0 of 1" in conditions.show_kept(seen, murmel.event("claw"), False)[1]


def test_swapping_turns_the_condition_round():
    view = murmel.lesson(5, files=False).show("two-events")
    assert "P(doublet given claw) = 2/4" in text_of(view)
    press(view, "Swap them")
    assert "P(claw given doublet) = 2/3" in text_of(view)


def test_more_tries_keep_the_earlier_wands():
    hits = rows("*" * 20, "..*" + "." * 17, "." * 20, "." * 19 + "*")
    drawing, sentence, _table = tries.show_more(hits, False)
    assert (
        heights(drawing.figure().axes[0]) == [0.25] * 2 + [0.5] * 17 + [0.75]
        and "1 of 4" in sentence
    )


def test_a_player_with_two_wands_starts_only_once():
    drawing, _sentence, _table = tries.show_starters(rows("**.", "...", "..*", "...")[None], True)
    assert heights(drawing.figure().axes[0]) == [0, 0, 1, 0, 0]


def test_champions_who_tie_all_get_a_star():
    drawing, sentence, _table = leaders.show_contest(100, [30, 20, 30], [24, 31, 26])
    assert "players 1 and 3" in sentence and "30 each at first, then 24 and 26" in sentence
    assert [[note.get_position()[0] for note in axes.texts] for axes in drawing.figure().axes] == [
        [1, 3],
        [1, 3],
    ]
