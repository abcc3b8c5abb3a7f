"""Our own server on loopback, and pupils who speak to it as a browser does."""

import contextlib
import http.client
import json
import re
import sqlite3
import sys
import threading
import time
import uuid
from http.cookies import SimpleCookie
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import psutil
import websocket
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)

from tests.browser import driving

PROTOCOL = "v1.kernel.websocket.jupyter.org"


def until(holds, patience=driving.PATIENCE):
    deadline = time.monotonic() + patience
    while not (found := holds()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return found


class Served:
    def __init__(self, process, folder, port, log):
        self.process, self.folder, self.port, self._log = process, folder, port, log
        self.origin = f"http://127.0.0.1:{port}"
        until(lambda: "?key=" in self.output() or process.poll() is not None)
        self.code = re.search(r"token=(\w+)", self.output())[1]
        self.key = re.search(r"key=(\w+)", self.output())[1]
        self.link = f"{self.origin}/?token={self.code}"
        self.teachers_link = f"{self.origin}/teacher?key={self.key}"

    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def sockets(self):
        return len(psutil.Process(self.process.pid).net_connections())

    def stored(self, query):
        with contextlib.closing(sqlite3.connect(self.folder / "class.sqlite")) as base:
            return base.execute(query).fetchall()

    def pupil(self, nickname=None):
        """A browser that has given the join code, and has no page open yet."""
        pupil = Browser(self.port)
        assert pupil.get(f"/group?token={self.code}").status == 200
        if nickname:
            reply = pupil.post("/group", nickname=nickname)
            assert reply.status == 303
            if "waiting" in reply.headers["Location"]:
                teacher, news = Browser(self.port), f"/group/news?key={self.key}"
                teacher.post(news, yes=json.loads(teacher.get(news).text)["asking"][-1]["name"])
        return pupil

    def open_pages(self):
        """The teacher opens those with the exact chances."""
        teacher = self.teacher()
        if "Closed until" in teacher.text():
            teacher.press("Open them")
        teacher.leave()

    def teacher(self):
        return Browser(self.port).open(f"/teacher?key={self.key}")


#: Starts in a third of the time, and loads only what its pages then ask for.
LAZY = "from murmel.serve.room import server; server.warm_up = lambda room: None\n"
# Notes where the command would listen, and keeps it on loopback all the same.
PRETEND_ROOM = """
import sys
from murmel.cli import main
from murmel.serve.room import network
def bind(port, address, *more, bind=network.bind_sockets, **options):
    print("listens on", address, flush=True)
    return bind(port, "127.0.0.1", *more, **options)
network.bind_sockets, network.room_addresses = bind, lambda: ["192.0.2.7", "192.0.2.8"]
sys.exit(main())
"""


def served_lazily(folder, *flags, port=None, script="import murmel.__main__"):
    return served(folder, "--games=20000", *flags, port=port, start=("-c", LAZY + script))


@contextlib.contextmanager
def served(folder, *flags, port=None, start=("-m", "murmel")):
    folder, port = Path(folder), port or driving.free_port()
    log = folder.parent / f"{folder.name}.log"
    command = [sys.executable, *start, "serve", folder, "--no-browser", f"--port={port}", *flags]
    with driving.server(command, port, log) as process:
        yield Served(process, folder, port, log)


class AtHome(NamedTuple):
    process: object
    port: int
    origin: str
    link: str
    log: Path


@contextlib.contextmanager
def played(folder, *flags, port=None, start=("-m", "murmel")):
    """`murmel play`, started in this folder."""
    folder.mkdir(exist_ok=True)
    port, log = port or driving.free_port(), folder.parent / f"{folder.name}.log"
    command = [sys.executable, *start, "play", "--no-browser", f"--port={port}", *flags]
    with driving.server(command, port, log, cwd=folder) as process:
        link = until(lambda: re.search(rb"http://\S+", log.read_bytes()))[0].decode()
        yield AtHome(process, port, f"http://127.0.0.1:{port}", link, log)


class Reply(NamedTuple):
    status: int
    text: str
    headers: http.client.HTTPMessage


class Browser:
    def __init__(self, port):
        self.port, self.cookies = port, {}

    def cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def ask(self, method, path, body=None, **headers):
        line = http.client.HTTPConnection("127.0.0.1", self.port, timeout=4 * driving.PATIENCE)
        with contextlib.closing(line):
            line.request(method, path, body, {"Cookie": self.cookie(), **headers})
            reply = line.getresponse()
            for header in reply.headers.get_all("Set-Cookie", []):
                self.cookies |= {name: x.coded_value for name, x in SimpleCookie(header).items()}
            return Reply(reply.status, reply.read().decode(errors="replace"), reply.headers)

    def get(self, path):
        return self.ask("GET", path)

    def post(self, path, **fields):
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.ask("POST", path, urlencode(fields), **form)

    def connect(self, seat, **options):
        return websocket.create_connection(
            f"ws://127.0.0.1:{self.port}/api/kernels/{seat}/channels?session_id={uuid.uuid4()}",
            cookie=self.cookie(),
            timeout=driving.PATIENCE,
            http_no_proxy=["127.0.0.1"],
            skip_utf8_validation=True,
            **{"subprotocols": [PROTOCOL]} | options,
        )

    def send_taps(self, *taps):
        return self.ask("POST", "/taps", json.dumps(taps))

    def send_and_drop(self, *taps):
        """The request arrives, and its answer never does."""
        line = http.client.HTTPConnection("127.0.0.1", self.port)
        with contextlib.closing(line), contextlib.suppress(OSError):
            line.request("POST", "/taps", json.dumps(taps), {"Cookie": self.cookie()})

    def open(self, path="/"):
        reply = self.get(path)
        assert reply.status == 200 and "kernelId" in reply.text, reply.text[-600:]
        return Page(self, reply.text)


def message(kind, content):
    header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "", "version": "5.3"}
    return {"header": header, "parent_header": {}, "metadata": {}, "content": content}


