"""A run of games: what it is asked to play, the rows that it gives, and word on how it goes."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from murmel.chance.simulation.strategies import BUILT_IN
from murmel.game.names import COLOURS, FIFF, LIGHTNING, Colour
from murmel.game.record import THROW_LIMIT, Game, Strategy
from murmel.game.state import State
from murmel.game.switches import check_switch
from murmel.text import N_, MurmelError, _, brief, number, pick, whole_number

Strategies = Mapping[Any, str | Strategy] | None
Measure = Callable[[Game], Mapping[str, Any]]
HIGHEST_LIMIT = 100_000  # a replayed game keeps every state in memory

#: One row a game. Marmots are given by seat; the magic apple has no throws in the last three.
COLUMNS = ("winner", "throws", "trigger", "harvest", "trade", "race")
COUNTS = ("lightning", "fiff", "apple", "claw", "swaps", "doublets")
ROW = np.dtype([(column, np.int32) for column in (*COLUMNS, *COUNTS)])
MEASURED_ROW = np.dtype([*ROW.descr, ("measured", object)])
Rows = NDArray[np.void]
NOBODY = -1  # in place of a seat, as for the winner of an unfinished game


class RunPlan(NamedTuple):
    """With a game's number, this fixes the whole game."""

    start: State  # between throws, by the time that it is played
    seed: int
    players: dict[Colour, Strategy]  # a colour left out is random
    limit: int = THROW_LIMIT
    is_counted: bool = False  # the kernel counts anyway, but on the engine it takes time
    measure: Measure | None = None


def make_plan(
    start: State,
    seed: int,
    strategies: Strategies,
    limit: int,
    count: bool = False,
    measure: Measure | None = None,
) -> RunPlan:
    if measure is not None and not callable(measure):
        raise MurmelError(
            _(
                "measure: {given} is not possible. Use a function of a game, such as {example}.",
                given=brief(measure),
                example="lambda game: {'moves': len(game.moves)}",
            )
        )
    if not isinstance(strategies, Mapping | None):
        raise MurmelError(
            _(
                "strategies: say who plays how, as in {example}.",
                example="strategies={'red': 'greedy'}",
            )
        )
    players = {}
    for name, strategy in (strategies or {}).items():
        colour = pick(name, COLOURS, "strategies")
        if colour not in start.setup.marmots:
            raise MurmelError(
                _(
                    "strategies: {colour} does not play. Leave it out, or list it in marmots.",
                    colour=repr(colour),
                )
            )
        players[colour] = as_strategy(strategy)
    limit = whole_number(limit, 1, HIGHEST_LIMIT, "limit")
    return RunPlan(start, seed, players, limit, check_switch(count, "count"), measure)


def as_strategy(given: str | Strategy) -> Strategy:
    if isinstance(given, str):
        return BUILT_IN[pick(given, BUILT_IN, "strategies")]
    if not callable(given):
        raise MurmelError(
            _(
                "strategies: {given} is no strategy. Use 'random', 'greedy', 'expert' or the "
                "name of your function, with no brackets after it.",
                given=brief(given),
            )
        )
    return given


def is_compiled(strategy: Strategy) -> bool:
    """Whether the kernel knows it."""
    return strategy is BUILT_IN["random"] or strategy is BUILT_IN["greedy"]


def has_expert(strategies: Iterable[Strategy]) -> bool:
    """Its games take a hundred thousand times as long as the kernel's, so runs are short."""
    return any(strategy is BUILT_IN["expert"] for strategy in strategies)


Report = Callable[[int, int], object]  # (games done, games in all)
Progress = bool | Report | None

PATIENCE_SECONDS = 1.5  # a shorter run shows no bar
_GAMES = N_("Games: {done} of {total}. Time left: {time}")


@contextlib.contextmanager
def reporting(progress: Progress, total: int, words: str = _GAMES) -> Iterator[Report]:
    """The caller's own function; for True a bar that only a long run shows; for False nothing."""
    if callable(progress):
        yield progress
    elif progress is True:
        with contextlib.ExitStack() as stack:
            # Made at the first report, so that compiling does not count towards the time left.
            bar = cache(lambda: stack.enter_context(_bar(total, words)))
            yield lambda done, total: bar().update(done - bar().n)
    elif progress is False or progress is None:
        yield lambda done, total: None
    else:
        raise MurmelError(
            _(
                "progress: {given} is not possible. Use True, False or a function (done, total).",
                given=brief(progress),
            )
        )


def _bar(total: int, words: str) -> Any:
    from tqdm import tqdm  # the text bar: it leaves no dead widget in a saved notebook

    class Bar(tqdm):
        monitor_interval = 0  # no helper thread, which a browser cannot start

    about = _(words, done="{n}", total=total, time="{remaining}")
    shape = "{percentage:3.0f}% |{bar:25}| " + about
    return Bar(total=total, delay=PATIENCE_SECONDS, leave=False, bar_format=shape)


def unfinished_note(plan: RunPlan, unfinished: int, games: int) -> str:
    """What to tell the user; empty if every game had a winner."""
    if not unfinished:
        return ""
    count = _(
        "Unfinished after {limit} throws, and kept with no winner: {n} of {games} games.",
        limit=number(plan.limit),
        n=number(unfinished),
        games=number(games),
    )
    return f"{count} {reason(plan)}"


def reason(plan: RunPlan) -> str:
    setup = plan.start.setup
    throws = [throw for throw in setup.edition.throws if throw.chance]
    classic = setup.variant == "classic"
    if not classic and not any(throw.wand for throw in throws):
        return _("No throw shows the wand, so no apple can fall. Give a face the wand.")
    if classic and not any({LIGHTNING, FIFF} & set(throw.actions) for throw in throws):
        return _(
            "No throw gives lightning or fiff, so the trade stores no apple. Give a face the wand."
        )
    if plan.limit < THROW_LIMIT:
        return _("A higher limit may let them finish.")
    if not classic and not any(throw.pips == 1 for throw in throws):
        return _("No throw has exactly 1 pip, so an apple can get stuck just before its burrow.")
    if classic and not any(throw.pips % 2 for throw in throws):
        return _("Every throw has an even number of pips, so some squares may be out of reach.")
    return _("With these sticks and strategies, a game can be very long or endless.")
