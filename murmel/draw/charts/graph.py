"""Any networkx graph as a picture: the board in its own shape, the phases, a chain."""

from collections.abc import Mapping
from typing import Any

import networkx as nx
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter
from matplotlib.transforms import Affine2D

from murmel.draw import graphs
from murmel.draw.board.phase_graph import CHANCES_NOTE, caption
from murmel.draw.charts.figures import checked_axes, new_figure, settings, short, styled
from murmel.draw.charts.shapes import POINTS, add_shape
from murmel.draw.palette import GREY, PAPER, SEEN
from murmel.draw.words import is_note_given
from murmel.text import MurmelError, _, brief, number

MOST_NODES, MOST_EDGES = 500, 2000
SHADES = LinearSegmentedColormap.from_list("shades", [PAPER, SEEN])


def draw_graph(graph: nx.Graph, values: Any = None, ax: Axes | None = None) -> Figure:
    """Draw a networkx graph, and give the matplotlib Figure.

    graph: up to 500 nodes and 2,000 edges. Nodes stand at their `x` and `y`, or their `pos`, if all
        have one. Up to 16 edges are labelled with their `chance`, `rule` or `weight`; those of a
        measured `phase_graph` with both rule and chance.
    values: a number for each node, as a dict or a pandas Series, which shades it. A node without
        one is grey. Numbers may be up to 1e100 in size.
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
    numbers = _read_values(graph, values)
    graph = nx.DiGraph(graph) if graph.is_directed() else nx.Graph(graph)  # a copy, of single edges
    if ax is None:
        return _on_a_new_figure(graph, numbers)
    with settings({"text.parse_math": False}):
        return _draw(graph, numbers, checked_axes(ax))


def is_drawable(graph: nx.Graph) -> bool:
    return 0 < len(graph) <= MOST_NODES and graph.number_of_edges() <= MOST_EDGES


def _read_values(graph: nx.Graph, values: Any) -> dict[Any, float]:
    try:
        given = {} if values is None else dict(values)  # a Series too, and networkx's views
    except (TypeError, ValueError):
        given = {...: None}
    for node, value in given.items():
        if node not in graph or not graphs.is_drawable_number(value):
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


def _is_a_row(graph: nx.Graph) -> bool:
    is_short = 1 < len(graph) <= 6 and not graphs.own_places(graph)
    return is_short and nx.is_directed_acyclic_graph(graph)


def _jumps(graph: nx.Graph) -> list[Any]:
    kinds = {str(kind) for *_ends, kind in graph.edges(data="kind")}
    return [jump for kind, jump in graphs.JUMPS.items() if kind in kinds]


@styled
def _on_a_new_figure(graph: nx.Graph, numbers: Mapping[Any, float]) -> Figure:
    width, height = (9.8, 2.9) if _is_a_row(graph) else (6.6, 6.4 if len(graph) > 8 else 5)
    figure = new_figure(width + 1 if numbers else width, height)
    figure.set_layout_engine("none")  # the letters' size depends on the room, so that must stay
    size = _("Nodes: {nodes}. Edges: {edges}", nodes=len(graph), edges=graph.number_of_edges())
    foot, top = 0.12 if _jumps(graph) else max(0.06, 0.3 / height), 1 - 0.45 / height
    axes = figure.add_axes((0.01, foot, 0.98, top - foot), title=short(str(graph.name), 50) or size)
    return _draw(graph, numbers, axes)


def _draw(graph: nx.Graph, numbers: Mapping[Any, float], axes: Axes) -> Figure:
    bar = None
    if numbers:  # first, for it takes some of the room
        shades = ScalarMappable(None, SHADES)
        bar = axes.figure.colorbar(
            shades, ax=axes, shrink=0.6, fraction=0.13, pad=0.02, panchor=False
        )
    room, pixels_per_dot = axes.get_window_extent(), 72 / POINTS / axes.figure.dpi
    across, up = room.width * pixels_per_dot, room.height * pixels_per_dot
    in_a_row = _is_a_row(graph)
    few_or_many = min(0.35 + 0.06 * len(graph), 0.84)  # few nodes are large, and have labels too
    size, chances = few_or_many * min(across, up), {}
    if in_a_row:  # on small axes it shrinks as a whole, and has no room for sentences
        is_roomy = across > 640
        size = max(0.68 * across, 640 if is_roomy else 520)
        chances = caption(graph, "{rule}: {condition}" if is_roomy else "{rule}")
    painting = graphs.Painting(graph, size, in_a_row=in_a_row, values=numbers, flows=chances)
    if bar:
        shades.set_clim(painting.least, painting.most)
        bar.formatter = FuncFormatter(lambda value, _place: painting.value_text(value))
    shapes = painting.shapes()
    low, high = graphs.corners(shapes)
    zoom = min(across / (high - low).real, 0.96 * up / (high - low).imag, 1.2)
    middle, scale = (low + high) / 2 / painting.scale, 2 * zoom * painting.scale
    axes.set_xlim(middle.real - across / scale, middle.real + across / scale)
    axes.set_ylim(middle.imag - up / scale, middle.imag + up / scale)
    axes.set_aspect("equal")
    axes.set_axis_off()
    # The axes keep the nodes' own places, so that users can add to the picture there.
    pixels = Affine2D().scale(1 / painting.scale) + axes.transData
    for shape in shapes:
        add_shape(axes, shape, POINTS * zoom, transform=pixels)

    note = _(CHANCES_NOTE) if chances else ""
    if any(graphs.colour_of(graph, node) for node in graph):
        note = (
            _("Rims show flowers and owners.")
            if is_note_given()
            else _("Rims show flowers and owners. The default board is our reconstruction.")
        )
    if note:
        fitting = min(11, POINTS * across / (graphs.LETTER * len(note)))
        axes.text(
            0.5, 0, note, transform=axes.transAxes, ha="center", va="top", size=fitting, c=GREY
        )
    if jumps := _jumps(graph):
        keys = [Line2D([], [], c=c, dashes=dashes, label=_(name)) for name, c, _w, dashes in jumps]
        axes.legend(handles=keys, loc="upper center", bbox_to_anchor=(0.5, -0.03), ncols=3)
    return axes.figure.figure  # type: ignore[return-value]
