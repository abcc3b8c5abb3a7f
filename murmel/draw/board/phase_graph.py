"""The phase graph as SVG, with the condition on each arrow."""

import textwrap
from collections.abc import Mapping

import networkx as nx

from murmel.draw.board.svg import fitted, picture, points, tag, text
from murmel.draw.palette import INK, PAPER, PHASE_FILL
from murmel.draw.words import word
from murmel.game.graphs import phase_graph
from murmel.game.names import HARVEST, OVER, RACE, ROLL, TRADE, Phase
from murmel.game.setup import Setup
from murmel.text import N_, _, guarded_percent

WIDTH, BOX, LINE = 940, 128, 42  # the picture's width, a phase's width, the height of the arrows
CONDITIONS = {
    (HARVEST, TRADE): N_("the tree is bare"),
    (TRADE, RACE): N_("someone has four apples stored"),
    (TRADE, OVER): N_("four stored and an empty stack"),
    (RACE, OVER): N_("someone is home with four stored"),
    (ROLL, OVER): N_("someone has four apples stored"),
}


def phase_graph_svg(
    setup: Setup,
    current: Phase | None = None,
    flows: Mapping[tuple[Phase, Phase], float] | None = None,
) -> str:
    """`current` is lit; `flows` gives the share of games that took each arrow."""
    graph = phase_graph(**setup.arguments)
    order = list(nx.topological_sort(graph))
    gap = min(420, (WIDTH - BOX - 16) / (len(order) - 1))
    x = {phase: WIDTH / 2 + gap * (n - (len(order) - 1) / 2) for n, phase in enumerate(order)}
    height = 108 if graph.number_of_edges() >= len(order) else 80

    parts = [tag("rect", width=WIDTH, height=height, rx=10, fill=PAPER)]
    sentences = [_("Now: {phase}.", phase=word(current))] if current else []
    for old, new in graph.edges:
        condition = _(CONDITIONS[old, new])
        share = None if flows is None else flows.get((old, new), 0.0)
        direct = order.index(new) - order.index(old) == 1
        parts.append((_straight if direct else _detour)(x[old], x[new], condition, share))
        amount = "" if share is None else f" ({guarded_percent(share)})"
        sentences.append(f"{word(old)} → {word(new)}: {condition}{amount}.")
    parts += [_box(phase, x[phase], current) for phase in order]
    return picture("".join(parts), WIDTH, height, _("The phases"), " ".join(sentences))


def _box(phase: Phase, x: float, current: Phase | None) -> str:
    lit = phase == current
    box = tag(
        "rect",
        x=x - BOX / 2,
        y=LINE - 22,
        width=BOX,
        height=44,
        rx=22,
        fill=PHASE_FILL[phase] if lit or current is None else PAPER,
        stroke=INK,
        stroke_width=5 if lit else 1.5,
    )
    label = fitted(word(phase), x, LINE, 19, BOX - 14, font_weight="bold" if lit else None)
    return tag("g", box + label, data_lit=str(phase) if lit else None)


def _straight(start: float, end: float, condition: str, share: float | None) -> str:
    left, right, middle = start + BOX / 2 + 4, end - BOX / 2 - 4, (start + end) / 2
    lines = textwrap.wrap(condition, round((right - left) / 7))
    words = "".join(
        text(line, middle, LINE - 15 - 16 * n, 14) for n, line in enumerate(reversed(lines))
    )
    head = [(right, LINE), (right - 15, LINE - 8), (right - 15, LINE + 8)]
    amount = (
        ""
        if share is None
        else text(guarded_percent(share), middle, LINE + 18, 17, font_weight="bold")
    )
    return _arrow(f"M {left} {LINE} H {right - 14}", head, share) + words + amount


def _detour(start: float, end: float, condition: str, share: float | None) -> str:
    tip, low = LINE + 25, LINE + 56
    head = [(end, tip), (end - 8, tip + 15), (end + 8, tip + 15)]
    words = condition if share is None else f"{condition}: {guarded_percent(share)}"
    path = f"M {start} {tip} V {low} H {end} V {tip + 14}"
    return _arrow(path, head, share) + text(words, (start + end) / 2, low - 14, 14)


def _arrow(path: str, head: list, share: float | None) -> str:
    width = 2.5 if share is None else 1 + 7 * share
    line = tag("path", d=path, fill="none", stroke=INK, stroke_width=width, stroke_linecap="butt")
    return line + tag("polygon", points=points(head), fill=INK)
