"""Events, choices and positions in plain sentences."""

from collections.abc import Mapping, Sequence

from murmel.draw.words import goal, word
from murmel.game import events
from murmel.game.names import APPLE, CLAW, COLOURS, FIFF, LIGHTNING, RACE, ROLL, TRADE, Colour
from murmel.game.play import Choice
from murmel.game.position import Apples, Position
from murmel.game.state import State
from murmel.game.sticks import Face
from murmel.text import _, listing, ngettext

Names = Mapping[Colour, str]


def narrate(event: events.Event, names: Names | None = None) -> str:
    """What happened."""
    names = names or {}
    for tell in (_any_phase, _on_the_meadow, _action, _on_the_track):
        if sentence := tell(event, name_of(event.colour, names), names):
            return sentence
    raise NotImplementedError(event)


def in_short(event: events.Event) -> str:
    """What happened, for a child who is learning to read, or who listens."""
    who, now = word(event.colour), event.after
    match event:
        case events.Thrown(throw=throw):
            said = _("{who} throws a {n}.", who=who, n=throw.pips)
            has_wand = throw.wand and now.phase in (TRADE, ROLL)
            return said + " " + _("The wand!") if has_wand else said
        case events.ThrowsAgain():
            return _("{who} may throw again!", who=who)
        case events.Stayed(rule="A3"):
            return _("No apple can roll.")
        case events.Stayed():
            return _("{who} stays here.", who=who)
        case events.Forbidden(rule="H2"):
            return _("There is no apple that way.")
        case events.Forbidden():
            return _("That apple cannot go so far.")
        case events.Moved(walk=walk):
            return ngettext("{who} walks {n} step.", "{who} walks {n} steps.", len(walk), who=who)
        case events.Ran(start=start, end=end):
            return ngettext("{who} runs {n} step.", "{who} runs {n} steps.", end - start, who=who)
        case events.Rolled(start=start, end=end):
            return ngettext("The apple rolls {n} step.", "The apple rolls {n} steps.", end - start)
        case events.SteppedOver(other=other):
            return _("{who} jumps over {other}.", who=who, other=word(other))
        case events.PickedSymbol(symbol=symbol):
            return _("{symbol}!", symbol=word(symbol))
        case events.HadNoEffect():
            return _("Nothing happens.")
        case events.RanIntoBurrow():
            return _("Lightning! {who} runs home.", who=who)
        case events.FailedTry(tries_left=left):
            return _("No wand. Try again!") if left else _("No wand this time.")
        case events.CameHome() if not now.has_all(event.colour):
            return _("{who} is home, and waits for apples.", who=who)
        case events.Won():
            return _("{who} wins!", who=who)
        case events.PhaseChanged() if now.phase is RACE:
            return _("Now for the race!")
        case events.PhaseChanged():
            return _("The tree is empty. Bring your apples home!")
    return _apples_in_short(event, who) or narrate(event)  # some are short enough as they are


def _apples_in_short(event: events.Event, who: str) -> str | None:
    match event:
        case events.Harvested(apple=apple) | events.Clawed(apple=apple, source=int()):
            return _("{who} gets {apple}.", who=who, apple=_apples(apple))
        case events.FoundNoApple():
            return _("There is no apple here.")
        case events.PickedUp(apples=pile):
            return ngettext("{who} finds an apple.", "{who} finds {n} apples.", len(pile), who=who)
        case events.Swapped(other=other):
            return _("{who} and {other} swap apples.", who=who, other=word(other))
        case events.Clawed(source=Colour() as other):
            return _("{who} takes an apple from {other}.", who=who, other=word(other))
        case events.Dropped():
            return _("Oh! {who} drops an apple.", who=who)
        case events.Stored(apple=apple, count=n) if apple is event.colour:
            return ngettext(
                "{who} brings an apple home!", "{who} brings {n} apples home!", n, who=who
            )
        case events.Stored(apple=apple) | events.Gave(apple=apple):
            n = event.count if isinstance(event, events.Stored) else 1
            return ngettext(
                "{who} gives {other} an apple.",
                "{who} gives {other} {n} apples.",
                n,
                who=who,
                other=word(apple),
            )
        case events.Reordered(slot=slot) if slot < len(event.after.stacks[event.colour.seat]) - 1:
            return _("{who} moves an apple down.", who=who)
        case events.Reordered():
            return _("The apple stays on top.")
        case events.Triggered():
            return _("All of {who}'s apples are home!", who=who)
        case events.Fell():
            return _("An apple falls from the tree!")
        case events.Pushed():
            return _("Bump! That apple rolls on.")
    return None


