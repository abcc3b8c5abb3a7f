"""The teacher's view and the groups' pages, on one class file."""

import re
from html import unescape

import ipywidgets
import pytest

import murmel
from murmel.course.answers import Attempt
from murmel.course.source import source_of
from murmel.course.views.questions import Exercise
from murmel.serve.room import class_chart, live, taps
from murmel.serve.room.class_chart import ClassChart
from murmel.serve.room.group_pages import GroupLesson, GroupPad
from murmel.serve.room.pooling import GroupAnswers
from murmel.serve.room.teacher import TeacherView
from tests.operating import answer, control, downloads, parts, press, text_of
from tests.serve.room.groups import group_of


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(live, "DOUBLE_CLICK", 0)
    monkeypatch.setattr(class_chart, "REST", 1e-9)


@pytest.fixture
def teacher(room):
    view = TeacherView(room)
    press(view, "Guess and throw")
    return view


def pad_of(room, nickname, throws="", guess=None):
    pad = GroupPad(room, group_of(room.file, nickname))
    if guess:
        control(pad, "Your guess").value = guess
        press(pad, "Lock in my guess")
    for pips in throws:
        press(pad, pips)
    return pad


def lesson_of(room, nickname, number):
    return GroupLesson(room, group_of(room.file, nickname), source_of(number))


def seen(page):
    page.look()
    return unescape(text_of(page))


def class_chart_of(page, place=0):
    page.look()
    return list(parts(page, ClassChart))[place]


def heights(page, frame=-1):
    return [bar.get_height() for bar in class_chart_of(page).figure.axes[frame].patches]


def guesses(page, place=0):
    axes = class_chart_of(page, place).figure.axes[0]
    labels = [label.get_text() for label in axes.get_yticklabels()]
    return {x: bar.get_width() for x, bar in zip(labels, axes.patches, strict=True)}


def reveal(teacher, *layers):
    for layer in layers:
        control(teacher, layer).value = True


def choose(teacher, menu, label):
    teacher.look()
    box = control(teacher, menu)
    box.index = next(n for n, (text, _value) in enumerate(box.options) if label in text)


def grid(teacher):
    press(teacher, "Answers")
    table = re.search('class="murmel-grid">(.*?)</table>', text_of(teacher))[1]
    rows = [re.findall("<t[hd](?: [^>]*)?>(.*?)</t[hd]>", row) for row in table.split("</tr>")[:-1]]
    return {name: cells for name, *cells in rows}


def test_guess_throw_and_reveal_appear_as_the_teacher_chooses_on_the_tablets_too(room, teacher):
    pad_of(room, "Owls", "633", guess="6")
    pad_of(room, "Mice", guess="alike")
    pad = pad_of(room, "Foxes", "33310", guess="6")
    assert "3 groups have guessed. 8 throws, in 2 groups." in seen(teacher)
    assert class_chart_of(teacher).value == class_chart_of(pad).value == ""
    assert "3/16" not in seen(pad) + seen(teacher)

    reveal(teacher, "Guesses")
    assert heights(teacher) == heights(pad) == [0, 0, 0, 0, 0, 0, 2, 1]
    reveal(teacher, "Our throws")
    assert heights(teacher) == heights(pad) == [1, 1, 0, 5, 0, 0, 1]
    assert heights(pad, frame=0) == [0, 0, 0, 0, 0, 0, 2, 1]
    assert "3/16" not in seen(pad) and not class_chart_of(pad).figure.axes[-1].collections
    reveal(teacher, "Exact answer")
    (marks,) = class_chart_of(pad).figure.axes[-1].collections
    assert [x[0][1] for x in marks.get_segments()] == [0.5, 1, 1.5, 2, 1.5, 1, 0.5]
    assert class_chart_of(pad).summary.endswith("Most often so far: 3. The result: 3.")
    reveal(teacher, "Simulation")
    assert heights(pad)[:7] == [n / 8 for n in (1, 1, 0, 5, 0, 0, 1)]
    assert heights(pad)[7:] == pytest.approx([n / 16 for n in (1, 2, 3, 4, 3, 2, 1)], abs=0.006)
    press(pad, "0")
    assert "9 throws, in 2 groups" in class_chart_of(teacher).summary


