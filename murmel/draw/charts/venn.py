"""Venn diagrams of one to three events. The areas are not to scale."""

import textwrap
from collections.abc import Sequence, Set
from itertools import product
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Circle, Rectangle

from murmel.draw.charts.drawing import Drawing, diagram
from murmel.draw.charts.figures import BLANK, inches_across
from murmel.draw.palette import EXACT, GREY, INK, LIT, SEEN
from murmel.text import _, listing

HALF_WIDTH, RADIUS = 2.0, 1.05  # inches, as is every length here
#: By the number of circles: their centres, and a point in each region but the outer one.
_CENTRES: Any = {1: [(0, 0)], 2: [(-0.58, 0), (0.58, 0)], 3: [(-0.55, 0), (0.55, 0), (0, -0.95)]}
_POINTS: Any = {
    1: [(0, 0)],
    2: [(0, 0), (-1.05, 0), (1.05, 0)],
    3: [
        (0, -0.3),
        (0, 0.42),
        (-0.62, -0.66),
        (-1.03, 0.22),
        (0.62, -0.66),
        (1.03, 0.22),
        (0, -1.45),
    ],
}


def venn_drawing(
    sides: Sequence[Sequence[str]],
    numbers: Sequence[str],
    total: str,
    title: str,
    blanks: Set[str],
    note: str,
) -> Drawing:
    """Each of the `sides` names a circle's inside and outside. `numbers` go as their product."""
    names = [inside for inside, _outside in sides]
    centres = _CENTRES[len(names)]
    labels = [textwrap.fill(name, 17, max_lines=3, placeholder="…") for name in names]
    above, below = (max(x.count("\n") for x in some or [""]) for some in (labels[:2], labels[2:]))
    top = RADIUS + 0.4 + 0.22 * above
    bottom = centres[-1][1] - RADIUS - (0.4 + 0.22 * below if names[2:] else 0.3)
    size = 15 * min(1, 0.62 / max(map(inches_across, numbers)))

    def marks(axes: Axes) -> None:
        corner = -HALF_WIDTH, bottom
        axes.add_artist(Rectangle(corner, 2 * HALF_WIDTH, top - bottom, fc="none", ec=GREY, lw=1.5))
        look: Any = {"ha": "center", "in_layout": False}
        for (x, y), label, fill in zip(centres, labels, (SEEN, LIT, EXACT), strict=False):
            axes.add_artist(Circle((x, y), RADIUS, fc=(fill, 0.22), ec=INK, lw=1.5))
            y, side = (y - RADIUS - 0.06, "top") if y else (RADIUS + 0.06, "bottom")
            axes.text(1.7 * x, y, label, va=side, weight="bold", size=12, **look)
        outside = HALF_WIDTH - 0.45, bottom + (0.75 if names[2:] else 0.2)
        for (x, y), text in zip([*_POINTS[len(names)], outside], numbers, strict=True):
            axes.text(x, y, text, va="center", size=size, **look, **BLANK if text in blanks else {})
        axes.text(HALF_WIDTH, bottom - 0.07, in_all, **look | {"ha": "right", "va": "top"})

    in_all = _("{name}: {value}", name=_("Total"), value=total)
    said = [
        _("{name}: {value}", name=listing(region), value=text)
        for region, text in zip(product(*sides), numbers, strict=True)
    ]
    across, up = (-HALF_WIDTH - 0.03, HALF_WIDTH + 0.03), (bottom - 0.3, top + 0.03)
    return diagram(marks, across, up, title, [_("Venn diagram"), title, *said, in_all], note)
