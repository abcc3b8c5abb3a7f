"""The keys of `murmel play --lan`, kept so that a tablet's bookmark opens the game tomorrow too."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

from murmel.files import make_folder, read_bytes, unwritable, write_bytes
from murmel.serve.room.door import new_keys
from murmel.text import MurmelError


class FamilyKeys(NamedTuple):
    code: str
    key: str  # it signs the cookies
    link: str = ""  # that tablets were given last


def _path() -> Path:
    return user_state_path("murmel-fiff", appauthor=False) / "family" / "keys.json"


def fresh() -> FamilyKeys:
    return FamilyKeys(*new_keys())


def kept() -> FamilyKeys:
    """Fresh ones take the place of any that cannot be read: that costs a scan, and no game."""
    try:
        keys = FamilyKeys(**json.loads(read_bytes(_path(), 1000)))
        is_sound = re.fullmatch(r"[a-z0-9]{8} [a-f0-9]{32} (http://[\w.:/?=-]+)?", " ".join(keys))
    except (MurmelError, ValueError, TypeError, RecursionError):
        return fresh()
    return keys if is_sound else fresh()


def keep(keys: FamilyKeys) -> None:
    folder = _path().parent
    make_folder(folder)
    try:
        folder.chmod(0o700)  # not for this computer's other users
    except OSError as error:
        raise unwritable(folder, error) from None
    write_bytes(_path(), json.dumps(keys._asdict()).encode())
