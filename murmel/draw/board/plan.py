"""The ground plan of a board's picture: where squares, burrows, paths and the tree lie.

The usual ring fills the board, since nobody needs to see its paths. On any other meadow they
must show: all is smaller, signs stand on the outer side, and the tree makes way.
"""

import cmath
import math
from functools import lru_cache
from typing import NamedTuple

from murmel.draw.board.svg import Point
from murmel.game.board import Board, Node
from murmel.game.names import Colour

BOARD = 600  # the board is a square; the sticks and stacks stand to its right
WIDTH, HEIGHT = 830, 622
MIDDLE = BOARD / 2, BOARD / 2
SIDE = (BOARD + WIDTH) / 2  # the middle of the column beside the board
SQUARE, TREE = 58, 118  # the radius of a meadow square and of the tree, at full size
SMALLEST_TREE = 0.75  # the apples on a smaller one could not be read
PULL = 0.7  # a path across bends towards the middle, and so keeps clear of the squares between


class Spot(NamedTuple):
    """The middle of a thing, and its size as a share of the full size."""

    x: float
    y: float
    scale: float

    def point(self, right: float, down: float) -> Point:
        """A place on the thing, measured as if it had its full size."""
        return self.x + self.scale * right, self.y + self.scale * down


class Plan:
    def __init__(self, board: Board) -> None:
        self._board, self._squares = board, len(board.flowers)
        self.is_usual = board.is_ring and self._squares == 8
        self.radius = SQUARE if self.is_usual else 46 if self._squares == 8 else 38
        self.spots = {node: self._spot(node) for node in board.graph}
        #: by step on the meadow or out of a burrow: the points of its path, from middle to middle
        self.routes = {
            (start, end): self._route(start, end, direction == "across")
            for start, end, direction in board.graph.edges(data="direction")
            if start[0] != "track"
        }
        #: the same, with each path in one direction only
        self.paths = {step: route for step, route in self.routes.items() if step[0] < step[1]}
        nearest = min(math.dist(MIDDLE, at) for route in self.paths.values() for at in route)
        scale = min(1, (nearest - 16) / TREE)
        self.is_tree_aside = scale < SMALLEST_TREE
        self.tree = Spot(SIDE, 272, SMALLEST_TREE) if self.is_tree_aside else Spot(*MIDDLE, scale)

    def centre(self, node: Node) -> Point:
        return self.spots[node].point(0, 0)

    def name_point(self, colour: Colour) -> Point:
        spot = self.spots["burrow", colour]
        return spot.point(0, -46 if self.is_usual or spot.y < BOARD / 2 else 67)

    def signs(self, square: int) -> tuple[Spot, Spot]:
        """Where a square's number and its flower stand."""
        if self.is_usual:
            x, y = self.centre(("meadow", square))
            return Spot(x - 39, y - 40, 1), Spot(x + 37, y - 39, 1)
        number, flower = (self._outward(square, self.radius + 8, turn) for turn in (-0.33, 0.33))
        return Spot(*number, 0.9), Spot(*flower, 0.74)

    def floor(self, node: Node) -> Spot:
        """Where the pieces stand: on the meadow, a little away from the signs."""
        spot = self.spots[node]
        if self.is_usual or node[0] != "meadow":
            return spot
        return Spot(*self._outward(int(node[1]), -5), spot.scale)

    def _outward(self, square: int, far: float, turn: float = 0) -> Point:
        """So far from a square's middle, on the side that has no path, even to a burrow."""
        start = complex(*self.centre(("meadow", square)))
        turn += sum({low: -0.45, high: 0.45}.get(square, 0) for low, high in self._board.exits)
        end = start + cmath.rect(far, cmath.phase(start - complex(*MIDDLE)) + turn)
        return end.real, end.imag

    def _spot(self, node: Node) -> Spot:
        x, y = self._board.graph.nodes[node]["pos"]
        if self.is_usual or node[0] == "track":
            outward, scale = 1.0, 1.0
        elif node[0] == "meadow":
            outward, scale = 1.085, self.radius / SQUARE
        else:
            outward, scale = 1.045, 0.82
            y = max(y, -0.585)  # a lower burrow has its name below it, out of its paths' way
        return Spot(BOARD / 2 * (1 + outward * x), BOARD / 2 * (1 - outward * y), scale)

    def _route(self, start: Node, end: Node, is_across: bool) -> list[Point]:
        if not is_across:
            return [self.centre(start), self.centre(end)]
        a, b, middle = complex(*self.centre(start)), complex(*self.centre(end)), complex(*MIDDLE)
        bend = middle + PULL * ((a + b) / 2 - middle)
        shares = (n / 12 for n in range(13))
        curve = ((1 - t) ** 2 * a + 2 * t * (1 - t) * bend + t**2 * b for t in shares)  # Bézier's
        return [(at.real, at.imag) for at in curve]


plan_of = lru_cache(maxsize=64)(Plan)
