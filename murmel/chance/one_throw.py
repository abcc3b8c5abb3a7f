"""What one throw can give, with exact chances."""

import math
from collections import defaultdict
from fractions import Fraction
from typing import Any

from murmel.chance.distributions import Distribution
from murmel.chance.exact import Exact
from murmel.chance.throw_events import (
    ThrowEvent,
    as_event,
    chance_to_be_given,
    event,
    shared_edition,
)
from murmel.game.edition import Edition, EditionLike
from murmel.game.names import SYMBOLS, WAND
from murmel.game.setup import Setup
from murmel.game.sticks import Throw, face_chances
from murmel.game.switches import check_switch
from murmel.text import _, pick

KINDS = ("pips", "action", "doublet", "stick_a", "stick_b")
NO_ACTION, SEVERAL = "none", "several"


def distribution(
    what: str = "pips",
    edition: EditionLike = None,
    *,
    given: Any = None,
    blank_doublet: bool = False,
) -> Distribution:
    """The exact chances of one throw, as a `Distribution`.

    what: "pips" for the sum, "stick_a" or "stick_b" for one stick's pips, "doublet" or "action".
        The action is "wand" whenever a wand shows. Other sticks than ours can add "none" (no
        symbol is on both faces) and "several" (more than one is, and the thrower picks). Pips that
        cannot fall are left out; symbols, True and False stay, even at chance 0.
    edition: an `Edition`, the path of its file, or None for our reconstruction.
    given: what is known of the throw: an event, or whatever `event` takes first, such as "claw".
    blank_doublet: whether two blanks are a doublet.

    >>> import murmel
    >>> pips = murmel.distribution("pips")
    >>> pips
    {0: 1/16, 1: 1/8, 2: 3/16, 3: 1/4, 4: 3/16, 5: 1/8, 6: 1/16}
    >>> pips[2], pips.mean()
    (3/16, 3)
    >>> murmel.distribution("pips", given="claw")
    {2: 1/4, 4: 1/2, 6: 1/4}
    """
    what = pick(what, KINDS, "distribution")
    blank_doublet = check_switch(blank_doublet, "blank_doublet")
    edition = shared_edition(edition, given)
    throws, name, known = [throw for throw in edition.throws if throw.chance], "", Fraction(1)
    if given is not None:
        if not isinstance(given, ThrowEvent):
            given = event(given, edition=edition, blank_doublet=blank_doublet)
        known, name = chance_to_be_given(as_event(given, edition)), given.name
        throws = [throw for throw in throws if (throw.a, throw.b) in given.throws]
    chances: dict[Any, Fraction] = defaultdict(Fraction)
    for throw in throws:
        chances[outcome_of(throw, what, blank_doublet)] += throw.chance
    outcomes: list[Any]
    if what == "action":
        outcomes = [*SYMBOLS, *(other for other in (SEVERAL, NO_ACTION) if other in chances)]
    else:
        outcomes = [True, False] if what == "doublet" else sorted(chances)
    scaled = {outcome: Exact(chances[outcome] / known) for outcome in outcomes}
    out_of = int(known * denominator(edition)) if name else denominator(edition, what)
    return Distribution._of_chances(scaled, what, name and _("Given {event}", event=name), out_of)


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
