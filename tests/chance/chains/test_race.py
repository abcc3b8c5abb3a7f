from collections import defaultdict
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import murmel
from murmel import Edition, Face, MurmelError
from murmel.chance.chains import race
from tests.editions import GRID

COLOURS = tuple(murmel.Colour)
SMALL_STICKS = [
    ([Face(0), Face(1)], [Face(0), Face(1), Face(2)]),
    ([Face(0, weight=5), Face(3, weight=2)], [Face(0), Face(3, weight=0.5), Face(1, weight=0)]),
    ([Face(1), Face(1)], [Face(1), Face(1)]),  # nothing but doublets
    ([Face(1), Face(2)], [Face(2), Face(4)]),
]


def position(turn, at, stored, stacks=None):
    """A race. Marmots without a run are sick, and apples that are not named lie on the meadow."""
    stacks = {colour: list((stacks or {}).get(colour, [])) for colour in COLOURS}
    stored = {colour: stored.get(colour, 0) for colour in COLOURS}
    carried = sum(stacks.values(), [])
    lying = [c for c in COLOURS for _apple in range(4 - stored[c] - carried.count(c))]
    return {
        "phase": "race",
        "turn": turn,
        "tree": dict.fromkeys(COLOURS, 0),
        "stored": stored,
        "at": {colour: at.get(colour) for colour in COLOURS},
        "stacks": stacks,
        "ground": {"0": lying},
    }


def race_state(turn, at, stored, stacks=None, **arguments):
    return murmel.new_game(
        marmots=list(at), position=position(turn, at, stored, stacks), **arguments
    )


def engine_step(state):
    chances = defaultdict(float)
    if isinstance(state, str):
        return chances
    ways = [(state.choose(choice), 1 / len(state.choices())) for choice in state.choices()] or [
        (state.throw(throw.a, throw.b), throw.chance) for throw in state.edition.throws
    ]
    for after, chance in ways:
        chances[after.winner or after] += chance
    return chances


def by_the_engine(state):
    endings = murmel.Chain.explore(state, engine_step).endings()
    return {colour: endings.get(colour, 0) for colour in state.setup.marmots}


@st.composite
def small_races(draw):
    marmots = draw(st.permutations(COLOURS))[: draw(st.sampled_from([2, 3, 3, 4, 4]))]
    edition = Edition("", 8, Edition().flowers, *draw(st.sampled_from(SMALL_STICKS)))
    lowest = {2: 0, 3: 1, 4: 3}[len(marmots)]
    at = {colour: draw(st.integers(lowest, 8)) for colour in marmots}
    turn = draw(st.sampled_from(marmots))
    at[turn] = min(at[turn], 7)
    stored, stacks = {marmots[0]: 4}, defaultdict(list)
    for colour in marmots[1:]:
        # Mostly carriers that have not yet passed the burrow, or few races would be open.
        coming = [c for c in marmots if at[c] < (2 * (colour.seat - c.seat) % 8 or 8)]
        carriers = draw(st.lists(st.sampled_from(4 * coming + marmots), max_size=3))
        stored[colour] = 4 - len(carriers)
        for carrier in carriers:
            stacks[carrier].append(colour)
    switches = {name: draw(st.booleans()) for name in ("blank_doublet", "optional_rethrow")}
    return race_state(turn, at, stored, stacks, edition=edition, **switches)


def test_the_known_race():
    carried = {"green": ["blue", "yellow", "red"] * 2 + ["blue", "yellow"]}
    state = race_state("green", {"red": 0, "green": 0}, {"red": 2, "green": 4}, carried)
    chances = murmel.race_chances(state)
    assert chances == pytest.approx({"green": 0.578032337345, "red": 0.421967662655}, abs=1e-11)
    assert all(type(chance) is float for chance in chances.values())


@settings(max_examples=80)
@given(small_races(), st.randoms(use_true_random=False))
def test_any_race_agrees_with_the_engine(state, rng):
    assert murmel.race_chances(state) == pytest.approx(by_the_engine(state), abs=1e-12)
    # Later positions come from the cache. Each must be the mean of the positions one step on.
    while not state.is_over:
        expected = defaultdict(float)
        for after, chance in engine_step(state).items():
            worth = {after: 1} if isinstance(after, str) else murmel.race_chances(after)
            for colour in state.setup.marmots:
                expected[colour] += chance * worth.get(colour, 0)
        assert murmel.race_chances(state) == pytest.approx(expected, abs=1e-12)
        if state.choices():
            state = state.choose(rng.choice(state.choices()))
        else:
            throw = max((t for t in state.edition.throws if t.chance), key=lambda t: t.pips)
            state = state.throw(throw.a, throw.b)
    assert murmel.race_chances(state)[state.winner] == 1


