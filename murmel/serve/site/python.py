"""The site's Python: wheels of the kit and of what it imports, and a cut-down copy of Pyodide.

The wheels are packed from what is installed here. So the build needs no network, and the widgets'
Python matches their front ends.
"""

import hashlib
import io
import json
import shutil
import tarfile
import zipfile
from collections.abc import Collection, Iterable, Iterator
from importlib import metadata
from pathlib import Path, PurePath, PurePosixPath
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION
from packaging.requirements import Requirement
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename

import murmel
from murmel.course.source import NOTEBOOKS
from murmel.serve.site import shell
from murmel.text import LANGUAGES, MurmelError, _

# A test holds these two lists to what the package imports.
PURE = (
    "babel",
    "beautifulsoup4",
    "ipywidgets",
    "joblib",
    "latex2mathml",
    "mistune",
    "networkx",
    "openpyxl",
    "tomli-w",
    "tqdm",
    "ziamath",
)
COMPILED = ("matplotlib", "numpy", "pandas", "scipy")  # only Pyodide has these for the browser

_NOT_PACKED = {*COMPILED, "ipython", "traitlets", "jupyterlab-widgets", "widgetsnbextension"}
_BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
_INSTALLERS_NOTES = {"RECORD", "INSTALLER", "direct_url.json"}  # they name this computer's paths
_UNUSED_FOLDERS = {"..", "__pycache__", ".ipynb_checkpoints", "test", "tests"}
# A pure package's compiled modules only speed up the Python files beside them.
_UNUSED_SUFFIXES = {".so", ".pyd", ".pyc", ".map"}

LOCK = "pyodide-lock.json"
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
KERNEL_NEEDS = ("micropip", "ipython", "jedi")  # or JupyterLite's kernel does not start

Packages = dict[str, dict[str, Any]]  # the lock file's entries, by name


def write_wheels(folder: Path) -> list[Path]:
    """Our package, and every pure package that it needs."""
    folder.mkdir(parents=True, exist_ok=True)
    wheels = [_write_wheel(folder, "murmel-fiff", murmel.__version__, _own_files())]
    for name in with_requirements(PURE, _BROWSER, _NOT_PACKED):
        package = installed(name)
        wheels.append(_write_wheel(folder, name, package.version, _files_of(package)))
    return wheels


def with_requirements(
    given: Iterable[str], system: dict[str, str], left_out: Collection[str] = ()
) -> list[str]:
    """These packages, and all that they need on a system with these markers."""
    names = list(given)
    for name in names:  # grows as we go
        package = next(iter(metadata.distributions(name=name)), None)
        for need in map(Requirement, package and package.requires or ()):
            is_new = canonicalize_name(need.name) not in {*names, *left_out}
            if is_new and (not need.marker or need.marker.evaluate(system)):
                names.append(canonicalize_name(need.name))
    return names


def installed(name: str) -> metadata.Distribution:
    """A package that lists its files, as those from pip and conda do."""
    package = next(iter(metadata.distributions(name=name)), None)
    if package is None or package.read_text("RECORD") is None:
        raise incomplete(name)
    return package


def incomplete(name: str) -> MurmelError:
    return MurmelError(
        _(
            "The package {name} is missing or incomplete. Install Murmel Fiff again, in a new "
            "environment.",
            name=name,
        )
    )


def _own_files() -> Iterator[tuple[str, bytes]]:
    info = f"Metadata-Version: 2.1\nName: murmel-fiff\nVersion: {murmel.__version__}\n"
    yield f"murmel_fiff-{murmel.__version__}.dist-info/METADATA", info.encode()
    for inside, root in {
        "murmel": Path(murmel.__file__).parent,
        "murmel/notebooks": NOTEBOOKS,
    }.items():
        for path in root.rglob("*"):
            name = PurePath(inside, path.relative_to(root))
            # A lesson that was run in a checkout leaves its answers beside it.
            if path.is_file() and _is_used(name) and "murmel-answers" not in name.parts:
                yield name.as_posix(), path.read_bytes()


def _files_of(package: metadata.Distribution) -> Iterator[tuple[str, bytes]]:
    for file in package.files or ():
        if _is_used(file) and not file.is_absolute() and file.name not in _INSTALLERS_NOTES:
            yield file.as_posix(), file.read_binary()


def _is_used(name: PurePath) -> bool:
    if name.parent.name == "locale-data" and name.suffix == ".dat":  # most of Babel's weight
        return name.stem.partition("_")[0] in ("root", *LANGUAGES)
    return name.suffix not in _UNUSED_SUFFIXES and _UNUSED_FOLDERS.isdisjoint(name.parts)


def _write_wheel(folder: Path, name: str, version: str, files: Iterable[tuple[str, bytes]]) -> Path:
    """A wheel for Pyodide, which only unzips it. pip would ask for a RECORD too."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as wheel:
        for file, data in sorted(dict(files).items()):
            wheel.writestr(zipfile.ZipInfo(file), data, zipfile.ZIP_DEFLATED)
    # New content gets a new name, so that no browser keeps an old wheel in its cache.
    build = "0" + hashlib.sha256(content.getvalue()).hexdigest()[:8]
    path = folder / f"{name.replace('-', '_')}-{version}-{build}-py3-none-any.whl"
    path.write_bytes(content.getvalue())
    return path


def write_pyodide(given: Path, wheels: Path | None, scratch: Path, target: Path) -> list[str]:
    """Fill `target`. Gives those of the compiled libraries that it could include."""
    source = _unpacked(given, scratch)
    lock = _read_lock(source, given)
    packages = lock["packages"]
    files = _wheels_in(wheels, lock["info"].get("abi_version", "")) if wheels else {}
    for name, package in packages.items():
        if (path := source / Path(package["file_name"]).name).is_file():
            files[name] = path, package["version"]

    kernel = _with_needs(packages, KERNEL_NEEDS)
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
    libraries = [name for name in COMPILED if _with_needs(packages, [name]).keys() <= files.keys()]

    target.mkdir(parents=True)
    for name in RUNTIME:
        shutil.copyfile(source / name, target / name)
    lock["packages"] = _with_needs(packages, [*KERNEL_NEEDS, *libraries])
    for name, package in lock["packages"].items():
        path, version = files[name]
        shutil.copyfile(path, target / path.name)
        digest = hashlib.sha256(path.read_bytes()).hexdigest()
        package.update(file_name=path.name, version=version, sha256=digest)
    (target / LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return libraries


def _unpacked(given: Path, scratch: Path) -> Path:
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


def _read_lock(folder: Path, given: Path) -> dict[str, Any]:
    try:
        lock = json.loads((folder / LOCK).read_bytes())
        fits = lock["info"]["python"].startswith(f"{PYODIDE_PYTHON_VERSION}.")
        lock["packages"] = {canonicalize_name(n): p for n, p in lock["packages"].items()}
        _with_needs(lock["packages"], [*KERNEL_NEEDS, *COMPILED])
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        fits = False
    if not fits or not all((folder / name).is_file() for name in RUNTIME):
        raise _not_pyodide(given)
    return lock


def _with_needs(packages: Packages, names: Iterable[str]) -> Packages:
    """These packages, and all that they depend on."""
    found: Packages = {}
    waiting = list(names)
    while waiting:
        if (name := canonicalize_name(waiting.pop())) not in found:
            found[name] = packages[name]
            waiting += found[name]["depends"]
    return found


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
