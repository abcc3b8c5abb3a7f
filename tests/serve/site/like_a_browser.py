"""Runs a script as a browser-only Python would: python like_a_browser.py WHEELS SCRIPT.

Pure packages come from the site's wheels alone. There is no numba, no thread and no process.
"""

import os
import runpy
import subprocess
import sys
import tempfile
import threading
import zipfile
from importlib import machinery, metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name


def from_pyodide():
    """The packages that Pyodide brings, as the ones installed here stand in for them."""
    found, waiting = set(), ["ipython", "matplotlib", "numpy", "pandas", "scipy"]
    while waiting:
        if (name := canonicalize_name(waiting.pop())) not in found:
            found.add(name)
            needs = map(Requirement, metadata.requires(name) or ())
            waiting += [n.name for n in needs if not n.marker or n.marker.evaluate({"extra": ""})]
    return found - {"psutil"}


class OnlyTheSite(machinery.PathFinder):
    """Finds no installed package that the browser would lack."""

    hidden = set()

    @classmethod
    def find_spec(cls, name, path=None, target=None):
        return None if name in cls.hidden else super().find_spec(name, path, target)


class Refused(RuntimeError, OSError):
    """Pyodide refuses a thread with the one, and a process with the other."""


def refuse(*arguments, **options):
    raise Refused("a browser has no threads and no processes")


def main(wheels, script):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as unpacked:
        for wheel in Path(wheels).glob("*.whl"):
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(unpacked)
        brought, packed = from_pyodide(), {path.stem for path in Path(unpacked).iterdir()}
        for module, owners in metadata.packages_distributions().items():
            if module not in packed and brought.isdisjoint(map(canonicalize_name, owners)):
                OnlyTheSite.hidden.add(module)
        sys.meta_path[sys.meta_path.index(machinery.PathFinder)] = OnlyTheSite
        sys.path.insert(0, unpacked)

        import matplotlib.font_manager  # noqa: F401  (its first search for fonts starts a thread)

        sys.modules["_multiprocessing"] = None
        threading.Thread.start = subprocess.Popen._execute_child = os.fork = refuse

        import murmel
        from murmel.widgets.panel import Panel

        assert Path(murmel.__file__).is_relative_to(unpacked)
        Panel._raise_faults = True
        runpy.run_path(script)


if __name__ == "__main__":
    main(*sys.argv[1:])
