"""A position as an SVG picture: the board, the sticks and the stacks."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from murmel.draw.board import layout
from murmel.draw.board.layout import STACK_FOOT, Piece, centre, has_tree_aside, stack_x
from murmel.draw.board.plan import BOARD, HEIGHT, SIDE, WIDTH, plan_of
from murmel.draw.board.scenery import lettered, path, scenery, signs, tree, use
from murmel.draw.board.svg import Point, fitted, picture, placed, points, shortened, tag, text
from murmel.draw.narration import describe, name_of
from murmel.draw.palette import CARD, FILL, GREY, INK, LIT, PAPER, STICK_FILL
from murmel.draw.words import edition_note, word
from murmel.game import events
from murmel.game.board import Node
from murmel.game.names import COLOURS, OVER, ROLL, Colour
from murmel.game.play import Choice
from murmel.game.position import Position
from murmel.game.state import State
from murmel.game.sticks import Face, Throw
from murmel.text import _, language

Ring = tuple[float, float, float]  # a centre and a radius


class Mark(NamedTuple):
    """A review's word on an open choice: the one that was made, or a better one."""

    choice: Choice
    is_better: bool
    label: str


def board_svg(
    position: Position,
    throw: Throw | None = None,
    names: Mapping[Colour, str] | None = None,
    choices: Sequence[Choice] = (),
    event: events.Event | None = None,
    marks: Sequence[Mark] = (),
) -> str:
    """The picture. Open `choices` are ringed, and an `event` shows its way or its ban."""
    edition, names = position.setup.edition, names or {}
    pieces = layout.pieces(position)
    parts = [
        tag("rect", width=WIDTH, height=HEIGHT, rx=22, fill=CARD),
        scenery(edition, language()),
        _sticks(throw),
        tree(plan_of(edition.board).tree) if has_tree_aside(position) else "",
        _stands(position, event),
        _footprints(position, event) if isinstance(event, events.Moved) else "",
        *(_piece(piece, position, event) for piece in pieces),
        *(_name(position, colour, names) for colour in COLOURS),
        _ban(position, event) if isinstance(event, events.Forbidden) else "",
        *(_target(n, _spots(choice, position, pieces)) for n, choice in enumerate(choices)),
        signs(edition, language()),
        fitted(shortened(edition_note(edition), 120), WIDTH / 2, HEIGHT - 11, 15, WIDTH - 40),
    ]
    return picture("".join(parts), WIDTH, HEIGHT, _("The board"), describe(position, names=names))


def state_svg(
    state: State,
    names: Mapping[Colour, str] | None = None,
    choices: Sequence[Choice] = (),
    marks: Sequence[Mark] = (),
) -> str:
    """While a choice is open, the throw is used up, which the position alone does not tell."""
    event = state.events[-1] if state.choices() else None
    return board_svg(state.position, state.last_throw, names, choices, event, marks)


def _piece(piece: Piece, position: Position, event: events.Event | None) -> str:
    is_marmot = piece.kind == "marmot"
    is_sick = is_marmot and piece.colour not in position.setup.marmots
    is_lit = is_marmot and piece.colour is (position.winner or position.turn)
    return _drawn(piece, is_sick, is_lit, points(_way(piece, position, event)), language())


@lru_cache(maxsize=1024)  # from one step to the next, most pieces stay as they are
def _drawn(piece: Piece, is_sick: bool, is_lit: bool, way: str, _language: str) -> str:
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
        data_via=way or None,
    )


def _way(piece: Piece, position: Position, event: events.Event | None) -> list[Point]:
    """The way that this piece has just come, from its start to its end."""
    edition = position.setup.edition
    if event is None or event.colour is not piece.colour:
        return []
    if isinstance(event, events.Moved) and piece.kind == "marmot":
        return _walk(position, event)
    if (isinstance(event, events.Ran) and piece.kind == "marmot") or (
        isinstance(event, events.Rolled) and piece.area == f"run-{event.end}"
    ):
        runs = range(event.start, event.end + 1)
        return [layout.track_point(edition, piece.colour, run) for run in runs]
    return []


def _walk(position: Position, event: events.Moved) -> list[Point]:
    plan = plan_of(position.setup.edition.board)
    start: Node = ("burrow", event.colour) if event.start is None else ("meadow", event.start)
    steps = pairwise([start, *(("meadow", square) for square in event.walk)])
    return [plan.centre(start), *(point for step in steps for point in plan.routes[step][1:])]


def _footprints(position: Position, event: events.Moved) -> str:
    """Where paths fork, the place of arrival does not tell the way."""
    if position.setup.edition.board.is_ring:
        return ""
    walk, dots = _walk(position, event), "0.1 15"
    return path(walk, INK, 11, dots) + path(walk, FILL[event.colour], 8, dots)


def _name(position: Position, colour: Colour, names: Mapping[Colour, str]) -> str:
    plan = plan_of(position.setup.edition.board)
    scale = plan.spots["burrow", colour].scale
    name = shortened(name_of(colour, names), 14)
    if colour not in position.setup.marmots:
        name = _("{who} (sick)", who=word(colour))
    return fitted(name, *plan.name_point(colour), 19 * scale, 112 * scale, font_weight="bold")


def _sticks(throw: Throw | None) -> str:
    faces = (throw.face_a, throw.face_b) if throw else (None, None)
    parts = [_stick(name, face, y) for name, face, y in zip("AB", faces, (42, 110), strict=True)]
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
def _stick(name: str, face: Face | None, y: float) -> str:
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


def _spots(choice: Choice, position: Position, pieces: list[Piece]) -> list[Ring]:
    """Where on the board a choice can be clicked. Symbols and the extra throw have buttons only."""

    def ring(kind: str, area: str | None = None, colour: Colour | None = None) -> list[Ring]:
        return [
            (piece.x, piece.y, piece.size * 0.58)
            for piece in pieces
            if piece.kind == kind and area in (None, piece.area) and colour in (None, piece.colour)
        ]

    match choice:
        case ("move", square):
            plan = plan_of(position.setup.edition.board)
            return [(*plan.centre(("meadow", square)), plan.radius + (3 if plan.is_usual else -2))]
        case ("swap", colour):
            return ring("marmot", colour=colour)
        case ("slot", slot):
            return [ring("apple", f"stack-{position.turn}")[slot]]
        case ("claw", (square, colour)):
            return ring("apple", f"ground-{square}", colour)[-1:]
        case ("claw", colour):
            return ring("apple", f"stack-{colour}")[-1:] + ring("marmot", colour=colour)
        case ("apple", run):
            return ring("apple", f"run-{run}", position.turn)[:1]
    return []


def _target(index: int, spots: list[Ring]) -> str:
    rings = "".join(
        tag(
            "circle", cx=x, cy=y, r=r, fill="transparent", stroke=PAPER, stroke_width=min(10, r / 4)
        )
        + tag(
            "circle",
            cx=x,
            cy=y,
            r=r,
            fill="none",
            stroke="#c2148c",
            stroke_width=min(6, r / 5),  # thinner round a small piece, which must still show
            stroke_dasharray="9 10",
        )
        for x, y, r in spots
    )
    return tag("g", rings, data_choice=index) if rings else ""
