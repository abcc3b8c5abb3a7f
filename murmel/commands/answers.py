"""`murmel answers`: what a class answered, and its commonest mistakes."""

import argparse

from murmel.course.summary import Pile, Table
from murmel.text import MurmelError, _, harmless


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help=_("the files that pupils handed in"))


def run(arguments: argparse.Namespace) -> None:
    pile = Pile()
    pile.add_folder(arguments.folder)
    for table in pile.tables():
        print(_as_text(table), end="\n\n")
    for note in pile.notes:
        print(harmless(note))
    if not pile.papers:
        raise MurmelError(_("No answers were found. Pupils make their file with “Hand in”."))


def _as_text(table: Table) -> str:
    rows = [[harmless(cell) for cell in row] for row in (table.head, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return "\n".join([table.caption, *lines])
