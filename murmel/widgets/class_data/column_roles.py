"""How a table is read: its first rows, each column's role, and the counts that result."""

from collections.abc import Callable
from itertools import pairwise

import ipywidgets as widgets

from murmel.draw.tables import html_table
from murmel.tallies.reading import MOST_READINGS, ROLE_LABELS, ClassFiles, Layout, for_every_column
from murmel.tallies.reading.roles import Role
from murmel.text import MurmelError, _
from murmel.widgets.panel import Text, Wiring, row, set_visible

MOST_COLUMNS = 24  # on show, each with its own menu


class ColumnRoles(widgets.VBox):
    def __init__(self, wiring: Wiring, accepted: Callable[[], object]) -> None:
        super().__init__()
        self._wiring, self._accepted = wiring, accepted
        self._question, self._headline = Text(), Text()
        self._rows, self._counts = (widgets.HTML().add_class("murmel-wide") for _n in range(2))
        self._table = widgets.Dropdown(description=_("Table"))
        self._reading = widgets.Dropdown(description=_("Proposal"))
        self._menus, self._roles = row(), list[widgets.Dropdown]()
        self._accept = wiring.button(_("Yes, read it so"), self._take, primary=True)
        self.children = [self._question, self._rows, row(self._table, self._reading), self._menus]
        self.children += (self._headline, self._counts, self._accept)
        wiring.watch([self._table], lambda: self.show(self._files, self._table.value))
        wiring.watch([self._reading], lambda: self._propose(self._reading.value))

    @property
    def _layout(self) -> Layout:
        return self._files.layouts[self._table.value]

    def show(self, files: ClassFiles, n: int) -> None:
        self._files, layout = files, files.layouts[n]
        head, rows = layout.preview(MOST_COLUMNS)
        question = layout.question + " " + _("Is this reading right?")
        self._question.show(question if layout.doubt else "")
        self._rows.value = html_table(head, rows, _("The first rows"))
        options = [(_(label), role) for role, label in ROLE_LABELS.items()]
        self._spans = _spans(layout)
        while len(self._roles) < len(self._spans):
            self._roles.append(widgets.Dropdown(options=options))
            self._wiring.watch(self._roles[-1:], self._count)
        self._menus.children = self._roles[: len(self._spans)]
        for menu, span in zip(self._roles, self._spans, strict=False):
            ends = dict.fromkeys(layout.table.columns[n].label for n in (span[0], span[-1]))
            menu.description = " … ".join(ends)
        others = [roles for roles in layout.proposals if roles != layout.roles]
        self._proposals = [layout.roles, *others][:MOST_READINGS]
        with self._wiring.setting_controls():
            self._table.options = [(x.name, place) for place, x in enumerate(files.layouts)]
            self._table.value = n
            self._reading.options = [(str(k + 1), k) for k in range(len(self._proposals))]
            self._reading.value = 0
        set_visible(self._table, len(files.layouts) > 1)
        set_visible(self._reading, len(self._proposals) > 1)
        self._propose(0)

    def _propose(self, n: int) -> None:
        self._proposed = for_every_column(self._layout.table, self._proposals[n])
        with self._wiring.setting_controls():
            for menu, span in zip(self._roles, self._spans, strict=False):
                menu.value = self._proposed[span[0]]
        self._count()

    def _chosen(self) -> list[Role]:
        roles = list(self._proposed)
        for menu, span in zip(self._roles, self._spans, strict=False):
            if menu.value != roles[span[0]]:
                roles[span.start : span.stop] = [menu.value] * len(span)
        return roles

    def _count(self) -> None:
        self._counts.value, self._accept.disabled = "", True
        self._headline.show("")
        throws = self._files.count({self._layout: self._chosen()})
        if not throws and len(self._files.layouts) == 1:
            raise MurmelError(_("These roles give no throws. Choose the column that holds them."))
        self._headline.show(throws.headline if throws else _("This table is left out."))
        self._counts.value = html_table(*throws.as_table(), _("The counts")) if throws else ""
        self._accept.disabled = False

    def _take(self) -> None:
        self._layout.roles, self._layout.doubt = self._chosen(), ""
        self._accepted()


def _spans(layout: Layout) -> list[range]:
    """The columns of each menu. Those in the middle of long lines share one."""
    width = len(layout.table.columns)
    is_long = width > (MOST_COLUMNS if layout.table.headers else 6)
    cuts = [0, 1, 2, width - 1, width] if is_long else range(width + 1)
    return [range(start, end) for start, end in pairwise(cuts)]
