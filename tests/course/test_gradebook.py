"""The class's points as a spreadsheet."""

import csv
import io
from datetime import date
from pathlib import Path

import pytest

import murmel
from murmel.cli import main
from murmel.course.answers import Attempt, Paper
from tests.course.authoring import edit, hand_in, write
from tests.operating import answer, control, downloads, press, restart, upload


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rows_of(content, delimiter=","):
    assert content.startswith(b"\xef\xbb\xbf")
    text = io.StringIO(content.decode("utf-8-sig"), newline="")
    return list(csv.reader(text, delimiter=delimiter))


def gradebook(*options, delimiter=","):
    assert main(["answers", "murmel-answers", "--csv", "out.csv", "--overwrite", *options]) == 0
    return rows_of(Path("out.csv").read_bytes(), delimiter)


def work(lesson, name, **typed):
    opened = restart(lesson, is_mine=False)
    opened.show("name")
    for question, tries in typed.items():
        for text in tries:
            answer(opened.show(question), text)
    hand_in(opened, name)


@pytest.fixture
def quiz():
    return write(
        "# Quiz",
        "### Question: a\n\n2 + 2?\n\n- Answer: 4\n- Points: 1.5",
        "### Question: b\n\n3 + 3?\n\n- Answer: 6\n- Points: 2",
        "### Question: why\n\nWhy?\n\n- Points: 3",
        "### Extra question: c\n\n4 + 4?\n\n- Answer: 8",
        format=2,
    )


def test_a_row_has_a_pupils_points_tries_and_dates_in_every_lesson(quiz):
    work(quiz, "Zoé", a=["4"], b=["5", "7", "6", "9"], why=["So."], c=["8"])
    work(2, "ZOE\u0301", five=["1/8"])
    work(quiz, "Ben", a=["3"])
    head, ben, zoe = gradebook("--lesson", quiz)
    ben, zoe = dict(zip(head, ben, strict=True)), dict(zip(head, zoe, strict=True))
    wanted = {
        "Lesson 2 · Points in the end (/5)": ("", "1"),
        "Quiz · Points in the end (/3.5)": ("0", "3.5"),
        "Quiz · Points at once (/3.5)": ("0", "1.5"),
        "Quiz · Date": (str(date.today()), str(date.today())),
        "Quiz · Question 1 · Points (/1.5)": ("0", "1.5"),
        "Quiz · Question 2 · Points (/2)": ("", "2"),
        "Quiz · Question 2 · Tries": ("", "3"),
        "Quiz · Question 3 · Points (/3)": ("", ""),
        "Quiz · Question 3 · Date": ("", str(date.today())),
        "Quiz · Question 4 (extra) · Points (/1)": ("", "1"),
    }
    assert {title: (ben[title], zoe[title]) for title in wanted} == wanted


@pytest.mark.parametrize("code", ["fr", "de"])
def test_french_and_german_get_semicolons_and_decimal_commas(quiz, code):
    work(quiz, "Léa; B.", a=["4"])
    row = gradebook("--lesson", quiz, "--lang", code, delimiter=";")[1]
    assert row[:4] == ["Léa; B.", "1,5", "1,5", str(date.today())]


def test_two_pupils_of_one_name_get_two_rows_and_a_changed_question_is_named(quiz):
    work(quiz, "Max", a=["4"])
    work(quiz, "Max", a=["5"])
    edit("Answer: 4", "Answer: 5")
    rows = gradebook("--lesson", quiz)[1:]
    assert [row[0] for row in rows] == ["Max (1)", "Max (2)"]
    assert sorted(row[1] for row in rows) == ["0", "1.5"]
    assert {row[-1] for row in rows} == {"Quiz · Question 1"}


@pytest.mark.parametrize(
    "name, is_guarded",
    [(x, True) for x in ("=1+1", "@a", "-x", "+33", "007", "3-4", "1e5", "Mai 3", "3 déc", "WAHR")]
    + [(x, False) for x in ("Mai", "Group 2", "7b", "O'Neil", "🦊")],
)
def test_a_name_stays_text(name, is_guarded):
    table = murmel.lesson(2).show("class")
    paper = Paper(2, name, {"five": [Attempt("1/8", "1/8")]})
    upload(table, "Choose the pupils' files", {"a.json": paper.to_bytes()})
    files = downloads(table)
    press(table, "Save all points (CSV)")
    assert rows_of(files["lesson-02.csv"])[1][:4] == [
        f"'{name}" if is_guarded else name,
        "1",
        "1",
        "",
    ]


def test_no_file_is_replaced_unasked(capsys):
    work(2, "Ana", five=["1/8"])
    Path("out.csv").write_text("my marks", encoding="utf-8")
    assert main(["answers", "murmel-answers", "--csv", "out.csv"]) != 0
    assert "--overwrite" in capsys.readouterr().err
    assert Path("out.csv").read_text(encoding="utf-8") == "my marks"


def test_namesakes_are_not_paired_across_lessons_even_if_one_answered_nothing(capsys):
    work(2, "Lea", five=["1/8"])
    work(2, "Lea")
    work(6, "Lea")
    rows = gradebook()[1:]
    assert sorted((row[1], row[4]) for row in rows) == [("", "0"), ("0", ""), ("1", "")]
    assert "Two pieces of work have the name Lea" in capsys.readouterr().out


def test_one_piece_of_work_under_two_names_is_reported(capsys):
    work(2, "Ane", five=["1/8"])
    lesson = restart(2)
    press(foot := lesson.show("hand-in"), "Correct its spelling")
    control(foot, "Your name").value = "Anne"
    press(foot, "Hand in")
    assert [row[0] for row in gradebook()[1:]] == ["Ane", "Anne"]
    assert "Ane and Anne handed in the same piece of work" in capsys.readouterr().out
