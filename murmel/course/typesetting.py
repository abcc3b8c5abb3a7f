"""A lesson's Markdown with its formulas: as HTML, as plain text, and for Jupyter and paper."""

import re
import threading
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring

import mistune

from murmel.text import MurmelError, _

LONGEST_FORMULA = 2000
ENLARGED = 1.12  # the letters of formulas are smaller than those of the text
CODE = r"(?s:```.*?```)|`[^`\n]*`"
_INSIDE = r"(?:\\.|[^$\\\n])"
#: A pair of dollar signs round a command of LaTeX's, or one that hugs. "$5 or $10" is neither.
FORMULA = (
    r"(?<!\\)(?P<formula>\$\$(?:\\.|[^$\\\n]|\\?\n(?!\s*\n))+?\$\$"
    rf"|\$(?=[^$\\\n]*(?:\\\$[^$\\\n]*)*\\[^$]){_INSIDE}+\$"
    rf"|(?:(?<![0-9}}])|(?=.[_^]))\$(?!\s){_INSIDE}+(?<![\s(/])\$(?![0-9{{−]))"
)
_TIMES = r"(?<=[\w)\]!%])\*(?=[\w(\[])|(?<=[0-9)])\*\*(?=[0-9(])"  # 6*5*4 is no emphasis
_SPECIAL = re.compile(rf"{CODE}|{FORMULA}|(?P<times>{_TIMES})|(?P<dollar>\\*\$)")
_MENDED = {  # what ziamath would get wrong, besides a < or & in \text
    r"\\[dt]?binom\b": r"\\displaystyle\\binom ",  # its own patch trips over inner braces
    r"(?<!\\)%": r"\\%",  # no teacher means a comment
    r"\\not ?=": r"\\neq ",
    r"(?<=[0-9]),(?=[0-9])": "{,}",
    r"(?<=\()\s*-": "{-}",  # a sign, not a difference
    r"\\(times|cap|cup|cdot)(?![a-z])": r"\\,\\\1\\,",
}
# Those of Windows, Apple and Linux. With any other font, brackets do not grow.
_MATH_FONTS = "'Cambria Math', 'STIX Two Math', 'Noto Sans Math', 'DejaVu Math TeX Gyre', math"
_DRAWING = threading.Lock()  # all formulas read one font file, and a served class has threads


class Typeset(NamedTuple):
    """A formula's picture, measured in heights of the text's letters."""

    svg: str
    width: float
    height: float
    depth: float  # under the line
    words: str  # for those who cannot see it


def formulas_in(markdown: str) -> list[str]:
    return [found["formula"] for found in _SPECIAL.finditer(markdown) if found["formula"]]


def check_formulas(markdown: str) -> None:
    for formula in formulas_in(markdown):
        typeset(latex_of(formula))


def with_dollars(markdown: str) -> str:
    r"""$x$ for LaTeX's other spelling, \(x\)."""
    return re.sub(rf"({CODE})|\\\( *(.+?) *\\\)", lambda x: x[1] or f"${x[2]}$", markdown)


def latex_of(formula: str) -> str:
    ends = 2 if formula.startswith("$$") else 1
    return formula[ends:-ends].strip()


@lru_cache(2000)
def typeset(latex: str) -> Typeset:
    import ziamath

    safe = re.sub(r"\\text[a-z]*\{[^{}]*\}", lambda x: escape(x[0], quote=False), latex)
    for written, meant in _MENDED.items():
        safe = re.sub(written, meant, safe)
    try:
        if len(latex) > LONGEST_FORMULA or latex.count("{") - latex.count("}"):
            raise ValueError
        with _DRAWING:
            ziamath.config.svg2, ziamath.config.precision = False, 1  # no ids that could clash
            drawn = ziamath.Latex(safe, size=100 * ENLARGED, margin=4)
            svg = drawn.svgxml()
        if "\\" in (words := _words(drawn.mathml)):  # a command that it does not know
            raise ValueError
    except Exception:  # the converter's errors have no common class
        raise MurmelError(
            _(
                "The formula {formula} cannot be typeset. Check its commands and its braces. For "
                "a dollar sign itself, write \\$.",
                formula="$" + latex[:60] + "$",
            )
        ) from None
    _left, top, width, height = (float(n) / 100 for n in svg.attrib["viewBox"].split())
    # In \binom there is a bar of no height, which paper would show as a hairline.
    bars = (bar for bar in svg.iter("rect") if float(bar.attrib["height"]))
    shapes = "".join(map(_shape, [*svg.iter("path"), *bars]))
    whole = f'<svg xmlns="{svg.get("xmlns")}" viewBox="{svg.get("viewBox")}">{shapes}</svg>'
    return Typeset(whole, width, height, top + height, _spaced(words))


