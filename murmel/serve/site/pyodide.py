"""A copy of Pyodide inside the site, cut down to the packages that the lessons use."""

import hashlib
import json
import shutil
import tarfile
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename

from murmel.serve.site import shell
from murmel.serve.site.wheels import COMPILED
from murmel.text import MurmelError, _

LOCK = "pyodide-lock.json"
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
KERNEL = ("micropip", "ipython", "jedi")  # JupyterLite's kernel does not start without these

Packages = dict[str, dict[str, Any]]  # the lock file's entries, by name


def unpacked(given: Path, scratch: Path) -> Path:
    """The folder with Pyodide's files, from a folder, a release or an npm package."""
    if given.is_dir():
        folders = [given, given / "pyodide", given / "package"]
        return next((folder for folder in folders if (folder / LOCK).is_file()), given)
    scratch.mkdir()
    try:
        with tarfile.open(given, "r|*") as archive:
            for member in archive:
                path = PurePosixPath(member.name.replace("\\", "/"))
                if member.isfile() and len(path.parts) <= 2 and ":" not in path.name:
                    with (scratch / path.name).open("wb") as file:
                        shutil.copyfileobj(archive.extractfile(member), file)  # type: ignore[arg-type,misc]
    except (OSError, EOFError, tarfile.TarError):
        raise _not_pyodide(given) from None
    return scratch


def read_lock(folder: Path, given: Path) -> dict[str, Any]:
    try:
        lock = json.loads((folder / LOCK).read_bytes())
        fits = lock["info"]["python"].startswith(f"{PYODIDE_PYTHON_VERSION}.")
        lock["packages"] = {canonicalize_name(n): p for n, p in lock["packages"].items()}
        with_needs(lock["packages"], [*KERNEL, *COMPILED])
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        fits = False
    if not fits or not all((folder / name).is_file() for name in RUNTIME):
        raise _not_pyodide(given)
    return lock


def with_needs(packages: Packages, names: Iterable[str]) -> Packages:
    """These packages, and all that they depend on."""
    found: Packages = {}
    waiting = list(names)
    while waiting:
        if (name := canonicalize_name(waiting.pop())) not in found:
            found[name] = packages[name]
            waiting += found[name]["depends"]
    return found


def write_pyodide(given: Path, wheels: Path | None, scratch: Path, target: Path) -> list[str]:
    """Fill `target`. Gives those of the compiled libraries that it could include."""
    source = unpacked(given, scratch)
    lock = read_lock(source, given)
    packages = lock["packages"]
    files = _wheels_in(wheels, lock["info"].get("abi_version", "")) if wheels else {}
    for name, package in packages.items():
        if (path := source / Path(package["file_name"]).name).is_file():
            files[name] = path, package["version"]

    kernel = with_needs(packages, KERNEL)
    if lacking := sorted(kernel.keys() - files.keys()):
        pins = " ".join(f"{name}=={kernel[name]['version']}" for name in lacking)
        options = f"--no-deps --python-version {PYODIDE_PYTHON_VERSION}"
        raise MurmelError(
            _(
                "This Pyodide lacks packages that it needs to start. Fetch them with the line "
                "below, then add --wheels {folder}.",
                folder=wheels or "wheels",
            )
            + f'\n{shell.pip()} download {options} --dest "{wheels or "wheels"}" {pins}'
        )
    libraries = [name for name in COMPILED if with_needs(packages, [name]).keys() <= files.keys()]

    target.mkdir(parents=True)
    for name in RUNTIME:
        shutil.copyfile(source / name, target / name)
    lock["packages"] = with_needs(packages, [*KERNEL, *libraries])
    for name, package in lock["packages"].items():
        path, version = files[name]
        shutil.copyfile(path, target / path.name)
        digest = hashlib.sha256(path.read_bytes()).hexdigest()
        package.update(file_name=path.name, version=version, sha256=digest)
    (target / LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return libraries


def _wheels_in(folder: Path, abi: str) -> dict[str, tuple[Path, str]]:
    """The newest wheel of each package that this Pyodide can run, with its version."""
    if not folder.is_dir():
        raise MurmelError(_("There is no folder {path}. Check its name.", path=folder.absolute()))
    platforms = {"any", f"pyemscripten_{abi}_wasm32", f"pyodide_{abi}_wasm32"}
    usable = []
    for path in folder.glob("*.whl"):
        try:
            name, version, _build, tags = parse_wheel_filename(path.name)
        except InvalidWheelFilename:
            continue
        if any(tag.platform in platforms for tag in tags):
            usable.append((version, name, path))
    return {name: (path, str(version)) for version, name, path in sorted(usable)}


def _not_pyodide(given: Path) -> MurmelError:
    return MurmelError(
        _(
            "{path} is not Pyodide {version}. Give the folder or the archive of that release, "
            "or the file that “{npm} pack pyodide@{version}” writes.",
            path=given,
            npm=shell.npm(),
            version=PYODIDE_VERSION,
        )
    )
