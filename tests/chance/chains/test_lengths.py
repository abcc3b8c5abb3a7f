from collections import defaultdict
from dataclasses import replace
from fractions import Fraction as F

import icepool
import networkx as nx
import pytest

import murmel
from murmel import Chain, Edition, Face, MurmelError
from murmel.chance.chains.examples import whose_throw
from murmel.game.state import State
from tests.editions import GRID, SHORT_CUT, TWELVE

WEIGHTED = Edition(
    lap=12,
    stick_a=[Face(0, weight=0.35), Face(2, weight=0.65)],
    stick_b=[Face(0), Face(2), Face(3)],
)
LOPSIDED = ["red", "red", "red", "green", "blue", "yellow", "green", "blue"]


def sticks(a, b, **others):
    return Edition(stick_a=[Face(n) for n in a], stick_b=[Face(n) for n in b], **others)


def test_the_known_laps():
    assert float(murmel.lap_length().mean()) == pytest.approx(8.472220820483763, abs=1e-14)
    assert float(murmel.lap_length(Edition(lap=32)).mean()) == pytest.approx(11.13888888522674)


@pytest.mark.parametrize(
    ("edition", "die"),
    [
        (Edition(), 2 @ icepool.Die(range(4))),
        (WEIGHTED, icepool.Die({0: 7, 2: 13}) + icepool.Die([0, 2, 3])),
    ],
)
def test_the_lap_equals_icepools_to_the_last_digit(edition, die):
    length = murmel.lap_length(edition)
    assert length.mean() == die.mean_time_to_sum(edition.lap)
    short = [1, *((n @ die).probability("<", edition.lap) for n in range(1, 21))]
    chances = [0, *(short[n - 1] - short[n] for n in range(1, 21))]
    assert length.chances(20) == chances
    assert length.more_than(20) == short[20]
    assert length.mode() == chances.index(max(chances))
    assert length.median() == next(n for n, chance in enumerate(short) if chance <= F(1, 2))


def test_the_known_harvests():
    assert murmel.harvest_length(["red", "green"]).mean() == pytest.approx(
        19.616287423587, abs=1e-11
    )
    four = murmel.harvest_length()
    assert four.mean() == pytest.approx(19.60, abs=0.04)  # from 40,000 games of another model
    assert four.chances(16) == [0] * 16 + [pytest.approx(four.more_than(15) - four.more_than(16))]
    assert sum(four.chances(25)) + four.more_than(25) == pytest.approx(1, abs=1e-13)
    assert 0 < four.more_than(10_000) < 2e-15


def harvest_by_the_engine(**arguments):
    """The engine's own throws and choices, on positions whose stacks are emptied."""

    def outcomes(state, chance):
        if not state.choices():
            yield state.position._replace(stacks=((),) * 4), chance
        for choice in state.choices():
            yield from outcomes(state.choose(choice), chance / len(state.choices()))

    def step(position):
        chances = defaultdict(float)
        for throw in position.setup.edition.throws if position.phase == "harvest" else ():
            for after, chance in outcomes(State(position).throw(throw.a, throw.b), throw.chance):
                chances[after] += chance
        return chances

    return step, murmel.new_game(**arguments).position


