"""The site's wheels, and the kit on them alone: with no numba, no threads and no processes."""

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
from murmel.serve.site.python import COMPILED, PURE, installed, write_wheels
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


def test_each_wheel_has_the_installed_version_and_nothing_of_this_computer(wheels):
    names = set()
    for path in wheels:
        name, version, _build, _tags = parse_wheel_filename(path.name)
        names.add(name)
        assert name == "murmel-fiff" or str(version) == metadata.version(name)
        with zipfile.ZipFile(path) as wheel:
            (info,) = (file for file in wheel.namelist() if file.endswith(".dist-info/METADATA"))
            assert f"Version: {version}" in wheel.read(info).decode()
            for file in wheel.namelist():
                assert not file.endswith((".so", ".pyd", ".pyc", "direct_url.json"))
                assert ".." not in Path(file).parts
    assert names >= {*PURE, "comm", "et-xmlfile", "soupsieve", "typing-extensions"}


def test_a_missing_package_is_named():
    with pytest.raises(murmel.MurmelError, match="no-such-package is missing"):
        installed("no-such-package")


def test_the_kit_runs_on_the_wheels_alone(wheels, tmp_path):
    """Every lesson as it is, and runs that are smaller by default but give the same games."""
    code = """
from murmel.course.copies import lesson_copy
from murmel.course.source import lesson_paths, source_of
for lesson in lesson_paths():
    names = {}
    for cell in lesson_copy(source_of(lesson), teacher=False)["cells"]:
        if cell["cell_type"] == "code":
            exec(cell["source"], names)
from murmel.chance.simulation import batches
from murmel.chance import compiled
batches.PROCESSES_PAY_SECONDS = 0  # as in a long run, which would like other cores
def text(part):
    return str(getattr(part, "value", "")) + "".join(map(text, getattr(part, "children", ())))
widgets = {name: getattr(murmel, name)() for name in murmel.__all__
           if getattr(murmel, name).__module__.startswith("murmel.widgets.")}
print(json.dumps({
    "lessons": list(lesson_paths()),
    "numba": compiled.may_work(),
    "explorer": "The phases of 1,000 games" in text(widgets["PhaseExplorer"]),
    "tournament": murmel.tournament("greedy").games,
    "chances": sum(murmel.win_chances(murmel.new_game()).values()),
    "own": len(murmel.simulate(30, strategies={"red": lambda s, rng: s.choices()[0]})),
    "throws": murmel.simulate(30, seed=5)["throws"].tolist(),
}))
"""
    assert like_a_browser(wheels, tmp_path, code) == {
        "lessons": list(lesson_paths()),
        "numba": False,
        "explorer": True,
        "tournament": 400,
        "chances": pytest.approx(1),
        "own": 30,
        "throws": [sum(murmel.replay(5, game).phase_throws.values()) for game in range(30)],
    }
