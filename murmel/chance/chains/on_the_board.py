"""One marmot wandering over the meadow, as a Markov chain."""

from collections import defaultdict
from fractions import Fraction
from typing import Any

from murmel.chance.chains.chain import Chain
from murmel.game.edition import Edition, EditionLike, as_edition
from murmel.game.names import COLOURS, MEADOW, Colour
from murmel.text import pick, whole_number

BURROW = "burrow"


class BoardChain(Chain):
    """A chain whose states are places on the board, so that it can be drawn there."""

    _edition: Edition
    _marmot: Colour


class MeadowWalk(BoardChain):
    """Its states are "burrow" and the squares 0 to 7."""


def meadow_walk(
    edition: EditionLike = None, marmot: str = "red", start: int | None = None
) -> MeadowWalk:
    """A marmot moves by its pips, either way with equal chance (M1 to M3). One step is one throw.

    It starts in its burrow, or on the square `start`. Apples and symbols play no part.
    """
    chosen, colour = as_edition(edition), pick(marmot, COLOURS, "marmot")
    pips_chances = pip_chances(chosen)

    def step(place: Any) -> dict[Any, Fraction]:
        chances: dict[Any, Fraction] = defaultdict(Fraction)
        square = None if place == BURROW else place
        for pips, chance in pips_chances.items():
            ends = list(chosen.board.walks(colour, square, pips)) if pips else [place]
            for end in ends:
                chances[end] += chance / len(ends)
        return {end: chances[end] for end in (BURROW, *range(MEADOW)) if end in chances}

    first = BURROW if start in (None, BURROW) else whole_number(start, 0, MEADOW - 1, "start")
    walk = MeadowWalk(first, step)
    walk._edition, walk._marmot = chosen, colour
    return walk


def pip_chances(edition: Edition) -> dict[int, Fraction]:
    """The chance of each number of pips that can be thrown, lowest first."""
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for throw in edition.throws:
        chances[throw.pips] += throw.chance
    return {pips: chances[pips] for pips in sorted(chances) if chances[pips]}
