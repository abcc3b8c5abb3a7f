"""A game as a row of pictures: the board after each throw, with what happened under it."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from murmel.draw.board.picture import board_svg
from murmel.draw.board.svg import picture, tag, text
from murmel.draw.narration import narrate
from murmel.draw.palette import GREY, PAPER
from murmel.draw.words import word
from murmel.game.events import Event, Forbidden, Moved, Thrown, TurnPassed
from murmel.game.record import Game
from murmel.text import _

BELOW = 140  # pixels under the board: a heading and four lines
LINE_LETTERS, MOST_LETTERS = 70, 190  # a throw with a longer story takes several pictures


class Scene(NamedTuple):
    svg: str
    words: str


def scenes(game: Game) -> Iterator[Scene]:
    """The start, and then each throw with all that followed from it."""
    start = game.states[0]
    yield _scene(board_svg(start.position, None, game.names), word(start.phase), "")
    count = 0
    for events, words in _told(game):
        if isinstance(events[0], Thrown):
            count, throw = count + 1, events[0].throw
        last = events[-1]
        board = board_svg(last.after, throw, game.names, event=last)
        place = _("Throw {n} of {all}", n=count, all=game.throws)
        yield _scene(board, f"{word(last.after.phase)} · {place}", words)


def _told(game: Game) -> Iterator[tuple[list[Event], str]]:
    """The events of each picture, and their story. A walk is seen, and needs no words."""
    events: list[Event] = []
    words = ""
    for event in game.events:
        if isinstance(event, TurnPassed | Forbidden):  # the picture stays with whoever threw
            continue
        said = "" if isinstance(event, Moved) else narrate(event, game.names)
        if events and (isinstance(event, Thrown) or said and len(words + said) > MOST_LETTERS):
            yield events, words
            events, words = [], ""
        events.append(event)
        words = f"{words} {said}".strip()
    yield events, words


def _scene(board: str, heading: str, words: str) -> Scene:
    width, top = map(int, re.findall(r'viewBox="0 0 (\d+) (\d+)"', board)[0])
    parts = [
        tag("rect", width=width, height=top + BELOW, fill=PAPER),
        board.replace("<svg ", '<svg overflow="visible" ', 1),  # clipping it would take time
        text(heading, 16, top + 20, 17, GREY, text_anchor="start", font_weight="bold"),
    ]
    for n, line in enumerate(textwrap.wrap(words, LINE_LETTERS, max_lines=4, placeholder="…")):
        parts.append(text(line, 16, top + 48 + 25 * n, 20, text_anchor="start"))
    return Scene(picture("".join(parts), width, top + BELOW, heading), words)
