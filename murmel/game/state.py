"""A moment in a game, and the two ways on from it: a throw or a choice."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

import networkx as nx

from murmel.game import harvest, magic_apple, race, trade
from murmel.game.edition import Edition, EditionLike
from murmel.game.events import Event, Thrown
from murmel.game.listing import Listing
from murmel.game.names import COLOURS, HARVEST, OVER, RACE, ROLL, TRADE, Colour, Phase
from murmel.game.play import Choice, OpenChoice, Play
from murmel.game.position import Apples, Position, read_position, start_position
from murmel.game.setup import Setup, make_setup
from murmel.game.sticks import Throw
from murmel.text import MurmelError, _, brief, listing, whole_number

Item = TypeVar("Item")
_BEGIN = {HARVEST: harvest.begin, TRADE: trade.begin, RACE: race.begin, ROLL: magic_apple.begin}


class _Key(NamedTuple):
    position: Position
    choices: tuple[Choice, ...] = ()
    rest_of_throw: object = None


class State:
    """A moment in a game. It never changes: `throw` and `choose` give a new one.

    `new_game` makes the first. Exactly one of `awaits_throw`, `choices()` and `is_over` holds.
    States are equal if set-up, position, open choice and the unplayed rest of the throw are.

    >>> import murmel
    >>> state = murmel.new_game().throw(1, 2)
    >>> state.choices()
    (Choice(kind='move', value=3), Choice(kind='move', value=6))
    >>> state.choose(state.choices()[1]).stacks["red"]
    ('red',)
    """

    __slots__ = ("_events", "_position", "_question", "_throw")

    def __init__(
        self,
        position: Position,
        events: tuple[Event, ...] = (),
        throw: Throw | None = None,
        question: OpenChoice | None = None,
    ) -> None:
        self._position = position
        self._events = events
        self._throw = throw
        self._question = question

    def throw(self, a: int, b: int) -> "State":
        """Play face number `a` of stick A and `b` of stick B, up to the first open choice."""
        if not self.awaits_throw:
            raise MurmelError(self._what_is_legal())
        position = self._position
        table = position.setup.edition.table
        if not (type(a) is type(b) is int and 0 <= a < len(table) and 0 <= b < len(table[0])):
            a = whole_number(a, 0, len(table) - 1, _("The face of stick {stick}", stick="A"))
            b = whole_number(b, 0, len(table[0]) - 1, _("The face of stick {stick}", stick="B"))
        play = Play(position, table[a][b])
        play.tell(Thrown, "S5", play.mover, play.throw)
        _BEGIN[position.phase](play)
        return State(play.now, tuple(play.events), play.throw, play.question)

    def choices(self) -> tuple[Choice, ...]:
        """The open choices: none, or at least two."""
        return self._question.choices if self._question else ()

    def choose(self, choice: Choice) -> "State":
        """Play one of `choices()`, up to the next open choice or the end of the throw."""
        if self._question is None or self._throw is None:
            raise MurmelError(self._what_is_legal())
        choices, then = self._question
        if not isinstance(choice, tuple) or choice not in choices:
            wrong = _("{given} is not an open choice.", given=brief(choice))
            raise MurmelError(f"{wrong} {self._what_is_legal()}")
        play = Play(self._position, self._throw)
        then(play, choices[choices.index(choice)].value)
        return State(play.now, tuple(play.events), play.throw, play.question)

    def to_dict(self) -> dict[str, Any]:
        """The position, as `new_game` takes it. It is refused while a choice is open.

        The keys are phase, turn, winner, tree, stored, at, stacks and ground, like the attributes.
        Each map has all four colours; ground goes by square, as text, and omits bare ones. The
        magic apple has rolling, and the tries left in this turn, in place of the last three. A
        finished game adds ended_in, its last phase.
        """
        if self._question:
            raise MurmelError(self._what_is_legal())
        return self._position.to_dict()

    @property
    def awaits_throw(self) -> bool:
        """Whether a throw comes next."""
        return self._question is None and self._position.phase is not OVER

    @property
    def is_over(self) -> bool:
        """Whether somebody has won."""
        return self._position.phase is OVER

    @property
    def winner(self) -> Colour | None:
        """The marmot that has won, or None."""
        return self._position.winner

    @property
    def winners(self) -> tuple[Colour, ...]:
        """The winner and, with `teams=True`, its partner."""
        return self.setup.team(self.winner) if self.winner else ()

    @property
    def events(self) -> tuple[Event, ...]:
        """What the last step did: events with a `rule`, a `colour` and the position `after`."""
        return Listing(self._events)

    @property
    def last_throw(self) -> Throw | None:
        """The throw being played, or just played, with its `pips`, `actions` and `chance`."""
        return self._throw

    @property
    def position(self) -> Position:
        """Where everything is, without the open choice."""
        return self._position

    @property
    def setup(self) -> Setup:
        """The `variant`, `marmots`, `edition` and `switches` of this game."""
        return self._position.setup

    @property
    def edition(self) -> Edition:
        """The board and sticks of this game."""
        return self.setup.edition

    @property
    def graph(self) -> nx.DiGraph:
        """The board as a networkx graph: see `Edition.graph`."""
        return self.edition.graph

    @property
    def phase(self) -> Phase:
        """The phase that the next throw belongs to."""
        return self._position.phase

    @property
    def turn(self) -> Colour:
        """The marmot that throws or chooses next."""
        return self._position.turn

    # The parts of the position by colour, for strategies: they work while a choice is open too.

    @property
    def tree(self) -> dict[Colour, int]:
        """How many apples of each colour hang on the tree."""
        return _by_colour(self._position.tree)

    @property
    def stored(self) -> dict[Colour, int]:
        """How many apples are in each burrow."""
        return _by_colour(self._position.stored)

    @property
    def at(self) -> dict[Colour, int | None]:
        """Each marmot's meadow square, or None in its burrow. In the race, the squares run."""
        return _by_colour(self._position.at)

    @property
    def stacks(self) -> dict[Colour, Apples]:
        """The apples that each marmot carries, from the bottom to the top."""
        return _by_colour(self._position.stacks)

    @property
    def rolling(self) -> dict[Colour, tuple[int, ...]]:
        """In the magic apple: how far each colour's apples have rolled, the rearmost first."""
        return _by_colour(self._position.rolling)

    @property
    def ground(self) -> dict[int, Apples]:
        """The apples that lie on each meadow square, in the order in which they were dropped."""
        return dict(enumerate(self._position.ground))

    def _what_is_legal(self) -> str:
        if self.is_over:
            return _("The game is over. Start another with new_game().")
        if self.awaits_throw:
            return _("No choice is open. Throw the sticks with throw(a, b).")
        return _(
            "First choose one of choices(): {choices}.",
            choices=listing(map(repr, self.choices()), "or"),
        )

    def _key(self) -> _Key:
        if self._question is None or self._throw is None:
            return _Key(self._position)
        # Only the part of the throw that is still to be played tells two states apart.
        throw, kind = self._throw, self._question.choices[0].kind
        doublet = kind == "again" or throw.is_doublet(self.setup.blank_doublet)
        actions = throw.actions if self.phase is TRADE and kind in ("move", "swap") else ()
        pips = throw.pips if kind == "apple" else 0
        return _Key(self._position, self._question.choices, (pips, actions, doublet))

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        from murmel.draw.narration import describe

        return describe(self._position, self.choices())

    def _repr_svg_(self) -> str:
        from murmel.draw.board.picture import state_svg

        return state_svg(self)


