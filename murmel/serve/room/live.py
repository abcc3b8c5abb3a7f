"""What the served widgets share: they follow the class as others change it."""

import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import ipywidgets as widgets

from murmel.course.source import Source
from murmel.serve.room.pooling import last_lesson
from murmel.serve.room.room import Room
from murmel.text import MurmelError
from murmel.widgets.panel import Panel, Wiring

DOUBLE_CLICK = 1.0  # seconds


class LivePanel(Panel):
    """The server calls `look` again and again. It calls `_update` when `_version` has changed."""

    def __init__(self, room: Room) -> None:
        super().__init__()
        self._room, self._file = room, room.file
        self._seen: object = None

    def _version(self) -> object:
        raise NotImplementedError

    def _update(self) -> None:
        raise NotImplementedError

    def look(self) -> None:
        try:
            if (version := self._version()) != self._seen:
                self._update()
                self._seen = version
        except MurmelError as error:
            self._say(str(error), is_error=True)


class Menu(widgets.Dropdown):
    """A list that changes while it is on screen. What is chosen stays chosen."""

    options: Any
    value: Any

    def __init__(self, wiring: Wiring, label: str, action: Callable[[], object]) -> None:
        super().__init__(description=label)
        self._setting_controls = wiring.setting_controls
        wiring.watch([self], action)

    def offer(self, labels: Mapping[Any, str], wanted: Any = None) -> None:
        options = tuple((label, value) for value, label in labels.items())
        chosen = self.value if wanted is None else wanted
        with self._setting_controls():
            if options != tuple(self.options):
                self.options = options
            self.value = chosen if chosen in labels else next(iter(labels), None)


class TabContext(NamedTuple):
    """What the teacher's page hands to its tabs."""

    room: Room
    wiring: Wiring
    names: Callable[[], dict[int, str]]  # of the groups, as the projector may show them
    look: Callable[[], None]

    def lesson(self) -> Source | None:
        """The one that the class was last sent to, or else in which a group has worked last."""
        lessons = {x.lesson.id: x.lesson for x in self.room.views.values() if x.lesson}
        return self.room.lesson or lessons.get(last_lesson(self.room.file, lessons) or 0)


def once(action: Callable[[], object]) -> Callable[[], None]:
    """For a button whose double click must not act twice."""
    done = -DOUBLE_CLICK

    def press() -> None:
        nonlocal done
        if time.monotonic() >= done + DOUBLE_CLICK:
            action()
            done = time.monotonic()

    return press


def bring_into_view(widget: widgets.DOMWidget) -> None:
    """The page's script scrolls to whatever gets this class."""
    widget.remove_class("murmel-look").add_class("murmel-look")
