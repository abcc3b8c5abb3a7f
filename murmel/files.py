"""Reading and writing users' files, with errors that they can act on."""

import codecs
import errno
import os
import re
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO

from murmel.text import N_, MurmelError, _, brief, number

PathLike = str | os.PathLike[str]
PATIENCE = 5  # seconds to wait for a lock
PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # seconds between tries to replace a file
HELD_OPEN = (5, 32)  # Windows' "access is denied" and "used by another process"
DRAFT = re.compile(r"\.[0-9a-f]{12}\.part")
STALE = 24 * 60 * 60  # seconds; so much, because a file server's clock may be hours off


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
        _sweep_up(path.parent.absolute())
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        move(draft, path)
    except OSError as error:
        raise unwritable(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


@cache  # once for each folder, which may be large
def _sweep_up(folder: Path) -> None:
    """Remove the drafts that a crash left behind. A recent one may still be being written."""
    with suppress(OSError):
        for name in filter(DRAFT.fullmatch, os.listdir(folder)):
            with suppress(OSError):
                if time.time() - (folder / name).lstat().st_mtime > STALE:
                    (folder / name).unlink()


def move(old: Path, new: Path) -> Path:
    """Rename or replace. On Windows, a virus scanner or OneDrive may hold a file for a moment."""
    for pause in PAUSES:
        try:
            return old.replace(new)
        except OSError as error:
            if getattr(error, "winerror", None) not in HELD_OPEN:
                raise
        time.sleep(pause)
    return old.replace(new)


def make_folder(path: Path, parents: bool = True) -> None:
    try:
        path.mkdir(parents=parents, exist_ok=True)
    except OSError as error:
        raise _explained(N_("The folder {path} cannot be made ({reason})."), path, error) from None


def unwritable(path: PathLike, error: Exception) -> MurmelError:
    return _explained(N_("{path} cannot be written ({reason})."), path, error)


def refused(error: OSError) -> MurmelError:
    """For an error that nothing foresaw, on its way into a widget or the shell."""
    if error.filename is None:
        return _explained(N_("The system refused that ({reason})."), "", error)
    return _explained(N_("{path} cannot be used ({reason})."), error.filename, error)


def _explained(message: str, path: PathLike, error: Exception) -> MurmelError:
    code = getattr(error, "errno", None)
    if code in (errno.ENOSPC, errno.EDQUOT):
        way_out = _("The disk is full. Free some space, and try again.")
    elif getattr(error, "winerror", None) in HELD_OPEN:
        way_out = _("Close any program that has it open, or work in a folder where you may save.")
    elif code in (errno.EACCES, errno.EPERM, errno.EROFS):
        way_out = _("You may not save there. Work in a folder of your own, such as Documents.")
    else:
        way_out = _("Choose another name or folder.") if path else ""
    reason = getattr(error, "strerror", None) or error
    return MurmelError(f"{_(message, path=path, reason=reason)} {way_out}".strip())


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
