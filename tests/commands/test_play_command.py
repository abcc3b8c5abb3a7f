"""`murmel play` from start to stop, and its door."""

import signal
import socket
import sys
from urllib.parse import urlsplit

import psutil
import pytest
import websocket

from murmel.cli import main
from murmel.commands.play import PORTS
from tests.serve.room.serving import Browser, played


def entered(home):
    return Browser(home.port).open("/?" + urlsplit(home.link).query)


def test_only_its_link_opens_it_and_there_is_nothing_but_the_game(tmp_path):
    with played(tmp_path / "home") as home:
        connections = psutil.Process(home.process.pid).net_connections()
        assert {x.laddr.ip for x in connections if x.status == "LISTEN"} == {"127.0.0.1"}
        page = entered(home)
        assert "Who plays?" in page.text() and "<nav" not in page.html

        for path in ("/", "/?token=", "/?key=", "/voila/static/voila.js", "/teacher"):
            refused = Browser(home.port).get(path)
            assert refused.status == 403 and "Open the newest link" in refused.text
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            page.browser.connect(page.seat, origin="http://127.0.0.1:1")  # only named in a header
        assert entered(home).browser.get(f"/api/kernels/{page.seat}").status == 404
        for path in ("/teacher", "/group", "/taps", "/?view=tally", "/api/kernels", "/home.log"):
            reply = page.browser.get(path)
            assert reply.status == 404 and 'href="/"' in reply.text
            assert page.browser.post(path).status in (404, 405)
        assert len(home.log.read_bytes().splitlines()) == 2

    with played(tmp_path / "home", "--lang=de", port=home.port) as again:
        assert page.browser.get("/").status == 403
        page = page.browser.open("/?" + urlsplit(again.link).query)
        assert len(page.browser.cookies) == 1
        assert 'lang="de"' in page.html and "Ein Mensch" in page.text()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send this to one process")
def test_ctrl_c_stops_it_and_leaves_no_file(tmp_path):
    with played(tmp_path / "home") as home:
        entered(home).press("Start the game")
        home.process.send_signal(signal.SIGINT)
        assert home.process.wait(60) == 0
    said = home.log.read_text(encoding="utf-8").splitlines()
    assert said[2:] == ["Stopped. Your browser keeps the game for next time."]
    assert list((tmp_path / "home").iterdir()) == []


@pytest.mark.parametrize("flags", [[], ["--no-browser"]])
def test_it_opens_the_browser_unless_told_not_to(flags, monkeypatch, capsys):
    class AtOnce:
        def __init__(self, target, args, daemon):
            self.start = lambda: target(*args)

    opened = []
    monkeypatch.setattr("murmel.serve.room.server.serve", lambda *given: given[-1]())
    monkeypatch.setattr("threading.Thread", AtOnce)
    monkeypatch.setattr("webbrowser.open", opened.append)
    assert main(["play", "--port=0", *flags]) == 0
    link = capsys.readouterr().out.split()[2]
    assert link.startswith("http://127.0.0.1:") and opened == ([] if flags else [link])


def test_a_port_that_cannot_be_used_is_explained(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["play", f"--port={taken.getsockname()[1]}"]) == 1
    assert "Choose another with --port" in capsys.readouterr().err
    assert main(["play", "--port=70000"]) == 1
    assert "--port" in capsys.readouterr().err


def test_the_manual_names_the_usual_port(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "playing.md").read_text(encoding="utf-8")
    assert f"first free one from {PORTS[0]}" in manual
