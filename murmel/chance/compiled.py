"""numba where it works, plain Python where it does not. Importing this does not load numba."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.util import find_spec

from murmel.text import _, fault_of

HAS_NUMBA = find_spec("numba") is not None  # whether it works shows only when it is tried
_has_failed = False
_said: set[str] = set()
_widget: ContextVar[Callable[[str], None] | None] = ContextVar("widget", default=None)


def may_work() -> bool:
    """Whether numba is installed, and has not failed so far."""
    return HAS_NUMBA and not _has_failed


def attempt(work: Callable[[], object]) -> bool:
    """Do work that loads numba or compiles. If False, the caller must manage without numba."""
    global _has_failed
    if may_work():
        try:
            work()
            return True
        except Exception as error:  # a broken numba can raise anything
            _has_failed = True
            cause = _("numba does not work here ({fault}).", fault=fault_of(error).splitlines()[0])
    elif HAS_NUMBA:
        return False
    else:
        cause = _("numba is missing here.")
    say_once(cause + " " + _("Everything works, but more slowly, and with fewer games by default."))
    return False


@contextmanager
def saying_in(show: Callable[[str], None]) -> Iterator[None]:
    """Nobody sees what a widget's callback prints, so in this block the widget shows it."""
    before = _widget.set(show)
    try:
        yield
    finally:
        _widget.reset(before)


def say_once(message: str) -> None:
    if message not in _said:
        _said.add(message)
        say(message)


def say(message: str) -> None:
    if show := _widget.get():
        show(message)
    else:
        print(message, file=sys.stderr, flush=True)


def say_compiling(is_compiling: bool) -> None:
    """A widget says so for as long as it lasts."""
    message = _("Compiling for this computer. Only the first time takes this long.")
    if show := _widget.get():
        show(message if is_compiling else "")
    else:
        say_once(message)
