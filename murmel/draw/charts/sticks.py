"""Charts of one throw: exact chances beside the frequencies of a sample."""

import math
import textwrap
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator

from murmel.chance.distributions import distribution
from murmel.chance.throw_events import ThrowEvent, event
from murmel.draw.charts.figures import new_figure, number_ticks, percent_ticks, styled
from murmel.draw.palette import EXACT, GREY, INK, LIT, PAPER, SEEN
from murmel.draw.tables.chances import KIND_LABELS, fraction_text, outcome_label
from murmel.game.edition import DEFAULT_EDITION, Edition
from murmel.text import _, ngettext

Chances = Mapping[Any, Fraction]
MOST_LABELS = 13  # more bars than this leave no room for a number on each
POINTS = 600  # on the running line; a screen shows no more


@styled
def sample_chart(
    what: str,
    chances: Chances,
    out_of: int,
    counts: Mapping[Any, int],
    followed: Any,
    so_far: np.ndarray,
    show_exact: bool = True,
) -> Figure:
    """Every outcome's frequency as a bar, and one outcome's frequency throw by throw."""
    figure = new_figure(9.6, 3.7)
    bars, line = figure.subplots(1, 2, width_ratios=(3, 2))
    throws = len(so_far)
    shares = [counts.get(outcome, 0) / max(throws, 1) for outcome in chances]
    places = _outcome_axis(bars, list(chances))
    bars.set(title=_(KIND_LABELS[what]), ylabel=_("Frequency"))
    if throws:
        seen = ngettext("Seen in {n} throw", "Seen in {n} throws", throws)
        bars.bar(places, shares, 0.7, color=SEEN, label=seen)
    highest = max(shares)
    if show_exact:
        exact = [float(chance) for chance in chances.values()]
        highest = max(highest, *exact)
        bars.hlines(exact, places - 0.43, places + 0.43, EXACT, lw=3, label=_("Exact chance"))
        labels = [fraction_text(chance, out_of) for chance in chances.values()]
        if len(labels) * (max(map(len, labels)) + 1) <= 50:
            clear = {"boxstyle": "round,pad=0.1", "facecolor": PAPER, "edgecolor": "none"}
            for x, y, label in zip(places, exact, labels, strict=True):
                above: Any = {"xytext": (0, 7), "textcoords": "offset points", "ha": "center"}
                bars.annotate(label, (x, y), color=EXACT, bbox=clear, **above)
    # The scale moves in steps, so that one sample can be compared with the next by eye.
    bars.set_ylim(0, min(math.ceil(highest * 1.15 * 5) / 5 or 0.4, 1.12))
    percent_ticks(bars.yaxis)
    if throws or show_exact:
        figure.legend(loc="outside lower left", ncols=2)
    _running(line, so_far, chances[followed] if show_exact else None)
    title = _("Frequency so far: {outcome}", outcome=followed_label(what, followed))
    line.set_title(textwrap.fill(title, 32))
    return figure


def followed_label(what: str, outcome: Any) -> str:
    if what in ("action", "doublet"):
        return outcome_label(outcome)
    return ngettext("{n} pip", "{n} pips", outcome)


def _running(axes: Axes, so_far: np.ndarray, exact: Fraction | None) -> None:
    if throws := len(so_far):
        at = np.unique(np.geomspace(1, throws, POINTS).round().astype(int))
        marker = "o" if throws <= 30 else ""
        axes.plot(at, so_far[at - 1] / at, color=SEEN, marker=marker, clip_on=False, zorder=3)
    if exact is not None:
        axes.axhline(float(exact), color=EXACT, linestyle="--", zorder=4)
    axes.set(xlim=(1, max(throws, 10)), ylim=(0, 1), xlabel=_("Throws"))
    if throws > 100:
        axes.set(xscale="log", xlabel=_("Throws (×10 at each mark)"))
        axes.set_xticks([10**power for power in range(len(str(throws)))])
        axes.xaxis.set_minor_locator(NullLocator())
        axes.tick_params("x", labelsize=11, labelrotation=30 if throws >= 100_000 else 0)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    number_ticks(axes.xaxis)
    percent_ticks(axes.yaxis)


