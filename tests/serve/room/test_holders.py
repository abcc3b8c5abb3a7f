"""Who holds a device, and what a class still knows after a restart."""

import time
from contextlib import closing
from types import SimpleNamespace

import pytest

import murmel.serve.room.room
from murmel import MurmelError
from murmel.serve.room import class_file, holders, pooling, taps
from murmel.serve.room.class_file import ClassFile
from murmel.serve.room.door import Visitor
from murmel.serve.room.room import Room

TEACHER = Visitor("laptop", is_teacher=True)


def join(room, browser, nickname):
    room.holders.join(visitor := Visitor(browser), nickname, "192.0.2.1")
    return visitor


def holder(room, visitor):
    group = room.group(visitor)
    return group and group.nickname


def asking(room, visitor=TEACHER):
    return room.news(visitor, "")["asking"]


def restarted(room):
    with closing(ClassFile(room.file.path.parent, read_only=True)) as file:
        again = Room(file, room.views, room.link)
        file.groups(), file.round()  # they are known after it has closed
    return again


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=time.time())
    monkeypatch.setattr(holders, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


def next_day(monkeypatch):
    for module in (class_file, holders, murmel.serve.room.room):
        monkeypatch.setattr(module, "today", lambda: "2099-01-01")


@pytest.mark.parametrize("is_yes", [True, False])
def test_only_that_group_or_the_teacher_answers_for_a_nickname(room, is_yes):
    foxes, owls = join(room, "a", "Foxes"), join(room, "b", "Owls")
    second = join(room, "c", "foxes")
    (request,) = asking(room, foxes)
    assert asking(room, owls) == asking(room, second) == []
    for other in (owls, second):
        room.holders.answer(other, [request["name"]], True)
    assert holder(room, second) is None
    room.holders.answer(foxes, [request["name"]], is_yes)
    room.holders.answer(TEACHER, [request["name"]], not is_yes)  # too late
    assert holder(room, second) == ("Foxes" if is_yes else None) and asking(room) == []


def test_a_yes_is_for_the_request_that_was_shown(room, clock):
    join(room, "a", "Foxes"), join(room, "b", "Owls"), join(room, "c", "Foxes")
    (shown,) = asking(room)
    room.holders.leave("c")
    clock.now += 1
    other = join(room, "d", "Owls")
    room.holders.answer(TEACHER, [shown["name"]], True)
    assert holder(room, other) is None


def test_next_day_every_device_must_ask_and_rivals_are_marked(room, monkeypatch):
    tablets = [join(room, name, name) for name in ("Foxes", "Owls", "Mice")]
    page = room.seat(tablets[0], "tally", room.access(tablets[0], "tally"))
    game = room.seat(tablets[0], "game", "")
    next_day(monkeypatch)
    room.cull()
    assert list(room.seats.taken.values()) == [game] and page.group is game.group is None
    for tablet, nickname in zip(tablets, ("Foxes", "Mice", "Mice"), strict=True):
        assert holder(room, join(room, tablet.browser, nickname)) is None
    found = [(x["group"], x["has_rival"]) for x in asking(room)]
    assert found == [("Foxes", False), ("Mice", True), ("Mice", True)]
    room.hide_names(True)
    assert "Foxes" not in str(asking(room))


def test_a_device_stays_with_its_group_only_while_it_is_used(room, clock):
    used, unused = join(room, "a", "Foxes"), join(room, "b", "Owls")
    clock.now += 40 * 60
    room.seat(used, "game", "")
    room.cull()
    room.turn_the_day()
    clock.now += 10 * 60
    room.seat(unused, "game", "")  # by whoever has picked it up
    room.cull()
    for known in (room, restarted(room)):
        assert (holder(known, used), holder(known, unused)) == ("Foxes", None)
    room.holders.ask_all_again()
    assert holder(room, used) is None


def test_what_a_device_does_during_a_merge_goes_back_with_its_group(room):
    join(room, "a", "Foxes")
    owls = join(room, "b", "Owls")
    room.file.merge(2, 1)
    assert holder(room, owls) == "Foxes"
    ticket = taps.ticket(room.file, room.group(owls).id, 1)
    taps.take(room.file, [{"name": "1", "ticket": ticket, "model": "sum", "label": "3"}])
    room.file.separate(1)
    assert holder(room, owls) == "Owls"
    assert pooling.pooled_throws(room.file, room.file.round()).groups == ("Owls",)


def test_a_restart_keeps_what_the_teacher_said_and_a_new_day_ends_the_pause(room, monkeypatch):
    room.send("lesson-2", 3)
    room.pause(True)
    room.hide_names(True)
    again = restarted(room)
    assert (again.is_paused, again.hides_names, again.order) == (True, True, room.order)
    next_day(monkeypatch)
    again = restarted(room)
    assert (again.is_paused, again.hides_names, again.order) == (False, True, None)


def test_a_browser_that_forgets_its_cookie_leaves_room_for_the_others(room):
    for n in range(100):
        join(room, f"browser {n}", f"Joker {n}")
    with pytest.raises(MurmelError, match="too many groups today"):
        join(room, "a new browser", "One more")
    room.holders.join(tablet := Visitor("a tablet"), "Foxes", "192.0.2.2")
    assert room.group(tablet).id == 101
    with pytest.raises(MurmelError, match="Too many devices"):
        for n in range(9):
            join(room, f"browser {n}", "Foxes")
