"""`murmel play`: the game in a browser at home, with no notebook and no class."""

import argparse
import secrets
from contextlib import closing
from urllib.parse import urlsplit

from murmel.chance import compiled
from murmel.commands.readings import add_edition
from murmel.commands.serving import Serving, add_serving, qr_code
from murmel.game.edition import as_edition
from murmel.serve.room import family
from murmel.text import MurmelError, _

# A browser keeps a game for one port, so a class that is being served must not push it to another.
PORTS = range(8846, 8866)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_serving(parser, _("let a tablet or phone on the same Wi-Fi play too, unencrypted"), PORTS)
    new_links = _("with --lan: replace the code, so that the old link opens nothing")
    parser.add_argument("--new-links", action="store_true", help=new_links)
    add_edition(parser)


def run(arguments: argparse.Namespace) -> None:
    from murmel.serve.room.door import Keys
    from murmel.serve.room.menu import home_views
    from murmel.serve.room.room import Home
    from murmel.serve.room.scripts import page_config
    from murmel.serve.room.server import serve

    serving, edition = Serving(arguments, PORTS), as_edition(arguments.edition)
    if arguments.new_links and not serving.is_lan:
        raise MurmelError(_("--new-links goes with --lan. Without it, each start has a new link."))
    # If Voilà or numba is missing, these say so here, and not on the child's screen.
    page_config()
    compiled.attempt(lambda: None)
    with closing(serving.listen()) as listener:
        if serving.is_lan:
            code, key, lines = _for_the_family(serving, arguments.new_links)
        else:
            code, key, lines = secrets.token_hex(8), secrets.token_hex(16), []
        link = serving.own_link(f"/?token={code}")

        def ready() -> None:
            print(_("Play here: {link}", link=link), *lines, sep="\n")
            alone = _("Only this computer can open the link. For a tablet, start with --lan.")
            print(*([] if serving.is_lan else [alone]), _("Press Ctrl-C to stop."), flush=True)
            serving.open_browser(link)

        # The cookie of new keys has the old one's name, or cookies would pile up.
        keys = Keys(code, key, f"play-{listener.getsockname()[1]}")
        serve(Home(home_views(edition), takes_code=serving.is_lan), keys, listener, ready)
    print(_("Stopped. Your browser keeps the game for next time."))


def _for_the_family(serving: Serving, is_renewed: bool) -> tuple[str, str, list[str]]:
    """The same code and key as last time, and what to tell the parent."""
    last = family.fresh() if is_renewed else family.kept()
    link = serving.link(last.code)
    lines = [
        _("On a tablet or phone on the same Wi-Fi, scan this, or open {link}", link=link),
        qr_code(link),
        _(
            "Or type {address} in its browser, and then the code {code}",
            address=urlsplit(link).netloc,
            code=last.code,
        ),
        *serving.reach(),
    ]
    if last.link not in ("", link):
        moved = _(
            "Last time the address was {address}. A tablet's bookmark and its unfinished game "
            "belong to that one, so scan the code again.",
            address=urlsplit(last.link).netloc,
        )
        lines.append(moved)
    try:
        family.keep(last._replace(link=link))
    except MurmelError as error:
        if is_renewed:  # or the old code would be back at the next start
            raise
        lines.append(_("The link may be another next time. {reason}", reason=error))
    else:
        lines.append(_("Bookmark the page: the code stays the same, until --new-links."))
    return last.code, last.key, lines
