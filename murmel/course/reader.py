"""Reads mathematics as people write it: a teacher's formulas, and a pupil's answers.

One notation serves both. It is rewritten as Python, which `ast` parses. A teacher's formula is
part of a lesson's notebook, and is run as code. A pupil's answer never is: its tree may hold only
arithmetic. What could mean two things is asked about.
"""

import ast
import builtins
import keyword
import math
import operator
import re
import unicodedata
import warnings
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from statistics import median
from types import CodeType
from typing import Any, NamedTuple

import murmel
from murmel.chance.exact import Number, is_number, too_large
from murmel.course import arithmetic
from murmel.course.arithmetic import LARGEST, exactly, is_same, rounded, simplest
from murmel.course.number_words import in_words, is_unit
from murmel.text import MurmelError, _, brief, fault_of, language

# The notation

_SIGNS = dict.fromkeys("×·⋅∙", "*") | {"−": "-", "–": "-", ";": ",", "^": "**"}
_SIGNS |= {"≤": "<=", "≥": ">=", "≠": "!="}
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ", "0123456789-+n")
_FUNCTIONS: dict[str, Callable[..., Number]] = {
    "_decimal": arithmetic.decimal,
    "_root": arithmetic.root,
    "_factorial": arithmetic.factorial,
    "sqrt": arithmetic.root,
    "factorial": arithmetic.factorial,
    "C": arithmetic.combinations,
    "comb": arithmetic.combinations,
}
_OTHER_TOKENS = r"""(?P<text>[rf]?(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'))
    |(?P<attribute>\.[^\W\d]\w*)|(?P<name>[^\W\d]\w*)|(?P<sign>[!=<>:]=|\*\*|//|<<|>>|\S)"""
