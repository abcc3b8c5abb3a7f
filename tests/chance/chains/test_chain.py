import math
import random
from collections import defaultdict
from decimal import Decimal
from fractions import Fraction as F

import icepool
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from murmel import Chain, ChainExplorer, MurmelError, meadow_walk
from murmel.chance.chains.flow import Flow

HALF = F(1, 2)
JUMPS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100, 16: 6}
JUMPS |= {47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}


def slide(square, pips):
    return square if square + pips > 100 else JUMPS.get(square + pips, square + pips)


def chutes_and_ladders(sixth):
    def step(square):
        ends = [slide(square, pips) for pips in range(1, 7)] if square < 100 else []
        return {end: ends.count(end) * sixth for end in ends}

    return Chain.explore(0, step)


def ruin(start, goal, up=HALF):
    return Chain.explore(start, lambda n: {n + 1: up, n - 1: 1 - up} if 0 < n < goal else {})


@pytest.mark.parametrize("sixth", [F(1, 6), 1 / 6])
def test_chutes_and_ladders_takes_the_published_time(sixth):
    # Althoen, King and Schilling, 1993
    chain = chutes_and_ladders(sixth)
    assert float(chain.mean_steps()) == pytest.approx(39.2251223082, abs=1e-9)
    assert isinstance(chain.mean_steps(), type(sixth))
    assert chain.endings() == {100: pytest.approx(1)}


def test_icepool_agrees_on_the_chances_after_some_steps():
    theirs = icepool.map(slide, 0, icepool.d6, repeat=12)
    chain = chutes_and_ladders(F(1, 6))
    assert chain.after(12) == {square: theirs.probability(square) for square in chain.states}
    assert chain.length().more_than(12) == 1 - theirs.probability(100)
    assert chutes_and_ladders(1 / 6).after(12) == pytest.approx(chain.after(12))
    assert chutes_and_ladders(1 / 6).length().chances(60) == pytest.approx(
        chain.length().chances(60)
    )


def test_the_gamblers_ruin_in_fractions():
    assert ruin(3, 10).endings() == {0: F(7, 10), 10: F(3, 10)}
    assert ruin(3, 10).mean_steps() == 21
    assert ruin(3, 10, up=F(1, 3)).endings()[10] == F(2**3 - 1, 2**10 - 1)
    assert ruin(3, 10).starting_at(5).mean_steps() == 25


def test_a_geometric_length_keeps_its_tail():
    length = Chain.explore("wait", {"wait": {"wait": F(3, 4), "won": F(1, 4)}, "won": {}}).length()
    assert (length.mode(), length.median(), length.mean()) == (1, 3, 4)
    assert length.chances(2) == [0, F(1, 4), F(3, 16)]
    assert length.more_than(2) == F(9, 16)
    assert repr(length) == "Length: mean 4.00, median 3, mode 1"
    far = length.chances(2000)  # fractions would be thousands of digits long
    assert {type(chance) for chance in far} == {float}
    assert far[2000] / (0.75**1999 / 4) == pytest.approx(1)


def test_the_mode_is_the_highest_peak_and_not_the_first():
    chain = Chain.explore(0, lambda n: {9: 0.4, 1: 0.6} if n == 0 else {n + 1: 1} if n < 9 else {})
    assert (chain.length().mode(), chain.length().median()) == (9, 9)


def test_a_chain_that_starts_at_its_end():
    chain = Chain.explore("done", lambda state: {})
    assert chain.endings() == chain.stationary() == chain.after(3) == {"done": 1}
    length = chain.length()
    assert (chain.mean_steps(), length.median(), length.mode()) == (0, 0, 0)
    assert length.chances(2) == [1, 0, 0]


