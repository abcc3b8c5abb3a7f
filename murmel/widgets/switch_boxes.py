"""The readings of the rules as tick boxes."""

from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets as widgets

from murmel.game.setup import Setup
from murmel.game.switches import SWITCHES
from murmel.text import _


def switch_boxes(setup: Setup, names: Iterable[str] = SWITCHES) -> dict[str, widgets.Checkbox]:
    return {
        name: widgets.Checkbox(setup.is_on(name), description=_(SWITCHES[name].when_on))
        for name in names
    }


def read_switches(boxes: Mapping[str, widgets.Checkbox]) -> dict[str, Any]:
    """As arguments of `new_game`."""
    return {
        name: SWITCHES[name].on if box.value else SWITCHES[name].off for name, box in boxes.items()
    }
