"""What keeps a pupil's cell from being run at all, in words for a beginner.

Python's own words for these mistakes change with its version, and often guess. So most are found
by trying: a hint is given only if doing as it says mends the line.
"""

import ast
import re
import warnings
from collections.abc import Callable
from difflib import get_close_matches
from itertools import combinations
from typing import NamedTuple

from murmel.text import N_, _

PAIRS = {"(": ")", "[": "]", "{": "}"}
QUOTES = "“”„‟‘’‚«»‹›´"
SIGNS = {"×": "*", "·": "*", "⋅": "*", "÷": "/", "−": "-", "–": "-", "²": "**2", "³": "**3"}
SIGNS |= {"≤": "<=", "≥": ">=", "≠": "!="}
_TEXT_OR_COMMENT = re.compile(r"""(?s)('''|\"\"\"|'|")(?:\\.|.)*?\1|#[^\n]*""")
_KEYWORD = r"\b(?i:def|return|for|in|while|if|elif|else|and|or|not|import|from|break|pass)\b"


class Misprint(NamedTuple):
    hint: str  # empty if the cause is not sure
    lines: list[int]
    said: str = ""  # Python's words, where there is no hint


class Repair(NamedTuple):
    wrong: str  # a pattern, within one line
    right: str | Callable[[re.Match[str]], str]
    hint: str


def _respelt(word: re.Match[str]) -> str:
    near = get_close_matches(word[2], ["def", "return", "for", "while", "else", "import"], 1, 0.75)
    return word[1] + near[0] if near else word[0]


REPAIRS = [
    Repair(
        r"^(\s*(def|for|while|if|elif|else|try|except|with|class)\b.*?);?$",
        r"\1:",
        N_("A colon (:) is missing at the end of this line."),
    ),
    Repair(
        _KEYWORD,
        lambda word: word[0].lower(),
        N_("Python's own words, such as def, for, if and return, have only small letters."),
    ),
    Repair(
        r"^(\s*(?:if|elif|while)\b.*?[^=!<>])=(?![=<>])",
        r"\1==",
        N_("To compare two values, write ==. A single = gives a name its value."),
    ),
    Repair(r"^(\s*)([a-z]+)\b", _respelt, N_("The first word of this line is misspelt.")),
    Repair(r"=([<>])", r"\1=", N_("Write <= or >=, with the = at the end.")),
    Repair(
        r"^(\s*)else\s+(if\b)?(?=\s*[^\s:])",
        r"\1elif ",
        N_("No condition can follow else. For another condition, write elif."),
    ),
    Repair(
        r"^(\s*def \w+)\s*:",
        r"\1():",
        N_("Brackets must follow the function's name, even if they are empty."),
    ),
    Repair(r"^(\s*print) +([^(].*)", r"\1(\2)", N_("What you print must stand in brackets.")),
    Repair(r"(?<=\d),(?=\d)", ".", N_("Write decimals with a point, as in 0.5.")),
    Repair(  # within brackets, a gap may as well lack a comma
        rf"(\b\d+(?=[a-z])|^[^(\[]*\b\d+ +(?=[a-z]))(?!{_KEYWORD})",
        r"\1*",
        N_("A product needs its *, as in 2 * n."),
    ),
    Repair(r"^(\s*(?:return\b|\w+ *=)[^:]*):(?=.)", r"\1/", N_("To divide, write /.")),
    Repair(r"^(\s+\w[\w.]*\(.*\))$", r"\1,", N_("A comma is missing at the end of this line.")),
]


