"""`murmel play`: the game in this computer's browser, with no notebook and no class."""

import argparse
import secrets
import threading
import webbrowser
from contextlib import closing

from murmel.chance import compiled
from murmel.serve.room import network
from murmel.text import _, whole_number

# A browser keeps a game for one port, so a class that is being served must not push it to another.
PORTS = range(8846, 8866)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    port = _("the port; the default is the first free one from {port}", port=PORTS[0])
    parser.add_argument("--port", type=int, help=port)
    parser.add_argument("--no-browser", action="store_true", help=_("only print the link"))


def run(arguments: argparse.Namespace) -> None:
    from murmel.serve.room.door import Keys
    from murmel.serve.room.menu import home_views
    from murmel.serve.room.room import Home
    from murmel.serve.room.scripts import page_config
    from murmel.serve.room.server import serve

    port = None if arguments.port is None else whole_number(arguments.port, 0, 65_535, "--port")
    # If Voilà or numba is missing, these say so here, and not on the child's screen.
    page_config()
    compiled.attempt(lambda: None)
    with closing(network.listen(network.LOOPBACK, port, PORTS)) as listener:
        port, code = listener.getsockname()[1], secrets.token_hex(8)
        link = f"http://{network.LOOPBACK}:{port}/?token={code}"

        def ready() -> None:
            print(_("Play here: {link}", link=link))
            print(_("Only this computer can open the link. Press Ctrl-C to stop."), flush=True)
            if not arguments.no_browser:
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

        # Each start has new keys. Their cookie has the old one's name, or cookies would pile up.
        keys = Keys(code, secrets.token_hex(16), f"play-{port}")
        serve(Home(home_views()), keys, listener, ready)
    print(_("Stopped. Your browser keeps the game for next time."))
