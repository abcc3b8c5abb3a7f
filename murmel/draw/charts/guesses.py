"""A served class's guesses, alone or above its throws."""

import textwrap
from collections.abc import Collection, Mapping

from matplotlib.axes import Axes

from murmel.draw.charts.bars import FILLS, Bars, framed_bars, heights
from murmel.draw.charts.drawing import Drawing, Frame, Scale, named, rounded_up
from murmel.draw.palette import INK, LIT, SEEN
from murmel.text import _


def options_chart(title: str, counts: Mapping[str, int], right: Collection[str] = ()) -> Drawing:
    """How many groups chose each option. The bars lie flat, since an option can be a sentence."""

    def marks(axes: Axes) -> None:
        fills = [LIT if option in right else SEEN for option in counts]
        bars = axes.barh(range(len(counts)), list(counts.values()), color=fills, ec=INK)
        stars = [f"{n or ''}{'  ★' if x in right else ''}" for x, n in counts.items()]
        axes.bar_label(bars, stars, padding=4)

    across = Scale(_("Groups"), (0, rounded_up(1.15 * max(*counts.values(), 4))), "whole")
    up = named("", [textwrap.fill(option, 40, max_lines=3) for option in counts], downward=True)
    return Drawing(marks, Frame(title, across, up), size=(9.4, max(3.6, 0.26 * len(counts))))


def round_chart(
    title: str, guesses: Mapping[str, int] | None, throws: Bars | None, counts: bool
) -> Drawing:
    """The guesses stand over the outcomes that they name. Their last column is “all alike”."""
    panels = []
    names = list(guesses) if guesses else throws.labels if throws else []
    across = named(_("Pips"), names, size=11 if len(names) > 12 else None)
    if guesses:
        notes = [str(n or "") for n in guesses.values()]
        bars = Bars("", "", names, {"": list(guesses.values())}, top=4, notes=notes, fill=FILLS[3])
        up = heights(
            _("Guesses"), bars.height * (1.2 if throws else 1), True, most=2 if throws else 5
        )
        panels.append((Frame(title, across, up), bars))
    if throws:
        up = heights(_("Throws") if counts else _("Frequency"), throws.height, counts, most=5)
        panels.append((Frame("" if guesses else title, across, up, 2.2), throws))
    keys = throws.keys if throws else ()
    return framed_bars(panels, size=(9.4, 4.4), keys=keys, rows=len(panels), is_shared=True)
