"""The last tries of an experiment as they fell: sticks, dice, coloured marbles or words."""

from collections.abc import Collection, Sequence, Set
from html import escape
from itertools import count, groupby
from operator import itemgetter
from typing import Any, NamedTuple

from murmel.draw.board.svg import tag
from murmel.draw.tables.chances import stage_text
from murmel.draw.tables.throws import STYLE, face_html
from murmel.draw.words import marble_colours
from murmel.game.sticks import Throw
from murmel.text import _, number

MOST_PARTS = 40  # of one try
ROOM = 31  # for all the tries, in widths of a die: about one line
FEWEST = 3  # tries, however long they are
#: A die's pips, on a grid that is numbered like a telephone's keys.
_PIPS = {1: "5", 2: "37", 3: "357", 4: "1379", 5: "13579", 6: "134679"}


class Fallen(NamedTuple):
    """One try."""

    draws: Sequence[Any]  # a draw that is a tuple has several stages
    lit: Collection[int]  # the places of the draws that stand out
    result: str  # "" if the draws say it all
    is_kept: bool


def stages_in(outcome: Any) -> list[Any]:
    is_several = isinstance(outcome, tuple | list)
    return (
        [x for part in outcome[:MOST_PARTS] for x in stages_in(part)] if is_several else [outcome]
    )


def short_text(outcome: Any, about: str = "") -> str:
    """A number has the digits that a pupil would write down."""
    if isinstance(outcome, float) and 1e-3 <= abs(outcome) < 1e9:
        rounded = round(outcome, 2) if abs(outcome) >= 1 else float(f"{outcome:.3g}")
        return number(rounded, next(n for n in range(7) if round(rounded, n) == rounded))
    return stage_text(outcome, about).replace("-", "−" if type(outcome) is int else "-")


def tries_html(heading: str, tries: Sequence[Fallen], possible: Set[Any], about: str) -> str:
    """As many as there is room for, the latest last. `possible` is all that a stage can give."""
    is_die = {x for x in possible if type(x) is int} == set(_PIPS)
    colours = [
        text for x in possible if isinstance(x, str) and marble_colours(text := stage_text(x))
    ]
    # A marble has enough letters to tell it from the others without its colour.
    letters = next(n for n in count(1) if len({x[:n] for x in colours}) == len(set(colours)))

    def piece(x: Any) -> tuple[str, float]:
        """Its HTML, and how many dice wide that is."""
        if isinstance(x, Throw):
            sticks = {"stick_a": "A", "stick_b": "B"}.get(about, "AB")
            faces = [face_html(x.face_a if s == "A" else x.face_b, s) for s in sticks]
            return "".join(faces), 3.4 * len(faces)
        if is_die and type(x) is int and x in _PIPS:
            spots = (divmod(int(key) - 1, 3) for key in _PIPS[x])
            pips = "".join(tag("circle", cx=7 + 8 * c, cy=7 + 8 * r, r=2.8) for r, c in spots)
            return tag("svg", pips, viewBox="0 0 30 30", role="img", aria_label=x), 1
        text = short_text(x)
        if look := marble_colours(text):
            style = "background: {}; color: {}".format(*look)
            short = escape(text[:letters].capitalize())
            return tag("b", short, style=style, role="img", aria_label=text, title=text), 1
        if len(text) == 1 and not text.isalnum():  # such as ★, which needs no frame
            return tag("i", escape(text)), 0.6
        return tag("span", escape(text), class_="murmel-word"), 0.7 + 0.35 * len(text)

    shown: list[str] = []
    room = ROOM - len(heading) / 3
    for draws, lit, result, is_kept in reversed(tries):
        parts = [(n, x) for n, draw in enumerate(draws[: MOST_PARTS + 1]) for x in stages_in(draw)]
        pieces = [(n, *piece(x)) for n, x in parts[:MOST_PARTS]]
        room -= sum(width for _n, _html, width in pieces) + (
            1.5 + len(result) / 2.7 if result else 0.6
        )
        if room < 0 and len(shown) >= FEWEST:
            break
        each = [(n, "".join(x[1] for x in own)) for n, own in groupby(pieces, itemgetter(0))]
        between = "<hr>" if len(pieces) > len(each) else ""  # each draw has stages of its own
        html = between.join(tag("mark", html) if n in lit else html for n, html in each)
        html += "…" if parts[MOST_PARTS:] else ""
        if not is_kept:
            html += tag("strong", "✗", role="img", aria_label=_("not kept"))
        elif result:
            html += tag("strong", escape(f"→ {result}"))
        shown.append(tag("li", html, class_=None if is_kept else "murmel-dropped"))
    style = STYLE if any(isinstance(x, Throw) for each in tries for x in each.draws[:1]) else ""
    listed = tag("span", escape(heading)) + tag("ol", "".join(reversed(shown)))
    return style + tag("div", listed, class_="murmel-tries")
