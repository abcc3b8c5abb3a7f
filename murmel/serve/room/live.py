"""What the served widgets share: following the class's file, and adapting the kit's controls."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import ipywidgets as widgets

from murmel.serve.room.class_file import ClassFile
from murmel.text import MurmelError
from murmel.widgets.panel import Panel, set_visible

LOOK = 0.7  # seconds between two looks at the file


class LivePanel(Panel):
    """Calls `_update` whenever someone has changed the class's file."""

    def __init__(self, file: ClassFile) -> None:
        super().__init__()
        self._file = file
        self._version: object = None

    def _update(self) -> None:
        raise NotImplementedError

    def look(self) -> None:
        try:
            if (version := self._file.version()) != self._version:
                self._update()
                self._version = version
        except MurmelError as error:
            self._say(str(error), is_error=True)

    def _keep_looking(self) -> None:
        _repeat(self.look)


class Menu(widgets.Dropdown):
    """A list that grows while it is on screen. What is chosen stays chosen."""

    options: Any
    value: Any

    def __init__(self, panel: Panel, label: str, action: Callable[[], None]) -> None:
        super().__init__(description=label)
        self._is_filling = False
        panel._watch([self], lambda: None if self._is_filling else action())

    def offer(self, labels: Mapping[Any, str]) -> None:
        options = tuple((label, value) for value, label in labels.items())
        if options != tuple(self.options):
            chosen, self._is_filling = self.value, True
            self.options = options
            self.value = chosen if chosen in labels else next(iter(labels), None)
            self._is_filling = False


def _repeat(action: Callable[[], None]) -> None:
    try:
        action()
    finally:
        with suppress(RuntimeError):  # outside a kernel no loop runs, and nothing is repeated
            asyncio.get_running_loop().call_later(LOOK, _repeat, action)


def without(label: str, widget: widgets.Widget) -> widgets.Widget:
    """Take a control away, where using it would load libraries that a light page must not."""
    for control in _labelled(label, widget):
        control.disabled = True
        set_visible(control, False)
    return widget


def ticked(label: str, widget: widgets.Widget) -> widgets.Widget:
    for box in _labelled(label, widget):
        box.value = True
    return widget


def parts(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)


def _labelled(label: str, widget: widgets.Widget) -> list[widgets.Widget]:
    return [part for part in parts(widget) if getattr(part, "description", None) == label]
