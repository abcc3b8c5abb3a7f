"""The meadow as a graph: which ones can be played on (E1), and the form that an edition keeps."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import networkx as nx

from murmel.game.names import COLOURS, Colour
from murmel.text import MurmelError, _, brief, listing, number, pick, whole_number

FEWEST_SQUARES, MOST_SQUARES = 8, 12
Paths = tuple[tuple[int, int], ...]  # sorted, each with its lower square first

# Our reconstruction: no source that we found gives the flowers.
FLOWERS = ("yellow", "green", "green", "blue", "blue", "red", "red", "yellow")


class ShowsItself:
    """What makes a networkx graph show as a picture in a notebook."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_png_(self: Any) -> Any:
        from murmel.draw.charts.graph import draw_graph, is_drawable

        return draw_graph(self)._repr_png_() if is_drawable(self) else None  # type: ignore


class Meadow(ShowsItself, nx.Graph):
    """A plain networkx Graph, but that it shows itself in a notebook."""


def read_only(meadow: nx.Graph) -> nx.Graph:
    """A path that was added to an edition's own meadow would be lost unseen."""
    changes = (name for name in dir(meadow) if name.startswith(("add_", "remove_", "clear")))
    vars(meadow).update(dict.fromkeys(changes, _refuse_change))
    return meadow


def _refuse_change(*_given: object, **_named: object) -> None:
    raise MurmelError(
        _(
            "An edition never changes. Take {copy}, change that, and play on {new}.",
            copy="meadow = edition.meadow.copy()",
            new="murmel.Edition(meadow=meadow)",
        )
    )


def paths_of(meadow: nx.Graph) -> Paths:
    return tuple(sorted((int(min(ends)), int(max(ends))) for ends in meadow.edges))


def graph_of(paths: Paths) -> nx.Graph:
    meadow = nx.empty_graph(1 + max(map(max, paths)))  # so that the squares come in their order
    meadow.add_edges_from(paths)
    return meadow


def ring_of(squares: int) -> Paths:
    return paths_of(nx.cycle_graph(squares))


RING = ring_of(len(FLOWERS))


def checked_meadow(given: object, key: str = "meadow") -> nx.Graph:
    """A networkx graph, or a list of paths as a graph. Errors begin with the `key`."""
    try:
        meadow = _numbered(given) if isinstance(given, nx.Graph) else _listed(given)
        _check_paths(meadow)
    except MurmelError as error:
        raise MurmelError(_("{place}: {problem}", place=key, problem=error)) from None
    return meadow


def _numbered(meadow: nx.Graph) -> nx.Graph:
    if meadow.is_directed() or meadow.is_multigraph():
        raise MurmelError(
            _(
                "Two squares have one path or none, and it leads both ways. Use {plain}, or start "
                "from the usual meadow, {usual}.",
                plain="nx.Graph(graph)",
                usual="murmel.Edition().meadow.copy()",
            )
        )
    if not FEWEST_SQUARES <= len(meadow) <= MOST_SQUARES:
        raise MurmelError(
            _(
                "The number of squares is {n}. Use {fewest} to {most}.",
                n=number(len(meadow)),
                fewest=FEWEST_SQUARES,
                most=MOST_SQUARES,
            )
        )
    for square in meadow:
        if not isinstance(square, Integral) or not 0 <= int(square) < len(meadow):
            raise MurmelError(
                _(
                    "One square is called {name}, but they must be the numbers 0 to {last}. "
                    "Relabel them with {call}.",
                    name=brief(square),
                    last=len(meadow) - 1,
                    call="nx.convert_node_labels_to_integers(graph)",
                )
            )
    return meadow


def _listed(paths: object) -> nx.Graph:
    if not isinstance(paths, list | tuple) or not paths:
        raise MurmelError(
            _("Use a networkx Graph, or a list of paths such as [[0, 1], [1, 2], …].")
        )
    pairs = []
    for path in paths:
        place = _("The path {path}", path=brief(path))
        if not isinstance(path, list | tuple) or len(path) != 2:
            raise MurmelError(_("{path} does not name two squares, as [0, 4] does.", path=place))
        start, end = (whole_number(square, 0, MOST_SQUARES - 1, place) for square in path)
        pairs.append((start, end))
    meadow = graph_of(tuple(pairs))
    if len(meadow) < FEWEST_SQUARES:
        raise MurmelError(
            _(
                "No path leads to square {n}. List every path of the meadow, not just new ones.",
                n=len(meadow),
            )
        )
    if not meadow[0]:
        raise MurmelError(_("No path leads to square 0. Count the squares from 0, or add a path."))
    return meadow


def _check_paths(meadow: nx.Graph) -> None:
    for square in nx.nodes_with_selfloops(meadow):
        raise MurmelError(_("Square {n} has a path to itself. Remove that path.", n=square))
    for square in sorted(meadow):
        if meadow.degree[square] < 2:
            raise MurmelError(
                _(
                    "Square {n} needs at least two paths, since a marmot never walks straight "
                    "back. Add a path from it to another square.",
                    n=square,
                )
            )
    if cut_off := set(meadow) - nx.node_connected_component(meadow, 0):
        raise MurmelError(
            _(
                "No way leads from square 0 to square {n}. Add a path between the two.",
                n=min(cut_off),
            )
        )


def checked_flowers(given: Sequence[str], meadow: nx.Graph) -> tuple[Colour, ...]:
    """Those given; or else each square's own `flower`, with ours on a meadow of the usual size."""
    if given is FLOWERS:  # none were given
        usual = dict(enumerate(FLOWERS)) if len(meadow) == len(FLOWERS) else {}
        planted = usual | nx.get_node_attributes(meadow, "flower")
        given = [planted[square] for square in sorted(planted)]
        bare = min(set(meadow) - set(planted), default=None)
    else:
        is_short = isinstance(given, list | tuple) and len(given) < len(meadow)
        bare = len(given) if is_short else None
    if not isinstance(given, list | tuple) or len(given) != len(meadow):
        said = [
            "" if bare is None else _("Square {n} has no flower.", n=bare),
            _(
                "Give a list of {n} colours, one for each meadow square, such as {example}.",
                n=len(meadow),
                example=str([str(COLOURS[n % 4]) for n in range(len(meadow))]).replace("'", '"'),
            ),
        ]
        raise MurmelError(_("{place}: {problem}", place="flowers", problem=" ".join(said).strip()))
    flowers = tuple(pick(flower, COLOURS, "flowers") for flower in given)
    if missing := [colour for colour in COLOURS if colour not in flowers]:
        raise MurmelError(
            _(
                "flowers: there is no {colours}, so the tree could never be bare. "
                "Use every colour at least once.",
                colours=listing(map(repr, missing), "or"),
            )
        )
    return flowers
