"""The parts of the board that never move, for screen and paper: track, meadow, burrows, tree."""

import cmath
import math
from collections.abc import Sequence
from functools import lru_cache

from murmel.draw.board import art
from murmel.draw.board.art import EARTH, HOLE
from murmel.draw.board.layout import centre, store_point
from murmel.draw.board.plan import BOARD, GridPlan, Plan, Spot, plan_of
from murmel.draw.board.svg import Point, placed, points, shapes, tag, text
from murmel.draw.palette import FILL, INK, ON_FILL
from murmel.draw.words import letter
from murmel.game.edition import Edition
from murmel.game.names import COLOURS, SYMBOLS, Colour

GRASS, SAND, CROWN = "#bfe3a0", "#f3e2b8", "#e2f3c4"
TINT = {"red": "#fbd9d5", "yellow": "#fff3b8", "green": "#d8f3df", "blue": "#d6e5fb"}


def use(name: str) -> str:
    """One of the pictures of `definitions`."""
    return tag("use", href=f"#murmel-{name}")


def lettered(kind: str, colour: Colour) -> str:
    """A marmot, apple or flower with its colour's letter."""
    y, size = {"marmot": (23, 38), "apple": (9, 58), "flower": (0, 44)}[kind]
    sign = letter(colour)
    fill = INK if kind == "flower" else ON_FILL[colour]
    return use(f"{kind}-{colour}") + text(
        sign, 0, y, size * (1 if len(sign) == 1 else 0.82), fill, font_weight="bold"
    )


@lru_cache(maxsize=8)
def scenery(edition: Edition, _language: str) -> str:
    """All that lies under the pieces on screen. Each language has its own letters in the cache."""
    ground = tag("rect", width=BOARD, height=BOARD, rx=22, fill=GRASS)
    burrows = "".join(burrow(edition, colour) + _store(edition, colour) for colour in COLOURS)
    plan = plan_of(edition.board)
    parts = [definitions(), ground, track(edition), _paths(plan), squares(edition), burrows]
    return "".join(parts) + ("" if plan.is_tree_aside else tree(plan.tree))


def definitions() -> str:
    """The symbols, marmots, apples and flowers, once for the whole picture."""
    pictures = {str(name): art.symbol(name) for name in SYMBOLS}
    for draw in (art.marmot, art.apple, art.flower):
        pictures |= {f"{draw.__name__}-{colour}": draw(colour) for colour in COLOURS}
    groups = (tag("g", shapes(picture), id=f"murmel-{name}") for name, picture in pictures.items())
    return tag("defs", "".join(groups))


def track(edition: Edition, largest: float = 22) -> str:
    places = [centre(edition, ("track", square)) for square in range(edition.lap)]
    sand = tag("polygon", points=points(places), fill="none", stroke=SAND, stroke_width=50)
    return sand + stones(places, edition.board.owners, True, largest)


def stones(
    squares: Sequence[Point], owners: Sequence[Colour | None], is_ring: bool, largest: float
) -> str:
    """Squares of the track at these points, with arrows between them where there is room."""
    gap = math.dist(squares[0], squares[1])
    radius, parts = min(largest, 0.44 * gap), []
    for n, (x, y) in enumerate(squares, 1):
        parts.append(tag("circle", cx=x, cy=y, r=radius, fill="#fffdf6", stroke="#8a7650"))
        if gap > 60 and (is_ring or n < len(squares)):
            parts.append(arrow((x, y), squares[n % len(squares)]))
    for (x, y), owner in zip(squares, owners, strict=True):
        if owner:
            look = {"fill": TINT[owner], "stroke": FILL[owner], "stroke_width": 5}
            place = {
                "x": x - largest,
                "y": y - largest,
                "width": 2 * largest,
                "height": 2 * largest,
            }
            parts.append(tag("rect", **place, rx=9, **look))
            parts.append(text(letter(owner), x, y, 22, font_weight="bold"))
    return "".join(parts)


def arrow(start: Point, end: Point, fill: str = "#b59f70") -> str:
    """An arrowhead halfway between two points."""
    (x, y), (to_x, to_y) = start, end
    angle = math.degrees(math.atan2(to_y - y, to_x - x))
    turn = f"translate({(x + to_x) / 2:.0f} {(y + to_y) / 2:.0f}) rotate({angle:.0f})"
    return tag("path", d="M -5 -7 L 6 0 L -5 7 Z", fill=fill, transform=turn)


