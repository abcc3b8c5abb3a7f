"""What the tally pad and the class-data widget show once there are throws."""

from collections import Counter
from collections.abc import Callable
from copy import copy

import ipywidgets as widgets

from murmel.chance.fit.goodness import RUNS, Fit, as_far_off, in_figures
from murmel.chance.fit.measured import measured_edition
from murmel.chance.fit.models import (
    LABELS,
    OF_PAIRS,
    are_pairs,
    are_words,
    model_of,
    outcome_label,
    outcomes_label,
)
from murmel.chance.intervals import wilson
from murmel.draw.charts.fit import Share, counts_chart, groups_chart, misfit_chart
from murmel.draw.tables import html_table
from murmel.draw.words import edition_note
from murmel.game.edition import Edition
from murmel.tallies import findings as words
from murmel.tallies.choosing import of_each_stick, question, thrown_with
from murmel.tallies.exporting import to_csv, to_xlsx
from murmel.tallies.findings import Findings, group_label
from murmel.tallies.throws import Throws
from murmel.text import N_, _, number, percent
from murmel.widgets.chart import Chart
from murmel.widgets.class_data.measured_game import MeasuredGame
from murmel.widgets.class_data.model_choice import ModelChoice
from murmel.widgets.panel import Text, Wiring, row, set_visible

MOST_LINES = 30  # of groups in one chart
MOST_PANELS = 24
VIEWS = {
    "counts": N_("Counts"),
    "misfit": N_("Misfit by luck"),
    "groups": N_("Groups side by side"),
    "verdicts": N_("Verdict of each group"),
    "game": N_("Game with these sticks"),
}


def export_buttons(wiring: Wiring, what: Callable[[], tuple[str, Throws]]) -> list[widgets.Button]:
    """`what` gives the file's name without its ending, and the throws."""

    def export(ending: str, write: Callable[[Throws], bytes]) -> None:
        name, throws = what()
        wiring.download(f"{name}.{ending}", write(throws))

    return [
        wiring.button(_("Export CSV"), lambda: export("csv", to_csv)),
        wiring.button(_("Export xlsx"), lambda: export("xlsx", to_xlsx)),
    ]


def _share(fit: Fit, outcome: object) -> Share:
    count = fit.counts[outcome]
    return Share(count / fit.throws, *wilson(count, fit.throws), fit.chances[outcome])


