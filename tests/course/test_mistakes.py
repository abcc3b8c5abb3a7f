"""Errors in a pupil's running code: each hint fits its cause, or is left out."""

import random

import pytest

import murmel
from murmel import MurmelError
from murmel.course.watchdog import explained

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")
NO_HINT = "Look at the line below."


@pytest.fixture
def told(tmp_path):
    """The lines that a pupil reads when the function f of this cell plays."""

    def run(cell):
        (path := tmp_path / "cell.py").write_text(cell, encoding="utf-8")
        names = {"murmel": murmel, "random": random, "throw": lambda: 3, "n": 4, "text": "a"}
        exec(compile(cell, str(path), "exec"), names)
        with pytest.raises(MurmelError) as caught:
            murmel.tournament(names["f"], 4, progress=False, cores=1)
        return explained(caught.value, names["f"]).splitlines()

    return run


@pytest.mark.parametrize(
    ("line", "hint", "said"),
    [
        ("return scor", "does not know the name scor", "NameError"),
        ("Return(1)", "knows return, but not Return", "NameError"),
        ("return true", "knows True, but not true", "NameError"),
        ("return math.sqrt(n)", "import math", "NameError"),
        ("return time + 1", "does not know the name time", "NameError"),
        ("total = total + 1", "total is used before", "UnboundLocalError"),
        ("throw = throw()", "throw is the name of a function", "UnboundLocalError"),
        ("sum = sum + 1", "sum is used before", "UnboundLocalError"),
        ("for i in n: pass", "range(n)", "TypeError"),
        ("for i in len(text): pass", "range(n)", "TypeError"),
        ("return sum(1 for i in n)", "range(n)", "TypeError"),
        ("return 'text' + n", "A text and a number", "TypeError"),
        ("return n + text", "A text and a number", "TypeError"),
        ("return n^0.5", "power with **", "TypeError"),
        ("return 2(n + 1)", "lacks its *", "TypeError"),
        ("max = 1; max(1, 2)", "name of a function", "TypeError"),
        ("return 1 + throw", "round brackets", "TypeError"),
        ("return random.randint[0, 3]", "round brackets", "TypeError"),
        ("return 1 + print(end='')", "without return", "TypeError"),
        ("return range(n / 2)", "whole number", "TypeError"),
        ("return throw(1)", "too many or too few", "TypeError"),
        ("return random.randint(3)", "too many or too few", "TypeError"),
        ("x = 0,5 * n; return float(x)", "with a point", "TypeError"),
        ("return 1 / 0", "divides by 0", "ZeroDivisionError"),
        ("return 1.0 % 0", "divides by 0", "ZeroDivisionError"),
        ("return [][0]", "first place is 0", "IndexError"),
        ("return f(state, rng)", "calling itself", "RecursionError"),
        ("return sum(n)", NO_HINT, "TypeError"),
        ("for i in sum(n): pass", NO_HINT, "TypeError"),
        ("return rng(3, 4)", NO_HINT, "TypeError"),
        ("return len(n)", NO_HINT, "TypeError"),
        ("return text - 1", NO_HINT, "TypeError"),
        ("return text ^ 1", NO_HINT, "TypeError"),
        ("x = (0,5); return float(x)", NO_HINT, "TypeError"),
        ("return 0**-1", NO_HINT, "ZeroDivisionError"),
        ("return text[5]", NO_HINT, "IndexError"),
        ("return random.choice([])", NO_HINT, "IndexError"),
        ("return state.scor", NO_HINT, "AttributeError"),
        ("return state.choose(3)", NO_HINT, "3 is not an open choice"),
        ("return murmel.event('clow')", NO_HINT, "event: 'clow' is unknown"),
    ],
)
def test_an_error_gets_its_hint_its_line_and_pythons_words(told, line, hint, said):
    first, _gap, place, last = told(f"\ndef f(state, rng):\n {line}")
    assert hint in first and place == f"Line 3: {line}" and last.startswith(said)


def test_a_decimal_comma_is_shown_where_it_was_written(told):
    cell = "def f(state, rng):\n x = len(text) * 0,5\n return 1 < x"
    assert told(cell)[2] == "Line 2: x = len(text) * 0,5"


def test_a_pair_that_the_line_does_not_use_is_not_blamed(told):
    assert NO_HINT in told("def f(state, rng):\n ends = 0,3\n return float((1, 2))")[0]


def test_wrong_names_in_the_brackets_are_shown_in_the_line_with_def(told):
    first, _gap, place, _said = told("\ndef f(): pass")
    assert "starts with def" in first and place == "Line 2: def f(): pass"


def test_an_error_outside_the_pupils_code_gets_no_hint():
    said = explained(TypeError("the test's own"), lambda: 1)
    assert said == "Mend the cell, and run it again with Shift+Enter.\n\nTypeError: the test's own"
