"""The phase explorer's four views of a run. Only the one on show is drawn."""

from html import escape

import ipywidgets as widgets

from murmel.chance.simulation.phase_counts import ExactHarvest, PhaseCounts
from murmel.draw.board.phase_graph import phase_graph_svg
from murmel.draw.charts import phase_endings, phase_lengths, phase_shares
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
    def __init__(self) -> None:
        self._chart, self._other = Chart(), widgets.HTML().add_class("murmel-text")
        super().__init__([self._chart, self._other])

    def show(
        self,
        view: str,
        part: str,
        run: PhaseCounts,
        pinned: PhaseCounts | None,
        exact: ExactHarvest | None,
    ) -> None:
        self._other.value = ""
        if view == "shares":
            self._shares(run, pinned, exact)
        elif view == "lengths":
            self._lengths(part, run, pinned, exact if part == HARVEST else None)
        elif view == "flow":
            self._flow(run, pinned)
        else:
            self._wins(run, pinned if pinned and pinned.finished else None)

    def _shares(
        self, run: PhaseCounts, pinned: PhaseCounts | None, exact: ExactHarvest | None
    ) -> None:
        chances = exact.chances if exact else None
        figure = phase_shares.shares_chart(run, pinned=pinned, exact_harvest=chances, height=HEIGHT)
        table = phase_shares.shares_table(run)
        if pinned:
            table += phase_shares.shares_table(pinned, _("Pinned run"))
        self._chart.show(figure, phase_shares.shares_sentence(run), table)

    def _lengths(
        self, part: str, run: PhaseCounts, pinned: PhaseCounts | None, exact: ExactHarvest | None
    ) -> None:
        lengths, other = run.lengths[part], pinned.lengths.get(part) if pinned else None
        if not lengths.games:
            self._instead(escape(_("No game got this far, so there is no length to show.")))
            return
        other = other if other and other.games else None
        chances, mean = exact or (None, None)
        self._chart.show(
            phase_lengths.lengths_chart(part, lengths, pinned=other, exact=chances, height=HEIGHT),
            phase_lengths.lengths_sentence(lengths, other, mean),
            phase_lengths.lengths_table(lengths, other, chances),
        )

    def _flow(self, run: PhaseCounts, pinned: PhaseCounts | None) -> None:
        flows = {arrow: games / run.games for arrow, games in run.flows().items()}
        sentence, table = phase_endings.flow_sentence(run), phase_endings.flow_table(run)
        if pinned:
            before = phase_endings.flow_sentence(pinned)
            sentence += " " + _("{name}: {value}", name=_("Pinned run"), value=before)
            table += phase_endings.flow_table(pinned, _("Pinned run"))
        self._instead(captioned(phase_graph_svg(run.setup, flows=flows), sentence, table))

    def _wins(self, run: PhaseCounts, pinned: PhaseCounts | None) -> None:
        if not run.finished:
            self._instead(escape(_("No game came to an end.")))
            return
        table = phase_endings.wins_table(run)
        if pinned:
            table += phase_endings.wins_table(pinned, _("Pinned run"))
        figure = phase_endings.wins_chart(run, pinned, HEIGHT)
        self._chart.show(figure, phase_endings.wins_sentence(run), table)

    def _instead(self, html: str) -> None:
        self._chart.clear()
        self._other.value = html
