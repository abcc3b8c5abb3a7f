import dataclasses
import os
import re
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings

import murmel
from murmel import Designer, Edition, Face
from murmel.draw.board.scenery import scenery
from murmel.widgets import bench
from tests.editions import COINS, FLATTENED, LARGEST
from tests.operating import control, downloads, parts, press, table_of, text_of, upload
from tests.setups import meadows


@pytest.fixture
def designer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Designer()


def test_edits_reach_the_edition_and_the_charts(designer):
    assert designer.edition == Edition()
    control(designer, "A0 weight").value = "1/3"
    control(designer, "A0 pips").value = 4
    control(designer, "Wand").value = True
    control(designer, "Faces of stick B").value = 5
    control(designer, "Lap").value = 32
    control(designer, "Square 0").value = "red"
    edition = designer.edition
    assert edition.stick_a[0] == Face(4, ["lightning", "fiff", "wand"], Fraction(1, 3))
    assert (len(edition.stick_b), edition.lap, edition.flowers[0]) == (5, 32, "red")
    # A: (4/3 + 6) / (10/3) = 2.2, B: 2. No wand: 9/10 × 4/5.
    assert "Mean pips: 4.20. Wand: 28%." in text_of(designer)


def test_a_mistake_is_named_and_never_saved(designer, tmp_path):
    control(designer, "B1 weight").value = "heavy"
    assert "“B1 weight”: 'heavy'" in designer.notice and designer.edition == Edition()
    press(designer, "Save")
    assert "heavy" in designer.notice and not list(tmp_path.iterdir())
    press(designer, "Undo")
    assert control(designer, "B1 weight").value == "1" and not designer.notice


def test_a_huge_number_is_refused(designer):
    for huge in (10**400, float("inf"), float("nan")):
        with pytest.raises(murmel.MurmelError):
            Designer(huge)
        control(designer, "B1 weight").value = str(huge)
        assert "“B1 weight”" in designer.notice and designer.edition == Edition()


def test_one_may_pass_through_an_impossible_edition(designer):
    control(designer, "Square 5").value = control(designer, "Square 6").value = "blue"
    assert "no flower for Red" in designer.notice
    control(designer, "Square 3").value = "red"
    assert designer.edition.flowers[3:7] == ("red", "blue", "blue", "blue")


def test_saving_never_overwrites(designer):
    press(designer, "Save")
    control(designer, "Name").value = "Second"
    press(designer, "Save")
    assert "edition-2.toml" in designer.notice
    assert murmel.load_edition("edition-2.toml").name == "Second"
    control(designer, "File").value = "edition"
    press(designer, "Open")
    assert designer.edition == Edition()
    press(designer, "Undo")
    assert control(designer, "Name").value == "Second"


@pytest.mark.parametrize("stem", ["edition", "class-2024", "-1"])
def test_open_brings_back_what_was_saved_last(designer, tmp_path, stem):
    control(designer, "File").value = stem
    for lap in (28, 32, 36):
        control(designer, "Lap").value = lap
        press(designer, "Save")
        control(designer, "Lap").value = 8
        press(designer, "Open")
        assert designer.edition.lap == lap
    laps = {path.stem: murmel.load_edition(path).lap for path in tmp_path.iterdir()}
    assert laps == {stem: 28, f"{stem}-2": 32, f"{stem}-3": 36}


def test_another_day_goes_on_with_the_newest_file(designer, tmp_path):
    for day, name in enumerate(["edition", "edition-2", "edition-of-mine"]):
        murmel.save_edition(Edition(name), tmp_path / f"{name}.toml")
        os.utime(tmp_path / f"{name}.toml", (day, day))
    designer = Designer()
    press(designer, "Open")
    assert designer.edition.name == "edition-2"
    press(designer, "Save")
    assert "edition-3.toml" in designer.notice


def test_uploads_and_downloads_without_paths(tmp_path):
    designer, file = Designer(FLATTENED, files=False), tmp_path / "large.toml"
    assert not {"File", "Save", "Open"} & {getattr(p, "description", "") for p in parts(designer)}
    sent = downloads(designer)
    murmel.save_edition(LARGEST, file)
    upload(designer, "Upload", {"bad.toml": b"format = 1"})
    assert "bad.toml" in designer.notice and designer.edition == FLATTENED
    upload(designer, "Upload", {"large.toml": file.read_bytes()})
    press(designer, "Download")
    file.write_bytes(sent["edition.toml"])
    assert murmel.load_edition(file) == LARGEST
    assert "<b>Largest" not in text_of(designer)


def test_endless_sticks_get_a_warning():
    shown = text_of(Designer(COINS))
    assert "Without a wand" in shown and "Without lightning" in shown


def test_playing_follows_the_edits(designer):
    press(designer, "Play this edition")
    control(designer, "Lap").value = 32
    press(designer, "Play this edition")
    (stepper,) = parts(designer, murmel.Stepper)
    assert stepper.game.state.edition.lap == 32


