"""Runs a pupil's code so that it cannot freeze the lesson, and says what went wrong in it.

It traces lines, because Windows has no alarm signal and a browser has no threads. So it cannot
stop a single call that never returns, such as 9**9**9, or code in another process.
"""

import ast
import dis
import inspect
import io
import linecache
import sys
import textwrap
import traceback
import weakref
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import cache, partial
from time import perf_counter
from types import CodeType, FrameType
from typing import Any

from murmel.chance.simulation.strategies import name_of
from murmel.text import MurmelError, _, fault_of

SECONDS, LINES, LETTERS = 3.0, 20, 2000
CELL_SECONDS, CELL_LINES, CELL_LETTERS = 5.0, 200, 20_000
LONGEST_GAP = 0.25  # a slow call, as when numba compiles, is no endless loop
LONGEST_SOURCE = 4000
_JUMP_ON_THE_SPOT = bytes([dis.opmap["JUMP_BACKWARD"], 1])


class Endless(BaseException):
    """Stops a pupil's code. It is no Exception, so `except Exception` lets it pass."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Watch:
    """A clock on the code that has these globals, and a ration for what it prints."""

    def __init__(self, names: object, seconds: float, lines: int, letters: int) -> None:
        self._names, self._seconds, self._lines, self._letters = names, seconds, lines, letters
        self._spent = self._last = 0.0
        self._late: dict[CodeType, set[int]] = defaultdict(set)  # the lines run towards the end
        self._is_on = self._is_full = False
        self.printed = ""
        self.stopped = ""  # the message, once the code has been stopped

    def restart(self) -> None:
        """Give the next call its full time."""
        if not self.stopped:
            self._spent = 0.0
            self._late.clear()

    @contextmanager
    def running(self, stdout: Any, stderr: Any) -> Iterator[None]:
        out: Any = _Rationed(stdout, self)
        err: Any = _Rationed(stderr, self)
        earlier = sys.gettrace()
        with redirect_stdout(out), redirect_stderr(err):
            self._is_on = True
            sys.settrace(self._on_call)
            try:
                yield
            finally:
                self._is_on = False
                sys.settrace(earlier)

    def ration(self, text: str) -> str:
        """As much of the text as may still be printed."""
        if not self._is_on:  # something has kept the stream, as a logger does
            return text
        if self._is_full:
            return ""
        lines = text[: self._letters - len(self.printed)].split("\n")
        room = self._lines - self.printed.count("\n")
        kept = "\n".join(lines if len(lines) <= room else [*lines[:room], ""])
        if kept != text:
            self._is_full = True
            gap = "" if (self.printed + kept).endswith("\n") else "\n"
            kept += gap + _("… The rest of what your code prints is left out.") + "\n"
        self.printed += kept
        return kept

    def _on_call(self, frame: FrameType, _event: str, _value: object) -> Any:
        if frame.f_globals is not self._names:
            return None
        if _JUMP_ON_THE_SPOT in frame.f_code.co_code:  # 3.11 sees no line in `while True: pass`
            frame.f_trace_opcodes = True
        self._last = perf_counter()  # the time between two calls is not the pupil's
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, _value: object) -> None:
        now = perf_counter()
        gap, self._last = now - self._last, now
        self._spent += gap if gap < LONGEST_GAP else LONGEST_GAP
        if self._spent > 0.7 * self._seconds and event in ("line", "opcode") and self._is_on:
            self._late[frame.f_code].add(frame.f_lineno)
            if self._spent > self._seconds:
                raise self._stop(frame)

    def _stop(self, frame: FrameType) -> Endless:
        self.stopped = self.stopped or _(
            "Your code was stopped after {n} seconds. It may never end. Check that each loop "
            "can end, or give it less to do.",
            n=round(self._seconds),
        ) + _way_out(_quoted(*_busy_line(frame, self._late)))
        endless = Endless(self.stopped)
        # Python stops tracing when a tracer raises. If a bare `except:` drops the error, go on.
        weakref.finalize(endless, self._trace_again, frame)
        return endless

    def _trace_again(self, frame: FrameType) -> None:
        if self._is_on:
            frame.f_trace = self._on_line
            sys.settrace(self._on_call)


class _Rationed:
    def __init__(self, stream: Any, watch: Watch) -> None:
        self._stream, self._watch = stream, watch

    def write(self, text: str) -> int:
        if kept := self._watch.ration(text):
            self._stream.write(kept)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _busy_line(frame: FrameType, late: Mapping[CodeType, set[int]]) -> tuple[str, int]:
    """The loop that the code has not left lately, and a `while` if there is one."""
    for caller, _line in reversed(list(traceback.walk_stack(frame))):
        file = caller.f_code.co_filename
        if lines := late.get(caller.f_code):
            with suppress(SyntaxError, ValueError):  # max finds no loop
                _is_while, line = max(
                    (isinstance(node, ast.While), node.lineno)
                    for node in ast.walk(ast.parse("".join(linecache.getlines(file))))
                    if isinstance(node, ast.While | ast.For)
                    and node.lineno <= min(lines) <= max(lines) <= (node.end_lineno or 0)
                )
                return file, line
    return frame.f_code.co_filename, frame.f_lineno


@contextmanager
def watching(function: object) -> Iterator[Watch]:
    """Within this block, the pupil's code gets SECONDS, and prints only to `watch.printed`."""
    watch = Watch(_globals_of(function), SECONDS, LINES, LETTERS)
    try:
        with watch.running(io.StringIO(), io.StringIO()):
            yield watch
        if watch.stopped:  # and the pupil's code caught it
            raise Endless(watch.stopped)
    except Endless as endless:
        raise MurmelError(str(endless)) from endless