def _paths(plan: Plan) -> str:
    """With dark edges, one path bridges another where they cross. A burrow's have its colour."""
    if plan.is_usual:
        return "".join(path(route, SAND, 18) for route in plan.paths.values())
    width = min(10, 130 / (len(plan.paths) - 4) + 1)
    return "".join(
        trail(route, Colour(str(start)), plan.radius)
        if kind == "burrow" and isinstance(plan, GridPlan)
        else path(route, "#6b5430", 1.2 * width + 1.5)
        + path(route, FILL.get(str(start), SAND), width)
        for ((kind, start), _end), route in plan.paths.items()
    )


def trail(route: Sequence[Point], colour: Colour, radius: float) -> str:
    """A burrow's way to a square of a grid. It is thin and ends in an arrow, unlike any path."""
    before, end = complex(*route[-2]), complex(*route[-1])
    back = cmath.rect(1, cmath.phase(before - end))
    head = [end + back * (radius + corner) for corner in (1, 17 + 10j, 17 - 10j)]
    look = {"fill": FILL[colour], "stroke": INK, "stroke_width": 1.5}
    arrowhead = tag("polygon", points=points((at.real, at.imag) for at in head), **look)
    return path(route, INK, 5) + path(route, FILL[colour], 3.5) + arrowhead


def path(route: Sequence[Point], colour: str, width: float, dashes: str | None = None) -> str:
    look = {"stroke": colour, "stroke_width": width, "stroke_dasharray": dashes}
    return tag("polyline", points=points(route), fill="none", **look)


def footprints(route: Sequence[Point], colour: Colour) -> str:
    return path(route, INK, 11, "0.1 15") + path(route, FILL[colour], 8, "0.1 15")


def squares(edition: Edition, largest: float = math.inf) -> str:
    parts, radius = [], min(largest, plan_of(edition.board).radius)
    for square, flower in enumerate(edition.board.flowers):
        x, y = centre(edition, ("meadow", square))
        look = {"fill": TINT[flower], "stroke": FILL[flower], "stroke_width": 4}
        parts.append(tag("circle", cx=x, cy=y, r=radius, **look))
    return "".join(parts)


@lru_cache(maxsize=8)
def signs(edition: Edition, _language: str) -> str:
    """Each meadow square's flower and number. They go on top, where no ring can hide them."""
    parts = []
    for square, colour in enumerate(edition.board.flowers):
        number, flower = plan_of(edition.board).signs(square)
        x, y, size = number.x, number.y, number.scale * (22 if square < 10 else 19)
        look = {"fill": "#fff", "stroke": INK, "stroke_width": 1.5}
        parts += [
            placed(lettered("flower", colour), flower.x, flower.y, 44 * flower.scale),
            tag("circle", cx=x, cy=y, r=15 * number.scale, **look),
            text(str(square), x, y, size, font_weight="bold"),
        ]
    return tag("g", "".join(parts), pointer_events="none")


def burrow(edition: Edition, colour: Colour) -> str:
    return _at(shapes(art.burrow(colour)), plan_of(edition.board).spots["burrow", colour])


def _store(edition: Edition, colour: Colour) -> str:
    spot = plan_of(edition.board).spots["burrow", colour]
    look = {"fill": TINT[colour], "stroke": FILL[colour], "stroke_width": 3}
    shelf = _at(tag("rect", x=-56, y=23, width=112, height=32, rx=9, **look), spot)
    places = (store_point(edition, colour, n) for n in range(edition.apples))
    dent = {"r": 9 * spot.scale, "fill": "#fff", "stroke": "#999"}
    return shelf + "".join(tag("circle", cx=x, cy=y, **dent) for x, y in places)


def tree(spot: Spot) -> str:
    trunk = art.Shape("M -11 50 C -9 90 -9 104 -16 116 L 16 116 C 9 104 9 90 11 50 Z", EARTH, HOLE)
    angles = [math.radians(36 * n + 18) for n in range(10)]
    tufts = [art.oval(72 * math.sin(a), -14 + 64 * math.cos(a), 33) for a in angles]
    edge = [art.Shape(tuft, art.LEAF, "#2f6b28", 8) for tuft in tufts]
    leaves = [art.Shape(tuft, CROWN, "none") for tuft in [*tufts, art.oval(0, -14, 70)]]
    return _at(shapes([trunk, *edge, *leaves]), spot)


def _at(content: str, spot: Spot) -> str:
    return placed(content, spot.x, spot.y, 100 * spot.scale)
