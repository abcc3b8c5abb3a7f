"""Keeps a game in the browser, so that it outlasts a reload and a restart."""

from collections.abc import Callable

import ipywidgets as widgets

from murmel.draw.board.svg import tag
from murmel.widgets.browser import Mailbox, Markup, assets

LONGEST = 500_000  # letters; no game is that long, and a longer message would cut the page off


class Keeper(widgets.Box):
    """An unseen part of a panel, with one text in the browser's storage under this name.

    on_greeting: is told once, when the page has opened, which text it has found there, or "".
    only_if_kept: it is not told of "". So a busy kernel has no message waiting for nothing.
    """

    def __init__(
        self, name: str, on_greeting: Callable[[str], None], only_if_kept: bool = False
    ) -> None:
        self._is_greeted = False

        def greet(message: dict[str, object]) -> None:
            if not self._is_greeted:
                self._is_greeted = True
                on_greeting(str(message.get("kept") or ""))

        self._told = {"data_name": name, "data_most": LONGEST, "data_greets": int(not only_if_kept)}
        self._kept = Markup(value=tag("i", **self._told))
        super().__init__([self._kept, Mailbox(greet), assets("keeper")], layout={"display": "none"})
        self.add_class("murmel-keeper")

    def keep(self, text: str) -> None:
        self._kept.value = tag("i", **self._told, data_kept=text)