class Results(widgets.VBox):
    """Part of a panel, which shows its errors and hands over its downloads."""

    def __init__(
        self, wiring: Wiring, edition: Edition, view: str | None = None, exports: bool = True
    ) -> None:
        super().__init__()
        self._first_view = view
        self._edition = edition
        self._throws = Throws({})
        self._other_stick: Throws | None = None
        self._groups: list[str | None] = []
        self._setting_controls = wiring.setting_controls
        self._choice = ModelChoice(wiring, edition, self._offer_groups)
        self._group = widgets.Dropdown(description=_("Throws of"))
        self._view = widgets.Dropdown(description=_("Show"))
        self._verdict, self._notes, self._chart = Text(), Text(small=True), Chart()
        self._table = widgets.HTML()
        self.note = Text(small=True)  # for a panel to hide while it gives the note itself
        self.game = MeasuredGame(wiring)
        self._play_button = wiring.button(_("Play with these sticks"), self._turn_to_game)
        self.children = [
            row(self._choice.menu, self._group, self._view),
            self._choice.form,
            self._verdict,
            self._chart,
            self._table,
            self.game,
            self._notes,
            self.note,
            row(
                self._play_button,
                *(export_buttons(wiring, self._export) if exports else []),
            ),
        ]
        wiring.watch([self._group, self._view], self._draw)

    def show(
        self,
        throws: Throws,
        model: str | None = None,
        other_stick: Throws | None = None,
        group: str | None = None,
    ) -> None:
        """Show new throws. If neither `model` nor their own words say what was thrown, ask."""
        self._throws, self._other_stick, self._groups = throws, other_stick, []
        self._choice.offer(throws, model)
        self._offer_groups(group)

    def _offer_groups(self, group: str | None = None) -> None:
        """The model may speak of only some groups. The menus keep their place if it does not."""
        model = self._choice.model
        throws = thrown_with(self._throws, model) if model else self._throws
        groups = [name for name in throws.groups[: words.MOST_GROUPS] if throws.counts(name)]
        can_play = not are_words(throws.pooled())
        if [None, *groups] != self._groups:
            is_offered = {"groups": groups[1:], "verdicts": groups[1:], "game": can_play}
            views = [view for view in VIEWS if is_offered.get(view, True)]
            usual = "groups" if group is None and len(groups) <= MOST_LINES else "counts"
            self._groups = [None, *groups]
            with self._setting_controls():
                self._group.options = [(group_label(x), i) for i, x in enumerate(self._groups)]
                self._group.value = (
                    self._groups.index(group) if group in groups and groups[1:] else 0
                )
                self._view.options = [(_(VIEWS[key]), key) for key in views]
                self._view.value = next(
                    x for x in (self._first_view, usual, "counts") if x in views
                )
        set_visible(self._view, model is not None)
        set_visible(self._group, model is not None and len(groups) > 1)
        set_visible(self._play_button, can_play and model is not None and model.is_of_sticks)
        self._draw()

    def _export(self) -> tuple[str, Throws]:
        """With what the user said was thrown, so that nobody is asked again."""
        throws, model = copy(self._throws), self._choice.model
        is_told = model and model.key in LABELS and throws.has_pairs == (model.key in OF_PAIRS)
        if model and is_told and not (throws.thrown or throws.things):
            throws.thrown, throws.sides = model.key, model.sides
        return "throws", throws

    def _turn_to_game(self) -> None:
        if self._view.value == "game":
            self._draw()
        self._view.value = "game"

    def _draw(self) -> None:
        self._table.value = ""
        self.game.clear()
        self.note.show("")
        if (model := self._choice.model) is None:
            self._chart.clear()
            self._notes.show("")
            return self._verdict.show(f"{question(self._throws)} {self._choice.advice}")
        found = Findings(thrown_with(self._throws, model), model)
        group = self._groups[self._group.value]
        fit = found.of(group)
        whose = f"{group_label(group)}, " if self._groups[2:] else ""
        heading = f"{whose}{words.thrown(fit)}"
        self._verdict.show(f"{words.model_line(found.model)}\n{heading}. {found.verdict(group)}")
        if found.model.is_of_sticks:
            self.note.show(edition_note(self._edition))
        alone = () if found.throws is self._throws else found.throws.report
        self._notes.show(" ".join(filter(None, [*alone, f"{in_figures(fit)}.", found.caution()])))
        title = f"{found.model.label} – {heading}"
        try:
            match self._view.value:
                case "counts":
                    self._counts(fit, title)
                case "misfit":
                    self._misfit(fit, title)
                case "groups":
                    self._side_by_side(found)
                case "verdicts":
                    self._chart.clear()
                    verdicts = html_table(*found.verdict_table())
                    self._table.value = f"{verdicts}<p>{found.accusations()}</p>"
                case "game":
                    self._chart.clear()
                    self._verdict.show(heading)
                    self._notes.show("")
                    self._play(found, group)
        except Exception:
            self._chart.clear()  # or the old chart would stand under the new verdict
            raise

    def _counts(self, fit: Fit, title: str) -> None:
        summary = _(
            "Each thin line spans the chances that could well have given its bar. Even if the "
            "model is right, about 1 line in 20 misses the model's mark."
        )
        table = html_table(*words.counts_table(fit))
        across = outcomes_label(fit.counts) + (" (A + B)" if are_pairs(fit.counts) else "")
        shares = {outcome_label(x).replace(" ", ""): _share(fit, x) for x in sorted(fit.counts)}
        self._chart.show(counts_chart(title, across, shares), summary, table)

    def _misfit(self, fit: Fit, title: str) -> None:
        if fit.impossible:
            return self._chart.clear()
        misfits = fit.simulated_misfits()
        far = as_far_off(misfits, fit.statistic)
        summary = _(
            "The computer threw as often as we did, {runs} times over, exactly as the model says. "
            "Runs as far off as ours, or further: {far} ({share}).",
            runs=number(RUNS),
            far=number(far),
            share=percent(far / RUNS, 1),
        )
        misfits.sort()
        table = html_table(
            [_("Share of the simulated runs"), _("Misfit at most")],
            [(percent(p / 100), number(misfits[RUNS * p // 100], 1)) for p in (50, 90, 95, 99)],
        )
        self._chart.show(misfit_chart(title, fit.statistic, misfits), summary, table)

    def _side_by_side(self, found: Findings) -> None:
        groups = [None, *found.by_group][: MOST_LINES + 1]
        parts = {"": found}
        if found.model.key in OF_PAIRS:  # a panel for each pair would be too many to read
            keys = {"A: ": "a", "B: ": "b"} if found.model.key == "both" else {"": "die"}
            parts = {
                prefix: Findings(found.throws, model_of(key, self._edition, found.model.sides))
                for prefix, key in keys.items()
            }
        panels = {}
        for prefix, part in parts.items():
            fits = [part.of(group) for group in groups]
            for outcome, chance in part.model.chances.items():
                if chance:
                    panels[prefix + outcome_label(outcome)] = [(fit, outcome) for fit in fits]
        names = [group_label(group) for group in groups]
        marked = [
            f"⚠ {name}" if found.is_suspicious(group) else name
            for group, name in zip(groups, names, strict=True)
        ]
        summary = _("⚠ marks a suspicious result.") + " " + found.accusations()
        if len(found.by_group) > MOST_LINES or len(panels) > MOST_PANELS:
            summary += " " + _(
                "The chart shows at most {groups} groups and {numbers} numbers.",
                groups=MOST_LINES,
                numbers=MOST_PANELS,
            )
        lines = zip(names, *panels.values(), strict=True)
        table = html_table(
            [_("Group"), *panels],
            [[name, *(number(fit.counts[x]) for fit, x in cells)] for name, *cells in lines],
        )
        drawn = {x: [_share(*cell) for cell in panels[x]] for x in list(panels)[:MOST_PANELS]}
        title = _("How often each group got each number")
        if are_words(found.throws.counts()):
            title = _("How often each group got each outcome")
        self._chart.show(groups_chart(title, marked, drawn), summary, table)

    def _play(self, found: Findings, group: str | None) -> None:
        """Each stick has its own counts, if the two were thrown one after the other."""
        edition, key, other = self._edition, found.model.key, self._other_stick
        sticks = of_each_stick(self._throws, group) or {key: Counter(found.throws.counts(group))}
        if other and group in (None, *other.groups) and key in ("a", "b"):
            sticks["b" if key == "a" else "a"] = Counter(other.counts(group))
        name = (group or "").rpartition(", ")[0] if self._throws.things else group
        for stick, counts in sticks.items():
            model = found.model if stick == key else model_of(stick, self._edition)
            edition = measured_edition(counts, model, edition, (name or _("Our sticks"))[:200])
        self.game.show(edition)
