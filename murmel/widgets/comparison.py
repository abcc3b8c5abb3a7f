"""Two designs of the game side by side: their figures, and the lengths of their games."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import ipywidgets as widgets

from murmel.chance.simulation.phase_counts import PhaseCounts
from murmel.draw.charts.runs import classes_chart
from murmel.draw.tables import html_table
from murmel.draw.tables.runs import Estimate, Lengths, comparison_rows, lengths_table
from murmel.text import MurmelError, _
from murmel.widgets.chart import Chart
from murmel.widgets.long_job import LongJob
from murmel.widgets.panel import Wiring


class DesignFigures(NamedTuple):
    name: str
    estimates: Mapping[str, Estimate]
    lengths: Lengths


class Comparison:
    """Its owner lays out the parts: `job.view`, `table` and `chart`."""

    def __init__(self, wiring: Wiring) -> None:
        self.job, self.table, self.chart = LongJob(wiring), widgets.HTML(), Chart()

    def play(self, runs: Mapping[PhaseCounts, int], finish: Callable[[], None]) -> None:
        """Play so many games of each run, and then `finish`, unless the user stops them."""

        def steps() -> Iterator[int]:
            for run, games in runs.items():
                for _played in run.play(games):
                    if run.note:  # leaving such games out would bias every figure
                        raise MurmelError(
                            _("The test stops here: every game must end.") + f" {run.note}"
                        )
                    yield sum(each.games for each in runs)

        def finish_if_whole() -> None:
            if all(run.games == games for run, games in runs.items()):
                finish()

        self.job.start(steps(), sum(runs.values()), finish_if_whole)

    def show(
        self,
        before: DesignFigures,
        now: DesignFigures,
        sentence: str,
        first_rows: Sequence[Sequence[str]] = (),
    ) -> None:
        """Show the figures, under any rows of the owner's, and the chart with this sentence."""
        rows = [*first_rows, *comparison_rows(before.estimates, now.estimates)]
        self.table.value = html_table(["", before.name, now.name, _("Difference")], rows)
        runs = {now.name: now.lengths, before.name: before.lengths}
        self.chart.show(classes_chart(runs), sentence, lengths_table(runs))

    def clear(self) -> None:
        self.job.drop()
        self.table.value = ""
        self.chart.clear()
