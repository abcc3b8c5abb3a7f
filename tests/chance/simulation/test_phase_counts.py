import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

import murmel
from murmel.chance.simulation.phase_counts import (
    WHOLE,
    PhaseCounts,
    exact_harvest,
    has_exact_harvest,
    play_a_few,
    play_into,
)
from murmel.chance.simulation.runs import NOBODY
from murmel.game.record import THROW_LIMIT
from murmel.game.setup import make_setup


def four_games(**switches):
    """Red wins after a race, Green without one, Yellow after a race; one is stuck in the trade."""
    run = PhaseCounts(make_setup(**switches), 0)
    run.add({"harvest": [2, 3], "trade": [3, 1], "race": [4, 0]}, [0, 2])
    run.add({"harvest": [2, 5], "trade": [5, THROW_LIMIT - 5], "race": [2, 0]}, [1, NOBODY])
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
    assert run.unfinished == 1
    assert {part: lengths.seen for part, lengths in run.lengths.items()} == {
        WHOLE: [4, 9],
        "harvest": [2, 3, 5],
        "trade": [1, 3, 5],
        "race": [0, 2, 4],
    }
    assert list(run.flows().values()) == [4, 2, 1, 2]
    assert run.lengths[WHOLE].first_game[9] == 0
    assert run.lengths["race"].first_game[2] == 2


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
    run.add({"roll": throws}, [0] * len(throws))
    lengths = run.lengths[WHOLE]
    assert lengths.modes == sorted(statistics.multimode(throws))
    assert lengths.median == statistics.median(throws)
    assert lengths.mean == pytest.approx(statistics.mean(throws))
    assert lengths.mean_margin == pytest.approx(
        1.96 * statistics.stdev(throws) / len(throws) ** 0.5
    )


@pytest.mark.parametrize("variant", ["classic", "magic_apple"])
def test_a_fast_run_counts_the_phases_that_the_engine_goes_through(variant):
    run = PhaseCounts(make_setup(variant), 5)
    assert list(play_into(run, 30))[-1] == 30
    games = [murmel.Game(5, number=n, variant=variant).play() for n in range(30)]
    stories = [[state.phase for state in game.states if not state.choices()] for game in games]
    for throw in range(0, 200, 3):
        now = [story[min(throw, len(story) - 1)] for story in stories]
        assert all(games[throw] == now.count(phase) for phase, games in run.in_phase().items())


def test_the_exact_harvest_is_for_random_marmots():
    two = make_setup(marmots=("red", "green"))
    assert has_exact_harvest(PhaseCounts(two, 0, {"red": "random"}))
    assert not has_exact_harvest(PhaseCounts(two, 0, {"red": "greedy"}))
    assert has_exact_harvest(PhaseCounts(make_setup(), 0))
    chances, mean = exact_harvest(two)
    assert chances @ range(len(chances)) == pytest.approx(19.616287423587) == mean


@pytest.mark.parametrize("variant", ["classic", "magic_apple"])
def test_a_few_games_are_the_same_whether_or_not_the_kernel_is_loaded(variant, monkeypatch):
    kernel = pytest.importorskip("murmel.chance.simulation.kernel.games")
    found = []
    for is_ready in (False, True):
        monkeypatch.setattr(kernel, "is_ready", lambda _variant, is_ready=is_ready: is_ready)
        run = PhaseCounts(make_setup(variant=variant), 7)
        steps = list(play_a_few(run, 12))
        assert (steps == list(range(1, 13))) != is_ready  # the kernel plays them in one go
        found.append({phase: list(games) for phase, games in run.in_phase().items()})
    assert found[0] == found[1]
