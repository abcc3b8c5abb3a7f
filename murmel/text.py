"""The language on screen, numbers as it writes them, and the one error that users see."""

import difflib
import gettext
import io
import locale
import os
import re
import reprlib
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import cache, lru_cache
from numbers import Integral
from pathlib import Path
from typing import Literal, SupportsFloat, TypeVar

from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

LANGUAGES = {"en": "English", "fr": "Français", "de": "Deutsch"}

_chosen: str | None = None
_spoken = ContextVar("spoken", default="")  # for one block, and so for one thread


def language() -> str:
    """The language on screen: "en", "fr" or "de"."""
    return _spoken.get() or _chosen or _system_language()


def chosen_language() -> str | None:
    """The one that `set_language` or --lang gave, if any."""
    return _chosen


def set_language(code: str | None) -> None:
    """Choose the language of messages, and of the widgets made from now on.

    code: "en", "fr" or "de". None follows the variable MURMEL_LANG, or else the system.

    >>> import murmel
    >>> murmel.set_language("fr")
    >>> murmel.event("wand")
    P(baguette) = 1/4
    >>> murmel.set_language(None)
    """
    global _chosen
    _chosen = None if code is None else pick(_short(as_text(code)), LANGUAGES, "language")


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Another language, for this block alone."""
    before = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(before)


def _(message: str, /, **values: object) -> str:
    """Translate a message, and fill in its {placeholders}."""
    text = _catalogue(language()).gettext(message)
    try:
        return text.format(**values) if values else text
    except ValueError:  # a value is too long to print
        return text.format(**{name: as_text(value) for name, value in values.items()})


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """Translate a message that depends on a count, which fills in {n}."""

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
    with (Path(__file__).parent / "translations" / f"{code}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


DIGITS = 400  # enough for the largest float
_format_decimal = lru_cache(2_000)(format_decimal)  # Babel is slow, and labels repeat


def number(value: SupportsFloat, decimals: int = 0) -> str:
    """12,345.6 in English, 12 345,6 in French."""
    with localcontext(prec=DIGITS):
        exact = value if isinstance(value, int) else _rounded(value, decimals)
        return _format_decimal(exact, "#,##0" + _places(decimals), locale=language())


def percent(share: SupportsFloat, decimals: int = 0) -> str:
    """0.25 as 25% in English, 25 % in French and German."""
    sign = "%" if language() == "en" else "\N{NO-BREAK SPACE}%"
    pattern = "#,##0" + _places(decimals) + sign
    with localcontext(prec=DIGITS):
        return format_percent(_rounded(share, decimals + 2), pattern, locale=language())


def guarded_percent(share: SupportsFloat, decimals: int = 0) -> str:
    """A percentage that calls nothing impossible or certain that is not."""
    value, least = float(share), 10.0 ** -(2 + decimals)
    if share in (0, 1):
        return percent(share)
    if value < least / 2:
        return "<" + percent(least, decimals)
    if value >= 1 - least / 2:
        return ">" + percent(1 - least, decimals)
    return percent(share, decimals)


def listing(items: Iterable[object], style: Literal["standard", "or"] = "standard") -> str:
    """Items as "a, b and c", or with the style "or" as "a, b or c"."""
    locale = "en_GB" if language() == "en" else language()
    return format_list([as_text(item) for item in items], style, locale=locale)


def some(items: Sequence[str], most: int = 6) -> str:
    """A listing of the first few."""
    return listing([*items[:most], "…"] if items[most:] else items)


def quoted(text: str) -> str:
    """A user's text, shortened, in the language's quotation marks."""
    return _("“{label}”", label=text if len(text) <= 40 else text[:39] + "…")


def natural_order(name: str) -> str:
    """A key for sorting, by which table 2 comes before table 10."""
    return re.sub(r"\d+", lambda figures: figures[0].zfill(10), name.casefold())


def in_columns(rows: Sequence[Sequence[str]], gap: int = 3, to_the_left: bool = False) -> str:
    """A table as plain text: names on the left, and the rest, as numbers, on the right."""
    first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
    fill = str.ljust if to_the_left else str.rjust
    lines = ([name.ljust(first), *map(fill, cells, rest)] for name, *cells in rows)
    return "\n".join((" " * gap).join(line).rstrip() for line in lines)


def harmless(text: str) -> str:
    """One line, without the control characters that a terminal would obey."""
    return "".join(c if c.isprintable() or c in "\u00a0\u202f" else " " for c in text)


def brief(value: object) -> str:
    """A user's value, short enough for a message."""
    if getattr(value, "ndim", 0):  # a table or an array would fill the screen
        return f"{type(value).__name__}(…)"
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print very long numbers
        return "…"


def as_text(value: object) -> str:
    """A user's value as a name or a label."""
    try:
        return str(value)
    except ValueError:  # Python refuses to print very long numbers
        return "…"


def fault_of(error: Exception) -> str:
    """What went wrong in a user's own function."""
    return f"{type(error).__name__}: {as_text(error)}"[:300]


def _rounded(value: SupportsFloat, decimals: int) -> Decimal:
    """Halves go up, as at school. Babel would round them to the even neighbour."""
    shifted = Decimal(repr(float(value))).scaleb(decimals)
    return shifted.to_integral_value(ROUND_HALF_UP).scaleb(-decimals) + 0  # + 0: no "-0"


def _places(decimals: int) -> str:
    return "." + "0" * decimals if decimals else ""


Name = TypeVar("Name", bound=str)


class MurmelError(ValueError):
    """The one error for bad input, a ValueError. Its message says what would be right.

    >>> import murmel
    >>> try:
    ...     murmel.event("clow")
    ... except murmel.MurmelError as error:
    ...     print(error)
    event: 'clow' is unknown. Use ... Did you mean 'claw'?
    """

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback, which would only frighten a pupil.
        return [f"\x1b[1;31mMurmelError\x1b[0m: {self}"]


def pick(given: object, allowed: Iterable[Name], place: str) -> Name:
    """The allowed name that was given, in any letter case, or an error that suggests one."""
    names = {name.casefold(): name for name in allowed}
    wanted = given.strip().casefold() if isinstance(given, str) else ""
    if wanted in names:
        return names[wanted]
    message = _(
        "{place}: {given} is unknown. Use {allowed}.",
        place=place,
        given=brief(given),
        allowed=listing((f"'{name}'" for name in names.values()), "or"),
    )
    if close := difflib.get_close_matches(wanted[:100], names, n=1):
        message += " " + _("Did you mean '{name}'?", name=names[close[0]])
    raise MurmelError(message)


def can(given: object, *methods: str) -> bool:
    """Whether a user's object has these methods. A class in its place will not do."""
    return not isinstance(given, type) and all(callable(getattr(given, m, None)) for m in methods)


def whole_if_it_is(given: object) -> object:
    """Python's 1e6 is a float."""
    return int(given) if isinstance(given, float) and given.is_integer() else given


def whole_number(given: object, lowest: int, highest: int, place: str) -> int:
    """The given whole number, or an error that names the range."""
    is_whole = isinstance(given, Integral) and not isinstance(given, bool)
    if is_whole and lowest <= (found := int(given)) <= highest:  # type: ignore[call-overload]
        return found
    raise MurmelError(
        _(
            "{place}: {given} is not possible. Use a whole number from {lowest} to {highest}.",
            place=place,
            given=brief(given),
            lowest=number(lowest),
            highest=number(highest),
        )
    )