def test_the_history_is_bounded_and_a_new_change_ends_redo(designer, monkeypatch):
    monkeypatch.setattr("murmel.widgets.designer.MOST_UNDONE", 2)
    control(designer, "Lap").value = 28
    control(designer, "Square 0").value = "red"
    control(designer, "Faces of stick B").value = 2
    press(designer, "Undo")
    assert designer.edition.stick_b == Edition().stick_b and designer.edition.flowers[0] == "red"
    press(designer, "Undo")
    assert designer.edition == Edition(lap=28) and control(designer, "Undo").disabled
    press(designer, "Redo")
    control(designer, "Lap").value = 32
    assert designer.edition.flowers[0] == "red" and control(designer, "Redo").disabled


def path(designer, button, a, b):
    control(designer, "From square").value, control(designer, "To square").value = a, b
    press(designer, f"{button} this path")


def test_paths_and_apples_are_drawn_downloaded_and_undone(designer, tmp_path):
    wanted = Edition(meadow=[*nx.path_graph(8).edges, (0, 4), (3, 7)], apples=3)
    for step in [("Add", 4, 0), ("Add", 0, 4), ("Add", 3, 7), ("Remove", 7, 0), ("Remove", 7, 0)]:
        path(designer, *step)
    control(designer, "Apples of each colour").value = 3
    assert designer.edition == wanted and scenery(wanted, "en") in text_of(designer)
    sent = downloads(designer)
    press(designer, "Download")
    (tmp_path / "sent.toml").write_bytes(sent["edition.toml"])
    assert murmel.load_edition("sent.toml") == wanted
    for _change in range(4):  # a second press was none
        press(designer, "Undo")
    assert designer.edition == Edition() and control(designer, "Undo").disabled


def test_a_path_that_is_needed_stays_and_the_pupil_is_told_why(designer):
    path(designer, "Remove", 2, 3)
    assert "must stay" in designer.notice and "Square 2 needs at least two" in designer.notice
    path(designer, "Add", 5, 5)
    assert "two different squares" in designer.notice and designer.edition == Edition()
    for step in [("Add", 0, 3), ("Add", 4, 7), ("Remove", 3, 4), ("Remove", 0, 7)]:
        path(designer, *step)
    assert "No way leads from square 0 to square 4" in designer.notice
    assert (0, 7) in designer.edition.paths and (3, 4) not in designer.edition.paths


@settings(max_examples=3)
@given(meadows())
def test_any_meadow_can_be_reached_from_the_ring(meadow):
    designer = Designer(files=False)
    control(designer, "Meadow squares").value = len(meadow)
    for ends in meadow.edges:
        path(designer, "Add", *ends)
    for ends in nx.difference(nx.cycle_graph(len(meadow)), meadow).edges:
        path(designer, "Remove", *ends)
    assert nx.utils.edges_equal(designer.edition.meadow.edges, meadow.edges)


def test_a_larger_meadow_is_kept_whole_and_can_change_its_size():
    meadow = nx.Graph([*nx.cycle_graph(12).edges, (1, 5), (2, 11)])
    large = Edition(meadow=meadow, flowers=["blue", "red", "green", "yellow"] * 3, apples=2)
    designer = Designer(large, files=False)
    control(designer, "To square").value = 11
    control(designer, "Lap").value = 32
    assert designer.edition == dataclasses.replace(large, lap=32)
    control(designer, "Meadow squares").value = 9
    assert set(designer.edition.paths) == {(n, n + 1) for n in range(8)} | {(0, 8), (1, 5)}
    assert designer.edition.flowers == large.flowers[:9]
    press(designer, "Undo")
    assert designer.edition == dataclasses.replace(large, lap=32)


def test_one_apple_makes_a_shorter_game_that_is_less_fair(designer):
    control(designer, "Apples of each colour").value = 1
    press(designer, "Test this design")
    rows = {
        name: [float(re.match(r"[\d.]+", cell)[0]) for cell in cells[:2]]
        for name, *cells in table_of(designer)
        if "±" in "".join(cells)
    }
    for column, apples in enumerate([4, 1]):
        games = murmel.simulate(20_000, seed=1, edition=Edition(apples=apples))
        assert rows["Whole game: mean throws"][column] == pytest.approx(games.throws.mean(), abs=1)
        for colour, share in games.winner.value_counts(normalize=True).items():
            assert rows[f"Wins of {colour.title()}"][column] == pytest.approx(100 * share, abs=2)
    assert re.search(r"Blue least .* under 1 test in 20", text_of(designer))


def test_luck_alone_calls_one_fair_design_in_twenty_unfair():
    def verdict(wins):
        figures = {c: (n / 1000, 0.03, True) for c, n in zip(murmel.Colour, wins, strict=True)}
        return bench.Tested("", {}, 0, figures, [1000]).fairness

    tests = np.random.default_rng(1).multinomial(1000, [1 / 4] * 4, 2000)
    assert np.mean(["1 test in 20" in verdict(wins) for wins in tests]) == pytest.approx(
        0.05, abs=0.015
    )
