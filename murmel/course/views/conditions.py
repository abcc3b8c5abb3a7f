"""What news about a throw changes: a sieve for throws, and two events at once."""

from collections import Counter
from functools import partial

import ipywidgets as widgets

from murmel.chance.one_throw import (
    EventLike,
    ThrowEvent,
    as_event,
    distribution,
    event,
    two_way_table,
)
from murmel.chance.samples import throws_seen
from murmel.chance.trees import events_chart
from murmel.course.views.experiment import Sampling, Shown, Sizes, bars_table, sizes
from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.tables.chances import chance_text
from murmel.game.names import SYMBOLS
from murmel.game.sticks import Throw
from murmel.text import _, number
from murmel.widgets.chart import Chart
from murmel.widgets.panel import Panel, row

PIPS = distribution("pips")


def _menu(label: str, events: list[ThrowEvent], first: EventLike) -> widgets.Dropdown:
    options = [(one.name, one) for one in dict.fromkeys([*events, as_event(first)])]
    return widgets.Dropdown(description=label, options=options, value=as_event(first))


def show_kept(seen: Counter[Throw], known: ThrowEvent, exact: bool) -> Shown:
    """The sums of all throws, beside those of the throws that fit the news."""
    kept = Counter({throw: n for throw, n in seen.items() if (throw.a, throw.b) in known.throws})
    titles = _("All throws"), _("Only throws with “{event}”", event=known.name)
    panels, tables = [], ""
    laws = PIPS, distribution("pips", given=known)
    for title, throws, law in zip(titles, (seen, kept), laws, strict=True):
        counts = [sum(n for throw, n in throws.items() if throw.pips == pips) for pips in PIPS]
        shares = [n / max(throws.total(), 1) for n in counts]
        chances = list(map(law.chance, PIPS)) if exact else None
        panels.append(Bars(title, _("Pips"), list(map(str, PIPS)), shares, chances, top=0.6))
        tables += bars_table(panels[-1], list(PIPS), counts, throws.total())
    sentence = _(
        "Throws kept: {kept} of {all}. On the right, each frequency is out of the throws kept.",
        kept=number(kept.total()),
        all=number(seen.total()),
    )
    return bars_chart(_("Frequency"), *panels), sentence, tables


def sieve(keep: EventLike = "claw", throws: Sizes = (32, 20_000)) -> Sampling:
    news = _menu(_("Keep only"), [event(str(symbol)) for symbol in SYMBOLS], keep)
    runs = {
        _("Throw {n} times", n=number(n)): partial(throws_seen, n) for n in sizes(throws, "throws")
    }
    return Sampling(runs, lambda seen, exact: show_kept(seen, news.value, exact), [news])


class TwoEvents(Panel):
    """Two events as a two-way table and as a tree, which can be turned round."""

    def __init__(self, first: EventLike = "claw", second: EventLike = "doublet") -> None:
        super().__init__()
        events = [event(str(name)) for name in (*SYMBOLS, "doublet", "even")]
        events += [event(at_least=4), *map(event, PIPS), as_event(first), as_event(second)]
        self._first = _menu(_("First event"), events, first)
        self._second = _menu(_("Second event"), events, second)
        self._table, self._chart = widgets.HTML(), Chart()
        self._watch([self._first, self._second], self._draw)
        swap = self._button(_("Swap them"), self._swap)
        self._lay_out(row(self._first, self._second, swap), row(self._chart, self._table))
        self._draw()

    def _swap(self) -> None:
        self._first.value, self._second.value = self._second.value, self._first.value

    def _draw(self) -> None:
        first, second = self._first.value, self._second.value
        name = _("{one} given {other}", one=second.name, other=first.name)
        sentence = f"P({name}) {chance_text(second.given(first), len(first.throws))}."
        self._chart.show(events_chart(first, second), sentence)
        self._table.value = two_way_table(first, second)._repr_html_()
