"""The site's folder. It lists what was built, so that a new build replaces nothing else.

The list has `"format": 1`, and the name and SHA-256 of each file. What the user added is kept. If
an edited or added file is in a new build's way, it is named and nothing is written.
"""

import contextlib
import hashlib
import json
from pathlib import Path

from murmel.files import write_bytes
from murmel.text import MurmelError, _

RECEIPT = "murmel-site.json"

Files = set[tuple[str, str]]  # each file's name in the folder, and its SHA-256


def built_before(folder: Path) -> Files:
    """What an earlier build wrote. Any other folder is refused, unless it is empty."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return set()
    try:
        receipt = json.loads((folder / RECEIPT).read_bytes())
        if receipt["format"] > 1:
            raise MurmelError(_("{name} needs a newer version of Murmel Fiff.", name=folder))
        return {(str(name), str(digest)) for name, digest in receipt["files"]}
    except MurmelError:
        raise
    except (OSError, ValueError, LookupError, TypeError):
        raise MurmelError(
            _(
                "{path} is already there, and is not a site that this command built. Nothing "
                "was written. Choose a new or empty folder.",
                path=folder,
            )
        ) from None


def publish(site: Path, folder: Path) -> None:
    """Copy the site into the folder. Files that were added or edited there are never lost."""
    old = built_before(folder)
    new = {
        path.relative_to(site).as_posix(): _digest(path)
        for path in sorted(site.rglob("*"))
        if path.is_file()
    }
    there = {
        name: _digest(folder / name)
        for name in {*new, *dict(old)}
        if (folder / name).is_file() and (folder / name).resolve().is_relative_to(folder.resolve())
    }
    changed = [name for name in new if there.get(name) != new[name]]
    for name in changed:
        if (folder / name).exists() and (name, there.get(name)) not in old:
            raise MurmelError(
                _(
                    "{path} was changed or added after the last build, so nothing was written. "
                    "Move that file away, or choose another folder.",
                    path=folder / name,
                )
            )

    folder.mkdir(parents=True, exist_ok=True)
    _write_receipt(folder, old | set(new.items()))  # a build that is cut short can be run again
    for name in changed:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_bytes(folder / name, (site / name).read_bytes())
    for name, digest in old:
        if name not in new and there.get(name) == digest:
            (folder / name).unlink()
            with contextlib.suppress(OSError):  # only an empty folder goes
                (folder / name).parent.rmdir()
    _write_receipt(folder, set(new.items()))


def _write_receipt(folder: Path, files: Files) -> None:
    write_bytes(folder / RECEIPT, json.dumps({"format": 1, "files": sorted(files)}).encode())


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
