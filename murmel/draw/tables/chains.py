"""A chain's states and chances in words and tables."""

from collections.abc import Mapping
from fractions import Fraction
from numbers import Real
from typing import Any

from murmel.chance.chains.chain import Chain
from murmel.chance.chains.examples import BURROW, Lap, MeadowWalk
from murmel.chance.exact import Number
from murmel.draw.tables import html_table
from murmel.draw.words import word
from murmel.game.names import Colour, Phase, Symbol
from murmel.text import _, brief, guarded_percent, number

Chances = Mapping[Any, Number]


def state_name(chain: Chain, state: Any) -> str:
    if isinstance(chain, MeadowWalk) and state == BURROW:
        return _("Burrow")
    if isinstance(chain, Lap) and state == chain._edition.lap:
        return _("Home")
    if isinstance(state, Colour | Phase | Symbol):
        return word(state)
    return str(state) if isinstance(state, str | Fraction) else brief(state)


def in_order(chain: Chain) -> list[Any]:
    """The states as they were found, but numbers from low to high."""
    numbers = sorted(state for state in chain.states if isinstance(state, Real))
    return [state for state in chain.states if not isinstance(state, Real)] + numbers


def share_text(chance: Number, decimals: int = 1) -> str:
    return guarded_percent(chance, decimals)


def chance_text(chance: Number) -> str:
    """An arrow's chance as it was given: 1/4, or 0.25."""
    if _is_short(chance):
        return str(chance)
    if chance < 0.001:
        return "<" + number(0.001, 3)
    if 0.999 < chance < 1:
        return ">" + number(0.999, 3)
    share = float(chance)
    decimals = next((n for n in range(3) if abs(round(share, n) - share) < 1e-12), 3)
    return number(chance, decimals)


def chances_table(
    chain: Chain, states: list[Any], now: Chances, long_run: Chances | None, caption: str = ""
) -> str:
    def cell(chance: Number) -> str:
        fraction = f"{chance} · " if _is_short(chance) and 0 < chance < 1 else ""
        return fraction + share_text(chance)

    columns = {_("Now"): now} | ({_("In the long run"): long_run} if long_run else {})
    rows = ([state_name(chain, s), *(cell(c.get(s, 0)) for c in columns.values())] for s in states)
    return html_table([_("State"), *columns], rows, caption)


def matrix_table(chain: Chain) -> str:
    """The transition matrix, without pandas."""
    rows = dict(zip(chain.states, chain._staying_rows(), strict=True))
    states = in_order(chain)
    columns = [chain.states.index(state) for state in states]
    return html_table(
        [_("From ↓ to →"), *(state_name(chain, state) for state in states)],
        (
            [state_name(chain, state), *(chance_text(rows[state].get(to, 0)) for to in columns)]
            for state in states
        ),
    )


def _is_short(chance: Number) -> bool:
    return isinstance(chance, Fraction | int) and chance.denominator <= 5000
