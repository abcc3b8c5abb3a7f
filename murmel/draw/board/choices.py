"""The open choices on the board: where each is tapped, what it will do, and a review's marks."""

import cmath
from collections.abc import Sequence
from typing import NamedTuple

from murmel.draw.board import layout
from murmel.draw.board.layout import Piece
from murmel.draw.board.pictograms import gains, pictogram, sign
from murmel.draw.board.plan import BOARD, HEIGHT, MIDDLE, SIDE, WIDTH, Spot, plan_of
from murmel.draw.board.scenery import footprints, lettered, path, use
from murmel.draw.board.svg import fitted, placed, points, tag
from murmel.draw.palette import CARD, INK, LIT, PAPER
from murmel.game import events
from murmel.game.names import Colour
from murmel.game.play import Choice
from murmel.game.state import State

RING = "#c2148c"
OVER_THE_STICKS = Spot(SIDE, 100, 0.86)
CARD_RADIUS, CARD_PLACES = 54, [(-56, -56), (56, -56), (-56, 56), (56, 56)]
MOST_WAYS = 4  # more footprints than these would cover the meadow
LABEL_SIZE, LABEL_HEIGHT = 25, 40
RINGED = 20  # hiding a ring is as bad as hiding so many apples


class Mark(NamedTuple):
    """A review's word on an open choice: the one that was made, or a better one."""

    choice: Choice
    is_better: bool
    label: str


class Target(NamedTuple):
    """Where a choice is tapped, and the pictures of what it will do."""

    x: float
    y: float
    radius: float
    under: str = ""  # its ring
    over: str = ""
    way: str = ""  # it may cross other choices, and so cannot be tapped


class Layers(NamedTuple):
    ways: str = ""  # under the pieces
    rings: str = ""
    labels: str = ""  # on top of all


def choice_layers(state: State, marks: Sequence[Mark] = ()) -> Layers:
    """Every open choice, to be tapped. With marks, only those, each with its label."""
    pieces = layout.pieces(state.position)
    shown = [mark.choice for mark in marks] or state.choices()
    targets = [_target(state, choice, pieces) for choice in shown]
    is_tangled = len(shown) > MOST_WAYS and shown[0].kind == "move"
    ways = "" if is_tangled else "".join(target.way for target in targets)
    if marks:
        return Layers(ways, "".join(map(_marked, marks, targets)), _labels(marks, targets, pieces))
    rings = (
        tag("g", _ringed(t, PAPER, RING, "9 10"), data_choice=n) for n, t in enumerate(targets)
    )
    return Layers(ways, "".join(rings))


def _target(state: State, choice: Choice, pieces: Sequence[Piece]) -> Target:
    def piece(kind: str, area: str | None, colour: Colour | None = None, n: int = -1) -> Target:
        found = [p for p in pieces if p.kind == kind and area in (None, p.area)]
        chosen = [p for p in found if colour in (None, p.colour)][n]
        return Target(chosen.x, chosen.y, chosen.size * 0.58)

    own_stack = f"stack-{state.turn}"
    match choice:
        case ("move", square):
            return _square(state, choice, square)
        case ("swap", colour):
            height = len(state.stacks[colour])
            x, y = layout.stack_point(state.position, colour, max(height - 1, 0))
            over_the_stack = _badges([sign("swap")], x, y - 42 if height else y, 30)
            return piece("marmot", None, colour)._replace(over=over_the_stack)
        case ("slot", slot):
            top, place = piece("apple", own_stack), piece("apple", own_stack, n=slot)
            if place == top:
                return _topped(top, sign("tick"))
            left = top.x - top.radius - 14
            start, bend = complex(left, max(top.y, place.y - 50)), complex(left, place.y)
            return place._replace(over=_arrow(start, bend, bend + 14))
        case ("claw", (square, colour)):
            return _topped(piece("apple", f"ground-{square}", colour), use("claw"))
        case ("claw", colour):
            return _topped(piece("apple", f"stack-{colour}"), use("claw"))
        case ("apple", run):
            return _rolling(state, choice, piece("apple", f"run-{run}", state.turn))
    return _card(state, choice)


