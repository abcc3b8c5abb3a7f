"""The game's words. They are English strings, whatever language the screen speaks."""

from enum import StrEnum

MOST_APPLES = 4  # of each colour, as in the real game


class _Word(StrEnum):
    def __repr__(self) -> str:
        return repr(self.value)


class Colour(_Word):
    """A marmot or an apple. It is a string in every language; `seat` counts clockwise from 0.

    >>> import murmel
    >>> list(murmel.Colour), murmel.Colour.GREEN == "green", murmel.Colour("green").seat
    (['red', 'yellow', 'green', 'blue'], True, 2)
    """

    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"

    def __init__(self, _value: str) -> None:
        self.seat: int = len(type(self).__members__)


class Symbol(_Word):
    """What a face of a stick can show beside its pips. It is a string in every language.

    >>> import murmel
    >>> list(murmel.Symbol)
    ['lightning', 'fiff', 'apple', 'claw', 'wand']
    """

    LIGHTNING = "lightning"
    FIFF = "fiff"
    APPLE = "apple"
    CLAW = "claw"
    WAND = "wand"


class Phase(_Word):
    """The classic game has harvest, trade and race; the magic apple has only roll.

    >>> import murmel
    >>> list(murmel.Phase)
    ['harvest', 'trade', 'race', 'roll', 'over']
    """

    HARVEST = "harvest"
    TRADE = "trade"
    RACE = "race"
    ROLL = "roll"
    OVER = "over"


COLOURS = RED, YELLOW, GREEN, BLUE = tuple(Colour)
SYMBOLS = LIGHTNING, FIFF, APPLE, CLAW, WAND = tuple(Symbol)
PHASES = HARVEST, TRADE, RACE, ROLL, OVER = tuple(Phase)
ACTIONS = (LIGHTNING, FIFF, APPLE, CLAW)
VARIANTS = ("classic", "magic_apple")
