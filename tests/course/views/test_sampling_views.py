"""The views of lessons 3, 5 and 6."""

import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import murmel
from murmel.course.views import lesson03, lesson05, lesson06
from murmel.game.edition import DEFAULT_EDITION
from murmel.widgets.chart import Chart
from tests.operating import control, parts, press, text_of


def rows(*written):
    return np.array([[mark == "*" for mark in row] for row in written])


def heights(axes):
    return [bar.get_height() for bar in axes.containers[0]]


def marks(axes):
    return [line[0][1] for marks in axes.collections for line in marks.get_segments()]


def test_the_exact_chances_are_laid_over_the_same_sample():
    view = lesson06.VIEWS["play"](True)
    chart = next(parts(view, Chart))
    press(view, "400 turns")
    seen = heights(chart.figure.axes[0])
    assert marks(chart.figure.axes[0]) == [] and "Exact chance" not in chart.value
    control(view, "Show the exact chances").value = True
    assert heights(chart.figure.axes[0]) == seen
    assert marks(chart.figure.axes[0]) == [16 / 64, 12 / 64, 9 / 64, 27 / 64]


def test_ticking_the_box_first_says_what_to_do():
    view = lesson03.after(True)
    control(view, "Show the exact chances").value = True
    assert "Press a button" in view.notice


def test_a_gap_that_never_came_is_not_passed_off_as_no_wands():
    figure, sentence, _table = lesson03.show_after(rows(".....*")[0], True)
    assert sentence.endswith("in a row: 1. Wands among them: 1 (100%).")
    notes = [note.get_text().replace("\n", " ") for note in figure.axes[0].texts]
    assert notes == ["0 of 1"] * 5 + ["1 of 1"] + ["0 of 0"] * 2


def test_the_spread_and_the_gaps_of_two_known_pairs():
    hits = rows("*..." * 10, "*" * 4 + "." * 36)
    assert lesson03.show_spread(hits, True)[1] == (
        "Pairs with exactly 10 wands: 50%. With a frequency from 20% to 30%: 50%."
    )
    figure, sentence, _table = lesson03.show_gaps(hits, True)
    assert "50%. The record is 36 " in sentence
    assert heights(figure.axes[1])[-1] == 0.5 and sum(marks(figure.axes[1])) == pytest.approx(1)


def test_the_claws_are_counted_among_themselves():
    seen = Counter(DEFAULT_EDITION.throws)
    figure, sentence, _table = lesson05.show_kept(seen, murmel.event("claw"), True)
    assert "4 of 16" in sentence
    assert heights(figure.axes[1]) == marks(figure.axes[1]) == [0, 0, 0.25, 0, 0.5, 0, 0.25]


def test_a_sample_with_no_claw_can_be_shown():
    seen = Counter(DEFAULT_EDITION.throws[:1])
    assert "0 of 1" in lesson05.show_kept(seen, murmel.event("claw"), False)[1]


def test_swapping_turns_the_condition_round():
    view = lesson05.TwoEvents()
    assert "P(doublet given claw) = 2/4" in text_of(view)
    press(view, "Swap them")
    assert "P(claw given doublet) = 2/3" in text_of(view)


def test_more_tries_keep_the_earlier_wands():
    hits = rows("*" * 20, "..*" + "." * 17, "." * 20, "." * 19 + "*")
    figure, sentence, _table = lesson06.show_more(hits, False)
    assert heights(figure.axes[0]) == [0.25] * 2 + [0.5] * 17 + [0.75] and "1 of 4" in sentence


def test_a_player_with_two_wands_starts_only_once():
    figure, _sentence, _table = lesson06.show_starters(rows("**.", "...", "..*", "...")[None], True)
    assert heights(figure.axes[0]) == [0, 0, 1, 0, 0]


def test_these_lessons_load_no_heavy_library(tmp_path):
    script = """
import sys, ipywidgets, murmel
from murmel.course.views import lesson03
from murmel.course.views import lesson05
from murmel.course.views import lesson06
for number, module in {3: lesson03, 5: lesson05, 6: lesson06}.items():
    murmel.lesson(number)
    for make in module.VIEWS.values():
        for part in [part for row in make(True).children for part in getattr(row, "children", ())]:
            if isinstance(part, ipywidgets.Button):
                part.click()
                break
print([name for name in ("pandas", "scipy", "numba") if name in sys.modules])
"""
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path, check=True)
    assert done.stdout.strip() == "[]"
