"""The part of a game's screen that is our own markup: pieces slide, and choices are clicked."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from murmel.draw.board import art
from murmel.draw.board.scenery import lettered
from murmel.draw.board.svg import shapes, tag
from murmel.game.play import Choice
from murmel.game.position import Position
from murmel.widgets.browser import Mailbox, Markup, assets


class Stage(widgets.Box):
    """It sends templates. Its script changes the page to match, so pieces that stay can slide.

    on_message: is given {"choice": n} for a click on an element with `data-choice="n"`, with the
        numbers of the inputs that are "ticked"; and a dict without "choice" when `pace` is up.
    """

    def __init__(self, on_message: Callable[[dict[str, Any]], None]) -> None:
        def receive(message: dict[str, Any]) -> None:
            if message.get("moment") == self.moment:
                on_message(message)

        self.value, self.moment, self.pace = "", 0, 0
        self._reveals, self._whole = 0, ""
        hidden = [Markup(layout={"display": "none"}) for _n in "123"]
        self._scene, self._backdrop, self._reveal = hidden
        super().__init__([*hidden, Mailbox(receive), assets("stepper/stage")])
        self.add_class("murmel-screen")

    def show(self, markup: str, moment: int, pace: int = 0, backdrop: str = "") -> None:
        """Show the markup.

        moment: names what is on show. It comes back with each message, so a late click can be told.
        pace: milliseconds until the browser asks for the next step; 0 for never. The browser keeps
            the time, because a browser-only Python has no threads.
        backdrop: a part of the markup that seldom changes, and so is sent apart.
        """
        self._whole = markup
        if backdrop:
            markup = markup.replace(backdrop, "<g data-backdrop></g>")
            self._backdrop.value = tag("template", tag("svg", backdrop), class_="murmel-backdrop")
        if (markup, pace) != (self.value, self.pace) or pace or "data-choice" in markup:
            self.value, self.moment, self.pace = markup, moment, pace
            self._scene.value = tag("template", markup, data_moment=moment, data_pace=pace)

    def as_still(self) -> str:
        return self._whole

    def reveal(self, selector: str) -> None:
        """Have the browser scroll just so far that this part of the panel is in sight."""
        self._reveals += 1
        self._reveal.value = tag("template", data_reveal=selector, data_count=self._reveals)


def icon(picture: str) -> str:
    """A piece or a symbol, to stand beside words."""
    return tag("svg", picture, viewBox="-55 -55 110 110", aria_hidden="true")


def choice_icon(choice: Choice, position: Position) -> str:
    """The picture on a choice's button, if any. "Green from Red" alone could mean two marmots."""
    match choice:
        case ("symbol", symbol):
            return icon(shapes(art.symbol(symbol)))
        case ("claw", (_square, colour)):
            return icon(lettered("apple", colour))
        case ("claw", marmot):
            return icon(lettered("apple", position.stacks[marmot.seat][-1]))
    return ""
