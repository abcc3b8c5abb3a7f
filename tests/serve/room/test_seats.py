import pytest

from murmel import MurmelError
from murmel.serve.room.seats import Seats


class Room:
    """Three places, and a clock that the test moves."""

    def __init__(self):
        self.now, self.ended = 0, []
        self.seats = Seats(self.ended.append, 3, lambda: self.now)

    def open(self, browser, view="game", socket=True, **kind):
        seat = self.seats.take(browser, view, **kind)
        self.seats.started(seat)
        seat.socket = socket
        if socket:
            self.seats.hear(seat)
        return seat

    def wait(self, seconds):
        self.now += seconds
        self.seats.cull()


@pytest.fixture
def room():
    return Room()


def test_one_browser_never_holds_more_than_three_pages():
    seats = Seats(lambda _seat: None)
    for view in "abcdefabc":
        seats.take("restless", view)
    assert [seat.view for seat in seats.taken.values()] == ["a", "b", "c"]


def test_a_full_class_still_admits_the_teacher_and_a_reload(room):
    first, *_others = (room.open(browser) for browser in "abc")
    with pytest.raises(MurmelError, match="All places"):
        room.open("d")
    room.open("teacher", "teacher", is_teachers=True)
    room.open("a")
    assert room.ended == [first]


def test_a_sleeping_tablet_keeps_its_page_for_five_minutes(room):
    seat = room.open("a")
    seat.socket = None
    room.wait(290)
    assert room.ended == []
    room.wait(20)
    assert room.ended == [seat]


def test_a_sleeping_tablet_gives_way_when_the_class_is_full(room):
    seats = [room.open(browser) for browser in "abc"]
    seats[1].socket = None
    room.wait(10)
    with pytest.raises(MurmelError):
        room.open("d")
    room.wait(15)
    room.open("d")
    assert room.ended == [seats[1]]


def test_a_page_that_no_browser_ran_goes_soon(room):
    seat = room.open("link preview", socket=None)
    room.wait(31)
    assert room.ended == [seat]


def test_an_hour_untouched_closes_a_pupils_page_but_not_the_projector(room):
    idle, busy = room.open("a"), room.open("b")
    room.open("teacher", "teacher", is_teachers=True)
    room.wait(3000)
    room.seats.hear(idle)
    room.seats.hear(busy, is_use=True)
    room.wait(700)
    assert room.ended == [idle]


def test_a_page_that_waits_for_its_turn_is_not_taken_for_abandoned(room):
    seat = room.seats.take("a", "game")
    room.wait(100)
    room.seats.started(seat)
    room.wait(20)
    assert room.ended == []
