"""A still picture of each widget, for a notebook that is exported as a web page.

It is an output of its own, before the widget's: to change that one would build the widget afresh.
It lies in a template for a shadow root, which a browser unfolds only as it loads a page. So the
export shows it, and a notebook program, which puts its outputs in later, does not.
"""

import os
import re
import sys
from functools import cache
from html import escape
from time import monotonic
from typing import Any

import ipywidgets as widgets

from murmel.draw.board.svg import tag
from murmel.text import _
from murmel.widgets.browser import HERE, SCREEN, Mailbox, Markup
from murmel.widgets.shell import running_shell

DELAY = 0.4  # seconds of rest before a picture is sent, so that no click waits for one
_STYLE = re.compile(r"<style[^>]*>(.*?)</style>", re.DOTALL)
_DOWNLOAD = re.compile(r"<a download=.*?</a>")  # it holds a whole file
# An export shows the widget's name in its place.
_NO_NAME = """body.jp-Notebook .jp-OutputArea-child:has(> * > .murmel-still)
+ .jp-OutputArea-child:has(> .jp-RenderedText) { display: none }"""
_stills: dict[str, "Still"] = {}


def keep_stills() -> None:
    """From now on, each box that a notebook shows gets a still, if it holds one of our panels."""
    shell = running_shell()
    can_export = sys.platform != "emscripten" and "VOILA_KERNEL_ID" not in os.environ
    if can_export and hasattr(shell, "kernel"):
        _follow(shell)


@cache
def _follow(shell: Any) -> None:
    def shown(box: widgets.Box) -> Any:
        if box.comm and _holds_a_panel(box):
            _stills.setdefault(box.model_id, Still(box, shell.display_pub.publish)).show()
        return box._repr_mimebundle_()

    def after_cell(_result: object) -> None:
        for still in list(_stills.values()):
            still.update()

    shell.display_formatter.mimebundle_formatter.for_type(widgets.Box, shown)
    shell.events.register("post_run_cell", after_cell)


def _holds_a_panel(part: widgets.Widget) -> bool:
    return "murmel" in _classes(part) or any(map(_holds_a_panel, getattr(part, "children", ())))


def _classes(part: widgets.Widget) -> list[str]:
    return part.get_state("_dom_classes")["_dom_classes"]


