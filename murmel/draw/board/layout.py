"""Where the pieces go in the picture."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from murmel.draw.board.plan import BOARD, plan_of
from murmel.draw.board.svg import Point
from murmel.game.board import Node
from murmel.game.edition import Edition
from murmel.game.events import Moved
from murmel.game.names import COLOURS, HARVEST, RACE, ROLL, Colour
from murmel.game.position import Position

STACK_FOOT = 562
_CROWDS = (  # marmots on one meadow square: their size, and each one's place from its centre
    (76, [(0, -2)]),
    (54, [(-28, 6), (28, 6)]),
    (46, [(0, -27), (-28, 20), (28, 20)]),
    (42, [(0, -33), (-36, 4), (36, 4), (0, 36)]),
)


class Piece(NamedTuple):
    kind: str  # "marmot" or "apple"
    colour: Colour
    area: str  # such as "tree" or "stack-red": the browser slides pieces that change it
    place: int  # within the area
    x: float
    y: float
    size: float


def centre(edition: Edition, node: Node) -> Point:
    return plan_of(edition.board).centre(node)


def track_point(edition: Edition, colour: Colour, run: int) -> Point:
    return centre(edition, ("track", edition.board.routes[colour.seat][run]))


def store_point(edition: Edition, colour: Colour, index: int) -> Point:
    burrow = plan_of(edition.board).spots["burrow", colour]
    return burrow.point(27 * (index - (edition.apples - 1) / 2), 39)


def walk(edition: Edition, event: Moved) -> list[list[Point]]:
    """The steps of a walk on the meadow, each with its points from one square to the next."""
    start: Node = ("burrow", event.colour) if event.start is None else ("meadow", event.start)
    steps = pairwise([start, *(("meadow", square) for square in event.walk)])
    return [plan_of(edition.board).routes[step] for step in steps]


def whole(steps: list[list[Point]]) -> list[Point]:
    return [point for n, step in enumerate(steps) for point in step[1 if n else 0 :]]


def has_tree_aside(position: Position) -> bool:
    """A tree beside the board is there only while it is needed. Then the stacks get its room."""
    is_aside = plan_of(position.setup.edition.board).is_tree_aside
    return is_aside and position.scene in (HARVEST, ROLL)


def stack_top(position: Position) -> int:
    return 364 if has_tree_aside(position) else 228


def stack_x(colour: Colour) -> float:
    return BOARD + 33 + 55 * colour.seat


def stack_point(position: Position, colour: Colour, index: int) -> Point:
    lowest, highest = STACK_FOOT - 46, stack_top(position) + 26
    gaps = max(len(position.stacks[colour.seat]) - 1, 1)
    return stack_x(colour), lowest - index * min(38, (lowest - highest) / gaps)


def pieces(position: Position) -> list[Piece]:
    """Every marmot and apple, back to front."""
    return _marmots(position) + _apples(position)


def _marmots(position: Position) -> list[Piece]:
    edition = position.setup.edition
    standing: dict[Node, list[Colour]] = defaultdict(list)
    for colour, at in zip(COLOURS, position.at, strict=True):
        racing = position.scene is RACE
        if at is None or (racing and at == edition.lap):
            standing["burrow", colour].append(colour)
        elif racing:
            standing["track", edition.board.routes[colour.seat][at]].append(colour)
        else:
            standing["meadow", at].append(colour)

    found = []
    for node, colours in standing.items():
        spot = plan_of(edition.board).floor(node)
        crowd = len(colours)
        if node[0] == "meadow":
            size, shifts = _CROWDS[crowd - 1]
        else:
            up = -5 if node[0] == "burrow" else 0
            size, shifts = 52, [(16 * n - 8 * (crowd - 1), up) for n in range(crowd)]
        area = f"{node[0]}-{node[1]}"
        for colour, shift in zip(colours, shifts, strict=True):
            found.append(Piece("marmot", colour, area, 0, *spot.point(*shift), size * spot.scale))
    return found


def _apples(position: Position) -> list[Piece]:
    edition, found = position.setup.edition, []
    plan = plan_of(edition.board)

    def add(colour: Colour, area: str, index: int, point: Point, size: float) -> None:
        found.append(Piece("apple", colour, area, index, *point, size))

    for colour in COLOURS:
        seat = colour.seat
        for n in range(position.tree[seat]):
            spacing = 41 if seat in (1, 2) else 36
            twig = plan.tree.point(spacing * (n - (edition.apples - 1) / 2), 37 * seat - 72)
            add(colour, "tree", n, twig, 34 * plan.tree.scale)
        for n in range(position.stored[seat]):
            size = 28 * plan.spots["burrow", colour].scale
            add(colour, "store", n, store_point(edition, colour, n), size)
        for n, apple in enumerate(position.stacks[seat]):
            add(apple, f"stack-{colour}", n, stack_point(position, colour, n), 42)
        for run in position.rolling[seat] if position.scene is ROLL else ():
            add(colour, f"run-{run}", 0, track_point(edition, colour, run), 46)
    for square, pile in enumerate(position.ground):
        spot = plan.floor(("meadow", square))
        down, size = (44, 31) if plan.is_usual else (14, 26)  # the rim is for paths and signs
        for n, apple in enumerate(pile):
            shift = min(30, 96 / len(pile)) * (n - (len(pile) - 1) / 2)
            add(apple, f"ground-{square}", n, spot.point(shift, down), size)
    return found
