"""A position as an SVG picture: the board, the sticks and the stacks."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from murmel.draw.board import layout
from murmel.draw.board.choices import Layers, Mark, choice_layers
from murmel.draw.board.layout import STACK_FOOT, Piece, centre, has_tree_aside, stack_x
from murmel.draw.board.plan import BOARD, HEIGHT, SIDE, WIDTH, plan_of
from murmel.draw.board.scenery import footprints, lettered, scenery, signs, tree, use
from murmel.draw.board.svg import fitted, picture, placed, points, shortened, tag, text
from murmel.draw.narration import describe, name_of
from murmel.draw.palette import CARD, GREY, INK, LIT, PAPER, STICK_FILL
from murmel.draw.words import edition_note, word
from murmel.game import events
from murmel.game.names import COLOURS, OVER, ROLL, Colour
from murmel.game.position import Position
from murmel.game.state import State
from murmel.game.sticks import Face, Throw
from murmel.text import _, language


class Journey(NamedTuple):
    """How a piece has just come to its place, for the browser that moves it."""

    via: str | None = None  # the points of its way, from start to end
    rests: str | None = None  # which of them are squares
    source: str | None = None  # the area that it has left, where its colour does not tell


def board_svg(
    position: Position,
    throw: Throw | None = None,
    names: Mapping[Colour, str] | None = None,
    asking: State | None = None,
    event: events.Event | None = None,
    marks: Sequence[Mark] = (),
) -> str:
    """The picture, with the open choices of the state `asking`, and an `event`'s way or ban."""
    edition, names = position.setup.edition, names or {}
    choices = choice_layers(asking, marks) if asking and asking.choices() else Layers()
    parts = [
        tag("rect", width=WIDTH, height=HEIGHT, rx=22, fill=CARD),
        scenery(edition, language()),
        _sticks(throw),
        tree(plan_of(edition.board).tree) if has_tree_aside(position) else "",
        _stands(position, event),
        _footprints(position, event) if isinstance(event, events.Moved) else "",
        choices.ways,
        *(_piece(piece, position, event) for piece in layout.pieces(position)),
        *(_name(position, colour, names) for colour in COLOURS),
        _ban(position, event) if isinstance(event, events.Forbidden) else "",
        choices.rings,
        signs(edition, language()),
        choices.labels,
        fitted(shortened(edition_note(edition), 120), WIDTH / 2, HEIGHT - 11, 15, WIDTH - 40),
    ]
    return picture("".join(parts), WIDTH, HEIGHT, _("The board"), describe(position, names=names))


def state_svg(
    state: State,
    names: Mapping[Colour, str] | None = None,
    asks: bool = False,
    marks: Sequence[Mark] = (),
) -> str:
    """While a choice is open, the throw is used up, which the position alone does not tell."""
    event = state.events[-1] if state.choices() else None
    return board_svg(state.position, state.last_throw, names, state if asks else None, event, marks)


def _piece(piece: Piece, position: Position, event: events.Event | None) -> str:
    is_marmot = piece.kind == "marmot"
    is_sick = is_marmot and piece.colour not in position.setup.marmots
    is_lit = is_marmot and piece.colour is (position.winner or position.turn)
    return _drawn(piece, is_sick, is_lit, _journey(piece, position, event), language())


@lru_cache(maxsize=1024)  # from one step to the next, most pieces stay as they are
def _drawn(piece: Piece, is_sick: bool, is_lit: bool, journey: Journey, _language: str) -> str:
    picture = lettered(piece.kind, piece.colour)
    if is_sick:
        picture = tag("g", picture, opacity=0.45)
    if is_lit:
        picture = tag("circle", r=56, fill=PAPER, stroke=INK, stroke_width=4) + picture
    return placed(
        picture,
        piece.x,
        piece.y,
        piece.size,
        data_piece=f"{piece.kind}-{piece.colour}",
        data_area=piece.area,
        data_index=piece.place,
        data_via=journey.via,
        data_rests=journey.rests,
        data_source=journey.source,
    )


def _journey(piece: Piece, position: Position, event: events.Event | None) -> Journey:
    edition, is_marmot = position.setup.edition, piece.kind == "marmot"
    match event:
        case events.Swapped(colour=one, other=other):
            sources = {f"stack-{one}": f"stack-{other}", f"stack-{other}": f"stack-{one}"}
            return Journey(source=sources.get(piece.area))
        case events.Moved() if is_marmot and event.colour is piece.colour:
            steps = layout.walk(edition, event)
        case events.Ran() | events.Rolled() if event.colour is piece.colour and (
            is_marmot if isinstance(event, events.Ran) else piece.area == f"run-{event.end}"
        ):
            runs = range(event.start, event.end + 1)
            squares = [layout.track_point(edition, piece.colour, run) for run in runs]
            steps = [list(step) for step in pairwise(squares)]
        case _:
            return Journey()
    rests = accumulate((len(step) - 1 for step in steps), initial=0)
    return Journey(points(layout.whole(steps)), " ".join(map(str, rests)))


