"""The variant: the apples themselves roll round the track (A1 to A7)."""

from murmel.game import events
from murmel.game.names import COLOURS, Colour
from murmel.game.play import Play
from murmel.game.position import add, put


def begin(play: Play) -> None:
    """A2, A3: the wand makes an apple fall. Otherwise roll one that would not overshoot."""
    now, mover, pips = play.now, play.mover, play.throw.pips
    runs = now.rolling[mover.seat]
    if play.throw.wand and now.tree[mover.seat]:
        rolling = put(now.rolling, mover.seat, (0, *runs))
        play.change(tree=add(now.tree, mover, -1), rolling=rolling)
        play.tell(events.Fell, "A2", mover)
        _roll(play, 0, "A2")
    elif not runs:
        _fail(play)
    else:
        movable = []
        for run in sorted(set(runs)) if pips else ():
            if run + pips <= play.setup.edition.lap:
                movable.append(run)
            else:
                play.tell(events.Forbidden, "A3", mover, (run,))
        if movable:
            play.ask("apple", movable, _roll)
        else:
            play.tell(events.Stayed, "A3", mover)
            play.end_throw()


def _fail(play: Play) -> None:
    """A1: with no apple on the track, a throw without the wand uses up one of three tries."""
    left = play.now.tries - 1
    if left:
        play.change(tries=left)
    play.tell(events.FailedTry, "A1", play.mover, left)
    if not left:
        play.pass_turn()


def _roll(play: Play, start: int, rule: str = "A3") -> None:
    """A4, A5, A7: an apple pushes on the one it stops on, a lap stores it, and the last wins."""
    colour, run, lap = play.mover, start + play.throw.pips, play.setup.edition.lap
    if run > start:
        _shift(play, colour, start, run)
        play.tell(events.Rolled, rule, colour, start, run)
    while run < lap and (hit := _landed_on(play, colour, run)):
        colour, run = hit[0], hit[1] + 1
        _shift(play, colour, run - 1, run)
        play.tell(events.Pushed, "A4", colour, run - 1)
    if run == lap:
        now = play.now
        rolling = put(now.rolling, colour.seat, now.rolling[colour.seat][:-1])
        play.change(rolling=rolling, stored=add(now.stored, colour, 1))
        play.tell(events.Stored, "A5", colour, colour, 1)
        if play.now.has_all(colour):
            play.win(colour, "A7")
            return
    play.end_throw()


def _shift(play: Play, colour: Colour, start: int, end: int) -> None:
    """A3, A4: one apple of this colour moves from one run to another."""
    runs = play.now.rolling[colour.seat]
    moved = tuple(sorted(put(runs, runs.index(start), end)))
    play.change(rolling=put(play.now.rolling, colour.seat, moved))


def _landed_on(play: Play, colour: Colour, run: int) -> tuple[Colour, int] | None:
    """A4: the colour and run of another apple on this apple's square."""
    routes = play.setup.edition.board.routes
    square = routes[colour.seat][run]
    here = [
        (other, other_run)
        for other in COLOURS
        for other_run in play.now.rolling[other.seat]
        if routes[other.seat][other_run] == square
    ]
    here.remove((colour, run))
    return here[0] if here else None
