"""Imports point one way, and every part of the package has its place in that order."""

import ast
import pkgutil
from pathlib import Path

import networkx as nx
import pytest

import murmel
from tests.places import ROOT

PACKAGE = Path(murmel.__file__).parent
LAYERS = ["text", "files", "game", "draw", "chance", "tallies", "printing", "widgets"]
LAYERS += ["course", "serve", "commands", "cli", "__main__"]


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


def shows_itself(module, name, function):
    """The one import that points the wrong way: something of the game draws itself."""
    is_showing = "repr" in function or function == "to_frame"
    return is_showing and module.startswith("murmel.game.") and name.startswith("murmel.draw.")


def faults(package):
    for module, code in modules(package):
        layer = module.split(".")[1]
        if layer not in LAYERS:
            yield f"{layer} has no place among the layers"
            continue
        for name, function in imports(code):
            is_below = name.split(".")[1] in LAYERS[: LAYERS.index(layer) + 1]
            if not is_below and not shows_itself(module, name, function):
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
        ("draw/x.py", "import murmel.chance.y", "murmel.draw.x imports murmel.chance.y"),
    ],
)
def test_a_fault_would_be_found(tmp_path, file, code, fault):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text(code, encoding="utf-8")
    assert list(faults(tmp_path)) == [fault]


def test_no_modules_import_each_other():
    """An import for the type checker counts too, and so does one inside a function."""
    found = dict(modules(PACKAGE))
    graph = nx.DiGraph(
        (module, name if name in found else name.rpartition(".")[0])
        for module, code in found.items()
        for name, function in imports(code)
        if not shows_itself(module, name, function)
    )
    assert graph.number_of_edges() > 500
    assert [part for part in nx.strongly_connected_components(graph) if len(part) > 1] == []


def test_the_benchmarks_import_names_that_exist():
    """CI does not run them, so a rename would break them unseen."""
    names = {name for _module, code in modules(ROOT / "benchmarks") for name, _in in imports(code)}
    assert len(names) > 3 and all(map(pkgutil.resolve_name, names))
