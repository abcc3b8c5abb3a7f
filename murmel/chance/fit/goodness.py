"""Do these counts fit those chances? Pearson's χ² test, with a verdict in plain words."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape
from numbers import Real
from typing import TYPE_CHECKING, Any

from murmel.game.streams import as_seed
from murmel.text import (
    MurmelError,
    _,
    brief,
    listing,
    ngettext,
    number,
    whole_if_it_is,
    whole_number,
)

if TYPE_CHECKING:
    from numpy import ndarray

LEVEL = 0.05  # a p-value below this is called suspicious
SMALL = 5  # an expected count below this makes the χ² curve a poor guide
NEVER = 1e-250  # an outcome of a smaller chance counts as impossible, or χ² would overflow
FEW_THROWS = 100
RUNS = 10_000
MOST_THROWS = 10**9
MOST_OUTCOMES = 2_000


@dataclass(frozen=True, repr=False)
class Fit:
    """What `goodness_of_fit` found."""

    statistic: float  # χ², which the screen calls the misfit
    df: int
    p_value: float
    is_simulated: bool
    counts: dict[Any, int]  # of every outcome that is possible or was seen
    chances: dict[Any, float]
    impossible: tuple[Any, ...]  # seen, although the model gives them no chance
    _seed: int = field(compare=False)

    @property
    def throws(self) -> int:
        """The number of throws that were tested."""
        return sum(self.counts.values())

    @property
    def is_suspicious(self) -> bool:
        """Whether the p-value is below 0.05."""
        return self.p_value < LEVEL

    @property
    def verdict(self) -> str:
        """The result for a child. It never calls anything fair: no test can show that."""
        if self.impossible:
            return _(
                "Something is wrong: the model says that {outcomes} can never come up. Look for "
                "a typing mistake, or choose another model.",
                outcomes=_first_few(self.impossible),
            )
        if self.is_suspicious:
            return _(
                "Suspicious: luck alone strays this far from the expected counts {often}, so "
                "there is reason to doubt the model.",
                often=how_often(self.p_value),
            )
        usual = _(
            "Nothing unusual: luck alone strays this far from the expected counts {often}.",
            often=how_often(self.p_value),
        )
        if self.is_simulated or self.throws < FEW_THROWS:
            return usual + " " + _("But so few throws can hide even a large unfairness.")
        return usual + " " + _("A slight unfairness could still be hiding.")

    def simulated_misfits(self) -> "ndarray":
        """χ² for 10,000 runs of as many throws, made up by the model itself."""
        chances = tuple(sorted(chance for chance in self.chances.values() if chance))
        return _simulate(self.throws, chances, self._seed).copy()

    def __repr__(self) -> str:
        return f"{self.verdict}\n{in_figures(self)}"

    def _repr_html_(self) -> str:
        return f"<p>{escape(self.verdict)}<br><small>{escape(in_figures(self))}</small></p>"


def goodness_of_fit(
    counts: Mapping[Any, int], expected: Mapping[Any, Any], *, seed: int = 0
) -> Fit:
    """Test counts against a model, by Pearson's χ² test.

    counts: how often each outcome came. At most 2,000 outcomes and 10⁹ throws.
    expected: each outcome's probability. They must add up to 1 within a millionth.
    seed: if an expected count is below 5, the p-value is simulated with it: (k + 1) / 10,001, where
        k of 10,000 runs of the model are at least as far off.

    The result has `statistic`, `df`, `p_value`, `is_simulated`, `is_suspicious`, a `verdict` in
    plain words, and the `counts`, `chances` and `throws` that were tested. If it lists an outcome
    as `impossible` under the model, χ² is infinite and p is 0.

    >>> import murmel
    >>> fit = murmel.goodness_of_fit({0: 35, 1: 15, 2: 35, 3: 15}, murmel.distribution("stick_a"))
    >>> fit.statistic, fit.df, round(fit.p_value, 4), fit.is_suspicious
    (16.0, 3, 0.0011, True)
    """
    model, seen, seed = _chances(expected), _counts(counts), as_seed(seed)
    _check_same_kind(seen, model)
    model = {x: chance for x, chance in model.items() if chance > NEVER or x not in seen}
    impossible = tuple(outcome for outcome in seen if outcome not in model)
    chances = model | dict.fromkeys(impossible, 0.0)
    seen = {outcome: seen.get(outcome, 0) for outcome in chances}
    throws, df = sum(seen.values()), len(model) - 1
    if impossible:
        return Fit(math.inf, df, 0.0, False, seen, chances, impossible, seed)

    due = {outcome: throws * chance for outcome, chance in model.items()}
    statistic = math.fsum((seen[outcome] - n) ** 2 / n for outcome, n in due.items())
    is_simulated = min(due.values()) < SMALL
    if is_simulated:
        misfits = _simulate(throws, tuple(sorted(model.values())), seed)
        # The real run counts as one more, so that a simulated p-value is never 0.
        p_value = (as_far_off(misfits, statistic) + 1) / (RUNS + 1)
    else:
        from scipy.special import chdtrc  # the upper tail of χ²; scipy.stats is slow to load

        p_value = float(chdtrc(df, statistic)) if df else 1.0
    return Fit(statistic, df, p_value, is_simulated, seen, chances, (), seed)


def as_far_off(misfits: "ndarray", statistic: float) -> int:
    """How many misfits are at least this large. Ties count, whatever rounding did to them."""
    return int((misfits >= statistic * (1 - 1e-9) - 1e-12).sum())


def suspicious_among(fits: Mapping[str, Fit]) -> set[str]:
    """Holm's method: if the model is right, the chance of accusing anyone is at most 5%."""
    accused: set[str] = set()
    for name in sorted(fits, key=lambda name: fits[name].p_value):
        if fits[name].p_value >= LEVEL / (len(fits) - len(accused)):
            break
        accused.add(name)
    return accused


