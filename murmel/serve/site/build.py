"""The static site: JupyterLite, the pupils' lessons, and all that their Python imports.

The site lists its own files, so that a new build replaces nothing else. That list has
`"format": 1`, and the name and SHA-256 of each file. What the user added is kept. If an edited or
added file is in a new build's way, it is named and nothing is written.
"""

import contextlib
import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from murmel.course.copies import PLAY_PAGES, START, as_bytes, trusted_cells, write_copies
from murmel.course.source import Source
from murmel.files import write_bytes
from murmel.serve.site.homework import Homework, gathered
from murmel.serve.site.python import COMPILED, incomplete, installed, write_pyodide, write_wheels
from murmel.serve.site.trial import refuse_what_cannot_run
from murmel.text import MurmelError, _, language

RECEIPT = "murmel-site.json"
START_PAGE = "00-start.md"  # not a notebook, which would start a Python of its own
KERNEL = "@jupyterlite/pyodide-kernel-extension"
FRONT_ENDS = {
    "jupyterlab-widgets": "@jupyter-widgets/jupyterlab-manager",
    "jupyterlite-pyodide-kernel": KERNEL,
}
EXTENSION = Path(__file__).with_name("extension")
# Pyodide looks for a wheel from where the kernel's script is: extensions/{KERNEL}/static/.
WHEELS = "../../../../wheels"
#: JupyterLite has no setting for a first page. It reads the script's settings, so that stays.
INDEX = """<!doctype html><html lang="{language}"><head><meta charset="utf-8">
<title>Murmel Fiff</title><meta http-equiv="refresh" content="0; url={start}">
<link rel="icon" href="lab/favicon.ico">
<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">{{}}</script>
</head><body><a href="{start}">Murmel Fiff</a></body></html>"""
#: Or a browser would take last week's settings and lessons from its cache, without asking.
ALWAYS_ASK = """<script>{
const plain = fetch;
window.fetch = (address, options) => plain(address, { ...options, cache: "no-cache" });
}</script>"""

Files = set[tuple[str, str]]  # each file's name in the folder, and its SHA-256


def build_site(
    folder: Path, pyodide: Path | None, wheels: Path | None, own: Sequence[Source], opener: Path
) -> tuple[list[Homework], list[str]]:
    """Gives the teacher's lessons that the site has now, and the libraries that it lacks.

    `opener` is the JupyterLab extension that opens those lessons ready to use.
    """
    old = _built_before(folder)  # refuse before the work, not after it
    untouched = (x for x in folder.glob("files/*.ipynb") if (f"files/{x.name}", _digest(x)) in old)
    homework = gathered(own, untouched)
    with tempfile.TemporaryDirectory(prefix="murmel-site-") as temporary:
        work = Path(temporary).resolve()
        source, site = work / "source", work / "site"
        libraries = list(COMPILED)
        if pyodide is not None:
            target = source / "static" / "pyodide"  # where JupyterLite looks for one
            libraries = write_pyodide(pyodide, wheels, work / "unpacked", target)
        if own:
            refuse_what_cannot_run(own, libraries)
        opening = _write_lessons(source / "files", homework)
        packed = [f"{WHEELS}/{wheel.name}" for wheel in write_wheels(work / "wheels")]
        _write_settings(source, [*libraries, *packed], pyodide is not None, opening, opener)
        _run_jupyterlite(source, site)
        (work / "wheels").replace(site / "wheels")  # not before: the build empties its folder
        index = INDEX.format(language=language(), start=link(START_PAGE))
        (site / "index.html").write_text(index, encoding="utf-8")
        lab = site / "lab" / "index.html"
        lab.write_bytes(lab.read_bytes().replace(b"<script", ALWAYS_ASK.encode() + b"<script", 1))
        publish(site, folder)
    return homework, [name for name in COMPILED if name not in libraries]


def link(name: str) -> str:
    """From the site's address to a file."""
    return f"lab/index.html?path={quote(name)}"


def _write_lessons(folder: Path, homework: Sequence[Homework]) -> dict[str, Any]:
    """Gives what our two extensions must know of them."""
    notebooks = {x: json.loads(x.read_bytes()) for x in write_copies(folder, teacher=False).written}
    notebooks |= {folder / each.name: each.notebook for each in homework}
    course = [cell["source"] for cell in notebooks.pop(folder / START)["cells"]]
    (folder / START).unlink()
    text = "\n\n".join([*_homework_links(homework), *course, _keeping_work()])
    (folder / START_PAGE).write_text(text + "\n", encoding="utf-8")
    for path, notebook in notebooks.items():
        notebook["metadata"]["kernelspec"].update(name="python")
        path.write_bytes(as_bytes(notebook))
    for picture in folder.rglob("*.svg"):  # JupyterLite shows none that has a letter such as ’
        picture.write_bytes(picture.read_text("utf-8").encode("ascii", "xmlcharrefreplace"))
    noted = {path.name: x["metadata"].get("murmel", {}) for path, x in notebooks.items()}
    ready_to_use = [*(each.name for each in homework), *PLAY_PAGES]
    ready = {
        "lessons": [trusted_cells(notebooks[folder / name]) for name in ready_to_use],
        "showCode": _("Show the code"),
        "starting": _("Python is starting, which can take a minute. Then the buttons come."),
    }
    written = {name: x["written"] for name, x in noted.items() if "written" in x}
    return {"murmel": json.dumps(ready), "murmelWritten": written}


