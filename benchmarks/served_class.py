"""A whole class at once on one server with default flags, beside one pupil alone.

The pupils are threads that speak the browser's HTTP and websocket protocol on loopback. So the
times are the server's: they leave out the room's network, and a tablet's scripts and painting.
"""

import contextlib
import http.client
import json
import random
import re
import statistics
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import psutil

import murmel
from murmel.game.record import game_json
from murmel.widgets.play.play import QUICK
from tests.serve.room.serving import Browser, Page, Served, served

PUPILS, THROWS, CHARTS, PAGE_CHANGES, SCENES = 30, 100, 3, 500, 80
PAUSE = 0.5  # seconds between a pupil's clicks, on average: a hasty class
SOONER, MOST_BYTES = 5, 1e9  # the targets, for 30 pupils
# 95th percentiles with a kernel for each page: this benchmark's pupils at commit e5b915e, on the
# machine of docs/figures.md, with --heavy-pages 30 so that none was refused. Of several runs,
# the quickest stands here.
KERNELS = {
    1: 44.9,
    2: 28.0,
    3: 30.3,
    4: 34.0,
    5: 33.0,
    6: 31.9,
    7: 34.7,
    8: 35.9,
    9: 35.9,
    12: 36.5,
}
KERNELS_CHART = 4.4


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def at_once(work: Callable[[Any], Any], each: list[Any]) -> list[Any]:
    with ThreadPoolExecutor(len(each)) as threads:
        return list(threads.map(work, each))


