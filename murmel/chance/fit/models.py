"""What a class's throws can be tested against, and which of those the throws could mean."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from murmel.chance.one_throw import distribution
from murmel.game.edition import Edition
from murmel.game.sticks import MOST_FACES, Stick, face_chances
from murmel.text import N_, MurmelError, _, listing, pick, whole_number

# What a tally pad can count.
LABELS = {
    "stick": N_("One stick"),
    "a": N_("Stick A"),
    "b": N_("Stick B"),
    "both": N_("Both sticks"),
    "sum": N_("Sum of the sticks"),
    "die": N_("Ordinary die"),
    "dice": N_("Two dice"),
    "dice-sum": N_("Sum of two dice"),
}
# A file can hold these too.
MODELS = LABELS | {"symbol": N_("Symbols"), "coin": N_("Coin")}
WORDS = {
    "lightning": N_("Lightning"),
    "fiff": N_("Fiff"),
    "apple": N_("Apple"),
    "claw": N_("Claw"),
    "wand": N_("Wand"),
    "heads": N_("Heads"),
    "tails": N_("Tails"),
}
COIN = ("heads", "tails")
DICE = (4, 6, 8, 10, 12, 20)  # the sides of the usual ones
_FAIR = {
    "symbol": N_("the symbol that two fair sticks give together"),
    "coin": N_("a fair coin"),
    "stick": N_("one fair stick, with every face equally likely"),
    "a": N_("stick A is fair, with every face equally likely"),
    "b": N_("stick B is fair, with every face equally likely"),
    "both": N_("both sticks are fair, and neither affects the other"),
    "sum": N_("the sum of the pips of two fair sticks"),
    "die": N_("an ordinary fair die with {sides} sides"),
    "dice": N_("two ordinary fair dice with {sides} sides"),
    "dice-sum": N_("the sum of two ordinary fair dice with {sides} sides"),
}
_WEIGHTED = {
    "symbol": N_("the symbol that two sticks give together, weighted as in the edition"),
    "stick": N_("one stick, weighted as in the edition"),
    "a": N_("stick A, weighted as in the edition"),
    "b": N_("stick B, weighted as in the edition"),
    "both": N_("both sticks, weighted as in the edition"),
    "sum": N_("the sum of the pips of two sticks, weighted as in the edition"),
}
OF_PAIRS = ("both", "dice")
OF_DICE = ("die", "dice", "dice-sum")
OF_ONE_STICK = ("stick", "a", "b")
UNTHINKABLE = 1e-6


@dataclass(frozen=True)
class Model:
    """A claim about throws: each outcome's chance."""

    key: str
    name: str  # the claim in words
    chances: Mapping[Any, Fraction]
    sides: int = 6

    @property
    def label(self) -> str:
        if self.sides == 6:
            return _(MODELS[self.key])
        return _("{kind} with {sides} sides", kind=_(MODELS[self.key]), sides=self.sides)

    @property
    def choice(self) -> str:
        """What tells it from the other models on offer. It can follow `--model`."""
        return self.key if self.sides == 6 else f"{self.key} --sides {self.sides}"

    @property
    def is_of_sticks(self) -> bool:
        return self.key in _WEIGHTED

    def count(self, counts: Mapping[Any, int]) -> dict[Any, int]:
        """The counts of what this model speaks of: from pairs, one stick's pips or the sums."""
        if self.key == "die" and self.sides == 10 and 0 in counts and 10 not in counts:
            return {pips or 10: n for pips, n in counts.items()}  # such dice are marked 0 to 9
        if self.key in OF_PAIRS or not are_pairs(counts):
            return dict(counts)
        seen: Counter[int] = Counter()
        for (a, b), n in counts.items():
            parts = {"a": [a], "b": [b], "die": [a, b]}.get(self.key, [a + b])
            for part in parts:
                seen[part] += n
        return dict(sorted(seen.items()))


def model_of(key: str, edition: Edition, sides: int = 6) -> Model:
    key = pick(key, MODELS, "model")
    sides = whole_number(sides, 2, MOST_FACES, "sides")
    a, b = _pip_chances(edition.stick_a), _pip_chances(edition.stick_b)
    if key not in _WEIGHTED:
        a = b = {pips: Fraction(1, sides) for pips in range(1, sides + 1)}
    chances: dict[Any, Fraction] = {}
    if key == "coin":
        chances = dict.fromkeys(COIN, Fraction(1, 2))
    elif key == "symbol":
        chances = _symbol_chances(edition)
    elif key in (*OF_PAIRS, "sum", "dice-sum"):
        for x in a:
            for y in b:
                outcome = (x, y) if key in OF_PAIRS else x + y
                chances[outcome] = chances.get(outcome, 0) + a[x] * b[y]
    else:
        chances = b if key == "b" else a
    sticks = {"a": [edition.stick_a], "b": [edition.stick_b]}.get(
        key, [edition.stick_a, edition.stick_b]
    )
    is_weighted = key in _WEIGHTED and any(len(set(face_chances(s))) > 1 for s in sticks)
    name = _((_WEIGHTED if is_weighted else _FAIR)[key], sides=sides)
    return Model(key, name, dict(sorted(chances.items())), sides if key in OF_DICE else 6)


