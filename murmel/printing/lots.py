"""How a stick's chances are shared out among equal lots: a paper stick's sides, or dice.

Weights that reduce to whole numbers with a sum of at most 20 give each face that many sides of the
paper stick. Other weights give one side each, and are lost. Dice keep them: one to three throws are
read as one number, which is exact up to a sum of 216, and otherwise rounded to 216ths.
"""

import math
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from murmel.game.sticks import MOST_FACES, Face, Stick, face_chances

MOST_DICE = 3


class Sides(NamedTuple):
    """The face on each side of a paper stick. `exact` tells whether the weights are kept."""

    faces: tuple[Face, ...]
    exact: bool


class DiceTable(NamedTuple):
    """The results of the dice that stand for each face; the `spare` ones are thrown again."""

    dice: int
    results: tuple[tuple[str, ...], ...]
    spare: tuple[str, ...]
    error: Fraction  # the largest gap between a face's chance with dice and its true chance


def paper_sides(stick: Stick) -> Sides:
    """A face that is twice as likely gets twice as many sides, if 20 sides are enough."""
    lots = _fewest_lots(stick)
    exact = sum(lots) <= MOST_FACES
    if not exact:
        lots = [int(face.weight > 0) for face in stick]
    faces = [
        face for n in range(max(lots)) for face, has in zip(stick, lots, strict=True) if n < has
    ]
    # A stick needs four sides to stand, and an even number to have one on top.
    while len(faces) < 4 or (len(faces) % 2 and 2 * len(faces) <= MOST_FACES):
        faces *= 2
    return Sides(tuple(faces), exact)


def dice_table(stick: Stick) -> DiceTable:
    """The fewest dice that give the stick's chances exactly, or else the nearest with three."""
    chances, lots = face_chances(stick), _fewest_lots(stick)
    dice = next((n for n in range(1, MOST_DICE) if 6**n >= sum(lots)), MOST_DICE)
    if sum(lots) <= 6**dice:
        lots = [has * (6**dice // sum(lots)) for has in lots]
    else:
        lots = _nearest_lots(chances, 6**dice)
    results = map("".join, product("123456", repeat=dice))
    shared = tuple(tuple(next(results) for _lot in range(has)) for has in lots)
    error = max(abs(Fraction(n, sum(lots)) - p) for n, p in zip(lots, chances, strict=True))
    return DiceTable(dice, shared, tuple(results), error)


def _fewest_lots(stick: Stick) -> list[int]:
    chances = face_chances(stick)
    total = math.lcm(*(chance.denominator for chance in chances))
    return [int(chance * total) for chance in chances]


def _nearest_lots(chances: tuple[Fraction, ...], total: int) -> list[int]:
    """Largest remainders first; but a rare face keeps one lot, or a game might never end."""
    lots = [max(int(chance * total), int(chance > 0)) for chance in chances]
    while sum(lots) != total:
        step = 1 if sum(lots) < total else -1
        free = [n for n, has in enumerate(lots) if has and has + step]
        lots[max(free, key=lambda n: step * (chances[n] * total - lots[n]))] += step
    return lots
