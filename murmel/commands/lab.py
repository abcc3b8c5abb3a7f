"""`murmel lab`: copy the lessons, and open JupyterLab on the start page.

The script in lab_extensions/ then opens each lesson ready to use.
"""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ipykernel.kernelspec import RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpecManager
from jupyter_core.paths import jupyter_data_dir
from jupyter_server.serverapp import flags as server_flags
from jupyterlab.labapp import LabApp

from murmel.commands import lessons
from murmel.course.copies import START, pages, trusted_cells
from murmel.course.source import Source
from murmel.text import _, language, speaking

EXTENSIONS = Path(__file__).with_name("lab_extensions")
LOCALES = {"en": "en", "fr": "fr_FR", "de": "de_DE"}


class OwnKernel(KernelSpecManager):
    """Makes "python3" the Python that runs this command, whatever else has that name."""

    def get_kernel_spec(self, kernel_name: str) -> Any:
        if kernel_name.lower() == NATIVE_KERNEL_NAME:
            options = [
                "--ext=murmel.commands.lab_kernel",
                "--InteractiveShellApp.ignore_cwd=True",  # with -P: nothing comes from the folder
            ]
            kernel = get_kernel_dict(extra_arguments=options, python_arguments=["-P"])
            return self.kernel_spec_class(resource_dir=RESOURCES, **kernel)
        return super().get_kernel_spec(kernel_name)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lessons.add_arguments(parser)
    parser.epilog = _("Any other option goes to JupyterLab, such as --port 8899 or --no-browser.")


def parse(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    """Tell our words from JupyterLab's. Its options take a value, except for its switches."""
    switches = {name for flag in (*server_flags, *LabApp.flags) for name in _names(flag)}
    switches |= {"teacher", "h", "help", "help-all", "version"}
    ours: list[str] = []
    theirs: list[str] = []
    rest = list(words)
    while rest:
        word = rest.pop(0)
        is_ours = word.partition("=")[0] in ("--lesson", "--teacher", "-h", "--help")
        side = ours if is_ours or not word.startswith("-") else theirs
        side.append(word)
        takes_value = word.startswith("-") and "=" not in word and word.lstrip("-") not in switches
        if takes_value and rest and not rest[0].startswith("--"):
            side.append(rest.pop(0))
    arguments = parser.parse_args(ours)
    arguments.jupyter = theirs
    return arguments


def _names(flag: str | tuple[str, ...]) -> tuple[str, ...]:
    return (flag,) if isinstance(flag, str) else flag


def run(arguments: argparse.Namespace) -> None:
    own = lessons.own_lessons(arguments)
    folder = lessons.copy(arguments, own)
    sys.stdout.flush()
    os.environ["MURMEL_LANG"] = language()  # for notebooks that users make themselves
    with TemporaryDirectory(prefix="murmel-lab-") as settings:
        write_settings(Path(settings), arguments.teacher, own)
        LabApp.launch_instance(options(folder, Path(settings), arguments.jupyter))


def options(folder: Path, settings: Path, theirs: list[str]) -> list[str]:
    """JupyterLab's command line: the user's options, and ours where they have given none."""
    ours = {
        "--ServerApp.root_dir": folder.absolute(),
        "--ServerApp.allow_root": True,  # a container often has no other user
        "--ServerApp.kernel_spec_manager_class": f"{__name__}.OwnKernel",
        "--LabApp.default_url": f"/lab/tree/{START}",
        "--LabApp.app_settings_dir": settings,
        "--LabApp.extra_labextensions_path": EXTENSIONS,
        # Our tabs and folded panels stay out of the user's everyday JupyterLab.
        "--LabApp.workspaces_dir": Path(jupyter_data_dir(), "murmel-workspaces"),
    }
    long = {"--notebook-dir": "--ServerApp.root_dir", "--allow-root": "--ServerApp.allow_root"}
    given = {long.get(name, name) for name in (word.partition("=")[0] for word in theirs)}
    return [*(f"{name}={value}" for name, value in ours.items() if name not in given), *theirs]


def write_settings(folder: Path, teacher: bool, own: Sequence[Source]) -> None:
    """Defaults for one run of JupyterLab. A user's own settings win, and are not touched."""
    overrides = {
        # A question about Jupyter's news would cover the lesson.
        "@jupyterlab/apputils-extension:notification": {
            "fetchNews": "false",
            "checkForUpdates": False,
        },
        "@jupyterlab/notebook-extension:tracker": {
            "showEditorForReadOnlyMarkdown": False,
            "windowingMode": "none",  # or the page jumps as its widgets come into view
        },
        "@jupyterlab/translation-extension:plugin": {"locale": LOCALES[language()]},
    }
    lessons: list[dict[str, Any]] = []
    for code in LOCALES:  # a copy keeps the language that it was made in
        with speaking(code):
            lessons += (
                trusted_cells(x) for name, x in pages(teacher, own).items() if name != START
            )
    starting = _("One moment: the buttons are coming…")
    ready = {"lessons": lessons, "showCode": _("Show the code"), "starting": starting}
    page = {"murmel": json.dumps(ready)}  # of a dictionary, JupyterLab would keep only the keys
    for name, settings in (("overrides", overrides), ("page_config", page)):
        (folder / f"{name}.json").write_text(json.dumps(settings), encoding="utf-8")
