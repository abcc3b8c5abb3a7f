"""Editions for tests: a few odd ones, and any legal one."""

from fractions import Fraction

import networkx as nx
from hypothesis import strategies as st

from murmel import Edition, Face

SYMBOLS = ["lightning", "fiff", "apple", "claw", "wand"]

FLATTENED = Edition(
    "Flattened",
    stick_a=[
        Face(face.pips, face.symbols, weight)
        for face, weight in zip(Edition().stick_a, [0.35, 0.15, 0.35, 0.15], strict=True)
    ],
)
COINS = Edition("Coins", stick_a=[Face(0), Face(1)], stick_b=[Face(0), Face(1)])
LARGEST = Edition(
    "<b>Largest</b> $x$",
    lap=44,
    stick_a=[Face(n + 1, SYMBOLS[: n % 5], Fraction(n, 2 * n + 1)) for n in range(20)],
    stick_b=[Face(n, SYMBOLS[: n % 6], 1 / (n + 3)) for n in range(20)],
)
SHORT_CUT = Edition(meadow=[*nx.cycle_graph(8).edges, (0, 4)])
TWELVE = Edition(meadow=nx.cycle_graph(12), flowers=["red", "yellow", "green", "blue"] * 3)
GRID = Edition(
    meadow=nx.convert_node_labels_to_integers(nx.grid_2d_graph(3, 4)), flowers=TWELVE.flowers
)

_weights = st.fractions(0, 50, max_denominator=100)
_faces = st.builds(Face, st.integers(0, 20), st.sets(st.sampled_from(SYMBOLS)), _weights)
_sticks = st.lists(_faces, min_size=2, max_size=20).filter(
    lambda faces: any(face.pips and face.weight for face in faces)
)
editions = st.builds(Edition, st.text(max_size=20), st.just(44), stick_a=_sticks, stick_b=_sticks)
