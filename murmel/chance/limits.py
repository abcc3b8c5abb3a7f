"""How many games may be asked for. Nothing large is imported here."""

import os
from numbers import Integral

from murmel.chance import compiled
from murmel.text import MurmelError, _, brief, number, whole_if_it_is, whole_number

MOST_GAMES = 20_000_000
CAP = "MURMEL_MOST_GAMES"  # set where many pupils share one computer
SLOWER = 100  # without numba, default runs are this many times shorter
FEWEST_BY_DEFAULT = 100


def most_games() -> int:
    """The most games in one run: 20 million, or fewer if MURMEL_MOST_GAMES says so."""
    cap = os.environ.get(CAP, "").strip()
    if not cap:
        return MOST_GAMES
    if not (cap.isascii() and cap.isdigit() and len(cap) < 100 and int(cap) > 0):
        raise MurmelError(
            _(
                "{name}: {given} is not possible. Use digits alone, such as 100000.",
                name=CAP,
                given=brief(cap),
            )
        )
    return min(int(cap), MOST_GAMES)


def check_games(given: object, place: str = "games") -> int:
    """The number of games, or an error that names the limit."""
    given, most = whole_if_it_is(given), most_games()
    if most < MOST_GAMES and isinstance(given, Integral) and int(given) > most:
        raise MurmelError(
            _(
                "This computer is shared, so one run has at most {most} games. Ask for fewer.",
                most=number(most),
            )
        )
    return whole_number(given, 1, most, place)


def default_games(games: int, variant: str | None = None, fewest: int = FEWEST_BY_DEFAULT) -> int:
    """A size for a run that nobody chose: `games`, or fewer without numba or under a cap.

    variant: of a run that is about to start. numba is then tried first, which can take seconds.
        Without it, as for a label, the answer goes by what is known so far.
    """
    if variant:
        from murmel.chance.simulation.batches import has_kernel

        has_kernel(variant)
    if not compiled.may_work():
        games = min(games, max(games // SLOWER, fewest))
    return min(games, most_games())
