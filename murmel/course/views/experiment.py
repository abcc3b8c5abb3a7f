"""The simplest views: buttons, each of which runs something and draws its chart."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from murmel.draw.tables import html_table
from murmel.draw.tables.chances import share_text
from murmel.text import _, number, percent, whole_number
from murmel.widgets.chart import Chart
from murmel.widgets.panel import Panel, row

if TYPE_CHECKING:
    from murmel.draw.charts.bars import Bars
    from murmel.draw.charts.drawing import Drawing

#: A chart, a sentence on it, and its numbers from `html_table`.
Shown = tuple["Drawing", str, str]
Sizes = int | Sequence[int]  # a button for each


def sizes(given: Sizes, name: str, most: int = 1_000_000, least: int = 1) -> list[int]:
    listed = given if isinstance(given, list | tuple | range) and given else [given]
    return [whole_number(size, least, most, name) for size in listed]


class Experiment(Panel):
    """Nothing runs before a button is pressed, so no result comes before the guess."""

    def __init__(
        self, runs: Mapping[str, Callable[[], Shown]], controls: Sequence[widgets.Widget] = ()
    ) -> None:
        super().__init__()
        self._chart = Chart()
        buttons = [self._button(label, partial(self._run, run)) for label, run in runs.items()]
        self._lay_out(row(*controls, *buttons), self._chart)

    def _run(self, run: Callable[[], Shown]) -> None:
        self._say(_("Working it out…"))
        self._chart.show(*run())
        self._say("")


class Sampling(Experiment):
    """Each button takes a fresh sample. `draw(sample, exact)` shows it, again at any change."""

    def __init__(
        self,
        samples: Mapping[str, Callable[[], Any]],
        draw: Callable[[Any, bool], Shown],
        controls: Sequence[widgets.Widget] = (),
    ) -> None:
        self._draw, self._sample = draw, None
        self._exact = widgets.Checkbox(description=_("Show the exact chances"))
        runs = {label: partial(self._take, take) for label, take in samples.items()}
        super().__init__(runs, [*controls, self._exact])
        self._watch([*controls, self._exact], self._redraw)

    def _take(self, take: Callable[[], Any]) -> Shown:
        self._sample = take()
        return self._draw(self._sample, self._exact.value)

    def _redraw(self) -> None:
        if self._sample is None:
            self._say(_("No throws yet. Press a button to throw the sticks."))
        else:
            self._chart.show(*self._draw(self._sample, self._exact.value))


def bars_table(bars: "Bars", names: Sequence[object], counts: Sequence[int], total: int) -> str:
    """The numbers behind a set of bars."""
    head = [bars.across, _("Times seen"), _("Frequency")]
    rows = [
        [name, number(count), share_text(Fraction(count, total)) if total else "–"]
        for name, count in zip(names, counts, strict=True)
    ]
    for name, exact in bars.laws.items():
        head.append(name)
        chances = (share_text(Fraction(chance)) for chance in exact)
        rows = [[*row, chance] for row, chance in zip(rows, chances, strict=True)]
    return html_table(head, rows, bars.title)


def share_table(bars: "Bars") -> str:
    columns = {**bars.samples, **bars.laws}
    lines = zip(bars.labels, *columns.values(), strict=True)
    rows = [[label, *(percent(share, 1) for share in shares)] for label, *shares in lines]
    return html_table([bars.across, *columns], rows)
