"""What the players see: the board, and beside it their apples, a short sentence and the buttons."""

from collections.abc import Sequence
from html import escape

from murmel.draw.board.pictograms import in_a_row, pictogram, sign
from murmel.draw.board.picture import board_svg, state_svg, stick
from murmel.draw.board.plan import BOARD, HEIGHT, MIDDLE, WIDTH
from murmel.draw.board.scenery import lettered
from murmel.draw.board.svg import placed, tag
from murmel.draw.narration import deed, face_label, in_short
from murmel.draw.palette import GREY, INK, LIT, PAPER
from murmel.draw.words import word
from murmel.game import events
from murmel.game.names import COLOURS, Colour
from murmel.game.position import Position
from murmel.game.state import State
from murmel.text import N_, _, listing
from murmel.widgets.stepper.review import Look
from murmel.widgets.stepper.story import Story

AIMS = {
    "harvest": N_("Pick apples. Your own colour is best."),
    "trade": N_("The lightning takes you and an apple home."),
    "race": N_("Run once round, and be home first."),
    "roll": N_("Roll your apples once round, and home."),
}
TASKS = {
    "move": N_("Where do you go? Tap a ring."),
    "swap": N_("Who do you swap with? Tap a ring."),
    "symbol": N_("Magic! Tap a picture."),
    "slot": N_("Where does your top apple go? Tap a ring."),
    "claw": N_("Take an apple! Tap a ring."),
    "apple": N_("Which apple rolls? Tap a ring."),
}
CONFETTI = 24


def is_news(event: events.Event) -> bool:
    """False for the events that a child would only wait through. A win has a scene of its own."""
    if isinstance(event, events.HadNoEffect):
        return event.symbol is not None
    return not isinstance(event, events.TurnPassed | events.SharedSquare | events.Won)


def newest(story: Story) -> events.Event | None:
    return next(filter(is_news, reversed(story.told)), None)


def telling(story: Story, is_thinking: bool = False) -> str:
    """An event is on show, or the computer is about to move. Nothing can be tapped."""
    event, state = newest(story), story.state
    position, mover = (event.after, story.mover) if event else (state.position, state.turn)
    said = _line(in_short(event), "said") if event else ""
    waiting = _("{who} is thinking…", who=word(mover)) if is_thinking else ""
    return (
        _part("board", board_svg(position, state.last_throw, event=event))
        + _scores(story, position, mover)
        + _throw_button(mover)
        + _words(position, said, _line(waiting, "task"))
        + _part("choices", "")
    )


def asking(story: Story, real_sticks: bool) -> str:
    """A person is to throw, or to choose."""
    event, state = newest(story), story.state
    if choices := state.choices():
        task, label, buttons = _(TASKS[choices[0].kind]), "", _choice_buttons(state)
    elif real_sticks:
        task = _("Throw, {who}! Then tap what your sticks show.", who=word(state.turn))
        label, buttons = _("Done"), _faces(state)
    else:
        task, label, buttons = _("Your turn, {who}!", who=word(state.turn)), _("Throw"), ""
    before = _line(in_short(event), "before") if event else ""
    return (
        _part("board", state_svg(state, asks=True))
        + _scores(story, state.position, state.turn)
        + _throw_button(state.turn, label)
        + _words(state.position, before, _line(task, "task", "said"))
        + _part("choices", buttons)
    )


def ending(story: Story) -> str:
    """A person's win is cheered, and whoever has lost is thanked."""
    state = story.state
    winner = state.winner
    assert winner
    others = [colour for colour in story.people if colour is not winner]
    if is_cheered := winner in story.people:
        said = _("Hooray! {who} wins!", who=word(winner))
    else:
        said = _("{who} wins this time.", who=word(winner))
    if others:
        said += " " + _("Well played, {who}!", who=listing(map(word, others)))
    return (
        _part("board", state_svg(state) + _party(winner, others, is_cheered))
        + _scores(story, state.position, winner)
        + _part("words", _line(said, "said"))
    )


def looking_back(story: Story, look: Look) -> str:
    """A moment of the review, with its sentence."""
    game = story.as_seen()
    state, throws = game.states[look.moves], game.branch(look.moves).throws
    mover = state.turn if look.marks else game.states[look.moves - 1].turn
    title = _("Looking back: throw {n} of {all}", n=throws, all=game.throws)
    return (
        _part("board", state_svg(state, asks=bool(look.marks), marks=look.marks), "past")
        + _scores(story, state.position, mover)
        + _part("words", _line(title, "before") + _line(look.sentence, "said", "point"))
    )


