"""Outcomes and chances, in words and tables."""

from fractions import Fraction
from heapq import nlargest
from typing import Any

from murmel.chance.distributions import Distribution
from murmel.chance.exact import Frequency
from murmel.chance.lengths import MORE
from murmel.chance.one_throw import NO_ACTION, SEVERAL
from murmel.chance.vocabulary import is_number
from murmel.draw.tables import MOST_ROWS, html_table
from murmel.draw.words import word
from murmel.game.edition import Edition
from murmel.game.names import SYMBOLS
from murmel.text import N_, _, brief, number, percent

LONGEST_DENOMINATOR = 10_000  # a longer fraction tells a pupil nothing
LIKELIEST = 11  # rows, of a distribution that has too many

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


def about_label(about: str) -> str:
    """What a distribution's outcomes are, for the head of a table or an axis."""
    return _(KIND_LABELS[about]) if about in KIND_LABELS else about or _("Outcome")


def outcome_text(outcome: Any, about: str) -> str:
    """Any outcome in a few letters. Only those of a throw are put into the game's words."""
    if outcome is None:
        return _("Missing")
    if about in KIND_LABELS or outcome == MORE:
        return outcome_label(outcome)
    if isinstance(outcome, float):
        return f"{outcome:.10g}"
    return str(outcome)[:60] if isinstance(outcome, str | Fraction) else brief(outcome)


def distribution_html(law: Distribution, caption: str = "") -> str:
    def row(outcome: Any) -> tuple[str, str, str]:
        chance = Fraction(law[outcome])
        if law._kind is Frequency:
            written = f"{number(round(chance * law._out_of))} / {number(law._out_of)}"
        elif chance.denominator <= LONGEST_DENOMINATOR:
            written = fraction_text(chance, law._out_of)
        else:
            written = f"{float(chance):.3g}"
        return outcome_text(outcome, law._about), written, share_text(chance)

    outcomes, caption = list(law), caption or law._name
    if len(law) > MOST_ROWS:
        likeliest = set(nlargest(LIKELIEST, law, key=lambda outcome: float(law[outcome])))
        outcomes = [outcome for outcome in law if outcome in likeliest]
        facts = [caption, _("The likeliest of {n} outcomes. Try plot().", n=number(len(law)))]
        if all(map(is_number, law)):
            facts.append(_("The mean is {mean}.", mean=format(float(law.mean()), ".6g")))
        caption = " ".join(filter(None, facts))
    kind = _("Frequency") if law._kind is Frequency else _("Chance")
    rows = map(row, outcomes)
    return html_table((about_label(law._about), kind, _("In per cent")), rows, caption)
