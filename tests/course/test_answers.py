import shutil
from pathlib import Path

import pytest

import murmel
from murmel import AnswerStore
from murmel.cli import main
from murmel.course.answers import AnswerFolder, Attempt, Paper, read_paper
from murmel.course.sheet import AnswerSheet
from tests.operating import control, press, restart, text_of, upload
from tests.places import DATA

SAMPLE = DATA / "formats" / "answers-1.json"
SAVED = Path("murmel-answers", "lesson-02.json")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(widget, typed):
    control(widget, "Your answer").value = typed
    press(widget, "Check")


def guess(lesson, option):
    widget = lesson.show("top")
    control(widget, "Your guess").value = option
    press(widget, "Lock in my guess")


def paper(pupil, *typed):
    return Paper(2, pupil, {"five": [Attempt(t, t) for t in typed]}).to_bytes()


def test_answers_survive_a_restart_and_a_guess_stays_locked():
    lesson = murmel.lesson(2)
    guess(lesson, "equal")
    check(lesson.show("five"), "2 out of 16")
    lesson = restart(2)
    assert control(lesson.show("five"), "Your answer").value == "2 out of 16"
    assert "✓" in text_of(lesson.show("five"))
    assert control(lesson.show("top"), "Lock in my guess").disabled
    reveal = lesson.show("top.result")
    press(reveal, "Guess A: show the result")
    assert "equally often</strong>" in text_of(reveal) and "3 pips</strong>" in text_of(reveal)


def test_a_message_stays_while_another_question_is_answered():
    lesson = murmel.lesson(2)
    unread = lesson.show("five")
    check(unread, "twelve-ish")
    message = unread.notice
    check(lesson.show("high"), "6/16")
    assert unread.notice == message != ""
    check(lesson.show("five"), "1/8")
    assert unread.notice == ""


def test_cells_run_twice_stay_in_step_and_keep_what_is_being_typed():
    first, other = murmel.lesson(2).show("five"), murmel.lesson(2).show("high")
    control(other, "Your answer").value = "6/"
    check(murmel.lesson(2).show("five"), "1/7")
    assert "Count cells, not sums" in text_of(first)
    assert control(other, "Your answer").value == "6/"


def test_what_cannot_be_read_is_not_an_attempt():
    widget = murmel.lesson(2).show("five")
    check(widget, "<b>lots</b>")
    assert "cannot be read" in widget.notice and read_paper(SAVED.read_bytes(), "").answers == {}


@pytest.mark.parametrize("damage", [b'{"format": 1, "les', b"[]", b'{"format": 4}', b"\xff\x00"])
def test_a_damaged_file_is_reported_and_kept(damage):
    SAVED.parent.mkdir()
    SAVED.write_bytes(damage)
    lesson = murmel.lesson(2)
    assert "lesson-02.json" in lesson.show("name").notice
    check(lesson.show("five"), "1/8")
    assert SAVED.read_bytes() == damage and "✓" in text_of(restart(2).show("five"))


def test_a_file_that_breaks_during_the_lesson_loses_no_answer():
    lesson = murmel.lesson(2)
    widget = lesson.show("five")
    check(lesson.show("high"), "6/16")
    SAVED.write_bytes(b"{")
    check(widget, "1/8")
    assert "✓" in text_of(widget) and "not saved" in widget.notice
    press(lesson.show("hand-in"), "Start afresh")
    assert widget.notice == "" and "✓" not in text_of(widget) and SAVED.read_bytes() == b"{"
    lesson = restart(2)
    assert "✓" in text_of(lesson.show("five")) and "✓" in text_of(lesson.show("high"))


