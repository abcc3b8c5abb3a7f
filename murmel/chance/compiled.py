"""numba where there is one, plain Python where there is none.

numba keeps what it compiles beside the package, or else in the user's cache folder.
"""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

from murmel.text import _

try:
    import numba
except ImportError:  # a browser-only Python, or a NumPy that is too new for numba
    numba = None  # type: ignore[assignment]

Function = TypeVar("Function", bound=Callable[..., Any])

HAS_NUMBA: bool = numba is not None and not numba.config.DISABLE_JIT  # type: ignore[attr-defined]
_said: set[str] = set()
_announced: set[Any] = set()


def jit(function: Function) -> Function:
    """Compile on first call, and keep the result on disk. Other threads run while it does."""
    if not HAS_NUMBA:
        return function
    try:
        return numba.njit(cache=True, nogil=True)(function)  # type: ignore[return-value]
    except RuntimeError:  # no folder can be written: compile anew in each process
        return numba.njit(nogil=True)(function)  # type: ignore[return-value]


def announce_compiling(function: Any) -> None:
    """Call this before a `jit` function, so that a long first call explains itself."""
    if not HAS_NUMBA:
        say_once(_("numba is missing here. Everything works, but more slowly."))
    else:
        _announced.add(function)


def say_once(message: str) -> None:
    if message not in _said:
        _said.add(message)
        print(message, file=sys.stderr, flush=True)


if HAS_NUMBA:
    from numba.core import event

    class _Announcer(event.Listener):
        """numba calls this when it has found nothing on disk."""

        def on_start(self, compiling: Any) -> None:
            if compiling.data["dispatcher"] in _announced:
                say_once(_("Compiling for this computer. Only the first time takes this long."))

        def on_end(self, compiling: Any) -> None:
            pass

    event.register("numba:compile", _Announcer())
