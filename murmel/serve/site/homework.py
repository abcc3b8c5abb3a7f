"""A teacher's own lessons on the site: those that are named now, and those of earlier builds."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from murmel.course.copies import Notebook, copy_name, lesson_copy, refuse_twins
from murmel.course.source import Source, unpacked

ENDING = "-pupil.ipynb"


class Homework(NamedTuple):
    source: Source
    notebook: Notebook  # the pupil's copy

    @property
    def name(self) -> str:
        return copy_name(self.source, teacher=False)

    @property
    def pictures_elsewhere(self) -> list[str]:
        """The addresses of those that a pupil's browser must fetch from another server."""
        texts = (cell["source"] for cell in self.notebook["cells"])
        shown = "\n".join([*texts, *(cell.text for cell in self.source.cells if cell.is_asked)])
        return list(dict.fromkeys(re.findall(r"!\[.*?\]\((https?:[^\s)]+)", shown)))


def gathered(own: Sequence[Source], built_before: Iterable[Path]) -> list[Homework]:
    """Last week's link must go on working, so only a lesson of the same name replaces it."""
    new = [Homework(source, lesson_copy(source, teacher=False)) for source in own]
    names = {homework.name.casefold() for homework in new}
    copies = (path for path in sorted(built_before) if path.name.endswith(ENDING))
    earlier = [_read(path) for path in copies if path.name.casefold() not in names]
    refuse_twins([homework.source for homework in (*earlier, *new)])
    return [*new, *earlier]


def _read(copy: Path) -> Homework:
    text = copy.read_text("utf-8")
    packed = re.findall(r'packed=\\"(.*?)\\"', text)[0]
    return Homework(unpacked(packed, copy.name.replace(ENDING, ".ipynb")), json.loads(text))
