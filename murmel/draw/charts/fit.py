"""A class's throws beside a model."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from murmel.chance.fit.goodness import Fit, tie_floor
from murmel.chance.fit.models import are_words, outcome_label, outcomes_label
from murmel.chance.intervals import wilson
from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.charts.drawing import Drawing, Frame, Scale, named, rounded_up
from murmel.draw.charts.figures import short
from murmel.draw.palette import EXACT, INK, LIT, MIST, PAPER, SEEN
from murmel.text import _, number

PANELS_IN_A_ROW = 8
MOST_TICKS = 36


def counts_chart(fit: Fit, title: str) -> Drawing:
    """Each outcome's share, with its interval, and its chance under the model."""
    outcomes = sorted(fit.counts)
    low, high = zip(*(wilson(fit.counts[x], fit.throws) for x in outcomes), strict=True)
    every, are_pairs = math.ceil(len(outcomes) / MOST_TICKS), isinstance(outcomes[0], tuple)
    bars = Bars(
        short(title, 70),
        outcomes_label(fit.counts) + " (A + B)" * are_pairs,
        ["" if n % every else outcome_label(x).replace(" ", "") for n, x in enumerate(outcomes)],
        [fit.counts[outcome] / fit.throws for outcome in outcomes],
        {_("Model"): [fit.chances[outcome] for outcome in outcomes]},
        top=1.02 * max(high),
    )
    return bars_chart(
        _("Share"),
        bars,
        more=lambda axes: axes.vlines(bars.places, low, high, INK, lw=1.6, label=_("95% interval")),
        keys=[_("95% interval")],
        across={"turn": 90 if len(outcomes) > (16 if are_pairs else 24) else 0},
        size=(9, 3.3),
    )


def groups_chart(names: Sequence[str], panels: Mapping[str, Sequence[tuple[Fit, Any]]]) -> Drawing:
    """A panel for each outcome, and in it a line for each name. The first name is the class."""
    rows, lines = math.ceil(len(panels) / PANELS_IN_A_ROW), np.arange(len(names))
    spans = [[wilson(fit.counts[x], fit.throws) for fit, x in cells] for cells in panels.values()]
    keys = seen, interval, model = _("Seen"), _("95% interval"), _("Model")

    def marks(*grid: Axes) -> None:
        for axes, cells, ends in zip(grid, panels.values(), spans, strict=True):
            for line in lines[::2]:
                axes.axhspan(line - 0.5, line + 0.5, color=MIST if line else LIT, linewidth=0)
            pooled, outcome = cells[0]
            axes.axvline(pooled.chances[outcome], color=EXACT, label=model)
            low, high = zip(*ends, strict=True)
            axes.hlines(lines, low, high, INK, linewidth=1.4, label=interval)
            shares = [fit.counts[x] / fit.throws for fit, x in cells]
            axes.plot(shares, lines, "o", color=SEEN, mec=INK, label=seen, clip_on=False)

    widest = 1.05 * max(high for ends in spans for _low, high in ends)
    most = 2 if len(panels) / rows > 4 else 4
    across = Scale("", (0, min(rounded_up(widest), 1.05) * 0.99), "share", most=most, size=11)
    up = named("", [short(name, 24) for name in names], downward=True, size=11)
    heading = _("How often each group got each number")
    if are_words(next(iter(panels.values()))[0][0].counts):
        heading = _("How often each group got each outcome")
    width = 9.6 + 0.13 * max(0, *(len(name) - 12 for _at, name in up.names))
    return Drawing(
        marks,
        *(Frame(title, across, up) for title in panels),
        size=(width, 0.5 + rows * (0.8 + max(0.21 * len(names), 1.4))),
        keys=keys,
        rows=rows,
        is_shared=True,
        heading=heading,
    )


def misfit_chart(fit: Fit, title: str) -> Drawing:
    """The misfits of runs made up by the model, with the real throws' own marked."""
    misfits, own = fit.simulated_misfits(), fit.statistic
    usual = max(float(np.quantile(misfits, 0.999)), 1)
    end = min(max(usual, own * 1.1), 3 * usual)
    # One edge lies at the real misfit, so that no bar is partly beyond it.
    width, edge = end / 30, min(tie_floor(own), end)
    # Few throws give evenly spaced misfits. A bar that caught one more of them would stick out.
    gaps = np.diff(np.unique(misfits))
    if (step := min(gaps[gaps > 1e-6], default=0)) > width / 10:
        width = step * max(1, round(width / step))
    edges = np.arange(edge % width - width, end + width, width)
    runs, beyond = (
        np.histogram(np.minimum(some, end), edges)[0]
        for some in (misfits, misfits[misfits >= tie_floor(own)])
    )
    bars = Bars(
        short(title, 70),
        _("Misfit: how far the counts are from the expected ones (χ²)"),
        edges[1:] - width / 2,
        {_("Closer to the model than ours"): runs},
        top=1.15 * runs.max(),
        step=width,
        lit=(_("As far off as ours, or further"), beyond),
    )

    def ours(axes: Axes) -> None:
        if own <= end:
            axes.axvline(own, color=EXACT, linewidth=3)
        is_right = own > 0.7 * end
        axes.annotate(
            _("Our misfit: {misfit}", misfit=number(own, 1)) + " →" * (own > end),
            (min(own, end), 0.92),
            xycoords=("data", "axes fraction"),
            xytext=(-8 if is_right else 8, 0),
            textcoords="offset points",
            ha="right" if is_right else "left",
            color=EXACT,
            fontweight="bold",
            backgroundcolor=PAPER,
        )

    return bars_chart(_("Simulated runs"), bars, counts=True, more=ours, size=(9, 3.3))
