"""Modules that a released manual named, and that now live elsewhere. Their old paths still work."""

import sys
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

MOVED = {
    "murmel.chance.kernel": "murmel.chance.simulation.kernel",
    "murmel.chance.race": "murmel.chance.chains.race",
    "murmel.classroom.course.answers": "murmel.course.answers",
    "murmel.classroom.course.checking": "murmel.course.checking",
    "murmel.classroom.course.lesson02": "murmel.course.released",
    "murmel.classroom.course.plan": "murmel.course.released",
    "murmel.classroom.course.source": "murmel.course.source",
    "murmel.classroom.reading.headers": "murmel.tallies.reading.header_words",
    "murmel.classroom.throws": "murmel.tallies.throws",
    "murmel.serve.views": "murmel.course.released",
    "murmel.text.errors": "murmel.text",
    "murmel.widgets.course.experiment": "murmel.course.views.experiment",
    "murmel.widgets.course.lesson02": "murmel.course.released",
    "murmel.widgets.lesson_page": "murmel.course.views.lesson",
}
_FOLDERS = {old[:n] for old in MOVED for n, sign in enumerate(old) if sign == "."} - {"murmel"}


class _OldPaths(MetaPathFinder, Loader):
    """Python asks this first: an upgrade can leave an old folder behind, with only caches in it."""

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        is_gone = name in _FOLDERS and not PathFinder.find_spec(name, path)
        return ModuleSpec(name, self) if name in MOVED or is_gone else None

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ in MOVED:
            sys.modules[module.__name__] = import_module(MOVED[module.__name__])


def _inside(folder: str, name: str) -> ModuleType:
    """For `except murmel.chance.race.TooManyPositions`, after a plain `import murmel`."""
    if f"{folder}.{name}" not in MOVED:
        raise AttributeError(f"module {folder!r} has no attribute {name!r}")
    return import_module(f"{folder}.{name}")


def keep_old_paths() -> None:
    sys.meta_path.insert(0, _OldPaths())
    for name in sorted(_FOLDERS):
        folder = vars(import_module(name))
        folder.setdefault("__path__", [])  # only a folder can have modules in it
        folder["__getattr__"] = partial(_inside, name)
