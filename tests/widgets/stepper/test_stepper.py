import math
import re
import subprocess
import sys

import pytest

import murmel
from murmel.chance.simulation.greedy import greedy
from murmel.chance.simulation.strategies import BUILT_IN
from murmel.draw.rule_book import RULES
from murmel.game.record import game_json, parse_saved
from murmel.widgets.stepper.review import ReviewBox
from tests.operating import control, downloads, from_browser, parts, press, restart, text_of, upload
from tests.places import DATA
from tests.positions import classic
from tests.widgets.stepper.experts import lose_numba


def screens(stepper):
    """The board, and the choices and rule beside it."""
    return [part for part in parts(stepper) if hasattr(part, "moment")]


def board(stepper):
    return screens(stepper)[0]


def send(stepper, **message):
    """What the browser sends for a click on the board, or for a tick of Play."""
    screen = board(stepper)
    from_browser(screen, **{"moment": screen.moment} | message)


def step(stepper):
    return control(stepper, "Step").value


def test_next_tells_the_seeded_game_event_by_event_and_back_untells_it():
    stepper, game, seen = murmel.Stepper(3), murmel.Game(3).play(), []
    assert control(stepper, "Step").max == len(game.events)
    for event in game.events:
        seen.append((stepper.narration, board(stepper).value.count("data-piece")))
        press(stepper, "Next")
        assert f"On the tree: {sum(event.after.tree)}<" in text_of(stepper)
        assert f"Stored: {sum(event.after.stored)}<" in text_of(stepper)
    assert stepper.game.moves == game.moves
    assert "wins" in stepper.narration and 'data-lit="over"' in text_of(stepper)
    press(stepper, "Next")
    assert "no further" in stepper.notice
    for narration, pieces in reversed(seen):
        press(stepper, "Back")
        assert (stepper.narration, pieces) == (narration, 20)


def test_next_turn_next_phase_and_the_slider_leap():
    stepper = murmel.Stepper(3)
    press(stepper, "Next turn")
    assert stepper.narration == "Now it is Yellow's turn."
    press(stepper, "Next phase")
    assert stepper.narration.startswith("The tree is bare.")
    control(stepper, "Step").value = 1
    assert stepper.narration == "Red throws 1 pip."


def test_choosing_otherwise_starts_a_branch_and_keeps_the_old_game():
    stepper = murmel.Stepper(3)
    press(stepper, "Next")
    send(stepper, choice=0)
    press(stepper, "Next turn")
    first, games = stepper.game, control(stepper, "Games and branches")
    assert (first.state.at["red"], len(games.options)) == (0, 1)
    control(stepper, "Step").value = 1
    send(stepper, choice=1)
    assert (stepper.game.state.at["red"], len(games.options)) == (1, 2)
    games.index = 0
    press(stepper, "Next turn")
    assert stepper.game.moves == first.moves


def test_a_late_or_senseless_click_does_nothing():
    stepper = murmel.Stepper(3)
    press(stepper, "Next")
    for message in ({"choice": 0, "moment": 0}, {"choice": 9}, {"choice": -1}, {"choice": [0]}, {}):
        send(stepper, **message)
    assert step(stepper) == 1


def test_play_waits_for_a_person_but_not_for_the_computer():
    stepper = murmel.Stepper(3)
    press(stepper, "Play")
    send(stepper)
    assert (step(stepper), board(stepper).pace) == (1, 0)
    control(stepper, "Red is played by").value = "greedy"
    assert "data-choice" not in board(stepper).value
    while board(stepper).pace:
        send(stepper)
    assert stepper.game.state.is_over
    assert control(stepper, "Play")


def test_real_sticks_are_entered_by_hand():
    stepper = murmel.Stepper(3)
    control(stepper, "We throw real sticks").value = True
    control(stepper, "Stick A").label = "3 pips, Apple, Claw"
    control(stepper, "Stick B").label = "2 pips, Wand"
    press(stepper, "Enter this throw")
    assert (stepper.game.moves, stepper.narration) == (((3, 2),), "Red throws 5 pips.")
    press(stepper, "Enter this throw")
    assert "not finished" in stepper.notice


def enter(stepper, a, b):
    control(stepper, "Stick A").value, control(stepper, "Stick B").value = a, b
    press(stepper, "Enter this throw")


def reopened(stepper):
    """Another stepper, which has opened this one's download."""
    files, other = downloads(stepper), murmel.Stepper(9)
    press(stepper, "Download")
    upload(other, "Open a saved game", files)
    return other


