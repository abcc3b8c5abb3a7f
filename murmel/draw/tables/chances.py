"""Outcomes and chances, in words and tables."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from murmel.chance.distributions import NO_ACTION, SEVERAL
from murmel.chance.waits import MORE
from murmel.draw.tables import html_table
from murmel.draw.words import word
from murmel.game.edition import Edition
from murmel.game.names import SYMBOLS
from murmel.text import N_, _, percent

LONGEST_DENOMINATOR = 10_000  # a longer fraction tells a pupil nothing

KIND_LABELS = {
    "pips": N_("Sum of the pips"),
    "action": N_("Action"),
    "doublet": N_("Doublet"),
    "stick_a": N_("Pips of stick A"),
    "stick_b": N_("Pips of stick B"),
}
_OUTCOMES = {NO_ACTION: N_("No action"), SEVERAL: N_("Several"), MORE: N_("More")}


def outcome_label(outcome: object) -> str:
    if isinstance(outcome, bool):
        return _("Doublet") if outcome else _("No doublet")
    if outcome in SYMBOLS:
        return word(str(outcome))
    return _(_OUTCOMES[str(outcome)]) if outcome in _OUTCOMES else str(outcome)


def share_text(chance: Fraction) -> str:
    """In per cent, with ≈ if it is rounded. Only 0 and 1 read as 0% and 100%."""
    for decimals in (0, 1, 2):
        if (chance * 100 * 10**decimals).denominator == 1:
            return percent(chance, decimals)
    if min(chance, 1 - chance) < 0.001:
        return f"< {percent(0.001, 1)}" if chance < 0.5 else f"> {percent(0.999, 1)}"
    return f"≈ {percent(chance, 1)}"


def fraction_text(chance: Fraction, out_of: int = 1) -> str:
    """A fraction, over `out_of` if that is exact; in per cent where it would be too long."""
    if 1 < out_of <= LONGEST_DENOMINATOR and (chance * out_of).denominator == 1:
        return f"{chance * out_of}/{out_of}"
    return str(chance) if chance.denominator <= LONGEST_DENOMINATOR else share_text(chance)


def chance_text(chance: Fraction, out_of: int = 1) -> str:
    """What follows "P(…)": "= 4/16 = 1/4 = 25%"."""
    forms = dict.fromkeys(
        [fraction_text(chance, out_of), fraction_text(chance), share_text(chance)]
    )
    return " ".join(form if form[0] in "≈<>" else f"= {form}" for form in forms)


def equally_likely(edition: Edition) -> bool:
    return len({throw.chance for throw in edition.throws}) == 1


def distribution_html(
    chances: Mapping[Any, Fraction], out_of: int = 1, heading: str = "", caption: str = ""
) -> str:
    rows = [
        (outcome_label(outcome), fraction_text(chance, out_of), share_text(chance))
        for outcome, chance in chances.items()
    ]
    return html_table((heading or _("Outcome"), _("Chance"), _("In per cent")), rows, caption)
