"""The form that sets a game up, for the child's screen, the stepper and the phase explorer."""

import dataclasses
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets

from murmel.chance import compiled
from murmel.draw.words import word
from murmel.game.names import COLOURS, VARIANTS, Colour
from murmel.game.record import Game, checked_names
from murmel.game.setup import Setup, make_setup
from murmel.game.switches import SWITCHES
from murmel.text import MurmelError, _
from murmel.widgets.panel import labelled

NOBODY = "sick"  # in a marmot's menu: it does not play
EXPERT, STAND_IN = "expert", "greedy"  # without numba, the second plays in place of the first


class SetupForm:
    """The controls that say which game is played, and by whom. Their owner lays them out.

    players: the label and the value of each entry in a marmot's menu. `NOBODY` is one of them.
    offer: the further fields that it has, of "first", "names", "lap", "readings" and "seed".
    variant: a control to choose the variant with, in place of a plain menu.
    """

    def __init__(
        self,
        players: Sequence[tuple[str, Any]],
        offer: Collection[str] = (),
        variant: widgets.RadioButtons | None = None,
    ) -> None:
        self._offer, self._setup = offer, make_setup()
        self.variant = variant or widgets.Dropdown(
            description=_("Variant"), options=[(word(name), name) for name in VARIANTS]
        )
        self.players = {c: widgets.Dropdown(description=word(c), options=players) for c in COLOURS}
        self.switches = switch_boxes(self._setup, SWITCHES if "readings" in offer else ())
        self.names: dict[Colour, widgets.Text] = {}
        if "names" in offer:
            for colour, menu in self.players.items():
                menu.description = _("{colour} is played by", colour=word(colour))
                name = widgets.Text(description=_("Name for {colour}", colour=word(colour)))
                self.names[colour] = name.add_class("murmel-aligned")
                menu.add_class("murmel-aligned")
        if "first" in offer:
            colours = [(word(colour), colour) for colour in COLOURS]
            self.first = widgets.Dropdown(description=_("Who starts"), options=colours)
        if "lap" in offer:
            self.lap = widgets.IntText(step=4, description=_("Squares in a lap"))
        if "seed" in offer:
            self.seed = widgets.Text(description=_("Seed"), placeholder=_("empty: a new one"))

    def fill(
        self, setup: Setup, players: Mapping[Colour, Any], names: Mapping[Colour, str] | None = None
    ) -> None:
        """Show this set-up. What the form does not offer, such as the sticks, is taken from it."""
        self._setup = setup
        self.variant.value = setup.variant
        self.withdraw_expert()
        for colour, menu in self.players.items():
            menu.value = players.get(colour, NOBODY)
        for colour, field in self.names.items():
            field.value = (names or {}).get(colour, "")
        for name, box in self.switches.items():
            box.value = setup.is_on(name)
        if "first" in self._offer:
            self.first.value = setup.marmots[0]
        if "lap" in self._offer:
            self.lap.value = setup.edition.lap

    def withdraw_expert(self) -> None:
        """Take the expert off the menus if numba is missing, or has turned out to be broken."""
        if compiled.may_work():
            return
        for menu in self.players.values():
            chosen = menu.value
            menu.options = tuple(entry for entry in menu.options if entry[1] != EXPERT)
            menu.value = STAND_IN if chosen == EXPERT else chosen

    def chosen_players(self) -> dict[Any, Any]:
        """The player of each marmot that has one."""
        return {c: menu.value for c, menu in self.players.items() if menu.value != NOBODY}

    def setup(self) -> Setup:
        """The set-up that the form shows. An error names the field to change."""
        marmots, edition = list(self.chosen_players()), self._setup.edition
        if len(marmots) < 2:
            raise MurmelError(_("A game needs at least two marmots. Let another one play."))
        first = self.first.value if "first" in self._offer else marmots[0]
        if first not in marmots:
            raise MurmelError(
                _(
                    "{colour} does not play, and so cannot start. Choose who starts.",
                    colour=word(first),
                )
            )
        marmots.sort(key=lambda colour: colour != first)
        with labelled(lap=_("Squares in a lap"), teams=_(SWITCHES["teams"].when_on)):
            if "lap" in self._offer:
                edition = dataclasses.replace(edition, lap=self.lap.value)
            switches = self._setup.switches | read_switches(self.switches)
            return make_setup(self.variant.value, marmots, edition, **switches)

    def new_game(self) -> Game:
        """A game with the set-up, the names and the seed that the form shows."""
        setup = self.setup()
        names = {c: field.value for c, field in self.names.items() if c in setup.marmots}
        for colour, name in names.items():
            with labelled(names=self.names[colour].description):
                checked_names({colour: name})
        typed = self.seed.value.strip() if "seed" in self._offer else ""
        # Game refuses a text that is no number, and int() one of thousands of digits.
        seed: Any = int(typed) if typed.isdecimal() and len(typed) < 30 else typed or None
        with labelled(seed=_("Seed")):
            return Game(seed, names={str(c): name for c, name in names.items()}, **setup.arguments)


def switch_boxes(setup: Setup, names: Iterable[str] = SWITCHES) -> dict[str, widgets.Checkbox]:
    """A tick box for each of these readings of the rules."""
    return {
        name: widgets.Checkbox(setup.is_on(name), description=_(SWITCHES[name].when_on))
        for name in names
    }


def read_switches(boxes: Mapping[str, widgets.Checkbox]) -> dict[str, Any]:
    """What the boxes show, as arguments of `new_game`."""
    return {
        name: SWITCHES[name].on if box.value else SWITCHES[name].off for name, box in boxes.items()
    }
