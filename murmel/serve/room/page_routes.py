"""All that an open page may do, and only for itself: ask for news, work its widgets, tap, leave.

To Voilà's script each page is a Jupyter kernel, but there is no interpreter behind it.
"""

import asyncio
import contextlib
import json
import struct
import uuid
import zlib
from datetime import UTC, datetime
from functools import partial
from typing import Any

from jupyter_server.services.kernels.connection import base as wire
from tornado import web, websocket

from murmel.serve.room import taps
from murmel.serve.room.door import visitor_of
from murmel.serve.room.room import Room
from murmel.serve.room.screens import Message, PageScreen, in_turn, note_fault
from murmel.serve.room.seats import Seat
from murmel.text import MurmelError

PROTOCOL = "v1.kernel.websocket.jupyter.org"
PULSE = 2.5  # seconds for which a question about news waits for some
MOST_WAITING = 20  # of one page's messages; the next is not read until they are done
_INFO = {"status": "ok", "protocol_version": "5.3", "language_info": {"name": "python"}}


class _Route(web.RequestHandler):
    @property
    def room(self) -> Room:
        return self.settings["room"]

    def own_seat(self, name: str) -> Seat:
        seat, visitor = self.room.seats.taken.get(name), visitor_of(self)
        if not seat or seat.browser != visitor.browser or seat.is_teachers > visitor.is_teacher:
            raise web.HTTPError(404)
        return seat

    def write_error(self, status_code: int, **details: Any) -> None:
        self.finish()

    def log_exception(self, kind: Any, error: Any, trace: Any) -> None:
        if not isinstance(error, web.HTTPError):
            note_fault(type(self).__name__, error)


class Pulse(_Route):
    """Voilà asks this once. Our page goes on asking, so each side knows that the other lives."""

    async def get(self, name: str) -> None:
        seat = self.own_seat(name)
        self.room.seats.hear(seat)
        for _moment in range(round(PULSE / 0.1)):
            if self._news(seat)["stamp"] != self.get_query_argument("seen", ""):
                break
            await asyncio.sleep(0.1)
        self.set_header("Cache-Control", "no-store")
        self.finish(self._news(self.own_seat(name)))

    def _news(self, seat: Seat) -> Message:
        news = {
            "id": seat.id,
            "name": "python3",
            "connections": int(seat.socket is not None),
            "sockets": seat.sockets,
            **self.room.news(visitor_of(self), seat.view),
        }
        return news | {"stamp": str(zlib.crc32(repr(news).encode()))}


class Goodbye(_Route):
    def post(self, name: str) -> None:
        self.room.seats.free(self.own_seat(name))
        self.set_status(204)


class Taps(_Route):
    async def post(self) -> None:
        try:
            sent = list(json.loads(self.request.body))
        except (ValueError, TypeError, RecursionError):
            raise web.HTTPError(400) from None
        try:
            groups, said = await in_turn("taps", partial(taps.take, self.room.file, sent))
        except MurmelError as error:  # the tablet keeps them, and tries again
            self.set_status(503)
            groups, said = set(), str(error)
        for seat in self.room.seats.taken.values():
            if (group := self.room.file.group(seat.group)) and group.id in groups:
                seat.screen.look()
            if seat.browser == visitor_of(self).browser:
                self.room.seats.hear(seat, is_use=True)
        self.finish({"said": said})


class Channels(_Route, websocket.WebSocketHandler):
    """It answers what widgets need. Any other kind of message is passed over."""

    async def get(self, name: str) -> None:
        self._seat = self.own_seat(name)
        if self._seat.is_starting:
            raise web.HTTPError(404)
        self._screen: PageScreen = self._seat.screen
        self._loop, self._control = asyncio.get_running_loop(), ""
        await super().get(name)

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        return PROTOCOL if PROTOCOL in subprotocols else None

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 1}

    def open(self, *_name: str, **_more: str) -> None:
        if self._seat.socket:  # a tablet that comes back has not closed its last one
            self._seat.socket.close()
        self._seat.socket, self._screen.send = self, self._send
        self._seat.sockets += 1
        self.set_nodelay(True)

    def on_close(self) -> None:
        if hasattr(self, "_screen") and self._seat.socket is self:
            self._seat.socket = self._screen.send = None
            self.room.seats.hear(self._seat)

    def _send(
        self, kind: str, content: Message, cause: Message, metadata: Any = None, buffers: Any = ()
    ) -> None:
        """From any thread. Messages go out in the order of the calls."""
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": self._seat.id}
        header |= {"username": "", "version": "5.3", "date": datetime.now(UTC).isoformat()}
        parts = [json.dumps(part).encode() for part in (header, cause, metadata or {}, content)]
        channel = "shell" if kind.endswith("_reply") else "iopub"
        packed = wire.serialize_msg_to_ws_v1([*parts, *map(bytes, buffers)], channel)
        with contextlib.suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(self._write, packed)

    def _write(self, packed: bytes) -> None:
        with contextlib.suppress(websocket.WebSocketClosedError):
            written = self.write_message(packed, binary=True)
            written.add_done_callback(lambda done: done.cancelled() or done.exception())

    async def on_message(self, message: Any) -> None:
        self.room.seats.hear(self._seat, is_use=True)
        try:
            if not 5 < struct.unpack_from("<Q", message)[0] < len(message) // 8:  # its parts
                raise ValueError
            parts = wire.deserialize_msg_from_ws_v1(message)[1]
            header, content = json.loads(parts[0]), json.loads(parts[3])
            kind, comm = header["msg_type"], self._screen.comms.get(content.get("comm_id"))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError, struct.error):
            return self.close(1003)  # no browser sends this
        if kind == "kernel_info_request":  # at once: the browser holds all else back until then
            self._send("kernel_info_reply", _INFO, header)
            return self._send("status", {"execution_state": "idle"}, header)
        self._send("status", {"execution_state": "busy"}, header)  # it has come, but may queue
        control = getattr(getattr(comm, "widget", None), "description", "")
        job = self._screen.begin(control, partial(self._answer, header, content, parts[4:]))
        if self._screen.waiting > MOST_WAITING:
            await job

    def _answer(self, header: Message, content: Message, buffers: list[bytes]) -> None:
        screen, kind, name = self._screen, header["msg_type"], content.get("comm_id")
        screen.cause = header
        try:
            if kind == "comm_msg" and name in screen.comms:
                screen.comms[name].receive(content["data"], buffers)
            elif kind == "comm_open" and content["target_name"] == "jupyter.widget.control":
                self._control = content["comm_id"]
            elif kind == "comm_msg" and name == self._control:
                states = {"method": "update_states", "states": screen.states(), "buffer_paths": []}
                screen.tell("comm_msg", comm_id=name, data=states)
            elif kind == "comm_info_request":  # a browser's way when all states at once are late
                comms = dict.fromkeys(screen.comms, {"target_name": "jupyter.widget"})
                screen.tell("comm_info_reply", status="ok", comms=comms)
        finally:
            screen.tell("status", execution_state="idle")
            screen.cause = {}
