"""Phase 1 (H1 to H4)."""

from murmel.chance.simulation.kernel import greedy
from murmel.chance.simulation.kernel.bits import four, inline
from murmel.chance.simulation.kernel.packing import IN_HARVEST, IN_TRADE, Game
from murmel.chance.simulation.kernel.play import (
    choose,
    end_throw,
    is_greedy,
    place_of,
    throw_sticks,
    walk,
)
from murmel.chance.simulation.kernel.tables import PIPS, SEATS, Rules


@inline
def play(game: Game, rules: Rules) -> None:
    fruitful = 0  # the set of squares that give an apple
    for colour in range(SEATS):
        fruitful |= rules.squares_of[colour] if four(game.tree, colour) else 0
    while game.phase == IN_HARVEST and game.throws < rules.limit:
        me, throw = game.turn & 3, throw_sticks(game, rules)
        if throw & PIPS:
            reached = rules.walks[place_of(game, me), throw & PIPS] + 0
            options = reached & fruitful if reached & fruitful else reached
            liked = greedy.flowers(rules, me, options) if is_greedy(rules, me) else options
            square = choose(game, options, liked)
            walk(game, me, square)
            flower, taken = rules.flowers[square] & 3, fruitful >> square & 1
            game.piles[me] = game.piles[me] << 4 * taken | taken << flower
            game.tree -= taken << 4 * flower
            fruitful &= ~(rules.squares_of[flower] * (four(game.tree, flower) == 0))
        if not game.tree:
            game.phase = IN_TRADE
        end_throw(game, rules, me, throw, rules.playing)