class Page:
    """An open page: its widgets' state, kept up to date from the server's messages."""

    def __init__(self, browser, html):
        self.browser, self.html = browser, html
        self.seat = re.search(r'"kernelId": "([\w-]+)"', html)[1]
        self.socket = browser.connect(self.seat)
        threading.Thread(target=self._stay, daemon=True).start()
        self.widgets, self.heard = {}, []
        self._control = uuid.uuid4().hex
        opening = {"comm_id": self._control, "target_name": "jupyter.widget.control", "data": {}}
        self.call("comm_open", opening, version="1.0.0")
        self.refresh()

    def _stay(self):
        """A browser answers the server's pings even while its user does nothing."""
        with contextlib.suppress(OSError, websocket.WebSocketException):
            while True:
                time.sleep(5)
                self.socket.pong()

    def refresh(self):
        self.tell(self._control, method="request_states")

    def send(self, kind, content, channel="shell", **metadata):
        sent = message(kind, content) | {"metadata": metadata}
        packed = serialize_msg_to_ws_v1(sent, channel, lambda part: json.dumps(part).encode())
        self.socket.send_binary(packed)
        return sent["header"]["msg_id"]

    def call(self, kind, content, **metadata):
        """Send a message, and listen until the server has dealt with it."""
        sent = self.send(kind, content, **metadata)
        while True:
            parent, content = self.listen()
            if parent.get("msg_id") == sent and content.get("execution_state") == "idle":
                return

    def listen(self):
        parts = deserialize_msg_from_ws_v1(self.socket.recv())[1]
        header, parent, _metadata, content = map(json.loads, parts[:4])
        self.heard.append(header["msg_type"])
        data = content.get("data", {})
        if data.get("method") == "update_states":
            self.widgets = {name: model["state"] for name, model in data["states"].items()}
        elif header["msg_type"] == "comm_open" or data.get("method") in ("update", "echo_update"):
            self.widgets.setdefault(content["comm_id"], {}).update(data["state"])
        return parent, content

    def tell(self, widget, **data):
        self.call("comm_msg", {"comm_id": widget, "data": data})

    def find(self, label):
        found = [name for name, state in self.widgets.items() if state.get("description") == label]
        assert found, f"no control {label!r}"
        return found[0]

    def press(self, label):
        self.tell(self.find(label), method="custom", content={"event": "click"})

    def tap(self, label, model="sum"):
        """A tap on the pad, as the page's script keeps it until `send_taps` has succeeded."""
        marks = (str(state.get("value")) for state in self.widgets.values())
        ticket = next(found for x in marks if (found := re.search(r'data-ticket="(.*?)"', x)))[1]
        return {"name": uuid.uuid4().hex, "ticket": ticket, "model": model, "label": label}

    def news(self):
        return json.loads(self.browser.get(f"/api/kernels/{self.seat}").text)

    def set(self, label, **state):
        self.tell(self.find(label), method="update", state=state, buffer_paths=[])

    def text(self):
        """All that the browser has been told, shown or not."""
        return json.dumps(self.widgets, ensure_ascii=False)

    def wait_for(self, words):
        until(lambda: self.refresh() or words in self.text())

    def leave(self):
        self.browser.post(f"/voila/api/shutdown/{self.seat}")
        self.socket.close()
