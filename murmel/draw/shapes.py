"""The plain shapes of graphs, trees and Venn diagrams, and how they are written as SVG.

charts/shapes.py puts the same shapes on a figure. Points are complex numbers, in pixels, with y
upward.
"""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from murmel.draw.board.svg import points, tag, text
from murmel.draw.palette import INK


class Stroke(NamedTuple):
    """Straight from point to point, or else a Bézier curve of four. `head` is a triangle."""

    colour: str
    width: float
    dashes: tuple[float, ...] = ()  # in widths
    opacity: float = 1
    points: tuple[complex, ...] = ()
    is_curved: bool = False
    head: tuple[complex, ...] = ()


class Box(NamedTuple):
    """A rectangle with round ends, which is a circle if it is as wide as it is high."""

    at: complex
    width: float
    height: float
    fill: str
    rim: str = "none"
    rim_width: float = 1.5
    lit: str | None = None  # the name of the node, if it is the one that is lit
    corner: float | None = None  # a smaller radius than that of round ends
    dashes: tuple[float, ...] = ()
    opacity: float = 1  # of the fill

    @property
    def radius(self) -> float:
        return self.height / 2 if self.corner is None else self.corner


class Label(NamedTuple):
    """One line, whose `anchor` is at the point."""

    at: complex
    words: str
    size: float
    is_bold: bool = False
    is_italic: bool = False
    colour: str = INK
    anchor: Literal["start", "middle", "end"] = "middle"


Shape = Stroke | Box | Label


def svg_elements(shapes: Iterable[Shape], corner: complex) -> str:
    """For a picture whose upper left corner is at this point."""

    def xy(point: complex) -> tuple[float, float]:
        return point.real - corner.real, corner.imag - point.imag

    def pen(colour: str, width: float, dashes: tuple[float, ...]) -> dict[str, Any]:
        pattern = " ".join(f"{n * width:g}" for n in dashes) or None
        look = {"stroke": colour, "stroke_width": width, "stroke_dasharray": pattern}
        return look | {"stroke_linecap": "butt"}

    parts = []
    for shape in shapes:
        if isinstance(shape, Stroke):
            if not shape.opacity:  # it only keeps the picture's size the same from step to step
                continue
            start, *rest = map(xy, shape.points)
            route = f"M{points([start])} {'C' if shape.is_curved else 'L'}{points(rest)}"
            line = tag("path", d=route, fill="none", **pen(shape.colour, shape.width, shape.dashes))
            head = tag("polygon", points=points(map(xy, shape.head)), fill=shape.colour)
            parts.append(tag("g", line + head, opacity=shape.opacity))
        elif isinstance(shape, Box):
            x, y = xy(shape.at - complex(shape.width, -shape.height) / 2)
            place = {"x": x, "y": y, "width": shape.width, "height": shape.height}
            look = pen(shape.rim, shape.rim_width, shape.dashes)
            look |= {"fill": shape.fill, "fill_opacity": shape.opacity}
            parts.append(tag("rect", **place, rx=shape.radius, **look, data_lit=shape.lit))
        else:
            look = {
                "text_anchor": shape.anchor,
                "font_weight": "bold" if shape.is_bold else None,
                "font_style": "italic" if shape.is_italic else None,
            }
            parts.append(text(shape.words, *xy(shape.at), shape.size, shape.colour, **look))
    return "".join(parts)
