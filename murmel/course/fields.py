"""How a question's numbers are written into its text: {n}, {p:%}, and \\var{n} in a formula."""

import math
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from murmel.chance.exact import Number, is_number
from murmel.course.arithmetic import exactly, rounded, simplest
from murmel.course.reader import evaluate
from murmel.course.typesetting import CODE, FORMULA
from murmel.text import MurmelError, _, language, number, percent

SMALLEST = Fraction(1, 10**6)  # that is written without a power of ten
IN_FULL = 10  # significant digits, of a decimal that ends
#: Code and formulas have braces of their own.
FIELDS = re.compile(rf"{CODE}|{FORMULA}|\{{\{{|\}}\}}|\{{(?P<field>[^{{}}\n]+)\}}")
SET = re.compile(r"[\w ]+([,;][\w .…]+)+|[0-9]+")  # {1, 2} is no field
_VAR = re.compile(r"\\var ?\{((?:[^{}]|\{[^{}]*\})*)\}")
_STYLE = re.compile(r"(.*):(%|\.|\.[0-9][%f]|/[0-9]+|[^\W\d][\w'’ -]*/[\w'’ -]+)")
_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LOWERED = {raised: digit for digit, raised in _RAISED.items()}


def _split(field: str) -> tuple[str, str]:
    styled = _STYLE.fullmatch(field)
    return (styled[1], styled[2]) if styled else (field, "")


def fields_in(text: str) -> Iterator[str]:
    """The formula of each number that the text shows."""
    for found in FIELDS.finditer(text):
        fields = _VAR.findall(found["formula"] or "") or filter(None, [found["field"]])
        yield from (
            x for x, _style in map(_split, fields) if found["formula"] or not SET.fullmatch(x)
        )


def style_of(formula: str) -> str:
    """A named number is shown as it was written."""
    if price := re.fullmatch(r"[−-]?[0-9]*[.,]([0-9]*0)", formula):  # 1.50
        return "." + "0" * len(price[1])
    is_decimal = re.fullmatch(r"[−-]?[0-9]*[.,][0-9]+|[0-9.,]+[eE].*|round\(.*\)", formula)
    return "%" if formula.endswith("%") else "." if is_decimal else ""


def is_singular(amount: Number) -> bool:
    """1.5 takes the plural in English and German, and the singular in French."""
    return abs(amount) < 2 if language() == "fr" else abs(amount) == 1


def filled(text: str, known: Mapping[str, Any], styles: Mapping[str, str]) -> str:
    """The text with each value in its place, in brackets where it would be misread without."""

    def written(field: str) -> tuple[str, bool]:
        formula, style = _split(field)
        value = evaluate(formula, known)
        if not is_number(value):
            return str(value), False
        usual = styles.get(formula.strip(), style_of(formula.strip()))
        if "/" not in style[1:]:
            return shown(simplest(value), style or usual), True
        word = style.split("/")[0 if is_singular(value) else 1]
        return f"{shown(simplest(value), usual or '.')} {word}", False

    def in_formula(found: re.Match[str]) -> str:
        value, is_numeric = written(found[1])
        if not is_numeric:
            return rf"\text{{{value}}}"
        latex, before = _as_latex(value), found.string[: found.start()].rstrip()
        is_factor = bool(re.search(r"(?<![.,])[0-9]$|\\var ?\{[^{}]*\}$", before))  # 2\var{n}
        before = re.sub(r"\\(times|cdot)$|(?<!\\)\b[a-z]+$|\)$", "×", before)
        before = before.removesuffix("^").replace(r"\div", "/")
        is_held = is_factor or _needs_brackets(
            value, before + " ", found.string[found.end() :].lstrip("{")
        )
        return rf"{{\left({latex}\right)}}" if is_held else f"{{{latex}}}"

    def fill(found: re.Match[str]) -> str:
        if found["formula"]:
            return _VAR.sub(in_formula, found[0])
        if not found["field"] or SET.fullmatch(_split(found["field"])[0]):
            return {"{{": "{", "}}": "}"}.get(found[0], found[0])
        try:
            value, is_numeric = written(found["field"])
        except MurmelError as error:
            way_out = _("For the braces themselves, write them twice.")
            raise MurmelError(f"{error} {way_out}") from None
        before = re.sub(r"(?m)^\s*[-+*] |\*\*|(?<!\S)\*(?=\S|$)", "", text[: found.start()])
        is_held = is_numeric and _needs_brackets(value, before, text[found.end() :])
        return f"({value})" if is_held else value

    return FIELDS.sub(fill, text)