def _spaced(words: str) -> str:
    return re.sub(r"(?<=\() | (?=[),])", "", " ".join(words.split()))


def _shape(shape: Element) -> str:
    """In the colour of the text, which a dark theme changes."""
    look = {name: x.replace("black", "currentColor") for name, x in shape.attrib.items()}
    return f"<{shape.tag} " + " ".join(f'{name}="{escape(x)}"' for name, x in look.items()) + "/>"


def _words(mathml: Element) -> str:
    """On one line, as a calculator would have it."""
    parts = [_words(part) for part in mathml]
    held = [x if re.fullmatch(r"[\w.,]+|\([^()]*\)|.", x.strip()) else f"({x})" for x in parts]
    match mathml.tag, len(parts):
        case "mfrac", 2 if mathml.get("linethickness") == "0":
            return f"{parts[0]}, {parts[1]}"
        case "mfrac", 2:
            return f" {held[0].strip()}/{held[1].strip()} "
        case "msup", 2:
            return f"{parts[0] if mathml[0].tag == 'mo' else held[0]}^{held[1].strip()} "
        case (("msub" | "munder"), 2):
            return f"{parts[0]}_{held[1]}"
        case (("msubsup" | "munderover"), 3):
            return f"{parts[0]}_{held[1]}^{held[2]} "
        case "mover", 2 if parts[1].strip() in "―¯‾":
            return held[0] + "\N{COMBINING OVERLINE}"
        case "msqrt", _any:
            return f"√({''.join(parts).strip()})"
        case "mroot", 2:
            return f"{held[0]}^(1/{held[1]})"
        case "mtr", _any:
            return ", ".join(parts) + "; "
        case "mspace", _any:
            return " "
    if any(part.get("linethickness") == "0" for part in mathml):  # C(n, k), in its brackets
        parts.insert(next(n for n, x in enumerate(mathml) if x.get("linethickness")) - 1, "C")
    text = mathml.text or ""
    return f" {text} " if text and text in "=≠≈<>≤≥+−×⋅·∩∪∣" else text + "".join(parts)


def formula_html(latex: str) -> str:
    """A lesson of the first format may hold anything between dollar signs. That stays text."""
    try:
        drawn = typeset(latex)
    except MurmelError:
        return escape(f"${latex}$")
    size = f"width: {drawn.width:.2f}em; vertical-align: {-drawn.depth:.2f}em"
    about = f'class="murmel-formula" role="img" aria-label="{escape(drawn.words)}" style="{size}"'
    return drawn.svg.replace("<svg ", f"<svg {about} ", 1)


def reading_html(latex: str) -> str:
    """A pupil's entry as MathML, for each key. Only for the reader's LaTeX, which has no text.

    Drawing it here would take thirty times as long, and twice that for each level of brackets.
    """
    from latex2mathml.converter import convert

    mathml = convert(latex, xmlns="")
    mathml = re.sub("<mo>(&#x0002[CE];)</mo>", r"<mn>\1</mn>", mathml)  # no gaps in 0.05
    words = escape(_spaced(_words(fromstring(mathml))))
    look = f'displaystyle="true" style="font: {ENLARGED}em {_MATH_FONTS}"'
    return mathml.replace("<math ", f'<math {look} aria-label="{words}" ', 1)


