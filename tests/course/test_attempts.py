"""An attempt keeps its question, its verdict and its date, and work keeps its pupil."""

import json
import random
from datetime import date
from pathlib import Path

import pytest

import murmel
from murmel.cli import main
from murmel.course.answers import read_paper
from murmel.course.marks import version_of
from murmel.course.sheet import sheet_in
from murmel.course.source import NOTEBOOKS, source_of, unpacked
from murmel.course.views import lesson as lesson_view
from murmel.text import speaking
from tests.course.authoring import edit, hand_in, write
from tests.operating import answer, control, from_browser, press, restart, table_of, text_of, upload
from tests.places import DATA

CHANGED = "This question has changed since you answered it."
FOLDER = Path("murmel-answers")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def mine():
    question = "How many legs have 5 marmots?\n\n- Answer: 20\n- Solution: Four each.\n- Else: No."
    guess = "How many apples?\n\n- Answer: 8"
    return write(f"### Question: legs\n\n{question}", f"### Guess: apples\n\n{guess}", format=2)


def report(capsys, *options):
    capsys.readouterr()
    assert main(["answers", str(FOLDER), *options]) == 0
    return " ".join(capsys.readouterr().out.split())


def test_a_changed_answer_neither_opens_the_solution_nor_changes_an_old_verdict(mine, capsys):
    for name, typed in (("Ana", "20"), ("Ben", "24")):
        lesson = restart(mine, is_mine=False)
        lesson.show("name")
        answer(lesson.show("legs"), typed)
        hand_in(lesson, name)
    edit("5 marmots?\n\n- Answer: 20", "6 marmots?\n\n- Answer: 24")
    bens = restart(mine).show("legs")
    assert CHANGED in text_of(bens) and "Four each" not in text_of(bens)
    said = report(capsys, "--lesson", mine)
    assert "Ana 1/1 1/1 1/1" in said and "Ben 1/1 0/1 0/1" in said
    assert f"Ben How many legs have 5 marmots? 24 ✗ {date.today():%B} {date.today().day}," in said
    assert "Four each" in answer(bens, "24")


@pytest.mark.parametrize(
    "old, new, is_changed",
    [
        ("Answer: 20", "Answer: 21", True),
        ("legs have", "ears have", True),
        ("Answer: 20", "Answer: 20\n- Within: 2", True),
        ("Answer: 20", "Answer: 4 × 5\n- Points: 3", False),
        ("5 marmots?", "5  **Marmots**.", False),
        ("Else: No.", "Else: Count again.", False),
    ],
)
def test_only_what_is_asked_and_what_is_right_make_it_another_question(mine, old, new, is_changed):
    answer(murmel.lesson(mine).show("legs"), "20")
    edit(old, new)
    shown = text_of(restart(mine).show("legs"))
    assert (CHANGED in shown, "Right!" in shown) == (is_changed, not is_changed)


def test_new_words_for_the_same_answer_give_no_second_first_try(mine, capsys):
    question = murmel.lesson(mine).show("legs")
    answer(question, "10")
    answer(question, "20")
    edit("legs have", "paws have")
    lesson = restart(mine)
    answer(lesson.show("legs"), "20")
    hand_in(lesson, "Ana")
    assert "Ana 1/1 0/1 1/1" in report(capsys, "--lesson", mine)


def test_a_changed_guess_is_open_again_and_its_result_is_shut(mine):
    answer(murmel.lesson(mine).show("apples"), "5")
    edit("How many apples?", "How many flowers?")
    lesson = restart(mine)
    assert not control(lesson.show("apples"), "Lock in my guess").disabled
    assert control(lesson.show("apples.result"), "Guess A: show the result").disabled


def test_an_answer_to_a_question_that_was_taken_out_is_still_shown(mine, capsys):
    lesson = murmel.lesson(mine)
    answer(lesson.show("legs"), "20")
    hand_in(lesson, "Ana")
    edit("Question: legs", "Question: paws")
    assert "Ana How many legs have 5 marmots? 20 ✓" in report(capsys, "--lesson", mine)


