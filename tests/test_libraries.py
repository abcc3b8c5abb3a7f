"""What the kit takes from libraries: each is declared, and each private part is still there.

If a test of a private part fails after an upgrade, its docstring names the code to adapt.
"""

import ast
import sys
import tomllib
from functools import cache
from importlib import metadata
from pathlib import Path

import ipywidgets
import pytest
from jupyterlab.commands import get_app_dir
from jupyterlab_server.config import get_page_config
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from murmel.commands.lab import EXTENSIONS
from murmel.serve.room import scripts
from murmel.widgets.browser import Mailbox, Markup
from tests.places import ROOT


def test_every_library_that_the_kit_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {canonicalize_name(Requirement(need).name) for need in project["dependencies"]}
    imported = {
        (node.module if isinstance(node, ast.ImportFrom) else alias.name).partition(".")[0]
        for path in (ROOT / "murmel").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    } - {"murmel", "pyodide", *sys.stdlib_module_names}  # Pyodide is the static site's Python
    makers = metadata.packages_distributions()
    assert "jupyter_server" in imported
    assert {x for x in imported if not declared & set(map(canonicalize_name, makers[x]))} == set()


def test_ipywidgets_has_the_browser_models_that_markup_and_mailbox_borrow():
    """See widgets/browser.py."""
    text = ipywidgets.Text()
    for ours, theirs in ((Markup(), ipywidgets.HTML()), (Mailbox(print), text)):
        names = [key for key in theirs.keys if key.startswith(("_model", "_view"))]
        assert len(names) >= 6 and ours.get_state(names) == theirs.get_state(names)


def test_ipywidgets_takes_each_message_through_the_method_that_drops_a_letter_sent_again():
    """See `_once` in widgets/browser.py."""
    button, presses = ipywidgets.Button(), []
    button.on_click(presses.append)
    for letter in (["a", 1], ["a", 2], ["a", 1], ["a", 2], ["a", 3], ["b", 1], None, None):
        data = {"method": "custom", "content": {"event": "click"}, "letter": letter}
        button.comm.handle_msg({"content": {"data": data}, "buffers": []})
    assert len(presses) == 6


@pytest.mark.parametrize("word", ["_buffered_state_diff", "loadNotebook", "comm_live", '"./index"'])
def test_ipywidgets_script_still_speaks_of(word):
    """widgets/outbox.js takes over the sending from it."""
    assert word.encode() in served_scripts()


@cache
def served_scripts():
    paths = (path for path in scripts.files().values() if path.suffix == ".js")
    return b"".join(path.read_bytes() for path in paths)


@pytest.mark.parametrize(
    "word",
    [
        "application/vnd.voila.cell-output+json",
        "federated_extensions",
        "fullLabextensionsUrl",
        "jupyter-config-data",
        "jupyter.widget.control",
        "kernelId",
        "progressiveRendering",
        "voila/api/shutdown/",
        "widgetManager",
    ],
)
def test_voilas_script_still_speaks_of(word):
    """serve/room/scripts.py, page_routes.py and the pages in web/ stand in for Voilà's server."""
    assert word.encode() in served_scripts()


def test_voilas_files_lie_where_a_served_page_asks_for_them():
    """See serve/room/scripts.py and web/widgets.html."""
    wanted = {"static/voila.js", "static/voila-style.js"}
    for extension in scripts.page_config()["federated_extensions"]:
        wanted.add(f"labextensions/{extension['name']}/{extension['load']}")
    assert len(wanted) == 4 and wanted <= scripts.files().keys()


def test_jupyterlab_loads_an_extension_by_its_build_entry_and_from_its_global():
    """commands/lab_extensions/murmel/ is written by hand as JupyterLab's bundler would write it."""
    found = get_page_config([str(EXTENSIONS)])["federated_extensions"]
    assert [(x["name"], x["load"]) for x in found] == [("murmel", "entry.js")]
    starts = Path(get_app_dir(), "static").glob("main.*.js")
    assert any(b"window._JUPYTERLAB[" in path.read_bytes() for path in starts)
