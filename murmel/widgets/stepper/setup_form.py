"""The stepper's set-up: who plays what, and, folded away, the readings and the seed."""

from collections.abc import Mapping

import ipywidgets as widgets

from murmel.draw.words import word
from murmel.game.names import COLOURS, VARIANTS, Colour
from murmel.game.record import Game, checked_names
from murmel.game.saved import PERSON
from murmel.game.setup import make_setup
from murmel.text import MurmelError, _
from murmel.widgets.labels import labelled
from murmel.widgets.panel import Text, folded, row
from murmel.widgets.switch_boxes import read_switches, switch_boxes

SICK = "sick"


class SetupForm(widgets.VBox):
    def __init__(self, start_button: widgets.Button) -> None:
        self.variant = widgets.Dropdown(
            description=_("Game"), options=[(word(name), name) for name in VARIANTS]
        )
        self.first = widgets.Dropdown(
            description=_("First to throw"), options=[(word(c), c) for c in COLOURS]
        )
        players = [
            (_("A person"), PERSON),
            (_("The computer, at random"), "random"),
            (_("The computer, greedy"), "greedy"),
            (_("The computer, expert"), "expert"),
            (_("Nobody: it is sick"), SICK),
        ]
        self.players = {
            colour: widgets.Dropdown(
                description=_("{colour} is played by", colour=word(colour)), options=players
            ).add_class("murmel-aligned")
            for colour in COLOURS
        }
        self.names = {
            colour: widgets.Text(description=_("Name for {colour}", colour=word(colour))).add_class(
                "murmel-aligned"
            )
            for colour in COLOURS
        }
        self.switches = switch_boxes(make_setup())
        self.seed = widgets.Text(description=_("Seed"), placeholder=_("empty: a new one"))
        self._seed_now = Text(small=True)
        readings = [box for name, box in self.switches.items() if name != "teams"]
        super().__init__(
            [
                row(self.variant, self.first),
                *(row(self.players[colour], self.names[colour]) for colour in COLOURS),
                self.switches["teams"],
                folded(_("Readings and seed"), *readings, row(self.seed, self._seed_now)),
                start_button,
            ]
        )

    def fill(self, game: Game, players: Mapping[Colour, str]) -> None:
        setup = game.state.setup
        self.variant.value, self.first.value = setup.variant, setup.marmots[0]
        for colour in COLOURS:
            self.players[colour].value = players.get(colour, SICK)
            self.names[colour].value = game.names.get(colour, "")
        for name, box in self.switches.items():
            box.value = setup.is_on(name)
        self._seed_now.show(_("This game's seed is {seed}.", seed=game.seed))

    def chosen_players(self) -> dict[Colour, str]:
        return {colour: menu.value for colour, menu in self.players.items() if menu.value != SICK}

    def new_game(self, old: Game) -> Game:
        """A game as the form says, with the old one's edition."""
        playing, seed = list(self.chosen_players()), self.seed.value.strip()
        if len(playing) < 2:
            raise MurmelError(_("At least two marmots must play. Give another one a player."))
        if self.first.value not in playing:
            raise MurmelError(
                _(
                    "{who} is sick and cannot start. Change “First to throw”.",
                    who=word(self.first.value),
                )
            )
        names = {colour: self.names[colour].value for colour in playing}
        for colour, name in names.items():
            with labelled(names=self.names[colour].description):
                checked_names({colour: name})
        with labelled(seed=self.seed.description, teams=self.switches["teams"].description):
            return Game(
                int(seed) if seed.isdecimal() and len(seed) < 30 else seed or None,
                names={str(colour): name for colour, name in names.items()},
                variant=self.variant.value,
                marmots=sorted(playing, key=lambda colour: colour != self.first.value),
                edition=old.state.edition,
                **read_switches(self.switches),
            )