def slow(seconds: list[float]) -> float:
    return sorted(seconds)[-(len(seconds) // 20) - 1]


def summary(seconds: list[float]) -> str:
    return f"median {statistics.median(seconds):.3f} s, 95th percentile {slow(seconds):.3f} s"


def against(seconds: list[float], before: float, pupils: int) -> str:
    sooner = before / slow(seconds)
    verdict = "met" if sooner >= SOONER else "MISSED"
    return f"; {sooner:.1f} times sooner than with kernels, {verdict}" if pupils == PUPILS else ""


def memory(room: Served) -> float:
    return psutil.Process(room.process.pid).memory_info().rss


def open_all(browsers: list[Browser], view: str) -> tuple[list[float], list[Page]]:
    """A refusal fails the run."""
    opened = at_once(lambda browser: timed(browser.open, f"/?view={view}"), browsers)
    return [seconds for seconds, _page in opened], [page for _seconds, page in opened]


def opening(room: Served, browsers: list[Browser]) -> None:
    most = 0.0
    for lesson, before in KERNELS.items():
        seconds, pages = open_all(browsers, f"lesson-{lesson}")
        most = max(most, memory(room))
        at_once(Page.leave, pages)
        time.sleep(2)
        (alone,), (page,) = open_all(browsers[:1], f"lesson-{lesson}")
        page.leave()
        verdict = against(seconds, before, len(browsers))
        print(f"Opening lesson {lesson}: {summary(seconds)}; alone {alone:.3f} s{verdict}")
    verdict = " (target: under 1) " + ("met" if most < MOST_BYTES else "MISSED")
    print(f"Most memory: {most / 1e9:.2f} GB" + verdict * (len(browsers) == PUPILS))


def tap(pad: Page, pips: int, count: int) -> None:
    """Until the pad shows it."""
    assert pad.browser.send_taps(pad.tap(str(pips))).status == 200
    while not any(f"{count:,} throw" in str(x.get("value")) for x in pad.widgets.values()):
        pad.listen()


def pressing(label: str, page: Page, chance: random.Random) -> Iterator[float]:
    for _click in range(CHARTS):
        time.sleep(chance.uniform(0, 2 * PAUSE))
        yield timed(page.press, label)[0]


def playing(page: Page, chance: random.Random) -> Iterator[tuple[str, float]]:
    """A pupil against three experts, with "Faster" on."""

    def part(box: str, index: int) -> str:
        found = next(x for x in page.widgets.values() if box in x.get("_dom_classes", ()))
        return found["children"][index].removeprefix("IPY_MODEL_")

    def post(mailbox: str, **message: Any) -> None:
        page.tell(mailbox, method="update", state={"value": json.dumps(message)}, buffer_paths=[])

    def scene() -> str:
        return page.widgets[stage]["value"]

    def think() -> None:
        while "is thinking" in scene():
            page.listen()

    game = murmel.Game(chance.randrange(10**9)).play(limit=22)  # no expert thinks in the harvest
    players = dict.fromkeys(game.state.setup.marmots, "expert") | {"red": "person"}
    stage, mailbox = part("murmel-screen", 0), part("murmel-screen", -2)
    post(part("murmel-keeper", 1), kept=game_json(game, players).decode())
    for _scene in range(SCENES):
        time.sleep(chance.uniform(0, 2 * QUICK / 1000))
        moment = int(re.findall(r'data-moment="(\d+)"', scene())[0])
        if "data-choice" in scene():
            yield "tap", timed(partial(post, mailbox, moment=moment, choice=0))[0]
        else:
            asking = timed(partial(post, mailbox, moment=moment))[0]
            if "is thinking" in scene():
                yield "choice", asking + timed(think)[0]


def clicking(room: Served, browsers: list[Browser], view: str, pupil: Any, taps: Page) -> Any:
    """All click, while one more pupil taps on the pad."""
    pages, is_over = open_all(browsers, view)[1], threading.Event()

    def click(page: Page) -> list[Any]:
        return list(pupil(page, random.Random(pages.index(page))))

    def keep_tapping() -> list[float]:
        seconds, counted = [], room.stored("SELECT count(*) FROM throws")[0][0]
        while not is_over.wait(0.1):
            seconds.append(timed(tap, taps, 3, counted + len(seconds) + 1)[0])
        return seconds

    with ThreadPoolExecutor(1) as thread:
        tapping = thread.submit(keep_tapping)
        try:
            clicks = [seconds for some in at_once(click, pages) for seconds in some]
        finally:
            is_over.set()
    at_once(Page.leave, pages)
    return clicks, tapping.result()


def charts(room: Served, browsers: list[Browser]) -> None:
    pad = browsers[0].open("/?view=tally")
    for view, label in (("sticks", "100 throws"), ("lesson-8", "10,000 runners")):
        clicks, taps = clicking(room, browsers, view, partial(pressing, label), pad)
        alone, lone_taps = clicking(room, browsers[:1], view, partial(pressing, label), pad)
        verdict = against(clicks, KERNELS_CHART, len(browsers)) * (view == "sticks")
        print(f"'{label}' in {view}: {summary(clicks)}; alone {summary(alone)}{verdict}")
        print(f"  A tap meanwhile: {summary(taps)}; beside one pupil {summary(lone_taps)}")
    pad.leave()


def experts(room: Served, browsers: list[Browser]) -> None:
    pad = browsers[0].open("/?view=tally")
    for some in (browsers, browsers[:1]):
        waits, taps = clicking(room, some, "play", playing, pad)
        print(f"{len(some)} playing against three experts each:")
        for kind, name in (("tap", "A throw or choice"), ("choice", "An expert's choice")):
            print(f"  {name}: {summary([seconds for x, seconds in waits if x == kind])}")
        print(f"  A tap on a pad meanwhile: {summary(taps)}")
    pad.leave()


def growth(room: Served, browsers: list[Browser]) -> None:
    views, sizes = ["play", "game", "sticks", "tally", *(f"lesson-{n}" for n in KERNELS)], []
    for change in range(2 * PAGE_CHANGES + 1):
        if change % (PAGE_CHANGES // 2) == 0:
            sizes.append(f"{memory(room) / 1e6:.0f}")
        browsers[change % len(browsers)].open(f"/?view={views[change % len(views)]}").leave()
    print(f"Memory after each {PAGE_CHANGES // 2} page changes: {', '.join(sizes)} MB")


def through_a_crash(folder: Path, pupils: int) -> None:
    """Each pupil does as the page's script does, and drops a connection before its answer."""
    tapped: dict[str, list[int]] = defaultdict(list)
    again = []

    def throw(pad: Page) -> None:
        name = f"Table {pads.index(pad)}"
        chance = random.Random(name)
        for n in range(THROWS):
            time.sleep(chance.uniform(0, PAUSE / 2))
            tapped[name].append(chance.randrange(4) + chance.randrange(4))
            kept = pad.tap(str(tapped[name][-1]))
            if n % 20 == 10:
                pad.browser.send_and_drop(kept)
            while True:
                with contextlib.suppress(OSError, http.client.HTTPException):
                    if pad.browser.send_taps(kept).status == 200:
                        break
                again.append(name)
                time.sleep(0.5)

    with ThreadPoolExecutor(1) as thread:
        with served(folder) as room:
            pads = open_all([room.pupil(f"Table {n}") for n in range(pupils)], "tally")[1]
            throwing = thread.submit(at_once, throw, pads)
            while room.stored("SELECT count(*) FROM throws")[0][0] < pupils * THROWS / 2:
                time.sleep(0.05)
            room.process.kill()
        with served(folder, port=room.port) as room:
            throwing.result()
            stored = defaultdict(list)
            for name, pips in room.stored(
                "SELECT nickname, pips FROM throws JOIN groups ON groups.id = group_id"
                " ORDER BY throws.id"
            ):
                stored[name].append(pips)
    print(
        f"Stored through a kill and dropped connections: {sum(map(len, stored.values())):,} throws"
        f" (target: {pupils * THROWS:,}, once and in order) "
        f"{'met' if stored == tapped else 'MISSED'}; {len(set(again))} pupils had to send again"
    )


@contextlib.contextmanager
def class_of(pupils: int, folder: Path) -> Iterator[tuple[Served, list[Browser]]]:
    start = time.perf_counter()
    with served(folder) as room:
        print(f"Ready after {time.perf_counter() - start:.1f} s, with {memory(room) / 1e9:.2f} GB")
        projector = room.teacher()
        threading.Thread(target=watch, args=[projector], daemon=True).start()
        yield room, [room.pupil(f"Table {n}") for n in range(pupils)]


def watch(projector: Page) -> None:
    with contextlib.suppress(Exception):  # until the server stops
        while True:
            projector.listen()


def main(pupils: int) -> None:
    print(f"{psutil.cpu_count()} cores, with a load of {psutil.getloadavg()[0]:.1f} before the run")
    with tempfile.TemporaryDirectory() as folder:
        with class_of(pupils, Path(folder) / "class") as (room, browsers):
            charts(room, browsers)
            experts(room, browsers)
            opening(room, browsers)
            growth(room, browsers)
        through_a_crash(Path(folder) / "crash", pupils)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else PUPILS)
