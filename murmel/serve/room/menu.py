"""The fixed list of pages that a served class can open."""

from typing import NamedTuple

from murmel.course.source import source_of
from murmel.text import _

FIRST, TEACHER = "game", "teacher"
# These load none of pandas, SciPy and numba. Any other lesson counts as heavy.
LIGHT_LESSONS = {2, 3, 5, 6, 12}


class View(NamedTuple):
    label: str
    is_heavy: bool = False
    needs_group: bool = False
    lesson: int | None = None


def pupils_views() -> dict[str, View]:
    from murmel.course.views.lesson import page_lessons

    lessons = {
        f"lesson-{n}": View(source_of(n).heading, n not in LIGHT_LESSONS, True, n)
        for n in page_lessons()
    }
    return {
        FIRST: View(_("The game")),
        "sticks": View(_("Stick charts")),
        "table": View(_("Table of throws")),
        "phases": View(_("Phase explorer"), is_heavy=True),
        "chances": View(_("Chances to win"), is_heavy=True),
        "tally": View(_("Tally pad"), needs_group=True),
        **lessons,
    }
