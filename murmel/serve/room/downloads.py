"""A spreadsheet of throws has no column for its sticks, so its name says if they were others."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

from murmel.chance.fit.models import OF_DICE, model_of
from murmel.game.edition import DEFAULT_EDITION, Edition
from murmel.text import MurmelError, _


def sticks_mark(model: str, edition: Edition) -> str:
    """For the end of a file's name. It is empty if the default edition would read it rightly."""
    return "" if model in OF_DICE or _mark(edition) == _mark(DEFAULT_EDITION) else _mark(edition)


def _mark(edition: Edition) -> str:
    chances = " ".join(f"{x} {p}" for x, p in model_of("both", edition).chances.items())
    return "-edition-" + hashlib.sha256(chances.encode()).hexdigest()[:8]


def refuse_other_sticks(paths: Iterable[Path], edition: Edition) -> None:
    """Of these files, and those in these folders."""
    for path in (x for given in paths for x in (given, *given.glob("*"))):
        found = re.search(r"^(?:round-|throws).*(-edition-[0-9a-f]{8})\b", path.name)
        if found and found[1] != _mark(edition):
            raise MurmelError(
                _(
                    "{name} was thrown with other sticks. Add --edition, with the file that the "
                    "class was served with, or test it on the teacher's page.",
                    name=path.name,
                )
            )
