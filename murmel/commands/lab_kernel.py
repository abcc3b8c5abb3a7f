"""The IPython extension that `murmel lab` loads into its kernels."""

import os
import sys
from functools import partial
from typing import Any

from murmel.text import _

FOLDER = ""  # on Python's path, this means the current folder


def load_ipython_extension(shell: Any) -> None:
    shell.events.register("pre_run_cell", partial(_guard_imports, shell))
    shell.events.register("post_run_cell", _explain_missing_set_up)


def _guard_imports(shell: Any, _info: Any) -> None:
    """Only a cell that somebody runs may import from the notebook's folder.

    Otherwise a murmel.py that lay there would run as soon as a lesson is opened.
    """
    sys.path[:] = [place for place in sys.path if place != FOLDER]
    if shell.get_parent().get("metadata", {}).get("murmel_by_itself"):
        os.environ["PYTHONSAFEPATH"] = "1"  # the same for a simulation's other processes
    else:
        os.environ.pop("PYTHONSAFEPATH", None)
        sys.path.append(FOLDER)


def _explain_missing_set_up(result: Any) -> None:
    """A lesson's cell that is run before its set-up cell fails with a NameError."""
    error = result.error_in_exec if result else None
    is_unset = isinstance(error, NameError) and error.name in ("lesson", "murmel")
    if is_unset and "lesson.show(" in result.info.raw_cell:
        print(_("Nothing is broken. Open the menu Run, and choose Run All Cells."))
