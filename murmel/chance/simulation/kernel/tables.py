"""What the kernel looks up, taken from the board's graph, the edition and the set-up."""

from functools import lru_cache
from typing import Any

import numpy as np

from murmel.game.edition import LONGEST_LAP
from murmel.game.meadow import MOST_SQUARES
from murmel.game.names import ACTIONS, COLOURS, MOST_APPLES
from murmel.game.setup import Setup
from murmel.game.sticks import MOST_FACES, MOST_PIPS, Throw
from murmel.game.streams import face_limits

Rules = Any  # one record of the type RULES

SEATS = len(COLOURS)
BURROWS = MOST_SQUARES  # places are numbered: the meadow's squares, then from here the burrows
PLACES = BURROWS + SEATS
# With fewer apples, the kernel counts the others as stored from the start. So four are always all.
APPLES = MOST_APPLES
NOWHERE = LONGEST_LAP  # the track square of a marmot that is home or sick

# A throw is one number: its pips, then the set of its actions, then two flags.
PIPS, ACTIONS_AT, DOUBLET, WAND = 63, 8, 1 << 12, 1 << 13
LIGHTNING, FIFF, APPLE, CLAW = range(len(ACTIONS))
# Of a stick's 32 random bits, the last ones rarely matter. Where they do, the throw is UNCLEAR.
FINE_BITS, UNCLEAR = 26, 0xFFFF

RULES = np.dtype(
    [
        ("playing", "u1"),  # a set of seats
        ("greedy", "u1"),  # a set of seats
        ("optional_rethrow", "?"),
        ("deposit", "?"),  # all own apples
        ("shelter", "?"),
        ("clean_win", "?"),
        ("swapping", "u1"),  # a set of seats: all, or none
        ("lap", "i8"),
        ("limit", "i8"),
        ("full", "i8"),  # `stored`, if every playing marmot had all its apples
        ("partners", "u1", (SEATS,)),  # by seat: the set of its team
        ("next_turn", "u1", (1 << SEATS, SEATS)),  # by the set still in play, and seat
        ("face_limits", "i8", (2, MOST_FACES)),
        ("throws", "u2", (MOST_FACES, MOST_FACES)),  # by the two faces
        ("rough_throws", "u2", (1 << 32 - FINE_BITS,) * 2),  # by each stick's first bits
        ("walks", "u2", (PLACES, 64)),  # by place and pips: the set of squares reached
        ("flowers", "u1", (PLACES,)),
        ("squares_of", "u2", (SEATS,)),  # by flower: the set of its squares
        ("exits", "u1", (SEATS, 2)),
        ("passed", "u1", (SEATS, 512)),  # by seat and run: the set of burrows reached so far
        ("routes", "u2", (SEATS, 512)),  # by seat and run: the track square
        ("run_to", "u2", (SEATS, 512)),  # by seat and track square: the run; 0 for NOWHERE
    ],
    align=True,
)
assert 2 * MOST_PIPS + SEATS <= PIPS and LONGEST_LAP < 512 and 4 * PLACES <= 64


def signed(bits: int) -> int:
    """The same 64 bits in the kernel's one kind of number."""
    return bits - (bits >> 63 << 64)


def as_set(members: Any) -> int:
    return sum(1 << member for member in set(members))


@lru_cache(maxsize=32)
def rules_of(setup: Setup, greedy: int, limit: int) -> Rules:
    """An array of one record. `greedy` is the set of seats that play that strategy."""
    table = np.zeros(1, RULES)
    rules = table[0]
    rules["greedy"], rules["limit"], rules["lap"] = greedy, limit, setup.edition.lap
    rules["playing"] = as_set(colour.seat for colour in setup.marmots)
    rules["swapping"] = rules["playing"] if setup.swap else 0
    rules["full"] = sum(APPLES << 4 * colour.seat for colour in setup.marmots)
    for switch in ("optional_rethrow", "deposit", "shelter", "clean_win"):
        rules[switch] = setup.is_on(switch)
    for colour in setup.marmots:
        rules["partners"][colour.seat] = as_set(c.seat for c in setup.team(colour))
        for in_play in range(1 << SEATS):
            later = (c for c in setup.rounds[colour.seat][1:] if in_play >> c.seat & 1)
            rules["next_turn"][in_play, colour.seat] = next(later, colour).seat
    _add_sticks(rules, setup)
    _add_meadow(rules, setup)
    _add_track(rules, setup)
    return table


def _add_sticks(rules: Rules, setup: Setup) -> None:
    edition = setup.edition
    for throw in edition.throws:
        rules["throws"][throw.a, throw.b] = _as_number(throw, setup)
    starts, faces, clear = np.arange(0, 2**32, 1 << FINE_BITS, dtype=np.int64), [], []
    for number, stick in enumerate((edition.stick_a, edition.stick_b)):
        limits = rules["face_limits"][number, : len(stick)] = face_limits(stick)
        faces.append(np.searchsorted(limits, starts, side="right"))
        clear.append(np.take(limits, faces[-1]) >= starts + (1 << FINE_BITS))
    rules["rough_throws"] = np.where(np.outer(*clear), rules["throws"][np.ix_(*faces)], UNCLEAR)


def _as_number(throw: Throw, setup: Setup) -> int:
    actions = as_set(map(ACTIONS.index, throw.actions)) << ACTIONS_AT
    return (
        throw.pips | actions | DOUBLET * throw.is_doublet(setup.blank_doublet) | WAND * throw.wand
    )


def _add_meadow(rules: Rules, setup: Setup) -> None:
    board = setup.edition.board
    for pips in range(1, setup.edition.most_pips + 1):
        for square in range(len(board.flowers)):
            rules["walks"][square, pips] = as_set(board.walks(COLOURS[0], square, pips))
        for colour in COLOURS:
            rules["walks"][BURROWS + colour.seat, pips] = as_set(board.walks(colour, None, pips))
    for square, flower in enumerate(board.flowers):
        rules["flowers"][square] = flower.seat
        rules["squares_of"][flower.seat] |= 1 << square
    rules["exits"] = board.exits


def _add_track(rules: Rules, setup: Setup) -> None:
    board, lap = setup.edition.board, setup.edition.lap
    for seat, route in enumerate(board.routes):
        rules["routes"][seat, : lap + 1] = (*route[:lap], NOWHERE)
        rules["run_to"][seat, route[:lap]] = range(lap)
        owners: list[int] = []
        for run in range(1, lap + 1):
            if owner := board.owners[route[run]]:
                owners.append(owner.seat)
            rules["passed"][seat, run] = as_set(owners)
