"""Which throw comes most often?"""

from collections import Counter
from fractions import Fraction
from itertools import product

from murmel.chance.one_throw import distribution
from murmel.course.questions import (
    Plan,
    chance,
    chance_of,
    choice,
    count,
    open_question,
    prediction,
)
from murmel.game.edition import DEFAULT_EDITION
from murmel.game.names import WAND

THROWS = DEFAULT_EDITION.throws
CELLS = len(THROWS)
FACES = len(DEFAULT_EDITION.stick_a)
PIPS = distribution("pips")
WAYS = Counter(throw.pips for throw in THROWS)
TOP = max(PIPS, key=PIPS.__getitem__)
FEW, MANY = 30, 600  # a pair's throws, and a class's
ASKED, AT_LEAST, LONG_RUN = 5, 4, 80
COINS = [sum(fall) for fall in product((0, 1), repeat=2)]  # the heads of each way to fall
DICE = [sum(fall) for fall in product(range(1, 7), repeat=2)]
SEVEN = 7


def samples(throws: int, pairs: int, seed: int | None = None) -> list[list[int]]:
    """How often each sum came, for each of several pairs of pupils."""
    import numpy as np

    chances = [float(share) for share in PIPS.values()]
    return np.random.default_rng(seed).multinomial(throws, chances, pairs).tolist()


def leaders(counts: list[int]) -> list[int]:
    most = max(counts)
    return [pips for pips, n in zip(PIPS, counts, strict=True) if n == most]


def leads_alone(throws: int) -> float:
    """The exact chance that the likeliest sum comes more often than each of the others.

    Independent Poisson counts, given their total, are the counts of that many throws.
    """
    import math

    import numpy as np

    def poisson(mean: float) -> "np.ndarray":
        logs = [n * math.log(mean) - mean - math.lgamma(n + 1) for n in range(throws + 1)]
        return np.exp(logs)

    laws = {pips: poisson(float(throws * share)) for pips, share in PIPS.items()}
    total = 0.0
    for lead in range(1, throws + 1):
        rest = np.ones(1)
        for pips in PIPS.keys() - {TOP}:
            rest = np.convolve(rest, laws[pips][:lead])[: throws - lead + 1]
        if len(rest) > throws - lead:
            total += laws[TOP][lead] * rest[throws - lead]
    return float(total / poisson(throws)[throws])


def picture() -> str:
    from murmel.draw.board.story_pictures import unrolled_svg

    return unrolled_svg(DEFAULT_EDITION)


PLAN = Plan(
    age=10,
    picture=picture,
    facts={
        "a": [face.pips for face in DEFAULT_EDITION.stick_a],
        "b": [face.pips for face in DEFAULT_EDITION.stick_b],
        "faces": FACES,
        "cells": CELLS,
        "sums": list(PIPS),
        "kinds": len(PIPS),
        "pips": PIPS,
        "ways": WAYS,
        "best": TOP,
        "few": FEW,
        "many": MANY,
        "pairs": MANY // FEW,
        "lead_few": lambda: leads_alone(FEW),
        "lead_many": lambda: leads_alone(MANY),
        "asked": ASKED,
        "at_least": AT_LEAST,
        "long_run": LONG_RUN,
        "doublets": sum(throw.is_doublet() for throw in THROWS),
        "coin_ways": len(COINS),
        "seven": SEVEN,
        "dice_cells": len(DICE),
        "dice_sums": len(set(DICE)),
        "dice_ways": DICE.count(SEVEN),
    },
    questions={
        "top": prediction(choice(TOP)),
        "lead": prediction(count(lambda: round(100 * leads_alone(FEW)))),
        "five": chance(
            PIPS[ASKED],
            equal_sums=Fraction(1, len(PIPS)),
            one_order=PIPS[ASKED] / 2,
            pips_as_cells=Fraction(ASKED, CELLS),
        ),
        "high": chance(
            chance_of(lambda throw: throw.pips >= AT_LEAST),
            equal_sums=Fraction(sum(pips >= AT_LEAST for pips in PIPS), len(PIPS)),
            left_out=chance_of(lambda throw: throw.pips > AT_LEAST),
        ),
        "doublet": chance(
            chance_of(lambda throw: throw.is_doublet()),
            diagonal=chance_of(lambda throw: throw.is_doublet(blank_doublet=True)),
            one_cell=Fraction(1, CELLS),
        ),
        "wands": count(
            int(LONG_RUN * chance_of(lambda throw: throw.wand)),
            one_cell=LONG_RUN // CELLS,
            all_faces=LONG_RUN
            * sum(WAND in face.symbols for face in DEFAULT_EDITION.stick_b)
            // (2 * FACES),
        ),
        "coins": chance(
            Fraction(COINS.count(1), len(COINS)),
            equal_sums=Fraction(1, len(set(COINS))),
            one_order=Fraction(1, len(COINS)),
        ),
        "dice": chance(
            Fraction(DICE.count(SEVEN), len(DICE)),
            tolerance=0.0035,
            equal_sums=Fraction(1, len(set(DICE))),
            one_order=Fraction(DICE.count(SEVEN) // 2, len(DICE)),
        ),
        "exit": open_question(),
    },
)
