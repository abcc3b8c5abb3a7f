"""`murmel answers`: what a class answered, its commonest mistakes, and its points."""

import argparse
import os
from contextlib import closing
from itertools import zip_longest

from murmel.commands.lessons import add_own, own_lessons
from murmel.course.gradebook import gradebook
from murmel.course.pile import Pile
from murmel.course.summary import ResultTable, tables
from murmel.files import as_path, csv_path, write_bytes
from murmel.serve.room.class_file import NAME, ClassFile
from murmel.serve.room.pooling import add_class
from murmel.text import MurmelError, _, harmless, in_columns


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = _("the files that pupils handed in, or a served class's folder")
    parser.add_argument("folder", metavar="FOLDER", help=about)
    parser.add_argument("--csv", metavar="FILE", help=_("also write the points as a spreadsheet"))
    parser.add_argument("--overwrite", action="store_true", help=_("replace the file if it exists"))
    add_own(parser)


def run(arguments: argparse.Namespace) -> None:
    folder, pile = as_path(arguments.folder), Pile(own_lessons(arguments))
    path = None if arguments.csv is None else csv_path(arguments.csv, arguments.overwrite)
    pile.add_folder(folder)
    if os.path.lexists(folder / NAME):
        with closing(ClassFile(folder, read_only=True)) as file:
            add_class(pile, file)
        if not pile.papers and not pile.notes:  # a served class hands in no files
            raise MurmelError(_("No group of this class has answered a lesson's question yet."))
    for inside in sorted(folder.glob(f"*/{NAME}")):
        pile.notes.append(_("{path} is a class of its own. Name it to see it.", path=inside.parent))
    for table in tables(pile):
        if table.rows:
            print(_as_text(table), end="\n\n")
    for note in dict.fromkeys(pile.notes):
        print(harmless(note))
    pile.refuse_if_empty()
    if path:
        write_bytes(path, gradebook(pile))
        print(_("The points are in {path}.", path=path.absolute()))


def _as_text(table: ResultTable) -> str:
    """A cell of several lines takes as many rows."""
    rows = [
        list(map(harmless, line))
        for row in (table.head, *table.rows)
        for line in zip_longest(*(cell.split("\n") for cell in row), fillvalue="")
    ]
    caption = map(harmless, table.caption.splitlines())
    return "\n".join([*caption, in_columns(rows, gap=2, to_the_left=True)])