def name_of(colour: Colour, names: Names) -> str:
    return names.get(colour, word(colour))


def _any_phase(event: events.Event, who: str, names: Names) -> str | None:
    now = event.after
    match event:
        case events.Thrown(throw=throw):
            said = [
                ngettext("{who} throws {n} pip.", "{who} throws {n} pips.", throw.pips, who=who)
            ]
            if throw.wand and now.phase in (TRADE, ROLL):
                said.append(_("The wand is up!"))
            elif throw.actions and now.phase is TRADE:
                said.append(
                    _("On both sticks: {symbols}.", symbols=listing(map(word, throw.actions)))
                )
            if throw.is_doublet(now.setup.blank_doublet):
                said.append(_("It is a doublet."))
            return " ".join(said)
        case events.Stayed(rule="A3"):
            return _("{who} cannot move any apple.", who=who)
        case events.Stayed():
            return _("With no pips, {who} stays put.", who=who)
        case events.ThrowsAgain():
            return _("After the doublet, {who} throws again.", who=who)
        case events.TurnPassed():
            return _("Now it is {who}'s turn.", who=who)
        case events.Won():
            return _win(event, who, names)
        case events.PhaseChanged() if now.phase is RACE:
            return _("The race begins! The marmots line up, and {who} throws first.", who=who)
        case events.PhaseChanged():
            return _("The tree is bare. The trade begins: from now on the symbols count.")
        case events.Triggered():
            return _(
                "{who} has {apples} stored. That ends the trade.",
                who=who,
                apples=goal(now.setup.edition.apples),
            )
        case events.Stored():
            return _storing(event, who, names)
    return None


def _win(event: events.Won, who: str, names: Names) -> str:
    parts = {"who": who, "apples": goal(event.after.setup.edition.apples)}
    if event.old is TRADE:
        said = _("{who} has {apples} stored and an empty stack, and wins at once!", **parts)
    elif event.old is RACE:
        said = _("{who} is home with {apples} stored, and wins!", **parts)
    else:
        said = _("{who} has {apples} stored, and wins!", **parts)
    if event.after.setup.teams:
        team = listing(name_of(colour, names) for colour in event.after.setup.team(event.colour))
        said += " " + _("{team} win together.", team=team)
    return said


def _storing(event: events.Stored, who: str, names: Names) -> str:
    apples, owner = _apples(event.apple, event.count), name_of(event.apple, names)
    if event.apple is event.colour:
        said = _("{who} stores {apples}.", who=who, apples=apples)
    else:
        said = _("{who} puts {apples} into {owner}'s burrow.", who=who, apples=apples, owner=owner)
    count = event.after.stored[event.apple.seat]
    return said + " " + _("That makes {n} of {all}.", n=count, all=event.after.setup.edition.apples)


def _on_the_meadow(event: events.Event, who: str, names: Names) -> str | None:
    is_ring = event.after.setup.edition.board.is_ring
    match event:
        case events.Forbidden(rule="H2", places=(square,)) if is_ring:
            return _(
                "{who} may not go to square {square}: the tree has no apple left for that flower, "
                "and the other way gives one.",
                who=who,
                square=square,
            )
        case events.Forbidden(rule="H2", places=squares):
            return _(
                "{who} may not go to square {squares}: that brings no apple, and another way does.",
                who=who,
                squares=listing(squares, "or"),
            )
        case events.Moved():
            return _walk(event, who)
        case events.Harvested(apple=apple):
            return _("{who} takes {apple} from the tree.", who=who, apple=_apples(apple))
        case events.FoundNoApple():
            return _("{who} gets nothing: the tree has no apple left for this flower.", who=who)
        case events.SharedSquare(others=others):
            met = listing(name_of(other, names) for other in others)
            if event.after.phase is TRADE:
                return _("{who} meets {others}. In this game nobody swaps.", who=who, others=met)
            return _("{who} meets {others}. In the harvest nobody swaps.", who=who, others=met)
        case events.Swapped(other=other):
            return _("{who} swaps stacks with {other}.", who=who, other=name_of(other, names))
        case events.PickedUp(apples=pile):
            found = listing(_apples(apple, pile.count(apple)) for apple in dict.fromkeys(pile))
            return _("{who} picks up {apples}.", who=who, apples=found)
    return None