def how_often(chance: float) -> str:
    """A chance as "about 68 times in 100". Near 5%, where the verdict turns, it is finer."""
    if chance < 0.001:
        return _("less than once in 1,000 tries")
    if chance > 0.995:
        return _("almost every time")
    tries = 100 if chance >= 0.01 and not 0.045 <= chance <= 0.055 else 1000
    return ngettext(
        "about {n} time in {tries}",
        "about {n} times in {tries}",
        round(chance * tries),
        tries=number(tries),
    )


def in_figures(fit: Fit) -> str:
    """The result for those who know the test."""
    if fit.impossible:
        return f"χ² = ∞, p = {number(0)}"
    figures = ngettext(
        "χ² = {statistic}, {n} degree of freedom, p {p}",
        "χ² = {statistic}, {n} degrees of freedom, p {p}",
        fit.df,
        statistic=number(fit.statistic, 2),
        p=("= " if fit.p_value >= 0.0001 else "") + p_text(fit.p_value),
    )
    return figures + (" " + _("(simulated)") if fit.is_simulated else "")


def p_text(p_value: float) -> str:
    return number(p_value, 4) if p_value >= 0.0001 else "< " + number(0.0001, 4)


@lru_cache(maxsize=32)  # groups often throw equally often
def _simulate(throws: int, chances: tuple[float, ...], seed: int) -> "ndarray":
    import numpy as np

    # NumPy promises that this older generator gives the same numbers in every version.
    generator = np.random.RandomState(divmod(seed, 2**32))
    due = throws * np.array(chances)
    batches = (generator.multinomial(throws, chances, RUNS // 20) for _batch in range(20))
    return np.concatenate([((counts - due) ** 2 / due).sum(axis=1) for counts in batches])


def _items(given: Any, place: str) -> dict[Hashable, Any]:
    pairs = list(given.items()) if hasattr(given, "items") else []  # a pandas Series has it too
    if not hasattr(given, "items") or len(dict(pairs)) != len(pairs):
        raise MurmelError(
            _(
                "{place}: give one number for each outcome, such as {example}.",
                place=place,
                example="{0: 27, 1: 25}" if place == "counts" else "{0: 1/2, 1: 1/2}",
            )
        )
    if len(pairs) > MOST_OUTCOMES:
        raise MurmelError(
            _("{place}: use at most {n} outcomes.", place=place, n=number(MOST_OUTCOMES))
        )
    return dict(pairs)


def _counts(given: object) -> dict[Hashable, int]:
    counts = {}
    for outcome, count in _items(given, "counts").items():
        if whole_number(whole_if_it_is(count), 0, MOST_THROWS, f"counts[{brief(outcome)}]"):
            counts[outcome] = int(count)
    if not counts:
        raise MurmelError(_("There are no throws to test yet. Throw some first."))
    if sum(counts.values()) > MOST_THROWS:
        raise MurmelError(_("counts: use at most {n} throws.", n=number(MOST_THROWS)))
    return counts


def _chances(given: object) -> dict[Hashable, float]:
    chances = _items(given, "expected")
    for outcome, chance in chances.items():
        place = f"expected[{brief(outcome)}]"
        if not isinstance(chance, Real) or not (0 <= chance <= 1):  # type: ignore[operator]
            raise MurmelError(
                _(
                    "{place}: {given} is not a probability. Use a number from 0 to 1.",
                    place=place,
                    given=brief(chance),
                )
            )
    total = math.fsum(chances.values())
    if abs(total - 1) > 1e-6:
        raise MurmelError(
            _(
                "expected: the probabilities add up to {total}, not to 1. Give every outcome, "
                "and write 1/6 rather than 0.17.",
                total=number(total, 6),
            )
        )
    return {outcome: float(p) / total for outcome, p in chances.items() if float(p)}


def _check_same_kind(seen: Mapping[Any, int], model: Mapping[Any, float]) -> None:
    """Pairs against sums, or "3" against 3, are a slip in the call and no finding on the sticks."""
    kinds = [{_kind(outcome) for outcome in outcomes} for outcomes in (seen, model)]
    if "" not in kinds[0] | kinds[1] and kinds[0].isdisjoint(kinds[1]):
        raise MurmelError(
            _(
                "The counts are of outcomes such as {seen}, but the model's are such as {due}. "
                "Write both in the same way.",
                seen=brief(next(iter(seen))),
                due=brief(next(iter(model))),
            )
        )


def _kind(outcome: object) -> str:
    """Words have no kind, since any of them may be a real outcome that the model lacks."""
    if isinstance(outcome, str):
        return "figures" if outcome.strip().isdecimal() else ""
    return "pair" if isinstance(outcome, tuple) else "number" if isinstance(outcome, Real) else ""


def _first_few(outcomes: tuple[Any, ...]) -> str:
    names = [brief(x) if isinstance(x, int) else x for x in outcomes[:8]]
    return listing([*names, "…"] if outcomes[8:] else names, "or")
