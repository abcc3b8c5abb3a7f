"""What one throw can give, with exact chances."""

import math
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from typing import Any

from murmel.chance.exact import Exact
from murmel.game.edition import Edition, EditionLike, as_edition
from murmel.game.names import SYMBOLS, WAND
from murmel.game.setup import Setup
from murmel.game.sticks import Throw, face_chances
from murmel.game.switches import is_true_or_false
from murmel.text import MurmelError, _, pick

KINDS = ("pips", "action", "doublet", "stick_a", "stick_b")
NO_ACTION, SEVERAL = "none", "several"


class Distribution(dict[Any, Fraction]):
    """Outcomes with their chances. It is a real dict, as pandas takes no other for a column."""

    def __init__(self, chances: Mapping[Any, Fraction], out_of: int = 1) -> None:
        super().__init__({outcome: Exact(chance) for outcome, chance in chances.items()})
        self._out_of = out_of  # a table shows 4/16 beside 3/16, not 1/4

    def mean(self) -> Fraction:
        """The average in the long run. True counts as 1 and False as 0."""
        return sum((outcome * self[outcome] for outcome in self._numbers()), Exact(0))

    def median(self) -> int:
        """The lowest outcome that, with those below it, has at least half of the chance."""
        outcomes = self._numbers()
        so_far = accumulate(self[outcome] for outcome in outcomes)
        return next(o for o, chance in zip(outcomes, so_far, strict=True) if 2 * chance >= 1)

    def mode(self) -> Any:
        """The likeliest outcome; the first of them if several tie."""
        return max(self, key=self.__getitem__)

    def _numbers(self) -> list[int]:
        if not all(isinstance(outcome, int) for outcome in self):
            raise MurmelError(
                _("Not all outcomes are numbers, so there is no mean or median. Try mode().")
            )
        return sorted(self)

    def _repr_html_(self) -> str:
        from murmel.draw.tables.chances import distribution_html

        return distribution_html(self, self._out_of)


def distribution(
    what: str = "pips", edition: EditionLike = None, *, blank_doublet: bool = False
) -> Distribution:
    """The exact chances of one throw: a dict of Fractions, with `mean`, `median` and `mode`.

    what: "pips" for the sum, "stick_a" or "stick_b" for one stick's pips, "doublet" or "action".
        The action is "wand" whenever a wand shows. Other sticks than ours can add "none" (no
        symbol is on both faces) and "several" (more than one is, and the thrower picks). Pips that
        cannot fall are left out; symbols, True and False stay, even at chance 0.
    edition: an `Edition`, the path of its file, or None for our reconstruction.
    blank_doublet: whether two blanks are a doublet.

    >>> import murmel
    >>> pips = murmel.distribution("pips")
    >>> pips
    {0: 1/16, 1: 1/8, 2: 3/16, 3: 1/4, 4: 3/16, 5: 1/8, 6: 1/16}
    >>> pips[2], pips.mean()
    (3/16, 3)
    """
    what = pick(what, KINDS, "distribution")
    blank_doublet = check_switch(blank_doublet, "blank_doublet")
    chances: dict[Any, Fraction] = {}
    edition = as_edition(edition)
    for throw in edition.throws:
        if throw.chance:
            outcome = outcome_of(throw, what, blank_doublet)
            chances[outcome] = chances.get(outcome, 0) + throw.chance
    outcomes: list[Any]
    if what == "action":
        outcomes = [*SYMBOLS, *(other for other in (SEVERAL, NO_ACTION) if other in chances)]
    else:
        outcomes = [True, False] if what == "doublet" else sorted(chances)
    chances = {outcome: chances.get(outcome, Fraction(0)) for outcome in outcomes}
    return Distribution(chances, denominator(edition, what))


def denominator(edition: Edition, what: str = "pips") -> int:
    """The smallest that every throw's chance can share: 16 for our sticks, 4 for one of them."""
    if what in ("stick_a", "stick_b"):
        return math.lcm(*(chance.denominator for chance in face_chances(getattr(edition, what))))
    return math.lcm(*(throw.chance.denominator for throw in edition.throws))


def outcome_of(throw: Throw, what: str, blank_doublet: bool = False) -> Any:
    if what == "doublet":
        return throw.is_doublet(blank_doublet)
    if what == "pips":
        return throw.pips
    if what != "action":
        return (throw.face_a if what == "stick_a" else throw.face_b).pips
    if throw.wand:
        return WAND
    if len(throw.actions) == 1:
        return throw.actions[0]
    return SEVERAL if throw.actions else NO_ACTION


def check_switch(given: object, place: str) -> bool:
    if not is_true_or_false(given):
        raise MurmelError(_("{place}: use True or False.", place=place))
    return bool(given)


#: For each number of pips that can be thrown: those pips, the chance to throw them and go on,
#: and the chance to throw them and pass the turn.
TurnChances = tuple[tuple[int, Fraction, Fraction], ...]


def turn_chances(setup: Setup) -> TurnChances:
    again: dict[int, Fraction] = defaultdict(Fraction)
    passing: dict[int, Fraction] = defaultdict(Fraction)
    taken = Fraction(1, 2) if setup.optional_rethrow else 1  # S6, S9
    for throw in setup.edition.throws:
        if throw.chance:
            goes_on = throw.chance * taken * throw.is_doublet(setup.blank_doublet)
            again[throw.pips] += goes_on
            passing[throw.pips] += throw.chance - goes_on
    return tuple((pips, again[pips], passing[pips]) for pips in sorted(again))