@pytest.mark.parametrize(
    "lesson", [2, 13, NOTEBOOKS / "exercises.ipynb", *DATA.glob("formats/lesson-[12]*.json")]
)
def test_a_question_is_the_same_in_every_language_and_in_a_pupils_copy(lesson):
    found = []
    for code in ("en", "fr"):
        with speaking(code):
            source = source_of(lesson)
            copy = source if source.is_ours else unpacked(source.packed(False), "copy.ipynb")
            for x in (source, copy):
                found.append({name: version_of(x, card.own) for name, card in x.cards.items()})
    assert found[0] and all(versions == found[0] for versions in found)


def test_a_handed_in_file_does_not_tell_the_answer_and_an_edited_tick_is_named(mine, capsys):
    lesson = murmel.lesson(mine)
    answer(lesson.show("legs"), "7")
    hand_in(lesson, "Ana")
    (path,) = FOLDER.glob("*-by-*")
    (attempt,) = json.loads(path.read_bytes())["answers"]["legs"]
    assert "20" not in attempt["asked"] and "Check" not in report(capsys, "--lesson", mine)
    path.write_bytes(path.read_bytes().replace(b'"wrong"', b'"right"'))
    assert "a tick for a wrong answer, at Question 1" in report(capsys, "--lesson", mine)


def test_an_option_named_right_can_be_wrong():
    lines = "- Option left: Left\n- Option right: Right\n- Answer: left\n- If right: Look again."
    lesson = murmel.lesson(write(f"### Question: way\n\nWhich way?\n\n{lines}", format=2))
    assert "✗" in (said := answer(lesson.show("way"), "right")) and "Look again." in said


def test_format_3_opens(capsys):
    content = (DATA / "formats" / "answers-3.json").read_bytes()
    assert json.loads(read_paper(content, "").to_bytes()) == json.loads(content)
    FOLDER.mkdir()
    (FOLDER / "ana.json").write_bytes(content)
    said = report(capsys)
    assert "Question 1 1 0 1 1/7" in said and "†" not in said


def opening(monkeypatch, session, number=4, **metadata):
    """As an editor that has opened the notebook anew, on the same kernel."""
    request = {"header": {"session": session}, "metadata": metadata}
    monkeypatch.setattr(lesson_view, "running_request", request.get)
    monkeypatch.setattr(lesson_view, "running_cell_id", lambda: metadata.get("cellId"))
    return murmel.lesson(number)


def test_each_opening_asks_and_a_new_name_begins_new_work(monkeypatch):
    first = opening(monkeypatch, "a")
    control(first.show("name"), "Your name").value = "Ana"
    answer(first.show("referees"), "3")
    (anas,) = FOLDER.glob("*.json")
    before = anas.read_bytes()
    assert "Whose work" not in text_of(opening(monkeypatch, "a").show("name"))
    second = opening(monkeypatch, "b")
    asking, question = second.show("name"), second.show("referees")
    assert "Whose work is this?" in text_of(asking)
    control(asking, "Your name").value = "Ben"
    assert control(question, "Your answer").value == "" and anas.read_bytes() == before
    assert len(list(FOLDER.glob("*.json"))) == 2


def test_a_name_is_changed_only_as_a_correction():
    lesson = murmel.lesson(2)
    top, foot = lesson.show("name"), lesson.show("hand-in")
    control(top, "Your name").value = "Ann"
    answer(question := lesson.show("five"), "1/8")
    assert control(foot, "Your name").disabled
    control(foot, "Your name").value = "Ben"  # typed before the box was seen to be locked
    assert control(foot, "Your name").value == "Ann"
    press(foot, "Correct its spelling")
    control(foot, "Your name").value = "Anna"
    assert control(top, "Your name").value == "Anna" and "Right!" in text_of(question)
    press(top, "I am somebody else")
    assert control(foot, "Your name").value == "" and "Right!" not in text_of(question)
    assert "Anna" in control(top, "Earlier work").label


def test_work_that_is_only_in_memory_outlasts_an_opening():
    FOLDER.write_text("not a folder", encoding="utf-8")
    answer_widget = murmel.lesson(2).show("five")
    control(answer_widget, "Your answer").value = "1/8"
    press(answer_widget, "Check")
    assert sheet_in(FOLDER.absolute(), 2, "another").answers["five"][0].typed == "1/8"


