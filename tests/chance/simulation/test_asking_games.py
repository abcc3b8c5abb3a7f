"""Counts, measures and sweeps."""

import dataclasses
import os

import networkx as nx
import pandas as pd
import pytest
from matplotlib.figure import Figure

import murmel
from murmel import MurmelError, simulate, sweep
from murmel.chance.simulation import batches

COUNTS = ["lightning", "fiff", "apple", "claw", "swaps", "doublets"]


def test_the_counts_of_an_independent_model():
    games = simulate(100_000, count=True)
    assert list(games)[7:] == COUNTS and games.iloc[:, :7].equals(simulate(100_000))
    known = {"lightning": 12.26, "fiff": 7.34, "apple": 7.34, "claw": 12.26, "swaps": 5.68}
    assert games[list(known)].mean().to_dict() == pytest.approx(known, rel=0.012)
    assert games[list(known)].std().tolist() == pytest.approx([5.6, 3.6, 4.2, 6.2, 3.2], abs=0.1)
    assert games[COUNTS[:4]].sum(axis=1).equals(games.trade)  # every throw has one action
    assert games.doublets.sum() / games.throws.sum() == pytest.approx(3 / 16, abs=0.001)


@pytest.mark.parametrize("variant", ["classic", "magic_apple"])
def test_counts_are_those_of_the_moves(variant):
    def by_hand(game):
        throws = [move for move in game.moves if type(move) is tuple]
        frame = game.to_frame()
        return {
            "equal": sum(a == b for a, b in throws),
            "bolts": int((frame.action == "lightning").sum()),
            "t2": int((frame.rule == "T2").sum()),
        }

    games = simulate(20, count=True, measure=by_hand, variant=variant, blank_doublet=True)
    assert games.iloc[:, :-3].equals(simulate(20, count=True, variant=variant, blank_doublet=True))
    assert games.doublets.equals(games.equal)
    if variant == "classic":
        assert games.lightning.equals(games.bolts) and games.swaps.equals(games.t2)
    else:
        assert list(games)[:-3] == ["winner", "throws", "finished", "doublets"]


def test_a_name_that_some_games_lack_is_missing_there():
    games = simulate(9, measure=lambda game: {"odd": game.number} if game.number % 2 else {})
    assert games.odd.dropna().to_dict() == {1: 1, 3: 3, 5: 5, 7: 7}


@pytest.mark.skipif(os.cpu_count() < 2, reason="it needs two cores")
def test_a_long_measure_goes_to_other_processes_unless_it_keeps_notes(monkeypatch):
    monkeypatch.setattr(batches, "PROCESSES_PAY_SECONDS", 0)
    games = simulate(60, measure=lambda game: {"process": os.getpid(), "again": game.throws})
    assert games.process.nunique() > 1 and games.again.equals(simulate(60).throws)
    notes = []
    simulate(60, measure=lambda game: notes.append(game.number) or {})
    assert notes == list(range(60))


def test_a_sweep_has_every_combinations_games():
    pairs = [["red", "green"], ("blue", "red", "yellow")]
    games = sweep(30, 7, deposit=["one", "all"], marmots=pairs, shelter=True, count=True)
    assert list(games)[:4] == ["deposit", "marmots", "game", "winner"] and games.index.is_unique
    groups = games.groupby(["deposit", "marmots"], observed=True)
    assert groups.size().tolist() == [30] * 4
    for (deposit, marmots), rows in groups:
        alone = simulate(30, 7, deposit=deposit, marmots=marmots, shelter=True, count=True)
        assert rows.iloc[:, 3:].to_numpy().tolist() == alone.to_numpy().tolist()
    row = games.iloc[-1]
    again = murmel.replay(7, row.game, deposit=row.deposit, marmots=row.marmots, shelter=True)
    assert again.throws == row.throws


def test_what_can_be_swept():
    assert "marmots" not in sweep(2, marmots=["red", "green"])
    assert len(sweep(2)) == 2
    assert sweep(2, shelter=pd.Series([False, True])).shelter.tolist() == [False] * 2 + [True] * 2
    laps = [murmel.Edition(lap=lap) for lap in (8, 48)]
    races = sweep(50, edition=laps, clean_win=False).groupby("edition", observed=True).race.mean()
    assert races.index.tolist() == laps and 3 * races.iloc[0] < races.iloc[1]
    players = sweep(1, strategies=[None, {"red": "greedy"}]).strategies
    assert players.tolist() == ["random", "red: greedy"]
    assert sweep(1, variant=["classic", "magic_apple"]).race.isna().tolist() == [False, True]


def changed_face(**parts):
    first, *rest = murmel.Edition().stick_a
    return murmel.Edition(stick_a=[dataclasses.replace(first, **parts), *rest])


def with_paths(*paths, name=""):
    return murmel.Edition(name, meadow=[*nx.cycle_graph(8).edges, *paths])


USUAL = murmel.Edition()


