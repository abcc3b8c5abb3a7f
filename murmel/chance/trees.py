"""Trees of chances: from events, from repeated tries, or from branches of your own."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple

from murmel.chance.throw_events import ThrowEvent
from murmel.text import MurmelError, _, brief

MOST_LEVELS = 6
MOST_PATHS = 32


class Branch(NamedTuple):
    label: str
    chance: Fraction  # given the branches that lead to it
    then: tuple["Branch", ...] = ()
    as_decimal: bool = False  # it was typed so, and is shown so


Tree = tuple[Branch, ...]


def events_tree(first: ThrowEvent, second: ThrowEvent | None) -> Tree:
    """One throw: first or not, then second or not. Nothing follows what cannot happen."""

    def after(known: ThrowEvent) -> Tree:
        if second is None or not known.chance():
            return ()
        return tuple(Branch(side.name, side.given(known)) for side in (second, ~second))

    return tuple(Branch(side.name, side.chance(), after(side)) for side in (first, ~first))


def tries_tree(success: ThrowEvent, tries: int, stop: bool) -> Tree:
    """Several throws; with `stop`, none follows a success."""
    later = tries_tree(success, tries - 1, stop) if tries > 1 else ()
    return (
        Branch(success.name, success.chance(), () if stop else later),
        Branch((~success).name, 1 - success.chance(), later),
    )


def own_tree(given: Mapping[Any, Any], way: Sequence[str] = ()) -> Tree:
    """From {label: chance} or {label: (chance, {the branches that follow})}."""
    if len(way) >= MOST_LEVELS or len(given) > MOST_PATHS:
        raise too_large()
    branches = []
    for label, value in given.items():
        here = [*way, str(label)]
        if isinstance(value, tuple | list) and len(value) == 2 and isinstance(value[1], Mapping):
            value, then = value[0], own_tree(value[1], here)
        else:
            then = ()
        branches.append(Branch(here[-1], _chance(value, here), then, isinstance(value, float)))
        if sum(1 for _path in paths(tuple(branches))) > MOST_PATHS:
            raise too_large()
    total = sum(branch.chance for branch in branches)
    if total != 1:
        raise MurmelError(
            _(
                "{place}: the branches add up to {total}. Make them add up to 1.",
                place=" → ".join(way) or _("Start"),
                total=float(total) if any(branch.as_decimal for branch in branches) else total,
            )
        )
    return tuple(branches)


def paths(tree: Tree) -> Iterator[Tree]:
    """Every way from the root to an end."""
    for branch in tree:
        for rest in paths(branch.then) if branch.then else [()]:
            yield (branch, *rest)


def path_chance(path: Tree) -> Fraction:
    return math.prod((branch.chance for branch in path), start=Fraction(1))


def too_large() -> MurmelError:
    return MurmelError(
        _(
            "This tree is too large to read. Use at most {levels} levels and {paths} paths.",
            levels=MOST_LEVELS,
            paths=MOST_PATHS,
        )
    )


def _chance(given: Any, way: Sequence[str]) -> Fraction:
    if isinstance(given, Real) and not isinstance(given, bool) and 0 <= given <= 1:  # type: ignore
        if isinstance(given, Fraction):
            return given
        chance = Fraction(str(given))
        simple = chance.limit_denominator(10**7)  # Python's 1 / 3 and 1 - 0.9 are a hair off
        return simple if simple and abs(simple - chance) < 1e-15 else chance
    raise MurmelError(
        _(
            "{place}: {given} is not possible. Use a chance from 0 to 1, or a pair of a chance "
            "and the branches that follow.",
            place=" → ".join(way),
            given=brief(given),
        )
    )
