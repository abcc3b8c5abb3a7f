"""`murmel play` from start to stop, and its door."""

import re
import signal
import socket
import sys
from urllib.parse import urlsplit

import psutil
import pytest
import websocket

import murmel
from murmel.cli import main
from murmel.commands.play import PORTS
from murmel.serve.room import family, network, server
from tests.serve.room.serving import PRETEND_ROOM, Browser, played, until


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


def on_the_wifi(folder, *flags, port=None):
    """With --lan, but still on loopback, and with its keys in the test's folder."""
    keys = "import pathlib, murmel.serve.room.family as family\n"
    keys += "family._path = lambda: pathlib.Path('kept', 'keys.json')"
    return played(folder, "--lan", *flags, port=port, start=("-c", keys + PRETEND_ROOM))


def test_a_tablet_needs_the_code_once_and_its_bookmark_works_the_next_day(tmp_path):
    with on_the_wifi(tmp_path / "home") as home:
        until(lambda: b"Ctrl-C" in home.log.read_bytes())
        said, code = home.log.read_text(encoding="utf-8"), home.link.partition("=")[2]
        assert "listens on 0.0.0.0" in said and "not encrypted" in said and "█" in said
        assert re.findall(r"http://\S+", said) == [
            f"http://{host}:{home.port}/?token={code}" for host in ("127.0.0.1", "192.0.2.7")
        ]
        assert not re.search("class|pupil|teacher", said, re.IGNORECASE)

        tablet = Browser(home.port)
        for path in ("/", "/?token=wrong", "/teacher", "/voila/static/voila.js"):
            refused = tablet.get(path)
            words = refused.text.rpartition("</script>")[2]
            assert refused.status == 403 and 'name="token"' in words and code not in refused.text
            assert not re.search("class(?!=)|pupil|teacher", words, re.IGNORECASE)
        page = tablet.open(f"/?token={code[:4].upper()}+{code[4:]}")  # as it may be typed
        laptop = entered(home)
        assert page.news()["connections"] == laptop.news()["connections"] == 1
        assert tablet.get(f"/api/kernels/{laptop.seat}").status == 404
        until(lambda: Browser(home.port).get("/?token=wrong").status == 429, patience=20)

    with on_the_wifi(tmp_path / "home", port=home.port) as again:
        assert again.link == home.link and "Who plays?" in tablet.open("/").text()

    with on_the_wifi(tmp_path / "home", "--new-links", port=home.port):
        assert tablet.get("/").status == tablet.get(f"/?token={code}").status == 403


@pytest.fixture
def start(tmp_path, monkeypatch, capsys):
    """Gives what --lan prints, and its code. Nothing is served."""
    bind = network.bind_sockets
    monkeypatch.setattr(network, "bind_sockets", lambda *_where, **_how: bind(0, "127.0.0.1"))
    monkeypatch.setattr(family, "_path", lambda: tmp_path / "kept" / "keys.json")
    monkeypatch.setattr(server, "serve", lambda *given: given[-1]())

    def run(address="sofa.local"):
        assert main(["play", "--lan", "--no-browser", f"--address={address}"]) == 0
        said = capsys.readouterr().out
        return said, re.search(r"token=(\w+)", said)[1]

    return run


def test_the_parent_is_told_when_the_address_has_changed(start, tmp_path):
    (first, code), (second, same) = start("192.0.2.7"), start("192.0.2.9")
    assert "Last time" not in first and "Last time the address was 192.0.2.7:" in second
    assert code == same
    assert sys.platform == "win32" or (tmp_path / "kept").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("damaged", ["", "[]", '{"code": "", "key": ""}', '{"code": 1, "key": 2}'])
def test_damaged_keys_are_replaced_and_never_leave_the_door_open(start, tmp_path, damaged):
    start()
    (tmp_path / "kept" / "keys.json").write_text(damaged, encoding="utf-8")
    assert len(code := start()[1]) == 8 and start()[1] == code


def test_the_family_can_play_even_if_the_keys_cannot_be_kept(start, tmp_path):
    (tmp_path / "kept").touch()
    assert "The link may be another next time." in start()[0]
    assert main(["play", "--lan", "--no-browser", "--new-links"]) == 1


def test_it_plays_the_edition_and_refuses_a_bad_one_before_it_starts(start, tmp_path, capsys):
    path = tmp_path / "owls.toml"
    path.write_text("format = 1\nlap = ", encoding="utf-8")
    assert main(["play", "--lan", "--no-browser", f"--edition={path}"]) == 1
    assert "owls.toml: Line 2" in capsys.readouterr().err and not (tmp_path / "kept").exists()
    murmel.save_edition(murmel.Edition("Owls", lap=32), path)
    with played(tmp_path / "home", f"--edition={path}") as home:
        assert "Edition: Owls." in entered(home).text()


def test_a_port_that_cannot_be_used_is_explained(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["play", f"--port={taken.getsockname()[1]}"]) == 1
    assert "Choose another with --port" in capsys.readouterr().err
    assert main(["play", "--port=70000"]) == 1
    assert "--port" in capsys.readouterr().err


@pytest.mark.parametrize("flag", ["--address=192.0.2.7", "--new-links"])
def test_what_only_works_with_lan_says_so(flag, capsys):
    assert main(["play", flag]) == 1 and "goes with --lan" in capsys.readouterr().err


def test_the_manual_names_the_usual_port(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "playing.md").read_text(encoding="utf-8")
    assert f"first free one from {PORTS[0]}" in manual
