"""Phase 3 (R1 to R6)."""

from murmel.chance.simulation.kernel.bits import four, inline, of_colour, of_colours, size
from murmel.chance.simulation.kernel.packing import IN_RACE, Game
from murmel.chance.simulation.kernel.play import end_throw, first_from, throw_sticks, win
from murmel.chance.simulation.kernel.tables import APPLES, NOWHERE, PIPS, SEATS, Rules


@inline
def line_up(game: Game, rules: Rules, trigger: int) -> None:
    game.phase, game.turn, game.trigger = IN_RACE, trigger, trigger
    for seat in range(SEATS):
        playing = rules.playing >> seat & 1
        game.runs[seat] = 0 if playing else rules.lap
        game.squares[seat] = rules.routes[seat, 0] if playing else NOWHERE


@inline
def play(game: Game, rules: Rules) -> None:
    running = home = 0  # a set of seats; and the part of `rules.full` for those who are home
    for seat in range(SEATS):
        running |= (game.runs[seat] < rules.lap) << seat
        home |= rules.full & 15 * (game.runs[seat] == rules.lap) << 4 * seat
    while game.phase == IN_RACE and game.throws < rules.limit:
        me, throw = game.turn & 3, throw_sticks(game, rules)
        if home & game.stored:  # only in a position that was typed in
            win(game, first_from(me, home & game.stored))
            return
        start = game.runs[me] & 511
        run = min(start + _steps(game, rules, me, start, throw & PIPS), rules.lap) & 511
        game.runs[me], game.squares[me] = run, rules.routes[me, run]
        _deliver(game, me, rules.passed[me, run] & 15 ^ rules.passed[me, start])
        if home & game.stored:  # burrows are passed in turn order
            win(game, first_from(me, home & game.stored))
        elif run < rules.lap:
            end_throw(game, rules, me, throw, running)
        elif four(game.stored, me) == APPLES:
            win(game, me)
        else:
            running, home = running & ~(1 << me), home | APPLES << 4 * me
            game.turn = rules.next_turn[running & 15, me]


@inline
def _steps(game: Game, rules: Rules, me: int, start: int, pips: int) -> int:
    """R3: the pips, and one more for each taken square on the way."""
    taken = 0  # a set of distances, less 1
    for seat in range(SEATS):
        gap = (rules.run_to[me, game.squares[seat] & 511] & 511) - start - 1
        taken |= (0 <= gap < 64) << (gap & 63)
    steps = pips
    for _other in range(SEATS - 1):
        steps = pips + size(taken & (1 << steps) - 1)
    return steps


@inline
def _deliver(game: Game, me: int, burrows: int) -> None:
    """R4. The gaps that this leaves in the stack do no harm: in the race, order is nothing."""
    apples = of_colours(game.piles[me], burrows)
    game.piles[me] ^= apples
    for owner in range(SEATS):
        game.stored += size(of_colour(apples, owner)) << 4 * owner