def behind(head: str, markdown: str) -> str:
    """On the same line, unless it begins with a table or a list."""
    is_block = re.match(r"\||```|[-+*] |[0-9]+[.)] ", markdown)
    return (head + ("\n\n" if is_block else " ") + markdown).strip()


def as_meant(markdown: str, dollar: str = r"\$") -> str:
    """Markdown in which prices, products and line breaks stay as they were typed."""

    def protected(found: re.Match[str]) -> str:
        if found["formula"]:  # a bar would split a table's cell
            latex = latex_of(found[0])
            if r"\begin" not in latex:
                latex = latex.replace(r"\|", r"\Vert ").replace("|", r"\vert ")
            ends = "$$" if found[0].startswith("$$") else "$"
            return ends + " ".join(latex.split()) + ends
        if found["times"]:
            return found[0].replace("*", r"\*")
        return dollar if found["dollar"] else found[0]

    tidy = _SPECIAL.sub(protected, markdown)
    return re.sub(rf"({CODE}|(?m:^#.*\n))|(?<=[^\s\\|])(?=\n.)", lambda x: x[1] or "  ", tidy)


def for_jupyter(markdown: str) -> str:
    """JupyterLab typesets formulas itself, but it would take "$5 or $8" for one."""

    def large(found: re.Match[str]) -> str:
        if not found["formula"] or found[0].startswith("$$"):
            return found[0]
        latex = re.sub(r"(?<!\\)%", r"\\%", found[0][1:])
        return (r"$\displaystyle " if re.search(r"\\frac|\\binom", latex) else "$") + latex

    return as_meant(_SPECIAL.sub(large, markdown), r"\\$")


def _formulas(markdown: mistune.Markdown) -> None:
    """A plugin. By now `as_meant` has escaped each dollar sign that is none of a formula's."""

    def token(kind: str) -> Any:
        def parse(_inline: Any, found: re.Match[str], state: Any) -> int:
            state.append_token({"type": kind} | ({"raw": found[0]} if kind == "formula" else {}))
            return found.end()

        return parse

    pair = rf"\$\${_INSIDE}+\$\$|\${_INSIDE}+\$"
    markdown.inline.register("formula", pair, token("formula"), before="emphasis")
    markdown.inline.register("br", r"<br ?/?>\s*", token("linebreak"), before="inline_html")


class _Html(mistune.HTMLRenderer):
    def formula(self, formula: str) -> str:
        html = formula_html(latex_of(formula))
        return f'<span class="murmel-display">{html}</span>' if formula[1] == "$" else html


_html = _Html(escape=True, allow_harmful_protocols=["data:image/"])  # type: ignore[arg-type]
_to_html = mistune.create_markdown(renderer=_html, plugins=["table", _formulas])  # type: ignore[list-item]
_to_tokens = mistune.create_markdown(renderer=None, plugins=["table", _formulas])  # type: ignore[list-item]


@lru_cache(500)  # a whole class opens the same lesson
def as_html(markdown: str) -> str:
    return str(_to_html(as_meant(markdown)))


def as_tokens(markdown: str) -> Any:
    return _to_tokens(as_meant(markdown))


def as_label(markdown: str, is_html: bool = False) -> str:
    """An option or a caption, in which "> 5" is no quotation. As text, unless `is_html`."""
    label, at = "", 0
    for found in [*_SPECIAL.finditer(markdown), None]:
        if found is None or found["formula"]:
            words = markdown[at : found.start() if found else None].replace(r"\$", "$")
            words = re.sub(r"(?<![\w)])(\*{1,2}|`)(\S.*?)\1", r"\2", words)
            label += escape(words) if is_html else words
        if found and found["formula"]:
            latex, at = latex_of(found[0]), found.end()
            label += formula_html(latex) if is_html else _in_words(latex)
    return label


def _in_words(latex: str) -> str:
    try:
        return typeset(latex).words
    except MurmelError:
        return f"${latex}$"