def test_endless_chains_have_a_stationary_distribution():
    weather = {"sun": {"sun": 0.9, "rain": 0.1}, "rain": {"sun": 0.5, "rain": 0.5}}
    chain = Chain.explore("rain", weather)
    assert chain.stationary() == pytest.approx({"sun": 5 / 6, "rain": 1 / 6})
    assert chain.after(2) == pytest.approx({"sun": 0.7, "rain": 0.3})
    periodic = Chain.explore(0, lambda n: {(n + 1) % 3: 1})
    assert periodic.stationary() == dict.fromkeys(range(3), F(1, 3))
    assert periodic.after(100) == {0: 0, 1: 1, 2: 0}


def test_each_closed_class_counts_by_the_chance_to_reach_it():
    step = {"s": {"s": HALF, "a": F(1, 8), "end": F(3, 8)}, "a": {"b": 1}, "b": {"a": 1}, "end": {}}
    chain = Chain.explore("s", step)
    assert chain.stationary() == {"s": 0, "a": F(1, 8), "b": F(1, 8), "end": F(3, 4)}
    for question in (chain.mean_steps, chain.endings, chain.length):
        with pytest.raises(MurmelError, match="may never end: from 'a'"):
            question()


@given(st.lists(st.lists(st.integers(0, 2), min_size=5, max_size=5), min_size=5, max_size=5))
def test_any_small_chain_agrees_with_powers_of_its_matrix(weights):
    def step(state):
        row = weights[state]
        return {to: F(weight, sum(row)) for to, weight in enumerate(row) if weight}

    chain = Chain.explore(0, step)
    matrix = chain.sparse_matrix().toarray()
    assert np.array_equal(matrix, chain.matrix().to_numpy(float))
    assert [*map(float, chain.after(7).values())] == pytest.approx(
        np.linalg.matrix_power(matrix, 7)[0]
    )
    lazy = (matrix + np.eye(len(matrix))) / 2  # the same long run, without periods
    assert [*map(float, chain.stationary().values())] == pytest.approx(
        np.linalg.matrix_power(lazy, 2**17)[0], abs=1e-8
    )
    assert sum(chain.stationary().values()) == 1
    in_floats = Chain.from_matrix(matrix, chain.states)
    assert in_floats.stationary() == pytest.approx(chain.stationary(), abs=1e-14)


def test_long_thin_chains():
    line = Chain.explore(0, lambda n: {n + 1: 1} if n < 30_000 else {})
    assert line.mean_steps() == line.length().median() == 30_000
    walk = ruin(5000, 20_000)
    assert walk.mean_steps() == pytest.approx(5000 * 15_000, rel=1e-9)
    assert walk.endings() == pytest.approx({0: 0.75, 20_000: 0.25})


def test_a_large_tangled_chain():
    def step(state):
        others = random.Random(state).sample(range(8000), 9)
        return dict.fromkeys(others, 0.11) | {"end": 0.01} if state != "end" else {}

    length = Chain.explore(0, step).length()
    assert length.mean() == pytest.approx(100)
    assert length.median() == math.ceil(math.log(0.5, 0.99))


def test_very_rare_states_do_not_spoil_the_answer():
    balls = 3000  # Ehrenfest's urn, whose start has a chance of 2 ** -3000 in the long run
    urn = Chain.explore(0, lambda n: {n + 1: F(balls - n, balls), n - 1: F(n, balls)})
    assert urn.stationary()[1500] == pytest.approx(math.comb(balls, 1500) / 2**balls)
    uphill = Chain.explore(0, lambda n: {n + 1: 0.45, max(n - 1, 0): 0.55} if n < 1500 else {})
    odds = 0.55 / 0.45
    expected = sum((odds ** (n + 1) - 1) / (odds - 1) / 0.45 for n in range(1500))
    assert uphill.mean_steps() == pytest.approx(expected, rel=1e-9)
    assert Chain.explore(0, {0: {0: 1.0, 1: 1e-20}, 1: {}}).mean_steps() == pytest.approx(1e20)


