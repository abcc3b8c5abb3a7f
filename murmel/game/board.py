"""The board as a graph. Moves come from walking it, and pictures are drawn from it."""

import math
from functools import lru_cache
from itertools import pairwise

import networkx as nx

from murmel.game.meadow import Paths, ShowsItself, graph_of, ring_of
from murmel.game.names import COLOURS, Colour

Node = tuple[str, int | Colour]
CORNERS = ((-1, 1), (1, 1), (1, -1), (-1, -1))  # by seat


class Graph(ShowsItself, nx.DiGraph):
    """A plain networkx DiGraph, but that it shows itself in a notebook."""


def step_graph(paths: Paths, flowers: tuple[Colour, ...], lap: int) -> nx.DiGraph:
    """Nodes are ("meadow", square), ("burrow", colour) and ("track", square).

    They carry `flower`, `owner` and `pos`, a point between -1 and 1 with y upward.
    Edges are single steps, with a `direction`: "across", unless they join neighbours in number.
    """
    graph, squares = nx.DiGraph(), len(flowers)
    doors = [seat * squares // 4 for seat in range(5)]  # E2; the fifth is the first again
    # The squares stand in a circle. Those between two burrows share a quarter of it.
    quarters = {
        square % squares: seat + (square - door - 0.5) / (next_door - door)
        for seat, (door, next_door) in enumerate(pairwise(doors))
        for square in range(door + 1, next_door + 1)
    }
    for square, flower in enumerate(flowers):
        angle = math.radians(135 - 90 * quarters[square])
        pos = (0.59 * math.cos(angle), 0.59 * math.sin(angle))
        graph.add_node(("meadow", square), flower=flower, owner=None, pos=pos)
    directions = {1: "clockwise", squares - 1: "anticlockwise"}
    steps = graph_of(paths).to_directed().edges
    for start, end in sorted(steps, key=lambda step: (step[1] - step[0]) % squares):
        direction = directions.get((end - start) % squares, "across")
        graph.add_edge(("meadow", start), ("meadow", end), direction=direction)

    side = lap // 4
    for colour, (x, y) in zip(COLOURS, CORNERS, strict=True):
        burrow = ("burrow", colour)
        graph.add_node(burrow, flower=None, owner=colour, pos=(0.635 * x, 0.635 * y))
        door = doors[colour.seat]
        graph.add_edge(burrow, ("meadow", door), direction="anticlockwise")
        graph.add_edge(burrow, ("meadow", door + 1), direction="clockwise")
        to_x, to_y = CORNERS[(colour.seat + 1) % 4]
        for step in range(side):
            pos = (0.91 * (x + (to_x - x) * step / side), 0.91 * (y + (to_y - y) * step / side))
            owner = None if step else colour
            graph.add_node(("track", colour.seat * side + step), flower=None, owner=owner, pos=pos)
    nx.add_cycle(graph, [("track", square) for square in range(lap)], direction="clockwise")
    return nx.freeze(graph)


Walk = tuple[int, ...]  # the meadow squares stepped on, the last being where it ends


class Board:
    """What the rules ask of the graph, worked out once."""

    def __init__(self, paths: Paths, flowers: tuple[Colour, ...], lap: int) -> None:
        self.graph = graph = step_graph(paths, flowers, lap)
        self.flowers = flowers
        #: whether the meadow is one ring, with its squares in the order of their numbers
        self.is_ring = paths == ring_of(len(flowers))
        #: by track square: whose burrow square it is, or None
        self.owners: tuple[Colour | None, ...] = tuple(
            graph.nodes["track", square]["owner"] for square in range(lap)
        )
        #: by seat: the two meadow squares in front of the burrow
        self.exits = tuple(self._next_to(("burrow", colour)) for colour in COLOURS)
        #: by seat and run: the track square
        self.routes = tuple(self._lap_from(self.owners.index(colour)) for colour in COLOURS)
        self._walks: dict[tuple[int | Colour, int], dict[int, Walk]] = {}

    def walks(self, colour: Colour, start: int | None, pips: int) -> dict[int, Walk]:
        """M1, M2: where one or more pips lead from a square or the burrow, lowest square first.

        Of several walks to one square, this has the first that it found: on a ring, clockwise.
        """
        key = (colour if start is None else start, pips)
        if key not in self._walks:
            # What a walk may do next depends only on its last step, so one walk is kept for each.
            if start is None:  # as if it came from the other exit
                low, high = self.exits[colour.seat]
                ways: dict[tuple[int, int], Walk] = {(low, high): (high,), (high, low): (low,)}
            else:
                ways = {(start, to): (to,) for to in self._next_to(("meadow", start))}
            for _step in range(pips - 1):
                ways = self._one_step_on(ways)
            first = {walk[-1]: walk for walk in reversed(ways.values())}
            self._walks[key] = dict(sorted(first.items()))
        return self._walks[key]

    def __repr__(self) -> str:
        return f"Board(flowers {self.flowers}, lap {len(self.owners)})"

    def _one_step_on(self, ways: dict[tuple[int, int], Walk]) -> dict[tuple[int, int], Walk]:
        """E1: along any path, but not straight back."""
        longer: dict[tuple[int, int], Walk] = {}
        for (before, here), walk in ways.items():
            for to in self._next_to(("meadow", here)):
                if to != before:
                    longer.setdefault((here, to), (*walk, to))
        return longer

    def _next_to(self, node: Node) -> tuple[int, ...]:
        return tuple(square for _kind, square in self.graph[node])

    def _lap_from(self, start: int) -> tuple[int, ...]:
        route = [start]
        for _run in self.owners:
            route += self._next_to(("track", route[-1]))
        return tuple(route)


board_of = lru_cache(maxsize=256)(Board)
