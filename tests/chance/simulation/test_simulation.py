import math
import threading

import joblib
import pandas as pd
import pytest

import murmel
from murmel import MurmelError
from murmel.chance import limits
from murmel.chance.simulation import batches, runs
from murmel.chance.simulation.greedy import greedy
from tests.editions import COINS


def first_choice(state, rng):
    return state.choices()[0]


def test_the_classic_game_matches_an_independent_model():
    games = murmel.simulate(100_000)
    known = {
        "harvest": (19.60, 2.6),
        "trade": (39.3, 16.3),
        "race": (16.1, 10.3),
        "throws": (75.0, 18.1),
    }
    for column, (mean, spread) in known.items():
        # Four standard errors of the two runs together, and the rounding.
        assert games[column].mean() == pytest.approx(mean, abs=0.024 * spread + 0.05)
        assert games[column].std() == pytest.approx(spread, rel=0.03)
    assert (games.race == 0).mean() == pytest.approx(0.26, abs=0.015)
    assert (games.harvest + games.trade + games.race == games.throws).all()
    assert (games.winner == games.trigger)[games.race == 0].all()


def test_the_magic_apple_matches_an_independent_model():
    games = murmel.simulate(50_000, variant="magic_apple")
    assert list(games) == ["winner", "throws", "finished"]
    assert games.throws.mean() == pytest.approx(116.1, abs=0.6)
    shares = games.winner.value_counts(normalize=True, sort=False)
    assert list(shares) == pytest.approx([0.277, 0.261, 0.243, 0.219], abs=0.012)


@pytest.mark.parametrize("strategies", [None, {"green": "greedy"}, {"blue": first_choice}])
def test_a_row_is_the_game_that_replay_gives(strategies):
    set_up = {"marmots": ["blue", "green"], "deposit": "all"}
    for number, row in murmel.simulate(12, 7, strategies, **set_up).iterrows():
        game = murmel.replay(7, number, strategies, **set_up)
        assert (game.state.winner, game.trigger, game.throws) == (
            row.winner,
            row.trigger,
            row.throws,
        )
        assert game.phase_throws == row[["harvest", "trade", "race"]].to_dict()


def test_replay_is_a_plain_game_with_that_seed_and_number():
    game = murmel.Game(3, number=81_234).play({"red": greedy})
    assert murmel.replay(3, 81_234, {"red": "greedy"}).moves == game.moves


def test_neither_cores_nor_length_change_a_game():
    long = murmel.simulate(60_000, 5)
    pd.testing.assert_frame_equal(long, murmel.simulate(60_000, 5, cores=1))
    pd.testing.assert_frame_equal(long[:777], murmel.simulate(777, 5))
    assert not long[:777].equals(murmel.simulate(777, 6))


def test_a_fresh_seed_is_kept_with_the_table():
    games = murmel.simulate(20, seed=None)
    assert games.equals(murmel.simulate(20, games.attrs["seed"]))


def test_arithmetic_on_a_column_does_not_overflow():
    throws = murmel.simulate(50).throws
    assert list(throws**6) == [n**6 for n in throws.tolist()]


def test_only_playing_marmots_are_counted():
    assert list(murmel.simulate(1, marmots=["blue", "red"]).winner.cat.categories) == [
        "red",
        "blue",
    ]


@pytest.fixture
def processes(monkeypatch):
    """Even a short run goes to two processes. Gives the games that came back from them."""
    came_back = []

    class Watched(joblib.Parallel):
        def __call__(self, jobs):
            for batch in super().__call__(jobs):
                came_back.append(batch)
                yield batch

    monkeypatch.setattr(batches, "PROCESSES_PAY_SECONDS", 0)
    monkeypatch.setattr(joblib, "cpu_count", lambda: 2)
    monkeypatch.setattr(joblib, "Parallel", Watched)
    return came_back


def test_an_own_strategy_plays_the_same_games_in_other_processes(processes):
    games = murmel.simulate(60, 2, {"red": lambda state, rng: greedy(state, rng)})
    assert processes
    pd.testing.assert_frame_equal(games, murmel.simulate(60, 2, {"red": "greedy"}))


def test_a_run_in_other_processes_can_be_interrupted_without_a_warning(processes, recwarn):
    def impatient(done, total):
        if done > 20:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        murmel.simulate(
            10**6, strategies={"red": lambda s, rng: s.choices()[0]}, progress=impatient
        )
    assert processes and not recwarn


def test_a_strategy_that_keeps_notes_loses_none(processes):
    seen = []

    def noting(state, rng):
        seen.append(state.phase)
        return state.choices()[0]

    murmel.simulate(30, strategies={"red": noting})
    count = len(seen)
    murmel.simulate(30, strategies={"red": noting}, cores=1)
    assert len(seen) == 2 * count and not processes


def test_a_strategy_that_cannot_be_sent_away_still_plays(processes):
    lock = threading.Lock()

    def locked(state, rng):
        with lock:
            return state.choices()[0]

    games = murmel.simulate(20, strategies={"red": locked})
    assert games.equals(murmel.simulate(20, strategies={"red": first_choice}, cores=1))


