"""Distributions, waits and lengths answer the same questions. Icepool is the second opinion."""

import copy
import itertools
import json
import math
import operator
import pickle
import statistics
from collections import Counter
from decimal import Decimal
from fractions import Fraction as F

import icepool
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import murmel
from murmel import Chain, Distribution, Edition, Face, MurmelError, distribution

DIE = Distribution(dict.fromkeys(range(1, 7), 1))
COIN = Distribution({0: 1, 1: 1})
WAIT = murmel.wand_wait()
outcomes = st.integers(-9, 9) | st.sampled_from([1000, -(10**7), F(1, 2), F(-7, 3)])
weights = st.dictionaries(outcomes, st.integers(1, 9), min_size=1, max_size=5)


def chances(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


@given(weights, outcomes, st.integers(1, 20))
def test_icepool_gives_the_same_answers(given_weights, x, twentieths):
    ours, theirs = Distribution(given_weights), icepool.Die(given_weights)
    assert ours == chances(theirs)
    for ask, sign in [("chance", "=="), ("at_most", "<="), ("more_than", ">"), ("at_least", ">=")]:
        assert getattr(ours, ask)(x) == theirs.probability(sign, x)
    assert ours.mean() == sum(x * p for x, p in chances(theirs).items())
    assert ours.variance() == sum((x - ours.mean()) ** 2 * p for x, p in chances(theirs).items())
    assert ours.median() == theirs.median_low()
    assert ours.mode() in theirs.mode()
    assert ours.quantile(twentieths / 20) == theirs.quantile_low(twentieths, 20)


@given(weights, weights, st.integers(0, 6))
def test_icepool_gives_the_same_sums(one, other, n):
    a, b, x, y = Distribution(one), Distribution(other), icepool.Die(one), icepool.Die(other)
    for operation in (operator.add, operator.sub, operator.mul):
        assert operation(a, b) == chances(operation(x, y))
    assert 3 - 2 * a == chances(3 - 2 * x)
    assert a.sum_of(n) == chances(n @ x)
    assert a.map(abs) == chances(x.map(abs))
    assert a.given(lambda v: v >= min(one)) == a
    if len(one) > 1:
        assert a.given(lambda v: v != min(one)) == chances(x.reroll([min(one)], depth="inf"))


def test_large_sums():
    assert DIE.sum_of(100) == chances(100 @ icepool.d6)
    assert DIE.sum_of(1000).variance() == 1000 * icepool.d6.variance()
    assert COIN.sum_of(10_000).chance(5000) == F(math.comb(10_000, 5000), 2**10_000)
    assert repr(COIN.sum_of(10_000)[0]) == "5.012372749206452e-3011"
    lottery = Distribution({0: 990, 7: 9, 10**6: 1}).sum_of(52)
    assert lottery.chance(0) == F(99, 100) ** 52
    assert distribution("doublet").sum_of(2) == {0: F(169, 256), 1: F(78, 256), 2: F(9, 256)}
    assert sum([DIE, DIE]) == DIE + DIE != 2 * DIE == np.int64(2) * DIE


def test_it_is_a_real_dict():
    assert isinstance(DIE, dict) and dict.fromkeys(range(1, 7), F(1, 6)) == DIE
    assert {0: F(1, 2), 1: F(1, 2), 2: 0} == COIN | {2: 0}
    named = distribution("pips").named("Ours")
    for twin in (copy.deepcopy(named), pickle.loads(pickle.dumps(named))):
        assert twin._repr_html_() == named._repr_html_() and twin.variance() == F(5, 2)
    assert json.dumps(Distribution.of(np.array([1, 2])), default=float) == '{"1": 0.5, "2": 0.5}'


def test_floats_are_read_as_they_were_meant():
    assert Distribution({"a": 0.35, "b": 0.65})["a"] == F(7, 20)
    assert Distribution({"a": 1 / 3, "b": Decimal("0.5"), "c": np.int8(0)})["a"] == F(2, 5)
    assert isinstance(Distribution({0: math.pi, 1: 1}).mean(), float)
    assert [DIE.quantile(n / 6) for n in range(7)] == [1, 1, 2, 3, 4, 5, 6]
    tenths = Distribution({0.1: 1, 0.2: 1, 0.3: 1})
    assert (tenths + tenths)[0.4] == tenths.sum_of(2)[0.4] == F(1, 3)
    assert (tenths + tenths).at_most(0.3) == F(1, 3)
    assert (DIE / 10).at_most(0.3) == F(1, 2) and (DIE / 10).chance(0.3) == F(1, 6)
    assert (DIE / 10).given(lambda x: x <= 0.3) == dict.fromkeys([0.1, 0.2, 0.3], F(1, 3))
    for tenths in (DIE / 10, DIE * F(1, 10), DIE.map(lambda x: x * 0.1)):
        asked = tenths.chance, tenths.at_most, tenths.more_than, tenths.at_least
        assert [6 * ask(0.3) for ask in asked] == [1, 3, 3, 4]
    assert Distribution.of(pd.Series([0.1, 0.2, 0.3], dtype="float32")).at_most(0.2) == F(2, 3)


@pytest.mark.parametrize("make", [list, tuple, iter, np.array, pd.Series, pd.Index])
def test_frequencies_of_any_values(make):
    values = [3, 1, 3, 4, 4, 4, 9]
    seen = Distribution.of(make(values))
    assert list(seen.items()) == [(1, F(1, 7)), (3, F(2, 7)), (4, F(3, 7)), (9, F(1, 7))]
    assert all(type(outcome) is int for outcome in seen)
    assert seen.variance() == statistics.pvariance(map(F, values))
    assert seen.std() == pytest.approx(statistics.pstdev(values))


def test_what_never_came_has_the_chance_0():
    assert Distribution.of(["heads"] * 3).chance("tails") == 0
    assert Distribution.of([(1, 2)]).chance((2, 1)) == Distribution.of([1, None]).chance(2.5) == 0
    assert distribution("action").chance("none") == 0


def test_frequencies_of_a_table_of_games():
    games = murmel.simulate(1000, limit=70, progress=lambda *_: None)
    winners = Distribution.of(games.winner)
    assert list(winners) == ["red", "yellow", "green", "blue", None]
    assert winners[None] == F(int((~games.finished).sum()), 1000)
    assert repr(Distribution.of(games.throws).mean()) == repr(float(games.throws.mean()))
    assert Distribution(games.race.value_counts()) == Distribution.of(games.race)
    series = (DIE + DIE).to_series()
    assert series.dtype == float and series[7] == 1 / 6 and Distribution(series) == DIE + DIE
    assert Distribution.of([1, math.nan, None, pd.NA]) == {1: F(1, 4), None: F(3, 4)}


def test_a_throw_given_an_event():
    claw = {2: F(1, 4), 4: F(1, 2), 6: F(1, 4)}
    assert distribution("pips", given="claw") == distribution(given=murmel.event("claw")) == claw
    assert distribution("stick_a", given=5) == {2: F(1, 2), 3: F(1, 2)}
    assert distribution("stick_a", given=[0, 6]) == {0: F(1, 2), 3: F(1, 2)}
    assert distribution("stick_b", given=lambda a, b: a > b)[0] == F(1, 2)
    assert distribution(given="doublet", blank_doublet=True)[0] == F(1, 4)
    assert "<td>2/4</td>" in distribution(given="claw")._repr_html_()
    coins = Edition(stick_a=[Face(0), Face(1)], stick_b=[Face(0), Face(1)])
    assert distribution(given=murmel.event("even", edition=coins)) == {0: F(1, 2), 2: F(1, 2)}


def test_a_wait_is_geometric():
    law = stats.geom(0.25)
    for n in (-1, 0, 1, 2.5, 7, 2000):
        found = [WAIT.chance(n), WAIT.at_most(n), WAIT.more_than(n), WAIT.at_least(n)]
        assert found == pytest.approx([law.pmf(n), law.cdf(n), law.sf(n), law.sf(n) + law.pmf(n)])
    assert (WAIT.variance(), WAIT.at_least(3), WAIT.at_most(math.inf)) == (12, F(9, 16), 1)
    assert [WAIT.quantile(p) for p in (0, 0.25, F(7, 16), 0.4376, 0.999)] == [1, 1, 2, 3, 25]
    rare = murmel.wand_wait(Edition(stick_b=[Face(1, weight=99_999), Face(1, ["wand"])]))
    assert rare.quantile(0.9) == stats.geom(1e-5).ppf(0.9)
    assert rare.at_most(rare.quantile(0.9)) >= 0.9 > rare.at_most(rare.quantile(0.9) - 1)
    assert murmel.wand_wait(Edition(stick_b=[Face(1, ["wand"])] * 2)).quantile(1) == 1


def test_a_lap_is_a_sum_of_throws():
    lap, pips = murmel.lap_length(), icepool.Die(dict(enumerate([1, 2, 3, 4, 3, 2, 1])))
    assert all(lap.at_most(n) == (n @ pips).probability(">=", 24) for n in range(1, 12))
    assert isinstance(lap.variance(), F)
    assert lap.variance() == pytest.approx(
        sum((n - lap.mean()) ** 2 * p for n, p in enumerate(lap.chances(80))), abs=1e-14
    )
    assert (lap.quantile(0), lap.quantile(0.9), lap.at_least(4), lap.chance(4.5)) == (4, 10, 1, 0)
    sure = Edition(stick_a=[Face(1), Face(2)], stick_b=[Face(1), Face(2)])
    assert murmel.lap_length(sure).quantile(1) == 12


@pytest.mark.parametrize(("half", "coins"), [(F(1, 2), 6), (0.5, 6), (0.5, 3000)])
def test_the_variance_of_the_gamblers_ruin(half, coins):
    length = Chain(2, lambda n: {n - 1: half, n + 1: half} if 0 < n < coins else {}).length()
    known = F(2 * (coins - 2) * (2**2 + (coins - 2) ** 2 - 2), 3)
    assert length.variance() == (known if isinstance(half, F) else pytest.approx(known, rel=1e-7))


def test_the_harvest_answers_too():
    harvest = murmel.harvest_length(["red", "green"])
    assert harvest.std() == pytest.approx(2.6, abs=0.05)
    assert harvest.at_most(15) == 0 and harvest.at_most(16) == harvest.chance(16) > 0
    assert harvest.quantile(0) == 16 and harvest.median() == 19


@pytest.mark.parametrize("law", [DIE + DIE, WAIT, murmel.lap_length(), distribution("action")])
def test_a_sample_follows_the_chances(law):
    sample = law.sample(50_000, seed=1)
    assert type(sample) is list and sample[:9] == law.sample(9, seed=1) != law.sample(9, seed=2)
    assert law.sample(0) == [] and law.sample(40) != law.sample(40)
    for outcome, count in Counter(sample).items():
        assert law.chance(outcome) and abs(count / 50_000 - law.chance(outcome)) < 0.007


def test_a_sample_has_nothing_impossible():
    assert set(Distribution({"no": 0, "yes": 1, "never": 0}).sample(100)) == {"yes"}


def test_throws_as_a_table():
    throws = murmel.throw_sticks(50_000, seed=4)
    assert list(throws) == ["stick_a", "stick_b", "pips", "action", "doublet"]
    faces = [move for move in murmel.Game(4).play().moves if type(move) is tuple]
    assert list(zip(throws.stick_a, throws.stick_b, strict=True))[: len(faces)] == faces
    assert (throws.stick_a + throws.stick_b).equals(throws.pips)
    assert throws.doublet.equals((throws.stick_a == throws.stick_b) & (throws.pips > 0))
    assert (throws.action == "wand").equals(throws.stick_b == 2)
    assert throws.action.value_counts(normalize=True)["fiff"] == pytest.approx(1 / 8, abs=0.005)
    fresh = murmel.throw_sticks(20)
    assert fresh.equals(murmel.throw_sticks(20, fresh.attrs["seed"]))
    odd = Edition(stick_a=[Face(7), Face(9, ["claw", "fiff"], 0)])
    assert set(murmel.throw_sticks(1e2, 1, odd).stick_a) == {7} and murmel.throw_sticks(0).empty


WIDE = Distribution(dict.fromkeys(range(5000), 1))


@pytest.mark.parametrize(
    ("ask", "says"),
    [
        (lambda: Distribution({1: -1, 2: 3}), "the weight of 1 is -1"),
        (lambda: Distribution({1: math.nan}), "0 or more"),
        (lambda: Distribution({1: "3"}), "0 or more"),
        (lambda: Distribution({1: 0, 2: 0}), "above 0"),
        (lambda: Distribution({}), "above 0"),
        (lambda: Distribution([1, 2]), r"Distribution\.of"),
        (lambda: Distribution(pd.Series([70, 80], name="throws")), r"Distribution\.of"),
        (lambda: Distribution.of([]), "at least one"),
        (lambda: Distribution.of(Counter("aab")), r"Distribution\(counts\)"),
        (lambda: Distribution.of(pd.DataFrame({"a": [1]})), "one column"),
        (lambda: Distribution.of([[1], [2]]), "tuples"),
        (lambda: Distribution.of(itertools.count()), "1,000,000 different"),
        (lambda: Distribution.of([1, None]).mean(), "dropna"),
        (lambda: DIE.given(lambda x: x > 6), "never holds"),
        (lambda: DIE.given(lambda x: x + 1), "gave 2"),
        (lambda: DIE.given("claw"), r'distribution\(given="claw"\)'),
        (lambda: DIE.map(lambda x: 1 / (x - 3)), "outcome 3.*ZeroDivisionError"),
        (lambda: DIE.map(lambda x: [x]), "unhashable"),
        (lambda: DIE.chance("3"), "such as 1"),
        (lambda: distribution("action").chance("clow"), "no outcome"),
        (lambda: distribution("action").variance(), "'lightning' is no number"),
        (lambda: distribution("action") + 1, "no number"),
        (lambda: distribution("pips", given=7), "never happens"),
        (lambda: DIE + "1", "another Distribution"),
        (lambda: DIE + WAIT, "from a sample"),
        (lambda: WAIT + WAIT, "from a sample"),
        (lambda: 2 * WAIT, "from a sample"),
        (lambda: DIE > DIE, r"\(a - b\)\.more_than"),
        (lambda: DIE**2, "map"),
        (lambda: Distribution.of(pd.Series([3, 1, 3]).value_counts()), r"Distribution\(counts\)"),
        (lambda: DIE / COIN, "divide by 0"),
        (lambda: DIE.at_most("3"), "Use a number"),
        (lambda: DIE.quantile(25), "0 to 1"),
        (lambda: DIE.sample(-1), "whole number"),
        (lambda: DIE.sum_of(2.5), "whole number"),
        (lambda: DIE.sum_of(100_000), "too many outcomes"),
        (lambda: Distribution({0: 1, 1: 1, 10**9: 1}).sum_of(10**5), "too many outcomes"),
        (lambda: WIDE * WIDE, "too many outcomes"),
        (lambda: WAIT.quantile(1), "0.99"),
        (lambda: murmel.lap_length().quantile(1), "0.99"),
        (lambda: murmel.harvest_length(["red", "green"]).quantile(1), "0.99"),
        (lambda: murmel.throw_sticks(10**9), "10,000,000"),
    ],
)
def test_mistakes(ask, says):
    with pytest.raises(MurmelError, match=says):
        ask()
