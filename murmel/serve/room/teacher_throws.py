"""The part of the teacher's view in which the class's histogram grows."""

from collections.abc import Callable
from functools import partial

import ipywidgets as widgets

from murmel.chance.fit.models import LABELS, model_of, outcome_label
from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.tables import html_table
from murmel.game.edition import DEFAULT_EDITION
from murmel.serve.room.class_file import ClassFile, Round
from murmel.serve.room.live import Menu
from murmel.serve.room.pooling import pooled_throws, pools
from murmel.tallies.exporting import to_csv, to_xlsx
from murmel.tallies.throws import Throws
from murmel.text import MurmelError, _, listing, ngettext, number
from murmel.widgets.chart import Chart
from murmel.widgets.class_data.results import Results
from murmel.widgets.panel import Text, Wiring, row, set_visible

MODELS = ("sum", "both", "stick", "a", "b", "die", "dice-sum")


class ThrowsPart(widgets.VBox):
    """`on_turn` is called when it turns to another round."""

    def __init__(self, wiring: Wiring, file: ClassFile, on_turn: Callable[[], None]) -> None:
        self._wiring, self._file, self._on_turn = wiring, file, on_turn
        self._drawn: object = None
        self._pools = Menu(wiring, _("Show"), self._turn)
        self._exact = widgets.Checkbox(True, description=_("Show the exact chances"))
        self._next = widgets.Dropdown(
            description=_("In the next round we throw"),
            options=[(_(LABELS[key]), key) for key in MODELS],
            value=file.round().model,
        )
        self._waiting, self._chart, self._table = Text(), Chart(), widgets.HTML()
        self._table.layout.overflow = "auto"
        self._results = Results(wiring, DEFAULT_EDITION)
        set_visible(self._results, False)
        set_visible(self._results.note, False)  # the whole view has one
        super().__init__(
            [
                row(self._pools, self._exact),
                self._waiting,
                self._chart,
                self._table,
                row(self._next, wiring.button(_("Start a new round"), self._start_round)),
                row(
                    wiring.button(_("Export CSV"), partial(self._export, "csv", to_csv)),
                    wiring.button(_("Export xlsx"), partial(self._export, "xlsx", to_xlsx)),
                    wiring.button(_("Test the throws"), self._test),
                ),
                self._results,
            ]
        )
        wiring.watch([self._exact], self.update)

    @property
    def pool(self) -> Round:
        return self._pools.value or self._file.round()

    def update(self) -> None:
        self._pools.offer({pool: pool.label for pool in pools(self._file)})
        throws = pooled_throws(self._file, self.pool)
        state = (self.pool, throws.counts(), len(throws.groups), self._exact.value)
        if state != self._drawn:
            self._draw(throws)
            self._drawn = state

    def _draw(self, throws: Throws) -> None:
        # An empty chart would give the exact chances away while the class is still guessing.
        self._waiting.show("" if throws else _("No throws yet. Pupils tap them in on “Tally pad”."))
        if not throws:
            self._chart.clear()
            self._table.value = ""
            return
        model, seen = model_of(self.pool.model, DEFAULT_EDITION), throws.counts()
        counts = {outcome_label(outcome): seen.get(outcome, 0) for outcome in model.chances}
        rows, expected = [[_("Seen"), *map(number, counts.values())]], None
        if self._exact.value:
            expected = [float(len(throws) * chance) for chance in model.chances.values()]
            rows.append([_("Expected"), *(number(n, 1) for n in expected)])
        title = ngettext("{n} throw", "{n} throws", len(throws))
        title += ", " + ngettext("in {n} group", "in {n} groups", len(throws.groups))
        leaders = listing(x for x, n in counts.items() if n == max(counts.values()))
        summary = _("{throws}. Most often so far: {leaders}.", throws=title, leaders=leaders)
        names = [outcome.replace(" ", "") for outcome in counts]
        marks = {_("Expected from the exact chances"): expected} if expected else None
        bars = Bars(title, _("Pips"), names, list(counts.values()), marks, top=10)
        self._chart.show(bars_chart(_("Throws"), bars, counts=True, size=(9.4, 3.9)), summary)
        self._table.value = html_table([_("Pips"), *counts], rows)

    def _turn(self) -> None:
        set_visible(self._results, False)
        self.update()
        self._on_turn()

    def _start_round(self) -> None:
        self._file.start_round(self._next.value)
        self.update()
        self._pools.value = self._file.round()
        self._turn()
        self._wiring.say(_("The pads are empty again. Earlier rounds are kept, under “Show”."))

    def _some_throws(self) -> Throws:
        if not (throws := pooled_throws(self._file, self.pool)):
            raise MurmelError(_("No throws yet. Pupils tap them in on “Tally pad”."))
        return throws

    def _export(self, ending: str, write: Callable[[Throws], bytes]) -> None:
        name = f"round-{self.pool.number}-{self.pool.model}.{ending}"
        self._wiring.download(name, write(self._some_throws()))

    def _test(self) -> None:
        self._results.show(self._some_throws(), self.pool.model)
        set_visible(self._results, True)
