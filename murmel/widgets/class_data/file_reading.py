"""From files to throws, with a question for each table in doubt."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

from murmel.tallies.reading import ClassFiles
from murmel.tallies.throws import Throws
from murmel.text import MurmelError, _, quoted
from murmel.widgets.class_data.column_roles import ColumnRoles
from murmel.widgets.panel import Wiring, folded, row, set_visible, with_labels


class FileReading(widgets.VBox):
    """It calls `begun` whenever it reads, and `done` if that gives throws."""

    def __init__(
        self, wiring: Wiring, begun: Callable[[], object], done: Callable[[Throws], object]
    ) -> None:
        self._begun, self._done = begun, done
        self._roles = ColumnRoles(wiring, lambda: self._go_on(is_new=False))
        self._change = wiring.button(_("Change how it is read"), lambda: self._ask(0))
        self._sheets = widgets.Text(description=_("Sheets"))
        self._highest = widgets.Text(description=_("Highest number"))
        again = wiring.button(_("Read again"), self._go_on)
        self._more = folded(_("Sheets and high numbers"), row(self._sheets, self._highest, again))
        super().__init__([self._roles, row(self._change), self._more])

    def read(self, source: Any, columns: Sequence[str] | None) -> None:
        self._source = source, columns
        self._sheets.value = self._highest.value = ""  # what was said of one file does not last
        self._go_on()

    def _go_on(self, is_new: bool = True) -> None:
        self._begun()
        self._show(self._more)
        try:
            if is_new:
                self._files = self._load()
            for n, layout in enumerate(self._files.layouts):
                if layout.doubt:
                    return self._ask(n)
            self._show(self._more, *([self._change] if self._files.layouts else []))
            self._done(self._files.throws())
            self._show(self._change)
        except MurmelError as error:
            raise self._in_labels(str(error)) from None

    def _load(self) -> ClassFiles:
        sheets = [name.strip() for name in self._sheets.value.split(";") if name.strip()]
        typed = self._highest.value.strip()[:15]
        highest: Any = int(typed) if typed.isdecimal() else typed or None
        return ClassFiles(*self._source, sheets=sheets, highest=highest)

    def _ask(self, n: int) -> None:
        self._show(self._roles, self._more)
        self._roles.show(self._files, n)

    def _show(self, *shown: widgets.Widget) -> None:
        for part in (self._roles, self._change, self._more):
            set_visible(part, part in shown)

    def _in_labels(self, advice: str) -> MurmelError:
        """The reader's advice names Python's arguments."""
        labels = {"sheets": self._sheets.description, "highest": self._highest.description}
        message = with_labels(advice, **labels)
        for argument, label in labels.items():
            message = re.sub(rf"{argument}=(\[\.\.\.\])?", quoted(label) + " ", message)
        self._more.children[0].value = message != advice
        return MurmelError(message.replace(" .", "."))
