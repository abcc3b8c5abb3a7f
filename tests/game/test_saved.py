import contextlib
import json
import os
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from murmel import Edition, Game, MurmelError, load_game, save_edition
from murmel.game.record import game_json, parse_saved
from tests.places import DATA
from tests.setups import games

SAMPLE = DATA / "formats/game-1.json"
WITH_PLAYERS = DATA / "formats/game-2.json"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("games"))


def opened(content, name):
    Path(name).write_bytes(content)
    return load_game(name)


def edited(sample=SAMPLE, **parts):
    return json.dumps(json.loads(sample.read_bytes()) | parts).encode()


def test_format_1_opens_whole():
    game = load_game(SAMPLE)
    assert game.names == {"green": "Élan <b>"}
    assert game.state.setup.marmots == ("green", "blue", "red")
    assert (game.state.setup.deposit, game.state.edition.lap) == ("all", 16)
    assert game.state.edition.stick_a[0].weight == Fraction(1, 3)
    assert (game.throws, game.state.winner) == (41, "green")
    assert parse_saved(SAMPLE.read_bytes(), "old")[1:] == (None, False)


def test_format_2_also_tells_who_plays_and_with_which_sticks():
    game, players, real_sticks = parse_saved(WITH_PLAYERS.read_bytes(), "new")
    assert game.states == load_game(WITH_PLAYERS).states == load_game(SAMPLE).states
    assert (players, real_sticks) == ({"green": "person", "blue": "expert", "red": "greedy"}, True)
    again = parse_saved(game_json(game, players, real_sticks), "again")
    assert (again.game.states, *again[1:]) == (game.states, players, real_sticks)
    assert parse_saved(game_json(game), "plain")[1:] == (None, False)


@given(games())
def test_a_game_comes_back_as_it_was_saved(game):
    game = game.branch(len(game.moves) * 2 // 3)  # often in the middle of a throw
    game.save("game.json")
    again = load_game("game.json")
    assert (again.states, again.moves, again.seed) == (game.states, game.moves, game.seed)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("x.gif", r"Name it x.json. .*save_picture\(game, 'x.gif'\)"),
        ("X.PNG", r"save_picture\(game, 'X.PNG'\)"),
        ("x.jpg", r"save_picture\(game, 'x.png'\)"),
        ("report.ipynb", "makes no .ipynb file. Name it report.json.$"),
    ],
)
def test_a_name_that_promises_something_else_is_refused(name, said):
    Path(name).write_bytes(b"mine")
    with pytest.raises(MurmelError, match=said):
        Game(1).save(name)
    with pytest.raises(MurmelError, match=r"Name it \w+.toml"):
        save_edition(Edition(), name)
    assert Path(name).read_bytes() == b"mine"


def test_throws_entered_by_hand_need_no_generator(tmp_path):
    game = Game(1)
    game.throw(0, 0), game.throw(3, 2)
    game.save(tmp_path / "game.json")
    assert load_game(tmp_path / "game.json").moves == ((0, 0), (3, 2))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_opens(encoding):
    text = json.dumps(json.loads(SAMPLE.read_bytes()), indent=4, sort_keys=True, ensure_ascii=False)
    game = opened(text.replace("\n", "\r\n").encode(encoding), "game.json")
    assert game.states == load_game(SAMPLE).states


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (SAMPLE.read_bytes()[:-200], "cut off or damaged at line"),
        (b"", "cut off"),
        (b"[" * 100_000, "not a saved game"),
        (b'{"cells": []}', "not a saved game"),
        (edited(format=3), "newer version"),
        (edited(format=2), "missing or damaged: players and real_sticks"),
        (edited(WITH_PLAYERS, format=1), "changed after it was saved"),
        (edited(WITH_PLAYERS, real_sticks=False), "changed after it was saved"),
        (edited(WITH_PLAYERS, players={"green": "greedy"}), "changed after it was saved"),
        (edited(moves=None), "missing or damaged: moves"),
        (edited(moves=[{"throw": [0, 7]}]), "Move 1 does not fit"),
        (edited(moves=[{"throw": [None, None]}]), "Move 1 does not fit"),
        (edited(moves=[{"throw": [0, 0]}]), "changed after it was saved"),
        (edited(readings={"seed": 1}), "'seed' is unknown"),
        (b" " * 6_000_000, "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_fault(content, says):
    with pytest.raises(MurmelError, match=f"mine.json.*{says}"):
        opened(content, "mine.json")


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    Game(1).save(path)

    def full_disk(_file):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(MurmelError, match="No space left"):
        Game(2).play().save(path)
    assert (load_game(path).seed, list(tmp_path.iterdir())) == (1, [path])


def test_missing_files_and_folders_are_named(tmp_path):
    with pytest.raises(MurmelError, match="There is no file"):
        load_game(tmp_path / "none.json")
    with pytest.raises(MurmelError, match="cannot be read"):
        load_game(tmp_path)
    with pytest.raises(MurmelError, match="cannot be written"):
        Game().save(tmp_path / "none" / "game.json")


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["red", "throw", ""]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=5,
)


@settings(max_examples=400)
@given(st.data(), st.sampled_from([SAMPLE, WITH_PLAYERS]))
def test_any_change_gives_the_same_game_or_a_clear_error(data, sample):
    saved = holder = json.loads(sample.read_bytes())
    while True:
        key = data.draw(
            st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder)))
        )
        if not (
            holder[key] and isinstance(holder[key], dict | list) and data.draw(st.integers(0, 3))
        ):
            break
        holder = holder[key]
    holder[key] = data.draw(anything)
    with contextlib.suppress(MurmelError):
        assert opened(json.dumps(saved).encode(), "x").states == load_game(SAMPLE).states


@given(st.binary())
def test_any_bytes_give_a_clear_error(content):
    with pytest.raises(MurmelError):
        opened(content, "x")
