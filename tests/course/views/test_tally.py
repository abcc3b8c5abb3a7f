"""A pupil has one tally in a lesson, whichever view they use."""

import shutil
from pathlib import Path

import pytest

import murmel
from murmel.cli import main
from tests.operating import chart, control, downloads, parts, press, restart, text_of
from tests.places import DATA

MANY, FOLDER = "Compare with 10,000 fair ones", Path("murmel-answers")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def views(lesson):
    return [lesson.show(name) for name in ("tally", "test", "misfit")]


def tap(pad, faces):
    for face in faces:
        press(pad, face)


def counts(test):
    return [control(test, f"Face {pips}").value for pips in range(4)]


def type_in(test, *typed):
    for pips, count in enumerate(typed):
        control(test, f"Face {pips}").value = count


def test_taps_on_either_pad_feed_both_tests_and_no_verdict_outlives_them():
    pad, test, misfit = views(murmel.lesson(4))
    tap(pad, "000002")
    tap(misfit, "23")
    assert counts(test) == [5, 0, 2, 1] and "8 throws counted" in text_of(pad)
    press(test, MANY)
    press(misfit, "Test the throws")
    assert chart(test).summary.startswith("The deviation is 6. ")  # 3 + 2 + 0 + 1
    assert misfit.throws.counts() == {0: 5, 2: 2, 3: 1}
    press(pad, "Undo")
    assert counts(test) == [5, 0, 2, 0] and not chart(test).value and misfit.throws is None
    assert control(misfit, "Tap throws in").value  # so its button to test again is in sight


def test_typed_counts_are_the_tally_too_and_taps_go_on_from_them():
    pad, test, misfit = views(murmel.lesson(4))
    type_in(test, 35, 15, 35, 15)
    press(misfit, "Test the throws")
    assert "100 throws. Suspicious" in text_of(misfit) and "100 throws counted" in text_of(pad)
    tap(pad, "1")
    assert counts(test) == [35, 16, 35, 15] and control(test, "Face 1").disabled
    control(test, "Face 1").value = 2  # it was on its way from another screen
    assert counts(test) == [35, 16, 35, 15]
    files = downloads(pad)
    press(pad, "Download CSV")
    Path("ours.csv").write_bytes(files["throws.csv"])
    assert murmel.read_throws("ours.csv").counts() == {0: 35, 1: 16, 2: 35, 3: 15}


def test_the_tally_returns_with_its_pupil_under_any_name_and_reaches_no_other():
    lesson = murmel.lesson(4)
    tap(lesson.show("tally"), "2232")
    control(lesson.show("name"), "Your name").value = "Owls"
    pad, test, _misfit = views(lesson := restart(4))
    assert counts(test) == [0, 0, 3, 1] and pad.throws.sequence() == [2, 2, 3, 2]
    press(lesson.show("hand-in"), "Start afresh")
    assert counts(test) == [0] * 4 and not pad.throws


def test_a_new_tally_is_asked_about():
    pad, test, _misfit = views(murmel.lesson(4))
    type_in(test, 1, 2, 3, 4)
    tap(pad, "00")
    press(pad, "Start a new tally")
    press(pad, "No, keep this tally")
    assert counts(test) == [3, 2, 3, 4]
    press(test, "Start a new tally")
    press(test, "Delete 12 throws")
    assert counts(test) == [0] * 4 and not control(test, "Face 0").disabled
    assert not restart(4).show("tally").throws


def test_the_pad_says_truly_whether_it_is_saved():
    assert "is not saved" in text_of(murmel.lesson(4, files=False).show("tally"))
    pad = murmel.lesson(4).show("tally")
    FOLDER.touch()  # a file is in the folder's way
    tap(pad, "1")
    assert "are not saved" in text_of(pad) and "is saved" not in text_of(pad)
    FOLDER.unlink()
    tap(pad, "2")
    assert "is saved" in text_of(pad) and "not saved" not in text_of(pad)
    assert restart(4).show("tally").throws.sequence() == [1, 2]


def test_the_separate_tallies_of_a_release_open_whole_and_are_not_added_up(capsys):
    FOLDER.mkdir()
    shutil.copy(DATA / "formats/work-1-tally.json", FOLDER / "lesson-04.json")
    for _opening in range(2):
        pad, test, misfit = views(lesson := restart(4))
        press(test, MANY)
        assert chart(test).summary.startswith("The deviation is 30. ")  # of 34, 17, 31, 18
        assert counts(test) == [0, 0, 3, 1] and not (test.notice or pad.notice or misfit.notice)
        assert pad.throws.sequence("Group 1") == [0, 1]
    control(hand_in := lesson.show("hand-in"), "Your name").value = "Ana"
    press(hand_in, "Hand in")
    assert main(["answers", str(FOLDER)]) == 0
    said = capsys.readouterr().out
    assert said.count("34, 17, 31, 18") == said.count("Owls: 2 (3×), 3 (1×)") == 1


def test_counts_that_were_typed_in_a_release_become_the_tally():
    FOLDER.mkdir()
    old = (DATA / "formats/work-1-tally.json").read_bytes().replace(b"misfit.taps", b"gone")
    (FOLDER / "lesson-04.json").write_bytes(old)
    for _opening in range(2):
        _pad, test, misfit = views(restart(4))
        assert counts(test) == [34, 17, 31, 18]
        assert len(next(parts(misfit, murmel.TallyPad)).throws) == 100