def test_start_afresh_takes_the_last_class_off_the_projector():
    lesson = murmel.lesson(2)
    table = lesson.show("class")
    content = (DATA / "formats" / "answers-3.json").read_bytes()
    upload(table, "Choose the pupils' files", {"ana.json": content})
    assert "Ana" in text_of(table)
    press(lesson.show("hand-in"), "Start afresh")
    assert "Ana" not in text_of(table) and not table_of(table)


def test_code_is_kept_as_written_and_is_not_run_when_it_returns(monkeypatch, capsys):
    starter = next(x for x in source_of(10).cells if x.kind == "code")
    code = starter.text.replace("score = mine + others", "raise SystemExit  # <b>mine")
    lesson = opening(monkeypatch, "a", 10)
    from_browser(lesson.show("name"), **{starter.id: code, "no-such-cell": "x"})
    hand_in(lesson, "Ana")
    capsys.readouterr()
    assert main(["answers", str(FOLDER), "--lang", "en"]) == 0
    lines = capsys.readouterr().out.splitlines()
    column = next(x for x in lines if "def my_strategy" in x).index("def my_strategy")
    assert code in "\n".join(line[column:] for line in lines)

    lesson = opening(monkeypatch, "b", 10, cellId=starter.id, murmel_by_itself=True)
    arena = lesson.show("arena", "greedy")
    assert "Your code is back" not in text_of(arena)
    press(lesson.show("name"), "This is mine: go on")
    assert "Your code is back" in text_of(arena)
    assert control(arena, "Practice: the same 300 games").disabled


@pytest.mark.parametrize("code", ["fr", "de"])
def test_other_work_is_placed_by_the_lessons_own_heading(code, capsys):
    FOLDER.mkdir()
    (FOLDER / "a.json").write_bytes((DATA / "formats" / "answers-2.json").read_bytes())
    row = report(capsys, "--lang", code).rpartition("Group 2")[2]
    with speaking(code):
        text = " ".join(" ".join(cell.text for cell in source_of(4).cells).split())
    assert f"## {row.partition('Our stick')[0].strip()} " in text


def test_a_design_in_code_returns_with_its_test_and_cannot_be_tested_unrun(monkeypatch):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "20")
    cell = next(x.id for x in source_of(11).cells if '"bench"' in x.text)
    lesson = opening(monkeypatch, "a", 11)
    from_browser(lesson.show("name"), **{cell: "lesson.show('bench', murmel.Edition(lap=8))"})
    press(lesson.show("bench", murmel.Edition(lap=8)), "Test this design")
    lesson = opening(monkeypatch, "b", 11, cellId=cell, murmel_by_itself=True)
    press(lesson.show("name"), "This is mine: go on")
    bench = lesson.show("bench", murmel.Edition())
    assert "This test: lap of 8" in text_of(bench) and control(bench, "Test this design").disabled


def program(lesson):
    def throw():
        return random.randint(0, 3) + random.randint(0, 3)

    return lesson.show("throw", throw)


def test_in_two_tabs_a_program_is_marked_for_the_pupil_of_its_tab(monkeypatch):
    control(opening(monkeypatch, "a", 13).show("name"), "Your name").value = "Ana"
    shared = opening(monkeypatch, "b", 13)
    asking = shared.show("name")
    assert "First say whose work" in program(shared).notice
    control(asking, "Your name").value = "Ben"
    opening(monkeypatch, "a", 13)
    assert "Right!" in text_of(program(shared))
    papers = (read_paper(path.read_bytes(), "") for path in FOLDER.glob("*.json"))
    assert {x.work["name"].typed: list(x.answers) for x in papers} == {"Ana": ["throw"], "Ben": []}


def test_unsent_words_keep_their_question_and_other_numbers_are_a_change(capsys):
    legs = "### Question: legs\n\nLegs of {n}?\n\n- Number n: 5\n- Answer: 4n"
    lesson = murmel.lesson(mine := write(legs, "### Question: why\n\nWhy four?", format=2))
    answer(lesson.show("legs"), "20")
    control(lesson.show("why"), "Your answer").value = "To stand."
    hand_in(lesson, "Ana")
    edit("Why four?", "Why fur?")
    edit("n: 5", "n: 6")
    said = report(capsys, "--lesson", mine)
    assert "Ana Why four? To stand." in said and "Why fur?" not in said
    lesson = restart(mine)
    assert CHANGED in text_of(lesson.show("legs"))
    assert control(lesson.show("why"), "Your answer").value == "To stand."
