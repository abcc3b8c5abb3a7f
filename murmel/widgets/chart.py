"""One lasting place for a chart with its facts in words, and buttons that fill it."""

from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from murmel.text import _, language, speaking, whole_if_it_is, whole_number
from murmel.widgets.browser import SCREEN
from murmel.widgets.panel import Panel, row

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from murmel.draw.charts.drawing import Drawing, Shown

Sizes = int | Sequence[int]  # a button for each
MOST_BUTTONS = 30


class Chart(widgets.HTML):
    """Empty until `show` is called. `summary` is the sentence under the picture.

    The browser says if its place is narrow, so each picture is drawn once, for that width.
    """

    summary = _table = _language = ""
    _drawing: "Drawing | None" = None
    _width: int | None = None  # None while it has all the room that it needs

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.add_class("murmel-text")  # the sentence is read out when it changes
        self.add_class(name := f"murmel-chart-{self.model_id}")
        SCREEN.get().ruler.charts[name] = self

    def show(self, drawing: "Drawing", summary: str, table: str = "") -> None:
        """Show the chart, a sentence on what it says, and its numbers (from `html_table`)."""
        fitted = drawing.narrowed(self._width) if self._width else drawing
        source = f"data:image/svg+xml;base64,{b64encode(fitted.svg.encode()).decode('ascii')}"
        name = drawing.title or _("Chart")
        # Always the full width, or the picture could shrink the place that it was drawn for.
        image = f'<img src="{source}" width="{drawing.pixels}" alt="{escape(name)}">'
        self._drawing, self.summary, self._table = drawing, summary, table
        self._language = language()
        self.value = captioned(image, summary, table)

    def fit(self, width: int | None) -> None:
        """Lay it out for so many pixels from now on."""
        before, self._width = self._width, width
        if self._drawing and width != before:
            with speaking(self._language):  # a later cell may have chosen another
                self.show(self._drawing, self.summary, self._table)

    @property
    def figure(self) -> "Figure | None":
        """What is on show, as a figure of its own."""
        with speaking(self._language):
            return self._drawing.figure() if self._drawing else None

    def clear(self) -> None:
        self._drawing, self.summary, self.value = None, "", ""


def captioned(picture: str, summary: str, table: str) -> str:
    """A picture with its sentence, and its numbers folded away."""
    fold = _("The numbers")
    numbers = table and f'<details aria-live="off"><summary>{fold}</summary>{table}</details>'
    caption = f"<figcaption>{escape(summary)}{numbers}</figcaption>"
    return f'<figure class="murmel-chart">{picture}{caption}</figure>'


class ChartButtons(Panel):
    """Each button takes a fresh sample, which `draw` shows: again whenever a control changes.

    Nothing runs before a button is pressed, so no result comes before the guess.
    """

    _sample: Any = None

    def __init__(
        self,
        runs: Mapping[str, Callable[[], Any]],
        draw: "Callable[[Any], Shown | None]" = lambda shown: shown,
        controls: Sequence[widgets.Widget] = (),
        above: Sequence[widgets.Widget] = (),
    ) -> None:
        super().__init__()
        self._chart, self._draw = Chart(), draw
        buttons = [self._button(label, partial(self._run, run)) for label, run in runs.items()]
        self._watch(controls, self._redraw)
        self._lay_out(row(*controls, *buttons), *above, self._chart)

    def _run(self, run: Callable[[], Any]) -> None:
        self._say(_("Working it out…"))
        try:
            self._sample = run()
        finally:
            self._say("")
        self._redraw()

    def _redraw(self) -> None:
        if self._sample is None:
            return self._say(_("Nothing to show yet. Press a button."))
        shown = None
        try:
            shown = self._draw(self._sample)
        finally:  # no chart outlives its sample
            self._chart.show(*shown) if shown else self._chart.clear()


def exact_box(is_ticked: bool = False) -> widgets.Checkbox:
    return widgets.Checkbox(is_ticked, description=_("Show the exact chances"))


def sizes(given: Sizes, name: str, most: int = 1_000_000, least: int = 1) -> list[int]:
    is_list = isinstance(given, list | tuple | range) and 0 < len(given[:100]) <= MOST_BUTTONS
    listed: Any = given if is_list else [given]
    return [whole_number(whole_if_it_is(size), least, most, name) for size in listed]