def test_a_late_fault_is_the_same_in_other_processes(processes):
    def fussy(state, rng):
        return None if rng.random() < 0.002 else state.choices()[0]

    messages = []
    for cores in (1, 2):
        with pytest.raises(MurmelError, match="returned None") as caught:
            murmel.simulate(500, strategies={"red": fussy}, cores=cores)
        messages.append(str(caught.value))
    assert messages[0] == messages[1] and processes


def test_a_failing_strategy_is_shown_its_line_and_the_position():
    asked = []

    def broken(state, rng):
        asked.append(state)
        return state.choices()[99]

    with pytest.raises(MurmelError) as caught:
        murmel.simulate(5, 4, {"yellow": broken})
    for part in ("broken", "IndexError", "state.choices()[99]", "game 0 of seed 4"):
        assert part in str(caught.value)
    assert repr(asked[-1].position) in str(caught.value)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 20_000_001}, "from 1 to 20,000,000"),
        ({"games": 0}, "games: 0"),
        ({"games": 2.5}, "games: 2.5"),
        ({"seed": -1}, "seed: -1"),
        ({"limit": 0}, "limit: 0"),
        ({"cores": 0}, "cores: 0"),
        ({"progress": "yes"}, "progress: 'yes'"),
        ({"shelters": True}, "Did you mean 'shelter'"),
        ({"strategies": "greedy"}, "say who plays how"),
        ({"strategies": {"red": "gready"}}, "Did you mean 'greedy'"),
        ({"strategies": {"red": 3}}, "3 is no strategy"),
        ({"strategies": {"blue": "greedy"}, "marmots": ["red", "green"]}, "'blue' does not play"),
        ({"strategies": {"red": lambda state: 1}}, r"must take \(state, rng\)"),
        ({"strategies": {"red": lambda state, rng: 0}}, "returned 0. It must return one of"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(MurmelError, match=message):
        murmel.simulate(**{"games": 5} | arguments)


@pytest.mark.parametrize("huge", [10**400, -(10**400), 1e308, math.inf, math.nan, -1])
@pytest.mark.parametrize(
    "ask",
    [
        lambda n: murmel.simulate(n),
        lambda n: murmel.simulate(1, n),
        lambda n: murmel.simulate(1, limit=n),
        lambda n: murmel.simulate(1, cores=n),
        lambda n: murmel.sweep(n),
        lambda n: murmel.sweep(1, edition=[n]),
        lambda n: murmel.replay(0, n),
        lambda n: murmel.tournament("greedy", n),
        lambda n: murmel.win_chances(murmel.new_game(), n),
        lambda n: murmel.review(murmel.Game(), playouts=n),
        lambda n: murmel.PhaseExplorer(n),
        lambda n: murmel.PhaseShares(n),
    ],
)
def test_numbers_out_of_all_range_are_refused(ask, huge):
    with pytest.raises(MurmelError):
        ask(huge)


def test_the_largest_endless_run_begins_at_once():
    def stop(done, total):
        if done > 100:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        murmel.tournament("greedy", 20_000_000, limit=100_000, edition=COINS, progress=stop)


def test_a_shared_computer_caps_the_games(monkeypatch):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "50")
    assert len(murmel.simulate(50)) == limits.default_games(1000) == 50
    with pytest.raises(MurmelError, match="at most 50 games"):
        murmel.simulate(51)
    monkeypatch.setenv("MURMEL_MOST_GAMES", "1,000")
    with pytest.raises(MurmelError, match="MURMEL_MOST_GAMES: '1,000'"):
        murmel.simulate(5)


def test_games_past_the_limit_are_kept_and_reported(capsys):
    whole, cut = murmel.simulate(200), murmel.simulate(200, limit=70)
    assert list(cut.finished) == list(whole.throws <= 70)
    assert list(cut.throws) == list(whole.throws.clip(upper=70))
    assert list(cut.winner.isna()) == list(~cut.finished)
    assert f"{(whole.throws > 70).sum()} of 200 games. A higher limit" in capsys.readouterr().err
    assert whole.attrs["unfinished"] == ""


@pytest.mark.parametrize(
    ("variant", "why"), [("magic_apple", "No throw shows the wand"), ("classic", "lightning")]
)
def test_endless_sticks_are_named(variant, why):
    games = murmel.simulate(3, variant=variant, edition=COINS)
    assert list(games.throws) == [10_000] * 3
    assert why in games.attrs["unfinished"]


def test_an_endless_run_says_so_early_and_can_be_interrupted(monkeypatch, capsys):
    def impatient(done, total):
        if done > 3000:
            raise KeyboardInterrupt

    monkeypatch.setattr(batches, "WARNING_SECONDS", -1)
    threads = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        murmel.simulate(1_000_000, variant="magic_apple", edition=COINS, progress=impatient)
    assert capsys.readouterr().err.count("many games do not end") == 1
    assert set(threading.enumerate()) <= threads


def test_progress_counts_up_to_the_end():
    reports = []
    murmel.simulate(30_000, progress=lambda *report: reports.append(report))
    assert len(reports) > 2 and reports == sorted(set(reports))
    assert reports[-1] == (30_000, 30_000)


def test_only_a_long_run_shows_a_bar(monkeypatch, capsys):
    murmel.simulate(5)
    assert "Time left" not in capsys.readouterr().err
    monkeypatch.setattr(runs, "PATIENCE_SECONDS", 0)
    murmel.simulate(5)
    assert "Time left" in capsys.readouterr().err
