"""One lasting place for a chart, with the same facts in words beside it."""

from base64 import b64encode
from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from murmel.text import _
from murmel.widgets.browser import SCREEN

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from murmel.draw.charts.drawing import Drawing


class Chart(widgets.HTML):
    """Empty until `show` is called. `summary` is the sentence under the picture."""

    summary = _table = ""
    _drawing: "Drawing | None" = None

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.add_class("murmel-text")  # the sentence is read out when it changes

    def show(self, drawing: "Drawing", summary: str, table: str = "") -> None:
        """Show the chart, a sentence on what it says, and its numbers (from `html_table`)."""
        from murmel.draw.charts.figures import PIXELS_PER_INCH

        is_narrow = SCREEN.get().is_narrow
        fitted = drawing.narrowed if is_narrow else drawing
        source = f"data:image/svg+xml;base64,{b64encode(fitted.svg.encode()).decode('ascii')}"
        width, name = round(fitted.layout.size[0] * PIXELS_PER_INCH), drawing.title or _("Chart")
        least = f' style="min-width: {width // 2}px"' if is_narrow else ""  # then it scrolls
        image = f'<img src="{source}" width="{width}"{least} alt="{escape(name)}">'
        self._drawing, self.summary, self._table = drawing, summary, table
        self.value = captioned(image, summary, table)

    def fit(self) -> None:
        """Draw it again, for a screen that was turned."""
        if self._drawing:
            self.show(self._drawing, self.summary, self._table)

    @property
    def figure(self) -> "Figure | None":
        """What is on show, as a figure of its own."""
        return self._drawing.figure() if self._drawing else None

    def clear(self) -> None:
        self._drawing, self.summary, self.value = None, "", ""


def captioned(picture: str, summary: str, table: str) -> str:
    """A picture with its sentence, and its numbers folded away."""
    fold = _("The numbers")
    numbers = table and f'<details aria-live="off"><summary>{fold}</summary>{table}</details>'
    caption = f"<figcaption>{escape(summary)}{numbers}</figcaption>"
    return f'<figure class="murmel-chart">{picture}{caption}</figure>'
