"""The pictures that open lessons: the sticks unrolled, a wait for the wand, a family's score."""

from collections.abc import Mapping, Sequence

from murmel.draw.board import art
from murmel.draw.board.svg import picture, placed, shapes, tag, text
from murmel.draw.palette import CARD, INK, ON_FILL, PAPER, STICK_FILL
from murmel.draw.words import letter, word
from murmel.game.edition import Edition
from murmel.game.names import Colour
from murmel.game.sticks import Face
from murmel.text import _, listing, ngettext

WIDE, HIGH, GAP = 320, 54, 30


def unrolled_svg(edition: Edition) -> str:
    sticks = {"A": edition.stick_a, "B": edition.stick_b}
    width, height = 2 * WIDE + 3 * GAP, 64 + HIGH * max(map(len, sticks.values()))
    parts, told = [tag("rect", width=width, height=height, rx=12, fill=PAPER)], []
    for column, (name, stick) in enumerate(sticks.items()):
        left, title = GAP + column * (WIDE + GAP), _("Stick {stick}", stick=name)
        parts.append(text(title, left + WIDE / 2, 24, 22))
        parts += [_face(f, left, 46 + n * HIGH, STICK_FILL[name]) for n, f in enumerate(stick)]
        told.append(f"{title}: {'; '.join(map(_in_words, stick))}.")
    return picture("".join(parts), width, height, _("The faces of both sticks"), " ".join(told))


def _face(face: Face, left: int, top: int, fill: str) -> str:
    middle, step = top + HIGH / 2, min(36, 150 / max(face.pips, 1))
    parts = [tag("rect", x=left, y=top, width=WIDE, height=HIGH, rx=8, fill=fill, stroke=INK)]
    for pip in range(face.pips):
        parts.append(tag("circle", cx=left + 34 + step * pip, cy=middle, r=step / 3, fill=INK))
    for place, symbol in enumerate(reversed(face.symbols)):
        parts.append(placed(shapes(art.symbol(symbol)), left + WIDE - 36 - 52 * place, middle, 42))
    return "".join(parts)


def _in_words(face: Face) -> str:
    return listing([ngettext("{n} pip", "{n} pips", face.pips), *map(word, face.symbols)])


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


LINE, APPLE, FIRST_APPLE = 52, 44, 200


def scoreboard_svg(wins: Mapping[Colour, int]) -> str:
    width, height = FIRST_APPLE + APPLE * max(wins.values()) + 30, LINE * len(wins) + 20
    parts = [tag("rect", width=width, height=height, rx=16, fill=CARD)]
    for line, (colour, won) in enumerate(wins.items()):
        y = 10 + LINE * (line + 0.5)
        parts += [
            placed(shapes(art.marmot(colour)), 40, y, 44),
            text(word(colour), 110, y, 20),
            text(str(won), 170, y, 24, font_weight="bold"),
        ]
        apple = shapes(art.apple(colour))
        parts += [placed(apple, FIRST_APPLE + APPLE * (n + 0.5), y, 34) for n in range(won)]
    score = listing(f"{word(colour)} {won}" for colour, won in wins.items())
    return picture("".join(parts), width, height, _("Wins"), score)
