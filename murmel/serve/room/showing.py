"""What runs in a served page's kernel."""

import gc
import sys
from pathlib import Path
from typing import Any

import comm
import ipywidgets as widgets

import murmel
from murmel.serve.room.class_file import ClassFile
from murmel.serve.room.menu import FIRST, TEACHER
from murmel.text import MurmelError
from murmel.widgets.panel import Panel

# What a person can change by using a control. Its limits, its options and the rest are ours.
INPUTS = {"value", "index", "selected_index"}


def show(view: str, folder: str, **arguments: Any) -> widgets.Widget:
    _accept_only_inputs()
    try:
        return page(view, Path(folder), **arguments)
    except MurmelError as error:
        return Panel(error=str(error))


def page(
    view: str, folder: Path, group: int | None = None, lesson: int | None = None, link: str = ""
) -> widgets.Widget:
    """Each page imports only what it needs: thirty of them share one laptop."""
    if view == FIRST:
        return murmel.Stepper(files=False, chances="never")  # they would load numba
    if view == "chances":
        return murmel.Stepper(files=False, chances="shown")
    if view == "sticks":
        return murmel.StickCharts()
    if view == "table":
        return murmel.ThrowTable()
    if view == "phases":
        return murmel.PhaseExplorer(files=False)
    file = ClassFile(folder)
    if view == TEACHER:
        from murmel.serve.room.teacher import TeacherView

        return TeacherView(file, link)
    ours = file.group(group)
    assert ours is not None  # the server asks for a nickname first
    from murmel.serve.room.group_pages import GroupPad, group_lesson

    return GroupPad(file, ours) if lesson is None else group_lesson(file, ours, lesson)


def _accept_only_inputs() -> None:
    """ipywidgets lets a browser make widgets, set any trait, and press a disabled button."""
    comm.get_comm_manager().targets.pop("jupyter.widget", None)
    set_state, click = widgets.Widget.set_state, widgets.Button.click

    def set_inputs(widget: widgets.Widget, state: dict[str, Any]) -> None:
        allowed = set() if getattr(widget, "disabled", False) else INPUTS
        set_state(widget, {name: value for name, value in state.items() if name in allowed})
        _drop_old_charts()
        if refused := (state.keys() - allowed) & set(widget.keys):
            widget.send_state(refused)

    def click_if_enabled(button: widgets.Button) -> None:
        if not button.disabled:
            click(button)
            _drop_old_charts()

    widgets.Widget.set_state, widgets.Button.click = set_inputs, click_if_enabled


def _drop_old_charts() -> None:
    """Left to itself, Python keeps a dozen of them, at several megabytes each."""
    if "matplotlib" in sys.modules:
        gc.collect()
