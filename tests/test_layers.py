"""Imports point one way, and every part of the package has its place in that order."""

import ast
import importlib
import pkgutil
import shutil
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest

import murmel
from murmel.moved import MOVED
from tests.places import ROOT

PACKAGE = Path(murmel.__file__).parent
LAYERS = ["moved", "text", "files", "game", "chance", "draw", "tallies", "printing", "widgets"]
LAYERS += ["course", "serve", "commands", "cli", "__main__"]
SHOWING = ("diagram", "plot", "to_frame")


def imports(node, function=""):
    """Each name imported from the package, in full, with the function that imports it."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import | ast.ImportFrom):
            prefix = "" if isinstance(child, ast.Import) else f"{'.' * child.level}{child.module}."
            names = (prefix + alias.name for alias in child.names)
            yield from ((name, function) for name in names if name.startswith(("murmel.", ".")))
        yield from imports(child, child.name if isinstance(child, ast.FunctionDef) else function)


def modules(package):
    for path in sorted(package.rglob("*.py")):
        if path != package / "__init__.py":  # it offers names from every layer
            name = ".".join(path.relative_to(package).with_suffix("").parts)
            yield "murmel." + name.removesuffix(".__init__"), ast.parse(path.read_bytes())


def faults(package):
    for module, code in modules(package):
        layer = module.split(".")[1]
        if layer not in LAYERS:
            yield f"{layer} has no place among the layers"
            continue
        for name, function in imports(code):
            used = name.split(".")[1]
            shows_itself = used == "draw" and ("repr" in function or function in SHOWING)
            if used not in LAYERS[: LAYERS.index(layer) + 1] and not shows_itself:
                yield f"{module} imports {name}"


def test_no_layer_imports_one_above_it():
    assert list(faults(PACKAGE)) == []


@pytest.mark.parametrize(
    ("file", "code", "fault"),
    [
        ("extras/new.py", "", "extras has no place among the layers"),
        ("stray.py", "", "stray has no place among the layers"),
        ("game/x.py", "from murmel.chance import y", "murmel.game.x imports murmel.chance.y"),
        ("game/x.py", "from murmel import widgets", "murmel.game.x imports murmel.widgets"),
        ("game/x.py", "def f(): import murmel.draw.y", "murmel.game.x imports murmel.draw.y"),
        ("serve/x.py", "import murmel.classroom.y", "murmel.serve.x imports murmel.classroom.y"),
    ],
)
def test_a_fault_would_be_found(tmp_path, file, code, fault):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text(code, encoding="utf-8")
    assert list(faults(tmp_path)) == [fault]


def test_no_modules_import_each_other_as_they_load():
    """An import for the type checker counts too. One inside a function does not."""
    found = dict(modules(PACKAGE))
    graph = nx.DiGraph(
        (module, name if name in found else name.rpartition(".")[0])
        for module, code in found.items()
        for name, function in imports(code)
        if not function
    )
    assert graph.number_of_edges() > 500
    assert list(nx.simple_cycles(graph)) == []


@pytest.mark.parametrize(("old", "new"), MOVED.items())
def test_an_old_path_gives_the_very_same_module(old, new):
    assert importlib.import_module(old) is importlib.import_module(new)
    assert importlib.import_module(new).__spec__.name == new


def test_the_benchmarks_import_names_that_exist():
    """CI does not run them, so a rename would break them unseen."""
    names = {name for _module, code in modules(ROOT / "benchmarks") for name, _in in imports(code)}
    assert len(names) > 3 and all(map(pkgutil.resolve_name, names))


def test_old_paths_work_over_the_folders_that_an_upgrade_leaves_behind(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "murmel")
    shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    for left in ("chance/kernel", "classroom/course", "text", "widgets/course"):
        (tmp_path / "murmel" / left / "__pycache__").mkdir(parents=True, exist_ok=True)
    script = """
import murmel.chance.kernel as kernel, murmel.classroom.course.plan as plan, murmel.text.errors as e
print(kernel.__name__, plan.__name__, e.__name__, e.__file__)
"""
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, encoding="utf-8")
    assert said.startswith("murmel.chance.simulation.kernel murmel.course.released murmel.text ")
    assert tmp_path.name in said
