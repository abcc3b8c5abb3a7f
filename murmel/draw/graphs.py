"""The one painter of graphs: the board, the phases, a chain or any other.

A `Painting` turns a networkx graph into plain shapes. `to_svg` writes them for widgets, with no
need of matplotlib, and charts/graph.py puts them on a figure.
"""

import cmath
import math
import textwrap
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

import networkx as nx

from murmel.draw.board.svg import picture, shortened, tag, text
from murmel.draw.palette import EXACT, FILL, GREY, INK, MIST, PAPER, PHASE_FILL, SEEN
from murmel.draw.shapes import Box, Label, Shape, Stroke, svg_elements
from murmel.draw.words import letter, word
from murmel.game.meadow import MOST_SQUARES
from murmel.game.names import Colour, Phase, Symbol
from murmel.text import N_, _, brief, guarded_percent, listing, number

MOST_LABELS = 16  # of arrows; more would hide each other
MOST_IN_RING = 30
LARGEST = 1e100  # of a number that can be drawn
LETTER = 0.56  # a letter's width, for a size of 1
SMALLEST = 9  # size of a letter that can be read
PILL, PILL_HEIGHT = 128.0, 44.0  # of a node in a row
#: By an edge's `kind`: its name in a legend, its colour, its width and its dashes.
JUMPS: dict[str, tuple[str, str, float, tuple[float, ...]]] = {
    "lightning": (N_("Lightning"), "#d9a400", 1.2, (1, 1.6)),
    "race": (N_("To the race"), "#1b56b3", 2.6, ()),
    "home": (N_("Home"), EXACT, 2.6, (3, 1.5)),
}


Edge = tuple[Any, Any]


