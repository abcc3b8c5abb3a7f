"""An error begins with the name of an argument. Whoever fills in a form knows only its labels."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from murmel.text import MurmelError, _


@contextmanager
def labelled(**labels: str) -> Iterator[None]:
    """In this block, an error about one of these arguments names its label instead."""
    try:
        yield
    except MurmelError as error:
        raise MurmelError(with_labels(str(error), **labels)) from None


def with_labels(message: str, **labels: str) -> str:
    """Names stand before a colon, as in "seed: …", "a.ods: sheets: …" or "stick_a, stick_b: …"."""
    names = rf"(?:^|(?<=[:,] ))({'|'.join(labels)})(?=(, \w+)?\s?:)"
    return re.sub(names, lambda name: _("“{label}”", label=labels[name[1]]), message)
