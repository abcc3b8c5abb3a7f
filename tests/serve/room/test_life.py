"""A served class from start to stop: its links, its caps, a crash, and what is left."""

import re
import signal
import socket
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest

from murmel.cli import main
from murmel.course.source import lesson_paths
from murmel.serve.room import network
from tests.serve.room.serving import PRETEND_ROOM, Browser, served, served_lazily, until


def test_a_crash_loses_no_throw_and_doubles_none_and_pupils_just_reload(tmp_path, capsys):
    with served(tmp_path / "class") as room:
        assert re.findall(r"http://\S+", room.output()) == [room.link, room.teachers_link]
        process = psutil.Process(room.process.pid)
        listening = {x.laddr.ip for x in process.net_connections() if x.status == "LISTEN"}
        assert listening == {"127.0.0.1"}
        pupil = room.pupil("Foxes")
        pad = pupil.open("/?view=tally")
        taps = [pad.tap(pips) for pips in "31416"]
        pupil.send_taps(*taps[:2])
        pupil.send_and_drop(taps[2])
        pad.wait_for("3 throws counted")
        assert process.children() == []

        assert main(["serve", str(room.folder), "--new-links", "--no-browser", "--port=0"]) == 1
        assert "is being served already" in capsys.readouterr().err
        assert room.stored("SELECT value FROM settings WHERE name = 'key'") == [(room.key,)]
        room.process.kill()

    with served_lazily(tmp_path / "class", port=room.port) as again:
        assert (again.link, again.teachers_link) == (room.link, room.teachers_link)
        assert pupil.send_taps(*taps[2:]).status == 200
        assert "5 throws counted. Last: 3, 1, 4, 1, 6" in pupil.open("/?view=tally").text()

    with served_lazily(tmp_path / "class", "--new-links", port=room.port) as renewed:
        assert renewed.code != room.code and renewed.key != room.key
        assert pupil.get(f"/?token={room.code}").status == 403
        assert renewed.stored("SELECT count(*) FROM throws") == [(5,)]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these to one process")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_leaves_nothing_behind(tmp_path, stop):
    with served_lazily(tmp_path / "class") as room:
        room.pupil("Foxes").open("/?view=tally").press("2")
        with socket.create_connection(("127.0.0.1", room.port)) as late:
            late.sendall(f"GET /?token={room.code} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
            late.recv(1)  # its widgets are being built
            room.process.send_signal(stop)
            assert room.process.wait(60) == 0
        assert room.output().splitlines()[-2:] == [
            "Press Ctrl-C to stop.",
            "The class has stopped. Its throws and answers are kept.",
        ]
        assert {path.name for path in room.folder.iterdir()} == {
            "class.sqlite",
            ".class.sqlite.lock",
        }


def test_reloading_locks_nobody_out_and_the_caps_explain_themselves(tmp_path):
    with served_lazily(tmp_path / "class", "--pages=2", "--games=1000") as room:
        restless, other, late = room.pupil(), room.pupil(), room.pupil()
        first = restless.open()
        restless.open()  # a reload without a goodbye
        assert restless.get(f"/api/kernels/{first.seat}").status == 404

        other.open("/?view=phases")
        refused = late.get("/")
        assert refused.status == 503 and "All places in this class are taken" in refused.text
        page = restless.open("/?view=phases")  # in place of its own earlier page
        assert page.widgets[page.find("Games")]["_options_labels"][-1] == "1,000"
        page.leave()
        late.open()

        with ExitStack() as stack:  # connections that say nothing
            address = ("127.0.0.1", room.port)
            idle = [stack.enter_context(socket.create_connection(address)) for _n in range(520)]
            assert until(lambda: (held := room.sockets()) >= 400 and held) < 410
            assert late.get("/group").status == 200  # it waits, and is not refused
            assert {line.recv(1) for line in idle} == {b""}


def test_lan_listens_for_the_room_and_warns(tmp_path):
    with served_lazily(tmp_path / "class", "--lan", script=PRETEND_ROOM) as room:
        said = room.output()
        assert "listens on 0.0.0.0" in said and "not encrypted" in said
        assert re.findall(r"http://\S+", said)[0] == room.link.replace("127.0.0.1", "192.0.2.7")
        assert "--address with: 192.0.2.8" in said
        named = {"Host": f"192.0.2.7:{room.port}"}
        assert Browser(room.port).ask("GET", "/", **named).status == 403
        assert Browser(room.port).ask("GET", f"/group?token={room.code}", **named).status == 200


def test_the_rooms_address_comes_before_those_of_virtual_networks(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "192.0.2.1", "eth0": "192.0.2.2", "wlan0": "192.0.2.3"}
    found = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"eth0": SimpleNamespace(isup=False)})
    assert network.room_addresses() == ["192.0.2.3", "192.0.2.1"]


def test_the_qr_code_in_the_terminal_is_the_links(capsys):
    import segno

    from murmel.commands.serving import qr_code

    link = "http://192.0.2.7:8866/?token=abcdefgh"
    lines = qr_code(link).splitlines()
    is_dark = [[int(x not in lit) for x in line] for line in lines for lit in ("█▀", "█▄")]
    assert [row[2:-2] for row in is_dark[2:-3]] == [list(x) for x in segno.make_qr(link).matrix]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--port=70000"], "--port"),
        (["--pages=0"], "--pages"),
        (["--edition=nowhere.toml"], "There is no file"),
        ([f"--lesson={lesson_paths()[10]}"], "needs a notebook"),
        (["--address=192.0.2.7"], "goes with --lan"),
        (["--lan", "--address=a/b"], "goes with --lan"),
    ],
)
def test_bad_options_are_explained(tmp_path, capsys, flags, words):
    assert main(["serve", str(tmp_path / "class"), *flags]) == 1
    assert words in capsys.readouterr().err and not (tmp_path / "class").exists()


def test_a_taken_port_is_explained(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", str(tmp_path), f"--port={taken.getsockname()[1]}"]) == 1
    assert "Choose another with --port" in capsys.readouterr().err
