"""The phase graph in words and as SVG, with the condition on each arrow."""

import networkx as nx

from murmel.draw.graphs import Edge, Painting, is_chance, to_svg
from murmel.draw.words import goal
from murmel.game.graphs import phases_of
from murmel.game.names import HARVEST, MOST_APPLES, OVER, RACE, ROLL, TRADE, Phase
from murmel.game.setup import Setup
from murmel.text import N_, _

ROW = 796  # pixels from the first phase to the last
CONDITIONS = {
    (HARVEST, TRADE): N_("the tree is bare"),
    (TRADE, RACE): N_("someone has {apples} stored"),
    (TRADE, OVER): N_("{apples} stored and an empty stack"),
    (RACE, OVER): N_("someone is home with {apples} stored"),
    (ROLL, OVER): N_("someone has {apples} stored"),
}
CHANCES_NOTE = N_("Percentages: of the games that leave the phase.")


def caption(graph: nx.Graph, form: str) -> dict[Edge, float]:
    """Write each arrow's `rule` in a form such as "{rule}: {condition}", and take out the chances.

    They are given back, to be shown as flows beside it.
    """
    n, chances = graph.graph.get("apples"), {}
    is_known = isinstance(n, int) and 1 <= n <= MOST_APPLES
    apples = goal(int(n)) if is_known else _("all apples")
    for arrow, facts in graph.edges.items():
        if arrow in CONDITIONS and "rule" in facts:
            condition = _(CONDITIONS[arrow], apples=apples)
            facts["rule"] = form.format(rule=facts["rule"], condition=condition)
            if is_chance(facts.get("chance")):
                chances[arrow] = float(facts.pop("chance"))
    return chances


def phases_svg(graph: nx.DiGraph, current: Phase | None = None) -> str:
    """`current` is lit. A measured graph shows its chances."""
    graph = graph.copy()
    chances = caption(graph, "{condition}")
    painting = Painting(graph, ROW, in_a_row=True, flows=chances, lit=current)
    return to_svg(painting, _("The phases"), _(CHANCES_NOTE) if chances else "", least_width=940)


def phase_graph_svg(setup: Setup, current: Phase | None = None) -> str:
    return phases_svg(phases_of(setup.variant, setup.clean_win, setup.edition.apples), current)
