"""The project: its bench measures what it says, and says what it measured."""

import re
import shutil

import pytest

import murmel
from murmel.cli import main
from murmel.draw.tables.runs import Estimate, comparison_rows
from tests.operating import control, parts, press, restart, text_of
from tests.places import DATA

TEST, SWAP = "Test this design", "Marmots that meet swap their stacks"


@pytest.fixture
def workshop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return murmel.lesson(11).show("workshop")


def races(view):
    """The mean race of the pinned run, and of the test."""
    row = re.search(r"Race: mean throws</th><td>([\d.]+) ±.*?<td>([\d.]+) ±", text_of(view))
    return [round(float(mean)) for mean in row.groups()]


def notices(view):
    return " ".join(getattr(part, "notice", "") for part in parts(view))


def test_the_greedy_row_is_that_of_simulate_from_each_seat(workshop, monkeypatch):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "400")
    press(workshop, TEST)
    seed = int(re.search(r"This test: .*?seed (\d+)", text_of(workshop))[1])
    wins = sum(
        (murmel.simulate(100, seed + place, {colour: "greedy"}).winner == colour).sum()
        for place, colour in enumerate(("red", "yellow", "green", "blue"), 1)
    )
    shown = re.search(r"greedy player</th><td>.*?<td>([\d.]+)%", text_of(workshop))[1]
    assert float(shown) == pytest.approx(wins / 4, abs=0.06)


def test_a_difference_counts_only_beyond_its_own_margin():
    def change(now):
        return comparison_rows({"throws": Estimate(70, 3)}, {"throws": now})[0][-1]

    assert change(Estimate(74.9, 4)) == "within the margin"
    assert change(Estimate(64, 4)) == "▼ −6.00 ± 5.00"


def test_a_test_is_compared_with_the_pinned_one_or_the_original(workshop):
    control(workshop, "Lap").value = 12
    press(workshop, TEST)
    assert races(workshop) == [16, 6]
    press(workshop, "Pin this run")
    control(workshop, "Lap").value = 48
    press(workshop, TEST)
    assert races(workshop) == [6, 37]
    press(workshop, "Compare with the original")
    assert races(workshop) == [16, 37]


def test_two_runs_of_one_design_are_said_to_differ_by_luck_alone(workshop):
    def is_luck():
        press(workshop, TEST)
        return "any difference is luck" in notices(workshop)

    assert is_luck()
    control(workshop, "Lap").value = 12
    assert not is_luck()
    press(workshop, "Pin this run")
    assert is_luck()
    control(workshop, "Two blanks are a doublet").value = True
    assert not is_luck()


def test_a_design_with_a_mistake_is_not_tested_as_the_last_good_one(workshop):
    control(workshop, "Lap").value = 4
    press(workshop, TEST)
    assert "mean throws" not in text_of(workshop)
    assert notices(workshop).count("“Lap”: 4 is not possible") >= 2


def test_an_endless_design_is_stopped_with_the_reason(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    coin = [murmel.Face(0), murmel.Face(1)]
    bench = murmel.lesson(11).show("bench", murmel.Edition(stick_a=coin, stick_b=coin))
    press(bench, TEST)
    assert "every game must end" in bench.notice and "lightning" in bench.notice
    assert "mean throws" not in text_of(bench)


def is_stale(view):
    (line,) = (x for x in parts(view) if "has changed since" in getattr(x, "text", ""))
    return line.layout.display != "none"


@pytest.mark.parametrize(
    ("label", "value"),
    [
        ("Lap", 16),
        ("Lap", 4),
        ("A1 pips", 5),
        ("Apples of each colour", 3),
        ("Meadow squares", 10),
        (SWAP, False),
        ("B2 weight", "x"),
        ("Two blanks are a doublet", True),
    ],
)
def test_a_result_is_marked_once_its_design_is_changed(workshop, monkeypatch, label, value):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "400")
    control(workshop, "Lap").value = 12
    press(workshop, TEST)
    assert not is_stale(workshop) and "This test: lap of 12 · 400 games" in text_of(workshop)
    before, control(workshop, label).value = control(workshop, label).value, value
    assert is_stale(workshop) and "This test: lap of 12 · 400 games" in text_of(workshop)
    control(workshop, label).value = before
    assert not is_stale(workshop)


def test_the_design_and_its_tests_outlast_a_restart_and_are_handed_in(workshop, capsys):
    control(workshop, "Lap").value = 12
    control(workshop, "B2 weight").value = "3"
    control(workshop, "Two blanks are a doublet").value = True
    press(workshop, TEST)
    press(workshop, "Pin this run")
    measured = races(workshop)
    for lesson in (murmel.lesson(11), restart(11)):
        again = lesson.show("workshop")
        assert again.edition == workshop.edition and races(again) == measured
        assert control(again, "Two blanks are a doublet").value and not is_stale(again)
    press(again, TEST)
    assert "any difference is luck" in notices(again)  # the pin was kept too
    hand_in = lesson.show("hand-in")
    control(hand_in, "Your name").value = "Owls"
    press(hand_in, "Hand in")
    assert main(["answers", "murmel-answers"]) == 0
    said = capsys.readouterr().out
    assert "lap of 12 · Stick B: " in said and "2, Wand, weight 3" in said
    assert said.count("Race: mean throws: ") == 3 and "Two blanks are a doublet: yes" in said


