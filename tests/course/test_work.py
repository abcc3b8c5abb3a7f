"""Whatever a pupil enters is kept, is handed in, and reaches no other pupil."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import ipywidgets
import pytest

import murmel
from murmel.cli import main
from murmel.course.answers import read_paper
from murmel.course.source import lesson_paths, source_of
from tests.course.test_every_lesson import operate
from tests.operating import answer, control, parts, press, restart, text_of, upload
from tests.places import DATA

FOLDER = Path("murmel-answers")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def handed_in(lesson, capsys, name="Ana"):
    hand_in = lesson.show("hand-in")
    control(hand_in, "Your name").value = name
    press(hand_in, "Hand in")
    assert main(["answers", str(FOLDER)]) == 0
    return capsys.readouterr().out


def test_typed_counts_taps_and_pasted_throws_are_kept_and_handed_in(capsys):
    lesson = murmel.lesson(4)
    test, throws = lesson.show("test"), lesson.show("misfit")
    for pips, count in enumerate([34, 17, 31, 18]):
        control(test, f"Face {pips}").value = count
    for face in "2232":
        press(next(parts(throws, murmel.TallyPad)), face)
    control(throws, "Throws").value = "0 35\n1 15\n2 30\n3 20"
    press(throws, "Read the text")
    press(throws, "Yes, read it so")

    lesson = restart(4)
    test, throws = lesson.show("test"), lesson.show("misfit")
    assert [control(test, f"Face {pips}").value for pips in range(4)] == [34, 17, 34, 19]
    assert "104 throws counted. Last: 2, 2, 3, 2" in text_of(throws)
    assert throws.throws.counts() == {0: 35, 1: 15, 2: 30, 3: 20}
    assert control(throws, "Throws").value.startswith("0 35")
    said = handed_in(lesson, capsys)
    assert "34, 17, 31, 18" in said and "2 (3×), 3 (1×)" in said and "0 (35×)" in said


def test_a_game_goes_on_where_it_was():
    game = murmel.lesson(1).show("game")
    for _step in range(9):
        press(game, "Next")
    again = restart(1).show("game")
    assert (again.game.moves, again.narration) == (game.game.moves, game.narration)
    press(game := murmel.lesson(1).show("game"), "Next")
    assert game.narration != again.narration


def test_what_is_typed_but_not_sent_is_kept_and_an_open_answer_needs_no_button(capsys):
    lesson = murmel.lesson(2)
    control(lesson.show("five"), "Your answer").value = "2/"
    control(lesson.show("top"), "Your guess").value = "4"
    control(lesson.show("exit"), "Your answer").value = "First line.\nSecond line."
    lesson = restart(2)
    assert control(lesson.show("five"), "Your answer").value == "2/"
    assert control(lesson.show("top"), "Your guess").value == "4"
    assert not control(lesson.show("top"), "Lock in my guess").disabled
    said = handed_in(lesson, capsys)
    assert re.search(r"Ana +First line.\n +Second line.", said)
    assert re.search(r"Question 1, not sent +2/", said)
    table = lesson.show("class")
    (file,) = FOLDER.glob("*-by-*")
    upload(table, "Choose the pupils' files", {file.name: file.read_bytes()})
    assert 'left; white-space: pre-wrap">First line.\nSecond line.</td>' in text_of(table)


@pytest.mark.parametrize(
    ("number", "view", "name", "kept", "label", "value"),
    [
        (1, "game", "game", '{"game": "{}"}', "Next", None),
        (1, "phase", "phase.phase", '"an option that is gone"', "Your guess", "trade"),
        (4, "test", "test", "[0, 1e999, 2, 3, 4]", "Face 0", 5),
        (4, "tally", "tally.tapped", "cut o", "2", None),
        (11, "workshop", "workshop", '"format = 99"', "B1 weight", "2"),
    ],
)
def test_work_that_cannot_be_put_back_is_told_of_and_stays(
    capsys, number, view, name, kept, label, value
):
    old = {"typed": "my old work", "value": kept}
    paper = {"format": 2, "lesson": number, "pupil": "", "answers": {}, "work": {name: old}}
    FOLDER.mkdir()
    (file := FOLDER / f"lesson-{number:02}.json").write_text(json.dumps(paper), encoding="utf-8")
    restart(number).show(view)  # looking twice makes no second copy
    lesson = restart(number)
    widget = lesson.show(view)
    if value is None:
        press(widget, label)
    else:
        control(widget, label).value = value
    assert "could not be put back" in widget.notice and "could not be put back" in text_of(widget)
    work = json.loads(file.read_bytes())["work"]
    assert work[name] != old and list(work.values()).count(old) == 1
    assert re.search("earlier +my old work", handed_in(lesson, capsys))
    assert "could not be put back" not in text_of(restart(number).show(view))


def test_a_reply_goes_when_its_entry_is_changed():
    widget = murmel.lesson(2).show("five")
    assert "✓" in answer(widget, "1/8")
    control(widget, "Your answer").value = "lots"
    assert "✓" not in text_of(widget) + text_of(murmel.lesson(2).show("five"))
    assert "✓" in answer(widget, "1/8")


def test_a_guess_of_more_than_all_pairs_is_sent_back():
    guess = murmel.lesson(2).show("lead")
    control(guess, "Your guess").value = "500"
    press(guess, "Lock in my guess")
    assert "more than 100" in guess.notice and not control(guess, "Your guess").disabled


def test_a_pupil_who_works_on_is_told_to_hand_in_again():
    lesson = murmel.lesson(2)
    hand_in = lesson.show("hand-in")
    control(lesson.show("name"), "Your name").value = "Ana"
    press(hand_in, "Hand in")
    assert "lesson-02-by-Ana.json" in hand_in.notice
    answer(lesson.show("five"), "1/8")
    assert "Hand in again" in hand_in.notice


@pytest.mark.parametrize("first", ["name", "five"])  # a notebook need not show "name"
def test_the_next_pupil_is_asked_and_gets_nothing_of_the_first(first):
    lesson = murmel.lesson(2)
    control(lesson.show("name"), "Your name").value = "<Ana>"
    answer(lesson.show("five"), "1/8")
    answer(lesson.show("top"), "3")

    lesson = restart(2, is_mine=False)
    top, five, guess = lesson.show(first), lesson.show("five"), lesson.show("top")
    assert "Whose work is this?" in text_of(top) and "at the top of the page" in text_of(five)
    assert "✓" not in text_of(top) + text_of(five) and control(guess, "Your guess").value is None
    answer(five, "1/7")

    lesson = restart(2, is_mine=False)
    top, five = lesson.show(first), lesson.show("five")
    earlier = control(top, "Earlier work")
    (ana,) = (path for label, path in earlier.options if label.startswith("<Ana> · "))
    assert len(earlier.options) == 2
    earlier.value = ana
    press(top, "This is mine: go on")
    assert "✓" in text_of(five) and control(lesson.show("hand-in"), "Your name").value == "<Ana>"


@pytest.mark.parametrize("is_one_pupil", [True, False])
def test_two_processes_in_one_folder_lose_no_answer(is_one_pupil):
    answer(murmel.lesson(2).show("high"), "6/16")
    script = f"""
