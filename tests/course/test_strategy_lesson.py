"""Lesson 10: the programs that it prints, the arena, and the champion's luck."""

import builtins
import itertools
import re
from pathlib import Path
from uuid import uuid4

import numpy as np
import pytest

import murmel
from murmel.course import watchdog
from murmel.course.source import source_of
from murmel.draw.tables.runs import Rate, rate_sentence
from tests.operating import control, press, restart, text_of

STARTER = "score = mine + others"
PRACTICE, FINAL = "Practice: the same 40 games", "Final: 40 fresh games"


@pytest.fixture(autouse=True)
def a_new_pupil(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def short_runs(monkeypatch):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "40")


def strategy(name="my_strategy", old="", new=""):
    """The function in the lesson's own cell, after a pupil's edit."""
    cell = next(cell.text for cell in source_of(10).cells if f"def {name}(" in cell.text)
    assert old in cell
    names = {}
    file = Path(f"cell-{uuid4().hex}.py")  # as in a notebook, its lines can be looked up
    file.write_text(cell.replace(old, new), encoding="utf-8")
    exec(compile(cell.replace(old, new).rpartition("\n")[0], file.absolute(), "exec"), names)
    return names[name]


def test_the_hoarder_is_no_better_than_luck_and_the_solution_wins_about_a_third():
    hoarder = murmel.tournament({"it": strategy()}, 1_200, seed=2, progress=False, cores=1)
    solution = murmel.tournament(
        {"it": strategy("solution")}, 1_200, seed=2, progress=False, cores=1
    )
    assert hoarder.intervals["it"][0] < 0.25 and hoarder.rates["it"] < 0.26
    assert solution.intervals["it"][0] > 0.29 and solution.rates["it"] < 0.38


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        (STARTER, "score = Mine + others", "Capital letters"),
        (STARTER, "score = mine / others", "divides by 0"),
        (STARTER, "score = 0,5 * mine", "decimals with a point"),  # or it would count as 5
        (STARTER, "score = mine(stored + 1)", "lacks its *"),
        ("return max", "max", "gave nothing back"),
        ("(state, rng)", "(state)", "line that starts with def"),
        ("after.stored", "after.stord", "stord"),
    ],
)
def test_a_mistake_is_explained_before_any_button_is_pressed(short_runs, old, new, hint):
    view = murmel.lesson(10).show("arena", strategy(old=old, new=new))
    assert hint in view.notice and "Shift+Enter" in view.notice
    assert control(view, PRACTICE).disabled and control(view, FINAL).disabled


@pytest.mark.parametrize("when", ["True", "next(calls) > 1000"])
@pytest.mark.parametrize("given", ["7", "(1, 2)", "'left'"])
def test_an_illegal_choice_is_named_with_its_line(short_runs, monkeypatch, when, given):
    """At once, or only after the first few games."""
    monkeypatch.setattr(builtins, "calls", itertools.count(), raising=False)
    line = f"if {when}: return {given}"
    view = murmel.lesson(10).show("arena", strategy(old=STARTER, new=f"{line}\n        {STARTER}"))
    if when != "True":
        monkeypatch.setattr(builtins, "calls", itertools.count(1000))
        press(view, PRACTICE)
    assert view.notice.startswith(f"Your function returned {given}. That is not one of state.choi")
    assert view.notice.endswith(f"\n\nLine 9: {line}")


def test_practice_repeats_its_games_and_each_final_has_fresh_ones(short_runs):
    lesson = murmel.lesson(10)
    first = lesson.show("arena", strategy())
    for label in (PRACTICE, PRACTICE, FINAL, FINAL):
        press(first, label)
    assert text_of(first).count("Version 1, final</th>") == 2
    seed, wins = re.search(r"final, seed (\d+)\. Wins: (\d+)", text_of(first)).groups()
    assert int(wins) == murmel.tournament({"it": strategy()}, 40, int(seed)).wins["it"]
    wins = re.findall(r"Version 1, practice</th><td>40</td><td>(\d+)", text_of(first))
    assert wins == [str(murmel.tournament({"it": strategy()}, 40, 1).wins["it"])]
    second = lesson.show("arena", strategy("solution"))
    press(second, PRACTICE)
    assert "Version 1, final" in text_of(second) and "Version 2, practice" in text_of(second)


@pytest.mark.parametrize(
    ("interval", "said"),
    [((0.26, 0.4), "wholly above"), ((0.1, 0.24), "wholly below"), ((0.24, 0.4), "includes")],
)
def test_the_verdict_goes_by_the_interval(interval, said):
    assert said in rate_sentence(Rate("", 30, 100, interval), 0.25)


def test_the_mark_to_beat_is_what_the_expert_wins_in_the_practice_games(short_runs):
    """The lesson's check holds that fact to a real tournament."""
    wins = source_of(10).facts["expert_wins"]
    view = murmel.lesson(10).show("arena", strategy())
    press(view, PRACTICE)
    assert f"The expert</th><td>300</td><td>{wins}" in text_of(view) and wins >= 0.45 * 300


def test_a_button_names_whole_rounds_of_the_seats_and_plays_them(monkeypatch):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "30")
    lesson = murmel.lesson(10)
    for view, label in (
        (lesson.show("greedy"), "Play 28 games"),
        (lesson.show("arena", "greedy"), "Final: 28 fresh games"),
    ):
        press(view, label)
        assert "of 28. The 95% interval" in text_of(view)


def test_the_mean_of_the_best():
    drawn = np.random.default_rng(1).binomial(100, 1 / 4, (20_000, 20)).max(axis=1).mean()
    assert source_of(10).facts["mean_best"]() == pytest.approx(drawn, abs=0.06)


def test_each_result_says_which_formula_earned_it_even_after_a_restart(short_runs):
    better = "score = 9 * stored - others"
    press(murmel.lesson(10).show("arena", strategy(old=STARTER, new=better)), PRACTICE)
    other = restart(10).show("arena", strategy(old=STARTER, new="score = mine"))
    assert "has not played yet" in text_of(other) and f"\n        {better}\n" in text_of(other)
    press(other, PRACTICE)
    assert "The code above is version 2." in text_of(other)
    back = murmel.lesson(10).show("arena", strategy(old=STARTER, new=better))
    assert "The code above is version 1." in text_of(back)


@pytest.mark.parametrize("when", ["True", "next(calls) > 5000"])
def test_an_endless_loop_is_stopped_and_its_line_is_named(when, monkeypatch, capsys):
    """At once, or only after the first few games."""
    monkeypatch.setattr(watchdog, "SECONDS", 1.0)
    monkeypatch.setattr(builtins, "calls", itertools.count(), raising=False)
    loop = f"score = 1\n        while {when}:\n            while score: print(score)"
    view = murmel.lesson(10).show("arena", strategy(old=STARTER, new=loop))
    if when != "True":
        press(view, "Final: 800 fresh games")
    assert "Line 11: while score" in view.notice and "stopped" in view.notice
    assert text_of(view).count("1\n") == watchdog.LINES and capsys.readouterr().out == ""
