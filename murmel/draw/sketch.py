"""A tree or a Venn diagram as plain shapes. Only its figure needs matplotlib."""

import re
import textwrap
import unicodedata
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any

from murmel.draw.board.svg import picture, tag
from murmel.draw.palette import GREY, INK, PAPER
from murmel.draw.shapes import Box, Label, Shape, svg_elements

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SIZE, LINE = 19, 21  # of the letters, and of a line of them. All lengths are in pixels.
NOTE_SIZE, NOTE_LINE = 13, 16
MARGIN = 6
FONTS = "Arial, Helvetica, 'Liberation Sans', sans-serif"  # `across` allows for any of them


def across(text: str) -> float:
    """About how wide its longest line is. The browser chooses the font, so none can be measured."""

    def width(sign: str) -> float:
        if sign in "mwMW%…@" or unicodedata.east_asian_width(sign) in "WF":
            return 0.95
        if sign in "fijlrtI.,:;/()'’!" or sign.isspace():
            return 0.15 if sign == "\N{HAIR SPACE}" else 0.32
        return 0.72 if sign.isupper() or sign in "×=≈<>+−" else 0.57

    return SIZE * max(sum(map(width, line)) for line in text.split("\n"))


def lines(at: complex, text: str, size: float = SIZE, **look: Any) -> list[Shape]:
    """One under the other, with the middle one at the height of the point."""
    top = at + 0.5j * LINE * text.count("\n")
    return [Label(top - 1j * LINE * n, x, size, **look) for n, x in enumerate(text.split("\n"))]


def blank(at: complex, letter: str) -> list[Shape]:
    """A letter that stands for a number to find."""
    frame = Box(at, across(letter) + 14, LINE + 7, PAPER, INK, corner=0, dashes=(3.5, 1.7))
    return [frame, Label(at, letter, SIZE, is_bold=True, is_italic=True)]


@dataclass(frozen=True, eq=False)
class Sketch:
    """Shapes between a lower left and an upper right corner. `said` is the same in words."""

    shapes: Sequence[Shape]
    low: complex
    high: complex
    title: str
    said: Sequence[str]
    note: str

    @property
    def description(self) -> str:
        return ". ".join(filter(None, self.said)) + "."

    @property
    def width(self) -> int:
        return round((self.high - self.low).real) + 2 * MARGIN

    @property
    def height(self) -> int:
        return round((self.high - self.low).imag + self._above + NOTE_LINE * len(self._notes))

    @property
    def pixels(self) -> int:
        """How wide it is on a screen that has the room."""
        return round(self.width * max(1, min(1.3, 460 / self.height)))

    @cached_property
    def _heading(self) -> str:
        return textwrap.fill(self.title[:200], self.width // 12)

    @property
    def _above(self) -> int:
        """The room for the title."""
        return 24 * len(self._heading.splitlines()) + MARGIN

    @cached_property
    def _notes(self) -> list[Label]:
        wrapped = textwrap.wrap(self.note, self.width // 7, max_lines=8, placeholder="…")
        first = complex((self.low + self.high).real / 2, self.low.imag - 6)
        return [
            Label(first - 1j * NOTE_LINE * n, words, NOTE_SIZE, colour=GREY)
            for n, words in enumerate(wrapped)
        ]

    @cached_property
    def svg(self) -> str:
        middle = complex((self.low + self.high).real / 2, self.high.imag + self._above / 2)
        title = lines(middle, self._heading, SIZE + 1, is_bold=True)
        corner = complex(self.low.real - MARGIN, self.high.imag + self._above)
        drawn = svg_elements([*self.shapes, *title, *self._notes], corner)
        paper = tag("rect", width=self.width, height=self.height, fill=PAPER)
        whole = paper + tag("g", drawn, font_family=FONTS)
        written = picture(whole, self.width, self.height, repr(self), self.description)
        return re.sub(r"[\x00-\x1f]", " ", written)  # XML allows no control character

    def figure(self) -> "Figure":
        from murmel.draw.charts.figures import PIXELS_PER_INCH, STYLE, Picture, settings
        from murmel.draw.charts.shapes import POINTS, add_shape

        with settings(STYLE):
            figure = Picture((self.width / PIXELS_PER_INCH, self.height / PIXELS_PER_INCH))
            axes = figure.add_axes((0, 0, 1, 1 - self._above / self.height), title=self._heading)
            axes.set_xlim(self.low.real - MARGIN, self.high.real + MARGIN)
            axes.set_ylim(self.high.imag + self._above - self.height, self.high.imag)
            axes.set_axis_off()
            for shape in (*self.shapes, *self._notes):
                add_shape(axes, shape, POINTS)
        figure.drawing, figure.description = self, self.description
        figure.zoom = self.pixels / self.width
        return figure

    def _repr_html_(self) -> str:
        source = f"data:image/svg+xml;base64,{b64encode(self.svg.encode()).decode('ascii')}"
        size = f'width="{self.pixels}" style="min-width: {self.width // 2}px"'  # a phone scrolls
        return f'<img src="{source}" {size} alt="{escape(self.description)}">'

    def __repr__(self) -> str:
        return self.title or self.said[0]
