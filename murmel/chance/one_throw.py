"""One throw of the sticks: events on it, and the chances of its outcomes."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from murmel.chance.distributions import Distribution, from_chances
from murmel.chance.events import ask_whether
from murmel.chance.exact import Exact
from murmel.draw.tables.chances import KIND_LABELS, NO_ACTION, SEVERAL, action_of
from murmel.game.edition import Edition, EditionLike, as_edition
from murmel.game.names import SYMBOLS, WAND, Symbol
from murmel.game.setup import Setup
from murmel.game.sticks import MOST_PIPS, Throw, face_chances
from murmel.game.switches import check_switch
from murmel.text import N_, MurmelError, _, as_text, listing, ngettext, pick, whole_number

Pips = int | Iterable[int]
Test = Callable[[Throw], object]

NAMED = {
    "doublet": N_("doublet"),
    "lightning": N_("lightning"),
    "fiff": N_("fiff"),
    "apple": N_("apple"),
    "claw": N_("claw"),
    "wand": N_("wand"),
    "even": N_("even sum"),
    "odd": N_("odd sum"),
}


class ThrowEvent:
    """Something that a throw does or does not give. `murmel.event` is the usual way to make one.

    name: how it is written.
    throws: the face numbers of sticks A and B, for each throw in it.
    edition: an `Edition`, the path of its file, or None for our reconstruction.

    Combine events on the same sticks with & (and), | (or) and ~ (not); Python's words for these
    are refused. Two are equal if they hold the same throws. Where a method asks for an event, a
    name such as "claw" or a sum such as 3 will do.

    >>> import murmel
    >>> claw = murmel.event("claw")
    >>> claw | "doublet"
    P(claw or doublet) = 5/16
    >>> claw.given("doublet"), claw.is_independent_of("doublet")
    (2/3, False)
    """

    def __init__(
        self, name: str, throws: Iterable[tuple[int, int]], edition: EditionLike = None
    ) -> None:
        self._name = as_text(name)
        self._edition = as_edition(edition)
        try:
            self._throws = frozenset(throws)
        except TypeError:
            self._throws = frozenset([(-1, -1)])  # which is refused below
        self._joint = ""  # the word that joins its parts, which decides on brackets
        if not self._throws <= {(throw.a, throw.b) for throw in self._edition.throws}:
            raise MurmelError(_("throws: give pairs of face numbers, or use murmel.event()."))

    @property
    def name(self) -> str:
        """The event in words."""
        return self._name

    @property
    def edition(self) -> Edition:
        """The edition whose sticks are thrown."""
        return self._edition

    @property
    def throws(self) -> frozenset[tuple[int, int]]:
        """The face numbers of sticks A and B, for each throw in the event."""
        return self._throws

    def chance(self) -> Fraction:
        """The exact chance that one throw gives it."""
        return sum((self.edition.table[a][b].chance for a, b in self.throws), Exact(0))

    def given(self, other: "EventLike") -> Fraction:
        """The chance of this event, once you know that the other has happened."""
        known = as_event(other, self.edition)
        return (self & known).chance() / _chance_of_given(known)

    def is_independent_of(self, other: "EventLike") -> bool:
        """Whether knowing one leaves the other's chance as it was."""
        return (self & other).chance() == self.chance() * as_event(other, self.edition).chance()

    def is_disjoint_from(self, other: "EventLike") -> bool:
        """Whether the two never happen together."""
        return not (self & other).chance()

    def named(self, name: str) -> "ThrowEvent":
        """The same event under a name of your own."""
        return ThrowEvent(name, self.throws, self.edition)

    def __and__(self, other: "EventLike") -> "ThrowEvent":
        other = as_event(other, self.edition)
        name = _("{one} and {other}", one=self._part("and"), other=other._part("and"))
        return self._joined("and", name, self.throws & other.throws)

    def __or__(self, other: "EventLike") -> "ThrowEvent":
        other = as_event(other, self.edition)
        name = _("{one} or {other}", one=self._part("or"), other=other._part("or"))
        return self._joined("or", name, self.throws | other.throws)

    def __rand__(self, other: "EventLike") -> "ThrowEvent":
        return as_event(other, self.edition) & self

    def __ror__(self, other: "EventLike") -> "ThrowEvent":
        return as_event(other, self.edition) | self

    def __invert__(self) -> "ThrowEvent":
        rest = {(throw.a, throw.b) for throw in self.edition.throws} - self.throws
        return self._joined("not", _("not {event}", event=self._part("not")), rest)

    def _part(self, joint: str) -> str:
        """The name inside a longer one. "not a and b" could be read in two ways."""
        plain = not self._joint or self._joint == joint != "not"
        return self.name if plain else f"({self.name})"

    def _joined(self, joint: str, name: str, throws: Iterable[tuple[int, int]]) -> "ThrowEvent":
        joined = ThrowEvent(name, throws, self.edition)
        joined._joint = joint
        return joined

    def __bool__(self) -> bool:
        # Python's own `a and b` would quietly give b.
        raise MurmelError(_("Combine events with the signs & (and), | (or) and ~ (not)."))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ThrowEvent):
            return NotImplemented
        return self.throws == other.throws and _sticks(self.edition) == _sticks(other.edition)

    def __hash__(self) -> int:
        return hash(self.throws)

    def __repr__(self) -> str:
        return f"P({self.name}) = {self.chance()}"