def running_shell() -> Any:
    """IPython's shell, or None outside it. Asking does not load IPython."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def watch_cells(ids: Iterable[str]) -> None:
    """From now on, watch the notebook's cells that have these ids. Outside IPython, do nothing."""
    if shell := running_shell():
        _cells_of(shell).ids.update(ids)


class _Cells:
    def __init__(self, shell: Any) -> None:
        self.ids: set[str] = set()
        self._shell, self._running = shell, ExitStack()
        shell.events.register("pre_run_cell", self._before)
        shell.events.register("post_run_cell", self._after)

    def _before(self, info: Any) -> None:
        if info.cell_id in self.ids:
            watch = Watch(self._shell.user_global_ns, CELL_SECONDS, CELL_LINES, CELL_LETTERS)
            self._running.enter_context(watch.running(sys.stdout, sys.stderr))

    def _after(self, result: Any) -> None:
        # A magic such as %%capture runs a cell with no id within the watched one.
        if result is None or result.info.cell_id in self.ids:
            self._running.close()


_cells_of = cache(_Cells)


def unwrapped(function: Any) -> Any:
    """The pupil's own `def`, within a partial, a decorator or an object."""
    if isinstance(function, partial):
        return unwrapped(function.func)
    function = inspect.unwrap(function)
    if callable(function) and not hasattr(function, "__globals__"):
        return type(function).__call__
    return function


def _globals_of(function: object) -> object:
    return getattr(unwrapped(function), "__globals__", None)


def source_of_function(function: object) -> str:
    """The function as the pupil wrote it, or else its name."""
    try:
        source = textwrap.dedent(inspect.getsource(unwrapped(function))).rstrip()
    except (OSError, TypeError, SyntaxError):
        return function if isinstance(function, str) else name_of(function)
    return source if len(source) <= LONGEST_SOURCE else source[: LONGEST_SOURCE - 1] + "…"


def explained(error: BaseException, function: object) -> str:
    """Python's words are English and terse, so a beginner is first told what to look for."""
    while isinstance(error, MurmelError) and error.__cause__:
        error = error.__cause__
    if not isinstance(error, Exception):  # Endless explains itself
        return str(error)
    names = _globals_of(function)
    places = [
        _quoted(frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is names
    ]
    if isinstance(error, RecursionError):  # the last call had not begun
        places = places[:-1] or places
    said = str(error) if isinstance(error, MurmelError) else fault_of(error)
    return _hint(error, bool(places)) + _way_out(*places[-1:], said)


def _hint(error: Exception, has_line: bool) -> str:
    if isinstance(error, UnboundLocalError):
        return _("A name is used before it has a value. Give it one first, such as 0.")
    if isinstance(error, TypeError) and "'function'" in str(error):
        return _("To call a function, write brackets after its name.")
    if isinstance(error, NameError):
        spelling = _("Python does not know a name. Check its spelling, and its capital letters.")
        return f"{spelling} " + _("Or a cell above has not been run yet.")
    if isinstance(error, ZeroDivisionError):
        return _("You divide by a number that is sometimes 0. Try adding 1 to it.")
    if isinstance(error, RecursionError):
        return _("The function calls itself without end. Give it a case in which it does not.")
    if isinstance(error, IndexError):
        return _("A list has no item at that place. The first place is 0, and a list can be empty.")
    if not has_line and isinstance(error, TypeError):
        return _("Check the names in brackets, in the line that starts with def.")
    if not has_line:  # it ran to its end, and what it gave back was refused
        return _("Check that the function ends with a line that returns its result.")
    if isinstance(error, TypeError):
        return _("Check that each product has its *, and that decimals have a point, as in 0.5.")
    return _("Look at the line below.")


def _way_out(*details: str) -> str:
    return "\n".join([" " + _("Mend the cell, and run it again with Shift+Enter."), "", *details])


def _quoted(file: str, line: int) -> str:
    return _("Line {n}: {code}", n=line, code=linecache.getline(file, line).strip()[:200]).strip()
