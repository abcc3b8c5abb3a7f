"""Testing sticks by their deviation: one stick beside fair ones, and many sticks at once."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Polygon
from matplotlib.ticker import MaxNLocator

from murmel.chance.fit.deviations import deviation_of
from murmel.draw.charts.figures import new_figure, number_ticks, percent_ticks, styled
from murmel.draw.palette import EXACT, INK, LIT, PALE, PAPER, SEEN, STICK_FILL
from murmel.text import _, number

MOST_BARS = 40


@styled
def deviation_chart(
    title: str, counts: Mapping[int, int], fair_deviations: Sequence[float]
) -> Figure:
    """The counts beside the expected one, and their deviation among those that luck gave."""
    figure = new_figure(9.4, 3.7)
    figure.suptitle(title, fontweight="bold")
    left, right = figure.subplots(1, 2, width_ratios=[2, 3])
    throws, own = sum(counts.values()), deviation_of(list(counts.values()))
    left.bar(list(counts), list(counts.values()), color=PALE, ec=INK)
    due = left.axhline(throws / len(counts), color=EXACT, linestyle="--", label=_("Expected"))
    left.set(xticks=list(counts), xlabel=_("Pips"), ylabel=_("Throws"))

    # The bars are counted off from the tested deviation, so that none is partly beyond it.
    step = 1 if throws % len(counts) else 2
    end = max(own, *fair_deviations, step)
    width = step * math.ceil(end / step / MOST_BARS)
    heights = Counter(math.floor((deviation - own) / width + 1e-9) for deviation in fair_deviations)
    places = [own + bar * width + (width - step) / 2 for bar in heights]
    _bars(right, places, list(heights.values()), [bar >= 0 for bar in heights], width)
    top = 1.3 * max(heights.values())
    right.vlines(own, 0, 0.85 * top, INK)
    side = "left" if own < 0.15 * end else "right" if own > 0.8 * end else "center"
    label = _("This deviation: {deviation}", deviation=written(own))
    right.text(own, 0.88 * top, label, ha=side, fontweight="bold")
    right.set(xlim=(-width, end + 2 * width), ylim=(0, top), xlabel=_("Deviation by luck alone"))
    right.set_ylabel(_("Fair sticks") if 0 in counts else _("Fair dice"))  # a die has no blank
    right.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    for axes in (left, right):
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))
        number_ticks(axes.xaxis)
        number_ticks(axes.yaxis)
    keys = _keys(_("A smaller deviation"), _("As large, or larger"))
    figure.legend(handles=[due, *keys], loc="outside lower center", ncols=3)
    return figure


@styled
def accused_chart(title: str, deviations: Sequence[float], limit: int) -> Figure:
    """Each stick's deviation, and the line from which a stick is suspicious."""
    figure = new_figure(9.4, 3.5)
    axes = figure.subplots()
    sticks = range(1, len(deviations) + 1)
    _bars(axes, sticks, deviations, [deviation >= limit for deviation in deviations], 0.8)
    line = axes.axhline(
        limit, color=EXACT, label=_("A deviation of {deviation}", deviation=number(limit))
    )
    axes.set(
        title=title,
        xlabel=_("Stick number"),
        ylabel=_("Deviation"),
        xlim=(0.2, len(deviations) + 0.8),
    )
    axes.set_ylim(0, 1.1 * max(*deviations, 1.3 * limit))
    axes.set_xticks(sticks if len(deviations) <= 20 else [1, *sticks[9::10]])
    keys = _keys(_("Not accused"), _("Accused"))
    figure.legend(handles=[*keys, line], loc="outside lower center", ncols=3)
    return figure


@styled
def classes_chart(title: str, shares: Sequence[float], exact: Sequence[float]) -> Figure:
    """The share of classes that accuse no stick, one stick, two sticks, and so on."""
    figure = new_figure(9.4, 3.5)
    axes = figure.subplots()
    places = range(len(shares))
    _bars(axes, places, shares, [accused > 0 for accused in places], 0.7)
    starts, ends = ([place + side for place in places] for side in (-0.42, 0.42))
    marks = axes.hlines(exact, starts, ends, EXACT, linewidth=3, label=_("Exact chance"))
    axes.set(title=title, xticks=places, xlabel=_("Fair sticks accused"), ylabel=_("Classes"))
    percent_ticks(axes.yaxis)
    keys = _keys(_("No false alarm"), _("At least one"))
    figure.legend(handles=[*keys, marks], loc="outside lower center", ncols=3)
    return figure


@styled
def two_sticks_picture(wide: float, narrow: float) -> Figure:
    """A square stick and a flattened one, each seen from its end."""
    figure = new_figure(6.4, 1.9)
    square = (wide + narrow) / 2
    shapes = {"A": (square, square, STICK_FILL["A"]), "C": (wide, narrow, PAPER)}
    for axes, (name, (across, up, fill)) in zip(figure.subplots(1, 2), shapes.items(), strict=True):
        back, corner = 34 + 13j, across + up * 1j  # a point is x + yj
        faces = {
            0: [0, across, corner, up * 1j],
            2: [up * 1j, corner, corner + back, up * 1j + back],
            1: [across, across + back, corner + back, corner],
        }
        for pips, face in faces.items():
            corners = [(point.real, point.imag) for point in face]
            axes.add_patch(Polygon(corners, fc=fill, ec=INK, lw=1.6, joinstyle="round"))
            dots = [sum(face) / 4 + back * 0.3 * (dot - (pips - 1) / 2) for dot in range(pips)]
            axes.plot([dot.real for dot in dots], [dot.imag for dot in dots], "o", color=INK)
        axes.text(across / 2, up / 2, name, ha="center", va="center", size=20, weight="bold")
        axes.set(xlim=(-2, 55), ylim=(-1, 30), aspect=1)
        axes.set_axis_off()
    return figure


def written(value: float) -> str:
    """With decimals only where the throws do not share out evenly."""
    return number(value, next((n for n in range(2) if value == round(value, n)), 2))


def _bars(
    axes: Axes,
    places: Sequence[float],
    heights: Sequence[float],
    are_lit: Sequence[bool],
    width: float,
) -> None:
    fills = [LIT if is_lit else SEEN for is_lit in are_lit]
    hatches = ["///" * is_lit for is_lit in are_lit]
    axes.bar(places, heights, width, color=fills, hatch=hatches, ec=INK, linewidth=0.5)


def _keys(plain: str, lit: str) -> list[Patch]:
    return [Patch(fc=SEEN, ec=INK, label=plain), Patch(fc=LIT, ec=INK, hatch="///", label=lit)]
