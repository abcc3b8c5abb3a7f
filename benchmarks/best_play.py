"""The solver, the expert and the review: `python -m benchmarks.best_play [GAMES]`.

GAMES is for the expert's win rate. The default, 1,200, takes a few minutes.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time

import murmel
from murmel.chance.simulation.strategies import expert

PLAIN_SOLVER = 40  # a plain solver on one core takes the time of 40 to 50 throws for a position

# In a process of its own, for its memory, and with an empty cache of solutions.
SOLVE = """
import json, pathlib, resource, sys, time, platformdirs, murmel
platformdirs.user_cache_path = lambda *name, **how: pathlib.Path(sys.argv[1])
murmel.solve(edition=murmel.Edition(lap=8))
def timed(lap):
    began = time.perf_counter()
    solution = murmel.solve(edition=murmel.Edition(lap=lap), progress=False)
    return solution.positions, time.perf_counter() - began
found = [timed(lap) for lap in (12, 16, 24, 24)]
unit = 1 if sys.platform == "darwin" else 1024
print(json.dumps([found, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit]))
"""


def throws_a_second() -> float:
    def once() -> float:
        began = time.perf_counter()
        games = murmel.simulate(200_000, progress=False, cores=1)
        return int(games.throws.sum()) / (time.perf_counter() - began)

    return statistics.median(once() for _run in range(5))


def solver() -> None:
    throws = throws_a_second()
    with tempfile.TemporaryDirectory() as cache:
        said = subprocess.check_output([sys.executable, "-c", SOLVE, cache])
    (*solved, (_positions, again)), memory = json.loads(said)
    print(f"simulate: {throws / 1e6:.0f} million throws a second on one core")
    for positions, seconds in solved:
        cost = seconds / positions * throws
        print(
            f"solve, {positions:,} positions: {seconds:.2f} s, {positions / seconds / 1e6:.1f} "
            f"million a second, the time of {cost:.1f} throws each: {PLAIN_SOLVER / cost:.0f} "
            "times the plain solver's speed (target on the full lap: 4)"
        )
    print(f"From the cache: {again:.1f} s. Peak memory: {memory / 1e9:.2f} GB (target: under 1)")


def waits() -> None:
    for variant in ("classic", "magic_apple"):
        murmel.simulate(1, variant=variant)
        choices, reviews = [], []
        for number in range(15):
            game = murmel.Game(1, number=number, variant=variant)
            while not game.state.is_over:
                thinks = game.state.choices() and game.state.phase != "harvest"
                began = time.perf_counter()
                game.step(expert)
                choices += [1000 * (time.perf_counter() - began)] * bool(thinks)
            began = time.perf_counter()
            murmel.review(game)
            reviews.append(time.perf_counter() - began)
        for what, times, unit in (
            ("An expert's choice", choices, "ms"),
            ("A review", reviews, "s"),
        ):
            usual, longest = statistics.median(times), max(times)
            print(f"{what}, {variant}: {usual:.1f} {unit}, and at most {longest:.1f}")
    print("(targets: about 50 ms, and about 3 s for the classic game)")


def strength(games: int) -> None:
    print(murmel.tournament("expert", games, seed=2026), "\n(target: 45%; goal: 50%)")


if __name__ == "__main__":
    murmel.set_language("en")
    solver()
    waits()
    strength(int(sys.argv[1]) if sys.argv[1:] else 1200)
