"""Typos are named with their line and column."""

import pytest

from murmel import MurmelError, read_throws

PAIRS = "2,1\n3,0\n0,0\n2,0\n1,0\n0,3\n3,0\n1,2\n3,3\n0,1\n"
SUMS = "3\n3\n0\n2\n1\n3\n5\n3\n6\n1\n4\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2,x\n" + PAIRS, "Line 1.*“x”"),
        ("o,1\n" + PAIRS, "Line 1.*“o”"),
        ("2.1\n" + PAIRS, "Line 1"),
        ("Pips\nabc\n" + SUMS, "Line 2.*“abc”"),
        ("A,B\nx,y\n" + PAIRS, "Line 2.*“x”"),
        ("A,B\n,x\n" + PAIRS, "Line 2.*“x”"),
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
        ("result\n2+1\n3\n0+0\n1+1\n", "Line 3.*“3”"),
        ("Throw;Result\n1;02-Jan\n2;3-0\n3;0-0\n", "Line 2.*date"),
        ("02.01.2026\n3-0\n0-0\n01.03.2026\n", "Line 1.*date"),
        ("Result\n02-Jan\n03-Feb\n", "Line 2.*date"),
        ("A,B,Sum\n1,2,3\n2,2,5\n", "Line 3.*4, not 5"),
        ("pips,count\n0,2\n1,x\n2,5\n", "Line 3.*“x”"),
        ("pips,count\n0,2\n1,2.5\n2,5\n", "Line 3.*“2.5”"),
        ("pips,count\n0,2\nl,3\n2,5\n", "Line 3.*“l”"),
        ("pips,count\n0,2\n,3\n2,5\n", "Line 3.*no outcome"),
        ("pips,count\n0,2\n1,3\n2,5\n33,1\n4,2\n5,1\n6,1\n", "Line 5.*“33”"),
        ("pips,Owls,Foxes\n0,2,1\n1,3,x\n2,5,1\n", "Line 3.*“x”"),
        ("pips,Owls,Foxes,Total\n0,2,1,3\n1,3,1,5\n2,5,1,6\n", "Line 3.*4, not 5"),
        ("pips,tally\n0,|||| ||\n1,|\n", "Line 2.*four"),
        ("pips,tally,count\n0,|||,2\n1,|,1\n", "Line 2.*3, not 2"),
        ("Group,0,1,2,3\nOwls,1,2,3,4\nFoxes,1,x,0,2\n", "Line 3.*“x”"),
        ("Group,0,1,2,3,Total\nOwls,1,2,3,4,10\nFoxes,1,1,0,2,5\n", "Line 3.*4, not 5"),
        ("Pips,Share\n0,0.25\n1,0.5\n2,0.25\n", "share"),
        ("Pips,Frequency\n0,25%\n1,50%\n2,25%\n", "share"),
        ("pips,count\n0,0\n1,0\n", "no throws"),
        ("Sum,Tally\n0,\n1,\n2,\n3,\n", "no throws"),
        ("Throw,A,B\n1,,\n2,,\n3,,\n", "no throws"),
        ("Throw,A,B,Sum\n1,,,0\n2,,,0\n3,,,0\n", "no throws"),
        ("A,B\n" + PAIRS + "\ntwo,1\n", "Line 13.*“two”"),
        ("Group,x,1,2,3\nOwls,1,2,3,4\n", "“x”"),
        ("x 1 4 1 5 2 6 3 5", "Line 1, column 1.*“x”"),
        ("3 1 4 1 5 2 6 3 5\n2 6 1 3 5 0 0 1 2 abc\n", "Line 2, column 10.*“abc”"),
        ("Stick A,2,3,0,2\nStick B,1,0,x,0\n", "Line 2, column 4.*“x”"),
        ("Throw,A,B\n" + "1,2,1\n2,3,0\n3,3,3\n4,1,1\n5,3,3\n,12,9\n", "Line 7.*“12”.*Total"),
        ("\n", "no throws"),
    ],
)
def test_a_typo_is_named(text, message):
    with pytest.raises(MurmelError, match=message):
        read_throws(text)


def test_highest_allows_or_forbids():
    assert read_throws("A,B\n" + PAIRS + "33,1\n", highest=33).counts()[33, 1] == 1
    with pytest.raises(MurmelError, match="Line 12.*“4”"):
        read_throws("A,B\n" + PAIRS + "4,1\n", highest=3)


def test_a_stick_with_one_high_face_is_no_typo():
    assert read_throws("A,B\n" + PAIRS.replace("3", "12") * 3).counts()[12, 12] == 3
