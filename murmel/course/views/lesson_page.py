"""A pupil's copy as one widget, with no code in sight and none of it run."""

from base64 import b64encode

import ipywidgets as widgets

from murmel.course.answers import AnswerStore
from murmel.course.copies import copy_cells
from murmel.course.source import SHOW, Source, lesson_paths, source_of
from murmel.course.views.lesson import lesson
from murmel.course.views.questions import as_html
from murmel.text import MurmelError, _
from murmel.widgets.panel import Panel

_STYLE = """<style>
.murmel-prose { max-width: 54em; }
.murmel-prose img { display: block; max-width: 100%; max-height: 420px; }
.murmel-prose table { border-collapse: collapse; margin: 8px 0; }
.murmel-prose :is(th, td) { padding: 4px 12px; border: 1px solid var(--jp-border-color1, #bbb); }
</style>"""


def page_lessons() -> list[int]:
    """The lessons that need no programming: each of their cells shows one thing by name."""
    return [number for number in lesson_paths() if _needs_no_code(source_of(number))]


def _needs_no_code(source: Source) -> bool:
    # Not from `copy_cells`, which loads the lesson's mathematics, and with it perhaps SciPy.
    return all(
        cell.id == "set-up" or SHOW.fullmatch(cell.text)
        for cell in source.cells
        if cell.is_code and not cell.tags & {"check", "paper", "teacher", "key"}
    )


def lesson_page(number: int, store: AnswerStore | None = None, files: bool = False) -> Panel:
    """The pupil's copy of a lesson as one widget, without code."""
    source, shown = source_of(number), lesson(number, store=store, files=files)
    if not _needs_no_code(source):
        raise MurmelError(_("Lesson {n} needs a notebook. Open it with murmel lab.", n=number))
    picture = "data:image/svg+xml;base64," + b64encode(source.picture().encode()).decode("ascii")
    parts = [widgets.HTML(_STYLE)]
    for cell in copy_cells(source):
        if not cell.is_code:
            html = as_html(cell.text).replace(f"pictures/{number:02}.svg", picture)
            parts.append(widgets.HTML(html).add_class("murmel-prose"))
        elif call := SHOW.fullmatch(cell.text):
            parts.append(shown.show(call[1]))
    page = Panel()
    page._lay_out(*parts)
    return page
