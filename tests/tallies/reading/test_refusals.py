"""Typos are named with their line, and doubts are put to the caller."""

import pytest

from murmel import MurmelError, UnclearColumns, read_throws

PAIRS = "2,1\n3,0\n0,0\n2,0\n1,0\n0,3\n3,0\n1,2\n3,3\n0,1\n"
SUMS = "3\n3\n0\n2\n1\n3\n5\n3\n6\n1\n4\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2,x\n" + PAIRS, "Line 1.*“x”"),
        ("o,1\n" + PAIRS, "Line 1.*“o”"),
        ("o,l\n" + PAIRS, "Line 1.*“o”"),
        ("2.1\n" + PAIRS, "Line 1"),
        ("x\n" + SUMS, "Line 1.*“x”"),
        ("3e\n" + SUMS, "Line 1.*“3e”"),
        ("three\n" + SUMS, "Line 1.*“three”"),
        ("Pips\nabc\n" + SUMS, "Line 2.*“abc”"),
        ("A,B\nx,y\n" + PAIRS, "Line 2.*“x”"),
        ("A,B\n,x\n" + PAIRS, "Line 2.*“x”"),
        ("Owls,x\nOwls,3\nFoxes,2\n", "Line 1.*“x”"),
        ("Ada,x\nMax,3\nLéa,2\n", "Line 1.*“x”"),
        (SUMS + "l\n", "Line 12.*“l”"),
        (SUMS + "\nsix\n", "Line 13.*“six”"),
        ("A,B\n" + PAIRS + "two,one\n", "Line 12.*“two”"),
        ("A,B\n" + PAIRS + "33,1\n", "Line 12.*“33”.*highest=33"),
        ("A,B\n" + PAIRS + "1,11\n", "Line 12.*“11”"),
        ("A,B\n" + PAIRS * 3 + "1,7\n", "Line 32.*“7”"),
        ("A,B\n" + PAIRS + "21\n" + PAIRS, "Line 12"),
        (SUMS + "22\n" + SUMS, "Line 12.*“22”"),
        ("A,B\n" + PAIRS + "2,\n", "Line 12.*missing"),
        ("A,B\n" + PAIRS + "2,1,3\n", "Line 12.*“3”"),
        (PAIRS + "2,1,3\n" + PAIRS, "Line 11.*“3”"),
        (SUMS + "2 1\n" + SUMS, "Line 12"),
        (SUMS + "2,5\n" + SUMS, "Line 12"),
        ("A;B\n1;2\n2,5;1\n3;0\n", "Line 3.*“2,5”"),
        ("A,B\n1,2\n-1,1\n3,0\n", "Line 3.*“-1”"),
        ("A,B\n1,x\n2,y\n3,z\n", "Line 2.*“x”"),
        ("A,B\r\r1,2\r\r\r2,?\r", "Line 6.*“\\?”"),
        ("sep=;\nA;B\n1;2\n1;x\n", "Line 4.*“x”"),
        ('A,B,Note\n1,2,"fine\n3,0,ok\n2,2,"good"\n', "Line 2.*quotation"),
        ('A,B,Note\n1,2,"two\nlines"\n3,x,\n', "Line 4.*“x”"),
        ("3 1 4 1 5\n2 6 x 3 5\n", "Line 2.*“x”"),
        ("3 1 4 1 5 2 6 o 3 5", "Line 1.*“o”"),
        ("3 1 4 1 5 2 6 3e 3 5", "Line 1.*“3e”"),
        ("x 1 4 1 5 2 6 3 5", "Line 1.*“x”"),
        ("3 1 4 1 5\n2 6 1 3 5 abc\n", "Line 2.*“abc”"),
        ("Owls,Foxes,Hares\n1,2,3\n4,0,x\n2,2,\n", "Line 3.*“x”"),
        ("result\n2+1\n3\n0+0\n1+1\n", "Line 3.*“3”"),
        ("Throw;Result\n1;02-Jan\n2;3-0\n3;0-0\n", "Line 2.*date"),
        ("02.01.2026\n3-0\n0-0\n01.03.2026\n", "Line 1.*date"),
        ("Result\n02-Jan\n03-Feb\n", "Line 2.*date"),
        ("A,B,Sum\n1,2,3\n2,2,5\n", "Line 3.*4, not 5"),
        ("pips,count\n0,2\n1,x\n2,5\n", "Line 3.*“x”"),
        ("pips,count\n0,2\n1,2.5\n2,5\n", "Line 3.*“2.5”"),
        ("pips,count\n0,2\nl,3\n2,5\n", "Line 3.*“l”"),
        ("pips,count\n0,2\n,3\n2,5\n", "Line 3.*no pips"),
        ("pips,count\n0,2\n1,3\n2,5\n33,1\n4,2\n5,1\n6,1\n", "Line 5.*“33”"),
        ("pips,Owls,Foxes\n0,2,1\n1,3,x\n2,5,1\n", "Line 3.*“x”"),
        ("pips,Owls,Foxes,Total\n0,2,1,3\n1,3,1,5\n2,5,1,6\n", "Line 3.*4, not 5"),
        ("pips,tally\n0,|||| ||\n1,|\n", "Line 2.*four"),
        ("pips,tally,count\n0,|||,2\n1,|,1\n", "Line 2.*is 2.*3"),
        ("Group,0,1,2,3\nOwls,1,2,3,4\nFoxes,1,x,0,2\n", "Line 3.*“x”"),
        ("Group,0,1,2,3,Total\nOwls,1,2,3,4,10\nFoxes,1,1,0,2,5\n", "Line 3.*4, not 5"),
        ("No,A,B\n1,2,1\n2,3,0\nTotal,6,1\n", "Line 4.*5, not 6"),
        ("Pips,Share\n0,0.25\n1,0.5\n2,0.25\n", "shares"),
        ("Pips,Frequency\n0,25%\n1,50%\n2,25%\n", "shares"),
        ("+,0,1,2,3\n0,0,1,2,3\n1,1,2,3,4\n2,2,3,4,5\n3,3,4,5,6\n", "no throws"),
        ("pips,count\n0,0\n1,0\n", "no throws"),
        ("Sum,Tally\n0,\n1,\n2,\n3,\n", "no throws"),
        ("Throw,A,B\n1,,\n2,,\n3,,\n", "no throws"),
        ("Throw,A,B,Sum\n1,,,0\n2,,,0\n3,,,0\n", "no throws"),
        ("A,B\n" + PAIRS + "\nSum,Count\n0,1\n1,2\n", "Line 13.*second table"),
        ("A,B\n" + PAIRS + "\ntwo,1\n", "Line 13.*“two”"),
        ("Group,x,1,2,3\nOwls,1,2,3,4\n", "“x”"),
        ("Group,0,2,1,3\nOwls,1,2,3,4\n", "Line 1"),
        (PAIRS.replace(",", ""), "run together"),
        ("Group,Total\nOwls,31\nFoxes,28\n", "sums of many"),
        ("0,2\n1,8\n2,4\n", "tally"),
        ("\n", "no throws"),
    ],
)
def test_a_typo_is_named(text, message):
    with pytest.raises(MurmelError, match=message):
        read_throws(text)


