"""The pupil's and the teacher's copies of the lessons, as notebooks, and their folder."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from murmel.course.cells import FORMAT, LARGEST_FILE, SET_UP, Cell
from murmel.course.pictures import PICTURES, drawn
from murmel.course.source import NOTEBOOKS, Source, lesson_paths, source_of
from murmel.course.typesetting import for_jupyter
from murmel.draw.words import edition_note
from murmel.files import (
    PathLike,
    as_path,
    free_path,
    make_folder,
    read_bytes,
    unwritable,
    write_bytes,
)
from murmel.game.edition import DEFAULT_EDITION
from murmel.text import LANGUAGES, N_, MurmelError, _, language, speaking

START, PLAY, EXPLORE, TOUR = "00-start.ipynb", "play.ipynb", "explore", "1-a-tour.ipynb"
#: The pages that are one widget each: the link's words, and the widget.
PLAY_PAGES = {
    PLAY: (N_("Play a game, against the computer or each other"), "GameScreen"),
    "step-by-step.ipynb": (
        N_("Go through a game step by step, with each rule explained"),
        "Stepper",
    ),
    "design.ipynb": (N_("Design your own board and sticks"), "Designer"),
}
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}

Notebook = dict[str, Any]


def pages(teacher: bool, own: Sequence[Source] = ()) -> dict[str, Notebook]:
    """Each notebook that the kit writes, by its file's name."""
    refuse_twins(own)
    sources = [*map(source_of, lesson_paths()), *own]
    made = {START: start_page(teacher, own)} | {x: play_page(x, teacher) for x in PLAY_PAGES}
    return made | {copy_name(source, teacher): lesson_copy(source, teacher) for source in sources}


def refuse_twins(own: Sequence[Source]) -> None:
    names = [source.path.stem.casefold() for source in own]
    for n, source in enumerate(own):
        if source.id in (other.id for other in own[:n]) or names[n] in names[:n]:
            raise MurmelError(
                _(
                    "{name} has the name or the id of another lesson here, so their answers would "
                    "mix. Make a lesson of its own with murmel new-lesson NEW --from {name}.",
                    name=source.path,
                )
            )


def copy_name(source: Source, teacher: bool) -> str:
    role = "" if source.is_ours else "-teacher" if teacher else "-pupil"
    return f"{source.path.stem}{role}.ipynb"


def copy_cells(source: Source, teacher: bool = False) -> list[Cell]:
    """What a copy shows of its source, in order. Each cell that shows a widget is a "view"."""
    hidden = {"paper"} if teacher else {"paper", "teacher"}
    shown = (cell for cell in source.cells if not cell.only & hidden)
    revealed = {cell.name for cell in source.cells if cell.kind == "result"}
    last = [
        f"{x}.result" for x, card in source.cards.items() if card.is_guess and x not in revealed
    ]
    last += ["hand-in", "class"] if teacher else ["hand-in"]
    with speaking(source.language):
        cells = [part for cell in shown for part in _dressed(source, cell, teacher)]
        if not source.opening:
            cells.insert(0, Cell("title", "text", _titled(source, "")))
    cells += [_showing(f"last-{n}", name) for n, name in enumerate(last)]
    # The Python comes last, so that an error there stops nothing else.
    return sorted(cells, key=lambda cell: "python" in cell.only)


def _dressed(source: Source, cell: Cell, teacher: bool) -> Iterator[Cell]:
    if cell is source.opening:
        yield replace(cell, text=_titled(source, cell.text.partition("\n")[2]))
    elif cell.is_asked:
        card = source.stems[cell.name]
        yield replace(cell, kind="text", text=card.own.headed(source.has_points))
        if not card["test"]:  # a program's widget is under the program
            yield _showing(f"show-{cell.id}", cell.name)
        solved = [x for x in card.own.asked if teacher and x.key]  # a guess's result may take long
        if keys := "\n\n".join(f"{x.card.letter} {x.key}".strip() for x in solved):
            yield replace(cell, id=f"key-{cell.id}", kind="text", text=_aside(keys))
    elif cell.kind == "result":
        yield _showing(cell.id, f"{cell.name}.result")
    elif cell.kind == "view":
        yield replace(_showing(cell.id, cell.name), only=cell.only)
    elif cell.kind == "text" and "teacher" in cell.only:
        yield replace(cell, text=_aside(_("**For the teacher**") + f"\n\n{cell.text}"))
    elif cell.kind in ("text", "code"):
        yield cell


