"""The designer's controls for the meadow: its squares, their flowers, and the paths between."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import networkx as nx

from murmel.draw.words import word
from murmel.game.meadow import FEWEST_SQUARES, MOST_SQUARES, RING, checked_meadow, paths_of, ring_of
from murmel.game.names import COLOURS
from murmel.text import MurmelError, _
from murmel.widgets.panel import Text, Wiring, folded, row


class MeadowEditor(widgets.VBox):
    """Its paths can always be played on: one that is needed stays, with the reason.

    That bars no meadow, for one can add the new paths first, and then remove the old.
    """

    def __init__(self, wiring: Wiring, on_change: Callable[[], None]) -> None:
        self._wiring, self._on_change, self._paths = wiring, on_change, RING
        sizes = range(FEWEST_SQUARES, MOST_SQUARES + 1)
        self.squares = widgets.Dropdown(description=_("Meadow squares"), options=sizes)
        self._ends = [
            widgets.Dropdown(description=label, options=range(FEWEST_SQUARES), value=square)
            for label, square in ((_("From square"), 0), (_("To square"), 4))
        ]
        colours = [(word(colour), colour) for colour in COLOURS]
        self._flowers = [  # hidden ones too: a square that comes back is as it was
            widgets.Dropdown(description=_("Square {n}", n=n), options=colours, index=n % 4)
            for n in range(MOST_SQUARES)
        ]
        self._bed = row()
        order = _("Squares count clockwise. Red's burrow opens on squares 0 and 1.")
        add, remove = _("Add this path"), _("Remove this path")
        super().__init__(
            [
                row(*self._ends),
                row(wiring.button(add, self._add), wiring.button(remove, self._remove)),
                folded(_("Flowers"), self._bed, Text(order, small=True)),
            ]
        )
        wiring.watch(self._flowers, on_change)
        wiring.watch([self.squares], self._resize)

    def draft(self) -> dict[str, Any]:
        flowers = [str(flower.value) for flower in self._bed.children]
        return {"flowers": flowers, "paths": list(map(list, self._paths))}

    def show(self, draft: dict[str, Any]) -> None:
        self._lay(checked_meadow(draft["paths"]))
        for control, flower in zip(self._bed.children, draft["flowers"], strict=True):
            control.value = flower

    def _lay(self, meadow: nx.Graph) -> None:
        self._paths, squares = paths_of(meadow), len(meadow)
        self.squares.value, self._bed.children = squares, self._flowers[:squares]
        for end in self._ends:
            if len(end.options) != squares:
                chosen, end.options = end.value, range(squares)
                end.value = min(chosen, squares - 1)

    def _chosen(self) -> tuple[nx.Graph, int, int]:
        a, b = (end.value for end in self._ends)
        if a == b:
            raise MurmelError(_("A path joins two different squares. Choose another square."))
        return nx.Graph(self._paths), a, b

    def _add(self) -> None:
        meadow, a, b = self._chosen()
        if meadow.has_edge(a, b):
            return self._wiring.say(_("A path already joins squares {a} and {b}.", a=a, b=b))
        meadow.add_edge(a, b)
        self._change(meadow, _("A path now joins squares {a} and {b}.", a=a, b=b))

    def _remove(self) -> None:
        meadow, a, b = self._chosen()
        gone = _("No path joins squares {a} and {b} now.", a=a, b=b)
        if not meadow.has_edge(a, b):
            return self._wiring.say(gone)
        meadow.remove_edge(a, b)
        self._change(checked_meadow(meadow, _("This path must stay for now")), gone)

    def _resize(self) -> None:
        before, meadow = len(self._bed.children), nx.cycle_graph(self.squares.value)
        across = set(self._paths) - set(ring_of(before))
        meadow.add_edges_from(path for path in across if max(path) < len(meadow))
        self._change(meadow, _("The squares form a ring again. Paths across it stay if they can."))

    def _change(self, meadow: nx.Graph, news: str) -> None:
        self._lay(meadow)
        self._on_change()
        self._wiring.say(news)
