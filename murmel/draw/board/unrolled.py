"""Both sticks unrolled, so that all their faces show at once."""

from murmel.draw.board import art
from murmel.draw.board.svg import picture, placed, shapes, tag, text
from murmel.draw.palette import INK, PAPER, STICK_FILL
from murmel.draw.words import word
from murmel.game.edition import Edition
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
