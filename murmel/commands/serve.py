"""`murmel serve`: one computer serves the kit to a whole class."""

import argparse
import io
import re
import sys
import threading
import webbrowser
from contextlib import closing

import segno

from murmel.chance.limits import MOST_GAMES, most_games
from murmel.files import as_path
from murmel.serve.room import network
from murmel.serve.room.class_file import ClassFile
from murmel.serve.room.seats import MOST_HEAVY_PAGES, MOST_PAGES
from murmel.text import MurmelError, _, whole_number

FOLDER = "murmel-class"
GAMES = 20_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    folder = _("where the class's throws and answers are kept; the default is {name}", name=FOLDER)
    add("folder", nargs="?", default=FOLDER, metavar="FOLDER", help=folder)
    add("--lan", action="store_true", help=_("open the class to the room's network, unencrypted"))
    add("--address", help=_("with --lan: this computer's address or name, for the pupils' link"))
    add("--port", type=int, help=_("the port; the default is the first free one from 8866"))
    add("--no-browser", action="store_true", help=_("do not open the teacher's page"))
    add("--new-links", action="store_true", help=_("replace the join code and the teacher's key"))
    for option, default, about in (
        ("--pages", MOST_PAGES, _("the most pages that pupils can have open")),
        ("--heavy-pages", MOST_HEAVY_PAGES, _("how many of them may be heavy ones")),
        ("--games", min(GAMES, most_games()), _("the most games in one simulation")),
    ):
        add(option, type=int, default=default, metavar="N", help=f"{about} ({default})")


def run(arguments: argparse.Namespace) -> None:
    from murmel.serve.room.server import Caps, serve

    caps = Caps(
        whole_number(arguments.pages, 1, 120, "--pages"),
        whole_number(arguments.heavy_pages, 1, 120, "--heavy-pages"),
        whole_number(arguments.games, min(1_000, most_games()), MOST_GAMES, "--games"),
    )
    port = None if arguments.port is None else whole_number(arguments.port, 0, 65_535, "--port")
    host, *others = _hosts(arguments)
    sockets = network.listen(network.EVERYWHERE if arguments.lan else network.LOOPBACK, port)
    port = sockets[0].getsockname()[1]
    with closing(sockets[0]), closing(ClassFile(as_path(arguments.folder))) as file:
        if arguments.new_links:
            file.renew_keys()
        code, key = file.keys()
        link = f"http://{host}:{port}/?token={code}"
        teachers = f"http://{network.LOOPBACK}:{port}/teacher?key={key}"

        def ready() -> None:
            print(_("Pupils' link: {link}", link=link), flush=True)
            print(_qr_code(link))
            print(_("Join code: {code}", code=code))
            print(*_reach(arguments.lan, host, others), sep="\n")
            print(_("Throws and answers are kept in {path}.", path=file.path))
            print(_("Teacher's link (keep it to yourself): {link}", link=teachers))
            print(_("Press Ctrl-C to stop."), flush=True)
            if not arguments.no_browser:
                threading.Thread(target=webbrowser.open, args=[teachers], daemon=True).start()

        serve(file, sockets, link, caps, ready)
    print(_("The class has stopped. Its throws and answers are kept."))


def _hosts(arguments: argparse.Namespace) -> list[str]:
    """The address for the pupils' link, and then others that might be the right one."""
    if arguments.address is None:
        return (network.room_addresses() if arguments.lan else []) or [network.LOOPBACK]
    if not arguments.lan or not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.-]{0,99}", arguments.address):
        raise MurmelError(
            _("--address goes with --lan, and takes an address or name such as 192.168.1.20.")
        )
    return [arguments.address]


def _reach(is_lan: bool, host: str, others: list[str]) -> list[str]:
    if not is_lan:
        return [_("Only this computer can open the link. For the whole room, start with --lan.")]
    lines = [_("The class is open to this network. The traffic is not encrypted.")]
    if host == network.LOOPBACK:
        lines.append(_("This computer seems to be on no network. Connect it, and start again."))
    if others:
        choices = ", ".join(others)
        lines.append(_("If pupils cannot connect, try --address with: {others}", others=choices))
    return lines


def _qr_code(link: str) -> str:
    can_draw = (sys.stdout.encoding or "").lower().startswith("utf")
    drawn = io.StringIO()
    segno.make_qr(link).terminal(drawn, compact=can_draw, border=2)
    # The code is drawn for white on black, whatever the terminal's own colours are.
    is_coloured = can_draw and sys.stdout.isatty() and sys.platform != "win32"
    look = "\x1b[97;40m{}\x1b[0m" if is_coloured else "{}"
    return "\n".join(map(look.format, drawn.getvalue().splitlines()))
