"""Experiments in stages, events, and the school's laws, against Icepool and SciPy."""

import math
import pickle
import statistics
from fractions import Fraction as F

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import murmel
from murmel import Distribution, MurmelError, binomial, interval, normal, urn

DIE, COIN = Distribution.of(range(1, 7)), Distribution({"heads": 1, "tails": 1})
BAG = urn({"red": 4, "blue": 6}, draws=2, replace=False)
seeded = settings(derandomize=True, max_examples=40, deadline=None)
bags = st.dictionaries(st.integers(0, 9), st.integers(1, 5), min_size=1, max_size=4)


def chances_of(die):
    return {outcome: die.probability(outcome) for outcome in die}


@seeded
@given(bags, st.integers(1, 4))
def test_draws_without_replacement_are_a_hand_of_icepools_deck(counts, draws):
    draws = min(draws, sum(counts.values()))
    ours = urn(counts, draws, replace=False).map(lambda path: tuple(sorted(path)))
    assert ours == chances_of(icepool.Deck(counts).deal(draws).expand())


@seeded
@given(bags, st.integers(1, 4))
def test_draws_with_replacement_are_icepools_tuples(counts, draws):
    theirs = chances_of(icepool.tupleize(*[icepool.Die(counts)] * draws))
    assert urn(counts, draws, replace=True) == Distribution(counts).repeat(draws) == theirs


@seeded
@given(bags)
def test_a_stage_that_depends_on_the_last_is_icepools_map(counts):
    def following(x):
        return dict.fromkeys(range(x + 1), 1)

    theirs = icepool.Die(counts).map(lambda x: icepool.Die([(x, y) for y in following(x)]))
    by_dict = Distribution(counts).then({x: following(x) for x in counts})
    assert Distribution(counts).then(following) == by_dict == chances_of(theirs)


def test_the_reds_in_a_hand_are_hypergeometric():
    reds = urn({"red": 7, "blue": 13}, 9, replace=False).map(lambda path: path.count("red"))
    assert list(reds.values()) == pytest.approx(stats.hypergeom(20, 7, 9).pmf(range(8)), rel=1e-12)


def test_paths_are_in_the_order_drawn_and_none_takes_what_is_gone():
    assert list(BAG.items())[:2] == [(("red", "red"), F(2, 15)), (("red", "blue"), F(4, 15))]
    assert urn(["a", "b", "b"], 2, replace=False) == dict.fromkeys(
        [("a", "b"), ("b", "a"), ("b", "b")], F(1, 3)
    )


def test_repeating_until_an_event_is_geometric():
    throws = DIE.repeat(5, until={5, 6}).map(len)
    assert [throws[n] for n in range(1, 5)] == pytest.approx(stats.geom(1 / 3).pmf(range(1, 5)))
    assert throws == DIE.repeat(5, until=lambda x: x > 4).map(len) and throws[5] == F(2, 3) ** 4
    assert COIN.repeat(1000, until="heads").chance(("tails",) * 1000) == F(1, 2**1000)


def test_stages_are_flat_and_none_ends_a_path():
    assert COIN.then(DIE).then(COIN) == COIN.then(DIE.then(COIN))
    assert COIN.then(DIE).then(COIN)["heads", 3, "tails"] == F(1, 24)
    again = COIN.then({"heads": None, "tails": COIN}).then({"heads": None, "tails": COIN})
    assert again == COIN.repeat(3, until="heads")
    assert DIE.repeat(2).then(lambda so_far: {sum(so_far): 1}).chance((2, 5, 7)) == F(1, 36)


def test_decimals_count_as_written():
    tested = Distribution({"ill": 0.01, "well": 0.99}).then(
        {"ill": {"+": 0.9, "-": 0.1}, "well": {"+": 0.09, "-": 0.91}}
    )
    assert tested.given(lambda path: "+" in path).chance(("ill", "+")) == F(90, 90 + 891)
    assert binomial(2, 0.3) == {0: F(49, 100), 1: F(42, 100), 2: F(9, 100)}
    assert binomial(1, 0.1234567)[1] == F(1234567, 10**7)


def test_sums_of_decimals_that_differ_only_by_rounding_are_one_outcome():
    assert urn({0.1: 3, 0.2: 2, 0.5: 1}, 3, replace=False).map(sum).chance(0.8) == F(3, 10)


def test_a_card_is_one_draw():
    cards = [(rank, suit) for rank in range(13) for suit in "SHDC"]
    assert urn(cards, 2, replace=False).chance(lambda two: two[0][0] == two[1][0]) == F(3, 51)


def test_an_event_is_a_set_or_a_function():
    assert DIE.chance({1, 2}) == DIE.chance(lambda x: x < 3) == DIE.chance(range(3)) == F(1, 3)
    assert DIE.given({2, 4, 6, 8}) == dict.fromkeys((2, 4, 6), F(1, 3))
    assert DIE.chance(set()) == 0 and (DIE / 10).chance({F(3, 10), 0.1 + 0.3}) == F(1, 3)
    wait = murmel.wand_wait()
    assert wait.chance({1, 2}) == wait.chance(range(1, 3)) == F(7, 16)
    assert wait.chance(lambda n: n % 2 == 1) == pytest.approx(4 / 7, abs=1e-14)


