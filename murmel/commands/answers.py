"""`murmel answers`: what a class answered, and its commonest mistakes."""

import argparse
from itertools import zip_longest

from murmel.commands.lessons import add_own, own_lessons
from murmel.course.summary import Pile, ResultTable
from murmel.text import MurmelError, _, harmless, in_columns


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help=_("the files that pupils handed in"))
    add_own(parser)


def run(arguments: argparse.Namespace) -> None:
    pile = Pile(own_lessons(arguments))
    pile.add_folder(arguments.folder)
    for table in pile.tables():
        print(_as_text(table), end="\n\n")
    for note in pile.notes:
        print(harmless(note))
    if not pile.papers:
        raise MurmelError(_("No answers were found. Pupils make their file with “Hand in”."))


def _as_text(table: ResultTable) -> str:
    """A cell of several lines takes as many rows."""
    rows = [
        list(map(harmless, line))
        for row in (table.head, *table.rows)
        for line in zip_longest(*(cell.split("\n") for cell in row), fillvalue="")
    ]
    caption = map(harmless, table.caption.splitlines())
    return "\n".join([*caption, in_columns(rows, gap=2, to_the_left=True)])
