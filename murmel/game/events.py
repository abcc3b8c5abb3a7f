"""What can happen in a step. Events hold facts; `murmel.draw.narration` puts them into words."""

from dataclasses import dataclass
from typing import dataclass_transform

from murmel.game.board import Walk
from murmel.game.names import TRADE, Colour, Phase, Symbol
from murmel.game.position import Apples, Position
from murmel.game.sticks import Throw


@dataclass_transform(frozen_default=True)
def _event(kind: type) -> type:
    return dataclass(frozen=True, slots=True, repr=False)(kind)


@_event
class Event:
    rule: str  # the id of the rule behind it
    colour: Colour  # the marmot that it is about
    after: Position  # the position just after it

    @property
    def action(self) -> Symbol | None:
        """The action that this event decides on: the only one thrown, or the one picked."""
        return None

    def __repr__(self) -> str:
        from murmel.draw.narration import narrate

        return f"{self.rule}: {narrate(self)}"


@_event
class Thrown(Event):
    throw: Throw

    @property
    def action(self) -> Symbol | None:
        actions = self.throw.actions
        return actions[0] if len(actions) == 1 and self.after.phase is TRADE else None


@_event
class Stayed(Event):
    """Nothing moved."""


@_event
class Forbidden(Event):
    """A rule takes options away: meadow squares (H2), or the apple with that run (A3)."""

    places: tuple[int, ...]


@_event
class Moved(Event):
    start: int | None
    walk: Walk


@_event
class Harvested(Event):
    apple: Colour


@_event
class FoundNoApple(Event):
    flower: Colour


@_event
class SharedSquare(Event):
    others: tuple[Colour, ...]


@_event
class Swapped(Event):
    other: Colour


@_event
class PickedUp(Event):
    apples: Apples


@_event
class PickedSymbol(Event):
    symbol: Symbol

    @property
    def action(self) -> Symbol:
        return self.symbol


@_event
class HadNoEffect(Event):
    """The action could do nothing; the symbol is None if the throw had no action."""

    symbol: Symbol | None


@_event
class Dropped(Event):
    apple: Colour


@_event
class RanIntoBurrow(Event):
    pass


@_event
class Stored(Event):
    """`colour` brought apples into the burrow of their own colour."""

    apple: Colour
    count: int


@_event
class Gave(Event):
    apple: Colour


@_event
class Reordered(Event):
    apple: Colour
    slot: int


@_event
class Clawed(Event):
    apple: Colour
    source: Colour | int  # a marmot, or a meadow square


@_event
class Triggered(Event):
    """The marmot has all its apples stored, and so starts the race."""


@_event
class Ran(Event):
    start: int
    end: int


@_event
class SteppedOver(Event):
    other: Colour


@_event
class CameHome(Event):
    pass


@_event
class FailedTry(Event):
    tries_left: int


@_event
class Fell(Event):
    """An apple fell from the tree onto its burrow square."""


@_event
class Rolled(Event):
    start: int
    end: int


@_event
class Pushed(Event):
    """An apple of `colour` was pushed on from that run."""

    start: int


@_event
class ThrowsAgain(Event):
    pass


@_event
class TurnPassed(Event):
    """It is now the turn of `colour`."""


@_event
class PhaseChanged(Event):
    old: Phase


@_event
class Won(PhaseChanged):
    pass