def _square(state: State, choice: Choice, square: int) -> Target:
    """The way there, a ghost of the marmot, and what it gets."""
    plan, after = plan_of(state.edition.board), state.choose(choice)
    moved = next(event for event in after.events if isinstance(event, events.Moved))
    floor = plan.floor(("meadow", square))
    ghost = placed(lettered("marmot", state.turn), floor.x, floor.y, 70 * floor.scale, opacity=0.5)
    x, y = plan.centre(("meadow", square))
    return Target(
        x,
        y,
        plan.radius + (3 if plan.is_usual else -2),
        under="" if square in state.position.at else ghost,
        over=_badges(gains(after), x, y + 0.8 * plan.radius, max(22, 0.6 * plan.radius)),
        way=footprints(layout.whole(layout.walk(state.edition, moved)), state.turn),
    )


def _rolling(state: State, choice: Choice, apple: Target) -> Target:
    """An arrow to where the apple stops, and one for each push. A ghost lies on the last place."""
    edition, way, ghost = state.edition, "", ""
    for event in state.choose(choice).events:
        if isinstance(event, events.Rolled | events.Pushed):
            colour, size = event.colour, 44
            run = event.end if isinstance(event, events.Rolled) else event.start + 1
            start, end = (layout.track_point(edition, colour, n) for n in (event.start, run))
            if run == edition.lap:
                end, size = layout.store_point(edition, colour, state.stored[colour]), 30
            way += _hop(complex(*start), complex(*end))
            ghost = placed(lettered("apple", colour), *end, size, opacity=0.45)
    return apple._replace(under=ghost, way=way)


def _hop(start: complex, end: complex) -> str:
    middle = (start + end) / 2
    bend = middle + cmath.rect(85, cmath.phase(complex(*MIDDLE) - middle))
    start, end = (at + cmath.rect(24, cmath.phase(bend - at)) for at in (start, end))
    return _arrow(start, bend, end)


def _card(state: State, choice: Choice) -> Target:
    """What is no place on the board lies on the bare tree, or else over the sticks."""
    plan = plan_of(state.edition.board)
    is_tree_free = choice.kind == "symbol" and not plan.is_tree_aside
    tray = plan.tree if is_tree_free else OVER_THE_STICKS
    x, y = tray.point(*CARD_PLACES[state.choices().index(choice)])
    first, *effect = pictogram(state, choice)
    card = tag("circle", r=CARD_RADIUS, fill=PAPER) + placed(first, 0, -21 if effect else 0, 48)
    for n, picture in enumerate(effect):
        card += placed(picture, 42 * (n - (len(effect) - 1) / 2), 22, 32)
    if len(effect) == 2 and sign("down") not in effect:
        card += placed(sign("to"), 0, 22, 15)
    cloth = "" if is_tree_free else tag("rect", x=BOARD + 2, y=6, width=222, height=190, fill=CARD)
    return Target(x, y, CARD_RADIUS * tray.scale, placed(card, x, y, 100 * tray.scale), way=cloth)


def _badges(pictures: Sequence[str], x: float, y: float, size: float = 24) -> str:
    disc = tag("circle", r=64, fill=PAPER, stroke=RING, stroke_width=9)
    return "".join(
        placed(disc + picture, x + 1.45 * size * (n - (len(pictures) - 1) / 2), y, size)
        for n, picture in enumerate(pictures)
    )


def _topped(target: Target, picture: str) -> Target:
    return target._replace(over=_badges([picture], target.x, target.y - target.radius - 10))


def _arrow(start: complex, bend: complex, end: complex) -> str:
    def at(*corners: complex) -> str:
        return points((corner.real, corner.imag) for corner in corners)

    back = cmath.rect(1, cmath.phase(bend - end))
    barbs = at(end + back * (11 + 8j), end, end + back * (11 - 8j))
    line = f"M {at(start)} Q {at(bend, end)} M {barbs}"
    return tag("path", d=line, fill="none", stroke=RING, stroke_width=5)


