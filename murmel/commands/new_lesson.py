"""`murmel new-lesson`: a notebook for a teacher to change."""

import argparse
import json
import os
import secrets
from dataclasses import replace
from pathlib import Path

from murmel.course.cells import Cell
from murmel.course.copies import as_bytes, notebook
from murmel.course.pictures import PICTURES, drawn
from murmel.course.source import EXAMPLES, PICTURE, Source, example, slug, source_of
from murmel.files import as_path, make_folder, write_bytes
from murmel.serve.site import shell
from murmel.text import MurmelError, _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=_("the notebook to write"))
    about = _("begin with one of our lessons, with nine exam exercises, or with one of your own")
    ways = "N|exercises|FILE"
    parser.add_argument("--from", dest="model", default=EXAMPLES[0], metavar=ways, help=about)


def run(arguments: argparse.Namespace) -> None:
    path, model = as_path(arguments.file), arguments.model
    if path.suffix != ".ipynb":
        path = path.parent / f"{path.name}.ipynb"
    if os.path.lexists(path):
        raise MurmelError(_("{path} is already there. Choose another name.", path=path))
    if model in EXAMPLES:
        source = example(model)
    else:
        source = source_of(int(model) if model.isdecimal() else model)
    call = f"murmel.lesson({json.dumps(path.name, ensure_ascii=False)})"
    cells = [_set_up(source, call), *(c for c in source.cells if c.kind not in ("set-up", "check"))]
    # It stands alone, so that a mistake is reported where the teacher is looking.
    how = _("Save, click here and press Shift+Enter: you see the lesson, or its first mistake.")
    cells.append(Cell("preview", "check", f'# {how}\nimport murmel\n\n{call}.show("preview")'))
    # The id goes into each file of answers, and stays when the notebook is renamed.
    noted = {"id": f"{slug(path.stem)}-{secrets.token_hex(3)}"}
    made = notebook((replace(cell, text=cell.whole) for cell in cells), noted)
    for cell, stored in zip(cells, made["cells"], strict=True):
        stored.update({"attachments": cell.attachments} if cell.attachments else {})
    write_bytes(path, as_bytes(made))
    _write_pictures(source, path.parent)
    print(_("Written: {path}", path=path.absolute()))
    name = f'"{path}"' if " " in str(path) else path
    print(_("To change it:"), f"{shell.python()} -m jupyterlab {name}")
    print(_("To teach it:"), f"murmel lab --lesson {name}")
    print(_("To print it:"), f"murmel print --lesson {name}")


def _set_up(source: Source, call: str) -> Cell:
    old = next((cell.text for cell in source.cells if cell.kind == "set-up"), "import murmel")
    kept = [line for line in old.splitlines() if "murmel.lesson(" not in line]
    return Cell("set-up", "set-up", "\n".join([*kept, f"lesson = {call}"]))


def _write_pictures(source: Source, folder: Path) -> None:
    """Only so that the teacher sees them while writing: the kit draws its own."""
    links = {link for cell in source.cells for _words, link in PICTURE.findall(cell.text)}
    for name in links & PICTURES.keys():
        if not os.path.lexists(path := folder / name):
            make_folder(path.parent)
            write_bytes(path, drawn(name, source.language))
