"""A class's throws tested against one model: all together, and group by group."""

from dataclasses import dataclass, field
from functools import cached_property

from murmel.chance.fit.goodness import (
    LEVEL,
    Fit,
    goodness_of_fit,
    how_often,
    p_text,
    suspicious_among,
)
from murmel.chance.fit.models import OF_ONE_STICK, Model, outcome_label, outcomes_label
from murmel.chance.intervals import wilson
from murmel.tallies.throws import Throws
from murmel.text import MurmelError, _, ngettext, number, percent

MOST_GROUPS = 200

Table = tuple[list[str], list[list[str]]]  # the head, and the rows


@dataclass(frozen=True)
class Findings:
    """The group None is the whole class. A group's verdict allows for the number of groups."""

    throws: Throws
    model: Model
    _fits: dict[str | None, Fit] = field(default_factory=dict, init=False, compare=False)

    @property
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
        if group not in self._fits:
            counts = self.model.count(self.throws.counts(group))
            self._fits[group] = goodness_of_fit(counts, self.model.chances)
        return self._fits[group]

    @cached_property
    def _accused(self) -> set[str]:
        return suspicious_among(self.by_group)

    def is_suspicious(self, group: str | None) -> bool:
        return self.of(group).is_suspicious and (group is None or group in self._accused)

    def verdict(self, group: str | None) -> str:
        fit = self.of(group)
        if fit.is_suspicious == self.is_suspicious(group):
            return fit.verdict
        return _(
            "Nothing unusual among {n} groups: luck alone makes one group stray this far {often}, "
            "and with so many groups that may well happen to one of them.",
            n=number(len(self.by_group)),
            often=how_often(fit.p_value),
        )

    def verdict_table(self) -> Table:
        def line(group: str | None, fit: Fit) -> list[str]:
            verdict = _("Suspicious") if self.is_suspicious(group) else _("Nothing unusual")
            figures = number(fit.throws), number(fit.statistic, 2), p_text(fit.p_value)
            return [
                group_label(group),
                *figures,
                _("Impossible throw") if fit.impossible else verdict,
            ]

        head = [_("Group"), _("Throws"), _("Misfit χ²"), _("p-value"), _("Verdict")]
        return head, [line(None, self.pooled), *(line(*each) for each in self.by_group.items())]

    def accusations(self) -> str:
        return _(
            "Suspicious groups: {accused} of {groups}. The more groups there are, the further one "
            "must stray to be suspicious (Holm's method). So if the model is right, luck accuses "
            "a group in about 1 class in {rate}.",
            accused=number(len(self._accused)),
            groups=number(len(self.by_group)),
            rate=round(1 / LEVEL),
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


def model_line(model: Model) -> str:
    return _("Model tested: {model}.", model=model.name)


def group_label(group: str | None) -> str:
    return _("All together") if group is None else group or _("No group")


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
