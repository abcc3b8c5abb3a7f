"""Compiling, with a cache that cannot stop a run. Import this only inside `compiled.attempt`.

numba keeps what it compiles beside the package, or else in the user's cache folder.
"""

import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import numba
from numba.core import caching, event, serialize

from murmel.chance.compiled import say_compiling, say_once
from murmel.text import _

if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
    raise ImportError("NUMBA_DISABLE_JIT is set")

_ours: set[Any] = set()


@cache
def jit(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first call, and keep the result on disk. Other threads run while it does."""
    compiled: Any = numba.njit(nogil=True)(function)
    try:
        compiled._cache = _Cache(function)
    except Exception:  # no folder can be written
        compiled._cache = _NoCache()
    _ours.add(compiled)
    return compiled


class _Zipped(caching.CompileResultCacheImpl):
    """For zlib's checksum: damaged machine code would crash Python, and not raise an error."""

    def reduce(self, result: Any) -> bytes:
        return zlib.compress(serialize.dumps(super().reduce(result)))

    def rebuild(self, context: Any, stored: bytes) -> Any:
        return super().rebuild(context, pickle.loads(zlib.decompress(stored)))


class _Cache(caching.FunctionCache):
    _impl_class = _Zipped

    def load_overload(self, *wanted: Any) -> Any:
        try:
            return super().load_overload(*wanted)
        except Exception:  # it is damaged, so numba compiles afresh and fills it again
            self.flush()
            return None

    def save_overload(self, *result: Any) -> None:
        try:
            super().save_overload(*result)
        except Exception:
            self.flush()  # or the new index could point to an older version's code
            _say_not_kept()

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


class _NoCache(caching.NullCache):
    def save_overload(self, *result: Any) -> None:
        _say_not_kept()


def _say_not_kept() -> None:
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
