"""Holds a lesson's prose to the code: every number, in every language."""

import io
import re
import string
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stderr
from fractions import Fraction
from pathlib import Path
from typing import Any

from murmel.course.questions import Plan, computed, plan_of
from murmel.course.source import (
    MARK,
    NOTEBOOKS,
    lesson_paths,
    read_cells,
    source_of,
    speaking,
    translations,
)

GIVEN = "given"  # a number that the text chooses, and that claims nothing
MINUTES = "minutes"  # a step of the teacher's timetable

WORDS = {
    "en": "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen",
    "fr": "zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze "
    "quinze seize",
}
_NEED_NO_MARK = {"zero", "one", "two", "zéro", "un", "deux"}  # mostly grammar
_DIGITS = {
    "en": r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?",
    "fr": r"[0-9]+(?:[\u00a0\u202f][0-9]{3})*(?:,[0-9]+)?",
}
# Code, link targets and the numbers of a list are not prose.
_NOT_PROSE = re.compile(r"```.*?```|`[^`\n]*`|\]\([^)]*\)|^ *[0-9]+\. ", re.DOTALL | re.MULTILINE)


def fact(plan: Plan, name: str) -> Any:
    """A fact or a question by name, or a part of one, such as `pips[3]` or `five.right`."""
    head = re.split(r"[.\[]", name)[0]
    known = computed({**plan.questions, **plan.facts}[head])
    return computed(string.Formatter().get_field(name, (), {head: known})[0])


def numbers(text: str, code: str) -> Iterator[tuple[str, str | None]]:
    """Each number as it is written, and the name in the mark behind it."""
    digits, words = _DIGITS[code], "|".join(WORDS[code].split())
    written = rf"(?<![A-Za-z])−?{digits}(?:/{digits}|\s?%)?|\b(?i:{words})\b"
    for found in re.finditer(
        rf"({written})(?:{MARK.pattern})?|<!--.*?-->", _NOT_PROSE.sub(" ", text)
    ):
        if found[1] is None:
            yield found[0], None  # a mark that has lost its number
        elif found[2] or found[1].lower() not in _NEED_NO_MARK:
            yield found[1], found[2]


def meaning(written: str, code: str) -> tuple[Fraction, Fraction]:
    """The value, and how far from it the truth may be: half of the last digit's unit."""
    if written.lower() in (words := WORDS[code].split()):
        return Fraction(words.index(written.lower())), Fraction(1, 2)
    plain = re.sub(r"[\s%]", "", written).replace("−", "-")
    plain = plain.replace(",", "" if code == "en" else ".")
    scale = 100 if written.endswith("%") else 1
    slack = Fraction(0 if "/" in plain else 1, 2 * 10 ** len(plain.partition(".")[2]))
    return Fraction(plain) / scale, slack / scale


def _faults(plan: Plan, text: str, code: str) -> Iterator[str]:
    for written, name in numbers(text, code):
        if name is None:
            yield f"{written} is not checked"
        elif name not in (GIVEN, MINUTES):
            value, slack = meaning(written, code)
            try:
                truth = fact(plan, name)
            except (LookupError, AttributeError):
                yield f"{written} refers to {name}, which the lesson's module does not have"
                continue
            if abs(value - Fraction(truth)) > slack + 1e-12:
                yield f"{written} is wrong: {name} is {truth}"


def _stated(text: str, code: str) -> Counter[tuple[str, Fraction]]:
    return Counter((name, meaning(n, code)[0]) for n, name in numbers(text, code) if name)


def faults(notebook: Path) -> Iterator[str]:
    """Whatever is wrong, unchecked or untranslated in a lesson's text."""
    plan, french = plan_of(int(notebook.name[:2])), translations(notebook, "fr")
    cells = [cell for cell in read_cells(notebook) if not cell.is_code]
    for cell in cells:
        yield from (f"{cell.id}: {fault}" for fault in _faults(plan, cell.text, "en"))
        if cell.text not in french:
            yield f"{cell.id}: this text is new or has changed, and its French has not"
            continue
        yield from (f"{cell.id}, fr: {fault}" for fault in _faults(plan, french[cell.text], "fr"))
        if _stated(cell.text, "en") != _stated(french[cell.text], "fr"):
            yield f"{cell.id}: English and French state different numbers"
    for stale in french.keys() - {cell.text for cell in cells}:
        yield f"the French catalogue has a text that the lesson has not: {stale[:50]}"
    steps = [n for cell in cells for n, name in numbers(cell.text, "en") if name == MINUTES]
    if (total := sum(meaning(step, "en")[0] for step in steps)) != plan.minutes:
        yield f"the timetable takes {total} minutes, not {plan.minutes}"


def redraw_pictures() -> None:
    """Bring up to date the pictures that readers on a git host see."""
    with speaking("en"):
        for lesson in lesson_paths():
            path = NOTEBOOKS / "pictures" / f"{lesson:02}.svg"
            path.write_text(source_of(lesson).picture(), encoding="utf-8")


def check(name: str) -> None:
    """A lesson's last cell: fail on any fault, and print the facts for nbval to compare."""
    # Notices of compiling and progress depend on the machine, and nbval would compare them too.
    with redirect_stderr(io.StringIO()):
        _check(Path(name))


def _check(notebook: Path) -> None:
    if found := list(faults(notebook)):
        raise AssertionError("\n".join(found))
    plan = plan_of(int(notebook.name[:2]))
    text = "\n\n".join(cell.text for cell in read_cells(notebook) if not cell.is_code)
    names = {name for _written, name in numbers(text, "en") if name} - {GIVEN, MINUTES}
    names |= {f"{name}.right" for name, asked in plan.questions.items() if asked.kind != "open"}
    for known in sorted(names):
        value = fact(plan, known)
        print(known, "=", f"{value:.6g}" if isinstance(value, float) else value)