@pytest.mark.parametrize("layer", ["Exact answer", "Simulation"])
def test_a_guess_does_not_count_after_the_answer_even_if_that_is_hidden_again(room, teacher, layer):
    pad_of(room, "Foxes", guess="6")
    late = pad_of(room, "Owls")
    reveal(teacher, "Guesses", layer)
    control(teacher, layer).value = False
    control(late, "Your guess").value = "3"
    press(late, "Lock in my guess")  # its tablet has not heard of the reveal yet
    assert "Guessing is over" in seen(late) and control(late, "Your guess").disabled
    assert class_chart_of(teacher).summary == "1 group has guessed."


def test_a_lessons_guesses_share_bars_and_a_late_one_does_not_count(room, teacher):
    def guess(number):
        store = GroupAnswers(room.file, group_of(room.file, f"Table {number}"))
        store.add(2, "lead", Attempt(str(number), str(number)))

    for number in range(5, 101, 5):
        guess(number)
    lesson = lesson_of(room, "Table 5", 2)
    choose(teacher, "Show", "Lesson 2 · Guess B")
    assert "20 groups have guessed" in seen(teacher) and "100 pairs of pupils" in seen(teacher)
    reveal(teacher, "Guesses")
    assert len(guesses(teacher)) == 12 and sum(guesses(teacher).values()) == 20
    assert "46" not in guesses(teacher) and guesses(lesson, 1) == guesses(teacher)
    reveal(teacher, "Exact answer")
    guess(46)
    assert guesses(teacher)["46"] == 0 and sum(guesses(teacher).values()) == 20
    assert class_chart_of(lesson, 1).summary.endswith("The result: 46")


def test_a_group_is_left_out_of_chart_test_and_export_and_comes_back(room, teacher):
    pad_of(room, "=Foxes", "34")
    pad_of(room, "Jokers", "666")
    reveal(teacher, "Our throws")
    press(teacher, "Test the throws")
    assert "5 throws" in seen(teacher)
    press(teacher, "Groups")
    control(teacher, "Jokers (3 throws)").value = False
    press(teacher, "Guess and throw")
    assert heights(teacher) == [0, 0, 0, 1, 1, 0, 0] and "5 throws" not in seen(teacher)
    files = downloads(teacher)
    press(teacher, "Export CSV")
    press(teacher, "Export xlsx")
    assert [murmel.read_throws(file).counts() for file in files.values()] == [{3: 1, 4: 1}] * 2
    assert f"round-1-{room.file.round().day}-sum.csv" in files
    control(teacher, "Jokers (3 throws)").value = True
    assert heights(teacher) == [0, 0, 0, 1, 1, 0, 3]


def test_new_throws_mark_the_test_as_stale_and_a_new_round_puts_it_away(room, teacher):
    pad, stale = pad_of(room, "Foxes", "34"), "The throws have changed since this test"
    press(teacher, "Test the throws")
    assert stale not in seen(teacher)
    press(pad, "Undo")
    press(pad, "5")  # as many as before
    assert stale in seen(teacher)
    press(teacher, "Test the throws")
    assert stale not in seen(teacher)
    (test,) = (x for x in parts(teacher) if type(x).__name__ == "_Test")
    assert test.layout.display != "none"
    press(teacher, "Start a new round")
    assert test.layout.display == "none"


def test_a_new_round_empties_the_pads_and_keeps_the_old_one(room, teacher):
    pad = pad_of(room, "Foxes", "34", guess="3")
    reveal(teacher, "Our throws", "Guesses")
    control(teacher, "In the next round we throw").value = "both"
    press(teacher, "Start a new round")
    assert "Round 2" in seen(pad) and "0 throws counted" in seen(pad)
    assert "0 groups have guessed" in seen(teacher) and not control(pad, "Your guess").disabled
    assert class_chart_of(teacher).value == class_chart_of(pad).value == ""
    press(pad, "0 + 1")
    reveal(teacher, "Our throws")
    assert heights(teacher) == [0, 1] + [0] * 14
    choose(teacher, "Show", "Round 1")
    assert heights(teacher) == [0, 0, 0, 1, 1, 0, 0]


def test_a_double_click_starts_one_round(room, teacher, monkeypatch):
    monkeypatch.setattr(live, "DOUBLE_CLICK", 1000)
    teacher = TeacherView(room)
    press(teacher, "Start a new round")
    press(teacher, "Start a new round")
    assert len(room.file.rounds()) == 2


