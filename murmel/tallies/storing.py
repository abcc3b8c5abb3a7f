"""Where a tally pad keeps its throws."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from murmel.chance.fit.models import LABELS, OF_PAIRS
from murmel.files import PathLike, as_path, decode, locked, read_bytes, write_bytes
from murmel.tallies.throws import Outcome, Throws
from murmel.text import MurmelError, _, natural_order, number

FORMAT = 1
MOST_THROWS = 20_000  # in one file, which every tap writes anew
MOST_BYTES = 10**7
LONGEST_GROUP = 60


class Tally(NamedTuple):
    """Who threw, and what: a key of `murmel.chance.fit.models.LABELS`."""

    group: str
    model: str


Tallies = dict[Tally, list[Outcome]]


class Store(Protocol):
    """What a pad needs. A change is safe when its call returns; else it raises `MurmelError`."""

    def add(self, tally: Tally, throw: Outcome) -> None: ...

    def undo(self, tally: Tally) -> Outcome | None:
        """Take back the tally's last throw, and return it; None if there is none."""

    def read(self) -> Tallies:
        """Each tally that the pad may show, with its throws in order; the last changed is last."""


class MemoryStore:
    """Keeps throws for as long as the kernel lives."""

    def __init__(self) -> None:
        self._tallies: Tallies = {}

    def add(self, tally: Tally, throw: Outcome) -> None:
        with self._changing() as tallies:
            if sum(map(len, tallies.values())) >= MOST_THROWS:
                raise MurmelError(
                    _(
                        "This tally is full, with {n} throws. Start a pad with another file.",
                        n=number(MOST_THROWS),
                    )
                )
            tallies[tally] = [*tallies.pop(tally, []), throw]

    def undo(self, tally: Tally) -> Outcome | None:
        with self._changing() as tallies:
            throws = tallies.pop(tally, [])
            if throws[:-1]:
                tallies[tally] = throws[:-1]
        return throws[-1] if throws else None

    def rename(self, group: str, name: str) -> None:
        """The group's throws go before any that the new name has already."""
        with self._changing() as tallies:
            for old in [tally for tally in tallies if tally.group == group]:
                new = old._replace(group=name)
                tallies[new] = tallies.pop(old) + tallies.pop(new, [])

    def read(self) -> Tallies:
        return dict(self._tallies)

    @contextmanager
    def _changing(self) -> Iterator[Tallies]:
        yield self._tallies


class TallyFile(MemoryStore):
    """Keeps throws in a JSON file, which several pads may share.

    Each tap locks a hidden file beside it, reads it afresh, and replaces it whole. A damaged or
    newer file is reported and never written.
    """

    def __init__(self, path: PathLike) -> None:
        self.path = as_path(path).absolute()  # the notebook may change its folder later

    def read(self) -> Tallies:
        if sys.platform == "win32" and os.path.exists(self.path):  # there, a reader blocks a writer
            with locked(self.path):
                return self._load()
        return self._load()

    def _load(self) -> Tallies:
        if not os.path.lexists(self.path):
            return {}
        return parse_tallies(read_bytes(self.path, MOST_BYTES), self.path.name)

    @contextmanager
    def _changing(self) -> Iterator[Tallies]:
        with locked(self.path):
            tallies = self._load()  # afresh: another pad may have written since
            yield tallies
            write_bytes(os.path.realpath(self.path), as_json(tallies))


def throws_of(tallies: Tallies, model: str, report: Iterable[str] = ()) -> Throws:
    """What all the groups tapped in for one model."""
    chosen = sorted((t for t in tallies if t.model == model), key=lambda t: natural_order(t.group))
    throws = Throws.from_rows(((t.group, throw) for t in chosen for throw in tallies[t]), report)
    throws.thrown = model
    return throws


def as_json(tallies: Tallies) -> bytes:
    lines = [json.dumps(tally._asdict() | {"throws": throws}) for tally, throws in tallies.items()]
    return (f'{{"format": {FORMAT}, "tallies": [\n' + ",\n".join(lines) + "\n]}\n").encode()


def parse_tallies(content: bytes, name: str) -> Tallies:
    try:
        stored = json.loads(decode(content))
        is_newer = stored["format"] > FORMAT
        tallies = {} if is_newer else _checked(stored)
    except (ValueError, TypeError, KeyError, RecursionError):
        raise MurmelError(
            _(
                "{name} is damaged, or is not a pad's tally. It is left as it is. Repair it, or "
                "rename it to start afresh.",
                name=name,
            )
        ) from None
    if is_newer:
        raise MurmelError(
            _("{name} comes from a newer Murmel Fiff. Update the kit to open it.", name=name)
        )
    return tallies


def _checked(stored: dict) -> Tallies:
    """Anything unknown is refused, for the next tap would write the file without it."""
    if stored != {"format": FORMAT, "tallies": list(stored["tallies"])}:
        raise ValueError
    tallies: Tallies = {}
    for entry in stored["tallies"]:
        tally = Tally(entry["group"], entry["model"])
        str.encode(tally.group)  # fails unless it is sound text
        throws = entry["throws"]
        if len(entry) != 3 or tally.model not in LABELS or tally in tallies:
            raise ValueError
        if tally.model in OF_PAIRS:
            throws = [(a, b) for a, b in throws]
        pips = [x for pair in throws for x in pair] if tally.model in OF_PAIRS else throws
        if not isinstance(pips, list) or not all(type(x) is int and 0 <= x < 100 for x in pips):
            raise ValueError
        tallies[tally] = throws
    return {tally: throws for tally, throws in tallies.items() if throws}
