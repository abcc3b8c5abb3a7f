"""An edition: the flowers, the lap and the sticks of one copy of the game."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import networkx as nx

from murmel.game.board import Board, Graph, board_of
from murmel.game.listing import Listing
from murmel.game.names import COLOURS, MEADOW, Colour
from murmel.game.sticks import MOST_FACES, Face, Stick, Throw, throw_table
from murmel.text import MurmelError, _, brief, listing, pick, whole_number

LONGEST_LAP = 400
LONGEST_NAME = 200

# Our reconstruction: no source that we found gives the flowers, the lap or the faces.
_FLOWERS = ("yellow", "green", "green", "blue", "blue", "red", "red", "yellow")
_STICK_A = (
    Face(0, ["lightning", "fiff"]),
    Face(1, ["apple", "claw"]),
    Face(2, ["lightning", "fiff"]),
    Face(3, ["apple", "claw"]),
)
_STICK_B = (
    Face(0, ["lightning", "apple"]),
    Face(1, ["fiff", "claw"]),
    Face(2, ["wand"]),
    Face(3, ["lightning", "claw"]),
)


@dataclass(frozen=True, init=False, repr=False)
class Edition:
    """The parts that differ between copies of the game. The defaults are our reconstruction.

    name: up to 200 characters.
    lap: the track's squares: a multiple of 4, longer than the largest throw, and at most 400.
    flowers: the colours of meadow squares 0 to 7, with every colour among them.
    stick_a, stick_b: 2 to 20 of `Face` each. Some throw must have pips.

    Legal sticks can still make a game endless: without a wand, the magic apple cannot start.

    >>> import murmel
    >>> coin = [murmel.Face(1, ["lightning", "claw"], weight=2), murmel.Face(2, ["wand"])]
    >>> ours = murmel.Edition("Our bent coin", lap=32, stick_b=coin)
    >>> murmel.event("wand", edition=ours).chance()
    1/3
    """

    name: str
    lap: int
    flowers: tuple[Colour, ...]
    stick_a: Stick
    stick_b: Stick

    def __init__(
        self,
        name: str = "",
        lap: int = 24,
        flowers: Sequence[str] = _FLOWERS,
        stick_a: Sequence[Face] = _STICK_A,
        stick_b: Sequence[Face] = _STICK_B,
    ) -> None:
        if not isinstance(name, str) or len(name) > LONGEST_NAME:
            raise MurmelError(_("name: use a text of at most {n} characters.", n=LONGEST_NAME))
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "flowers", _flowers(flowers))
        object.__setattr__(self, "stick_a", _stick(stick_a, "stick_a"))
        object.__setattr__(self, "stick_b", _stick(stick_b, "stick_b"))
        object.__setattr__(self, "lap", whole_number(lap, 4, LONGEST_LAP, "lap"))
        if not any(throw.pips and throw.chance for throw in self.throws):
            raise MurmelError(
                _("stick_a, stick_b: no throw has pips, so nobody could move. Give a face a pip.")
            )
        if self.lap % 4 or self.lap <= self.most_pips:
            raise MurmelError(
                _(
                    "lap: {lap} is not possible. Use a multiple of 4 that is longer than the "
                    "largest throw, {pips}.",
                    lap=lap,
                    pips=self.most_pips,
                )
            )

    @cached_property
    def table(self) -> tuple[tuple[Throw, ...], ...]:
        """Every throw by its face numbers: `table[a][b]`."""
        return Listing(map(Listing, throw_table(self.stick_a, self.stick_b)))

    @cached_property
    def throws(self) -> tuple[Throw, ...]:
        """Every throw, each with its chance."""
        return Listing(throw for row in self.table for throw in row)

    @cached_property
    def most_pips(self) -> int:
        """The pips of the largest throw."""
        return max(throw.pips for throw in self.throws)

    @cached_property
    def board(self) -> Board:
        """What the rules look up in the graph: walks, exits and routes."""
        return board_of(self.flowers, self.lap)

    @property
    def graph(self) -> nx.DiGraph:
        """The board as a networkx DiGraph: a copy, yours to change.

        Nodes are ("meadow", n), ("burrow", colour) and ("track", n), with `flower`, `owner` and
        `pos`. Edges are single steps, with a `direction`.
        """
        return Graph(self.board.graph)

    def __repr__(self) -> str:
        pips = [[face.pips for face in stick] for stick in (self.stick_a, self.stick_b)]
        return f"Edition({self.name!r}, lap {self.lap}, sticks {pips[0]} and {pips[1]})"


EditionLike = Edition | str | os.PathLike[str] | None


def as_edition(given: EditionLike) -> Edition:
    """What every `edition=` argument accepts: an Edition, a path, or None for the default."""
    if given is None:
        return DEFAULT_EDITION
    if isinstance(given, Edition):
        return given
    if isinstance(given, str | os.PathLike):
        from murmel.game.edition_file import load_edition

        return load_edition(given)
    raise MurmelError(
        _(
            "edition: {given} is not possible. Use an Edition, the path of its file, or None.",
            given=brief(given),
        )
    )


def _flowers(given: Sequence[str]) -> tuple[Colour, ...]:
    if not isinstance(given, list | tuple) or len(given) != MEADOW:
        raise MurmelError(_("flowers: give a list of 8 colours, one for each meadow square."))
    flowers = tuple(pick(flower, COLOURS, "flowers") for flower in given)
    if missing := [colour for colour in COLOURS if colour not in flowers]:
        raise MurmelError(
            _(
                "flowers: there is no {colours}, so the tree could never be bare. "
                "Use every colour at least once.",
                colours=listing(map(repr, missing), "or"),
            )
        )
    return flowers


def _stick(given: Sequence[Face], key: str) -> Stick:
    if not (
        isinstance(given, list | tuple)
        and 2 <= len(given) <= MOST_FACES
        and all(isinstance(face, Face) for face in given)
    ):
        raise MurmelError(_("{key}: give a list of 2 to {n} faces.", key=key, n=MOST_FACES))
    if not any(face.weight for face in given):
        raise MurmelError(_("{key}: every weight is 0. Give a face a weight above 0.", key=key))
    return Listing(given)


DEFAULT_EDITION = Edition()