def test_no_pupil_turns_the_projector(room, teacher):
    press(next(parts(lesson_of(room, "Foxes", 4), murmel.TallyPad)), "2")
    assert "0 throws. Also in this round, under “Show”: " in seen(teacher)
    answer(next(parts(lesson_of(room, "Foxes", 2), Exercise)), "1/8")
    choose(teacher, "Show", "Lesson 2 · Guess B")
    answer(next(parts(lesson_of(room, "Owls", 6), Exercise)), "1/8")
    assert "100 pairs of pupils" in seen(teacher)


def test_the_exact_answer_opens_the_pages_that_show_it_until_the_next_round(room, teacher):
    reveal(teacher, "Guesses", "Our throws")
    assert room.closed() == ["sticks", "table"]
    room.send("table")
    assert room.closed() == ["sticks"]
    room.send("tally")
    assert "Stick charts, Table of throws and the lessons" in seen(teacher)
    assert {"lesson-2", "lesson-5"} < set(room.closed())
    reveal(teacher, "Exact answer")
    assert room.closed() == []
    press(teacher, "Start a new round")
    assert "sticks" in room.closed()


def test_a_lessons_pad_follows_the_round_and_the_projector_follows_the_lesson(room, teacher):
    room.send("lesson-4")
    lesson = lesson_of(room, "Foxes", 4)
    pad = next(parts(lesson, murmel.TallyPad))
    press(pad, "2")
    assert "1 throw counted. Last: 2" in seen(lesson_of(room, "Foxes", 4))
    assert "1 throw, in 1 group" in seen(teacher)
    press(teacher, "Start a new round")
    assert "0 throws counted" in seen(lesson)
    press(pad, "3")
    teacher.look()
    reveal(teacher, "Our throws")
    assert heights(teacher) == [0, 0, 0, 1]
    assert any(
        "Most often so far: 3" in x.summary for x in parts(lesson.look() or lesson, ClassChart)
    )


def test_two_tablets_of_one_group_show_one_tally_and_the_same_answers(room):
    first = pad_of(room, "Foxes", "1")
    pad_of(room, "Foxes", "2", guess="4")
    assert "2 throws counted. Last: 1, 2" in seen(first)
    assert control(first, "Your guess").value == "4"
    first, second, others = (lesson_of(room, x, 2) for x in ("Foxes", "Foxes", "Owls"))
    answer(next(parts(first, Exercise)), "1/8")
    assert "Right!" in seen(second) and "Right!" not in seen(others)
    assert "Right!" in seen(lesson_of(room, "Foxes", 2))


def test_the_grid_shows_who_is_stuck_where_and_who_has_no_answer_yet(room, teacher):
    group_of(room.file, "Absent")
    room.seats.take("tablet", "game", group_of(room.file, "Late").id)
    for name, tries in {"<b>Foxes": (["1/8"], ["1/2", "1/4"]), "Owls": (["1/7", "1/8"],)}.items():
        lesson = lesson_of(room, name, 2)
        for exercise, given in zip(parts(lesson, Exercise), tries, strict=False):
            for typed in given:
                answer(exercise, typed)
    GroupAnswers(room.file, group_of(room.file, "Owls")).add(
        2, "exit", Attempt("<i>Cells", "<i>Cells")
    )
    assert {name: " ".join(cells).split() for name, cells in grid(teacher).items()} == {
        "Group": ["A", "B", "1", "2", "3", "4", "5", "6*", "7", "Practice", "right"],
        "&lt;b&gt;Foxes": ["✓", "✗2"],
        "Owls": ["✓2", "●"],
        "Late": ["no", "answer", "yet"],
        "Absent": ["no", "answer", "yet,", "and", "is", "not", "in"],
    }
    assert grid(teacher)["&lt;b&gt;Foxes"][2:5] == ["✓", "✗2", ""]
    assert "What is the chance of throwing exactly 5 pips?" in seen(teacher)
    assert "&lt;i&gt;Cells" in text_of(teacher) and "Commonest mistakes: 1/7" in seen(teacher)


