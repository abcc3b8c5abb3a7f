"""Random set-ups and games, for property tests."""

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
editions = st.builds(
    murmel.Edition,
    lap=st.sampled_from([20, 24, 40]),
    flowers=st.permutations([*COLOURS, "red", "red", "green", "blue"]),
    stick_a=sticks,
    stick_b=sticks,
)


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
