"""The still pictures that any lesson can show, as `![…](pictures/NAME.svg)`."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from murmel.draw.board import svg
from murmel.draw.board.picture import board_svg
from murmel.draw.board.story_pictures import scoreboard_svg, unrolled_svg, waiting_svg
from murmel.draw.palette import INK, PAPER, STICK_FILL
from murmel.draw.words import note_given
from murmel.game.edition import DEFAULT_EDITION, Edition
from murmel.game.names import COLOURS, TRADE
from murmel.game.position import TRIES
from murmel.game.record import Game
from murmel.game.state import State, new_game
from murmel.text import _, speaking

TALLEST = 340  # pixels, so that the story shows on a projector's first screen too
_SIZE = re.compile(r' width="(\d+)" height="(\d+)"')


def _board(wanted: Callable[[State], object], **set_up: Any) -> str:
    state = next(filter(wanted, Game(seed=1, **set_up).play().states))
    return board_svg(state.position, state.last_throw)


def _harvest() -> str:
    state = Game(seed=1).play(limit=9).state
    return board_svg(state.position, state.last_throw)


def _flat_stick() -> str:
    """A square stick and a flattened one, each seen from its end."""
    from murmel.printing.nets import FLATTENED

    wide, narrow = 5 * max(FLATTENED), 5 * min(FLATTENED)
    square = (wide + narrow) / 2
    sticks = {"A": (10, square, square, STICK_FILL["A"]), "C": (320, wide, narrow, PAPER)}
    parts = [svg.tag("rect", width=620, height=170, fill=PAPER)]
    for name, (left, across, up, fill) in sticks.items():
        # A point is x + yj. The corners of the near end go round from the bottom left.
        a, b, c, d = (left + 160j + x for x in (0, across, across - up * 1j, -up * 1j))
        back = 170 - 65j
        faces = {0: (a, b, c, d), 1: (b, c, c + back, b + back), 2: (d, c, c + back, d + back)}
        for pips, face in faces.items():
            corners = svg.points((point.real, point.imag) for point in face)
            parts.append(svg.tag("polygon", points=corners, fill=fill, stroke=INK, stroke_width=2))
            for pip in range(pips):
                dot = sum(face) / 4 + back * 0.3 * (pip - (pips - 1) / 2)
                parts.append(svg.tag("circle", cx=dot.real, cy=dot.imag, r=5, fill=INK))
        parts.append(svg.text(name, left + across / 2, 160 - up / 2, 28, font_weight="bold"))
    return svg.picture("".join(parts), 620, 170, _("A square stick and a flattened one"))


PICTURES: dict[str, Callable[[], str]] = {
    "pictures/harvest.svg": _harvest,
    "pictures/choice.svg": lambda: _board(
        lambda state: state.phase is TRADE and state.choices() and any(state.stored.values())
    ),
    "pictures/wand.svg": lambda: _board(
        lambda state: state.last_throw and state.last_throw.wand, variant="magic_apple"
    ),
    "pictures/short-cut.svg": lambda: board_svg(
        new_game(edition=Edition(meadow=[*DEFAULT_EDITION.paths, (0, 4)])).position
    ),
    "pictures/sticks.svg": lambda: unrolled_svg(DEFAULT_EDITION),
    "pictures/flat-stick.svg": _flat_stick,
    "pictures/five-misses.svg": lambda: waiting_svg("yellow", (1, 3, 0, 3, 1), 1),
    "pictures/three-tries.svg": lambda: waiting_svg("green", (), TRIES),
    "pictures/score.svg": lambda: scoreboard_svg(dict(zip(COLOURS, (8, 5, 4, 3), strict=True))),
}


@cache
def drawn(name: str, language: str) -> bytes:
    with speaking(language), note_given():
        return _SIZE.sub(_fitted, PICTURES[name](), count=1).encode()


def _fitted(size: re.Match[str]) -> str:
    width, height = int(size[1]), int(size[2])
    scale = min(1, TALLEST / height)
    return f' width="{width * scale:.0f}" height="{height * scale:.0f}"'
