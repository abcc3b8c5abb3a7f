"""Holds a lesson's prose to the code: every number, in every language."""

import io
import re
import string
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import redirect_stderr
from fractions import Fraction
from pathlib import Path
from typing import Any

from murmel.course.cells import Cell, read_notebook
from murmel.course.fields import FIELDS, fields_in
from murmel.course.lines import reworded
from murmel.course.pictures import PICTURES, drawn
from murmel.course.questions import computed
from murmel.course.source import MARK, NOTEBOOKS, Source, run, translations
from murmel.text import LANGUAGES

GIVEN = "given"  # a number that the text chooses, and that claims nothing
MINUTES = "minutes"  # a step of the teacher's timetable

WORDS = {
    "en": "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen",
    "fr": "zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze "
    "quinze seize",
    "de": "null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn "
    "fünfzehn sechzehn",
}
_NEED_NO_MARK = {word for words in WORDS.values() for word in words.split()[:3]}  # mostly grammar
_DIGITS = {
    "en": r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?",
    "fr": r"[0-9]+(?:[\u00a0\u202f][0-9]{3})*(?:,[0-9]+)?",
    "de": r"[0-9]+(?:\.[0-9]{3})*(?:,[0-9]+)?",
}
TRANSLATED = [code for code in LANGUAGES if code != "en"]
# Code, link targets and the numbers of a list are not prose.
_NOT_PROSE = re.compile(r"```.*?```|`[^`\n]*`|\]\([^)]*\)|^ *[0-9]+\. ", re.DOTALL | re.MULTILINE)


def fact(known: Mapping[str, Any], name: str) -> Any:
    """A fact or a question by name, or a part of one, such as `pips[3]` or `five.right`."""
    head = re.split(r"[.\[]", name)[0]
    return computed(string.Formatter().get_field(name, (), {head: computed(known[head])})[0])


def numbers(text: str, code: str) -> Iterator[tuple[str, str | None]]:
    """Each number as it is written, and the name in the mark behind it."""
    digits, words = _DIGITS[code], "|".join(WORDS[code].split())
    # German joins words: 95-%-Intervall, dreimal.
    written = rf"(?<![A-Za-z])−?{digits}(?:/{digits}|[\s-]?%)?|\b(?i:{words})(?=(?:mal)?\b)"
    for found in re.finditer(
        rf"({written})(?:{MARK.pattern})?|<!--.*?-->", _NOT_PROSE.sub(" ", FIELDS.sub(" ", text))
    ):
        if found[1] is None:
            yield found[0], None  # a mark that has lost its number
        elif found[2] or found[1].lower() not in _NEED_NO_MARK:
            yield found[1], found[2]


def meaning(written: str, code: str) -> tuple[Fraction, Fraction]:
    """The value, and how far from it the truth may be: half of the last digit's unit."""
    if written.lower() in (words := WORDS[code].split()):
        return Fraction(words.index(written.lower())), Fraction(1, 2)
    plain = re.sub(r"[\s%-]", "", written).replace("−", "-")
    plain = plain.replace(",", "") if code == "en" else plain.replace(".", "").replace(",", ".")
    scale = 100 if written.endswith("%") else 1
    slack = Fraction(0 if "/" in plain else 1, 2 * 10 ** len(plain.partition(".")[2]))
    return Fraction(plain) / scale, slack / scale


def _faults(known: Mapping[str, Any], text: str, code: str) -> Iterator[str]:
    for written, name in numbers(text, code):
        if name is None:
            yield f"{written} is not checked"
        elif name not in (GIVEN, MINUTES):
            value, slack = meaning(written, code)
            try:
                truth = fact(known, name)
            except (LookupError, AttributeError):
                yield f"{written} refers to {name}, which the lesson does not have"
                continue
            if abs(value - Fraction(truth)) > slack + 1e-12:
                yield f"{written} is wrong: {name} is {truth}"


