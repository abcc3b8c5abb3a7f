"""`murmel lessons`: copy the lessons to a folder."""

import argparse
from pathlib import Path

from murmel.course.copies import copy_name, default_folder, write_copies
from murmel.course.source import Source
from murmel.files import as_path
from murmel.text import _, harmless


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        metavar="FOLDER",
        help=_("where the lessons go; the default is {name}", name=default_folder(False)),
    )
    parser.add_argument(
        "--teacher", action="store_true", help=_("the teacher's copy, with solutions and notes")
    )
    add_own(parser)


def add_own(parser: argparse.ArgumentParser) -> None:
    about = _("a lesson of your own, which is run as a program; repeat this for several")
    parser.add_argument("--lesson", action="append", default=[], metavar="FILE", help=about)


def own_lessons(arguments: argparse.Namespace) -> list[Source]:
    from murmel.course.views.lesson import checked

    return [checked(path) for path in dict.fromkeys(arguments.lesson)]


def copy(arguments: argparse.Namespace, own: list[Source]) -> Path:
    given = arguments.folder
    folder = default_folder(arguments.teacher) if given is None else as_path(given)
    written, kept, put_aside = write_copies(folder, arguments.teacher, own)
    print(_("The lessons are in {folder}.", folder=folder.absolute()))
    if kept:
        counts = {"written": len(written), "kept": len(kept)}
        print(_("New notebooks: {written}. Already there, and left alone: {kept}.", **counts))
    for source in own:
        path = folder / copy_name(source, arguments.teacher)
        print(_("The copy of “{title}” is {path}.", title=harmless(source.title), path=path))
    for path in put_aside:
        print(_("Somebody had worked in the old copy. It is now {path}.", path=path))
    return folder


def run(arguments: argparse.Namespace) -> None:
    copy(arguments, own_lessons(arguments))
