"""Trees, two-way tables, Venn diagrams and the graphs of chains, as parts of a lesson."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import ipywidgets as widgets

from murmel.chance import diagrams
from murmel.chance.lengths import wand_wait
from murmel.chance.one_throw import EventLike, as_event, distribution, event
from murmel.draw.tables.chances import chance_text, fraction_text
from murmel.game.names import SYMBOLS
from murmel.game.position import TRIES
from murmel.text import _
from murmel.widgets.chart import Sizes, captioned, sizes
from murmel.widgets.panel import Panel, folded, row

sketch_tree = diagrams.SKETCHES["tree_diagram"]


def picture(drawn: Any) -> widgets.HTML:
    """A diagram's sketch, or a two-way table."""
    return widgets.HTML(captioned(drawn._repr_html_(), "", ""))


def _as_view(draw: Callable[..., Any]) -> Callable[..., Panel]:
    return wraps(draw)(lambda *arguments, **named: Panel(picture(draw(*arguments, **named))))


tree_diagram = _as_view(sketch_tree)
two_way_table = _as_view(diagrams.two_way_table)
venn_diagram = _as_view(diagrams.SKETCHES["venn_diagram"])


class TreeOfTries(Panel):
    """A button for each number of tries at the wand."""

    def __init__(self, tries: list[int]) -> None:
        super().__init__()
        self._tree = widgets.HTML().add_class("murmel-text")
        buttons = [
            self._button(_("Tree for {n} tries", n=n), partial(self._draw, n)) for n in tries
        ]
        self._lay_out(row(*buttons), self._tree)

    def _draw(self, n: int) -> None:
        sentence = _(
            "Together, the paths that end in a wand have the chance 1 − {none} {chance}.",
            none=fraction_text(wand_wait().more_than(n)),
            chance=chance_text(wand_wait().at_most(n)),
        )
        drawn = sketch_tree("wand", tries=n, mark="wand")
        self._tree.value = captioned(drawn._repr_html_(), sentence, "")


def tree(tries: Sizes = (2, TRIES)) -> Panel:
    return TreeOfTries(sizes(tries, "tries", 6))


class TwoEvents(Panel):
    """Two events as a two-way table and as a tree, which can be turned round."""

    def __init__(self, first: EventLike = "claw", second: EventLike = "doublet") -> None:
        super().__init__()
        given: list[Any] = [*SYMBOLS, "doublet", "even", event(at_least=4), *distribution()]
        events = dict.fromkeys(map(as_event, [*given, first, second]))
        menu = partial(widgets.Dropdown, options=[(one.name, one) for one in events])
        self._first = menu(description=_("First event"), value=as_event(first))
        self._second = menu(description=_("Second event"), value=as_event(second))
        self._table, self._tree = widgets.HTML(), widgets.HTML().add_class("murmel-text")
        self._watch([self._first, self._second], self._draw)
        swap = self._button(_("Swap them"), self._swap)
        self._lay_out(row(self._first, self._second, swap), row(self._tree, self._table))
        self._draw()

    def _swap(self) -> None:
        self._first.value, self._second.value = self._second.value, self._first.value

    def _draw(self) -> None:
        first, second = self._first.value, self._second.value
        name = _("{one} given {other}", one=second.name, other=first.name)
        sentence = f"P({name}) {chance_text(second.given(first), len(first.throws))}."
        self._tree.value = captioned(sketch_tree(first, second)._repr_html_(), sentence, "")
        self._table.value = diagrams.two_way_table(first, second)._repr_html_()


def chain(of: Any = "turns", shut: bool = False) -> Panel:
    """The long run is left for the pupil to find. A graph that gives away a guess can be `shut`."""
    from murmel.widgets.chain_explorer import ChainExplorer  # it brings NumPy

    explorer = ChainExplorer(of, long_run=False)
    return Panel(folded(_("Open the graph"), explorer)) if shut else explorer