def _footprints(position: Position, event: events.Moved) -> str:
    """Where paths fork, the place of arrival does not tell the way."""
    edition = position.setup.edition
    if edition.board.is_ring:
        return ""
    return footprints(layout.whole(layout.walk(edition, event)), event.colour)


def _name(position: Position, colour: Colour, names: Mapping[Colour, str]) -> str:
    plan = plan_of(position.setup.edition.board)
    scale = plan.spots["burrow", colour].scale
    name = shortened(name_of(colour, names), 14)
    if colour not in position.setup.marmots:
        name = _("{who} (sick)", who=word(colour))
    return fitted(name, *plan.name_point(colour), 19 * scale, 112 * scale, font_weight="bold")


def _sticks(throw: Throw | None) -> str:
    faces = (throw.face_a, throw.face_b) if throw else (None, None)
    parts = [stick(name, face, y) for name, face, y in zip("AB", faces, (42, 110), strict=True)]
    if throw:
        parts.append(
            text(
                f"{throw.face_a.pips} + {throw.face_b.pips} = {throw.pips}",
                SIDE,
                166,
                30,
                font_weight="bold",
            )
        )
    return "".join(parts)


@lru_cache(maxsize=64)
def stick(name: str, face: Face | None, y: float) -> str:
    left = BOARD + 30
    look = {"fill": STICK_FILL[name], "stroke": INK, "stroke_width": 3}
    parts = [
        text(name, BOARD + 16, y, 22, font_weight="bold"),
        tag("rect", x=left, y=y - 29, width=192, height=58, rx=14, **look),
    ]
    if face is None:
        return "".join(parts) + text("?", left + 96, y, 34, GREY, font_weight="bold")
    parts.append(tag("path", d=f"M {left + 78} {y - 20} v 40", stroke=INK, stroke_width=1.5))
    if face.pips > 6:
        parts.append(text(str(face.pips), left + 40, y, 38, font_weight="bold"))
    else:
        columns = face.pips if face.pips <= 3 else math.ceil(face.pips / 2)
        for pip in range(face.pips):
            across = 23 * (pip % columns - (columns - 1) / 2)
            down = 0 if face.pips <= 3 else 24 * (pip // columns - 0.5)
            parts.append(tag("circle", cx=left + 40 + across, cy=y + down, r=9, fill=INK))
    room = 106 / max(2, len(face.symbols))
    for n, symbol in enumerate(face.symbols):
        x = left + 135 + room * (n - (len(face.symbols) - 1) / 2)
        parts.append(placed(use(symbol), x, y, room * 0.86))
    return "".join(parts)


def _throws_left(position: Position, event: events.Event | None) -> int:
    """A position counts the throws of a turn between them. One that lies on the table is used."""
    match event:
        case None | events.TurnPassed() | events.ThrowsAgain():
            return position.tries
        case events.FailedTry(tries_left=left):
            return left
        case events.Thrown(throw=throw) if not throw.wand:
            return position.tries - 1
    return 0


def _stands(position: Position, event: events.Event | None) -> str:
    """Under each stack, the marmot that carries it. The magic apple shows tries instead."""
    top = layout.stack_top(position)
    if position.scene is ROLL:
        if position.phase is OVER:
            return ""
        tries = _("Throws left: {n}", n=_throws_left(position, event))
        y = 266 + top / 2
        marmot = placed(lettered("marmot", position.turn), SIDE, y, 150)
        return marmot + fitted(tries, SIDE, y + 110, 24, 210, font_weight="bold")
    parts = [] if has_tree_aside(position) else [fitted(_("Stacks"), SIDE, 212, 20, 210)]
    for colour in position.setup.marmots:
        x, lit = stack_x(colour), colour is (position.winner or position.turn)
        look = {
            "fill": LIT if lit else "#efe8d4",
            "stroke": INK if lit else None,
            "stroke_width": 3,
        }
        parts.append(tag("rect", x=x - 26, y=top, width=52, height=596 - top, rx=14, **look))
        parts.append(placed(lettered("marmot", colour), x, STACK_FOOT + 2, 52))
    return "".join(parts)


def _ban(position: Position, event: events.Forbidden) -> str:
    edition = position.setup.edition
    if position.scene is ROLL:
        spots = [layout.track_point(edition, event.colour, run) for run in event.places]
    else:
        spots = [centre(edition, ("meadow", square)) for square in event.places]
    cross = " ".join(f"M {x - 20:.0f} {y - 20:.0f} l 40 40 m 0 -40 l -40 40" for x, y in spots)
    return tag("path", d=cross, stroke=PAPER, stroke_width=13) + tag(
        "path", d=cross, stroke=INK, stroke_width=7
    )