@dataclass
class Painting:
    """A graph, and what to show on it.

    graph: a node may have a `pos` or `x` and `y`, a `flower` or `owner` for its rim, and a `tint`
        to be shaded in. An edge may have a `kind` of `JUMPS`, and a `chance`, `weight` or `rule`.
    size: in pixels, the most from one node's middle to another's, across or up.
    in_a_row: from left to right, for a small graph whose arrows never lead back.
    names: what stands in a node, if not its own name.
    values: numbers that shade the nodes, and stand in them.
    flows: from 0 to 1, what each arrow carries, which makes it wider.
    finals: nodes with a double rim.
    lit: one node that stands out.
    """

    graph: nx.Graph
    size: float
    in_a_row: bool = False
    names: Mapping[Any, str] = field(default_factory=dict)
    values: Mapping[Any, Any] = field(default_factory=dict)
    flows: Mapping[Edge, float] = field(default_factory=dict)
    finals: Collection[Any] = ()
    lit: Any = None

    def __post_init__(self) -> None:
        numbers = [0.0, *map(float, self.values.values())]
        #: The values of the palest and the darkest shade.
        self.least, self.most = min(numbers), max(numbers) if any(numbers) else 1
        self._are_chances = not self.least and abs(sum(numbers) - 1) < 1e-6
        self._is_crowded = self.graph.number_of_edges() > MOST_LABELS
        self._widest = max([0.06, *self.flows.values()])
        places = self._places()
        xs, ys = [at.real for at in places.values()], [at.imag for at in places.values()]
        reach = max(max(xs) - min(xs), max(ys) - min(ys))
        size = self.size
        if len(places) < 4:  # a few nodes stay close together
            size = min(size, 420 * reach if self.in_a_row else 220)
        #: Pixels for one unit of the nodes' own places.
        self.scale = size / reach if reach > 1 / LARGEST else size
        places = {node: at * self.scale for node, at in places.items()}
        self._centre = sum(places.values()) / len(places)
        self._boxes = {node: self._box(node, places) for node in self.graph}

    def shapes(self) -> list[Shape]:
        """From back to front."""
        lines: list[Shape] = []
        labels: list[Shape] = []
        for edge in sorted(self.graph.edges, key=lambda edge: self.flows.get(edge, 0)):
            route, label = self._along_the_row(edge) if self.in_a_row else self._curve(edge)
            lines.append(self._line(edge, route))
            labels += label
        return [*lines, *(shape for node in self.graph for shape in self._node(node)), *labels]

    def description(self) -> str:
        """For those who cannot see it."""
        now = "" if self.lit is None else _("Now: {phase}.", phase=self._name(self.lit)) + " "
        labels = {edge: self._label(edge, self.in_a_row) for edge in self.graph.edges}
        return now + listing(
            f"{self._name(a)} → {self._name(b)} ({words})"
            for (a, b), words in labels.items()
            if words
        )

    def value_text(self, value: Any, is_roomy: bool = False) -> str:
        """A percentage, if the values are chances that add up to 1."""
        if not self._are_chances:
            return _number_text(value)
        return guarded_percent(value, 1 if is_roomy or self.most < 0.1 else 0)

    def _places(self) -> dict[Any, complex]:
        graph = self.graph
        if self.in_a_row:
            return {node: complex(n) for n, node in enumerate(nx.topological_sort(graph))}
        if places := own_places(graph):
            return places
        # With flows it is a chain's diagram, where a state must be easy to find.
        if not self.flows and (places := _spread_out(graph)):
            return places
        first, turn = math.pi if len(graph) == 2 else math.pi / 2, math.tau / len(graph)
        return {node: cmath.rect(1, first - n * turn) for n, node in enumerate(in_order(graph))}

    def _box(self, node: Any, places: Mapping[Any, complex]) -> Box:
        """A node is as wide as its nearest neighbour allows."""
        at, colour = places[node], colour_of(self.graph, node)
        gap = min((abs(at - other) for other in places.values() if other != at), default=math.inf)
        if self.in_a_row:
            width, height = min(PILL, 0.5 * gap), PILL_HEIGHT
        else:
            most = min(0.4 * self.size, 88 if len(places) < 5 else 66)
            width = height = max(4, min(most, (0.88 if self.flows else 0.74) * gap))
        box = Box(
            at, width, height, PAPER, FILL.get(colour, INK), min(4 if colour else 1.5, width / 6)
        )
        if self.lit is None:
            return box._replace(fill=self._fill(node))
        if node == self.lit:
            return box._replace(fill=self._fill(node), rim_width=5, lit=str(node))
        return box

    def _fill(self, node: Any) -> str:
        if not self.values:
            colour = colour_of(self.graph, node)
            return _shade(FILL[colour], 0.25) if colour else PHASE_FILL.get(node, PAPER)
        if node not in self.values:
            return MIST
        share = (float(self.values[node]) - self.least) / (self.most - self.least)
        tint = str(self.graph.nodes[node].get("tint"))
        return _shade(FILL[tint], 0.45 * share) if tint in FILL else _shade(SEEN, share)

    def _name(self, node: Any) -> str:
        """A coloured square bears a letter too, for those who cannot tell the rims apart."""
        colour, name = colour_of(self.graph, node), self.names.get(node)
        match node:
            case ("burrow", _owner) if colour:
                name = word(colour)
            case ("meadow" | "track", square):
                name = node_name(square)
            case _ if name is None:
                name = word(node) if node in PHASE_FILL else node_name(node)
        return f"{name} {letter(colour)}" if colour and str(name).isdigit() else str(name)

    def _node(self, node: Any) -> list[Shape]:
        box, value = self._boxes[node], ""
        if node in self.values and (self.values[node] or not self.flows):  # a flow leaves many at 0
            value = self.value_text(self.values[node], is_roomy=box.width > 60)
        words = _inscription(box, self._name(node), value)
        if words[0].size < SMALLEST:
            words = _inscription(box, self._name(node), "")
        if words[0].size < SMALLEST and not self.flows:
            words = []
        outer = Box(box.at, box.width + 8, box.height + 8, "none", INK, 1)
        return [outer, box, *words] if node in self.finals else [box, *words]

    def _label(self, edge: Edge, with_flow: bool = False) -> str:
        facts = {} if self._is_crowded else self.graph.edges[edge]
        if is_chance(facts.get("chance")):
            words = chance_text(facts["chance"])
        elif is_drawable_number(facts.get("weight")):
            words = _number_text(facts["weight"])
        else:
            words = shortened(node_name(facts.get("rule", "")), 60)
        if with_flow and edge in self.flows:
            return f"{words}: {_flow_text(self.flows[edge])}"
        return words

    def _pen(self, edge: Edge) -> Stroke:
        kind, flow = str(self.graph.edges[edge].get("kind")), self.flows.get(edge)
        if kind in JUMPS:
            return Stroke(*JUMPS[kind][1:])
        if self.in_a_row:
            return Stroke(INK, 2.5 if flow is None else 1.5 + 7 * flow)
        if flow is None:
            return Stroke(GREY, 1 if self.graph.number_of_edges() > 3 * len(self.graph) else 1.7)
        colour = EXACT if self.values and flow else GREY
        if not self._is_crowded:
            return Stroke(colour, 1.5 + 7 * flow)
        share = flow / self._widest  # on the scale of a few arrows, all would be hairlines
        opacity = 0.15 + 0.6 * share if share > 0.01 else 0
        return Stroke(colour, 0.8 + (3.5 if self.values else 1.2) * share, opacity=opacity)

    def _line(self, edge: Edge, route: list[complex]) -> Stroke:
        line = self._pen(edge)._replace(points=tuple(route), is_curved=not self.in_a_row)
        *rest, tip = route
        if not self.graph.is_directed():
            return line
        length = (
            15 if self.in_a_row else min(7 + 1.4 * line.width, 0.6 * self._boxes[edge[1]].width)
        )
        back = cmath.rect(length, cmath.phase(rest[-1] - tip))
        head = tip, tip + back * (1 + 0.5j), tip + back * (1 - 0.5j)
        return line._replace(points=(*rest, tip + 0.8 * back), head=head)

    def _along_the_row(self, edge: Edge) -> tuple[list[complex], list[Shape]]:
        """An arrow's route and label. One that skips a node goes round below."""
        start, end = self._boxes[edge[0]], self._boxes[edge[1]]
        middle = (start.at + end.at) / 2
        detours = [other for other in self.graph.edges if self._is_blocked(other)]
        if edge in detours:
            foot, low = (
                -1j * (PILL_HEIGHT / 2 + 3),
                -1j * ((64 if self.flows else 56) + 32 * detours.index(edge)),
            )
            route = [start.at + foot, start.at + low, end.at + low, end.at + foot]
            lines, middle = [self._label(edge)], middle + low
        else:
            route = [start.at + start.width / 2 + 4, end.at - end.width / 2 - 4]
            lines = textwrap.wrap(self._label(edge), max(round(abs(route[1] - route[0]) / 7), 5))
        above = middle + (19j if self.flows else 15j)
        label: list[Shape] = [
            Label(above + 16j * n, line, 14) for n, line in enumerate(lines[::-1])
        ]
        if edge in self.flows:
            label.append(Label(middle - 18j, _flow_text(self.flows[edge]), 17, is_bold=True))
        return route, label

    def _curve(self, edge: Edge) -> tuple[list[complex], list[Shape]]:
        """An arrow's Bézier curve from rim to rim, and its label."""
        start, end, words = self._boxes[edge[0]], self._boxes[edge[1]], self._label(edge)
        width = LETTER * 17 * len(words) + 8
        if start.at == end.at:
            out = cmath.rect(1, cmath.phase(start.at - self._centre))
            if self.flows and len(self.graph) > 20:  # a large ring or track has its room inside
                out = -out
            turns = [(1.03, 0.4), (2.1, 0.45), (2.1, -0.45), (1.03, -0.4)]
            route = [start.at + out * cmath.rect(far * start.width / 2, by) for far, by in turns]
            at = _along(route)[1] + complex(out.real * (width / 2 + 3), out.imag * 15)
            paper = "none"  # a loop is too small to lie under its label
        else:
            top = start.at + (end.at - start.at) * (0.5 + 1j * self._bend(edge))
            first, last = (
                box.at + cmath.rect(0.53 * box.width, cmath.phase(top - box.at))
                for box in (start, end)
            )
            route = [first, (first + 2 * top) / 3, (last + 2 * top) / 3, last]
            at, paper = _along(route)[1], PAPER
        return route, [Box(at, width, 19, paper), Label(at, words, 17)] if words else []

    def _bend(self, edge: Edge) -> float:
        """How far an arrow swerves to its left, as a share of its length."""
        both = [self.graph.edges[way] for way in (edge, edge[::-1]) if way in self.graph.edges]
        if any(str(way.get("kind")) == "lightning" for way in both):
            return 0
        start, end = self._boxes[edge[0]], self._boxes[edge[1]]
        inward = math.copysign(1, ((self._centre - start.at) / (end.at - start.at)).imag)
        if self.flows and abs(end.at - start.at) - start.width < 16:  # too short to show a width
            return 1 if len(both) == 2 else inward
        # It keeps apart from the arrow back. But paths across the meadow are many, so they share.
        is_path = not self.graph.is_directed() or str(both[0].get("direction")) == "across"
        if len(both) == 2 and not is_path:
            return 0.2
        if self._is_blocked(edge):  # it swerves by about half a node
            return inward * min(0.45, 1.4 * end.width / abs(end.at - start.at))
        return 0

    def _is_blocked(self, edge: Edge) -> bool:
        """Whether a straight line would run through another node."""
        start, end = self._boxes[edge[0]].at, self._boxes[edge[1]].at
        for box in self._boxes.values():
            along = (box.at - start) / (end - start)  # and its imaginary part is across
            if 0.001 < along.real < 0.999 and abs(along.imag * (end - start)) < box.width / 2:
                return True
        return False


