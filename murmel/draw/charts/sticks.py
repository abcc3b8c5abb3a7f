"""Charts of one throw: exact chances beside the frequencies of a sample."""

import math
import textwrap
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from murmel.chance.distributions import Distribution
from murmel.chance.one_throw import distribution
from murmel.chance.throw_events import ThrowEvent
from murmel.draw.charts.bars import Bars, bars_chart, draw_bars, heights
from murmel.draw.charts.drawing import Drawing, Frame, Scale
from murmel.draw.palette import EXACT, GREY, SEEN
from murmel.draw.tables.chances import KIND_LABELS, fraction_text, outcome_label
from murmel.game.edition import Edition
from murmel.text import _, ngettext, number

POINTS = 300  # on the running line; a screen shows no more


def sample_chart(
    chances: Distribution,
    counts: Mapping[Any, int],
    followed: Any,
    so_far: np.ndarray,
    show_exact: bool = True,
) -> Drawing:
    """Every outcome's frequency as a bar, and one outcome's frequency throw by throw."""
    what, throws = chances._about, len(so_far)
    seen = {_("Seen"): [counts[outcome] / throws for outcome in chances]} if throws else {}
    title = ngettext("Seen in {n} throw", "Seen in {n} throws", throws) if throws else " "
    bars = _bars(title, what, list(chances), seen, list(chances.values()) if show_exact else None)
    fractions = [fraction_text(chance, chances._out_of) for chance in chances.values()]
    has_room = show_exact and len(fractions) * (max(map(len, fractions)) + 1) <= 50
    labels = tuple(zip(bars.places, map(float, chances.values()), fractions, strict=True))

    def marks(left: Axes, right: Axes) -> None:
        draw_bars(left, bars)
        if throws:
            at = np.unique(np.geomspace(1, throws, POINTS).round().astype(int))
            marker = "o" if throws <= 30 else ""
            right.plot(at, so_far[at - 1] / at, color=SEEN, marker=marker, clip_on=False, zorder=3)
        if show_exact:
            right.plot(across.limits, [float(chances[followed])] * 2, "--", color=EXACT, zorder=4)

    # The scales move in steps, so that one sample can be compared with the next by eye.
    top = next((top for top in (0.2, 0.4, 0.6) if 0 < 1.1 * bars.height <= top), 1.12)
    running = _("Frequency so far: {outcome}", outcome=followed_label(what, followed))
    across = _throws_scale(throws)
    return Drawing(
        marks,
        Frame(
            title,
            _scale(bars, 13),
            Scale(_("Frequency"), (0, top), "share"),
            3,
            labels=labels * has_room,
        ),
        Frame(textwrap.fill(running, 32), across, Scale("", (0, 1), "share"), 2),
        size=(9.6, 3.9),
        keys=bars.keys,
    )


def followed_label(what: str, outcome: Any) -> str:
    if what in ("action", "doublet"):
        return outcome_label(outcome)
    return ngettext("{n} pip", "{n} pips", outcome)


def _throws_scale(throws: int) -> Scale:
    if throws <= 100:
        return Scale(_("Throws"), (1, 10 if throws <= 10 else 100), "whole")
    ticks = tuple((10**power, number(10**power)) for power in range(7))
    return Scale(_("Throws (×10 at each mark)"), (1, 10**6), "log", ticks, size=11, turn=30)


def lit_sums(lit: ThrowEvent) -> dict[int, tuple[Fraction, Fraction]]:
    """For each sum: its chance, and the part of that which lies in the event."""
    sums = {
        pips: [chance, 0 * chance] for pips, chance in distribution("pips", lit.edition).items()
    }
    for throw in lit.edition.throws:
        if throw.chance and (throw.a, throw.b) in lit.throws:
            sums[throw.pips][1] += throw.chance
    return {pips: (whole, part) for pips, (whole, part) in sums.items()}


def lit_chart(lit: ThrowEvent) -> Drawing:
    """The table's cells piled up by their sums, with the event's cells lit."""
    sums = lit_sums(lit)
    whole, part = zip(*sums.values(), strict=True)
    bars = Bars(_(KIND_LABELS["pips"]), "", list(sums), {}, {"": whole}, step=1, lit=("", part))

    def cells(axes: Axes) -> None:
        tops, lines = dict.fromkeys(sums, 0.0), []
        for throw in sorted(lit.edition.throws, key=lambda t: (t.a, t.b) not in lit.throws):
            if throw.chance and len(lit.edition.throws) <= 64:
                tops[throw.pips] += float(throw.chance)
                lines += [(throw.pips + side, tops[throw.pips]) for side in (-0.4, 0.4, math.nan)]
        axes.plot(*zip(*lines, strict=True), color=GREY, lw=1)

    return bars_chart(_("Chance"), bars, more=cells, across={"most": 8}, size=(3.9, 2.7))


def edition_chart(edition: Edition) -> Drawing:
    """The chances of pips, action and doublet, beside those of the default sticks."""
    panels: list[Bars] = []
    frames: list[Frame] = []
    for what, room in (("pips", 5), ("action", 7), ("doublet", 2.4)):
        laws = {
            _("These sticks"): distribution(what, edition),
            _("Default sticks"): distribution(what),
        }
        outcomes = list(dict.fromkeys(outcome for law in laws.values() for outcome in law))
        if what == "pips":
            outcomes = list(range(min(outcomes), max(outcomes) + 1))
        exact = {name: [law.get(outcome, 0) for outcome in outcomes] for name, law in laws.items()}
        bars = _bars("", what, outcomes, {}, exact)._replace(across="")
        panels.append(bars._replace(labels=[_("Yes"), _("No")]) if what == "doublet" else bars)
        up = heights("" if frames else _("Chance"), bars.height, size=10, most=4)
        frames.append(Frame(_(KIND_LABELS[what]), _scale(panels[-1], 8, 10), up, room))

    def marks(*row: Axes) -> None:
        for axes, bars in zip(row, panels, strict=True):
            draw_bars(axes, bars)

    return Drawing(marks, *frames, size=(9.6, 2.4), keys=panels[0].keys)


def _bars(title: str, what: str, outcomes: list[Any], seen: Any, exact: Any) -> Bars:
    """Pips keep their gaps."""
    are_pips = what not in ("action", "doublet")
    labels = outcomes if are_pips else list(map(outcome_label, outcomes))
    return Bars(title, _(KIND_LABELS[what]), labels, seen, exact, step=are_pips)


def _scale(bars: Bars, most: int, size: float = 11.5) -> Scale:
    return bars.scale(most, size=size, turn=25 if len(bars.labels) > 5 and not bars.step else 0)
