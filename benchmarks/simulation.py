"""The simulation against OpenSpiel's C++ playouts: `python -m benchmarks.simulation`."""

import gc
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import networkx as nx
import pyspiel

import murmel
from murmel.chance.win_chances import choice_worths

ROUNDS = 9
PEER_GAMES, OUR_GAMES = 300, 100_000

# In a process of its own, which has played before, so that loading the kernel does not count.
MEMORY = """
import threading, time, psutil, murmel
murmel.simulate(10)
process = psutil.Process()
before = peak = process.memory_info().rss
run = threading.Thread(target=lambda: murmel.simulate(1_000_000, progress=False))
run.start()
while run.is_alive():
    peak = max(peak, process.memory_info().rss)
    time.sleep(0.0005)
print((peak - before) / 1e6)
"""


def peer_rate() -> float:
    """Throws per CPU second in Mensch ärgere Dich nicht, with four random players."""
    game = pyspiel.load_game("maedn", {"players": 4})
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(4)]
    seconds, throws = 0.0, 0
    for seed in range(PEER_GAMES):
        state = game.new_initial_state()
        began = time.process_time()
        pyspiel.evaluate_bots(state, bots, seed)
        seconds += time.process_time() - began
        throws += sum(move.player == pyspiel.PlayerId.CHANCE for move in state.full_history())
    return throws / seconds


def our_rate(**arguments: Any) -> float:
    """Throws per CPU second of the whole call, with the making of its table."""
    began = time.process_time()
    games = murmel.simulate(OUR_GAMES, progress=False, cores=1, **arguments)
    return int(games["throws"].sum()) / (time.process_time() - began)


def seconds(work: Callable[[], object], clock: Callable[[], float], times: int = 5) -> float:
    def once() -> float:
        gc.collect()
        began = clock()
        work()
        return clock() - began

    return statistics.median(once() for _time in range(times))


def tell(what: str, figure: str, target: str, met: bool) -> None:
    print(f"{what:46} {figure:>10}   target {target}: {'met' if met else 'MISSED'}")


def throughput() -> None:
    meadow = nx.convert_node_labels_to_integers(nx.grid_2d_graph(3, 4))
    grid = murmel.Edition(meadow=meadow, flowers=[*murmel.Colour] * 3, apples=3)
    runs: dict[str, dict[str, Any]] = {
        "classic": {},
        "classic, one greedy": {"strategies": {"red": "greedy"}},
        "a grid of 12, three apples, no swaps": {"edition": grid, "swap": False},
        "magic apple": {"variant": "magic_apple"},
    }
    for name, arguments in runs.items():
        murmel.simulate(10, **arguments)
        # By turns, so that both meet the same noise.
        pairs = [(our_rate(**arguments), peer_rate()) for _round in range(ROUNDS)]
        ours, peer = (statistics.median(rates) / 1e6 for rates in zip(*pairs, strict=True))
        ratio = statistics.median(a / b for a, b in pairs)
        print(f"{name}: {ours:.1f} million throws per CPU second; OpenSpiel {peer:.2f} million")
        tell("  times OpenSpiel", f"{ratio:.1f}", "at least 15", ratio >= 15)
        tell("  times OpenSpiel", f"{ratio:.1f}", "(the goal) 40", ratio >= 40)


def size() -> None:
    murmel.PhaseExplorer(100)
    chart = partial(murmel.PhaseExplorer, 100_000)
    wall, cpu = seconds(chart, time.perf_counter), seconds(chart, time.process_time)
    what = f"100,000 games and their chart ({cpu:.2f} s CPU)"
    tell(what, f"{wall:.2f} s", "about 0.5 s", wall <= 0.55)

    measured = subprocess.run([sys.executable, "-c", MEMORY], capture_output=True, check=True)
    megabytes = float(measured.stdout)
    tell("memory for a million games", f"{megabytes:.0f} MB", "under 150 MB", megabytes < 150)

    few, many = (
        seconds(partial(murmel.simulate, games, progress=False), time.process_time, 3)
        for games in (100_000, 1_000_000)
    )
    what = f"ten times the games ({many:.2f} s CPU)"
    tell(what, f"{many / few:.1f} times", "about 10", many / few <= 12)


def stepper() -> None:
    states = murmel.Game(3).play().states
    asked = [state for state in states if state.phase == "trade" and state.choices()][::4]
    for answer in (murmel.win_chances, choice_worths):
        times = [seconds(partial(answer, state), time.process_time, 1) for state in asked]
        middle = statistics.median(times) * 1000
        tell(f"{answer.__name__} in the trade", f"{middle:.0f} ms", "about 50 ms", middle <= 55)


if __name__ == "__main__":
    throughput()
    size()
    stepper()
