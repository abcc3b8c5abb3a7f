"""Operate a widget as a user would: by the labels on its controls."""

import ast
import base64
import datetime
import html
import json
import re

import ipywidgets

import murmel
from murmel.course.sheet import OPENED
from murmel.widgets.browser import Mailbox, Markup, Ruler


def parts(widget, kind=ipywidgets.Widget):
    """The widget and everything in it."""
    if isinstance(widget, kind):
        yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child, kind)


def control(widget, label):
    found = [part for part in parts(widget) if getattr(part, "description", None) == label]
    labels = [part.description for part in parts(widget) if getattr(part, "description", "")]
    assert found, f"no control {label!r} among {labels}"
    return found[0]


def press(widget, label):
    button = control(widget, label)
    assert not button.disabled, f"{label!r} is disabled"
    button.click()


def upload(widget, label, files):
    now = datetime.datetime.now(datetime.UTC)
    control(widget, label).value = [
        {"name": name, "type": "", "size": len(data), "content": data, "last_modified": now}
        for name, data in files.items()
    ]


def text_of(widget):
    """All the HTML that the widget shows."""
    return "\n".join(part.value for part in parts(widget, ipywidgets.HTML))


def answer(widget, typed):
    """Answer a lesson's question, and give its reply."""
    entry = next(parts(widget, ipywidgets.Text | ipywidgets.Textarea | ipywidgets.RadioButtons))
    entry.value = typed
    next(parts(widget, ipywidgets.Button)).click()
    assert widget.notice == ""
    return text_of(widget)


def run_cells(notebook):
    """Run a copy's cells from top to bottom, and give what each shows, by its code."""
    names, shown = {"__name__": "__main__"}, {}
    for code in (cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"):
        cell = ast.parse(code)
        last = cell.body.pop().value if isinstance(cell.body[-1], ast.Expr) else None
        exec(compile(cell, "<cell>", "exec"), names)
        shown[code] = last and eval(compile(ast.Expression(last), "<cell>", "eval"), names)
    return shown


def chart(widget):
    """The widget's first chart, which has a matplotlib `figure` and its `summary`."""
    return next(part for part in parts(widget) if hasattr(part, "figure"))


def heights(axes):
    """Of the bars that were seen."""
    return [bar.get_height() for bar in axes.containers[0]]


def marks(axes):
    """The heights of the exact chances on those bars."""
    return [line[0][1] for marks in axes.collections for line in marks.get_segments()]


def table_of(widget):
    """The cells of its tables, row by row."""
    rows = re.findall(r"<tr>(.*?)</tr>", text_of(widget))
    return [[html.unescape(x) for x in re.findall(r"<t[hd][^>]*>(.*?)</t", row)] for row in rows]


def downloads(widget):
    """A dict that gets each file which the widget hands to the browser from now on."""
    files = {}

    def receive(change):
        if link := re.search(r'<a download="(.*?)" href="data:.*?,(.*?)"', change.new):
            files[html.unescape(link[1])] = base64.b64decode(link[2])

    for part in parts(widget, Markup):
        part.observe(receive, "value")
    return files


def from_browser(widget, **message):
    """Send what the widget's script would send."""
    mailbox = next(part for part in parts(widget, Mailbox) if not isinstance(part, Ruler))
    mailbox.value = ""
    mailbox.value = json.dumps(message)


def restart(lesson, is_mine=True):
    """Open a lesson as a new kernel would, and say that the latest work in the folder is mine."""
    OPENED.clear()
    opened = murmel.lesson(lesson)
    if is_mine:
        press(opened.show("name"), "This is mine: go on")
    return opened
