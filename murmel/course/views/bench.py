"""The designer and its bench in a lesson, which keeps the design and the tests."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as widgets

from murmel.course.views import Place
from murmel.course.views.programs import if_edited
from murmel.game.edition import Edition, EditionLike, as_edition, edition_toml
from murmel.game.state import new_game
from murmel.text import _
from murmel.widgets.bench import GAMES, Bench, Tested, changes, read_design
from murmel.widgets.designer import Designer
from murmel.widgets.panel import Panel, folded
from murmel.widgets.setup_form import read_switches, switch_boxes

READINGS = ("swap", "deposit", "clean_win", "shelter", "blank_doublet")


class KeptBench(Bench):
    def __init__(
        self,
        place: Place,
        edition: Callable[[], Edition],
        readings: Mapping[str, widgets.Checkbox],
        games: int,
    ) -> None:
        super().__init__(edition, readings, games, bool(place.unrun))
        self._saved = place.saved.beside("tests")
        with self._setting_controls():
            self._saved.restore(self._put_ticks_back)
        self._saved.follow(self._put_back)

    def _put_ticks_back(self, kept: dict[str, Any]) -> None:
        for name, is_on in kept["ticks"].items():
            self._readings[name].value = is_on

    def _put_back(self, kept: dict[str, Any]) -> None:
        self._log, self._shown = kept["log"], list(map(Tested._make, kept["shown"]))
        self._pinned = kept["pinned"] and Tested._make(kept["pinned"])
        self._draw()

    def _keep(self) -> None:
        ticks = {name: box.value for name, box in self._readings.items()}
        kept = {"ticks": ticks, "log": self._log, "shown": self._shown, "pinned": self._pinned}
        self._saved.keep("\n".join(self._log), kept)
        super()._keep()


class Workshop(Designer):
    def __init__(self, place: Place, games: int = GAMES) -> None:
        self._place, self._games, self._rules = place, games, _rule_boxes()
        self._usual_ticks = {name: box.value for name, box in self._rules.items()}
        super().__init__(files=place.context.files)
        self._saved, self._saved_history = place.saved, place.saved.beside("history")
        self._saved.restore(self._put_back)
        self._history = [self._draft()]  # work without a history has nothing to undo
        self._attempt(super()._follow)
        self._saved_history.follow(self._put_history_back)
        # The chart and the stepper are folded away, to keep the lesson's questions near.
        start = self.children.index(self._chart)
        more = folded(_("See the chances of a throw, or play a game"), *self.children[start:])
        self.children = (*self.children[:start], more)

    def _new_bench(self) -> Bench:
        return KeptBench(self._place, self._read, self._rules, self._games)

    def _put_back(self, design: str) -> None:
        self._edition = read_design(design)
        self._fill(self._edition)

    def _put_history_back(self, kept: dict[str, Any]) -> None:
        usual = {"paths": list(map(list, Edition().paths)), "apples": Edition().apples}
        # The drafts of earlier releases lack the paths, the apples and the swap.
        drafts = [usual | x | {"rules": self._usual_ticks | x["rules"]} for x in kept["drafts"]]
        now = range(len(drafts))[kept["now"]]
        self._show(drafts[now])
        self._history, self._now = drafts, now
        self._attempt(super()._follow)

    def _follow(self) -> None:
        try:
            super()._follow()
        finally:
            setup = new_game(edition=self.edition, **read_switches(self._rules)).setup
            # The history first: saving also fetches what another screen has kept.
            self._saved_history.keep("", {"drafts": self._history, "now": self._now})
            self._saved.keep(changes(setup), edition_toml(self.edition))


def _rule_boxes() -> dict[str, widgets.Checkbox]:
    return switch_boxes(new_game().setup, READINGS)


def bench(place: Place, edition: EditionLike = None, games: int = GAMES) -> Panel:
    design = as_edition(edition)
    panel = KeptBench(place, lambda: design, _rule_boxes(), games)
    frame, *parts = panel.children
    panel.children = (frame, *if_edited(*parts))
    return panel
