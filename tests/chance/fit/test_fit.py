import itertools
import math
import random
from collections import Counter
from fractions import Fraction

import pandas as pd
import pytest
from scipy import stats

import murmel
from murmel import MurmelError, goodness_of_fit
from murmel.chance.fit.goodness import how_often


def against_fair(*counts):
    fair = dict.fromkeys(range(len(counts)), Fraction(1, len(counts)))
    return goodness_of_fit(dict(enumerate(counts)), fair)


def test_published_values():
    labby = against_fair(53222, 52118, 52465, 52338, 52244, 53285)
    assert (round(labby.statistic, 4), labby.df, round(labby.p_value, 7)) == (24.7315, 5, 1.570e-4)
    assert round(against_fair(3246, 3449, 2897, 2841, 3635, 3932).statistic, 4) == 270.9568
    four_sided = against_fair(27, 25, 28, 20)
    assert four_sided.statistic == pytest.approx(1.52)
    assert four_sided.p_value == pytest.approx(0.67766209)
    assert not four_sided.is_simulated


def test_unequal_chances_and_unseen_outcomes_agree_with_scipy():
    counts = pd.Series({1: 14, 2: 15, 3: 30, 4: 18, 5: 12, 6: 7})
    fit = goodness_of_fit(counts, murmel.distribution("pips"))
    theirs = stats.chisquare([0, *counts], [6, 12, 18, 24, 18, 12, 6])
    assert (fit.statistic, fit.p_value, fit.df) == pytest.approx((*theirs, 6))


@pytest.mark.parametrize("counts", [(4, 1, 1), (2, 2, 2), (5, 0, 1), (6, 0, 0), (3, 2, 1)])
def test_a_simulated_p_value_is_near_the_exact_one_with_ties_counted(counts):
    def squares(tally):
        return sum(n * n for n in tally)

    runs = [squares(Counter(run).values()) for run in itertools.product(range(3), repeat=6)]
    exact = sum(run >= squares(counts) for run in runs) / len(runs)
    fit = against_fair(*counts)
    assert fit.is_simulated
    assert fit.p_value == pytest.approx(exact, abs=4 * math.sqrt(exact * (1 - exact) / 1e4) + 1e-4)


def test_the_seed_alone_decides_a_simulated_p_value():
    chances = {"x": 0.2, "y": 0.3, "z": 0.5}
    first = goodness_of_fit({"x": 3, "z": 4}, chances).p_value
    assert goodness_of_fit({"z": 4, "x": 3}, dict(reversed(chances.items()))).p_value == first
    assert goodness_of_fit({"x": 3, "z": 4}, chances, seed=2**40).p_value != first


def test_fair_sticks_are_accused_about_one_time_in_twenty():
    rng = random.Random(0)
    runs = [Counter(rng.choices(range(4), k=100)) for _run in range(2000)]
    accused = sum(against_fair(*(run[x] for x in range(4))).is_suspicious for run in runs)
    assert 70 < accused < 130


@pytest.mark.parametrize("model", [{0: 0.5, 1: 0.5}, {0: 0.5, 1: 0.5, 7: 0}])
def test_an_impossible_outcome_is_named(model):
    fit = goodness_of_fit({0: 10, 1: 10, 7: 1, 8: 0}, model)
    assert (fit.impossible, fit.p_value, fit.statistic, fit.df) == ((7,), 0, math.inf, 1)
    assert "that 7 can never come up" in fit.verdict


def test_a_certain_outcome_always_fits():
    assert goodness_of_fit({3: 20}, {3: 1}).p_value == 1


def test_verdicts_never_declare_fairness():
    assert against_fair(25, 25, 25, 25).verdict.endswith("unfairness could still be hiding.")
    assert "so few throws" in against_fair(8, 8, 8, 8).verdict
    assert against_fair(35, 15, 35, 15).verdict.startswith("Suspicious")
    assert [how_often(p) for p in (0.678, 0.049, 0.051, 0.0012)] == [
        "about 68 times in 100",
        "about 49 times in 1,000",
        "about 51 times in 1,000",
        "about 1 time in 1,000",
    ]
    assert "&lt;b&gt;" in goodness_of_fit({"<b>": 1}, {0: 1})._repr_html_()


@pytest.mark.parametrize(
    ("counts", "expected", "cause"),
    [
        ({}, {0: 1}, "no throws"),
        ({0: 0}, {0: 1}, "no throws"),
        ({0: -3}, {0: 1}, "-3"),
        ({0: 0.25}, {0: 1}, "whole number"),
        ({0: math.nan}, {0: 1}, "nan"),
        ({0: 10**9, 1: 1}, {0: 1}, "at most"),
        ([1, 2], {0: 1}, "counts: give one number for each outcome"),
        (pd.Series([1, 2], index=[0, 0]), {0: 1}, "one number for each outcome"),
        ({0: 1}, {0: 0.5, 1: 0.4}, "add up to 0.9"),
        ({0: 1}, {}, "add up to 0"),
        ({0: 1}, {0: 25, 1: 75}, "25 is not a probability"),
        ({0: 1}, {0: math.nan}, "not a probability"),
        ({0: 1}, {0: "1"}, "not a probability"),
    ],
)
def test_bad_input_is_named(counts, expected, cause):
    with pytest.raises(MurmelError, match=cause):
        goodness_of_fit(counts, expected)