@pytest.mark.parametrize(
    ("editions", "labels"),
    [
        ([USUAL, with_paths((0, 4))], ["ring", "ring + 0–4"]),
        ([USUAL, with_paths((0, 4), name="Short cut")], ["ring", "Short cut"]),
        ([USUAL, murmel.Edition(lap=8, apples=3)], ["apples 4, lap 24", "apples 3, lap 8"]),
        ([murmel.Edition("A", 8), murmel.Edition("A", 12)], ["A, lap 8", "A, lap 12"]),
        ([murmel.Edition(apples=3)], ["apples 3"]),
        (
            [USUAL, murmel.Edition(flowers=["red", "yellow", "green", "blue"] * 2)],
            ["flowers YGGBBRRY", "flowers RYGBRYGB"],
        ),
        ([USUAL, changed_face(pips=4)], ["pips A 0 1 2 3", "pips A 4 1 2 3"]),
        ([USUAL, changed_face(weight=0.5)], ["weights A 1:1:1:1", "weights A 0.5:1:1:1"]),
        ([USUAL, changed_face(symbols="wand")], ["face A0 lightning+fiff", "face A0 wand"]),
        (
            [with_paths((0, 2), (0, 3), (0, 4), (0, n)) for n in (5, 6)],
            ["with 0–5", "with 0–6"],
        ),
        ([murmel.Edition("x" * 99 + n) for n in "ab"], [f"{n}: {'x' * 43}…" for n in (1, 2)]),
    ],
)
def test_a_sweep_tells_editions_apart(editions, labels):
    games = sweep(1, edition=editions)
    assert games.edition.astype(str).tolist() == labels
    assert all(label in repr(games[["edition"]]) for label in labels)
    means = games.groupby("edition", observed=True).throws.mean()
    axes = means.plot.bar(ax=Figure().subplots())
    assert [tick.get_text() for tick in axes.get_xticklabels()] == labels
    # They are the editions still.
    assert games[games.edition == editions[-1]].index.tolist() == [len(editions) - 1]
    again = murmel.replay(0, 0, edition=games.edition.iloc[-1])
    assert again.throws == means[editions[-1]] and again.state.edition == editions[-1]


def test_a_sweeps_edition_is_found_by_its_name():
    games = sweep(2, edition=[murmel.Edition("Long"), murmel.Edition("Short", apples=1)])
    assert games[games.edition == "Short"].index.tolist() == [2, 3]
    assert games[games.edition.isin(["Long"])].index.tolist() == [0, 1]
    assert games.groupby("edition", observed=True).throws.sum()["Short"] == games.throws[2:].sum()


def test_two_sweeps_of_editions_can_be_joined():
    both = pd.concat([sweep(1, edition=[USUAL, murmel.Edition(lap=lap)]) for lap in (8, 12)])
    sizes = both.groupby("edition").size().rename(str)
    assert sizes.to_dict() == {"lap 8": 1, "lap 12": 1, "lap 24": 2}


def test_a_sweep_reports_as_one_run(capsys):
    told = []
    games = sweep(50, limit=5, shelter=[False, True], progress=lambda *both: told.append(both))
    assert told == sorted(told) and told[-1] == (100, 100)
    assert "Unfinished after 5 throws" in games.attrs["unfinished"]


LAPS = [murmel.Edition(lap=4 * n) for n in range(2, 66)]
SWITCHES = dict.fromkeys(["shelter", "teams", "clean_win", "blank_doublet"], (False, True))


@pytest.mark.parametrize(
    ("ask", "says"),
    [
        (lambda: simulate(2, count="yes"), "count: 'yes'.*True or False"),
        (lambda: simulate(2, measure="throws"), "function of a game"),
        (lambda: simulate(2, measure=lambda game: game.throws), "returned 71.*dict"),
        (lambda: simulate(2, measure=lambda: {}), r"It must take \(game\)"),
        (lambda: simulate(2, measure=lambda g: {"x": 1 / (g.number - 1)}), "(?s)Zero.*game 1 of"),
        (lambda: simulate(2, measure=lambda game: {"race": 1}), "has a column 'race'"),
        (lambda: sweep(1, teams=[True], measure=lambda game: {"teams": 1}), "has a column"),
        (lambda: sweep(1, edition=LAPS, **SWITCHES), "blank_doublet: .*1,000 combinations"),
        (lambda: sweep(1, edition=range(10**400)), "at most 1,000 combinations"),
        (lambda: sweep(1, marmots=range(10**400)), "marmots"),
        (lambda: sweep(15_000_000, shelter=[False, True]), "20,000,000 games in all"),
        (lambda: sweep(10**7, deposit=["one", "al"]), "Did you mean 'all'"),
        (lambda: sweep(1, deposit=[]), "empty"),
        (lambda: sweep(1, deposit=["one", "ONE"]), "List each once"),
        (lambda: sweep(1, edition=[None, USUAL]), "List each once"),
        (lambda: sweep(1, depot=["one"]), "Did you mean 'deposit'"),
    ],
)
def test_mistakes(ask, says):
    with pytest.raises(MurmelError, match=says):
        ask()