def _part(name: str, content: str, *more: str) -> str:
    return tag("div", content, class_=" ".join(f"murmel-play-{kind}" for kind in (name, *more)))


def _line(words: str, *kinds: str) -> str:
    """The one that is "said" is read aloud."""
    return tag("p", escape(words), class_=" ".join(f"murmel-play-{kind}" for kind in kinds))


def _words(position: Position, *lines: str) -> str:
    aim = _part("spare", _line(_(AIMS[position.scene]), "aim"))
    return _part("words", aim + tag("div", "".join(lines), role="status"))


def _scores(story: Story, position: Position, lit: Colour) -> str:
    """Each marmot with the apples in its burrow, and a hollow for each that is missing."""
    cards, apples = [], position.setup.edition.apples
    hollow = tag("circle", cy=5, r=34, fill=PAPER, stroke=GREY, stroke_width=4)
    for colour in sorted(position.setup.marmots, key=COLOURS.index):
        n, marmot = position.stored[colour.seat], lettered("marmot", colour)
        if colour not in story.people:
            marmot += placed(sign("computer"), -38, 26, 46)
        store = [lettered("apple", colour)] * n + [hollow] * (apples - n)
        cards.append(
            tag(
                "div",
                in_a_row([marmot]) + in_a_row(store),
                role="img",
                aria_label=_("{who}: {n} of {all} apples", who=word(colour), n=n, all=apples),
                aria_current="true" if colour is lit else None,
                data_colour=colour,
            )
        )
    return _part("scores", "".join(cards))


def _throw_button(colour: Colour, label: str = "") -> str:
    """It never leaves its place, so a tap too many cannot land on a choice."""
    use = {"data_choice": 0} if label else {"aria_disabled": "true"}
    content = in_a_row([sign("sticks")]) + escape(label or _("Throw"))
    return tag("button", content, class_="murmel-next", data_colour=colour, **use)


def _choice_buttons(state: State) -> str:
    """The board's choices once more, large enough for a phone and in the keyboard's reach."""
    buttons = []
    for n, choice in enumerate(state.choices()):
        name = deed(choice, state.position, {})
        picture = in_a_row(pictogram(state, choice))
        buttons.append(tag("button", picture, data_choice=n, aria_label=name, title=name))
    return "".join(buttons)


def _faces(state: State) -> str:
    """The sides of both sticks. The browser holds what is ticked until it is sent."""
    groups = []
    for name, faces in zip("AB", (state.edition.stick_a, state.edition.stick_b), strict=True):
        options = (
            tag("input", type="radio", name=f"murmel-{name}", value=n, aria_label=face_label(face))
            + tag("svg", stick(name, face, 0), viewBox=f"{BOARD + 27} -32 198 64")
            for n, face in enumerate(faces)
        )
        labels = "".join(tag("label", option) for option in options)
        groups.append(
            tag("div", labels, role="radiogroup", aria_label=_("Stick {stick}", stick=name))
        )
    return "".join(groups)


def _party(winner: Colour, others: Sequence[Colour], is_cheered: bool) -> str:
    """Over the board: the winner with a crown, and each other person's marmot with a heart."""
    guests = [(winner, "crown"), *((colour, "heart") for colour in others)]
    size = min(190, 400 // len(guests))
    look = {"rx": 60, "fill": LIT if is_cheered else PAPER, "stroke": INK, "stroke_width": 4}
    wide, high = size * len(guests) + 60, 1.5 * size + 50
    box = {"x": MIDDLE[0] - wide / 2, "y": MIDDLE[1] - high / 2, "width": wide, "height": high}
    parts = [tag("rect", **box, **look)]
    for n, (colour, gift) in enumerate(guests):
        marmot = lettered("marmot", colour) + placed(sign(gift), 0, -62, 46)
        x = MIDDLE[0] + size * (n - (len(guests) - 1) / 2)
        figure = tag("g", marmot, class_=f"murmel-play-{gift}")
        parts.append(placed(figure, x, MIDDLE[1] + 0.22 * size, size))
    for n in range(CONFETTI if is_cheered else 0):
        picture = lettered("apple", winner) if n % 2 else sign("star")
        falling = tag("g", picture, class_="murmel-play-confetti", style=f"--late: {n * 7 % 24}")
        parts.append(placed(falling, WIDTH * (n + 0.5) / CONFETTI, -40, 50))
    return tag("svg", "".join(parts), viewBox=f"0 0 {WIDTH} {HEIGHT}", aria_hidden="true")