@pytest.mark.parametrize("button", ["Next", "Next turn", "Next phase", "the slider"])
def test_with_real_sticks_nothing_is_invented(button):
    stepper = murmel.Stepper(3, players={"yellow": "greedy"})
    control(stepper, "We throw real sticks").value = True

    def hurry():
        for _time in range(6):
            if button == "the slider":
                control(stepper, "Step").value += 50
            else:
                press(stepper, button)
        return stepper.game.moves

    assert hurry() == ()
    enter(stepper, 1, 2)
    assert hurry() == ((1, 2),)
    assert button == "the slider" or "Make this choice first" in stepper.notice
    send(stepper, choice=0)
    assert hurry() == ((1, 2), ("move", 3))
    assert button == "the slider" or "Enter this throw" in stepper.notice
    assert "What does Yellow throw?" in text_of(stepper)


def test_play_goes_on_after_each_entry():
    stepper = murmel.Stepper(3, variant="magic_apple")
    control(stepper, "We throw real sticks").value = True
    press(stepper, "Play")
    for _try in range(2):
        assert not board(stepper).pace
        enter(stepper, 0, 0)
        while board(stepper).pace:
            send(stepper)
    assert stepper.narration == "No wand. Red has 1 try left."


def test_real_sticks_do_not_replay_what_the_computer_threw_before():
    stepper = murmel.Stepper(3)
    press(stepper, "Next phase")
    control(stepper, "Step").value = 0
    control(stepper, "We throw real sticks").value = True
    press(stepper, "Next turn")
    assert stepper.game.moves == ()
    control(stepper, "Games and branches").index = 0
    press(stepper, "Next phase")
    assert stepper.game.throws == 16 and not control(stepper, "We throw real sticks").value


@pytest.mark.parametrize("button", ["Next", "Next turn", "Next phase"])
def test_a_choice_made_for_a_person_is_owned_up_to_once(button):
    stepper = murmel.Stepper(game=murmel.Game(3, names={"red": "Owls"}))
    press(stepper, "Next")
    assert stepper.notice == ""
    press(stepper, button)
    assert "The computer chose at random for Owls." in stepper.notice
    control(stepper, "Step").value = 1
    press(stepper, button)
    assert stepper.notice == ""


def test_nothing_is_said_of_ones_own_choice_or_the_computers():
    for choice in (0, 1):
        stepper = murmel.Stepper(3)
        press(stepper, "Next")
        send(stepper, choice=choice)
        for _turn in range(3):
            assert stepper.notice == ""
            press(stepper, "Next turn")


def test_a_throw_that_was_taken_back_is_not_saved():
    stepper = murmel.Stepper(3, variant="magic_apple", players={"blue": "person", "red": "expert"})
    control(stepper, "We throw real sticks").value = True
    enter(stepper, 0, 0)
    press(stepper, "Next")
    enter(stepper, 3, 2)
    press(stepper, "Back")
    other = reopened(stepper)
    assert "not in it" in stepper.notice
    press(other, "Next")
    assert other.game.moves == ((0, 0),)
    assert control(other, "We throw real sticks").value
    played_by = [control(other, f"{who} is played by").value for who in ("Red", "Green", "Blue")]
    assert played_by == ["expert", "random", "person"]


def test_a_loaded_game_goes_on_with_its_players():
    stepper = murmel.Stepper(3, players={"yellow": "greedy"})
    press(stepper, "Next phase")
    other = reopened(stepper)
    for each in (stepper, other):
        control(each, "Step").value = 10_000
    assert other.game.moves == stepper.game.moves != murmel.Game(3).play().moves


def test_a_game_of_the_first_format_opens_at_its_end():
    stepper = murmel.Stepper(3)
    control(stepper, "We throw real sticks").value = True
    upload(stepper, "Open a saved game", {"old.json": (DATA / "formats/game-1.json").read_bytes()})
    assert (stepper.game.throws, stepper.game.state.winner) == (41, "green")
    assert not control(stepper, "We throw real sticks").value
    assert control(stepper, "Green is played by").value == "person"


def test_a_leap_past_experts_comes_one_choice_at_a_time(monkeypatch):
    asked = []
    monkeypatch.setitem(BUILT_IN, "expert", lambda *given: asked.append(1) or greedy(*given))
    rivals = ("yellow", "green", "blue")
    stepper = murmel.Stepper(3, players={"red": "person"} | dict.fromkeys(rivals, "expert"))
    assert not asked
    press(stepper, "Next phase")
    while board(stepper).pace:
        assert len(asked) == 1
        asked.clear()
        send(stepper)
    assert stepper.narration.startswith("The tree is bare.") and "for Red" in stepper.notice
    whole = murmel.Game(3).play(dict.fromkeys(rivals, greedy))
    assert stepper.game.moves == whole.moves[: len(stepper.game.moves)]
    press(stepper, "Next phase")
    press(stepper, "Pause")
    assert not board(stepper).pace