def walk_in_a_box(sides, chances, start=None, final=None, wraps=False):
    """`chances` has those of a step up and of a step down, for each side."""

    def step(place):
        row = defaultdict(float)
        for axis, side in enumerate(sides if place != final else ()):
            for way, chance in zip((1, -1), chances[axis], strict=True):
                to = place[axis] + way
                to = to % side if wraps else min(max(to, 0), side - 1)
                row[(*place[:axis], to, *place[axis + 1 :])] += chance
        return row

    return Chain(start or (0,) * len(sides), step)


@pytest.mark.parametrize("sides", [(40, 40, 40), (70, 70), (5000,)])
def test_a_large_torus_is_walked_evenly(sides):
    chances = [(0.5 / len(sides),) * 2] * len(sides)
    shares = np.array([*walk_in_a_box(sides, chances, wraps=True).stationary().values()])
    assert abs(shares * math.prod(sides) - 1).max() < 1e-8


def test_a_large_chain_may_start_in_a_very_rare_state():
    shares = walk_in_a_box((70, 70), [(0.4, 0.1)] * 2).stationary()
    for x, y in [(69, 69), (68, 69), (60, 65)]:  # two geometric distributions
        assert shares[x, y] == pytest.approx(0.75**2 * 0.25 ** (138 - x - y), rel=1e-6)


def test_the_way_across_a_cube_of_many_sides():
    corners = walk_in_a_box((2,) * 12, [(1 / 24, 1 / 24)] * 12, final=(1,) * 12, wraps=True)
    # Only the number of ones matters, and that small chain is solved in fractions.
    ones = Chain(0, lambda n: {n + 1: F(12 - n, 12), n - 1: F(n, 12)} if n < 12 else {})
    assert corners.mean_steps() == pytest.approx(float(ones.mean_steps()), rel=1e-9)
    assert corners.length().variance() == pytest.approx(float(ones.length().variance()), rel=1e-7)
    assert corners.endings() == {(1,) * 12: 1}


def two_worlds(size, rare):
    """Two copies of one tangled chain. The way back is three times as likely as the way there."""

    def step(state):
        world, place = state
        ends = [(place + 1) % size, *random.Random(place).choices(range(size), k=2)]
        row = {(world, end): ends.count(end) / 3 for end in ends}
        return row if place else row | {(1 - world, 0): 3 * rare if world else rare}

    return Chain((0, 0), step)


def test_parts_that_hardly_touch_get_their_true_shares_or_none(monkeypatch):
    worlds = two_worlds(250, 1e-14)
    assert worlds.stationary().map(lambda state: state[0])[0] == pytest.approx(0.75, abs=1e-12)
    monkeypatch.setattr("murmel.chance.chains.solving.PATIENT_WORK", 0)  # as for a larger one
    with pytest.raises(MurmelError, match="reliable answer"):
        worlds.stationary()


def test_a_rare_way_into_a_long_wait_counts():
    def step(state):
        if state == "wait":
            return {"wait": 1.0, "end": 1e-22}
        if state == "end":
            return {}
        others = random.Random(state).sample(range(300), 9)
        return dict.fromkeys(others, 0.1) | {"end": 0.1, "wait": 1e-20}

    assert Chain(0, step).mean_steps() == pytest.approx(10 + 1e-19 * 1e22, rel=1e-7)


def test_a_mean_beyond_floats_is_exact_or_refused():
    rare = F(1, 10**400)
    wait = Chain(0, {0: {0: 1 - rare, 1: rare}, 1: {}})
    assert (wait.mean_steps(), wait.endings()) == (10**400, {1: 1})
    assert wait.after(10**18) == {0: 1, 1: 0} and ChainExplorer(wait, steps=2).notice == ""
    uphill = Chain(0, lambda n: {n + 1: 1e-100, 0: 1.0} if n < 5 else {})
    assert uphill.endings() == {5: 1}
    for question in (wait.length, uphill.mean_steps):
        with pytest.raises(MurmelError, match="too many steps"):
            question()


