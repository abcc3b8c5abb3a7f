"""How far samples fall from the truth: their means, and their intervals."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from murmel.draw.charts.drawing import Drawing, Frame, Scale, named, rounded_up
from murmel.draw.palette import EXACT, GREY, INK, SEEN
from murmel.text import _, number, percent


def mean_dots(
    title: str, means: Mapping[int, Sequence[float]], exact: float, across: str, upward: str
) -> Drawing:
    """A row for each size of sample, and in it a dot for each sample's mean."""
    key = _("Exact mean: {mean}", mean=number(exact))

    def marks(axes: Axes) -> None:
        for place, found in enumerate(means.values()):
            heights = place + np.linspace(-0.25, 0.25, len(found))  # so that no dot hides another
            axes.plot(found, heights, "o", color=SEEN, mec=INK, mew=0.6, ms=7)
        axes.axvline(exact, color=EXACT, label=key, zorder=1)

    errors = (abs(mean - exact) for found in means.values() for mean in found)
    reach = rounded_up(1.1 * max(exact / 2, *errors))
    scale = Scale(across, (max(exact - reach, 0), exact + reach), most=8)
    sizes = named(upward, list(map(number, means)), downward=True)
    return Drawing(marks, Frame(title, scale, sizes), keys=(key,))


def interval_fence(
    title: str, shares: Sequence[float], intervals: Sequence[tuple[float, float]], truth: float
) -> Drawing:
    """The intervals side by side. One that misses the true chance is marked with a cross."""
    key = _("True chance: {chance}", chance=percent(truth))
    places, middles = np.arange(1, len(shares) + 1), np.array(shares)
    low, high = np.array(intervals).T
    hit = (low <= truth) & (truth <= high)

    def marks(axes: Axes) -> None:
        axes.vlines(places, low, high, [SEEN if is_hit else INK for is_hit in hit], lw=3)
        axes.plot(places[hit], middles[hit], "o", color=GREY, ms=4)
        axes.plot(places[~hit], middles[~hit], "X", color=INK, ms=12)
        axes.axhline(truth, color=EXACT, label=key)

    across = Scale(_("Sample number"), (0, len(shares) + 1), "whole", most=9)
    # One scale for all sizes of sample, so that the intervals are seen to shrink.
    up = Scale(_("Red's share of the wins"), (0, max(0.8, math.ceil(high.max() * 5) / 5)), "share")
    return Drawing(marks, Frame(title, across, up), keys=(key,))
