"""Any networkx graph as a picture: the board in its own shape, the phases, a chain."""

import cmath
import math
import textwrap
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch
from matplotlib.path import Path
from matplotlib.ticker import FuncFormatter
from matplotlib.transforms import Affine2D, ScaledTranslation

from murmel.chance.exact import is_number
from murmel.draw.board.phase_graph import CONDITIONS
from murmel.draw.charts.drawing import tick_text
from murmel.draw.charts.figures import checked_axes, new_figure, settings, short, styled
from murmel.draw.palette import EXACT, FILL, GREY, INK, MIST, PAPER, PHASE_FILL
from murmel.draw.tables.chains import chance_text
from murmel.draw.words import is_note_given, letter, word
from murmel.text import N_, MurmelError, _, brief, guarded_percent, number

Numbers = Mapping[Any, float]
Places = Mapping[Any, np.ndarray]

MOST_NODES, MOST_EDGES = 500, 2000
MOST_LABELS = 16  # of edges; more would hide each other
SHADES = LinearSegmentedColormap.from_list("shades", [PAPER, "#4f97d6"])  # black text stays clear
#: By an edge's kind: its name in the legend, and how it is drawn.
JUMPS: dict[str, tuple[str, dict[str, Any]]] = {
    "lightning": (N_("Lightning"), {"edge_color": "#d9a400", "style": ":", "width": 0.9}),
    "race": (N_("To the race"), {"edge_color": "#1b56b3", "style": "-", "width": 2}),
    "home": (N_("Home"), {"edge_color": EXACT, "style": "--", "width": 2}),
}


def draw_graph(graph: nx.Graph, values: Any = None, ax: Axes | None = None) -> Figure:
    """Draw a networkx graph, and give the matplotlib Figure.

    graph: up to 500 nodes and 2,000 edges. Nodes stand at their `x` and `y`, or their `pos`, if all
        have one. Up to 16 edges are labelled with their `chance`, `rule` or `weight`.
    values: a number for each node, as a dict or a pandas Series, which shades it. A node without
        one is grey.
    ax: matplotlib axes to draw on.

    >>> import murmel, networkx as nx
    >>> board = murmel.board_graph()
    >>> murmel.draw_graph(board, nx.shortest_path_length(board, ("burrow", "red")))
    The board
    """
    if not isinstance(graph, nx.Graph) or not is_drawable(graph):
        raise MurmelError(
            _(
                "graph: give a networkx graph, such as board_graph() or chain.graph, with 1 to "
                "{nodes} nodes and at most {edges} edges.",
                nodes=number(MOST_NODES),
                edges=number(MOST_EDGES),
            )
        )
    numbers, places = _read_values(graph, values), _places(graph)
    if ax is None:
        return _on_a_new_figure(graph, numbers, places)
    with settings({"text.parse_math": False}):
        return _draw(graph, numbers, places, checked_axes(ax))


@styled
def _on_a_new_figure(graph: nx.Graph, numbers: Numbers, places: Places) -> Figure:
    side = 6.4 if len(graph) > 8 else 5
    figure = new_figure(*(9.4, 2.8) if _is_flat(graph, places) else (6.6 + bool(numbers), side))
    size = _("Nodes: {nodes}. Edges: {edges}", nodes=len(graph), edges=graph.number_of_edges())
    figure.set_layout_engine("none")  # the nodes' sizes depend on the room, so that must stay
    foot = 0.12 if any(kind == "home" for *_ends, kind in graph.edges(data="kind")) else 0.06
    top = 1 - 0.45 / figure.get_figheight()
    axes = figure.add_axes((0.01, foot, 0.98, top - foot), title=short(str(graph.name), 50) or size)
    return _draw(graph, numbers, places, axes)


def is_drawable(graph: nx.Graph) -> bool:
    return 0 < len(graph) <= MOST_NODES and graph.number_of_edges() <= MOST_EDGES


def _read_values(graph: nx.Graph, values: Any) -> Numbers:
    try:
        given = {} if values is None else dict(values)  # a Series too, and networkx's views
    except (TypeError, ValueError):
        given = {...: None}
    for node, value in given.items():
        if node not in graph or not (is_number(value) and math.isfinite(value)):
            example = f"{{{brief(next(iter(graph)))}: 0.5}}"
            wrong = brief(values) if node is ... else f"{brief(node)}: {brief(value)}"
            raise MurmelError(
                _(
                    "values: give a number for each node, as in {example}. This does not fit: "
                    "{given}.",
                    example=example,
                    given=wrong,
                )
            )
    return {node: float(value) for node, value in given.items()}


