"""Phase 2 (T1 to T9)."""

from murmel.chance.simulation.kernel import greedy, race
from murmel.chance.simulation.kernel.bits import (
    down,
    either,
    four,
    height,
    inline,
    lowest,
    of_colour,
    piled,
    without_last,
)
from murmel.chance.simulation.kernel.packing import GROUND, IN_TRADE, Game
from murmel.chance.simulation.kernel.play import (
    choose,
    choose_of_many,
    draw_lots,
    end_throw,
    first_from,
    is_greedy,
    is_outside,
    place_of,
    throw_sticks,
    walk,
    win,
)
from murmel.chance.simulation.kernel.tables import (
    ACTIONS_AT,
    APPLE,
    BURROWS,
    FIFF,
    LIGHTNING,
    PIPS,
    SEATS,
    Rules,
    signed,
)

ALL_IN_BURROWS = signed(sum(1 << 4 * (BURROWS + seat) + seat for seat in range(SEATS)))


@inline
def play(game: Game, rules: Rules) -> None:
    while game.phase == IN_TRADE and game.throws < rules.limit:
        me, throw = game.turn & 3, throw_sticks(game, rules)
        if throw & PIPS:
            _move(game, rules, me, throw & PIPS)
        actions = throw >> ACTIONS_AT & 15
        if actions:
            _act(game, rules, me, actions)
        if game.stored & rules.full:
            _end_phase(game, rules, me)
        else:
            end_throw(game, rules, me, throw, rules.playing)


@inline
def _move(game: Game, rules: Rules, me: int, pips: int) -> None:
    options = rules.walks[place_of(game, me), pips] + 0
    liked = greedy.squares(game, rules, me, options) if is_greedy(rules, me) else options
    square = choose(game, options, liked)
    others = four(game.standing, square) & rules.swapping & ~(1 << me)
    walk(game, me, square)
    game.swaps += others != 0
    other = lowest(others | 16 << me) & 3  # alone, I swap with myself
    if others & others - 1:
        liked = greedy.swaps(game, me, others) if is_greedy(rules, me) else others
        other = choose(game, others, liked)
    game.piles[me], game.piles[other] = game.piles[other], game.piles[me]
    _take_pile(game, me, square)


@inline
def _take_pile(game: Game, seat: int, square: int) -> None:
    game.piles[seat] = piled(game.piles[seat], game.piles[GROUND + square])
    game.piles[GROUND + square] = 0
    game.lying &= ~(15 << 4 * square)


@inline
def _act(game: Game, rules: Rules, me: int, options: int) -> None:
    symbol = lowest(options)
    if options & options - 1:
        liked = options
        if is_greedy(rules, me):
            liked = greedy.symbols(game, rules, me, options, _claw_targets(game, rules, me))
        symbol = choose(game, options, liked)
    game.played[symbol & 3] += 1
    if symbol == LIGHTNING:
        _lightning(game, rules, me)
    elif symbol == FIFF:
        _fiff(game, me)
    elif symbol == APPLE:
        _apple(game, rules, me)
    else:
        _claw(game, rules, me)


@inline
def _lightning(game: Game, rules: Rules, me: int) -> None:
    for later in range(SEATS):
        seat = me + later & 3
        place, stack, outside = place_of(game, seat), game.piles[seat], is_outside(game, seat)
        if later:
            apple = stack & 15 * outside
            shift = 4 * (apple != 0)
            game.piles[GROUND + place] = game.piles[GROUND + place] << shift | apple
            game.lying |= apple << 4 * place
            stack = down(stack, shift)
        game.stored += (outside & (of_colour(stack, seat) != 0)) << 4 * seat
        game.piles[seat] = either(outside, without_last(stack, seat), stack)
    if rules.deposit:  # all of them
        for seat in range(SEATS):
            while is_outside(game, seat) and of_colour(game.piles[seat], seat):
                game.stored += 1 << 4 * seat
                game.piles[seat] = without_last(game.piles[seat], seat)
    game.standing = ALL_IN_BURROWS


@inline
def _fiff(game: Game, me: int) -> None:
    apple = game.piles[me] & 15 & ~(1 << me)  # 0 if there is none to give
    owner, given = lowest(apple) & 3, apple != 0
    carried = given & is_outside(game, owner)
    game.piles[me] = down(game.piles[me], 4 * given)
    game.piles[owner] = game.piles[owner] << 4 * carried | either(carried, apple, 0)
    game.stored += (given ^ carried) << 4 * owner


@inline
def _apple(game: Game, rules: Rules, me: int) -> None:
    stack = game.piles[me]
    apple, rest, slots = stack & 15, down(stack, 4), max(height(stack), 1)
    if is_greedy(rules, me):
        slot = greedy.slot(me, apple, slots) + draw_lots(game, slots, 1)
    else:
        slot = draw_lots(game, slots, slots)
    depth = 4 * (slots - 1 - slot)
    above = (1 << depth) - 1
    game.piles[me] = rest & above | apple << depth | (rest & ~above) << 4


@inline
def _claw_targets(game: Game, rules: Rules, me: int) -> int:
    """For each stack and pile, the set of colours that can be taken from it."""
    targets = game.lying << 4 * GROUND
    for seat in range(SEATS):
        exposed = (not rules.shelter) or is_outside(game, seat)
        targets |= (game.piles[seat] & 15 * exposed) << 4 * seat
    return targets & ~(15 << 4 * me)


@inline
def _claw(game: Game, rules: Rules, me: int) -> None:
    options = _claw_targets(game, rules, me)
    if options:
        liked = greedy.targets(rules, me, options) if is_greedy(rules, me) else options
        target = choose_of_many(game, options, liked)
        source, colour = target >> 2, target & 3
        left = game.piles[source] = without_last(game.piles[source], colour)
        game.lying &= ~((of_colour(left, colour) == 0) << target >> 4 * GROUND)
        game.piles[me] = game.piles[me] << 4 | 1 << colour


@inline
def _end_phase(game: Game, rules: Rules, me: int) -> None:
    full = clean = game.stored & rules.full
    for seat in range(SEATS):
        clean &= ~(15 * (game.piles[seat] != 0) << 4 * seat)
    if rules.clean_win and clean:
        game.trigger = first_from(me, clean)
        win(game, game.trigger)
        return
    for seat in range(SEATS):
        if rules.playing >> seat & 1:
            _take_pile(game, seat, rules.exits[seat, 0] + 0)
            _take_pile(game, seat, rules.exits[seat, 1] + 0)
    race.line_up(game, rules, first_from(me, full))