def test_without_numba_the_expert_is_not_offered_but_its_saved_game_opens(monkeypatch):
    lose_numba(monkeypatch, is_known=True)
    with pytest.raises(murmel.MurmelError, match="numba"):
        murmel.Stepper(players={"red": "expert"})
    stepper, game = murmel.Stepper(3), murmel.Game(8).play(limit=30)
    menu = control(stepper, "Blue is played by")
    assert "expert" not in dict(menu.options).values()
    upload(stepper, "Open a saved game", {"a.json": game_json(game, {"blue": "expert"})})
    assert (stepper.game.moves, menu.value) == (game.moves, "greedy")
    assert "“The computer, greedy” plays Blue" in stepper.notice
    control(stepper, "Step").value = 10_000
    assert stepper.game.moves == game.play({"blue": greedy}).moves
    menu.value = "random"
    assert stepper.notice == ""


def test_if_numba_breaks_at_the_experts_first_choice_the_game_goes_on_and_says_so(monkeypatch):
    lose_numba(monkeypatch, is_known=False)
    stepper = murmel.Stepper(3, players={"yellow": "expert"})
    menu, files = control(stepper, "Yellow is played by"), downloads(stepper)
    assert (menu.value, stepper.notice) == ("expert", "")
    for _leap in range(4):
        press(stepper, "Next phase")
    assert stepper.game.moves == murmel.Game(3).play({"yellow": greedy}).moves
    press(stepper, "Back")
    assert "“The computer, greedy” plays Yellow" in stepper.notice
    assert menu.value == "greedy" and "expert" not in dict(menu.options).values()
    press(stepper, "Download")
    assert parse_saved(files["murmel-game.json"], "").players["yellow"] == "greedy"


def test_the_end_offers_a_review_that_stays_until_another_game_is_shown():
    race = classic("race", [19, None, 19, None], stored=(4, 0, 4, 0), marmots=("red", "green"))
    game = murmel.Game(1, position=race.to_dict(), marmots=("red", "green"))
    stepper = murmel.Stepper(game=game, players={"green": "person"})
    (box,) = parts(stepper, ReviewBox)
    press(stepper, "Next")
    assert box.layout.display == "none"
    press(stepper, "Next phase")
    assert (box.layout.display, control(stepper, "Whose luck").value) == (None, "green")
    end = step(stepper)
    press(stepper, "Was it luck?")
    control(stepper, "Whose luck").value = stepper.game.state.winner
    press(stepper, "Luckiest throw")
    assert step(stepper) < end and box.layout.display is None
    stepper.show_rule("T5")
    assert box.layout.display == "none"
    press(stepper, "Back to our game")
    assert box.layout.display is None and control(stepper, "Was it luck?").layout.display == "none"
    assert not list(parts(murmel.Stepper(game=game, chances="never"), ReviewBox))


def test_save_takes_our_game_while_a_rules_example_is_on_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stepper = murmel.Stepper(3)
    press(stepper, "Next turn")
    ours = stepper.game.moves
    stepper.show_rule("T6")
    press(stepper, "Save")
    assert murmel.load_game("murmel-game.json").moves == ours


def test_the_throws_are_counted():
    stepper = murmel.Stepper(3)
    assert ">0 throws<" in board(stepper).value
    press(stepper, "Next")
    assert ">1 throw<" in board(stepper).value
    control(stepper, "Step").value = 10_000
    assert ">79 throws<" in board(stepper).value


def test_the_magic_apple_shows_its_own_rule_and_only_the_throws_that_are_left():
    stepper, left = murmel.Stepper(3, variant="magic_apple"), []
    control(stepper, "We throw real sticks").value = True
    for faces in [(0, 0), (0, 1), (1, 0), (2, 2), (0, 1)]:  # no wand thrice; wand and doublet
        enter(stepper, *faces)
        assert "only the wand counts" in screens(stepper)[1].value
        assert "trade" not in screens(stepper)[1].value
        left.append("")
        while not stepper.notice:
            left[-1] += re.search(r"Throws left: (\d)", board(stepper).value)[1]
            press(stepper, "Next")
    assert left == ["22", "11", "003", "0001", "003"]


