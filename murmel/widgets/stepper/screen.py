"""Markup of our own that reports clicks on choices, and lets pieces slide."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from murmel.widgets.panel import asset


class Screen(anywidget.AnyWidget):
    _esm = asset("stepper/screen.js")
    _css = asset("stepper/screen.css")

    value = traitlets.Unicode().tag(sync=True)
    #: Markup that seldom changes, and so is sent apart. It fills the value's `data-backdrop`.
    backdrop = traitlets.Unicode().tag(sync=True)
    #: Names what is on show. It comes back with each message, so a late click can be told.
    moment = traitlets.Int().tag(sync=True)
    #: Milliseconds until the browser asks for the next step; 0 for never.
    #: The browser keeps the time, because a browser-only Python has no threads.
    pace = traitlets.Int().tag(sync=True)

    def __init__(self, on_message: Callable[[dict[str, Any]], None]) -> None:
        super().__init__()

        def receive(_widget: object, message: object, _buffers: object) -> None:
            if isinstance(message, dict) and message.get("moment") == self.moment:
                on_message(message)

        self.on_msg(receive)

    def show(self, markup: str, moment: int, pace: int = 0, backdrop: str = "") -> None:
        if backdrop:
            markup = markup.replace(backdrop, "<g data-backdrop></g>")
        if (
            (markup, pace, backdrop) != (self.value, self.pace, self.backdrop)
            or pace
            or "data-choice" in markup
        ):
            with self.hold_sync():
                self.value, self.backdrop = markup, backdrop
                self.moment, self.pace = moment, pace
