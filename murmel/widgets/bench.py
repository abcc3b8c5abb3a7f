"""A bench that tests a design of the game against a pinned one."""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import ipywidgets as widgets
import numpy as np

from murmel.chance.limits import default_games
from murmel.chance.simulation.phase_counts import PhaseCounts, lengths_of, share_of
from murmel.draw.tables.runs import WHOLE, Estimate, figures_line, lengths_sentence
from murmel.draw.words import goal, word
from murmel.game.edition import DEFAULT_EDITION, Edition, edition_toml, parse_edition
from murmel.game.meadow import ring_of
from murmel.game.names import COLOURS
from murmel.game.setup import Setup
from murmel.game.state import new_game
from murmel.game.sticks import Face
from murmel.game.streams import as_seed
from murmel.game.switches import SWITCHES
from murmel.text import MurmelError, _, ngettext, number, percent
from murmel.widgets.chart import sizes
from murmel.widgets.comparison import Comparison, DesignFigures
from murmel.widgets.panel import Panel, Text, folded, row, set_class, set_visible
from murmel.widgets.setup_form import read_switches

GAMES = 20_000
RANGE_95 = 3.633  # Tukey: four equal chances seldom lie more standard errors apart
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
        figures = {name: x for name, x in run.estimates().items() if name != "starter"}
        figures |= {str(colour): share_of(n, run.games) for (colour,), n in run.wins().items()}
        figures["greedy"] = share_of(wins, sum(each.games for each in greedy))
        readings = {name: run.setup.arguments[name] for name in run.setup.changed_switches}
        counts = np.trim_zeros(run.counts[WHOLE], "b").tolist()
        return cls(edition_toml(run.setup.edition), readings, run.seed, figures, counts)

    @property
    def setup(self) -> Setup:
        return new_game(edition=read_design(self.design), **self.readings).setup

    @property
    def estimates(self) -> dict[str, Estimate]:
        """A test that an earlier release has kept knows the wins of the starter only."""
        return {name.replace("starter", "red"): Estimate(*x) for name, x in self.figures.items()}

    @property
    def fairness(self) -> str:
        """One verdict on all four seats: of four intervals, luck too often lets one miss."""
        shares = {word(x): self.estimates[x].value for x in COLOURS if x in self.figures}
        if not shares:
            return ""
        best, worst = max(shares, key=shares.__getitem__), min(shares, key=shares.__getitem__)
        by_luck = RANGE_95 * math.sqrt(1 / len(shares) / sum(self.counts))
        said = _(
            "{best} wins most often ({most}), and {worst} least ({least}).",
            best=best,
            most=percent(shares[best], 1),
            worst=worst,
            least=percent(shares[worst], 1),
        )
        if shares[best] - shares[worst] <= by_luck:
            return f"{said} " + _("In a fair game, luck alone can make such a gap.")
        return f"{said} " + _("In a fair game, luck makes such a gap in under 1 test in 20.")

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
    if edition.apples != usual.apples:
        said.append(_("{apples} of each colour", apples=goal(edition.apples)))
    if len(edition.flowers) != len(usual.flowers):
        said.append(_("{n} squares", n=len(edition.flowers)))
    ring, paths = set(ring_of(len(edition.flowers))), set(edition.paths)
    listed = {
        name: ", ".join(f"{a}–{b}" for a, b in sorted(found))
        for name, found in ((_("Paths added"), paths - ring), (_("Paths removed"), ring - paths))
        if found
    }
    listed |= {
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


def read_design(design: str) -> Edition:
    return parse_edition(design.encode(errors="replace"), "design")


class Bench(Panel):
    """Each test has a fresh seed, so that two tests are independent and can confirm each other."""

    def __init__(
        self,
        edition: Callable[[], Edition],
        readings: Mapping[str, widgets.Checkbox],
        games: int = GAMES,
        is_unrun: bool = False,
    ) -> None:
        super().__init__()
        self._edition = edition
        (self._games,) = sizes(games, "games")
        self._shown: list[Tested] = []  # the test, and what it is compared with
        self._pinned: Tested | None = None
        self._log: list[str] = []
        self._readings = readings
        self._is_unrun = is_unrun  # then the design in the pupil's code is not known
        self._comparison = Comparison(self._wiring)
        self._tested, self._method, self._history = Text(), Text(small=True), Text(small=True)
        self._fairness = Text()
        self._stale = Text(_("The design has changed since this test. Test it again."))
        test = self._button(_("Test this design"), self._test, primary=True)
        test.disabled = self._is_unrun
        self._pin = self._button(_("Pin this run"), self._pin_run)
        self._unpin = self._button(_("Compare with the original"), self._pin_original)
        self._lay_out(
            row(*self._readings.values()),
            row(test, self._pin, self._unpin, self._comparison.job.view),
            self._stale.add_class("murmel-reply").add_class("murmel-not-yet"),
            self._tested,
            self._comparison.table,
            self._fairness,
            self._method,
            folded(_("Chart of the lengths"), self._comparison.chart),
            folded(_("All my tests"), self._history),
        )
        self._draw()
        self._watch(self._readings.values(), self._keep)

    def _keep(self) -> None:
        """The tests or the ticks have changed. A lesson's bench saves them here."""
        self.follow()

    def follow(self) -> None:
        """Mark the result if it is not of the design on screen."""
        try:
            is_stale = not self._is_unrun and any(x.setup != self._setup() for x in self._shown[:1])
        except MurmelError:
            is_stale = True
        set_visible(self._stale, is_stale)
        for result in (self._comparison.table, self._comparison.chart, self._fairness):
            set_class(result, "murmel-stale", is_stale)

    def _setup(self) -> Setup:
        return new_game(edition=self._edition(), **read_switches(self._readings)).setup

    def _test(self) -> None:
        pinned = self._pinned
        if pinned and not pinned.fairness:  # an earlier release kept it
            return self._compare(self._setup(), pinned.setup)
        self._compare(self._setup(), pinned or new_game().setup)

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
        self._fairness.show(self._shown[0].fairness if self._shown else "")
        if not self._shown:
            self._tested.show("")
            self._method.show("")
            return self._comparison.clear()
        test, pinned = self._shown
        named = ((_("This test"), test), (_("Pinned run"), pinned))
        self._tested.show("\n".join(_("{name}: {value}", name=n, value=x.about) for n, x in named))
        # With ten rows at 95%, luck alone often marks one, and a pupil would look for its cause.
        if test.setup == pinned.setup:
            self._say(_("Both runs have the same design, so any difference is luck."))
        now, before = (tested.named(name) for name, tested in named)
        self._comparison.show(before, now, lengths_sentence(now.lengths, before.lengths))
        self._method.show(
            _(
                "± is the 95% margin. Red starts. All play at random, but for the last row: {n} "
                "more games, with one greedy player in each seat in turn.",
                n=number(sum(test.counts)),
            )
        )
