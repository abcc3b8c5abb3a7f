"""The static site: JupyterLite, the pupils' lessons, and all that their Python imports."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from murmel.course.copies import START, write_copies
from murmel.course.source import text_language
from murmel.serve.site.folder import built_before, publish
from murmel.serve.site.pyodide import write_pyodide
from murmel.serve.site.wheels import COMPILED, incomplete, installed, write_wheels
from murmel.text import MurmelError, _, language, speaking

START_PAGE = "00-start.md"  # not a notebook, which would start a Python of its own
KERNEL = "@jupyterlite/pyodide-kernel-extension"
FRONT_ENDS = {
    "jupyterlab-widgets": "@jupyter-widgets/jupyterlab-manager",
    "jupyterlite-pyodide-kernel": KERNEL,
}
# Pyodide looks for a wheel from where the kernel's script is: extensions/{KERNEL}/static/.
WHEELS = "../../../../wheels"


def build_site(folder: Path, pyodide: Path | None = None, wheels: Path | None = None) -> list[str]:
    """Build the site. Gives the libraries that it must do without."""
    try:
        built_before(folder)  # refuse before the work, not after it
        with tempfile.TemporaryDirectory(prefix="murmel-site-") as temporary:
            work = Path(temporary).resolve()
            source, site = work / "source", work / "site"
            libraries = list(COMPILED)
            if pyodide is not None:
                own = source / "static" / "pyodide"  # where JupyterLite looks for one
                libraries = write_pyodide(pyodide, wheels, work / "unpacked", own)
            _write_lessons(source / "files")
            packed = [f"{WHEELS}/{wheel.name}" for wheel in write_wheels(work / "wheels")]
            _write_settings(source, [*libraries, *packed], self_contained=pyodide is not None)
            _run_jupyterlite(source, site)
            (work / "wheels").replace(site / "wheels")
            _open_on_start_page(site / "index.html")
            publish(site, folder)
    except OSError as error:
        raise MurmelError(
            _(
                "The site cannot be built ({path}: {reason}). Check the folder and the free space.",
                path=error.filename or folder,
                reason=error.strerror,
            )
        ) from None
    return [name for name in COMPILED if name not in libraries]


def _write_lessons(folder: Path) -> None:
    for path in write_copies(folder, teacher=False).written:
        notebook = json.loads(path.read_bytes())
        if path.name == START:
            text = "\n\n".join([*(cell["source"] for cell in notebook["cells"]), _keeping_work()])
            (folder / START_PAGE).write_text(text + "\n", encoding="utf-8")
            path.unlink()
        else:
            notebook["metadata"]["kernelspec"].update(name="python")
            _write_json(path, notebook)


def _keeping_work() -> str:
    with speaking(text_language()):
        kept = _(
            "**Your work stays in this browser, on this computer.** Some school computers forget "
            "it when you log out. So hand in your answers at the end of each lesson, and keep "
            "the file. A lesson can take a minute to start."
        )
        slow = _("Games are slow here: in an exploration, ask for a hundredth as many.")
    return f"{kept}\n\n{slow}"


def _write_settings(source: Path, packages: list[str], self_contained: bool) -> None:
    kernel = {
        "disablePyPIFallback": self_contained,
        "loadPyodideOptions": {"packages": packages, "env": {"MURMEL_LANG": language()}},
    }
    page = {
        "appName": "Murmel Fiff",
        "exposeAppInBrowser": True,  # for the browser tests
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
    }
    build = {
        "apps": ["lab"],
        "federated_extensions": [str(_front_end(*pair)) for pair in FRONT_ENDS.items()],
        "ignore_sys_prefix": True,  # whatever else is installed here stays out
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    viewers = {"defaultViewers": {"markdown": "Markdown Preview"}}
    lite = {"jupyter-lite-schema-version": 0, "jupyter-config-data": page}
    _write_json(source / "jupyter-lite.json", lite)
    _write_json(source / "jupyter_lite_config.json", {"LiteBuildConfig": build})
    _write_json(source / "overrides.json", {"@jupyterlab/docmanager-extension:plugin": viewers})


def _front_end(package: str, extension: str) -> Path:
    """The extension that came with this very package, and not another version of it."""
    ending = f"labextensions/{extension}/package.json"
    listed = [Path(f.locate()) for f in installed(package).files or () if f.match(ending)]
    for path in [*listed, Path(sys.prefix, "share", "jupyter", ending)]:
        if path.is_file():
            return path.resolve().parent
    raise incomplete(package)


def _run_jupyterlite(source: Path, site: Path) -> None:
    environment = {n: v for n, v in os.environ.items() if not n.startswith("JUPYTERLITE_")}
    done = subprocess.run(
        [sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={site}"],
        cwd=source,
        env=environment | {"PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise MurmelError(
            _("JupyterLite could not build the site, so nothing was written. It said:")
            + "".join(f"\n{line}" for line in done.stdout.strip().splitlines()[-8:])
        )


def _open_on_start_page(index: Path) -> None:
    """Replace the page that forwards to an empty JupyterLab. Its settings are still read."""
    settings = re.search(
        r'<script\s+id="jupyter-config-data".*?</script>', index.read_text("utf-8"), re.DOTALL
    )
    address = f"lab/index.html?path={START_PAGE}"
    lines = [
        f'<!doctype html><html lang="{language()}"><head><meta charset="utf-8">',
        f'<title>Murmel Fiff</title><meta http-equiv="refresh" content="0; url={address}">',
        '<link rel="icon" href="lab/favicon.ico">',
        settings[0] if settings else "",
        f'</head><body><a href="{address}">Murmel Fiff</a></body></html>',
    ]
    index.write_text("\n".join(lines), encoding="utf-8")


def _write_json(path: Path, content: Any) -> None:
    path.write_text(json.dumps(content, indent=1, ensure_ascii=False), encoding="utf-8")
