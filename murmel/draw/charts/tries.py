"""Charts of repeated tries, which draw more than their bars."""

from fractions import Fraction

import numpy as np
from matplotlib.figure import Figure

from murmel.chance.samples import misses_so_far
from murmel.draw.charts.figures import new_figure, styled
from murmel.draw.charts.share_bars import Bars, draw_bars, legend_below
from murmel.draw.palette import GREY, INK, LIT
from murmel.text import _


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
