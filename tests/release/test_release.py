"""What was released keeps working. The data files beside this one were made by that release.

Add to them when a release adds a promise. Never change what is there to make a test pass.
"""

import doctest
import importlib
import json
import re
import subprocess
import sys
from html import escape
from pathlib import Path

import ipywidgets
import pytest

import murmel
from tests.operating import answer, parts, run_cells, text_of
from tests.release import surface
from tests.serve.room.serving import Browser, served

HERE = Path(__file__).parent
PROMISED = json.loads((HERE / "surface.json").read_bytes())
RIGHT = json.loads((HERE / "lessons" / "right-answers.json").read_bytes())
#: The modules that the released manual names, and what it finds in them.
MODULES = {
    "murmel.chance.kernel": "",
    "murmel.chance.race": "TooManyPositions",
    "murmel.classroom.course.answers": "AnswerStore Attempt",
    "murmel.classroom.course.checking": "check redraw_pictures",
    "murmel.classroom.course.lesson02": "PLAN",
    "murmel.classroom.course.plan": "Plan amount chance chance_of choice count open_question "
    "prediction",
    "murmel.classroom.course.source": "source_of",
    "murmel.classroom.reading.headers": "",
    "murmel.classroom.throws": "UnclearColumns",
    "murmel.cli": "main",
    "murmel.serve.views": "LIGHT_LESSONS",
    "murmel.text.errors": "MurmelError",
    "murmel.widgets.course.experiment": "Experiment",
    "murmel.widgets.course.lesson02": "VIEWS",
    "murmel.widgets.lesson_page": "lesson_page",
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def still_takes(now, then):
    """Whether every call that fitted the old arguments fits the new ones, and means the same."""
    by_place = [a for a in then[: [*then, "*"].index("*")] if not a.startswith("**")]
    added_are_optional = all("=" in a or a.startswith("*") for a in set(now) - set(then))
    return now[: len(by_place)] == by_place and set(then) <= set(now) and added_are_optional


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        (["a", "b=1", "*", "d=0", "c=2"], True),
        (["b=1", "a", "*", "c=2"], False),
        (["a", "b=2", "*", "c=2"], False),
        (["a", "b=1", "*"], False),
        (["a", "b=1", "*", "c=2", "d"], False),
    ],
)
def test_a_changed_argument_would_be_noticed(now, fits):
    assert still_takes(now, ["a", "b=1", "*", "c=2"]) is fits


def test_every_name_is_exported():
    promised = {*PROMISED["arguments"], *PROMISED["members"]} - surface.RESULTS.keys()
    assert promised <= set(murmel.__all__)


@pytest.mark.parametrize("name", PROMISED["arguments"])
def test_every_argument_keeps_its_name_place_and_default(name):
    now = surface.arguments(getattr(murmel, name))
    assert still_takes(now, PROMISED["arguments"][name]), now


@pytest.mark.parametrize("name", PROMISED["members"])
def test_every_attribute_and_method_is_still_there(name):
    thing = surface.RESULTS[name]() if name in surface.RESULTS else getattr(murmel, name)
    now = surface.members(thing)
    for member, then in PROMISED["members"][name].items():
        assert now[member] is None if then is None else still_takes(now[member], then), member


@pytest.mark.parametrize("command", PROMISED["flags"])
def test_every_flag_is_still_offered(command):
    assert set(PROMISED["flags"][command]) <= set(surface.flags(command))


def test_every_address_of_a_served_class_is_still_there(tmp_path):
    views = ["game", "sticks", "table", "phases", "chances", "tally"]
    views += [f"lesson-{n}" for n in range(1, 10)]
    with served(tmp_path / "class") as room:
        menu = Browser(room.port).get(f"/group?token={room.code}").text
        assert set(views) <= set(re.findall(r'href="/\?view=([\w-]+)"', menu))
        assert Browser(room.port).get(f"/teacher?key={room.key}").status == 200


@pytest.mark.parametrize("module", MODULES)
def test_a_module_that_the_manual_named_still_imports(module):
    found = importlib.import_module(module)
    for name in MODULES[module].split():
        thing = getattr(found, name)
        assert name not in murmel.__all__ or thing is getattr(murmel, name)


def test_an_error_can_be_caught_by_its_old_path_after_a_plain_import():
    script = """
import murmel
try:
    murmel.read_throws("0,1\\n1,2\\n2,3\\n3,4\\n4,3\\n5,2\\n6,1\\n")
except murmel.classroom.throws.UnclearColumns as error:
    print(*error.columns)
murmel.race_chances
print(issubclass(murmel.chance.race.TooManyPositions, murmel.text.errors.MurmelError))
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"1", b"2", b"True"]


@pytest.mark.parametrize("name", ["examples.txt", "seeded.txt"])
def test_programs_give_the_same_results(name):
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, tried = doctest.testfile(str(HERE / name), False, optionflags=flags, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize("name", RIGHT)
def test_a_pupils_copy_runs_and_has_the_same_right_answers(name):
    shown = run_cells(json.loads((HERE / "lessons" / f"{name}.ipynb").read_bytes()))
    assert [code for code, widget in shown.items() if getattr(widget, "notice", "")] in (
        [],
        [code for code in shown if '"arena"' in code],  # it says that the strategy runs
    )
    for question, right in RIGHT[name].items():
        widget = shown[f'lesson.show("{question}")']
        if isinstance(right, str):
            assert "✓" in answer(widget, right), question
            continue
        guess, result = right
        answer(widget, guess)
        reveal = shown[f'lesson.show("{question}.result")']
        next(parts(reveal, ipywidgets.Button)).click()
        assert f"The result: <strong>{escape(result)}</strong>" in text_of(reveal), question