_MIXED = r"(?<![/^])(?<![/^]\ )(?P<mixed>[0-9]+\ [0-9]+/[0-9]+)"
_TOKEN, _LISTED_TOKEN = (  # in a list, a comma between digits parts two numbers
    re.compile(
        rf"\s*(?:{_MIXED}|(?P<digits>{digits})(?P<times>[eE][-+]?[0-9]+)?|{_OTHER_TOKENS})",
        re.VERBOSE,
    )
    for digits in (
        r"[1-9][0-9]{0,2}(?:[ '][0-9]{3})+(?![0-9])(?:[.,][0-9]+)?|\.?[0-9]+(?:[._,][0-9]+)*",
        r"[0-9]+(?:_[0-9]+)*(?:\.[0-9]*)?|\.[0-9]+",
    )
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([ ',._])[0-9]{3}((?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?)")
#: What follows [ in a list. Other square brackets hold a calculation, as in [1 − 0,4].
_LIST = re.compile(
    r"[\w.]*\]|[^]]* for |[^]]*,[^]]*\]\[|(?![^]]*[\w)%] ?[-−–+*×·/÷^])[^]]*,|[^]\w]*['\"]"
)
_OF_ONE = re.compile(r"sqrt|abs|ln|exp|.*\.(at_least|at_most|more_than|quantile)")  # argument


class _Unreadable(ValueError):
    """Teachers and pupils are each told so in their own way."""


class _Piece(NamedTuple):
    kind: str  # "sign", "digits", "letter", any other "number", or some "object" of Python's
    code: str


class _Bracket(NamedTuple):
    opening: str
    role: str  # "group", "list", or "call", which takes in an index
    pieces: list[_Piece]
    has_commas: bool = False  # that part its items


def _two_ways() -> MurmelError:
    return MurmelError(_("That can be read in two ways. Add brackets, or the sign ×."))


def _which(large: str, small: str) -> MurmelError:
    ask = _("Do you mean {large} or {small}? Write it one of these two ways.")
    return MurmelError(ask.format(large=large, small=small))


def _spelled(text: str) -> str:
    """With x^(2) for x², 1 1/2 for 1½, C(10, 3) for 10C3, 0.5 for 0·5, and plain spaces."""
    if re.fullmatch(r"[1-9][0-9]*·[0-9]+ ?%?", text.strip()) and language() == "en":
        raise _which(text.replace("·", " × "), text.replace("·", "."))
    text = re.sub("[⁰¹²³⁴-⁹⁻⁺ⁿ]+", lambda x: f"^({x[0].translate(_RAISED)})", text)
    text = re.sub("([0-9] ?)?([¼-¾⅐-⅞])", lambda x: f"{x[1]} {x[2]}" if x[1] else f"({x[2]})", text)
    text = re.sub("[¼-¾⅐-⅞]", lambda x: unicodedata.normalize("NFKC", x[0]), text)
    text = re.sub(r"(?i)(?<![\w.,])([0-9]+) ?(?:c|ncr|choose) ?([0-9]+)\b", r"C(\1, \2)", text)
    return " ".join(re.sub(r"(?<![\w.,^])0·(?=[0-9])", "0.", text).replace("⁄", "/").split())


def _python(text: str, numbers: frozenset[str], others: frozenset[str], point: str) -> str:
    """`numbers` are the names that multiply what follows them. `others` are the other names."""
    if re.fullmatch(r"[0-9.,/ %]+ \([0-9.,/ %]+\)", text):  # 0.17 (17%) is no product
        raise _Unreadable
    brackets, at = [_Bracket("", "group", [])], 0
    while at < len(text):
        inside = brackets[-1]
        is_listed = inside.has_commas and not _has_decimal_comma(inside, text[:at], text[at:])
        token = (_LISTED_TOKEN if is_listed else _TOKEN).match(text, at)
        assert token
        pieces, is_close, at = inside.pieces, not token[0][0].isspace(), token.end()
        last = pieces[-1] if pieces else _Piece("sign", "")
        sign, name, follows = token["sign"], token["name"], last.kind != "sign"
        if token["mixed"] or token["digits"]:
            _add(pieces, _Piece("digits", _literal(token, point)))
        elif keyword.iskeyword(name or "") and name not in ("True", "False", "None"):
            pieces.append(_Piece("sign", name))
        elif name == "x" and follows and name not in numbers | others:
            pieces.append(_Piece("sign", "*"))
        elif name in numbers or name and name not in others and set(name) <= numbers:
            for n, letter in enumerate([name] if name in numbers else name):  # 2rb
                _add(pieces, _Piece("letter", letter), is_close or n > 0)
        elif name or token["text"]:
            _add(pieces, _Piece("object", name or token["text"]))
        elif token["attribute"] and follows:
            pieces[-1] = _Piece("object", last.code + token["attribute"])
        elif sign == "!" and follows and text[at : at + 1] != "!":
            pieces[-1] = _Piece("number", f"_factorial({last.code})")
        elif sign == "%" and follows and _is_per_cent(last, is_close, text, text[at:]):
            pieces[-1] = _Piece("number", f"({last.code} / _decimal('100'))")
        elif sign == "√":
            _add(pieces, _Piece("sign", sign))
        elif sign in ("(", "[", "{"):
            is_list = inside.has_commas or last.code == "in" or _LIST.match(text, at)
            is_group = sign == "(" or sign == "[" and not is_list
            role = "call" if last.kind == "object" else "group" if is_group else "list"
            has_commas = inside.has_commas or role != "group" and not _OF_ONE.fullmatch(last.code)
            brackets.append(_Bracket(sign, role, [], has_commas))
        elif sign in (")", "]", "}"):
            if inside.opening + sign not in ("()", "[]", "{}"):
                raise _Unreadable
            _close(brackets.pop(), sign, brackets[-1].pieces)
        elif sign == "/" and not is_close and text[at : at + 1] == " ":
            pieces.append(_Piece("sign", "÷"))
        elif sign == "=" and inside.role == "group":
            pieces.append(_Piece("sign", "=="))
        else:
            pieces.append(_Piece("sign", _SIGNS.get(sign, token[0].strip())))
    if len(brackets) > 1:
        raise _Unreadable
    return _joined(brackets[0].pieces)


def _has_decimal_comma(call: _Bracket, before: str, rest: str) -> bool:
    """Whether the next number has one, as in f(20; 0,3), f(20, 0,3) and f(n × 0,3)."""
    if ";" in before + rest:
        return True
    if call.opening != "(" or not re.match(" ?[0-9]+,[0-9]", rest):
        return False
    is_spaced = re.search(", [^()]*$", before + rest[0]) or re.match("[^()]*, ", rest)
    if is_spaced or re.search("[-−+*×·/] ?$", before) and re.match(" ?0,", rest):
        return True
    if re.search("[×·] ?$", before):  # round(n × 2,5)
        raise _two_ways()
    return False


def _is_per_cent(last: _Piece, is_close: bool, text: str, rest: str) -> bool:
    """As in 15% n. Python's 17 % 5 and n%2 are remainders."""
    if not re.match(r" ?(?!(?:and|or|if|else|for|x)\b)[\w(]", rest):
        return True
    if last.kind != "digits" or not is_close or re.search("[=!]=", text):
        return False
    if re.match(r"[^ 0-9]", rest):
        raise _two_ways()
    return not re.match(" ?[0-9]", rest)


def _literal(token: re.Match[str], point: str) -> str:
    if mixed := token["mixed"]:
        whole, top, bottom = map(int, re.findall("[0-9]+", mixed))
        if top >= bottom or re.match(r"[0-9]{1,3} [0-9]{3}/", mixed):  # 1 200/1500
            raise _Unreadable
        return f"({whole} + {top} / {bottom})"
    digits = _digits(token["digits"], point) + (token["times"] or "")
    return (digits.lstrip("0") or "0") if digits.isdigit() else f"_decimal('{digits}')"


def _digits(written: str, point: str) -> str:
    """Without marks between the thousands. In 1,600 only the `point` is surely a decimal one."""
    if grouped := _GROUPED.fullmatch(written):
        mark, more = grouped.groups()
        if mark in " '_" or more:
            written = written.replace(mark, "")
        elif mark not in point:
            raise _which(written.replace(mark, ""), written.replace(mark, point[0]))
    if not re.fullmatch(r"[0-9]*[.,]?[0-9]*", written):
        raise _Unreadable
    return written.replace(",", ".")


def _add(pieces: list[_Piece], new: _Piece, is_close: bool = False) -> None:
    """Two things side by side are multiplied, if nobody could read that in another way."""
    if pieces and (last := pieces[-1]).kind != "sign":
        shape = "".join(piece.code if piece.kind == "sign" else "x" for piece in pieces[-12:])
        is_raised, is_open = re.search(r"\*\*-?x$", shape), last.kind in ("digits", "letter")
        if new.kind == "digits" and is_open and not is_raised:
            raise _Unreadable
        is_under = re.search(r"[/÷]-?√?x(\*\*-?x)*$", shape)
        is_rooted = shape.endswith("√x") and is_open and new.code != "√"
        if is_under or is_rooted or is_raised and is_open and is_close:  # 1/2n, √2n, 2^2n
            raise _two_ways()
        pieces.append(_Piece("sign", "*"))
    pieces.append(new)


def _close(bracket: _Bracket, closing: str, pieces: list[_Piece]) -> None:
    code = _joined(bracket.pieces)
    if bracket.role == "call":
        kind = "number" if pieces[-1].code in _FUNCTIONS else "object"
        pieces[-1] = _Piece(kind, pieces[-1].code + bracket.opening + code + closing)
    elif bracket.role == "list":
        _add(pieces, _Piece("object", bracket.opening + code + closing))
    else:
        is_tuple = _Piece("sign", ",") in bracket.pieces
        _add(pieces, _Piece("object" if is_tuple else "number", f"({code})"))


def _joined(pieces: list[_Piece]) -> str:
    """A root takes the piece that follows it, and ÷ takes a whole fraction: 1/2 ÷ 2/3 is 3/4."""
    codes: list[str] = []  # from the right
    for piece in reversed(pieces):
        if piece.code == "√" and codes:
            codes[-1] = f"_root({codes[-1]})"
        elif piece.code == "÷" and codes:
            divisor = [codes.pop()]
            while codes and (codes[-1] in ("/", "**") or divisor[-1] in ("/", "**", "-")):
                divisor.append(codes.pop())
            codes += [f"({' '.join(divisor)})", "÷"]
        else:
            codes.append(piece.code)
    return " ".join("/" if code == "÷" else code for code in reversed(codes))


def _tree(python: str) -> ast.expr:
    try:
        return ast.parse(python, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise _Unreadable from None


# A teacher's formulas

_HELPERS = _FUNCTIONS | {
    "_divided": arithmetic.divided,
    "_power": arithmetic.power,
    "round": rounded,
    "floor": math.floor,
    "ceil": math.ceil,
    "ln": math.log,
    "exp": math.exp,
    "median": median,
    "Fraction": Fraction,
    "murmel": murmel,
}


class _Exactly(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        name = {ast.Div: "_divided", ast.Pow: "_power"}.get(type(node.op))
        return ast.Call(ast.Name(name, ast.Load()), [node.left, node.right], []) if name else node


@lru_cache(2000)
def _words_in(formula: str) -> tuple[str, set[str], set[str], set[str]]:
    """Its text; the names that it may take from a lesson; its own numbers; and its other names."""
    text = re.sub(r"\{([^\W\d]\w*)\}", r"(\1)", _spelled(formula.strip().strip("`")))  # {p} is p
    words = set(re.findall(r"[^\W\d]\w*", text))
    binding = " ".join(re.findall(r"\b(?:lambda|for) (.+?)(?::| in )", text))
    bound = {*re.findall(r"\w+", binding)}
    taken = {*_HELPERS, *murmel.__all__, *vars(builtins), *bound, *re.findall(r"(\w+)=\b", text)}
    counters = set(re.findall(r"\bfor (\w+) in range\(", text))
    return text, words.union(*words) - bound, counters, words & taken


def _compiled(formula: str, known: Mapping[str, Any]) -> tuple[CodeType, frozenset[str]]:
    text, wanted, counters, taken = _words_in(formula)
    given = {name for name in wanted if name in known}
    numbers = {name for name in given if is_number(known[name])}
    try:
        return _code(text, frozenset(numbers | counters), frozenset(given | taken), _point() + ".")
    except _Unreadable:
        raise _no_formula(formula) from None
    except MurmelError as error:
        raise MurmelError(_("{name}: {value}", name=brief(formula), value=error)) from None


@lru_cache(2000)
def _code(
    text: str, numbers: frozenset[str], others: frozenset[str], point: str
) -> tuple[CodeType, frozenset[str]]:
    tree = _tree(_python(text, numbers, others, point))
    names = frozenset(node.id for node in ast.walk(tree) if isinstance(node, ast.Name))
    # Python would quietly make one number of "3 or 4", and a truth of "p < 1, q < 1".
    parts = tree.values if isinstance(tree, ast.BoolOp) else []
    is_sum = [re.fullmatch(r"[\w.]+|_decimal.*'\)", ast.unparse(part)) for part in parts]
    if isinstance(tree, ast.Tuple) or any(is_sum) or any(type(x) is ast.BinOp for x in parts):
        raise _Unreadable
    try:
        exact = ast.fix_missing_locations(ast.Expression(_Exactly().visit(tree)))
        with warnings.catch_warnings(action="ignore"):  # of what fails when it is run
            return compile(exact, "<formula>", "eval"), names
    except (SyntaxError, RecursionError):
        raise _Unreadable from None


def _no_formula(formula: str) -> MurmelError:
    return MurmelError(
        _(
            "{formula} cannot be read. Write one number, such as 3/16, 0.4 or 40%, or a formula, "
            "such as 2p(1 − p).",
            formula=brief(formula),
        )
    )


def names_in(formula: str, known: Mapping[str, Any]) -> frozenset[str]:
    return _compiled(formula, known)[1]


def evaluate(formula: str, known: Mapping[str, Any], in_floats: bool = False) -> Any:
    """Only for a lesson's own notebook. The kit's public names need no `murmel.` here.

    Decimals are exact fractions, unless they are wanted `in_floats`.
    """
    code, names = _compiled(formula, known)
    scope = _HELPERS | {name: getattr(murmel, name) for name in names if name in murmel.__all__}
    scope |= {name: known[name] for name in names if name in known}
    scope |= {"_decimal": float} if in_floats else {}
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
            raise _no_formula(formula) from None  # "1 in 6"
        problem = str(error) if isinstance(error, MurmelError) else fault_of(error)
        problem = _("Nothing can be divided by 0.") if type(error) is ZeroDivisionError else problem
        raise MurmelError(
            _("{formula} cannot be worked out: {problem}", formula=brief(formula), problem=problem)
        ) from None


def as_number(formula: str, known: Mapping[str, Any]) -> Number:
    return number_from(formula, evaluate(formula, known))


def number_from(formula: str, value: Any) -> Number:
    """What the formula gave, if that is a number."""
    if isinstance(value, bool):
        raise _no_formula(formula)
    if not is_number(value):
        raise MurmelError(
            _(
                "{formula} gives {value}, which is no number. Write decimals with a point. After "
                "an event, add .chance().",
                formula=brief(formula),
                value=brief(value),
            )
        )
    return _limited(value)


def _limited(value: Number) -> Number:
    if not abs(value) < LARGEST:
        raise too_large()
    return simplest(value)


# A pupil's answers

LONGEST_ANSWER = 200  # with its working
_OPERATIONS: dict[type, Callable[..., Number]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: arithmetic.divided,
    ast.Pow: arithmetic.power,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_SAME = {"’": "'", "≈": "=", "≃": "=", "~": "=", "−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*"}
_SAME |= {"**": "^", "€": " euros", "$": " dollars", "£": " pounds"}
_SAME |= {"fuenf": "funf", "zwoelf": "zwolf", "haelfte": "halfte"}
_SAME |= {"-mal": " mal", "σ": "s", "μ": "m"}  # 16-mal, and the names in σ = 4
#: German calculations, as they are spoken.
_SPOKEN = {"mal": "*", "(?:geteilt )?durch": "÷", "hoch": "^"}
_EQUALS = re.compile(r"(?:=+|(?<=[a-z]) ?:|(?<=[a-z)]\)) ?:(?! ?\())(?![^()]*\))")  # not P(X = 5)
_ABOUT = re.compile(
    r"^(?:about|around|roughly|approx(?:imately|\.)?|environ|a peu pres"
    r"|etwa|rund|ungefahr|[cz]ir[ck]a|ca\b\.?) ?"
)
_OVER = re.compile(r"(/|(?<![a-z])(?:out of|over|in|of|sur|von|aus)(?![a-z]))")
_ODDS = re.compile(r"([\w ]+?)(?::| (?:to|a|contre|zu|gegen) )([\w ]+?)(?: against)?")
_EVENS = re.compile(r"(?:an? )?(50|fifty|cinquante|funfzig|half|moitie|halbe) ?[-/: ] ?\1")
_DECIMAL = re.compile(  # the second exponent is that of 9.3 × 10^-10
    r"([-+]?) ?([0-9][0-9 '.,]*|[.,][0-9]+)(?<=[0-9])"
    r"(?:e([-+]?[0-9]+)| ?[*x] ?10 ?\^ ?(?:([-+]?[0-9]+)|\(([-+]?[0-9]+)\)))?"
)


class Reading(NamedTuple):
    """A pupil's answer. A fraction or a calculation claims to be exact, and has no `places`."""

    value: Fraction
    latex: str = ""
    places: int | None = None  # 57.8% has three
    digits: str = ""  # as typed, without a power of ten
    out_of: Fraction | None = None  # the 16 of 2/16, or the 100 of a percentage
    is_share: bool = False  # 2 out of 16 can be nothing else, whereas 60/4 can be a division
    is_cut: bool = False  # 0.16...
    is_loose: bool = False  # an equation with a side that is cut off or rounded up

    @property
    def significant(self) -> int:
        return len(self.digits.replace(".", "").lstrip("0"))

    def rounds(self, exact: Fraction) -> bool:
        return self.places is not None and self.value == rounded(exact, self.places)

    def stands_for(self, exact: Fraction) -> bool:
        """Rounded. Or, with three digits or with dots, cut off or rounded up."""
        if self.places is None or self.rounds(exact):
            return self.rounds(exact) or is_same(self.value, exact)
        is_near = abs(exact - self.value) < Fraction(10) ** -self.places
        return is_near and (self.significant >= 3 or self.is_cut and abs(self.value) < abs(exact))


def read_answer(typed: str, kind: str) -> Reading:
    """3/16, 0,19, 19 %, 4/10 × 3/9, "3 out of 16", "a quarter", "20 wands" or "P = 2/16 = 1/8".

    Of an equation, this is the most exact side. `kind` is "chance", "count" or "amount".
    """
    sides = (
        [x.strip() for x in _EQUALS.split(_plain(typed))] if len(typed) <= LONGEST_ANSWER else []
    )
    found: list[tuple[Reading, str]] = []
    for place, side in enumerate(sides, 1):
        try:
            found.append((_side(side, kind, is_last=place == len(sides)), side))
        except _Unreadable:
            if place == len(sides) or found or not _is_name(side):
                found = []
                break
    if not found:
        raise MurmelError(_("That cannot be read. Write one number, such as 12, 2/7 or 30%."))
    # Working with decimals may have been rounded on the way, so then the result speaks.
    is_rough = [r.places is None and bool(re.search("[0-9][.,]|%", side)) for r, side in found]
    stated = [x for x, rough in zip(found, is_rough, strict=True) if not rough] or found
    best, written = min(found, key=lambda x: _vagueness(x[0]))
    for reading, side in found:
        if not reading.stands_for(best.value) or reading.digits == "0" and best.value:
            differ = _("{one} and {other} are not equal. Which do you mean? Write only that one.")
            raise MurmelError(differ.format(one=written, other=side))
    chosen = min((reading for reading, _side in stated), key=_vagueness)
    if kind == "count" and chosen.value % 1:  # 100/6 ≈ 17
        chosen = next((reading for reading, _side in found if not reading.value % 1), chosen)
    signs = ["=" if is_same(r.value, best.value) else r"\approx" for r, _side in found]
    chain = [
        f" {sign} {reading.latex}" for sign, (reading, _side) in zip(signs, found, strict=True)
    ]
    is_loose = any(r.places is not None and not r.rounds(best.value) for r, _side in found)
    return chosen._replace(is_loose=is_loose, latex=found[0][0].latex + "".join(chain[1:]))


def _vagueness(reading: Reading) -> float:
    return -float("inf") if reading.places is None else -reading.places


def _plain(typed: str) -> str:
    """In small letters, without accents, and with one spelling of each sign."""
    text = re.sub("[₀-₉]", "_", _spelled(typed))
    text = re.sub("(?<=[a-z])[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    for other, usual in _SAME.items():
        text = text.replace(other, usual)
    text = re.sub(r"(?<![a-z])(?:per ?cent|pour ?cents?|prozent)\b", "%", " ".join(text.split()))
    for words, sign in _SPOKEN.items():
        text = re.sub(rf"(?<=[0-9)]) {words} (?=[0-9(])", sign, text)
    text = re.sub(r"\(([0-9]+) uber ([0-9]+)\)", r"c(\1; \2)", text)
    text = re.sub(r"(/ ?[0-9]+)(?:(?:th|nd|rd|i?eme|e)s?|s?tel)\b(?![-+])", r"\1", text)  # 2/16ths
    text = re.sub(
        r",? ?\(?(?:to )?(?<= |\()[0-9] ?(?:s\.? ?f|d\.? ?p)\.?\)?$", "", text
    )  # (3 s.f.)
    text = re.sub(r",? (?:soit|also|or|ou|oder) (?=[-0-9])", " = ", text)
    return re.sub(r"(?<!\.)\.$| ?\?$", "", text)


def _is_name(text: str) -> bool:
    """P, 1 - P(none) or "the mean", or the nothing in front of ≈ 0.19."""
    if name := re.fullmatch(r"([a-z]+(?: [a-z]+)*) ?(?:\([^()]*\))?", text):
        return all(len(word) == 1 or is_unit(word) for word in name[1].split())
    return bool(re.fullmatch(r"(?:(?:[-+*/^0-9 ]|p\([^()]*\))*p\([^()]*\)[-+*/^0-9 ]*)?", text))


def _without_unit(text: str) -> tuple[str, str]:
    """The text without the unit words at its end, and the first of these."""
    text, unit = re.sub(r"^(-?) ?(?:euros|dollars|pounds) ?(?=[-0-9])", r"\1", text), ""
    while (last := re.search(r"(?:(?<=[a-z])['-]| )?([a-z]+)$", text)) and is_unit(last[1]):
        text, unit = text[: last.start()], last[1]
    return text, unit


def _side(text: str, kind: str, is_last: bool) -> Reading:
    """One number or calculation, with the words around it."""
    text, unit = _without_unit(_ABOUT.sub("", text))
    if _EVENS.fullmatch(text):
        raise MurmelError(_("Do you mean one half? Then write 1/2."))
    if unit and text in ("un", "une", "ein", "eine"):  # un peu, ein paar
        raise _Unreadable
    is_division = " : " in text and kind != "chance" and language() == "de"
    odds = _ODDS.fullmatch(text) if is_last and not is_division else None
    if odds and all(_number(x.strip(), "count") for x in odds.groups()):
        ask = _("What do you mean by that? Write one number, or a fraction: 2 out of 7 is 2/7.")
        raise MurmelError(ask)
    bare, is_cut = re.subn(r"(?<=[0-9]) ?\.{2,}$", "", text.removesuffix("%").strip())
    found = _number(bare, "chance" if text.endswith("%") else kind) or _fraction(bare)
    if found is None:
        return _calculation(text)
    found = found._replace(is_cut=bool(is_cut), latex=found.latex + (r"\ldots" if is_cut else ""))
    if text.endswith("%"):
        places = None if found.places is None else found.places + 2
        share = {"out_of": Fraction(100), "is_share": True, "latex": found.latex + r"\,\%"}
        return found._replace(value=found.value / 100, places=places, **share)  # type: ignore[arg-type]
    is_part = 0 < found.value < 1 and unit in ("of", "the", "an", "d", "de", "des", "du", "der")
    return found._replace(is_share=found.is_share or is_part)


def _number(text: str, kind: str) -> Reading | None:
    """A decimal, a mixed number, or words. In 1,600 the kind tells what the comma is."""
    if mixed := re.fullmatch(r"(-?[0-9]+) (?:and |et |und )?([0-9]+) ?/ ?([0-9]+)", text):
        return _calculation("{} {}/{}".format(*mixed.groups()))
    if not (found := _DECIMAL.fullmatch(text)):
        value = in_words(text)
        return None if value is None else _number(str(value), kind) or _calculation(str(value))
    sign, written, exponent = found[1].strip("+"), found[2], found[3] or found[4] or found[5]
    if kind == "count" and not exponent and re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", written):
        is_decimal = written[-4] == _point() and (written.endswith("000") or language() == "en")
        written = written if is_decimal else re.sub("[.,]", "", written)
    digits = _digits(written, ".," if kind == "chance" or exponent else _point())
    value = exactly(_limited(arithmetic.decimal(f"{sign}{digits}e{exponent or 0}")))
    places = len(digits.partition(".")[2]) - int(exponent or 0)
    if abs(places) > arithmetic.MOST_DIGITS:
        raise too_large()
    times = rf"\times 10^{{{int(exponent)}}}" if exponent else ""
    return Reading(value, sign + _in_latex(digits) + times, places, digits)


def _point() -> str:
    return "." if language() == "en" else ","


def _fraction(text: str) -> Reading | None:
    """3/16, or "three wands out of 16"."""
    if len(parts := _OVER.split(text)) != 3:
        return None
    above, word, below = map(str.strip, parts)
    sides = [_without_unit(above)[0], below]
    if "^" in text and word == "/":
        return None  # 1/2 × 10^3 is a calculation
    top, bottom = (_number(side, "amount" if _point() in side else "count") for side in sides)
    if not top or not bottom or bottom.value <= 0:
        return None
    value, is_division = exactly(_limited(top.value / bottom.value)), word in ("/", "over")
    if not is_division and 0 < top.value < 1:  # "half of 40" is a product
        return None
    is_share = not is_division and (word != "sur" or value <= 1)  # French has one word for both
    latex = rf"\frac{{{top.latex}}}{{{bottom.latex}}}"
    return Reading(value, latex, out_of=bottom.value, is_share=is_share)


def _calculation(text: str) -> Reading:
    text = re.sub(r"(?<=[0-9)%!\]]) ?x ?(?=[-0-9(\[√c])", "*", text).replace(":", "÷")
    if re.search(r"/[0-9.,]+/[0-9]| / [0-9.,]+ / [0-9.,]+ / ", text):  # 1/2/3
        raise _two_ways()
    if not re.fullmatch(r"(?:[-+*/÷^√!%()\[\]0-9.,;' ]|(?<=[0-9])e|c ?(?=\()|sqrt)+", text):
        raise _Unreadable
    tree = _tree(_python(text.replace("c", "C"), frozenset(), frozenset(), _point()))
    try:
        return Reading(exactly(_limited(_value(tree))), _latex(tree))
    except ZeroDivisionError:
        raise MurmelError(_("Nothing can be divided by 0.")) from None
    except OverflowError:
        raise too_large() from None


def _value(node: ast.expr) -> Number:
    match node:
        case ast.Constant(int(whole)):
            return whole
        case ast.Call(ast.Name("_decimal"), [ast.Constant(str(digits))]):
            return arithmetic.decimal(digits)
        case ast.Call(ast.Name("_root" | "sqrt" | "_factorial" as name), [one]):
            return _FUNCTIONS[name](_value(one))
        case ast.Call(ast.Name("C"), [n, k]):
            return arithmetic.combinations(_value(n), _value(k))
        case ast.UnaryOp(sign, one) if type(sign) in _OPERATIONS:
            return _OPERATIONS[type(sign)](_value(one))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATIONS:
            return simplest(_OPERATIONS[type(sign)](_value(left), _value(right)))
    raise _Unreadable


def _latex(node: ast.expr, bound: int = 0) -> str:
    """In brackets if it holds together less than `bound`: 1 a sum, 2 a product, 3 a power."""
    strength = 4
    match node:
        case ast.Constant(digits) | ast.Call(ast.Name("_decimal"), [ast.Constant(digits)]):
            mantissa, _e, exponent = str(digits).partition("e")
            text = _in_latex(mantissa) + (exponent and rf"\times 10^{{{exponent}}}")
            strength = 2 if exponent else 4
        case ast.Call(ast.Name("_factorial"), [one]):
            text, strength = _latex(one, 4) + "!", 3
        case ast.Call(ast.Name("C"), [n, k]):
            text = rf"\binom{{{_latex(n)}}}{{{_latex(k)}}}"
        case ast.Call(_root, [one]):
            text = rf"\sqrt{{{_latex(one)}}}"
        case ast.UnaryOp(sign, one):
            text, strength = ("-" if isinstance(sign, ast.USub) else "+") + _latex(one, 2), 1
        case ast.BinOp(ast.BinOp(left, ast.Mult(), top), ast.Div(), bottom) if "/" in ast.unparse(
            left
        ):
            return _latex(
                ast.BinOp(left, ast.Mult(), ast.BinOp(top, ast.Div(), bottom)), bound
            )  # 4/10 × 3/9
        case ast.BinOp(left, ast.Div(), right):
            text, strength = rf"\frac{{{_latex(left)}}}{{{_latex(right)}}}", 3
        case ast.BinOp(left, ast.Pow(), right):
            text, strength = f"{{{_latex(left, 4)}}}^{{{_latex(right)}}}", 3
        case ast.BinOp(left, ast.Mult(), right):
            text, strength = rf"{_latex(left, 2)} \times {_latex(right, 2)}", 2
        case ast.BinOp(left, sign, right):
            between = " + " if isinstance(sign, ast.Add) else " - "
            text, strength = _latex(left) + between + _latex(right, 2), 1
    return rf"\left({text}\right)" if strength < bound else text


def _in_latex(digits: str) -> str:
    whole, point, places = digits.partition(".")
    whole = f"{int(whole or 0):,}".replace(",", r"\," if len(whole) > 4 else "")
    return whole + (point and f"{{{_point()}}}") + places
