"""Plain shapes on matplotlib's axes."""

import cmath
import math
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import PathPatch, Polygon
from matplotlib.path import Path

from murmel.draw.shapes import Box, Shape, Stroke

POINTS = 0.75  # for a pixel
FONT = 0.9  # matplotlib's letters are wider than a browser's
_ALIGNED = {"start": "left", "middle": "center", "end": "right"}


def add_shape(axes: Axes, shape: Shape, points: float, **on: Any) -> None:
    """With so many points for each of its pixels. Each covers those before it."""
    on |= {"zorder": 1, "clip_on": False}
    if isinstance(shape, Stroke):
        codes = [Path.MOVETO, *[Path.CURVE4] * 3] if shape.is_curved else None
        path = Path([(at.real, at.imag) for at in shape.points], codes)
        style = (0, shape.dashes) if shape.dashes else "-"
        line = PathPatch(path, fc="none", ec=shape.colour, lw=points * shape.width, ls=style, **on)
        axes.add_artist(line)
        if shape.head:
            corners = [(at.real, at.imag) for at in shape.head]
            axes.add_artist(Polygon(corners, fc=shape.colour, **on))
    elif isinstance(shape, Box):
        x, y = (max(side / 2 - shape.radius, 0) for side in (shape.width, shape.height))
        centres = complex(x, y), complex(-x, y), complex(-x, -y), complex(x, -y)
        outline = [
            shape.at + centre + cmath.rect(shape.radius, math.pi / 2 * (quarter + n / 24))
            for quarter, centre in enumerate(centres)
            for n in range(25)
        ]
        look: Any = {"fc": (shape.fill, shape.opacity), "ec": shape.rim}
        look |= {"lw": points * shape.rim_width, "ls": (0, shape.dashes) if shape.dashes else "-"}
        axes.add_artist(Polygon([(at.real, at.imag) for at in outline], **look, **on))
    else:
        look = {"size": FONT * points * shape.size, "color": shape.colour}
        look |= {"ha": _ALIGNED[shape.anchor], "va": "center_baseline"}
        look["weight"] = "bold" if shape.is_bold else "normal"
        look["style"] = "italic" if shape.is_italic else "normal"
        axes.text(shape.at.real, shape.at.imag, shape.words, **look, **on)
