"""Plays a run in short batches, so that it can use every core, show progress and be stopped.

Random and greedy play on the kernel, in threads. Other strategies, or any without numba, play on
the readable engine, in joblib's processes if the run is long. One stays in this process if it
cannot be pickled, or if its values change during the first games, as when it keeps notes. That
check cannot see into an imported module, or notice a later change.
"""

import contextlib
import math
import sys
import time
import warnings
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from murmel.chance import compiled
from murmel.chance.simulation import engine_games
from murmel.chance.simulation.runs import NOBODY, Report, Rows, RunPlan, is_compiled, reason
from murmel.game.state import new_game
from murmel.text import MurmelError, _, brief, language, set_language, whole_number

Player = Callable[[range], Rows]
Batches = Generator[tuple[range, Rows], None, None]

TRIAL_GAMES, TRIAL_SECONDS = 4, 0.002  # the first games are timed, to size the batches
BATCH_SECONDS = 0.02
PROCESS_BATCH_SECONDS = 0.2
PROCESSES_PAY_SECONDS = 4  # starting them takes about a second


def player_of(plan: RunPlan) -> Player:
    """The fastest way to play this plan's games, by their numbers."""
    if not on_kernel(plan):
        return partial(engine_games.play_games, plan)
    from murmel.chance.simulation.kernel.games import kernel_player

    return kernel_player(plan)


def on_kernel(plan: RunPlan) -> bool:
    return not _own_functions(plan) and has_kernel(plan.start.setup.variant)


def has_kernel(variant: str) -> bool:
    """Whether its games can be compiled. The first call finds out by doing it."""

    def load() -> None:
        from murmel.chance.simulation.kernel import games

        if not games.is_ready(variant):
            games.kernel_player(RunPlan(new_game(variant=variant), 0, {}))

    return compiled.attempt(load)


def _own_functions(plan: RunPlan) -> list[object]:
    own = [strategy for strategy in plan.players.values() if not is_compiled(strategy)]
    return [*own, plan.measure] if plan.measure else [*own]


def batches(plan: RunPlan, games: int, cores: int | None, first: int = 0) -> Batches:
    """Games in the order of their numbers. Each has its own streams, so the cuts are free."""
    play, memory = player_of(plan), _memory(plan)
    done, end, spent, size = first, first + games, 0.0, 1
    while done < end and (done - first < TRIAL_GAMES or spent < TRIAL_SECONDS):
        numbers, began = range(done, min(done + size, end)), time.perf_counter()
        rows = play(numbers)
        done, spent, size = numbers.stop, spent + time.perf_counter() - began, size * 3
        yield numbers, rows
    if done == end:
        return
    pace = spent / (done - first)

    def rest(seconds: float) -> Iterator[range]:
        size = max(int(seconds / pace), 1)
        return (range(start, min(start + size, end)) for start in range(done, end, size))

    seconds_left = (end - done) * pace
    if on_kernel(plan) and seconds_left > BATCH_SECONDS and usable_cores(cores) > 1:
        yield from _in_threads(play, list(rest(BATCH_SECONDS)), usable_cores(cores))
        return
    if (
        seconds_left > PROCESSES_PAY_SECONDS
        and usable_cores(cores) > 1
        and _forgetful(plan, memory)
    ):
        for numbers, rows in _in_processes(plan, rest(PROCESS_BATCH_SECONDS), usable_cores(cores)):
            yield numbers, rows
            done = numbers.stop
    for numbers in rest(BATCH_SECONDS):
        yield numbers, play(numbers)


def usable_cores(most: int | None) -> int:
    if most == 1:
        return 1
    import joblib  # it knows a container's share of the cores

    return min(joblib.cpu_count(), most or joblib.cpu_count())


def _in_threads(play: Player, parts: list[range], cores: int) -> Batches:
    pool = ThreadPoolExecutor(cores)
    try:
        yield from zip(parts, pool.map(play, parts), strict=True)
    finally:
        pool.shutdown(cancel_futures=True)


def _in_processes(plan: RunPlan, parts: Iterator[range], cores: int) -> Batches:
    """Stops early at any fault: the caller plays on alone, and meets a real one in its place."""
    import joblib

    jobs = (joblib.delayed(_play_elsewhere)(plan, numbers, language()) for numbers in parts)
    with contextlib.suppress(Exception), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="joblib")  # it warns when a run is stopped
        yield from joblib.Parallel(cores, return_as="generator", batch_size=1)(jobs)


def _play_elsewhere(plan: RunPlan, numbers: range, speaking: str) -> tuple[range, Rows]:
    set_language(speaking)
    return numbers, engine_games.play_games(plan, numbers)


def _forgetful(plan: RunPlan, memory: bytes | None) -> bool:
    """A function that keeps notes must stay in this process, or its notes would be lost."""
    return memory is not None and memory == _memory(plan)


def _memory(plan: RunPlan) -> bytes | None:
    """The user's functions with all that they use; None if they cannot go to another process."""
    if not (own := _own_functions(plan)):
        return b""
    try:  # the import too: it fails in a browser, which has no processes
        from joblib.externals.loky.backend.reduction import dumps

        return bytes(dumps(own))
    except Exception:
        return None


MOST_CORES = 1024
MOST_MEASURES = 500
WARNING_SECONDS = 3


def run(
    plan: RunPlan, games: int, columns: tuple[str, ...], report: Report, cores: int | None
) -> dict[str, Any]:
    """The named columns of games 0 to `games` - 1, and those that the plan measures."""
    cores = None if cores is None else whole_number(cores, 1, MOST_CORES, "cores")
    # Counts are 64 bits wide, because narrower ones overflow in silence in a pupil's `throws**4`.
    table: dict[str, Any] = {
        name: np.empty(games, np.int8 if name in ("winner", "trigger") else np.int64)
        for name in columns
    }
    measured: dict[str, list[Any]] = {}
    unfinished, warn_at = 0, math.inf
    with contextlib.closing(batches(plan, games, cores)) as played:
        for numbers, rows in played:
            if numbers.start == 0:  # only now, because compiling is slow for another reason
                warn_at = time.monotonic() + WARNING_SECONDS
            for name, column in table.items():
                column[numbers.start : numbers.stop] = rows[name]
            if plan.measure:
                _gather(measured, numbers, rows["measured"], (*columns, "finished", "game"), games)
            unfinished += int(np.count_nonzero(rows["winner"] == NOBODY))
            if time.monotonic() > warn_at and unfinished * 10 > numbers.stop < games / 2:
                warn_at = math.inf
                slow = _("This run is slow because many games do not end. You can interrupt it.")
                print(f"\n{slow} {reason(plan)}", file=sys.stderr, flush=True)
            report(numbers.stop, games)
    return table | measured


def _gather(
    measured: dict[str, list[Any]], numbers: range, found: Any, taken: tuple[str, ...], games: int
) -> None:
    """A game for which the function leaves a name out has a missing value there."""
    for game, values in zip(numbers, found, strict=True):
        for name, value in values.items():
            if name in taken:
                raise MurmelError(
                    _("measure: the table has a column {name}. Use another name.", name=brief(name))
                )
            if name not in measured:
                if len(measured) == MOST_MEASURES:
                    raise MurmelError(_("measure: use at most {n} names.", n=MOST_MEASURES))
                measured[name] = [None] * games
            measured[name][game] = value
