"""Charts of a run of many games: its lengths, its phases throw by throw, and its win rates."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.charts.drawing import Drawing, Frame, Scale, named, rounded_up
from murmel.draw.charts.figures import (
    Picture,
    checked_axes,
    is_narrow,
    label_beside,
    make_room,
    shown_once,
)
from murmel.draw.palette import EXACT, FILL, GREY, INK, MARKER, PAPER, PHASE_FILL, SEEN
from murmel.draw.tables.runs import (
    InPhase,
    Lengths,
    Numbers,
    Rate,
    averages,
    classes,
    games_in,
    horizon,
    part_name,
)
from murmel.draw.words import word
from murmel.game.names import OVER
from murmel.game.record import THROW_LIMIT
from murmel.text import _, ngettext, percent


def lengths_chart(
    part: str, runs: Mapping[str, Lengths], exact: Numbers | None = None, height: float = 3.8
) -> Drawing:
    """Every length that occurred in each named run, with the first run's mode, median and mean."""
    lengths, *_others = runs.values()
    seen = [length for run in runs.values() for length in run.seen]
    # Room on the right keeps the legend off the bars.
    end = min(math.ceil(rounded_up(max(seen) + 0.2 * (max(seen) - min(seen)) + 3)), THROW_LIMIT)
    throws = np.arange(max(min(seen) - 2, 0) // 10 * 10, end + 1)
    if len(runs) == 1 and exact is None:
        runs = {"": lengths}  # it needs no legend
    title = ngettext(
        "{part}: the length in {n} game",
        "{part}: the length in {n} games",
        lengths.games,
        part=part_name(part),
    )
    bars = Bars(
        title,
        _("Length in throws"),
        throws.tolist(),
        {name: run.shares[throws] for name, run in runs.items()},
        None if exact is None else exact[throws],
        step=1,
        fill=PHASE_FILL.get(part, SEEN),
    )

    def mark_averages(axes: Axes) -> None:
        modes = lengths.modes
        marks = [
            *axes.plot(modes, lengths.shares[modes], "v", color=INK, ms=11, clip_on=False),
            axes.axvline(lengths.median, color=INK, ls="--", lw=1.8),
            axes.axvline(lengths.mean, color=INK, lw=1.8),
        ]
        names = [_("{name}: {value}", name=name, value=x) for name, x in averages(lengths).items()]
        axes.legend(marks, names, loc="upper right", frameon=is_narrow(axes))

    return bars_chart(_("Share of the games"), bars, more=mark_averages, size=(9, height))


def classes_chart(runs: Mapping[str, Lengths]) -> Drawing:
    """The lengths of whole games in classes, in which two small runs are easier to compare."""
    lows = classes(runs)
    bars = Bars(
        _("How long does the game take?"),
        _("Length in throws"),
        [low + (lows.step - 1) / 2 for low in lows],
        {
            name: [run.shares[low : low + lows.step].sum() for low in lows]
            for name, run in runs.items()
        },
        step=lows.step,
    )
    note = _("Each bar is {width} wide.", width=lows.step)
    return bars_chart(_("Share of the games"), bars, across={"note": note}, size=(9, 3.2))


def shares_chart(
    in_phase: InPhase,
    *,
    marked: int | None = None,
    pinned: InPhase | None = None,
    exact_harvest: Numbers | None = None,
    height: float = 3.8,
) -> Drawing:
    """Bands that add up to all games. `exact_harvest` has the chance of each harvest length."""
    runs = [in_phase, pinned] if pinned else [in_phase]
    last = min(math.ceil(max(map(horizon, runs)) / 20) * 20, *(len(run[OVER]) - 1 for run in runs))
    throws = np.arange(last + 1)

    def marks(axes: Axes) -> None:
        _bands(axes, in_phase, last)
        if pinned:
            borders = np.cumsum(list(pinned.values()), axis=0)[:-1, : last + 1]
            lines = axes.plot(throws, borders.T / games_in(pinned), "--", color=INK, lw=1.6)
            lines[0].set_label(_("Pinned run"))
        if exact_harvest is not None:
            still = 1 - np.cumsum(exact_harvest[: last + 1])
            axes.plot(throws[: len(still)], still, color=EXACT, label=_("Harvest, exact"))
        if marked is not None:
            axes.axvline(marked, color=INK)

    title = ngettext("The phases of {n} game", "The phases of {n} games", games_in(in_phase))
    across = Scale(_("Throws so far"), (0, max(last, 1)), "whole", most=9)
    extras = {_("Pinned run"): pinned, _("Harvest, exact"): exact_harvest}
    keys = tuple(name for name, extra in extras.items() if extra is not None)
    frame = Frame(title, across, Scale(_("Share of the games"), (0, 1), "share"))
    return Drawing(marks, frame, size=(9, height), keys=keys)


def shares_figure(in_phase: InPhase, about: str, ax: Axes | None) -> Figure:
    """`shares_chart` for a report: with a legend, and with more about the games in its title."""
    chart = shares_chart(in_phase, height=4.6)
    (frame,) = chart.layout.frames
    title = "\n".join([frame.title, *textwrap.wrap(about, 60 if ax is None else 40, max_lines=3)])
    keys = tuple(word(phase) for phase in in_phase)
    if ax is None:
        return Drawing(chart.marks, frame._replace(title=title), size=(8, 4.6), keys=keys).figure()
    # On a shared scale, a chart of shorter games must not cut off the one before.
    beside = checked_axes(ax).get_shared_x_axes().get_siblings(ax)
    end = max([frame.across.limits[1], *(a.get_xlim()[1] for a in beside if a.has_data())])
    across = frame.across._replace(limits=(0, end), most=6)
    frame = frame._replace(title="" if ax.get_title() else title, across=across)
    figure = Drawing(chart.marks, frame).figure(ax)
    corner: Any = "upper right" if in_phase[OVER][-1] > games_in(in_phase) / 2 else "lower right"
    ax.legend(loc=corner, fontsize="small", frameon=True, framealpha=0.9)
    make_room(figure)
    return shown_once(figure)


def _bands(axes: Axes, in_phase: InPhase, last: int) -> None:
    # They go on beyond the frame, which a user may widen. There, only their corners are drawn.
    counts = np.array(list(in_phase.values()))
    changes = np.flatnonzero(np.diff(counts).any(axis=0))
    throws = np.union1d(np.arange(last + 1), [*changes, *(changes + 1), counts.shape[1] - 1])
    floor = np.zeros(len(throws))
    # On a phone, names at one height would meet, and the last would jut out.
    parts, right = ({"trade": 0.4, "race": 0.8}, 0.78) if is_narrow(axes) else ({}, 0.9)
    is_upright = not isinstance(axes.figure, Picture)  # a user's axes may be very narrow
    for phase, games in in_phase.items():
        share = games[throws] / games_in(in_phase)
        look: Any = {"fc": PHASE_FILL[phase], "ec": GREY, "lw": 0.8, "label": word(phase)}
        axes.fill_between(throws, floor, floor + share, **look)
        seen = share[: last + 1]
        if seen.max() > (0.2 if is_upright else 0):
            # Each band bears its name where it is thickest, so colour is never the only sign.
            thick = np.flatnonzero(seen >= 0.8 * seen.max())
            x = int(thick[len(thick) // 2])
            is_low = not floor.any() or (is_upright and phase is OVER)  # under the legend
            is_at_edge = x < 0.055 * last and not is_upright
            axes.text(
                0.008 * last if is_at_edge else min(x, right * last),
                np.clip(
                    floor[x] + share[x] * (0.25 if is_low else parts.get(phase, 0.5)), 0.06, 0.94
                ),
                word(phase),
                ha="left" if is_at_edge else "center",
                va="center",
                rotation=90 if is_upright else 0,
                weight="bold",
                bbox={"boxstyle": "round,pad=0.2", "fc": PAPER, "ec": "none", "alpha": 0.85},
                zorder=5,
            )
        floor = floor + share


def rates_chart(title: str, rates: Sequence[Rate], equal: float) -> Drawing:
    """Win rates with their intervals, one under the other, against the share of equal chances."""

    def marks(axes: Axes) -> None:
        for y, rate in enumerate(rates):
            fill, marker = (FILL[rate.colour], MARKER[rate.colour]) if rate.colour else (SEEN, "o")
            line, fill = (INK, fill) if rate.stressed else (GREY, PAPER)
            axes.plot(rate.interval, [y, y], "|-", color=line, ms=12, mew=2)
            axes.plot(rate.share, y, marker, ms=11, mfc=fill, mec=INK, clip_on=False)
            label_beside(axes, percent(rate.share, rate.decimals), rate.interval, y)
        axes.axvline(equal, color=EXACT, ls="--", lw=1.5, zorder=0)

    right = math.ceil(max(5, 12 * equal, *(11.5 * rate.interval[1] for rate in rates))) / 10
    label = _("Win rate, with its 95% interval. Dashed: equal chances.")
    across = Scale(label, (0, right), "share")  # from 0, so that a small lead looks small
    up = named("", [rate.label for rate in rates], downward=True)
    return Drawing(marks, Frame(title, across, up), size=(9, 1.6 + 0.35 * len(rates)))


def wins_chart(rates: Sequence[Rate], pinned: Sequence[Rate] = ()) -> Drawing:
    """The sides of one run, each above the side of its colour in a pinned run."""
    colours = [rate.colour for rate in (*rates, *pinned)]
    rows = sorted([*rates, *pinned], key=lambda rate: colours.index(rate.colour))
    title = ngettext("The winner of {n} game", "The winners of {n} games", rates[0].games)
    return rates_chart(title, rows, 1 / len(rates))
