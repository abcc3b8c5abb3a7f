"""`murmel site`: build a static site that runs in the browser."""

import argparse

from murmel.commands.lab import EXTENSIONS
from murmel.commands.lessons import add_own, own_lessons
from murmel.files import as_path
from murmel.serve.site import shell
from murmel.serve.site.build import build_site, link
from murmel.text import MurmelError, _, harmless, listing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="FOLDER", help=_("a new or empty folder, or a site that was built before")
    )
    add_own(parser)
    parser.add_argument(
        "--pyodide",
        metavar="PATH",
        help=_("put this Pyodide (a folder or an archive) in the site, so it needs no internet"),
    )
    parser.add_argument(
        "--wheels", metavar="FOLDER", help=_("wheels of the packages which that Pyodide lacks")
    )


def run(arguments: argparse.Namespace) -> None:
    folder = as_path(arguments.folder)
    pyodide = None if arguments.pyodide is None else as_path(arguments.pyodide)
    wheels = None if arguments.wheels is None else as_path(arguments.wheels)
    if wheels and not pyodide:
        raise MurmelError(_("--wheels only works together with --pyodide."))
    own = own_lessons(arguments)
    print(_("Building the site. This can take a minute."), flush=True)
    homework, lacking = build_site(folder, pyodide, wheels, own, EXTENSIONS / "murmel")

    print(_("The site is in {folder}. Put it on a web host with HTTPS.", folder=folder.absolute()))
    if pyodide:
        print(_("It holds its own Python, and asks no other server for anything."))
    else:
        print(
            _(
                "Pupils need the internet: their browsers fetch Python (Pyodide) from its public "
                "CDN. With --pyodide the site holds its own."
            )
        )
    if homework:
        print(_("Give pupils the site's address, or that address with a lesson's ending:"))
        for each in homework:
            print(f"  {harmless(each.source.title)}\n    /{link(each.name)}")
            for address in map(harmless, each.pictures_elsewhere):
                print("    " + _("A picture comes from another server: {link}", link=address))
        print(
            _(
                "To take a lesson off, delete it in {folder}, and build again.",
                folder=folder / "files",
            )
        )
    if lacking and own:
        print(
            _(
                "Your lessons need no {libraries}. The kit's own stop at their first chart.",
                libraries=listing(lacking, "or"),
            )
        )
    elif lacking:
        print(
            _(
                "Warning: this site lacks {libraries}. The stepper works, but charts and "
                "simulations may not, and lessons stop there. Pyodide's full release has them all.",
                libraries=listing(lacking),
            )
        )
    print(_("To try it, run the line below and open {link}", link="http://127.0.0.1:8000"))
    print(f'{shell.python()} -m http.server 8000 --bind 127.0.0.1 --directory "{folder}"')
