"""Throw the sticks a few times or very often, and compare with the exact chances."""

from fractions import Fraction
from functools import partial
from typing import Any

import ipywidgets as widgets
import numpy as np

from murmel.chance.one_throw import denominator, distribution
from murmel.chance.samples import MOST_THROWS, Sample
from murmel.draw.charts.drawing import Drawing
from murmel.draw.charts.sticks import followed_label, sample_chart
from murmel.draw.tables import html_table
from murmel.draw.tables.chances import (
    KIND_LABELS,
    Series,
    chance_text,
    fraction_text,
    outcome_label,
    share_text,
)
from murmel.draw.tables.throws import throw_html
from murmel.draw.words import edition_note, shared
from murmel.game.edition import EditionLike, as_edition
from murmel.game.streams import as_seed
from murmel.game.switches import check_switch
from murmel.text import MurmelError, _, listing, ngettext, number, pick, whole_number
from murmel.widgets.chart import Chart
from murmel.widgets.panel import Panel, Text, row, set_visible

SIZES = (1, 10, 100, 1_000, 10_000, 100_000)


class StickCharts(Panel):
    """Throw the sticks: frequencies beside exact chances, and one frequency as it settles.

    edition: an `Edition`, the path of its file, or None for our reconstruction.
    seed: the first sample has the throws of `Game(seed)`. None draws a fresh one.
    show: "pips", "action", "doublet", "stick_a" or "stick_b".
    follow: the outcome whose frequency is drawn throw by throw.
    throws: how many are made at the start.
    sizes: the number of throws on each button.
    add: with False, each press starts a new sample.
    exact: with False, the exact chances stay hidden until a button reveals them.
    blank_doublet: whether two blanks are a doublet.

    A sample holds at most a million throws, or 100 times MURMEL_MOST_GAMES if that is fewer.

    >>> import murmel
    >>> murmel.StickCharts(seed=1, throws=1000).counts
    {0: 65, 1: 133, 2: 196, 3: 250, 4: 177, 5: 108, 6: 71}
    """

    def __init__(
        self,
        edition: EditionLike = None,
        seed: int | None = None,
        *,
        show: str = "pips",
        follow: int | str | None = None,
        throws: int = 0,
        sizes: tuple[int, ...] = SIZES,
        add: bool = True,
        exact: bool = True,
        blank_doublet: bool = False,
    ) -> None:
        super().__init__()
        self._edition, self._seed = as_edition(edition), as_seed(seed)
        self._exact = check_switch(exact, "exact")
        self._blank_doublet = blank_doublet
        throws = whole_number(throws, 0, MOST_THROWS, "throws")
        self._sample = Sample(self._edition, self._seed, 0, throws)
        self._what = widgets.Dropdown(
            description=_("Show"),
            options=[(_(label), kind) for kind, label in KIND_LABELS.items()],
            value=pick(show, KIND_LABELS, "show"),
        )
        self._follow = widgets.Dropdown(description=_("Follow"))
        self._list_outcomes(follow)
        self._keep = widgets.Checkbox(
            check_switch(add, "add"), description=_("Add to the throws so far")
        )
        self._reveal = self._button(_("Show the exact chances"), self._show_exact)
        set_visible(self._reveal, not exact)
        self._last, self._chart = widgets.HTML(), Chart()
        buttons = []
        for size in sizes if isinstance(sizes, tuple | list) else [sizes]:
            size = whole_number(size, 1, MOST_THROWS, "sizes")
            label = ngettext("{n} throw", "{n} throws", size)
            buttons.append(self._button(label, partial(self._throw, size), primary=True))
        self._watch([self._what], self._change_view)
        self._watch([self._follow], self._draw)
        self._lay_out(
            row(self._what, self._follow, self._reveal),
            row(*buttons),
            row(self._button(_("Start again"), self._clear), self._keep, self._last),
            self._chart,
            Text(edition_note(self._edition), small=True),
        )
        self._draw()

    @property
    def throws(self) -> int:
        """How many throws the chart shows."""
        return len(self._sample)

    @property
    def counts(self) -> dict[Any, int]:
        """How often each outcome on the chart has come."""
        counts = self._sample.counts(self._what.value, self._blank_doublet)
        return {outcome: counts[outcome] for outcome in self._chances}

    def _throw(self, size: int) -> None:
        if self._keep.value or not self.throws:
            self._sample.throw(size)
        else:
            self._sample = Sample(self._edition, self._seed, self._sample.run + 1, size)
        self._draw()

    def _clear(self) -> None:
        self._sample = Sample(self._edition, self._seed, self._sample.run + 1, 0)
        self._draw()

    def _show_exact(self) -> None:
        self._exact = not self._exact
        hide, show = _("Hide the exact chances"), _("Show the exact chances")
        self._reveal.description = hide if self._exact else show
        self._draw()

    def _change_view(self) -> None:
        self._list_outcomes(None)
        self._draw()

    def _list_outcomes(self, follow: Any) -> None:
        what = self._what.value
        self._chances = distribution(what, self._edition, blank_doublet=self._blank_doublet)
        self._out_of = denominator(self._edition, what)
        if follow is None:
            # The likeliest sum would give the answer away while the chances are hidden.
            outcomes = list(self._chances)
            pips = self._chances.mode() if self._exact else outcomes[len(outcomes) // 3]
            follow = {"action": "wand", "doublet": True}.get(what, pips)
        elif what == "action":
            follow = pick(follow, self._chances, "follow")
        elif getattr(follow, "ndim", 0) or follow not in list(self._chances):
            allowed = listing(self._chances, "or")
            raise MurmelError(_("follow: use one of the outcomes, {allowed}.", allowed=allowed))
        with self._setting_controls():
            self._follow.options = [(followed_label(what, o), o) for o in self._chances]
            self._follow.value = follow

    def _draw(self) -> None:
        what, followed, counts = self._what.value, self._follow.value, self.counts
        so_far = self._sample.so_far(what, followed, self._blank_doublet)
        exact = Series(self._chances, about=what, out_of=self._out_of)
        if self.throws:
            drawing = sample_chart(exact, counts, followed, so_far, self._exact)
        else:
            chances = tuple(self._chances.items())
            drawing = shared(_empty_chart, chances, what, self._out_of, followed, self._exact)
        self._chart.show(drawing, self._summary(counts[followed]), self._tables(counts, so_far))
        self._last.value = throw_html(self._sample[-1], _("Last throw")) if self.throws else ""

    def _summary(self, count: int) -> str:
        name = followed_label(self._what.value, self._follow.value)
        if self.throws:
            text = ngettext(
                "{outcome}: {count} in {n} throw ({share}).",
                "{outcome}: {count} in {n} throws ({share}).",
                self.throws,
                outcome=name,
                count=number(count),
                share=share_text(Fraction(count, self.throws)),
            )
        else:
            text = _("No throws yet. Press a button to throw the sticks.")
        if not self._exact:
            return text
        chance = chance_text(self._chances[self._follow.value], self._out_of)
        return text + " " + _("Exactly: P({outcome}) {chance}.", outcome=name, chance=chance)

    def _tables(self, counts: dict[Any, int], so_far: Any) -> str:
        def seen(count: int, throws: int) -> list[str]:
            return [number(count), share_text(Fraction(count, throws)) if throws else "–"]

        head = [_(KIND_LABELS[self._what.value]), _("Times seen"), _("Frequency")]
        rows = [[outcome_label(o), *seen(count, self.throws)] for o, count in counts.items()]
        if self._exact:
            head += [_("Exact chance"), _("In per cent")]
            for cells, chance in zip(rows, self._chances.values(), strict=True):
                cells += [fraction_text(chance, self._out_of), share_text(chance)]
        if not self.throws:
            return html_table(head, rows)
        stops = [*(size for size in SIZES if size < self.throws), self.throws]
        running = [[number(stop), *seen(int(so_far[stop - 1]), stop)] for stop in stops]
        name = followed_label(self._what.value, self._follow.value)
        title = _("Frequency so far: {outcome}", outcome=name)
        return html_table(head, rows) + html_table([_("Throws"), *head[1:3]], running, title)


def _empty_chart(chances: Any, what: str, out_of: int, followed: Any, show_exact: bool) -> Drawing:
    exact = Series(dict(chances), about=what, out_of=out_of)
    return sample_chart(exact, {}, followed, np.empty(0), show_exact)
