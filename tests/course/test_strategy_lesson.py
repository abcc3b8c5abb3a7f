"""Lesson 10: the programs that it prints, the arena, and the champion's luck."""

import numpy as np
import pytest

import murmel
from murmel.course.lessons import lesson10
from murmel.course.source import source_of
from murmel.course.views import arena
from murmel.draw.charts.win_rates import Rate, rate_sentence
from tests.operating import control, press, text_of

STARTER = "score = mine + others"
PRACTICE, FINAL = "Practice: the same 40 games", "Final: 40 fresh games"


@pytest.fixture(autouse=True)
def a_new_pupil(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(arena, "RESULTS", {})


@pytest.fixture
def short_runs(monkeypatch):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "40")


def strategy(name="my_strategy", old="", new=""):
    """The function in the lesson's own cell, after a pupil's edit."""
    cell = next(cell.text for cell in source_of(10).cells if f"def {name}(" in cell.text)
    assert old in cell
    names = {}
    exec(cell.replace(old, new).rpartition("\n")[0], names)
    return names[name]


def test_the_hoarder_is_no_better_than_luck_and_the_solution_wins_about_a_third():
    hoarder = murmel.tournament({"it": strategy()}, 1_200, seed=2, progress=False)
    solution = murmel.tournament({"it": strategy("solution")}, 1_200, seed=2, progress=False)
    assert hoarder.intervals["it"][0] < 0.25 and hoarder.rates["it"] < 0.26
    assert solution.intervals["it"][0] > 0.29 and solution.rates["it"] < 0.38


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        (STARTER, "score = Mine + others", "spelling"),
        (STARTER, "score = mine / others", "sometimes 0"),
        (STARTER, "score = 0,5 * mine", "decimals have a point"),  # or it would count as 5
        (STARTER, "score = mine(stored + 1)", "has its *"),
        ("return max", "max", "returns a choice"),
        ("after.stored", "after.stord", "stord"),
    ],
)
def test_a_mistake_is_explained_before_any_button_is_pressed(short_runs, old, new, hint):
    view = murmel.lesson(10).show("arena", strategy(old=old, new=new))
    assert hint in view.notice and "Shift+Enter" in view.notice
    assert control(view, PRACTICE).disabled and control(view, FINAL).disabled


def test_practice_repeats_its_games_and_each_final_has_fresh_ones(short_runs):
    lesson = murmel.lesson(10)
    first = lesson.show("arena", strategy())
    for label in (PRACTICE, PRACTICE, FINAL, FINAL):
        press(first, label)
    assert len(arena.RESULTS) == 3
    for (_version, seed), rate in arena.RESULTS.items():
        assert rate.wins == murmel.tournament({"it": strategy()}, 40, seed).wins["it"]
    second = lesson.show("arena", strategy("solution"))
    press(second, PRACTICE)
    assert "Version 1, final" in text_of(second) and "Version 2, practice" in text_of(second)


@pytest.mark.parametrize(
    ("interval", "said"),
    [((0.26, 0.4), "wholly above"), ((0.1, 0.24), "wholly below"), ((0.24, 0.4), "includes")],
)
def test_the_verdict_goes_by_the_interval(interval, said):
    assert said in rate_sentence(Rate("", 30, 100, interval), 0.25)


def test_the_mean_of_the_best():
    assert lesson10.mean_best(1, 100) == pytest.approx(25)
    assert lesson10.mean_best(2, 1) == pytest.approx(7 / 16)
    drawn = np.mean([max(lesson10.lucky_wins(seed)) for seed in range(2_000)])
    assert drawn == pytest.approx(lesson10.mean_best(20, 100), abs=0.2)


def test_the_quick_result_of_the_guess_agrees_with_the_long_run():
    assert lesson10.greedy_band() == "more" and 0.30 < lesson10.greedy_rate() < 0.50
