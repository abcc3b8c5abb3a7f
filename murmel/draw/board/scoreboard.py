"""A family's score sheet, with an apple for each win."""

from collections.abc import Mapping

from murmel.draw.board import art
from murmel.draw.board.svg import picture, placed, shapes, tag, text
from murmel.draw.palette import CARD
from murmel.draw.words import word
from murmel.game.names import Colour
from murmel.text import _, listing

LINE, APPLE, LEFT = 52, 44, 200


def scoreboard_svg(wins: Mapping[Colour, int]) -> str:
    width, height = LEFT + APPLE * max(wins.values()) + 30, LINE * len(wins) + 20
    parts = [tag("rect", width=width, height=height, rx=16, fill=CARD)]
    for line, (colour, won) in enumerate(wins.items()):
        y = 10 + LINE * (line + 0.5)
        parts += [
            placed(shapes(art.marmot(colour)), 40, y, 44),
            text(word(colour), 110, y, 20),
            text(str(won), 170, y, 24, font_weight="bold"),
        ]
        apple = shapes(art.apple(colour))
        parts += [placed(apple, LEFT + APPLE * (n + 0.5), y, 34) for n in range(won)]
    score = listing(f"{word(colour)} {won}" for colour, won in wins.items())
    return picture("".join(parts), width, height, _("Wins"), score)
