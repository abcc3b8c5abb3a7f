"""What is agreed before a game: variant, marmots, edition and readings."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from murmel.game.edition import Edition, EditionLike, as_edition, part_of_an_edition
from murmel.game.names import COLOURS, VARIANTS, Colour
from murmel.game.switches import SWITCHES
from murmel.text import MurmelError, _, brief, pick


@dataclass(frozen=True)
class Setup:
    variant: str
    marmots: tuple[Colour, ...]  # in turn order, from the one that starts
    edition: Edition
    blank_doublet: bool
    optional_rethrow: bool
    deposit: str
    shelter: bool
    clean_win: bool
    swap: bool
    teams: bool

    @cached_property
    def rounds(self) -> tuple[tuple[Colour, ...], ...]:
        """By seat: the playing marmots in turn order, starting at that seat (S1)."""
        return tuple(_in_turn_order(self.marmots, colour) for colour in COLOURS)

    @property
    def switches(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in SWITCHES}

    @property
    def changed_switches(self) -> dict[str, Any]:
        return {name: v for name, v in self.switches.items() if v != SWITCHES[name].default}

    def is_on(self, switch: str) -> bool:
        return getattr(self, switch) == SWITCHES[switch].on

    @property
    def arguments(self) -> dict[str, Any]:
        """The arguments of `new_game` that give this set-up."""
        parts = {"variant": self.variant, "marmots": self.marmots, "edition": self.edition}
        return parts | self.switches

    def team(self, colour: Colour) -> tuple[Colour, ...]:
        """S7: the marmots that win together with this one, itself included."""
        return COLOURS[colour.seat % 2 :: 2] if self.teams else (colour,)

    @cached_property
    def _hash(self) -> int:
        # Every position holds its set-up, and an edition's fractions are slow to hash.
        # Only numbers go in: a text's hash differs from one process to the next.
        return hash((tuple(colour.seat for colour in self.marmots), self.edition.lap))

    def __hash__(self) -> int:
        return self._hash

    def _repr_html_(self) -> str:
        from murmel.draw.tables.listings import item_html

        return item_html(self)


def make_setup(
    variant: str = "classic",
    marmots: Iterable[str] = COLOURS,
    edition: EditionLike = None,
    **switches: object,
) -> Setup:
    chosen = {name: switch.default for name, switch in SWITCHES.items()}
    for given, value in switches.items():
        if given in {part.name for part in fields(Edition)} - {"name", "paths"}:
            raise part_of_an_edition(given)
        name = pick(given, [*SWITCHES, "variant", "marmots", "edition", "position"], "new_game")
        name = pick(name, SWITCHES, "new_game")
        chosen[name] = SWITCHES[name].read(value, name)
    playing = _marmots(marmots)
    if chosen["teams"] and len(playing) != len(COLOURS):
        raise MurmelError(_("teams: two players with two marmots each need all four marmots."))
    return Setup(pick(variant, VARIANTS, "variant"), playing, as_edition(edition), **chosen)


def _marmots(given: Iterable[str]) -> tuple[Colour, ...]:
    listed = isinstance(given, Iterable) and not isinstance(given, str | set | frozenset)
    named = [pick(name, COLOURS, "marmots") for name in given] if listed else []
    if len(named) < 2 or len(set(named)) != len(named):
        raise MurmelError(
            _(
                "marmots: {given} is not possible. List two to four different colours, "
                "such as ('red', 'green'). The first one starts.",
                given=brief(given),
            )
        )
    return _in_turn_order(named, named[0])


def _in_turn_order(playing: Iterable[Colour], first: Colour) -> tuple[Colour, ...]:
    return tuple(sorted(playing, key=lambda colour: (colour.seat - first.seat) % 4))
