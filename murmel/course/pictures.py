"""The still pictures that any lesson can show, as `![…](pictures/NAME.svg)`."""

import io
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from murmel.draw.board.picture import board_svg
from murmel.draw.board.story_pictures import scoreboard_svg, unrolled_svg, waiting_svg
from murmel.draw.words import note_given
from murmel.game.edition import DEFAULT_EDITION
from murmel.game.names import COLOURS, TRADE
from murmel.game.position import TRIES
from murmel.game.record import Game
from murmel.game.state import State
from murmel.text import speaking

TALLEST = 340  # pixels, so that the story shows on a projector's first screen too
_SIZE = re.compile(r' width="(\d+)" height="(\d+)"')


def _board(wanted: Callable[[State], object], **set_up: Any) -> str:
    state = next(filter(wanted, Game(seed=1, **set_up).play().states))
    return board_svg(state.position, state.last_throw)


def _harvest() -> str:
    state = Game(seed=1).play(limit=9).state
    return board_svg(state.position, state.last_throw)


def _flat_stick() -> str:
    from murmel.draw.charts.deviations import two_sticks_picture
    from murmel.draw.charts.figures import settings, styled
    from murmel.printing.nets import FLATTENED

    svg, figure = io.StringIO(), two_sticks_picture(max(FLATTENED), min(FLATTENED))
    with settings({"svg.hashsalt": "murmel"}):  # or its ids differ each time
        styled(figure.savefig)(svg, format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()


PICTURES: dict[str, Callable[[], str]] = {
    "pictures/harvest.svg": _harvest,
    "pictures/choice.svg": lambda: _board(
        lambda state: state.phase is TRADE and state.choices() and any(state.stored.values())
    ),
    "pictures/wand.svg": lambda: _board(
        lambda state: state.last_throw and state.last_throw.wand, variant="magic_apple"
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
