"""What the served widgets share: they follow the class's file as it changes."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import ipywidgets as widgets

from murmel.serve.room.class_file import ClassFile
from murmel.text import MurmelError
from murmel.widgets.panel import Panel, Wiring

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

    def __init__(self, wiring: Wiring, label: str, action: Callable[[], None]) -> None:
        super().__init__(description=label)
        self._setting_controls = wiring.setting_controls
        wiring.watch([self], action)

    def offer(self, labels: Mapping[Any, str]) -> None:
        options = tuple((label, value) for value, label in labels.items())
        if options != tuple(self.options):
            with self._setting_controls():
                chosen, self.options = self.value, options
                self.value = chosen if chosen in labels else next(iter(labels), None)


def _repeat(action: Callable[[], None]) -> None:
    try:
        action()
    finally:
        with suppress(RuntimeError):  # outside a kernel no loop runs, and nothing is repeated
            asyncio.get_running_loop().call_later(LOOK, _repeat, action)
