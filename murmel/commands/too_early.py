"""An IPython extension of `murmel lab`: it explains a cell that is run before the set-up cell."""

from typing import Any

from murmel.text import _


def load_ipython_extension(shell: Any) -> None:
    shell.events.register("post_run_cell", _explain)


def _explain(result: Any) -> None:
    error = result.error_in_exec if result else None
    is_unset = isinstance(error, NameError) and error.name in ("lesson", "murmel")
    if is_unset and "lesson.show(" in result.info.raw_cell:
        print(_("Nothing is broken. Open the menu Run, and choose Run All Cells."))