def testable(counts: Mapping[Any, int], edition: Edition) -> list[str]:
    """The models that throws of this form can be tested against at all."""
    if are_words(counts):
        return ["coin" if next(iter(counts)) in COIN else "symbol"]
    if are_pairs(counts):
        return ["both", "a", "b", "sum", "dice", "die", "dice-sum"]
    alike = ["stick"] if _sticks_are_alike(edition) else []
    return [*alike, "a", "b", "sum", "die", "dice-sum"]


def model_for(key: str, counts: Mapping[Any, int], edition: Edition, sides: int = 6) -> Model:
    """The model that was asked for, if these throws can be tested against it."""
    model, allowed = model_of(key, edition, sides), testable(counts, edition)
    if model.key not in allowed:
        raise MurmelError(
            _(
                "These throws cannot be tested as '{model}'. Use {allowed}.",
                model=model.key,
                allowed=listing((f"'{name}'" for name in allowed), "or"),
            )
        )
    return model


def meanings(counts: Mapping[Any, int], edition: Edition, sides: int | None = None) -> list[Model]:
    """What was thrown to get these counts. If there are several answers, the user must say.

    Only which numbers occur is looked at, never how well they fit: that would rig the test. The
    models under which the fewest throws are impossible stay, but for any that would all but surely
    have left another's range. So 100 throws from 0 to 3 are one stick, but 30 throws from 1 to 6
    could be a die or sums.
    """
    if are_words(counts):
        return [model_of(key, edition) for key in testable(counts, edition)]
    sticks = ["stick"] if _sticks_are_alike(edition) else ["a", "b"]
    keys = OF_PAIRS if are_pairs(counts) else (*sticks, "sum", "die", "dice-sum")
    models = [model_of(key, edition, 6 if sides is None else sides) for key in keys]
    strays = [sum(n for x, n in counts.items() if not m.chances.get(x)) for m in models]
    models = [model for model, n in zip(models, strays, strict=True) if n == min(strays)]
    throws = sum(counts.values()) - min(strays)
    kept = [m for m in models if all(_shared(m, o) ** throws >= UNTHINKABLE for o in models)]
    kept = kept or models
    return _or_another_die(kept, counts, edition, min(strays)) if sides is None else kept


def _or_another_die(
    usual: list[Model], counts: Mapping[Any, int], edition: Edition, strays: int
) -> list[Model]:
    """The smallest die that can show all these numbers may explain them better."""
    highest = max((max(x) if isinstance(x, tuple) else x for x in counts), default=6)
    die = die_for(counts, edition, next((sides for sides in DICE if sides >= highest), 6))
    seen, throws = die.count(counts).keys(), sum(counts.values())
    if die.sides == 6 or not seen <= die.chances.keys():
        return usual
    if not strays:
        is_past = all(_shared(model, die) ** throws < UNTHINKABLE for model in usual)
        return [die] if is_past and len(seen) == len(die.chances) else usual
    # Far fewer strays than this die would give are typos, and one or two may be.
    if strays < throws * (1 - _shared(die, usual[0])) / 4:
        return usual
    return [die, *usual] if strays < 3 else [die]


def die_for(counts: Mapping[Any, int], edition: Edition, sides: int) -> Model:
    return model_of("dice" if are_pairs(counts) else "die", edition, sides)


def _shared(model: Model, other: Model) -> float:
    """The chance that `model` gives a number that `other` can give too."""
    return float(sum(chance for x, chance in model.chances.items() if other.chances.get(x)))


def sides_in(name: str) -> int | None:
    """20 for “d20”, “W20”, “20-sided die” or “dé à 20 faces”."""
    found = re.search(r"(?i)\b[dw](\d\d?)\b|\b(\d\d?)[- ]?(?:side|face|seit)", name[:200])
    sides = int(found[1] or found[2]) if found else None
    return sides if sides in DICE else None


def dice_among(groups: Iterable[str]) -> list[int]:
    """The sides of the dice that all the groups are named after, if they differ."""
    dice = {sides_in(group) or 0 for group in groups}
    return sorted(dice) if len(dice) > 1 and 0 not in dice else []


def outcome_label(outcome: Any) -> str:
    if isinstance(outcome, tuple):
        return f"{outcome[0]} + {outcome[1]}"
    return _(WORDS[outcome]) if outcome in WORDS else str(outcome)


def outcomes_label(counts: Mapping[Any, int]) -> str:
    return _("Outcome") if are_words(counts) else _("Pips")


def are_words(counts: Mapping[Any, int]) -> bool:
    return isinstance(next(iter(counts), None), str)


def are_pairs(counts: Mapping[Any, int]) -> bool:
    return isinstance(next(iter(counts), None), tuple)


def _symbol_chances(edition: Edition) -> dict[Any, Fraction]:
    """Among the throws that give one symbol, since no others are written down."""
    chances = {str(x): p for x, p in distribution("action", edition=edition).items() if x in WORDS}
    if not (total := sum(chances.values())):
        raise MurmelError(_("No throw of these sticks gives one symbol. Choose another edition."))
    return {symbol: chance / total for symbol, chance in chances.items() if chance}


def _sticks_are_alike(edition: Edition) -> bool:
    return _pip_chances(edition.stick_a) == _pip_chances(edition.stick_b)


def _pip_chances(stick: Stick) -> dict[int, Fraction]:
    chances: dict[int, Fraction] = {}
    for face, chance in zip(stick, face_chances(stick), strict=True):
        chances[face.pips] = chances.get(face.pips, 0) + chance
    return chances
