"""The phase explorer's controls for who plays which game, and how."""

import dataclasses
from collections.abc import Mapping

import ipywidgets as widgets

from murmel.chance.simulation.phase_counts import PhaseCounts
from murmel.chance.simulation.runs import as_strategy, is_compiled
from murmel.chance.simulation.strategies import BUILT_IN, name_of
from murmel.draw.words import word
from murmel.game.names import COLOURS, VARIANTS, Colour
from murmel.game.record import Strategy
from murmel.game.setup import Setup, make_setup
from murmel.game.switches import SWITCHES
from murmel.text import MurmelError, _, listing, ngettext
from murmel.widgets.labels import labelled
from murmel.widgets.panel import row
from murmel.widgets.switch_boxes import read_switches, switch_boxes

SICK = "sick"


class SetupControls:
    def __init__(self, setup: Setup, players: Mapping[Colour, Strategy]) -> None:
        self._edition = setup.edition
        self.variant = widgets.Dropdown(
            description=_("Variant"), options=[(word(v), v) for v in VARIANTS], value=setup.variant
        )
        # The expert is too slow for these thousands of games.
        strategies = dict.fromkeys([*filter(is_compiled, BUILT_IN.values()), *players.values()])
        ways = [*((_way(player), player) for player in strategies), (_("does not play"), SICK)]
        self._players = {
            colour: widgets.Dropdown(
                description=word(colour),
                options=ways,
                value=players.get(colour, BUILT_IN["random"]) if colour in setup.marmots else SICK,
            )
            for colour in COLOURS
        }
        self._first = widgets.Dropdown(
            description=_("Who starts"),
            options=[(word(colour), colour) for colour in COLOURS],
            value=setup.marmots[0],
        )
        self._lap = widgets.IntText(setup.edition.lap, step=4, description=_("Squares in a lap"))
        self._switches = switch_boxes(setup)
        self.rows = (
            row(*self._players.values()),
            row(self._first, self._lap),
            row(*self._switches.values()),
        )
        self.all = [self.variant, *(control for line in self.rows for control in line.children)]

    def read(self) -> tuple[Setup, dict[str, Strategy]]:
        """The set-up and the strategies that the controls show."""
        players = {c: way.value for c, way in self._players.items() if way.value != SICK}
        if len(players) < 2:
            raise MurmelError(_("A game needs at least two marmots. Let another one play."))
        if self._first.value not in players:
            raise MurmelError(
                _(
                    "{colour} does not play, and so cannot start. Choose who starts.",
                    colour=word(self._first.value),
                )
            )
        marmots = sorted(players, key=lambda colour: colour != self._first.value)
        with labelled(lap=self._lap.description, teams=self._switches["teams"].description):
            edition = dataclasses.replace(self._edition, lap=self._lap.value)
            setup = make_setup(
                self.variant.value, marmots, edition, **read_switches(self._switches)
            )
        return setup, {str(colour): player for colour, player in players.items()}


def describe_run(run: PhaseCounts) -> str:
    """All that it takes to play the same games again."""
    setup = run.setup
    players = [
        word(colour) if player is BUILT_IN["random"] else f"{word(colour)} ({_way(player)})"
        for colour in setup.marmots
        for player in [as_strategy(run.strategies.get(colour, "random"))]
    ]
    readings = [
        _(
            "{name}: {value}",
            name=_(SWITCHES[name].when_on),
            value=_("yes") if setup.is_on(name) else _("no"),
        )
        for name in setup.changed_switches
    ]
    lap, seed = _("lap of {n}", n=setup.edition.lap), _("seed {seed}", seed=run.seed)
    games = ngettext("{n} game", "{n} games", run.games)
    return " · ".join([games, word(setup.variant), listing(players), lap, *readings, seed])


def _way(player: Strategy) -> str:
    if player is BUILT_IN["random"]:
        return _("at random")
    return _("greedy") if player is BUILT_IN["greedy"] else name_of(player)
