"""The words beside the stepper's board: what happened, the open choices, and the rule."""

from collections.abc import Mapping
from html import escape

from murmel.draw.board import art
from murmel.draw.board.scenery import lettered
from murmel.draw.board.svg import shapes, tag
from murmel.draw.narration import choice_label, name_of, narrate, question
from murmel.draw.rule_book import rule_text, rule_title
from murmel.game.play import Choice
from murmel.game.position import Position
from murmel.game.story import Story
from murmel.text import _, guarded_percent

_CHOICE_RULES = {"swap": "T2", "slot": "T7", "claw": "T8", "apple": "A3"}


def narration(story: Story) -> str:
    """What happened, in plain text."""
    if story.event:
        return narrate(story.event, story.names)
    if story.state.winner:
        return _("Game over. {who} has won.", who=name_of(story.state.winner, story.names))
    who = name_of(story.state.turn, story.names)
    if story.real_sticks:
        return _("{who} starts.", who=who)
    return _("{who} starts. Press Next to throw the sticks.", who=who)


def waits_for_sticks(story: Story) -> bool:
    return story.real_sticks and story.at_rest and story.state.awaits_throw


def narration_html(story: Story) -> str:
    asked = ""
    if waits_for_sticks(story):
        asked = _("What does {who} throw?", who=name_of(story.state.turn, story.names))
    elif story.at_rest and story.state.choices():
        asked = question(story.state, story.names)
    asking = asked and tag("span", escape(asked), class_="murmel-question")
    return f"{escape(narration(story))} {asking}"


def choices_html(story: Story, may_choose: bool, worths: Mapping[Choice, float]) -> str:
    buttons = []
    for n, choice in enumerate(story.state.choices() if story.at_rest else ()):
        label = choice_label(choice, story.position, story.names)
        if choice in worths:
            label = _(
                "{choice}: wins {chance}", choice=label, chance=guarded_percent(worths[choice])
            )
        icon = choice_icon(choice, story.position)
        icon = icon and small(icon)
        use = {"data_choice": n} if may_choose else {"disabled": ""}
        buttons.append(tag("button", icon + escape(label), type="button", **use))
    return tag("div", "".join(buttons), class_="murmel-choices") if buttons else ""


def small(picture: str) -> str:
    """A piece or a symbol, to stand beside words."""
    return tag("svg", picture, viewBox="-55 -55 110 110", aria_hidden="true")


def choice_icon(choice: Choice, position: Position) -> str:
    """Without its apple, "Green from Red" could mean two marmots."""
    match choice:
        case ("symbol", symbol):
            return shapes(art.symbol(symbol))
        case ("claw", (_square, colour)):
            return lettered("apple", colour)
        case ("claw", marmot):
            return lettered("apple", position.stacks[marmot.seat][-1])
    return ""


def rule_html(story: Story) -> str:
    """The rule behind the last event, after that of an open choice which it does not explain."""
    asked = [_CHOICE_RULES.get(choice.kind) for choice in story.state.choices() if story.at_rest]
    rules = dict.fromkeys([*filter(None, asked), story.event.rule if story.event else "S1"])
    words = (
        tag("b", escape(rule_title(rule))) + escape(rule_text(rule, story.state.setup))
        for rule in rules
    )
    return tag("div", "".join(words), class_="murmel-rule")
