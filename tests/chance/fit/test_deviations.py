from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np
import pytest
from scipy import stats

from murmel.chance.fit.deviations import chance_of_deviation, deviation_of, suspicious_from
from murmel.chance.samples import thrown

FAIR = [0.25] * 4


def by_listing(chances, throws):
    """The chance of each deviation, from every way in which the throws can share out."""
    cuts = np.array(list(combinations_with_replacement(range(throws + 1), len(chances) - 1)))
    counts = np.diff(cuts, prepend=0, append=throws)
    deviations = abs(counts - throws // len(chances)).sum(axis=1)
    return dict(enumerate(np.bincount(deviations, stats.multinomial.pmf(counts, throws, chances))))


@pytest.mark.parametrize(
    ("counts", "deviation"), [([27, 25, 28, 20], 10), ([5, 5, 5, 5], 0), ([1, 0, 0, 0], 1.5)]
)
def test_the_deviation_adds_up_the_distances(counts, deviation):
    assert deviation_of(counts) == deviation


@pytest.mark.parametrize("chances", [FAIR, [0.35, 0.15, 0.35, 0.15], [0.5, 0.3, 0.2]])
def test_the_exact_chances_are_those_of_a_full_list(chances):
    listed = by_listing(chances, 24)
    for least in range(50):
        wanted = sum(chance for deviation, chance in listed.items() if deviation >= least)
        assert chance_of_deviation(chances, 24, least) == pytest.approx(wanted, abs=1e-12)


def test_the_limit_is_the_first_deviation_that_luck_reaches_under_5_per_cent():
    listed = by_listing(FAIR, 100)
    reach = {
        least: sum(p for deviation, p in listed.items() if deviation >= least) for least in (24, 26)
    }
    assert reach[24] > 0.05 > reach[26]
    assert suspicious_from(4, 100) == 26


def test_simulated_sticks_agree_with_the_exact_chance():
    chances = [Fraction(n, 100) for n in (28, 24, 24, 24)]
    sticks = thrown(chances, 4000, 5000, seed=1)
    assert {sum(counts) for counts in sticks} == {4000}
    share = sum(deviation_of(counts) >= 156 for counts in sticks) / len(sticks)
    assert share == pytest.approx(chance_of_deviation(chances, 4000, 156), abs=0.012)
