"""How far samples fall from the truth: their means, and their intervals."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from murmel.draw.charts.figures import new_figure, number_ticks, percent_ticks, styled
from murmel.draw.palette import EXACT, GREY, INK, SEEN
from murmel.text import _, number, percent


@styled
def mean_dots(
    title: str, means: Mapping[int, Sequence[float]], exact: float, across: str, upward: str
) -> Figure:
    """A row for each size of sample, and in it a dot for each sample's mean."""
    figure = new_figure()
    axes = figure.subplots()
    for place, found in enumerate(means.values()):
        heights = place + np.linspace(-0.25, 0.25, len(found))  # so that no dot hides another
        axes.plot(found, heights, "o", color=SEEN, mec=INK, mew=0.6, ms=7)
    axes.axvline(exact, color=EXACT, label=_("Exact mean: {mean}", mean=number(exact)), zorder=1)
    axes.set_yticks(range(len(means)), [number(size) for size in means])
    reach = 1.1 * max(exact / 2, *(abs(mean - exact) for found in means.values() for mean in found))
    axes.set(xlim=(max(exact - reach, 0), exact + reach), ylim=(len(means) - 0.5, -0.5))
    axes.set(title=title, xlabel=across, ylabel=upward)
    axes.legend(loc="lower right")
    number_ticks(axes.xaxis)
    return figure


@styled
def interval_fence(
    title: str, shares: Sequence[float], intervals: Sequence[tuple[float, float]], truth: float
) -> Figure:
    """The intervals side by side. One that misses the true chance is marked with a cross."""
    figure = new_figure()
    axes = figure.subplots()
    for place, (share, (low, high)) in enumerate(zip(shares, intervals, strict=True), 1):
        hit = low <= truth <= high
        axes.plot([place, place], [low, high], color=SEEN if hit else INK, lw=3)
        axes.plot(
            place, share, "o" if hit else "X", color=GREY if hit else INK, ms=4 if hit else 12
        )
    axes.axhline(truth, color=EXACT, label=_("True chance: {chance}", chance=percent(truth)))
    # One scale for all sizes of sample, so that the intervals are seen to shrink.
    axes.set(xlim=(0, len(shares) + 1), ylim=(0, max(0.8, *(high for _low, high in intervals))))
    axes.set(title=title, xlabel=_("Sample number"), ylabel=_("Red's share of the wins"))
    axes.legend(loc="upper right", borderaxespad=0)
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    percent_ticks(axes.yaxis)
    return figure