@pytest.mark.parametrize(
    "huge",
    [10**400, -(10**5000), F(10**400, 3), 1e308, math.inf, math.nan, Decimal("1e999999")],
    ids=lambda huge: type(huge).__name__,
)
def test_huge_numbers_are_refused(huge):
    for ask in (
        lambda: ruin(1, 3).after(huge),
        lambda: ruin(1, 3).diagram(huge),
        lambda: ruin(1, 3).starting_at(huge),
        lambda: Chain(0, {0: {0: huge}}),
        lambda: Chain(0, {0: {}}, most_states=huge),
        lambda: Chain.from_matrix([[huge, 0], [0, 1]]),
        lambda: meadow_walk(start=huge),
        lambda: ChainExplorer(steps=huge),
    ):
        with pytest.raises(MurmelError):
            ask()
    named = Chain("a", {"a": {huge: 1}, huge: {}})  # but any of them may be a state
    assert named.mean_steps() == 1 and named._repr_svg_()


def test_matrix_and_graph_keep_any_state_whole():
    chain = Chain.explore((0, 0), {(0, 0): {(0, 0): HALF, "end": HALF, "never": 0}, "end": {}})
    assert chain.states == ((0, 0), "end")
    assert chain.matrix().index.tolist() == [(0, 0), "end"]
    assert chain.matrix().to_numpy().tolist() == [[HALF, HALF], [0, 1]]
    edges = nx.get_edge_attributes(chain.graph, "chance")
    assert edges == {((0, 0), (0, 0)): HALF, ((0, 0), "end"): HALF}


def test_other_kinds_of_number_are_read_as_they_are_meant():
    decimals = Chain.explore(0, {0: {0: Decimal("0.7"), 1: Decimal("0.3")}, 1: {}})
    assert decimals.mean_steps() == F(10, 3)
    mixed = Chain.explore(0, {0: {0: np.float32(0.5), 1: HALF}, 1: {2: np.int64(1)}, 2: {}})
    assert mixed.mean_steps() == pytest.approx(3)
    rounded = Chain.explore(0, {0: {0: 0.9, 1: 0.1, 2: 1 - 0.9 - 0.1}, 1: {}})
    assert rounded.states == (0, 1)
    assert Chain(0, {0: {1: 1, 2: Decimal("1e-999999999")}, 1: {}}).states == (0, 1)


def test_results_are_easy_to_read():
    assert repr(ruin(1, 3).endings()) == "{0: 2/3, 3: 1/3}"
    assert repr(ruin(1, 3)) == "Chain of 4 states, starting at 1"
    mean = chutes_and_ladders(F(1, 6)).mean_steps()
    assert str(mean).startswith("39.2251223082")
    assert f"{mean:.2f}" == "39.23"


@pytest.mark.parametrize(
    ("start", "step", "message"),
    [
        ([0], lambda s: {}, r"\[0\] cannot be a state"),
        (0, 7, "step: 7 is not possible"),
        (0, lambda s: None, r"step\(0\) gives None"),
        (0, lambda s: [(1, 1)], "Give a dict"),
        (0, lambda s: {[1]: 1}, "unhashable"),
        (0, lambda s: {s + 1: 1 / (2 - s) * (2 - s)}, r"step\(2\) failed with ZeroDivisionError"),
        (0, lambda s: {0: F(1, 3), 1: HALF}, "add up to 5/6"),
        (0, lambda s: {0: 0.333, 1: 0.666}, "add up to 0.999"),
        (0, lambda s: {0: 0}, "add up to 0"),
        (0, lambda s: {0: -0.5, 1: 1.5}, "-0.5 is no probability for 0"),
        (0, lambda s: {0: math.nan}, "nan is no probability"),
        (0, lambda s: {0: "1"}, "'1' is no probability"),
        (0, lambda s: {0: True}, "True is no probability"),
        (0, lambda s: {0: 10**5000}, "is no probability"),
        ("sun", {"sun": {"Sun": 1}}, "'Sun' has no entry"),
        (0, lambda s: {s + 1: 1}, "more than 20,000 states"),
        (1, lambda s: {2 * s: 1}, "states grow too large"),
        (F(1), lambda s: {s / 2: 1}, "states grow too large"),
        ((), lambda s: {(s, 1): 1}, "states grow too large"),
        (0, lambda s: dict.fromkeys(range(s, s + 1000), 0.001), "arrows"),
    ],
)
def test_what_is_no_finite_chain_is_refused(start, step, message, monkeypatch):
    monkeypatch.setattr("murmel.chance.chains.rows.ARROWS_PER_STATE", 1)
    with pytest.raises(MurmelError, match=message):
        Chain.explore(start, step, most_states=20_000)


