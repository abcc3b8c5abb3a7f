"""Tables as they are drawn on a blackboard or in a textbook. A slash stands for a new line."""

import pytest

from murmel import MurmelError, UnclearColumns, read_throws

TALLY = {0: 2, 1: 8, 2: 4, 3: 9}
SIX_SUMS = "1;7/2;8/3;5/4;11/5;7/6;9"
DIE = {1: 7, 2: 8, 3: 5, 4: 11, 5: 7, 6: 9}
SUMS = {5: 1, 7: 2, 8: 1, 9: 1, 11: 1}
BACKWARD, COUNTS_FIRST = "3,9/2,4/1,8/0,2", "  2 0/  8 1/  4 2/  9 3"
STAGES = "Augen;nach 10 Würfen;nach 50 Würfen/0;2;12/1;3;13/2;4;11/3;1;14"


def read(text, **wishes):
    return read_throws(text.replace("/", "\n") + "\n", **wishes).counts()


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("Score;f;cf/0;2;2/1;8;10/2;4;14/3;9;23", TALLY),
        ("Score;f;fx/0;2;0/1;8;8/2;4;8/3;9;27", TALLY),
        ("Somme;Effectif;ECC/0;2;2/1;8;10/2;4;14/3;9;23", TALLY),
        ("Somme;0;1;2;3/Effectif;2;8;4;9/ECC;2;10;14;23", TALLY),
        ("Sum;Prediction;Actual/0;5;2/1;5;8/2;5;4/3;5;9", TALLY),
        ("Augen;geschätzt;gewürfelt/0;5;2/1;5;8/2;5;4/3;5;9", TALLY),
        ("Somme;0;1;2;3/Prévision;5;5;5;5/Effectif;2;8;4;9", TALLY),
        ("Prénom;Âge;A;B/Zoé;11;2;1/Léo;12;0;3", {(2, 1): 1, (0, 3): 1}),
        ("alter Würfel;neuer Würfel/2;1/4;3", {(2, 1): 1, (4, 3): 1}),
        ("2+1=3/0+2=2/2+1=3", {(2, 1): 2, (0, 2): 1}),
        ("2 + 1 = 3/0 + 2 = 2/2 + 1 = 3", {(2, 1): 2, (0, 2): 1}),
        ("1. 3/2. 5/3. 0/4. 3", {0: 1, 3: 2, 5: 1}),
        ("Pips/3/2/4/1/5/3/18", {1: 1, 2: 1, 3: 2, 4: 1, 5: 1}),
        ("Lancer;1;2;3;4;5;6/Somme;7;8;5;11;7;9", SUMS),
        ("Wurf;1;2;3;4;5;6;7/Summe;3;3;0;2;3;2;6", {0: 1, 2: 2, 3: 3, 6: 1}),
        ("Wurf;Summe/" + SIX_SUMS, SUMS),
        (SIX_SUMS, DIE),
        ('"","Var1","Freq"/"1","0",2/"2","1",8/"3","2",4/"4","3",9', TALLY),
        ("rownames,x,Freq/1,0,2/2,1,8/3,2,4/4,3,9", TALLY),
        (",Var1,Var2,Freq/1,0,0,2/2,1,0,8/3,0,1,4", {(0, 0): 2, (1, 0): 8, (0, 1): 4}),
        ("x,y,Freq/0,0,2/1,0,8/0,1,4", {(0, 0): 2, (1, 0): 8, (0, 1): 4}),
        ("Number;Anna/" + SIX_SUMS, DIE),
        ("Roll;Al;Bo;Cy/1;8;2;3/2;2;4;3/3;3;4;5/4;3;6;5", {1: 13, 2: 9, 3: 12, 4: 14}),
        ("1,2/2,3/3,1", {(1, 2): 1, (2, 3): 1, (3, 1): 1}),
        ("Baguette A;Baguette B/2;1/0;3", {(2, 1): 1, (0, 3): 1}),
        ("Pips;Count/0-1;2/0-2;1/1-2;4", {(0, 1): 2, (0, 2): 1, (1, 2): 4}),
    ],
)
def test_read_rightly(text, counts):
    assert read(text) == counts


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,12/2,18", "may number the rows"),
        ("0,5/1,7/2,3", "may number the rows"),
        ("1;3/2;5/3;2", "may number the rows"),
        ("1,2,1/2,3,0/3,1,1", "may number the rows"),
        ("Throw;Anna/" + SIX_SUMS, "may number the rows"),
        ("Number;Total/" + SIX_SUMS, "may number the rows"),
        ("Lancer;1;2;3;4;5;6/Anna;7;8;5;11;7;9/Ben;4;9;6;2;7;12", "along the top"),
        ("2,3,4,5,7,8/1,2,4,3,8,2", "along the top"),
        (BACKWARD, "Column 1 may list the outcomes"),
        (COUNTS_FIRST, "Column 2 may list the outcomes"),
        ("3,9/1,8/2,4/0,2", "Column 1 may list the outcomes"),
        ("k,x,Freq/1,0,2/2,1,8/3,2,4/4,3,9", "“x”"),
        ("x,n/1,5/2,3/3,7/4,4/5,1", "may number the rows"),
        (STAGES, "several stages"),
        ("Pips;Count/0-1;10/2-3;13/4-5;6", "ranges"),
        ("Group;Hit;Miss/A;12;8/B;9;11/C;10;10", "how often"),
        ("Groupe;Nombre de 6/A;3/B;5/C;2", "no column of pips"),
    ],
)
def test_asked_about(text, message):
    with pytest.raises(UnclearColumns, match=message):
        read(text)


