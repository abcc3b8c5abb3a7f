"""Wheels for the browser, packed from what is installed here.

So the build needs no network, and the widgets' Python matches their front ends.
"""

import base64
import csv
import hashlib
import io
import zipfile
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path, PurePath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import murmel
from murmel.course.source import NOTEBOOKS
from murmel.text import LANGUAGES, MurmelError, _

# A test holds these two lists to what the package imports.
PURE = (
    "babel",
    "ipywidgets",
    "joblib",
    "mistune",
    "networkx",
    "openpyxl",
    "tomli-w",
    "tqdm",
)
COMPILED = ("matplotlib", "numpy", "pandas", "scipy")  # only Pyodide has these for the browser

_NOT_PACKED = {*COMPILED, "ipython", "traitlets", "jupyterlab-widgets", "widgetsnbextension"}
_BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
_UNUSED_FOLDERS = {"..", "__pycache__", ".ipynb_checkpoints", "test", "tests"}
# A pure package's compiled modules only speed up the Python files beside them.
_UNUSED_SUFFIXES = {".so", ".pyd", ".pyc", ".map"}


def write_wheels(folder: Path) -> list[Path]:
    """Our package, and every pure package that it needs."""
    folder.mkdir(parents=True, exist_ok=True)
    wheels = [_write(folder, "murmel-fiff", murmel.__version__, dict(_own_files()))]
    for name, package in sorted(needed().items()):
        wheels.append(_write(folder, name, package.version, dict(_files_of(package))))
    return wheels


def needed() -> dict[str, metadata.Distribution]:
    found: dict[str, metadata.Distribution] = {}
    waiting = list(PURE)
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name not in found and name not in _NOT_PACKED:
            found[name] = installed(name)
            needs = map(Requirement, found[name].requires or ())
            waiting += [n.name for n in needs if not n.marker or n.marker.evaluate(_BROWSER)]
    return found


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
        name = file.as_posix()
        if file.parts[0].endswith(".dist-info"):
            if file.name in ("RECORD", "WHEEL", "INSTALLER", "REQUESTED", "direct_url.json"):
                continue
            name = "/".join([_info(package.name, package.version), *file.parts[1:]])
        if _is_used(file) and not file.is_absolute():
            yield name, file.read_binary()


def _is_used(name: PurePath) -> bool:
    if name.parent.name == "locale-data" and name.suffix == ".dat":  # most of Babel's weight
        return name.stem.partition("_")[0] in ("root", *LANGUAGES)
    return name.suffix not in _UNUSED_SUFFIXES and _UNUSED_FOLDERS.isdisjoint(name.parts)


def _stem(name: str, version: str) -> str:
    return f"{canonicalize_name(name).replace('-', '_')}-{version}"


def _info(name: str, version: str) -> str:
    return f"{_stem(name, version)}.dist-info"


def _write(folder: Path, name: str, version: str, content: Mapping[str, bytes]) -> Path:
    info = _info(name, version)
    files = {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode(),
        f"{info}/WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        **dict(sorted(content.items())),
    }
    record = io.StringIO()
    rows = [(file, f"sha256={_digest(data)}", len(data)) for file, data in files.items()]
    csv.writer(record).writerows([*rows, (f"{info}/RECORD", "", "")])
    files[f"{info}/RECORD"] = record.getvalue().encode()
    # New content gets a new name, so that no browser keeps an old wheel in its cache.
    build = "0" + hashlib.sha256(files[f"{info}/RECORD"]).hexdigest()[:8]
    path = folder / f"{_stem(name, version)}-{build}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for file, data in files.items():
            wheel.writestr(zipfile.ZipInfo(file), data, zipfile.ZIP_DEFLATED)
    return path


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