@pytest.mark.parametrize("rule", ["T7", "T8"])
def test_an_examples_choices_can_be_tried(rule):
    stepper = murmel.Stepper(3)
    for choice in (0, 1):
        stepper.show_rule(rule)
        assert "disabled" not in screens(stepper)[1].value
        send(stepper, choice=choice)
        assert f"<b>{rule} · " in screens(stepper)[1].value


def test_each_rule_can_be_shown_and_leaves_the_game_and_the_form_alone():
    stepper = murmel.Stepper(3, players={"blue": "person"})
    press(stepper, "Next turn")
    before = stepper.game.moves
    control(stepper, "Name for Blue").value = "Owls"
    control(stepper, "We throw real sticks").value = True
    for rule in RULES:  # more of them than games are kept
        control(stepper, "Show me this rule").value = rule
        press(stepper, "Next")
        assert f"<b>{rule} · " in screens(stepper)[1].value
    assert not control(stepper, "We throw real sticks").value
    press(stepper, "Back to our game")
    assert stepper.game.moves == before and control(stepper, "We throw real sticks").value
    stepper.show_rule("A2")
    press(stepper, "Start a new game")
    assert (stepper.game.state.setup.variant, stepper.game.names) == ("classic", {"blue": "Owls"})
    assert control(stepper, "Blue is played by").value == "person"
    assert control(stepper, "We throw real sticks").value


def test_an_open_choice_shows_its_rule():
    start = classic("trade", [0, 1, 2, 3], ["", "r", "b", ""]).to_dict()
    game = murmel.Game(position=start)
    game.throw(3, 1)
    stepper = murmel.Stepper(game=game)
    control(stepper, "Step").value = 2
    below = screens(stepper)[1].value
    assert below.index("T8 · Claw") < below.index("T1 · ")


def test_a_ban_says_why():
    stepper = murmel.Stepper(3)
    for rule, why in [("H2", "no apple left for that flower"), ("A3", "would overshoot")]:
        stepper.show_rule(rule)
        press(stepper, "Next")
        assert why in stepper.narration


def test_an_endless_game_goes_on_and_an_impossible_rule_is_reported():
    stick = [murmel.Face(1), murmel.Face(2)]
    stepper = murmel.Stepper(1, edition=murmel.Edition(stick_a=stick, stick_b=stick))
    for _leap in range(3):
        press(stepper, "Next phase")
    assert stepper.game.throws >= 600
    control(stepper, "Show me this rule").value = "T5"
    assert "T5 did not come up" in stepper.notice


def test_the_set_up_starts_the_game_that_it_shows():
    stepper = murmel.Stepper(3)
    control(stepper, "Variant").value = "magic_apple"
    control(stepper, "Red is played by").value = "sick"
    control(stepper, "Name for Blue").value = "<i>Owls</i>"
    control(stepper, "Two blanks are a doublet").value = True
    control(stepper, "Seed").value = "12"
    press(stepper, "Start a new game")
    assert "Red does not play" in stepper.notice
    assert stepper.game.seed == 3
    control(stepper, "Who starts").value = "blue"
    press(stepper, "Start a new game")
    expected = murmel.new_game("magic_apple", ("blue", "yellow", "green"), blank_doublet=True)
    assert (stepper.game.state, stepper.game.seed) == (expected, 12)
    assert "&lt;i&gt;Owls" in text_of(stepper)
    assert "<i>" not in text_of(stepper) + board(stepper).value


def test_saving_never_overwrites_and_a_bad_file_keeps_the_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stepper = murmel.Stepper(3)
    press(stepper, "Save")
    press(stepper, "Next phase")
    press(stepper, "Save")
    game = stepper.game
    assert murmel.load_game("murmel-game.json").moves == ()
    assert murmel.load_game("murmel-game-2.json").moves == game.moves
    upload(
        stepper,
        "Open a saved game",
        {"cut.json": (tmp_path / "murmel-game-2.json").read_bytes()[:-50]},
    )
    assert "cut.json cannot be opened" in stepper.notice
    assert stepper.game.moves == game.moves
    other = murmel.Game(8).play(limit=30)
    other.save("other.json")
    upload(stepper, "Open a saved game", {"other.json": (tmp_path / "other.json").read_bytes()})
    assert (stepper.game.moves, stepper.notice) == (other.moves, "")


def test_a_served_stepper_writes_no_file():
    labels = [getattr(part, "description", "") for part in parts(murmel.Stepper(files=False))]
    assert "Download" in labels and "Save" not in labels


