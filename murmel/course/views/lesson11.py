"""The views of the project: a designer, and a bench that tests a design against a pinned one."""

from collections.abc import Callable, Iterator

import ipywidgets as widgets

from murmel.chance.limits import default_games
from murmel.chance.simulation.design_trial import Trial
from murmel.chance.simulation.phase_counts import WHOLE
from murmel.course.lessons.lesson11 import TEST_GAMES
from murmel.course.views import Context
from murmel.draw.charts.phase_lengths import lengths_chart, lengths_sentence, lengths_table
from murmel.draw.tables.designs import design_table
from murmel.draw.words import edition_note
from murmel.game.edition import DEFAULT_EDITION, Edition, EditionLike, as_edition
from murmel.game.setup import Setup
from murmel.game.state import new_game
from murmel.game.streams import as_seed
from murmel.text import _, number
from murmel.widgets.chart import Chart
from murmel.widgets.designer import Designer
from murmel.widgets.long_job import LongJob
from murmel.widgets.panel import Panel, Text, folded, row
from murmel.widgets.phases.setup_form import describe_run
from murmel.widgets.switch_boxes import read_switches, switch_boxes

READINGS = ("deposit", "clean_win", "shelter", "blank_doublet")


class Bench(Panel):
    """Each test has a fresh seed, so that two tests are independent and can confirm each other."""

    def __init__(self, edition: Callable[[], Edition]) -> None:
        super().__init__()
        self._edition = edition
        self._trial: Trial | None = None
        self._pinned: Trial | None = None
        self._readings = switch_boxes(new_game().setup, READINGS)
        self._job, self._table, self._chart = LongJob(self._wiring), widgets.HTML(), Chart()
        self._source = Text(small=True)
        test = self._button(_("Test this design"), self._test, primary=True)
        self._pin = self._button(_("Pin this run"), self._pin_run)
        self._unpin = self._button(_("Compare with the original"), self._pin_original)
        self._pin.disabled = self._unpin.disabled = True
        self._lay_out(
            row(*self._readings.values()),
            row(test, self._pin, self._unpin, self._job.view),
            self._table,
            self._source,
            folded(_("Chart of the lengths"), self._chart),
        )

    def _test(self) -> None:
        setup = new_game(edition=self._edition(), **read_switches(self._readings)).setup
        self._compare(_trial(setup), self._pinned)

    def _pin_original(self) -> None:
        assert self._trial
        self._compare(self._trial, None)

    def _compare(self, trial: Trial, pinned: Trial | None) -> None:
        other = pinned or _trial(new_game().setup)
        waiting = [each for each in (trial, other) if not each.is_done]

        def steps() -> Iterator[int]:
            before = 0
            for each in waiting:
                yield from (before + played for played in each.play())
                before += each.games

        def finish() -> None:
            if trial.is_done and other.is_done:
                self._trial, self._pinned = trial, other
                self._draw(trial, other)

        self._table.value = ""  # or old figures would stand under a design that fails its test
        self._source.show("")
        self._chart.clear()
        self._pin.disabled = self._unpin.disabled = True
        self._job.start(steps(), sum(each.games for each in waiting), finish)

    def _pin_run(self) -> None:
        self._pinned, self._pin.disabled = self._trial, True
        self._say(_("Pinned. Your next test is compared with this one."))

    def _draw(self, trial: Trial, pinned: Trial) -> None:
        self._pin.disabled = self._unpin.disabled = False
        self._table.value = design_table(pinned.estimates(), trial.estimates())
        # With seven rows at 95%, luck alone often marks one, and a pupil would look for its cause.
        if trial.random.setup == pinned.random.setup:
            self._say(_("Both runs have the same design, so any difference is luck."))
        now, before = trial.random.lengths[WHOLE], pinned.random.lengths[WHOLE]
        self._chart.show(
            lengths_chart(WHOLE, now, pinned=before, height=3.2),
            lengths_sentence(now, before),
            lengths_table(now, before),
        )
        method = _(
            "± is the 95% margin. All play at random, but for the last row: {n} more games, "
            "with one greedy player in each seat in turn.",
            n=number(trial.games - trial.random.games),
        )
        runs = [
            _("{name}: {value}", name=name, value=_described(each))
            for name, each in ((_("Pinned run"), pinned), (_("This test"), trial))
        ]
        self._source.show("\n".join([method, *runs, edition_note(trial.random.setup.edition)]))


def _trial(setup: Setup) -> Trial:
    return Trial(setup, default_games(TEST_GAMES), as_seed(None))


def _described(trial: Trial) -> str:
    edition = trial.random.setup.edition
    sticks = _("changed sticks")
    if (edition.stick_a, edition.stick_b) == (DEFAULT_EDITION.stick_a, DEFAULT_EDITION.stick_b):
        sticks = _("the usual sticks")
    return " · ".join(filter(None, [edition.name, sticks, describe_run(trial.random)]))


class Workshop(Designer):
    """The bench reads the controls, so it refuses a mistake in them as Save and Play do."""

    def __init__(self, context: Context) -> None:
        super().__init__(files=context.files)
        # The designer's chart and stepper are folded away, to keep the bench near the controls.
        parts = self.children
        start, end = parts.index(self._chart), parts.index(self._table) + 1
        more = folded(_("See the chances of a throw, or play a game"), *parts[start:end])
        self.children = (*parts[:start], *parts[end:], Bench(self._read), more)


def bench(edition: EditionLike = None) -> Bench:
    design = as_edition(edition)
    return Bench(lambda: design)


VIEWS = {"workshop": Workshop, "bench": bench}
