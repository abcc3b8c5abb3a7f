"""A run of games: what it is asked to play, the rows that it gives, and word on how it goes."""

import contextlib
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from murmel.chance.simulation.greedy import greedy
from murmel.game.names import FIFF, LIGHTNING, Colour
from murmel.game.record import THROW_LIMIT, Game, Strategy, random_choice
from murmel.game.state import State
from murmel.text import N_, MurmelError, _, brief, number

Strategies = Mapping[Any, str | Strategy] | None
Measure = Callable[[Game], Mapping[str, Any]]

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


def is_compiled(strategy: Strategy) -> bool:
    """Whether the kernel knows it."""
    return strategy is random_choice or strategy is greedy


Progress = bool | Callable[[int, int], object] | None  # the function gets (done, total)
Advance = Callable[[int], None]  # so many more are done

PATIENCE_SECONDS = 1.5  # a shorter run shows no bar
_GAMES = N_("Games: {done} of {total}. Time left: {time}")


@contextlib.contextmanager
def reporting(progress: Progress, total: int, words: str = _GAMES) -> Iterator[Advance]:
    """Report to the caller's own function; for True, to a bar that only a long run shows."""
    if not (callable(progress) or isinstance(progress, bool | None)):
        raise MurmelError(
            _(
                "progress: {given} is not possible. Use True, False or a function (done, total).",
                given=brief(progress),
            )
        )
    done, bar = 0, None

    def advance(more: int) -> None:
        nonlocal done, bar
        done += more
        if callable(progress):
            progress(done, total)
        elif progress:
            if bar is None:  # only now, so that compiling does not count towards the time left
                bar = _bar(total, words)
            bar.update(more)

    try:
        yield advance
    finally:
        if bar is not None:
            bar.close()


def _bar(total: int, words: str) -> Any:
    from tqdm import tqdm  # the text bar: it leaves no dead widget in a saved notebook

    class Bar(tqdm):
        monitor_interval = 0  # no helper thread, which a browser cannot start

    about = _(words, done="{n}", total=total, time="{remaining}")
    shape = "{percentage:3.0f}% |{bar:25}| " + about
    ipython = sys.modules.get("IPython")
    is_notebook = hasattr(ipython and ipython.get_ipython(), "kernel")
    place: dict[str, Any] = {"file": _NotebookLine(), "ascii": False} if is_notebook else {}
    return Bar(total=total, delay=PATIENCE_SECONDS, leave=False, bar_format=shape, **place)


class _NotebookLine:
    """An output that holds only the latest text. Wiped on stderr, a bar leaves a red strip."""

    def __init__(self) -> None:
        self._output: Any = None

    def write(self, text: str) -> None:
        from IPython.display import display

        if text := text.strip():
            self._output = self._output or display({}, raw=True, display_id=True)
        if self._output:
            self._output.update({"text/plain": text} if text else {}, raw=True)

    def flush(self) -> None:
        """Nothing is held back."""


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
    """The likeliest reason why the plan's games do not end."""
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
