"""An IPython extension of `murmel lab`: only a cell that somebody runs imports from the folder.

The kernel starts without the folder on its path. Or else a murmel.py that lay there would run
as soon as a lesson is opened.
"""

import os
import sys
from typing import Any

FOLDER = ""  # on Python's path, this means the current folder


def load_ipython_extension(shell: Any) -> None:
    def before_a_cell(_info: Any) -> None:
        sys.path[:] = [place for place in sys.path if place != FOLDER]
        if shell.get_parent().get("metadata", {}).get("murmel_by_itself"):
            os.environ["PYTHONSAFEPATH"] = "1"  # the same for a simulation's other processes
        else:
            os.environ.pop("PYTHONSAFEPATH", None)
            sys.path.append(FOLDER)

    shell.events.register("pre_run_cell", before_a_cell)
