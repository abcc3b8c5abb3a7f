"""The language on screen, and its gettext catalogue."""

import gettext
import io
import locale
import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "fr": "Français", "de": "Deutsch"}

_chosen: str | None = None


def language() -> str:
    """The language on screen: "en", "fr" or "de"."""
    return _chosen or _system_language()


def set_language(code: str | None) -> None:
    """Speak "en", "fr" or "de" from now on; None follows the system again."""
    from murmel.text.errors import pick

    global _chosen
    _chosen = None if code is None else pick(_short(str(code)), LANGUAGES, "language")


def _(message: str, /, **values: object) -> str:
    """Translate a message, and fill in its {placeholders}."""
    text = _catalogue(language()).gettext(message)
    return text.format(**values) if values else text


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """Translate a message that depends on a count, which fills in {n}."""
    from murmel.text.numbers import number

    return _catalogue(language()).ngettext(one, many, n).format(n=number(n), **values)


def N_(message: str) -> str:
    """Mark a message in a table, to be translated when it is shown."""
    return message


def _short(name: str) -> str:
    return re.split(r"[_.:@-]", name.strip().lower())[0]


@cache
def _system_language() -> str:
    for variable in ("MURMEL_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            break
    else:
        name = _desktop_language()
    return _short(name) if _short(name) in LANGUAGES else "en"


def _desktop_language() -> str:
    """Windows, and macOS outside a terminal, set no language variable."""
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "en")
    if sys.platform == "darwin":
        ask = ["/usr/bin/defaults", "read", "-g", "AppleLocale"]
        return subprocess.run(ask, capture_output=True, encoding="utf-8").stdout
    return locale.getlocale()[0] or "en"


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    # Compiled in memory, so that a translator's edit needs no build step.
    compiled = io.BytesIO()
    with (Path(__file__).parents[1] / "translations" / f"{code}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
