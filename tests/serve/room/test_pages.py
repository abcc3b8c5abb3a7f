"""Every page on the menu opens, and takes no path."""

import ipywidgets
import pytest

from murmel.commands.serve import FEWEST_GAMES, GAMES
from murmel.serve.room import class_file, door, holders, network, pooling, seats
from murmel.serve.room.group_pages import GroupLesson, GroupPad
from murmel.serve.room.holders import GROUPS_PER_ADDRESS, GROUPS_PER_BROWSER
from murmel.serve.room.menu import pupils_views
from tests.operating import parts
from tests.serve.room.groups import group_of


@pytest.mark.parametrize("view", pupils_views().values(), ids=list(pupils_views()))
def test_a_page_asks_for_no_path_and_no_name(view, room, tmp_path, monkeypatch):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "1000")
    monkeypatch.chdir(tmp_path)
    foxes = group_of(room.file, "Foxes")
    if view.lesson:
        shown = GroupLesson(room, foxes, view.lesson)
    else:
        shown = view.make() if view.make else GroupPad(room, foxes)
    boxes = [box.description.lower() for box in parts(shown, ipywidgets.Text)]
    assert not [
        x for x in boxes if any(word in x for word in ("file", "folder", "path", "your name"))
    ]
    assert "Save" not in [button.description for button in parts(shown, ipywidgets.Button)]
    assert [path.name for path in tmp_path.iterdir()] == ["class"]


def test_the_manual_states_the_codes_limits(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "serving.md").read_text(encoding="utf-8")
    assert [view.lesson.id for view in pupils_views().values() if view.lesson] == [
        *range(1, 10),
        11,
        12,
        14,
    ]
    for stated in (
        "| Lessons 1 to 9, 11, 12 and 14, without their Python",
        f"| {seats.USUAL_PAGES}, and at most {seats.MOST_PAGES}; {GAMES:,},",
        f"or {FEWEST_GAMES:,} without numba |",
        f"| {GROUPS_PER_BROWSER} from one browser, {GROUPS_PER_ADDRESS} from one address |",
        f"| {door.FREE_TRIES} from one address, then one try in {door.BETWEEN_TRIES} seconds |",
        f"| {network.MOST_SOCKETS}; one that is unused closes after {network.IDLE} seconds |",
        f"first free from {network.USUAL_PORTS[0]}",
        f"| {seats.MOST_PER_BROWSER}, and each page once",
        f"{seats.ASLEEP[0] // 60} minutes, or {seats.ASLEEP[1]} seconds",
        f"| {class_file.MOST_GROUPS}; {class_file.LONGEST_NICKNAME} characters |",
        f"unused for {holders.UNUSED // 60} minutes",
        f"| Devices waiting for one group | {holders.MOST_ASKING} |",
        f"| {pooling.MOST_THROWS:,} |",
    ):
        assert stated in manual
