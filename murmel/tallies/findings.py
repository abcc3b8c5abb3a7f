"""A class's throws tested against one model: all together, and group by group."""

from dataclasses import dataclass
from functools import cached_property

from murmel.chance.fit.goodness import LEVEL, Fit, false_alarm_chance, goodness_of_fit, p_text
from murmel.chance.fit.models import (
    OF_ONE_STICK,
    Model,
    are_words,
    dice_among,
    die_for,
    meanings,
    model_for,
    outcome_label,
    outcomes_label,
    sides_in,
)
from murmel.chance.intervals import wilson
from murmel.game.edition import Edition
from murmel.tallies.throws import Throws
from murmel.text import MurmelError, _, listing, ngettext, number, percent

MOST_GROUPS = 200

Table = tuple[list[str], list[list[str]]]  # the head, and the rows


@dataclass(frozen=True)
class Findings:
    """Each group is tested at 5% with no correction; `accusations` says what luck makes of that."""

    throws: Throws
    model: Model

    @cached_property
    def pooled(self) -> Fit:
        return self.of(None)

    @cached_property
    def by_group(self) -> dict[str, Fit]:
        """Each group that has thrown."""
        if len(self.throws.groups) > MOST_GROUPS:
            raise MurmelError(
                _(
                    "At most {most} groups are tested one by one, and there are {n}. Check that "
                    "the right column was read as the group.",
                    most=number(MOST_GROUPS),
                    n=number(len(self.throws.groups)),
                )
            )
        return {group: self.of(group) for group in self.throws.groups if self.throws.counts(group)}

    def of(self, group: str | None) -> Fit:
        return goodness_of_fit(self.model.count(self.throws.counts(group)), self.model.chances)

    def verdict_table(self) -> Table:
        fits = [(group_label(group), fit) for group, fit in self.by_group.items()]
        return [_("Group"), _("Throws"), _("Misfit χ²"), _("p-value"), _("Verdict")], [
            [name, number(fit.throws), number(fit.statistic, 2), p_text(fit.p_value), brief(fit)]
            for name, fit in [(group_label(None), self.pooled), *fits]
        ]

    def accusations(self) -> str:
        """How many groups are suspicious, beside how many would be by luck."""
        groups = len(self.by_group)
        accused = sum(fit.is_suspicious for fit in self.by_group.values())
        return _(
            "Suspicious groups: {accused} of {groups}. Even if the model is right, luck accuses "
            "about 1 group in {rate}, and the chance that it accuses at least one here is about "
            "{chance}.",
            accused=number(accused),
            groups=number(groups),
            rate=round(1 / LEVEL),
            chance=percent(false_alarm_chance(groups)),
        )

    def caution(self) -> str:
        """What this way of testing can miss, if anything."""
        if self.model.key == "sum":
            return _("Sums can hide an unfair stick. One stick's faces show more.")
        if len(self.throws.groups) > 1 and self.model.key in (*OF_ONE_STICK, "both"):
            return _(
                "If the groups threw different sticks, their faults can cancel out when pooled. "
                "Look at each group."
            )
        return ""


def models_of(
    throws: Throws, edition: Edition, key: str | None = None, sides: int | None = None
) -> list[Model]:
    """The model that was named, or else those that the throws could mean."""
    counts, dice = throws.counts(), dice_among(throws.groups)
    if throws._sides and key in (None, "die", "dice") and not are_words(counts):
        dice = [throws._sides]
    if dice:
        return [die_for(counts, edition, n) for n in ([sides] if sides else dice)]
    models = meanings(counts, edition, sides)
    # A die has six sides, unless it cannot.
    if key is None or [(model.key, model.sides > 6) for model in models] == [(key, True)]:
        return models
    return [model_for(key, counts, edition, 6 if sides is None else sides)]


def thrown_with(throws: Throws, model: Model) -> Throws:
    """Of groups that are named after different dice, those that threw the model's."""
    if not dice_among(throws.groups):
        return throws
    own = {name: throws.counts(name) for name in throws.groups if sides_in(name) == model.sides}
    if not own or model.is_of_sticks:
        reason = _("These are different dice, so they are tested one at a time: {dice}.")
        raise MurmelError(reason.format(dice=listing(throws.groups[:8])))
    said = _("Tested alone, as the other dice differ: {dice}.", dice=listing(list(own)[:8]))
    return Throws(own, [said])


def model_line(model: Model) -> str:
    return _("Model tested: {model}.", model=model.name)


def group_label(group: str | None) -> str:
    return _("All together") if group is None else group or _("No group")


def brief(fit: Fit) -> str:
    if fit.impossible:
        return _("Impossible throw")
    return _("Suspicious") if fit.is_suspicious else _("Nothing unusual")


def thrown(fit: Fit) -> str:
    return ngettext("{n} throw", "{n} throws", fit.throws)


def counts_table(fit: Fit) -> Table:
    head = [_("Count"), _("Expected"), _("Share"), _("95% interval"), _("Model")]
    return [outcomes_label(fit.counts), *head], [
        [
            outcome_label(outcome),
            number(n),
            number(fit.throws * fit.chances[outcome], 1),
            percent(n / fit.throws, 1),
            " – ".join(percent(end) for end in wilson(n, fit.throws)),
            percent(fit.chances[outcome], 1),
        ]
        for outcome, n in sorted(fit.counts.items())
    ]
