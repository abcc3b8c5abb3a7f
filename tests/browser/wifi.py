"""A bad network between a browser and one of our servers, both on loopback."""

import contextlib
import queue
import socket
import threading
import time


class WiFi:
    """Whatever passes is `lag` seconds late, or is dropped if its way is among the `lost`."""

    def __init__(self, port):
        self.lag, self.lost = 0, set()
        self._port, self._is_cut, self._sockets = port, False, []
        self._door = socket.create_server(("127.0.0.1", 0))
        self.origin = f"http://127.0.0.1:{self._door.getsockname()[1]}"
        _start(self._accept)

    @contextlib.contextmanager
    def losing(self, *ways):
        """Lose what goes "up" or "down" in this block. Then all connections break."""
        self.lost = set(ways)
        yield
        with self.cut():
            self.lost = set()

    @contextlib.contextmanager
    def cut(self):
        self._is_cut = True
        _hang_up(*self._sockets)
        yield
        self._is_cut = False

    def close(self):
        _hang_up(self._door, *self._sockets)

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                self._connect(self._door.accept()[0])

    def _connect(self, browser):
        server = socket.socket()
        self._sockets += [browser, server]
        if self._is_cut or server.connect_ex(("127.0.0.1", self._port)):
            return _hang_up(browser, server)
        for way, source, target in (("up", browser, server), ("down", server, browser)):
            under_way = queue.SimpleQueue()
            _start(self._read, way, source, under_way)
            _start(self._write, under_way, target)

    def _read(self, way, source, under_way):
        is_torn = False  # TCP never goes on behind a gap
        with contextlib.suppress(OSError):
            while data := source.recv(2**20):
                if not (is_torn := is_torn or way in self.lost):
                    under_way.put((time.monotonic() + self.lag, data))
        under_way.put(None)

    def _write(self, under_way, target):
        with contextlib.suppress(OSError):
            for due, data in iter(under_way.get, None):
                time.sleep(max(0, due - time.monotonic()))
                target.sendall(data)
        _hang_up(target)


def _start(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


def _hang_up(*sockets):
    for one in sockets:
        with contextlib.suppress(OSError):
            one.shutdown(socket.SHUT_RDWR)
        one.close()
