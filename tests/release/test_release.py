"""What the released manual and docstrings show keeps working. That release made the data files.

Change them only with a break that CHANGELOG.md announces. The stored formats' samples are in
tests/data/formats/, and each is opened by the tests of its reader.
"""

import doctest
import json
from pathlib import Path

import pytest

import murmel
from tests.operating import answer, run_cells
from tests.release import surface

HERE = Path(__file__).parent
PROMISED = json.loads((HERE / "surface.json").read_bytes())
COPIES = json.loads((HERE / "copies.json").read_bytes())  # each one's code, and its right answers


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def still_takes(now, then):
    """Whether every call that fitted the old arguments fits the new ones, and means the same."""
    now = [name if (name := a.partition("=")[0]) in then else a for a in now]  # a default may come
    by_place = [a for a in then[: [*then, "*"].index("*")] if not a.startswith("**")]
    added_are_optional = all("=" in a or a.startswith("*") for a in set(now) - set(then))
    return now[: len(by_place)] == by_place and set(then) <= set(now) and added_are_optional


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        (["a", "b=1", "*", "d=0", "c=2"], True),
        (["a=None", "b=1", "*", "c=2"], True),
        (["b=1", "a", "*", "c=2"], False),
        (["a", "b=2", "*", "c=2"], False),
        (["a", "b=1", "*"], False),
        (["a", "b=1", "*", "c=2", "d"], False),
    ],
)
def test_a_changed_argument_would_be_noticed(now, fits):
    assert still_takes(now, ["a", "b=1", "*", "c=2"]) is fits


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


def test_a_seed_gives_the_same_results():
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    path = str(HERE / "seeded.txt")
    failed, tried = doctest.testfile(path, False, optionflags=flags, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize("name", COPIES)
def test_a_pupils_copy_runs_and_has_the_same_right_answers(name):
    cells = [{"cell_type": "code", "source": code} for code in COPIES[name]["code"]]
    shown = run_cells({"cells": cells})
    for question, right in COPIES[name]["right"].items():
        assert "✓" in answer(shown[f'lesson.show("{question}")'], right), question