EventLike = ThrowEvent | str | int


def event(
    what: str | Pips | Callable[[int, int], object] | None = None,
    *,
    pips: Pips | None = None,
    at_least: int | None = None,
    at_most: int | None = None,
    stick_a: Pips | None = None,
    stick_b: Pips | None = None,
    edition: EditionLike = None,
    blank_doublet: bool = False,
) -> ThrowEvent:
    """An event on one throw, as a `ThrowEvent`. If you give several conditions, all must hold.

    what: a symbol (on both sticks; the wand on either), "doublet", "even", "odd", a sum of pips,
        or a function of both sticks' pips that gives True or False.
    pips: a sum, or a list of sums.
    at_least, at_most: bounds on the sum.
    stick_a, stick_b: the pips of that stick, or a list of them.
    edition: an `Edition`, the path of its file, or None for our reconstruction.
    blank_doublet: whether two blanks are a doublet.

    >>> import murmel
    >>> murmel.event(at_least=4).chance()
    3/8
    >>> murmel.event(lambda a, b: a > b).named("A beats B")
    P(A beats B) = 3/8
    """
    edition = as_edition(edition)
    check_switch(blank_doublet, "blank_doublet")
    parts = []

    def add(name: str, test: Test, several: bool = False) -> None:
        parts.append(ThrowEvent(name, ((t.a, t.b) for t in edition.throws if test(t)), edition))
        parts[-1]._joint = "list" if several else ""

    def add_pips(given: Pips, place: str, label: str, read: Callable[[Throw], int]) -> None:
        values = _pips(given, place)
        add(label + _pips_name(values), lambda throw: read(throw) in values, len(values) > 1)

    if isinstance(what, str):
        key = pick(what, NAMED, "event")
        add(_(NAMED[key]), lambda throw: _shows(throw, key, blank_doublet))
    elif callable(what):
        name = getattr(what, "__name__", "").replace("_", " ")
        add(_("my event") if name in ("", "<lambda>") else name, lambda t: _holds(what, t))
    elif what is not None:
        add_pips(what, "event", "", lambda throw: throw.pips)
    if pips is not None:
        add_pips(pips, "pips", "", lambda throw: throw.pips)
    if at_least is not None:
        low = whole_number(at_least, 0, 2 * MOST_PIPS, "at_least")
        add(_("at least {pips}", pips=_pips_name([low])), lambda throw: throw.pips >= low)
    if at_most is not None:
        high = whole_number(at_most, 0, 2 * MOST_PIPS, "at_most")
        add(_("at most {pips}", pips=_pips_name([high])), lambda throw: throw.pips <= high)
    if stick_a is not None:
        add_pips(stick_a, "stick_a", _("{stick} shows", stick="A") + " ", lambda t: t.face_a.pips)
    if stick_b is not None:
        add_pips(stick_b, "stick_b", _("{stick} shows", stick="B") + " ", lambda t: t.face_b.pips)
    if not parts:
        raise MurmelError(_('Name an event, as in event("claw") or event(pips=3).'))
    whole, *others = parts
    for part in others:
        whole &= part
    return whole


