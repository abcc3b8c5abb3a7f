import pytest

import murmel
from murmel.chance.simulation.strategies import greedy
from murmel.game import events
from murmel.game.examples import rule_example
from murmel.game.story import Slow, Story

RIVALS = ("yellow", "green", "blue")


def test_a_slow_player_is_asked_one_choice_at_a_time_and_plays_the_same_game():
    asked = []

    def counted(state, rng):
        asked.append(state)
        return greedy(state, rng)

    story = Story(murmel.Game(3), dict.fromkeys(RIVALS, Slow(counted)))
    assert asked == []
    while story.step < story.last_step:
        before = len(asked)
        story.go_to(story.last_step)
        assert len(asked) <= before + 1
    whole = murmel.Game(3).play(dict.fromkeys(RIVALS, greedy))
    assert story.so_far().moves == whole.moves
    assert asked == [state for state in whole.states if state.choices() and state.turn != "red"]


def test_a_persons_move_asks_no_slow_player():
    story = Story(murmel.Game(3), dict.fromkeys(RIVALS, Slow(lambda state, rng: 1 / 0)))
    story.go_to(1)
    assert story.play(story.state.choices()[0]).state.at["red"] == 0


def test_a_story_survives_an_interrupted_choice():
    faults = [KeyboardInterrupt]

    def interrupted(state, rng):
        if faults:
            raise faults.pop()
        return greedy(state, rng)

    story = Story(murmel.Game(3), {"red": Slow(interrupted)})
    with pytest.raises(KeyboardInterrupt):
        story.go_to(1)
    story.go_to(1)
    assert story.last_step > 1


def test_with_real_sticks_nothing_is_drafted():
    story = Story(murmel.Game(3), real_sticks=True)
    assert (story.last_step, story.awaits_entry) == (0, True)
    story.play((1, 2)).go_to(100)
    assert (story.as_seen().moves, story.awaits_entry) == (((1, 2),), True)


@pytest.mark.parametrize(
    ("rule", "kind"),
    [
        ("H1", events.Harvested),
        ("T2", events.Swapped),
        ("T5", events.Dropped),
        ("T6", events.Gave),
        ("T7", events.Reordered),
        ("T8", events.Clawed),
        ("R1", events.PhaseChanged),
        ("R2", events.Ran),
    ],
)
@pytest.mark.parametrize("marmots", [("red", "yellow", "green", "blue"), ("green", "red")])
def test_an_example_changes_the_board(rule, kind, marmots):
    story = rule_example(rule, murmel.new_game(marmots=marmots).setup)
    before = story.position
    story.go_to(story.step + 1)
    assert (story.event.rule, type(story.event)) == (rule, kind)
    assert story.position != before
