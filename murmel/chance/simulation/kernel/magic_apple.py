"""The variant (A1 to A7)."""

from murmel.chance.simulation.kernel import greedy
from murmel.chance.simulation.kernel.bits import four, inline, lowest
from murmel.chance.simulation.kernel.packing import IN_ROLL, NO_APPLE, Game
from murmel.chance.simulation.kernel.play import choose, is_greedy, throw_sticks, throws_again, win
from murmel.chance.simulation.kernel.tables import APPLES, PIPS, WAND, Rules
from murmel.game.position import TRIES


@inline
def play(game: Game, rules: Rules) -> None:
    while game.phase == IN_ROLL and game.throws < rules.limit:
        me, throw = game.turn & 3, throw_sticks(game, rules)
        pips, index = throw & PIPS, -1
        if (throw & WAND != 0) & (four(game.tree, me) != 0):
            _fall(game, rules, me)
            index = 0
        elif game.runs[me, 0] == NO_APPLE:
            game.tries -= 1
            if not game.tries:
                _pass_turn(game, rules, me, False)
            continue
        else:
            liked = options = _movable(game, rules, me, pips)
            if is_greedy(rules, me):
                liked = greedy.apples(game, rules, me, pips, options)
            index = choose(game, options, liked) if options else -1
        if index >= 0:
            _roll(game, rules, me, index, pips)
        _pass_turn(game, rules, me, throws_again(game, rules, me, throw))


@inline
def _pass_turn(game: Game, rules: Rules, me: int, again: bool) -> None:
    following = rules.next_turn[rules.playing & 15, me] & 3
    game.turn = me if again else following
    game.tries = 1 if again | (game.runs[following, 0] != NO_APPLE) else TRIES


@inline
def _fall(game: Game, rules: Rules, me: int) -> None:
    for index in range(APPLES - 1):
        game.runs[me, APPLES - 1 - index] = game.runs[me, APPLES - 2 - index]
    game.runs[me, 0] = 0
    game.tree -= 1 << 4 * me
    game.track[rules.routes[me, 0]] += 1 << 4 * me


@inline
def _movable(game: Game, rules: Rules, me: int, pips: int) -> int:
    """The set of my apples that can roll, each run once."""
    options, before = 0, -1
    for index in range(APPLES):
        run = game.runs[me, index]
        options |= ((run != before) & (run + pips <= rules.lap)) << index
        before = run
    return options if pips else 0


@inline
def _roll(game: Game, rules: Rules, seat: int, index: int, pips: int) -> None:
    while True:
        start = game.runs[seat, index & 3] & 511
        run = start + pips
        game.runs[seat, index & 3] = NO_APPLE if run == rules.lap else run
        _sort(game, seat)
        game.track[rules.routes[seat, start]] -= 1 << 4 * seat
        if run == rules.lap:
            game.stored += 1 << 4 * seat
            if four(game.stored, seat) == APPLES:
                win(game, seat)
            return
        square = rules.routes[seat, run]
        hit = game.track[square] & 0xFFFF
        game.track[square] += 1 << 4 * seat
        if not hit:
            return
        seat, index, pips = lowest(hit) >> 2 & 3, 0, 1  # A4: now the pushed apple rolls
        for other in range(APPLES):
            index += game.runs[seat, other] < rules.run_to[seat, square]


@inline
def _sort(game: Game, seat: int) -> None:
    """One apple has moved forward, so one pass is enough."""
    ahead = game.runs[seat, 0]
    for index in range(APPLES - 1):
        other = game.runs[seat, index + 1]
        game.runs[seat, index], ahead = min(ahead, other), max(ahead, other)
    game.runs[seat, APPLES - 1] = ahead
