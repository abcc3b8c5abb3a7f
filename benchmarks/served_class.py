"""A whole class at once on one server with default flags, beside another checkout's server.

The pupils are threads that speak the browser's HTTP and websocket protocol on loopback. So the
times are the server's: they leave out the room's network, and a tablet's scripts and painting.
Ours and the peer take turns, figure by figure, so that both meet the same load.
"""

import argparse
import contextlib
import http.client
import random
import re
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import accumulate, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import psutil

import murmel
from murmel.course.views.lesson import page_lessons
from murmel.widgets.play.play import QUICK
from tests.places import ROOT
from tests.serve.room.gaming import part, post, resume, styled
from tests.serve.room.serving import Browser, Page, Served, served

PUPILS, THROWS, CHARTS, PAGE_CHANGES, SCENES = 30, 100, 3, 500, 80
PAUSE = 0.5  # seconds between a pupil's clicks, on average: a hasty class
KEY = 0.3  # seconds between two keys, on average
OPENING = {30: 1.5, 100: 5.0}  # the slowest pupil's seconds; or else a third of the peer's


class Figure(NamedTuple):
    what: str
    seconds: float | None  # None if this checkout has no such page
    target: float | None = None


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def at_once(work: Callable[[Any], Any], each: list[Any]) -> list[Any]:
    with ThreadPoolExecutor(len(each)) as threads:
        return list(threads.map(work, each))


