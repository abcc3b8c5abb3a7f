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
        name = escape(title_of(figure))
        image = f'<img src="data:image/png;base64,{picture}" width="{width}" alt="{name}">'
        self.value = captioned(image, summary, table)

    def clear(self) -> None:
        self.figure, self.summary, self.value = None, "", ""


def captioned(picture: str, summary: str, table: str) -> str:
    fold = _("The numbers")
    numbers = table and f'<details aria-live="off"><summary>{fold}</summary>{table}</details>'
    caption = f"<figcaption>{escape(summary)}{numbers}</figcaption>"
    return f'<figure class="murmel-chart">{picture}{caption}</figure>'
