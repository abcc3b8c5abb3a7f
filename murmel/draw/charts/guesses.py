"""A class's guesses, for the teacher's page."""

import textwrap
from collections.abc import Collection, Mapping

from matplotlib.axes import Axes

from murmel.draw.charts.drawing import Drawing, Frame, Scale, named, rounded_up
from murmel.draw.palette import INK, LIT, SEEN
from murmel.text import _


def options_chart(title: str, counts: Mapping[str, int], right: Collection[str] = ()) -> Drawing:
    """How many groups chose each option. The bars lie flat, since an option can be a sentence."""

    def marks(axes: Axes) -> None:
        fills = [LIT if option in right else SEEN for option in counts]
        bars = axes.barh(range(len(counts)), list(counts.values()), color=fills, ec=INK)
        stars = [(f"{n}" if n else "") + "  ★" * (option in right) for option, n in counts.items()]
        axes.bar_label(bars, stars, padding=4)

    across = Scale(_("Groups"), (0, rounded_up(1.15 * max(*counts.values(), 4))), "whole")
    up = named("", [textwrap.fill(option, 40, max_lines=3) for option in counts], downward=True)
    return Drawing(marks, Frame(title, across, up), size=(9.4, max(3.6, 0.26 * len(counts))))