def test_a_fault_shows_in_the_widget_and_the_game_is_kept(monkeypatch):
    stepper = murmel.Stepper(3)
    press(stepper, "Next turn")
    before = stepper.game.moves
    monkeypatch.setattr(stepper, "_raise_faults", False)
    monkeypatch.setattr("murmel.widgets.stepper.stepper.rule_example", lambda *given: 1 / 0)
    control(stepper, "Show me this rule").value = "H1"
    assert "ZeroDivisionError" in stepper.notice
    assert stepper.game.moves == before


def test_chances_are_labelled_as_estimates_and_then_as_exact():
    stepper = murmel.Stepper(3)
    control(stepper, "Show the chances to win").value = True
    press(stepper, "Next")
    assert "These chances are estimates" in text_of(stepper)
    assert "Square 0: wins " in screens(stepper)[1].value
    events = murmel.Game(3).play().events
    control(stepper, "Step").value = len(events) - 10
    assert "exact now. The earlier ones are estimates" in text_of(stepper)
    # One step from home, Red fails only with two blanks; then Green, the same.
    race = classic("race", [23, None, 23, None], stored=(4, 0, 4, 0), marmots=("red", "green"))
    stepper.show_game(murmel.Game(position=race.to_dict(), marmots=("red", "green")))
    assert "These chances are exact." in text_of(stepper)
    assert f"Red: {16 / 17:.0%}" in text_of(stepper)


def test_the_chances_can_be_shown_from_the_start_or_never():
    assert "These chances are estimates" in text_of(murmel.Stepper(3, chances="shown"))
    box = control(murmel.Stepper(3, chances="never"), "Show the chances to win")
    assert (box.value, box.disabled, box.layout.display) == (False, True, "none")
    with pytest.raises(murmel.MurmelError, match="Did you mean 'shown'"):
        murmel.Stepper(chances="show")


def test_a_stepper_plays_without_the_large_libraries():
    program = """
import sys
sys.modules.update(dict.fromkeys(["matplotlib", "pandas", "scipy", "numba", "numpy"]))
import murmel
from tests.operating import press
stepper = murmel.Stepper(3)
for leap in range(3):
    press(stepper, "Next phase")
assert stepper.game.state.is_over and not stepper.notice, stepper.notice
murmel.lesson(1).show("game")
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_stepper_loads_none_of_the_large_libraries():
    program = "import sys, murmel; murmel.Stepper(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], encoding="utf-8").split()
    assert "murmel.widgets.stepper.stepper" in loaded
    assert not {"matplotlib", "pandas", "scipy", "numba"} & set(loaded)


@pytest.mark.parametrize("huge", [10**400, math.inf, math.nan], ids=["long", "inf", "nan"])
def test_a_huge_number_is_refused(huge):
    for arguments in ({"seed": huge}, {"number": huge}, {"players": {"red": huge}}):
        with pytest.raises(murmel.MurmelError):
            murmel.Stepper(**arguments)
    stepper = murmel.Stepper(3)
    control(stepper, "Seed").value = str(huge)
    press(stepper, "Start a new game")
    assert "“Seed”" in stepper.notice and stepper.game.seed == 3


def test_a_lesson_keeps_the_real_game_and_not_a_rules_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stepper = murmel.lesson(1).show("game")
    control(stepper, "We throw real sticks").value = True
    enter(stepper, 1, 2)
    control(stepper, "Show me this rule").value = "T5"
    again = restart(1).show("game")
    assert again.game.moves == ((1, 2),) and control(again, "We throw real sticks").value


def test_a_late_click_on_another_games_review_does_nothing():
    stepper = murmel.Stepper(game=murmel.Game(3, marmots=("red", "green")).play())
    control(stepper, "Step").value = 10_000
    press(stepper, "Was it luck?")
    stepper.show_game(murmel.Game(4))
    for label in ("Was it luck?", "Luckiest throw", "Unluckiest throw"):
        press(stepper, label)
    assert stepper.game.moves == () and stepper.notice == ""


def test_a_games_chances_and_review_outlast_a_visit_to_another():
    stepper = murmel.Stepper(game=murmel.Game(3, marmots=("red", "green")).play(), chances="shown")
    for _turn in range(20):
        press(stepper, "Next turn")
    control(stepper, "Step").value = 10_000
    press(stepper, "Was it luck?")
    before = text_of(stepper)
    stepper.show_game(murmel.Game(4).play())
    control(stepper, "Step").value = 10_000
    control(stepper, "Games and branches").index = 0
    assert text_of(stepper) == before