def _needs_brackets(value: str, before: str, after: str) -> bool:
    """(−3)², (3/4)², 5 − (−3) and 1/(3/4)."""
    is_signed, is_compound = "−" in value, bool(re.search("[/×%]", value))
    if re.match(r" ?\^|[⁰¹²³⁴-⁹⁻ⁿ]", after):
        return is_signed or is_compound
    if re.search(r"[/÷√^] ?$", before):
        return is_signed or is_compound and "%" not in value
    if re.search(r"[0-9}]$", before) or re.match(r"\{(?!\{)", after):  # 2(1/3)
        return is_signed or "/" in value
    return is_signed and bool(re.search(r"[-−+×·*] ?$", before))


def _as_latex(value: str) -> str:
    value = re.sub("[⁰¹²³⁴-⁹⁻]+", lambda x: f"^{{{x[0].translate(_LOWERED)}}}", value)
    value = re.sub(r"([0-9][0-9.,\u202f]*)/(.+)", r"\\frac{\1}{\2}", value)
    signs = {",": "{,}", "\u202f": r"\,", "\u00a0": r"\,", "%": r"\%", "−": "-", "×": r"\times"}
    return value.translate(str.maketrans(signs))


def shown(value: Number, style: str = "") -> str:
    """A style is "%" or "." (as many decimals as it takes), ".00" (and at least two),
    ".1%", ".2f", or "/16".
    """
    exact = exactly(value)
    if exact < 0:
        return "−" + shown(-value, style)
    top, bottom = exact.as_integer_ratio()
    if style.startswith("/") and exact * int(style[1:]) % 1 == 0:
        return f"{exact * int(style[1:])}{style}"
    is_short = 1 < bottom <= 100_000 or top < 1000 < bottom < 10**12
    if style[:1] in ("", "/") and is_short and not isinstance(value, float):
        return f"{top}/{bottom if bottom <= 100_000 else number(bottom)}"
    is_percent = style.endswith("%")
    if 0 < exact * (100 if is_percent else 1) < SMALLEST:
        return _scientific(exact)
    if 0 < 1 - exact < SMALLEST**2:
        return f"1 − {_scientific(1 - exact)}"
    places = max(_places(exact), len(style) - 1 if re.fullmatch(r"\.0+", style) else 0)
    if fixed := re.fullmatch(r"\.([0-9])[%f]", style):
        places = int(fixed[1]) + (2 if is_percent else 0)
        while places and 0 < exact < 1 and rounded(exact, places) in (0, 1):  # which it is not
            places += 1
    near = rounded(exact, places)
    return percent(near, max(places - 2, 0)) if is_percent else number(near, places)


def leading_place(value: Fraction) -> int:
    """The decimal place of the first digit: 2 for 0.04, and 0 for 4."""
    place = -math.floor(math.log10(value.numerator) - math.log10(value.denominator))
    shifted = value * Fraction(10) ** place  # logarithms can be a hair off
    return place + 1 if shifted < 1 else place - 1 if shifted >= 10 else place


def _places(value: Fraction) -> int:
    """All, if they soon end. Otherwise enough for three digits that tell it from 0 and from 1."""
    first = leading_place(value) if value else 0
    ending = (n for n in range(max(first + IN_FULL, 3)) if value * 10**n % 1 == 0)
    if (places := next(ending, None)) is not None:
        return places
    places = max(4, leading_place(min(value, 1 - value)) + 2) if value < 1 else 4
    return next(n for n in range(places + 1) if rounded(value, n) == rounded(value, places))


def _scientific(value: Fraction) -> str:
    place = leading_place(value)
    digits = value * 10**place
    digits = digits if digits * 10**5 % 1 == 0 else rounded(digits, 2)
    if digits == 10:
        digits, place = Fraction(1), place - 1
    return f"{shown(digits, '.')} × 10{str(-place).translate(_RAISED)}"
