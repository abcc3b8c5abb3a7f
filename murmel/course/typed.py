"""Numbers as pupils type them. What could mean two things is asked about, never guessed."""

import re
import unicodedata
from fractions import Fraction

from murmel.course.questions import WRONG, Question
from murmel.text import MurmelError, _, language

LONGEST_NUMBER = 40
LONGEST_TEXT = 2000

_OVER = re.compile(r"/|÷|(?:chances? |times? |fois )?(?:out of|over|in|of|sur|von|aus)(?![a-z])")
_PERCENT = re.compile(r"(%|per ?cent|pour ?cent|prozent)$")
_ABOUT = re.compile(r"^(=|≈|~|about|environ|etwa|ca\.)")
_UNIT = re.compile(
    r"(?<=[0-9 ])(throws?|pips?|games?|times|apples?|cells?|squares?|lancers?|points?|parties?"
    r"|fois|pommes?|cases?|wurf|würfe|augen?|partien|mal|äpfel|felder)$"
)


def read_answer(question: Question, typed: str) -> str:
    """The value that is kept and judged: a number as an exact fraction, or the text itself."""
    if not typed.strip():
        raise MurmelError(_("Give your answer first."))
    if question.kind in ("choice", "open"):
        if len(typed) > LONGEST_TEXT:
            raise MurmelError(_("That is too long. Use at most {n} letters.", n=LONGEST_TEXT))
        return typed.strip()
    value = read_number(typed)
    if question.kind == "chance":
        fits = 0 <= value <= 1
        help_ = _("A chance lies between 0 and 1. If you mean a percentage, add the sign %.")
    elif _PERCENT.search(_plain(typed)):
        raise MurmelError(_("This question does not ask for a share.") + " " + question.advice())
    else:
        fits, help_ = question.kind != "count" or value.denominator == 1, question.advice()
    # An impossible answer may still be a typical mistake, which has a better hint.
    if not fits and (question.is_prediction or question.judge(str(value)) == WRONG):
        raise MurmelError(help_)
    return str(value)


def read_number(typed: str) -> Fraction:
    """3/16, 0.1875, 0,19, 19 %, "3 out of 16" or 1 200, exactly."""
    text, is_percent = _PERCENT.subn("", _plain(typed))
    parts = [_decimal(part.strip()) for part in _OVER.split(text[:LONGEST_NUMBER])]
    top, bottom = parts[0], parts[1] if len(parts) > 1 else Fraction(1)
    if top is None or not bottom or len(parts) + is_percent > 2 or len(text) > LONGEST_NUMBER:
        raise MurmelError(_("That cannot be read. Write one number, such as 12, 2/7 or 30%."))
    return top / bottom / (100 if is_percent else 1)


def _plain(typed: str) -> str:
    # Without the space, 1½ would become 11/2; and 4² would become 42.
    spaced = "".join(f" {c} " if unicodedata.category(c) == "No" else c for c in typed)
    text = " ".join(unicodedata.normalize("NFKC", spaced).lower().split())
    text = _ABOUT.sub("", text.replace("⁄", "/").replace("−", "-")).removesuffix(".")
    return _UNIT.sub("", text).strip()


def _decimal(text: str) -> Fraction | None:
    point = "." if language() == "en" else ","
    if grouped := re.fullmatch(r"-?[1-9][0-9]{0,2}([ ',.])[0-9]{3}((?:\1[0-9]{3})*)", text):
        mark, more_groups = grouped.groups()
        if mark in " '" or more_groups:
            return Fraction(text.replace(mark, ""))
        if mark != point:
            raise MurmelError(
                _(
                    "Do you mean {large} or {small}? Write it one of these two ways.",
                    large=text.replace(mark, ""),
                    small=text.replace(mark, point),
                )
            )
    if re.fullmatch(r"-?([0-9]+|[0-9]*[.,][0-9]+)", text):
        return Fraction(text.replace(",", "."))
    return None