def _showing(id_: str, name: str) -> Cell:
    return Cell(id_, "view", f'lesson.show("{name}")', name)


def _titled(source: Source, story: str) -> str:
    return f"# {source.heading}\n{story}" + (f"\n\n*{source.note}*" if source.note else "")


def _aside(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.splitlines())


def _how_to_start() -> Cell:
    text = _("**To start,** open the menu **Run** and choose **Run All Cells**.")
    return Cell("how-to-start", "text", text)


def lesson_copy(source: Source, teacher: bool) -> Notebook:
    """Its set-up cell names the language. A teacher's lesson is in it whole, pictures and all."""
    cells = copy_cells(source, teacher)
    call = f'murmel.lesson({source.id}, lang="{language()}")'
    if not source.is_ours:
        name, packed = json.dumps(source.path.name), source.packed(teacher)
        call = f'murmel.lesson({name}, lang="{language()}", packed="{packed}")'
        cells = [
            c if c.is_code else replace(c, text=source.with_pictures(for_jupyter(c.text), c))
            for c in cells
        ]
    own = (cell.text for cell in source.cells if cell.kind == "set-up")
    code = SET_UP.sub(lambda _call: call, next(own, "import murmel\n\nlesson = murmel.lesson()"))
    with speaking(source.language):
        first = [_how_to_start(), Cell("set-up", "set-up", code), _showing("whose", "name")]
    return _copy([*first, *cells], teacher)


def start_page(teacher: bool, own: Sequence[Source] = ()) -> Notebook:
    return _copy([Cell("start", "text", "\n".join(_start_lines(teacher, own)))], teacher)


def _start_lines(teacher: bool, own: Sequence[Source]) -> Iterator[str]:
    yield "# " + _("Murmel Fiff: a course in probability") + "\n"
    play, learn, explore = _("Play the game"), _("Learn"), _("Explore")
    firsts = {play: PLAY, learn: lesson_paths()[1].name, explore: f"{EXPLORE}/{TOUR}"}
    yield " · ".join(f"**[{way}]({first})**" for way, first in firsts.items()) + "\n"
    yield f"## {play}\n"
    yield _play_links(PLAY_PAGES) + "\n"
    yield f"## {learn}\n"
    for source in own:
        title = re.sub(r"([\[\]<>*])", r"\\\1", source.title)
        yield f"**[{title}]({quote(copy_name(source, teacher))})**\n"
    yield _("One game, many questions. Click a question to open its lesson.") + "\n"
    yield "| " + " | ".join([_("Lesson"), _("The question"), _("Age"), _("Time needed")]) + " |"
    yield "|--:|:--|--:|--:|"
    for source in map(source_of, lesson_paths()):
        link = f"[{source.title}]({source.path.name})"
        yield f"| {source.id} | {link} | {source.age}+ | {source.minutes} min |"
    yield ""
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
    if language() != "en":
        yield "\n*" + _("This text is a model-made translation from the English.") + "*"


def explorations() -> list[Path]:
    return sorted((NOTEBOOKS / EXPLORE).glob("*.ipynb"))


def _play_links(names: Iterable[str]) -> str:
    return "\n".join(f"- [{_(PLAY_PAGES[name][0])}]({name})" for name in names)


def play_page(name: str, teacher: bool) -> Notebook:
    """With no title, the board has more room. A start page that was changed links only to PLAY."""
    _link, widget = PLAY_PAGES[name]
    code = f'import murmel\n\nmurmel.set_language("{language()}")\nmurmel.{widget}()'
    others = Cell("others", "text", _play_links(x for x in PLAY_PAGES if x != name))
    return _copy([_how_to_start(), Cell("game", "code", code), others], teacher)


def trusted_cells(copy: Notebook) -> dict[str, Any]:
    """What the script that opens a copy ready to use must know of it.

    That is the cell that it is known by, the cells that run, and those out of sight.
    After hand-in comes the Python, of which only the views run.
    """
    first, *rest = (cell for cell in copy["cells"] if cell["cell_type"] == "code")
    texts, hand_in = [cell["source"] for cell in (first, *rest)], _showing("", "hand-in").text
    end = texts.index(hand_in) if hand_in in texts else len(texts)
    return {
        "setUp": texts[0],
        "code": texts[:end] + [text for text in texts[end:] if "lesson.show(" in text],
        "plumbing": [texts[0], *(x["source"] for x in rest if not x["metadata"]["editable"])],
    }


