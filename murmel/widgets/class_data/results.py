"""What the tally pad and the class-data widget show once there are throws."""

from collections.abc import Callable

import ipywidgets as widgets

from murmel.chance.fit.goodness import RUNS, Fit, as_far_off, in_figures
from murmel.chance.fit.measured import measured_edition
from murmel.chance.fit.models import (
    OF_PAIRS,
    Model,
    are_pairs,
    are_words,
    dice_among,
    model_of,
    outcome_label,
    outcomes_label,
    testable,
)
from murmel.chance.intervals import wilson
from murmel.draw.charts.fit import Share, counts_chart, groups_chart, misfit_chart
from murmel.draw.tables import html_table
from murmel.draw.words import edition_note
from murmel.game.edition import Edition
from murmel.tallies import findings as words
from murmel.tallies.exporting import to_csv, to_xlsx
from murmel.tallies.findings import Findings, group_label
from murmel.tallies.throws import Throws
from murmel.text import N_, _, listing, number, percent
from murmel.widgets.chart import Chart
from murmel.widgets.class_data.measured_game import MeasuredGame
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
        self._setting_controls = wiring.setting_controls
        self._model = widgets.Dropdown(description=_("Test as"))
        self._group = widgets.Dropdown(description=_("Throws of"))
        self._view = widgets.Dropdown(description=_("Show"))
        self._verdict, self._notes, self._chart = Text(), Text(small=True), Chart()
        self._table = widgets.HTML()
        self.note = Text(small=True)  # for a panel to hide while it gives the note itself
        self.game = MeasuredGame(wiring)
        self._play_button = wiring.button(_("Play with these sticks"), self._turn_to_game)
        self.children = [
            row(self._model, self._group, self._view),
            self._verdict,
            self._chart,
            self._table,
            self.game,
            self._notes,
            self.note,
            row(
                self._play_button,
                *(export_buttons(wiring, lambda: ("throws", self._throws)) if exports else []),
            ),
        ]
        wiring.watch([self._model, self._group, self._view], self._draw)

    def show(
        self,
        throws: Throws,
        model: str | None = None,
        other_stick: Throws | None = None,
        group: str | None = None,
    ) -> None:
        """Show new throws. Without a model, take the one they must mean, or ask."""
        self._throws, self._other_stick = throws, other_stick
        counts, model = throws.counts(), self._offer_models(model)
        groups = [name for name in throws.groups[: words.MOST_GROUPS] if throws.counts(name)]
        dice = dice_among(groups)
        can_play = not (are_words(counts) or dice)
        can_compare = len(groups) > max(1, len(dice))
        is_offered = {"groups": can_compare, "verdicts": can_compare, "game": can_play}
        views = [view for view in VIEWS if is_offered.get(view, True)]
        usual = "groups" if group is None and len(groups) <= MOST_LINES else "counts"
        view = next(view for view in (self._first_view, usual, "counts") if view in views)

        with self._setting_controls():
            asking = [] if model else [(_("Choose…"), "")]
            self._model.options = asking + [(m.label, key) for key, m in self._models.items()]
            self._model.value = model or ""
            self._groups = [None, *groups]
            self._group.options = [(group_label(name), i) for i, name in enumerate(self._groups)]
            self._group.value = self._groups.index(group) if group in groups and groups[1:] else 0
            self._view.options = [(_(VIEWS[key]), key) for key in views]
            self._view.value = view
        set_visible(self._group, len(groups) > 1 and not dice)
        set_visible(self._play_button, can_play)
        self._draw()

    def _offer_models(self, wanted: str | None) -> str | None:
        """The choice that was named, or that the throws must mean, if there is one."""
        throws, edition = self._throws, self._edition
        keys = [] if dice_among(throws.groups) else testable(throws.counts(), edition)
        self._meanings = words.models_of(throws, edition, wanted if wanted in keys else None)
        models = [*(model_of(key, edition) for key in keys), *words.models_of(throws, edition)]
        self._models = {model.choice: model for model in models}
        return None if self._meanings[1:] else self._meanings[0].choice

    def _turn_to_game(self) -> None:
        if self._view.value == "game":
            self._draw()
        self._view.value = "game"

    def _findings(self) -> Findings:
        model = self._models[self._model.value]
        return Findings(words.thrown_with(self._throws, model), model)

    def _question(self) -> str:
        return _(
            "What was thrown? These numbers could mean: {models}. Choose under “Test as”.",
            models=listing((model.label for model in self._meanings), "or"),
        )

    def _draw(self) -> None:
        self._table.value = ""
        self.game.clear()
        self.note.show("")
        if not self._model.value:
            self._chart.clear()
            self._notes.show("")
            return self._verdict.show(self._question())
        found, group = self._findings(), self._groups[self._group.value]
        fit = found.of(group)
        whose = (
            f"{group_label(group)}, " if len(found.throws.groups) > 1 and self._groups[2:] else ""
        )
        heading = f"{whose}{words.thrown(fit)}"
        self._verdict.show(f"{words.model_line(found.model)}\n{heading}. {fit.verdict}")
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
                    self._play(found.model, group)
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
            f"⚠ {name}" if found.of(group).is_suspicious else name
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

    def _play(self, model: Model, group: str | None) -> None:
        name = group or _("Our sticks")
        edition = measured_edition(self._throws.counts(group), model, self._edition, name[:200])
        other = self._other_stick
        if other and group in (None, *other.groups) and model.key in ("a", "b"):
            partner = model_of("b" if model.key == "a" else "a", self._edition)
            edition = measured_edition(other.counts(group), partner, edition, edition.name)
        self.game.show(edition)
