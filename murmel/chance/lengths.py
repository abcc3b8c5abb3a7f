"""How many throws or steps something takes: lengths in general, and waits for an event."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Set
from decimal import localcontext
from fractions import Fraction
from itertools import count, dropwhile, islice
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from murmel.chance.distributions import HALF, Distribution, Law, from_chances, reaches
from murmel.chance.events import as_test
from murmel.chance.exact import Number, as_decimal, check_number, midway, plain, too_large
from murmel.chance.one_throw import event
from murmel.draw.tables.chances import MORE, TAIL, Series, distribution_html
from murmel.game.edition import EditionLike
from murmel.text import MurmelError, _, number, whole_number

if TYPE_CHECKING:
    import numpy as np

MOST_STEPS = 1_000_000
NEGLIGIBLE = 1e-15  # the tail in which a function is not asked
EXACT_THROWS = 1_000  # of a wait; the exact fraction grows by digits with every throw
WAIT_DIGITS = 100  # the most in the chance that ends a wait


class Step(NamedTuple):
    chance: Number  # of exactly this length
    tail: Number  # of a longer one


class Length(Law):
    """The distribution of a length, with its whole tail. It answers what a `Distribution` does.

    It is no dict, since there may be no longest length.
    """

    _mean: Number

    @abstractmethod
    def _steps(self) -> Iterator[Step]:
        """For the lengths 0, 1, 2 and so on, without end."""

    @abstractmethod
    def _longest(self) -> int | None:
        """The longest that is possible, if there is one."""

    def chance(self, throws: Any) -> Number:
        """The chance of exactly so many, or of an event: a set, or a function of the length.

        A function cannot be asked of every length, so its chance is a float, right to 14 places.
        """
        if callable(throws):
            holds, last = as_test(throws, "chance"), self._running(1 - NEGLIGIBLE)[0][-1]
            return math.fsum(p for n, p in enumerate(self.chances(last)) if p and holds(n))
        if isinstance(throws, range) and throws.step == 1 and throws:
            return self.at_least(throws[0]) - self.more_than(throws[-1])
        if isinstance(throws, Set | range):
            return sum(map(self.chance, throws), 0 * self._mean)
        step = self._step(throws, "chance")
        return step.chance if plain(throws) % 1 == 0 else 0 * step.chance

    def at_most(self, throws: float) -> Number:
        """The chance of so many or fewer."""
        tail = self._step(throws, "at_most").tail
        if isinstance(tail, float) and tail > 0.5 and throws >= 0:  # 1 - tail would lose digits
            return math.fsum(self.chances(math.floor(throws)))
        return 1 - tail

    def more_than(self, throws: float) -> Number:
        """The chance that so many are not enough."""
        return self._step(throws, "more_than").tail

    def at_least(self, throws: float) -> Number:
        """The chance of so many or more."""
        step = self._step(throws, "at_least")
        return step.tail + step.chance if plain(throws) % 1 == 0 else step.tail

    def mean(self) -> Number:
        """The average in the long run."""
        return self._mean

    def median(self) -> Any:
        """The middle length. If one has exactly half at or below it: midway to the next."""
        low = self._quantile(HALF)
        if low > MOST_STEPS or not reaches(self.more_than(low), HALF):
            return low
        return midway(low, next(n for n in count(low + 1) if self.chance(n)))

    def mode(self) -> int:
        """The likeliest length; of several, the shortest."""
        mode = 0
        best: Number = 0
        for n, (chance, tail) in enumerate(self._steps()):
            if not reaches(best, chance):
                mode, best = n, chance
            if tail <= best:
                break
        return mode

    def chances(self, up_to: int) -> list[Number]:
        """At index n, the chance of exactly n, from 0 to `up_to`. `more_than` is the rest."""
        up_to = whole_number(up_to, 0, MOST_STEPS, "up_to")
        chances = [step.chance for step in islice(self._steps(), up_to + 1)]
        return list(map(float, chances)) if isinstance(chances[-1], float) else chances

    def up_to(self, throws: int) -> Distribution:
        """The chances from the shortest length to this one, and under "more" the rest."""
        throws = whole_number(throws, 0, MOST_STEPS, "throws")
        chances = dict(dropwhile(lambda pair: not pair[1], enumerate(self.chances(throws))))
        return from_chances(chances | {MORE: self.more_than(throws)}, self._about)

    def _step(self, given: float, place: str) -> Step:
        """The step for a user's number, which need not be whole or possible."""
        zero = 0 * self._mean  # exact, if the chances are
        if check_number(given, place) < 0:
            return Step(zero, zero + 1)
        if given == math.inf:
            return Step(zero, zero)
        return self._after(whole_number(math.floor(given), 0, MOST_STEPS, place))

    def _after(self, steps: int) -> Step:
        return next(islice(self._steps(), steps, None))

    def _quantile(self, share: Fraction) -> int:
        if share == 1:
            if (longest := self._longest()) is None:
                raise MurmelError(
                    _("This can take any time, so it has no quantile 1. Try one such as 0.99.")
                )
            return longest
        for n, (chance, tail) in enumerate(islice(self._steps(), MOST_STEPS)):
            if chance and reaches(1 - share, tail):
                return n
        raise _too_far()

    def _drawn(self, lots: "np.ndarray") -> tuple[list[int], "np.ndarray"]:
        import numpy as np

        lengths, so_far = self._running(lots.max(initial=0))
        return lengths, np.searchsorted(so_far[:-1], lots, side="right")

    def _reach(self) -> int:
        return self._running(1 - TAIL)[0][-1]

    def _running(self, share: float) -> tuple[list[int], list[float]]:
        """Lengths, each with the chance of it and all shorter ones, up to this share."""
        lengths, so_far = [], []
        for n, (chance, tail) in enumerate(islice(self._steps(), MOST_STEPS)):
            if chance:
                lengths.append(n)
                so_far.append(1 - float(tail))
                if so_far[-1] > share or not tail:
                    return lengths, so_far
        raise _too_far()

    def _series(self, reach: int = 0) -> Series:
        chances = {n: p for n, p in enumerate(self.chances(min(reach, MOST_STEPS))) if p}
        return Series(chances, self._name, self._about, is_length=True)

    def _refuse(self, *_other: object) -> NoReturn:
        raise MurmelError(
            _(
                "A wait or a length has no end, so it cannot be calculated with as a Distribution "
                "can. Estimate it from a sample: {example}.",
                example="Distribution.of(wait.sample(100_000))",
            )
        )

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = _refuse

    def __repr__(self) -> str:
        if self._mean > 500:  # the others would keep the reader waiting
            mean = number(self._mean, 2) if self._mean < 1e15 else f"{self._mean:.3g}"
            return _("Length: mean {mean}", mean=mean)
        return _(
            "Length: mean {mean}, median {median}, mode {mode}",
            mean=number(self._mean, 2),
            median=number(median := self.median(), 1 if median % 1 else 0),
            mode=number(self.mode()),
        )


