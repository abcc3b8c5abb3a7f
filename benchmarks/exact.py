"""How fast the exact answers come: `python -m benchmarks.exact`. All times are CPU time."""

import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import icepool

import murmel
from murmel.chance.chains import race
from murmel.chance.chains.harvest import harvest_chances
from murmel.game.names import COLOURS


def seconds(job: Callable[[], object], runs: int = 3, batch: int = 1) -> float:
    """The best of some runs."""
    times = []
    for _run in range(runs):
        start = time.process_time()
        for _call in range(batch):
            job()
        times.append((time.process_time() - start) / batch)
    return min(times)


def report(name: str, figure: float, unit: str, most: float | None = None) -> None:
    verdict = "" if most is None else f"  at most {most:g}: {'met' if figure <= most else 'MISSED'}"
    print(f"{name:<58}{figure:>9.3f} {unit:<3}{verdict}")


def lap() -> None:
    def theirs(squares: int) -> object:
        # A new die each time, because a die remembers its answers.
        return icepool.Die(dict(enumerate([1, 2, 3, 4, 3, 2, 1]))).mean_time_to_sum(squares)

    def ours(edition: murmel.Edition) -> object:
        return murmel.lap_length(edition).mean()

    for squares in (24, 400):
        edition = murmel.Edition(lap=squares)
        assert ours(edition) == theirs(squares)
        own = seconds(partial(ours, edition), runs=5, batch=5)
        peer = seconds(partial(theirs, squares), runs=5, batch=5)
        report(f"Lap of {squares}", 1000 * own, "ms")
        report(f"Lap of {squares}, against Icepool's mean_time_to_sum", own / peer, "x", 1)


def races() -> None:
    # The worst case: all four can win, three of them by a delivery.
    stacks = {"red": ["green"], "yellow": ["blue"], "green": [], "blue": ["yellow"]}
    state = murmel.new_game(
        position={
            "phase": "race",
            "turn": "red",
            "tree": dict.fromkeys(COLOURS, 0),
            "stored": dict.fromkeys(COLOURS, 3) | {"red": 4},
            "at": dict.fromkeys(COLOURS, 0),
            "stacks": stacks,
            "ground": {},
        }
    )

    def afresh() -> None:
        race._tables.clear()
        murmel.race_chances(state)

    afresh()  # compiles
    report("Race of four, from the start", seconds(afresh), "s", 0.5)
    later = partial(murmel.race_chances, state.throw(3, 2).throw(1, 3))
    report("Race of four, a later position", 1000 * seconds(later, batch=200), "ms", 1)
    report("Race of four, memory", megabytes(afresh), "MB")


def harvests() -> None:
    def afresh(*marmots: str) -> None:
        harvest_chances.cache_clear()
        murmel.harvest_length(marmots).mean()

    report("Harvest of red and green", seconds(partial(afresh, "red", "green")), "s", 2)
    report("Harvest of three", seconds(partial(afresh, *COLOURS[:3])), "s")
    report("Harvest of four", seconds(partial(afresh, *COLOURS), runs=1), "s")
    report("Harvest of four, memory", megabytes(partial(afresh, *COLOURS)), "MB")


def chains() -> None:
    def walk(states: int) -> None:
        murmel.Chain.explore(
            1, lambda n: {n - 1: 0.5, n + 1: 0.5} if 0 < n < states else {}
        ).mean_steps()

    def torus() -> None:
        def step(place: tuple[int, ...]) -> dict[tuple[int, ...], float]:
            moves = ((axis, (place[axis] + way) % 40) for axis in range(3) for way in (1, -1))
            return {(*place[:axis], to, *place[axis + 1 :]): 1 / 6 for axis, to in moves}

        murmel.Chain.explore((0, 0, 0), step).stationary()

    def endless() -> None:
        with suppress(murmel.MurmelError):
            murmel.Chain.explore(0, lambda n: {n - 1: 0.5, n + 1: 0.5})

    short, long = (seconds(partial(walk, states), runs=2) for states in (20_000, 200_000))
    report("A thin chain of 200,000 states", long, "s")
    report("The same, against a tenth of the states", long / short, "x", 30)
    report("The long run on a torus of 64,000 states", seconds(torus, runs=1), "s")
    report("Refusing an infinite chain", seconds(endless, runs=1), "s")
    far = seconds(lambda: murmel.meadow_walk().after(10**6))
    report("A million steps on the meadow", 1000 * far, "ms")


def megabytes(job: Callable[[], object]) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


if __name__ == "__main__":
    lap()
    races()
    harvests()
    chains()
