"""`murmel lessons`: copy the lessons to a folder."""

import argparse
from pathlib import Path

from murmel.course.copies import default_folder, write_copies
from murmel.course.source import text_language
from murmel.files import as_path
from murmel.text import _, language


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


def copy(arguments: argparse.Namespace) -> Path:
    given = arguments.folder
    folder = default_folder(arguments.teacher) if given is None else as_path(given)
    written, kept = write_copies(folder, arguments.teacher)
    print(_("The lessons are in {folder}.", folder=folder.absolute()))
    if kept:
        counts = {"written": len(written), "kept": len(kept)}
        print(_("New notebooks: {written}. Already there, and left alone: {kept}.", **counts))
    if text_language() != language():
        print(_("The lessons' text is in English; the widgets speak your language."))
    return folder


def run(arguments: argparse.Namespace) -> None:
    copy(arguments)
