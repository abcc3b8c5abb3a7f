"""A throw while it is played out, and what all phases share: choices, doublets, turns."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from murmel.game import events
from murmel.game.names import OVER, RACE, ROLL, Colour
from murmel.game.position import TRIES, Position, put
from murmel.game.sticks import Throw


class Choice(NamedTuple):
    """One option that a player has.

    kind: what is chosen, which says what the value is.
    value: for "move" the square; for "swap" the other marmot; for "symbol" the action; for "slot"
        the place in the stack, from 0 at the bottom; for "claw" a marmot, or (square, colour) for
        a lying apple; for "apple" its run; for "again" True or False.

    >>> import murmel
    >>> murmel.new_game().throw(1, 2).choose(murmel.Choice("move", 3)).at["red"]
    3
    """

    kind: str
    value: Any


Then = Callable[["Play", Any], None]


class OpenChoice(NamedTuple):
    """The choices that are open, and the rule that goes on from the answer."""

    choices: tuple[Choice, ...]
    then: Then


class Play:
    """The rules work on this until the throw is done or a question is open."""

    __slots__ = ("events", "mover", "now", "question", "setup", "throw")

    def __init__(self, position: Position, throw: Throw) -> None:
        self.now = position
        self.setup = position.setup
        self.mover = position.turn
        self.throw = throw
        self.events: list[events.Event] = []
        self.question: OpenChoice | None = None

    def change(self, **parts: Any) -> None:
        self.now = self.now._replace(**parts)

    def tell(self, kind: type[events.Event], rule: str, colour: Colour, *facts: Any) -> None:
        self.events.append(kind(rule, colour, self.now, *facts))

    def ask(self, kind: str, values: Sequence[Any], then: Then) -> None:
        """S9: a single option is no choice, and is played at once."""
        if len(values) == 1:
            then(self, values[0])
        else:
            self.question = OpenChoice(_choices(kind, tuple(values)), then)

    def walk(self, square: int, rule: str) -> None:
        """M1, M2: the thrower walks all its pips along the paths, to this square."""
        start = self.now.at[self.mover.seat]
        walk = self.setup.edition.board.walks(self.mover, start, self.throw.pips)[square]
        self.change(at=put(self.now.at, self.mover.seat, square))
        self.tell(events.Moved, "M2" if start is None else rule, self.mover, start, walk)

    def others_on(self, square: int) -> tuple[Colour, ...]:
        """The other marmots on the thrower's square, in turn order."""
        at = self.now.at
        if at.count(square) == 1:
            return ()
        return tuple(c for c in self.setup.rounds[self.mover.seat][1:] if at[c.seat] == square)

    def win(self, colour: Colour, rule: str) -> None:
        """End the game: this marmot has won by that rule."""
        old = self.now.phase
        self.change(phase=OVER, winner=colour, ended_in=old)
        self.tell(events.Won, rule, colour, old)

    def end_throw(self) -> None:
        """S6: a doublet earns another throw."""
        if not self.throw.is_doublet(self.setup.blank_doublet):
            self.pass_turn()
        elif self.setup.optional_rethrow:
            self.ask("again", (True, False), Play.throw_again)
        else:
            self.throw_again(True)

    def throw_again(self, again: bool) -> None:
        """S6, A6: the extra throw. In the magic apple it is one throw, and not three new tries."""
        if not again:
            self.pass_turn()
        elif self.now.phase is ROLL:
            self.change(tries=1)
            self.tell(events.ThrowsAgain, "A6", self.mover)
        else:
            self.tell(events.ThrowsAgain, "S6", self.mover)

    def pass_turn(self) -> None:
        """S1: the turn goes clockwise to the next marmot that still plays."""
        now, order = self.now, self.setup.rounds[self.mover.seat]
        turn = order[1]
        if now.phase is RACE:  # R5: a marmot that is home throws no more
            running = (c for c in order[1:] if now.at[c.seat] != self.setup.edition.lap)
            turn = next(running, self.mover)
        if now.phase is ROLL:
            self.change(turn=turn, tries=1 if now.rolling[turn.seat] else TRIES)
        else:
            self.change(turn=turn)
        self.tell(events.TurnPassed, "S1", turn)


@lru_cache(maxsize=4096)
def _choices(kind: str, values: tuple[Any, ...]) -> tuple[Choice, ...]:
    return tuple(Choice(kind, value) for value in values)
