"""A game with real sticks comes back to its own stepper, and to no other."""

import html
import json
import re
import uuid

import pytest

import murmel
from murmel.widgets.keeper import Keeper
from murmel.widgets.stepper import kept
from tests.operating import control, from_browser, parts, press
from tests.widgets.stepper.test_stepper import enter, send


class Browser:
    """It runs cells, and stores what keeper.js would."""

    def __init__(self, monkeypatch):
        self.storage, self._monkeypatch = {}, monkeypatch

    def run(self, code="murmel.Stepper(3)", notebook="a.ipynb", cell="1", greets=True, **names):
        request = {
            "header": {"msg_id": uuid.uuid4().hex},
            "metadata": {"cellId": cell},
            "content": {"code": code},
        }
        self._monkeypatch.setattr(kept, "running_request", request.get)
        self._monkeypatch.setenv("JPY_SESSION_NAME", notebook)
        stepper = eval(code, {"murmel": murmel, **names})
        if greets:
            self.greet(stepper)
        return stepper

    def greet(self, stepper):
        for keeper in parts(stepper, Keeper):
            name = re.search('data-name="(.*?)"', keeper.children[0].value)[1]

            def store(change, name=name):
                self.storage[name] = html.unescape(re.search('data-kept="(.*)"', change.new)[1])

            keeper.children[0].observe(store, "value")
            if self.storage.get(name):
                from_browser(keeper, kept=self.storage[name])


@pytest.fixture
def tab(monkeypatch):
    return Browser(monkeypatch)


def begin(stepper, faces=(1, 2)):
    control(stepper, "We throw real sticks").value = True
    enter(stepper, *faces)
    return stepper


def listed(stepper):
    return [
        story.as_seen().moves for _title, story in control(stepper, "Games and branches").options
    ]


@pytest.mark.parametrize("code", ["murmel.Stepper()", "murmel.Stepper(game=murmel.Game())"])
def test_it_comes_back_and_goes_on(tab, code):
    first = begin(tab.run(code))
    send(first, choice=0)
    first.show_rule("T5")
    again = tab.run(code)
    assert again.game.moves == ((1, 2), ("move", 3))
    enter(again, 0, 1)
    assert tab.run(code).game.moves == ((1, 2), ("move", 3), (0, 1))


def test_a_throw_that_was_taken_back_stays_so_and_real_throws_outlast_the_tick(tab):
    press(begin(tab.run()), "Back")
    again = tab.run()
    assert again.game.moves == ()
    press(again, "Next")
    control(again, "We throw real sticks").value = False
    assert tab.run().game.moves == ((1, 2),)


def test_a_seeded_game_begins_anew(tab):
    press(tab.run(), "Next phase")
    assert tab.run().game.moves == () and not tab.storage


def test_no_other_stepper_gets_it(tab, tmp_path, monkeypatch):
    begin(tab.run())
    _first, second = tab.run("murmel.Stepper(3), murmel.Stepper(3)", greets=False)
    tab.greet(second)
    for other in (second, tab.run(cell="2"), tab.run(notebook="b.ipynb"), tab.run(notebook="")):
        assert listed(other) == [()]
    monkeypatch.chdir(tmp_path)
    begin(tab.run("murmel.lesson(1).show('game')", cell="3"))  # the next pupil must not get it
    assert len(tab.storage) == 1


@pytest.mark.parametrize(
    "change", [{"seed": 4}, {"lap": 12}, {"code": "murmel.Stepper(3, teams=True)"}], ids=str
)
def test_a_changed_cell_starts_afresh_and_lists_the_old_game(tab, change):
    cell = {"code": "murmel.Stepper(seed, edition=murmel.Edition(lap=lap))", "seed": 3, "lap": 24}
    begin(tab.run(**cell))
    again = tab.run(**cell | change)
    assert again.game.moves == () and "Games and branches" in again.notice
    assert listed(again) == [(), ((1, 2),)]


def test_the_next_class_starts_afresh_and_both_games_are_kept(tab):
    begin(tab.run())
    press(tab.run(), "Start afresh")
    fresh = tab.run()
    assert fresh.game.moves == () and fresh.notice == ""
    begin(fresh, (3, 0))
    last = tab.run()
    assert last.game.moves == ((3, 0),) and listed(last) == [(), ((1, 2),), ((3, 0),)]


def test_a_game_that_was_begun_meanwhile_stays_on_show(tab):
    begin(tab.run())
    late = begin(tab.run(greets=False), (3, 0))
    tab.greet(late)
    assert late.game.moves == ((3, 0),) and ((1, 2),) in listed(tab.run())


def test_a_second_view_of_a_stepper_doubles_no_game(tab):
    stepper = begin(tab.run())
    tab.greet(stepper)
    assert listed(stepper) == [((1, 2),)]


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:-30],
        lambda text: text.replace("[1, 2]", "[2, 1]"),
        lambda text: text.replace(r"\"moves\": 1", r"\"moves\": 9"),
        lambda _text: json.dumps({"games": [1], "origin": ""}),
        lambda _text: "[]",
    ],
)
def test_a_damaged_game_is_told_of_once(tab, damage):
    begin(tab.run())
    tab.storage = {name: damage(text) for name, text in tab.storage.items()}
    again = tab.run()
    assert "damaged" in again.notice and again.game.moves == ()
    assert tab.run().notice == ""
