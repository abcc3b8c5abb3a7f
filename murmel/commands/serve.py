"""`murmel serve`: one computer serves the kit to a whole class."""

import argparse
import io
import os
import re
import sys
import threading
import webbrowser
from contextlib import closing

import segno

from murmel.chance.limits import CAP, MOST_GAMES, default_games, most_games
from murmel.commands.classes import choose_class, speak_as
from murmel.commands.lessons import add_own, own_lessons
from murmel.course.copies import refuse_twins
from murmel.files import as_path, locked, make_folder
from murmel.serve.room import network
from murmel.serve.room.class_file import NAME, ClassFile
from murmel.serve.room.door import Keys
from murmel.serve.room.seats import MOST_PAGES, USUAL_PAGES
from murmel.text import MurmelError, _, language, whole_number

GAMES, FEWEST_GAMES = 20_000, 1_000  # without numba, the whole class waits for one slow engine


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    folder = _("where the class's throws and answers are kept; without it, you are asked")
    add("folder", nargs="?", metavar="FOLDER", help=folder)
    add("--lan", action="store_true", help=_("open the class to the room's network, unencrypted"))
    add("--address", help=_("with --lan: this computer's address or name, for the pupils' link"))
    add("--port", type=int, help=_("the port; the default is the first free one from 8866"))
    add("--no-browser", action="store_true", help=_("do not open the teacher's page"))
    add("--new-links", action="store_true", help=_("replace the join code and the teacher's key"))
    pages = _("the most pages that pupils can have open") + f" ({USUAL_PAGES})"
    add("--pages", type=int, default=USUAL_PAGES, metavar="N", help=pages)
    games = _("the most games in one simulation") + f" ({default_games(GAMES, None, FEWEST_GAMES)})"
    add("--games", type=int, metavar="N", help=games)
    add_own(parser)


def run(arguments: argparse.Namespace) -> None:
    from murmel.course.views.lesson import refuse_code
    from murmel.serve.room.menu import pupils_views
    from murmel.serve.room.room import Room
    from murmel.serve.room.server import serve, warm_up

    pages = whole_number(arguments.pages, 1, MOST_PAGES, "--pages")
    if arguments.games is not None:
        whole_number(arguments.games, min(FEWEST_GAMES, most_games()), MOST_GAMES, "--games")
    port = None if arguments.port is None else whole_number(arguments.port, 0, 65_535, "--port")
    host, *others = _hosts(arguments)
    folder = choose_class() if arguments.folder is None else as_path(arguments.folder)
    speak_as(folder)
    refuse_twins(own := own_lessons(arguments))
    for source in own:
        refuse_code(source)
    make_folder(folder)
    twice = _(
        "The class in {folder} is being served already. Use its window, or stop it there with "
        "Ctrl-C first.",
        folder=folder.absolute(),
    )
    address = network.EVERYWHERE if arguments.lan else network.LOOPBACK
    with (
        locked(folder / NAME, twice),
        closing(network.listen(address, port)) as listener,
        closing(ClassFile(folder, arguments.new_links)) as file,
    ):
        port = listener.getsockname()[1]
        code, key = file.keys()
        file.keep("language", language())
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

        print(_("Getting the class ready…"), flush=True)
        os.environ[CAP] = str(arguments.games or default_games(GAMES, "classic", FEWEST_GAMES))
        room = Room(file, pupils_views(own), link, pages)
        warm_up(room)
        serve(room, Keys(code, key), listener, ready)
    if file.trouble:
        print(_("The class has stopped. Its last throws and answers could not be saved."))
    else:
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