def test_a_race_for_fewer_apples():
    start = position("red", {"red": 1, "green": 3}, {"red": 2, "green": 1}, {"red": ["green"]})
    start |= {"ground": {"11": ["yellow", "blue"] * 2}}
    edition = replace(GRID, lap=8, apples=2)
    state = murmel.new_game(marmots=["red", "green"], edition=edition, position=start)
    chances = murmel.race_chances(state)
    assert chances == pytest.approx(by_the_engine(state), abs=1e-12) and 0 < chances["red"] < 1


def test_a_marmot_at_home_wins_by_another_marmots_delivery():
    at = {"red": 24, "yellow": 14, "green": 20}
    state = race_state("yellow", at, {"red": 3, "yellow": 4, "green": 4}, {"yellow": ["red"]})
    chances = murmel.race_chances(state)
    assert chances == pytest.approx(by_the_engine(state), abs=1e-12)
    assert chances["yellow"] == 0  # it must pass red's burrow before its own
    assert chances["red"] > chances["green"] > 0


def test_an_apple_carried_past_its_burrow_never_arrives():
    state = race_state("red", {"red": 23, "green": 12}, {"red": 3, "green": 4}, {"green": ["red"]})
    assert murmel.race_chances(state) == {"red": 0, "green": 1}


def test_an_open_choice_is_made_at_random():
    full = {"red": 4, "green": 4}
    state = race_state("red", {"red": 18, "green": 20}, full, optional_rethrow=True).throw(1, 1)
    again, stop = (murmel.race_chances(state.choose(c))["red"] for c in state.choices())
    assert again > stop
    assert murmel.race_chances(state)["red"] == pytest.approx((again + stop) / 2)


def test_sticks_that_hardly_ever_move_lose_no_precision():
    rare = Edition(stick_a=[Face(0), Face(1, weight=1e-30)], stick_b=[Face(0), Face(0)])
    state = race_state("red", {"red": 23, "green": 22}, {"red": 4, "green": 4}, edition=rare)
    assert murmel.race_chances(state) == pytest.approx({"red": 0.75, "green": 0.25})


def test_later_positions_share_one_table_and_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(race, "_tables", [])
    carried = {"green": ["red"], "red": ["blue"] * 4}
    state = race_state(
        "red", dict.fromkeys(["red", "green", "blue"], 0), {"red": 3, "green": 4}, carried
    )
    while not state.is_over:
        murmel.race_chances(state)
        state = state.throw(2, 1)
    assert len(race._tables) == 1
    for run in range(23, 0, -1):  # ever earlier, so that no table will do twice
        murmel.race_chances(race_state("red", {"red": run, "blue": 9}, {"red": 4, "blue": 4}))
    assert len(race._tables) == race.MOST_TABLES
    monkeypatch.setattr(race, "MOST_BYTES", 1)
    murmel.race_chances(race_state("red", {"red": 0, "blue": 9}, {"red": 4, "blue": 4}))
    assert len(race._tables) == 1


def test_a_large_race_is_refused_unless_it_is_decided_or_nearly_run():
    long, full = Edition(lap=40), dict.fromkeys(COLOURS, 4)
    with pytest.raises(murmel.TooManyPositions, match="11,303,044 positions"):
        murmel.race_chances(race_state("red", dict.fromkeys(COLOURS, 0), full, edition=long))
    decided = race_state("red", dict.fromkeys(COLOURS, 0), {"blue": 4}, edition=long)
    assert murmel.race_chances(decided)["blue"] == 1
    late = murmel.race_chances(race_state("red", dict.fromkeys(COLOURS, 35), full, edition=long))
    assert late["red"] > late["yellow"] > late["green"] > late["blue"] > 0


def test_what_is_no_race_is_refused():
    with pytest.raises(MurmelError, match="the phase is 'harvest'"):
        murmel.race_chances(murmel.new_game())
    with pytest.raises(MurmelError, match="new_game"):
        murmel.race_chances({"phase": "race"})