def new_game(
    variant: str = "classic",
    marmots: Iterable[str] = COLOURS,
    edition: EditionLike = None,
    position: Mapping[str, Any] | None = None,
    **readings: object,
) -> State:
    """The first `State` of a game.

    variant: "classic" or "magic_apple".
    marmots: two to four colours. The first starts, and turns follow the seats.
    edition: an `Edition`, the path of its file, or None for our reconstruction.
    position: a dict like that of `State.to_dict`, to start from there. One that is impossible is
        refused, but whether play could have reached it is not checked.
    readings: any of these switches, shown with their defaults.
        blank_doublet=False: with True, two blanks earn another throw.
        optional_rethrow=False: with True, the extra throw may be refused.
        deposit="one": with "all", entering the burrow stores every own apple.
        shelter=False: with True, the claw cannot rob a marmot in its burrow.
        clean_win=True: with False, there is always a race.
        swap=True: with False, marmots share squares in the trade as in the harvest.
        teams=False: with True, red and green win together, as do yellow and blue.

    >>> import murmel
    >>> state = murmel.new_game(marmots=("green", "red"), deposit="all")
    >>> state.phase, state.turn
    ('harvest', 'green')
    """
    setup = make_setup(variant, marmots, edition, **readings)
    return State(start_position(setup) if position is None else read_position(position, setup))


def _by_colour(values: tuple[Item, ...]) -> dict[Colour, Item]:
    return dict(zip(COLOURS, values, strict=True))
