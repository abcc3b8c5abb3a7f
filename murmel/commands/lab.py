"""`murmel lab`: copy the lessons, and open JupyterLab on the start page."""

import argparse
import os
import sys
from pathlib import Path
from typing import Any

from ipykernel.kernelspec import RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpecManager
from jupyter_server.serverapp import flags as server_flags
from jupyterlab.labapp import LabApp

from murmel.commands import lessons
from murmel.course.copies import START
from murmel.text import _, language


class OwnKernel(KernelSpecManager):
    """Makes "python3" the Python that runs this command, whatever else has that name."""

    def get_kernel_spec(self, kernel_name: str) -> Any:
        if kernel_name.lower() == NATIVE_KERNEL_NAME:
            kernel = get_kernel_dict(extra_arguments=["--ext=murmel.commands.too_early"])
            return self.kernel_spec_class(resource_dir=RESOURCES, **kernel)
        return super().get_kernel_spec(kernel_name)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lessons.add_arguments(parser)
    parser.epilog = _("Any other option goes to JupyterLab, such as --port 8899 or --no-browser.")


def parse(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    """Tell our words from JupyterLab's. Its options take a value, except for its switches."""
    switches = {name for flag in (*server_flags, *LabApp.flags) for name in _names(flag)}
    switches |= {"help-all", "version"}
    ours, theirs, rest = [], [], list(words)
    while rest:
        word = rest.pop(0)
        if word in ("--teacher", "-h", "--help") or not word.startswith("-"):
            ours.append(word)
            continue
        theirs.append(word)
        takes_value = "=" not in word and word.lstrip("-") not in switches
        if takes_value and rest and not rest[0].startswith("--"):
            theirs.append(rest.pop(0))
    arguments = parser.parse_args(ours)
    arguments.jupyter = theirs
    return arguments


def _names(flag: str | tuple[str, ...]) -> tuple[str, ...]:
    return (flag,) if isinstance(flag, str) else flag


def run(arguments: argparse.Namespace) -> None:
    folder = lessons.copy(arguments, lessons.own_lessons(arguments))
    sys.stdout.flush()
    os.environ["MURMEL_LANG"] = language()  # for notebooks that users make themselves
    settings = {
        "--ServerApp.root_dir": folder.absolute(),
        "--LabApp.default_url": f"/lab/tree/{START}",
        # Without these defaults, a question about Jupyter's news would cover the lesson.
        "--LabApp.app_settings_dir": Path(__file__).with_name("lab_settings"),
        "--ServerApp.kernel_spec_manager_class": f"{__name__}.OwnKernel",
    }
    given = {word.partition("=")[0] for word in arguments.jupyter}
    if "--notebook-dir" in given:
        given.add("--ServerApp.root_dir")
    ours = [f"{name}={value}" for name, value in settings.items() if name not in given]
    LabApp.launch_instance([*ours, *arguments.jupyter])
