"""The stepper's forms, which stay folded away until they are asked for."""

from collections.abc import Callable, Mapping

import ipywidgets as widgets

from murmel.text import MurmelError
from murmel.widgets.panel import Text, folded, set_class, set_visible


class FoldedForms(widgets.VBox):
    """Forms that unfold, one at a time, under the buttons `handles`.

    They have a notice of their own, as an open form pushes the panel's out of sight.
    """

    def __init__(self, forms: Mapping[str, widgets.Widget], reveal: Callable[[str], None]) -> None:
        folds = [folded(title, form).children for title, form in forms.items()]
        self.handles = [handle for handle, _body in folds]
        self.reply, self._reveal = Text().add_class("murmel-notice"), reveal
        super().__init__([*(body for _handle, body in folds), self.reply])
        self.add_class("murmel-forms")
        for handle in self.handles:
            handle.observe(self._open_one, "value")
        self.say("")

    def say(self, text: str, is_error: bool = False) -> None:
        self.reply.show(text)
        set_class(self.reply, "murmel-error", is_error)
        set_visible(self.reply, bool(text))
        if text:
            self._reveal(".murmel-forms > .murmel-notice")

    def answer(self, action: Callable[[], str | None]) -> None:
        """Show what the action returns, or why it refuses."""
        try:
            self.say(action() or "")
        except MurmelError as error:
            self.say(str(error), is_error=True)

    def shut(self, but: widgets.ToggleButton | None = None) -> None:
        for handle in self.handles:
            handle.value = handle is but
        self.say("")

    def _open_one(self, change: Mapping[str, widgets.ToggleButton]) -> None:
        self.say("")
        if change["new"]:
            self.shut(but=change["owner"])
            self._reveal(".murmel-forms")
