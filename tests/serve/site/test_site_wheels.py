"""The site's wheels, and the kit on them alone: with no numba, no threads and no processes."""

import base64
import csv
import hashlib
import json
import subprocess
import sys
import tomllib
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import parse_wheel_filename

import murmel
from murmel.course.source import lesson_paths
from murmel.serve.site.wheels import COMPILED, PURE, installed, write_wheels
from tests.places import ROOT

pytestmark = pytest.mark.xdist_group("site_wheels")  # they share what their fixtures build


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    return write_wheels(tmp_path_factory.mktemp("wheels"))


def like_a_browser(wheels, folder, code):
    """Gives the JSON that the code prints last."""
    (folder / "script.py").write_text(f"import json, murmel\n{code}", encoding="utf-8")
    runner = Path(__file__).with_name("like_a_browser.py")
    line = [sys.executable, runner, wheels[0].parent, "script.py"]
    done = subprocess.run(line, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def test_the_site_brings_every_dependency_that_a_browser_is_meant_to_have():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wanted = {
        need.name
        for need in map(Requirement, project["project"]["dependencies"])
        if not need.marker or need.marker.evaluate({"sys_platform": "emscripten"})
    }
    assert wanted - {"nbformat", "packaging"} == {*PURE, *COMPILED}  # only commands use those two


@pytest.mark.parametrize("name", PURE)
def test_what_is_packed_as_pure_is_pure(name):
    assert "py3-none-any" in installed(name).read_text("WHEEL")


def test_each_wheel_is_well_formed_and_has_the_installed_version(wheels):
    for path in wheels:
        name, version, _build, _tags = parse_wheel_filename(path.name)
        assert name == "murmel-fiff" or str(version) == metadata.version(name)
        with zipfile.ZipFile(path) as wheel:
            record = f"{name.replace('-', '_')}-{version}.dist-info/RECORD"
            rows = list(csv.reader(wheel.read(record).decode().splitlines()))
            assert [row[0] for row in rows] == wheel.namelist()
            for file, digest, _size in rows[:-1]:
                stated = base64.urlsafe_b64decode(digest.removeprefix("sha256=") + "=")
                assert stated == hashlib.sha256(wheel.read(file)).digest()
                assert not file.endswith((".so", ".pyd", ".pyc")) and ".." not in Path(file).parts


def test_a_missing_package_is_named():
    with pytest.raises(murmel.MurmelError, match="no-such-package is missing"):
        installed("no-such-package")


def test_every_lesson_runs_as_it_is(wheels, tmp_path):
    code = """
from murmel.course.copies import lesson_copy
from murmel.course.source import lesson_paths, source_of
for lesson in lesson_paths():
    names = {}
    for cell in lesson_copy(source_of(lesson), teacher=False)["cells"]:
        if cell["cell_type"] == "code":
            exec(cell["source"], names)
print(json.dumps(list(lesson_paths())))
"""
    assert like_a_browser(wheels, tmp_path, code) == list(lesson_paths())


def test_runs_are_smaller_by_default_and_give_the_same_games(wheels, tmp_path):
    code = """
from murmel.chance.simulation import batches
from murmel.chance import compiled
batches.PROCESSES_PAY_SECONDS = 0  # as in a long run, which would like other cores
def text(part):
    return str(getattr(part, "value", "")) + "".join(map(text, getattr(part, "children", ())))
widgets = {name: getattr(murmel, name)() for name in murmel.__all__
           if getattr(murmel, name).__module__.startswith("murmel.widgets.")}
print(json.dumps({
    "numba": compiled.HAS_NUMBA,
    "explorer": "The phases of 1,000 games" in text(widgets["PhaseExplorer"]),
    "tournament": murmel.tournament("greedy").games,
    "chances": sum(murmel.win_chances(murmel.new_game()).values()),
    "throws": murmel.simulate(30, seed=5)["throws"].tolist(),
}))
"""
    assert like_a_browser(wheels, tmp_path, code) == {
        "numba": False,
        "explorer": True,
        "tournament": 400,
        "chances": pytest.approx(1),
        "throws": [sum(murmel.replay(5, game).phase_throws.values()) for game in range(30)],
    }


def test_a_strategy_of_ones_own_needs_no_processes(wheels, tmp_path):
    code = "print(len(murmel.simulate(30, strategies={'red': lambda s, rng: s.choices()[0]})))"
    assert like_a_browser(wheels, tmp_path, code) == 30