def test_questions_past_the_limits_are_refused(monkeypatch):
    large = ruin(600, 1200)
    for question, message in [
        (large.matrix, "sparse_matrix"),
        (large.diagram, "more than 50 states"),
        (lambda: large.after(-1), "steps: -1"),
        (lambda: large.length().chances(2.5), "up_to: 2.5"),
        (lambda: large.starting_at("x"), "'x' is no state"),
        (lambda: Chain.explore(None, {None: {}}).graph, "None"),
    ]:
        with pytest.raises(MurmelError, match=message):
            question()
    monkeypatch.setattr("murmel.chance.chains.flow.MOST_WORK", 10**6)
    with pytest.raises(MurmelError, match="too much work"):
        large.length().median()


def ring(squares, ways):
    return Chain(0, lambda now: {(now + way) % squares: F(1, len(ways)) for way in ways})


@pytest.mark.parametrize("steps", [10**6, 1e6, 10**18])
def test_the_marmot_may_walk_for_very_long(steps):
    evenly = {"burrow": 0} | dict.fromkeys(range(8), 1 / 8)
    assert meadow_walk().after(steps) == pytest.approx(evenly, abs=1e-15)


@pytest.mark.parametrize("steps", [10**3, 10**6 + 1, 10**12, 10**18])
def test_a_slow_chain_is_not_taken_for_a_settled_one(steps):
    rare = F(1, steps)
    switch = Chain("a", {"a": {"a": 1 - rare, "b": rare}, "b": {"b": 1 - rare, "a": rare}})
    known = (1 + math.exp(steps * math.log1p(-2 / steps))) / 2
    assert switch.after(steps)["a"] == pytest.approx(known, rel=1e-12)


def test_a_chain_of_many_states_leaps_once_its_fractions_have_ended():
    assert ring(31, (0, 1, 5)).after(10**9) == pytest.approx(dict.fromkeys(range(31), 1 / 31))


def test_a_periodic_chain_keeps_its_beat():
    assert ring(4, (1, -1)).after(10**18 - 1) == {0: 0, 1: 0.5, 2: 0, 3: 0.5}
    certain = ring(7, (1,)).after(10**18)
    assert certain[pow(10, 18, 7)] == 1 and all(isinstance(p, F) for p in certain.values())


def test_fractions_are_kept_while_they_are_short():
    ways = sum(math.comb(3000, right) for right in range(3001) if (2 * right - 3000) % 5 == 0)
    assert ring(5, (1, -1)).after(3000)[0] == F(ways, 2**3000)


def test_a_long_wait_has_its_chance_and_its_tail():
    rare = F(1, 10**6)
    wait = Chain("on", {"on": {"on": 1 - rare, "off": rare}, "off": {}}).length()
    tail = math.exp(10**6 * math.log1p(-1e-6))
    assert wait.more_than(10**6) == pytest.approx(tail, rel=1e-12)
    assert wait.chance(10**6) == pytest.approx(tail / (10**6 - 1), rel=1e-12)


@pytest.mark.parametrize("steps", [10**6, 10**9])
def test_a_large_chain_is_refused_before_the_work_is_done(monkeypatch, steps):
    taken, step = [], Flow.step
    monkeypatch.setattr(Flow, "step", lambda flow: taken.append(step(flow)))
    with pytest.raises(MurmelError, match="too much work"):
        ring(5000, (1, -1)).after(steps)
    assert len(taken) < 200
