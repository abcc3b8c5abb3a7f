"""Lesson 10's check holds the expert to its wins in 300 classic games."""

import statistics

import pytest

import murmel
from murmel import Choice, Edition, Face
from murmel.chance import compiled
from murmel.chance.simulation import playouts, strategies
from murmel.cli import main
from murmel.game.streams import Stream
from tests.editions import LARGEST
from tests.operating import control
from tests.positions import classic

pytestmark = pytest.mark.skipif(not compiled.HAS_NUMBA, reason="the expert needs numba")
SHORT = {"variant": "magic_apple", "marmots": ("red", "green"), "edition": Edition(lap=12)}


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(playouts, "MOST_PLAYOUTS", 1000)


def test_it_gives_away_far_less_than_greedy_by_the_solution():
    solution = murmel.solve(edition=SHORT["edition"])

    def given_away(red):
        games = (
            murmel.replay(1, n, {"red": red, "green": solution.strategy}, **SHORT)
            for n in range(25)
        )
        return -statistics.mean(murmel.review(game, solution).skill["red"] for game in games)

    assert 0 <= given_away("expert") < given_away("greedy") / 3


def test_it_looks_ahead_to_the_action_where_greedy_does_not():
    """Fiff would give Yellow the winning apple, unless Red first picks up a useless blue one."""
    ground = {"4": "r", "7": "b"}
    before = classic("trade", (0, None, None, None), ("y", "", "", ""), (3, 3, 0, 0), ground)
    state = before.throw(0, 1)
    assert state.choose(strategies.greedy(state, Stream(1))).winner == "yellow"
    assert strategies.expert(state, Stream(1)) == Choice("move", 7)


def test_it_helps_its_partner_to_win():
    """Fiff gives Green its fourth apple. That is a win for a team, and otherwise a loss."""
    for teams in (True, False):
        state = classic("trade", (0, 4, None, 4), ("g", "", "", ""), (0, 0, 3, 0), teams=teams)
        state = state.throw(0, 2).choose(Choice("move", 2))
        assert (strategies.expert(state, Stream(1)) == Choice("symbol", "fiff")) == teams


def test_its_games_replay_on_any_number_of_cores_and_whatever_is_solved(hasty):
    players = {"red": "expert"}
    games = murmel.simulate(6, 3, players, **SHORT)
    murmel.solve(edition=SHORT["edition"])
    assert games.equals(murmel.simulate(6, 3, players, cores=1, **SHORT))
    again = [murmel.replay(3, n, players, **SHORT) for n in range(6)]
    assert [(g.state.winner, g.throws) for g in again] == list(
        zip(games.winner, games.throws, strict=True)
    )


def test_it_does_not_see_the_coming_throws(hasty, monkeypatch):
    seeds, player_of = set(), playouts.player_of
    monkeypatch.setattr(playouts, "player_of", lambda plan: seeds.add(plan.seed) or player_of(plan))
    game = murmel.replay(0, 0, {"red": "expert"})
    assert len(seeds) > 2 and game.seed not in seeds
    # With other throws to come, it chooses the same at the same moment.
    for n in [n for n, state in enumerate(game.states) if state.turn == "red" and state.choices()]:
        other = game.branch(n)
        other._sticks_key += 1
        other.step(strategies.expert)
        assert other.moves[n] == game.moves[n]


@pytest.mark.parametrize(
    "setup",
    [
        {"teams": True, "optional_rethrow": True, "deposit": "all", "shelter": True},
        {"variant": "magic_apple", "optional_rethrow": True, "blank_doublet": True},
        {"marmots": ("blue", "red"), "clean_win": False, "edition": LARGEST},
        {"edition": Edition(stick_b=[Face(0), Face(1)])},  # endless
    ],
)
def test_it_plays_any_set_up(setup, hasty):
    game = murmel.replay(1, 0, {"red": "expert", "blue": "expert"}, limit=300, **setup)
    assert game.state.is_over or game.throws == 300


def test_its_default_runs_are_short(monkeypatch, capsys):
    monkeypatch.setattr(playouts, "best_choice", strategies.greedy)
    players = {"red": "expert"}
    assert murmel.tournament("expert").games == 100
    assert murmel.win_chances(murmel.new_game(), strategies=players).playouts == 50
    assert control(murmel.PhaseExplorer(strategies=players), "Games").value == 100
    assert main(["simulate", "--strategy", "red=expert"]) == 0
    assert "Games: 100." in capsys.readouterr().out


def test_where_games_are_too_long_to_try_out_it_says_that_it_is_greedy(monkeypatch, capsys):
    monkeypatch.setattr(compiled, "_said", set())
    endless = {"edition": Edition(stick_b=[Face(0), Face(1)]), "limit": 60}
    murmel.replay(1, 0, {"red": "expert"}, **endless)
    assert capsys.readouterr().err.count("greedily") == 1
