"""The one switch for numba: compiled code where it works, plain Python where it does not.

Importing this does not load numba.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.util import find_spec

from murmel.text import MurmelError, _, fault_of

HAS_NUMBA = find_spec("numba") is not None
_fault = ""  # a sentence on a numba that is installed but broken, which shows only when it is tried
_said: set[str] = set()
_widget: ContextVar[Callable[[str], None] | None] = ContextVar("widget", default=None)


def may_work() -> bool:
    """Whether numba is installed, and has not failed so far."""
    return HAS_NUMBA and not _fault


def attempt(work: Callable[[], object]) -> bool:
    """Do work that loads numba or compiles. If False, the caller must manage without numba."""
    global _fault
    if may_work():
        try:
            work()
            return True
        except MurmelError as error:
            _fault = str(error)
        except Exception as error:  # a broken numba can raise anything, and at length
            _fault = _("numba does not work here ({fault}).", fault=fault_of(error).splitlines()[0])
    slower = _("Games are played more slowly, fewer by default, and without the expert.")
    say_once(f"{why_not()} {slower}")
    return False


def why_not() -> str:
    """A sentence on why numba is not used."""
    return _fault if HAS_NUMBA else _("numba is missing here.")


@contextmanager
def saying_in(show: Callable[[str], None]) -> Iterator[None]:
    """Nobody sees what a widget's callback prints, so in this block the widget shows it."""
    before = _widget.set(show)
    try:
        yield
    finally:
        _widget.reset(before)


def say(message: str) -> None:
    """Tell the user something about this computer: in the widget at work, or on stderr."""
    if show := _widget.get():
        show(message)
    else:
        print(message, file=sys.stderr, flush=True)


def say_once(message: str) -> None:
    if message not in _said:
        _said.add(message)
        say(message)


def say_compiling(is_compiling: bool) -> None:
    """A widget says so for as long as it lasts."""
    message = _("Compiling for this computer. Only the first time takes this long.")
    if show := _widget.get():
        show(message if is_compiling else "")
    else:
        say_once(message)