@pytest.mark.parametrize(
    ("n", "p"), [(0, 0.5), (5, 0), (5, 1), (20, 0.3), (1000, 0.3), (60, 1 / 6)]
)
def test_the_binomial_law_is_scipys(n, p):
    ours, theirs = binomial(n, p), stats.binom(n, p)
    assert [ours.chance(k) for k in range(n + 1)] == pytest.approx(theirs.pmf(range(n + 1)), 1e-9)
    assert float(ours.at_most(n // 3)) == pytest.approx(theirs.cdf(n // 3), 1e-9)
    assert (ours.mean(), ours.variance()) == pytest.approx((theirs.mean(), theirs.var()))


def test_the_normal_law_is_scipys_far_into_its_tails():
    ours, theirs = normal(170, 8), stats.norm(170, 8)
    for x in (50, 150.5, 170, F(361, 2), 290):
        assert ours.at_most(x) == pytest.approx(theirs.cdf(float(x)), rel=1e-11, abs=0)
        assert ours.at_least(x) == pytest.approx(theirs.sf(float(x)), rel=1e-11, abs=0)
    assert ours.quantile(0.9) == pytest.approx(theirs.ppf(0.9))
    assert (ours.median(), ours.variance(), ours.std(), ours.chance(170)) == (170, 64, 8, 0)
    assert stats.kstest(ours.sample(5000, seed=1), theirs.cdf).pvalue > 0.05
    gap = normal(10, 3) - 2 * normal(1, 2) + 1
    assert (gap.mean(), gap.std(), ours.sum_of(4).std()) == (9, 5, 16)


def test_a_normal_law_beside_a_binomial_has_the_chance_of_each_bar():
    (axes,) = binomial(20, 0.5).plot(normal(10, math.sqrt(5))).axes
    bell = stats.norm(10, math.sqrt(5))
    wanted = [bell.cdf(k + 0.5) - bell.cdf(k - 0.5) for k in range(21)]
    assert [bar.get_height() for bar in axes.containers[1]] == pytest.approx(wanted)


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (8, 20), (20, 20), (280, 1000)])
def test_the_interval_is_wilsons(wins, games):
    theirs = stats.binomtest(wins, games).proportion_ci(method="wilson")
    assert interval(wins, games) == pytest.approx(tuple(theirs))


@seeded
@given(st.lists(st.integers(-9, 9), min_size=1, max_size=12))
def test_the_median_is_the_schools(values):
    assert Distribution.of(values).median() == statistics.median(values)


def test_medians_read_as_on_the_board():
    assert (repr(DIE.median()), repr(Distribution.of([1, 2, 3, 10]).median())) == ("3.5", "2.5")
    assert Distribution({0.1: 1, 0.15: 0, 0.2: 1}).median() == 0.15
    assert (DIE.quantile(0.25), DIE.quantile(0.5), DIE.quantile(0.75)) == (2, 3, 5)
    even = murmel.Edition(stick_b=[murmel.Face(1, ["wand"]), murmel.Face(2)])
    assert (murmel.wand_wait(even).median(), murmel.wand_wait().median()) == (1.5, 3)


def test_a_copy_is_a_distribution_of_its_own():
    pips = murmel.distribution("pips")
    for other in (pips.copy(), pickle.loads(pickle.dumps(pips))):
        assert other.mean() == 3
        del other[0]
        assert other != pips and 0 in pips


def test_an_outcome_that_cannot_happen_makes_no_difference():
    one, other = Distribution({"a": 1, "b": 0}), Distribution({"a": 5})
    assert one == other and other == one and not (one != other)  # noqa: SIM202
    assert one != Distribution({"a": 1, "b": 1})


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (lambda: urn({"red": 4}, draws=2), "replace=True or replace=False"),
        (lambda: urn({"red": 4}, 5, replace=False), "draws: 5 .* 1 to 4"),
        (lambda: urn({"red": 0.4}, 1, replace=True), "'red': 0.4"),
        (lambda: urn("red", 1, replace=True), "what is in the bag"),
        (lambda: urn(range(1, 50), 6, replace=False), "too many paths.*Experiment"),
        (lambda: COIN.repeat(1000), "too many paths.*binomial"),
        (lambda: COIN.repeat(3, until="head"), "never happens.*'heads'"),
        (lambda: COIN.then({"heads": {"win": 0.9}, "tails": None}), "add up to 0.9"),
        (lambda: BAG.chance(("red",)), "is no outcome"),
        (lambda: BAG.chance(("Red", "red")), "is no outcome"),
        (lambda: binomial(10**5, 0.00002), "scipy.stats.binom"),
        (lambda: COIN.then({"heads": DIE}), "nothing follows 'tails'"),
        (lambda: COIN.then(lambda side: 3), "then: 3 is not possible"),
        (lambda: COIN.then(lambda side: 1 / 0), "'heads'.*ZeroDivisionError"),
        (lambda: BAG.chance("red"), "'red' is no outcome"),
        (lambda: BAG.chance({"red"}), "'red' is no outcome"),
        (lambda: BAG.chance(["red", "red"]), "is no outcome"),
        (lambda: BAG.chance(lambda path: path[0]), "'red' in place of True or False"),
        (lambda: DIE.given(True), "use a set"),
        (lambda: binomial(20, 30), "p: 30"),
        (lambda: binomial(10**6, 0.3), r"normal\(300000, 458.3\)"),
        (lambda: normal(170, 0), "std: 0"),
        (lambda: normal(0, 1).chance(lambda x: x > 1), "at_most"),
        (lambda: normal(0, 1).quantile(1), "no ends"),
        (lambda: interval(21, 20), "wins: 21"),
    ],
)
def test_a_slip_is_named(slip, said):
    with pytest.raises(MurmelError, match=said):
        slip()
