"""The table of all throws, where choosing an event lights its cells."""

from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from murmel.chance import one_throw
from murmel.chance.one_throw import NAMED, EventLike, ThrowEvent, as_event, distribution
from murmel.draw.charts.sticks import lit_chart, lit_sums
from murmel.draw.tables import html_table
from murmel.draw.tables.chances import chance_text, equally_likely, fraction_text
from murmel.draw.tables.throws import throw_table_html
from murmel.draw.words import edition_note, shared
from murmel.game.edition import Edition, EditionLike
from murmel.game.switches import check_switch
from murmel.text import N_, MurmelError, _, ngettext, number, pick
from murmel.widgets.chart import Chart
from murmel.widgets.panel import Panel, Text, row, set_visible

JOINTS = {"and": N_("and"), "or": N_("or"), "given": N_("given")}
NOTHING = -1  # in a menu of events, whose other values are places in a list


class ThrowTable(Panel):
    """Every throw of the two sticks. Choosing an event lights its cells and shows its chance.

    edition: an `Edition` or the path of its file. None is that of the events.
    event, second: the events to open on: each a `murmel.event(...)`, or "claw", or a sum.
    combine: how the two are joined: "and", "or" or "given".
    blank_doublet: whether two blanks are a doublet.

    Weighted cells show their own chances. A table of over 36 cells leaves out the actions.

    >>> import murmel
    >>> murmel.ThrowTable(event="claw", combine="given", second="doublet").event
    P(claw and doublet) = 1/8
    """

    def __init__(
        self,
        edition: EditionLike = None,
        *,
        event: EventLike | None = None,
        combine: str = "and",
        second: EventLike | None = None,
        blank_doublet: bool = False,
    ) -> None:
        super().__init__()
        self._edition = one_throw.shared_edition(edition, event, second)
        check_switch(blank_doublet, "blank_doublet")
        self._own = partial(as_event, edition=self._edition, blank_doublet=blank_doublet)
        self._events = list(shared(_usual_events, self._edition, blank_doublet))
        places = [self._place(event), self._place(second)]
        options = [("–", NOTHING), *((e.name, place) for place, e in enumerate(self._events))]
        self._menus = [
            widgets.Dropdown(description=label, options=options, value=place)
            for label, place in zip((_("Event"), _("Second event")), places, strict=True)
        ]
        self._nots = [
            widgets.Checkbox(description=label)
            for label in (_("Not the event"), _("Not the second event"))
        ]
        self._joint = widgets.Dropdown(
            description=_("Combine with"),
            options=[(_(label), joint) for joint, label in JOINTS.items()],
            value=pick(combine, JOINTS, "combine"),
        )
        self._table = widgets.HTML(layout={"max_width": "min(100%, 520px)"})
        self._answer = widgets.HTML().add_class("murmel-text")
        self._chart = Chart()
        self._watch([*self._menus, *self._nots, self._joint], self._draw)
        side = widgets.VBox(
            [self._answer, self._chart], layout={"width": "384px", "max_width": "100%"}
        )
        main = row(self._table, side)
        main.layout.align_items = "flex-start"
        meaning = _("A symbol counts if it is on both sticks, the wand if it is on either.")
        self._lay_out(
            row(self._menus[0], self._nots[0]),
            row(self._joint, self._menus[1], self._nots[1]),
            main,
            Text(f"{meaning} {edition_note(self._edition)}", small=True),
        )
        self._draw()

    @property
    def event(self) -> ThrowEvent:
        """The event whose cells are lit."""
        return self._lit

    def _place(self, given: EventLike | None) -> int:
        """Where an event is in the menus. A new one is added."""
        if given is None:
            return NOTHING
        wanted = self._own(given)
        for place, event in enumerate(self._events):
            if event == wanted and event.name == wanted.name:
                return place
        self._events.append(wanted)
        return len(self._events) - 1

    def _chosen(self) -> list[ThrowEvent]:
        return [
            ~self._events[menu.value] if opposite.value else self._events[menu.value]
            for menu, opposite in zip(self._menus, self._nots, strict=True)
            if menu.value != NOTHING
        ]

    def _draw(self) -> None:
        chosen, given = self._chosen(), None
        if len(chosen) < 2:
            self._lit = chosen[0] if chosen else ThrowEvent("", (), self._edition)
        elif self._joint.value == "or":
            self._lit = chosen[0] | chosen[1]
        else:
            self._lit = chosen[0] & chosen[1]
            given = chosen[1] if self._joint.value == "given" else None
        edition, lit, out_of = self._edition, self._lit.throws, one_throw.denominator(self._edition)
        known = None if given is None else given.throws
        self._table.value = shared(throw_table_html, edition, out_of, lit, known)
        # The sums' chart would give away the first thing that a class is asked to find.
        set_visible(self._chart, bool(chosen))
        if not chosen:
            self._answer.value = escape(_("Choose an event to light its throws."))
            self._chart.clear()
            return
        try:
            self._answer.value = self._answer_html(chosen[0], given)
        except MurmelError as error:
            self._answer.value = escape(str(error))
        sums, cells = lit_sums(edition, lit), len(edition.throws)
        rows = [(pips, *(fraction_text(c, cells) for c in pair)) for pips, pair in sums.items()]
        table = html_table((_("Sum of the pips"), _("Chance"), _("Lit part")), rows)
        summary = _("The same throws, piled up by their sum. The lit ones are striped.")
        self._chart.show(shared(lit_chart, edition, lit), summary, table)

    def _answer_html(self, first: ThrowEvent, given: ThrowEvent | None) -> str:
        if given is None:
            name, chance, cells = self._lit.name, self._lit.chance(), len(self._edition.throws)
        else:
            name = _("{one} given {other}", one=first.name, other=given.name)
            chance, cells = first.given(given), len(given.throws)
        count = ngettext(
            "{n} of {cells} throws is lit.",
            "{n} of {cells} throws are lit.",
            len(self._lit.throws),
            cells=number(cells),
        )
        if given is not None:
            count = _("Only throws with “{event}” count.", event=given.name) + " " + count
        if not equally_likely(self._edition):
            count += " " + _("They are not equally likely: use their chances, not their number.")
            cells = 1
        return (
            f'{escape(count)}<div style="font-size: 24px; font-weight: 700">P({escape(name)}) '
            f'<span style="display: inline-block">{escape(chance_text(chance, cells))}</span></div>'
        )


def _usual_events(edition: Edition, blank_doublet: bool) -> list[ThrowEvent]:
    event: Any = partial(one_throw.event, edition=edition)
    sums = list(distribution("pips", edition))
    return [
        *(event(pips=pips) for pips in sums),
        *(event(name, blank_doublet=blank_doublet) for name in NAMED),
        *(event(at_least=pips) for pips in sums[1:-1]),
        *(event(at_most=pips) for pips in sums[1:-1]),
        *(
            event(**{stick: pips})
            for stick in ("stick_a", "stick_b")
            for pips in distribution(stick, edition)
        ),
    ]
