import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from murmel import MurmelError
from murmel.course.answers import Attempt
from murmel.serve.room import class_file, pooling
from murmel.serve.room.class_file import ClassFile, Round
from murmel.serve.room.pooling import GroupAnswers, GroupTally
from murmel.tallies.storing import Tally
from tests.places import DATA

SAMPLE = DATA / "formats" / "class-1.sql"
SUMS = Tally("whoever", "sum")


@pytest.fixture
def file(tmp_path):
    with closing(ClassFile(tmp_path)) as opened:
        yield opened


def tally(file, nickname):
    return GroupTally(file, file.join(nickname)[0])


def write(folder, script):
    with closing(sqlite3.connect(folder / "class.sqlite")) as base:
        base.executescript(script)


def test_format_1_opens(tmp_path):
    write(tmp_path, SAMPLE.read_text(encoding="utf-8"))
    with closing(ClassFile(tmp_path)) as file:
        assert file.keys() == ("sample23", "sample-key")
        assert file.groups() == [(1, "Foxes", False), (2, "Hérissons", True)]
        assert pooling.pools(file) == [(2, "both"), (1, "sum")]
        assert pooling.pooled_throws(file, Round(1, "sum")).counts() == {3: 2, 5: 1}
        assert tally(file, "foxes").read() == {("Foxes", "both"): [(0, 2)]}
        assert pooling.round_guesses(file, 1) == ["3"]
        assert pooling.papers(file, 2) == [(2, "Foxes", {"five": [("12.5%", "1/8")]}, {})]
        tally(file, "Owls").add(Tally("", "both"), (1, 1))
        assert len(pooling.pooled_throws(file, file.round())) == 2


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("CREATE TABLE marks (name)", "not a class's file"),
        ("CREATE TABLE settings (name, value)", "not a class's file"),
        ("CREATE TABLE settings AS SELECT 'format' AS name, 2 AS value", "newer"),
        (None, "damaged"),
    ],
)
def test_another_file_is_refused_and_left_as_it_is(tmp_path, script, words):
    path = tmp_path / "class.sqlite"
    write(tmp_path, script) if script else path.write_bytes(b"no database " * 50)
    before = path.read_bytes()
    with pytest.raises(MurmelError, match=words):
        ClassFile(tmp_path)
    assert path.read_bytes() == before


def test_a_folder_that_is_a_file_is_explained(tmp_path):
    (tmp_path / "class").touch()
    with pytest.raises(MurmelError, match="cannot be written"):
        ClassFile(tmp_path / "class")


def test_nicknames_are_the_same_in_any_case_spacing_or_composition(file):
    group, is_new = file.join("  Les   Éclairs ")
    assert (group.nickname, is_new) == ("Les Éclairs", True)
    assert file.join("les e\u0301clairs") == (group, False)
    assert file.join("'); DROP TABLE groups;--")[0].nickname == "'); DROP TABLE groups;--"


@pytest.mark.parametrize("nickname", ["", " ", "\u200d", "a" * 25, "a\0", "\ud83d", "\u202eabc"])
def test_a_nickname_must_be_short_and_visible(file, nickname):
    with pytest.raises(MurmelError, match="1 to 24"):
        file.join(nickname)


def test_a_group_reaches_only_its_own_throws_of_this_round(file):
    foxes, owls = tally(file, "Foxes"), tally(file, "Owls")
    foxes.add(Tally("Owls", "sum"), 0)
    assert (owls.undo(SUMS), owls.read()) == (None, {})
    file.start_round("sum")
    assert (foxes.undo(SUMS), foxes.read()) == (None, {})
    for pips in (2, 0):
        foxes.add(SUMS, pips)
    assert foxes.undo(SUMS) == 0
    assert [pooling.pooled_throws(file, pool).counts() for pool in file.rounds()] == [
        {0: 1},
        {2: 1},
    ]


def test_writers_at_once_store_each_throw_once(file, tmp_path):
    def throw(pips):
        with closing(ClassFile(tmp_path)) as own:
            ours = tally(own, f"Table {pips}")
            for _throw in range(20):
                ours.add(SUMS, pips)

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(throw, range(6)))
    assert pooling.pooled_throws(file, file.round()).counts() == dict.fromkeys(range(6), 20)


def test_a_busy_file_says_so_and_counts_nothing(file, tmp_path, monkeypatch):
    monkeypatch.setattr(class_file, "PATIENCE", 0.01)
    with closing(ClassFile(tmp_path)) as other:
        foxes = tally(other, "Foxes")
        with file.changing(), pytest.raises(MurmelError, match="busy"):
            foxes.add(SUMS, 3)
        foxes.add(SUMS, 4)
        assert foxes.read() == {("Foxes", "sum"): [4]}


def test_the_limits(file, monkeypatch):
    monkeypatch.setattr(pooling, "MOST_THROWS", 1)
    monkeypatch.setattr(pooling, "MOST_ATTEMPTS", 3)
    monkeypatch.setattr(class_file, "MOST_GROUPS", 1)
    foxes, answers = tally(file, "Foxes"), GroupAnswers(file, file.join("Foxes")[0])
    foxes.add(SUMS, 3)
    with pytest.raises(MurmelError, match="full"):
        foxes.add(SUMS, 3)
    with pytest.raises(MurmelError, match="limit of 1 group"):
        file.join("Owls")
    for typed in "12345":
        answers.add(2, "wands", Attempt(typed, typed))
    assert [attempt.typed for attempt in answers.load(2)["wands"]] == ["1", "2", "5"]


def test_only_a_groups_first_guess_is_pooled(file):
    foxes, owls, mice = (GroupAnswers(file, file.join(x)[0]) for x in ("Foxes", "Owls", "Mice"))
    for store, value in ((foxes, "9"), (owls, "7"), (foxes, "1"), (mice, "5")):
        store.add(2, "lead", Attempt(value, value))
    file.leave_out(3)
    assert sorted(owls.pooled(2, "lead")) == ["7", "9"]
    for guess in "34":
        tally(file, "Foxes").lock_guess(1, guess)
    assert pooling.round_guesses(file, 1) == ["3"]
