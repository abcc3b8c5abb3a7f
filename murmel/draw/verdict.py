"""A review in words. Chances are told as wins in 100 games, which a child can picture."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from murmel.draw.narration import deed, name_of, narrate
from murmel.draw.words import word
from murmel.game.names import Colour
from murmel.game.play import Choice
from murmel.game.record import COMPUTER, PERSON, Game
from murmel.text import _, in_columns, number


class Amount(NamedTuple):
    """A chance, or a change in one."""

    size: float
    margin: float  # at 95%
    is_clear: bool  # it is too far from 0 to be the noise of playouts


class Mistake(NamedTuple):
    cost: float  # in the chance to win
    better: Choice


class Account(NamedTuple):
    """The game as one marmot lived it. The chances are its team's. Moves count from 1."""

    game: Game
    colour: Colour
    throws: list[int]  # made so far: at the start, and after each move
    chances: list[float]  # likewise
    luck: Amount
    own: Amount  # choices
    others: Amount
    luckiest: int | None
    unluckiest: int | None
    costliest: int | None
    mistakes: dict[int, Mistake]  # its own
    playouts: int  # behind each chance; 0 if all are exact
    is_solved: bool  # the chances are those of perfect play, and not of random play
    made_by: Mapping[int, str] = MappingProxyType({})  # PERSON or COMPUTER, where it is known
    has_person: bool = False  # a person plays this marmot

    @property
    def choosers(self) -> list[str | None]:
        """Who made each of the marmot's choices."""
        before = enumerate(self.game.states[:-1], 1)
        return [self.made_by.get(n) for n, x in before if x.turn is self.colour and x.choices()]

    @property
    def is_yours(self) -> bool:
        """Whether “your choices” would be true."""
        return self.has_person and all(chooser == PERSON for chooser in self.choosers)


def signed(change: float, decimals: int = 0) -> str:
    """In percentage points."""
    size = number(abs(100 * change), decimals)
    if size == number(0, decimals):
        return size
    return f"+{size}" if change > 0 else f"\N{MINUS SIGN}{size}"


def verdict(account: Account) -> str:
    """One sentence: the chief cause of the outcome, and what the marmot's own choices did."""
    game, own = account.game, account.own
    who = name_of(account.colour, game.names)
    if not game.state.is_over:
        return _("{who}, your game is not over yet.", who=who)
    has_won = account.colour in game.state.winners
    causes = {"luck": account.luck, "own": own, "others": account.others}
    toward = {name: x.size if has_won else -x.size for name, x in causes.items()}
    cause, second, _third = sorted(toward, key=toward.__getitem__, reverse=True)
    lead = toward[cause] - toward[second]
    if not causes[cause].is_clear or lead <= causes[cause].margin + causes[second].margin:
        cause = "both" if {cause, second} == {"luck", "others"} and toward[second] > 0 else ""
    if cause == "own":
        effect = "chief"
    elif not own.is_clear or abs(own.size) < 0.01:
        effect = "none"
    elif own.size > 0:
        effect = "helped too" if has_won else "helped"
    else:
        effect = "cost" if has_won else "cost too"
    chiefs, endings = _to_you() if account.is_yours else _about_a_marmot()
    return endings[effect].format(chief=chiefs[has_won, cause].format(who=who), who=who)


def _to_you() -> tuple[dict[tuple[bool, str], str], dict[str, str]]:
    """A verdict's beginnings and endings, for a person who made all of a marmot's choices."""
    chiefs = {
        (True, "luck"): _("{who}, you won mostly by luck"),
        (True, "own"): _("{who}, you won mostly by your own good choices"),
        (True, "others"): _("{who}, you won mostly by the others' choices"),
        (True, "both"): _("{who}, you won partly by luck and partly by the others' choices"),
        (True, ""): _("{who}, you won for no one clear reason"),
        (False, "luck"): _("{who}, you lost mostly by bad luck"),
        (False, "own"): _("{who}, you lost mostly by your own choices"),
        (False, "others"): _("{who}, you lost mostly by the others' choices"),
        (False, "both"): _("{who}, you lost partly by bad luck and partly by the others' choices"),
        (False, ""): _("{who}, you lost for no one clear reason"),
    }
    return chiefs, {
        "chief": _("{chief}, more than by the throws or the others' choices."),
        "none": _("{chief}, and all in all your own choices made no clear difference."),
        "helped too": _("{chief}, and your own choices helped too."),
        "cost": _("{chief}, although your own choices cost you chances."),
        "helped": _("{chief}, although your own choices helped you."),
        "cost too": _("{chief}, and your own choices cost you chances too."),
    }


