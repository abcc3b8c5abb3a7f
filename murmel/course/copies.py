"""The pupil's and the teacher's copies of the lessons, and the folder that holds them."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from murmel.course.source import (
    NOTEBOOKS,
    Cell,
    Source,
    lesson_paths,
    source_of,
    speaking,
    text_language,
)
from murmel.draw.words import edition_note
from murmel.files import PathLike, as_path, write_bytes
from murmel.game.edition import DEFAULT_EDITION
from murmel.text import LANGUAGES, MurmelError, _, language

START, PLAY, EXPLORE, TOUR = "00-start.ipynb", "play.ipynb", "explore", "1-a-tour.ipynb"


def default_folder(teacher: bool) -> Path:
    spoken = "" if language() == "en" else f"-{language()}"
    return Path(f"murmel-lessons{spoken}{'-teacher' if teacher else ''}")


def heading(source: Source) -> str:
    return _("Lesson {n}: {title}", n=source.number, title=source.title)


def copy_cells(source: Source, teacher: bool = False) -> list[Cell]:
    """What a copy shows of its source, in order."""
    hidden = {"check", "paper"} | (set() if teacher else {"teacher", "key"})
    with speaking(source.language):
        return [_dressed(source, cell) for cell in source.cells if not cell.tags & hidden]


def _dressed(source: Source, cell: Cell) -> Cell:
    text = cell.text
    if cell is source.cells[0]:
        story = text.partition("\n")[2]
        text = f"# {heading(source)}\n{story}\n\n*{edition_note(DEFAULT_EDITION)}*"
    elif "ask" in cell.tags:
        wording = source.wordings[cell.question]
        text = f"**{wording.label}.** {wording.ask}"
    elif "key" in cell.tags:
        text = _aside(source.key(cell.question))
    elif "teacher" in cell.tags and not cell.is_code:
        text = _aside(_("**For the teacher**") + f"\n\n{text}")
    return replace(cell, text=text)


def _aside(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.splitlines())


def _how_to_start() -> str:
    return _(
        "**To start,** open the menu **Run** and choose **Run All Cells**. Then come back to "
        "the top and work your way down. Do the same if you see an error, or if the buttons "
        "stop working: your answers are kept."
    )


def lesson_copy(lesson: int, teacher: bool) -> dict[str, Any]:
    """A notebook. Its set-up cell names the language, so that it holds in any Jupyter."""
    source = source_of(lesson)
    arguments = f'{lesson}, lang="{language()}"'
    cells = []
    for cell in copy_cells(source, teacher):
        if cell.id == "set-up":
            with speaking(source.language):
                cells.append(Cell("how-to-start", False, frozenset(), _how_to_start()))
            cell = replace(
                cell, text=cell.text.replace(f"lesson({lesson})", f"lesson({arguments})")
            )
        cells.append(cell)
    return _notebook(cells, teacher)


def start_page(teacher: bool) -> dict[str, Any]:
    with speaking(text_language()):
        text = "\n".join(_start_lines(teacher))
    return _notebook([Cell("start", False, frozenset(), text)], teacher)


def _start_lines(teacher: bool) -> Iterator[str]:
    yield "# " + _("Murmel Fiff: a course in probability") + "\n"
    play, learn, explore = _("Play the game"), _("Learn"), _("Explore")
    firsts = {play: PLAY, learn: lesson_paths()[1].name, explore: f"{EXPLORE}/{TOUR}"}
    yield " · ".join(f"**[{way}]({first})**" for way, first in firsts.items()) + "\n"
    yield f"## {play}\n"
    yield f"[{_play_title()}]({PLAY})\n"
    yield f"## {learn}\n"
    yield _("One game, many questions. Click a question to open its lesson.") + "\n"
    yield "| " + " | ".join([_("Lesson"), _("The question"), _("Age"), _("Time needed")]) + " |"
    yield "|--:|:--|--:|--:|"
    for source in map(source_of, lesson_paths()):
        link, plan = f"[{source.title}]({source.name}.ipynb)", source.plan
        yield f"| {source.number} | {link} | {plan.age}+ | {plan.minutes} min |"
    yield "\n" + _("In a lesson, open the menu **Run** and choose **Run All Cells**.") + "\n"
    if teacher:
        yield _(
            "**This is the teacher's copy: it shows the solutions.** To project a lesson, open "
            "the pupil's copy with `murmel lab`. `murmel print --lesson 1` makes a worksheet."
        )
        yield ""
    yield f"## {explore}\n"
    yield _("Ask your own questions, in a line or two of Python. These notebooks are in English.")
    yield ""
    for path in explorations():
        title = "".join(json.loads(path.read_bytes())["cells"][0]["source"]).splitlines()[0]
        yield f"- [{title.removeprefix('# ')}]({EXPLORE}/{path.name})"
    yield ""
    yield f"*{edition_note(DEFAULT_EDITION)}*"


def explorations() -> list[Path]:
    return sorted((NOTEBOOKS / EXPLORE).glob("*.ipynb"))


def _play_title() -> str:
    return _("Play a game: you are Red, against the computer")


def play_page(teacher: bool) -> dict[str, Any]:
    with speaking(text_language()):
        how = _("**To start,** open the menu **Run** and choose **Run All Cells**.")
        text = f"# {_play_title()}\n\n{how}"
    code = f'import murmel\n\nmurmel.set_language("{language()}")\nmurmel.Stepper()'
    cells = [Cell("title", False, frozenset(), text), Cell("game", True, frozenset({"edit"}), code)]
    return _notebook(cells, teacher)


def _notebook(cells: list[Cell], teacher: bool) -> dict[str, Any]:
    def stored(cell: Cell) -> dict[str, Any]:
        locks = {"deletable": False, "editable": "edit" in cell.tags}
        kind: dict[str, Any] = {"cell_type": "markdown"}
        if cell.is_code:
            kind = {"cell_type": "code", "execution_count": None, "outputs": []}
        return kind | {"id": cell.id, "metadata": locks, "source": cell.text}

    metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "murmel": {"format": 1, "language": language(), "teacher": teacher},
    }
    cells_ = [stored(cell) for cell in cells]
    return {"cells": cells_, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def write_copies(given: PathLike, teacher: bool) -> tuple[list[Path], list[Path]]:
    """Fill the folder, never over anybody's work. Gives the notebooks written, and those kept."""
    folder = as_path(given)
    try:
        _refuse_to_mix(folder, teacher)
        for inside in ("pictures", EXPLORE):
            (folder / inside).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise MurmelError(
            _(
                "The folder {path} cannot be made ({reason}). Choose another one.",
                path=folder,
                reason=error.strerror,
            )
        ) from None
    pages: dict[str, Callable[[], Any]] = {
        START: partial(start_page, teacher),
        PLAY: partial(play_page, teacher),
    }
    for lesson, source in lesson_paths().items():
        pages[source.name] = partial(lesson_copy, lesson, teacher)
        if not (picture := folder / "pictures" / f"{lesson:02}.svg").exists():
            write_bytes(picture, source_of(lesson).picture().encode())
    for source in explorations():
        pages[f"{EXPLORE}/{source.name}"] = partial(json.loads, source.read_bytes())
    written, kept = [], []
    for name, notebook in pages.items():
        path = folder / name
        if path.exists() and not (name == START and _is_outgrown(path, notebook())):
            kept.append(path)
            continue
        write_bytes(path, json.dumps(notebook(), indent=1, ensure_ascii=False).encode())
        written.append(path)
    return written, kept


