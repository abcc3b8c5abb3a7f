"""For each rule, a moment in a real game at which it can be seen at work."""

from murmel.game import events
from murmel.game.position import Position
from murmel.game.record import Game
from murmel.game.setup import Setup
from murmel.game.story import LOOK_AHEAD, Story
from murmel.text import MurmelError, _

SEARCHED_THROWS = 20_000
_IN_BOTH_VARIANTS = ("S1", "S5")
_TELLING = {  # where a rule stands behind several kinds of event, the one that says most
    "H1": events.Harvested,
    "T5": events.Dropped,
    "T6": events.Gave,
    "T7": events.Reordered,
    "T8": events.Clawed,
    "T9": events.Triggered,
    "R1": events.PhaseChanged,
    "R2": events.Ran,
    "A3": events.Forbidden,
}


def rule_example(rule: str, setup: Setup) -> Story:
    """A real game, opened just before the rule applies."""
    arguments = setup.arguments
    if rule not in _IN_BOTH_VARIANTS:
        arguments["variant"] = "magic_apple" if rule.startswith("A") else "classic"
    throws = seed = 0
    while throws < SEARCHED_THROWS:
        game = Game(seed, **arguments).play(limit=LOOK_AHEAD)
        before = game.states[0].position
        for step, event in enumerate(game.events):
            if event.rule == rule and _says_something(event, before):
                story = Story(game.branch(0))
                story.go_to(step + 1)  # once seen, the move stays, and its choice can be tried
                story.go_to(step)
                return story
            before = event.after
        throws, seed = throws + game.throws, seed + 1
    raise MurmelError(
        _(
            "Rule {rule} did not come up in {n} games with these sticks. Try another edition.",
            rule=rule,
            n=seed,
        )
    )


def _says_something(event: events.Event, before: Position) -> bool:
    if isinstance(event, events.Swapped | events.Reordered):
        return event.after.stacks != before.stacks
    return isinstance(event, _TELLING.get(event.rule, events.Event))