def _places(graph: nx.Graph) -> Places:
    own = {n: f.get("pos", (f.get("x"), f.get("y"))) for n, f in graph.nodes.items()}
    if all(np.shape(place) == (2,) and all(map(is_number, place)) for place in own.values()):
        return {node: np.array(place, float) for node, place in own.items()}
    if _is_short_and_forward(graph):
        return {node: np.array([x, 0.0]) for x, node in enumerate(nx.topological_sort(graph))}
    if len(graph) > 30 and nx.is_connected(plain := nx.Graph(graph)):
        return nx.kamada_kawai_layout(plain, weight=None)
    order = [*(n for n in graph if not is_number(n)), *sorted(filter(is_number, graph))]
    turns = {node: math.tau * n / len(order) for n, node in enumerate(order)}
    return {node: np.array([-math.cos(turn), math.sin(turn)]) for node, turn in turns.items()}


def _is_short_and_forward(graph: nx.Graph) -> bool:
    return len(graph) <= 6 and graph.is_directed() and nx.is_directed_acyclic_graph(graph)


def _is_flat(graph: nx.Graph, places: Places) -> bool:
    return (
        len(graph) > 1 and _is_short_and_forward(graph) and not any(y for _x, y in places.values())
    )


def _draw(graph: nx.Graph, numbers: Numbers, places: Places, axes: Axes) -> Figure:
    points, is_flat = np.array([places[node] for node in graph]), _is_flat(graph, places)
    low, high, box = points.min(axis=0), points.max(axis=0), axes.get_window_extent()
    reach, loops = max(high - low) or 1, bool(nx.number_of_selfloops(graph))
    room = (box.width if is_flat else min(box.size)) * 72 / axes.figure.dpi / (1.2 + 0.3 * loops)
    # Each node is as wide, in points, as its nearest neighbour allows.
    gaps = np.linalg.norm(points[:, None] - points, axis=2) + np.eye(len(points)) * reach
    widths = np.clip(0.72 * room * gaps.min(axis=1) / reach, 3, 62 if len(graph) < 7 else 48)
    margin = reach * (0.04 + max(widths) / room * (1.1 if loops else 0.5))
    across, up = np.maximum(margin, (0.5 * reach - (high - low)) / 2)  # bent arrows need room too
    axes.set(xlim=(low[0] - across, high[0] + across), ylim=(low[1] - up, high[1] + up))
    axes.set(ylim=(-0.7, 0.45)) if is_flat else axes.set_aspect("equal")
    axes.set_autoscale_on(False)
    axes.set_axis_off()
    _draw_nodes(graph, numbers, points, widths, axes)
    _draw_edges(graph, places, widths, axes)
    for node, place, width in zip(graph, points, widths, strict=True):
        if graph.has_edge(node, node):
            _draw_loop(axes, place, place - (low + high) / 2, width / 2, _told(graph, node, node))
    if any(_colour(graph, node) for node in graph):
        note = (
            _("Rims show flowers and owners.")
            if is_note_given()
            else _("Rims show flowers and owners. The default board is our reconstruction.")
        )
        axes.text(0.5, 0, note, transform=axes.transAxes, ha="center", va="top", size=11, c=GREY)
    return axes.figure.figure  # type: ignore[return-value]


def _draw_nodes(graph: nx.Graph, numbers: Numbers, points: Any, widths: Any, axes: Axes) -> None:
    least, most = min([0, *numbers.values()]), max([0, *numbers.values()])
    shade = ScalarMappable(Normalize(least, most if most > least else 1), SHADES)
    are_chances = not least and abs(sum(numbers.values()) - 1) < 1e-6

    def written(value: float, _place: object = None) -> str:
        if are_chances:
            return guarded_percent(value, 1 if most < 0.2 else 0)
        return tick_text(value if abs(value) >= 1000 and value % 1 == 0 else float(f"{value:.3g}"))

    for node, (x, y), width in zip(graph, points, widths, strict=True):
        rim, lines = FILL.get(_colour(graph, node), INK), _label(graph, node, bool(numbers))
        fill: Any = PHASE_FILL.get(node, PAPER) if rim == INK else 0.75 + np.array(to_rgb(rim)) / 4
        if numbers:
            fill = shade.to_rgba(numbers[node]) if node in numbers else MIST  # type: ignore
            lines += [written(numbers[node])] if node in numbers else []
        thick = min(1 if rim == INK else 3, width / 6)
        axes.plot(x, y, "o", ms=width, mfc=fill, mec=rim, mew=thick, zorder=2)
        if (size := min(13, 1.4 * width / max(map(len, lines)), 0.62 * width / len(lines))) >= 6:
            axes.text(x, y, "\n".join(lines), ha="center", va="center", size=size, linespacing=1)
    if numbers:
        axes.figure.colorbar(
            shade, ax=axes, shrink=0.6, fraction=0.1, pad=0.02, format=FuncFormatter(written)
        )


