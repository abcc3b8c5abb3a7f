from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import binomtest

import murmel
from murmel import MurmelError
from murmel.chance.intervals import wilson
from murmel.chance.simulation.greedy import greedy
from murmel.game.streams import Stream
from tests.positions import COLOURS, classic, magic


@pytest.mark.parametrize(("wins", "games"), [(0, 7), (7, 7), (5, 20), (4_999_000, 20_000_000)])
def test_wilson_agrees_with_scipy(wins, games):
    theirs = binomtest(wins, games).proportion_ci(method="wilson")
    assert wilson(wins, games) == pytest.approx(tuple(theirs))


def test_greedy_wins_well_over_a_third():
    assert murmel.tournament("greedy").intervals["greedy"][0] > 0.37


@pytest.mark.parametrize(
    ("state", "faces", "best"),
    [
        (classic("harvest", (4, None, None, None)), (1, 0), 5),  # to the red flower
        (classic("trade", (4, 3, None, None), ("", "r", "", ""), ground={5: "g"}), (1, 0), 3),
        (magic(([2, 21], [], [], [])), (3, 0), 21),  # the exact number
        (magic(([2, 20], [], [], [])), (3, 0), 2),
    ],
)
def test_greedy_takes_the_obvious(state, faces, best):
    asked = state.throw(*faces)
    assert {greedy(asked, Stream(key)).value for key in range(20)} == {best}


def test_every_strategy_has_every_seat_on_the_same_throws():
    result = murmel.tournament("greedy", 403, seed=9)
    wins = [(murmel.simulate(100, 9, {c: "greedy"}).winner == c).sum() for c in COLOURS]
    assert (result.games, result.wins["greedy"]) == (400, sum(wins))
    assert sum(result.wins.values()) == 400


def test_equal_strategies_tie_exactly_though_the_seats_are_unequal():
    result = murmel.tournament(["random", "random"], 800, variant="magic_apple")
    assert result.wins == {f"random {n}": 200 for n in (1, 2, 3, 4)}
    assert result.intervals["random 1"] == wilson(200, 800)


def test_intervals_cover_the_true_rate():
    true = murmel.tournament("greedy", 100_000, seed=1000).rates["greedy"]
    intervals = [murmel.tournament("greedy", 200, seed).intervals["greedy"] for seed in range(200)]
    assert sum(low < true < high for low, high in intervals) >= 184


def test_a_team_is_one_entrant():
    result = murmel.tournament("greedy", 200, teams=True)
    teams = (("red", "green"), ("yellow", "blue"))
    tables = {t: murmel.simulate(100, 0, dict.fromkeys(t, "greedy"), teams=True) for t in teams}
    wins = sum(table.winner.isin(team).sum() for team, table in tables.items())
    assert result.wins == {"greedy": wins, "random": 200 - wins}


def test_the_result_reads_well_and_names_stay_text():
    def mine(state, rng):
        return state.choices()[-1]

    result = murmel.tournament({"<b>Mine</b>": mine, "Theirs": "greedy"}, 20, limit=70)
    assert list(result.to_frame().index) == ["<b>Mine</b>", "Theirs", "random 1", "random 2"]
    assert "<b>" not in result._repr_html_()
    assert f"{result.unfinished} of 20 games" in repr(result)
    assert list(murmel.tournament(mine, 2, marmots=["red", "blue"]).wins) == ["mine", "random"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(([],), "1 to 4"), ((["greedy"] * 5,), "1 to 4"), (("greedy", 3), "from 4 to")],
)
def test_refusals(arguments, message):
    with pytest.raises(MurmelError, match=message):
        murmel.tournament(*arguments)


def test_a_strategy_is_named_by_its_key_as_that_prints():
    keys = (np.int64(2), Fraction(1, 2))
    assert list(murmel.tournament(dict.fromkeys(keys, "greedy"), 8).wins)[:2] == ["2", "1/2"]
