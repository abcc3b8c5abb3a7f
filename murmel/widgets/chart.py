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

Drawn = tuple[Any, str, str, str]


class Chart(widgets.HTML):
    summary = _table = ""
    _shown: Any = None

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.add_class("murmel-text")  # the sentence is read out when it changes

    def show(self, chart: "Drawing | Figure", summary: str, table: str = "") -> None:
        """Show the chart, a sentence on what it says, and its numbers (from `html_table`).

        Ours are drawings, which are quick. A teacher's own view may give any figure.
        """
        from murmel.draw.charts.drawing import Drawing
        from murmel.draw.charts.figures import PIXELS_PER_INCH, title_of, to_png

        if isinstance(chart, Drawing):
            fitted = chart.narrowed() if SCREEN.get().is_narrow else chart
            kind, picture, inches = "svg+xml", fitted.svg().encode(), fitted.layout.size[0]
            name = chart.title or _("Chart")
        else:
            kind, picture, inches, name = (
                "png",
                to_png(chart),
                chart.get_figwidth(),
                title_of(chart),
            )
        self._shown, self.summary, self._table = chart, summary, table
        source = f"data:image/{kind};base64,{b64encode(picture).decode('ascii')}"
        width = round(inches * PIXELS_PER_INCH)
        least = f' style="min-width: {width // 2}px"' * SCREEN.get().is_narrow  # then it scrolls
        image = f'<img src="{source}" width="{width}"{least} alt="{escape(name)}">'
        self.value = captioned(image, summary, table)

    def copy(self, other: Drawn) -> None:
        """Show what another chart has drawn, with no drawing."""
        self._shown, self.summary, self._table, self.value = other

    @property
    def drawn(self) -> Drawn:
        return self._shown, self.summary, self._table, self.value

    def fit(self) -> None:
        """Draw it again, for a screen that was turned."""
        if self._shown is not None:
            self.show(self._shown, self.summary, self._table)

    @property
    def figure(self) -> "Figure | None":
        """What is on show, as a figure of its own."""
        return self._shown.figure() if hasattr(self._shown, "marks") else self._shown

    def clear(self) -> None:
        self._shown, self.summary, self.value = None, "", ""


def captioned(picture: str, summary: str, table: str) -> str:
    fold = _("The numbers")
    numbers = table and f'<details aria-live="off"><summary>{fold}</summary>{table}</details>'
    caption = f"<figcaption>{escape(summary)}{numbers}</figcaption>"
    return f'<figure class="murmel-chart">{picture}{caption}</figure>'
