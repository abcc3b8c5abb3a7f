"""Our own pictures of the pieces, for screen and paper alike.

Each is a list of shapes, back to front, in a box from -50 to 50 with y downward.
"""

import math
from typing import NamedTuple

from murmel.draw.palette import FILL, INK, PAPER, STICK_FILL

FUR = "#b07d4a"
CREAM = "#f7e6c8"
LEAF = "#4f9a3c"
EARTH, HOLE = "#a9794b", "#4a3220"
GOLD = "#ffd21f"


class Shape(NamedTuple):
    path: str
    fill: str = "none"
    stroke: str = INK
    width: float = 3


def oval(x: float, y: float, rx: float, ry: float | None = None) -> str:
    ry = ry or rx
    u, v = 0.5523 * rx, 0.5523 * ry  # four curves make a very good circle
    points = [
        (x + rx, y + v, x + u, y + ry, x, y + ry),
        (x - u, y + ry, x - rx, y + v, x - rx, y),
        (x - rx, y - v, x - u, y - ry, x, y - ry),
        (x + u, y - ry, x + rx, y - v, x + rx, y),
    ]
    curves = " ".join("C " + " ".join(f"{n:.1f}" for n in curve) for curve in points)
    return f"M {x + rx:.1f} {y:.1f} {curves} Z"


def marmot(colour: str) -> list[Shape]:
    """A marmot in a coloured jumper. Its letter goes at (0, 24)."""
    return [
        Shape("M 22 40 C 44 44 52 26 44 12 C 38 20 34 26 22 26 Z", FUR),
        Shape("M -30 44 C -40 16 -26 -8 0 -8 C 26 -8 40 16 30 44 Z", FILL[colour]),
        Shape(oval(-20, 45, 12, 5), FUR),
        Shape(oval(20, 45, 12, 5), FUR),
        Shape(oval(-21, -40, 8), FUR),
        Shape(oval(21, -40, 8), FUR),
        Shape(oval(0, -22, 28, 24), FUR),
        Shape(oval(0, -12, 16, 11), CREAM, "none"),
        Shape("M -4.5 -11 L 4.5 -11 L 4.5 -1 L -4.5 -1 Z", PAPER, INK, 1.6),
        Shape("M -11 -14 C -8 -9 -2 -10 0 -15 C 2 -10 8 -9 11 -14", CREAM, INK, 2),
        Shape(oval(0, -19, 5, 3.5), INK, "none"),
        Shape(oval(-11, -28, 3.8), INK, "none"),
        Shape(oval(11, -28, 3.8), INK, "none"),
        Shape(oval(-10, -29.3, 1.2), PAPER, "none"),
        Shape(oval(12, -29.3, 1.2), PAPER, "none"),
    ]


def apple(colour: str | None) -> list[Shape]:
    """An apple; None is a white one. Its letter goes at (0, 9)."""
    body = "M 0 -28 C 22 -44 48 -28 46 4 C 44 34 22 54 0 45 C -22 54 -44 34 -46 4 C -48 -28 -22 -44"
    return [
        Shape("M 0 -26 L -4 -47", "none", INK, 6),
        Shape(f"{body} 0 -28 Z", FILL[colour] if colour else PAPER, INK, 5),
        Shape("M 0 -35 C 5 -50 18 -53 28 -48 C 23 -36 11 -32 0 -35 Z", LEAF, INK, 3),
    ]


def flower(colour: str) -> list[Shape]:
    """A flower with a white heart. Its letter goes at (0, 0)."""
    angles = [math.radians(60 * petal) for petal in range(6)]
    petals = [Shape(oval(31 * math.sin(a), 31 * math.cos(a), 18), FILL[colour]) for a in angles]
    return [*petals, Shape(oval(0, 0, 26), PAPER)]


def burrow(colour: str) -> list[Shape]:
    return [
        Shape("M -54 26 C -50 -54 50 -54 54 26 Z", EARTH, HOLE, 2),
        Shape("M -30 26 C -32 -40 32 -40 30 26 Z", HOLE, FILL[colour], 5),
    ]


def sign(name: str) -> list[Shape]:
    """A picture in place of a word."""
    return _SIGNS[name]


def symbol(name: str) -> list[Shape]:
    """A symbol of the sticks. Each can be told by its outline alone."""
    return _SYMBOLS[name]


def _star(x: float, y: float, radius: float) -> str:
    corners = [(radius * (0.45 if n % 2 else 1), math.radians(36 * n)) for n in range(10)]
    points = (f"{x + r * math.sin(a):.1f} {y - r * math.cos(a):.1f}" for r, a in corners)
    return "M " + " L ".join(points) + " Z"


def _talon(x: int) -> Shape:
    curves = f"C {x + 24} -24 {x + 22} 18 {x - 6} 46 C {x + 4} 14 {x} -16 {x - 14} -36"
    return Shape(f"M {x - 2} -46 {curves} Z", INK, INK, 2)


_SYMBOLS = {
    "lightning": [Shape("M 20 -48 L -30 8 L -4 8 L -18 48 L 32 -12 L 6 -12 Z", GOLD, INK, 5)],
    # A note: the marmot's whistle.
    "fiff": [
        Shape(oval(-14, 30, 21, 16), INK),
        Shape("M 0 30 L 0 -46 L 7 -46 C 12 -26 42 -24 32 6 C 30 -12 18 -16 7 -18 L 7 30 Z", INK),
    ],
    "apple": apple(None),
    "claw": [_talon(-30), _talon(0), _talon(30)],
    "wand": [
        Shape("M -42 44 L 8 -8", "none", INK, 11),
        Shape(_star(16, -15, 33), GOLD, INK, 5),
    ],
}


def _line(path: str, colour: str = INK) -> list[Shape]:
    return [Shape(path, "none", colour, 13)]


_SIGNS = {
    "to": _line("M -36 0 L 36 0 M 6 -32 L 38 0 L 6 32"),
    "down": _line("M 0 -38 L 0 36 M -30 8 L 0 38 L 30 8"),
    "swap": _line("M -38 -21 L 38 -21 M 20 -39 L 38 -21 L 20 -3")
    + _line("M 38 21 L -38 21 M -20 3 L -38 21 L -20 39"),
    "tick": _line("M -34 4 L -10 30 L 36 -28", LEAF),
    "nothing": _line("M -28 -28 L 28 28 M 28 -28 L -28 28", "#8b919c"),
    "star": [Shape(_star(0, 3, 50), PAPER, INK, 8)],
    "crown": [Shape("M -36 26 L -44 -24 L -18 0 L 0 -34 L 18 0 L 44 -24 L 36 26 Z", GOLD, INK, 5)],
    "heart": [Shape("M 0 42 C -84 -16 -24 -66 0 -22 C 24 -66 84 -16 0 42 Z", "#f0609a", INK, 5)],
    "sticks": [
        Shape("M -48 -22 L 38 -44 L 46 -14 L -40 8 Z", STICK_FILL["A"], INK, 5),
        Shape("M -42 8 L 46 18 L 42 48 L -46 38 Z", STICK_FILL["B"], INK, 5),
        *(Shape(oval(x, y, 6), INK, "none") for x, y in [(-14, -15), (12, -21), (0, 28)]),
    ],
    "computer": [
        Shape("M 0 -24 L 0 -44", "none", INK, 7),
        Shape("M -40 -24 L 40 -24 L 40 42 L -40 42 Z", "#d5d8de", INK, 7),
        Shape("M -18 24 L 18 24", "none", INK, 7),
        *(Shape(oval(x, -2, 8), INK, "none") for x in (-17, 17)),
    ],
}
