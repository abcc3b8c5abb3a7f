"""Drawing on paper in millimetres, with the same art as on screen."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas
from reportlab.platypus import Flowable

from murmel.draw.board import art
from murmel.draw.palette import INK, ON_FILL
from murmel.draw.words import letter
from murmel.game.sticks import Face
from murmel.printing.paper import BOLD, FONT, printable

DASHES = (1.6, 1.2)  # a line to fold; a solid one is to cut
_RISING, _FOUR = (-1 - 1j, 1 + 1j), (-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j)
_PIPS = ((), (0j,), _RISING, (*_RISING, 0j), _FOUR, (*_FOUR, 0j), (*_FOUR, -1 + 0j, 1 + 0j))


class Pen:
    """A point is x + yj, with y upward."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas

    @contextmanager
    def at(self, point: complex, degrees: float = 0) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.translate(point.real, point.imag)
        self.canvas.rotate(degrees)
        yield
        self.canvas.restoreState()

    def _ink(self, fill: str | None, stroke: str | None, width: float) -> dict[str, bool]:
        self.canvas.setFillColor(fill or INK)
        self.canvas.setStrokeColor(stroke or INK)
        self.canvas.setLineWidth(width)
        return {"fill": bool(fill), "stroke": bool(stroke)}

    def line(
        self, start: complex, end: complex, fold: bool = False, ink: str = INK, width: float = 0.3
    ) -> None:
        self._ink(None, ink, width)
        self.canvas.setDash(DASHES if fold else ())
        self.canvas.line(start.real, start.imag, end.real, end.imag)
        self.canvas.setDash(())

    def polygon(self, points: Sequence[complex], fill: str | None, ink: str | None = None) -> None:
        path = self.canvas.beginPath()
        path.moveTo(points[0].real, points[0].imag)
        for point in points[1:]:
            path.lineTo(point.real, point.imag)
        path.close()
        self.canvas.drawPath(path, **self._ink(fill, ink, 0.3))

    def box(
        self,
        centre: complex,
        size: complex,
        fill: str | None = None,
        ink: str | None = INK,
        width: float = 0.3,
        radius: float = 0,
    ) -> None:
        corner, look = centre - size / 2, self._ink(fill, ink, width)
        self.canvas.roundRect(corner.real, corner.imag, size.real, size.imag, radius, **look)

    def circle(
        self,
        centre: complex,
        radius: float,
        fill: str | None = None,
        ink: str | None = INK,
        width: float = 0.3,
    ) -> None:
        self.canvas.circle(centre.real, centre.imag, radius, **self._ink(fill, ink, width))

    def arrow(self, start: complex, end: complex, size: float = 2.4) -> None:
        back = (start - end) / abs(start - end) * size
        self.line(start, end + back, width=0.5)
        self.polygon([end, end + back * (1 + 0.55j), end + back * (1 - 0.55j)], INK)

    def text(
        self,
        text: str,
        centre: complex,
        size: float,
        bold: bool = False,
        ink: str = INK,
        widest: float = 1000,
    ) -> None:
        text, font = printable(text), BOLD if bold else FONT
        size = min(size, widest / (stringWidth(text, font, 1) or 1))
        self.canvas.setFillColor(ink)
        self.canvas.setFont(font, size)
        self.canvas.drawCentredString(centre.real, centre.imag - 0.36 * size, text)

    def shapes(self, shapes: Iterable[art.Shape], centre: complex, size: float) -> None:
        with self.at(centre):
            self.canvas.scale(size / 100, -size / 100)
            for shape in shapes:
                fill, ink = (None if c == "none" else c for c in (shape.fill, shape.stroke))
                path = self.canvas.beginPath()
                steps = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "Z": path.close}
                for name, numbers in _steps(shape.path):
                    steps[name](*numbers)
                look = self._ink(fill, ink, shape.width)
                self.canvas.drawPath(path, **look, fillMode=FILL_NON_ZERO)

    def apple(self, colour: str, centre: complex, size: float) -> None:
        self.shapes(art.apple(colour), centre, size)
        self.text(
            letter(colour), centre - 0.09j * size, 0.55 * size, True, ON_FILL[colour], 0.7 * size
        )

    def marmot(self, colour: str, centre: complex, size: float) -> None:
        self.shapes(art.marmot(colour), centre, size)
        self.text(
            letter(colour), centre - 0.24j * size, 0.36 * size, True, ON_FILL[colour], size / 2
        )

    def flower(self, colour: str, centre: complex, size: float) -> None:
        self.shapes(art.flower(colour), centre, size)
        self.text(letter(colour), centre, 0.38 * size, True, widest=0.42 * size)

    def face(self, face: Face, centre: complex, length: float, width: float) -> None:
        """The number, the pips if they are few enough to see at a glance, and the symbols."""
        size = min(0.74 * width, length / (2.2 + 1.15 * max(len(face.symbols), 2)))
        left = centre - length / 2 + 0.6 * size
        self.text(str(face.pips), left, 0.85 * size, bold=True)
        if face.pips in (6, 9):  # a stick is read from both sides of the table
            self.line(left - size * (0.3 + 0.43j), left + size * (0.3 - 0.43j), width=size / 14)
        for pip in _PIPS[face.pips] if face.pips < len(_PIPS) else ():
            self.circle(left + size * (1.05 + 0.3 * pip), 0.115 * size, INK, None)
        for place, symbol in enumerate(face.symbols[::-1]):
            middle = centre + length / 2 - size * (0.6 + 1.15 * place)
            self.shapes(art.symbol(symbol), middle, size)


def _steps(path: str) -> Iterator[tuple[str, list[float]]]:
    """The commands of a path from `murmel.draw.board.art`, each with its numbers."""
    for name, numbers in re.findall(r"([MLCZ])([^MLCZ]*)", path):
        yield name, [float(number) for number in numbers.split()]


class Drawing(Flowable):
    """A picture of `size` millimetres among the paragraphs. Its origin is at the lower left."""

    def __init__(self, size: complex, draw: Callable[[Pen], object]) -> None:
        super().__init__()
        self.width, self.height, self.hAlign = size.real * mm, size.imag * mm, "CENTER"
        self._draw = draw

    def draw(self) -> None:
        self.canv.scale(mm, mm)
        self.canv.setLineJoin(1)
        self.canv.setLineCap(1)
        self._draw(Pen(self.canv))


def face_picture(face: Face, fill: str, height: float = 8) -> Drawing:
    """A small picture of a face, for tables."""
    size = complex(40, height)

    def draw(pen: Pen) -> None:
        pen.box(size / 2, size, fill, radius=1)
        pen.face(face, size / 2, size.real - 3, height)

    return Drawing(size, draw)