def _walk(event: events.Moved, who: str) -> str:
    board, (*passed, square) = event.after.setup.edition.board, event.walk
    if board.is_ring:
        start = ("burrow", event.colour) if event.start is None else ("meadow", event.start)
        if board.graph[start]["meadow", event.walk[0]]["direction"] == "clockwise":
            return _("{who} walks clockwise to square {square}.", who=who, square=square)
        return _("{who} walks anticlockwise to square {square}.", who=who, square=square)
    if not passed:
        return _("{who} walks to square {square}.", who=who, square=square)
    way = listing(passed)
    return _("{who} walks by way of {way} to square {square}.", who=who, way=way, square=square)


def _action(event: events.Event, who: str, names: Names) -> str | None:
    match event:
        case events.PickedSymbol(symbol=symbol):
            return _("{who} picks a symbol: {symbol}.", who=who, symbol=word(symbol))
        case events.HadNoEffect():
            return _no_effect(event, who)
        case events.Dropped(apple=apple):
            return _(
                "Lightning! {who} takes fright and drops {apple}.", who=who, apple=_apples(apple)
            )
        case events.RanIntoBurrow():
            return _("{who} runs from the lightning into the burrow.", who=who)
        case events.Gave(apple=apple):
            other = name_of(apple, names)
            return _(
                "Fiff! {who} gives {apple} to {other}.", who=who, apple=_apples(apple), other=other
            )
        case events.Reordered(slot=slot) if slot == len(event.after.stacks[event.colour.seat]) - 1:
            return _("{who} leaves the stack as it is.", who=who)
        case events.Reordered(apple=apple, slot=slot):
            return _(
                "{who} moves {apple} from the top to place {n} from the bottom.",
                who=who,
                apple=_apples(apple),
                n=slot + 1,
            )
        case events.Clawed(apple=apple, source=Colour() as victim):
            other = name_of(victim, names)
            return _(
                "{who} claws {apple} from {other}.", who=who, apple=_apples(apple), other=other
            )
        case events.Clawed(apple=apple, source=square):
            return _(
                "{who} claws {apple} from square {square}.",
                who=who,
                apple=_apples(apple),
                square=square,
            )
    return None


def _no_effect(event: events.HadNoEffect, who: str) -> str:
    if event.symbol is LIGHTNING:
        return _("The lightning frightens nobody: all are in their burrows.")
    if event.symbol is FIFF and event.after.stacks[event.colour.seat]:
        return _("Fiff does nothing: the top apple is {who}'s own.", who=who)
    if event.symbol is FIFF:
        return _("Fiff does nothing: {who} carries no apple.", who=who)
    if event.symbol is APPLE:
        return _("{who} has fewer than two apples, so there is nothing to reorder.", who=who)
    if event.symbol is CLAW:
        return _("The claw finds no apple that {who} may take.", who=who)
    return _("No symbol is on both sticks, so there is no action.")


def _on_the_track(event: events.Event, who: str, names: Names) -> str | None:
    lap = event.after.setup.edition.lap
    match event:
        case events.Ran(start=start, end=end):
            return ngettext(
                "{who} runs {n} square, and has {left} to go.",
                "{who} runs {n} squares, and has {left} to go.",
                end - start,
                who=who,
                left=lap - end,
            )
        case events.SteppedOver(other=other):
            return _(
                "{who} steps over {other}. That square is not counted.",
                who=who,
                other=name_of(other, names),
            )
        case events.CameHome() if not event.after.has_all(event.colour):
            return _("{who} is home, but must wait for the missing apples.", who=who)
        case events.CameHome():
            return _("{who} is home.", who=who)
        case events.FailedTry(tries_left=0):
            return _("No wand, and {who} has no try left.", who=who)
        case events.FailedTry(tries_left=n):
            return ngettext(
                "No wand. {who} has {n} try left.", "No wand. {who} has {n} tries left.", n, who=who
            )
        case events.Fell():
            return _("The wand makes {apple} fall onto the track.", apple=_apples(event.colour))
        case events.Forbidden(places=(run,)):
            return _(
                "{who} may not roll the crossed apple: it has only {left} to go, and would "
                "overshoot.",
                who=who,
                left=lap - run,
            )
        case events.Rolled(start=start, end=end):
            return ngettext(
                "{who} rolls an apple {n} square on. It has {left} to go.",
                "{who} rolls an apple {n} squares on. It has {left} to go.",
                end - start,
                who=who,
                left=lap - end,
            )
        case events.Pushed():
            return _("That pushes {apple} on by one square.", apple=_apples(event.colour))
    return None