def lit_sums(lit: ThrowEvent) -> dict[int, tuple[Fraction, Fraction]]:
    """For each sum: its chance, and the part of that which lies in the event."""
    return {
        pips: (chance, (lit & event(pips, edition=lit.edition)).chance())
        for pips, chance in distribution("pips", lit.edition).items()
    }


@styled
def lit_chart(lit: ThrowEvent) -> Figure:
    """The table's cells piled up by their sums, with the event's cells lit."""
    figure = new_figure(3.9, 2.7)
    title = KIND_LABELS["pips"]
    axes = figure.add_subplot(title=_(title), ylabel=_("Chance"))
    sums = lit_sums(lit)
    places = _outcome_axis(axes, list(sums), most=8)
    whole, part = ([float(pair[side]) for pair in sums.values()] for side in (0, 1))
    axes.bar(places, whole, 0.85, color=PAPER, edgecolor=GREY)
    axes.bar(places, part, 0.85, color=LIT, edgecolor=INK, hatch="//")
    if len(lit.edition.throws) <= 64:
        tops = dict.fromkeys(sums, 0.0)
        for throw in sorted(lit.edition.throws, key=lambda t: (t.a, t.b) not in lit.throws):
            if throw.chance:
                tops[throw.pips] += float(throw.chance)
                axes.plot(throw.pips + np.array([-0.42, 0.42]), [tops[throw.pips]] * 2, GREY, lw=1)
    percent_ticks(axes.yaxis)
    return figure


@styled
def edition_chart(edition: Edition) -> Figure:
    """The chances of pips, action and doublet, with those of the default sticks as rings."""
    figure = new_figure(9.6, 2.4)
    panels = figure.subplots(1, 3, width_ratios=(5, 7, 2.4))
    for axes, what in zip(panels, ("pips", "action", "doublet"), strict=True):
        own, default = distribution(what, edition), distribution(what, DEFAULT_EDITION)
        outcomes = sorted({*own, *default}) if what == "pips" else list(own)
        places = _outcome_axis(axes, outcomes, most=8)
        if what == "doublet":
            axes.set_xticks(places, [_("Yes"), _("No")])
        heights = [[float(chances.get(o, 0)) for o in outcomes] for chances in (own, default)]
        bars = axes.bar(places, heights[0], 0.7, color=EXACT, alpha=0.75)
        (rings,) = axes.plot(places, heights[1], "o", color=INK, mfc=PAPER, clip_on=False)
        axes.set_title(_(KIND_LABELS[what]))
        axes.tick_params(labelsize=10)
        percent_ticks(axes.yaxis)
    panels[0].set_ylabel(_("Chance"), fontsize=11)
    names = [_("These sticks"), _("Default sticks")]
    figure.legend([bars, rings], names, loc="outside lower center", ncols=2, fontsize=11)
    return figure


def _outcome_axis(axes: Axes, outcomes: list[Any], most: int = MOST_LABELS) -> np.ndarray:
    """Label the outcomes, and give their places. Pips keep their gaps."""
    if all(type(outcome) is int for outcome in outcomes):
        low, high = min(outcomes), max(outcomes)
        axes.set_xticks(range(low, high + 1, math.ceil((high - low + 1) / most)))
        axes.set_xlim(low - 0.6, high + 0.6)
        return np.array(outcomes)
    places = np.arange(len(outcomes))
    crowded: Any = {"rotation": 25, "ha": "right"} if len(outcomes) > 5 else {}
    axes.set_xticks(places, [outcome_label(outcome) for outcome in outcomes], **crowded)
    axes.tick_params("x", labelsize=11.5)
    axes.set_xlim(-0.6, len(outcomes) - 0.4)
    return places
