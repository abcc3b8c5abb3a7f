"""`murmel site`, as far as it can be checked without a browser."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from murmel.cli import main
from murmel.course.copies import lesson_copy
from murmel.course.source import lesson_paths, source_of
from murmel.serve.site import build as building
from murmel.serve.site import python
from murmel.text import speaking
from tests.serve.site.building import french_site

pytestmark = pytest.mark.xdist_group("browser")  # whose tests visit the same site


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return french_site(tmp_path_factory.getbasetemp())


def settings(site):
    return json.loads((site / "jupyter-lite.json").read_bytes())["jupyter-config-data"]


def test_it_says_that_python_comes_from_a_cdn(built):
    site, said = built
    assert "CDN" in said and "--pyodide" in said
    assert not (site / "static" / "pyodide").exists()


def test_it_holds_every_lesson_as_the_pupils_copy(built):
    files = built[0] / "files"
    assert {p.name for p in files.glob("[0-9]*.ipynb")} == {p.name for p in lesson_paths().values()}
    with speaking("fr"):
        for lesson, path in lesson_paths().items():
            cells = json.loads((files / path.name).read_bytes())["cells"]
            assert cells == lesson_copy(source_of(lesson), teacher=False)["cells"]


def test_it_opens_on_a_start_page_that_links_every_lesson(built):
    site = built[0]
    start = re.search(r"url=lab/index.html\?path=(.*?)\"", (site / "index.html").read_text("utf-8"))
    text = (site / "files" / start[1]).read_text("utf-8")
    links = set(re.findall(r"\]\((.*?)\)", text))
    assert links > {"play.ipynb", *(path.name for path in lesson_paths().values())}
    assert all((site / "files" / link).is_file() for link in links)
    assert "navigateur" in text


def test_the_kernel_loads_every_wheel_and_speaks_the_language(built):
    site = built[0]
    options = settings(site)["litePluginSettings"][f"{building.KERNEL}:kernel"]
    options, script = (
        options["loadPyodideOptions"],
        site / "extensions" / building.KERNEL / "static",
    )
    loaded = {(script / name).resolve() for name in options["packages"] if name.endswith(".whl")}
    assert loaded == set(site.resolve().glob("wheels/*"))
    assert options["env"] == {"MURMEL_LANG": "fr"}


def kernel_workers(site):
    return list((site / "extensions" / building.KERNEL / "static").glob("*.worker.*.js"))


def test_the_pyodide_kernel_runs_in_the_folder_that_our_wheels_are_named_from(built):
    assert kernel_workers(built[0])


def test_the_pyodide_kernel_needs_no_other_packages_to_start(built):
    script = kernel_workers(built[0])[0].read_text("utf-8")
    needs = json.loads(re.search(r'\[[^\[\]]*"pyodide-kernel"[^\[\]]*\]', script)[0])
    brought = {"ipykernel", "pyodide-kernel", "comm"}  # by the kernel itself, and with ipywidgets
    assert {*needs, "micropip"} - brought == set(python.KERNEL_NEEDS)


def test_the_pyodide_kernels_constants_name_the_pyodide_that_it_loads(built):
    scripts = (built[0] / "extensions" / building.KERNEL / "static").glob("*.js")
    address = f"/pyodide/v{python.PYODIDE_VERSION}/"
    assert any(address in script.read_text("utf-8") for script in scripts)
    assert python.PYODIDE_VERSION.startswith(python.PYODIDE_PYTHON_VERSION.replace(".", ""))


def test_only_our_front_ends_are_bundled(built):
    names = {extension["name"] for extension in settings(built[0])["federated_extensions"]}
    ours = {"murmel", "murmel-site"}
    assert names == {"@jupyter-widgets/jupyterlab-manager", building.KERNEL, *ours}


def test_no_setting_names_a_path_of_this_computer(built):
    for path in [*built[0].glob("*.json"), *built[0].glob("api/**/*.json")]:
        text = path.read_text("utf-8")
        assert "murmel-site-" not in text and Path(sys.prefix, "share").as_posix() not in text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["mine"], "is not a site that this command built"),
        (["mine/notes.txt"], "is not a site that this command built"),
        (["new", "--wheels", "mine"], "only works together with --pyodide"),
        (["new", "--pyodide", "mine"], "is not Pyodide"),
        (["new", "--pyodide", "mine/notes.txt"], "is not Pyodide"),
        (["new", "--pyodide", "nothing.tgz"], "is not Pyodide"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(words, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "notes.txt").write_bytes(b"my notes")
    assert main(["site", *words]) == 1
    assert cause in capsys.readouterr().err
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["mine", "notes.txt"]
    assert (tmp_path / "mine" / "notes.txt").read_bytes() == b"my notes"


def test_a_failure_of_jupyterlite_is_passed_on(tmp_path, monkeypatch, capsys):
    failed = subprocess.CompletedProcess([], 2, "much talk\nthe real cause\n")
    monkeypatch.setattr(building, "write_wheels", lambda folder: [])
    monkeypatch.setattr(building.subprocess, "run", lambda *arguments, **options: failed)
    assert main(["site", str(tmp_path / "new")]) == 1
    assert "the real cause" in capsys.readouterr().err
    assert not (tmp_path / "new").exists()
