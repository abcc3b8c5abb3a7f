"""How many throws it takes until something happens: the geometric law, with its whole tail."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import count

from murmel.chance.lengths import Length, Step
from murmel.chance.throw_events import event
from murmel.game.edition import EditionLike
from murmel.text import MurmelError, _

EXACT_THROWS = 1_000  # the exact fraction grows by digits with every throw


class Wait(Length):
    """The number of throws up to and including the first that ends the wait. It has no limit."""

    def __init__(self, about: str, ending: Fraction) -> None:
        self._about, self._ending, self._mean = about, ending, 1 / ending

    def variance(self) -> Fraction:
        """The average squared distance from the mean."""
        return (1 - self._ending) / self._ending**2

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
        throws = math.ceil(math.log(1 - share) / math.log1p(-self._ending))
        # The logarithms are rounded, so a tie is settled by the exact chances.
        return super()._quantile(share) if throws < EXACT_THROWS else throws

    def __repr__(self) -> str:
        return _(
            "{name}: mode {mode}, median {median}, mean {mean}",
            name=self._name or self._about,
            mode=self.mode(),
            median=self.median(),
            mean=self.mean(),
        )

    def _repr_html_(self) -> str:
        from murmel.draw.tables.chances import distribution_html

        return distribution_html(self.up_to(5), caption=repr(self))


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
