"""The browser takes the parts of a message in any order, so a value must follow its limits."""

import ipywidgets
import pytest

import murmel
from tests.operating import control, parts, press

LIMITS, VALUES = {"min", "max", "_options_labels"}, {"value", "index"}


def stepper():
    widget = murmel.Stepper(3)
    yield widget
    for rule in ("T2", "R1", "A3", "H1"):
        widget.show_rule(rule)
    control(widget, "We throw real sticks").value = True
    widget.show_game(murmel.Game(edition=murmel.Edition(stick_a=[murmel.Face(1)] * 6)))


def shares():
    widget = murmel.PhaseShares(20, seed=1)
    yield widget
    control(widget, "After throw").value = 10_000
    for _run in range(5):
        press(widget, "Play 20 new games")


def explorer():
    widget = murmel.PhaseExplorer(10)
    yield widget
    control(widget, "Variant").value = "magic_apple"


def chains():
    widget = murmel.ChainExplorer()
    yield widget
    control(widget, "Start at").index = 1
    control(widget, "Chain").value = "weather"


@pytest.mark.parametrize("use", [stepper, shares, explorer, chains])
def test_no_message_brings_a_value_together_with_its_limits(use, monkeypatch):
    steps, sent = use(), []
    shown = set(parts(next(steps)))

    def send(widget, message, buffers=None):
        if widget in shown:
            sent.append(set(message.get("state", ())))

    monkeypatch.setattr(ipywidgets.Widget, "_send", send)
    next(steps, None)
    assert any(keys & LIMITS for keys in sent)
    assert not [keys for keys in sent if keys & LIMITS and keys & VALUES]
