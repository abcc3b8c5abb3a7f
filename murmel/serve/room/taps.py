"""Taps on a pad, which a tablet keeps until the class has confirmed them.

A page gets a signed ticket for its group, round and edition, and each tap carries that and a name
of its own. So it counts once, for what its pad showed, however late or often it is sent.
"""

import hashlib
import hmac
from typing import Any

from murmel.chance.fit.models import LABELS, model_of, outcome_label
from murmel.game.edition import DEFAULT_EDITION, Edition
from murmel.serve.room.class_file import ClassFile
from murmel.serve.room.pooling import GroupTally
from murmel.tallies.storing import Tally
from murmel.text import _

UNDO = "undo"


def ticket(
    file: ClassFile, group: int, round_number: int, edition: Edition = DEFAULT_EDITION
) -> str:
    place = f"{group}.{round_number}"
    if edition != DEFAULT_EDITION:
        place += f".{file.editions.index(edition)}"
    return f"{place}.{_signed(file, place)}"


def class_name(file: ClassFile) -> str:
    """The next class may come to the same address, and must not get this one's waiting taps."""
    return _signed(file, "class")


def _signed(file: ClassFile, text: str) -> str:
    return hmac.new(file.seal.encode(), text.encode(), hashlib.sha256).hexdigest()[:16]


def take(file: ClassFile, taps: list[Any]) -> tuple[set[int], str]:
    """Store them in order. Gives the groups that they were for, and what to tell the pupil."""
    groups, said = set(), ""
    for tap in taps:
        try:
            name, given, model, label = (tap[x] for x in ("name", "ticket", "model", "label"))
            number, round_number, *other = map(int, given.split(".")[:-1])
            edition = file.editions[other[0]] if other else DEFAULT_EDITION
            is_signed = hmac.compare_digest(given, ticket(file, number, round_number, edition))
            if not (is_signed and model in LABELS and name.isascii() and len(name) <= 64):
                raise ValueError
            throws = {outcome_label(x): x for x in model_of(model, edition).chances}
            throw = None if label == UNDO else throws[label]
        except (ValueError, LookupError, TypeError, AttributeError):
            said = _("A tap could not be read, and was not counted.")
            continue
        if not (group := file.group(number)):
            continue
        groups.add(group.id)
        own = group._replace(id=number)  # a merge can be undone
        store = GroupTally(file, own, round_number, edition)
        tally = Tally(group.nickname, model)
        with file.changing(group.id):
            if file.ask("SELECT 1 FROM taps WHERE id = ?", name):
                continue
            if throw is None:
                taken = store.undo(tally)
                said = _("There is no throw to take back.")
                if taken is not None:
                    said = _("Taken back: {throw}.", throw=outcome_label(taken))
            elif full := store.why_full():
                said = full
                continue
            else:
                store.add(tally, throw)
            file.ask("INSERT INTO taps VALUES (?)", name)
    return groups, said
