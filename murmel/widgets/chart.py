"""One lasting place for a chart, with the same facts in words beside it."""

from base64 import b64encode
from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from murmel.text import _

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Chart(widgets.HTML):
    figure: "Figure | None" = None
    summary = ""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.add_class("murmel-text")  # the sentence is read out when it changes

    def show(self, figure: "Figure", summary: str, table: str = "") -> None:
        """Show the figure, a sentence on what it says, and its numbers (from `html_table`)."""
        from murmel.draw.charts.figures import PIXELS_PER_INCH, title_of, to_png

        self.figure, self.summary = figure, summary
        picture = b64encode(to_png(figure)).decode("ascii")
        width = round(figure.get_figwidth() * PIXELS_PER_INCH)
        name, fold = escape(title_of(figure)), _("The numbers")
        numbers = f'<details aria-live="off"><summary>{fold}</summary>{table}</details>'
        self.value = (
            f'<figure class="murmel-chart">'
            f'<img src="data:image/png;base64,{picture}" width="{width}" alt="{name}">'
            f"<figcaption>{escape(summary)}{numbers if table else ''}</figcaption></figure>"
        )

    def clear(self) -> None:
        self.figure, self.summary, self.value = None, "", ""
