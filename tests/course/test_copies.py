import argparse
import json
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import murmel
from murmel.cli import main
from murmel.commands import lab
from murmel.course import copies
from murmel.course.source import lesson_paths
from tests.operating import run_cells

FIRST = lesson_paths()[1].name


@pytest.fixture(autouse=True)
def two_lessons_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(copies, "lesson_paths", lambda: {n: lesson_paths()[n] for n in (1, 2)})


def text(path):
    return "\n".join(cell.source for cell in nbformat.read(path, 4).cells)


def test_each_language_and_role_has_its_own_folder():
    for words in (["--lang", "en"], ["--lang", "fr"], ["--lang", "fr", "--teacher"]):
        assert main(["lessons", *words]) == 0
    start = text("murmel-lessons/00-start.ipynb")
    assert f"| 1 | [How does the game go?]({FIRST}) | 9+ | 45 min |" in start
    assert "Pour le professeur" not in text(f"murmel-lessons-fr/{FIRST}")
    assert "Pour le professeur" in text(f"murmel-lessons-fr-teacher/{FIRST}")
    assert "Bâtonnet A" in Path("murmel-lessons-fr/pictures/sticks.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "code, title, made_by",
    [("fr", "Comment se déroule une partie", "un modèle"), ("de", "Wie läuft das Spiel", "modell")],
)
def test_a_translated_start_page_says_that_a_model_made_it(code, title, made_by):
    main(["lessons", "here", "--lang", code])
    start = text("here/00-start.ipynb")
    assert title in start and made_by in start.splitlines()[-1]


def test_a_german_folder_with_english_text_turns_german_with_its_pictures():
    """As the last release wrote it."""
    main(["lessons", "here", "--lang", "en"])
    for path in Path("here").glob("*.ipynb"):
        path.write_bytes(path.read_bytes().replace(b'"language": "en"', b'"language": "de"'))
    english = Path("here/pictures/sticks.svg").read_bytes()
    assert main(["lessons", "here", "--lang", "de"]) == 0
    assert "# Lektion 1: Wie läuft das Spiel?" in text(f"here/{FIRST}")
    assert "Stäbchen A" in Path("here/pictures/sticks.svg").read_text(encoding="utf-8")
    assert Path("here/pictures/sticks-earlier.svg").read_bytes() == english


def test_no_file_is_overwritten_and_a_missing_one_comes_back():
    main(["lessons", "here"])
    Path("here", FIRST).write_bytes(b"my work")
    Path("here", copies.START).unlink()
    assert main(["lessons", "here"]) == 0
    assert Path("here", FIRST).read_bytes() == b"my work" and Path("here", copies.START).exists()


def test_the_start_page_offers_three_ways_in_and_every_link_leads_somewhere():
    main(["lessons", "here"])
    start = text("here/00-start.ipynb")
    assert re.findall(r"(?m)^## (.*)", start) == ["Play the game", "Learn", "Explore"]
    links = re.findall(r"\]\((.*?)\)", start)
    assert sum(link.startswith("explore/") for link in set(links)) == 7
    for link in links:
        nbformat.validate(nbformat.read(Path("here", link), 4))
    shown = [run_cells(json.loads(Path("here", links[n]).read_bytes())) for n in (0, 3, 4, 5)]
    kinds = [type(widget) for cells in shown for widget in cells.values()]
    assert kinds == [murmel.GameScreen, murmel.GameScreen, murmel.Stepper, murmel.Designer]


@pytest.mark.parametrize("work", ["", "\n# my notes"])
def test_play_opens_the_game_in_a_folder_of_the_last_release_and_no_work_is_lost(work):
    texts = ["# Play a game", 'import murmel\n\nmurmel.set_language("en")\nmurmel.Stepper()']
    cells = [nbformat.v4.new_markdown_cell(texts[0]), nbformat.v4.new_code_cell(texts[1] + work)]
    noted = {"language": "en", "teacher": False, "written": copies.digest(texts)}
    Path("here").mkdir()
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata={"murmel": noted}), "here/play.ipynb"
    )
    for _time in range(2):
        assert main(["lessons", "here"]) == 0
    assert "murmel.GameScreen()" in text("here/play.ipynb")
    earlier = [text(path) for path in Path("here").glob("play-*")]
    assert earlier == (["\n".join(texts) + work] if work else [])


def test_a_start_page_or_an_exploration_that_was_changed_is_left_alone():
    main(["lessons", "here"])
    start, tour = Path("here", copies.START), Path("here/explore/1-a-tour.ipynb")
    changed = nbformat.read(start, 4)
    changed.cells[0].source += "\nHomework: lesson 2"
    nbformat.write(changed, start)
    tour.write_bytes(b"my own questions")
    main(["lessons", "here"])
    assert "Homework" in text(start) and tour.read_bytes() == b"my own questions"


@pytest.mark.parametrize("other", [["--teacher"], ["--lang", "fr"]])
def test_kinds_of_copy_are_not_mixed(other, capsys):
    main(["lessons", "here"])
    Path("here", FIRST).unlink()
    assert main(["lessons", "here", *other]) == 1
    assert "--lang en" in capsys.readouterr().err and not Path("here", FIRST).exists()


def test_a_file_in_the_folders_place_is_reported(capsys):
    Path("here").touch()
    assert main(["lessons", "here"]) == 1
    assert "cannot be made" in capsys.readouterr().err


def test_a_folder_that_the_system_refuses_is_reported(capsys):
    assert main(["lessons", "x" * 300]) == 1
    assert "cannot be made" in capsys.readouterr().err


@pytest.mark.parametrize(
    "words, folder, theirs",
    [
        ("--port 8899", None, "--port 8899"),
        ("--port 8899 here --teacher", "here", "--port 8899"),
        ("--no-browser here --port=1", "here", "--no-browser --port=1"),
        ("here --ServerApp.port 1 --allow-root", "here", "--ServerApp.port 1 --allow-root"),
        ("-y here", "here", "-y"),
    ],
)
def test_lab_passes_on_what_is_not_its_own(words, folder, theirs):
    parser = argparse.ArgumentParser()
    lab.add_arguments(parser)
    arguments = lab.parse(parser, words.split())
    assert (arguments.folder, arguments.jupyter) == (folder, theirs.split())


def test_lesson_1_needs_no_numba():
    script = (
        "import sys; sys.modules['numba'] = None\n"
        "from murmel.course.views.lesson import lesson_page, source_of\n"
        "lesson_page(1); print(source_of(1).cards['phase'].own.question.right)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"trade"
