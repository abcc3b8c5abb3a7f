"""Phase 2: move, swap, pick up, act, and see whether the phase ends (T1 to T9)."""

from murmel.game import events, race
from murmel.game.names import APPLE, CLAW, COLOURS, FIFF, LIGHTNING, Colour, Symbol
from murmel.game.play import Play
from murmel.game.position import add, put, without_last


def begin(play: Play) -> None:
    """T1, T4: walk the pips. With no pips, go straight on to the action."""
    if play.throw.pips == 0:
        play.tell(events.Stayed, "T4", play.mover)
        _pick_symbol(play)
        return
    start = play.now.at[play.mover.seat]
    walks = play.setup.edition.board.walks(play.mover, start, play.throw.pips)
    play.ask("move", tuple(walks), _arrive)


def _arrive(play: Play, square: int) -> None:
    """T2: a marmot that lands among others must pick one to swap with, unless nobody swaps."""
    play.walk(square, "T1")
    others = play.others_on(square)
    if others and play.setup.swap:
        play.ask("swap", [colour for colour in COLOURS if colour in others], _swap)
        return
    if others:
        play.tell(events.SharedSquare, "T2", play.mover, others)
    _pick_up(play)


def _swap(play: Play, other: Colour) -> None:
    """T2: the two exchange their whole stacks, empty or not."""
    stacks, mine, theirs = play.now.stacks, play.mover.seat, other.seat
    play.change(stacks=put(put(stacks, mine, stacks[theirs]), theirs, stacks[mine]))
    play.tell(events.Swapped, "T2", play.mover, other)
    _pick_up(play)


def _pick_up(play: Play) -> None:
    """T3: after any swap, pick up all that lies on the square."""
    square = play.now.at[play.mover.seat]
    assert square is not None
    _take_pile(play, play.mover, square, "T3")
    _pick_symbol(play)


def _take_pile(play: Play, colour: Colour, square: int, rule: str) -> None:
    """T3, R1: lying apples go onto the stack in the order in which they were dropped."""
    now = play.now
    if pile := now.ground[square]:
        stacks = put(now.stacks, colour.seat, now.stacks[colour.seat] + pile)
        play.change(stacks=stacks, ground=put(now.ground, square, ()))
        play.tell(events.PickedUp, rule, colour, pile)


def _pick_symbol(play: Play) -> None:
    """S5: the action is the symbol on both sticks. With the wand, the thrower picks any."""
    if play.throw.actions:
        play.ask("symbol", play.throw.actions, _act)
    else:
        play.tell(events.HadNoEffect, "S5", play.mover, None)
        _end(play)


def _act(play: Play, symbol: Symbol) -> None:
    """S5: the action that was thrown or picked is played."""
    if len(play.throw.actions) > 1:
        play.tell(events.PickedSymbol, "S5", play.mover, symbol)
    _ACTIONS[symbol](play)


def _lightning(play: Play) -> None:
    """T5: all on the meadow run into their burrows, and each stores its highest own apple.

    All but the thrower first drop their top apple.
    """
    outside = [c for c in play.setup.rounds[play.mover.seat] if play.now.at[c.seat] is not None]
    if not outside:
        play.tell(events.HadNoEffect, "T5", play.mover, LIGHTNING)
    for colour in outside:
        now, seat = play.now, colour.seat
        square, stack = now.at[seat], now.stacks[seat]
        assert square is not None
        if stack and colour is not play.mover:
            apple, stack = stack[-1], stack[:-1]
            ground = put(now.ground, square, (*now.ground[square], apple))
            play.change(stacks=put(now.stacks, seat, stack), ground=ground)
            play.tell(events.Dropped, "T5", colour, apple)
        play.change(at=put(now.at, seat, None))
        play.tell(events.RanIntoBurrow, "T5", colour)
        if colour in stack:
            count = stack.count(colour) if play.setup.is_on("deposit") else 1
            for _apple in range(count):
                stack = without_last(stack, colour)
            play.change(stacks=put(now.stacks, seat, stack), stored=add(now.stored, colour, count))
            play.tell(events.Stored, "T5", colour, colour, count)
    _end(play)


