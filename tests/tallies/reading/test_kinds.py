"""Tables that are easily misread. A slash stands for a new line."""

import json

import pytest

from murmel import MurmelError, UnclearColumns, read_throws
from tests.places import DATA

SAMPLES = DATA / "more-class-data"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
COINS = ["heads", "tails", "tails", "heads", "tails"]


def read(text, **wishes):
    return read_throws(text.replace("/", "\n") + "\n", **wishes)


def as_counts(pairs):
    return {tuple(x) if isinstance(x, list) else x: n for x, n in pairs}


@pytest.mark.parametrize("name", [name for name in EXPECTED if "refused" not in EXPECTED[name]])
def test_samples(name):
    right = EXPECTED[name]
    throws = read_throws(SAMPLES / name, right.get("columns"))
    if "groups" in right:
        groups = {group: as_counts(counts) for group, counts in right["groups"].items()}
        assert {group: throws.counts(group) for group in throws.groups} == groups
    else:
        assert throws.counts() == as_counts(right["counts"])


@pytest.mark.parametrize(
    "text",
    [
        "H/T/T/H/T",
        "h t t h t",
        "HTTHT",
        "Our coin/HTTH/T",
        "Heads, Tails, tails, HEADS, Tails",
        "Face/Pile/Pile/Face/Pile",
        "Lancer;Côté/1;F/2;P/3;P/4;F/5;P",
        "Wurf Ergebnis/1 Wappen/2 Zahl/3 Zahl/4 Wappen/5 Zahl",
        "Throw,1,2,3,4,5/Result,H,T,T,H,T",
        "Guess,Result/T,H/T,T/H,T/H,H/T,T",
        "Toss,Coin,Heads so far/1,H,1/2,T,1/3,T,1/4,H,2/5,T,2",
        "Owls: H T T/Foxes: H T",
        "Owls: HTTH/Foxes: T",
        "Flip,Outcome/,H/2,T/3,T/4,H/5,T",
        "No.,Outcome/NA,H/2,T/3,T/4,H/5,T",
    ],
)
def test_a_coin(text):
    assert read(text).sequence() == COINS


@pytest.mark.parametrize(
    "text",
    [
        "Outcome,Count/Heads,12/Tails,8",
        "Face;Effectif/Pile;8/Face;12",
        "Kopf;Zahl/12;8",
        "Heads: 12/Tails: 8",
        "12x Kopf/8× Zahl",
        "Nom;Nombre de piles;Nombre de faces/Léa;3;7/Tom;5;5",
        "Name,Heads,Tails/Ada,7,3/Max,5,5/Class,12,8",
        "Toss,Heads,Tails/" + "/".join(f"{n},x," if n < 13 else f"{n},,✓" for n in range(1, 21)),
        "Outcome,Heads,Tails,Total/Count,12,8,20",
        "Name,Number of heads,Number of tails/Ada,7,3/Max,5,5",
        "Group,Tosses,H,T/Owls,10,7,3/Foxes,10,5,5",
        "Side,Tally/heads,||||| ||||| ||/tails,||||| |||",
    ],
)
def test_the_tally_of_a_coin(text):
    assert read(text).counts() == {"heads": 12, "tails": 8}


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("Face,Count/1,4/2,5", {1: 4, 2: 5}),
        ("Zahl;Eulen;Füchse/1;4;1/2;5;0/3;1;1", {1: 5, 2: 5, 3: 2}),
        ("Pips,Apple,Claw/0,1,2/1,3,0/2,2,2", {0: 3, 1: 3, 2: 4}),
        ("Group,Pips/Apple,3/Claw,2/Apple,3", {2: 1, 3: 2}),
        ("Sex,Roll/F,3/M,2/F,3", {2: 1, 3: 2}),
        ("Sex,Roll/F,3/F,2/F,3", {2: 1, 3: 2}),
        ("2,1,claw/3,0,wand/0,0,claw", {(2, 1): 1, (3, 0): 1, (0, 0): 1}),
        ("P,F,M/1,6,2/6,4,4", {1: 1, 2: 1, 4: 2, 6: 2}),
        ("Heads,Count/0,3/1,8/2,4", {0: 3, 1: 8, 2: 4}),
    ],
)
def test_such_words_may_also_be_headers_names_or_remarks(text, counts):
    assert read(text).counts() == counts


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("Pips,Day 1,Day 2/0,6,13/1,4,4/2,9,5", {0: 19, 1: 8, 2: 14}),
        ("Pips,D1,D2,D3/0,7,4,11/1,4,4,8/2,11,8,4/3,10,10,4", {0: 22, 1: 16, 2: 23, 3: 24}),
        ("1 7 7/2 11 18/3 9 27/4 6 33", {1: 7, 2: 11, 3: 9, 4: 6}),
        ("Result,Number of dice/2,1/4,1/6,1/2,1", {2: 2, 4: 1, 6: 1}),
        ("Dé à 6 faces/2/4/2", {2: 2, 4: 1}),
        (",pips,count/0,0,2/1,1,8/2,2,4/3,3,9/0,0,1/1,1,1/2,2,1/3,3,1", {0: 3, 1: 9, 2: 5, 3: 10}),
        ("0,0,|/0,1,/0,2,/1,0,||/1,1,/1,2,/2,0,/2,1,/2,2,|", {(0, 0): 1, (1, 0): 2, (2, 2): 1}),
        ("My 12 rolls/2/4/2", {2: 2, 4: 1}),
        ("Ada: 0312203/Max: 113", {0: 2, 1: 3, 2: 2, 3: 3}),
    ],
)
def test_read_rightly(text, counts):
    assert read(text).counts() == counts


