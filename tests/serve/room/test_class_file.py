import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date
from types import SimpleNamespace

import pytest

from murmel import MurmelError
from murmel.course.answers import Attempt
from murmel.serve.room import class_file, holders, pooling, room, taps
from murmel.serve.room.class_file import ClassFile, Round
from murmel.serve.room.menu import pupils_views
from murmel.serve.room.pooling import EXACT, GUESSES, THROWS, Asked, GroupAnswers, GroupTally
from murmel.tallies.storing import Tally
from tests.places import DATA
from tests.serve.room.groups import group_of

SUMS = Tally("whoever", "sum")
OLD_ROUNDS = [Round(2, "both"), Round(1, "sum")]


@pytest.fixture
def file(tmp_path):
    with closing(ClassFile(tmp_path)) as opened:
        yield opened


def tally(file, nickname):
    return GroupTally(file, group_of(file, nickname), file.round().number)


def write(folder, script):
    with closing(sqlite3.connect(folder / "class.sqlite")) as base:
        base.executescript(script)


def write_sample(folder, version):
    write(folder, (DATA / "formats" / f"class-{version}.sql").read_text(encoding="utf-8"))


def tap(file, nickname, label, name):
    ticket = taps.ticket(file, group_of(file, nickname).id, file.round().number)
    return {"name": name, "ticket": ticket, "model": "sum", "label": label}