def numbered(text, label):
    return "".join(f"{label(n)},{line}\n" for n, line in enumerate(text.split()))


@pytest.mark.parametrize(
    ("text", "offered", "columns", "size"),
    [
        ("Size,A,B\n" + numbered(PAIRS, lambda n: 9 + n % 2), ("Size", "A", "B"), ["a", "b"], 10),
        ("Pips,Shoe\n" + PAIRS, ("Pips", "Shoe"), ["Pips"], 10),
        ("Die,Result\n" + PAIRS, ("Die", "Result"), "Result", 10),
        ("0,1\n1,2\n2,3\n3,4\n4,3\n5,2\n6,1\n", ("1", "2"), [1, 2], 16),
        ("0,1\n1,2\n2,3\n3,4\n4,3\n5,2\n6,1\n", ("1", "2"), ["2"], 7),
        (numbered(PAIRS, lambda n: n // 4 + 1), ("1", "2", "3"), [2, 3], 10),
        (numbered(PAIRS, lambda n: n % 5 + 1), ("1", "2", "3"), [2, 3], 10),
        ("Name,1,2,3,4\nAda,3,1,4,1\nMax,2,2,4,3\n", ("Name", *"1234"), [*"1234"], 8),
        (
            "A,B,,Pips,Count\n2,1,,2,1\n3,0,,3,2\n1,1\n",
            ("A", "B", "Pips", "Count"),
            ["A", "B"],
            3,
        ),
        ("x\n" + SUMS, ("x",), ["x"], 11),
    ],
)
def test_a_doubt_lists_the_columns_and_columns_settles_it(text, offered, columns, size):
    with pytest.raises(UnclearColumns, match=r"columns=\[") as raised:
        read_throws(text)
    assert raised.value.columns == offered
    assert all(name in str(raised.value) for name in offered)
    assert len(read_throws(text, columns)) == size


def test_the_callers_columns_come_in_the_order_given():
    text = "Group,A,B,Sum\nOwls,2,1,3\nFoxes,3,0,9\n"
    assert read_throws(text, ["B", "A"]).sequence("Owls") == [(1, 2)]
    assert read_throws(text, ["sum"]).sequence() == [3, 9]
    with pytest.raises(UnclearColumns, match="no column “summ”.*'Sum'"):
        read_throws(text, ["Summ"])


def test_the_caller_says_whether_two_columns_are_pairs():
    assert read_throws("Owls,Foxes\n2,1\n", pairs=False).counts("Foxes") == {1: 1}
    assert read_throws("Group 1,Group 2\n2,1\n", pairs=True).counts() == {(2, 1): 1}
    assert read_throws("2,1,3,3\n0,2,1,0\n", pairs=True).sequence()[:2] == [(2, 1), (3, 3)]


def test_highest_allows_or_forbids():
    assert read_throws(PAIRS + "33,1\n", highest=33).counts()[33, 1] == 1
    with pytest.raises(MurmelError, match="Line 11.*“4”"):
        read_throws(PAIRS + "4,1\n", highest=3)


def test_a_stick_with_one_high_face_is_no_typo():
    assert read_throws(PAIRS.replace("3", "12") * 3).counts()[12, 12] == 3
