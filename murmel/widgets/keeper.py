"""Keeps a game in the browser, so that it outlasts a reload and a restart."""

from collections.abc import Callable

import ipywidgets as widgets

from murmel.draw.board.svg import tag
from murmel.widgets.browser import Mailbox, Markup, assets


class Keeper(widgets.Box):
    """An unseen part of a panel, with one text in the browser's storage under this name.

    on_greeting: is told once, when the page has opened, which text it has found there, or "".
    """

    def __init__(self, name: str, on_greeting: Callable[[str], None]) -> None:
        def greet(message: dict[str, object]) -> None:
            if not self._is_greeted:
                self._is_greeted = True
                on_greeting(str(message.get("kept") or ""))

        self._name, self._is_greeted = name, False
        self._kept = Markup(value=tag("i", data_name=name))
        super().__init__([self._kept, Mailbox(greet), assets("keeper")], layout={"display": "none"})
        self.add_class("murmel-keeper")

    def keep(self, text: str) -> None:
        self._kept.value = tag("i", data_name=self._name, data_kept=text)
