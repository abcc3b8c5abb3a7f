"""Where everything is at one moment."""

from typing import Any, NamedTuple, TypeVar

from murmel.game.names import APPLES, COLOURS, HARVEST, MEADOW, OVER, ROLL, Colour, Phase
from murmel.game.setup import Setup

Item = TypeVar("Item")
Apples = tuple[Colour, ...]
TRIES = 3  # A1


class Position(NamedTuple):
    """Tuples go by seat, and `ground` by meadow square."""

    setup: Setup
    phase: Phase
    turn: Colour
    tree: tuple[int, ...]
    stored: tuple[int, ...] = (0,) * 4
    at: tuple[int | None, ...] = (None,) * 4  # a meadow square, or the run in the race
    stacks: tuple[Apples, ...] = ((),) * 4  # bottom to top
    ground: tuple[Apples, ...] = ((),) * MEADOW  # first dropped to last
    rolling: tuple[tuple[int, ...], ...] = ((),) * 4  # the magic apple's sorted runs
    tries: int = TRIES
    winner: Colour | None = None
    ended_in: Phase | None = None  # tells what `at` means once the game is over

    @property
    def scene(self) -> Phase:
        """The phase whose board is on the table, also when the game is over."""
        return self.ended_in or self.phase

    def to_dict(self) -> dict[str, Any]:
        """The position in plain words and numbers, as `new_game(position=...)` takes it."""

        def by_colour(values: Any) -> dict[str, Any]:
            return dict(zip(map(str, COLOURS), values, strict=True))

        plain: dict[str, Any] = {
            "phase": str(self.phase),
            "turn": str(self.turn),
            "winner": self.winner and str(self.winner),
            "tree": by_colour(self.tree),
            "stored": by_colour(self.stored),
        }
        if self.phase is OVER:
            plain["ended_in"] = str(self.ended_in)
        if self.scene is ROLL:
            return plain | {"rolling": by_colour(map(list, self.rolling)), "tries": self.tries}
        return plain | {
            "at": by_colour(self.at),
            "stacks": by_colour(list(map(str, stack)) for stack in self.stacks),
            "ground": {str(n): list(map(str, pile)) for n, pile in enumerate(self.ground) if pile},
        }

    def __repr__(self) -> str:
        from murmel.draw.narration import describe

        return describe(self)

    def _repr_svg_(self) -> str:
        from murmel.draw.board.picture import board_svg

        return board_svg(self)


def start_position(setup: Setup) -> Position:
    if setup.variant == "classic":
        return Position(setup, HARVEST, setup.marmots[0], tree=(APPLES,) * 4)
    tree = tuple(APPLES if colour in setup.marmots else 0 for colour in COLOURS)
    return Position(setup, ROLL, setup.marmots[0], tree)


def put(values: tuple[Item, ...], index: int, value: Item) -> tuple[Item, ...]:
    """A copy of the tuple with one place changed."""
    changed = list(values)
    changed[index] = value
    return tuple(changed)


def add(counts: tuple[int, ...], colour: Colour, more: int) -> tuple[int, ...]:
    return put(counts, colour.seat, counts[colour.seat] + more)


def without_last(apples: Apples, colour: Colour) -> Apples:
    """The stack or pile without its highest apple of that colour."""
    place = len(apples) - 1 - apples[::-1].index(colour)
    return apples[:place] + apples[place + 1 :]
