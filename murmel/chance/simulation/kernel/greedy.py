"""The greedy strategy of strategies.py. Each function gives the best part of a set of options."""

from murmel.chance.simulation.greedy import OWN_APPLE
from murmel.chance.simulation.kernel.bits import (
    EVERY_FOURTH,
    apart,
    four,
    inline,
    lowest,
    of_colour,
    of_colours,
    size,
)
from murmel.chance.simulation.kernel.packing import GROUND, Game
from murmel.chance.simulation.kernel.play import is_outside
from murmel.chance.simulation.kernel.tables import APPLE, APPLES, CLAW, LIGHTNING, Rules

WORST = -1000
ON_ITS_OWNER = 0x8421  # as claw targets: each marmot's top apple, if it is its own


@inline
def _prefer(options: int, wanted: int) -> int:
    return options & wanted if options & wanted else options


@inline
def _better(liked: int, best: int, option: int, score: int) -> tuple[int, int]:
    """The best options and their score, after a look at one more."""
    return (liked * (score <= best) | (score >= best) << option), max(best, score)


@inline
def _worth(apples: int, me: int) -> int:
    return (OWN_APPLE + 1) * size(of_colour(apples, me)) - size(apples)


@inline
def flowers(rules: Rules, me: int, options: int) -> int:
    return _prefer(options, rules.squares_of[me] + 0)


@apart
def squares(game: Game, rules: Rules, me: int, options: int) -> int:
    liked, best = 0, WORST
    while options:
        square = lowest(options)
        there = _prefer(four(game.standing, square) & rules.swapping | 1 << me, ~(1 << me))
        stack = game.piles[lowest(swaps(game, me, there))]
        score = _worth(stack, me) + _worth(game.piles[GROUND + square], me)
        liked, best = _better(liked, best, square, score)
        options &= options - 1
    return liked


@apart
def swaps(game: Game, me: int, options: int) -> int:
    liked, best = 0, WORST
    while options:
        other = lowest(options)
        liked, best = _better(liked, best, other, _worth(game.piles[other], me))
        options &= options - 1
    return liked


@inline
def symbols(game: Game, rules: Rules, me: int, options: int, claw_targets: int) -> int:
    waits = rules.clean_win and four(game.stored, me) == APPLES - 1 and size(game.piles[me]) > 1
    if of_colour(game.piles[me], me) and is_outside(game, me) and not waits:
        options = _prefer(options, 1 << LIGHTNING)
    if of_colour(claw_targets, me):
        options = _prefer(options, 1 << CLAW)
    return _prefer(_prefer(options, 1 << APPLE), 1 << CLAW)


@inline
def slot(me: int, apple: int, slots: int) -> int:
    return 0 if apple == 1 << me else slots - 1


@inline
def targets(rules: Rules, me: int, options: int) -> int:
    team = of_colours(ON_ITS_OWNER, rules.partners[me] + 0)
    mine = _prefer(options, EVERY_FOURTH << me)
    return _prefer(_prefer(mine, ON_ITS_OWNER & ~team), ~team)


@apart
def apples(game: Game, rules: Rules, me: int, pips: int, options: int) -> int:
    liked, best = 0, WORST
    while options:
        index = lowest(options)
        run = game.runs[me, index]
        liked, best = _better(liked, best, index, 1 if run + pips == rules.lap else -run)
        options &= options - 1
    return liked
