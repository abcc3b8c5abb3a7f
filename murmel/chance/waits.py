"""How many throws it takes until something happens: the geometric law, with its whole tail."""

import math
from fractions import Fraction

from murmel.chance.distributions import Distribution
from murmel.chance.exact import Exact
from murmel.chance.throw_events import event
from murmel.game.edition import EditionLike
from murmel.text import MurmelError, _, whole_number

MOST_THROWS = 1_000  # in a question: the exact fraction grows by digits with every throw
MORE = "more"


class Wait:
    """The number of throws up to and including the first that ends the wait. It has no limit."""

    def __init__(self, name: str, ending: Fraction) -> None:
        self._name, self._ending = name, ending

    def chance(self, throws: int) -> Fraction:
        """The chance of exactly so many throws."""
        throws = whole_number(throws, 0, MOST_THROWS, "throws")
        return self.more_than(throws - 1) * self._ending if throws else Exact(0)

    def at_most(self, throws: int) -> Fraction:
        """The chance of so many throws or fewer."""
        return 1 - self.more_than(throws)

    def more_than(self, throws: int) -> Fraction:
        """The chance that so many throws are not enough."""
        return (1 - self._ending) ** whole_number(throws, 0, MOST_THROWS, "throws")

    def up_to(self, throws: int) -> Distribution:
        """The chances of 1, 2… so many throws, and under "more" all that is left."""
        rest = self.more_than(throws)
        return Distribution({n: self.chance(n) for n in range(1, throws + 1)} | {MORE: rest})

    def mean(self) -> Fraction:
        """The average number of throws in the long run."""
        return 1 / self._ending

    def median(self) -> int:
        """The fewest throws that are enough at least half of the time."""
        if 2 * self._ending >= 1:
            return 1
        # Below 1/2 no power of a fraction is exactly 1/2, so there is no tie to get wrong.
        return math.ceil(math.log(0.5) / math.log1p(-self._ending))

    def mode(self) -> int:
        """Always 1: every later throw needs all before it to fail."""
        return 1

    def __repr__(self) -> str:
        return _(
            "{name}: mode {mode}, median {median}, mean {mean}",
            name=self._name,
            mode=self.mode(),
            median=self.median(),
            mean=self.mean(),
        )

    def _repr_html_(self) -> str:
        from murmel.draw.tables.chances import distribution_html

        return distribution_html(self.up_to(5), heading=_("Throws"), caption=repr(self))


def wand_wait(edition: EditionLike = None) -> Wait:
    """The throws until the wand shows, counting the one that shows it.

    edition: an `Edition`, the path of its file, or None for our reconstruction.

    The result has `mean`, `median` and `mode`, with the whole tail counted. Its `chance`,
    `at_most`, `more_than` and `up_to` take up to 1,000 throws.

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
