"""Whatever a cell ends on shows itself well, and a wrong argument gets a clear error."""

import inspect
import json
import re
from importlib import metadata

import numpy as np
import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter

import murmel
from murmel import MurmelError
from tests.places import ROOT
from tests.release import surface

GAME = murmel.Game(3, names={"red": "<Owls>"}).play()
THINGS = surface.RESULTS | {
    "a played game": lambda: GAME,
    "a state": lambda: GAME.states[40],
    "a chain": murmel.meadow_walk,
    "a store": murmel.AnswerStore,
    "a measured graph": lambda: murmel.phase_graph(murmel.simulate(5)),
    "a wide sum": lambda: murmel.distribution().sum_of(100),
}
EXPLORATIONS = sorted((ROOT / "notebooks" / "explore").glob("*.ipynb"))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", THINGS)
def test_a_thing_and_its_attributes_show_themselves(name):
    thing = THINGS[name]()
    parts = (getattr(thing, member) for member in surface.members(thing))
    for value in (thing, *(part for part in parts if not callable(part))):
        shown, _notes = DisplayFormatter().format(value)
        assert " at 0x" not in shown["text/plain"]
        assert shown.get("text/html", "").count("<tr>") <= 31
        if len(shown) == 1:
            assert len(shown["text/plain"]) < 500, value


def test_events_are_a_tuple_that_reads_as_a_story():
    events = GAME.events
    assert isinstance(events, tuple) and events == tuple(events) and hash(events[:3])
    assert repr(events[0]) == "S5: Red throws 1 pip."
    for shown in (repr(events), events._repr_html_()):
        assert "Red throws 1 pip." in shown and f"{len(events)} in all" in shown
        assert len(shown) < 3000
    assert events[6:30]._repr_html_().count("<tr>") == 25


def test_a_wide_distribution_shows_its_likeliest_outcomes():
    shown = murmel.distribution().sum_of(100)._repr_html_()
    assert re.findall(r'"row">(\d+)<', shown) == [str(n) for n in range(295, 306)]
    assert "of 601 outcomes" in shown and "The mean is 300." in shown


def test_a_game_as_a_table():
    frame = GAME.to_frame()
    assert frame.rule.tolist() == [event.rule for event in GAME.events]
    assert frame.groupby("phase").throw.nunique().to_dict() == GAME.phase_throws
    first = [1, "harvest", "red", "thrown", "S5", 1]
    assert frame.iloc[0, :6].tolist() == first and frame.text[0] == "<Owls> throws 1 pip."
    assert frame.iloc[-1][["throw", "colour", "event"]].tolist() == [79, "yellow", "won"]
    assert frame.action.count() == GAME.phase_throws["trade"]
    assert list(murmel.Game().to_frame()) == list(frame)


def test_the_version_is_that_of_the_installed_package():
    assert murmel.__version__ == metadata.version("murmel-fiff")


@pytest.mark.parametrize(
    ("ask", "says"),
    [
        (lambda: murmel.Game().play("greedy"), "strategies: use a function.*replay"),
        (lambda: murmel.Game().play({"red": "greedy"}), "strategies: use a function.*replay"),
        (lambda: murmel.Game().step("greedy"), "strategy: use a function"),
        (lambda: murmel.Game().play(limit="3"), "limit: '3'.*whole number"),
        (lambda: murmel.lesson(2, store="answers.json"), r"store:.*AnswerStore\(\)"),
        (lambda: murmel.lesson_page(2, murmel.AnswerStore), r"store:.*AnswerStore\(\)"),
        (lambda: murmel.TallyPad(store="tally.json"), "store:.*add, undo and read"),
        (lambda: murmel.ClassData(store=murmel.AnswerStore()), "store:.*add, undo and read"),
        (lambda: murmel.load_game(pd.Series(["a", "b"])), r"Series\(…\) is not the name of a file"),
        (lambda: murmel.phase_shares(1000), r"games: 1000 .*simulate\(1000\)"),
        (lambda: murmel.plot_phases(GAME), "games: .*Use a table"),
        (lambda: murmel.plot_phases(murmel.simulate(2), ax=[1, 2]), "ax: give one of"),
        (lambda: murmel.phase_graph(murmel.simulate(2), swap=False), "its own set-up"),
        (lambda: GAME.save(pd.Series(["a"])), "not the name of a file"),
        (lambda: murmel.new_game(shelter=pd.Series([True])), "shelter: Series.*True or False"),
    ],
)
def test_mistakes(ask, says):
    with pytest.raises(MurmelError, match=says):
        ask()


