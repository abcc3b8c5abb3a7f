"""What a class's throws can be tested against, and which of those the throws could mean."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from murmel.game.edition import Edition
from murmel.game.sticks import MOST_FACES, Stick, face_chances
from murmel.text import N_, MurmelError, _, listing, pick, whole_number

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
_FAIR = {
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
    "stick": N_("one stick, weighted as in the edition"),
    "a": N_("stick A, weighted as in the edition"),
    "b": N_("stick B, weighted as in the edition"),
    "both": N_("both sticks, weighted as in the edition"),
    "sum": N_("the sum of the pips of two sticks, weighted as in the edition"),
}
OF_PAIRS = ("both", "dice")
OF_ONE_STICK = ("stick", "a", "b")
UNTHINKABLE = 1e-6


@dataclass(frozen=True)
class Model:
    """A claim about throws: each outcome's chance."""

    key: str
    name: str  # the claim in words
    chances: Mapping[Any, Fraction]

    @property
    def label(self) -> str:
        return _(LABELS[self.key])

    @property
    def is_of_sticks(self) -> bool:
        return self.key in _WEIGHTED

    def count(self, counts: Mapping[Any, int]) -> dict[Any, int]:
        """The counts of what this model speaks of: from pairs, one stick's pips or the sums."""
        if self.key in OF_PAIRS or not are_pairs(counts):
            return dict(counts)
        seen: Counter[int] = Counter()
        for (a, b), n in counts.items():
            parts = {"a": [a], "b": [b], "die": [a, b]}.get(self.key, [a + b])
            for part in parts:
                seen[part] += n
        return dict(sorted(seen.items()))


def model_of(key: str, edition: Edition, sides: int = 6) -> Model:
    key = pick(key, LABELS, "model")
    sides = whole_number(sides, 2, MOST_FACES, "sides")
    a, b = _pip_chances(edition.stick_a), _pip_chances(edition.stick_b)
    if key not in _WEIGHTED:
        a = b = {pips: Fraction(1, sides) for pips in range(1, sides + 1)}
    chances: dict[Any, Fraction] = {}
    if key in (*OF_PAIRS, "sum", "dice-sum"):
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
    return Model(key, name, dict(sorted(chances.items())))


def testable(counts: Mapping[Any, int], edition: Edition) -> list[str]:
    """The models that throws of this form can be tested against at all."""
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


def meanings(counts: Mapping[Any, int], edition: Edition, sides: int = 6) -> list[Model]:
    """What was thrown to get these counts. If there are several answers, the user must say.

    Only which numbers occur is looked at, never how well they fit: that would rig the test. The
    models under which the fewest throws are impossible stay, but for any that would all but surely
    have left another's range. So 100 throws from 0 to 3 are one stick, but 30 throws from 1 to 6
    could be a die or sums.
    """
    sticks = ["stick"] if _sticks_are_alike(edition) else ["a", "b"]
    keys = OF_PAIRS if are_pairs(counts) else (*sticks, "sum", "die", "dice-sum")
    models = [model_of(key, edition, sides) for key in keys]
    strays = [sum(n for x, n in counts.items() if not m.chances.get(x)) for m in models]
    models = [model for model, n in zip(models, strays, strict=True) if n == min(strays)]
    throws = sum(counts.values()) - min(strays)

    def would_have_shown(model: Model, other: Model) -> bool:
        """Would `model` surely have given a number that `other` cannot give?"""
        shared = sum(chance for x, chance in model.chances.items() if other.chances.get(x))
        return float(shared) ** throws < UNTHINKABLE

    return [m for m in models if not any(would_have_shown(m, o) for o in models)] or models


def outcome_label(outcome: Any) -> str:
    return f"{outcome[0]} + {outcome[1]}" if isinstance(outcome, tuple) else str(outcome)


def are_pairs(counts: Mapping[Any, int]) -> bool:
    return isinstance(next(iter(counts), None), tuple)


def _sticks_are_alike(edition: Edition) -> bool:
    return _pip_chances(edition.stick_a) == _pip_chances(edition.stick_b)


def _pip_chances(stick: Stick) -> dict[int, Fraction]:
    chances: dict[int, Fraction] = {}
    for face, chance in zip(stick, face_chances(stick), strict=True):
        chances[face.pips] = chances.get(face.pips, 0) + chance
    return chances