def _copy(cells: list[Cell], teacher: bool) -> Notebook:
    """Only the code that is meant for pupils can be changed."""
    written = digest(cell.text for cell in cells)
    made = notebook(cells, {"language": language(), "teacher": teacher, "written": written})
    for cell, stored in zip(cells, made["cells"], strict=True):
        stored["metadata"] = {"deletable": False, "editable": cell.kind == "code"}
        if cell.kind == "code":  # or after a mistake in it, Run All Cells would skip Hand in
            stored["metadata"]["tags"] = ["raises-exception"]
    return made


def digest(texts: Iterable[str]) -> str:
    return hashlib.sha256(json.dumps(list(texts)).encode()).hexdigest()[:16]


def notebook(cells: Iterable[Cell], noted: dict[str, Any]) -> Notebook:
    stored: dict[str, dict[str, Any]] = {}
    for n, cell in enumerate(cells):
        id_ = cell.id if re.fullmatch(r"[\w-]{1,64}", cell.id, re.ASCII) else ""
        id_ = id_ if id_ and id_ not in stored else f"part-{n}"
        kind: dict[str, Any] = {"cell_type": "markdown"}
        if cell.is_code:
            kind = {"cell_type": "code", "execution_count": None, "outputs": []}
        stored[id_] = kind | {"id": id_, "metadata": {}, "source": cell.text}
    metadata = {"kernelspec": dict(KERNEL), "murmel": {"format": FORMAT} | noted}
    return {"cells": [*stored.values()], "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def as_bytes(made: Notebook) -> bytes:
    return json.dumps(made, indent=1, ensure_ascii=False).encode()


class Written(NamedTuple):
    """What `write_copies` did with each notebook."""

    written: list[Path]
    kept: list[Path]
    put_aside: list[Path]  # worked-in copies of the game or a teacher's lesson, changed since


def default_folder(teacher: bool) -> Path:
    spoken = "" if language() == "en" else f"-{language()}"
    return Path(f"murmel-lessons{spoken}{'-teacher' if teacher else ''}")


def write_copies(given: PathLike, teacher: bool, own: Sequence[Source] = ()) -> Written:
    """Bring the folder up to date, but never over anybody's work."""
    folder, notebooks = as_path(given), pages(teacher, own)
    make_folder(folder)
    _refuse_to_mix(folder, teacher)
    for inside in ("pictures", EXPLORE):
        make_folder(folder / inside)
    for source in explorations():
        notebooks[f"{EXPLORE}/{source.name}"] = json.loads(source.read_bytes())
    # Or the class would get the old lesson, and a child whatever stood in the game's place.
    done, renewed = Written([], [], []), {PLAY, *(copy_name(source, teacher) for source in own)}
    for name, page in notebooks.items():
        path = folder / name
        state = _state(path, page) if os.path.exists(path) else "outdated"
        if state == "worked in" and name in renewed:
            done.put_aside.append(_put_aside(path))
        elif state != "outdated":
            done.kept.append(path)
            continue
        write_bytes(path, as_bytes(page))
        done.written.append(path)
    for name in PICTURES:
        if folder / START in done.written or not os.path.exists(folder / name):
            _renew_picture(folder / name, drawn(name, language()))
    return done


def _renew_picture(path: Path, picture: bytes) -> None:
    """New text needs new pictures, as their labels are text too. The old one may be somebody's."""
    if os.path.exists(path) and read_bytes(path, LARGEST_FILE) != picture:
        _put_aside(path)
    write_bytes(path, picture)


def _state(path: Path, new: Notebook) -> str:
    """One of "current", "outdated" (and untouched), and "worked in" (outdated, and changed)."""
    try:
        old = json.loads(path.read_bytes())
        texts = ["".join(cell["source"]) for cell in old["cells"]]
        written = old["metadata"]["murmel"].get("written")
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return "worked in"
    if written == new["metadata"].get("murmel", {}).get("written", ""):
        return "current"
    return "outdated" if written == digest(filter(None, texts)) else "worked in"


def _put_aside(path: Path) -> Path:
    try:
        return path.rename(free_path(path.with_stem(f"{path.stem}-earlier")))
    except OSError as error:
        raise unwritable(path, error) from None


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
