"""The edition and the switches of the rules as options, for the commands that take them."""

import argparse
from typing import Any

from murmel.game.switches import SWITCHES
from murmel.text import _


def add_edition(parser: argparse._ActionsContainer) -> None:
    about = _("take the board and the sticks from this edition")
    parser.add_argument("--edition", metavar="FILE", help=about)


def add_readings(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(_("readings of the rules"))
    for name, switch in SWITCHES.items():
        kind: dict[str, Any] = {"action": argparse.BooleanOptionalAction, "help": _(switch.when_on)}
        if isinstance(switch.on, str):
            kind = {"metavar": f"{switch.off}|{switch.on}", "help": f"{switch.on}: {kind['help']}"}
        group.add_argument(f"--{name.replace('_', '-')}", default=switch.default, **kind)


def readings(arguments: argparse.Namespace) -> dict[str, Any]:
    """Those that were changed, as arguments of `new_game`."""
    given = {name: getattr(arguments, name) for name in SWITCHES}
    return {name: value for name, value in given.items() if value != SWITCHES[name].default}
