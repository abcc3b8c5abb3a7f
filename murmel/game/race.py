"""Phase 3: one lap of the track, delivering apples on the way (R1 to R6)."""

from murmel.game import events
from murmel.game.names import COLOURS, RACE, TRADE, Colour
from murmel.game.play import Play
from murmel.game.position import add, put


def line_up(play: Play, trigger: Colour) -> None:
    """R1: all go to their burrow squares on the track, and the trigger begins."""
    at = tuple(0 if colour in play.setup.marmots else None for colour in COLOURS)
    play.change(phase=RACE, turn=trigger, at=at)
    play.tell(events.PhaseChanged, "R1", trigger, TRADE)


def begin(play: Play) -> None:
    """R2, R3, R5: run the pips, step over other runners uncounted, and stop after one lap."""
    if _somebody_wins(play):  # only in a position that was typed in
        return
    runner, board, lap = play.mover, play.setup.edition.board, play.setup.edition.lap
    standing = {
        board.routes[other.seat][run]: other
        for other, run in zip(COLOURS, play.now.at, strict=True)
        if run is not None and run < lap and other is not runner
    }
    pips, run = play.throw.pips, play.now.at[runner.seat]
    assert run is not None
    if pips == 0:
        play.tell(events.Stayed, "R2", runner)
    while pips and run < lap:
        run += 1
        square = board.routes[runner.seat][run]
        if square in standing and run < lap:
            _run_to(play, run - 1)
            play.change(at=put(play.now.at, runner.seat, run))
            play.tell(events.SteppedOver, "R3", runner, standing[square])
        else:
            pips -= 1
        owner = board.owners[square]
        if owner is not None and owner in play.now.stacks[runner.seat]:
            _run_to(play, run)
            _deliver(play, owner)
            if run < lap and _somebody_wins(play):
                return
    _run_to(play, run)
    if run < lap:
        play.end_throw()
        return
    play.tell(events.CameHome, "R5", runner)
    if not _somebody_wins(play):
        play.pass_turn()


def _run_to(play: Play, run: int) -> None:
    """R2: the runner moves on clockwise, until it has run so many squares."""
    start = play.now.at[play.mover.seat]
    if start != run:
        play.change(at=put(play.now.at, play.mover.seat, run))
        play.tell(events.Ran, "R2", play.mover, start, run)


def _deliver(play: Play, owner: Colour) -> None:
    """R4: at each burrow square reached or passed, store all carried apples of its colour."""
    now, seat = play.now, play.mover.seat
    count = now.stacks[seat].count(owner)
    kept = tuple(apple for apple in now.stacks[seat] if apple is not owner)
    play.change(stacks=put(now.stacks, seat, kept), stored=add(now.stored, owner, count))
    play.tell(events.Stored, "R4", play.mover, owner, count)


def _somebody_wins(play: Play) -> bool:
    """R6: the first marmot that is home with all its apples stored wins, also while it waits."""
    now, lap = play.now, play.setup.edition.lap
    if lap in now.at:
        for colour in play.setup.rounds[play.mover.seat]:
            if now.at[colour.seat] == lap and now.has_all(colour):
                play.win(colour, "R6")
                return True
    return False
