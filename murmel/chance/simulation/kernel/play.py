"""What all phases share: the random streams, throws, choices, doublets and turns."""

import numpy as np

from murmel.chance.simulation.kernel.bits import (
    EVERY_FOURTH,
    down,
    either,
    inline,
    lowest,
    plus,
    size,
    times,
)
from murmel.chance.simulation.kernel.packing import IS_OVER, Game
from murmel.chance.simulation.kernel.tables import (
    BURROWS,
    DOUBLET,
    FINE_BITS,
    UNCLEAR,
    Rules,
    signed,
)
from murmel.game import streams

GOLDEN, STRETCH = signed(streams.GOLDEN), signed(streams.STRETCH)
STICKS, CHOICES = streams.STICKS, streams.CHOICES
FIRST_FACTOR, SECOND_FACTOR = signed(0xBF58476D1CE4E5B9), signed(0x94D049BB133111EB)
ON_MEADOW = (1 << 4 * BURROWS) - 1  # the part of `standing` that is not in a burrow

#: At 16 * set + n: member number n of that set, which is at most one of meadow squares.
_LACKS = np.arange(1 << BURROWS)[:, None] >> np.arange(16) & 1 == 0
MEMBERS = (np.argsort(_LACKS, kind="stable") % BURROWS).astype(np.uint8).ravel()


@inline
def mix(z: int) -> int:
    z = times(z ^ down(z, 30), FIRST_FACTOR)
    z = times(z ^ down(z, 27), SECOND_FACTOR)
    return z ^ down(z, 31)


@inline
def _draw(key: int, number: int) -> int:
    return mix(plus(key, times(number, GOLDEN)))


@inline
def open_streams(game: Game, rules: Rules, seed: int, number: int) -> None:
    key = _draw(_draw(seed, 1), number)
    game.sticks, game.choices = _draw(key, STICKS), plus(_draw(key, CHOICES), GOLDEN)
    game.next_lot = down(mix(game.choices), 32)
    _draw_ahead(game, rules)


@inline
def throw_sticks(game: Game, rules: Rules) -> int:
    throw = game.next_throw
    game.throws += 1
    game.doublets += throw & DOUBLET != 0
    _draw_ahead(game, rules)
    return throw


@inline
def _draw_ahead(game: Game, rules: Rules) -> None:
    """The processor works out the next throw while it plays this one."""
    game.sticks = plus(game.sticks, GOLDEN)
    bits = mix(game.sticks)
    a, b = down(bits, 32), bits & 0xFFFFFFFF
    throw = rules.rough_throws[a >> FINE_BITS, b >> FINE_BITS]
    if throw == UNCLEAR:
        throw = rules.throws[_face(rules, 0, a), _face(rules, 1, b)]
    game.next_throw = throw


@inline
def _face(rules: Rules, stick: int, bits: int) -> int:
    face = 0
    while rules.face_limits[stick, face] <= bits:
        face += 1
    return face


@inline
def draw_lots(game: Game, open_choices: int, among: int) -> int:
    """A number below `among`. S9: a single option is no choice, and uses up no draw."""
    lot, later = game.next_lot * among >> 32, plus(game.choices, STRETCH)
    game.choices = either(open_choices > 1, later, game.choices)
    game.next_lot = either(open_choices > 1, down(mix(later), 32), game.next_lot)
    return lot


@inline
def choose(game: Game, options: int, liked: int) -> int:
    """One member of `liked`, which is a part of the set `options`. Both have members below 12."""
    return MEMBERS[16 * liked + draw_lots(game, size(options), size(liked)) & 0xFFFF] + 0


@inline
def choose_of_many(game: Game, options: int, liked: int) -> int:
    """Likewise for any set: halve it until eight bits are left."""
    lot, skipped = draw_lots(game, size(options), size(liked)), 0
    for halving in range(3):
        width = 32 >> halving
        below = size(liked >> skipped & (1 << width) - 1)
        lot, skipped = (
            either(lot < below, lot, lot - below),
            either(lot < below, skipped, skipped + width),
        )
    return skipped + MEMBERS[16 * (liked >> skipped & 255) + lot & 0xFFFF]


@inline
def is_greedy(rules: Rules, seat: int) -> bool:
    return rules.greedy >> seat & 1 != 0


@inline
def place_of(game: Game, seat: int) -> int:
    return lowest(game.standing & EVERY_FOURTH << seat) >> 2


@inline
def is_outside(game: Game, seat: int) -> bool:
    return game.standing & ON_MEADOW & EVERY_FOURTH << seat != 0


@inline
def walk(game: Game, seat: int, square: int) -> None:
    game.standing = game.standing & ~(EVERY_FOURTH << seat) | 1 << 4 * square + seat


@inline
def throws_again(game: Game, rules: Rules, me: int, throw: int) -> bool:
    """S6. The options are yes and no, in that order."""
    if rules.optional_rethrow and throw & DOUBLET:
        return choose(game, 0b11, 0b01 if is_greedy(rules, me) else 0b11) == 0
    return throw & DOUBLET != 0


@inline
def end_throw(game: Game, rules: Rules, me: int, throw: int, in_play: int) -> None:
    following = rules.next_turn[in_play & 15, me] + 0
    game.turn = either(throws_again(game, rules, me, throw), me, following)


@inline
def first_from(me: int, counts: int) -> int:
    """The first seat in turn order from mine whose four bits in `counts` are not all zero."""
    return me + (lowest((counts | counts << 16) >> 4 * me) >> 2) & 3


@inline
def win(game: Game, seat: int) -> None:
    game.phase, game.winner = IS_OVER, seat
