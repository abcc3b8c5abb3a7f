import statistics
from collections import Counter

import pytest

from murmel import Choice, Edition, Face, Game, MurmelError
from murmel.game.streams import Stream
from tests.positions import classic


def throws_of(game):
    return [move for move in game.moves if not isinstance(move, Choice)]


def test_the_stream_is_splitmix64():
    stream = Stream(1234567)  # the published test vector
    assert [stream.bits() for _draw in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


def test_other_choices_meet_the_same_throws():
    first = Game(5).play({"red": lambda state, rng: state.choices()[0]}, limit=30)
    last = Game(5).play({"red": lambda state, rng: state.choices()[-1]}, limit=30)
    assert first.moves != last.moves
    assert throws_of(first) == throws_of(last)
    assert throws_of(Game(5, number=1).play(limit=30)) != throws_of(first)


def test_undo_and_branch_lead_back_to_the_same_game():
    whole, undone = Game(9).play(), Game(9).play()
    for _move in range(40):
        undone.undo()
    branch = whole.branch(len(whole.moves) - 40)
    assert (branch.state, branch.throws) == (undone.state, undone.throws)
    assert whole.state.is_over and not branch.state.is_over
    assert branch.play().moves == undone.play().moves == whole.moves


def test_weighted_faces_fall_as_often_as_they_should():
    stick = [Face(0, weight=0), Face(1, weight=3), Face(2, weight=0), Face(3, weight=1)]
    endless = Game(2, variant="magic_apple", edition=Edition(stick_a=stick, stick_b=stick))
    seen = Counter(throws_of(endless.play(limit=8000)))
    assert not endless.state.is_over
    assert set(seen) == {(1, 1), (1, 3), (3, 1), (3, 3)}
    assert seen[1, 1] / 8000 == pytest.approx(9 / 16, abs=0.02)
    assert seen[1, 3] / 8000 == pytest.approx(3 / 16, abs=0.02)


def test_random_games_last_as_long_as_in_an_independent_model():
    games = [Game(1, number=n).play() for n in range(500)]
    for phase, mean, spread in [
        ("harvest", 19.6, 2.6),
        ("trade", 39.3, 16.3),
        ("race", 16.1, 10.3),
    ]:
        found = statistics.mean(game.phase_throws[phase] for game in games)
        assert found == pytest.approx(mean, abs=4 * spread / 500**0.5)
    assert all(game.trigger == game.state.winner for game in games if not game.phase_throws["race"])


def test_a_row_for_each_throw_has_the_position_after_it():
    game = Game(3).play()
    table = game.to_frame(by="throw")
    after = [state for state in game.states[1:] if not state.choices()]
    assert list(table.throw) == list(range(1, 80)) and len(after) == 79
    assert table.phase.value_counts().to_dict() == game.phase_throws
    assert list(table.pips) == [state.last_throw.pips for state in after]
    assert list(table.blue_stack) == [state.stacks["blue"] for state in after]
    assert list(table.blue_carried) == [len(state.stacks["blue"]) for state in after]
    assert list(table.red_stored) == [state.stored["red"] for state in after]
    # The run of the race must not pass for a square of the meadow.
    on_meadow = [s.at["red"] for s in after[:51] if s.at["red"] is not None]
    assert list(table.red_square.dropna()) == on_meadow
    assert list(table.red_run.dropna()) == [state.at["red"] for state in after[51:]]


def test_a_row_tells_where_the_thrower_arrived_though_lightning_sent_it_home():
    game = Game(position=classic("trade", [3, None, None, None]).to_dict())
    game.throw(2, 0), game.choose(Choice("move", 5))
    (row,) = game.to_frame(by="throw").itertuples()
    assert (row.colour, row.action, row.arrived) == ("red", "lightning", 5)
    assert game.to_frame(by="throw").red_square.isna().all()


def test_rows_of_the_magic_apple_and_of_a_game_not_begun():
    game = Game(3, variant="magic_apple", marmots=("green", "red"))
    columns = ["red_rolling", "red_stored", "green_rolling", "green_stored"]
    assert list(game.to_frame(by="throw"))[4:] == columns
    last, state = game.play().to_frame(by="throw").iloc[-1], game.state
    assert (last.red_rolling, last.green_stored) == (state.rolling["red"], state.stored["green"])
    with pytest.raises(MurmelError, match="by: 'turn'.*'throw'"):
        game.to_frame(by="turn")