RULE = "Two blanks are a doublet"


def design(view):
    return tuple(control(view, label).value for label in ("A1 pips", "Lap", RULE))


@pytest.mark.parametrize("is_restarted", [False, True])
def test_undo_and_redo_go_through_sticks_board_and_rules_in_turn(workshop, is_restarted):
    steps = [(1, 24, False), (5, 24, False), (5, 4, False), (5, 4, True)]  # a lap of 4 is a mistake
    for label, value in [("A1 pips", 5), ("Lap", 4), (RULE, True)]:
        control(workshop, label).value = value
    for button, designs in [("Undo", steps[-2::-1]), ("Redo", steps[1:])]:
        for wanted in designs:
            workshop = restart(11).show("workshop") if is_restarted else workshop
            press(workshop, button)
            assert design(workshop) == wanted and bool(workshop.notice) == (wanted[1] == 4)
        assert control(workshop, button).disabled


def test_a_rule_that_is_undone_marks_the_test_and_leaves_the_game(workshop):
    control(workshop, RULE).value = True
    press(workshop, TEST)
    press(workshop, "Play this edition")
    assert next(parts(workshop, murmel.Stepper)).game.state.setup.is_on("blank_doublet")
    press(workshop, "Undo")
    press(workshop, "Play this edition")
    assert not next(parts(workshop, murmel.Stepper)).game.state.setup.is_on("blank_doublet")
    assert is_stale(workshop)
    press(workshop, "Redo")
    assert not is_stale(workshop)


def test_a_design_from_a_release_opens_and_undo_never_drops_it(workshop, tmp_path):
    (folder := tmp_path / "murmel-answers").mkdir()
    shutil.copy(DATA / "formats/work-1-design.json", folder / "lesson-11.json")
    workshop = restart(11).show("workshop")
    assert design(workshop) == (5, 12, True) and control(workshop, "Undo").disabled
    control(workshop, "Lap").value = 16
    press(workshop, "Undo")
    assert design(workshop) == (5, 12, True) and workshop.edition.lap == 12


def test_paths_apples_and_the_swap_are_described_kept_and_make_a_test_stale(workshop, monkeypatch):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "400")
    control(workshop, "Apples of each colour").value = 3
    control(workshop, SWAP).value = False
    for a, b, button in [(0, 4, "Add"), (5, 1, "Add"), (0, 1, "Remove")]:
        press(workshop, TEST)
        assert not is_stale(workshop)
        control(workshop, "From square").value, control(workshop, "To square").value = a, b
        press(workshop, f"{button} this path")
        assert is_stale(workshop)
    press(workshop, TEST)
    again = restart(11).show("workshop")
    said = f"three apples of each colour · Paths added: 0–4, 1–5 · Paths removed: 0–1 · {SWAP}: no"
    assert f"This test: {said}" in text_of(again) and not is_stale(again)
    assert again.edition == workshop.edition and not control(again, SWAP).value
    press(again, "Undo")
    assert (0, 1) in again.edition.paths and is_stale(again)


@pytest.mark.parametrize("button", [TEST, "Compare with the original"])
def test_tests_and_a_history_from_before_the_paths_go_on(workshop, tmp_path, button):
    (folder := tmp_path / "murmel-answers").mkdir()
    shutil.copy(DATA / "formats/work-2-tests.json", folder / "lesson-11.json")
    workshop = restart(11).show("workshop")
    assert design(workshop) == (1, 12, True) and control(workshop, SWAP).value
    assert "Wins of Red" in text_of(workshop) and not is_stale(workshop)
    press(workshop, button)
    assert "Pinned run: " + ("lap of 12" if button == TEST else "the original") in text_of(workshop)
    assert ("Wins of Blue</th>" in text_of(workshop)) == (button == TEST)
    press(workshop, "Undo")
    press(workshop, "Undo")
    assert workshop.edition == murmel.Edition() and control(workshop, "Undo").disabled


def test_a_kept_meadow_opens(workshop, tmp_path):
    (folder := tmp_path / "murmel-answers").mkdir()
    shutil.copy(DATA / "formats/work-3-meadow.json", folder / "lesson-11.json")
    workshop = restart(11).show("workshop")
    assert workshop.edition.meadow.has_edge(0, 4) and workshop.edition.apples == 3
    assert "Wins of Blue" in text_of(workshop) and not is_stale(workshop)
    press(workshop, "Undo")
    assert workshop.edition == murmel.Edition(apples=3)


def test_two_screens_of_one_team_show_one_design_and_all_its_tests(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MURMEL_MOST_GAMES", "400")
    lesson = murmel.lesson(11)
    screens = first, second = lesson.show("workshop"), lesson.show("workshop")
    press(first, "Add this path")
    press(first, TEST)
    control(second, SWAP).value = False
    control(second, "Lap").value = 12
    for screen in (*screens, restart(11).show("workshop")):
        assert (0, 4) in screen.edition.paths and screen.edition.lap == 12
        assert not control(screen, SWAP).value
        assert "This test: Paths added: 0–4" in text_of(screen) and is_stale(screen)
