"""A position in words: for a terminal, and for those who cannot see the board."""

from collections.abc import Mapping, Sequence

from murmel.draw.narration import name_of
from murmel.draw.words import word
from murmel.game.names import COLOURS, RACE, ROLL, Colour
from murmel.game.play import Choice
from murmel.game.position import Apples, Position
from murmel.text import _, listing


def describe(
    position: Position, choices: Sequence[Choice] = (), names: Mapping[Colour, str] | None = None
) -> str:
    def who(colour: Colour) -> str:
        return name_of(colour, names or {})

    if position.winner:
        lines = [_("Game over. {who} has won.", who=who(position.winner))]
    else:
        lines = [
            _("{phase}. {who} is at turn.", phase=word(position.phase), who=who(position.turn))
        ]
    for colour in COLOURS:
        stored = _("{n} stored", n=position.stored[colour.seat])
        lines.append(f"  {who(colour):<7} {stored}; {_whereabouts(position, colour)}.")
    if any(position.tree):
        hanging = (f"{word(c)} {position.tree[c.seat]}" for c in COLOURS if position.tree[c.seat])
        lines.append(_("On the tree: {apples}.", apples=", ".join(hanging)))
    for square, pile in enumerate(position.ground):
        if pile:
            lines.append(_("Lying on square {square}: {apples}.", square=square, apples=_row(pile)))
    if choices:
        options = listing((repr(choice.value) for choice in choices), "or")
        lines.append(_("Open choice ({kind}): {options}.", kind=choices[0].kind, options=options))
    return "\n".join(lines)


def _whereabouts(position: Position, colour: Colour) -> str:
    at, stack, lap = (
        position.at[colour.seat],
        position.stacks[colour.seat],
        position.setup.edition.lap,
    )
    if colour not in position.setup.marmots:
        return _("sick")
    if position.scene is ROLL:
        if runs := position.rolling[colour.seat]:
            return _("apples have rolled {runs} of {lap} squares", runs=listing(runs), lap=lap)
        return _("no apple on the track")
    if at is None:
        place = _("in the burrow")
    elif position.scene is RACE:
        place = _("has run {run} of {lap} squares", run=at, lap=lap)
    else:
        place = _("on square {square}", square=at)
    carried = (
        _("stack from the bottom: {apples}", apples=_row(stack)) if stack else _("empty stack")
    )
    return f"{place}; {carried}"


def _row(apples: Apples) -> str:
    return ", ".join(word(apple).lower() for apple in apples)
