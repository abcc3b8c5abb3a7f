"""The server of a class or of a game at home: its few routes, and its life from start to stop."""

import asyncio
import contextlib
import gc
import importlib
import logging
import pkgutil
import signal
import socket
import sys
from collections.abc import Callable

import ipywidgets as widgets
from tornado.httpserver import HTTPServer
from tornado.log import app_log, gen_log

import murmel
from murmel.course.answers import AnswerStore
from murmel.course.sheet import AnswerSheet
from murmel.course.typesetting import reading_html
from murmel.course.views import Context
from murmel.course.views.lesson import one_page
from murmel.draw.words import shared
from murmel.serve.room import network, page_routes, pages, scripts
from murmel.serve.room.door import Door, Keys
from murmel.serve.room.menu import TEACHER, explored_games
from murmel.serve.room.room import Home, Room
from murmel.serve.room.screens import in_turn, pace, take_over_widgets
from murmel.text import MurmelError

LOOK = 0.7  # seconds between two looks at what has changed
NEED_NUMBA = ("murmel.chance.jit", "murmel.chance.simulation.kernel.")
LARGEST_FORM = 20_000  # bytes; uploads go through the page's socket
_PAGE = "([0-9a-f-]{36})"
CLASS_ROUTES = [
    (f"/{TEACHER}", pages.WidgetPage),
    ("/group", pages.Nickname),
    ("/group/news", pages.GroupNews),
    ("/taps", page_routes.Taps),
]
ROUTES = [
    ("/", pages.WidgetPage),
    (f"/api/kernels/{_PAGE}", page_routes.Pulse),
    (f"/api/kernels/{_PAGE}/channels", page_routes.Channels),
    (f"/voila/api/shutdown/{_PAGE}", page_routes.Goodbye),
    ("/voila/(.+)", scripts.Script),
]


def warm_up(room: Room) -> None:
    """Import and compile now, once: no pupil waits for it, and no two threads import at once."""
    for part in ("chance", "draw", "tallies", "widgets", "course.views"):
        package = importlib.import_module(f"murmel.{part}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.startswith(NEED_NUMBA):  # the games below load them, if they can
                importlib.import_module(module.name)
    for name in (
        "pandas",
        "scipy.special",
        "scipy.sparse.linalg",
        "scipy.sparse.csgraph",
        "openpyxl",
    ):
        importlib.import_module(name)
    for variant in ("classic", "magic_apple"):
        murmel.simulate(1, variant=variant, progress=False)
    murmel.race_chances(murmel.Game(seed=3).play(limit=70).state)
    murmel.harvest_length()
    murmel.StickCharts(room.edition)
    shared(explored_games, room.edition)  # this also tells the teacher if its games do not end
    reading_html("1")
    scripts.page_config()
    for view in room.views.values():
        if lesson := view.lesson:  # its formulas, pictures and exact answers are kept
            one_page(lesson, AnswerSheet(lesson.id, AnswerStore()), Context(files=False))
    widgets.Widget.close_all()
    gc.collect()
    gc.freeze()  # or each search for closed pages' remains would go through all of this
    gc.set_threshold(10_000)  # and a chart's own objects, many times while it is being drawn


def serve(room: Home, keys: Keys, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Serve until Ctrl-C or a signal to end."""
    _allow_many_sockets()
    gen_log.setLevel(logging.ERROR)  # its warnings mean nothing to a teacher
    take_over_widgets()
    # Tornado needs a loop with `add_reader`, which Windows' default lacks.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_serve(room, keys, listener, ready))


async def _serve(
    room: Home, keys: Keys, listener: socket.socket, ready: Callable[[], None]
) -> None:
    is_class = isinstance(room, Room)
    door = Door(
        [*ROUTES, *CLASS_ROUTES] if is_class else ROUTES,
        keys,
        pages.Stranger,
        default_handler_class=pages.Nowhere,
        template_path=pages.WEB,
        websocket_ping_interval=20,  # a tablet that does not answer is gone
        room=room,
    )
    server = HTTPServer(
        door, max_body_size=LARGEST_FORM, idle_connection_timeout=network.IDLE, body_timeout=20
    )
    stop = _stop_signal()
    tasks = [asyncio.create_task(x) for x in (network.admit(listener, server), _keep_house(room))]
    try:
        ready()
        while not stop.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), LOOK)
            room.cull()
            pace(room.seats.starting())
            for seat in room.seats.taken.values():
                if seat.socket:
                    seat.screen.look()
    finally:
        for task in tasks:
            task.cancel()
        for log in (app_log, gen_log, logging.getLogger("asyncio")):
            log.disabled = True  # pages that are still starting break off now, which is no fault
        # What the pupils have sent is still stored, unless a long job is in its way.
        if closing := [seat.screen.close() for seat in room.seats.taken.values()]:
            await asyncio.wait(closing, timeout=3)


async def _keep_house(room: Home) -> None:
    while True:
        await asyncio.sleep(10)
        with contextlib.suppress(MurmelError):  # the pages say what is wrong with the file
            await in_turn("day", room.turn_the_day)


def _stop_signal() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):  # nohup
            signal.signal(number, lambda *_details: loop.call_soon_threadsafe(stop.set))
    return stop


def _allow_many_sockets() -> None:
    """macOS starts a program with room for only 256 open files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 1024 if hard == resource.RLIM_INFINITY else min(hard, 1024)
        if 0 <= soft < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
