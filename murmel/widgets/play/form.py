"""Which game, and who plays."""

from html import escape

import ipywidgets as widgets

from murmel.draw.board.svg import tag
from murmel.draw.words import edition_note, word
from murmel.game.edition import DEFAULT_EDITION
from murmel.game.names import COLOURS
from murmel.game.record import Game
from murmel.game.saved import PERSON
from murmel.text import MurmelError, _
from murmel.widgets.panel import Text, row
from murmel.widgets.play.match import Match
from murmel.widgets.play.table import marmot

NOBODY = "nobody"


class Form(widgets.VBox):
    def __init__(self, *buttons: widgets.Widget) -> None:
        games = [
            (_("Magic apple: the game for small children"), "magic_apple"),
            (_("Classic game: more rules, and more to think about"), "classic"),
        ]
        players = [
            (_("A person"), PERSON),
            (_("Computer: easy"), "random"),
            (_("Computer: clever"), "greedy"),
            (_("Computer: expert"), "expert"),
            (_("Nobody"), NOBODY),
        ]
        self._variant = widgets.RadioButtons(options=games, description=_("Which game?"))
        self._players = {
            colour: widgets.Dropdown(options=players, value=first, description=word(colour))
            for colour, first in zip(COLOURS, (PERSON, NOBODY, "random", NOBODY), strict=True)
        }
        seats = [
            widgets.HBox([widgets.HTML(marmot(colour)), menu])
            for colour, menu in self._players.items()
        ]
        goal = _("Bring four apples of your colour into your burrow.")
        super().__init__(
            [
                widgets.HTML(tag("h2", "Murmel Fiff") + tag("p", escape(goal))),
                self._variant.add_class("murmel-options"),
                widgets.HTML(tag("h3", escape(_("Who plays?")))),
                row(*seats).add_class("murmel-seats"),
                row(*buttons),
                Text(edition_note(DEFAULT_EDITION), small=True),
            ]
        )
        self.add_class("murmel-play-form")

    def fill(self, match: Match) -> None:
        self._variant.value = match.game.state.setup.variant
        for colour, menu in self._players.items():
            menu.value = match.players.get(colour, NOBODY)

    def new_match(self) -> Match:
        players = {c: menu.value for c, menu in self._players.items() if menu.value != NOBODY}
        if len(players) < 2:
            raise MurmelError(_("At least two marmots must play. Give another one a player."))
        if PERSON not in players.values():
            raise MurmelError(_("Which marmot are you? Choose “A person” for it."))
        return Match(Game(variant=self._variant.value, marmots=list(players)), players)
