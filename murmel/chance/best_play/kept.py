"""Solved tables in the user's cache folder: the bare numbers, and then their checksum."""

import hashlib
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from murmel.chance.compiled import say
from murmel.files import make_folder, writing
from murmel.text import MurmelError, _

LAYOUT = 1  # raise it when a table's order or meaning changes
MOST_BYTES = 2_500_000_000  # for all tables; those unused for longest go first


def path_for(rules: tuple[Any, ...]) -> Path:
    from platformdirs import user_cache_path

    name = hashlib.sha256(repr((LAYOUT, *rules)).encode()).hexdigest()[:16]
    return user_cache_path("murmel-fiff", appauthor=False) / f"{name}.solved"


def load(path: Path, table: Any) -> bool:
    """Fill the table from its file, and tell whether that was there and whole."""
    try:
        with path.open("rb") as file:
            file.readinto(table)
            is_whole = file.read(5) == _checksum(path, table)
    except OSError:
        return False
    if not is_whole:
        say(_("{path} is damaged, so the game is solved again.", path=path))
    with suppress(OSError):
        path.touch()
    return is_whole


def keep(path: Path, table: Any) -> None:
    try:
        make_folder(path.parent)
        _make_room(path.parent, MOST_BYTES - table.nbytes)
        with writing(path) as file:
            file.write(table)
            file.write(_checksum(path, table))
    except MurmelError as error:
        say(_("The solution is not kept for next time. {why}", why=error))


def _checksum(path: Path, table: Any) -> bytes:
    """With the name in it, so that another edition's table of the same size does not pass."""
    return zlib.crc32(table, zlib.crc32(path.name.encode())).to_bytes(4)


def _make_room(folder: Path, room: int) -> None:
    with suppress(OSError):
        for other in sorted(folder.glob("*.solved"), key=lambda path: -path.stat().st_mtime):
            room -= other.stat().st_size
            if room < 0:
                other.unlink()
