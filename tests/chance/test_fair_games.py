from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from murmel.chance.repeated_tries import fair_scores, leader_chances

GAMES, PLAYERS = 6, 3
EVENINGS = [Counter(winners) for winners in product(range(PLAYERS), repeat=GAMES)]


def test_the_leaders_chances_match_a_count_of_all_evenings():
    counted = Counter(max(evening.values()) for evening in EVENINGS)
    wanted = {wins: Fraction(n, len(EVENINGS)) for wins, n in counted.items()}
    assert leader_chances(GAMES, PLAYERS) == wanted


def test_sampled_scores_agree_with_the_exact_chances():
    scores = fair_scores(20, 4, 20_000, seed=1)
    assert {sum(score) for score in scores} == {20}
    seen = Counter(map(max, scores))
    for wins, chance in leader_chances(20, 4).items():
        assert seen[wins] / len(scores) == pytest.approx(chance, abs=0.012)