def _apples(colour: Colour, n: int = 1) -> str:
    """Always the object of a sentence, so that German needs only the accusative."""
    return {
        "red": ngettext("a red apple", "{n} red apples", n),
        "yellow": ngettext("a yellow apple", "{n} yellow apples", n),
        "green": ngettext("a green apple", "{n} green apples", n),
        "blue": ngettext("a blue apple", "{n} blue apples", n),
    }[colour]


def question(state: State, names: Names) -> str:
    """What the marmot at turn has to decide."""
    who = name_of(state.turn, names)
    return {
        "move": _("Where does {who} go?", who=who),
        "swap": _("With whom does {who} swap?", who=who),
        "symbol": _("Which symbol does {who} pick?", who=who),
        "slot": _("Where does {who} put the top apple?", who=who),
        "claw": _("Which apple does {who} take?", who=who),
        "apple": _("Which apple does {who} roll?", who=who),
        "again": _("Does {who} throw again?", who=who),
    }[state.choices()[0].kind]


def choice_label(choice: Choice, position: Position, names: Names) -> str:
    match choice:
        case ("move", square):
            return _("Square {square}", square=square)
        case ("swap", colour):
            return name_of(colour, names)
        case ("symbol", symbol):
            return word(symbol)
        case ("slot", 0):
            return _("At the bottom")
        case ("slot", slot) if slot == len(position.stacks[position.turn.seat]) - 1:
            return _("Leave it on top")
        case ("slot", slot):
            return _("Place {n}", n=slot + 1)
        case ("claw", (square, colour)):
            return _("{colour} on square {square}", colour=word(colour), square=square)
        case ("claw", colour):
            top = word(position.stacks[colour.seat][-1])
            return _("{colour} from {other}", colour=top, other=name_of(colour, names))
        case ("apple", run):
            return _("{left} to go", left=position.setup.edition.lap - run)
    return _("Throw again") if choice.value else _("End the turn")


def deed(choice: Choice, position: Position, names: Names) -> str:
    """What a choice does, in words that need no question before them."""
    stack = position.stacks[position.turn.seat]
    match choice:
        case ("move", square):
            return _("walk to square {square}", square=square)
        case ("swap", colour):
            return _("swap stacks with {other}", other=name_of(colour, names))
        case ("symbol", symbol):
            return {
                LIGHTNING: _("pick the lightning"),
                FIFF: _("pick Fiff, the whistle"),
                APPLE: _("pick the apple symbol"),
                CLAW: _("pick the claw"),
            }[symbol]
        case ("slot", slot) if slot == len(stack) - 1:
            return _("leave the stack as it is")
        case ("slot", slot):
            places = len(stack) - 1 - slot
            return ngettext(
                "move the top apple down {n} place", "move the top apple down {n} places", places
            )
        case ("claw", (square, colour)):
            return _("take {apple} from square {square}", apple=_apples(colour), square=square)
        case ("claw", colour):
            apple = _apples(position.stacks[colour.seat][-1])
            return _("take {apple} from {other}", apple=apple, other=name_of(colour, names))
        case ("apple", run):
            return ngettext(
                "roll the apple that is {n} square from home",
                "roll the apple that is {n} squares from home",
                position.setup.edition.lap - run,
            )
    return _("throw again") if choice.value else _("end the turn")


def face_label(face: Face) -> str:
    pips = ngettext("{n} pip", "{n} pips", face.pips)
    return ", ".join([pips, *map(word, face.symbols)])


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
