"""A served class's answers after the lesson: the grid, one group's term, and the gradebook."""

import csv
import io

import pytest

from murmel.cli import main
from murmel.course.answers import Entry
from murmel.course.source import source_of
from murmel.course.views.questions import Exercise, Prediction
from murmel.serve.room import pooling
from murmel.serve.room.group_pages import GroupLesson
from murmel.serve.room.menu import pupils_views
from murmel.serve.room.teacher import TeacherView
from tests.course.authoring import edit, write
from tests.operating import answer, control, downloads, parts, press, table_of, text_of
from tests.serve.room.groups import group_of


def page(room, nickname, lesson):
    return GroupLesson(room, group_of(room.file, nickname), source_of(lesson))


def answers_tab(room):
    press(teacher := TeacherView(room), "Answers")
    return teacher


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    question = "### Question: legs\n\nHow many legs?\n\n- Answer: 20\n- Solution: Four each."
    return write("# Legs", question, "### Guess: apples\n\nHow many?\n\n- Answer: 8", format=2)


def test_the_grid_stays_true_after_a_question_is_changed(room, mine):
    for name, typed in (("Foxes", "20"), ("Owls", "24")):
        answer(next(parts(page(room, name, mine), Exercise)), typed)
    edit("Answer: 20", "Answer: 24")
    room.views = pupils_views([source_of(mine)])
    rows = table_of(answers_tab(room))
    assert ["Foxes", "✓†", "", ""] in rows and ["Owls", "✗1†", "", ""] in rows
    owls = page(room, "Owls", mine)
    assert "Four each" not in text_of(owls)
    assert "Four each" in answer(next(parts(owls, Exercise)), "24")
    assert ["Owls", "✓", "", ""] in table_of(answers_tab(room))


def test_a_changed_guess_has_no_guesses_and_is_not_revealed(room, mine):
    def asked():
        return pooling.Asked.of(source := source_of(mine), source.cards["apples"])

    answer(next(parts(page(room, "Foxes", mine), Prediction)), "5")
    pooling.reveal(room.file, asked(), [pooling.EXACT])
    assert list(pooling.guesses(room.file, asked()).values()) == ["5"]
    edit("How many?", "How few?")
    assert not pooling.guesses(room.file, asked())
    assert not pooling.reveal_of(room.file, asked()).shown
    answer(next(parts(page(room, "Foxes", mine), Prediction)), "6")
    assert list(pooling.guesses(room.file, asked()).values()) == ["6"]


def test_the_button_and_the_command_give_one_gradebook(room, tmp_path, capsys):
    answer(next(parts(page(room, "Foxes", 2), Exercise)), "1/8")
    answer(next(parts(page(room, "Foxes", 6), Exercise)), "0.999")
    answer(next(parts(page(room, "Pranks", 2), Exercise)), "1/8")
    room.file.leave_out(group_of(room.file, "Pranks").id)
    room.file.add_group("Absent")
    teacher = answers_tab(room)
    control(teacher, "Answers of").label = "Foxes"
    term = [row for row in table_of(teacher) if row[0].startswith("Lesson ")]
    assert [(row[0][:8], row[1], row[3][0]) for row in term] == [
        ("Lesson 2", "1\u00a0✓", "1"),
        ("Lesson 6", "1\u00a0✗1", "0"),
    ]
    control(teacher, "Hide names").value = True
    files = downloads(teacher)
    press(teacher, "Save all points (CSV)")
    (content,) = files.values()
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert [(x[0], x[1], x[4]) for x in rows[1:]] == [("Absent", "", ""), ("Foxes", "1", "0")]

    assert main(["answers", str(room.file.path.parent), "--csv", str(tmp_path / "7b.csv")]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "Foxes 1/5 1/5 1/5" in said and "Pranks is left out" in said
    assert (tmp_path / "7b.csv").read_bytes() == content


def test_a_class_without_answers_is_not_told_to_hand_in_files(room, capsys):
    group_of(room.file, "Foxes")
    assert main(["answers", str(room.file.path.parent)]) == 1
    assert "No group of this class has answered" in capsys.readouterr().err


def test_a_merge_hides_no_text_and_its_undoing_gives_each_its_own(room):
    bears, lynxes = (
        pooling.GroupAnswers(room.file, group_of(room.file, x)) for x in ("Bears", "Lynxes")
    )
    bears.keep_work(1, "exit.exit", Entry("Bears' words"))
    lynxes.keep_work(1, "exit.exit", Entry("Lynxes' words"))
    room.file.merge(2, 1)
    room.send("lesson-1")
    shown = text_of(answers_tab(room))
    assert "Bears&#x27; words" in shown and "Lynxes&#x27; words" in shown
    bears.keep_work(1, "exit.exit", Entry(bears.load_work(1)["exit.exit"].typed + "."))
    room.file.separate(1)
    texts = [[entry.typed for entry in x.load_work(1).values()] for x in (bears, lynxes)]
    assert texts == [["Bears' words."], ["Lynxes' words"]]


def test_work_in_a_lesson_that_is_not_served_today_is_named(room, mine):
    answer(next(parts(page(room, "Foxes", mine), Exercise)), "20")
    control(teacher := answers_tab(room), "Answers of").label = "Foxes"
    assert "also worked in mine" in text_of(teacher)
