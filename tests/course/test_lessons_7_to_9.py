"""The claims of lessons 7 to 9 that have no digits, and their views."""

import math
import re
import subprocess
import sys
from statistics import fmean

import pytest

import murmel
from murmel.chance.samples import throws_left
from murmel.course.views.samples import school_interval
from tests.operating import chart, control, press, text_of


def view(number, name):
    return murmel.lesson(number, files=False).show(name)


def test_four_times_the_waits_halve_the_error():
    def error(size):
        return fmean(abs(fmean(murmel.wand_wait().sample(size, seed)) - 4) for seed in range(600))

    assert error(100) / error(400) == pytest.approx(2, abs=0.25)


@pytest.mark.parametrize("used", [3, 6])
def test_the_rest_of_a_lap_does_not_depend_on_its_start(used):
    left = throws_left(used, 12, 5000, seed=used)
    half_lap = murmel.lap_length(murmel.Edition(lap=12))
    assert min(left) == 2
    assert fmean(left) == pytest.approx(half_lap.mean(), abs=0.06)


@pytest.mark.parametrize("games", [20, 100, 400, 1000])
def test_the_school_interval_catches_a_fair_share_at_least_19_times_in_20(games):
    intervals = (school_interval(won / games, games) for won in range(games + 1))
    caught = sum(
        math.comb(games, won) * 3 ** (games - won)
        for won, (low, high) in enumerate(intervals)
        if low <= 0.25 <= high
    )
    assert caught / 4**games >= 0.95


def test_the_long_run_is_not_shown_before_the_pupil_looks_for_it():
    turns = view(8, "turns")
    assert "In the long run" not in text_of(turns)
    control(turns, "Show the long run").value = True
    assert "In the long run" in text_of(turns) and "1/2 · 50.0%" in text_of(turns)


def test_another_part_shows_the_same_games():
    games = view(7, "games")
    assert chart(games).figure is None
    press(games, "Play 20 new games")
    race = chart(games).summary
    control(games, "Length of").value = "throws"
    assert chart(games).figure.axes[0].get_title() == "Whole game: the length in 20 games"
    control(games, "Length of").value = "race"
    assert chart(games).summary == race


def test_another_variant_plays_new_games_but_not_before_a_press():
    games = view(9, "games")
    control(games, "Variant").value = "classic"
    assert chart(games).figure is None
    press(games, "Play 20 new games")
    control(games, "Variant").value = "magic_apple"
    press(games, "Play 100,000 new games")
    red = re.search(r"Red[^<]*</th><td>100,000</td><td>([0-9,]+)", text_of(games))[1]
    assert 26_500 < int(red.replace(",", "")) < 29_000


def test_runs_shrink_on_a_shared_computer(monkeypatch):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "60")
    games, races = view(9, "games"), view(8, "races")
    press(games, "Play 60 new games")
    assert "The winners of 60 games" in text_of(games) and "stops at 60 games" in text_of(games)
    press(races, "Races for each bar: 10")
    assert "The exact chance is 57.8%" in chart(races).summary


def test_a_pupil_waits_for_numba_only_after_asking_for_many_games():
    script = """
import sys, murmel
from murmel.course.source import source_of
from tests.operating import press
for number in (7, 8, 9):
    source, lesson = source_of(number), murmel.lesson(number, files=False)
    source.check()
    for name in (*source.cards, *source.views):
        lesson.show(name)
press(lesson.show("games"), "Play 20 new games")
sys.exit("numba" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
