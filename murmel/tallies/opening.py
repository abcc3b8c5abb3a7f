"""Throws from whatever a class has: a table for `read_throws`, or a tally pad's own file."""

import os
from typing import Any

from murmel.chance.fit.models import LABELS
from murmel.files import as_path, read_bytes
from murmel.tallies import storing
from murmel.tallies.throws import Throws
from murmel.text import MurmelError, _, listing


def open_throws(source: Any, model: str | None = None, **options: Any) -> tuple[Throws, str | None]:
    """The throws, and what was thrown if the source knows. `model` picks among a pad's tallies."""
    if isinstance(source, Throws):
        return source, source._thrown
    if isinstance(source, dict) and len(source) == 1:
        ((name, content),) = source.items()
        if _is_pad_file(name):
            return _from_pad(content, name, model)
    if _is_pad_file(source):
        return _from_pad(read_bytes(source, storing.MOST_BYTES), as_path(source).name, model)

    from murmel.tallies.reading import read_throws

    throws = read_throws(source, **options)
    return throws, throws._thrown


def _is_pad_file(name: object) -> bool:
    return isinstance(name, str | os.PathLike) and str(name).lower().endswith(".json")


def _from_pad(content: bytes, name: str, wanted: str | None) -> tuple[Throws, str]:
    stored = storing.parse_tallies(content, name)
    kinds = [tally.model for tally in stored]
    if not kinds:
        raise MurmelError(_("There are no throws to test yet. Throw some first."))
    model = wanted if wanted in kinds else kinds[-1]
    report = [_("{name} is a pad's tally. Read: {kind}.", name=name, kind=_(LABELS[model]))]
    if others := [_(label) for key, label in LABELS.items() if key in kinds and key != model]:
        report.append(_("Its other tallies were set aside: {kinds}.", kinds=listing(others)))
    return storing.throws_of(stored, model, report), model
