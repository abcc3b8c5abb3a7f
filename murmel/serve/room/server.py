"""The class's server: its few routes, and its life from start to stop."""

import asyncio
import contextlib
import logging
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from typing import Any, NamedTuple

from tornado.httpserver import HTTPServer
from tornado.log import app_log, gen_log
from voila.static_file_handler import MultiStaticFileHandler

from murmel.serve.room import kernel_routes, pages
from murmel.serve.room.class_file import ClassFile
from murmel.serve.room.door import Door, Keys
from murmel.serve.room.kernels import Kernels
from murmel.serve.room.menu import TEACHER, pupils_views
from murmel.serve.room.seats import Seats

SWEEP = 2  # seconds between two looks for abandoned kernels
LARGEST_FORM = 10_000  # bytes; uploads go through the kernel's socket


class Caps(NamedTuple):
    pages: int
    heavy_pages: int
    games: int


class _Script(MultiStaticFileHandler):
    """Voilà's own scripts. Tablets keep them for a lesson, which spares the room's network."""

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "private, max-age=3600")

    def log_exception(self, *details: Any) -> None:
        pass


def _routes(voila: Any) -> list[Any]:
    """Voilà's other routes, for files, notebooks and logging in, are left out on purpose."""
    kernel = "([0-9a-f-]{36})"
    return [
        (f"/(?:{TEACHER})?", pages.KernelPage),
        ("/group", pages.Nickname),
        (f"/api/kernels/{kernel}", kernel_routes.Pulse),
        (f"/api/kernels/{kernel}/channels", kernel_routes.Channels),
        (f"/voila/api/shutdown/{kernel}", kernel_routes.Goodbye),
        ("/voila/static/(.+)", _Script, {"paths": voila.static_paths}),
        ("/voila/labextensions/(.+)", _Script, {"paths": voila.labextensions_path}),
    ]


def serve(
    file: ClassFile, sockets: list[socket.socket], link: str, caps: Caps, ready: Callable[[], None]
) -> None:
    """Serve until Ctrl-C or a signal to end. `link` is the pupils', for the teacher's page."""
    _allow_many_sockets()
    gen_log.setLevel(logging.ERROR)  # its warnings mean nothing to a teacher
    # Kernels' sockets need a loop with `add_reader`, which Windows' default lacks.
    with (
        tempfile.TemporaryDirectory(prefix="murmel-", ignore_cleanup_errors=True) as scratch,
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
    ):
        runner.run(_serve(file, sockets, link, caps, ready, scratch))


async def _serve(
    file: ClassFile,
    sockets: list[socket.socket],
    link: str,
    caps: Caps,
    ready: Callable[[], None],
    scratch: str,
) -> None:
    kernels = Kernels(file.path.parent, scratch, caps.games)
    seats = Seats(kernels.end, caps.pages, caps.heavy_pages)
    ours = {"class_file": file, "kernels": kernels, "seats": seats, "views": pupils_views()}
    door = Door(
        _routes(kernels.voila),
        Keys(*file.keys()),
        pages.Stranger,
        default_handler_class=pages.Nowhere,
        template_path=pages.WEB,
        link=link,
        ws_ping_interval=10_000,  # milliseconds; after three without an answer, a tablet is gone
        **ours,
        **kernels.settings,
    )
    server = HTTPServer(door, max_body_size=LARGEST_FORM)
    server.add_sockets(sockets)
    stop = _stop_signal()
    try:
        ready()
        while not stop.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), SWEEP)
            seats.cull()
            for seat in list(seats.taken.values()):
                if not seat.is_starting and not await kernels.is_alive(seat.kernel):
                    seats.free(seat)
    finally:
        server.stop()
        for log in (kernels.voila.log, app_log, gen_log, logging.getLogger("asyncio")):
            log.disabled = True  # pages that are still starting break off now, which is no fault
        for seat in list(seats.taken.values()):
            seats.free(seat)
        await kernels.end_all()


def _stop_signal() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):  # nohup
            signal.signal(number, lambda *_details: loop.call_soon_threadsafe(stop.set))
    return stop


def _allow_many_sockets() -> None:
    """macOS starts a program with room for 256 open files, which a dozen kernels would fill."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_000 if hard == resource.RLIM_INFINITY else min(hard, 10_000)
        if 0 <= soft < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