def test_handing_in_twice_overwrites_nothing_and_counts_once(capsys):
    lesson = murmel.lesson(2)
    hand_in = lesson.show("hand-in")
    press(hand_in, "Hand in")
    assert "name first" in hand_in.notice
    control(hand_in, "Your name").value = "../Group 7"
    for typed in ("1/7", "1/8"):
        check(lesson.show("five"), typed)
        press(hand_in, "Hand in")
    assert len(list(SAVED.parent.glob("lesson-02-by-Group-7*.json"))) == 2
    assert main(["answers", str(SAVED.parent)]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "Question 1 1 0 1 1/7" in said and "handed in twice" in said


def test_the_table_names_the_commonest_mistake(tmp_path, capsys):
    shutil.copy(SAMPLE, tmp_path)
    files = {"b": paper("B", "1/7", "1/16"), "c": paper("C", "1/8"), "d": paper("C", "1/2")}
    files |= {"broken": b"{", "odd": paper("E\x1b[2J", "1e999999999")}
    for name, content in files.items():
        (tmp_path / f"{name}.json").write_bytes(content)
    assert main(["answers", "."]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "Question 1 4 1 2 1/7 ≈ 14.3% (2×)" in said
    assert "Group 1 1/5 0/5 1/5 0" in said and "Some sums have more cells." in said
    assert "broken.json is damaged" in said and "odd.json has answers that fit no" in said
    assert "\x1b" not in said


def test_handing_in_does_not_ask_for_the_extra_question():
    store = AnswerStore()
    for name in ("top", "lead", "five", "high", "doublet", "wands", "coins"):
        store.add(2, name, Attempt("3", "3"))
    assert "Not answered yet: Question 7." in text_of(murmel.lesson(2, store=store).show("hand-in"))
    store.add(2, "exit", Attempt("Because.", "Because."))
    assert "all the main questions" in text_of(murmel.lesson(2, store=store).show("hand-in"))


def test_extra_questions_are_counted_apart(tmp_path, capsys):
    answers = {"five": [Attempt("1/8", "1/8")], "dice": [Attempt("1/6", "1/6")]}
    (tmp_path / "a.json").write_bytes(Paper(2, "A", answers).to_bytes())
    assert main(["answers", "."]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "Question 6 (extra) 1 1 1" in said and "A 1/5 1/5 1/5 1" in said


def test_a_folder_without_answers_is_an_error(capsys):
    assert main(["answers", "."]) == main(["answers", "nowhere"]) == 1
    assert "There is no folder" in capsys.readouterr().err


def test_a_folder_that_the_system_refuses_is_an_error(capsys):
    assert main(["answers", "x" * 300]) == 1
    assert "There is no folder" in capsys.readouterr().err


def test_a_lesson_goes_on_when_its_answers_are_out_of_reach(monkeypatch):
    def shut(path, **options):
        raise PermissionError(13, "Permission denied")

    store = AnswerFolder(SAVED.parent)
    store.add(2, "top", Attempt("3", "3"))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "stat", shut)
        patch.setattr(Path, "open", lambda path, *mode: shut(path))
        sheet = AnswerSheet(2, store)
        sheet.add("five", Attempt("1/8", "1/8"))
    assert "(Permission denied)" in sheet.trouble and "not saved" in sheet.trouble
    sheet.refresh()
    assert store.load(2)["five"] == [Attempt("1/8", "1/8")]


def test_the_teachers_widget_keeps_names_as_text():
    widget = murmel.lesson(2).show("class")
    upload(widget, "Choose the pupils' files", {"a.json": paper("<i>A</i>", "1/7")})
    assert "&lt;i&gt;A" in text_of(widget) and "1/7" in text_of(widget)


def test_another_store_pools_the_guesses_and_no_file_is_written(tmp_path):
    class Pooling(AnswerStore):
        def pooled(self, lesson, question):
            return ["3", "equal", "3"]

    store = Pooling()
    guess(murmel.lesson(2, store=store, files=False), "6")
    reveal = murmel.lesson(2, store=store, files=False).show("top.result")
    press(reveal, "Guess A: show the result")
    assert "3 pips (2×)" in text_of(reveal) and list(tmp_path.iterdir()) == []


def test_unknown_lessons_and_names_say_what_would_be_right():
    with pytest.raises(murmel.MurmelError, match="from 1 to"):
        murmel.lesson(99)
    with pytest.raises(murmel.MurmelError, match="Did you mean 'table'"):
        murmel.lesson(2).show("tabel")
