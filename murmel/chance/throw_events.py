"""Events on one throw: sets of cells in the table of throws."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from murmel.chance.exact import Exact
from murmel.game.edition import Edition, EditionLike, as_edition
from murmel.game.names import WAND, Symbol
from murmel.game.sticks import MOST_PIPS, Throw
from murmel.game.switches import check_switch
from murmel.text import N_, MurmelError, _, brief, listing, ngettext, pick, whole_number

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
        self._name = str(name)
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
        return (self & known).chance() / chance_to_be_given(known)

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
        add(_("my event") if name in ("", "<lambda>") else name, lambda t: _ask(what, t))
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


def as_event(given: EventLike, edition: EditionLike = None) -> ThrowEvent:
    """An event, from itself or from what `event` takes first. An edition, if given, must fit."""
    if not isinstance(given, ThrowEvent):
        return event(given, edition=edition)
    if edition is not None and _sticks(as_edition(edition)) != _sticks(given.edition):
        raise MurmelError(
            _(
                "“{event}” is about other sticks. Give every event the same edition=.",
                event=given.name,
            )
        )
    return given


def chance_to_be_given(known: ThrowEvent) -> Fraction:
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


def _ask(test: Callable[[int, int], object], throw: Throw) -> bool:
    a, b = throw.face_a.pips, throw.face_b.pips
    try:
        answer = test(a, b)
    except Exception as error:
        answer = error
    if isinstance(answer, Exception) or answer not in (True, False):
        raise MurmelError(
            _(
                "For the pips {a} and {b}, your function gave {answer}. It must take both "
                "sticks' pips and give True or False, as lambda a, b: a > b does.",
                a=a,
                b=b,
                answer=repr(answer)[:200] if isinstance(answer, Exception) else brief(answer),
            )
        )
    return bool(answer)


def _pips(given: Pips, place: str) -> list[int]:
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    most = MOST_PIPS if place.startswith("stick") else 2 * MOST_PIPS
    if not (values := sorted({whole_number(value, 0, most, place) for value in several})):
        raise MurmelError(_("{place}: give at least one number of pips.", place=place))
    return values


def _pips_name(values: list[int]) -> str:
    return listing([*values[:-1], ngettext("{n} pip", "{n} pips", values[-1])], "or")