def as_event(given: Any, edition: EditionLike = None, blank_doublet: bool = False) -> ThrowEvent:
    """An event, from itself or from what `event` takes first. An edition, if given, must fit."""
    if not isinstance(given, ThrowEvent):
        return event(given, edition=edition, blank_doublet=blank_doublet)
    if edition is not None and _sticks(as_edition(edition)) != _sticks(given.edition):
        raise MurmelError(
            _(
                "“{event}” is about other sticks. Give every event the same edition=.",
                event=given.name,
            )
        )
    return given


def _chance_of_given(known: ThrowEvent) -> Fraction:
    """The chance of a condition, which must be able to happen."""
    if not (chance := known.chance()):
        raise MurmelError(
            _(
                "“{event}” never happens, so it cannot be given. Choose another event.",
                event=known.name,
            )
        )
    return chance


def shared_edition(edition: EditionLike, *events: object) -> Edition:
    """The edition that was given, or else that of the first event that has one."""
    editions = (given.edition for given in events if isinstance(given, ThrowEvent))
    return as_edition(next(editions, None) if edition is None else edition)


def _sticks(edition: Edition) -> object:
    return edition.stick_a, edition.stick_b


def _shows(throw: Throw, key: str, blank_doublet: bool) -> bool:
    if key == "doublet":
        return throw.is_doublet(blank_doublet)
    if key in ("even", "odd"):
        return throw.pips % 2 == (key == "odd")
    if key == WAND:
        return throw.wand
    return Symbol(key) in throw.face_a.symbols and Symbol(key) in throw.face_b.symbols


def _holds(test: Callable[[int, int], object], throw: Throw) -> bool:
    pips = throw.face_a.pips, throw.face_b.pips
    return ask_whether(lambda pair: test(*pair), pips, "event")


def _pips(given: Pips, place: str) -> list[int]:
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    most = MOST_PIPS if place.startswith("stick") else 2 * MOST_PIPS
    if not (values := sorted({whole_number(value, 0, most, place) for value in several})):
        raise MurmelError(_("{place}: give at least one number of pips.", place=place))
    return values


def _pips_name(values: list[int]) -> str:
    return listing([*values[:-1], ngettext("{n} pip", "{n} pips", values[-1])], "or")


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
    what = pick(what, KIND_LABELS, "distribution")
    blank_doublet = check_switch(blank_doublet, "blank_doublet")
    edition = shared_edition(edition, given)
    throws, name, known = [throw for throw in edition.throws if throw.chance], "", Fraction(1)
    if given is not None:
        given = as_event(given, edition, blank_doublet)
        known, name = _chance_of_given(given), given.name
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
    made = from_chances(scaled, what, name and _("Given {event}", event=name), out_of)
    made._sticks = edition, {throw: outcome_of(throw, what, blank_doublet) for throw in throws}
    return made


def denominator(edition: Edition, what: str = "pips") -> int:
    """The smallest that every throw's chance can share: 16 for our sticks, 4 for one of them."""
    if what in ("stick_a", "stick_b"):
        return math.lcm(*(chance.denominator for chance in face_chances(getattr(edition, what))))
    return math.lcm(*(throw.chance.denominator for throw in edition.throws))


def outcome_of(throw: Throw, what: str, blank_doublet: bool = False) -> Any:
    """What a throw gives, for each `what` of `distribution`."""
    if what == "doublet":
        return throw.is_doublet(blank_doublet)
    if what == "action":
        return action_of(throw)
    return {"pips": throw.pips, "stick_a": throw.face_a.pips, "stick_b": throw.face_b.pips}[what]


#: For each number of pips that can be thrown: those pips, the chance to throw them and go on,
#: and the chance to throw them and pass the turn.
TurnChances = tuple[tuple[int, Fraction, Fraction], ...]


def turn_chances(setup: Setup) -> TurnChances:
    """One throw as the chains see it: its pips, and whether the turn goes on."""
    again: dict[int, Fraction] = defaultdict(Fraction)
    passing: dict[int, Fraction] = defaultdict(Fraction)
    taken = Fraction(1, 2) if setup.optional_rethrow else 1  # S6, S9
    for throw in setup.edition.throws:
        if throw.chance:
            goes_on = throw.chance * taken * throw.is_doublet(setup.blank_doublet)
            again[throw.pips] += goes_on
            passing[throw.pips] += throw.chance - goes_on
    return tuple((pips, again[pips], passing[pips]) for pips in sorted(again))
