import argparse
import json
from pathlib import Path

import pytest

from murmel.cli import main
from murmel.commands import lab
from murmel.course import copies
from murmel.course.source import source_of
from murmel.text import speaking
from tests.places import ROOT


@pytest.mark.parametrize(
    "words",
    [
        "--lesson a.ipynb --port 1 --lesson=b.ipynb here",
        "--lesson=a.ipynb here --lesson b.ipynb --port 1",
    ],
)
def test_a_teachers_lesson_is_not_passed_on_to_jupyter(words):
    parser = argparse.ArgumentParser()
    parser.add_argument("folder")
    parser.add_argument("--lesson", action="append")
    arguments = lab.parse(parser, words.split())
    assert (arguments.folder, arguments.lesson) == ("here", ["a.ipynb", "b.ipynb"])
    assert arguments.jupyter == ["--port", "1"]


@pytest.mark.parametrize(
    "theirs, ours",
    [
        ("--ServerApp.allow_root=False", "--ServerApp.allow_root=True"),
        ("--allow-root", "--ServerApp.allow_root=True"),
        ("--notebook-dir there", f"--ServerApp.root_dir={Path.home()}"),
    ],
)
def test_the_users_option_takes_the_place_of_ours(theirs, ours):
    usual = lab.options(Path.home(), Path("settings"), [])
    usual.remove(ours)
    assert lab.options(Path.home(), Path("settings"), theirs.split()) == usual + theirs.split()


def told(folder, teacher=False, own=()):
    lab.write_settings(folder, teacher, own)
    return json.loads(json.loads((folder / "page_config.json").read_bytes())["murmel"])["lessons"]


def code_of(notebook):
    return ["".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "code"]


@pytest.mark.parametrize("teacher", [False, True])
def test_only_the_teachers_browser_is_given_the_teachers_cells(teacher, tmp_path):
    assert ("def solution(" in str(told(tmp_path, teacher))) == teacher


def test_every_cell_of_a_released_copy_runs_by_itself(tmp_path):
    known = {lesson["setUp"]: lesson["code"] for lesson in told(tmp_path)}
    released = json.loads((ROOT / "tests/release/copies.json").read_bytes())
    assert len(released) == 13
    for set_up, *rest in (copy["code"] for copy in released.values()):
        assert {code for code in rest if "lesson.show" in code} <= set(known[set_up])


@pytest.mark.parametrize("language", ["en", "fr", "de"])
def test_a_copy_is_known_in_whatever_language_it_was_made(language, tmp_path):
    known = {lesson["setUp"]: lesson for lesson in told(tmp_path)}
    with speaking(language):
        set_up, *rest, in_python = code_of(copies.lesson_copy(source_of(10), False))
    lesson = known[set_up]
    assert lesson["code"] == [set_up, *rest] and "import murmel" not in in_python
    (in_sight,) = set(lesson["code"]) - set(lesson["plumbing"])
    assert "def " in in_sight


def test_a_teachers_lesson_runs_only_if_she_names_it(tmp_path):
    main(["new-lesson", str(tmp_path / "mine.ipynb")])
    mine = source_of(tmp_path / "mine.ipynb")
    code = code_of(copies.lesson_copy(mine, False))
    assert code in [lesson["code"] for lesson in told(tmp_path, own=[mine])]
    assert code[0] not in [lesson["setUp"] for lesson in told(tmp_path)]
