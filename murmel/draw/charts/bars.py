"""The one bar chart, behind `plot()` and the kit's own widgets.

What was seen is a filled bar. An exact chance is a dark mark on that, or else a hollow bar.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import compress, cycle
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from matplotlib.container import BarContainer
from matplotlib.patches import Rectangle, StepPatch
from matplotlib.transforms import offset_copy

from murmel.draw.charts.drawing import (
    Drawing,
    Frame,
    Scale,
    have_room,
    named,
    rounded_up,
    tick_text,
)
from murmel.draw.charts.figures import is_narrow
from murmel.draw.palette import EXACT, GREY, INK, LIT, SEEN
from murmel.text import _

Heights = Sequence[Any] | np.ndarray

# Each series has a hatching or a kind of line too, so that colour is never the only sign.
FILLS = (SEEN, LIT, "#8fce7a", "#c9a3e6", "#f2b45a", "#d5d8de", "#7fd1c9", "#f4a6b7")
LINES = (EXACT, "#1b56b3", "#1d7f45", "#6a3d9a", INK, "#a66a00", "#00796b", GREY)
HATCHES = ("", "//", "..", "xx", "\\\\", "--", "oo", "++")
DASHES = ("-", "--", ":", "-.")
MOST_BARS = 60  # more are drawn as outlines
MOST_TICKS = 16


class Bars(NamedTuple):
    """The bars in one frame."""

    title: str
    across: str  # what the bars stand for
    labels: Any  # names, of which "" gets no tick; or numbers, if there is a `step`
    seen: Heights | Mapping[str, Heights]  # one sample, or several by name
    exact: Heights | Mapping[str, Heights] | None = None  # None while it is hidden
    top: float = 0  # the least height of the scale, so that samples can be compared by eye
    notes: Sequence[str] = ()  # one above each bar
    step: float = 0  # between the numbers under the bars
    lit: tuple[str, Heights] | None = None  # a name, and the part of each bar that stands out
    fill: str = SEEN
    colours: Sequence[str] = ()  # in place of that, one for each bar
    span: Sequence[float] = ()  # the ends of the scale under the bars, unless more was seen

    @property
    def samples(self) -> Mapping[str, Heights]:
        return self.seen if isinstance(self.seen, Mapping) else {_("Seen"): self.seen}

    @property
    def laws(self) -> Mapping[str, Heights]:
        if self.exact is None:
            return {}
        return self.exact if isinstance(self.exact, Mapping) else {_("Exact chance"): self.exact}

    @property
    def keys(self) -> tuple[str, ...]:
        """The legend. What has no name is not in it."""
        return tuple(filter(None, [*self.samples, self.lit and self.lit[0], *self.laws]))

    @property
    def places(self) -> np.ndarray:
        return np.array(self.labels if self.step else range(len(self.labels)), float)

    @property
    def height(self) -> float:
        tallest = max(map(max, (*self.samples.values(), *self.laws.values(), [0])))
        return max(self.top, (1.25 if self.notes else 1.05) * float(tallest))

    def scale(self, most: int = MOST_TICKS, **look: Any) -> Scale:
        """The axis under the bars, with at most so many numbers."""
        if not self.step:
            return named(self.across, self.labels, **look)
        ends = places = self.places.tolist()
        if self.span:
            are_seen = map(any, zip(*self.samples.values(), strict=True))
            ends = [*self.span, *compress(places, are_seen)]
        limits = (min(ends) - 0.6 * self.step, max(ends) + 0.6 * self.step)
        ticks = tuple((place, tick_text(place)) for place in places[: most + 1])
        widest = max(len(name) for _place, name in ticks)
        letters = (limits[1] - limits[0]) / self.step * max(widest + 1, 4)
        if letters <= 4 * (most + 0.3) and not self.span:
            return Scale(self.across, limits, names=ticks, **look)
        kind: Any = "whole" if self.step >= 1 else "number"
        return Scale(self.across, limits, kind, most=min(most, 60 // (widest + 2), 10), **look)


def heights(label: str, highest: float, counts: bool = False, **look: Any) -> Scale:
    """The axis beside the bars: of shares, or of counts."""
    top = rounded_up(highest) if counts or highest < 0.95 else np.ceil(highest * 20) / 20
    return Scale(label, (0, top), "whole" if counts else "share", **look)


def bars_chart(
    up: str,
    *panels: Bars,
    counts: bool = False,
    more: Callable[..., object] = lambda *row: None,
    keys: Sequence[str] = (),
    across: Mapping[str, Any] | None = None,
    **layout: Any,
) -> Drawing:
    """One set of bars, or several on one scale. `more` adds marks, of which `keys` are named."""
    scale = heights(up, max(bars.height for bars in panels), counts)
    framed = [(Frame(bars.title, bars.scale(**across or {}), scale), bars) for bars in panels]
    return framed_bars(framed, more, keys=(*panels[0].keys, *keys), is_shared=True, **layout)


def framed_bars(
    panels: Sequence[tuple[Frame, Bars]],
    more: Callable[..., object] = lambda *row: None,
    **layout: Any,
) -> Drawing:
    """Sets of bars, each in a frame of its own. `more` gets the axes of all, and adds marks."""

    def marks(*row: Axes) -> None:
        for axes, (_frame, bars) in zip(row, panels, strict=True):
            draw_bars(axes, bars)
        more(*row)

    return Drawing(marks, *(frame for frame, _bars in panels), **layout)


def draw_bars(axes: Axes, bars: Bars) -> None:
    """The marks of a frame. A single law is laid over the samples; several stand beside them."""
    samples, laws, places, step = bars.samples, bars.laws, bars.places, bars.step or 1
    are_marks = len(laws) == 1 and bool(samples)
    columns = len(samples) + (0 if are_marks else len(laws))
    fills = (bars.fill, *FILLS[1:])
    spanned = np.ptp(bars.span) / step if bars.span else 0
    if len(places) * columns > MOST_BARS and not bars.lit or spanned > MOST_BARS:
        return _draw_outlines(axes, bars)
    lit = np.array(bars.lit[1] if bars.lit else [0] * len(places), float)
    width = 0.8 * step / max(columns, 1)
    lefts = (places - 0.4 * step + n * width for n in range(columns))
    for (name, seen), fill, hatch in zip(samples.items(), fills, HATCHES, strict=False):
        _add(axes, name, next(lefts), seen, width, lit, fc=fill, hatch=hatch, ec=INK, lw=0.5)
    for n, colour in enumerate(bars.colours):
        axes.containers[-1][n].set_facecolor(colour)
    for (name, exact), line, hatch in zip(laws.items(), LINES, HATCHES, strict=False):
        if are_marks:
            ends = places[:, None] + np.array([-0.46, 0.46]) * step
            marks = [[(x, float(y)) for x in pair] for pair, y in zip(ends, exact, strict=True)]
            axes.add_collection(LineCollection(marks, color=line, lw=3, label=name), autolim=False)
        else:
            look: Any = {
                "fc": 0.93 + 0.07 * np.array(to_rgb(line)),
                "hatch": hatch,
                "ec": line,
                "lw": 1.8,
            }
            _add(axes, name, next(lefts), exact, width, lit, **look)
    if bars.lit:
        shown = np.flatnonzero(lit).tolist() or [0]  # the legend needs one
        look = {"fc": LIT, "hatch": "///", "ec": INK, "lw": 0.5}
        _add(axes, bars.lit[0], places[shown] - 0.4 * step, lit[shown], width, 0, **look)
    inches, size = axes.figure.figure.get_figwidth() - 1, "medium" if is_narrow(axes) else 11.5
    if any(bars.notes) and (not is_narrow(axes) or have_room(bars.notes, inches)):
        tops = map(max, zip(*samples.values(), *laws.values(), strict=True))
        above = offset_copy(axes.transData, axes.figure, y=6, units="points")  # type: ignore
        for x, y, note in zip(places, tops, bars.notes, strict=True):
            if note:
                axes.text(x, float(y), note, transform=above, ha="center", size=size)


def _add(
    axes: Axes, name: str, lefts: Any, tops: Heights, width: float, floor: Any, **look: Any
) -> None:
    """What `axes.bar` gives, in far less time: the limits are known already."""
    values = np.array(tops, float) - floor
    corners = np.broadcast(lefts, floor)
    parts = [Rectangle(at, width, y, **look) for at, y in zip(corners, values, strict=True)]
    for part in parts:
        axes.add_artist(part)
    axes.add_container(BarContainer(parts, datavalues=values, orientation="vertical", label=name))


def _draw_outlines(axes: Axes, bars: Bars) -> None:
    """The first sample is filled and the others are steps. Exact chances are curves."""
    places, step = bars.places, bars.step or 1
    edges = np.append(places, places[-1] + step) - step / 2
    lines, markers = zip(LINES[::-1], cycle(DASHES)), cycle("os^D")
    for n, (name, seen) in enumerate(bars.samples.items()):
        colour, dash = next(lines) if n else (bars.fill, "-")
        look: Any = {"color": colour, "ls": dash, "fill": not n, "lw": 2 if n else 0, "label": name}
        axes.add_artist(StepPatch(np.array(seen, float), edges, **look))
    if bars.lit:
        look = {"fc": LIT, "hatch": "///", "ec": INK, "lw": 0, "fill": True, "label": bars.lit[0]}
        axes.add_artist(StepPatch(np.array(bars.lit[1], float), edges, **look))
    for (name, exact), line, dash in zip(bars.laws.items(), LINES, cycle(DASHES), strict=False):
        chances = np.array(exact, float)
        possible = np.flatnonzero(chances)
        xs, ys = places[possible], chances[possible]
        if len(possible) and possible[-1] - possible[0] >= len(possible):  # a curve would fill gaps
            axes.vlines(xs, 0, ys, line, lw=1)
            axes.plot(xs, ys, next(markers), color=line, label=name)
        else:
            axes.plot(xs, ys, ls=dash, color=line, marker=".", label=name)
