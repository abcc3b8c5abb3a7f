"""One game from left to right, as SVG: where the apples are, and who is likely to win."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from murmel.draw.board.svg import picture, points, tag, text
from murmel.draw.palette import FILL, GREY, INK, PALE, PAPER
from murmel.draw.words import word
from murmel.game.names import ROLL, Colour
from murmel.game.position import Position
from murmel.text import N_, _, guarded_percent, language, number

WIDTH, HEIGHT = 940, 226
LEFT, RIGHT, TOP, BOTTOM = 72, 740, 50, 178
_BANDS = {  # from the bottom up: label, colour, and a pattern for those who cannot tell colours
    "stored": (N_("Stored"), "#5b7fb8", ""),
    "lying": (N_("Lying"), "#e58f8f", "M 0 0 L 8 8 M 8 0 L 0 8"),
    "carried": (N_("Carried"), "#f6cd84", "M 0 8 L 8 0"),
    "rolling": (N_("On the track"), "#f6cd84", "M 0 8 L 8 0"),
    "tree": (N_("On the tree"), "#a8d98f", "M 4 4 h 1"),
}
_DASHES = {"red": None, "yellow": "10 6", "green": "2 6", "blue": "12 6 2 6"}


def apple_counts(position: Position) -> dict[str, int]:
    if position.scene is ROLL:
        loose = {"rolling": sum(map(len, position.rolling))}
    else:
        loose = {"lying": sum(map(len, position.ground)), "carried": sum(map(len, position.stacks))}
    return {"stored": sum(position.stored), **loose, "tree": sum(position.tree)}


def timeline_svg(positions: Sequence[Position]) -> str:
    """`positions` are the start, and the position after each throw so far."""
    counts = [apple_counts(position) for position in positions]
    total, span = sum(counts[0].values()), _span(len(positions) - 1)
    parts, below, legend = [], [0] * len(counts), []
    for n, band in enumerate(counts[0]):
        label, colour, marks = _BANDS[band]
        above = [low + count[band] for low, count in zip(below, counts, strict=True)]
        outline = [*enumerate(above), *reversed([*enumerate(below)])]
        corners = points((_x(throw, span), _y(apples / total)) for throw, apples in outline)
        tile = tag("rect", width=8, height=8, fill=colour)
        tile += tag("path", d=marks, stroke=GREY) if marks else ""
        name, y = f"murmel-band-{band}", BOTTOM - 16 - 32 * n
        look = {"fill": f"url(#{name})", "stroke": INK, "stroke_width": 0.8}
        legend.append(_("{label}: {value}", label=_(label), value=counts[-1][band]))
        parts += [
            tag("pattern", tile, id=name, width=8, height=8, patternUnits="userSpaceOnUse"),
            tag("polygon", points=corners, **look),
            tag("rect", x=RIGHT + 22, y=y - 11, width=22, height=22, **look),
            text(legend[-1], RIGHT + 52, y, 16, text_anchor="start"),
        ]
        below = above
    each = positions[0].setup.edition.apples
    ticks = tuple((apples / total, str(apples)) for apples in range(0, total + 1, each))
    frame = _axes(_("Where the apples are"), _("Apples"), ticks, span, language())
    content = frame + "".join(parts) + _phase_marks(positions, span)
    return picture(content, WIDTH, HEIGHT, _("Where the apples are"), ". ".join(legend))


def chances_svg(chances: Mapping[int, Mapping[Colour, float]], throws: int) -> str:
    """`chances` are each marmot's chance to win, after some of the throws so far."""
    span, known = _span(throws), sorted(chances)
    parts, legend = [], []
    for n, colour in enumerate(chances[known[-1]]):
        line = [(_x(throw, span), _y(chances[throw][colour])) for throw in known]
        shade = "#b38600" if colour == "yellow" else FILL[colour]  # a yellow line is too faint
        look = {"stroke": shade, "stroke_width": 3, "stroke_dasharray": _DASHES[colour]}
        now, y = guarded_percent(chances[known[-1]][colour]), TOP + 16 + 32 * n
        legend.append(_("{label}: {value}", label=word(colour), value=now))
        parts += [
            tag("polyline", points=points(line), fill="none", **look),
            tag("circle", cx=line[-1][0], cy=line[-1][1], r=4, fill=shade),
            tag("path", d=f"M {RIGHT + 20} {y} h 38", **look),
            text(legend[-1], RIGHT + 66, y, 16, text_anchor="start"),
        ]
    ticks = tuple((share, guarded_percent(share)) for share in (0, 0.5, 1))
    frame = _axes(_("Chances to win"), _("Chance"), ticks, span, language())
    return picture(frame + "".join(parts), WIDTH, HEIGHT, _("Chances to win"), ". ".join(legend))


def _span(throws: int) -> int:
    """The axis grows in jumps, so that it stands still for most of a game."""
    return 50 * max(2, math.ceil(throws / 50))


def _x(throw: int, span: int) -> float:
    return LEFT + (RIGHT - LEFT) * throw / span


def _y(share: float) -> float:
    return BOTTOM - (BOTTOM - TOP) * share


@lru_cache(maxsize=16)
def _axes(
    title: str, upward: str, ticks: tuple[tuple[float, str], ...], span: int, _language: str
) -> str:
    turned = f"rotate(-90 14 {_y(0.5)})"
    parts = [
        tag("rect", width=WIDTH, height=HEIGHT, rx=10, fill=PAPER),
        text(title, LEFT, 14, 17, text_anchor="start", font_weight="bold"),
        text(upward, 14, _y(0.5), 15, transform=turned),
        text(_("Throws"), (LEFT + RIGHT) / 2, BOTTOM + 35, 15),
    ]
    for share, label in ticks:
        parts.append(tag("path", d=f"M {LEFT} {_y(share):.1f} H {RIGHT}", stroke=PALE))
        parts.append(text(label, LEFT - 6, _y(share), 14, text_anchor="end"))
    for throw in range(0, span + 1, span // 10):
        parts.append(text(number(throw), _x(throw, span), BOTTOM + 14, 14))
    return "".join(parts)


def _phase_marks(positions: Sequence[Position], span: int) -> str:
    changes = [n for n, (a, b) in enumerate(pairwise(positions), 1) if a.phase is not b.phase]
    parts = [
        tag("path", d=f"M {_x(n, span):.1f} {TOP - 20} V {BOTTOM}", stroke=INK, stroke_width=2.5)
        for n in changes
    ]
    free = 0.0  # a short phase's name moves right, rather than cover the one before
    for start in [0, *changes]:
        name, x = word(positions[start].phase), max(free, _x(start, span) + 5)
        parts.append(
            text(
                name,
                x,
                TOP - 12,
                15,
                text_anchor="start",
                paint_order="stroke",
                stroke=PAPER,
                stroke_width=5,
            )
        )
        free = x + 8.5 * len(name) + 8
    return "".join(parts)
