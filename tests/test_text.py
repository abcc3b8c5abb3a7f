"""Every message has its French and German, and they fit the English."""

import ast
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import pytest
from babel.messages import extract, pofile

import murmel
from murmel.text import guarded_percent, listing, ngettext, number, percent, speaking

PACKAGE = Path(murmel.__file__).parent


def forms(message):
    return (message,) if isinstance(message, str) else tuple(message)


@cache
def in_the_code():
    found = extract.extract_from_dir(PACKAGE, [("**.py", "python")])
    return {(forms(text), context) for _file, _line, text, _comments, context in found}


def translated(language):
    with (PACKAGE / "translations" / f"{language}.po").open("rb") as file:
        return [message for message in pofile.read_po(file) if message.id]


@pytest.mark.parametrize("language", ["fr", "de"])
def test_the_catalogue_has_exactly_the_messages_of_the_code(language):
    done = {
        (forms(message.id), message.context)
        for message in translated(language)
        if all(forms(message.string)) and not message.fuzzy
    }
    assert len(done) > 300
    assert in_the_code() - done == set(), "not translated"
    assert done - in_the_code() == set(), "no longer used"


@pytest.mark.parametrize("language", ["fr", "de"])
def test_translations_keep_their_placeholders(language):
    def holes(message):
        return set(re.findall(r"{[^}]*}", "".join(forms(message))))

    assert [m.id for m in translated(language) if holes(m.id) != holes(m.string)] == []


def test_halves_round_up_and_zero_has_no_sign():
    assert (percent(1 / 16, 1), percent(1 / 8), number(2.5), number(-0.001, 1)) == (
        "6.3%",
        "13%",
        "3",
        "0.0",
    )


def test_only_the_certain_reads_as_certain():
    shown = [guarded_percent(share) for share in (0, 0.004, 0.5, 0.997, 1)]
    assert shown == ["0%", "<1%", "50%", ">99%", "100%"]


def test_french_has_its_plurals():
    murmel.set_language("fr")
    assert [ngettext("a red apple", "{n} red apples", n) for n in (1, 2)] == [
        "une pomme rouge",
        "2 pommes rouges",
    ]


def test_no_message_hides_in_an_f_string():
    """Babel cannot find it there on Python 3.11."""
    hidden = [
        f"{path.name}:{call.lineno}"
        for path in PACKAGE.rglob("*.py")
        for text in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call)
        and getattr(call.func, "id", "") in ("_", "ngettext")
        and isinstance(call.args[0], ast.Constant)
    ]
    assert hidden == []


def test_one_call_switches_words_and_numbers():
    assert (number(12345.6, 1), percent(0.25), listing("abc")) == ("12,345.6", "25%", "a, b and c")
    murmel.set_language("de_DE")
    assert (number(12345.6, 1), percent(0.25)) == ("12.345,6", "25\xa0%")
    assert repr(murmel.new_game()).startswith("Ernte. Rot ist am Zug.")
    with pytest.raises(murmel.MurmelError, match="'en', 'fr' oder 'de'"):
        murmel.set_language("es")


@pytest.mark.parametrize(("system", "word"), [("fr_CA.UTF-8", "Récolte"), ("ja_JP", "Harvest")])
def test_the_default_follows_the_system(system, word):
    others = {k: v for k, v in os.environ.items() if not re.match("MURMEL_LANG|LANG|LC_", k)}
    said = subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", "import murmel; print(murmel.new_game())"],
        env=others | {"LANG": system},
        encoding="utf-8",
    )
    assert said.startswith(word)


def test_speaking_another_language_changes_no_other_page():
    with speaking("de"), ThreadPoolExecutor(1) as other_page:
        assert (number(1.5, 1), other_page.submit(number, 1.5, 1).result()) == ("1,5", "1.5")
    assert number(1.5, 1) == "1.5"
