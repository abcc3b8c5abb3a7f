"""Venn diagrams of one to three events. The areas are not to scale."""

import textwrap
from collections.abc import Sequence, Set
from itertools import product

from murmel.draw.palette import EXACT, GREY, INK, LIT, SEEN
from murmel.draw.shapes import Box, Label, Shape
from murmel.draw.sketch import LINE, SIZE, Sketch, across, blank, lines
from murmel.text import _, listing

HALF_WIDTH, RADIUS = 192, 101
#: By the number of circles: their centres, and a point in each region but the outer one.
_CENTRES: dict[int, list[complex]] = {1: [0], 2: [-56, 56], 3: [-53, 53, -91j]}
_POINTS: dict[int, list[complex]] = {
    1: [0],
    2: [0, -101, 101],
    3: [-29j, 40j, -60 - 63j, -99 + 21j, 60 - 63j, 99 + 21j, -139j],
}


def draw_venn(
    sides: Sequence[Sequence[str]],
    numbers: Sequence[str],
    total: str,
    title: str,
    blanks: Set[str],
    note: str,
) -> Sketch:
    """Each of the `sides` names a circle's inside and outside. `numbers` go as their product."""
    names = [inside for inside, _outside in sides]
    centres = _CENTRES[len(names)]
    labels = [textwrap.fill(name, 17, max_lines=3, placeholder="…") for name in names]
    above, below = (max(x.count("\n") for x in some or [""]) for some in (labels[:2], labels[2:]))
    top = RADIUS + 38 + LINE * above
    bottom = centres[-1].imag - RADIUS - (38 + LINE * below if names[2:] else 29)
    size = 22 * min(1, 60 / max(map(across, numbers)))

    shapes: list[Shape] = [
        Box(0.5j * (top + bottom), 2 * HALF_WIDTH, top - bottom, "none", GREY, 2, corner=0)
    ]
    for centre, label, fill in zip(centres, labels, (SEEN, LIT, EXACT), strict=False):
        shapes.append(Box(centre, 2 * RADIUS, 2 * RADIUS, fill, INK, 2, opacity=0.22))
        away = 1j * (RADIUS + 5 + LINE * (label.count("\n") + 1) / 2)
        at = centre - away if centre.imag else 1.7 * centre + away
        shapes += lines(at, label, SIZE - 1, is_bold=True)
    outside = complex(HALF_WIDTH - 43, bottom + (72 if names[2:] else 19))
    for at, text in zip([*_POINTS[len(names)], outside], numbers, strict=True):
        shapes += blank(at, text) if text in blanks else [Label(at, text, size)]
    in_all = _("{name}: {value}", name=_("Total"), value=total)
    shapes.append(Label(complex(HALF_WIDTH, bottom - 15), in_all, SIZE, anchor="end"))

    said = [
        _("{name}: {value}", name=listing(region), value=text)
        for region, text in zip(product(*sides), numbers, strict=True)
    ]
    low, high = complex(-HALF_WIDTH, bottom - 30), complex(HALF_WIDTH, top + 2)
    return Sketch(shapes, low, high, title, [_("Venn diagram"), title, *said, in_all], note)
