"""What the players see: the board, and beside it a few words and the buttons."""

from collections.abc import Sequence
from html import escape

from murmel.draw.board import art
from murmel.draw.board.picture import board_svg, state_svg
from murmel.draw.board.scenery import lettered
from murmel.draw.board.svg import shapes, tag
from murmel.draw.narration import choice_label, narrate
from murmel.draw.words import word
from murmel.game.events import Event
from murmel.game.names import Colour
from murmel.game.play import Choice
from murmel.game.position import Position
from murmel.text import N_, _
from murmel.widgets.play.match import Match, news_of
from murmel.widgets.stepper.desk import choice_icon, small

AIMS = {
    "harvest": N_("Harvest: pick apples from the tree. Those of your colour are the best."),
    "trade": N_("Trade: bring your four apples into your burrow. The lightning takes you there."),
    "race": N_("Race: run once round the track, and be the first home with four apples."),
    "roll": N_("The wand makes an apple fall. Roll all four of yours once round the track."),
}
TASKS = {
    "move": N_("Tap a ringed square."),
    "swap": N_("Swap stacks: tap a ringed marmot."),
    "symbol": N_("The wand! Tap a symbol."),
    "slot": N_("Tap a ringed place for your top apple."),
    "claw": N_("Tap a ringed apple to take it."),
    "apple": N_("Tap a ringed apple to roll it."),
}
SYMBOL_HINTS = {
    "lightning": N_("All run home to store an apple"),
    "fiff": N_("Give your top apple to its owner"),
    "apple": N_("Move your top apple down"),
    "claw": N_("Take an apple"),
}
LINES = 4  # of what has happened: a slow reader can still see the last few


def playing(match: Match, is_thinking: bool = False) -> str:
    state, mover = match.game.state, match.mover
    choices = state.choices() if match.asks else ()
    event = match.told[-1] if match.is_telling or choices else None
    position = event.after if event else state.position
    board = board_svg(position, state.last_throw, {}, choices, event)
    if len(match.people) == 1:
        heading = _heading(match.people[0], _("You are {who}", who=word(match.people[0])))
    else:
        heading = _heading(mover, _("Now it is {who}'s turn.", who=word(mover)))
    if match.asks:
        task = _(TASKS[choices[0].kind]) if choices else _("Your turn! Tap Throw.")
    elif is_thinking:
        task = _("{who} is thinking…", who=word(mover))
    else:
        task = "" if mover in match.people else _("{who} is playing…", who=word(mover))
    # Throw never leaves its place, so a tap too many cannot land on a choice.
    use = {"data_choice": 0} if match.asks and not choices else {"aria_disabled": "true"}
    throw = tag("button", escape(_("Throw")), class_="murmel-next", data_colour=mover, **use)
    news = _news(match.told[-LINES:], _(AIMS[position.scene]))
    buttons = "".join(_button(n, choice, position) for n, choice in enumerate(choices))
    return (
        _part("board", board)
        + heading
        + throw
        + _part("words", news + _task(task, match.asks))
        + _part("choices", buttons)
    )


def ending(match: Match) -> str:
    state = match.game.state
    assert state.winner
    is_mine = match.people == [state.winner]
    cheer = _("You win!") if is_mine else _("{who} wins!", who=word(state.winner))
    return (
        _part("board", state_svg(state)) + _heading(state.winner, cheer) + _story(match.told[-1:])
    )


def looking_back(match: Match, moves: int) -> str:
    """The position after so many moves. An open choice is ringed."""
    states = match.game.states
    state, throws = states[moves], match.game.branch(moves).throws
    title = _("Looking back: throw {n} of {all}", n=throws, all=match.game.throws)
    board = state_svg(state, choices=state.choices())
    return (
        tag("div", board, class_="murmel-play-board murmel-past")
        + _heading(states[max(0, moves - 1)].turn, title)
        + _story(news_of(state))
    )


def marmot(colour: Colour) -> str:
    return small(shapes(art.marmot(colour)))


def _part(name: str, content: str) -> str:
    return tag("div", content, class_=f"murmel-play-{name}")


def _heading(colour: Colour, words: str) -> str:
    picture = small(lettered("marmot", colour))
    return tag("h2", picture + escape(words), class_="murmel-play-who", data_colour=colour)


def _news(news: Sequence[Event], aim: str) -> str:
    """The newest line always shows. Over it stands as much of the rest as there is room for."""
    *earlier, newest = [escape(narrate(event)) for event in news] or [""]
    lines = "".join(tag("p", line) for line in reversed(earlier))
    rest = _part("earlier", lines + tag("p", escape(aim), class_="murmel-play-aim"))
    return rest + tag("p", newest, class_="murmel-play-newest", aria_live="polite")


def _story(news: Sequence[Event]) -> str:
    return _part("words", tag("p", escape(" ".join(map(narrate, news))), role="status"))


def _task(words: str, asks: bool) -> str:
    kind = "murmel-play-task murmel-asked" if asks else "murmel-play-task"
    return tag("p", escape(words), class_=kind, role="status")


def _button(index: int, choice: Choice, position: Position) -> str:
    label = escape(choice_label(choice, position, {}))
    if choice.kind == "symbol":
        label += tag("small", escape(_(SYMBOL_HINTS[choice.value])))
    icon = choice_icon(choice, position)
    return tag("button", (icon and small(icon)) + tag("span", label), data_choice=index)
