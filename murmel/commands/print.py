"""`murmel print`: write the game, or a lesson's worksheet, as a PDF."""

import argparse
import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from murmel.commands.readings import add_edition, add_readings, readings
from murmel.files import as_path, free_path, make_folder, write_bytes
from murmel.game.edition import as_edition
from murmel.printing.paper import PAPERS, unprintable
from murmel.text import MurmelError, _, pick, whole_number

if TYPE_CHECKING:
    from murmel.course.source import Source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--paper", default="a4", metavar="|".join(PAPERS), help=_("the default is A4"))
    add_edition(parser)
    add("--lesson", metavar="N|all|FILE", help=_("print a lesson's worksheet in place of the game"))
    add("--answers", "--teacher", action="store_true", help=_("the worksheet with its answers"))
    add(
        "--versions",
        metavar="K",
        type=int,
        help=_("so many worksheets with fresh numbers, and their keys"),
    )
    add("--seed", metavar="S", type=int, help=_("fixes the versions' numbers; the default is 1"))
    add_output(parser)
    add_readings(parser)


def add_output(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", metavar="PATH", help=_("a file or a folder; the default is this folder"))
    add("--overwrite", action="store_true", help=_("replace a file that has the same name"))


def run(arguments: argparse.Namespace) -> None:
    paper = pick(arguments.paper, PAPERS, "--paper")
    if arguments.seed is not None and arguments.versions is None:
        raise MurmelError(_("--seed is for fresh numbers. Add --versions 30, say."))
    if arguments.lesson is None:
        _print_game(arguments, paper)
    else:
        _print_worksheets(arguments, paper)


def _print_game(arguments: argparse.Namespace, paper: str) -> None:
    from murmel.printing.game import game_pdf
    from murmel.printing.stick_sheets import named_sticks, stick_notes

    if arguments.versions is not None:
        raise MurmelError(_("Only worksheets have versions. Add --lesson 3, say."))
    if arguments.answers:
        raise MurmelError(_("Only worksheets have answers. Add --lesson 3, say, or --lesson all."))
    edition = as_edition(arguments.edition)
    write(
        target(arguments, "murmel-fiff.pdf"), game_pdf(edition, paper=paper, **readings(arguments))
    )
    print(_("Print it on one side only, at actual size, on {paper} paper.", paper=paper.title()))
    for name, stick in named_sticks(edition).items():
        for note in stick_notes(stick):
            print(_("{name}: {value}", name=_("Stick {name}", name=name), value=note))


def lessons_named(wanted: str, takes_all: bool = False) -> "list[Source]":
    """Ours by a number, or a teacher's own by its file."""
    from murmel.course.source import lesson_paths, source_of
    from murmel.course.views.lesson import checked

    if not wanted.isdigit() and ("." in wanted or os.path.isfile(wanted)):
        return [checked(wanted)]
    lessons = {str(lesson): [lesson] for lesson in lesson_paths()}
    lessons |= {"all": list(lesson_paths())} if takes_all else {}
    return list(map(source_of, lessons[pick(wanted.lstrip("0") or "0", lessons, "--lesson")]))


def file_stem(source: "Source") -> str:
    return f"murmel-lesson-{source.id:02}" if source.is_ours else source.path.stem


def _print_worksheets(arguments: argparse.Namespace, paper: str) -> None:
    from murmel.course.worksheets import MOST_VERSIONS, versions_pdf, worksheet_pdf

    if arguments.edition is not None:
        raise MurmelError(_("The worksheets are for the default edition. Leave out --edition."))
    if readings(arguments):
        raise MurmelError(_("The worksheets are for the usual rules. Leave out the readings."))
    sources = lessons_named(arguments.lesson, takes_all=True)
    if not sources[0].is_ours:
        for cell in sources[0].cells:
            if cell.kind != "facts" and (signs := unprintable(cell.text)):
                said = _(
                    "Paper's font lacks {signs}, so a name or a ? is printed.",
                    signs=" ".join(signs[:9]),
                )
                print(_("{place}: {problem}", place=cell.place, problem=said))
    ending = "-answers.pdf" if arguments.answers else ".pdf"
    for source in sources:
        name = file_stem(source)
        if arguments.versions is None:
            path = target(arguments, name + ending, len(sources) > 1)
            write(path, worksheet_pdf(source, answers=arguments.answers, paper=paper))
            continue
        how_many = whole_number(arguments.versions, 1, MOST_VERSIONS, "--versions")
        seed = 1 if arguments.seed is None else arguments.seed
        make = partial(versions_pdf, source, how_many, seed, paper=paper)
        path = target(arguments, f"{name}-versions{ending}", len(sources) > 1)
        write(path, make(answers=arguments.answers))
        if not arguments.answers:  # the keys come too, named after their sheets
            keys = path.with_stem(f"{path.stem}-answers")
            write(keys if arguments.overwrite else free_path(keys), make(answers=True))


def target(arguments: argparse.Namespace, name: str, one_of_many: bool = False) -> Path:
    """A name that we choose steps aside for an old file; one that the user chose is refused."""
    given = "." if arguments.output is None else arguments.output
    # Unlike Path's own tests, these do not raise on a name that is too long.
    path = Path(given) if os.path.isdir(given) else as_path(given)
    is_folder = os.path.isdir(path) or given.endswith(("/", os.sep))
    suffix = Path(name).suffix
    has_suffix = path.suffix.lower() == suffix and not is_folder
    if one_of_many and has_suffix:
        raise MurmelError(_("--lesson all writes a PDF for each lesson. Give --output a folder."))
    if one_of_many or is_folder:
        make_folder(path)
        return path / name if arguments.overwrite else free_path(path / name)
    if not has_suffix:  # also keeps a slip of the hand from replacing an edition or a notebook
        path = path.with_name(path.name + suffix)
    if os.path.exists(path) and not arguments.overwrite:
        raise MurmelError(
            _("{path} is already there. Choose another name, or add --overwrite.", path=path)
        )
    return path


def write(path: Path, content: bytes) -> None:
    write_bytes(path, content)
    print(_("Written: {path}", path=path.absolute()))
