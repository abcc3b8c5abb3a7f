"""What is taken from a Pyodide distribution. A small made-up one stands in for the real one."""

import hashlib
import json
import shutil
from types import SimpleNamespace

import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION

from murmel import MurmelError
from murmel.serve.site import shell
from murmel.serve.site.python import LOCK, RUNTIME, write_pyodide

NEEDS = {
    "micropip": [],
    "ipython": ["pure_eval"],
    "pure-eval": [],
    "jedi": [],
    "numpy": [],
    "scipy": ["numpy"],
    "pandas": ["numpy"],
    "matplotlib": ["numpy", "pillow"],
    "pillow": [],
    "unused": [],
}


def wheel(name, version="1", platform="any"):
    return f"{name.replace('-', '_')}-{version}-py3-none-{platform}.whl"


def distribution(tmp_path, without=(), python=PYODIDE_PYTHON_VERSION):
    folder = tmp_path / "release" / "pyodide"
    folder.mkdir(parents=True)
    packages = {
        name: {"version": "1", "file_name": wheel(name), "depends": needs}
        for name, needs in NEEDS.items()
    }
    lock = {"info": {"python": f"{python}.2", "abi_version": "2026_0"}, "packages": packages}
    (folder / LOCK).write_text(json.dumps(lock), encoding="utf-8")
    for name in [*RUNTIME, *(wheel(name) for name in NEEDS if name not in without)]:
        (folder / name).write_bytes(name.encode())
    return folder


def take(tmp_path, given, wheels=None):
    target = tmp_path / "target"
    libraries = write_pyodide(given, wheels, tmp_path / "scratch", target)
    packages = json.loads((target / LOCK).read_bytes())["packages"]
    files = {package["file_name"]: package["sha256"] for package in packages.values()}
    assert {path.name for path in target.iterdir()} == {*RUNTIME, LOCK, *files}
    for name, digest in files.items():
        assert hashlib.sha256((target / name).read_bytes()).hexdigest() == digest
    return libraries, packages


@pytest.mark.parametrize("form", ["folder", "parent", "gztar", "bztar"])
def test_a_full_release_is_cut_down_to_what_is_used(tmp_path, form):
    given = distribution(tmp_path)
    if form == "parent":
        given = given.parent
    elif form != "folder":
        given = tmp_path / shutil.make_archive(tmp_path / "all", form, given.parent, "pyodide")
    libraries, packages = take(tmp_path, given)
    assert libraries == ["matplotlib", "numpy", "pandas", "scipy"]
    assert packages.keys() == NEEDS.keys() - {"unused"}


def test_a_library_is_left_out_if_it_lacks_what_it_needs(tmp_path):
    libraries, packages = take(tmp_path, distribution(tmp_path, without=["pillow"]))
    assert libraries == ["numpy", "pandas", "scipy"]
    assert "matplotlib" not in packages


def test_the_newest_wheels_that_a_browser_can_run_fill_the_gaps(tmp_path):
    wheels = tmp_path / "wheels"
    wheels.mkdir()
    for name in [
        wheel("pure-eval", "9"),
        wheel("pure-eval", "10"),
        wheel("numpy", "2", "pyemscripten_2026_0_wasm32"),
        wheel("scipy", "2", "pyodide_2024_0_wasm32"),
        wheel("pandas", "2", "win_amd64"),
        wheel("jedi", "2"),
        "notes.whl",
    ]:
        (wheels / name).write_bytes(b"from the folder")
    given = distribution(tmp_path, without=["pure-eval", "numpy", "scipy", "pandas"])
    libraries, packages = take(tmp_path, given, wheels)
    assert libraries == ["matplotlib", "numpy"]
    assert [packages[name]["version"] for name in ("pure-eval", "numpy", "jedi")] == [
        "10",
        "2",
        "1",
    ]


def test_what_the_kernel_lacks_is_named_in_a_command(tmp_path):
    with pytest.raises(MurmelError, match=r"\n.*pip download .*\" jedi==1 pure-eval==1$"):
        take(tmp_path, distribution(tmp_path, without=["pure-eval", "jedi", "numpy"]))


@pytest.mark.parametrize(
    ("system", "python", "has_pip", "start"),
    [
        ("linux", "/my kit/bin/python", True, "'/my kit/bin/python' -m pip"),
        ("win32", r"C:\kit\python.exe", True, r"C:\kit\python.exe -m pip"),
        ("win32", r"C:\my kit\python.exe", True, r'& "C:\my kit\python.exe" -m pip'),
        ("win32", r"C:\kit\python.exe", False, "uvx pip"),
    ],
)
def test_that_command_needs_no_active_environment(
    tmp_path, monkeypatch, system, python, has_pip, start
):
    monkeypatch.setattr(shell, "sys", SimpleNamespace(platform=system, executable=python))
    monkeypatch.setattr(shell, "find_spec", lambda name: has_pip or None)
    with pytest.raises(MurmelError) as refusal:
        take(tmp_path, distribution(tmp_path, without=["jedi"]))
    assert str(refusal.value).splitlines()[-1].startswith(f"{start} download ")


def test_a_pyodide_for_another_python_is_refused(tmp_path):
    with pytest.raises(MurmelError, match=r"npm(\.cmd)? pack pyodide@"):
        take(tmp_path, distribution(tmp_path, python="3.12"))


def test_a_missing_folder_of_wheels_is_refused(tmp_path):
    with pytest.raises(MurmelError, match="There is no folder"):
        take(tmp_path, distribution(tmp_path), tmp_path / "wheals")
