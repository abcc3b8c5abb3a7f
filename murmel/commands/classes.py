"""Which class `murmel serve` serves, and in which language. Two classes are never pooled."""

import os
import sys
from contextlib import closing, suppress
from pathlib import Path

from murmel.files import as_path
from murmel.serve.room.class_file import NAME, ClassFile
from murmel.text import (
    LANGUAGES,
    MurmelError,
    _,
    chosen_language,
    harmless,
    language,
    natural_order,
    ngettext,
    set_language,
)

FIRST_CLASS = "murmel-class"


def choose_class() -> Path:
    """One of the classes in this folder, or a new one. Only the very first needs no choice."""
    found = [x for x in Path().iterdir() if os.path.isfile(x / NAME)]
    if not found:
        return Path(FIRST_CLASS)
    found.sort(key=lambda folder: natural_order(folder.name))
    classes = {str(n): folder for n, folder in enumerate(found, 1)}
    lines = [_("The classes in this folder:")]
    lines += [f"{n:>3}  {folder}{_about(folder)}" for n, folder in classes.items()]
    example = f'"{found[0]}"' if " " in found[0].name else found[0]
    way_out = _(
        "Say which class this is, as in “murmel serve {name}”. A new name starts a new class.",
        name=example,
    )
    if not (sys.stdin and sys.stdin.isatty()):
        raise MurmelError("\n".join([*lines, way_out]))
    print(*lines, sep="\n")
    while True:
        try:
            typed = input(_("Type a class's number, or a name such as 7b for a new one:") + " ")
        except EOFError:
            raise MurmelError(way_out) from None
        if (typed := typed.strip()) in classes:
            return classes[typed]
        if typed and not typed.rstrip(".").isdigit():  # that would be a slip, and not a name
            return as_path(typed)


def _about(folder: Path) -> str:
    """Enough for the teacher to know it again."""
    with suppress(MurmelError), closing(ClassFile(folder, read_only=True)) as file:
        groups = ngettext("{n} group", "{n} groups", len(file.groups()))
        return harmless(" · ".join(["", groups, *(last.label for last in file.rounds()[-1:])]))
    return ""


def speak_as(folder: Path) -> None:
    """A class keeps its language until --lang gives another."""
    # Whatever is wrong with the file is told when the class opens.
    with suppress(MurmelError), closing(ClassFile(folder, read_only=True)) as file:
        kept = file.kept("language", language())
        if not chosen_language() and kept != language():
            set_language(kept)
            print(_("This class's language is {name}. --lang changes it.", name=LANGUAGES[kept]))
