"""Reading and writing users' files, with errors that they can act on."""

import csv
import errno
import io
import logging
import os
import re
import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

from murmel.text import LANGUAGES, N_, MurmelError, _, brief, language, number

PathLike = str | os.PathLike[str]
PATIENCE = 5  # seconds to wait for a lock
PICTURES = (".png", ".svg", ".pdf", ".gif")  # which save_picture writes
OTHER_PICTURES = (".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff", ".mp4", ".mov", ".webm")
DOCUMENTS = (".csv", ".tsv", ".xlsx", ".ods", ".docx", ".odt", ".pptx", ".html", ".ipynb", ".py")
HELD_OPEN = (5, 32)  # Windows' "access is denied" and "used by another process"

# Or Beautiful Soup would print that an empty file has letters which it cannot read.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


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
    """Text as editors save it: Unicode with a byte order mark, UTF-8, or else Windows' own."""
    from bs4 import UnicodeDammit

    # Latin-1 reads any bytes, so the library never comes to guess.
    encodings = ["utf-8", "cp1252", "latin-1"]
    return UnicodeDammit(content, user_encodings=encodings).unicode_markup or ""


def check_ending(given: PathLike, ours: str, pictured: str) -> None:
    """Refuse a name that promises a picture or a document, where a file of ours is written."""
    path = as_path(given)
    ending = path.suffix.lower()
    if ending not in (*PICTURES, *OTHER_PICTURES, *DOCUMENTS):
        return
    said = _(
        "{name} was not written: this call makes no {ending} file. Name it {right}.",
        name=path.name,
        ending=ending,
        right=path.with_suffix(ours).name,
    )
    if ending not in DOCUMENTS:
        picture = path.name if ending in PICTURES else path.with_suffix(".png").name
        call = f"murmel.save_picture({pictured}, {picture!r})"
        said += " " + _("For a picture, use {call}.", call=call)
    raise MurmelError(said)


def write_bytes(given: PathLike, content: bytes) -> None:
    with writing(given) as file:
        file.write(content)


@contextmanager
def writing(given: PathLike) -> Iterator[BinaryIO]:
    """Write the whole file or nothing: a crash leaves the old one as it was."""
    path = as_path(given)
    draft = path.parent / f".{secrets.token_hex(6)}.part"
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    except OSError as error:
        raise unwritable(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def make_folder(path: Path, parents: bool = True) -> None:
    try:
        path.mkdir(parents=parents, exist_ok=True)
    except OSError as error:
        raise _explained(N_("The folder {path} cannot be made ({reason})."), path, error) from None


def unwritable(path: PathLike, error: OSError) -> MurmelError:
    return _explained(N_("{path} cannot be written ({reason})."), path, error)


def refused(error: OSError) -> MurmelError:
    """For an error that nothing foresaw, on its way into a widget or the shell."""
    if error.filename is None:
        return _explained(N_("The system refused that ({reason})."), "", error)
    return _explained(N_("{path} cannot be used ({reason})."), error.filename, error)


def _explained(message: str, path: PathLike, error: OSError) -> MurmelError:
    code = error.errno
    if code in (errno.ENOSPC, errno.EDQUOT):
        way_out = _("The disk is full. Free some space, and try again.")
    elif getattr(error, "winerror", None) in HELD_OPEN:
        way_out = _("Close any program that has it open, or work in a folder where you may save.")
    elif code in (errno.EACCES, errno.EPERM, errno.EROFS):
        way_out = _("You may not save there. Work in a folder of your own, such as Documents.")
    elif code in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP):
        way_out = _("This drive cannot lock files. Work in a folder on this computer's own disk.")
    else:
        way_out = _("Choose another name or folder.") if path else ""
    reason = error.strerror or error
    return MurmelError(f"{_(message, path=path, reason=reason)} {way_out}".strip())


def csv_path(name: str, overwrite: bool) -> Path:
    """Where a command's `--csv` may write."""
    path = as_path(name)
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):  # a spreadsheet would call it damaged
        raise MurmelError(
            _("--csv writes plain text. Name the file {path}.", path=path.with_suffix(".csv"))
        )
    if os.path.isdir(path) or not os.path.isdir(path.parent):
        raise MurmelError(_("{path} is not a file in a folder that exists.", path=path))
    if os.path.lexists(path) and not overwrite:
        raise MurmelError(
            _("{path} exists already. Choose another name, or add --overwrite.", path=path)
        )
    return path


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """French and German spreadsheets split at semicolons, and all need the mark to see UTF-8."""
    text, rows = io.StringIO(), [list(row) for row in rows]
    delimiter = "," if language() == "en" else ";"
    # Unquoted, a cell such as "Ann; Bo" would suggest the other delimiter.
    is_risky = any(re.search("[,;|\t]", str(cell)) for row in rows for cell in row)
    quoting: Any = csv.QUOTE_NONNUMERIC if is_risky else csv.QUOTE_MINIMAL
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def kept_as_text(text: str) -> str:
    """An apostrophe stops a spreadsheet from making a formula, a number or a date of a cell."""
    words = set(re.findall(r"[^\W\d_]+", text.casefold()))
    is_value = re.search("[0-9]", text) and words <= _words_in_values()
    is_truth = text.casefold() in ("true", "false", "vrai", "faux", "wahr", "falsch")
    return f"'{text}" if is_value or is_truth or re.match(r"\s*[=+\-@#]", text) else text


@cache
def _words_in_values() -> set[str]:
    """As in 1e5, 9 am and Mai 3."""
    from babel.dates import get_month_names

    months = [name.casefold() for x in LANGUAGES for name in get_month_names(locale=x).values()]
    return {"e", "a", "p", "am", "pm", "mrz"} | {x[:n] for x in months for n in range(3, 10)}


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

    The lock is a hidden file beside it, which the system frees if a process dies.
    """
    if sys.platform == "emscripten":  # a browser's Python has one user, and no locks
        yield
        return
    import filelock

    folder, name = os.path.split(os.path.realpath(path))
    # A soft lock would outlast a crash, and shut the class out.
    lock = filelock.FileLock(os.path.join(folder, f".{name}.lock"), fallback_to_soft=False)
    try:
        os.stat(folder)  # filelock would make it, and so hide a typing slip or a missing drive
        held = lock.acquire(timeout=0 if if_taken else PATIENCE, poll_interval=0.005)
    except filelock.Timeout:
        busy = _("{name} is kept busy by somebody else. Try again in a moment.", name=name)
        raise MurmelError(if_taken or busy) from None
    except OSError as error:
        raise unwritable(path, error) from None
    with held:
        yield
