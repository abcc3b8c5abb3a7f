import re
from dataclasses import replace

import pytest

import murmel
from murmel.chance.simulation.greedy import greedy
from murmel.chance.simulation.strategies import BUILT_IN
from murmel.draw.rule_book import RULES, rule_text, rule_title
from murmel.game import events
from murmel.widgets.stepper.story import Story, rule_example
from tests.editions import GRID

RIVALS = ("yellow", "green", "blue")
PLAYERS = {"red": "person"} | dict.fromkeys(RIVALS, "expert")


@pytest.fixture
def as_expert(monkeypatch):
    """Puts a strategy in the expert's place."""
    monkeypatch.setattr("murmel.chance.compiled.may_work", lambda: True)
    return lambda strategy: monkeypatch.setitem(BUILT_IN, "expert", strategy)


def test_the_expert_is_asked_one_choice_at_a_time_and_plays_the_same_game(as_expert):
    asked = []

    def counted(state, rng):
        asked.append(state)
        return greedy(state, rng)

    as_expert(counted)
    story = Story(murmel.Game(3), PLAYERS)
    assert asked == []
    while story.step < story.last_step:
        before = len(asked)
        story.go_to(story.last_step)
        assert len(asked) <= before + 1
    whole = murmel.Game(3).play(dict.fromkeys(RIVALS, greedy))
    assert story.so_far().moves == whole.moves
    assert asked == [state for state in whole.states if state.choices() and state.turn != "red"]


def test_a_persons_move_asks_no_expert(as_expert):
    as_expert(lambda state, rng: 1 / 0)
    story = Story(murmel.Game(3), PLAYERS)
    story.go_to(1)
    assert story.play(story.state.choices()[0]).state.at["red"] == 0


def test_a_story_survives_an_interrupted_choice(as_expert):
    faults = [KeyboardInterrupt]

    def interrupted(state, rng):
        if faults:
            raise faults.pop()
        return greedy(state, rng)

    as_expert(interrupted)
    story = Story(murmel.Game(3), PLAYERS | {"red": "expert"})
    with pytest.raises(KeyboardInterrupt):
        story.go_to(1)
    story.go_to(1)
    assert story.last_step > 1


def test_with_real_sticks_nothing_is_drafted():
    story = Story(murmel.Game(3), PLAYERS, real_sticks=True)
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


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_has_an_example_and_true_words_under_house_rules(rule):
    setup = murmel.new_game(edition=replace(GRID, apples=3), swap=False).setup
    story = rule_example(rule, setup)
    story.go_to(story.step + 1)
    assert (story.event.rule, story.state.edition) == (rule, setup.edition)
    said = f"{rule_title(rule)} {rule_text(rule, setup)} {story.event!r}"
    said = re.sub("nobody swaps|without swapping|Swapping", "", said)
    assert not re.search(r"(?i)four|\bring|either way|direction|swap|walks \w*clockwise", said)
