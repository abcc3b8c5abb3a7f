"""A review in words. Chances are told as wins in 100 games, which a child can picture."""

from collections.abc import Mapping
from typing import NamedTuple

from murmel.draw.narration import choice_label, name_of, narrate
from murmel.draw.words import word
from murmel.game.names import Colour
from murmel.game.play import Choice
from murmel.game.record import Game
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
    chief = {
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
    }[has_won, cause].format(who=who)
    if cause == "own":
        return _("{chief}, more than by the throws or the others' choices.", chief=chief)
    if not own.is_clear or abs(own.size) < 0.01:
        return _("{chief}, and all in all your own choices made no clear difference.", chief=chief)
    return {
        (True, True): _("{chief}, and your own choices helped too."),
        (True, False): _("{chief}, although your own choices cost you chances."),
        (False, True): _("{chief}, although your own choices helped you."),
        (False, False): _("{chief}, and your own choices cost you chances too."),
    }[has_won, own.size > 0].format(chief=chief)


def causes(account: Account) -> dict[str, Amount]:
    return {
        _("Throws"): account.luck,
        _("Your choices"): account.own,
        _("Others' choices"): account.others,
    }


def points(account: Account) -> list[int]:
    """The start, the three causes and the end, in 100. Luck takes up the rounding."""
    parts = (account.chances[0], account.own.size, account.others.size, account.chances[-1])
    start, own, others, end = (round(100 * part) for part in parts)
    return [start, end - start - own - others, own, others, end]


def sums(account: Account) -> str:
    start, luck, own, others, end = points(account)
    return _(
        "Your wins in 100 such games: {start} at the start, {luck} by the throws, {own} by your "
        "choices, and {others} by the others' choices. That makes {end}.",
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


def both_chances(account: Account, move: int) -> tuple[int, int]:
    """At a mistake, the wins in 100 with the choice that was made, and with the better one."""
    chosen = account.chances[move]
    return round(100 * chosen), round(100 * (chosen + account.mistakes[move].cost))


def moment(account: Account, move: int) -> str:
    """What happened at one of the account's notable moves."""
    game, made = account.game, account.game.moves[move - 1]
    if isinstance(made, Choice):
        cost, better = account.mistakes[move]
        position = game.states[move - 1].position
        return _(
            "At throw {n} you chose “{made}”. With “{better}”, you would win {more} more of 100 "
            "such games.",
            n=account.throws[move],
            made=choice_label(made, position, game.names),
            better=choice_label(better, position, game.names),
            more=number(100 * cost),
        )
    return _(
        "Throw {n}: {throw} Before it you would win {before} of 100 such games, and after it "
        "{after}.",
        n=account.throws[move],
        throw=narrate(game.states[move].events[0], game.names),
        before=number(100 * account.chances[move - 1]),
        after=number(100 * account.chances[move]),
    )


def review_table(figures: Mapping[Colour, tuple[float, float, float]]) -> str:
    """Each marmot's chance at the start, its luck and its skill, as plain text."""
    rows = [
        [word(colour), number(100 * start, 1), signed(luck, 1), signed(skill, 1)]
        for colour, (start, luck, skill) in figures.items()
    ]
    return in_columns([[_("Wins in 100"), _("Start"), _("Luck"), _("Skill")], *rows])