@pytest.mark.parametrize("line", ["H T T H T", "HTTHT", "h, t, t, h, t"])
def test_one_pasted_line_is_no_path(line):
    assert read_throws(line).sequence() == COINS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Flip,Outcome/1,H/2,T/3,J/4,H", "Line 4.*“J”.*heads or tails"),
        ("H T H/T X H", "Line 2.*“X”"),
        ("Symbol/claw/wand/3/claw/fiff", "Line 4.*“3”"),
        ("Result/claw/heads/wand", "mixed"),
        ("Spin,Colour/1,red/2,blue/3,red/4,red", "only numbers the rows"),
        ("Throw,Result/1,red/2,blue/3,red", "only numbers the rows"),
        ("1,red/2,blue/3,red/4,red/5,blue/6,red/7,red", "only numbers the rows"),
        ("Stick A,Stick B/claw,apple/wand,claw/claw,claw", "not clear"),
        ("Throw,Total/1,3/2,7/3,9/4,10/5,16/6,19/7,21", "running totals"),
        ("Flip,Heads/1,1/2,1/3,2/4,3/5,3/6,3", "running totals"),
        ("Throws,Sixes/20,3/40,8/60,9/80,14", "running totals"),
        ("Tosses,Heads,Tails/10,6,4/20,9,11/30,16,14", "running totals"),
        ("Try,Heads/1,6/2,4/3,5/4,7/5,4", "how often"),
        ("Sum,Ours,Paths/0,2,1/1,5,2/2,9,3/3,13,4/4,7,3/5,6,2/6,3,1", "“Paths”"),
        ("Pips,Owls,Height/0,4,160/1,3,168/2,2,149/3,4,133", "“Height”"),
        ("white,big/3,10/3,15/2,9/6,13/4,20/5,7/6,11/1,19/3,1/5,12/2,8/4,15", "“big”"),
        ("Sides,Result/4,3/4,1/20,17/20,2/6,6", "“Sides”"),
        (",x,Total/1,H,1/2,H,2/3,T,2/4,H,3/5,T,3", "not clear"),
        ("Symbol,Points,Count/claw,0,4/fiff,1,8/apple,2,12", "not clear"),
        ("Pips,Time/0,6/1,4/2,9/3,5", "“Time”"),
        ("3 1 0 2 5120 3", "spaces between"),
    ],
)
def test_refused_with_the_reason(text, message):
    with pytest.raises(MurmelError, match=message):
        read(text)


def test_a_very_long_line_of_a_coin():
    assert read("HTT" * 10_000).counts() == {"heads": 10_000, "tails": 20_000}


def test_a_group_with_even_counts_is_still_on_offer():
    with pytest.raises(UnclearColumns) as raised:
        read("Face,Anna,Ben/1,5,4/2,5,7/3,5,3/4,5,6/5,5,5/6,5,5")
    assert {"columns": ["Face", "Anna", "Ben"], "tally": True} in raised.value.readings.values()


def test_groups_may_be_named_like_outcomes():
    assert read("Sexe,Points/F,1/H,2/F,0").groups == ("F", "H")


def test_running_totals_are_called_so():
    with pytest.raises(UnclearColumns, match="“heads” look like running totals"):
        read_throws(SAMPLES / "coins-running-total.csv")


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("0,1/1,2/2,3/3,4/4,3/5,2/6,1", [16, 7]),
        ("Name,1,2,3,4/Ada,3,1,4,1/Max,2,2,4,3", [20, 8]),
        ("Group,0,1,2,3,Shoe/Owls,1,2,3,4,35", [10]),
        ("Pips,Owls count,Foxes count/0,1,2/1,3,4", [4, 10, 6]),
        ("3,9/2,4/1,8/0,2", [23, 4, 8]),
        ("Tosses,Heads,Tails/10,6,4/20,11,9/30,17,13", [30]),
        ("Toss,Result,Count/1,H,1/2,T,1/3,T,2/4,H,2/5,H,3", [5]),
        ("Apple/3/1/2", [3]),
    ],
)
def test_each_reading_on_offer_can_be_asked_for(text, sizes):
    with pytest.raises(UnclearColumns) as raised:
        read(text)
    readings = raised.value.readings
    assert [len(read(text, **how)) for how in readings.values()] == sizes
    assert all(words in str(raised.value) for words in readings)
    assert not any(words in raised.value.question for words in readings)


@pytest.mark.parametrize("header", ["white brown", "White brown", "White Brown"])
def test_headers_between_spaces_can_be_named(header):
    assert read(header + "/2 1/3 0", columns=header.split()[::-1]).sequence() == [(1, 2), (0, 3)]


def test_the_report_says_why_a_column_is_set_aside():
    rows = "/".join(f"{n},7,{n * n % 4},fine,0.1" for n in range(1, 11))
    report = read("k,session,pips,mood,p/" + rows).report
    for line in ["row numbers: “k”", "never changes: “session”", "notes: “mood”", "workings: “p”"]:
        assert any(line in said for said in report)
