"""The simplest view: buttons, each of which runs something and draws its chart."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

import ipywidgets as widgets

from murmel.draw.words import edition_note
from murmel.game.edition import DEFAULT_EDITION
from murmel.text import _
from murmel.widgets.chart import Chart
from murmel.widgets.panel import Panel, Text, row

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Shown = tuple["Figure", str, str]  # a chart, a sentence on it, and its numbers from `html_table`


class Experiment(Panel):
    """Nothing runs before a button is pressed, so no result comes before the guess."""

    def __init__(
        self, runs: Mapping[str, Callable[[], Shown]], controls: Sequence[widgets.Widget] = ()
    ) -> None:
        super().__init__()
        self._chart = Chart()
        buttons = [self._button(label, partial(self._run, run)) for label, run in runs.items()]
        note = Text(edition_note(DEFAULT_EDITION), small=True)
        self._lay_out(row(*controls, *buttons), self._chart, note)

    def _run(self, run: Callable[[], Shown]) -> None:
        self._say(_("Working it out…"))
        self._chart.show(*run())
        self._say("")