def _ringed(target: Target, edge: str, colour: str, dashes: str | None = None) -> str:
    def circle(**look: object) -> str:
        return tag("circle", cx=target.x, cy=target.y, r=target.radius, **look)

    width = min(6, target.radius / 5)  # thinner round a small piece, which must still show
    ring = circle(fill="transparent", stroke=edge, stroke_width=width + 4)
    ring += circle(fill="none", stroke=colour, stroke_width=width, stroke_dasharray=dashes)
    return target.under + ring + target.over


# A review's marks: a whole golden ring and a star for the better choice, a broken dark one else


def _marked(mark: Mark, target: Target) -> str:
    if mark.is_better:
        return tag("g", _ringed(target, INK, LIT), data_mark="better")
    return tag("g", _ringed(target, PAPER, INK, "9 10"), data_mark="made")


class Box(NamedTuple):
    """Something that a label should not hide."""

    middle: complex
    half: complex  # of its width and its height
    weight: int

    def meets(self, middle: complex, half: complex = 0) -> bool:
        apart, room = middle - self.middle, half + self.half
        return abs(apart.real) < room.real and abs(apart.imag) < room.imag


def _labels(marks: Sequence[Mark], targets: Sequence[Target], pieces: Sequence[Piece]) -> str:
    weights = {"apple": 1, "marmot": 4}
    taken = [Box(complex(p.x, p.y), p.size * (0.5 + 0.5j), weights[p.kind]) for p in pieces]
    taken += [Box(complex(t.x, t.y), (t.radius + 14) * (1 + 1j), RINGED) for t in targets]
    # The marmots under the stacks tell whose apples those are.
    taken.append(Box(complex(SIDE, layout.STACK_FOOT), complex(WIDTH - SIDE, 26), 4))
    labels = []
    for mark, target in zip(marks, targets, strict=True):
        star = 32 if mark.is_better else 0
        room = min(0.55 * LABEL_SIZE * len(mark.label), 340)
        half, middle = complex(room + star + 28, LABEL_HEIGHT) / 2, complex(target.x, target.y)
        at = _free_place(middle, half, taken)
        taken.append(Box(at, half + 4j, 5 * RINGED))
        rim = middle + cmath.rect(target.radius, cmath.phase(at - middle)) - at
        box = {"x": -half.real, "y": -half.imag, "width": 2 * half.real, "height": LABEL_HEIGHT}
        look = {"fill": LIT if mark.is_better else PAPER, "stroke": INK, "stroke_width": 3}
        parts = [
            path([(0, 0), (rim.real, rim.imag)], INK, 4),
            tag("rect", **box, rx=half.imag, **look),
            placed(sign("star"), 24 - half.real, 0, 30) if star else "",
            fitted(mark.label, star / 2, 0, LABEL_SIZE, room, font_weight="bold"),
        ]
        labels.append(placed("".join(parts), at.real, at.imag, 100))
    return "".join(labels)


def _free_place(ring: complex, half: complex, taken: Sequence[Box]) -> complex:
    """Near its ring, where a label hides least, and its line crosses no other ring or label."""
    others = [box for box in taken if box.weight >= RINGED and box.middle != ring]

    def cost(at: complex) -> float:
        line = [ring + (at - ring) * n / 6 for n in range(2, 6)]
        crossed = sum(box.meets(point) for box in others for point in line)
        hidden = sum(box.weight for box in taken if box.meets(at, half))
        return hidden + 3 * crossed + abs(at - ring) / 80

    left, right = half.real + 4, WIDTH - half.real - 4
    across = sorted({min(max(ring.real + x, left), right) for x in range(-240, 241, 30)})
    down = [ring.imag + y for y in range(-180, 181, 15) if 24 < ring.imag + y < HEIGHT - 44]
    return min((complex(x, y) for x in across for y in down), key=cost)
