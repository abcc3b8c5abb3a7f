"""The phase graph as SVG, with the condition on each arrow."""

from collections.abc import Mapping

from murmel.draw.graphs import Painting, to_svg
from murmel.game.graphs import phase_graph
from murmel.game.names import HARVEST, OVER, RACE, ROLL, TRADE, Phase
from murmel.game.setup import Setup
from murmel.text import N_, _

ROW = 796  # pixels from the first phase to the last
CONDITIONS = {
    (HARVEST, TRADE): N_("the tree is bare"),
    (TRADE, RACE): N_("someone has four apples stored"),
    (TRADE, OVER): N_("four stored and an empty stack"),
    (RACE, OVER): N_("someone is home with four stored"),
    (ROLL, OVER): N_("someone has four apples stored"),
}


def phase_graph_svg(
    setup: Setup,
    current: Phase | None = None,
    flows: Mapping[tuple[Phase, Phase], float] | None = None,
) -> str:
    """`current` is lit; `flows` gives the share of games that took each arrow."""
    graph = phase_graph(**setup.arguments)
    for arrow, facts in graph.edges.items():
        facts["rule"] = _(CONDITIONS[arrow])
    shares = {} if flows is None else {arrow: flows.get(arrow, 0.0) for arrow in graph.edges}
    painting = Painting(graph, ROW, in_a_row=True, flows=shares, lit=current)
    return to_svg(painting, _("The phases"), least_width=940)
