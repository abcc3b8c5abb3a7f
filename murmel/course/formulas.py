"""A lesson's formulas and its numbers that vary, and how both are written into its text.

A formula is Python, so only a lesson's own notebook may give one. Its arithmetic is exact.
"""

import ast
import math
import re
import warnings
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from numbers import Integral, Rational
from statistics import median
from types import CodeType
from typing import Any, NamedTuple

import murmel
from murmel.chance.exact import is_number
from murmel.text import MurmelError, _, brief, fault_of, number, percent

MOST_CHOICES = 10_000
_SIGNS = str.maketrans(
    {"^": "**", "²": "**2", "³": "**3", "×": "*", "÷": "/", "−": "-", "–": "-"}
    | {"≤": "<=", "≥": ">=", "≠": "!=", "\u00a0": " ", "\u202f": " "}
)
_HELPERS = {"murmel": murmel, "Fraction": Fraction, "comb": math.comb, "median": median}
_PER_CENT = re.compile(r"(?<![\w.])([0-9]+(?:\.[0-9]+)?) ?%(?! *(?!(?:and|or|if|else)\b)[\w(])")
# Code and LaTeX have braces of their own.
BRACES = re.compile(r"```.*?```|`[^`\n]*`|\$[^$\n]*\\[^$\n]*\$|\{\{|\}\}|\{([^{}\n]+)\}", re.DOTALL)
_SUMS = ast.Constant | ast.BinOp | ast.Name
_STYLE = re.compile(r"(.*):(%|\.|\.[0-9][%f]|/[0-9]+)")
_RANGE = re.compile(
    r"(.+?)(?:,? or (?:one of (.+)|(?:from )?(.+?) to (.+?)(?:,? in steps of (.+))?))?"
)


class _Exactly(ast.NodeTransformer):
    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        if not isinstance(node.value, float):
            return node
        return ast.Call(ast.Name("_exact", ast.Load()), [ast.Constant(repr(node.value))], [])

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Div):
            return ast.Call(ast.Name("_divided", ast.Load()), [node.left, node.right], [])
        return node


def _divided(top: Any, bottom: Any) -> Any:
    return (Fraction(top) if isinstance(top, int) else top) / bottom


def _root(x: Any) -> Fraction | float:
    near = Fraction(root := math.sqrt(x)).limit_denominator()
    return near if near * near == x else root


def _with_points(formula: str) -> str:
    """A comma between digits is a decimal one, unless it stands in a list or among arguments."""
    lists: list[bool] = []  # for each bracket that is open

    def change(found: re.Match[str]) -> str:
        text = found[0]
        if text[-1] in "([{":
            lists.append(text not in ("(", "sqrt("))
        elif text in ")]}":
            del lists[-1:]
        elif not any(lists):
            if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", text):
                ways = {"large": text.replace(",", ""), "small": text.replace(",", ".")}
                raise MurmelError(
                    _("Do you mean {large} or {small}? Write it one of these two ways.", **ways)
                )
            return text.replace(",", ".")
        return text

    return re.sub(r"(?:[^\W\d]\w*)?[(\[{]|[)\]}]|[0-9]+,[0-9]+", change, formula)


@lru_cache(2000)
def _compiled(formula: str) -> tuple[CodeType, frozenset[str]]:
    text = formula.strip().strip("`").translate(_SIGNS).strip()
    text = _with_points(re.sub(r"\{([^\W\d]\w*)\}", r"(\1)", text))  # {p}, as in the text
    try:
        tree = ast.parse(_PER_CENT.sub(r"(\1/100)", text), mode="eval")
    except (SyntaxError, ValueError):
        raise _unreadable(formula) from None
    # Python would quietly make one number of "3 or 4", and a truth of "p < 1, q < 1".
    parts = tree.body.values if isinstance(tree.body, ast.BoolOp) else []
    if isinstance(tree.body, ast.Tuple) or any(isinstance(x, _SUMS) for x in parts):
        raise _unreadable(formula)
    names = frozenset(node.id for node in ast.walk(tree) if isinstance(node, ast.Name))
    exact = ast.fix_missing_locations(_Exactly().visit(tree))
    with warnings.catch_warnings(action="ignore"):  # of "2(1 - p)", which fails when it is run
        return compile(exact, "<formula>", "eval"), names


def _unreadable(formula: str) -> MurmelError:
    return MurmelError(
        _(
            "{formula} cannot be read. Write one number, such as 3/16, 0.4 or 40%, or a formula, "
            "such as 2 * p * (1 - p).",
            formula=brief(formula),
        )
    )


def names_in(formula: str) -> frozenset[str]:
    return _compiled(formula)[1]