def test_hidden_names_are_on_no_tab(room, teacher):
    pad_of(room, "Foxes", "34")
    pad_of(room, "Owls", "56")
    room.seats.take("tablet", "tally", 1)
    press(teacher, "Test the throws")
    tabs = ["Start", "Guess and throw", "Answers", "Groups"]

    def everything():
        for tab in tabs:
            press(teacher, tab)
        boxes = [x.description for x in parts(teacher, ipywidgets.Checkbox)]
        return f"{seen(teacher)} {boxes} {[x.options for x in parts(teacher, ipywidgets.Dropdown)]}"

    assert "Foxes" in everything()
    control(teacher, "Hide names").value = True
    hidden = room.names()
    assert hidden[2] in everything() and not re.search("Foxes|Owls", everything())
    for n in range(9):
        room.file.add_group(f"Late {n}")
    assert hidden.items() < room.names().items()
    assert control(TeacherView(room), "Hide names").value  # also after a reload


def test_the_teacher_renames_merges_and_separates_groups(room, teacher):
    pad = pad_of(room, "Foxs", "1")
    pad_of(room, "Rude word", "23")
    press(teacher, "Groups")
    choose(teacher, "Group", "Rude word")
    control(teacher, "New nickname").value = "Foxes"
    press(teacher, "Rename")
    choose(teacher, "Group", "Foxs")
    choose(teacher, "Merge it into", "Foxes")
    press(teacher, "Merge")
    assert control(teacher, "Foxes (3 throws)") and "1 group has joined" in seen(teacher)
    assert "3 throws counted. Last: 1, 2, 3" in seen(pad)
    press(teacher, "Undo its merges")
    assert control(teacher, "Foxes (2 throws)") and "1 throw counted" in seen(pad)


def test_table_2_comes_before_table_10(room):
    for name in ("Table 10", "table 2", "Ants"):
        room.seats.take(name, "sticks", group_of(room.file, name).id)
    assert re.findall("<li>(.*?)</li>", seen(TeacherView(room))) == ["Ants", "table 2", "Table 10"]


def test_the_first_screen_shows_the_code_and_who_is_in_and_sends_them_on(room):
    teacher = TeacherView(room)
    group_of(room.file, "Absent")
    room.seats.take("first", "sticks", group_of(room.file, "Foxes").id)
    room.seats.take("second", "game")
    assert "1 group is in. 1 device has no nickname yet." in seen(teacher)
    assert "abcdefgh" in seen(teacher) and "Foxes" in seen(teacher)
    assert "Absent" not in seen(teacher)
    press(teacher, "Pause all screens")
    assert room.is_paused
    choose(teacher, "Today's lesson or page", "Lesson 4")
    choose(teacher, "Part", "Check yourself")
    press(teacher, "Send everyone there")
    assert (room.order.view, room.order.part, room.is_paused) == ("lesson-4", 5, False)
    assert "Foxes<small>Stick charts" in seen(teacher)  # it has not arrived yet


def test_a_full_disk_is_told_to_the_teacher_and_pupils_wait_for_it(room, teacher, caplog):
    file, lesson = room.file, lesson_of(room, "Foxes", 2)
    ticket = taps.ticket(file, group_of(file, "Foxes").id, file.round().number)
    many = [{"name": f"{n:064}", "ticket": ticket, "model": "sum", "label": "3"} for n in range(99)]
    file.ask("PRAGMA max_page_count = 1")  # it may not grow, which SQLite takes for a full disk
    with pytest.raises(murmel.MurmelError, match="cannot be saved") as refusal:
        taps.take(file, many)
    essay = next(parts(lesson, ipywidgets.Textarea))
    essay.value = "long " * 1000
    pupils_see = str(refusal.value) + " ".join(
        str(part.value) for part in parts(lesson) if hasattr(part, "value")
    )
    assert "Keep this page open" in pupils_see and "Hand in" not in pupils_see
    assert "teacher has your" not in pupils_see and str(file.path.parent) not in pupils_see
    for teacher_sees in (seen(teacher), caplog.text):
        assert f"{file.path} cannot be written" in teacher_sees and "disk is full" in teacher_sees

    file.ask("PRAGMA max_page_count = 10000")
    assert "cannot be saved" not in seen(lesson) and "disk is full" not in seen(teacher)
    assert next(parts(lesson_of(room, "Foxes", 2), ipywidgets.Textarea)).value == essay.value
