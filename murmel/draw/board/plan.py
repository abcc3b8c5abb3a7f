"""The ground plan of a board's picture: where squares, burrows, paths and the tree lie.

The usual ring fills the board, since nobody needs to see its paths. On any other meadow they
must show: all is smaller, signs stand clear of them, and the tree makes way. The squares stand
in a circle, unless the meadow is a grid.
"""

import cmath
import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, pairwise, product
from typing import NamedTuple

import networkx as nx

from murmel.draw.board.svg import Point
from murmel.draw.graphs import grid_layout
from murmel.game.board import Board, Node
from murmel.game.names import Colour

BOARD = 600  # the board is a square; the sticks and stacks stand to its right
WIDTH, HEIGHT = 830, 622
MIDDLE = BOARD / 2, BOARD / 2
SIDE = (BOARD + WIDTH) / 2  # the middle of the column beside the board
SQUARE, TREE = 58, 118  # the radius of a meadow square and of the tree, at full size
SMALLEST_TREE = 0.75  # the apples on a smaller one could not be read
PULL = 0.7  # a path across bends towards the middle, and so keeps clear of the squares between
SWERVES = sorted(range(-120, 121, 15), key=abs)  # of its bend, to either side
ROW_PITCH, COLUMN_PITCH = {2: 140, 3: 98}, {3: 140, 4: 116, 5: 100, 6: 84}  # by how many


class Spot(NamedTuple):
    """The middle of a thing, and its size as a share of the full size."""

    x: float
    y: float
    scale: float

    def point(self, right: float, down: float) -> Point:
        """A place on the thing, measured as if it had its full size."""
        return self.x + self.scale * right, self.y + self.scale * down


class Plan:
    """With the squares in a circle."""

    def __init__(self, board: Board) -> None:
        self._board, self._squares = board, len(board.flowers)
        self.is_usual = board.is_ring and self._squares == 8
        self.radius = self._radius()
        self.spots = {node: self._spot(node) for node in board.graph}
        self._trodden: Counter[complex] = Counter()  # how many paths pass near each place
        #: by path on the meadow or way out of a burrow: its points, from middle to middle
        self.paths = {
            (start, end): self._route(start, end)
            for start, end in board.graph.edges
            if start[0] != "track" and start < end
        }
        #: the same, in both directions
        self.routes = self.paths | {step[::-1]: route[::-1] for step, route in self.paths.items()}
        nearest = min(_gap(route, MIDDLE) for route in self.paths.values())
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

    def _radius(self) -> int:
        return SQUARE if self.is_usual else 46 if self._squares == 8 else 38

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

    def _route(self, start: Node, end: Node) -> list[Point]:
        """A path across swerves from where two others cross, since three look like a junction."""
        if self._board.graph.edges[start, end]["direction"] != "across":
            return [self.centre(start), self.centre(end)]
        a, b, middle = complex(*self.centre(start)), complex(*self.centre(end)), complex(*MIDDLE)
        bend = middle + PULL * ((a + b) / 2 - middle)
        bends = (bend + swerve * 1j * (b - a) / abs(b - a) for swerve in SWERVES)
        bend = min(
            (at for at in bends if abs(at - middle) <= max(abs(bend - middle), 120)),
            key=lambda bend: sum(math.comb(self._trodden[at], 2) for at in _verge(a, bend, b)),
        )
        self._trodden.update(_verge(a, bend, b))
        return [(at.real, at.imag) for at in _curve(a, bend, b, 12)]


class GridPlan(Plan):
    """With the squares in rows. What cannot go straight takes the lanes between them."""

    def __init__(self, board: Board, cells: dict[int, tuple[int, int]]) -> None:
        self._cells = cells
        self._rows, self._columns = (last + 1 for last in max(cells.values()))
        self._high, self._wide = ROW_PITCH[self._rows], COLUMN_PITCH[self._columns]
        super().__init__(board)

    def signs(self, square: int) -> tuple[Spot, Spot]:
        """In the two corners that paths leave most room for, and else in the upper ones."""
        spot = self.spots["meadow", square]
        corners = [spot.point(x, y) for y in (-45, 45) for x in (-45, 45)]
        corners.sort(key=lambda at: -min(17, *(_gap(route, at) for route in self.paths.values())))
        number, flower = sorted(corners[:2])
        return Spot(*number, 0.9), Spot(*flower, 0.74)

    def floor(self, node: Node) -> Spot:
        return self.spots[node]

    def _radius(self) -> int:
        return round(0.35 * min(self._high, self._wide))

    def _point(self, row: float, column: float) -> Point:
        right, down = column - (self._columns - 1) / 2, row - (self._rows - 1) / 2
        return MIDDLE[0] + self._wide * right, MIDDLE[1] + self._high * down

    def _spot(self, node: Node) -> Spot:
        if node[0] != "meadow":
            return super()._spot(node)
        return Spot(*self._point(*self._cells[int(node[1])]), self.radius / SQUARE)

    def _route(self, start: Node, end: Node) -> list[Point]:
        """The shortest that keeps clear of all other squares and burrows."""
        side = 5 * (Colour(str(start[1])).seat - 1.5) if start[0] == "burrow" else 0  # of a lane
        corners = product(range(self._rows + 1), range(self._columns + 1))
        lanes = (self._point(row - 0.5, column - 0.5) for row, column in corners)
        stops = [(x + side, y + side) for x, y in lanes if 60 < x < BOARD - 60]  # inside the track
        room = {"burrow": 62, "meadow": min(self._high, self._wide) / 2 - 8}
        others = [node for node in self.spots if node[0] in room and node not in (start, end)]
        ends, ways = (self.centre(start), self.centre(end)), nx.Graph()
        for way in combinations([*ends, *stops], 2):
            spare = min(_gap(way, self.centre(node)) - room[node[0]] for node in others)
            if spare > 0:  # a bend counts a little, and so does a narrow escape
                ways.add_edge(*way, weight=math.dist(*way) * (1 + 2 / (spare + 4)) + 10)
        return list(nx.shortest_path(ways, *ends, weight="weight"))


def _curve(start: complex, bend: complex, end: complex, pieces: int) -> list[complex]:
    shares = (n / pieces for n in range(pieces + 1))
    return [(1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * end for t in shares]  # Bézier's


def _verge(start: complex, bend: complex, end: complex) -> set[complex]:
    """The cells of a fine mesh that lie along a curve, but for its ends, where paths must meet."""
    curve = _curve(start, bend, end, 60)
    cells = (at / 4 for at in curve if min(abs(at - start), abs(at - end)) > 50)
    around = list(product((-1, 0, 1), repeat=2))
    return {complex(round(at.real) + x, round(at.imag) + y) for at in cells for x, y in around}


def _gap(route: Sequence[Point], point: Point) -> float:
    """From a point to the nearest place on a route."""
    corners = (complex(*corner) - complex(*point) for corner in route)
    return min(abs(a + (b - a) * min(max((a / (a - b)).real, 0), 1)) for a, b in pairwise(corners))


@lru_cache(maxsize=64)
def plan_of(board: Board) -> Plan:
    steps = ((a[1], b[1]) for a, b in board.graph.edges if a[0] == "meadow")
    cells = grid_layout(nx.Graph(steps))
    return GridPlan(board, cells) if cells else Plan(board)