def _stated(text: str, code: str) -> Counter[object]:
    marked = ((name, meaning(n, code)[0]) for n, name in numbers(text, code) if name)
    return Counter([*marked, *fields_in(text)])


def _pieces(cells: list[Cell]) -> Iterator[tuple[str, str]]:
    """Each piece of prose, with the id of its cell."""
    for cell in cells:
        pieces: list[str] = []
        reworded(cell, lambda text, keep=pieces.append: keep(text) or text)  # type: ignore[misc]
        yield from ((cell.id, piece) for piece in pieces)


def _read(notebook: Path, names: dict[str, Any] | None) -> tuple[Source, dict[str, Any]]:
    """The lesson with its marks, and what they may name. Facts hide questions of the same name."""
    cells, noted = read_notebook(notebook.read_bytes(), notebook.name)
    source = Source(noted["id"], notebook, "en", tuple(cells), minutes=noted["minutes"])
    if names is None:
        names = dict(source.facts)
        run([cell for cell in cells if cell.kind == "check"][:-1], names)
    return source, {name: card.own.question for name, card in source.cards.items()} | names


def translation_faults(notebook: Path, code: str) -> Iterator[str]:
    """Where a catalogue lacks a text, keeps an old one, or has other marks or formulas."""
    cells, _noted = read_notebook(notebook.read_bytes(), notebook.name)
    pieces, catalogue = list(_pieces(cells)), translations(notebook, code)
    for id_, text in pieces:
        if text not in catalogue:
            yield f"{id_}, {code}: this text is new or has changed, so translate it: {text[:50]}"
        elif _stated(text, "en") != _stated(catalogue[text], code):
            yield f"{id_}, {code}: the English and its translation state different numbers"
    for stale in catalogue.keys() - {text for _id, text in pieces}:
        yield f"{code}: the catalogue has a text that the lesson has not: {stale[:50]}"


def faults(notebook: Path, names: dict[str, Any] | None = None) -> Iterator[str]:
    """Whatever is wrong, unchecked or untranslated in a lesson's text."""
    source, known = _read(notebook, names)
    pieces = list(_pieces(list(source.cells)))
    for id_, text in pieces:
        yield from (f"{id_}: {fault}" for fault in _faults(known, text, "en"))
    for code in TRANSLATED:
        yield from translation_faults(notebook, code)
        catalogue = translations(notebook, code)
        for id_, text in pieces:
            found = _faults(known, catalogue.get(text, ""), code)
            yield from (f"{id_}, {code}: {fault}" for fault in found)
    steps = [n for _id, text in pieces for n, name in numbers(text, "en") if name == MINUTES]
    if (total := sum(meaning(step, "en")[0] for step in steps)) != source.minutes:
        yield f"the timetable takes {total} minutes, not {source.minutes}"


def redraw_pictures() -> None:
    """Bring up to date the pictures that readers on a git host see."""
    for name in PICTURES:
        (NOTEBOOKS / name).write_bytes(drawn(name, "en"))


def check(name: str, names: dict[str, Any] | None = None) -> None:
    """A lesson's last cell: fail on any fault, and print the facts for nbval to compare.

    names: what the cells above have worked out. Without it, they are run again.
    """
    # Notices of compiling and progress depend on the machine, and nbval would compare them too.
    with redirect_stderr(io.StringIO()):
        source, known = _read(Path(name), names)
        source.check()
        if found := list(faults(Path(name), known)):
            raise AssertionError("\n".join(found))
        marks = {m for _id, text in _pieces(list(source.cells)) for _n, m in numbers(text, "en")}
        values = {
            mark: fact(known, mark) for mark in marks if mark and mark not in (GIVEN, MINUTES)
        }
        for card in source.cards.values():
            if card["answer"]:
                values[f"{card.name}.right"] = card.own.question.right
    for mark, value in sorted(values.items()):
        print(mark, "=", f"{value:.6g}" if isinstance(value, float) else value)
