"""Where a throw of real sticks is entered."""

import ipywidgets as widgets

from murmel.draw.narration import face_label
from murmel.game.edition import Edition
from murmel.text import _


class Hand(widgets.VBox):
    def __init__(self, enter_button: widgets.Button) -> None:
        self._menus = [widgets.Dropdown(description=_("Stick {stick}", stick=s)) for s in "AB"]
        super().__init__([*self._menus, enter_button])

    @property
    def faces(self) -> tuple[int, int]:
        return self._menus[0].value, self._menus[1].value

    def offer(self, edition: Edition) -> None:
        for menu, stick in zip(self._menus, (edition.stick_a, edition.stick_b), strict=True):
            menu.options = [(face_label(face), n) for n, face in enumerate(stick)]
            menu.value = 0