def slow(seconds: list[float]) -> float:
    """The 95th percentile."""
    return sorted(seconds)[-(len(seconds) // 20) - 1]


def cpu(room: Served) -> float:
    return sum(psutil.Process(room.process.pid).cpu_times()[:2])


def memory(room: Served) -> float:
    return psutil.Process(room.process.pid).memory_info().rss


def open_all(browsers: list[Browser], view: str) -> tuple[list[float], list[Page]]:
    """A refusal fails the run."""
    opened = at_once(lambda browser: timed(browser.open, f"/?view={view}"), browsers)
    return [seconds for seconds, _page in opened], [page for _seconds, page in opened]


def opening(room: Served, browsers: list[Browser]) -> Iterator[Figure]:
    """Each lesson for the first time since the server's start, as a class meets it."""
    menu, spent, most = browsers[0].get("/group").text, [], 0.0
    for lesson in page_lessons():
        slowest = None
        if f'view=lesson-{lesson}"' in menu:
            before = cpu(room)
            seconds, pages = open_all(browsers, f"lesson-{lesson}")
            spent.append(cpu(room) - before)
            slowest, most = max(seconds), max(most, memory(room))
            at_once(Page.leave, pages)
            time.sleep(0.5)
        yield Figure(f"Opening lesson {lesson}, the slowest", slowest, OPENING.get(len(browsers)))
    yield Figure("The server's CPU time for a page", sum(spent) / len(spent) / len(browsers))
    print(f"  Most memory of {room.folder.name}: {most / 1e9:.2f} GB")


def tap(pad: Page, pips: int, count: int) -> None:
    """Until the pad shows it."""
    assert pad.browser.send_taps(pad.tap(str(pips))).status == 200
    while not any(f"{count:,} throw" in str(x.get("value")) for x in pad.widgets.values()):
        pad.listen()


def pressing(label: str, page: Page, chance: random.Random) -> Iterator[float]:
    for _click in range(CHARTS):
        time.sleep(chance.uniform(0, 2 * PAUSE))
        yield timed(page.press, label)[0]


def typing(page: Page, chance: random.Random) -> Iterator[float]:
    """Each key until its reading is back. No two pupils type the same."""
    a, b, c, d = (chance.randrange(11, 99) for _number in "abcd")
    field = next(
        name
        for name, x in page.widgets.items()
        if (x.get("description"), x["_model_name"]) == ("Your answer", "TextModel")
    )
    for typed in accumulate(f"{a}/{a + b} * {c}/{c + d} + 0.0{b}"):
        time.sleep(chance.uniform(0, 2 * KEY))
        change = {"method": "update", "state": {"value": typed}, "buffer_paths": []}
        yield timed(partial(page.tell, field, **change))[0]


def playing(page: Page, chance: random.Random) -> Iterator[tuple[str, float]]:
    """A pupil against three experts, with "Faster" on."""

    def scene() -> str:
        return page.widgets[stage]["value"]

    def think() -> None:
        while "is thinking" in scene():
            page.listen()

    game = murmel.Game(chance.randrange(10**9)).play(limit=22)  # no expert thinks in the harvest
    players = dict.fromkeys(game.state.setup.marmots, "expert") | {"red": "person"}
    stage, mailbox = part(page, "murmel-screen", 0), part(page, "murmel-screen", -2)
    resume(page, game, players)
    for _scene in range(SCENES):
        time.sleep(chance.uniform(0, 2 * QUICK / 1000))
        moment = int(re.findall(r'data-moment="(\d+)"', scene())[0])
        if "data-choice" in scene():
            yield "tap", timed(partial(post, page, mailbox, moment=moment, choice=0))[0]
        else:
            asking = timed(partial(post, page, mailbox, moment=moment))[0]
            if "is thinking" in scene():
                yield "choice", asking + timed(think)[0]


def clicking(room: Served, browsers: list[Browser], view: str, pupil: Any) -> Any:
    """All click, while one more pupil taps on the pad."""
    pages, is_over = open_all(browsers, view)[1], threading.Event()
    taps = browsers[0].open("/?view=tally")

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
    at_once(Page.leave, [*pages, taps])
    return clicks, tapping.result()


def charts(room: Served, browsers: list[Browser]) -> Iterator[Figure]:
    for view, label in (("sticks", "100 throws"), ("lesson-8", "10,000 runners")):
        clicks, taps = clicking(room, browsers, view, partial(pressing, label))
        yield Figure(f"'{label}' in {view}", slow(clicks))
        yield Figure("  A tap on a pad meanwhile", slow(taps))


def answers(room: Served, browsers: list[Browser]) -> Iterator[Figure]:
    keys, taps = clicking(room, browsers, "lesson-6", typing)
    yield Figure("A key in an answer", slow(keys))
    yield Figure("  A tap on a pad meanwhile", slow(taps))


def experts(room: Served, browsers: list[Browser]) -> Iterator[Figure]:
    waits, taps = clicking(room, browsers, "play", playing)
    yield from moves("against three experts", waits)
    yield Figure("  A tap on a pad meanwhile", slow(taps))


def moves(when: str, waits: list[tuple[str, float]]) -> Iterator[Figure]:
    for kind, name in (("tap", "A throw or choice"), ("choice", "An expert's choice")):
        yield Figure(f"{name}, {when}", slow([seconds for x, seconds in waits if x == kind]))


def luck(room: Served, browsers: list[Browser]) -> Iterator[Figure]:
    """All ask "Was it luck?" about a game of their own, while one more pupil plays on."""
    pages, player = open_all(browsers, "play")[1], room.pupil().open("/?view=play")
    for seed, page in enumerate(pages):
        game = murmel.Game(seed).play()
        resume(page, game, dict.fromkeys(game.state.setup.marmots, "person"))

    def ask(page: Page) -> None:
        page.socket.settimeout(None)
        page.press("Was it luck?")
        verdict = styled(page, "murmel-verdict")
        while not verdict["value"]:
            page.listen()

    waits = []
    with ThreadPoolExecutor(len(pages)) as threads:
        asked = [threads.submit(timed, ask, page) for page in pages]
        for wait in playing(player, random.Random(0)):
            if all(each.done() for each in asked):
                break
            waits.append(wait)
    seconds = sorted(each.result()[0] for each in asked)
    at_once(Page.leave, [*pages, player])
    for which, place in (("first", 0), ("middle", len(seconds) // 2), ("last", -1)):
        yield Figure(f"'Was it luck?', the {which} answer", seconds[place])
    yield from moves("meanwhile", waits)


def growth(room: Served, browsers: list[Browser]) -> None:
    views, sizes = ["play", "game", "sticks", "tally"], []
    views += [f"lesson-{n}" for n in page_lessons()]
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
def class_of(pupils: int, folder: Path, checkout: Path) -> Iterator[tuple[Served, list[Browser]]]:
    script = f"import sys; sys.path.insert(0, {str(checkout.resolve())!r}); import murmel.__main__"
    start = time.perf_counter()
    with served(folder, start=("-c", script)) as room:
        took = time.perf_counter() - start
        print(f"{checkout} is ready after {took:.1f} s, with {memory(room) / 1e9:.2f} GB")
        room.open_pages()
        projector = room.teacher()
        threading.Thread(target=watch, args=[projector], daemon=True).start()
        yield room, [room.pupil(f"Table {n}") for n in range(pupils)]


def watch(projector: Page) -> None:
    with contextlib.suppress(Exception):  # until the server stops
        while True:
            projector.listen()


def show(ours: Figure, peer: Figure | None = None) -> None:
    assert ours.seconds is not None
    line, share = f"{ours.what}: {ours.seconds:.3f} s", None
    if peer and peer.seconds:
        share = ours.seconds / peer.seconds
        line += f"; the peer {peer.seconds:.3f} s; ratio {share:.2f}"
    if ours.target:
        is_met = ours.seconds <= ours.target or (share is not None and share <= 1 / 3)
        line += f" (target: {ours.target} s, or 0.33) " + ("met" if is_met else "MISSED")
    print(line, flush=True)


COMPARED = {x.__name__: x for x in (opening, answers, charts, experts, luck)}
PARTS = [*COMPARED, "growth", "crash"]


def main(parts: list[str], pupils: int, peer: Path | None) -> None:
    load = psutil.getloadavg()[0]
    print(f"{pupils} pupils; {psutil.cpu_count()} cores, with a load of {load:.1f} before the run")
    checkouts = {"ours": ROOT} | ({"the peer": peer} if peer else {})
    with tempfile.TemporaryDirectory() as folder:
        with contextlib.ExitStack() as servers:
            classes = [
                servers.enter_context(class_of(pupils, Path(folder) / name, checkout))
                for name, checkout in checkouts.items()
            ]
            for name in filter(COMPARED.get, parts):
                for figures in zip_longest(*(COMPARED[name](*each) for each in classes)):
                    show(*figures)
            if "growth" in parts:
                growth(*classes[0])
        if "crash" in parts:
            through_a_crash(Path(folder) / "crash", pupils)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pupils", nargs="?", type=int, default=PUPILS)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--peer", type=Path, help="another checkout, as from `git worktree add`")
    asked = parser.parse_args()
    if asked.peer and not (asked.peer / "murmel").is_dir():  # or ours would be its own peer
        parser.error(f"{asked.peer} has no folder murmel/")
    main(asked.only, asked.pupils, asked.peer)
