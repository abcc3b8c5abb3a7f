"""All that a browser may do with a kernel, and only with its own: ask, talk to widgets, leave."""

from typing import Any

from tornado import web
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from murmel.serve.room.door import visitor_of
from murmel.serve.room.seats import Seat


def _own_seat(handler: web.RequestHandler, kernel: str) -> Seat:
    seat, visitor = handler.settings["seats"].taken.get(kernel), visitor_of(handler)
    if seat is None or seat.browser != visitor.browser or seat.is_teachers > visitor.is_teacher:
        raise web.HTTPError(404)
    return seat


class Pulse(web.RequestHandler):
    """Voilà asks this once. Our page goes on asking, so each side knows that the other lives."""

    def get(self, kernel: str) -> None:
        seat = _own_seat(self, kernel)
        self.settings["seats"].hear(seat)
        self.set_header("Cache-Control", "no-store")
        self.finish({"id": kernel, "name": "python3", "connections": seat.sockets})


class Goodbye(web.RequestHandler):
    def post(self, kernel: str) -> None:
        self.settings["seats"].free(_own_seat(self, kernel))
        self.set_status(204)


class Channels(VoilaKernelWebsocketHandler):
    """The kernel manager lets through only the kinds of message in `kernels.MESSAGES`."""

    _is_counted = False

    async def get(self, kernel_id: str) -> None:
        self._seat = _own_seat(self, kernel_id)
        if self._seat.is_starting:
            raise web.HTTPError(404)
        await super().get(kernel_id)

    async def open(self, kernel_id: str) -> None:  # type: ignore[override]
        self._is_counted = True
        self._seat.sockets += 1
        await super().open(kernel_id)

    def on_message(self, ws_message: Any) -> None:
        self.settings["seats"].hear(self._seat, is_use=True)
        try:
            super().on_message(ws_message)
        except (ValueError, LookupError, TypeError, AttributeError, AssertionError):
            self.close(1003)  # no browser sends this

    def on_close(self) -> None:
        self._seat.sockets -= self._is_counted
        self.settings["seats"].hear(self._seat)
        super().on_close()

    def write_error(self, status_code: int, **details: Any) -> None:
        self.finish()
