"""The words beside the stepper's board: what happened, the open choices, and the rule."""

from collections.abc import Mapping
from html import escape

from murmel.draw.board.svg import tag
from murmel.draw.narration import choice_label, name_of, narrate, question
from murmel.draw.rule_book import rule_text, rule_title
from murmel.game.play import Choice
from murmel.text import _, guarded_percent
from murmel.widgets.stepper.stage import choice_icon
from murmel.widgets.stepper.story import Story

CHOICE_RULES = {"swap": "T2", "slot": "T7", "claw": "T8", "apple": "A3"}


def narration(story: Story) -> str:
    if story.event:
        return narrate(story.event, story.names)
    if story.state.winner:
        return _("Game over. {who} has won.", who=name_of(story.state.winner, story.names))
    who = name_of(story.state.turn, story.names)
    if story.real_sticks:
        return _("{who} starts.", who=who)
    return _("{who} starts. Press Next to throw the sticks.", who=who)


def narration_html(story: Story) -> str:
    said = escape(narration(story))
    if story.awaits_real_throw:
        asked = _("What does {who} throw?", who=name_of(story.state.turn, story.names))
    elif story.choices:
        asked = question(story.state, story.names)
    else:
        return said
    return said + " " + tag("span", escape(asked), class_="murmel-question")


def choices_html(story: Story, may_choose: bool, worths: Mapping[Choice, float]) -> str:
    buttons = []
    for n, choice in enumerate(story.choices):
        label = choice_label(choice, story.position, story.names)
        if choice in worths:
            chance = guarded_percent(worths[choice])
            label = _("{choice}: wins {chance}", choice=label, chance=chance)
        use = {"data_choice": n} if may_choose else {"disabled": ""}
        content = choice_icon(choice, story.position) + escape(label)
        buttons.append(tag("button", content, type="button", **use))
    return tag("div", "".join(buttons), class_="murmel-choices") if buttons else ""


def rule_html(story: Story) -> str:
    """The rule behind the last event, after that of an open choice which it does not explain."""
    asked = [CHOICE_RULES.get(choice.kind) for choice in story.choices]
    rules = dict.fromkeys([*filter(None, asked), story.event.rule if story.event else "S1"])
    words = (
        tag("b", escape(rule_title(rule))) + escape(rule_text(rule, story.state.setup))
        for rule in rules
    )
    return tag("div", "".join(words), class_="murmel-rule")
