"""Every page on the menu opens, takes no path, and is as light as it claims."""

import subprocess
import sys
from contextlib import closing

import ipywidgets
import pytest

from murmel.commands.serve import GAMES
from murmel.serve.room import class_file, network, pooling, seats
from murmel.serve.room.class_file import ClassFile
from murmel.serve.room.menu import LIGHT_LESSONS, pupils_views
from murmel.serve.room.showing import page
from murmel.text import listing
from tests.operating import parts

USE_EVERYTHING = """
import sys, pathlib, ipywidgets as w
from murmel.serve.room.class_file import ClassFile
from murmel.serve.room.showing import page
from murmel.serve.room.menu import LIGHT_LESSONS, pupils_views
from murmel.widgets.panel import Panel
from tests.operating import parts

import murmel.draw.charts.figures
murmel.draw.charts.figures.to_png = lambda figure: b''  # slow, and matplotlib's alone
assert LIGHT_LESSONS >= {2, 3, 5, 6}
Panel._raise_faults, folder, used = True, pathlib.Path(sys.argv[1]), 0
ClassFile(folder).join("Foxes")
for name, view in pupils_views().items():
    if not view.is_heavy:
        for part in list(parts(page(name, folder, 1, view.lesson))):
            if getattr(part, "disabled", True):
                continue
            used += 1
            if isinstance(part, w.Button):
                part.click()
            elif isinstance(part, w.Checkbox):
                part.value = not part.value
            elif isinstance(part, (w.Dropdown, w.RadioButtons)) and part.options:
                part.index = min(1, len(part.options) - 1)
print(used > 50, sorted({"pandas", "scipy", "numba"} & set(sys.modules)))
"""


def test_light_pages_load_no_large_library_whatever_is_pressed(tmp_path, pytestconfig):
    command = [sys.executable, "-c", USE_EVERYTHING, tmp_path]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=pytestconfig.rootpath)
    assert done.stdout.strip() == "True []", done.stderr


@pytest.mark.parametrize(("name", "view"), pupils_views().items(), ids=list(pupils_views()))
def test_a_page_asks_for_no_path_and_no_name(name, view, tmp_path, monkeypatch):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "1000")
    monkeypatch.chdir(tmp_path)
    with closing(ClassFile(tmp_path / "class")) as file:
        file.join("Foxes")
    shown = page(name, tmp_path / "class", 1, view.lesson)
    boxes = [box.description.lower() for box in parts(shown, ipywidgets.Text)]
    assert not [
        x for x in boxes if any(word in x for word in ("file", "folder", "path", "your name"))
    ]
    assert "Save" not in [button.description for button in parts(shown, ipywidgets.Button)]
    assert [path.name for path in tmp_path.iterdir()] == ["class"]


def test_the_manual_states_the_codes_limits(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "serving.md").read_text(encoding="utf-8")
    lessons = [view.lesson for view in pupils_views().values() if view.lesson]
    assert lessons == [*range(1, 10), 12]
    light = listing(sorted(LIGHT_LESSONS))
    for stated in (
        f"| Lessons 1 to 9, and 12, without their Python | all but {light} |",
        f"| {seats.MOST_PAGES}, {seats.MOST_HEAVY_PAGES}, {GAMES:,} |",
        f"first free from {network.USUAL_PORTS[0]}",
        f"| {seats.MOST_PER_BROWSER}, and each page once",
        f"{seats.ASLEEP[0] // 60} minutes, or {seats.ASLEEP[1]} seconds",
        f"| {class_file.MOST_GROUPS}; {class_file.LONGEST_NICKNAME} characters |",
        f"| {pooling.MOST_THROWS:,} |",
    ):
        assert stated in manual
