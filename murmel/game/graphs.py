"""The board and the phases as graphs for users: theirs to change, in values that files can hold."""

import networkx as nx

from murmel.game.board import Graph
from murmel.game.edition import EditionLike, as_edition
from murmel.game.names import COLOURS
from murmel.game.switches import check_switch
from murmel.text import _


def board_graph(edition: EditionLike = None, jumps: bool = False) -> nx.DiGraph:
    """The board as a networkx DiGraph of your own, which `nx.write_graphml` can save.

    edition: an `Edition`, the path of its file, or None for our reconstruction.
    jumps: True adds the ways that are no steps, which join the meadow to the track. Their `kind`
        is "lightning" (from every meadow square to every burrow), "race" (from a burrow to its
        square of the track) or "home" (back again).

    Nodes are ("meadow", n), ("burrow", colour) and ("track", n). Each has its `kind`, `x` and `y`,
    and some have a `flower` or an `owner`. An edge of the `kind` "step" has a `direction`:
    "clockwise" to the next number, "anticlockwise" back, or else "across".

    >>> import murmel, networkx as nx
    >>> board = murmel.board_graph(jumps=True)
    >>> board.nodes["meadow", 3]["flower"], nx.is_strongly_connected(board)
    ('blue', True)
    >>> nx.shortest_path(board, ("meadow", 3), ("track", 1))
    [('meadow', 3), ('burrow', 'red'), ('track', 0), ('track', 1)]
    """
    note = _("The default board is our reconstruction, not the publisher's.")
    board, graph = as_edition(edition).board, Graph(name=_("The board"), note=note)
    plain = {(kind, at): (kind, str(at) if kind == "burrow" else at) for kind, at in board.graph}
    for node, facts in board.graph.nodes.items():
        colours = {name: str(facts[name]) for name in ("flower", "owner") if facts[name]}
        graph.add_node(plain[node], kind=node[0], x=facts["pos"][0], y=facts["pos"][1], **colours)
    for start, end, direction in board.graph.edges(data="direction"):
        graph.add_edge(plain[start], plain[end], kind="step", direction=direction)
    for colour in COLOURS if check_switch(jumps, "jumps") else ():
        burrow, square = ("burrow", str(colour)), ("track", board.routes[colour.seat][0])
        meadow = (("meadow", n) for n in range(len(board.flowers)))
        graph.add_edges_from(((node, burrow) for node in meadow), kind="lightning")
        graph.add_edge(burrow, square, kind="race")
        graph.add_edge(square, burrow, kind="home")
    return graph


def phases_of(variant: str, clean_win: bool, apples: int | None) -> nx.DiGraph:
    """The phases, with the `rule` that leads along each edge. `apples` is for the captions."""
    graph = Graph(name=_("The phases"), **({"apples": apples} if apples else {}))
    if variant == "magic_apple":
        graph.add_edge("roll", "over", rule="A7")
        return graph
    graph.add_edge("harvest", "trade", rule="H4")
    graph.add_edge("trade", "race", rule="T9")
    graph.add_edge("race", "over", rule="R6")
    if clean_win:
        graph.add_edge("trade", "over", rule="T9")
    return graph
