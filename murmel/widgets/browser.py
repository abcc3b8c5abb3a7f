"""Our styles and scripts, carried by ipywidgets' own HTML and text boxes.

A widget with a model of its own has a deadline: anywidget's stays deaf for good if it is not ready
in two seconds. Here all state is in the page, so a script may start as late as it likes.
"""

import asyncio
import json
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import traitlets

from murmel.draw.board.svg import tag
from murmel.files import refused
from murmel.text import _, fault_of

HERE = Path(__file__).parent


class Markup(widgets.DOMWidget, widgets.CoreWidget):
    """An `HTML` widget in the browser. In Python it is not taken for a part with content."""

    _model_name = traitlets.Unicode("HTMLModel").tag(sync=True)
    _view_name = traitlets.Unicode("HTMLView").tag(sync=True)
    value = traitlets.Unicode().tag(sync=True)


class Mailbox(widgets.DOMWidget, widgets.CoreWidget):
    """A hidden text box, in which a script writes a JSON object for Python.

    Of the messages that wait for a busy kernel, only the last arrives.
    """

    _model_name = traitlets.Unicode("TextModel").tag(sync=True)
    _view_name = traitlets.Unicode("TextView").tag(sync=True)
    value = traitlets.Unicode().tag(sync=True)

    def __init__(self, on_message: Callable[[dict[str, Any]], None]) -> None:
        super().__init__(layout={"display": "none"})
        self._on_message = on_message

    @traitlets.observe("value")
    def _receive(self, _change: object) -> None:
        message = None
        with suppress(ValueError):
            message = json.loads(self.value)
        if isinstance(message, dict):
            self._on_message(message)


class _Shared(Markup):
    def close(self) -> None:
        """Stay open: other panels show this too."""


class _Echo(_Shared):
    """A hidden text box that repeats what a script writes, once all before it has been done."""

    _model_name = traitlets.Unicode("TextModel").tag(sync=True)
    _view_name = traitlets.Unicode("TextView").tag(sync=True)
    placeholder = traitlets.Unicode().tag(sync=True)

    @traitlets.observe("value")
    def _repeat(self, _change: object) -> None:
        self.placeholder = self.value


class Screen:
    """Where widgets are shown. A kernel has one, and a served class has one for each page."""

    is_narrow = False

    def __init__(self) -> None:
        self.assets: dict[tuple[str, str], Markup] = {}

    def later(self, seconds: float, action: Callable[[], object]) -> bool:
        """Run the action between the user's clicks. False if nothing would, as in a script."""
        try:
            asyncio.get_running_loop().call_later(seconds, action)
        except RuntimeError:
            return False
        return True

    def explain(self, error: Exception) -> str:
        """What to show of an error that nothing foresaw. What it left undone is not known."""
        if isinstance(error, OSError):
            return str(refused(error))
        return _("That did not work. Python says: {fault}", fault=fault_of(error))


_NOTEBOOK = Screen()
SCREEN = ContextVar("screen", default=_NOTEBOOK)


def echo(language: str) -> Markup:
    """For `keepOrder` in panel.js, which shows its tooltip if it is late. Panels share it."""
    sent = SCREEN.get().assets
    if ("echo", language) not in sent:
        late = _("Your press has not arrived yet. If this stays, reload the page.")
        sent["echo", language] = _Echo(tooltip=late, layout={"display": "none"})
    return sent["echo", language]


def assets(name: str, language: str = "") -> Markup:
    """The files `name`.css and `name`.js, which are sent once, however many boxes hold them.

    Wherever they are shown, the script's `start` is called with the <style> element.
    """
    sent = SCREEN.get().assets
    if (name, language) in sent:
        return sent[name, language]
    script = b64encode((HERE / f"{name}.js").read_bytes()).decode("ascii")
    # A <script> in an HTML widget never runs, but a style sheet tells when it is on the page.
    start = f"this.onload = null; import('data:text/javascript;base64,{script}')"
    start += ".then((script) => script.start(this))"
    style = (HERE / f"{name}.css").read_text(encoding="utf-8")
    sheet = tag("style", style, lang=language, onload=start)
    return sent.setdefault((name, language), _Shared(value=sheet, layout={"display": "none"}))
