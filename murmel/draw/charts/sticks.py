"""Charts of one throw: a sample beside the exact chances, an event's part, and other sticks."""

import math
import textwrap
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from murmel.draw.charts.bars import Bars, bars_chart, draw_bars, framed_bars, heights
from murmel.draw.charts.drawing import Drawing, Frame, Scale
from murmel.draw.palette import EXACT, GREY, INK, SEEN, STICK_FILL
from murmel.draw.tables.chances import KIND_LABELS, Series, action_of, fraction_text, outcome_label
from murmel.draw.tables.throws import Cells
from murmel.game.edition import Edition
from murmel.text import _, ngettext, number

ByKind = Mapping[str, Mapping[Any, Fraction]]  # the chances of "pips", "action" and "doublet"
POINTS = 300  # on the running line; a screen shows no more


def sample_chart(
    exact: Series,
    counts: Mapping[Any, int],
    followed: Any,
    so_far: np.ndarray,
    show_exact: bool = True,
) -> Drawing:
    """Every outcome's frequency as a bar, and one outcome's frequency throw by throw."""
    what, chances, throws = exact.about, exact.chances, len(so_far)
    seen = {_("Seen"): [counts[outcome] / throws for outcome in chances]} if throws else {}
    title = ngettext("Seen in {n} throw", "Seen in {n} throws", throws) if throws else " "
    bars = _bars(title, what, list(chances), seen, list(chances.values()) if show_exact else None)
    fractions = [fraction_text(chance, exact.out_of) for chance in chances.values()]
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
    left = Frame(title, bars.scale(13, size=11.5), Scale(_("Frequency"), (0, top), "share"), 3)
    right = Frame(textwrap.fill(running, 32), across, Scale("", (0, 1), "share"), 2)
    if has_room:
        left = left._replace(labels=labels)
    return Drawing(marks, left, right, size=(9.6, 3.9), keys=bars.keys)


def followed_label(what: str, outcome: Any) -> str:
    if what in ("action", "doublet"):
        return outcome_label(outcome)
    return ngettext("{n} pip", "{n} pips", outcome)


def _throws_scale(throws: int) -> Scale:
    if throws <= 100:
        return Scale(_("Throws"), (1, 10 if throws <= 10 else 100), "whole")
    ticks = tuple((10**power, number(10**power)) for power in range(7))
    return Scale(_("Throws (×10 at each mark)"), (1, 10**6), "log", ticks, size=11)


def lit_sums(edition: Edition, lit: Cells) -> dict[int, tuple[Fraction, Fraction]]:
    """For each sum: its chance, and the part of that which is lit."""
    sums: dict[int, tuple[Fraction, Fraction]] = {}
    for throw in sorted(edition.throws, key=lambda throw: throw.pips):
        if throw.chance:
            whole, part = sums.get(throw.pips, (Fraction(0), Fraction(0)))
            is_lit = (throw.a, throw.b) in lit
            sums[throw.pips] = whole + throw.chance, part + throw.chance if is_lit else part
    return sums


def lit_chart(edition: Edition, lit: Cells) -> Drawing:
    """The table's cells piled up by their sums, with the lit ones at the bottom."""
    sums = lit_sums(edition, lit)
    whole, part = zip(*sums.values(), strict=True)
    bars = Bars(_(KIND_LABELS["pips"]), "", list(sums), {}, {"": whole}, step=1, lit=("", part))

    def cells(axes: Axes) -> None:
        tops, lines = dict.fromkeys(sums, 0.0), []
        for throw in sorted(edition.throws, key=lambda t: (t.a, t.b) not in lit):
            if throw.chance and len(edition.throws) <= 64:
                tops[throw.pips] += float(throw.chance)
                lines += [(throw.pips + side, tops[throw.pips]) for side in (-0.4, 0.4, math.nan)]
        axes.plot(*zip(*lines, strict=True), color=GREY, lw=1)

    return bars_chart(_("Chance"), bars, more=cells, across={"most": 8}, size=(3.9, 2.7))


def edition_chart(own: ByKind, default: ByKind) -> Drawing:
    """The chances of an edition's sticks, beside those of the default ones."""
    panels: list[tuple[Frame, Bars]] = []
    for what, room in (("pips", 5), ("action", 7), ("doublet", 2.4)):
        laws = {_("These sticks"): own[what], _("Default sticks"): default[what]}
        outcomes = list({**own[what], **default[what]})
        if what == "pips":
            outcomes = list(range(min(outcomes), max(outcomes) + 1))
        exact = {name: [law.get(outcome, 0) for outcome in outcomes] for name, law in laws.items()}
        bars = _bars("", what, outcomes, {}, exact)._replace(across="")
        if what == "doublet":
            bars = bars._replace(labels=[_("Yes"), _("No")])
        up = heights("" if panels else _("Chance"), bars.height, size=10, most=4)
        panels.append((Frame(_(KIND_LABELS[what]), bars.scale(8, size=10), up, room), bars))
    return framed_bars(panels, size=(9.6, 2.4), keys=bars.keys)


def _bars(title: str, what: str, outcomes: list[Any], seen: Any, exact: Any) -> Bars:
    """Pips keep their gaps."""
    if what in ("action", "doublet"):
        return Bars(title, _(KIND_LABELS[what]), list(map(outcome_label, outcomes)), seen, exact)
    return Bars(title, _(KIND_LABELS[what]), outcomes, seen, exact, step=1)


def throw_grid(edition: Edition) -> Drawing:
    """The table of throws for a worksheet. Each cell has its action and its sum."""
    cells = [
        [
            f"{outcome_label(action_of(throw))}\n{followed_label('pips', throw.pips)}"
            for throw in row
        ]
        for row in edition.table
    ]
    down, along = (
        [_("{stick} shows", stick=name) + f" {face.pips}" for face in stick]
        for name, stick in (("A", edition.stick_a), ("B", edition.stick_b))
    )
    rows = [["", *along], *([name, *row] for name, row in zip(down, cells, strict=True))]

    def marks(axes: Axes) -> None:
        table = axes.table(rows, cellLoc="center", bbox=axes.viewLim)
        table.auto_set_font_size(False)
        for (row, column), cell in table.get_celld().items():
            cell.set_edgecolor(INK)
            cell.set_fontsize(12)
            if bool(row) != bool(column):
                cell.set_facecolor(STICK_FILL["A" if row else "B"])

    side, said = Scale("", (0, 1)), ". ".join(", ".join(filter(None, row)) for row in rows)
    return Drawing(marks, Frame("", side, side, is_bare=True), size=(8, 2.5), description=said)
