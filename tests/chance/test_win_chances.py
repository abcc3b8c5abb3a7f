import pytest

import murmel
from murmel.chance.chains import race
from murmel.chance.win_chances import choice_worths
from tests.editions import COINS
from tests.positions import classic, magic

GREEN_WINS = 0.578032337345  # from an independent model
RACE = classic(
    "race",
    (0, None, 0, None),
    ("", "", "byrbyrby", ""),
    (2, 0, 4, 0),
    turn="green",
    marmots=["red", "green"],
)


def test_the_race_is_exact():
    chances = murmel.win_chances(RACE)
    assert chances.exact and "exactly" in repr(chances)
    assert dict(chances) == pytest.approx({"red": 1 - GREEN_WINS, "green": GREEN_WINS})


def test_playouts_take_over_from_a_race_that_is_too_large(monkeypatch):
    monkeypatch.setattr(race, "MOST_POSITIONS", 1)
    monkeypatch.setattr(race, "_tables", [])
    chances = murmel.win_chances(RACE)
    assert not chances.exact and "20,000 random playouts" in repr(chances)
    assert chances["green"] == pytest.approx(GREEN_WINS, abs=0.012)


def test_a_finished_game_is_certain():
    state = murmel.Game(1, variant="magic_apple").play().state
    chances = murmel.win_chances(state)
    assert chances.exact and chances[state.winner] == 1 == sum(chances.values())
    assert not choice_worths(state)


def test_playouts_are_the_games_of_simulate():
    shares = murmel.simulate(500, 3).winner.value_counts(normalize=True)
    assert murmel.win_chances(murmel.new_game(), 500, seed=3) == shares.to_dict()


def test_a_choice_that_wins_is_worth_1_and_an_open_choice_is_the_mean():
    stacks = ("r", "y", "g", "b")
    asked = classic("trade", (0, 3, 4, 5), stacks, (3, 3, 3, 3)).throw(0, 2)
    asked = asked.choose(murmel.Choice("move", 2))
    worths = choice_worths(asked)
    assert worths[murmel.Choice("symbol", "lightning")] == 1
    assert worths[murmel.Choice("symbol", "apple")] < 0.5
    mean = sum(worths.values()) / len(worths)
    assert murmel.win_chances(asked)["red"] == pytest.approx(mean, abs=0.015)


def test_choices_meet_the_same_throws():
    asked = classic("trade", (0, 3, 4, 5), ("gg", "ry", "", "")).throw(1, 0)
    state = asked.choose(murmel.Choice("move", 1))
    assert state.choices()[0].kind == "slot"  # either place leaves the same stack
    assert len(set(choice_worths(state).values())) == 1


def test_a_partners_win_counts():
    asked = magic(([2, 9], [], [23], []), stored=(0, 0, 3, 0), teams=True).throw(1, 0)
    assert min(choice_worths(asked).values()) > 0.95


def test_an_endless_game_gets_few_playouts_and_nobody_wins_them():
    chances = murmel.win_chances(murmel.new_game("magic_apple", edition=COINS))
    assert chances.unfinished == chances.playouts <= 200
    assert sum(chances.values()) == 0


def test_only_a_state_has_chances():
    with pytest.raises(murmel.MurmelError, match="a game's state"):
        murmel.win_chances("red")


def test_with_strategies_it_plays_the_games_of_simulate():
    players = {"red": "greedy", "blue": "greedy"}
    chances = murmel.win_chances(murmel.new_game(), 3000, 5, strategies=players)
    games = murmel.simulate(3000, 5, players)
    assert chances == games.winner.value_counts(normalize=True).to_dict()
    assert "3,000 games with these players" in repr(chances)


def test_a_strategy_makes_the_open_choice_too():
    """Lightning wins at once. A random player picks it one time in four."""
    before = classic("trade", (0, 4, None, None), ("r", "y", "g", "b"), (3, 3, 3, 3))
    state = before.throw(0, 2).choose(murmel.Choice("move", 2))
    assert murmel.win_chances(state)["red"] < 0.7
    assert murmel.win_chances(state, strategies={"yellow": "greedy"})["red"] < 0.7
    for player in ("greedy", "expert", lambda state, rng: state.choices()[0]):
        assert murmel.win_chances(state, strategies={"red": player})["red"] == 1
    with pytest.raises(murmel.MurmelError, match="returned 7.*\n.*this position"):
        murmel.win_chances(state, strategies={"red": lambda state, rng: 7})
    with pytest.raises(murmel.MurmelError, match="does not play"):
        murmel.win_chances(RACE, strategies={"blue": "greedy"})


def test_a_race_is_exact_unless_a_strategy_has_a_say_in_it():
    assert murmel.win_chances(RACE, strategies={"red": "greedy"}).exact
    optional = murmel.new_game(
        marmots=["red", "green"], position=RACE.to_dict(), optional_rethrow=True
    )
    chances = murmel.win_chances(optional, strategies={"red": "greedy"})
    assert not chances.exact and chances["red"] > murmel.win_chances(optional)["red"] + 0.03
