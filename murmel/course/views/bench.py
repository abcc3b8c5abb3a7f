"""A designer, and a bench that tests a design against a pinned one."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import ipywidgets as widgets
import numpy as np

from murmel.chance.limits import default_games
from murmel.chance.simulation.phase_counts import PhaseCounts, lengths_of, share_of
from murmel.course.views import Place
from murmel.course.views.programs import if_edited
from murmel.draw.tables.runs import WHOLE, Estimate, figures_line, lengths_sentence
from murmel.draw.words import word
from murmel.game.edition import (
    DEFAULT_EDITION,
    Edition,
    EditionLike,
    as_edition,
    edition_toml,
    parse_edition,
)
from murmel.game.setup import Setup
from murmel.game.state import new_game
from murmel.game.sticks import Face
from murmel.game.streams import as_seed
from murmel.game.switches import SWITCHES
from murmel.text import MurmelError, _, ngettext, number
from murmel.widgets.chart import sizes
from murmel.widgets.comparison import Comparison, DesignFigures
from murmel.widgets.designer import Designer
from murmel.widgets.panel import Panel, Text, folded, row, set_class, set_visible
from murmel.widgets.setup_form import read_switches, switch_boxes

READINGS = ("deposit", "clean_win", "shelter", "blank_doublet")
MOST_LOGGED = 50
ENOUGH = 1_000  # even without numba: with fewer games, the margins hide what a change does


class Tested(NamedTuple):
    """A finished test, in values that can be kept as JSON."""

    design: str  # the edition's file
    readings: dict[str, Any]
    seed: int
    figures: dict[str, Any]
    counts: list[int]  # of the games with 0, 1, 2… throws

    @classmethod
    def of(cls, run: PhaseCounts, *greedy: PhaseCounts) -> "Tested":
        """From the runs of `_test_runs`."""
        wins = sum(each.wins()[tuple(each.plan.players)] for each in greedy)
        figures = run.estimates() | {"greedy": share_of(wins, sum(each.games for each in greedy))}
        readings = {name: run.setup.arguments[name] for name in READINGS}
        counts = np.trim_zeros(run.counts[WHOLE], "b").tolist()
        return cls(edition_toml(run.setup.edition), readings, run.seed, figures, counts)

    @property
    def setup(self) -> Setup:
        return new_game(edition=_edition(self.design), **self.readings).setup

    @property
    def estimates(self) -> dict[str, Estimate]:
        return {name: Estimate(*figure) for name, figure in self.figures.items()}

    def named(self, name: str) -> DesignFigures:
        return DesignFigures(name, self.estimates, lengths_of(np.array(self.counts)))

    @property
    def about(self) -> str:
        games = ngettext("{n} game", "{n} games", sum(self.counts))
        return " · ".join([changes(self.setup), games, _("seed {seed}", seed=self.seed)])


def _test_runs(setup: Setup, games: int) -> dict[PhaseCounts, int]:
    """So many games at random, and as many with one greedy player, in each seat in turn."""
    seed, each = as_seed(None), max(games // len(setup.marmots), 1)
    return {PhaseCounts(setup, seed): games} | {
        PhaseCounts(setup, seed + place, {str(colour): "greedy"}): each
        for place, colour in enumerate(setup.marmots, 1)
    }


def changes(setup: Setup) -> str:
    """All that another team needs in order to repeat a design."""
    edition, usual = setup.edition, DEFAULT_EDITION
    said = [] if edition.name in ("", usual.name) else [edition.name]
    if edition.lap != usual.lap:
        said.append(_("lap of {n}", n=edition.lap))
    listed = {
        _("Stick {stick}", stick=name): " | ".join(map(_face, stick))
        for name, stick, old in (
            ("A", edition.stick_a, usual.stick_a),
            ("B", edition.stick_b, usual.stick_b),
        )
        if stick != old
    }
    if edition.flowers != usual.flowers:
        listed[_("Flowers")] = ", ".join(map(word, edition.flowers))
    for name in setup.changed_switches:
        listed[_(SWITCHES[name].when_on)] = _("yes") if setup.is_on(name) else _("no")
    said += [_("{name}: {value}", name=name, value=value) for name, value in listed.items()]
    return " · ".join(said) or _("the original game")


def _face(face: Face) -> str:
    weight = [] if face.weight == 1 else [_("weight {n}", n=face.weight)]
    return ", ".join([str(face.pips), *sorted(map(word, face.symbols)), *weight])


def _edition(design: str) -> Edition:
    return parse_edition(design.encode(errors="replace"), "design")


class Bench(Panel):
    """Each test has a fresh seed, so that two tests are independent and can confirm each other."""

    def __init__(
        self,
        place: Place,
        edition: Callable[[], Edition],
        readings: Mapping[str, widgets.Checkbox],
        games: int,
        of_code: bool = False,
    ) -> None:
        super().__init__()
        self._saved, self._edition = place.saved.beside("tests"), edition
        (self._games,) = sizes(games, "games")
        self._shown: list[Tested] = []  # the test, and what it is compared with
        self._pinned: Tested | None = None
        self._log: list[str] = []
        self._readings = readings
        self._is_unrun = bool(place.unrun)  # then the design in the pupil's code is not known
        self._comparison = Comparison(self._wiring)
        self._tested, self._method, self._history = Text(), Text(small=True), Text(small=True)
        self._stale = Text(_("The design has changed since this test. Test it again."))
        test = self._button(_("Test this design"), self._test, primary=True)
        test.disabled = self._is_unrun
        self._pin = self._button(_("Pin this run"), self._pin_run)
        self._unpin = self._button(_("Compare with the original"), self._pin_original)
        parts = [
            row(*self._readings.values()),
            row(test, self._pin, self._unpin, self._comparison.job.view),
            self._stale.add_class("murmel-reply").add_class("murmel-not-yet"),
            self._tested,
            self._comparison.table,
            self._method,
            folded(_("Chart of the lengths"), self._comparison.chart),
            folded(_("All my tests"), self._history),
        ]
        self._lay_out(*(if_edited(*parts) if of_code else parts))
        self._draw()
        self._saved.restore(self._put_back)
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
        self._saved.keep("\n".join(self._log), kept)
        self.follow()

    def follow(self) -> None:
        """Mark the result if it is not of the design on screen."""
        try:
            is_stale = not self._is_unrun and any(x.setup != self._setup() for x in self._shown[:1])
        except MurmelError:
            is_stale = True
        set_visible(self._stale, is_stale)
        set_class(self._comparison.table, "murmel-stale", is_stale)

    def _setup(self) -> Setup:
        return new_game(edition=self._edition(), **read_switches(self._readings)).setup

    def _test(self) -> None:
        self._compare(self._setup(), self._pinned or new_game().setup)

    def _pin_original(self) -> None:
        if self._shown:  # a double click comes after the first has emptied it
            self._compare(self._shown[0], new_game().setup)

    def _compare(self, *pair: Tested | Setup) -> None:
        """Test each of the two that is only a set-up so far."""
        games = default_games(self._games, "classic", ENOUGH)
        runs = [{} if isinstance(x, Tested) else _test_runs(x, games) for x in pair]

        def finish() -> None:
            both = zip(pair, runs, strict=True)
            self._shown = [x if isinstance(x, Tested) else Tested.of(*run) for x, run in both]
            self._pinned = self._shown[1]
            new = [x for x, run in zip(self._shown, runs, strict=True) if run]
            self._log += [f"{x.about}\n→ {figures_line(x.estimates)}" for x in reversed(new)]
            del self._log[:-MOST_LOGGED]
            self._draw()
            self._keep()

        self._shown = []  # or old figures would stand under a design that fails its test
        self._draw()
        self._comparison.play(runs[0] | runs[1], finish)

    def _pin_run(self) -> None:
        if not self._shown:
            return
        self._pinned, self._pin.disabled = self._shown[0], True
        self._keep()
        self._say(_("Pinned. Your next test is compared with this one."))

    def _draw(self) -> None:
        self._pin.disabled = self._unpin.disabled = not self._shown
        self._history.show("\n".join(self._log))
        self.follow()
        if not self._shown:
            self._tested.show("")
            self._method.show("")
            return self._comparison.clear()
        test, pinned = self._shown
        named = ((_("This test"), test), (_("Pinned run"), pinned))
        self._tested.show("\n".join(_("{name}: {value}", name=n, value=x.about) for n, x in named))
        # With seven rows at 95%, luck alone often marks one, and a pupil would look for its cause.
        if test.setup == pinned.setup:
            self._say(_("Both runs have the same design, so any difference is luck."))
        now, before = (tested.named(name) for name, tested in named)
        self._comparison.show(before, now, lengths_sentence(now.lengths, before.lengths))
        self._method.show(
            _(
                "± is the 95% margin. All play at random, but for the last row: {n} more games, "
                "with one greedy player in each seat in turn.",
                n=number(sum(test.counts)),
            )
        )


class Workshop(Designer):
    """The bench reads the controls, so it refuses a mistake in them as Save and Play do."""

    def __init__(self, place: Place, games: int = 20_000) -> None:
        self._rules = _rule_boxes()
        super().__init__(files=place.context.files)
        self._saved, self._saved_history = place.saved, place.saved.beside("history")
        with self._setting_controls():
            self._saved.restore(self._put_back)
            self._bench = Bench(place, self._read, self._rules, games)
        self._history = [self._draft()]  # work without a history has nothing to undo
        self._saved_history.restore(self._put_history_back)
        self._bench.follow()
        self._attempt(super()._follow)
        # The designer's chart and stepper are folded away, to keep the bench near the controls.
        parts = self.children
        start, end = parts.index(self._chart), parts.index(self._table) + 1
        more = folded(_("See the chances of a throw, or play a game"), *parts[start:end])
        self.children = (*parts[:start], *parts[end:], self._bench, more)

    def _put_back(self, design: str) -> None:
        self._edition = _edition(design)
        self._fill(self._edition)

    def _put_history_back(self, kept: dict[str, Any]) -> None:
        drafts = kept["drafts"]
        now = range(len(drafts))[kept["now"]]
        self._show(drafts[now])
        self._history, self._now = drafts, now

    def _follow(self) -> None:
        try:
            super()._follow()
        finally:
            self._bench.follow()
            setup = new_game(edition=self.edition, **read_switches(self._rules)).setup
            self._saved.keep(changes(setup), edition_toml(self.edition))
            self._saved_history.keep("", {"drafts": self._history, "now": self._now})


def _rule_boxes() -> dict[str, widgets.Checkbox]:
    return switch_boxes(new_game().setup, READINGS)


def bench(place: Place, edition: EditionLike = None, games: int = 20_000) -> Panel:
    design = as_edition(edition)
    return Bench(place, lambda: design, _rule_boxes(), games, of_code=True)
