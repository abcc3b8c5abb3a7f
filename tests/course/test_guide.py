"""The teacher's guide says what the lessons say."""

import re
from io import BytesIO

import pypdf
import pytest

import murmel
from murmel.cli import main
from murmel.course.source import lesson_paths, source_of
from tests.operating import control
from tests.places import ROOT

GUIDE = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")


def table(heading):
    section = GUIDE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    lines = [line for line in section.splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in lines[2:]]


def numbers(text):
    return [int(n) for n in re.findall(r"\d+", text)]


def test_the_table_has_each_lesson_with_its_question_and_age():
    sources = [source_of(number) for number in lesson_paths()]
    assert [row[:3] for row in table("The lessons")] == [
        [str(source.id), source.title, f"{source.age}+"] for source in sources
    ]
    assert {source.minutes for source in sources} == {45}


@pytest.mark.parametrize("row", table("The lessons"), ids=lambda row: row[0])
def test_it_lists_the_things_that_the_lessons_notes_ask_for(row):
    text = "\n".join(cell.text for cell in source_of(int(row[0])).cells)
    before = "".join(re.findall(r"\*\*Before the lesson\.\*\*.*", text))
    for thing in ("stick", "calculator"):
        assert (thing in row[4].lower()) == (thing in before)


def test_its_page_numbers_are_those_of_the_printed_game(tmp_path):
    main(["print", "--lang", "en", "-o", str(tmp_path / "game.pdf")])
    pages = pypdf.PdfReader(BytesIO((tmp_path / "game.pdf").read_bytes())).pages
    titles = {"stick c": "The flattened stick", "tally sheet": "Tally sheet"}
    titles["the apples"] = "Marmots, apples and stacks"
    needs = "; ".join(row[4] for row in table("The lessons"))
    found = re.findall(r"(\w[\w ]*) \(page (\d+)", needs)
    assert found
    for thing, page in found:
        assert titles.get(thing.lower(), "The two sticks") in pages[int(page) - 1].extract_text()


def test_no_path_has_a_lesson_for_older_pupils():
    paths = table("One lesson, a week or a term")
    for _time, ages, lessons in paths:
        assert max(source_of(n).age for n in numbers(lessons)) <= numbers(ages)[0]
    assert numbers(paths[-1][2]) == list(lesson_paths())


def test_the_curriculum_names_lessons_that_exist():
    named = {n for row in table("Curriculum") for n in numbers(row[2])}
    assert named == set(lesson_paths()) - {1}


@pytest.mark.parametrize(
    ("view", "label"),
    [("hand-in", "Hand in"), ("hand-in", "Start afresh"), ("class", "Choose the pupils' files")],
)
def test_the_buttons_that_it_names_exist(view, label, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert f"**{label}**" in GUIDE
    assert control(murmel.lesson(2).show(view), label)