def _spread_out(graph: nx.Graph) -> dict[Any, complex]:
    """Places for a graph that is too large for a ring, or is a grid; none for any other."""
    plain = nx.Graph((a, b) for a, b in graph.edges if a != b)
    if len(plain) < len(graph) or not nx.is_connected(plain):
        return {}
    if len(graph) > MOST_IN_RING:
        return {
            n: complex(*at)
            for n, at in nx.kamada_kawai_layout(nx.Graph(graph), weight=None).items()
        }
    cells = {} if graph.is_directed() else grid_layout(plain)
    return {node: complex(column, -row) for node, (row, column) in cells.items()}


def grid_layout(graph: nx.Graph) -> dict[Any, tuple[int, int]]:
    """Each node's row and column, if the graph is a grid. A meadow may have a path more or less.

    The grid is no taller than wide. A ring in the order of its nodes stays one, whatever is added.
    """
    nodes, fits = in_order(graph), []
    if nx.is_path(graph, nodes + nodes[:1]):
        return {}
    for rows in range(2, math.isqrt(len(graph)) + 1):
        grid = nx.grid_2d_graph(rows, len(graph) // rows)
        more = graph.number_of_edges() - grid.number_of_edges()
        # On a larger graph, the search for a near miss can take half a minute.
        is_near = len(grid) == len(graph) <= MOST_SQUARES and abs(more) <= 1
        if is_near or nx.faster_could_be_isomorphic(graph, grid):
            matcher = nx.isomorphism.GraphMatcher(*((graph, grid) if more > 0 else (grid, graph)))
            for match in matcher.subgraph_monomorphisms_iter():
                cells = match if more > 0 else {node: cell for cell, node in match.items()}
                fits.append((abs(more), [cells[node] for node in nodes]))
    return dict(zip(nodes, min(fits)[1], strict=True)) if fits else {}


def _inscription(box: Box, name: str, value: str) -> list[Label]:
    """A node's name and value, as large as they fit."""
    is_round = box.width == box.height
    lines = textwrap.wrap(shortened(name, 22), 9 if is_round and not value else 13) or [""]
    lines += [value] if value else []
    longest = max(4 if value else 2, *map(len, lines))  # so that short ones look alike
    size = min(19, 0.86 * box.width / (LETTER * longest), 0.75 * box.height / len(lines))
    if is_round:  # a circle is narrow above and below its middle
        size = min(size, 0.92 * box.width / math.hypot(LETTER * longest, 1.15 * len(lines)))
    top = box.at + 0.55j * size * (len(lines) - 1)
    return [
        Label(top - 1.1j * size * n, line, size, line is value or bool(box.lit))
        for n, line in enumerate(lines)
    ]


def _along(curve: Sequence[complex]) -> list[complex]:
    """Three points of a Bézier curve, of which the second is its middle."""
    a, b, c, d = curve
    return [
        (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d
        for t in (0.3, 0.5, 0.7)
    ]


def _shade(colour: str, share: float) -> str:
    """So far on the way from white to the colour."""
    return "#" + bytes(round(255 - share * (255 - c)) for c in bytes.fromhex(colour[1:])).hex()


def corners(shapes: list[Shape]) -> tuple[complex, complex]:
    """The lower left and the upper right one, with a small margin."""
    ends: list[complex] = []
    for shape in shapes:
        if isinstance(shape, Stroke):
            route = [*shape.points, *shape.head[:1]]  # up to its tip, whatever its width
            ends += _along([*route[:3], route[-1]]) if shape.is_curved else shape.points
        else:
            size = (
                complex(shape.width, shape.height) if isinstance(shape, Box) else 0.8j * shape.size
            )
            ends += [shape.at - size / 2, shape.at + size / 2]
    xs, ys = [end.real for end in ends], [end.imag for end in ends]
    return complex(min(xs) - 8, min(ys) - 8), complex(max(xs) + 8, max(ys) + 8)


def to_svg(painting: Painting, title: str, note: str = "", least_width: int = 480) -> str:
    """The painting on white paper, with a note at its foot."""
    shapes = painting.shapes()
    low, high = corners(shapes)
    width, height = round(max(high.real - low.real, least_width)), round(high.imag - low.imag)
    corner = complex((low.real + high.real - width) / 2, high.imag)
    parts = [svg_elements(shapes, corner)]
    for words in textwrap.wrap(note, 70):
        height += 18
        parts.append(text(words, width / 2, height - 13, 13))
    paper = tag("rect", width=width, height=height, rx=10, fill=PAPER)
    return picture(paper + "".join(parts), width, height, title, painting.description())


def own_places(graph: nx.Graph) -> dict[Any, complex]:
    """The nodes' `pos`, or `x` and `y`, if all of them have one that can be drawn."""
    places = {}
    with suppress(TypeError, ValueError):  # a `pos` that is no pair
        for node, facts in graph.nodes.items():
            x, y = facts.get("pos", (facts.get("x"), facts.get("y")))
            if is_drawable_number(x) and is_drawable_number(y):
                places[node] = complex(float(x), float(y))
    return places if len(places) == len(graph) else {}


def colour_of(graph: nx.Graph, node: Any) -> str:
    """That of its flower or owner, if it has one."""
    colour = str(graph.nodes[node].get("flower") or graph.nodes[node].get("owner"))
    return colour if colour in FILL else ""


def in_order(nodes: Collection[Any]) -> list[Any]:
    """As they come, but numbers last, and from low to high."""
    numbers = sorted(node for node in nodes if isinstance(node, Real))
    return [node for node in nodes if not isinstance(node, Real)] + numbers


def node_name(node: Any) -> str:
    """A node or a chain's state, in the language on screen if it is one of the game's words."""
    if isinstance(node, Colour | Phase | Symbol):
        return word(node)
    if getattr(node, "shape", None) == ():  # one of NumPy's numbers
        node = node.item()
    is_short = isinstance(node, Fraction) and max(abs(node.numerator), node.denominator) < LARGEST
    return str(node) if isinstance(node, str) or is_short else brief(node)


def is_drawable_number(value: Any) -> bool:
    try:
        return isinstance(value, Real | Decimal) and abs(float(value)) <= LARGEST
    except (OverflowError, ValueError):
        return False


def is_chance(value: Any) -> bool:
    return is_drawable_number(value) and bool(0 <= value <= 1)


def _flow_text(flow: float) -> str:
    return guarded_percent(flow, 1 if 0 < flow < 1 else 0)


def _number_text(value: Any) -> str:
    """To three digits, or to the whole number."""
    value = float(value)
    if value and not 1e-4 <= abs(value) < 1e9:
        return f"{value:.3g}"
    digits = f"{value:.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return number(value, len(digits.partition(".")[2]))


def is_short_fraction(chance: Any) -> bool:
    return isinstance(chance, Fraction | int) and chance.denominator <= 5000


def chance_text(chance: Any) -> str:
    """An arrow's chance as it was given: 1/4, or 0.25."""
    if is_short_fraction(chance):
        return str(chance)
    if 0 < chance < 0.001:
        return "<" + number(0.001, 3)
    if 0.999 < chance < 1:
        return ">" + number(0.999, 3)
    share = float(chance)
    decimals = next((n for n in range(3) if abs(round(share, n) - share) < 1e-12), 3)
    return number(chance, decimals)