def misprint_in(cell: str) -> Misprint | None:
    """The mistake that would stop the cell from running, or from showing anything."""
    with warnings.catch_warnings(action="ignore"):
        try:
            compile(cell, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        except SyntaxError as error:
            at = min(error.lineno or 1, cell.rstrip().count("\n") + 1)
            plain = Misprint("", [at], f"{type(error).__name__}: {error.msg}")
            return _explained(error, cell, at) or plain
        return _unshown(ast.parse(cell))


def _unshown(cell: ast.Module) -> Misprint | None:
    """A notebook shows only what its last line gives, and only if that is not indented."""
    shows = [
        node
        for node in ast.walk(cell)
        if isinstance(node, ast.Expr) and ast.unparse(node).startswith("lesson.show(")
    ]
    if not shows or cell.body[-1] in shows:
        return None
    last = max(shows, key=lambda node: node.lineno)
    if last in cell.body:
        return Misprint(_("This line must be the last of the cell."), [last.lineno])
    return _not_at_margin(last.lineno)


def _not_at_margin(at: int) -> Misprint:
    return Misprint(_("This line must start at the margin. Remove the spaces before it."), [at])


def _explained(error: SyntaxError, cell: str, at: int) -> Misprint | None:
    if error.msg.startswith("unterminated"):
        return Misprint(_("A quotation mark in this line has no partner."), [at])
    if found := re.match(r"invalid .*character.* \(?U\+(\w+)", error.msg):
        hint = _foreign_sign(chr(int(found[1], 16)))
        return Misprint(hint, [at]) if hint else None
    # With texts and comments out of the way, each bracket and each word is Python's.
    lines = [line.rstrip() for line in _TEXT_OR_COMMENT.sub(_blanked, cell).split("\n")]
    if isinstance(error, IndentationError) or error.msg == "'return' outside function":
        return _left_at_margin(lines, at) or _badly_indented(error, lines, at)
    return _lone_bracket(lines) or _repaired(error, lines, at) or _lone_else(error, lines, at)


def _blanked(found: re.Match[str]) -> str:
    return '"""' + "\n" * found[0].count("\n") + '"""' if found[1] else ""


def _foreign_sign(sign: str) -> str:
    if sign in QUOTES:
        return _(
            'Python knows only straight quotation marks. Write " in place of {sign}.', sign=sign
        )
    if sign in SIGNS:
        return _("Write {right} in place of {wrong}.", right=SIGNS[sign], wrong=sign)
    if not sign.isprintable():
        return _("This line holds an invisible sign that Python cannot read. Type the line again.")
    return ""


def _lone_bracket(lines: list[str]) -> Misprint | None:
    opened: list[tuple[str, int]] = []
    whole = "".join(lines)
    for at, sign in ((at, sign) for at, line in enumerate(lines, 1) for sign in line):
        if sign in PAIRS:
            opened.append((sign, at))
        elif sign in PAIRS.values():
            last = opened[-1][0] if opened else ""
            if last and PAIRS[last] == sign:
                opened.pop()
            elif last and whole.count(last) > whole.count(PAIRS[last]):
                break
            else:
                hint = _("A bracket {sign} in this line has no opening partner.", sign=sign)
                return Misprint(hint, [at])
    if not opened:
        return None
    sign, at = opened[-1]
    return Misprint(_("A bracket {sign} in this line is never closed.", sign=sign), [at])


def _repaired(error: SyntaxError, lines: list[str], at: int) -> Misprint | None:
    """The one repair, or else the two, after which Python can read the line."""
    if "argument" in error.msg or not _fails_at(lines, at):  # no slip of the pen
        return None
    for repairs in (*combinations(REPAIRS, 1), *combinations(reversed(REPAIRS), 2)):
        line = lines[at - 1]
        for repair in repairs:
            line = re.sub(repair.wrong, repair.right, line)
        if not _fails_at([*lines[: at - 1], line, *lines[at:]], at):
            return Misprint(" ".join(_(repair.hint) for repair in repairs), [at])
    return None


def _fails_at(lines: list[str], at: int) -> bool:
    """A mistake further down is another one, and its turn will come."""
    try:
        ast.parse("\n".join(lines))
    except SyntaxError as error:
        return (error.lineno or 0) <= at
    return False


def _lone_else(error: SyntaxError, lines: list[str], at: int) -> Misprint | None:
    word = re.match(r"\s*(else|elif)\b", lines[at - 1])
    if word and error.msg == "invalid syntax" and error.offset == word.start(1) + 1:
        hint = _("{word} must line up with its if, with only indented lines between.", word=word[1])
        return Misprint(hint, [at])
    return None


def _left_at_margin(lines: list[str], at: int) -> Misprint | None:
    """The line that ends a function while its `return` is still to come."""
    ending, is_after_def = 0, False
    for number, line in enumerate(lines, 1):
        if line.startswith(("def ", "class ", "lesson.show(")):
            ending, is_after_def = 0, line.startswith("def ")
        elif is_after_def and not ending and re.match(r"\w", line):
            ending = number
        if 0 < ending <= at <= number and re.search(r"\breturn\b", line):
            hint = _(
                "This line starts at the margin, so it is outside the function. Indent every "
                "line that belongs to the function."
            )
            return Misprint(hint, [ending])
    return None


def _badly_indented(error: SyntaxError, lines: list[str], at: int) -> Misprint | None:
    above = [number for number in range(1, at) if lines[number - 1]][-1:]
    if not isinstance(error, IndentationError):
        return Misprint(_("return can stand only inside a function, indented under def."), [at])
    if isinstance(error, TabError):
        return Misprint(_("Tabs and spaces are mixed. Indent with spaces only."), [*above, at])
    if found := re.match(r"expected an indented block.* line (\d+)", error.msg):
        hint = _("The lines that belong to this one must follow it, indented by four more spaces.")
        return Misprint(hint, [int(found[1])])
    if not above or re.match(r"\s+lesson\.show\(", lines[at - 1]):
        return _not_at_margin(at)
    if error.msg == "unexpected indent":
        hint = _("These lines do not line up. A line moves to the right only after a colon.")
        return Misprint(hint, [*above, at])
    if error.msg.startswith("unindent"):
        hint = _("The second of these lines does not line up with the lines above it.")
        return Misprint(hint, [*above, at])
    return None