def _about_a_marmot() -> tuple[dict[tuple[bool, str], str], dict[str, str]]:
    """The same, in words that are true whoever chose. A marmot may bear a child's name."""
    chiefs = {
        (True, "luck"): _("{who} won mostly by luck"),
        (True, "own"): _("{who} won mostly by the good choices made for {who}"),
        (True, "others"): _("{who} won mostly by the others' choices"),
        (True, "both"): _("{who} won partly by luck and partly by the others' choices"),
        (True, ""): _("{who} won for no one clear reason"),
        (False, "luck"): _("{who} lost mostly by bad luck"),
        (False, "own"): _("{who} lost mostly by the choices made for {who}"),
        (False, "others"): _("{who} lost mostly by the others' choices"),
        (False, "both"): _("{who} lost partly by bad luck and partly by the others' choices"),
        (False, ""): _("{who} lost for no one clear reason"),
    }
    return chiefs, {
        "chief": _("{chief}, more than by the throws or the others' choices."),
        "none": _("{chief}, and all in all the choices made for {who} made no clear difference."),
        "helped too": _("{chief}, and the choices made for {who} helped too."),
        "cost": _("{chief}, although the choices made for {who} cost chances."),
        "helped": _("{chief}, although the choices made for {who} helped."),
        "cost too": _("{chief}, and the choices made for {who} cost chances too."),
    }


def about_choices(account: Account) -> str:
    """How many of the marmot's choices the computer made, and whether all were sound. Or ""."""
    if account.is_yours:
        return "" if account.costliest else _("None of your choices was a clear mistake.")
    who, makers, said = name_of(account.colour, account.game.names), account.choosers, []
    if n := makers.count(COMPUTER):
        said.append(
            _("The computer made every choice for {who}.", who=who)
            if n == len(makers)
            else _(
                "The computer made {n} of the {all} choices for {who}.",
                n=n,
                all=len(makers),
                who=who,
            )
        )
    if not account.costliest:
        said.append(_("No choice for {who} was a clear mistake.", who=who))
    return " ".join(said)


def causes(account: Account) -> dict[str, Amount]:
    own = (
        _("Your choices") if account.is_yours else _("Choices for {who}", who=word(account.colour))
    )
    return {_("Throws"): account.luck, own: account.own, _("Others' choices"): account.others}


def points(account: Account) -> list[int]:
    """The start, the three causes and the end, in 100. Luck takes up the rounding."""
    parts = (account.chances[0], account.own.size, account.others.size, account.chances[-1])
    start, own, others, end = (round(100 * part) for part in parts)
    return [start, end - start - own - others, own, others, end]


def sums(account: Account) -> str:
    start, luck, own, others, end = points(account)
    if account.is_yours:
        words = _(
            "Your wins in 100 such games: {start} at the start, {luck} by the throws, {own} by "
            "your choices, and {others} by the others' choices. That makes {end}."
        )
    else:
        words = _(
            "Wins for {who} in 100 such games: {start} at the start, {luck} by the throws, {own} "
            "by the choices made for {who}, and {others} by the others' choices. That makes {end}."
        )
    return words.format(
        who=name_of(account.colour, account.game.names),
        start=start,
        luck=signed(luck / 100),
        own=signed(own / 100),
        others=signed(others / 100),
        end=end,
    )


def method(playouts: int, is_solved: bool, margin: float) -> str:
    """What the figures compare with, and how rough they are."""
    if is_solved:
        return _("These figures are exact. They compare with perfect play.")
    if not playouts:
        return _("These figures are exact. They compare with choosing at random.")
    return _(
        "These figures compare with choosing at random. They are estimates, from {n} trial games "
        "at each step, and may be off by about {margin}.",
        n=number(playouts),
        margin=number(max(100 * margin, 1)),
    )


def both_chances(chance: float, mistake: Mistake) -> tuple[int, int]:
    """The wins in 100 with the choice that left this chance, and with the better one."""
    return round(100 * chance), round(100 * (chance + mistake.cost))


def moment(account: Account, move: int) -> str:
    """What happened at one of the account's notable moves."""
    game, made = account.game, account.game.moves[move - 1]
    if isinstance(made, Choice):
        return _mistake(account, move, made)
    return _(
        "Throw {n}: {throw} Before it, {who} would win {before} of 100 such games, and after it "
        "{after}.",
        n=account.throws[move],
        throw=narrate(game.states[move].events[0], game.names),
        who=name_of(account.colour, game.names),
        before=number(100 * account.chances[move - 1]),
        after=number(100 * account.chances[move]),
    )


def _mistake(account: Account, move: int, made: Choice) -> str:
    """One sentence: who chose what, what was better, and how often each wins."""
    game, mistake = account.game, account.mistakes[move]
    if account.made_by.get(move) == PERSON:
        chose = _("You chose to {deed}")
    elif account.made_by.get(move) == COMPUTER:
        chose = _("For {who}, the computer chose to {deed}")
    else:
        chose = _("The choice for {who} was to {deed}")
    position, who = game.states[move - 1].position, name_of(account.colour, game.names)
    fewer, more = both_chances(account.chances[move], mistake)
    return _(
        "{chose}, which wins {fewer} of 100 games, but it was better to {deed}, which wins "
        "{more} of 100.",
        chose=chose.format(who=who, deed=deed(made, position, game.names)),
        deed=deed(mistake.better, position, game.names),
        fewer=fewer,
        more=more,
    )


def review_table(figures: Mapping[Colour, tuple[float, float, float]]) -> str:
    """Each marmot's chance at the start, its luck and its skill, as plain text."""
    rows = [
        [word(colour), number(100 * start, 1), signed(luck, 1), signed(skill, 1)]
        for colour, (start, luck, skill) in figures.items()
    ]
    return in_columns([[_("Wins in 100"), _("Start"), _("Luck"), _("Skill")], *rows])
