"""A class's throws beside a model."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from murmel.chance.fit.goodness import Fit, tie_floor
from murmel.chance.fit.models import outcome_label
from murmel.chance.intervals import wilson
from murmel.draw.charts.figures import new_figure, number_ticks, percent_ticks, styled
from murmel.draw.palette import EXACT, GREY, INK, LIT, MIST, PAPER, SEEN
from murmel.text import _, number

PANELS_IN_A_ROW = 8
MOST_TICKS = 36


@styled
def counts_chart(fit: Fit, title: str) -> Figure:
    """Each outcome's share, with its interval, and its chance under the model."""
    figure = new_figure(9, 3.3)
    axes = figure.subplots()
    outcomes = sorted(fit.counts)
    places = np.arange(len(outcomes))
    shares = [fit.counts[outcome] / fit.throws for outcome in outcomes]
    low, high = zip(*(wilson(fit.counts[x], fit.throws) for x in outcomes), strict=True)
    chances = [fit.chances[outcome] for outcome in outcomes]
    marks = [
        axes.bar(places, shares, 0.7, color=SEEN, label=_("Seen")),
        axes.vlines(places, low, high, INK, linewidth=1.6, label=_("95% interval")),
        axes.hlines(chances, places - 0.45, places + 0.45, EXACT, linewidth=3, label=_("Model")),
    ]
    step = math.ceil(len(outcomes) / MOST_TICKS)
    axes.set_xticks(places[::step], [outcome_label(x).replace(" ", "") for x in outcomes[::step]])
    are_pairs = isinstance(outcomes[0], tuple)
    axes.tick_params("x", rotation=90 if len(outcomes) > (16 if are_pairs else 24) else 0)
    axes.set(title=_short(title, 70), xlabel=_("Pips") + " (A + B)" * are_pairs, ylabel=_("Share"))
    axes.margins(x=0.01)
    percent_ticks(axes.yaxis)
    figure.legend(handles=marks, loc="outside lower center", ncols=3)
    return figure


@styled
def groups_chart(names: Sequence[str], panels: Mapping[str, Sequence[tuple[Fit, Any]]]) -> Figure:
    """A panel for each outcome, and in it a line for each name. The first name is the class."""
    across = math.ceil(len(panels) / math.ceil(len(panels) / PANELS_IN_A_ROW))
    down = math.ceil(len(panels) / across)
    figure = new_figure(9.6, 0.5 + down * (0.8 + max(0.21 * len(names), 1.4)))
    grid = figure.subplots(down, across, sharex=True, sharey=True, squeeze=False)
    lines, widest = np.arange(len(names)), 0.0
    for axes, (title, cells) in zip(grid.flat, panels.items(), strict=False):
        shares = [fit.counts[x] / fit.throws for fit, x in cells]
        low, high = zip(*(wilson(fit.counts[x], fit.throws) for fit, x in cells), strict=True)
        widest = max(widest, *high)
        for line in lines[::2]:
            axes.axhspan(line - 0.5, line + 0.5, color=MIST if line else LIT, linewidth=0)
        pooled, outcome = cells[0]
        model = axes.axvline(pooled.chances[outcome], color=EXACT, label=_("Model"))
        spans = axes.hlines(lines, low, high, INK, linewidth=1.4, label=_("95% interval"))
        (dots,) = axes.plot(shares, lines, "o", color=SEEN, mec=INK, label=_("Seen"), clip_on=False)
        axes.set_title(title, fontsize=12)
        axes.tick_params(labelsize=11)
        axes.tick_params("y", length=0)
    for axes in grid.flat[len(panels) :]:
        axes.set_visible(False)
    first = grid[0, 0]
    first.set_yticks(lines, [_short(name, 24) for name in names])
    first.set(ylim=(len(names) - 0.5, -0.5), xlim=(0, widest * 1.05))
    first.xaxis.set_major_locator(MaxNLocator(2 if across > 4 else 4, steps=[1, 2, 2.5, 4, 5]))
    percent_ticks(first.xaxis)
    figure.suptitle(_("How often each group got each number"), fontweight="bold", fontsize=14)
    figure.legend(handles=[dots, spans, model], loc="outside lower center", ncols=3)
    return figure


@styled
def misfit_chart(fit: Fit, title: str) -> Figure:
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
    figure = new_figure(9, 3.3)
    axes = figure.subplots()
    is_beyond = misfits >= tie_floor(own)
    closer, beyond = _("Closer to the model than ours"), _("As far off as ours, or further")
    look: dict[str, Any] = {"bins": edges, "edgecolor": INK, "linewidth": 0.4}
    axes.hist(np.minimum(misfits[~is_beyond], end), color=SEEN, label=closer, **look)
    axes.hist(np.minimum(misfits[is_beyond], end), color=LIT, hatch="///", label=beyond, **look)
    axes.set_ylim(0, axes.get_ylim()[1] * 1.15)
    ours = _("Our misfit: {misfit}", misfit=number(own, 1)) + " →" * (own > end)
    if own <= end:
        axes.axvline(own, color=EXACT, linewidth=3)
    is_right = own > 0.7 * end
    axes.annotate(
        ours,
        (min(own, end), 0.92),
        xycoords=("data", "axes fraction"),
        xytext=(-8 if is_right else 8, 0),
        textcoords="offset points",
        ha="right" if is_right else "left",
        color=EXACT,
        fontweight="bold",
        backgroundcolor=PAPER,
    )
    axes.set(title=_short(title, 70), xlim=(-width, end + width), ylabel=_("Simulated runs"))
    axes.set_xlabel(_("Misfit: how far the counts are from the expected ones (χ²)"))
    number_ticks(axes.xaxis)
    number_ticks(axes.yaxis)
    figure.legend(loc="outside lower center", ncols=2)
    return figure


@styled
def lengths_chart(measured: Sequence[int], fair: Sequence[int]) -> Figure:
    """How long the game lasts with the measured sticks, and with fair ones."""
    figure = new_figure(9, 2.7)
    axes = figure.subplots()
    start, end = min(*measured, *fair), max(*measured, *fair)
    width = math.ceil((end - start + 1) / 40)
    edges = np.arange(start - 0.5, end + width, width).tolist()
    axes.hist(measured, edges, color=SEEN, label=_("Our sticks"))
    axes.hist(fair, edges, histtype="step", color=GREY, linewidth=2.2, label=_("Fair sticks"))
    axes.set(title=_("How long does the game take?"), xlabel=_("Throws"), ylabel=_("Games"))
    number_ticks(axes.xaxis)
    number_ticks(axes.yaxis)
    axes.legend()
    return figure


def _short(text: str, most: int) -> str:
    text = " ".join(text.split())
    # The end is kept too: it often holds the number that tells two names apart.
    return text if len(text) <= most else f"{text[: most - 9]}…{text[-8:]}"