def _colour(graph: nx.Graph, node: Any) -> str:
    colour = str(graph.nodes[node].get("flower") or graph.nodes[node].get("owner"))
    return colour if colour in FILL else ""


def _label(graph: nx.Graph, node: Any, has_value: bool) -> list[str]:
    """A square of the board bears its number, and the letter of its flower or owner."""
    colour = _colour(graph, node)
    match node:
        case ("burrow", _owner) if colour:
            return [word(colour)]
        case ("meadow" | "track", square):
            return [f"{square} {letter(colour)}" if colour else str(square)]
    name = word(node) if node in PHASE_FILL else node if isinstance(node, str) else brief(node)
    return textwrap.wrap(short(name, 24), 12 if has_value else 9) or [" "]


def _draw_edges(graph: nx.Graph, places: Places, widths: Any, axes: Axes) -> None:
    simple: Any = nx.DiGraph(graph) if graph.is_directed() else nx.Graph(graph)
    kinds = {(a, b): str(kind) for a, b, kind in simple.edges(data="kind") if a != b}
    groups, is_flat = defaultdict(list), _is_flat(graph, places)
    xs = [x for x, _y in places.values()]
    for (start, end), kind in kinds.items():
        # An arrow keeps apart from the one that leads back, and a long one goes round the nodes.
        bend = 0.2 * ((end, start) in kinds and "lightning" not in (kind, kinds[end, start]))
        left, right = sorted((places[start][0], places[end][0]))
        if is_flat and any(left < x < right for x in xs):
            bend = 0.22 * (max(xs) - min(xs)) / (right - left)
        groups[kind if kind in JUMPS else "", bend].append((start, end))
    plain = {"edge_color": GREY, "width": 0.7 if len(kinds) > 3 * len(graph) else 1.3}
    head = float(np.clip(np.quantile(widths, 0.95) / 2.5, 7, 14))
    for (kind, bend), edges in groups.items():
        shape = {"ax": axes, "node_size": widths**2, "connectionstyle": f"arc3,rad={bend}"}
        look = JUMPS[kind][1] if kind else plain
        nx.draw_networkx_edges(simple, places, edges, arrows=True, arrowsize=head, **shape, **look)
        if labels := {edge: text for edge in edges if (text := _told(graph, *edge))}:
            nx.draw_networkx_edge_labels(
                simple, places, labels, font_size=11, rotate=False, **shape
            )
    jumps = [jump for kind, jump in JUMPS.items() if kind in kinds.values()]
    if keys := [Line2D([], [], c=k["edge_color"], ls=k["style"], label=_(n)) for n, k in jumps]:
        axes.legend(handles=keys, loc="upper center", bbox_to_anchor=(0.5, -0.03), ncols=3)


def _draw_loop(axes: Axes, place: Any, outward: Any, radius: float, words: str) -> None:
    """networkx would draw it under the node. Points are complex numbers, from the node's middle."""
    out = radius * cmath.rect(1, cmath.phase(complex(*outward)) if outward.any() else math.pi / 2)
    turns = [(1.03, -0.45), (2.1, -0.5), (2.1, 0.5), (1.03, 0.45)]
    corners = [(p.real, p.imag) for p in (out * cmath.rect(*turn) for turn in turns)]
    moved = ScaledTranslation(place[0], place[1], axes.transData)  # type: ignore[arg-type]
    in_points = Affine2D().scale(1 / 72) + axes.figure.dpi_scale_trans + moved
    path = Path(corners, [Path.MOVETO, *[Path.CURVE4] * 3])
    look: Any = {"arrowstyle": "-|>", "mutation_scale": 11, "color": GREY, "clip_on": False}
    axes.add_artist(FancyArrowPatch(path=path, transform=in_points, **look))
    far = out * (1.7 + (5 + 3.5 * len(words)) / radius)
    axes.text(far.real, far.imag, words, transform=in_points, ha="center", va="center", size=12)


def _told(graph: nx.Graph, start: Any, end: Any) -> str:
    """An edge's label, if there is room for labels."""
    facts = graph.get_edge_data(start, end) if graph.number_of_edges() <= MOST_LABELS else {}
    for name, written in (("chance", chance_text), ("weight", lambda x: tick_text(float(x)))):
        if is_number(facts.get(name)):
            return written(facts[name])
    if "rule" in facts and (start, end) in CONDITIONS:
        return textwrap.fill(f"{facts['rule']}: {_(CONDITIONS[start, end])}", 13)
    return short(str(facts.get("rule", "")), 24)