def _homework_links(homework: Sequence[Homework]) -> list[str]:
    titles = (re.sub(r"([\[\]<>*$])", r"\\\1", each.source.title) for each in homework)
    links = [f"- **[{x}]({quote(each.name)})**" for x, each in zip(titles, homework, strict=True)]
    return ["# " + _("From your teacher"), "\n".join(links)] if links else []


def _keeping_work() -> str:
    kept = _(
        "**Your work stays in this browser, on this computer.** Some school computers forget "
        "it when you log out. So hand in your answers at the end of each lesson, and keep "
        "the file. A lesson can take a minute to start."
    )
    slow = _("Games are slow here: in an exploration, ask for a hundredth as many.")
    return f"{kept}\n\n{slow}"


def _write_settings(
    source: Path, packages: list[str], self_contained: bool, opening: dict[str, Any], opener: Path
) -> None:
    kernel = {
        "disablePyPIFallback": self_contained,
        "loadPyodideOptions": {"packages": packages, "env": {"MURMEL_LANG": language()}},
    }
    page = {
        "appName": "Murmel Fiff",
        "exposeAppInBrowser": True,  # for the browser tests
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
        **opening,
    }
    extensions = [_front_end(*pair) for pair in FRONT_ENDS.items()]
    build = {
        "apps": ["lab"],
        "federated_extensions": [str(path) for path in (*extensions, opener, EXTENSION)],
        "ignore_sys_prefix": True,  # whatever else is installed here stays out
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    overrides = {
        "@jupyterlab/docmanager-extension:plugin": {
            "defaultViewers": {"markdown": "Markdown Preview"}
        },
        "@jupyterlab/notebook-extension:tracker": {
            "showEditorForReadOnlyMarkdown": False,
            "windowingMode": "none",  # or the page jumps as its widgets come into view
        },
    }
    lite = {"jupyter-lite-schema-version": 0, "jupyter-config-data": page}
    _write_json(source / "jupyter-lite.json", lite)
    _write_json(source / "jupyter_lite_config.json", {"LiteBuildConfig": build})
    _write_json(source / "overrides.json", overrides)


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


def _write_json(path: Path, content: Any) -> None:
    path.write_text(json.dumps(content, indent=1, ensure_ascii=False), encoding="utf-8")


def _built_before(folder: Path) -> Files:
    """What an earlier build wrote. Any other folder is refused, unless it is empty."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return set()
    try:
        receipt = json.loads((folder / RECEIPT).read_bytes())
        if receipt["format"] > 1:
            raise MurmelError(_("{name} needs a newer version of Murmel Fiff.", name=folder))
        return {(str(name), str(digest)) for name, digest in receipt["files"]}
    except MurmelError:
        raise
    except (OSError, ValueError, LookupError, TypeError):
        raise MurmelError(
            _(
                "{path} is already there, and is not a site that this command built. Nothing "
                "was written. Choose a new or empty folder.",
                path=folder,
            )
        ) from None


def publish(site: Path, folder: Path) -> None:
    """Copy the site into the folder. Files that were added or edited there are never lost."""
    old = _built_before(folder)
    new = {
        path.relative_to(site).as_posix(): _digest(path)
        for path in sorted(site.rglob("*"))
        if path.is_file()
    }
    there = {
        name: _digest(folder / name)
        for name in {*new, *dict(old)}
        if (folder / name).is_file() and (folder / name).resolve().is_relative_to(folder.resolve())
    }
    changed = [name for name in new if there.get(name) != new[name]]
    for name in changed:
        if (folder / name).exists() and (name, there.get(name)) not in old:
            raise MurmelError(
                _(
                    "{path} was changed or added after the last build, so nothing was written. "
                    "Move that file away, or choose another folder.",
                    path=folder / name,
                )
            )

    folder.mkdir(parents=True, exist_ok=True)
    _write_receipt(folder, old | set(new.items()))  # a build that is cut short can be run again
    for name in changed:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_bytes(folder / name, (site / name).read_bytes())
    for name, digest in old:
        if name not in new and there.get(name) == digest:
            (folder / name).unlink()
            with contextlib.suppress(OSError):  # only an empty folder goes
                (folder / name).parent.rmdir()
    _write_receipt(folder, set(new.items()))


def _write_receipt(folder: Path, files: Files) -> None:
    write_bytes(folder / RECEIPT, json.dumps({"format": 1, "files": sorted(files)}).encode())


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
