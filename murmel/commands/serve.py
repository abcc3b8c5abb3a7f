"""`murmel serve`: one computer serves the kit to a whole class."""

import argparse
import os
from contextlib import closing

from murmel.chance.limits import CAP, MOST_GAMES, default_games, most_games
from murmel.commands.classes import choose_class, speak_as
from murmel.commands.lessons import add_own, own_lessons
from murmel.commands.readings import add_edition
from murmel.commands.serving import Serving, add_serving, qr_code
from murmel.course.copies import refuse_twins
from murmel.files import as_path, locked, make_folder
from murmel.game.edition import DEFAULT_EDITION, load_edition
from murmel.serve.room.class_file import NAME, ClassFile
from murmel.serve.room.door import Keys
from murmel.serve.room.network import USUAL_PORTS
from murmel.serve.room.seats import MOST_PAGES, USUAL_PAGES
from murmel.text import _, harmless, language, whole_number

GAMES, FEWEST_GAMES = 20_000, 1_000  # without numba, the whole class waits for one slow engine


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    folder = _("where the class's throws and answers are kept; without it, you are asked")
    add("folder", nargs="?", metavar="FOLDER", help=folder)
    add_serving(parser, _("open the class to the room's network, unencrypted"), USUAL_PORTS)
    add("--new-links", action="store_true", help=_("replace the join code and the teacher's key"))
    pages = _("the most pages that pupils can have open") + f" ({USUAL_PAGES})"
    add("--pages", type=int, default=USUAL_PAGES, metavar="N", help=pages)
    games = _("the most games in one simulation") + f" ({default_games(GAMES, None, FEWEST_GAMES)})"
    add("--games", type=int, metavar="N", help=games)
    add_own(parser)
    add_edition(edition := parser.add_mutually_exclusive_group())
    usual = _("go back to the usual board and sticks")
    edition.add_argument("--no-edition", action="store_true", help=usual)


def run(arguments: argparse.Namespace) -> None:
    from murmel.course.views.lesson import refuse_code
    from murmel.serve.room.menu import pupils_views
    from murmel.serve.room.room import Room
    from murmel.serve.room.server import serve, warm_up

    pages = whole_number(arguments.pages, 1, MOST_PAGES, "--pages")
    if arguments.games is not None:
        whole_number(arguments.games, min(FEWEST_GAMES, most_games()), MOST_GAMES, "--games")
    serving = Serving(arguments, USUAL_PORTS)
    edition = DEFAULT_EDITION if arguments.no_edition else None  # None: the class keeps its own
    if arguments.edition is not None:
        edition = load_edition(arguments.edition)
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
    with (
        locked(folder / NAME, twice),
        closing(serving.listen()) as listener,
        closing(ClassFile(folder, arguments.new_links, edition=edition)) as file,
    ):
        code, key = file.keys()
        file.keep("language", language())
        link, teachers = serving.link(code), serving.own_link(f"/teacher?key={key}")

        def ready() -> None:
            print(_("Pupils' link: {link}", link=link), flush=True)
            print(qr_code(link))
            print(_("Join code: {code}", code=code))
            alone = _("Only this computer can open the link. For the whole room, start with --lan.")
            print(*(serving.reach() if serving.is_lan else [alone]), sep="\n")
            if room.edition != DEFAULT_EDITION:
                print(
                    _(
                        "Edition: {name}, until --edition gives another, or --no-edition. The "
                        "lessons keep the usual board and sticks.",
                        name=harmless(room.edition.name) or _("your own"),
                    )
                )
            print(_("Throws and answers are kept in {path}.", path=file.path))
            print(_("Teacher's link (keep it to yourself): {link}", link=teachers))
            print(_("Press Ctrl-C to stop."), flush=True)
            serving.open_browser(teachers)

        print(_("Getting the class ready…"), flush=True)
        os.environ[CAP] = str(arguments.games or default_games(GAMES, "classic", FEWEST_GAMES))
        room = Room(file, pupils_views(own, file.round().edition), link, pages)
        warm_up(room)
        serve(room, Keys(code, key), listener, ready)
    if file.trouble:
        print(_("The class has stopped. Its last throws and answers could not be saved."))
    else:
        print(_("The class has stopped. Its throws and answers are kept."))
