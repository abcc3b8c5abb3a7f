"""The throws of several tables, sheets or files as one class's, with nothing counted twice."""

import re
from collections import Counter
from itertools import chain

from murmel.chance.fit.models import LABELS
from murmel.tallies.reading.headers import is_total
from murmel.tallies.reading.tables import quoted
from murmel.tallies.throws import Outcome, Throws
from murmel.text import MurmelError, _

Parts = dict[str, Throws]
NO_LUCK = 25  # throws in the same order
_ENDING = r"\.[a-zA-Z]\w{1,6}$"
_COPY = r"(?i)^(copy of|copie de|kopie von) |( ?\(\d+\)|[ _-]+(copy|copie|kopie)( ?\(?\d+\)?)?)$"


def joined(parts: Parts, is_chosen: bool = False) -> Throws:
    """A part without groups of its own is a group."""
    report = [
        _("Set aside: {names}.", names=quoted(x))
        for x in parts
        if x and not parts[x] and len(parts) > 1
    ]
    parts = {name: throws for name, throws in parts.items() if throws}
    things = {(throws._thrown, throws._sides) for throws in parts.values()}
    if len(things) > 1 and all(throws._thrown or throws._things for throws in parts.values()):
        parts = {
            name: _renamed(x, "{group}, {thing}") if x._thrown else x for name, x in parts.items()
        }
    if len(parts) > 1 and not is_chosen:
        parts = _without_totals(_without_copies(parts, report), report)
    if len(kinds := {throws.has_pairs: quoted(name) for name, throws in parts.items()}) > 1:
        message = _("{one} gives both sticks, and {other} one number a throw. Keep them apart.")
        raise MurmelError(message.format(one=kinds[True], other=kinds[False]))
    counts: dict[str, Counter[Outcome]] = {}
    orders = []
    for name, throws in parts.items():
        if len(parts) > 1 and (throws._things or not throws.groups):
            throws = _renamed(throws, "{part}, {group}", re.sub(_ENDING, "", name))
        for group, tally in throws._counts.items():
            counts.setdefault(group, Counter()).update(tally)
        orders.append(throws._order)
        report += throws.report
    order = None if None in orders else orders[0] if len(orders) == 1 else list(chain(*orders))  # type: ignore[arg-type]
    return Throws(counts, dict.fromkeys(report), order, *(things.pop() if len(things) == 1 else ()))


def _renamed(throws: Throws, pattern: str, part: str = "") -> Throws:
    """A stick or a die is no group's name, so the two go together: "Owls, Stick A"."""
    thing = _(LABELS[throws._thrown or "die"]) if throws._sides == 6 else f"d{throws._sides}"
    names = {
        group: pattern.format(
            part="" if ", " in group or part in group else part, group=group, thing=thing
        ).strip(", ")
        for group in throws._counts
    }
    order = throws._order and [(names[group], outcome) for group, outcome in throws._order]
    return Throws({names[x]: tally for x, tally in throws._counts.items()}, throws.report, order)


def _without_copies(parts: Parts, report: list[str]) -> Parts:
    """Two groups may well have the same counts. A copy has its file's name too, or its order."""
    kept: Parts = {}
    stems = {name: re.sub(_ENDING, "", name).casefold() for name in parts}
    bare = {name: re.sub(_COPY, "", stem) for name, stem in stems.items()}
    for name in sorted(parts, key=lambda name: (-len(parts[name]), len(name))):
        own = parts[name]
        for other, theirs in kept.items():
            is_named_so = stems[name] == bare[other] or bare[name] == stems[other]
            start = own._order and theirs._order and own._order[:NO_LUCK] == theirs._order[:NO_LUCK]
            is_start = start and own._order == (theirs._order or [])[: len(own)]
            is_long = start and len(own) >= NO_LUCK
            if is_named_so and (is_start or own._counts == theirs._counts) or is_long and is_start:
                said = _("{name} repeats {other}, so it is not counted again.")
                report.append(said.format(name=quoted(name), other=quoted(other)))
                break
            if is_long or is_named_so and own._counts.keys() & theirs._counts.keys():
                message = _(
                    "{name} and {other} look like two versions of the same throws. Leave one out. "
                    "If they are different groups, name each after its group."
                )
                raise MurmelError(message.format(name=quoted(name), other=quoted(other)))
        else:
            kept[name] = own
    return {name: throws for name, throws in parts.items() if name in kept}


def _without_totals(parts: Parts, report: list[str]) -> Parts:
    sums = {name: Counter[Outcome]() for name in parts}
    for name, throws in parts.items():
        for outcome, n in throws._pooled().items():
            sums[name][sum(outcome) if isinstance(outcome, tuple) else outcome] += n
    whole = sum(sums.values(), Counter())
    for name in (
        sorted(parts, key=lambda name: parts[name]._order is not None) if len(parts) > 1 else []
    ):
        is_named_so = is_total(re.sub(_ENDING, "", name)) and not parts[name]._things
        are_alike = len({throws._order is None for throws in parts.values()}) == 1
        adds_up = sums[name] + sums[name] == whole
        if adds_up and (is_named_so or not are_alike):
            report.append(
                _("{name} adds up the others, so it is not counted again.", name=quoted(name))
            )
            return {other: throws for other, throws in parts.items() if other != name}
        if is_named_so or adds_up and len(parts) > 2 and len(whole) > 2:
            message = _(
                "{name} seems to add up the others. Leave it out, or name the sheets to read with "
                "sheets=[...]."
            )
            raise MurmelError(message.format(name=quoted(name)))
    return parts
