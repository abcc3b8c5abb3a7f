"""Says what went wrong while a pupil's code ran: a hint, the line, and Python's own words.

Each hint is true of every error that gets it. Any other error gets none.
"""

import ast
import dis
import keyword
import linecache
import re
import sys
import warnings
from collections.abc import Iterable
from contextlib import suppress
from types import FrameType, TracebackType
from typing import Any

from murmel.text import N_, MurmelError, _, fault_of

LONGEST_LINE = 200
_NUMBER = r"""['"](int|float|bool|Fraction)['"]"""
_COUNT = r"\(\) (takes .*positional argument|missing \d+ required)"

#: Python's words, which are the same from 3.11 to 3.14, and what they mean.
HINTS = {
    r"TypeError: .*'(function|method|builtin_function_or_method)'": N_(
        "A function is used here without being called. Write round brackets after its name."
    ),
    r"TypeError: .*'NoneType'": N_(
        "A value here is None. A function gives None if it ends without return."
    ),
    rf"TypeError: .* for \^=?: {_NUMBER} and {_NUMBER}": N_(
        "Write a power with **, as in n**0.5. In Python, ^ means something else."
    ),
    rf"TypeError: (can only concatenate str \(not {_NUMBER}|.* for \+=?: {_NUMBER} and 'str')": N_(
        "A text and a number cannot be added. Write a number without quotation marks, or turn it "
        "into a text with str(…)."
    ),
    rf"TypeError: {_NUMBER} object is not callable": N_(
        "A number stands before a bracket. Either a product lacks its *, or a variable has the "
        "name of a function."
    ),
    r"TypeError: 'float' object cannot be interpreted as an integer": N_(
        "A whole number is needed here, not a decimal. round(…) makes one."
    ),
    rf"TypeError: [\w.<>]+{_COUNT}": N_(
        "A function gets too many or too few values in its brackets."
    ),
    r"ZeroDivisionError: .*(division|modulo)": N_(
        "This line divides by 0. Make sure that what you divide by is never 0."
    ),
    r"IndexError: (list|tuple) (assignment )?index out of range": N_(
        "A list has no item at that place. The first place is 0, and a list can be empty."
    ),
}


def told(hint: str, lines: Iterable[str], said: str = "") -> str:
    """The whole message: what is wrong and what to do, and under that, where."""
    advice = _("Mend the cell, and run it again with Shift+Enter.")
    details = "\n".join(filter(None, [*lines, said]))
    return f"{hint} {advice}\n\n{details}".strip()


def numbered(number: int, code: str) -> str:
    return _("Line {n}: {code}", n=number, code=code.strip()[:LONGEST_LINE]).strip()


def quoted(file: str, number: int) -> str:
    return numbered(number, linecache.getline(file, number))


def mistake_of(error: BaseException, names: object, function: Any = None) -> str:
    """`names` are the globals of the pupil's code. `function` is its `def`, if we called that."""
    error = _first_cause(error, names)
    if not isinstance(error, Exception):  # an endless loop explains itself
        return str(error)
    said = str(error) if isinstance(error, MurmelError) else fault_of(error)
    steps = _steps(error, names)
    if not steps:
        return _without_line(said, function)
    is_recursive = isinstance(error, RecursionError) and len(steps) > sys.getrecursionlimit() / 10
    first, last = steps[0], steps[-2 if is_recursive else -1]  # its last call may not have begun
    lines = _places(first, last)
    if is_recursive:
        hint = _("A function keeps calling itself. Give it a case in which it does not.")
    elif last.tb_next:  # it happened inside a library, whose words may mean anything
        hint = ""
    elif re.match(r"TypeError: .*['\"]tuple['\"]", said) and (comma := _decimal_comma(last)):
        hint, lines = _("Write decimals with a point, as in 0.5."), [comma]
    else:
        hint = _hint(error, said, last)
    return told(hint or _("Look at the line below."), lines, said)


def _first_cause(error: BaseException, names: object) -> BaseException:
    """A simulation wraps the error of a pupil's function in one of its own."""
    while isinstance(error, MurmelError) and (cause := error.__cause__):
        is_call = isinstance(cause, TypeError) and re.search(_COUNT, str(cause))
        if not (_steps(cause, names) or is_call or not isinstance(cause, Exception)):
            break
        error = cause
    return error


def _steps(error: BaseException, names: object) -> list[TracebackType]:
    """The part of the traceback that lies in the pupil's code."""
    steps, step = [], error.__traceback__
    while step:
        if step.tb_frame.f_globals is names:
            steps.append(step)
        step = step.tb_next
    return steps


