"""A designer, and a bench that tests a design against a pinned one."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import ipywidgets as widgets

from murmel.chance.limits import default_games
from murmel.chance.simulation.design_trial import Estimate, Trial
from murmel.chance.simulation.phase_counts import WHOLE, Lengths
from murmel.course.views import Place
from murmel.course.views.experiment import sizes
from murmel.course.views.programs import if_edited
from murmel.draw.charts.phase_lengths import lengths_chart, lengths_sentence, lengths_table
from murmel.draw.tables.designs import changes, design_table, figures_line
from murmel.game.edition import Edition, EditionLike, as_edition
from murmel.game.edition_file import edition_toml, parse_edition
from murmel.game.setup import Setup
from murmel.game.state import new_game
from murmel.game.streams import as_seed
from murmel.text import MurmelError, _, ngettext, number
from murmel.widgets.chart import Chart
from murmel.widgets.designer import Designer
from murmel.widgets.long_job import LongJob
from murmel.widgets.panel import Panel, Text, folded, row, set_class, set_visible
from murmel.widgets.switch_boxes import read_switches, switch_boxes

READINGS = ("deposit", "clean_win", "shelter", "blank_doublet")
MOST_LOGGED = 50
ENOUGH = 1_000  # even without numba: with fewer games, the margins hide what a change does


class Tested(NamedTuple):
    """A finished trial, in values that can be kept as JSON."""

    design: str  # the edition's file
    readings: dict[str, Any]
    seed: int
    figures: dict[str, Any]
    counts: list[int]  # of the games with 0, 1, 2… throws

    @classmethod
    def of(cls, trial: Trial) -> "Tested":
        run = trial.random
        lengths, readings = run.lengths[WHOLE], {x: run.setup.arguments[x] for x in READINGS}
        counts = lengths.counts[: lengths.seen[-1] + 1].tolist()
        return cls(edition_toml(run.setup.edition), readings, run.seed, trial.estimates(), counts)

    @property
    def setup(self) -> Setup:
        return new_game(edition=_edition(self.design), **self.readings).setup

    @property
    def estimates(self) -> dict[str, Estimate]:
        return {name: Estimate(*figure) for name, figure in self.figures.items()}

    @property
    def lengths(self) -> Lengths:
        lengths = Lengths()
        lengths.counts[: len(self.counts)] = self.counts
        return lengths

    @property
    def about(self) -> str:
        games = ngettext("{n} game", "{n} games", sum(self.counts))
        return " · ".join([changes(self.setup), games, _("seed {seed}", seed=self.seed)])


def _edition(design: str) -> Edition:
    return parse_edition(design.encode(errors="replace"), "design")


class Bench(Panel):
    """Each test has a fresh seed, so that two tests are independent and can confirm each other."""

    def __init__(
        self, place: Place, edition: Callable[[], Edition], games: int, of_code: bool = False
    ) -> None:
        super().__init__()
        self._drawer, self._edition = place.drawer.beside("tests"), edition
        (self._games,) = sizes(games, "games")
        self._shown: list[Tested] = []  # the test, and what it is compared with
        self._pinned: Tested | None = None
        self._log: list[str] = []
        self._readings = switch_boxes(new_game().setup, READINGS)
        self._job, self._table, self._chart = LongJob(self._wiring), widgets.HTML(), Chart()
        self._tested, self._method, self._history = Text(), Text(small=True), Text(small=True)
        self._stale = Text(_("The design has changed since this test. Test it again."))
        test = self._button(_("Test this design"), self._test, primary=True)
        self._pin = self._button(_("Pin this run"), self._pin_run)
        self._unpin = self._button(_("Compare with the original"), self._pin_original)
        parts = [
            row(*self._readings.values()),
            row(test, self._pin, self._unpin, self._job.view),
            self._stale.add_class("murmel-reply").add_class("murmel-not-yet"),
            self._tested,
            self._table,
            self._method,
            folded(_("Chart of the lengths"), self._chart),
            folded(_("All my tests"), self._history),
        ]
        self._lay_out(*(if_edited(*parts) if of_code else parts))
        self._draw()
        self._drawer.restore(self._put_back)
        self._watch(self._readings.values(), self._keep)

    def _put_back(self, kept: dict[str, Any]) -> None:
        for name, box in self._readings.items():
            box.value = kept["ticks"][name]
        self._log, self._shown = kept["log"], list(map(Tested._make, kept["shown"]))
        self._pinned = kept["pinned"] and Tested._make(kept["pinned"])
        self._draw()

    def _keep(self) -> None:
        ticks = {name: box.value for name, box in self._readings.items()}
        kept = {"ticks": ticks, "log": self._log, "shown": self._shown, "pinned": self._pinned}
        self._drawer.keep("\n".join(self._log), kept)
        self.follow()

    def follow(self) -> None:
        """Mark the result if it is not of the design on screen."""
        try:
            is_stale = bool(self._shown) and self._shown[0].setup != self._setup()
        except MurmelError:
            is_stale = True
        set_visible(self._stale, is_stale)
        set_class(self._table, "murmel-stale", is_stale)

    def _setup(self) -> Setup:
        return new_game(edition=self._edition(), **read_switches(self._readings)).setup

    def _test(self) -> None:
        self._compare(self._setup(), self._pinned or new_game().setup)

    def _pin_original(self) -> None:
        self._compare(self._shown[0], new_game().setup)

    def _compare(self, *pair: Tested | Setup) -> None:
        games = default_games(self._games, fewest=ENOUGH)
        runs = [x if isinstance(x, Tested) else Trial(x, games, as_seed(None)) for x in pair]
        waiting = [run for run in runs if isinstance(run, Trial)]

        def steps() -> Iterator[int]:
            before = 0
            for trial in waiting:
                yield from (before + played for played in trial.play())
                before += trial.games

        def finish() -> None:
            if all(trial.is_done for trial in waiting):
                self._shown = [Tested.of(x) if isinstance(x, Trial) else x for x in runs]
                self._pinned = self._shown[1]
                new = [x for x, run in zip(self._shown, runs, strict=True) if x is not run]
                self._log += [f"{x.about}\n→ {figures_line(x.estimates)}" for x in reversed(new)]
                del self._log[:-MOST_LOGGED]
                self._draw()
                self._keep()

        self._shown = []  # or old figures would stand under a design that fails its test
        self._draw()
        self._job.start(steps(), sum(trial.games for trial in waiting), finish)

    def _pin_run(self) -> None:
        self._pinned, self._pin.disabled = self._shown[0], True
        self._keep()
        self._say(_("Pinned. Your next test is compared with this one."))

    def _draw(self) -> None:
        self._pin.disabled = self._unpin.disabled = not self._shown
        self._history.show("\n".join(self._log))
        self.follow()
        if not self._shown:
            self._table.value = ""
            self._tested.show("")
            self._method.show("")
            return self._chart.clear()
        test, pinned = self._shown
        named = ((_("This test"), test), (_("Pinned run"), pinned))
        self._tested.show("\n".join(_("{name}: {value}", name=n, value=x.about) for n, x in named))
        self._table.value = design_table(pinned.estimates, test.estimates)
        # With seven rows at 95%, luck alone often marks one, and a pupil would look for its cause.
        if test.setup == pinned.setup:
            self._say(_("Both runs have the same design, so any difference is luck."))
        now, before = test.lengths, pinned.lengths
        self._chart.show(
            lengths_chart(WHOLE, now, pinned=before, height=3.2),
            lengths_sentence(now, before),
            lengths_table(now, before),
        )
        self._method.show(
            _(
                "± is the 95% margin. All play at random, but for the last row: {n} more games, "
                "with one greedy player in each seat in turn.",
                n=number(sum(test.counts)),
            )
        )


class Workshop(Designer):
    """The bench reads the controls, so it refuses a mistake in them as Save and Play do."""

    _bench: Bench | None = None

    def __init__(self, place: Place, games: int = 20_000) -> None:
        super().__init__(files=place.context.files)
        self._drawer = place.drawer
        self._drawer.restore(self._put_back)
        self._bench = Bench(place, self._read, games)
        # The designer's chart and stepper are folded away, to keep the bench near the controls.
        parts = self.children
        start, end = parts.index(self._chart), parts.index(self._table) + 1
        more = folded(_("See the chances of a throw, or play a game"), *parts[start:end])
        self.children = (*parts[:start], *parts[end:], self._bench, more)

    def _put_back(self, design: str) -> None:
        self._remember(_edition(design))
        self._fill()

    def _edit(self) -> None:
        assert self._bench
        self._bench.follow()
        super()._edit()

    def _draw(self) -> None:
        super()._draw()
        if self._bench:
            self._bench.follow()
            setup = new_game(edition=self.edition).setup
            self._drawer.keep(changes(setup), edition_toml(self.edition))


def bench(place: Place, edition: EditionLike = None, games: int = 20_000) -> Panel:
    design = as_edition(edition)
    return Bench(place, lambda: design, games, of_code=True)
