"""How many throws a lap and the harvest take, worked out and not simulated."""

import math
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from itertools import chain, repeat

from murmel.chance.chains.length import Length
from murmel.chance.chains.on_the_board import BoardChain, pip_chances
from murmel.chance.turn_chances import turn_chances
from murmel.game.board import board_of
from murmel.game.edition import DEFAULT_EDITION, EditionLike, as_edition
from murmel.game.names import COLOURS, RED
from murmel.game.setup import make_setup
from murmel.text import MurmelError, _


class Lap(BoardChain):
    """Its states are the squares run so far, from 0 to a lap."""


def lap_chain(edition: EditionLike = None) -> Lap:
    """One marmot alone on the track (R2, R5). One step is one throw."""
    chosen = as_edition(edition)
    pips_chances = pip_chances(chosen)

    def step(run: int) -> dict[int, Fraction]:
        chances: dict[int, Fraction] = defaultdict(Fraction)
        for pips, chance in pips_chances.items() if run < chosen.lap else ():
            if run + pips < chosen.lap:
                chances[run + pips] = chance
            else:
                chances[chosen.lap] += chance
        return chances

    lap = Lap(0, step)
    lap._edition, lap._marmot = chosen, RED
    return lap


def lap_length(edition: EditionLike = None) -> Length:
    """The number of throws that one marmot alone needs for a lap."""
    return lap_chain(edition).length()


def harvest_length(
    marmots: Iterable[str] = COLOURS, edition: EditionLike = None, **readings: object
) -> Length:
    """The number of throws until the tree is bare, when every choice is made at random."""
    from murmel.chance.chains.harvest import harvest_course

    setup = make_setup(marmots=marmots, edition=edition, **readings)  # type: ignore[arg-type]
    if setup.variant != "classic":
        raise MurmelError(_("variant: only the classic game has a harvest. Use 'classic'."))
    # The lap plays no part in the harvest. With one lap for all, a known answer is found again.
    board = board_of(setup.edition.flowers, DEFAULT_EDITION.lap)
    course = harvest_course(board, setup.marmots, turn_chances(setup))
    mean = math.fsum(tail for _chance, tail in course)
    return Length(mean, lambda: chain(course, repeat((0.0, course[-1][1]))))
