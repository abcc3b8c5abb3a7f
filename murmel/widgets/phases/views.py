"""The phase explorer's four views of a run. Only the one on show is drawn."""

from html import escape

import ipywidgets as widgets

from murmel.chance.simulation.phase_counts import PhaseCounts
from murmel.draw.board.phase_graph import phases_svg
from murmel.draw.charts import runs as charts
from murmel.draw.tables import runs as tables
from murmel.game.names import HARVEST
from murmel.text import N_, _
from murmel.widgets.chart import Chart, captioned

VIEWS = {
    "shares": N_("Phases over time"),
    "lengths": N_("Lengths"),
    "flow": N_("Paths"),
    "wins": N_("Wins"),
}
HEIGHT = 3.3  # inches


class PhaseViews(widgets.VBox):
    """A chart, or in its place the phase graph or the reason why there is nothing to show."""

    def __init__(self) -> None:
        self._chart, self._other = Chart(), widgets.HTML().add_class("murmel-text")
        super().__init__([self._chart, self._other])

    def show(
        self,
        view: str,
        part: str,
        run: PhaseCounts,
        pinned: PhaseCounts | None,
        exact_harvest: tuple[tables.Numbers, float] | None,
    ) -> None:
        self._other.value = ""
        chances, mean = exact_harvest or (None, None)
        if view == "shares":
            self._shares(run, pinned, chances)
        elif view == "lengths" and part == HARVEST:
            self._lengths(part, run, pinned, chances, mean)
        elif view == "lengths":
            self._lengths(part, run, pinned)
        elif view == "flow":
            self._flow(run, pinned)
        else:
            self._wins(run, pinned)

    def _shares(
        self, run: PhaseCounts, pinned: PhaseCounts | None, exact: tables.Numbers | None
    ) -> None:
        now, before = run.in_phase(), pinned.in_phase() if pinned else None
        chart = charts.shares_chart(now, pinned=before, exact_harvest=exact, height=HEIGHT)
        table = tables.shares_table(now)
        if before:
            table += tables.shares_table(before, _("Pinned run"))
        self._chart.show(chart, tables.shares_sentence(now), table)

    def _lengths(
        self,
        part: str,
        run: PhaseCounts,
        pinned: PhaseCounts | None,
        exact: tables.Numbers | None = None,
        exact_mean: float | None = None,
    ) -> None:
        if not (now := run.lengths(part)):
            self._instead(escape(_("No game got this far, so there is no length to show.")))
            return
        before = pinned.lengths(part) if pinned and part in pinned.counts else None
        runs = {_("This run"): now} | ({_("Pinned run"): before} if before else {})
        self._chart.show(
            charts.lengths_chart(part, runs, exact, HEIGHT),
            tables.lengths_sentence(now, before, exact_mean),
            tables.lengths_table(runs, exact),
        )

    def _flow(self, run: PhaseCounts, pinned: PhaseCounts | None) -> None:
        flows, games = run.flows(), run.games
        sentence, table = tables.flow_sentence(flows, games), tables.flow_table(flows, games)
        if pinned:
            before = tables.flow_sentence(pinned.flows(), pinned.games)
            sentence += " " + _("{name}: {value}", name=_("Pinned run"), value=before)
            table += tables.flow_table(pinned.flows(), pinned.games, _("Pinned run"))
        graph = run.measured_graph(run.setup.clean_win, run.setup.edition.apples)
        self._instead(captioned(phases_svg(graph), sentence, table))

    def _wins(self, run: PhaseCounts, pinned: PhaseCounts | None) -> None:
        if not run.finished:
            self._instead(escape(_("No game came to an end.")))
            return
        now, before = run.rates(), []
        if pinned and pinned.finished:
            for rate in pinned.rates():
                label = _("{name}: {value}", name=_("Pinned run"), value=rate.label)
                before.append(rate._replace(label=label, stressed=False))
        chart = charts.wins_chart(now, before)
        self._chart.show(chart, tables.wins_sentence(now), tables.rates_table(now + before))

    def _instead(self, html: str) -> None:
        self._chart.clear()
        self._other.value = html
