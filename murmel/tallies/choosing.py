"""Which model a class's throws are tested against. The counts never choose it."""

import re
from collections import Counter
from fractions import Fraction

from murmel.chance.fit.models import (
    DICE,
    OF_DICE,
    OF_ONE_STICK,
    Model,
    are_words,
    model_of,
    outcome_label,
    sticks_are_alike,
    testable,
)
from murmel.chance.school_laws import binomial
from murmel.game.edition import Edition
from murmel.tallies.reading import cells
from murmel.tallies.throws import Outcome, Throws
from murmel.text import MurmelError, _, brief, listing, whole_number

MOST_TRIES = 100
_CHANCE = r"\d{1,9} ?/ ?[1-9]\d{0,8}|(?:\d{1,3}(?:[.,]\d{1,15})?|\.\d{1,15})(?: ?%)?"


def stated_model(throws: Throws, edition: Edition) -> Model | None:
    """The model that the throws' own words give, if they give one."""
    counts, things = throws.pooled(), set(throws.things.values())
    if are_words(counts):
        return model_of(testable(counts, edition)[0], edition)
    key, sides = throws.thrown, throws.sides
    if len(things) == 1:
        key, sides = things.pop()
    elif things and not throws.are_mixed:
        key = "stick"
    return model_of(key, edition, sides) if key in testable(counts, edition) else None


def named_model(
    throws: Throws, edition: Edition, key: str | None, sides: int | None
) -> Model | None:
    """The model that the user names, or else the stated one. With None, the user must be asked."""
    stated, allowed = stated_model(throws, edition), testable(throws.pooled(), edition)
    if key is None and sides and not (stated and stated.key in OF_DICE):
        key = "dice" if throws.has_pairs else "die"
    if key is None:
        return stated and model_of(stated.key, edition, sides or stated.sides)
    if key not in allowed:
        message = _("These throws cannot be tested as '{model}'. Use {allowed}.")
        raise MurmelError(message.format(model=key, allowed=listing(map(repr, allowed), "or")))
    if throws.are_mixed:
        models = [
            x for x in possible_models(throws, edition) if x.key == key and sides in (None, x.sides)
        ]
        return models[0] if len(models) == 1 else None
    return model_of(key, edition, sides if sides is not None else stated.sides if stated else 6)


def possible_models(throws: Throws, edition: Edition) -> list[Model]:
    """Those under which every outcome seen is possible, or one for each thing that was thrown."""
    if throws.are_mixed:
        things = set(throws.things.values())
        if len(things & {("a", 6), ("b", 6)}) > 1 and sticks_are_alike(edition):
            things.add(("stick", 6))
        return [model_of(key, edition, sides) for key, sides in sorted(things)]
    counts = throws.pooled()
    models = [
        model_of(key, edition, sides)
        for sides in sorted(DICE, key=lambda sides: sides != 6)
        for key in testable(counts, edition)
        if sides == 6 or key == ("dice" if throws.has_pairs else "die")
    ]
    return [x for x in models if all(x.chances.get(outcome) for outcome in x.count(counts))]


def question(throws: Throws) -> str:
    if throws.are_mixed:
        return _("Different things were thrown, and they are tested one at a time. Which first?")
    seen = [outcome_label(outcome) for outcome in throws.pooled()]
    seen = [*seen[:5], "…", *seen[-5:]] if seen[12:] else seen
    return _("What was thrown? These outcomes were seen: {outcomes}.", outcomes=", ".join(seen))


def thrown_with(throws: Throws, model: Model) -> Throws:
    """Of groups that are named after what they threw, those of which the model speaks."""
    wanted = (
        [(key, 6) for key in OF_ONE_STICK] if model.key == "stick" else [(model.key, model.sides)]
    )
    own = [group for group, thing in throws.things.items() if thing in wanted]
    if throws.are_mixed and not own:
        raise MurmelError(question(throws))
    if len(own) in (0, len(throws.groups)):
        return throws
    said = _("Tested apart from the others: {groups}.", groups=listing(own[:8]))
    return Throws({group: throws.counts(group) for group in own}, [said])


def of_each_stick(throws: Throws, group: str | None) -> dict[str, Counter[Outcome]]:
    """The counts of sticks A and B, where groups are named after them: of all, or of one group."""
    counts: dict[str, Counter[Outcome]] = {}
    if group is None or throws.things.get(group, ("",))[0] in ("a", "b"):
        for name, (key, _sides) in throws.things.items():
            is_own = group is None or name.rpartition(", ")[0] == group.rpartition(", ")[0]
            if key in ("a", "b") and is_own:
                counts.setdefault(key, Counter()).update(throws.counts(name))
    return counts


def binomial_model(tries: object, chance: str) -> Model:
    n, p = whole_number(tries, 1, MOST_TRIES, _("Tries")), _chance(chance)
    name = _("the successes in {n} tries, each with a chance of {p}", n=n, p=p)
    return Model("other", name, {x: Fraction(own) for x, own in binomial(n, p).items()})  # type: ignore[arg-type]


def given_model(text: str) -> Model:
    """From lines such as "0: 1/4", "1: 0.75" or "heads: 50%"."""
    chances: dict[Outcome, Fraction] = {}
    for entry in filter(None, map(str.strip, re.split(r"[;\n]|,\s*(?=\w+\s*[:=])", text))):
        name, *chance = re.split(r"\s*[:=]\s*|\s+", entry, maxsplit=1)
        outcome = cells.throw(name)
        if not isinstance(outcome, int | str) or outcome in chances or not any(chance):
            message = _("{given}: give each outcome once, with its chance, such as 0: 1/4.")
            raise MurmelError(message.format(given=brief(entry)))
        chances[outcome] = _chance(chance[0])
    if sum(chances.values()) != 1 or len(set(map(type, chances))) > 1:
        message = _(
            "The chances add up to {total}, not to 1. Give every outcome, and "
            "write 1/6 rather than 0.17."
        )
        raise MurmelError(message.format(total=sum(chances.values())))
    listed = "; ".join(f"{outcome_label(x)}: {p}" for x, p in list(chances.items())[:12])
    return Model("other", _("the chances that were given ({chances})", chances=listed), chances)


def _chance(text: str) -> Fraction:
    text = text.strip()
    if re.fullmatch(_CHANCE, text):
        chance = Fraction(re.sub("[ %]", "", text).replace(",", ".")) / (100 if "%" in text else 1)
        if chance <= 1:
            return chance
    message = _("{given} is no chance. Write one from 0 to 1, such as 1/3, 0.25 or 25%.")
    raise MurmelError(message.format(given=brief(text)))
