"""Where things go in the picture. Squares and burrows take their places from the board's graph."""

from collections import defaultdict
from typing import NamedTuple

from murmel.draw.board.svg import Point
from murmel.game.board import Node
from murmel.game.edition import Edition
from murmel.game.names import COLOURS, RACE, ROLL, Colour
from murmel.game.position import Position

BOARD = 600  # the board is a square; the sticks and stacks stand to its right
WIDTH, HEIGHT = 830, 622
SQUARE = 58  # the radius of a meadow square
STACK_FOOT, STACK_ROOM = 562, 262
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
    x, y = edition.board.graph.nodes[node]["pos"]
    return BOARD / 2 * (1 + x), BOARD / 2 * (1 - y)


def track_point(edition: Edition, colour: Colour, run: int) -> Point:
    return centre(edition, ("track", edition.board.routes[colour.seat][run]))


def store_point(edition: Edition, colour: Colour, index: int) -> Point:
    x, y = centre(edition, ("burrow", colour))
    return x + 27 * (index - 1.5), y + 39


def stack_x(colour: Colour) -> float:
    return BOARD + 33 + 55 * colour.seat


def stack_point(colour: Colour, index: int, height: int) -> Point:
    return stack_x(colour), STACK_FOOT - 46 - index * min(38, STACK_ROOM / max(height - 1, 1))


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
        x, y = centre(edition, node)
        crowd = len(colours)
        if node[0] == "meadow":
            size, shifts = _CROWDS[crowd - 1]
        else:
            up = -5 if node[0] == "burrow" else 0
            size, shifts = 52, [(16 * n - 8 * (crowd - 1), up) for n in range(crowd)]
        area = f"{node[0]}-{node[1]}"
        for colour, (right, down) in zip(colours, shifts, strict=True):
            found.append(Piece("marmot", colour, area, 0, x + right, y + down, size))
    return found


def _apples(position: Position) -> list[Piece]:
    edition, found = position.setup.edition, []

    def add(colour: Colour, area: str, index: int, point: Point, size: float) -> None:
        found.append(Piece("apple", colour, area, index, *point, size))

    for colour in COLOURS:
        seat = colour.seat
        for n in range(position.tree[seat]):
            spacing = 41 if seat in (1, 2) else 36
            add(colour, "tree", n, (300 + spacing * (n - 1.5), 228 + 37 * seat), 34)
        for n in range(position.stored[seat]):
            add(colour, "store", n, store_point(edition, colour, n), 28)
        stack = position.stacks[seat]
        for n, apple in enumerate(stack):
            add(apple, f"stack-{colour}", n, stack_point(colour, n, len(stack)), 42)
        for run in position.rolling[seat] if position.scene is ROLL else ():
            add(colour, f"run-{run}", 0, track_point(edition, colour, run), 46)
    for square, pile in enumerate(position.ground):
        x, y = centre(edition, ("meadow", square))
        for n, apple in enumerate(pile):
            shift = min(30, 96 / len(pile)) * (n - (len(pile) - 1) / 2)
            add(apple, f"ground-{square}", n, (x + shift, y + 44), 31)
    return found
