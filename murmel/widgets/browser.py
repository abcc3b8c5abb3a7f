"""Our styles and scripts, carried by ipywidgets' own HTML and text boxes.

A widget with a model of its own has a deadline: anywidget's stays deaf for good if it is not ready
in two seconds. Here all state is in the page, so a script may start as late as it likes.
"""

import asyncio
import json
import sys
from base64 import b64encode
from collections.abc import Callable, Hashable
from contextlib import suppress
from contextvars import ContextVar
from functools import cached_property
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import ipywidgets as widgets
import traitlets

from murmel.draw.board.svg import tag
from murmel.draw.words import shared
from murmel.files import refused
from murmel.text import _, fault_of
from murmel.widgets.shell import running_request

HERE = Path(__file__).parent
BREATH = 0.01  # seconds in which a kernel can take a click
#: In pixels: the widths that charts are laid out for. From the last on, each keeps its own layout.
WIDTHS = (250, 310, 400, 520, 640)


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


class Ruler(Mailbox):
    """Hears from panel.js how wide each narrow chart is. The panels of a screen share it."""

    description = "ruler"  # a served class queues the work of each control apart

    def __init__(self) -> None:
        super().__init__(self._fit)
        self.charts = WeakValueDictionary[str, Any]()
        self.add_class("murmel-ruler")

    def _fit(self, widths: dict[str, Any]) -> None:
        for name, chart in list(self.charts.items()):
            chart.fit(widths[name] if widths.get(name) in WIDTHS else None)

    def close(self) -> None:
        """Stay open: other panels hold this too."""


class Screen:
    """Where widgets are shown. A kernel has one, and a served class has one for each page."""

    def __init__(self) -> None:
        self.assets: dict[tuple[str, str], Markup] = {}
        self.letters: dict[str, int] = {}  # the number of the last from each outbox

    @cached_property
    def ruler(self) -> Ruler:
        return Ruler()

    def later(self, seconds: float, action: Callable[[], object]) -> bool:
        """Run the action between the user's clicks. False if nothing would, as in a script."""
        try:
            asyncio.get_running_loop().call_later(seconds, action)
        except RuntimeError:
            return False
        return True

    def in_line(self, kind: Hashable, turn: Callable[[int], bool]) -> bool:
        """As `later`, again and again while `turn` gives True.

        It is told how many jobs of its kind are ahead of it, which are those of other pages.
        """

        def again() -> None:
            if turn(0):
                self.later(BREATH, again)

        # Where nobody could answer input(), as under nbconvert, nobody waits for a later result.
        is_watched = running_request("content").get("allow_stdin", True)
        return is_watched and self.later(BREATH, again)

    def explain(self, error: Exception) -> str:
        """What to show of an error that nothing foresaw. What it left undone is not known."""
        if isinstance(error, OSError):
            return str(refused(error))
        return _("That did not work. Python says: {fault}", fault=fault_of(error))


_NOTEBOOK = Screen()
SCREEN = ContextVar("screen", default=_NOTEBOOK)


def _once(receive: Callable[[Any, Any], None]) -> Callable[[Any, Any], None]:
    """After a cut, outbox.js sends again whatever may not have arrived."""

    def receive_once(widget: widgets.Widget, message: dict[str, Any]) -> None:
        if letter := message["content"]["data"].get("letter"):
            (outbox, number), last = letter, SCREEN.get().letters
            if number <= last.get(outbox, 0):
                return widget.send_state()  # our reply may be what was lost
            last[outbox] = number
        receive(widget, message)

    return receive_once


# ipywidgets has no public way to look at a message first. See tests/test_libraries.py.
widgets.Widget._handle_msg = _once(widgets.Widget._handle_msg)  # noqa: SLF001


def _with_nulls(publish: Callable[..., None]) -> Callable[..., None]:
    """JupyterLite sends None as `undefined`, which is lost: a hidden part would stay hidden."""
    from pyodide.ffi import jsnull

    def publish_with_nulls(comm: Any, kind: str, data: Any = None, **more: Any) -> None:
        if data and data.get("method") == "update":
            state = {name: jsnull if x is None else x for name, x in data["state"].items()}
            data = data | {"state": state}
        publish(comm, kind, data, **more)

    return publish_with_nulls


if _lite := sys.modules.get("pyodide_kernel.comm"):
    _lite.Comm.publish_msg = _with_nulls(_lite.Comm.publish_msg)


def assets(name: str, language: str = "", helper: str = "", **data: object) -> Markup:
    """The files `name`.css and `name`.js, which are sent once, however many boxes hold them.

    The script can call what `helper`.js defines. Wherever they are shown, its `start` is called
    with the <style> element, which has the attributes in `data`.
    """
    sent = SCREEN.get().assets
    if (name, language) in sent:
        return sent[name, language]
    sheet = shared(_sheet, name, language, helper, *data.items())
    return sent.setdefault((name, language), _Shared(value=sheet, layout={"display": "none"}))


def _sheet(name: str, language: str, helper: str, *data: tuple[str, object]) -> str:
    code = b"".join((HERE / f"{part}.js").read_bytes() for part in (helper, name) if part)
    script = b64encode(code).decode("ascii")
    # A <script> in an HTML widget never runs, but a style sheet tells when it is on the page.
    start = f"this.onload = null; import('data:text/javascript;base64,{script}')"
    start += ".then((script) => script.start(this))"
    style = (HERE / f"{name}.css").read_text(encoding="utf-8")
    return tag("style", style, lang=language, onload=start, **dict(data))
