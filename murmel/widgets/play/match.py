"""A game between persons and the computer, told one event at a time."""

from murmel.chance.simulation.strategies import BUILT_IN
from murmel.game import events
from murmel.game.names import Colour
from murmel.game.record import Game
from murmel.game.saved import PERSON, Players, game_json, parse_saved
from murmel.game.state import State, new_game
from murmel.text import MurmelError, _


class Match:
    """Nothing is played ahead. A person is asked only when all that went before has been told."""

    def __init__(self, game: Game, players: Players) -> None:
        self.game, self.players = game, players
        self.people = [colour for colour, player in players.items() if player == PERSON]
        self.told = [event for state in game.states for event in news_of(state)]
        self.is_telling = False
        self._untold: list[events.Event] = []

    @property
    def mover(self) -> Colour:
        """Whose move is being told, or else is awaited."""
        return self.game.states[-2].turn if self.is_telling else self.game.state.turn

    @property
    def person_is_next(self) -> bool:
        state = self.game.state
        return not self._untold and not state.is_over and state.turn in self.people

    @property
    def asks(self) -> bool:
        return self.person_is_next and not self.is_telling

    @property
    def has_ended(self) -> bool:
        return self.game.state.is_over and not self.is_telling

    @property
    def must_think(self) -> bool:
        """Whether the computer's choice comes next."""
        return bool(self.game.state.choices()) and not (self._untold or self.person_is_next)

    def answer(self, index: int) -> None:
        """A person throws, or makes the choice with this number."""
        choices = self.game.state.choices()
        self._tell(self.game.choose(choices[index]) if choices else self.game.throw())

    def go_on(self) -> None:
        """Tell the next event, or else hand over to a person, or else let the computer move."""
        if self._untold:
            self.told.append(self._untold.pop(0))
        elif self.person_is_next or self.game.state.is_over:
            self.is_telling = False
        else:
            self._tell(self.game.step(BUILT_IN[self.players[self.game.state.turn]]))

    def _tell(self, state: State) -> None:
        news = news_of(state)
        self.told += news[:1]
        self._untold, self.is_telling = news[1:], True

    def kept(self) -> str:
        return game_json(self.game, self.players).decode("ascii")


def news_of(state: State) -> list[events.Event]:
    """A move's events, without those that a child would only wait through."""
    return [
        event
        for event in state.events
        if not isinstance(event, events.TurnPassed | events.SharedSquare)
        and not (isinstance(event, events.HadNoEffect) and event.symbol is None)
    ]


def resumed(kept: object) -> Match:
    """The match that a browser has kept. It must be one that the form could have started."""
    try:
        game, players, _real_sticks = parse_saved(str(kept).encode("ascii", "replace"), "")
        setup = game.state.setup
        is_usual = game.states[0] == new_game(setup.variant, setup.marmots)
        if is_usual and players and len(players) == len(setup.marmots):
            return Match(game, players)
    except MurmelError:
        pass
    raise MurmelError(_("The game that was kept here is damaged. Please start a new one."))
