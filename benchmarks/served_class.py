"""Thirty pupils at once on one server, beside one pupil alone.

The pupils are threads that speak the browser's HTTP and websocket protocol on loopback. So the
times are the server's: they leave out the room's network, and a tablet's scripts and painting.
"""

import contextlib
import random
import statistics
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from tests.serve.room.serving import Served, served

PUPILS, STEPS, THROWS = 30, 40, 100
CHARTS = ["100 throws"] * 3
PAUSE = 0.5  # seconds between a pupil's clicks, on average: a hasty class
MOST_BYTES = 4e9

Times = dict[str, list[float]]


@contextlib.contextmanager
def timed(times: Times, what: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    times[what].append(time.perf_counter() - start)


def pupil(room: Served, name: str, together: threading.Barrier, times: Times) -> list[int]:
    """Go through three pages with the others, and return the throws that were tapped in."""
    chance, browser = random.Random(name), room.pupil(name)
    throws = [chance.randrange(4) + chance.randrange(4) for _throw in range(THROWS)]
    lesson = {"game": ["Next"] * STEPS, "tally": list(map(str, throws)), "sticks": CHARTS}
    try:
        for view, labels in lesson.items():
            with timed(times, f"Opening '{view}'"):
                page = browser.open(f"/?view={view}")
            together.wait()
            for label in labels:
                time.sleep(chance.uniform(0, 2 * PAUSE) if together.parties > 1 else 0.05)
                with timed(times, f"A click on '{view}'"):
                    page.press(label)
            assert view != "tally" or f"{THROWS} throws counted" in page.text()
            if together.wait() == 0:
                times[f"memory on '{view}'"].append(memory(room))
            together.wait()
            page.leave()
    except BaseException:
        together.abort()
        raise
    return throws


def memory(room: Served) -> float:
    sizes = [p.memory_full_info() for p in (psutil.Process(room.process.pid), *room.kernels())]
    return sum(getattr(size, "pss", size.rss) for size in sizes)  # only Linux knows PSS


def lesson_for(pupils: int) -> tuple[Times, int, bool]:
    times: Times = defaultdict(list)
    names, together = [f"Table {n}" for n in range(pupils)], threading.Barrier(pupils)
    with tempfile.TemporaryDirectory() as folder, served(Path(folder) / "class") as room:
        projector = room.teacher()
        with ThreadPoolExecutor(pupils) as threads:
            working = [threads.submit(pupil, room, name, together, times) for name in names]
            while not all(work.done() for work in working):
                projector.call("kernel_info_request", {})  # takes in the charts that have come
                time.sleep(0.5)
        tapped = {name: work.result() for name, work in zip(names, working, strict=True)}
        projector.wait_for(f"{pupils * THROWS:,} throws, in {pupils} group")
        stored = defaultdict(list)
        for name, pips in room.stored(
            "SELECT nickname, pips FROM throws JOIN groups ON groups.id = group_id"
            " ORDER BY throws.id"
        ):
            stored[name].append(pips)
    return times, sum(map(len, stored.values())), stored == tapped


def summary(seconds: list[float]) -> str:
    slow = sorted(seconds)[-(len(seconds) // 20) - 1]
    return f"median {statistics.median(seconds):.3f} s, 95th percentile {slow:.3f} s"


def main(pupils: int) -> None:
    print(f"{psutil.cpu_count()} cores, with a load of {psutil.getloadavg()[0]:.1f} before the run")
    alone = lesson_for(1)[0]
    times, stored, is_exact = lesson_for(pupils)
    for what, figures in times.items():
        if what.startswith("memory"):
            verdict = "met" if figures[0] < MOST_BYTES else "MISSED"
            print(f"Summed {what}: {figures[0] / 1e9:.2f} GB (target: under 4) {verdict}")
        else:
            print(f"{what}, {pupils} at once: {summary(figures)}; alone: {summary(alone[what])}")
    verdict = "met" if is_exact else "MISSED"
    print(f"Stored: {stored:,} throws (target: {pupils * THROWS:,}, once and in order) {verdict}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else PUPILS)
