"""The two stick dice: their faces, and what a pair of faces means (S4 to S6)."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from numbers import Rational, Real

from murmel.game.names import ACTIONS, SYMBOLS, WAND, Symbol
from murmel.text import MurmelError, _, brief, pick, whole_number

MOST_PIPS = 20
MOST_FACES = 20


@dataclass(frozen=True, init=False)
class Face:
    """One side of a stick.

    pips: from 0 to 20.
    symbols: any of "lightning", "fiff", "apple", "claw" and "wand".
    weight: its chance is its share of the stick's total weight, so counts of real throws will do.
        Weights are exact: 0.35 is 7/20.

    >>> import murmel
    >>> murmel.Face(2, ["claw"], weight=0.35).weight
    Fraction(7, 20)
    """

    pips: int
    symbols: tuple[Symbol, ...]
    weight: Fraction

    def __init__(
        self, pips: int, symbols: Iterable[str] = (), weight: float | Fraction = 1
    ) -> None:
        if isinstance(symbols, str) or not isinstance(symbols, Iterable):
            symbols = [symbols]
        shown = {pick(symbol, SYMBOLS, "symbols") for symbol in symbols}
        object.__setattr__(self, "pips", whole_number(pips, 0, MOST_PIPS, "pips"))
        object.__setattr__(self, "symbols", tuple(s for s in SYMBOLS if s in shown))
        object.__setattr__(self, "weight", _weight(weight))

    def _repr_html_(self) -> str:
        from murmel.draw.tables.listings import item_html

        return item_html(self)


Stick = tuple[Face, ...]


@dataclass(frozen=True, slots=True)
class Throw:
    """Both sticks as they fell: face number `a` of stick A and `b` of stick B."""

    a: int
    b: int
    face_a: Face
    face_b: Face
    chance: Fraction
    pips: int
    wand: bool
    actions: tuple[Symbol, ...]  # what the thrower can pick from

    def is_doublet(self, blank_doublet: bool = False) -> bool:
        """S6: equal pips are a doublet, but two blanks only in that reading."""
        return self.face_a.pips == self.face_b.pips and (self.pips > 0 or blank_doublet)

    def _repr_html_(self) -> str:
        from murmel.draw.tables.listings import item_html

        return item_html(self)


def face_chances(stick: Stick) -> tuple[Fraction, ...]:
    total = sum(face.weight for face in stick)
    return tuple(face.weight / total for face in stick)


def throw_table(stick_a: Stick, stick_b: Stick) -> tuple[tuple[Throw, ...], ...]:
    """Every throw, as `table[a][b]`.

    S5: the pips add up. The action is a symbol on both faces, or with a wand any one.
    """
    chances_a, chances_b = face_chances(stick_a), face_chances(stick_b)

    def throw(a: int, b: int) -> Throw:
        one, other = stick_a[a], stick_b[b]
        wand = WAND in one.symbols + other.symbols
        actions = ACTIONS if wand else tuple(s for s in one.symbols if s in other.symbols)
        chance = chances_a[a] * chances_b[b]
        return Throw(a, b, one, other, chance, one.pips + other.pips, wand, actions)

    return tuple(tuple(throw(a, b) for b in range(len(stick_b))) for a in range(len(stick_a)))


def _weight(given: object) -> Fraction:
    if isinstance(given, Real) and not isinstance(given, bool) and not given < 0:
        if isinstance(given, Rational):
            return Fraction(int(given.numerator), int(given.denominator))
        if math.isfinite(given):
            return Fraction(str(given))  # so that 0.35 is 7/20, as it was meant
    raise MurmelError(
        _("weight: {given} is not possible. Use a number, 0 or more.", given=brief(given))
    )
