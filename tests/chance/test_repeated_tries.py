from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from murmel.chance import samples
from murmel.chance.samples import Sample, leader_chances, longest_gap, thrown
from murmel.game.edition import DEFAULT_EDITION
from murmel.text import MurmelError

GAMES, PLAYERS = 6, 3
EVENINGS = [Counter(winners) for winners in product(range(PLAYERS), repeat=GAMES)]


def rows(*written):
    return np.array([[mark == "*" for mark in row] for row in written])


@pytest.mark.parametrize("tries", [1, 2, 7])
def test_the_longest_gaps_law_agrees_with_a_list_of_all_rows(tries):
    every = ["".join(row) for row in product("*...", repeat=tries)]
    seen = Counter(max(map(len, row.split("*"))) for row in every)
    wanted = {n: Fraction(seen[n], len(every)) for n in range(tries + 1)}
    assert longest_gap(tries, Fraction(1, 4)) == wanted


def test_each_throw_is_sorted_by_the_misses_before_it():
    assert samples.after_misses(rows("..**.*..")[0], 3) == [(1, 4), (1, 3), (1, 1), (0, 0)]


def test_the_samples_are_the_sticks_own_throws():
    sample = Sample(DEFAULT_EDITION, 5, 0, 60)
    throws = [sample[place] for place in range(60)]
    assert samples.wands(6, 10, seed=5).ravel().tolist() == [throw.wand for throw in throws]


def test_without_a_seed_every_pupil_gets_other_throws():
    assert (samples.wands(200) != samples.wands(200)).any()


def test_a_shared_computer_refuses_a_large_sample(monkeypatch):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "10")
    with pytest.raises(MurmelError, match="at most 1,000 throws"):
        samples.wands(100, 40)


def test_the_leaders_chances_match_a_count_of_all_evenings():
    counted = Counter(max(evening.values()) for evening in EVENINGS)
    wanted = {wins: Fraction(n, len(EVENINGS)) for wins, n in counted.items()}
    assert leader_chances(GAMES, PLAYERS) == wanted


def test_sampled_scores_agree_with_the_exact_chances():
    scores = thrown([1 / 4] * 4, 20, 20_000, seed=1)
    assert {sum(score) for score in scores} == {20}
    seen = Counter(map(max, scores))
    for wins, chance in leader_chances(20, 4).items():
        assert seen[wins] / len(scores) == pytest.approx(chance, abs=0.012)
