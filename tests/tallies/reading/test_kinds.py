"""Coins, symbols, and tables that are easily misread. A slash stands for a new line."""

import pytest

from murmel import MurmelError, read_throws
from tests.tallies.reading.answering import accepted, lines

COINS = ["heads", "tails", "tails", "heads", "tails"]
TALLY = {0: 2, 1: 8, 2: 4, 3: 9}


def read(text):
    return accepted(lines(text))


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
        ("Group,Pips/Apple,3/Claw,2/Apple,3", {2: 1, 3: 2}),
        ("Sex,Roll/F,3/M,2/F,3", {2: 1, 3: 2}),
        ("Sex,Roll/F,3/F,2/F,3", {2: 1, 3: 2}),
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
        ("Result,Number of dice/2,1/4,1/6,1/2,1", {2: 2, 4: 1, 6: 1}),
        ("Dé à 6 faces/2/4/2", {2: 2, 4: 1}),
        (",pips,count/0,0,2/1,1,8/2,2,4/3,3,9/0,0,1/1,1,1/2,2,1/3,3,1", {0: 3, 1: 9, 2: 5, 3: 10}),
        ("0,0,|/0,1,/0,2,/1,0,||/1,1,/1,2,/2,0,/2,1,/2,2,|", {(0, 0): 1, (1, 0): 2, (2, 2): 1}),
        ("Somme;0;1;2;3/Prévision;5;5;5;5/Effectif;2;8;4;9", TALLY),
        ("Sum;Prediction;Actual/0;5;2/1;5;8/2;5;4/3;5;9", TALLY),
        ('"","Var1","Freq"/"1","0",2/"2","1",8/"3","2",4/"4","3",9', TALLY),
        ("Prénom;Âge;A;B/Zoé;11;2;1/Léo;12;0;3", {(2, 1): 1, (0, 3): 1}),
        ("2 + 1 = 3/0 + 2 = 2/2 + 1 = 3", {(2, 1): 2, (0, 2): 1}),
        ("Wurf;1;2;3;4;5;6;7;8/Summe;3;3;0;2;3;2;6;0", {0: 2, 2: 2, 3: 3, 6: 1}),
        ("Pips;Count/0-1;2/0-2;1/1-2;4", {(0, 1): 2, (0, 2): 1, (1, 2): 4}),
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
        ("Symbol/claw/wand/3/claw/fiff", "Line 4.*“3”"),
        ("Result/claw/heads/wand", "mixed"),
        ("Spin,Colour/1,red/2,blue/3,red/4,red", "number the rows"),
        ("Throw,Result/1,red/2,blue/3,red", "Line 2.*“red”"),
        ("Throw,Total/1,3/2,7/3,9/4,10/5,16/6,19/7,21/8,25", "running totals"),
        ("Flip,Heads/1,1/2,1/3,2/4,3/5,3/6,3", "running totals"),
        ("Throws,Sixes/20,3/40,8/60,9/80,14", "running totals"),
        ("Tosses,Heads,Tails/10,6,4/20,9,11/30,16,14", "running totals"),
        ("Pips;Count/0-1;10/2-3;13/4-5;6", "ranges"),
        ("Pips,Time/0,6/1,4/2,9/3,5", "only list the outcomes"),
        ("2+1=3/0+2=2/3+3=5", "Line 3"),
        ("3 1 0 2 5120 3", "Line 1, column 5.*too high"),
    ],
)
def test_refused_with_the_reason(text, message):
    with pytest.raises(MurmelError, match=message):
        read_throws(lines(text))


def test_a_very_long_line_of_a_coin():
    assert read("HTT" * 10_000).counts() == {"heads": 10_000, "tails": 20_000}


def test_a_very_long_line_of_words_is_one_title():
    assert read("I " * 100_000 + "said/Pips/2/0/2").counts() == {0: 1, 2: 2}
