"""Tries a pupil's copy as the site would run it: with no other file, and few packages.

That takes a Python of its own, which runs this module as its program.
"""

import contextlib
import io
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib import metadata
from typing import Any

from packaging.utils import canonicalize_name

import murmel
from murmel.course.cells import SET_UP, Cell, at
from murmel.course.source import Source, run, unpacked
from murmel.serve.site.python import PURE, with_requirements
from murmel.text import MurmelError, _, fault_of, language, set_language

PATIENCE = 120  # seconds


def refuse_what_cannot_run(own: Sequence[Source], libraries: Sequence[str]) -> None:
    """`libraries` are those of the compiled ones that the site has."""
    lessons = {source.path.name: source.packed(teacher=False) for source in own}
    with tempfile.TemporaryDirectory(prefix="murmel-trial-") as folder:
        try:
            done = subprocess.run(
                [sys.executable, "-X", "utf8", "-m", __name__],
                input=json.dumps([lessons, libraries, language()]),
                cwd=folder,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=PATIENCE * len(own),
            )
        except subprocess.TimeoutExpired:
            raise MurmelError(
                _(
                    "A lesson takes minutes to open, which is too slow for a browser. Nothing "
                    "was written. Make its simulations shorter."
                )
            ) from None
    if done.returncode:
        raise MurmelError(
            _("The site could not run these cells, so nothing was written.")
            + f"\n{(done.stdout or done.stderr).strip()}\n"
            + _(
                "Change or delete them. The site has none of your other files. For matplotlib, "
                "NumPy, pandas and SciPy, leave out --pyodide, or give it Pyodide's full release."
            )
        )


def _hide_all_but(packages: list[str]) -> None:
    for module, owners in metadata.packages_distributions().items():
        is_lacking = set(packages).isdisjoint(map(canonicalize_name, owners))
        if is_lacking and module not in sys.stdlib_module_names:
            sys.modules.setdefault(module, None)  # type: ignore[arg-type]


def _problems(name: str, packed: str) -> Iterator[str]:
    source = unpacked(packed, name)
    names = {"murmel": murmel, "lesson": murmel.lesson(name, packed=packed, files=False)}
    facts = {"murmel": murmel, "__name__": "facts"}
    shown = (cell for cell in source.cells if not cell.only & {"paper", "python"})
    for cell in sorted(shown, key=lambda cell: cell.kind != "facts"):
        try:
            with at(cell.place), contextlib.redirect_stdout(io.StringIO()):
                _try(source, cell, names, facts)
        except Exception as error:
            if lacking := _lacking(error):
                yield _("{place}: {problem}", place=cell.place, problem=lacking)
            elif cell.kind != "code":  # there, a mistake may be the pupil's to find
                yield str(error) if isinstance(error, MurmelError) else fault_of(error)
            if cell.kind == "facts":  # every other cell would fail for the same reason
                return


def _try(source: Source, cell: Cell, names: dict[str, Any], facts: dict[str, Any]) -> None:
    if cell.kind == "facts":
        run([cell], facts)
    elif cell.kind in ("set-up", "code"):
        run([replace(cell, text=SET_UP.sub("lesson", cell.text))], names)
    elif cell.is_asked:
        source.stems[cell.name].check(is_strict=False)
        names["lesson"].show(cell.name)
    elif cell.kind == "view" and _has_a_chart(names["lesson"].show(cell.name)):
        import matplotlib  # noqa: F401  (as the view would, at its first press)


def _has_a_chart(widget: Any) -> bool:
    """A game can be played without its chart."""
    from murmel.widgets.chart import Chart

    inside = () if isinstance(widget, murmel.Stepper) else getattr(widget, "children", ())
    return isinstance(widget, Chart) or any(map(_has_a_chart, inside))


def _lacking(error: BaseException | None) -> str:
    """The package or file whose lack lies behind the error, in a sentence."""
    if isinstance(error, ModuleNotFoundError):
        return _("The site lacks {name}.", name=str(error.name).partition(".")[0])
    if isinstance(error, FileNotFoundError) and error.filename:
        return _("The site lacks {name}.", name=error.filename)
    return _lacking(error.__context__) if error else ""


def _main(lessons: dict[str, str], libraries: list[str], code: str) -> bool:
    packages = with_requirements([*PURE, *libraries, "ipython"], {"extra": ""})
    _hide_all_but([*packages, "ipykernel"])  # the browser's kernel has a stand-in for that
    set_language(code)
    found = [problem for lesson in lessons.items() for problem in _problems(*lesson)]
    print(*found, sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(_main(*json.load(sys.stdin)))
