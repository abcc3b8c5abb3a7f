from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from murmel.chance.repeated_tries import fair_scores, leader_chances, named_players_reach

GAMES, PLAYERS = 6, 3
EVENINGS = [Counter(winners) for winners in product(range(PLAYERS), repeat=GAMES)]


def test_the_leaders_chances_match_a_count_of_all_evenings():
    counted = Counter(max(evening.values()) for evening in EVENINGS)
    wanted = {wins: Fraction(n, len(EVENINGS)) for wins, n in counted.items()}
    assert leader_chances(GAMES, PLAYERS) == wanted


@pytest.mark.parametrize("named", [1, 2, 3])
@pytest.mark.parametrize("wins", [0, 2, 3, 4])
def test_named_players_chances_match_a_count_of_all_evenings(wins, named):
    counted = sum(all(evening[p] >= wins for p in range(named)) for evening in EVENINGS)
    assert named_players_reach(wins, GAMES, PLAYERS, named) == Fraction(counted, len(EVENINGS))


def test_sampled_scores_agree_with_the_exact_chances():
    scores = fair_scores(20, 4, 20_000, seed=1)
    assert {sum(score) for score in scores} == {20}
    seen = Counter(map(max, scores))
    for wins, chance in leader_chances(20, 4).items():
        assert seen[wins] / len(scores) == pytest.approx(chance, abs=0.012)
