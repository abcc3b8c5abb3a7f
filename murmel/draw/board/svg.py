"""Small pieces of SVG. All text is escaped here."""

from collections.abc import Iterable
from html import escape

from murmel.draw.board.art import Shape
from murmel.draw.palette import INK

Point = tuple[float, float]


def tag(name: str, content: str = "", /, **attributes: object) -> str:
    """An element. `stroke_width=2` becomes stroke-width="2", and `class_` becomes class."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{content}</{name}>"


def text(words: str, x: float, y: float, size: float, fill: str = INK, **attributes: object) -> str:
    """Text, centred on the point unless `text_anchor` says otherwise."""
    attributes = {"text_anchor": "middle"} | attributes
    return tag(
        "text", escape(words), x=x, y=y + 0.35 * size, font_size=size, fill=fill, **attributes
    )


def fitted(words: str, x: float, y: float, size: float, room: float, **attributes: object) -> str:
    """Text that is squeezed where it would be wider than the room."""
    if len(words) * size * 0.6 > room:
        attributes |= {"textLength": room, "lengthAdjust": "spacingAndGlyphs"}
    return text(words, x, y, size, INK, **attributes)


def shortened(words: str, most: int) -> str:
    return words if len(words) <= most else words[: most - 1] + "…"


def shapes(art: Iterable[Shape]) -> str:
    return "".join(
        tag("path", d=s.path, fill=s.fill, stroke=s.stroke, stroke_width=s.width) for s in art
    )


def placed(content: str, x: float, y: float, size: float, **attributes: object) -> str:
    """Art from its 100-unit box, moved to a point and scaled to a size."""
    return tag(
        "g", content, transform=f"translate({x:.1f} {y:.1f}) scale({size / 100:.3f})", **attributes
    )


def points(corners: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)


def picture(content: str, width: int, height: int, label: str, description: str = "") -> str:
    """A whole picture, named and described for those who cannot see it."""
    return tag(
        "svg",
        tag("desc", escape(description)) + content,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        role="img",
        aria_label=label,
        font_family="'Trebuchet MS', 'Liberation Sans', Arial, sans-serif",
        stroke_linejoin="round",
        stroke_linecap="round",
    )


def _value(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else escape(str(value))