class Wait(Length):
    """The number of throws up to and including the first that ends the wait. It has no limit."""

    def __init__(self, about: str, ending: Fraction) -> None:
        if ending.denominator > 10**WAIT_DIGITS:
            raise too_large()
        self._about, self._ending, self._mean = about, ending, 1 / ending

    def variance(self) -> Fraction:
        """The average squared distance from the mean."""
        return (1 - self._ending) / self._ending**2

    def mode(self) -> int:
        """The likeliest length: always one throw."""
        return 1

    def _longest(self) -> int | None:
        return 1 if self._ending == 1 else None

    def _steps(self) -> Iterator[Step]:
        return map(self._after, count())

    def _after(self, steps: int) -> Step:
        ending = self._ending if steps <= EXACT_THROWS else float(self._ending)
        before = (1 - ending) ** max(steps - 1, 0)
        return Step(before * ending, before * (1 - ending)) if steps else Step(0 * ending, before)

    def _quantile(self, share: Fraction) -> int:
        if share in (0, 1) or self._ending == 1:
            return super()._quantile(share)
        with localcontext(prec=2 * WAIT_DIGITS) as context:  # a float loses a tiny chance in 1 - p
            rest, miss = (as_decimal(1 - p, context.prec).ln() for p in (share, self._ending))
            throws = math.ceil(rest / miss)
        # The logarithms are rounded, so a tie is settled by the exact chances.
        return super()._quantile(share) if throws < EXACT_THROWS else throws

    def _running(self, share: float) -> tuple[list[int], list[float]]:
        if self._quantile(Fraction(share)) > MOST_STEPS:
            raise _too_far()
        return super()._running(share)

    def __repr__(self) -> str:
        return _(
            "{name}: mode {mode}, median {median}, mean {mean}",
            name=self._name or self._about,
            mode=self.mode(),
            median=self.median(),
            mean=self.mean(),
        )

    def _repr_html_(self) -> str:
        return distribution_html(Series(self.up_to(5), repr(self), self._about))


def wand_wait(edition: EditionLike = None) -> Wait:
    """The throws until the wand shows, counting the one that shows it.

    edition: an `Edition`, the path of its file, or None for our reconstruction.

    The result answers what a `Distribution` does, from `chance` to `plot`, with the whole tail
    counted. Its chances are exact up to 1,000 throws, and floats from there to a million.

    >>> import murmel
    >>> wait = murmel.wand_wait()
    >>> wait
    Throws until the wand: mode 1, median 3, mean 4
    >>> wait.chance(2), wait.at_most(3), wait.more_than(4)
    (3/16, 37/64, 81/256)
    """
    if not (chance := event("wand", edition=edition).chance()):
        raise MurmelError(
            _("These sticks never show the wand, so the wait has no end. Put a wand on a face.")
        )
    return Wait(_("Throws until the wand"), chance)


def turn_length(edition: EditionLike = None, *, blank_doublet: bool = False) -> Wait:
    """The throws in a turn, where every doublet earns another (S6), in the form of `wand_wait`.

    edition: an `Edition`, the path of its file, or None for our reconstruction.
    blank_doublet: whether two blanks are a doublet.

    It ignores that the end of a phase can cut a turn short, and the magic apple's three tries.

    >>> import murmel
    >>> murmel.turn_length().mean()
    16/13
    """
    doublet = event("doublet", edition=edition, blank_doublet=blank_doublet).chance()
    if doublet == 1:
        raise MurmelError(
            _("Every throw of these sticks is a doublet, so a turn has no end. Change a face.")
        )
    return Wait(_("Throws in a turn"), 1 - doublet)


def _too_far() -> MurmelError:
    return MurmelError(
        _(
            "That lies beyond {n} steps, which is too far to follow. Try mean() or std().",
            n=number(MOST_STEPS),
        )
    )