class Still:
    """Follows every part of a widget, and sends its picture anew after a change."""

    def __init__(self, widget: widgets.Box, publish: Any) -> None:
        self._widget, self._publish, self._name = widget, publish, widget.model_id
        self._caption = _("A still picture. The controls work only in the running notebook.")
        self._way_out = _("To see the picture, export again without “Sanitize HTML output”.")
        self._is_stale = self._is_waiting = False
        self._sent, self._changed_at = "", 0.0

    def show(self) -> None:
        """It begins empty, and is filled by an update. So nbval has nothing to compare."""
        self._publish({}, transient={"display_id": self._name})
        self._is_stale, self._sent = True, ""
        self.update()

    def update(self) -> None:
        is_stale, self._is_stale = self._is_stale, False
        if is_stale and (html := self.html()) != self._sent:
            self._sent = html
            name = {"murmel_still": self._name}  # for outbox.js and ready.js
            self._publish(
                {"text/html": html}, name, transient={"display_id": self._name}, update=True
            )

    def _changed(self, _change: object) -> None:
        self._is_stale, self._changed_at = True, monotonic()
        self._is_waiting = self._is_waiting or SCREEN.get().later(DELAY, self._update_at_rest)

    def _update_at_rest(self) -> None:
        left = self._changed_at + DELAY - monotonic()
        self._is_waiting = left > 0 and SCREEN.get().later(left, self._update_at_rest)
        if not self._is_waiting:
            self.update()

    def html(self) -> str:
        sheets = [(HERE / "still.css").read_text(encoding="utf-8")]
        shown = self._drawn(self._widget, sheets) + tag("small", escape(self._caption))
        style = _needed("".join(dict.fromkeys(sheets)), shown)
        whole = tag("template", tag("style", style) + shown, shadowrootmode="open")
        # Sanitising makes a muddle of it, so it is hidden until still.css shows it. nbconvert's
        # sanitiser keeps only the classes, and JupyterLab's only the style.
        hidden = {"class_": "murmel-still lm-Widget lm-mod-hidden", "style": "display: none"}
        instead = tag("div", escape(self._way_out), style="display: none")
        return tag("div", tag("style", _NO_NAME) + whole, **hidden) + instead

    def _drawn(self, part: Any, sheets: list[str]) -> str:
        """Of what is hidden, only its style sheets are kept, in `sheets`."""
        if not part.comm or isinstance(part, Mailbox):
            return ""
        for followed in (part, part.layout):
            followed.observe(self._changed)
        layout = {k: v for k, v in part.layout.trait_values(sync=True).items() if v and k[0] != "_"}
        if layout.get("display") == "none" or layout.get("visibility") == "hidden":
            sheets += _STYLE.findall(part.value) if isinstance(part, widgets.HTML | Markup) else []
            return ""
        if isinstance(part, widgets.Box):
            kind = "widget-box widget-" + part.get_state("_view_name")["_view_name"][:-4].lower()
            inside = "".join(self._drawn(child, sheets) for child in part.children)
            if hasattr(type(part), "as_still"):  # what its script would make of hidden children
                inside += part.as_still()
        else:
            kind, inside = _control(part)
        is_off = getattr(part, "disabled", False)
        return tag(
            "div",
            inside,
            class_=" ".join([kind, *_classes(part), *(["murmel-off"] if is_off else [])]),
            style="; ".join(f"{k.replace('_', '-')}: {v}" for k, v in layout.items()) or None,
        )


def _control(part: Any) -> tuple[str, str]:
    """The classes that ipywidgets gives it, and what it shows. Nothing can be pressed."""
    label, value = escape(getattr(part, "description", "")), getattr(part, "value", None)
    match part:
        case widgets.HTML() | Markup():
            return "widget-html", tag(
                "div", _DOWNLOAD.sub("", part.value), class_="widget-html-content"
            )
        case widgets.Button() | widgets.ToggleButton() | widgets.FileUpload():
            active = " mod-active" if value is True else ""
            return f"jupyter-button mod-{part.button_style}{active}", label
        case widgets.Checkbox():
            return "widget-checkbox", f"{'☑' if value else '☐'} {label}"
        case widgets.RadioButtons():
            labels = part.get_state("_options_labels")["_options_labels"]
            options = (
                f"{'◉' if n == part.index else '○'} {escape(x)}" for n, x in enumerate(labels)
            )
            return "widget-radio", "<br>".join([label, *options])
        case widgets.IntSlider() | widgets.IntProgress():
            shown = tag("progress", value=part.value - part.min, max=part.max - part.min)
            shown += f" {value}" if getattr(part, "readout", False) else ""
        case widgets.Dropdown():
            shown = tag("span", escape(part.label or ""), class_="murmel-field")
        case widgets.Password():  # in a user's own box
            shown = ""
        case _:
            is_plain = isinstance(value, str | int | float)
            shown = tag("span", escape(str(value)), class_="murmel-field") if is_plain else ""
    return "widget-inline-hbox", tag("span", label, class_="widget-label") + " " + shown


def _needed(sheet: str, html: str) -> str:
    """Without the rules for classes that do not occur, which are most."""
    used = set(" ".join(re.findall(r'class="([^"]*)"', html)).split())

    def kept(rule: re.Match[str]) -> str:
        named = set(re.findall(r"\.([\w-]+)", rule[1])) - {"murmel"}
        return rule[0] if named & used or not named else ""

    return re.sub(r"([^{}]+)\{[^{}]*\}", kept, re.sub(r"(?s)/\*.*?\*/", "", sheet))
