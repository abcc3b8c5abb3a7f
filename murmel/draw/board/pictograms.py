"""What a choice will do, in a few small pictures, for a child who cannot read yet."""

from collections.abc import Sequence

from murmel.draw.board import art
from murmel.draw.board.scenery import TINT, lettered, use
from murmel.draw.board.svg import placed, shapes, tag, text
from murmel.draw.palette import FILL, INK, PAPER
from murmel.game import events
from murmel.game.names import Colour
from murmel.game.play import Choice
from murmel.game.state import State


def sign(name: str) -> str:
    return shapes(art.sign(name))


def in_a_row(pictures: Sequence[str]) -> str:
    """Pictures side by side, as an SVG for a button. The board on the same page lends its art."""
    row = "".join(placed(picture, 110 * n, 0, 100) for n, picture in enumerate(pictures))
    return tag("svg", row, viewBox=f"-55 -55 {110 * len(pictures)} 110", aria_hidden="true")


def pictogram(state: State, choice: Choice) -> list[str]:
    """First what is chosen, and then what comes of it."""
    position, after = state.position, state.choose(choice)
    edition, stack = state.edition, state.stacks[state.turn]
    match choice:
        case ("move", square):
            return [_disc(square, edition.board.flowers[square]), *gains(after)]
        case ("swap", other):
            return [lettered("marmot", other), sign("swap"), lettered("marmot", state.turn)]
        case ("symbol", symbol):
            return [use(symbol), *_effect(state, after)]
        case ("slot", slot) if slot == len(stack) - 1:
            return [lettered("apple", stack[-1]), sign("tick")]
        case ("slot", slot):
            return [lettered("apple", stack[-1]), sign("down"), _disc(len(stack) - 1 - slot)]
        case ("claw", (square, apple)):
            place = _disc(square, edition.board.flowers[square])
            return [lettered("apple", apple), use("claw"), place]
        case ("claw", other):
            apple = position.stacks[other.seat][-1]
            return [lettered("apple", apple), use("claw"), lettered("marmot", other)]
        case ("apple", run):
            return [lettered("apple", state.turn), _disc(edition.lap - run), home(state.turn)]
    return [sign("sticks" if choice.value else "nothing")]


def gains(after: State) -> list[str]:
    """What the walk that led to this state has brought, up to the throw's action."""
    is_asked_to_swap = any(choice.kind == "swap" for choice in after.choices())
    found = [sign("swap")] if is_asked_to_swap else []
    for event in after.events:
        match event:
            case events.Harvested(apple=apple):
                found.append(lettered("apple", apple))
            case events.Swapped():
                found.append(sign("swap"))
            case events.PickedUp(rule="T3", apples=pile):
                found.append(lettered("apple", pile[-1]))
    return found


def home(colour: Colour) -> str:
    return placed(shapes(art.burrow(colour)), 0, 8, 92)


def _effect(state: State, after: State) -> list[str]:
    """What a symbol does for the thrower: the thing that moves, and where to."""
    mover = state.turn
    for event in after.events:
        match event:
            case events.Stored() if event.colour is mover:
                return [lettered("apple", event.apple), home(event.apple)]
            case events.Gave(apple=apple):
                return [lettered("apple", apple), lettered("marmot", apple)]
            case events.Clawed(apple=apple):
                return [lettered("apple", apple), lettered("marmot", mover)]
            case events.HadNoEffect():
                return [sign("nothing")]
    match after.choices():
        case [("slot", _), *_]:
            return [lettered("apple", state.stacks[mover][-1]), sign("down")]
        case [("claw", _), *_]:
            return [use("apple"), lettered("marmot", mover)]
    return [lettered("marmot", mover), home(mover)]


def _disc(n: int, flower: Colour | None = None) -> str:
    fill, stroke = (TINT[flower], FILL[flower]) if flower else (PAPER, INK)
    disc = tag("circle", r=44, fill=fill, stroke=stroke, stroke_width=6)
    return disc + text(str(n), 0, 0, 56 if n < 100 else 40, font_weight="bold")