@pytest.mark.parametrize(
    "arguments",
    [
        {"marmots": ["red", "green"], "edition": sticks([0, 1], [0, 1, 3])},
        {"marmots": ["blue", "red"], "edition": WEIGHTED, "optional_rethrow": True},
        {"marmots": ["red", "blue"], "edition": sticks([0, 4], [0, 1]), "blank_doublet": True},
        {"marmots": ["green", "red", "blue"], "edition": sticks([1, 2], [1, 1], flowers=LOPSIDED)},
        {"marmots": ["yellow", "red", "green", "blue"], "edition": sticks([1, 1], [1, 3])},
        {"marmots": ["yellow", "red"], "edition": sticks([1, 1], [1, 1])},  # only doublets
        {"marmots": ["yellow", "blue"], "edition": SHORT_CUT},
        {
            "marmots": ["red", "green"],
            "edition": sticks([1, 2], [0, 1], meadow=GRID.meadow, flowers=GRID.flowers),
        },
        {
            "marmots": ["red", "yellow"],
            "edition": sticks(
                [1, 2], [0, 3], meadow=nx.petersen_graph(), flowers=GRID.flowers[:10]
            ),
        },
    ],
)
def test_the_harvest_is_the_engines(arguments):
    # With one apple of each colour, the engine can list every position.
    arguments = arguments | {"edition": replace(arguments["edition"], apples=1)}
    step, start = harvest_by_the_engine(**arguments)
    expected = Chain.explore(start, step).length()
    found = murmel.harvest_length(**arguments)
    assert found.mean() == pytest.approx(expected.mean(), abs=1e-10)
    assert found.chances(30) == pytest.approx(expected.chances(30), abs=1e-12)
    assert (found.median(), found.mode()) == (expected.median(), expected.mode())


@pytest.mark.parametrize(
    "flowers", [Edition().flowers, ["red", "red", "blue", "green", "blue", "yellow", "red", "red"]]
)
def test_a_harvest_that_may_not_end_is_refused(flowers):
    edition = sticks([0, 4], [0, 0], flowers=flowers, apples=1)
    arguments = {"marmots": ["red", "green"], "edition": edition}
    step, start = harvest_by_the_engine(**arguments)
    with pytest.raises(MurmelError, match="may never end"):
        Chain.explore(start, step).mean_steps()
    with pytest.raises(MurmelError, match="may never end"):
        murmel.harvest_length(**arguments)


@pytest.mark.parametrize(
    ("edition", "mean", "deviation"),
    [(SHORT_CUT, 17.77, 1.5), (TWELVE, 21.40, 3.5), (Edition(apples=3), 14.92, 2.3)],
)
def test_the_harvests_that_an_independent_model_simulated(edition, mean, deviation):
    found = murmel.harvest_length(edition=edition)
    assert found.mean() == pytest.approx(mean, abs=3 * deviation / 100)  # it played 10,000 games
    assert found.std() == pytest.approx(deviation, abs=0.1)


def test_harvests_that_cannot_be_worked_out():
    slow = Edition(stick_a=[Face(0), Face(1, weight=0.01)], stick_b=[Face(0), Face(0)])
    with pytest.raises(MurmelError, match="Use simulate"):
        murmel.harvest_length(edition=slow)
    with pytest.raises(MurmelError, match="this meadow.*Use simulate, or fewer marmots"):
        murmel.harvest_length(edition=GRID)
    with pytest.raises(MurmelError, match="only the classic game"):
        murmel.harvest_length(variant="magic_apple")


@pytest.mark.parametrize("start", [None, 5])
@pytest.mark.parametrize("edition", [WEIGHTED, GRID])
def test_the_meadow_walk_is_the_engines_first_move(start, edition):
    step, position = harvest_by_the_engine(marmots=["green", "red"], edition=edition)
    expected = defaultdict(float)
    for after, chance in step(position._replace(at=(None, None, start, None))).items():
        expected["burrow" if after.at[2] is None else after.at[2]] += chance
    found = murmel.meadow_walk(edition, "green", start).after(1)
    assert {place: p for place, p in found.items() if p} == pytest.approx(expected)


def test_the_meadow_walk_forgets_its_start():
    assert murmel.meadow_walk().stationary() == {"burrow": 0} | dict.fromkeys(range(8), F(1, 8))
    assert murmel.meadow_walk(sticks([0, 2], [0, 2]), start=1).stationary() == dict.fromkeys(
        [1, 3, 5, 7], F(1, 4)
    )
    with pytest.raises(MurmelError, match="start: 8"):
        murmel.meadow_walk(start=8)


def test_a_doublet_keeps_the_turn():
    assert whose_throw().after(1) == {"red": F(3, 16), "green": F(13, 16)}
