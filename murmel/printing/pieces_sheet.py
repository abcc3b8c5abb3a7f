"""Marmots, apples, and the strips that stand in for the marmots' stacks."""

from reportlab.platypus import Flowable

from murmel.draw.palette import GREY
from murmel.game.names import APPLES, COLOURS
from murmel.printing.paper import SHADE, paragraph
from murmel.printing.pen import Drawing, Pen
from murmel.text import _

APPLE_TILE = 16.0
PLACES = 12  # on a strip; a longer stack goes on past its end
STRIP = 21.0
MARMOT_WIDTH, MARMOT_HEIGHT, FOOT = 18.0, 24.0, 14.0
SIZE = 184 + 204j


def pieces_sheet() -> list[Flowable]:
    how = _(
        "Cut along the solid lines. Fold each marmot on the dashed lines into a tent, and glue "
        "its two grey feet on top of each other. Each marmot gets one strip for the apples that "
        "it carries. There is one spare apple of each colour: keep it out of the game."
    )
    return [
        paragraph(_("Marmots, apples and stacks"), "title"),
        paragraph(how),
        Drawing(SIZE, _pieces),
    ]


def _pieces(pen: Pen) -> None:
    for seat, colour in enumerate(COLOURS):
        with pen.at(complex((seat + 0.5) * STRIP, 0.5)):
            _strip(pen)
        with pen.at(complex(105 + seat * (MARMOT_WIDTH + 5), SIZE.imag - 40)):
            _marmot(pen, colour)
        for apple in range(APPLES + 1):
            spare = 8 if apple == APPLES else 0
            tile = complex(115.5 + seat * APPLE_TILE, 100 - apple * APPLE_TILE - spare)
            pen.box(tile, APPLE_TILE * (1 + 1j))
            pen.apple(colour, tile, APPLE_TILE - 3)
    pen.text(_("Spare apples"), 139.5 + 39.5j, 3.2)


def _strip(pen: Pen) -> None:
    foot = 9
    height = foot + PLACES * APPLE_TILE + 1
    pen.box(height * 0.5j, complex(STRIP, height))
    pen.text(_("Stack"), 6.3j, 3.6, bold=True, widest=STRIP - 3)
    pen.text(_("bottom"), 2.5j, 2.8, widest=STRIP - 3)
    for place in range(PLACES):
        spot = (foot + (place + 0.5) * APPLE_TILE) * 1j
        pen.box(spot, (APPLE_TILE - 1.5) * (1 + 1j), SHADE, None, radius=2)
        pen.text(str(place + 1), spot, 4.5, ink=GREY)


def _marmot(pen: Pen, colour: str) -> None:
    """Front and back meet at the ridge, which is the origin."""
    half = MARMOT_WIDTH / 2
    for degrees in (0, 180):
        with pen.at(0, degrees):
            pen.box(-(MARMOT_HEIGHT + FOOT / 2) * 1j, complex(MARMOT_WIDTH, FOOT), SHADE, None)
            pen.marmot(colour, -0.55j * MARMOT_HEIGHT, MARMOT_WIDTH - 0.5)
    for y in (-MARMOT_HEIGHT, 0, MARMOT_HEIGHT):
        pen.line(complex(-half, y), complex(half, y), fold=True)
    pen.box(0, complex(MARMOT_WIDTH, 2 * (MARMOT_HEIGHT + FOOT)))
