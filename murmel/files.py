"""Reading and writing users' files, with errors that they can act on."""

import codecs
import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from murmel.text import MurmelError, _, brief, number

PathLike = str | os.PathLike[str]
PATIENCE = 5  # seconds to wait for a lock


def as_path(given: PathLike) -> Path:
    if not isinstance(given, str | os.PathLike) or "\0" in str(given) or not Path(given).name:
        if isinstance(given, str | Path) and str(given) == ".":
            return Path(".")
        raise MurmelError(_("{given} is not the name of a file.", given=brief(given)))
    return Path(os.path.expanduser(given))


def read_bytes(given: PathLike, most: int) -> bytes:
    """The file's content, if it has at most `most` bytes."""
    path = as_path(given)
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except FileNotFoundError:
        raise MurmelError(
            _("There is no file {path}. Check its name and its folder.", path=path.absolute())
        ) from None
    except (OSError, ValueError) as error:
        raise MurmelError(
            _(
                "{path} cannot be read ({reason}). Choose a file that you can open.",
                path=path,
                reason=getattr(error, "strerror", error),
            )
        ) from None
    check_size(len(content), most, path.name)
    return content


def check_size(size: int, most: int, name: str) -> None:
    if size > most:
        raise MurmelError(
            _(
                "{name} is larger than the limit of {size} MB. Check that it is the right file.",
                name=name,
                size=number(most / 1e6),
            )
        )


def decode(content: bytes) -> str:
    """Text as editors save it: UTF-8, UTF-16 or UTF-32 with a mark, or else Windows' own."""
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return content.decode("utf-32", errors="replace")
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


def write_bytes(given: PathLike, content: bytes) -> None:
    with writing(given) as file:
        file.write(content)


@contextmanager
def writing(given: PathLike) -> Iterator[BinaryIO]:
    """Write the whole file or nothing: a crash leaves the old one as it was."""
    path = as_path(given)
    draft = path.parent / f".{secrets.token_hex(6)}.part"
    try:
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None


def unwritable(path: PathLike, error: Exception) -> MurmelError:
    return MurmelError(
        _(
            "{path} cannot be written ({reason}). Choose another name or folder.",
            path=path,
            reason=getattr(error, "strerror", None) or error,
        )
    )


def free_path(given: PathLike) -> Path:
    """This path, or "name-2", "name-3"… if it is taken, so that nobody's work is overwritten."""
    path = wanted = as_path(given)
    copy = 1
    while os.path.lexists(path):  # unlike Path.exists, this does not raise in a locked folder
        copy += 1
        path = wanted.with_stem(f"{wanted.stem}-{copy}")
    return path


@contextmanager
def locked(path: Path, if_taken: str = "") -> Iterator[None]:
    """Wait until nobody else uses the file, or refuse at once with the message `if_taken`.

    The system frees the lock if a process dies.
    """
    folder, name = os.path.split(os.path.realpath(path))
    try:
        lock = os.open(os.path.join(folder, f".{name}.lock"), os.O_RDWR | os.O_CREAT, 0o666)
    except OSError as error:
        raise unwritable(path, error) from None
    try:
        deadline = time.monotonic() + PATIENCE
        while not _try_lock(lock):
            if if_taken:
                raise MurmelError(if_taken)
            if time.monotonic() > deadline:
                raise MurmelError(
                    _("{name} is kept busy by somebody else. Try again in a moment.", name=name)
                )
            time.sleep(0.005)
        yield
    finally:
        if sys.platform == "win32":
            import msvcrt

            with suppress(OSError):
                msvcrt.locking(lock, msvcrt.LK_UNLCK, 1)
        os.close(lock)


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except (ImportError, AttributeError, OSError):
        pass  # a browser's or a network's file system may have no locks; one user must still work
    return True
