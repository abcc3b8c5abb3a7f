from types import SimpleNamespace

from murmel.serve.room import class_chart
from murmel.serve.room.class_chart import ClassChart
from murmel.serve.room.group_pages import GroupPad
from murmel.serve.room.teacher import TeacherView
from tests.operating import control, parts, press
from tests.serve.room.groups import group_of


def summary(page):
    page.look()
    return next(parts(page, ClassChart)).summary


def test_tablets_share_one_drawing_a_second_and_catch_up(room, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 100.0)
    monkeypatch.setattr(class_chart, "time", clock)
    teacher = TeacherView(room)
    press(teacher, "Guess and throw")
    owls, mice = (GroupPad(room, group_of(room.file, name)) for name in ("Owls", "Mice"))
    press(owls, "3")
    control(teacher, "Our throws").value = True
    assert summary(owls).startswith("1 throw,")
    press(owls, "3")
    assert summary(mice).startswith("1 throw,") and summary(teacher).startswith("2 throws,")
    clock.monotonic = lambda: 101.0
    assert summary(mice).startswith("2 throws,")
    control(teacher, "Our throws").value = False
    assert summary(mice) == ""