import sys, murmel.files
from tests.operating import answer, restart
murmel.files.PATIENCE = 120
lesson = restart(2, {is_one_pupil})
lesson.show("name")
widget = lesson.show("five")
print(flush=True), input()
for n in range(100): answer(widget, f"{{n}}/{{sys.argv[1]}}")
"""
    start = f"import sys; sys.path.insert(0, {str(DATA.parents[1])!r})\n{script}"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    both = [subprocess.Popen([sys.executable, "-c", start, x], **pipes) for x in ("101", "103")]
    for process in both:
        process.stdout.readline()
    for process in both:
        process.stdin.write(b"\n")
        process.stdin.close()
    assert [process.wait() for process in both] == [0, 0]
    papers = [read_paper(path.read_bytes(), "") for path in FOLDER.glob("*.json")]
    stored = sorted(len(paper.answers.get("five", [])) for paper in papers)
    assert stored == ([200] if is_one_pupil else [0, 100, 100])


def state(widget):
    kinds = (ipywidgets.Text, ipywidgets.Textarea, ipywidgets.IntText, ipywidgets.Checkbox)
    return [part.value for part in parts(widget, kinds)], text_of(widget)


@pytest.mark.parametrize("number", [4, 6])
def test_start_afresh_leaves_nothing_of_the_last_pupil(number):
    lesson, source = murmel.lesson(number), source_of(number)
    shown = {name: lesson.show(name) for name in ("name", *source.cards, *source.views)}
    before = {name: state(widget) for name, widget in shown.items()}
    for widget in shown.values():
        for box in parts(widget, ipywidgets.Text | ipywidgets.Textarea):
            box.value = "3"
        operate(widget)
    assert "<figcaption>" in text_of(shown["tree" if number == 6 else "fair_class"])
    assert sum(state(widget) != before[name] for name, widget in shown.items()) > 10
    kept = {path: path.read_bytes() for path in FOLDER.glob("*.json")}
    press(lesson.show("hand-in"), "Start afresh")
    for name in shown.keys() - {"name"}:
        assert state(shown[name]) == before[name], name
    assert control(shown["name"], "Your name").value == ""
    assert kept and kept == {path: path.read_bytes() for path in FOLDER.glob("*.json")}


def test_another_one_has_other_numbers_which_are_kept_with_its_answer(capsys):
    lesson = murmel.lesson(6)
    shots = lesson.show("shots")
    press(shots, "Another one like this")
    p = int(re.search(r"scores with (\d+)%", text_of(shots))[1])
    practice = list(parts(shots, murmel.widgets.panel.Panel))[-1]
    assert p != 40 and "✗" in answer(practice, "64%")
    assert f"{(100 - p) / 100:g} × " in answer(practice, f"{10_000 - (100 - p) ** 2}/10000")
    assert "✓" in answer(shots, "64%")
    (file,) = FOLDER.glob("*.json")
    numbered, own = json.loads(file.read_bytes())["answers"]
    assert own == "shots" and eval(numbered.removeprefix("shots+(p=")[:-1]) == p / 100
    lesson = restart(6)
    assert f"scores with {p}%" in text_of(lesson.show("shots"))
    assert "Ana 1/4 1/4 1/4 0 1/1" in " ".join(handed_in(lesson, capsys).split())


def test_numbers_that_a_pupil_wrote_into_the_file_cannot_stall_the_teacher(capsys):
    tries = [{"typed": "1", "value": "1"}]
    keys = ["four+(n=99999999999)", "four+(n=__import__)", "four+(m=5)", "four+(n=-1/3)"]
    paper = {"format": 2, "lesson": 6, "pupil": "Eve", "answers": dict.fromkeys(keys, tries)}
    Path("eve.json").write_text(json.dumps(paper), encoding="utf-8")
    assert main(["answers", "."]) == 0
    assert "fit no question" in capsys.readouterr().out


def test_both_formats_open_whole(capsys):
    for sample in (DATA / "formats").glob("answers-*.json"):
        shutil.copy(sample, ".")
    assert main(["answers", "."]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "Group 1 1/5 0/5 1/5 0" in said and "fit no question" not in said
    assert "Group 2 1/5 1/5 1/5 0 1/1" in said and "Our stick: 34, 17, 31, 18" in said


def test_work_in_format_1_goes_on():
    FOLDER.mkdir()
    old = (DATA / "formats" / "answers-1.json").read_bytes().replace(b"Group 1", b"")
    (FOLDER / "lesson-02.json").write_bytes(old)
    lesson = restart(2)
    assert "✓" in text_of(lesson.show("five")) and "✓" in answer(lesson.show("high"), "3/8")
    assert len(read_paper((FOLDER / "lesson-02.json").read_bytes(), "").answers) == 4


@pytest.mark.parametrize("number", lesson_paths())
def test_a_lesson_says_once_that_the_board_is_ours_and_writes_nothing_by_opening(number):
    lesson, source = murmel.lesson(number), source_of(number)
    sent = [str(x.get_state()) for name in source.views for x in parts(lesson.show(name))]
    assert (
        "reconstruction"
        not in "".join(sent)
        + source.picture(source.opening.text.split("](")[1].split(")")[0]).decode()
    )
    assert not FOLDER.exists()
