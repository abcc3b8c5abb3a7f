"""Testing sticks by their deviation: one stick beside fair ones, and many sticks at once."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon

from murmel.chance.fit.deviations import deviation_of
from murmel.draw.charts.bars import Bars, bars_chart, draw_bars, heights
from murmel.draw.charts.drawing import Drawing, Frame, Scale, rounded_up
from murmel.draw.charts.figures import new_figure, styled
from murmel.draw.palette import EXACT, INK, PALE, PAPER, STICK_FILL
from murmel.text import _, number

MOST_BARS = 40


def deviation_chart(
    title: str, counts: Mapping[int, int], fair_deviations: Sequence[float]
) -> Drawing:
    """The counts beside the expected one, and their deviation among those that luck gave."""
    throws, own = sum(counts.values()), deviation_of(list(counts.values()))
    due = {_("Expected"): [throws / len(counts)] * len(counts)}
    faces = Bars("", _("Pips"), list(counts), {"": list(counts.values())}, due, fill=PALE)

    # The bars are counted off from the tested deviation, so that none is partly beyond it.
    step = 1 if throws % len(counts) else 2
    end = rounded_up(max(own, *fair_deviations, step))
    width = step * math.ceil(end / step / MOST_BARS)
    found = Counter(math.floor((deviation - own) / width + 1e-9) for deviation in fair_deviations)
    luck = Bars(
        "",
        _("Deviation by luck alone"),
        [own + bar * width + (width - step) / 2 for bar in found],
        {_("A smaller deviation"): list(found.values())},
        step=width,
        lit=(_("As large, or larger"), [n * (bar >= 0) for bar, n in found.items()]),
    )
    fair = _("Fair sticks") if 0 in counts else _("Fair dice")  # a die has no blank
    up = heights(fair, 1.3 * max(found.values()), counts=True, most=4)

    def marks(left: Axes, right: Axes) -> None:
        draw_bars(left, faces)
        draw_bars(right, luck)
        right.vlines(own, 0, 0.85 * up.limits[1], INK)
        side = "left" if own < 0.25 * end else "right" if own > 0.75 * end else "center"
        label = _("This deviation: {deviation}", deviation=written(own))
        right.text(own, 0.88 * up.limits[1], label, ha=side, fontweight="bold")

    return Drawing(
        marks,
        Frame("", faces.scale(), heights(_("Throws"), faces.height, counts=True, most=4), 2),
        Frame("", Scale(luck.across, (-width, end + 2 * width), "whole"), up, 3),
        size=(9.4, 3.7),
        keys=(*faces.keys, *luck.keys),
        heading=title,
    )


def accused_chart(title: str, deviations: Sequence[float], limit: int) -> Drawing:
    """Each stick's deviation, and the line from which a stick is suspicious."""
    bars = Bars(
        title,
        _("Stick number"),
        range(1, len(deviations) + 1),
        {_("Not accused"): deviations},
        top=1.4 * limit,
        step=1,
        lit=(_("Accused"), [deviation * (deviation >= limit) for deviation in deviations]),
    )
    line = _("A deviation of {deviation}", deviation=number(limit))
    return bars_chart(
        _("Deviation"),
        bars,
        counts=True,
        more=lambda axes: axes.axhline(limit, color=EXACT, label=line),
        keys=[line],
        size=(9.4, 3.5),
    )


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