def _fiff(play: Play) -> None:
    """T6: give the top apple to the marmot of its colour. One in its burrow stores it at once."""
    now, mover = play.now, play.mover
    stack = now.stacks[mover.seat]
    if not stack or stack[-1] is mover:
        play.tell(events.HadNoEffect, "T6", mover, FIFF)
    else:
        apple, stacks = stack[-1], put(now.stacks, mover.seat, stack[:-1])
        if now.at[apple.seat] is None:  # in its burrow, or sick
            play.change(stacks=stacks, stored=add(now.stored, apple, 1))
            play.tell(events.Stored, "T6", mover, apple, 1)
        else:
            play.change(stacks=put(stacks, apple.seat, (*stacks[apple.seat], apple)))
            play.tell(events.Gave, "T6", mover, apple)
    _end(play)


def _apple(play: Play) -> None:
    """T7: the thrower may move its top apple to any lower place in its stack."""
    height = len(play.now.stacks[play.mover.seat])
    if height < 2:
        play.tell(events.HadNoEffect, "T7", play.mover, APPLE)
        _end(play)
    else:
        play.ask("slot", range(height), _reorder)


def _reorder(play: Play, slot: int) -> None:
    """T7: the top apple goes to this place, counted from 0 at the bottom."""
    stacks, seat = play.now.stacks, play.mover.seat
    *rest, apple = stacks[seat]
    play.change(stacks=put(stacks, seat, (*rest[:slot], apple, *rest[slot:])))
    play.tell(events.Reordered, "T7", play.mover, apple, slot)
    _end(play)


def _claw(play: Play) -> None:
    """T8: the thrower must take another's top apple or any lying apple, if there is one."""
    now, shelter = play.now, play.setup.shelter
    targets: list[Colour | tuple[int, Colour]] = [
        colour
        for colour in COLOURS
        if colour is not play.mover
        and now.stacks[colour.seat]
        and not (shelter and now.at[colour.seat] is None)
    ]
    for square, pile in enumerate(now.ground):
        if pile:
            targets += [(square, colour) for colour in COLOURS if colour in pile]
    if targets:
        play.ask("claw", targets, _grab)
    else:
        play.tell(events.HadNoEffect, "T8", play.mover, CLAW)
        _end(play)


def _grab(play: Play, target: Colour | tuple[int, Colour]) -> None:
    """T8: the apple goes on top of the thrower's stack. Of like apples on a square, the newest."""
    stacks, ground, seat = play.now.stacks, play.now.ground, play.mover.seat
    source: Colour | int
    if isinstance(target, tuple):
        source, apple = target
        ground = put(ground, source, without_last(ground[source], apple))
    else:
        source, apple = target, stacks[target.seat][-1]
        stacks = put(stacks, target.seat, stacks[target.seat][:-1])
    play.change(stacks=put(stacks, seat, (*stacks[seat], apple)), ground=ground)
    play.tell(events.Clawed, "T8", play.mover, apple, source)
    _end(play)


_ACTIONS = {LIGHTNING: _lightning, FIFF: _fiff, APPLE: _apple, CLAW: _claw}


def _end(play: Play) -> None:
    """T9: a marmot with all apples stored starts the race, or wins at once if it carries nothing.

    R1: before the race, each marmot picks up what lies on its two exits.
    """
    now, setup = play.now, play.setup
    full = [c for c in setup.rounds[play.mover.seat] if now.has_all(c)]
    if not full:
        play.end_throw()
    elif setup.clean_win and (clean := [c for c in full if not now.stacks[c.seat]]):
        play.win(clean[0], "T9")
    else:
        play.tell(events.Triggered, "T9", full[0])
        for colour in setup.rounds[full[0].seat]:
            for square in setup.edition.board.exits[colour.seat]:
                _take_pile(play, colour, square, "R1")
        race.line_up(play, trigger=full[0])
