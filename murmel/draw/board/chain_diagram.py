"""A chain as SVG: circles for states, arrows for steps, and the probability that flows on them.

Points are complex numbers, with y downward.
"""

import cmath
import math
from typing import Any

from murmel.chance.chains.chain import Chain
from murmel.chance.chains.examples import BURROW, BoardChain, Lap, MeadowWalk
from murmel.draw.board.svg import fitted, picture, points, shortened, tag, text
from murmel.draw.palette import EXACT, FILL, GREY, INK, ON_FILL, PAPER, SEEN
from murmel.draw.tables.chains import Chances, chance_text, in_order, share_text, state_name
from murmel.draw.words import edition_note, letter
from murmel.game.names import Colour
from murmel.text import _, listing

WIDTH = 480
MOST_LABELS = 16  # with more arrows, their numbers would hide each other


def chain_svg(chain: Chain, chances: Chances | None = None) -> str:
    """The diagram. With `chances`, arrows are as wide as what they carry in the next step."""
    places, radius = _places(chain)
    arrows = [
        (state, chain.states[to], chance)
        for state, row in zip(chain.states, chain._rows, strict=True)
        for to, chance in row.items()
    ]
    inward = isinstance(chain, Lap)
    curves = {(s, to): _curve(places[s], places[to], radius, inward) for s, to, _p in arrows}
    # The picture is as high as its circles and loops need.
    heights = [place.imag + side * (radius + 12) for place in places.values() for side in (-1, 1)]
    heights += [1.06 * p.imag for (s, to), curve in curves.items() if s == to for p in curve]
    middle, height = complex(WIDTH / 2, -min(heights)), round(max(heights) - min(heights))
    labelled = len(arrows) <= MOST_LABELS
    flows = [float(p * (1 if chances is None else chances.get(s, 0))) for s, _to, p in arrows]
    # A few arrows keep one scale from step to step. Many would be hairlines on that scale.
    full = 1.0 if labelled else max(*flows, 0.06)
    lines, labels = [], []
    for flow, (state, to, chance) in sorted(zip(flows, arrows, strict=True), key=lambda a: a[0]):
        share = flow / full
        if labelled or share > 0.01:
            curve = curves[state, to]
            colour = EXACT if chances is not None and flow else GREY
            width = 1.5 + 8 * share if labelled else 0.8 + (3.5 if chances else 1.2) * share
            lines.append(_arrow(curve, width, colour, 1 if labelled else 0.15 + 0.6 * share))
            if labelled:
                labels.append(_label(chance_text(chance), curve))
    most = max(chances.values()) if chances else 1
    circles = [
        _circle(chain, state, places[state], radius, not row, chances, most)
        for state, row in zip(chain.states, chain._rows, strict=True)
    ]
    shift = f"translate({middle.real:.1f} {middle.imag:.1f})"
    content = tag("g", "".join(lines + circles + labels), transform=shift)
    if isinstance(chain, BoardChain) and (note := edition_note(chain._edition)):
        height += 20
        content += fitted(note, WIDTH / 2, height - 13, 13, WIDTH - 20)
    paper = tag("rect", width=WIDTH, height=height, rx=10, fill=PAPER)
    described = listing(
        f"{state_name(chain, state)} → {state_name(chain, to)} ({chance_text(chance)})"
        for state, to, chance in arrows
    )
    return picture(
        paper + content, WIDTH, height, _("Diagram of the chain"), described if labelled else ""
    )


def _places(chain: Chain) -> tuple[dict[Any, complex], float]:
    """Each state's centre, around 0, and the circles' radius."""
    if not isinstance(chain, BoardChain):
        count = len(chain.states)
        ring = {1: 0, 2: 105, 3: 125}.get(count, 150 if count < 13 else 195)
        first = math.pi if count == 2 else -math.pi / 2
        angles = {s: first + n * math.tau / count for n, s in enumerate(in_order(chain))}
        radius = 44 if count < 5 else min(36, 1.9 * ring / count + (3 if count > 12 else -2))
        return {state: cmath.rect(ring, angle) for state, angle in angles.items()}, radius

    board, lap, marmot = chain._edition.board, chain._edition.lap, chain._marmot

    def on_board(*node: Any) -> complex:
        return complex(*board.graph.nodes[node]["pos"]).conjugate()

    if isinstance(chain, MeadowWalk):
        places = {s: 265 * on_board("meadow", s) for s in chain.states if s != BURROW}
        return places | {BURROW: 265 * on_board("burrow", marmot)}, 32
    route = board.routes[marmot.seat]
    places = {run: 205 * on_board("track", route[run]) for run in chain.states}
    places[lap] *= 0.35  # home is the start's square too, so it is drawn inside the track
    return places, min(27, 640 / lap)


