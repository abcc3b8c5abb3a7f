"""Markup of our own that reports clicks on choices, and lets pieces slide."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from murmel.draw.board.svg import tag
from murmel.widgets.browser import Mailbox, Markup, assets


class Screen(widgets.Box):
    """It sends templates, which the script copies to the stage: pieces that stay can slide."""

    def __init__(self, on_message: Callable[[dict[str, Any]], None]) -> None:
        def receive(message: dict[str, Any]) -> None:
            if message.get("moment") == self.moment:
                on_message(message)

        self.value, self.moment, self.pace = "", 0, 0
        self._reveals = 0
        hidden = [Markup(layout={"display": "none"}) for _n in "123"]
        self._scene, self._backdrop, self._reveal = hidden
        super().__init__([*hidden, Mailbox(receive), assets("stepper/screen")])
        self.add_class("murmel-screen")

    def show(self, markup: str, moment: int, pace: int = 0, backdrop: str = "") -> None:
        """Show the markup.

        moment: names what is on show. It comes back with each message, so a late click can be told.
        pace: milliseconds until the browser asks for the next step; 0 for never. The browser keeps
            the time, because a browser-only Python has no threads.
        backdrop: a part of the markup that seldom changes, and so is sent apart.
        """
        if backdrop:
            markup = markup.replace(backdrop, "<g data-backdrop></g>")
            self._backdrop.value = tag("template", tag("svg", backdrop), class_="murmel-backdrop")
        if (markup, pace) != (self.value, self.pace) or pace or "data-choice" in markup:
            self.value, self.moment, self.pace = markup, moment, pace
            self._scene.value = tag("template", markup, data_moment=moment, data_pace=pace)

    def reveal(self, selector: str) -> None:
        """Have the browser scroll just so far that this part of the panel is in sight."""
        self._reveals += 1
        self._reveal.value = tag("template", data_reveal=selector, data_count=self._reveals)
