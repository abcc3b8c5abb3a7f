"""The games and branches that one stepper keeps, and who plays each marmot in them."""

from collections.abc import Callable, Mapping, Sequence

import ipywidgets as widgets

from murmel.chance.simulation.strategies import BUILT_IN
from murmel.game.names import Colour
from murmel.game.play import Choice
from murmel.game.record import Game, Strategy
from murmel.game.saved import PERSON, PLAYERS, Players
from murmel.game.state import State
from murmel.game.story import Slow, Story
from murmel.game.streams import Stream
from murmel.text import MurmelError, _, pick
from murmel.widgets.panel import set_visible

MOST_GAMES = 30


class Shelf(widgets.Dropdown):
    """A menu whose value is the story on show.

    A rule's example is only visited: it takes the place of the one before, and of no game.
    """

    options: Sequence[tuple[str, Story]]

    def __init__(self) -> None:
        super().__init__(description=_("Games and branches"))
        self._players: dict[Story, Players] = {}
        self._example: Story | None = None
        self._count = 0

    @property
    def shows_example(self) -> bool:
        return self.value is self._example

    def players(self, story: Story) -> Players:
        return self._players[story]

    def add(self, story: Story, players: Players, label: str = "") -> None:
        self._count += 1
        title = _("Game {n}", n=self._count) + (f": {label}" if label else "")
        self._list([*self.options, (title, story)][-MOST_GAMES:], players)

    def add_example(self, story: Story, players: Players, title: str) -> None:
        games = [entry for entry in self.options if entry[1] is not self._example]
        self._example = story
        self._list([*games, (title, story)], players)

    def _list(self, listed: list[tuple[str, Story]], players: Players) -> None:
        """The last is new, and goes on show."""
        self._players = {story: self._players.get(story, dict(players)) for _title, story in listed}
        self.options = listed
        self.value = listed[-1][1]
        set_visible(self, len(listed) > 1)


def players_of(game: Game, given: Mapping[str, str] | Players | None = None) -> Players:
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


def strategies_of(players: Players, say: Callable[[str], None]) -> dict[Colour, Strategy]:
    """When Next chooses for a person, it chooses at random. `say` tells of a long wait."""

    is_first = True

    def expert(state: State, rng: Stream) -> Choice:
        nonlocal is_first
        if not is_first:
            return BUILT_IN["expert"](state, rng)
        say(_("The expert is thinking. Its first choice takes longest."))
        is_first, choice = False, BUILT_IN["expert"](state, rng)
        say("")
        return choice

    ways = BUILT_IN | {"expert": Slow(expert)}
    return {colour: ways[name] for colour, name in players.items() if name != PERSON}