def _curve(start: complex, end: complex, radius: float, inward: bool) -> list[complex]:
    """The four points of a Bézier curve from the edge of one circle to the other's."""
    if start == end:
        out = start / abs(start) if start else 1
        out *= -1 if inward else 1
        turns = [(1.03, -0.4), (2.1, -0.45), (2.1, 0.45), (1.03, 0.4)]
        return [start + out * cmath.rect(far * radius, angle) for far, angle in turns]
    # Bending to one side keeps the arrow there apart from the arrow back.
    close = abs(end - start) < 3.3 * radius
    bulge = 1 if close else 0.45 if inward else 0.2
    bend = (start + end) / 2 + (end - start) * bulge * (1j if inward else -1j)
    start, end = (at + 1.05 * radius * (bend - at) / abs(bend - at) for at in (start, end))
    return [start, start + (bend - start) * 2 / 3, end + (bend - end) * 2 / 3, end]


def _arrow(curve: list[complex], width: float, colour: str, opacity: float) -> str:
    *rest, tip = curve
    head = (tip - rest[-1]) / abs(tip - rest[-1]) * (7 + 1.4 * width)
    start, *others = ((p.real, p.imag) for p in (*rest, tip - 0.8 * head))
    path = f"M{points([start])} C{points(others)}"
    corners = (tip, tip - head * (1 + 0.5j), tip - head * (1 - 0.5j))
    line = tag("path", d=path, fill="none", stroke=colour, stroke_width=width)
    point = tag("polygon", points=points((p.real, p.imag) for p in corners), fill=colour)
    return tag("g", line + point, opacity=opacity)


def _label(words: str, curve: list[complex]) -> str:
    at = (curve[0] + 3 * curve[1] + 3 * curve[2] + curve[3]) / 8
    if abs(curve[0] - curve[3]) < abs(at - curve[0]) * 1.3:  # a loop is too small to lie under it
        at += 9 * (at - (curve[0] + curve[3]) / 2) / abs(at - (curve[0] + curve[3]) / 2)
    width = 9 * len(words) + 6
    box = tag(
        "rect", x=at.real - width / 2, y=at.imag - 10, width=width, height=20, rx=6, fill=PAPER
    )
    return box + text(words, at.real, at.imag, 17)


def _circle(
    chain: Chain,
    state: Any,
    at: complex,
    radius: float,
    final: bool,
    chances: Chances | None,
    most: Any,
) -> str:
    x, y, size = at.real, at.imag, max(9, min(19, 0.56 * radius))
    disc = {"cx": x, "cy": y, "r": radius}
    parts = [tag("circle", **disc, fill=PAPER, stroke=INK, stroke_width=1.5)]
    if final:
        parts.append(tag("circle", **disc | {"r": radius + 4}, fill="none", stroke=INK))
    short = shortened(state_name(chain, state), 14)
    chance = 0 if chances is None else chances.get(state, 0)
    if chance:
        shade = 0.1 + 0.65 * float(chance / most)
        fill, shade = (FILL[state], 0.6 * shade) if isinstance(state, Colour) else (SEEN, shade)
        parts.append(tag("circle", **disc, fill=fill, fill_opacity=shade))
    if chance and radius > 15:
        parts.append(fitted(short, x, y - 0.5 * size, size, 1.6 * radius))
        share = share_text(chance, decimals=1 if radius > 30 else 0)
        parts.append(
            fitted(share, x, y + 0.6 * size, 0.95 * size, 1.65 * radius, font_weight="bold")
        )
    else:
        parts.append(fitted(short, x, y, size, 1.8 * radius))
    if isinstance(chain, MeadowWalk):
        colour = chain._marmot if state == BURROW else chain._edition.flowers[state]
        badge = at + cmath.rect(1.25 * radius, cmath.phase(at) + 1.0)
        parts.append(tag("circle", cx=badge.real, cy=badge.imag, r=9, fill=FILL[colour]))
        parts.append(text(letter(colour), badge.real, badge.imag, 12, ON_FILL[colour]))
    return "".join(parts)
