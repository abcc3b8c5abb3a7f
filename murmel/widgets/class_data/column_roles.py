"""How a table is read: its first rows, each column's role, and the counts that result."""

from collections.abc import Callable

import ipywidgets as widgets

from murmel.draw.tables import html_table
from murmel.tallies.reading import ROLE_LABELS, ClassFiles, Layout
from murmel.tallies.reading.roles import Role
from murmel.text import MurmelError, _
from murmel.widgets.panel import Text, Wiring, row, set_visible

MOST_COLUMNS = 24  # any further ones take the role of the last


class ColumnRoles(widgets.VBox):
    """Hidden until it is given files to `show`."""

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
        set_visible(self, False)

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
        while len(self._roles) < len(head):
            self._roles.append(widgets.Dropdown(options=options))
            self._wiring.watch(self._roles[-1:], self._count)
        self._menus.children = self._roles[: len(head)]
        for menu, name in zip(self._roles, head, strict=False):
            menu.description = name
        self._proposals = [layout.roles, *(x for x in layout.proposals if x != layout.roles)][:5]
        with self._wiring.setting_controls():
            self._table.options = [(x.name, place) for place, x in enumerate(files.layouts)]
            self._table.value = n
            self._reading.options = [(str(k + 1), k) for k in range(len(self._proposals))]
            self._reading.value = 0
        set_visible(self._table, len(files.layouts) > 1)
        set_visible(self._reading, len(self._proposals) > 1)
        set_visible(self, True)
        self._propose(0)

    def _propose(self, n: int) -> None:
        self._proposed = roles = self._proposals[n]
        with self._wiring.setting_controls():
            for menu, role in zip(
                self._menus.children, roles + roles[-1:] * MOST_COLUMNS, strict=False
            ):
                menu.value = role
        self._count()

    def _chosen(self) -> list[Role]:
        shown = [menu.value for menu in self._menus.children]
        return shown + (
            self._proposed[len(shown) :] if shown == self._proposed[: len(shown)] else []
        )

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
