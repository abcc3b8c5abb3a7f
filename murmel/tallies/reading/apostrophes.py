"""A leading apostrophe marks a name that would be taken for something else, such as a total."""

import re
from functools import lru_cache

from murmel.tallies.reading.header_words import Role, role, summary

FORMULA = re.compile(r" *[=+\-@\t\r\n]")
# Notes, the labels of workings, numbers that are tidied, shares, and what programs write.
_NOT_A_NAME = re.compile(r"# |(min|max|\d+[.,]0+|.*%)$|sep=|Unnamed: ", re.IGNORECASE)


@lru_cache(maxsize=4096)
def _misleads(name: str) -> bool:
    bare = name.lstrip("'")  # so that a name keeps any apostrophes of its own
    return bool(
        FORMULA.match(bare) or _NOT_A_NAME.match(bare) or summary(bare) or role(bare) is Role.GROUP
    )


def guarded(name: str) -> str:
    return f"'{name}" if _misleads(name) else name


def unguarded(name: str) -> str:
    return name[1:] if name.startswith("'") and _misleads(name) else name