def test_the_answer_settles_the_doubt():
    assert read("Throw;Anna/" + SIX_SUMS, columns=["Anna"]) == SUMS
    assert read("Throw;Anna/" + SIX_SUMS, columns=["Throw", "Anna"]) == DIE
    assert read(STAGES, columns=[1, 3]) == {0: 12, 1: 13, 2: 11, 3: 14}
    assert read("1;3/2;5/3;2", columns=[2]) == {2: 1, 3: 1, 5: 1}
    assert read("1;3/2;5/3;2", columns=[1, 2], pairs=True) == {(1, 3): 1, (2, 5): 1, (3, 2): 1}
    assert read("0,5/1,7/2,3", columns=[1, 2]) == {0: 5, 1: 7, 2: 3}
    assert read("1,12/2,18", columns=[1, 2]) == {1: 12, 2: 18}
    assert read(BACKWARD, columns=[1, 2]) == read(COUNTS_FIRST, columns=[1, 2]) == TALLY
    assert read(BACKWARD, columns=[1, 2], pairs=True) == dict.fromkeys(TALLY.items(), 1)
    assert read("k,x,Freq/1,0,2/2,1,8/3,2,4/4,3,9", columns=["x", "Freq"]) == TALLY
    assert read("x,n/1,5/2,3/3,7/4,4/5,1", columns=["x", "n"]) == {1: 5, 2: 3, 3: 7, 4: 4, 5: 1}
    assert read("Pips,2,3,5,7/Owls,1,2,4,3") == {2: 1, 3: 2, 5: 4, 7: 3}


@pytest.mark.parametrize("columns", [range(1, 7), range(2, 8)])
def test_numbers_are_all_headers_or_all_places(columns):
    assert read("Lancer;1;2;3;4;5;6/Anna;7;8;5;11;7;9", columns=columns) == SUMS


@pytest.mark.parametrize(("text", "line"), [("2+1=4/0+2=2/3+3=6", 1), ("2+1=3/0+2=2/3+3=5", 3)])
def test_a_wrong_sum_is_named(text, line):
    with pytest.raises(MurmelError, match=f"Line {line}"):
        read(text)


def test_a_very_long_line_of_words_is_one_title():
    assert read("I " * 100_000 + "3/Pips/2/0/2") == {0: 1, 2: 2}
