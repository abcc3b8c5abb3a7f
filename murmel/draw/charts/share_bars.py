"""An experiment's shares as bars, with the exact chances as marks on them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from murmel.chance.samples import misses_so_far
from murmel.draw.charts.figures import new_figure, percent_ticks, styled
from murmel.draw.palette import EXACT, GREY, INK, LIT, SEEN
from murmel.draw.tables import html_table
from murmel.text import _, percent

LOOKS = ((SEEN, ""), (LIT, "//"))  # colour and hatching, for each sample
MOST_MARKS = 60  # with more bars, the exact chances are drawn as a curve


class Bars(NamedTuple):
    title: str
    across: str  # what the bars stand for
    labels: Sequence[object]  # a bar whose label is "" gets no tick
    seen: Sequence[float] | Mapping[str, Sequence[float]]  # one sample, or two by name
    exact: Sequence[Fraction | float] | None  # None while it is hidden
    top: float = 0  # the least height of the scale, so that samples can be compared by eye
    notes: Sequence[str] = ()  # one above each bar

    @property
    def samples(self) -> Mapping[str, Sequence[float]]:
        return self.seen if isinstance(self.seen, Mapping) else {_("Seen"): self.seen}

    @property
    def height(self) -> float:
        tallest = max(max(shares) for shares in (*self.samples.values(), self.exact or [0]))
        return max(self.top, (1.25 if self.notes else 1.05) * float(tallest))


@styled
def bars_chart(up: str, *panels: Bars, level: float | None = None) -> Figure:
    """One set of bars, or several side by side on one scale. A dashed line marks `level`."""
    figure = new_figure(9, 3.9)
    row = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
    for axes, bars in zip(row, panels, strict=True):
        draw_bars(axes, bars)
        if level is not None:
            axes.axhline(level, color=INK, ls="--", lw=1.3, label=percent(level))
    row[0].set(ylabel=up, ylim=(0, max(bars.height for bars in panels)))
    legend_below(figure, row[0])
    return figure


def draw_bars(axes: Axes, bars: Bars) -> None:
    places = np.arange(len(bars.labels))
    is_crowded = len(places) > MOST_MARKS
    span = 1 if is_crowded else 0.7
    width = span / len(bars.samples)
    for n, (name, seen) in enumerate(bars.samples.items()):
        (colour, hatch), middles = LOOKS[n], places - span / 2 + (n + 0.5) * width
        axes.bar(middles, seen, width, color=colour, hatch=hatch, ec=INK, lw=0, label=name)
    for place, note in enumerate(bars.notes):
        text = note.replace(" ", "\n", 1)
        axes.text(place, 0.97 * bars.height, text, ha="center", va="top", fontsize=11)
    if bars.exact is not None:
        exact, name = [float(chance) for chance in bars.exact], _("Exact chance")
        if not is_crowded:
            axes.hlines(exact, places - 0.43, places + 0.43, EXACT, lw=3, label=name)
        else:
            axes.plot(places, exact, color=EXACT, label=name)
    ticks = [place for place, label in enumerate(bars.labels) if label != ""]
    axes.set_xticks(ticks, [str(bars.labels[place]) for place in ticks])
    axes.set(title=bars.title, xlabel=bars.across, xlim=(-0.6, len(places) - 0.4))
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    percent_ticks(axes.yaxis)


def legend_below(figure: Figure, axes: Axes) -> None:
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)


def share_table(bars: Bars) -> str:
    columns = dict(bars.samples)
    if bars.exact is not None:
        columns[_("Exact chance")] = [float(chance) for chance in bars.exact]
    lines = zip(bars.labels, *columns.values(), strict=True)
    rows = [[label, *(percent(share, 1) for share in shares)] for label, *shares in lines]
    return html_table([bars.across, *columns], rows)


@styled
def adding_chart(up: str, bars: Bars, chance: Fraction) -> Figure:
    """Bars for 1, 2, 3… tries, and the line that adding their chances would give."""
    figure = new_figure(9, 4.2)
    axes = figure.add_subplot(ylabel=up, ylim=(0, 1.3))
    draw_bars(axes, bars)
    added = [float(chance * tries) for tries in range(1, len(bars.labels) + 1)]
    axes.plot(added, "o--", color=INK, linewidth=1.5, label=_("If chances added up"))
    axes.axhline(1, color=GREY, linewidth=1)
    axes.set_yticks(np.linspace(0, 1.25, 6))
    legend_below(figure, axes)
    return figure


@styled
def gaps_chart(up: str, bars: Bars, rows: np.ndarray) -> Figure:
    """A few rows of throws with their longest gaps boxed, above the bars for all rows."""
    figure = new_figure(9, 4.9)
    strips, axes = figure.subplots(2, height_ratios=(2, 3))
    for y, hits in enumerate(rows):
        misses = misses_so_far(hits)
        gap, end = int(misses.max()), int(misses.argmax())
        strips.barh(y, gap, 0.8, left=end - gap + 0.5, color=LIT, edgecolor=INK)
        for places, mark, size in ((hits, "*", 12), (~hits, ".", 5)):
            strips.plot(np.flatnonzero(places), [y] * places.sum(), mark, color=INK, ms=size)
        strips.text(len(hits), y, str(gap), va="center", fontweight="bold")
    strips.set_title(_("The first pairs' longest gaps (★ is a wand)"))
    strips.set(xlim=(-1, rows.shape[1] + 1.5), ylim=(len(rows) - 0.5, -0.5))
    strips.set_axis_off()
    draw_bars(axes, bars)
    axes.set(ylabel=up, ylim=(0, bars.height))
    legend_below(figure, axes)
    return figure
