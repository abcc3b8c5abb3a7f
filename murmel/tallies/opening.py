"""Throws that need no reading: those of a tally pad's own file."""

import os
from typing import Any

from murmel.chance.fit.models import LABELS
from murmel.files import as_path, read_bytes
from murmel.tallies import storing
from murmel.tallies.throws import Throws
from murmel.text import MurmelError, _, listing


def stored_throws(source: Any, model: str | None = None) -> Throws | None:
    """None if the source is something for `read_throws`. `model` picks among a pad's tallies."""
    if isinstance(source, dict) and len(source) == 1:
        ((name, content),) = source.items()
        if _is_pad_file(name):
            return _from_pad(content, name, model)
    if _is_pad_file(source):
        return _from_pad(read_bytes(source, storing.MOST_BYTES), as_path(source).name, model)
    return source if isinstance(source, Throws) else None


def _is_pad_file(name: object) -> bool:
    return isinstance(name, str | os.PathLike) and str(name).lower().endswith(".json")


def _from_pad(content: bytes, name: str, wanted: str | None) -> Throws:
    stored = storing.parse_tallies(content, name)
    kinds = [tally.model for tally in stored]
    if not kinds:
        raise MurmelError(_("There are no throws to test yet. Throw some first."))
    model = wanted if wanted in kinds else kinds[-1]
    report = [_("{name} is a pad's tally. Read: {kind}.", name=name, kind=_(LABELS[model]))]
    if others := [_(label) for key, label in LABELS.items() if key in kinds and key != model]:
        report.append(_("Its other tallies were set aside: {kinds}.", kinds=listing(others)))
    return storing.throws_of(stored, model, report)
