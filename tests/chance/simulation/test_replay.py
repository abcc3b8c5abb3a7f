"""A table's row is played again as the game that it was, or not at all."""

import io
import json
import pickle
import random

import pandas as pd
import pytest

import murmel
from murmel import MurmelError, replay, simulate, sweep

SHORT = murmel.Edition(meadow=[*murmel.Edition().paths, (0, 4)], apples=2)
TRADE = next(s for s in murmel.Game(1, edition=SHORT).play().states if s.phase == "trade")
SET_UP = {"edition": SHORT, "swap": False, "position": TRADE.to_dict(), "limit": 30}


def first_choice(state, rng):
    return state.choices()[0]


PLAYERS = {"red": first_choice, "blue": "greedy"}


@pytest.fixture(scope="module")
def games():
    return simulate(30, 2**64 - 1, PLAYERS, **SET_UP)


@pytest.mark.parametrize(
    "change",
    [
        lambda games: games,
        lambda games: games.sort_values("throws"),
        lambda games: games[games.index % 2 == 1].head(10).copy(),
        lambda games: games.sample(300, replace=True, random_state=0),
        lambda games: games.assign(long=games.throws > 20)[["long"]],
        lambda games: games.reset_index(),
        lambda games: pd.concat([games.tail(20), games]),
    ],
)
def test_a_row_is_found_with_all_that_its_table_was_made_with(games, change):
    found, known = replay(change(games), 17), replay(2**64 - 1, 17, PLAYERS, **SET_UP)
    assert (found.moves, found.states) == (known.moves, known.states)


def test_a_label_need_not_be_the_games_number(games):
    assert not games.finished.all()
    ranked = games.sort_values("throws").reset_index()
    assert [replay(ranked, label).number for label in ranked.index] == ranked.game.tolist()


def test_a_sweeps_row_has_its_own_set_up():
    lists = {"variant": ["classic", "magic_apple"], "edition": [None, SHORT], "swap": [True, False]}
    games = sweep(2, 5, **lists, marmots=[["red", "blue"]], strategies=[None, PLAYERS])
    for label, row in games.sample(frac=1, random_state=0).iterrows():
        players = None if row.strategies == "random" else PLAYERS
        known = replay(5, row.game, players, **row[[*lists, "marmots"]])
        assert replay(games.iloc[::-1], label).states == known.states
    by_index = sweep(3, deposit=["one", "all"]).set_index(["deposit", "game"])
    assert replay(by_index, ("all", 2)).states == replay(0, 2, deposit="all").states


def test_files_keep_all_but_functions(games):
    plain = simulate(3, 4, {"red": "greedy"}, edition=SHORT)
    from_json = plain.copy()
    from_json.attrs = json.loads(json.dumps(plain.attrs))  # as `to_parquet` and its reader do
    for again in (pickle.loads(pickle.dumps(plain)), from_json):
        assert replay(again, 2).states == replay(plain, 2).states
    assert b"murmel" not in pickle.dumps(plain)
    with pytest.raises(MurmelError, match=r"strategy of your own.*replay\(\d+, 17, strategies"):
        replay(pickle.loads(pickle.dumps(games)), 17)


def test_a_strategy_is_never_copied():
    class Huge:
        def __call__(self, state, rng):
            return state.choices()[0]

        def __reduce__(self):
            raise AssertionError("copied")

    games = simulate(2, strategies={"red": Huge()}, cores=1)
    assert pickle.dumps(games) and replay(games.copy().sort_values("throws"), 1).number == 1


def runs_of_two_functions():
    ways = (lambda state, rng: state.choices()[0], lambda state, rng: state.choices()[-1])
    return pd.concat([simulate(3, strategies={"red": way}) for way in ways], ignore_index=True)


def with_chance_of_its_own():
    own = random.Random(0)
    return simulate(3, strategies={"red": lambda state, rng: own.choice(state.choices())})


@pytest.mark.parametrize(
    ("table", "says"),
    [
        (lambda: simulate(3).iloc[::-1].reset_index(drop=True), "lost the games' numbers"),
        (lambda: simulate(3).sort_values("race", ignore_index=True), "lost the games' numbers"),
        (lambda: pd.read_csv(io.StringIO(simulate(3).to_csv())), "CSV"),
        (lambda: pd.concat([simulate(3), simulate(3, swap=False)]), "joining different runs"),
        (runs_of_two_functions, "joining different runs"),
        (lambda: simulate(3).tail(2), "no row with the label 0"),
        (lambda: simulate(3).rename(index=lambda n: 2 - n), "does not fit its row"),
        (with_chance_of_its_own, "from rng alone"),
        (lambda: sweep(1, swap=[True, False]).set_index("game"), "several rows"),
        (lambda: sweep(1, swap=[True, False]).drop(columns="swap"), "Keep these columns.*swap"),
        (lambda: simulate(3).rename(columns={"trade": "race"}), "two columns"),
    ],
)
def test_a_table_that_cannot_tell_is_refused(table, says):
    with pytest.raises(MurmelError, match=says):
        replay(table(), 0)


@pytest.mark.parametrize(
    "label", [30, -1, "17", True, None, [17], slice(2), 10**400], ids=lambda x: str(x)[:9]
)
def test_what_is_no_label_is_refused(games, label):
    with pytest.raises(MurmelError, match="no row with the label"):
        replay(games, label)


@pytest.mark.parametrize("more", [{"swap": True}, {"limit": 50}, {"strategies": {}}])
def test_a_table_takes_no_second_set_up(games, more):
    with pytest.raises(MurmelError, match="its own set-up"):
        replay(games, 17, **more)
