"""Controls for what `read_throws` can be told, for those who write no code."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets

from murmel.tallies.throws import UnclearColumns
from murmel.text import MurmelError, _
from murmel.widgets.panel import Text, Wiring, folded, row, set_visible, with_labels

MOST_COLUMNS = 60  # to tick


class ReadingOptions(widgets.VBox):
    def __init__(self, wiring: Wiring, read: Callable[..., object]) -> None:
        super().__init__()
        self._wiring, self._read = wiring, read
        self.offers = widgets.VBox()  # for the panel to put below its question
        self._ticks = row()
        self._asking = widgets.VBox(
            [Text(_("Tick the columns that hold the throws.")), self._ticks]
        )
        self._columns = widgets.Text(description=_("Columns"), placeholder="2; 3")
        self._sheets = widgets.Text(description=_("Sheets"))
        self._highest = widgets.Text(description=_("Highest number"))
        self._pairs = widgets.Dropdown(
            description=_("Two columns are"),
            options=[(_("as their headers say"), ""), (_("two sticks"), 1), (_("two groups"), 0)],
        )
        self._tally = widgets.Dropdown(
            description=_("The table"),
            options=[
                (_("is as its headers say"), ""),
                (_("is a tally"), 1),
                (_("lists throws"), 0),
            ],
        )
        fold = folded(
            _("Change how it is read"),
            self._asking,
            row(self._columns, self._pairs, self._tally),
            row(self._sheets, self._highest),
            wiring.button(_("Read again"), lambda: read(**self.chosen()), primary=True),
        )
        self._toggle = fold.children[0]
        self.children = [fold]
        self.reset()

    def reset(self) -> None:
        """What was said of one file does not hold for the next."""
        for control in (self._columns, self._sheets, self._highest, self._pairs, self._tally):
            control.value = ""
        self.ask([])
        self.close_fold()

    def close_fold(self) -> None:
        self._toggle.value = False
        self.offers.children = []

    def ask(self, columns: Sequence[str]) -> None:
        self._ticks.children = [
            widgets.Checkbox(description=name, indent=False) for name in columns[:MOST_COLUMNS]
        ]
        set_visible(self._asking, bool(columns))
        set_visible(self._columns, not columns)
        self._columns.value = ""

    def chosen(self) -> dict[str, Any]:
        """As arguments of `read_throws`."""
        ticked = [tick.description for tick in self._ticks.children if tick.value]
        highest = self._highest.value.strip()
        return {
            "columns": ticked or _names(self._columns.value),
            "sheets": _names(self._sheets.value),
            "pairs": None if self._pairs.value == "" else bool(self._pairs.value),
            "tally": None if self._tally.value == "" else bool(self._tally.value),
            "highest": int(highest) if re.fullmatch("[0-9]{1,15}", highest) else highest or None,
        }

    def explain(self, error: MurmelError, options: dict[str, Any]) -> MurmelError:
        """The reader's advice names arguments. Offer its readings, or else name the controls."""
        message, self.offers.children = str(error), []
        if isinstance(error, UnclearColumns):
            self.ask(error.columns)
            for n, (words, how) in enumerate(error.readings.items(), 1):
                read = partial(self._read, **options | how)
                button = self._wiring.button(_("Take reading {n}", n=n), read)
                self.offers.children += (row(button, Text(words)),)
            message = error.question
        if self.offers.children:
            return MurmelError(message)
        controls = {
            "columns=[...]": self._columns.description,
            "sheets=[...]": self._sheets.description,
            "highest=": self._highest.description,
            "pairs=False": self._pairs.description + " " + _("two groups"),
            "pairs=True": self._pairs.description + " " + _("two sticks"),
        }
        if self._ticks.children:
            controls["columns=[...]"] = _("Read again")
        said = message
        message = with_labels(
            message, sheets=self._sheets.description, highest=self._highest.description
        )
        for argument, label in controls.items():
            quoted = _("“{label}”", label=label) + " = " * argument.endswith("=")
            message = message.replace(argument, quoted)
        if message != said:
            self._toggle.value = True
        return MurmelError(message)


def _names(typed: str) -> list[str] | None:
    names = typed.split(";" if ";" in typed else ",")
    return [name.strip() for name in names if name.strip()] or None
