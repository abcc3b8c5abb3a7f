"""Runs a pupil's code so that it cannot freeze the lesson, and has its mistakes explained.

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
import warnings
import weakref
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import cache, partial
from itertools import takewhile
from time import perf_counter
from types import CodeType, FrameType
from typing import Any

from murmel.chance.simulation.strategies import name_of
from murmel.course.misprints import misprint_in
from murmel.course.mistakes import mistake_of, numbered, quoted, told
from murmel.text import MurmelError, _
from murmel.widgets.shell import running_request, running_shell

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
        self.returned = ("", 0)  # the file and the line at which a function last ended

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
        if event == "return":
            self.returned = frame.f_code.co_filename, frame.f_lineno
        now = perf_counter()
        gap, self._last = now - self._last, now
        self._spent += gap if gap < LONGEST_GAP else LONGEST_GAP
        if self._spent > 0.7 * self._seconds and event in ("line", "opcode") and self._is_on:
            self._late[frame.f_code].add(frame.f_lineno)
            if self._spent > self._seconds:
                raise self._stop(frame)

    def _stop(self, frame: FrameType) -> Endless:
        hint = _(
            "Your code was stopped after {n} seconds. It may never end. Check that each loop "
            "can end, or give it less to do.",
            n=round(self._seconds),
        )
        self.stopped = self.stopped or told(hint, [quoted(*_busy_line(frame, self._late))])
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


def watch_cells(ids: Iterable[str]) -> None:
    """From now on, watch the notebook's cells that have these ids. Outside IPython, do nothing."""
    if shell := running_shell():
        _cells_of(shell).ids.update(ids)


def running_cell_id() -> str | None:
    """Not every editor says which cell it runs."""
    return running_request("metadata").get("cellId")


class ShownMistake(Exception):
    """A message that IPython shows in place of a traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class _Cells:
    """IPython's hooks for the watched cells. They leave every other cell alone."""

    has_side_effects = True  # so IPython does not call us merely to see if a cell is complete

    def __init__(self, shell: Any) -> None:
        self.ids: set[str] = set()
        self._shell, self._running = shell, ExitStack()
        self._is_reading, self._blank_lines = False, 0
        shell.input_transformers_cleanup.insert(0, self)
        shell.input_transformers_post.append(self._with_blank_lines)
        shell.events.register("pre_run_cell", self._before)
        shell.events.register("post_run_cell", self._after)

    def _is_lessons(self, cell_id: str | None, text: str) -> bool:
        return cell_id in self.ids if cell_id else "lesson.show(" in text

    def __call__(self, lines: list[str]) -> list[str]:
        """Read the cell before IPython does. No later hook hears of every SyntaxError."""
        if self._is_reading:
            return lines
        text, self._blank_lines = "".join(lines), 0
        if self._is_lessons(running_cell_id(), text):
            self._blank_lines = len(list(takewhile(str.isspace, lines)))
            self._running.enter_context(_without_guesses())
            code = self._as_python(text)
            if found := misprint_in(code):
                quotes = (numbered(n, code.split("\n")[n - 1]) for n in found.lines)
                raise ShownMistake(
                    told(found.hint or _("Look at the line below."), quotes, found.said)
                )
        return lines

    def _as_python(self, text: str) -> str:
        self._is_reading = True
        try:
            return self._shell.transform_cell(text)
        except SyntaxError:
            return text
        finally:
            self._is_reading = False

    def _with_blank_lines(self, lines: list[str]) -> list[str]:
        """IPython drops those at the top, and its line numbers would not be the editor's."""
        return ["\n"] * self._blank_lines + lines

    def _before(self, info: Any) -> None:
        shell, running = self._shell, self._running
        if self._is_lessons(info.cell_id, info.raw_cell):
            running.callback(setattr, shell, "CustomTB", shell.CustomTB)
            running.callback(setattr, shell, "custom_exceptions", shell.custom_exceptions)
            shell.set_custom_exc((Exception,), _show_mistake)
        if info.cell_id in self.ids:
            watch = Watch(shell.user_global_ns, CELL_SECONDS, CELL_LINES, CELL_LETTERS)
            running.enter_context(watch.running(sys.stdout, sys.stderr))

    def _after(self, result: Any) -> None:
        # A magic such as %%capture runs a cell with no id within the watched one.
        if result is None or result.info.cell_id or not running_cell_id():
            self._running.close()


def _show_mistake(shell: Any, _kind: object, error: Exception, *_more: Any, **_named: Any) -> None:
    if not isinstance(error, ShownMistake):
        error = ShownMistake(mistake_of(error, shell.user_global_ns))
    shell.showtraceback((ShownMistake, error, None))


@contextmanager
def _without_guesses() -> Iterator[None]:
    """Of `2(n + 1)`, Python warns that a comma may be missing. The error itself says more."""
    warnings.filterwarnings("ignore", ".*perhaps you missed a comma", SyntaxWarning)
    ours = warnings.filters[0]
    try:
        yield
    finally:  # filters that the cell has set must stay
        warnings.filters = [each for each in warnings.filters if each != ours]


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
    """What went wrong in a call of the pupil's function."""
    return mistake_of(error, _globals_of(function), unwrapped(function))
