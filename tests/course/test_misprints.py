"""Cells that Python cannot read, or that would show nothing."""

import pytest

from murmel.course.misprints import misprint_in
from murmel.course.source import lesson_paths, source_of

CELL = """\
def frequency(pips, n):
    count = 0
    for i in range(n):
        if throw() == pips:  # it's a hit :)
            count = count + 1
    return count / n


lesson.show("frequency", frequency)
"""
LOOP = "".join(CELL.splitlines(keepends=True)[2:5])
AT_MARGIN = LOOP.replace("\n    ", "\n").removeprefix("    ")

#: What is replaced, by what, words of the hint, and the lines that are quoted.
SLIPS = [
    ("pips, n):", "pips, n)", "A colon", [1]),
    ("range(n):", "range(n)", "A colon", [3]),
    ("range(n):", "range(n);", "A colon", [3]),
    ("== pips:", "== pips", "A colon", [4]),
    ("+ 1\n", "+ 1\n        else\n            pass\n", "A colon", [6]),
    ("range(n):", "range(n:", "( in this line is never closed", [3]),
    ("pips, n):", "pips, n:", "( in this line is never closed", [1]),
    ("count / n", "(count / n", "( in this line is never closed", [6]),
    ("count = 0", "count = f([0, 1)", "[ in this line is never closed", [2]),
    ("count = 0", "count = [f(0)),\n 1]", ") in this line has no opening", [2]),
    ("range(n):", "range(n)):", ") in this line has no opening", [3]),
    ("return", "Return", "small letters", [6]),
    ("return", "retrun", "misspelt", [6]),
    ("def", "Def", "small letters", [1]),
    ("for i in", "For i In", "small letters", [3]),
    ("==", "=", "write ==", [4]),
    ("throw() ==", "count =", "write ==", [4]),
    ("throw() == pips", "n >= 1 and count = 1", "write ==", [4]),
    ("==", "=<", "<= or >=", [4]),
    ("+ 1\n", "+ 1\n        else if n:\n            pass\n", "write elif", [6]),
    ("+ 1\n", "+ 1\n        else n > 1:\n            pass\n", "write elif", [6]),
    ("+ 1\n", "+ 1\n            else:\n                pass\n", "line up with its if", [6]),
    ("(pips, n):", ":", "Brackets must follow", [1]),
    ("count = 0", 'print "a"', "must stand in brackets", [2]),
    ("== pips", "< 0,5", "with a point", [4]),
    ("count = 0", "count = 0,05", "with a point", [2]),
    ("count = 0", "count = 2n", "needs its *", [2]),
    ("count = 0", "count = 2 n + 1", "needs its *", [2]),
    ("count / n", "count : n", "write /", [6]),
    ("count = 0", "count = [\n        f(0)\n        f(1),\n    ]", "A comma", [3]),
    ('"frequency"', "“frequency”", 'Write " in place of “', [9]),
    ('"frequency"', "„frequency“", 'Write " in place of „', [9]),
    ('"frequency"', '"frequency', "quotation mark", [9]),
    ("count / n", "count × n", "Write * in place of ×", [6]),
    ("count / n", "n²", "Write **2 in place of ²", [6]),
    ("range(n):", "range(n)\N{NO-BREAK SPACE}:", "invisible", [3]),
    ("    count = 0", "count = 0", "starts at the margin", [2]),
    ("    for", "for", "starts at the margin", [3]),
    (LOOP, AT_MARGIN, "starts at the margin", [3]),
    ("    return", "return", "starts at the margin", [6]),
    ("frequency)\n", "frequency)\nreturn 1\n", "only inside a function", [10]),
    ("            count", "        count", "four more spaces", [4]),
    (CELL[CELL.index("    count") : CELL.index("lesson")], "", "four more spaces", [1]),
    ("    for", "     for", "only after a colon", [2, 3]),
    ("    return", "   return", "does not line up", [5, 6]),
    ("        if", "\tif", "Tabs and spaces", [3, 4]),
    ("def", " def", "Remove the spaces", [1]),
    *[("lesson", " " * n + "lesson", "Remove the spaces", [9]) for n in (1, 4, 8)],
    ("frequency)\n", "frequency)\nprint(1)\n", "must be the last", [9]),
]


@pytest.mark.parametrize(("old", "new", "hint", "lines"), SLIPS)
def test_a_slip_gets_its_hint_and_its_line(old, new, hint, lines):
    assert old in CELL
    found = misprint_in(CELL.replace(old, new, 1))
    assert hint in found.hint and found.lines == lines


def test_two_slips_in_one_line_are_both_named_and_a_later_one_waits():
    found = misprint_in(CELL.replace("== pips:", "= pips").replace("return", "Return"))
    assert "write ==" in found.hint and "A colon" in found.hint and found.lines == [4]


@pytest.mark.parametrize(
    "line",
    [
        "x = 1 +",
        "x++",
        "x + 1 = y",
        "x = randint(0 n)",
        "x = 2 x n",
        "x = √2",
        "for i range(3): pass",
        "if f(a=1, 2): pass",
        "if x && y: pass",
        "break",
        "result n",
        "my count = 0",
    ],
)
def test_what_has_no_sure_cause_gets_pythons_words_and_its_line(line):
    found = misprint_in(f"n = 1\n{line}\nn = 2\n")
    assert (found.hint, found.lines) == ("", [2]) and found.said.startswith("SyntaxError: ")


@pytest.mark.parametrize(
    "cell", [CELL, "", "if x:\n    display(lesson.show('a'))", "def f():\n    print(1)"]
)
def test_a_right_cell_passes(cell):
    assert misprint_in(cell) is None


@pytest.mark.parametrize("number", lesson_paths())
def test_the_lessons_own_cells_pass(number):
    cells = [cell.text for cell in source_of(number).cells if cell.kind == "code"]
    assert [cell for cell in cells if misprint_in(cell)] == []
