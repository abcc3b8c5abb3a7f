"""`murmel moodle`: write a lesson's questions as Moodle XML."""

import argparse

from murmel.commands.print import add_output, file_stem, lessons_named, target, write
from murmel.course.moodle import MoodleExport
from murmel.course.worksheets import MOST_VERSIONS
from murmel.text import _, harmless, whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--lesson",
        required=True,
        metavar="N|FILE",
        help=_("one of our lessons, or your own, which is run as a program"),
    )
    add("--versions", metavar="K", type=int, help=_("so many of each question, with fresh numbers"))
    add_output(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.versions is not None:
        whole_number(arguments.versions, 1, MOST_VERSIONS, "--versions")
    (source,) = lessons_named(arguments.lesson)
    path = target(arguments, f"{file_stem(source)}-moodle.xml")
    export = MoodleExport(source, arguments.versions)
    write(path, export.xml)
    print(_("Import it into a question bank, in the format “Moodle XML”."))
    for note in export.notes:
        print("-", harmless(note).strip())
