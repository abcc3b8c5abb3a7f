"""The geometry of a stick's net, in millimetres: a row of sides, two end caps, glue tabs."""

import cmath
import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

Polygon = tuple[complex, ...]  # a point is x + yj, y downward, so that a product turns it

TAB = 6.0
WIDEST_SIDE = 16.0
THICKEST = 40.0  # a stick of many sides must still fit the page, and not land on its end
FLATTENED = (18.0, 13.0, 18.0, 13.0)


class Net(NamedTuple):
    """Sides lie one below the other, each starting at its upper left corner.

    A tab's first two points are the edge that it hangs on.
    """

    sides: tuple[Polygon, ...]
    caps: tuple[Polygon, ...]
    tabs: tuple[Polygon, ...]


def even_widths(sides: int) -> tuple[float, ...]:
    """The sides of a stick that falls on each of them equally often."""
    return (min(WIDEST_SIDE, THICKEST * math.sin(math.pi / sides)),) * sides


def stick_net(widths: Sequence[float]) -> Net:
    """The net of a stick whose corners are all alike: a regular prism, or a box."""
    length = 70.0 if len(widths) <= 8 else 92.0
    levels = [0.0, *accumulate(widths)]
    sides = tuple(
        (low * 1j, length + low * 1j, length + high * 1j, high * 1j)
        for low, high in pairwise(levels)
    )

    # The left cap hangs on a middle side; its edges follow the sides that they will meet.
    hinge, turn = len(widths) // 2, 2 * math.pi / len(widths)
    cap = [levels[hinge] * 1j]
    for step, width in enumerate([*widths[hinge:], *widths[:hinge]][:-1]):
        cap.append(cap[-1] + cmath.rect(width, math.pi / 2 + step * turn))
    edges = list(pairwise([*cap[1:], cap[0]]))
    # Next to the hinge, a tab has only the wedge between the cap and the sides.
    blunt, sharp = math.pi / 4, min(math.pi / 4, 0.8 * turn)
    tabs = [
        _tab(start, end, sharp if start == cap[1] else blunt, sharp if end == cap[0] else blunt)
        for start, end in edges
    ]

    def mirrored(polygon: Sequence[complex]) -> Polygon:
        return tuple(length - point.conjugate() for point in polygon)

    seam = _tab(0, length, blunt, blunt, deepest=min(TAB + 2, 0.8 * widths[-1]))
    return Net(sides, (tuple(cap), mirrored(cap)), (seam, *tabs, *map(mirrored, tabs)))


def _tab(
    start: complex, end: complex, first_angle: float, last_angle: float, deepest: float = TAB
) -> Polygon:
    """A trapezium on the left of the way from `start` to `end`."""
    along = (end - start) / abs(end - start)
    first, last = 1 / math.tan(first_angle), 1 / math.tan(last_angle)
    depth = min(deepest, 0.8 * abs(end - start) / (first + last))
    return start, end, end - along * depth * (last + 1j), start + along * depth * (first - 1j)
