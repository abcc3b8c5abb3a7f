"""Random set-ups and games, for property tests."""

from itertools import combinations

import networkx as nx
from hypothesis import strategies as st

import murmel
from murmel.game.switches import SWITCHES
from tests.positions import COLOURS

faces = st.builds(
    murmel.Face,
    st.integers(0, 9),
    st.lists(st.sampled_from(list(murmel.Symbol)), max_size=3),
    st.sampled_from([1, 2, 0.35]),
)
sticks = st.lists(faces, min_size=1, max_size=5).map(lambda rest: [murmel.Face(1), *rest])


@st.composite
def meadows(draw):
    """Any that can be played: a random tree, then more paths until no square is a dead end."""
    squares = draw(st.permutations(range(draw(st.integers(8, 12)))))
    meadow = nx.Graph()
    for n, square in enumerate(squares[1:], 1):
        meadow.add_edge(square, draw(st.sampled_from(squares[:n])))
    while ends := [square for square in squares if meadow.degree[square] < 2]:
        meadow.add_edge(ends[0], draw(st.sampled_from(sorted(nx.non_neighbors(meadow, ends[0])))))
    meadow.add_edges_from(draw(st.lists(st.sampled_from(list(combinations(squares, 2))))))
    return meadow


@st.composite
def any_edition(draw):
    meadow = draw(st.just(nx.cycle_graph(8)) | meadows())
    more = [draw(st.sampled_from(COLOURS)) for _square in range(len(meadow) - 4)]
    return murmel.Edition(
        lap=draw(st.sampled_from([20, 24, 40])),
        flowers=draw(st.permutations([*COLOURS, *more])),
        stick_a=draw(sticks),
        stick_b=draw(sticks),
        meadow=meadow,
        apples=draw(st.sampled_from([4, 3, 2, 1])),
    )


editions = any_edition()


@st.composite
def games(draw):
    switches = {
        n: draw(st.sampled_from([s.off, s.on])) for n, s in SWITCHES.items() if n != "teams"
    }
    return murmel.Game(
        draw(st.integers(0, 2**64 - 1)),
        variant=draw(st.sampled_from(["classic", "magic_apple"])),
        marmots=draw(st.permutations(COLOURS))[: draw(st.integers(2, 4))],
        edition=draw(st.none() | editions),
        **switches,
    ).play(limit=150)
