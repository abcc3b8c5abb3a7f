"""Numbers as pupils type them. What could mean two things is asked about, never guessed."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from murmel.course.number_words import in_words, is_unit
from murmel.course.questions import RIGHT, WRONG, Question
from murmel.text import MurmelError, _, language

LONGEST_NUMBER = 200  # with its working
LONGEST_TEXT = 2000

_SAME = {"⁄": "/", "÷": "/", "−": "-", "–": "-", "’": "'", "≈": "=", "≃": "=", "~": "="}
_SAME |= {"fuenf": "funf", "zwoelf": "zwolf", "haelfte": "halfte", "€": " euros", "$": " dollars"}
_EQUALS = re.compile(r"(?:=+|(?<=[a-z)]) ?:)(?![^()]*\))")  # not the one in P(X = 5)
_NAME = re.compile(r"([a-z]+(?: [a-z]+)*) ?(?:\([^()]*\))?")
_WORKING = re.compile(
    r"(?!.*[0-9%)][,. ]+[a-wyz]\()"  # in "P(A) = 1/4, P(B) = 1/8" a second answer starts
    r"(?:[-+*×·/:^√!%()0-9., ]|x(?= ?[0-9(])|sqrt|[a-z]\([^()]*\))+"
)
_ABOUT = re.compile(
    r"^(?:about|around|roughly|approx(?:imately|\.)?|environ|a peu pres|etwa|ungefahr|ca\b\.?) ?"
)
_PERCENT = re.compile(r"(?<![a-z])(?:per ?cent|pour ?cents?|prozent)\b")
_OVER = re.compile(r"(/|(?<![a-z])(?:out of|over|in|of|sur|von|aus)(?![a-z]))")
_NTHS = re.compile(r"(/ ?[0-9]+)(?:(?:th|nd|rd|i?eme|e)s?|s?tel)\b")
_ODDS = re.compile(r"(.+?)(?::| (?:to|a|contre|zu|gegen) )(.+?)(?: against)?")
_EVENS = re.compile(r"(?:an? )?(50|fifty|cinquante|funfzig|half|moitie|halbe) ?[-/: ] ?\1")


class TypedNumber(NamedTuple):
    value: Fraction
    step: Fraction = Fraction(0)  # the worth of the last digit, if it may be rounded
    out_of: Fraction | None = None  # the 16 of 2/16, or the 100 of a percentage
    is_share: bool = False  # 2 out of 16 can be nothing else, whereas 60/4 can be a division
    is_cut: bool = False  # 0.16...

    def stands_for(self, exact: Fraction) -> bool:
        gap = self.value - exact if self.value < 0 else exact - self.value
        return abs(gap) <= self.step / 2 or (self.is_cut and 0 < gap < self.step)


def read_answer(question: Question, typed: str) -> str:
    """The value that is kept and judged: a number as an exact fraction, or the text itself."""
    if not typed.strip():
        raise MurmelError(_("Give your answer first."))
    if question.kind in ("choice", "open"):
        if len(typed) > LONGEST_TEXT:
            raise MurmelError(_("That is too long. Use at most {n} letters.", n=LONGEST_TEXT))
        return typed.strip()
    readings = _readings(typed)
    best = readings[0]
    if question.kind == "count":  # 100/6 ≈ 17
        best = next((each for each in readings if each.value.denominator == 1), best)
    value = best.value if question.kind == "chance" else _how_many(question, best)
    # An impossible answer may still be a typical mistake, which has a better hint.
    fault = question.why_impossible(value)
    if fault and (question.is_prediction or question.judge(str(value)) == WRONG):
        raise MurmelError(fault)
    is_short = best.is_cut and question.is_exercise and question.judge(str(value)) != RIGHT
    if is_short and best.stands_for(Fraction(question.right)):
        raise MurmelError(_("Write more digits in place of the dots."))
    return str(value)


def _how_many(question: Question, reading: TypedNumber) -> Fraction:
    """Asked how many of 100, a pupil may well say 46 out of 100, or 46%."""
    is_count = question.kind == "count"
    if reading.out_of and reading.out_of == question.most and (reading.is_share or is_count):
        return reading.value * reading.out_of
    if reading.is_share or (is_count and reading.out_of and reading.value == 1):
        raise MurmelError(_("This question does not ask for a share.") + " " + question.advice())
    return reading.value


def read_number(typed: str) -> Fraction:
    """3/16, 0,19, 19 %, "3 out of 16", "a quarter", "20 wands" or "P = 2/16 = 1/8", exactly."""
    return _readings(typed)[0].value


def _readings(typed: str) -> list[TypedNumber]:
    """The numbers that end a chain of equals signs, the most exact first."""
    parts = _EQUALS.split(_plain(typed)) if len(typed) <= LONGEST_NUMBER else []
    found: list[tuple[TypedNumber, str]] = []
    for place, part in enumerate(map(str.strip, parts), 1):
        if reading := _reading(part):
            found.append((reading, part))
        elif place < len(parts) and (_WORKING.fullmatch(part) or not found and _is_name(part)):
            found = []  # working is passed over, never computed
        else:
            raise _unreadable(part)
    if not found:
        raise _unreadable("")
    found.sort(key=lambda each: each[0].step)
    best, written = found[0]
    for reading, part in found:
        if not reading.stands_for(best.value):
            differ = _("{one} and {other} are not equal. Which do you mean? Write only that one.")
            raise MurmelError(differ.format(one=written, other=part))
    return [reading for reading, _part in found]


def _is_name(text: str) -> bool:
    """P, P(5) or "the mean", or the nothing in front of ≈ 0.19."""
    name = _NAME.fullmatch(text)
    return all(len(word) == 1 or is_unit(word) for word in name[1].split()) if name else not text


def _unreadable(text: str) -> MurmelError:
    if (odds := _ODDS.fullmatch(text)) and all(_reading(side.strip()) for side in odds.groups()):
        ask = _("What do you mean by that? Write one number, or a fraction: 2 out of 7 is 2/7.")
        return MurmelError(ask)
    return MurmelError(_("That cannot be read. Write one number, such as 12, 2/7 or 30%."))


def _plain(typed: str) -> str:
    """In small letters, without accents, and with one spelling of each sign."""
    # Without the space, 1½ would become 11/2; and without the ^, 4² would become 42.
    marks = {"<fraction>": " ", "<super>": "^", "<sub>": "_"}
    text = "".join(marks.get(unicodedata.decomposition(c).split(" ")[0], "") + c for c in typed)
    text = re.sub("(?<=[a-z])[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    for other, usual in _SAME.items():
        text = text.replace(other, usual)
    text = _NTHS.sub(r"\1", _PERCENT.sub("%", " ".join(text.split())))
    return re.sub(r"(?<!\.)\.$| ?\?$", "", text)


def _reading(text: str) -> TypedNumber | None:
    """One number, with the words and brackets around it."""
    if bracketed := re.fullmatch(r"\(([^()]*)\)", text):
        text = bracketed[1].strip()
    text, unit = _without_unit(_ABOUT.sub("", text))
    if _EVENS.fullmatch(text):
        raise MurmelError(_("Do you mean one half? Then write 1/2."))
    if unit and text in ("un", "une", "ein", "eine"):  # un peu, ein paar
        return None
    is_percent = text.endswith("%")
    text, is_cut = re.subn(r"(?<=[0-9]) ?\.{2,}$", "", text.removesuffix("%").strip())
    found = _number(text) or _mixed(text) or (None if is_percent else _fraction(text))
    if not found:
        return None
    if is_percent:
        return TypedNumber(found.value / 100, found.step / 100, Fraction(100), True, bool(is_cut))
    if text in ("0", "1"):  # 1/8 = 0 is a slip, not rounding
        return TypedNumber(found.value)
    is_part = 0 < found.value < 1 and unit in ("of", "the", "an", "d", "de", "des", "du", "der")
    return found._replace(is_share=found.is_share or is_part, is_cut=bool(is_cut))


def _without_unit(text: str) -> tuple[str, str]:
    """The text without the unit words at its end, and the first of these."""
    unit = ""
    while (last := re.search(r"(?:(?<=[a-z])['-]| )?([a-z]+)$", text)) and is_unit(last[1]):
        text, unit = text[: last.start()], last[1]
    return text, unit


def _fraction(text: str) -> TypedNumber | None:
    if len(parts := _OVER.split(text)) != 3:
        return None
    above, word, below = map(str.strip, parts)
    top, bottom = _number(_without_unit(above)[0]), _number(below)
    if not top or not bottom or bottom.value <= 0:
        return None
    value, is_division = top.value / bottom.value, word in ("/", "over")
    if not is_division and 0 < top.value < 1:  # "half of 40" is a product
        return None
    is_share = not is_division and (word != "sur" or value <= 1)  # French has one word for both
    return TypedNumber(value, out_of=bottom.value, is_share=is_share)


def _mixed(text: str) -> TypedNumber | None:
    if not (found := re.fullmatch(r"(-?)([0-9]+) (?:and |et |und )?([0-9]+) ?/ ?([0-9]+)", text)):
        return None
    whole, top, bottom = map(int, found.groups()[1:])
    if top >= bottom:
        return None
    if re.fullmatch(r"-?[0-9]{1,3} [0-9]{3} ?/.*", text):  # 1 200/1500
        raise _unreadable("")
    return TypedNumber((whole + Fraction(top, bottom)) * (-1 if found[1] else 1))


def _number(text: str) -> TypedNumber | None:
    point = "." if language() == "en" else ","
    if grouped := re.fullmatch(r"-?[1-9][0-9]{0,2}([ ',.])[0-9]{3}((?:\1[0-9]{3})*)", text):
        mark, more_groups = grouped.groups()
        if mark in " '" or more_groups:
            text = text.replace(mark, "")
        elif mark != point:
            raise MurmelError(
                _(
                    "Do you mean {large} or {small}? Write it one of these two ways.",
                    large=text.replace(mark, ""),
                    small=text.replace(mark, point),
                )
            )
    if digits := re.fullmatch(r"[-+]?(?:[0-9]+|[0-9]*[.,]([0-9]+))", text):
        return TypedNumber(
            Fraction(text.replace(",", ".")), Fraction(1, 10 ** len(digits[1] or ""))
        )
    return None if (value := in_words(text)) is None else TypedNumber(value)
