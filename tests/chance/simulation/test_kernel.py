"""The compiled kernel against the readable engine, game for game."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import murmel
from murmel.chance import compiled
from murmel.chance.simulation import engine_games
from murmel.chance.simulation.simulate import make_plan
from murmel.game.switches import SWITCHES
from tests import editions, setups
from tests.positions import COLOURS, classic, magic

pytestmark = pytest.mark.skipif(not compiled.HAS_NUMBA, reason="the kernel needs numba")


def assert_same(start, strategies=None, seed=0, games=range(10), limit=300):
    from murmel.chance.simulation.kernel.games import kernel_player

    plan = make_plan(start, seed, strategies, limit, count=True)
    np.testing.assert_array_equal(kernel_player(plan)(games), engine_games.play_games(plan, games))


@st.composite
def set_ups(draw):
    switches = {name: draw(st.sampled_from([s.off, s.on])) for name, s in SWITCHES.items()}
    playing = 4 if switches["teams"] else draw(st.integers(2, 4))
    return {
        "variant": draw(st.sampled_from(["classic", "magic_apple"])),
        "marmots": draw(st.permutations(COLOURS))[:playing],
        "edition": draw(st.sampled_from([None, editions.LARGEST]) | setups.editions),
        **switches,
    }


def some_strategies(data, marmots):
    return {colour: data.draw(st.sampled_from(["random", "greedy"])) for colour in marmots}


@settings(max_examples=200)
@given(set_ups(), st.integers(0, 2**64 - 1), st.integers(0, 20_000_000), st.data())
def test_any_set_up(set_up, seed, first, data):
    strategies = some_strategies(data, set_up["marmots"])
    assert_same(murmel.new_game(**set_up), strategies, seed, range(first, first + 4))


@settings(max_examples=60)
@given(setups.meadows(), st.integers(1, 4), st.booleans(), st.integers(0, 2**64 - 1), st.data())
def test_whole_games_on_any_connected_meadow(meadow, apples, swap, seed, data):
    flowers = data.draw(st.permutations(editions.GRID.flowers[: len(meadow)]))
    edition = murmel.Edition(meadow=meadow, flowers=flowers, apples=apples)
    start = murmel.new_game(edition=edition, swap=swap)
    assert_same(start, some_strategies(data, COLOURS), seed, range(6), limit=10_000)


@pytest.mark.parametrize(
    ("set_up", "means", "without_a_race"),
    [
        ({"edition": editions.SHORT_CUT}, [17.77, 39.6, 15.9], 0.266),
        ({"edition": editions.TWELVE}, [21.40, 44.5, 15.8], 0.285),
        ({"edition": murmel.Edition(apples=3)}, [14.92, 29.6, 15.4], 0.288),
        ({"swap": False}, [19.57, 48.0, 16.5], 0.242),
    ],
)
def test_the_means_of_an_independent_model(set_up, means, without_a_race):
    """It played 10,000 games, so each figure may be off by three hundredths of a deviation."""
    games = murmel.simulate(200_000, **set_up)
    for phase, mean in zip(["harvest", "trade", "race"], means, strict=True):
        assert games[phase].mean() == pytest.approx(mean, abs=0.03 * games[phase].std())
    assert (games.race == 0).mean() == pytest.approx(without_a_race, abs=0.014)


@given(set_ups(), st.integers(0, 120), st.data())
def test_from_any_moment_of_a_game(set_up, throws, data):
    start = murmel.Game(1, **set_up).play(limit=throws).state
    assert_same(start, some_strategies(data, set_up["marmots"]), games=range(4))


@pytest.mark.parametrize("variant", ["classic", "magic_apple"])
@pytest.mark.parametrize("switch", [None, *SWITCHES])
def test_each_switch(variant, switch):
    turned = {n: s.off if s.starts_on else s.on for n, s in SWITCHES.items() if n == switch}
    start = murmel.new_game(variant, **turned)
    assert_same(start, {"red": "greedy", "blue": "greedy"}, games=range(40))


@pytest.mark.parametrize("variant", ["classic", "magic_apple"])
@pytest.mark.parametrize(
    "edition", [editions.FLATTENED, editions.COINS, editions.LARGEST, murmel.Edition(lap=400)]
)
def test_odd_editions(variant, edition):
    assert_same(murmel.new_game(variant, edition=edition), games=range(3), limit=2500)


ALL = "rygb" * 4
TYPED_IN = {
    "one stack of sixteen": classic("trade", (0, 1, 2, 3), (ALL, "", "", "")),
    "blue at the bottom of sixteen": classic("trade", (0, 1, 2, 3), ("", "", "", ALL[::-1])),
    "one pile of sixteen": classic("trade", (0, 0, 0, 0), ground={2: ALL[::-1]}),
    "blue apples on the twelfth square": classic(
        "trade", (0, 11, 5, None), ("r", "b", "", "g"), ground={11: "bgb"}, edition=editions.GRID
    ),
    "a harvest with a bare tree": classic("harvest", (None,) * 4, ("rrrr", "yyyy", "gggg", "bbbb")),
    "a trade that is already full": classic("trade", (1, 2, 3, 4), ("y", "", "", ""), (4, 0, 4, 0)),
    "two runners on one square": classic("race", (5, 1, 19, 3), ("gb", "", "y", ""), (4, 3, 3, 3)),
    "a winner who is home": classic("race", (3, 24, 0, 0), stored=(0, 4, 0, 0)),
    "two who wait, one long throw": classic(
        "race", (5, 44, 44, 0), ("gy", "", "", ""), (4, 3, 3, 0), edition=editions.LARGEST
    ),
    "apples on one square": magic(([7, 7, 9], [1, 3], [19, 21], [13])),
}


@pytest.mark.parametrize("name", TYPED_IN)
def test_positions_that_play_rarely_or_never_reaches(name):
    assert_same(TYPED_IN[name], {"yellow": "greedy"}, games=range(30))
