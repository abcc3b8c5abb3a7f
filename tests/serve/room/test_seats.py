import pytest

from murmel import MurmelError
from murmel.serve.room.seats import Seats


class Room:
    """Three places, one of them for a heavy page, and a clock that the test moves."""

    def __init__(self):
        self.now, self.ended = 0, []
        self.seats = Seats(self.ended.append, 3, 1, lambda: self.now)

    def open(self, browser, view="game", sockets=1, **kind):
        seat = self.seats.take(browser, view, **kind)
        self.seats.started(seat)
        seat.sockets = sockets
        if sockets:
            self.seats.hear(seat)
        return seat

    def wait(self, seconds):
        self.now += seconds
        self.seats.cull()


@pytest.fixture
def room():
    return Room()


def test_one_browser_never_holds_more_than_three_kernels():
    seats = Seats(lambda _kernel: None)
    for view in "abcdefabc":
        seats.take("restless", view)
    assert [seat.view for seat in seats.taken.values()] == ["a", "b", "c"]


def test_a_full_class_still_admits_the_teacher_and_a_reload(room):
    first, *_others = (room.open(browser) for browser in "abc")
    with pytest.raises(MurmelError, match="All places"):
        room.open("d")
    room.open("teacher", "teacher", is_teachers=True)
    room.open("a")
    assert room.ended == [first.kernel]


def test_heavy_pages_have_a_lower_cap(room):
    room.open("a", "phases", is_heavy=True)
    with pytest.raises(MurmelError, match="memory"):
        room.open("b", "phases", is_heavy=True)
    room.open("b")
    assert room.ended == []


def test_a_sleeping_tablet_keeps_its_page_for_five_minutes(room):
    seat = room.open("a")
    seat.sockets = 0
    room.wait(290)
    assert room.ended == []
    room.wait(20)
    assert room.ended == [seat.kernel]


def test_a_sleeping_tablet_gives_way_when_the_class_is_full(room):
    seats = [room.open(browser) for browser in "abc"]
    seats[1].sockets = 0
    room.wait(10)
    with pytest.raises(MurmelError):
        room.open("d")
    room.wait(15)
    room.open("d")
    assert room.ended == [seats[1].kernel]


def test_a_page_that_no_browser_ran_goes_soon(room):
    seat = room.open("link preview", sockets=0)
    room.wait(31)
    assert room.ended == [seat.kernel]


def test_an_hour_untouched_closes_a_pupils_page_but_not_the_projector(room):
    idle, busy = room.open("a"), room.open("b")
    room.open("teacher", "teacher", is_teachers=True)
    room.wait(3000)
    room.seats.hear(idle)
    room.seats.hear(busy, is_use=True)
    room.wait(700)
    assert room.ended == [idle.kernel]


def test_a_kernel_left_while_it_starts_is_ended_once_it_is_there(room):
    seat = room.seats.take("a", "game")
    room.seats.free(seat)
    assert room.ended == []
    room.seats.started(seat)
    assert room.ended == [seat.kernel]
