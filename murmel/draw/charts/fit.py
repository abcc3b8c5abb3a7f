"""Charts that test throws against a model: shares with intervals, and misfits beside luck's."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from murmel.draw.charts.bars import Bars, bars_chart, framed_bars, heights
from murmel.draw.charts.drawing import Drawing, Frame, Scale, named, rounded_up, tick_text
from murmel.draw.charts.figures import is_narrow, short
from murmel.draw.palette import EXACT, INK, LIT, MIST, PALE, PAPER, SEEN
from murmel.text import _, number

PANELS_IN_A_ROW = 8


class Share(NamedTuple):
    """How often an outcome came, with the ends of its 95% interval, and its chance in the model."""

    seen: float
    low: float
    high: float
    chance: float


def counts_chart(title: str, across: str, shares: Mapping[str, Share]) -> Drawing:
    """A bar for each outcome, with its interval."""
    seen, low, high, chances = zip(*shares.values(), strict=True)
    bars = Bars(
        short(title, 70), across, list(shares), seen, {_("Model"): chances}, 1.02 * max(high)
    )
    return bars_chart(
        _("Share"),
        bars,
        more=lambda axes: axes.vlines(bars.places, low, high, INK, lw=1.6, label=_("95% interval")),
        keys=[_("95% interval")],
        size=(9, 3.3),
    )


def groups_chart(title: str, names: Sequence[str], panels: Mapping[str, list[Share]]) -> Drawing:
    """A panel for each outcome, and in it a line for each name. The first name is the class."""
    rows, lines = math.ceil(len(panels) / PANELS_IN_A_ROW), np.arange(len(names))
    keys = dot, interval, model = _("Seen"), _("95% interval"), _("Model")

    def marks(*grid: Axes) -> None:
        for axes, shares in zip(grid, panels.values(), strict=True):
            seen, low, high, chances = zip(*shares, strict=True)
            for line in lines[::2]:
                axes.axhspan(line - 0.5, line + 0.5, color=MIST if line else LIT, linewidth=0)
            axes.axvline(chances[0], color=EXACT, label=model)
            axes.hlines(lines, low, high, INK, linewidth=1.4, label=interval)
            axes.plot(seen, lines, "o", color=SEEN, mec=INK, label=dot, clip_on=False)

    widest = 1.05 * max(share.high for shares in panels.values() for share in shares)
    most = 2 if len(panels) / rows > 4 else 4
    across = Scale("", (0, min(rounded_up(widest), 1.05) * 0.99), "share", most=most, size=11)
    up = named("", [short(name, 24) for name in names], downward=True, size=11)
    width = 9.6 + 0.13 * max(0, *(len(name) - 12 for _at, name in up.names))
    return Drawing(
        marks,
        *(Frame(outcome, across, up) for outcome in panels),
        size=(width, 0.5 + rows * (0.8 + max(0.21 * len(names), 1.4))),
        keys=keys,
        rows=rows,
        is_shared=True,
        heading=title,
    )


def misfit_chart(title: str, own: float, by_luck: Any) -> Drawing:
    """The misfits of runs made up by the model, with the real throws' own marked."""
    across = _("Misfit: how far the counts are from the expected ones (χ²)")
    keys = _("Closer to the model than ours"), _("As far off as ours, or further")
    frame, bars = _luck(own, by_luck, across, _("Simulated runs"), keys)
    label = _("Our misfit: {misfit}", misfit=number(own, 1))
    return framed_bars(
        [(frame._replace(title=short(title, 70)), bars)],
        lambda axes: _mark(axes, own, label),
        size=(9, 3.3),
        keys=keys,
    )


def deviation_chart(title: str, counts: Mapping[int, int], own: float, by_luck: Any) -> Drawing:
    """The counts beside the expected one, and their deviation among those of fair sticks."""
    due = {_("Expected"): [sum(counts.values()) / len(counts)] * len(counts)}
    faces = Bars("", _("Pips"), list(counts), {"": list(counts.values())}, due, fill=PALE)
    left = Frame("", faces.scale(), heights(_("Throws"), faces.height, counts=True, most=4), 0.67)
    fair = _("Fair sticks") if 0 in counts else _("Fair dice")  # a die has no blank
    keys = _("A smaller deviation"), _("As large, or larger")
    label = _("This deviation: {deviation}", deviation=tick_text(round(own, 2)))
    return framed_bars(
        [(left, faces), _luck(own, by_luck, _("Deviation by luck alone"), fair, keys)],
        lambda _left, right: _mark(right, own, label),
        size=(9.4, 3.7),
        keys=(*faces.keys, *keys),
        heading=title,
    )


def _luck(
    own: float, by_luck: Any, across: str, up: str, keys: Sequence[str]
) -> tuple[Frame, Bars]:
    """A histogram of the misfits that luck gave. Those that reach our own are lit."""
    usual = max(float(np.quantile(by_luck, 0.999)), 1)
    end = rounded_up(min(max(usual, own), 4 * usual))
    # Misfits can be evenly spaced. A bar that caught one more of them would stick out.
    gaps = np.diff(np.unique(by_luck))
    step = float(min(gaps[gaps > 1e-6], default=end / 32))
    width = step * max(round(end / step / 32), 1)
    # The bars are counted off from our own misfit, so that none is partly beyond it.
    start = min(own, end)
    places = np.floor((np.minimum(by_luck, end) - start) / width + 1e-9)
    runs, beyond = (
        Counter(np.sort(places)),
        Counter(places[np.array(by_luck) >= own - 1e-9 * width]),
    )
    middles = [start + place * width + (width - step) / 2 for place in runs]
    lit = keys[1], [beyond[place] for place in runs]
    bars = Bars("", across, middles, {keys[0]: list(runs.values())}, step=width, lit=lit)
    scale = Scale(across, (-width, end + 1.5 * width), "whole" if end > 4 else "number")
    return Frame("", scale, heights(up, 1.2 * bars.height, counts=True, most=4)), bars


def _mark(axes: Axes, own: float, label: str) -> None:
    """A line at our own misfit, or an arrow if that lies beyond the scale."""
    end, top = axes.get_xlim()[1], axes.get_ylim()[1]
    side = "left" if own < 0.3 * end else "right" if own > 0.7 * end else "center"
    label += " →" if own > end else ""
    look: Any = {"ha": side, "weight": "bold", "backgroundcolor": PAPER}
    # On a phone the words take most of the frame.
    x = {"left": 0, "center": end / 2, "right": end}[side] if is_narrow(axes) else min(own, end)
    axes.text(x, 0.9 * top, label, **look)
    axes.vlines(own, 0, 0.85 * top, INK, lw=2)


def accused_chart(title: str, deviations: Sequence[float], limit: int) -> Drawing:
    """Each stick's deviation, and the line from which a stick is suspicious."""
    bars = Bars(
        title,
        _("Stick number"),
        range(1, len(deviations) + 1),
        {_("Not accused"): deviations},
        top=1.4 * limit,
        step=1,
        lit=(_("Accused"), [x if x >= limit else 0 for x in deviations]),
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
