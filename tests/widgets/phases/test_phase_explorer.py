import networkx as nx
import pytest
from scipy.stats import binomtest

import murmel
from tests.operating import control, parts, press, text_of


def choose(explorer, label, option):
    control(explorer, label).label = option


def test_lengths_are_those_of_simulate():
    race = murmel.simulate(60, seed=2).race
    explorer = murmel.PhaseExplorer(60, seed=2, phase="race")
    shown = text_of(explorer)
    assert f"From 0 to {race.max()} throws. The mean is {race.mean():.1f}." in shown
    assert f"{(race == 0).mean():.1%} of the games skip this phase" in shown
    assert f"Median</th><td>{race.median():g}</td>" in shown
    choose(explorer, "Show", "Paths")
    assert f"{(race > 0).mean():.1%} of the games go on to a race" in text_of(explorer)


def test_the_controls_give_the_run_that_simulate_gives():
    explorer = murmel.PhaseExplorer(20, seed=4, view="wins")
    choose(explorer, "Yellow", "does not play")
    choose(explorer, "Blue", "greedy")
    choose(explorer, "Who starts", "Green")
    control(explorer, "Squares in a lap").value = 32
    control(explorer, "Lightning stores all own apples").value = True
    arguments = {"marmots": ("green", "blue", "red"), "edition": murmel.Edition(lap=32)}
    games = murmel.simulate(20, 4, {"blue": "greedy"}, deposit="all", **arguments)
    wins = int((games.winner == "green").sum())
    low, high = binomtest(wins, 20).proportion_ci(method="wilson")
    cells = f"<td>20</td><td>{wins}</td><td>{wins / 20:.1%}</td><td>{low:.1%} to {high:.1%}</td>"
    assert f"Green (starts)</th>{cells}" in text_of(explorer)
    choose(explorer, "Show", "Lengths")
    assert f"From {games.throws.min()} to {games.throws.max()} throws" in text_of(explorer)


def test_the_exact_curve_shows_only_where_it_holds():
    explorer = murmel.PhaseExplorer(20, seed=1, phase="harvest", marmots=("red", "green"))
    assert "The exact mean is 19.616." in text_of(explorer)
    for colour in ("Yellow", "Blue"):
        choose(explorer, colour, "at random")
    assert "The exact mean is 19.600." in text_of(explorer)
    choose(explorer, "Red", "greedy")
    assert "exact mean" not in text_of(explorer)


def test_a_meadow_of_ones_own_stays_and_its_exact_curve_waits_for_a_press():
    meadow = murmel.Edition().meadow.copy()
    meadow.add_edge(0, 4)
    edition = murmel.Edition(meadow=meadow, apples=2)
    explorer = murmel.PhaseExplorer(20, seed=1, phase="harvest", edition=edition)
    control(explorer, "Marmots that meet swap their stacks").value = False
    assert "8 squares and 9 paths · store two apples" in text_of(explorer)
    assert "exact mean" not in text_of(explorer)
    press(explorer, "Work out the exact curve")
    exact = f"The exact mean is {murmel.harvest_length(edition=edition).mean():.3f}."
    assert exact in text_of(explorer)
    choose(explorer, "Show", "Paths")
    raced = (murmel.simulate(20, 1, edition=edition, swap=False).race > 0).mean()
    assert f"Trade → Race (someone has two apples stored: {raced:.1%})" in text_of(explorer)
    choose(explorer, "Show", "Lengths")
    press(explorer, "Play new games")
    assert exact in text_of(explorer)


def test_a_harvest_that_is_too_much_work_is_said_to_be():
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(3, 4))
    edition = murmel.Edition(meadow=grid, flowers=["red", "yellow", "green", "blue"] * 3)
    explorer = murmel.PhaseExplorer(20, edition=edition)
    press(explorer, "Work out the exact curve")
    press(explorer, "Play new games")
    assert "There is no exact curve here" in text_of(explorer)
    assert "The phases of 20 games" in text_of(explorer)


def test_a_pinned_run_stays_in_every_view_even_of_another_variant():
    explorer = murmel.PhaseExplorer(20, seed=1)
    press(explorer, "Pin this run")
    choose(explorer, "Variant", "Magic apple")
    for view in ("Lengths", "Paths", "Wins", "Phases over time"):
        choose(explorer, "Show", view)
        assert text_of(explorer).count("Pinned run") >= 2
    assert "Pinned run: 20 games · Classic game" in text_of(explorer)
    press(explorer, "Remove the pin")
    assert "Pinned run" not in text_of(explorer)


def test_games_open_in_a_stepper(monkeypatch):
    def first_choice(state, rng):
        return state.choices()[0]

    trade = murmel.simulate(20, 7, {"red": first_choice}).trade
    explorer = murmel.PhaseExplorer(20, 7, {"red": first_choice}, phase="trade")
    press(explorer, "Open the shortest")
    assert f"Game {trade.idxmin()} of seed 7. Trade: length {trade.min()}." in text_of(explorer)

    (stepper,) = parts(explorer, murmel.Stepper)
    opened, show_game = [], stepper.show_game
    monkeypatch.setattr(stepper, "show_game", lambda game: opened.append(game) or show_game(game))
    press(explorer, "Open the longest")
    for length in (trade[5], 5000):
        control(explorer, "Length in throws").value = int(length)
        press(explorer, "Open such a game")
    assert [game.phase_throws["trade"] for game in opened] == [trade.max(), trade[5], trade.max()]
    assert "No game had the length 5,000" in text_of(explorer)
    control(explorer, "Length in throws").value = 10**400
    press(explorer, "Open such a game")
    assert "from 0 to 10,000" in explorer.notice


def test_endless_games_are_reported_in_every_view():
    stick = [murmel.Face(1), murmel.Face(2)]
    explorer = murmel.PhaseExplorer(2, edition=murmel.Edition(stick_a=stick, stick_b=stick))
    for view in ("Lengths", "Paths", "Wins", "Phases over time"):
        choose(explorer, "Show", view)
        assert "2 of 2 games" in text_of(explorer)
    press(explorer, "Open the longest")
    assert "No game got this far" in explorer.notice


def test_an_impossible_set_up_is_named_and_the_chart_stays():
    explorer = murmel.PhaseExplorer(1, seed=1, marmots=("red", "green"), variant="magic_apple")
    before = text_of(explorer)
    control(explorer, "Squares in a lap").value = 25
    assert "multiple of 4" in explorer.notice
    choose(explorer, "Who starts", "Blue")
    assert "Blue does not play" in explorer.notice
    choose(explorer, "Red", "does not play")
    assert "at least two marmots" in explorer.notice
    assert text_of(explorer) == before


def test_a_cap_limits_the_menu(monkeypatch):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "50")
    assert [n for _label, n in control(murmel.PhaseExplorer(), "Games").options] == [20, 50]


@pytest.mark.parametrize(
    "wrong",
    [
        {"view": "win"},
        {"phase": "race", "variant": "magic_apple"},
        {"games": 0},
        {"strategies": {"red": "clever"}},
        {"position": murmel.new_game().to_dict()},
    ],
)
def test_bad_arguments_are_refused(wrong):
    with pytest.raises(murmel.MurmelError):
        murmel.PhaseExplorer(**wrong)