def _is_outgrown(path: Path, new: dict[str, Any]) -> bool:
    """A start page from before there were explorations, to which nobody has added anything."""
    try:
        (cell,) = json.loads(path.read_bytes())["cells"]
        old = "".join(cell["source"])
    except (OSError, ValueError, LookupError, TypeError):
        return False
    return f"({EXPLORE}/" not in old and {*old.splitlines()} <= {
        *new["cells"][0]["source"].splitlines()
    }


def _refuse_to_mix(folder: Path, teacher: bool) -> None:
    for path in sorted(folder.glob("[0-9][0-9]-*.ipynb")):
        try:
            kind = json.loads(path.read_bytes())["metadata"]["murmel"]
            spoken, for_teacher = LANGUAGES[kind["language"]], kind["teacher"]
        except (OSError, ValueError, LookupError, TypeError):
            continue  # not one of our copies, so it is left alone
        if (kind["language"], for_teacher) != (language(), teacher):
            raise MurmelError(
                _(
                    "{folder} holds another kind of copy ({kind}, {language}), so nothing was "
                    "written. Choose another folder, or open this one with {options}.",
                    folder=folder,
                    kind=_("the teacher's") if for_teacher else _("the pupil's"),
                    language=spoken,
                    options=f"--lang {kind['language']}" + (" --teacher" if for_teacher else ""),
                )
            )