NEEDED = {
    **{"games": 3, "n": 3, "seed": 1, "game": 0, "number": 2, "pips": 1, "name": "a", "start": 0},
    **{"first": "claw", "rows": "claw", "columns": "doublet", "path": "x.json", "throws": []},
    **{"counts": {0: 3, 1: 4}, "expected": {0: 0.5, 1: 0.5}, "step": {0: {}}, "weights": {1: 1}},
    **{"state": GAME.states[-9], "edition": None, "graph": murmel.phase_graph(), "code": None},
    **{"strategies": "greedy", "p": 0.5, "wins": 1, "mean": 0, "std": 1, "contents": {"a": 1}},
    **{"typed": "1/2", "answer": 0.5, "thing": GAME},
}
MADE_BY_US = {"Colour", "Phase", "Symbol", "State", "Choice", "MurmelError", "TooManyPositions"}


@pytest.mark.parametrize("name", sorted(set(murmel.__all__) - MADE_BY_US - {"UnclearColumns"}))
def test_a_table_in_any_place_gives_no_raw_error(name, monkeypatch):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "8")
    call = getattr(murmel, name)
    given = {n: it for n, it in surface.parameters(call).items() if n != "self"}
    places = ["shelter" if it.kind is it.VAR_KEYWORD else n for n, it in given.items()]
    needed = {
        n: NEEDED[n] for n in places if n in given and given[n].default is inspect.Parameter.empty
    }
    for place in places:
        for table in (pd.Series([1, 2]), pd.DataFrame({"a": [1, 2]}), np.array([1, 2])):
            try:
                call(**needed | {place: table})
            except MurmelError as error:
                assert "\n0 " not in str(error) and "Traceback" not in str(error)


def cells(path):
    return json.loads(path.read_bytes())["cells"]


NUMBER = re.compile(r"(?<![\w/.-])\d+(?:,\d{3})*(?:\.\d+|/\d+)?%?")


def is_stated(said, shown):
    """Whether one of the numbers shown is this one, once it is rounded as this one is."""
    if "/" in said:
        return said in shown
    value, decimals = (
        float(said.strip("%").replace(",", "")),
        len(said.strip("%").partition(".")[2]),
    )
    found = re.findall(r"\d+(?:\.\d+)?", shown.replace("_", ""))
    return any(round(float(x) * (100 if "%" in said else 1), decimals) == value for x in found)


def test_a_wrong_number_would_be_noticed():
    assert is_stated("65%", "0.6461") and is_stated("100,000", "100_000")
    assert not any(is_stated(said, "0.6461, 3/16") for said in ("64%", "0.64", "3/8"))


@pytest.mark.parametrize("path", EXPLORATIONS, ids=lambda path: path.stem)
def test_an_exploration_states_only_numbers_that_the_cells_beside_it_show(path):
    """nbval holds those outputs to the code. Tasks for the reader, and code, state nothing."""
    book = cells(path)

    def shown(place, direction):
        while 0 <= (place := place + direction) < len(book) and "outputs" in book[place]:
            yield "".join(book[place]["source"])
            yield from ("".join(out["data"]["text/plain"]) for out in book[place]["outputs"])

    for place, cell in enumerate(book):
        text = "".join(cell["source"]).partition("## Something to try")[0]
        text = re.sub(r"`[^`]*`|\]\([^)]*\)|95% interval", "", text)
        beside = " ".join([*shown(place, -1), *shown(place, 1)])
        said = NUMBER.findall(text) if cell["cell_type"] == "markdown" else []
        assert [number for number in said if not is_stated(number, beside)] == [], text


@pytest.mark.parametrize("path", EXPLORATIONS, ids=lambda path: path.stem)
def test_an_exploration_is_open_and_uses_public_names(path):
    code = "\n".join("".join(cell["source"]) for cell in cells(path) if "outputs" in cell)
    imported = ", ".join(re.findall(r"from murmel import (.*)", code)).split(", ")
    assert {*re.findall(r"murmel\.(\w+)", code), *imported} - {""} <= set(murmel.__all__)
    assert "._" not in code and "NBVAL" not in code
    assert not any(cell["metadata"] for cell in cells(path))
    assert "our reconstruction" in "".join(cells(path)[0]["source"])
