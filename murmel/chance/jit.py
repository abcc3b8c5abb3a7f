"""Compiling with numba. Import this only inside `compiled.attempt`.

numba keeps what it compiles beside the package, or else in the user's cache folder.
"""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import event

from murmel.chance.compiled import say_compiling, say_once
from murmel.text import MurmelError, _

if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
    raise ImportError("NUMBA_DISABLE_JIT is set")

_ours: set[Any] = set()


@cache
def jit(function: Callable[..., Any], *sources: Path) -> Callable[..., Any]:
    """The function, compiled at its first call and cached on disk. Other threads run while it does.

    sources: the other files whose functions or constants it uses.
    """
    # numba sees changes to the function's own file alone, and a disk that fills while it saves
    # leaves its index pointing to the old code. So each version gets cache files of its own name.
    files = b"".join(file.read_bytes() for file in (Path(inspect.getfile(function)), *sources))
    version = hashlib.sha256(numba.__version__.encode() + files).hexdigest()[:10]
    function.__qualname__ = f"{function.__name__}_{version}"
    try:
        fast: Any = numba.njit(function, nogil=True, cache=True)
    except RuntimeError:  # no folder can be written
        fast = numba.njit(function, nogil=True)
    _ours.add(fast)

    def call(*arguments: Any) -> Any:
        try:
            result = fast(*arguments)
        except Exception as error:
            if isinstance(error, OSError) and fast.signatures:  # compiled, but the disk is full
                _say_not_saved()
                return fast(*arguments)
            if fast.stats.cache_misses or fast.signatures:  # numba got past reading its cache
                raise
            damaged = _(
                "numba cannot read its cache. Delete the folder {folder}, and start again.",
                folder=fast.stats.cache_path,
            )
            raise MurmelError(damaged) from error
        if fast.stats.cache_path is None:
            _say_not_saved()
        return result

    return call


def _say_not_saved() -> None:
    say_once(
        _(
            "What was compiled cannot be saved, so the next start will be as slow. Free some disk "
            "space, or set NUMBA_CACHE_DIR to a folder that can be written."
        )
    )


class _Announcer(event.Listener):
    """numba calls this when it has found nothing on disk."""

    def on_start(self, compiling: Any) -> None:
        if compiling.data["dispatcher"] in _ours:
            say_compiling(True)

    def on_end(self, compiling: Any) -> None:
        if compiling.data["dispatcher"] in _ours:
            say_compiling(False)


event.register("numba:compile", _Announcer())
