"""What the manual says of installing. Whether the wheels exist is for .ci/wheels.py."""

import re
import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement

from tests.places import ROOT

README = (ROOT / "README.md").read_text("utf-8")
MANUAL = (ROOT / "docs/installing.md").read_text("utf-8")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
#: Each system as Python names it, and the libraries that are held back there.
SYSTEMS = {
    "Linux, x86-64": ("linux", "x86_64", set()),
    "Linux, ARM": ("linux", "aarch64", set()),
    "macOS, Apple silicon": ("darwin", "arm64", set()),
    "macOS, Intel": ("darwin", "x86_64", {"numba", "nbconvert", "argon2-cffi-bindings"}),
    "Windows, x86-64": ("win32", "AMD64", set()),
    "Windows, ARM": ("win32", "ARM64", {"nbconvert"}),
}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_library_is_held_back_or_left_out_only_where_the_manual_says(system):
    platform, machine, held_back = SYSTEMS[system]
    cells = re.search(rf"(?m)^\| {system} \| (.*) \|$", MANUAL)[1].split(" | ")
    for python, cell in zip(PYTHONS, cells, strict=True):
        there = {"sys_platform": platform, "platform_machine": machine, "python_version": python}
        needs = map(Requirement, PROJECT["dependencies"])
        needs = [need for need in needs if not need.marker or need.marker.evaluate(there)]
        names = [need.name for need in needs]
        assert names.count("numba") == (1 if cell == "yes" else 0)
        bounded = {need.name for need in needs if "999" not in need.specifier}
        assert bounded == (held_back if "numba" in names else held_back - {"numba"})


def test_the_windows_lines_are_the_others_in_powershell_5s_words():
    usual = re.findall(r"(?m)^python3 -m venv.*", README)
    windows = re.findall(r"```powershell\n(.*)\n```", README + MANUAL)
    assert len(usual) == 2
    assert windows == [
        line.replace("python3", "py").replace(" &&", ";").replace("/bin/", "\\Scripts\\")
        for line in usual
    ]


def test_the_longest_installed_path_fits_on_windows():
    folder = int(re.search(r"path has at most (\d+) characters", README)[1])
    assert f"over about {folder} characters" in MANUAL
    # pip passes over a .pyc that it cannot write. What starts with ".." lies beside Lib.
    files = [file for package in metadata.distributions() for file in package.files or ()]
    paths = [
        re.sub(r"^Lib/site-packages/(\.\./)+", "", f"Lib/site-packages/{file.as_posix()}")
        for file in files
        if file.suffix != ".pyc"
    ]
    assert [path for path in paths if folder + len(f"/.venv/{path}") > 259] == []