def evaluate(formula: str, known: Mapping[str, Any]) -> Any:
    """The kit's public names need no `murmel.` here."""
    code, names = _compiled(formula)
    scope = {"_exact": Fraction, "_divided": _divided, "sqrt": _root, **_HELPERS}
    scope |= {name: getattr(murmel, name) for name in names if name in murmel.__all__}
    scope |= {name: known[name] for name in names if name in known}
    try:
        return eval(code, scope)
    except NameError as error:
        raise MurmelError(
            _(
                "The name {name} is unknown. Check its spelling, or give it a line such as "
                "“- Number {name}: 4”. A choice needs lines such as “- Option {name}: …”.",
                name=error.name,
            )
        ) from None
    except Exception as error:
        if isinstance(error, TypeError) and re.search("not (callable|iterable)", str(error)):
            raise _unreadable(formula) from None  # "p(1 - p)", or "1 in 6"
        problem = str(error) if isinstance(error, MurmelError) else fault_of(error)
        raise MurmelError(
            _("{formula} cannot be worked out: {problem}", formula=brief(formula), problem=problem)
        ) from None


def as_number(formula: str, known: Mapping[str, Any]) -> Any:
    value = evaluate(formula, known)
    if isinstance(value, bool):
        raise _unreadable(formula)
    if not is_number(value) or not abs(value) < 1e100:
        raise MurmelError(
            _(
                "{formula} gives {value}, which is no number. Write decimals with a point. After "
                "an event, add .chance().",
                formula=brief(formula),
                value=brief(value),
            )
        )
    return plain(value)


def plain(value: Any) -> int | Fraction | float:
    """Whole numbers as Python's own, so that they can count and index."""
    if isinstance(value, Integral | Rational):
        exact = Fraction(int(value.numerator), int(value.denominator))
        return int(exact) if exact.denominator == 1 else exact
    return float(value)


class Given(NamedTuple):
    """A named number of a question."""

    formula: str  # of the value that the lesson has
    others: Sequence[Any] = ()  # the values that it may take instead

    @property
    def style(self) -> str:
        """It is shown as it was written."""
        is_decimal = re.fullmatch(r"[−-]?[0-9]*[.,][0-9]+", self.formula)
        return "%" if self.formula.endswith("%") else "." if is_decimal else ""


def read_given(text: str) -> Given:
    """From "40%", "40%, or 10% to 90% in steps of 5%" or "80, or one of 40, 120, 160"."""
    found = _RANGE.fullmatch(text.replace("`", ""))
    assert found
    first, listed, *ends = found.groups()
    others = []
    if listed:
        others = [as_number(x, {}) for x in re.split(r",? (?:or|and) |, |; ?", listed)]
    elif ends[0]:
        low, high = (Fraction(as_number(end, {})) for end in ends[:2])
        parts = 100 if ends[0].endswith("%") else 1
        step = Fraction(1, math.lcm(parts, low.denominator, high.denominator))
        step = Fraction(as_number(ends[2], {})) if ends[2] else step
        if step > 0 and (high - low) / step <= MOST_CHOICES:
            others = [plain(low + n * step) for n in range((high - low) // step + 1)]
    if " or " in text and len(others) < 2:
        raise MurmelError(
            _(
                "Write “40%, or 10% to 90% in steps of 5%”, from low to high and in at most {n} "
                "steps. Or write “2, or one of 3, 4, 6”.",
                n=number(MOST_CHOICES),
            )
        )
    return Given(first, others)


def filled(text: str, known: Mapping[str, Any], styles: Mapping[str, str]) -> str:
    """The text with a value in place of each {formula}. A set such as {1, 2} stays."""

    def fill(found: re.Match[str]) -> str:
        if not found[1]:
            return {"{{": "{", "}}": "}"}.get(found[0], found[0])
        styled = _STYLE.fullmatch(found[1])
        formula, style = styled.groups() if styled else (found[1], styles.get(found[1].strip(), ""))
        if re.fullmatch(r"[\w ]+([,;][\w .…]+)+|[0-9]+", formula):
            return found[0]
        try:
            value = evaluate(formula, known)
        except MurmelError as error:
            way_out = _("For the braces themselves, write them twice.")
            raise MurmelError(f"{error} {way_out}") from None
        return shown(plain(value), style) if is_number(value) else str(value)

    return BRACES.sub(fill, text)


def shown(value: int | Fraction | float, style: str = "") -> str:
    """A style is "%" or "." (as many decimals as it takes), ".1%", ".2f", or "/16"."""
    if style.startswith("/") and value * int(style[1:]) % 1 == 0:
        text = f"{int(value * int(style[1:]))}{style}"
    elif style.endswith("%"):
        text = percent(value, int(style[1]) if style[1:] else places_of(100 * value, 2))
    elif style.endswith("f"):
        text = number(value, int(style[1]))
    elif isinstance(value, Fraction) and style != "." and value.denominator <= 100_000:
        text = str(value)
    else:
        text = number(value, places_of(value, 4))
    return text.replace("-", "−")


def places_of(value: Any, most: int) -> int:
    """The decimals that a number needs."""
    return next(
        (n for n in range(most) if round(float(value), n) == round(float(value), most)), most
    )
