"""Plays a run in short batches, so that it can use every core, show progress and be stopped.

Random and greedy players play on the kernel, in threads. Other strategies, or any without numba,
play on the readable engine, in joblib's processes if the run is long. Each game has random streams
of its own, so it does not matter where, or in which batch, it is played.
"""

import contextlib
import pickle
import sys
import time
import warnings
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from murmel.chance import compiled
from murmel.chance.simulation.engine_games import play_games
from murmel.chance.simulation.runs import NOBODY, Advance, Rows, RunPlan, is_compiled, reason
from murmel.game.state import new_game
from murmel.text import _, language, set_language, whole_number

Batches = Generator[Rows, None, None]

FIRST_GAMES = 10  # they show how long the others will take
BATCH_THROWS = 800_000  # a fiftieth of a second on the kernel
TASK_GAMES = 4  # on Dask, a task costs nearly as much as a game
PROCESSES_PAY_SECONDS = 4  # starting them takes about a second
WARNING_SECONDS = 3
MOST_CORES = 1024

loaded: set[str] = set()  # the variants whose kernel is ready to play


def has_kernel(variant: str) -> bool:
    """Whether its games can be compiled. The first call finds out by doing it."""

    def load() -> None:
        if variant not in loaded:
            from murmel.chance.simulation.kernel.games import kernel_player

            kernel_player(RunPlan(new_game(variant), 0, {}))(range(0))
            loaded.add(variant)

    return compiled.attempt(load)


def on_kernel(plan: RunPlan) -> bool:
    """Whether the kernel plays this plan. A user's own function needs the engine."""
    return not _own_functions(plan) and has_kernel(plan.start.setup.variant)


def player_of(plan: RunPlan) -> Callable[[range], Rows]:
    """The fastest way to play this plan's games, by their numbers, in one go."""
    if not on_kernel(plan):
        return partial(play_games, plan)
    from murmel.chance.simulation.kernel.games import kernel_player

    return kernel_player(plan)


def batches(plan: RunPlan, numbers: range, cores: int | None = None) -> Batches:
    """The games of these numbers, in their order, on at most so many cores."""
    return (_in_threads if on_kernel(plan) else _on_engine)(plan, numbers, cores)


def reported(plan: RunPlan, games: int, cores: int | None, advance: Advance) -> Batches:
    """`batches` for a user who waits: with progress, and with a word if games do not end."""
    cores = None if cores is None else whole_number(cores, 1, MOST_CORES, "cores")
    with contextlib.closing(batches(plan, range(games), cores)) as played:
        done, unfinished, began, has_warned = 0, 0, time.monotonic(), False
        for rows in played:
            yield rows
            done += len(rows)
            unfinished += int(np.count_nonzero(rows["winner"] == NOBODY))
            is_slow = time.monotonic() > began + WARNING_SECONDS and done < games / 2
            if is_slow and unfinished > done / 10 and not has_warned:
                has_warned = True
                slow = _("This run is slow because many games do not end. You can interrupt it.")
                print(f"\n{slow} {reason(plan)}", file=sys.stderr, flush=True)
            advance(len(rows))


def usable_cores(most: int | None) -> int:
    """The cores of this computer, or of its share in a container, but at most so many."""
    if most == 1:
        return 1
    import joblib

    return min(joblib.cpu_count(), most or joblib.cpu_count())


def _in_threads(plan: RunPlan, numbers: range, cores: int | None) -> Batches:
    """joblib does not batch for threads, and one game on the kernel is far too short a task."""
    play, rest = player_of(plan), numbers[FIRST_GAMES:]
    first = play(numbers[:FIRST_GAMES])
    yield first
    size = BATCH_THROWS * FIRST_GAMES // (int(first["throws"].sum()) + FIRST_GAMES)
    cores = usable_cores(cores if len(rest) > size else 1)
    with ThreadPoolExecutor(cores) as pool:
        for ahead in _cut(rest, 10 * cores * size):  # a pool would take on all its work at once
            yield from (pool.map if cores > 1 else map)(play, _cut(ahead, size))


def _cut(numbers: range, size: int) -> Iterator[range]:
    return (numbers[start : start + size] for start in range(0, len(numbers), size))


def one_by_one(plan: RunPlan, numbers: range) -> Batches:
    """The games on the engine, in this process."""
    return (play_games(plan, game) for game in _cut(numbers, 1))


def _on_engine(plan: RunPlan, numbers: range, cores: int | None) -> Batches:
    """A function that keeps notes stays in this process, or its notes would be lost.

    It is known by a change in its pickle during the first games. That check cannot see into an
    imported module, or notice a later change.
    """
    before, rest = None if cores == 1 else _pickled(plan), numbers[FIRST_GAMES:]
    seconds = 0.0
    for game in _cut(numbers[:FIRST_GAMES], 1):
        began = time.perf_counter()
        rows = play_games(plan, game)
        seconds += time.perf_counter() - began
        yield rows
    is_long = seconds / FIRST_GAMES * len(rest) > PROCESSES_PAY_SECONDS
    if is_long and usable_cores(cores) > 1 and before is not None and before == _pickled(plan):
        # After a fault this process plays on, so a user's mistake shows in the first game it is in.
        with contextlib.suppress(Exception):
            for rows in _in_processes(plan, rest, usable_cores(cores)):
                rest = rest[len(rows) :]
                yield rows
    yield from one_by_one(plan, rest)


def _in_processes(plan: RunPlan, numbers: range, cores: int) -> Batches:
    """joblib gathers the tasks into batches, by how long they take."""
    import joblib

    task, speaking = joblib.delayed(_play_elsewhere), language()
    tasks = (task(plan, games, speaking) for games in _cut(numbers, TASK_GAMES))
    played = joblib.Parallel(cores, return_as="generator")(tasks)
    try:
        for rows in played:  # noqa: UP028, as `yield from` would close it outside the filter below
            yield rows
    finally:
        with warnings.catch_warnings(action="ignore"):  # joblib warns when a run is stopped
            played.close()


def _play_elsewhere(plan: RunPlan, numbers: range, speaking: str) -> Rows:
    set_language(speaking)
    return play_games(plan, numbers)


def _own_functions(plan: RunPlan) -> list[object]:
    own = [strategy for strategy in plan.players.values() if not is_compiled(strategy)]
    return [*own, plan.measure] if plan.measure else [*own]


def _pickled(plan: RunPlan) -> bytes | None:
    """The user's functions with all that they use; None if they cannot go to another process."""
    if not (own := _own_functions(plan)):
        return b""
    import joblib

    try:
        return pickle.dumps(joblib.wrap_non_picklable_objects(own))
    except Exception:  # the user's own objects may raise anything
        return None