def _places(first: TracebackType, last: TracebackType) -> list[str]:
    file, code = first.tb_frame.f_code.co_filename, last.tb_frame.f_code
    if file == code.co_filename:
        return [quoted(file, last.tb_lineno)]
    elsewhere = _("In {name}, in another cell:", name=code.co_qualname.partition(".")[0])
    return [quoted(file, first.tb_lineno), elsewhere, quoted(code.co_filename, last.tb_lineno)]


def _without_line(said: str, function: Any) -> str:
    code = getattr(function, "__code__", None)
    if code and re.match(f"TypeError: {re.escape(function.__qualname__)}{_COUNT}", said):
        hint = _("Check the names in brackets, in the line that starts with def.")
        return told(hint, [quoted(code.co_filename, code.co_firstlineno)], said)
    return told("", [], said)


def _hint(error: Exception, said: str, step: TracebackType) -> str:
    frame = step.tb_frame
    if isinstance(error, NameError) and (name := re.search(r"'(\w+)'", said)):
        if "variable" in said.partition("'")[0]:  # the function gives it a value somewhere
            return _unset_name(name[1], frame)
        return _unknown_name(name[1], step)
    is_loop = dis.opname[frame.f_code.co_code[step.tb_lasti]] in ("GET_ITER", "FOR_ITER")
    if is_loop and re.match(f"TypeError: {_NUMBER} object is not iterable", said):
        return _("A loop cannot go through a number. To repeat n times, write for i in range(n).")
    return next((_(hint) for words, hint in HINTS.items() if re.match(words, said)), "")


def _unset_name(name: str, frame: FrameType) -> str:
    line = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
    if re.search(rf"\b{name}\s*=.*\b{name}\(", line) and callable(_outside(frame).get(name)):
        return _("{name} is the name of a function. Give your variable another name.", name=name)
    return _("{name} is used before the function has given it a value.", name=name)


def _outside(frame: FrameType) -> dict[str, Any]:
    return frame.f_builtins | frame.f_globals


def _unknown_name(name: str, step: TracebackType) -> str:
    frame = step.tb_frame
    line = linecache.getline(frame.f_code.co_filename, step.tb_lineno)
    if frame.f_code.co_name == "<module>" and (owner := _function_with(name, step)):
        return _(
            "{name} exists only inside the function {function}, and this line is outside it. "
            "Indent every line that belongs to the function.",
            name=name,
            function=owner,
        )
    if name in sys.stdlib_module_names and f"{name}." in line:
        return _("Python needs the line import {name} first. Write it at the top.", name=name)
    for known in (*keyword.kwlist, *frame.f_locals, *_outside(frame)):
        if len(name) > 1 and known.lower() == name.lower():
            return _(
                "Python knows {known}, but not {name}. Capital letters matter.",
                known=known,
                name=name,
            )
    return _(
        "Python does not know the name {name}. Check its spelling, and that the line which gives "
        "it a value has been run.",
        name=name,
    )


def _cell_of(step: TracebackType) -> tuple[str, ast.Module]:
    text = "".join(linecache.getlines(step.tb_frame.f_code.co_filename))
    with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
        return text, ast.parse(text)
    return "", ast.parse("")


def _function_with(name: str, step: TracebackType) -> str:
    """The function above this line, if that has the name as its own and has not returned yet."""
    above = [node for node in _cell_of(step)[1].body if node.lineno < step.tb_lineno]
    for node in [node for node in above if isinstance(node, ast.FunctionDef)][-1:]:
        code = getattr(step.tb_frame.f_globals.get(node.name), "__code__", None)
        is_finished = isinstance(node.body[-1], ast.Return)
        if code and not is_finished and name in (*code.co_varnames, *code.co_cellvars):
            return node.name
    return ""


def _decimal_comma(step: TracebackType) -> str:
    """An earlier line such as `x = 0,5`, which made a pair of a name that this line uses."""
    (text, cell), file = _cell_of(step), step.tb_frame.f_code.co_filename
    used = re.findall(r"\w+", linecache.getline(file, step.tb_lineno))
    for node in ast.walk(cell):
        if isinstance(node, ast.Assign | ast.AugAssign) and isinstance(node.value, ast.Tuple):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            pair = ast.get_source_segment(text, node.value) or ""
            if ast.unparse(target) in used and re.search(r"\d,\d", re.sub(r"\(.*?\)", "", pair)):
                return quoted(file, node.lineno)
    return ""
