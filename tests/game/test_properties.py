"""What must hold in every game, whatever the set-up."""

import pickle
from itertools import pairwise

from hypothesis import given

import murmel
from tests.positions import COLOURS
from tests.setups import games

ORDER = ["harvest", "trade", "race", "roll", "over"]


def positions(game):
    return [game.states[0].position, *(event.after for event in game.events)]


@given(games())
def test_apples_are_conserved_after_every_event(game):
    setup = game.state.setup
    for position in map(type(game.state.position).to_dict, positions(game)):
        piles = [*position.get("stacks", {}).values(), *position.get("ground", {}).values()]
        for colour in COLOURS:
            found = position["tree"][colour] + position["stored"][colour]
            found += sum(pile.count(colour) for pile in piles)
            found += len(position.get("rolling", {}).get(colour, ()))
            is_in_play = setup.variant == "classic" or colour in setup.marmots
            assert found == (setup.edition.apples if is_in_play else 0)


@given(games())
def test_stored_apples_never_leave_and_phases_only_advance(game):
    for before, after in pairwise(positions(game)):
        assert all(a <= b for a, b in zip(before.stored, after.stored, strict=True))
        assert ORDER.index(before.phase) <= ORDER.index(after.phase)


@given(games())
def test_a_state_offers_exactly_one_way_on_and_its_last_event_is_its_position(game):
    for state in game.states[1:]:
        assert state.awaits_throw + bool(state.choices()) + state.is_over == 1
        assert len(state.choices()) == len(set(state.choices())) != 1
        assert state.events[-1].after == state.position


@given(games())
def test_a_replay_is_identical(game):
    again = murmel.Game(game.seed, **game.state.setup.arguments).play(limit=game.throws)
    assert (again.moves, again.states, again.events) == (game.moves, game.states, game.events)


@given(games())
def test_a_position_survives_its_dict_and_another_process(game):
    for state in (state for state in game.states[::7] + game.states[-1:] if not state.choices()):
        again = murmel.new_game(position=state.to_dict(), **state.setup.arguments)
        assert again == state == pickle.loads(pickle.dumps(state))
        assert hash(again) == hash(state)
