"""The throws of several tables, sheets or files as one class's, with nothing counted twice."""

import re
from collections import Counter
from functools import lru_cache

from murmel.chance.fit.models import thing_in, thing_name
from murmel.tallies.reading.grids import ENDING
from murmel.tallies.reading.headers import is_summary, is_total, is_working
from murmel.tallies.throws import Outcome, Throws
from murmel.text import MurmelError, _, quoted, some

Parts = dict[str, Throws]
NO_LUCK = 25  # throws in the same order
_COPY = r"(?i)^(copy of|copie de|kopie von) |( ?\(\d+\)|[ _-]+(copy|copie|kopie)( ?\(?\d+\)?)?)$"


def joined(parts: Parts, is_chosen: bool = False) -> Throws:
    """A part without groups of its own is a group."""
    kept = {name: x for name, x in parts.items() if x and not is_working(re.sub(ENDING, "", name))}
    kept = kept or {name: throws for name, throws in parts.items() if throws}
    empty = [
        quoted(name)
        for name in parts
        if name and name not in kept and len(parts) > 1 and not is_chosen
    ]
    report = [_("Set aside: {names}.", names=some(empty))] if empty else []
    parts = {name: x for name, x in parts.items() if name in kept or is_chosen and x}
    if len(parts) < 2:
        only = next(iter(parts.values()), Throws({}))
        only._report += tuple(report)
        return only
    things = {(throws.thrown, throws.sides) for throws in parts.values()}
    if len(things) > 1 and all(throws.thrown or throws.things for throws in parts.values()):
        parts = {name: _named_after_thing(throws) for name, throws in parts.items()}
    if not is_chosen:
        parts = _without_totals(_without_copies(parts, report), report)
    if len(kinds := {throws.has_pairs: quoted(name) for name, throws in parts.items()}) > 1:
        message = _("{one} gives both sticks, and {other} one number a throw. Keep them apart.")
        raise MurmelError(message.format(one=kinds[True], other=kinds[False]))
    counts: dict[str, Counter[Outcome]] = {}
    order: list[tuple[str, Outcome]] = []
    for n, (name, throws) in enumerate(parts.items(), 1):
        stem = re.sub(rf"{ENDING}|^\(\d+\)$", "", name)
        whose = {x: _whose(x, stem or str(n)) if len(parts) > 1 else x for x in throws._counts}
        for group, tally in throws._counts.items():
            counts.setdefault(whose[group], Counter()).update(tally)
        order += [(whose[group], outcome) for group, outcome in throws._order or ()]
        report += throws.report
    is_in_order = all(throws._order for throws in parts.values())
    thrown = things.pop() if len(things) == 1 else ()
    return Throws(counts, dict.fromkeys(report), order if is_in_order else None, *thrown)


def _whose(group: str, part: str) -> str:
    """A stick or a die is no group's name, so the two go together: "Owls, Stick A"."""
    is_thing = thing_in(group) and ", " not in group and part != group
    return f"{part}, {group}" if is_thing else group or part


def _named_after_thing(throws: Throws) -> Throws:
    """Where the parts threw different things, each group's name says which."""
    if not throws.thrown:
        return throws
    thing = thing_name(throws.thrown, throws.sides)
    names = {group: f"{group}, {thing}" if group else thing for group in throws._counts}
    order = throws._order and [(names[group], outcome) for group, outcome in throws._order]
    return Throws({names[x]: tally for x, tally in throws._counts.items()}, throws.report, order)


def _without_copies(parts: Parts, report: list[str]) -> Parts:
    kept: Parts = {}
    stems = {name: re.sub(ENDING, "", name).casefold() for name in parts}
    for name in sorted(parts, key=lambda name: (-len(parts[name]), len(name))):
        for other in kept:
            is_kin, repeats = _compare(stems[name], parts[name], stems[other], parts[other])
            if is_kin and repeats:
                said = _("{name} repeats {other}, so it is not counted again.")
                report.append(said.format(name=quoted(name), other=quoted(other)))
                break
            if is_kin:
                message = _(
                    "{name} and {other} look like two versions of the same throws. Leave one out. "
                    "If they are different groups, name each after its group."
                )
                raise MurmelError(message.format(name=quoted(name), other=quoted(other)))
        else:
            kept[name] = parts[name]
    return {name: throws for name, throws in parts.items() if name in kept}


def _compare(name: str, own: Throws, other: str, theirs: Throws) -> tuple[bool, bool]:
    """Whether two parts hold the same throws, and whether the first adds nothing to the second.

    Two groups may well have equal counts, so there must be more: the name, the groups or the order.
    """
    equal = [group for group, tally in own._counts.items() if tally == theirs._counts.get(group)]
    is_equal = len(equal) == len(own._counts)
    if own._order and theirs._order and own._order[:NO_LUCK] == theirs._order[: len(own)][:NO_LUCK]:
        is_equal = own._order == theirs._order[: len(own)]
        if len(own) >= NO_LUCK:
            return True, is_equal
    is_copy = name and other and (name == other or name == _bare(other) or _bare(name) == other)
    is_version = is_equal and name.startswith((other + " ", other + "_")) and len(own.pooled()) > 2
    has_groups = equal[1:] and not own.things
    shares_groups = not own._counts.keys().isdisjoint(theirs._counts)
    return bool(is_copy and shares_groups or is_version or has_groups), is_equal


@lru_cache(maxsize=1024)
def _bare(name: str) -> str:
    return re.sub(_COPY, "", name)


def _without_totals(parts: Parts, report: list[str]) -> Parts:
    sums = {name: Counter[Outcome]() for name in parts}
    for name, throws in parts.items():
        for outcome, n in throws.pooled().items():
            sums[name][sum(outcome) if isinstance(outcome, tuple) else outcome] += n
    whole = sum(sums.values(), Counter())
    are_alike = len({(x._order is None, bool(x.groups)) for x in parts.values()}) == 1
    parts_are_many = len(parts) > 2 and whole.total() > NO_LUCK
    tallies_first = sorted(parts, key=lambda name: (bool(parts[name]._order), parts[name].groups))
    for name in tallies_first if len(parts) > 1 else []:
        stem = "" if parts[name].things else re.sub(ENDING, "", name)
        adds_up = sums[name] + sums[name] == whole
        if adds_up and (is_total(stem) or is_summary(stem) and not are_alike):
            report.append(
                _("{name} adds up the others, so it is not counted again.", name=quoted(name))
            )
            return {other: throws for other, throws in parts.items() if other != name}
        is_no_luck = len(whole) > 2 and (not are_alike or parts_are_many)
        if is_total(stem) or adds_up and is_no_luck:
            message = _(
                "{name} seems to add up the others. Leave it out, or name the sheets to read with "
                "sheets=[...]."
            )
            raise MurmelError(message.format(name=quoted(name)))
    return parts