def test_format_1_keeps_every_row_and_its_links(tmp_path):
    write_sample(tmp_path, 1)
    with closing(sqlite3.connect(tmp_path / "class.sqlite")) as base:
        tables = [x for (x,) in base.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        before = {table: base.execute(f"SELECT * FROM {table}").fetchall() for table in tables}
    before["settings"][0] = ("format", 4)
    ClassFile(tmp_path).close()
    with closing(ClassFile(tmp_path)) as file:  # the second time, nothing is left to migrate
        for table, rows in before.items():
            after = file.ask(f"SELECT * FROM {table}")
            assert [new[: len(old)] for old, new in zip(rows, after, strict=False)] == rows
        assert file.keys() == ("sample23", "sample-key")
        assert file.groups() == [(1, "Foxes", False, (1,)), (2, "Hérissons", True, (2,))]
        assert pooling.pools(file) == [Round(3, "both", date.today().isoformat()), *OLD_ROUNDS]
        assert pooling.pooled_throws(file, Round(1, "sum")).counts() == {3: 2, 5: 1}
        assert pooling.guesses(file, Round(1, "sum")) == {1: "3"}
        assert GroupTally(file, group_of(file, "foxes"), 2).read() == {("Foxes", "both"): [(0, 2)]}
        assert GroupAnswers(file, group_of(file, "Foxes")).load(2) == {
            "five": [Attempt("12.5%", "1/8")]
        }
        tally(file, "Owls").add(Tally("", "both"), (1, 1))
        assert pooling.pooled_throws(file, file.round()).counts() == {(1, 1): 1}


def test_a_migration_that_breaks_off_leaves_format_1_as_it_was(tmp_path, monkeypatch):
    write_sample(tmp_path, 1)
    before = (tmp_path / "class.sqlite").read_bytes()
    monkeypatch.setattr(class_file, "_TO_FORMAT_2", (*class_file._TO_FORMAT_2, "no statement"))
    with pytest.raises(MurmelError):
        ClassFile(tmp_path)
    assert (tmp_path / "class.sqlite").read_bytes() == before


def test_format_2_opens(tmp_path):
    write_sample(tmp_path, 2)
    with closing(ClassFile(tmp_path)) as file:
        assert file.keys() == ("sample23", "sample-key")
        assert file.groups() == [(1, "Foxes", False, (1, 3)), (2, "Hérissons", True, (2,))]
        first, answers = file.rounds()[0], GroupAnswers(file, group_of(file, "Foxs"))
        assert first.label == "Round 1 · 2 Mar 2026 · Sum of the sticks"
        assert pooling.pooled_throws(file, first).counts() == {3: 1, 5: 1}
        assert pooling.guesses(file, first) == {1: "3"}
        assert pooling.reveal_of(file, first).shown == {EXACT, THROWS}
        assert answers.load(2) == {"five": [Attempt("12.5%", "1/8")]}
        assert answers.load("coins") == {"heads": [Attempt("0,5", "1/2")]}
        assert answers.load_work(4) == {"test": ("1, 2, 3, 4", "[0, 1, 2, 3, 4]")}
        taps.take(file, [tap(file, "Foxes", "3", "tap-0")])  # it was stored before
        assert file.ask("SELECT count(*) FROM throws") == [(3,)]


def test_format_3_opens(tmp_path, monkeypatch):
    write_sample(tmp_path, 3)
    for module in (class_file, holders, room):
        monkeypatch.setattr(module, "today", lambda: "2026-03-02")
    monkeypatch.setattr(holders, "time", SimpleNamespace(time=lambda: 1_772_445_900))
    with closing(ClassFile(tmp_path)) as file:
        found = room.Room(file, pupils_views(), "")
        assert (found.hides_names, found.is_paused, found.order.view) == (True, True, "tally")
        assert found.closed() == [] and file.kept("language", "") == "fr"
        assert found.holders.group("tablet").nickname == "Foxes"
        assert found.holders.group("phone") is None and found.holders.claim("phone").number == 2
        assert pooling.pooled_throws(file, file.round()).counts() == {3: 1, 5: 1}
        (attempt,) = GroupAnswers(file, file.group(1)).load(2)["five"]
        assert (attempt.typed, attempt.verdict, attempt.moment.day) == ("12.5%", "right", 2)


def test_format_4_opens(tmp_path):
    write_sample(tmp_path, 4)
    with closing(ClassFile(tmp_path)) as file:
        pools = pooling.pools(file)
        assert [(x.number, x.edition.name) for x in pools] == [
            (3, "Owls"),
            (2, ""),
            (2, "Owls"),
            (1, ""),
        ]
        counts = [pooling.pooled_throws(file, pool).counts() for pool in pools[1:]]
        assert counts == [{2: 1}, {8: 1}, {3: 1, 5: 1}]
        assert pooling.reveal_of(file, pools[2]).shown == {THROWS}


@pytest.mark.parametrize("editions", ["[]", "[{}]", "3"])
def test_a_class_whose_edition_is_damaged_is_not_read_with_other_sticks(tmp_path, editions):
    write_sample(tmp_path, 4)
    write(tmp_path, f"UPDATE settings SET value = '{editions}' WHERE name = 'editions'")
    with pytest.raises(MurmelError, match="damaged"):
        ClassFile(tmp_path)


def test_twins_in_an_old_file_are_told_apart_and_keep_their_own_throws(tmp_path):
    write_sample(tmp_path, 2)
    write(tmp_path, "UPDATE groups SET nickname = 'Foxes', part_of = NULL, left_out = 0")
    write(tmp_path, "INSERT INTO groups VALUES (4, 'foxes 2', 0, NULL), (5, 'FOXES', 0, 4)")
    with closing(ClassFile(tmp_path)) as file:
        throws = pooling.pooled_throws(file, file.rounds()[0])
        by_group = {name: throws.counts(name) for name in throws.groups}
        assert by_group == {"Foxes": {3: 1}, "Foxes 3": {6: 1}, "Foxes 4": {5: 1}}
        file.separate(4)
        assert [group.nickname for group in file.groups()[3:]] == ["foxes 2", "FOXES 5"]


def test_a_merged_group_that_takes_its_parts_nickname_gives_its_own_in_return(file):
    tally(file, "Foxs").add(SUMS, 1)
    tally(file, "Foxes").add(SUMS, 2)
    file.merge(2, 1)
    file.rename(1, "Foxes")
    file.separate(1)
    throws = pooling.pooled_throws(file, file.round())
    assert {x: throws.counts(x) for x in throws.groups} == {"Foxes": {1: 1}, "Foxs": {2: 1}}
    for twin in ("foxes", "Fo\u200dxes", "Ｆoxes"):
        with pytest.raises(MurmelError, match="is taken"):
            file.add_group(twin)


def read_without_a_trace(folder):
    """The throws and the number of rounds, as another program reads them."""
    script = (
        "import sys, pathlib; from murmel.serve.room.class_file import ClassFile\n"
        "file = ClassFile(pathlib.Path(sys.argv[1]), read_only=True)\n"
        "file.ask('SELECT verdict, time, asked FROM answers')\n"
        "print(*(pips for (pips,) in file.ask('SELECT pips FROM throws')), len(file.rounds()))"
    )

    def on_disk():
        return {x.name: (x.stat().st_size, x.stat().st_mtime_ns) for x in folder.iterdir()}

    before = on_disk()
    said = subprocess.check_output([sys.executable, "-c", script, folder], text=True)
    assert on_disk() == before
    return said.strip()


@pytest.mark.parametrize(("version", "found"), [(1, "3 5 3 6 0 2"), (2, "3 5 6 1")])
def test_an_old_file_is_read_in_a_folder_that_cannot_be_written(tmp_path, version, found):
    write_sample(tmp_path, version)
    write(tmp_path, "PRAGMA journal_mode = WAL")
    tmp_path.chmod(0o500)
    assert read_without_a_trace(tmp_path) == found


def test_a_class_is_read_while_it_runs_and_after_a_crash(tmp_path):
    running, crashed = tmp_path / "7b #1?", tmp_path / "crashed"
    with closing(ClassFile(running)) as file:
        tally(file, "Foxes").add(SUMS, 4)
        assert read_without_a_trace(running) == "4 1"
        shutil.copytree(running, crashed)
    assert read_without_a_trace(crashed) == "4 1"
    (crashed / "class.sqlite-shm").unlink()
    assert read_without_a_trace(crashed) == "4 1"
    with pytest.raises(MurmelError, match="cannot be read"):
        ClassFile(tmp_path / "none", read_only=True)
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("CREATE TABLE marks (name)", "not a class's file"),
        ("CREATE TABLE settings (name, value)", "not a class's file"),
        ("CREATE TABLE settings AS SELECT 'format' AS name, 5 AS value", "newer"),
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


def test_a_write_is_pushed_through_to_the_disk_on_macos_too(file):
    assert file.ask("PRAGMA synchronous") == [(2,)] and file.ask("PRAGMA fullfsync") == [(1,)]


def test_a_folder_that_is_a_file_is_explained(tmp_path):
    (tmp_path / "class").touch()
    with pytest.raises(MurmelError, match="cannot be written"):
        ClassFile(tmp_path / "class")


def test_nicknames_are_the_same_in_any_case_spacing_or_composition(file):
    group = group_of(file, "  Les   Éclairs ")
    assert group.nickname == "Les Éclairs" and group_of(file, "les e\u0301clairs") == group
    assert group_of(file, "'); DROP TABLE groups;--").nickname == "'); DROP TABLE groups;--"


@pytest.mark.parametrize("nickname", ["", " ", "\u200d", "a" * 25, "a\0", "\ud83d", "\u202eabc"])
def test_a_nickname_must_be_short_and_visible(file, nickname):
    with pytest.raises(MurmelError, match="1 to 24"):
        group_of(file, nickname)


def test_a_group_reaches_only_its_own_throws_of_this_round(file):
    foxes, owls = tally(file, "Foxes"), tally(file, "Owls")
    foxes.add(Tally("Owls", "sum"), 0)
    assert (owls.undo(SUMS), owls.read()) == (None, {})
    file.start_round("sum")
    foxes = tally(file, "Foxes")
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
    foxes, answers = tally(file, "Foxes"), GroupAnswers(file, group_of(file, "Foxes"))
    foxes.add(SUMS, 3)
    with pytest.raises(MurmelError, match="full"):
        foxes.add(SUMS, 3)
    with pytest.raises(MurmelError, match="limit of 1 group"):
        group_of(file, "Owls")
    for typed in "12345":
        answers.add(2, "wands", Attempt(typed, typed))
    assert [attempt.typed for attempt in answers.load(2)["wands"]] == ["1", "2", "5"]


def test_only_a_groups_first_guess_is_pooled_and_only_once_the_teacher_shows_it(file):
    foxes, owls, mice = (GroupAnswers(file, group_of(file, x)) for x in ("Foxes", "Owls", "Mice"))
    for store, value in ((foxes, "9"), (owls, "7"), (foxes, "1"), (mice, "5")):
        store.add(2, "lead", Attempt(value, value))
    file.leave_out(3)
    assert owls.pooled(2, "lead") == []
    pooling.reveal(file, Asked(2, "lead"), [GUESSES])
    assert sorted(owls.pooled(2, "lead")) == ["7", "9"]
    for guess in "34":
        tally(file, "Foxes").lock_guess(file.round(), guess)
    assert pooling.guesses(file, file.round()) == {1: "3"}


def test_a_teachers_lesson_named_4_is_not_our_lesson_4(file):
    answers = GroupAnswers(file, group_of(file, "Foxes"))
    answers.add("4", "exit", Attempt("own", "own"))
    assert (answers.load(4), answers.load("4")) == ({}, {"exit": [Attempt("own", "own")]})


def test_a_new_day_starts_a_round_whether_or_not_the_class_was_stopped(tmp_path, monkeypatch):
    def on(day):
        monkeypatch.setattr(class_file, "today", lambda: day)
        return closing(ClassFile(tmp_path))

    with on("2026-03-02") as file:
        tally(file, "Foxes").add(SUMS, 3)
    with on("2026-03-02") as file:
        assert tally(file, "Foxes").read() == {("Foxes", "sum"): [3]}
    with on("2026-03-09") as file:
        assert tally(file, "Foxes").read() == {}
        monkeypatch.setattr(class_file, "today", lambda: "2026-03-10")
        file.turn_the_day()
        assert [x.day for x in file.rounds()] == ["2026-03-02", "2026-03-09", "2026-03-10"]
        assert pooling.pooled_throws(file, file.rounds()[0]).counts() == {3: 1}


def test_merged_groups_share_their_work_and_get_their_own_back(file):
    for nickname, pips in (("Foxes", 1), ("Foxs", 2), ("Fox", 3), ("Owls", 4)):
        tally(file, nickname).add(SUMS, pips)
    file.merge(3, 2)
    file.merge(2, 1)
    assert tally(file, "Fox").read() == {("Foxes", "sum"): [1, 2, 3]}
    assert pooling.pooled_throws(file, file.round()).groups == ("Foxes", "Owls")
    with pytest.raises(MurmelError, match="two different"):
        file.merge(1, 3)
    with pytest.raises(MurmelError, match="is taken"):
        file.rename(4, "FOXS")
    file.separate(1)
    assert tally(file, "Fox").read() == {("Fox", "sum"): [3]}


def test_a_tap_counts_once_and_in_the_round_that_its_pad_showed(file):
    late = [tap(file, "Foxes", label, f"tap-{n}") for n, label in enumerate(["3", "4", "undo"])]
    file.start_round("sum")
    for _time in range(2):
        taps.take(file, [*late, tap(file, "Foxes", "6", "new")])
    assert file.ask("SELECT round, pips FROM throws") == [(1, 3), (2, 6)]


@pytest.mark.parametrize(
    "change",
    [{"ticket": "2.1.0"}, {"ticket": "é"}, {"label": "7"}, {"model": []}, {"name": "\ud83d"}],
)
def test_a_tap_that_no_pad_made_is_not_counted_and_holds_up_no_other(file, change):
    group_of(file, "Owls")
    sent = [tap(file, "Foxes", "3", "bad") | change, None, tap(file, "Foxes", "4", "good")]
    assert "was not counted" in taps.take(file, sent)[1]
    assert file.ask("SELECT pips FROM throws") == [(4,)]
