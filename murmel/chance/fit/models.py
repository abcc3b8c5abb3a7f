"""What a class's throws can be tested against."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from murmel.chance.one_throw import distribution
from murmel.draw.words import word
from murmel.game.edition import Edition
from murmel.game.names import SYMBOLS
from murmel.game.sticks import MOST_FACES, Stick, face_chances
from murmel.text import N_, MurmelError, _, pick, whole_number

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
COIN = ("heads", "tails")
WORDS = (*SYMBOLS, *COIN)  # the outcomes that are no numbers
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
_NAMES = {  # `LABELS` in every language, and the flat stick of the printed sheet
    name: key
    for key, names in {
        "stick": "one stick,un bâtonnet,ein stäbchen,stick c,bâtonnet c,stäbchen c",
        "a": "stick a,bâtonnet a,stäbchen a",
        "b": "stick b,bâtonnet b,stäbchen b",
        "both": "both sticks,les deux bâtonnets,beide stäbchen",
        "sum": "sum of the sticks,somme des bâtonnets,summe der stäbchen",
        "die": "ordinary die,dé ordinaire,normaler würfel",
        "dice": "two dice,deux dés,zwei würfel",
        "dice-sum": "sum of two dice,somme de deux dés,summe zweier würfel",
    }.items()
    for name in names.split(",")
}


@dataclass(frozen=True)
class Model:
    """A claim about throws: each outcome's chance."""

    key: str
    name: str  # the claim in words
    chances: Mapping[Any, Fraction]
    sides: int = 6

    @property
    def label(self) -> str:
        if self.key == "other":
            return _("Given chances")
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
        if self.key == "coin" and not are_words(counts):
            return {{1: "heads", 0: "tails"}.get(x, str(x)): n for x, n in counts.items()}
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
    alike = ["stick"] if sticks_are_alike(edition) else []
    return [*alike, "a", "b", "sum", "die", "dice-sum", "coin"]


def sides_in(name: str) -> int | None:
    """20 for “d20”, “W20”, “20-sided die” or “dé à 20 faces”."""
    found = re.search(r"(?i)\b[dw](\d\d?)\b|\b(\d\d?)[- ]?(?:side|face|seit)", name[:200])
    sides = int(found[1] or found[2]) if found else None
    return sides if sides in DICE else None


def thing_name(key: str, sides: int) -> str:
    """As `thing_in` reads it back."""
    return _(LABELS[key]) if sides == 6 else f"d{sides}"


def thing_in(name: str) -> tuple[str, int] | None:
    """The model's key and sides, for a name such as "d20", "Stick A" or "Owls, Stick A"."""
    last = name.rpartition(", ")[2].casefold()
    if sides := sides_in(last):
        return "die", sides
    return (_NAMES[last], 6) if last in _NAMES else None


def outcome_label(outcome: Any) -> str:
    if isinstance(outcome, tuple):
        return f"{outcome[0]} + {outcome[1]}"
    return word(outcome) if outcome in WORDS else str(outcome)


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


def sticks_are_alike(edition: Edition) -> bool:
    return _pip_chances(edition.stick_a) == _pip_chances(edition.stick_b)


def _pip_chances(stick: Stick) -> dict[int, Fraction]:
    chances: dict[int, Fraction] = {}
    for face, chance in zip(stick, face_chances(stick), strict=True):
        chances[face.pips] = chances.get(face.pips, 0) + chance
    return chances
