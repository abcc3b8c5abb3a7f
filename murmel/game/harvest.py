"""Phase 1: the marmots take the apples from the tree (H1 to H4)."""

from murmel.game import events
from murmel.game.names import HARVEST, TRADE
from murmel.game.play import Play
from murmel.game.position import add, put


def begin(play: Play) -> None:
    """H2, M3: walk the pips, if there are any. If some way brings an apple, go such a way."""
    if play.throw.pips == 0:
        play.tell(events.Stayed, "M3", play.mover)
        _end(play)
        return
    board = play.setup.edition.board
    squares = list(board.walks(play.mover, play.now.at[play.mover.seat], play.throw.pips))
    fruitful = [square for square in squares if play.now.tree[board.flowers[square].seat]]
    if 0 < len(fruitful) < len(squares):
        barren = tuple(square for square in squares if square not in fruitful)
        play.tell(events.Forbidden, "H2", play.mover, barren)
    play.ask("move", fruitful or squares, _arrive)


def _arrive(play: Play, square: int) -> None:
    """H1, H3: take an apple of the flower's colour, if one is left. Nobody swaps."""
    mover = play.mover
    play.walk(square, "M1")
    if others := play.others_on(square):
        play.tell(events.SharedSquare, "H3", mover, others)
    now, flower = play.now, play.setup.edition.board.flowers[square]
    if now.tree[flower.seat]:
        stack = (*now.stacks[mover.seat], flower)
        play.change(tree=add(now.tree, flower, -1), stacks=put(now.stacks, mover.seat, stack))
        play.tell(events.Harvested, "H1", mover, flower)
    else:
        play.tell(events.FoundNoApple, "H1", mover, flower)
    _end(play)


def _end(play: Play) -> None:
    """H4: the bare tree starts the trade, and an extra throw belongs to it already."""
    if not any(play.now.tree):
        play.change(phase=TRADE)
        play.tell(events.PhaseChanged, "H4", play.mover, HARVEST)
    play.end_throw()
