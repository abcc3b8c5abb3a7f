"""The teacher's view and the groups' pads, on one class file."""

from contextlib import closing

import pytest

import murmel
from murmel.course.answers import Attempt
from murmel.serve.room.class_file import ClassFile
from murmel.serve.room.group_pages import GroupPad, group_lesson
from murmel.serve.room.pooling import GroupAnswers
from murmel.serve.room.teacher import TeacherView
from tests.operating import chart, control, downloads, parts, press, text_of


@pytest.fixture
def file(tmp_path):
    with closing(ClassFile(tmp_path)) as opened:
        yield opened


@pytest.fixture
def teacher(file):
    return TeacherView(file, "http://127.0.0.1:8866/?token=abcdefgh")


def pad_of(file, nickname, throws=""):
    pad = GroupPad(file, file.join(nickname)[0])
    for pips in throws:
        press(pad, pips)
    return pad


def open_chart(teacher):
    teacher.look()
    tabs = teacher.children[0].children[0].children[-3:]
    (tab,) = (tab for tab in tabs if tab.layout.display != "none")
    return chart(tab)


def heights(teacher):
    return [bar.get_height() for bar in open_chart(teacher).figure.axes[0].patches]


def guesses(teacher):
    axes = open_chart(teacher).figure.axes[0]
    labels = [label.get_text() for label in axes.get_yticklabels()]
    return {x: bar.get_width() for x, bar in zip(labels, axes.patches, strict=True)}


def test_the_histogram_grows_against_the_exact_chances(file, teacher):
    assert open_chart(teacher).figure is None
    pad_of(file, "Foxes", "33310")
    assert heights(teacher) == [1, 1, 0, 3, 0, 0, 0]
    pad_of(file, "Owls", "633")
    assert heights(teacher) == [1, 1, 0, 5, 0, 0, 1]
    (marks,) = open_chart(teacher).figure.axes[0].collections
    assert [x[0][1] for x in marks.get_segments()] == [0.5, 1, 1.5, 2, 1.5, 1, 0.5]
    assert open_chart(teacher).summary == "8 throws, in 2 groups. Most often so far: 3."
    control(teacher, "Show the exact chances").value = False
    assert not open_chart(teacher).figure.axes[0].collections and "Expected" not in text_of(teacher)


def test_a_group_is_left_out_of_chart_and_export_and_comes_back(file, teacher):
    pad_of(file, "=Foxes", "34")
    pad_of(file, "Jokers", "666")
    teacher.look()
    control(teacher, "Jokers (3 throws)").value = False
    assert heights(teacher) == [0, 0, 0, 1, 1, 0, 0]
    files = downloads(teacher)
    for ending, label in (("csv", "Export CSV"), ("xlsx", "Export xlsx")):
        press(teacher, label)
        assert murmel.read_throws(files[f"round-1-sum.{ending}"]).counts() == {3: 1, 4: 1}
    control(teacher, "Jokers (3 throws)").value = True
    assert heights(teacher) == [0, 0, 0, 1, 1, 0, 3]


def test_a_new_round_empties_the_pads_and_keeps_the_old_one(file, teacher):
    pad = pad_of(file, "Foxes", "34")
    control(teacher, "In the next round we throw").value = "both"
    press(teacher, "Start a new round")
    pad.look()
    assert "Round 2" in text_of(pad) and "0 throws counted" in text_of(pad)
    press(pad, "0 + 1")
    assert heights(teacher) == [0, 1] + [0] * 14
    control(teacher, "Show").value = (1, "sum")
    assert heights(teacher) == [0, 0, 0, 1, 1, 0, 0]
    control(teacher, "In the next round we throw").value = "sum"
    press(teacher, "Start a new round")
    pad.look()
    assert "0 throws counted" in text_of(pad)


def test_two_tablets_of_one_group_show_one_tally(file):
    first = pad_of(file, "Foxes", "1")
    pad_of(file, "Foxes", "2")
    first.look()
    assert "2 throws counted. Last: 1, 2" in text_of(first)


def test_the_spread_of_guesses_comes_before_the_reveal(file, teacher):
    for nickname, guess in (("Foxes", "6"), ("Owls", "6"), ("Mice", "alike")):
        pad = pad_of(file, nickname)
        control(pad, "Your guess").value = guess
        press(pad, "Lock in my guess")
    assert control(pad_of(file, "Mice"), "Your guess").disabled
    press(teacher, "Guesses")
    assert guesses(teacher) == dict.fromkeys("012345", 0) | {"6": 2, "All equally often": 1}
    assert open_chart(teacher).summary == "3 groups have guessed."
    press(teacher, "Reveal the result")
    assert open_chart(teacher).summary.endswith("The result: 3")


def test_many_different_numbers_share_bars_and_none_is_lost(file, teacher):
    for guess in range(5, 101, 5):
        store = GroupAnswers(file, file.join(f"Table {guess}")[0])
        store.add(2, "lead", Attempt(str(guess), str(guess)))
    press(teacher, "Guesses")
    assert len(guesses(teacher)) == 12 and sum(guesses(teacher).values()) == 20
    assert "46" not in guesses(teacher)
    press(teacher, "Reveal the result")
    assert guesses(teacher)["46"] == 0 and open_chart(teacher).summary.endswith("The result: 46")


def test_a_lessons_answers_are_kept_for_the_group_and_reach_the_teacher(file, teacher):
    foxes, owls = file.join("<b>Foxes")[0], file.join("Owls")[0]
    lesson = group_lesson(file, foxes, 2)
    control(lesson, "Your answer").value = "1/8"
    press(lesson, "Check")
    assert "Right!" in text_of(group_lesson(file, foxes, 2))
    assert "Right!" not in text_of(group_lesson(file, owls, 2))
    press(teacher, "Answers")
    assert "&lt;b&gt;Foxes</th><td>1/" in text_of(teacher)


def test_a_lessons_own_pad_is_kept_and_pooled_too(file, teacher):
    foxes = file.join("Foxes")[0]
    press(next(parts(group_lesson(file, foxes, 4), murmel.TallyPad)), "2")
    assert "1 throw counted. Last: 2" in text_of(group_lesson(file, foxes, 4))
    teacher.look()
    control(teacher, "Show").value = (1, "stick")
    assert heights(teacher) == [0, 0, 1, 0]
