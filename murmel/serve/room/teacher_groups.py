"""The teacher's tab for leaving groups out, and for renaming, merging and separating them."""

from functools import partial

import ipywidgets as widgets

from murmel.serve.room.live import Menu, TabContext, once
from murmel.serve.room.pooling import throws_by_group
from murmel.text import MurmelError, _, ngettext
from murmel.widgets.panel import Text, row, set_visible


class GroupsTab(widgets.VBox):
    def __init__(self, page: TabContext) -> None:
        self._page, self._file, wiring = page, page.room.file, page.wiring
        self._boxes: dict[int, widgets.Checkbox] = {}
        self._count, self._list = Text(), widgets.Box().add_class("murmel-groups")
        self._group = Menu(wiring, _("Group"), self.update)
        self._into = Menu(wiring, _("Merge it into"), lambda: None)
        self._name = widgets.Text(description=_("New nickname"))
        self._apart = wiring.button(_("Undo its merges"), once(self._separate))
        super().__init__(
            [
                row(self._group, self._apart),
                row(self._name, wiring.button(_("Rename"), once(self._rename))),
                row(self._into, wiring.button(_("Merge"), once(self._merge))),
                self._count.add_class("murmel-count"),
                Text(_("Untick a group to leave it out. Its work is kept."), small=True),
                self._list,
                row(wiring.button(_("Ask every device who has it"), once(self._ask_all))),
            ]
        )

    def update(self) -> None:
        groups, names = {x.id: x for x in self._file.groups()}, self._page.names()
        names = {group: name for group, name in names.items() if group in groups}
        thrown = throws_by_group(self._file, self._file.round().number)
        for group, name in names.items():
            if group not in self._boxes:
                self._boxes[group] = widgets.Checkbox(indent=False)
                self._page.wiring.watch([self._boxes[group]], partial(self._leave_out, group))
            with self._page.wiring.setting_controls():
                self._boxes[group].value = not groups[group].left_out
            throws = ngettext("{n} throw", "{n} throws", thrown[group])
            self._boxes[group].description = f"{name} ({throws})"
        self._list.children = [self._boxes[group] for group in names]
        count = [ngettext("{n} group has joined.", "{n} groups have joined.", len(groups))]
        if out := sum(group.left_out for group in groups.values()):
            count.append(ngettext("{n} is left out.", "{n} are left out.", out))
        self._count.show(" ".join(count))
        for menu in (self._group, self._into):
            menu.offer({0: _("Choose…")} | names)
        chosen = groups.get(self._group.value)
        set_visible(self._apart, chosen is not None and len(chosen.members) > 1)

    def _chosen(self) -> int:
        if not self._group.value:
            raise MurmelError(_("Choose a group first."))
        return self._group.value

    def _leave_out(self, group: int) -> None:
        self._file.leave_out(group, not self._boxes[group].value)
        self._page.look()

    def _rename(self) -> None:
        self._file.rename(self._chosen(), self._name.value)
        self._name.value = ""
        self._page.look()

    def _merge(self) -> None:
        into = self._into.value
        self._file.merge(self._chosen(), into)
        self._group.value, self._into.value = into, 0
        self._page.look()
        self._page.wiring.say(_("They are one group now, with the work of both."))

    def _separate(self) -> None:
        self._file.separate(self._chosen())
        self._page.look()

    def _ask_all(self) -> None:
        self._page.room.holders.ask_all_again()
        self._page.wiring.say(_("Every device has left its group. All work is kept."))
