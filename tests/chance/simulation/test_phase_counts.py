import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import murmel
from murmel.chance.simulation import batches
from murmel.chance.simulation.phase_counts import PhaseCounts, exact_harvest
from murmel.chance.simulation.runs import NOBODY, ROW
from murmel.draw.tables.runs import WHOLE
from murmel.game.record import THROW_LIMIT
from murmel.game.setup import make_setup


def rows(winners, **throws):
    made = np.zeros(len(winners), ROW)
    made["winner"], made["throws"] = winners, np.sum(list(throws.values()), axis=0)
    made["trigger"] = winners
    for phase, column in throws.items():
        made[phase] = column
    return made


def four_games(**switches):
    """Red wins after a race, Green without one, Yellow after a race; one is stuck in the trade."""
    run = PhaseCounts(make_setup(**switches), 0)
    run.add(rows([0, 2], harvest=[2, 3], trade=[3, 1], race=[4, 0]))
    run.add(rows([1, NOBODY], harvest=[2, 5], trade=[5, THROW_LIMIT - 5], race=[2, 0]))
    return run


def test_games_in_each_phase_worked_by_hand():
    assert {phase: list(games[:10]) for phase, games in four_games().in_phase().items()} == {
        "harvest": [4, 4, 2, 1, 1, 0, 0, 0, 0, 0],
        "trade": [0, 0, 2, 3, 2, 2, 2, 1, 1, 1],
        "race": [0, 0, 0, 0, 0, 1, 1, 2, 2, 0],
        "over": [0, 0, 0, 0, 1, 1, 1, 1, 1, 3],
    }


def test_an_unfinished_game_counts_only_for_the_phases_that_it_completed():
    run = four_games()
    assert (run.games, run.finished) == (4, 3)
    assert {part: run.lengths(part).seen for part in run.counts} == {
        WHOLE: [4, 9],
        "harvest": [2, 3, 5],
        "trade": [1, 3, 5],
        "race": [0, 2, 4],
    }
    assert list(run.flows().values()) == [4, 2, 1, 2]
    assert run.first_game[WHOLE][9] == 0
    assert run.first_game["race"][2] == 2


def test_wins_go_in_turn_order_and_by_team():
    in_order = four_games(marmots=("green", "red", "yellow", "blue")).wins()
    assert list(in_order.items()) == [
        (("green",), 1),
        (("blue",), 0),
        (("red",), 1),
        (("yellow",), 1),
    ]
    assert four_games(teams=True).wins() == {("red", "green"): 2, ("yellow", "blue"): 1}


@given(st.lists(st.integers(1, 30), min_size=2, max_size=40))
def test_averages_agree_with_the_standard_library(throws):
    run = PhaseCounts(make_setup("magic_apple"), 0)
    run.add(rows([0] * len(throws), throws=throws))
    lengths = run.lengths()
    assert lengths.modes == sorted(statistics.multimode(throws))
    assert lengths.median == statistics.median(throws)
    assert lengths.mean == pytest.approx(statistics.mean(throws))
    assert lengths.deviation == pytest.approx(statistics.stdev(throws))
    assert lengths.margin == pytest.approx(1.96 * statistics.stdev(throws) / len(throws) ** 0.5)


@pytest.mark.parametrize("variant", ["classic", "magic_apple"])
def test_a_fast_run_counts_the_phases_that_the_engine_goes_through(variant):
    run = PhaseCounts(make_setup(variant), 5)
    assert list(run.play(30))[-1] == 30
    games = [murmel.Game(5, number=n, variant=variant).play() for n in range(30)]
    stories = [[state.phase for state in game.states if not state.choices()] for game in games]
    for throw in range(0, 200, 3):
        now = [story[min(throw, len(story) - 1)] for story in stories]
        assert all(games[throw] == now.count(phase) for phase, games in run.in_phase().items())


def test_the_exact_harvest_is_for_random_marmots():
    two = make_setup(marmots=("red", "green"))
    assert PhaseCounts(two, 0, {"red": "random"}).has_exact_harvest
    assert not PhaseCounts(two, 0, {"red": "greedy"}).has_exact_harvest
    assert PhaseCounts(make_setup(), 0).has_exact_harvest
    chances, mean = exact_harvest(two)
    assert chances @ range(len(chances)) == pytest.approx(19.616287423587) == mean


@pytest.mark.parametrize("variant", ["classic", "magic_apple"])
def test_a_few_games_are_the_same_whether_or_not_the_kernel_is_loaded(variant, monkeypatch):
    found = []
    for loaded in (set(), {variant}):
        monkeypatch.setattr(batches, "loaded", loaded)
        run = PhaseCounts(make_setup(variant=variant), 7)
        assert max(run.play(12, may_load_numba=False)) == 12
        found.append({phase: list(games) for phase, games in run.in_phase().items()})
    assert found[0] == found[1]


def test_the_estimates_are_those_of_the_games_of_simulate():
    run, games = PhaseCounts(make_setup(), 3), murmel.simulate(400, seed=3)
    list(run.play(400))
    found = run.estimates()
    assert found[WHOLE][:2] == pytest.approx((games.throws.mean(), 1.96 * games.throws.sem()))
    assert found["raced"].value == (games.race > 0).mean()
    assert found["starter"].value == (games.winner == "red").mean()
