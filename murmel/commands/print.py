"""`murmel print`: write the game, or a lesson's worksheet, as a PDF."""

import argparse
import os
from functools import partial
from pathlib import Path

from murmel.files import as_path, free_path, make_folder, write_bytes
from murmel.game.edition import as_edition
from murmel.printing.paper import PAPERS, unprintable
from murmel.text import MurmelError, _, pick, whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", metavar="PATH", help=_("a file or a folder; the default is this folder"))
    add("--paper", default="a4", metavar="|".join(PAPERS), help=_("the default is A4"))
    add("--edition", metavar="FILE", help=_("print the board and sticks of this edition file"))
    add("--lesson", metavar="N|all|FILE", help=_("print a lesson's worksheet in place of the game"))
    add("--answers", "--teacher", action="store_true", help=_("the worksheet with its answers"))
    add(
        "--versions",
        metavar="K",
        type=int,
        help=_("so many worksheets with fresh numbers, and their keys"),
    )
    add("--seed", metavar="S", type=int, help=_("fixes the versions' numbers; the default is 1"))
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
    _write(_target(arguments, "murmel-fiff.pdf"), game_pdf(edition, paper=paper))
    print(_("Print it on one side only, at actual size, on {paper} paper.", paper=paper.title()))
    for name, stick in named_sticks(edition).items():
        for note in stick_notes(stick):
            print(_("{name}: {value}", name=_("Stick {name}", name=name), value=note))


def _print_worksheets(arguments: argparse.Namespace, paper: str) -> None:
    from murmel.course.source import lesson_paths, source_of
    from murmel.course.views.lesson import checked
    from murmel.course.worksheets import MOST_VERSIONS, versions_pdf, worksheet_pdf

    if arguments.edition is not None:
        raise MurmelError(_("The worksheets are for the default edition. Leave out --edition."))
    wanted, lessons = arguments.lesson, {str(lesson): [lesson] for lesson in lesson_paths()}
    if wanted.isdigit() or not ("." in wanted or os.path.isfile(wanted)):
        lessons["all"] = list(lesson_paths())
        sources = list(
            map(source_of, lessons[pick(wanted.lstrip("0") or "0", lessons, "--lesson")])
        )
    else:
        sources = [checked(wanted)]
        for cell in sources[0].cells:
            if cell.kind != "facts" and (signs := unprintable(cell.text)):
                said = _(
                    "Paper's font lacks {signs}, so a name or a ? is printed.",
                    signs=" ".join(signs[:9]),
                )
                print(_("{place}: {problem}", place=cell.place, problem=said))
    ending = "-answers.pdf" if arguments.answers else ".pdf"
    for source in sources:
        name = f"murmel-lesson-{source.id:02}" if source.is_ours else source.path.stem
        if arguments.versions is None:
            path = _target(arguments, name + ending, len(sources) > 1)
            _write(path, worksheet_pdf(source, answers=arguments.answers, paper=paper))
            continue
        how_many = whole_number(arguments.versions, 1, MOST_VERSIONS, "--versions")
        seed = 1 if arguments.seed is None else arguments.seed
        make = partial(versions_pdf, source, how_many, seed, paper=paper)
        path = _target(arguments, f"{name}-versions{ending}", len(sources) > 1)
        _write(path, make(answers=arguments.answers))
        if not arguments.answers:  # the keys come too, named after their sheets
            keys = path.with_stem(f"{path.stem}-answers")
            _write(keys if arguments.overwrite else free_path(keys), make(answers=True))


def _target(arguments: argparse.Namespace, name: str, one_of_many: bool = False) -> Path:
    """A name that we choose steps aside for an old file; one that the user chose is refused."""
    given = "." if arguments.output is None else arguments.output
    # Unlike Path's own tests, these do not raise on a name that is too long.
    path = Path(given) if os.path.isdir(given) else as_path(given)
    is_folder = os.path.isdir(path) or given.endswith(("/", os.sep))
    is_pdf = path.suffix.lower() == ".pdf" and not is_folder
    if one_of_many and is_pdf:
        raise MurmelError(_("--lesson all writes a PDF for each lesson. Give --output a folder."))
    if one_of_many or is_folder:
        make_folder(path)
        return path / name if arguments.overwrite else free_path(path / name)
    if not is_pdf:  # also keeps a slip of the hand from replacing an edition or a notebook
        path = path.with_name(f"{path.name}.pdf")
    if os.path.exists(path) and not arguments.overwrite:
        raise MurmelError(
            _("{path} is already there. Choose another name, or add --overwrite.", path=path)
        )
    return path


def _write(path: Path, pdf: bytes) -> None:
    write_bytes(path, pdf)
    print(_("Written: {path}", path=path.absolute()))
