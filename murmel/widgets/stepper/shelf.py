"""The games and branches that one stepper keeps, and who plays each marmot in them."""

from collections.abc import Mapping, Sequence

import ipywidgets as widgets

from murmel.chance.simulation.strategies import BUILT_IN
from murmel.game.names import Colour
from murmel.game.record import Game, Strategy
from murmel.game.saved import PERSON, PLAYERS, Players
from murmel.game.story import Slow, Story
from murmel.text import MurmelError, _, pick
from murmel.widgets.panel import set_visible

MOST_GAMES = 30


class Shelf(widgets.Dropdown):
    """A menu whose value is the story on show."""

    options: Sequence[tuple[str, Story]]

    def __init__(self) -> None:
        super().__init__(description=_("Games and branches"))
        self._players: dict[Story, Players] = {}
        self._count = 0

    @property
    def players(self) -> Players:
        return self._players[self.value]

    def add(self, story: Story, players: Players, label: str = "") -> None:
        self._count += 1
        self._players[story] = dict(players)
        title = _("Game {n}", n=self._count) + (f": {label}" if label else "")
        listed = [*self.options, (title, story)]
        if len(listed) > MOST_GAMES:
            del self._players[listed.pop(0)[1]]
        self.options = listed
        self.value = story
        set_visible(self, len(listed) > 1)


def players_of(game: Game, given: Mapping[str, str] | None = None) -> Players:
    """Unless told otherwise, a person plays the first marmot and the computer the rest."""
    marmots = game.state.setup.marmots
    players = dict.fromkeys(marmots, "random")
    if given is None:
        return players | {marmots[0]: PERSON}
    if not isinstance(given, Mapping):
        raise MurmelError(_("players: use a dict, such as {example}.", example={"red": PERSON}))
    return players | {
        pick(colour, marmots, "players"): pick(kind, PLAYERS, "players")
        for colour, kind in given.items()
    }


def strategies_of(players: Players) -> dict[Colour, Strategy]:
    """When Next chooses for a person, it chooses at random."""
    return {
        colour: Slow(BUILT_IN[name]) if name == "expert" else BUILT_IN[name]
        for colour, name in players.items()
        if name != PERSON
    }
