"""What JupyterLab is told, so that the script in lab_extensions/ opens a lesson ready to use."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from murmel.course.copies import copied, play_code
from murmel.course.source import Source, lesson_paths, source_of
from murmel.text import _, language, speaking

EXTENSIONS = Path(__file__).with_name("lab_extensions")
LOCALES = {"en": "en", "fr": "fr_FR", "de": "de_DE"}


def trusted_cells(teacher: bool, own: Sequence[Source]) -> Iterator[dict[str, Any]]:
    """For each copy: the cell that it is known by, the cells that run, and those out of sight."""
    for source in (*map(source_of, lesson_paths()), *own):
        cells = [c for c in copied(source, teacher) if c.is_code and "python" not in c.only]
        plumbing = [cell.text for cell in cells if cell.kind != "code"]
        yield {"setUp": plumbing[0], "code": [cell.text for cell in cells], "plumbing": plumbing}
    yield {"setUp": play_code(), "code": [play_code()], "plumbing": [play_code()]}


def write_settings(folder: Path, teacher: bool, own: Sequence[Source]) -> None:
    """Defaults for one run of JupyterLab. A user's own settings win, and are not touched."""
    overrides = {
        # A question about Jupyter's news would cover the lesson.
        "@jupyterlab/apputils-extension:notification": {
            "fetchNews": "false",
            "checkForUpdates": False,
        },
        "@jupyterlab/notebook-extension:tracker": {
            "showEditorForReadOnlyMarkdown": False,
            "windowingMode": "none",  # or the page jumps as its widgets come into view
        },
        "@jupyterlab/translation-extension:plugin": {"locale": LOCALES[language()]},
    }
    lessons: list[dict[str, Any]] = []
    for code in LOCALES:  # a copy keeps the language that it was made in
        with speaking(code):
            lessons += trusted_cells(teacher, own)
    starting = _("One moment: the buttons are coming…")
    ready = {"lessons": lessons, "showCode": _("Show the code"), "starting": starting}
    page = {"murmel": json.dumps(ready)}  # of a dictionary, JupyterLab would keep only the keys
    for name, settings in (("overrides", overrides), ("page_config", page)):
        (folder / f"{name}.json").write_text(json.dumps(settings), encoding="utf-8")
