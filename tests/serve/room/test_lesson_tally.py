"""In a served lesson, a group's one tally is its throws in the class's file."""

from murmel.course.source import source_of
from murmel.course.views.fair_sticks import DeviationTest
from murmel.serve.room.group_pages import GroupLesson
from tests.operating import chart, control, parts, press, text_of


def counts(page):
    page.look()
    return [control(page, f"Face {pips}").value for pips in range(4)]


def test_a_groups_tablets_share_the_tally_and_its_test_follows(room):
    foxes, owls = room.file.add_group("Foxes"), room.file.add_group("Owls")
    first, second, other = (GroupLesson(room, x, source_of(4)) for x in (foxes, foxes, owls))
    control(second, "Face 0").value = 5
    for face in "223":
        press(first, face)
    assert counts(first) == counts(second) == [5, 0, 2, 1] and counts(other) == [0] * 4
    assert "saved on your teacher" in text_of(first) and "not saved" not in text_of(first)
    test = next(parts(second, DeviationTest))
    press(test, "Compare with 20 fair ones")
    assert chart(test).summary.startswith("The deviation is 6. ")
    press(first, "Undo")
    assert counts(second) == [5, 0, 2, 0] and not chart(test).value
    press(first, "Start a new tally")
    press(first, "Delete 7 throws")
    assert counts(second) == [0] * 4
