"""The board as a graph. Moves come from walking it, and pictures are drawn from it."""

import math
from functools import cache
from typing import Any, NamedTuple

import networkx as nx

from murmel.game.names import COLOURS, MEADOW, Colour

Node = tuple[str, int | Colour]
CORNERS = ((-1, 1), (1, 1), (1, -1), (-1, -1))  # by seat


class Graph(nx.DiGraph):
    """A plain networkx DiGraph, but that it shows itself in a notebook."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_png_(self) -> Any:
        from murmel.draw.charts.graph import draw_graph, is_drawable

        return draw_graph(self)._repr_png_() if is_drawable(self) else None  # type: ignore


def step_graph(flowers: tuple[Colour, ...], lap: int) -> nx.DiGraph:
    """Nodes are ("meadow", square), ("burrow", colour) and ("track", square).

    They carry `flower`, `owner` and `pos`, a point between -1 and 1 with y upward.
    Edges are single steps, with a `direction`.
    """
    graph = nx.DiGraph()
    for square, flower in enumerate(flowers):
        angle = math.radians(157.5 - square * 360 / MEADOW)
        pos = (0.59 * math.cos(angle), 0.59 * math.sin(angle))
        graph.add_node(("meadow", square), flower=flower, owner=None, pos=pos)
    meadow = list(graph)
    nx.add_cycle(graph, meadow, direction="clockwise")
    nx.add_cycle(graph, meadow[::-1], direction="anticlockwise")

    side = lap // 4
    for colour, (x, y) in zip(COLOURS, CORNERS, strict=True):
        burrow = ("burrow", colour)
        graph.add_node(burrow, flower=None, owner=colour, pos=(0.635 * x, 0.635 * y))
        graph.add_edge(burrow, meadow[2 * colour.seat], direction="anticlockwise")
        graph.add_edge(burrow, meadow[2 * colour.seat + 1], direction="clockwise")
        to_x, to_y = CORNERS[(colour.seat + 1) % 4]
        for step in range(side):
            pos = (0.91 * (x + (to_x - x) * step / side), 0.91 * (y + (to_y - y) * step / side))
            owner = None if step else colour
            graph.add_node(("track", colour.seat * side + step), flower=None, owner=owner, pos=pos)
    nx.add_cycle(graph, [("track", square) for square in range(lap)], direction="clockwise")
    return nx.freeze(graph)


class Walk(NamedTuple):
    """One way over the meadow: the squares stepped on, the last being where it ends."""

    squares: tuple[int, ...]
    clockwise: bool


class Board:
    """What the rules ask of the graph, worked out once."""

    def __init__(self, flowers: tuple[Colour, ...], lap: int) -> None:
        self.graph = graph = step_graph(flowers, lap)
        self.flowers: tuple[Colour, ...] = tuple(
            graph.nodes["meadow", square]["flower"] for square in range(MEADOW)
        )
        #: by track square: whose burrow square it is, or None
        self.owners: tuple[Colour | None, ...] = tuple(
            graph.nodes["track", square]["owner"] for square in range(lap)
        )
        #: by seat: the two meadow squares in front of the burrow
        self.exits: tuple[tuple[int, ...], ...] = tuple(
            tuple(sorted(square for _kind, square in graph["burrow", colour])) for colour in COLOURS
        )
        #: by seat and run: the track square
        self.routes: tuple[tuple[int, ...], ...] = tuple(
            (start, *self._follow(("track", start), "clockwise", lap))
            for start in map(self.owners.index, COLOURS)
        )
        self._walks: dict[tuple[int | Colour, int], dict[int, Walk]] = {}

    def walks(self, colour: Colour, start: int | None, pips: int) -> dict[int, Walk]:
        """M1, M2: where one or more pips lead from a square or the burrow, lowest square first."""
        key = (colour if start is None else start, pips)
        if key not in self._walks:
            node = ("burrow" if start is None else "meadow", key[0])
            ways = [
                Walk(self._follow(node, "anticlockwise", pips), clockwise=False),
                Walk(self._follow(node, "clockwise", pips), clockwise=True),
            ]
            self._walks[key] = dict(sorted({way.squares[-1]: way for way in ways}.items()))
        return self._walks[key]

    def __repr__(self) -> str:
        return f"Board(flowers {self.flowers}, lap {len(self.owners)})"

    def _follow(self, node: Node, direction: str, steps: int) -> tuple[int, ...]:
        squares = []
        for _step in range(steps):
            node = next(to for to, e in self.graph[node].items() if e["direction"] == direction)
            squares.append(int(node[1]))
        return tuple(squares)


board_of = cache(Board)
