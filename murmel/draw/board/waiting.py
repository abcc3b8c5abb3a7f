"""A marmot who waits for the wand, with a card for each throw of stick B."""

from collections.abc import Sequence

from murmel.draw.board import art
from murmel.draw.board.svg import picture, placed, shapes, tag, text
from murmel.draw.palette import INK, ON_FILL, PAPER, STICK_FILL
from murmel.draw.words import letter
from murmel.text import _

STEP, LEFT, HEIGHT = 76, 150, 170


def waiting_svg(colour: str, missed: Sequence[int], to_come: int) -> str:
    """Throws that missed, by their pips, then throws to come, and the wand that is hoped for."""
    cards = [*missed, *[None] * to_come]
    width = LEFT + STEP * len(cards) + 130
    parts = [
        tag("rect", width=width, height=HEIGHT, rx=12, fill=PAPER),
        placed(
            shapes(art.marmot(colour)) + text(letter(colour), 0, 24, 26, ON_FILL[colour]),
            75,
            85,
            120,
        ),
        placed(shapes(art.symbol("wand")), width - 65, 85, 90),
    ]
    for place, pips in enumerate(cards):
        x = LEFT + STEP * place + 30
        fill = PAPER if pips is None else STICK_FILL["B"]
        parts.append(tag("rect", x=x - 30, y=20, width=60, height=130, rx=8, fill=fill, stroke=INK))
        if pips is None:
            parts.append(text("?", x, 85, 52))
        for pip in range(pips or 0):
            y = 85 + 34 * pip - 17 * ((pips or 0) - 1)
            parts.append(tag("circle", cx=x, cy=y, r=11, fill=INK))
    return picture("".join(parts), width, HEIGHT, _("A marmot waits for the wand"))
