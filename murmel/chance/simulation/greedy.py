"""The greedy strategy, which looks no further than the choice in hand."""

from collections.abc import Sequence
from typing import Any

from murmel.game.names import APPLE, CLAW, FIFF, HARVEST, LIGHTNING, Colour, Symbol
from murmel.game.play import Choice
from murmel.game.state import State
from murmel.game.streams import Stream

OWN_APPLE = 4  # what one's own apple is worth; any other apple costs 1, as it must be got rid of


def greedy(state: State, rng: Stream) -> Choice:
    """Take what looks best right now, and draw lots among equals."""
    choices = state.choices()
    scores = [_SCORE[choice.kind](state, choice.value) for choice in choices]
    return rng.choice([c for c, score in zip(choices, scores, strict=True) if score == max(scores)])


def _worth(apples: Sequence[Colour], me: Colour) -> int:
    return sum(OWN_APPLE if apple is me else -1 for apple in apples)


def _move(state: State, square: int) -> int:
    """In the harvest, my own flower. In the trade, the best stack once I stand there."""
    now, me = state.position, state.turn
    if now.phase is HARVEST:
        return state.edition.board.flowers[square] is me
    there = [c for c in state.setup.marmots if c is not me and now.at[c.seat] == square]
    stack = max(_swap(state, colour) for colour in (there if there and state.setup.swap else [me]))
    return stack + _worth(now.ground[square], me)


def _swap(state: State, other: Colour) -> int:
    """The best stack, by what its apples are worth to me."""
    return _worth(state.position.stacks[other.seat], state.turn)


def _symbol(state: State, symbol: Symbol) -> int:
    """Store an apple; or else fetch one; or else do no harm."""
    now, me = state.position, state.turn
    if symbol is LIGHTNING:
        stack = now.stacks[me.seat]
        # T9: the last apple wins at once if it is the only one, so that is worth waiting for.
        is_last = now.stored[me.seat] == state.edition.apples - 1
        waits = state.setup.clean_win and is_last and len(stack) > 1
        return 4 if me in stack and now.at[me.seat] is not None and not waits else 0
    if symbol is CLAW:
        tops = [
            now.stacks[c.seat][-1:]
            for c in state.setup.marmots
            if c is not me and not (state.setup.shelter and now.at[c.seat] is None)
        ]
        return 3 if any(me in apples for apples in (*tops, *now.ground)) else 1
    return {APPLE: 2, FIFF: 0}[symbol]


def _slot(state: State, slot: int) -> int:
    """My own apple is safest at the bottom. Any other stays on top, to be lost first."""
    return -slot if state.position.stacks[state.turn.seat][-1] is state.turn else slot


def _claw(state: State, target: Any) -> int:
    """My own apple; or else one that a rival could have stored."""
    if isinstance(target, tuple):
        return 2 * (target[1] is state.turn)
    apple = state.position.stacks[target.seat][-1]
    if apple is state.turn:
        return 2
    if apple is not target:
        return 0
    return -1 if target in state.setup.team(state.turn) else 1


def _apple(state: State, run: int) -> int:
    """Store an apple if the pips are exact; or else roll the last one."""
    assert state.last_throw
    return 1 if run + state.last_throw.pips == state.edition.lap else -run


_SCORE: dict[str, Any] = {
    "move": _move,
    "swap": _swap,
    "symbol": _symbol,
    "slot": _slot,
    "claw": _claw,
    "apple": _apple,
    "again": lambda state, again: again,
}
