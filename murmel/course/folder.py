"""The folder that holds the copies. It is brought up to date, but never over anybody's work."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from murmel.course import copies
from murmel.course.pictures import PICTURES, drawn
from murmel.course.source import Source, text_language
from murmel.files import PathLike, as_path, free_path, make_folder, unwritable, write_bytes
from murmel.text import LANGUAGES, MurmelError, _, language


class Filled(NamedTuple):
    written: list[Path]
    kept: list[Path]
    put_aside: list[Path]  # worked-in copies of a teacher's lesson that has changed since


def default_folder(teacher: bool) -> Path:
    spoken = "" if language() == "en" else f"-{language()}"
    return Path(f"murmel-lessons{spoken}{'-teacher' if teacher else ''}")


def write_copies(given: PathLike, teacher: bool, own: Sequence[Source] = ()) -> Filled:
    folder, pages = as_path(given), copies.pages(teacher, own)
    make_folder(folder)
    _refuse_to_mix(folder, teacher)
    for inside in ("pictures", copies.EXPLORE):
        make_folder(folder / inside)
    for name in PICTURES:
        if not os.path.exists(folder / name):
            write_bytes(folder / name, drawn(name, text_language()))
    for source in copies.explorations():
        pages[f"{copies.EXPLORE}/{source.name}"] = json.loads(source.read_bytes())
    done, teachers = Filled([], [], []), {copies.copy_name(source, teacher) for source in own}
    for name, page in pages.items():
        path = folder / name
        state = _state(path, page) if os.path.exists(path) else "outdated"
        if state == "worked in" and name in teachers:  # or the class would get the old lesson
            done.put_aside.append(_put_aside(path))
        elif state != "outdated":
            done.kept.append(path)
            continue
        write_bytes(path, copies.as_bytes(page))
        done.written.append(path)
    return done


def _state(path: Path, new: copies.Notebook) -> str:
    """ "current" if it was copied from this very page, "outdated", or outdated and "worked in"."""
    try:
        old = json.loads(path.read_bytes())
        texts = ["".join(cell["source"]) for cell in old["cells"]]
        written = old["metadata"]["murmel"].get("written")
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return "worked in"
    if written == new["metadata"].get("murmel", {}).get("written", ""):
        return "current"
    return "outdated" if written == copies.digest(filter(None, texts)) else "worked in"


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
