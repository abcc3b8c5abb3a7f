"""Questions that ask for a function, and lesson 13's checks of random ones."""

import ast
import linecache
import random
import sys
from functools import cache
from io import BytesIO
from itertools import count
from types import SimpleNamespace

import pypdf
import pytest
from scipy.stats import binom

import murmel
from murmel.course import watchdog
from murmel.course.copies import lesson_copy
from murmel.course.questions import RIGHT, WRONG
from murmel.course.source import source_of
from murmel.course.typesetting import as_html
from murmel.course.worksheets import worksheet_pdf
from tests.operating import press, restart, text_of

NAMES = ["throw", "frequency", "mean", "share", "race"]
STICKS = "a = random.randint(0, 3)\n    b = random.randint(0, 3)"
INLINE = "(random.randrange(4) + random.choice([0, 1, 2, 3]))"
IN_LOOP = ("\n    return", "\n        return")
_runs = count()

#: The question, its verdict, and what is replaced in the model.
VARIANTS = [
    ("throw", RIGHT, ("randint(0, 3)", "randrange(4)")),
    ("throw", RIGHT, ("random.randint(0, 3)", "int(4 * random.random())")),
    ("throw", "flat", ("a + b", "random.randint(0, 6)")),
    ("throw", "doubled", ("a + b", "2 * a")),
    ("throw", "single", ("a + b", "a")),
    *[("throw", "faces", ("0, 3", ends)) for ends in ("1, 3", "0, 4", "1, 4", "0, 2", "1, 6")],
    ("throw", "faces", ("b = random.randint", "b = random.randrange")),
    ("throw", "faces", ("b = random.randint(0", "b = random.randint(1")),
    ("throw", "same", (f"def throw():\n    {STICKS}", "a, b = 1, 2\ndef throw():")),
    ("throw", WRONG, ("a + b", "a, b")),
    ("throw", WRONG, ("a + b", "str(a + b)")),
    ("throw", WRONG, ("a + b", "float('nan')")),
    *[(name, "nothing", ("return ", "print("), ("\n\n\nlesson", ")\nlesson")) for name in NAMES],
    *[(name, RIGHT, ("throw()", INLINE)) for name in ("frequency", "mean", "race")],
    *[(name, "early", IN_LOOP) for name in ("frequency", "mean", "share")],
    *[(name, RIGHT, ("range(n)", "range(1, n + 1)")) for name in ("frequency", "mean")],
    *[
        (name, "range", ("in range(", f"in range({start}"))
        for name in ("frequency", "mean", "share")
        for start in ("1, ", "1 + ")
    ],
    *[
        (name, "once", (call, "x"), ("    for", f"    x = {call}\n    for"))
        for name, call in (("frequency", "throw()"), ("mean", "throw()"), ("share", "mean(n)"))
    ],
    ("frequency", RIGHT, ("count / n", "round(count / n, 3)")),
    ("frequency", "undivided", ("count / n", "count")),
    ("frequency", "percent", ("count / n", "100 * count / n")),
    ("frequency", "same", ("throw()", "throw")),
    ("frequency", WRONG, ("== pips", "== 3")),
    ("frequency", WRONG, ("== pips", ">= pips")),
    ("frequency", WRONG, ("(n)", "(1000)"), ("/ n", "/ 1000")),
    ("mean", "undivided", ("total / n", "total")),
    ("mean", "early", ("total + throw()", "throw()")),
    ("mean", "same", ("throw()", "3")),
    ("share", "percent", ("count / samples", "100 * count / samples")),
    ("mean", WRONG, ("/ n", "// n")),
    ("share", RIGHT, ("<=", "<"), ("2 * sigma", "1.96 * 2.5**0.5")),
    ("share", RIGHT, ("mean(n)", "sum(throw() for i in range(n)) / n")),
    ("share", RIGHT, ("abs(mean(n) - 3) <= margin", "3 - margin <= mean(n) <= 3 + margin")),
    ("share", "undivided", ("count / samples", "count")),
    ("share", "side", ("abs", "")),
    ("share", "outside", ("<=", ">")),
    ("share", "margin", ("2 * sigma", "sigma")),
    ("share", "margin", ("n**0.5", "n")),
    ("share", "same", (" / n**0.5", "")),
    ("share", "twice", ("abs(mean(n) - 3)", "mean(n) >= 3 - margin and mean(n) - 3")),
    ("share", WRONG, ("/ samples", "/ n")),
    ("race", "beyond", ("<", "<=")),
    ("race", "counter", ("count = 0", "count = 1")),
    ("race", "same", IN_LOOP),
    ("race", WRONG, ("return count", "return position")),
]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cell(id_):
    return next(cell.text for cell in source_of(13).cells if cell.id == id_)


def written(name, *changes):
    """The model as a pupil would type it, with these changes."""
    code = cell(f"model-{name}").removesuffix("  # for the teacher")
    for old, new in changes:
        assert old in code
        code = code.replace(old, new)
    return code


class Notebook:
    """Runs cells as a kernel does, so that a function's text can be found."""

    def __init__(self, lesson=None):
        self.store = murmel.AnswerStore()
        lesson = lesson or murmel.lesson(13, store=self.store)
        self.names = {"__name__": "__main__", "random": random, "lesson": lesson}

    def run(self, code):
        file, tree = f"<cell {next(_runs)}>", ast.parse(code)
        linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
        last = ast.Expression(tree.body.pop().value)
        exec(compile(tree, file, "exec"), self.names)
        return eval(compile(last, file, "eval"), self.names)

    def verdicts(self, name):
        return [attempt.value for attempt in self.store.load(13).get(name, [])]


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: f"{variant[0]}-{variant[1]}")
def test_each_way_to_write_it_gets_its_verdict_though_no_earlier_cell_was_run(variant):
    (name, verdict, *changes), notebook = variant, Notebook()
    widget, posed = notebook.run(written(name, *changes)), source_of(13).cards[name].own
    assert (notebook.verdicts(name), widget.notice) == ([verdict], "")
    said = f"**✓ Right!** {posed.solution}"
    if verdict != RIGHT:
        said = f"**✗ Not right yet.** {posed.hints[verdict]}"
    assert as_html(said) in text_of(widget)


def test_each_hint_is_met_above():
    hints = {(name, word) for name in NAMES for word in source_of(13).cards[name].own.hints}
    assert hints <= {variant[:2] for variant in VARIANTS}


def plan_of(name):
    """How often a check calls, and for each case its distributions, the right one first."""
    facts = source_of(13).facts
    laws = facts[f"{name}_laws"]
    calls, cases = facts["plans"][laws]
    return calls, [
        [(word, {round(float(x), 6): float(p) for x, p in law.items()}) for word, law in laws(*c)]
        for c in cases
    ]


@cache
def accepted(calls, chance):
    is_likely = source_of(13).facts["is_likely"]
    return [k for k in range(calls + 1) if is_likely(k, calls, chance)]


def chances_to_pass(calls, right, true):
    """For each outcome: the chance that its count is accepted, by the binomial distribution."""
    return [binom.pmf(accepted(calls, p), calls, true.get(x, 0)).sum() for x, p in right.items()]


@pytest.mark.parametrize("name", NAMES)
def test_luck_fails_a_right_function_less_than_once_in_a_million(name):
    """The sum over all ways to fail is an upper bound. The rigged samples add no way."""
    (calls, cases), risk = plan_of(name), 0
    for (word, right), *_mistakes in cases:
        assert word is None
        risk += sum(1 - p for p in chances_to_pass(calls, right, right))
        risk += calls * abs(1 - sum(right.values()))  # a race that is longer than its table
        risk += sum(p**calls for p in right.values())  # all results are the same
    assert 0 < risk < 1e-6


@pytest.mark.parametrize("name", NAMES)
def test_luck_passes_a_typical_mistake_less_than_once_in_a_million(name):
    calls, cases = plan_of(name)
    rights = [laws[0][1] for laws in cases]
    for mistake in zip(*cases, strict=True):
        if mistake[0][1] == rights[0]:
            continue
        risk = 1  # it must pass each case, and these are independent
        for (_word, law), right in zip(mistake, rights, strict=True):
            all_possible = sum(p for x, p in law.items() if right.get(x)) ** calls
            risk *= min(all_possible, *chances_to_pass(calls, right, law))
        assert risk < 1e-6, mistake[0]


def test_a_wrong_earlier_function_does_no_harm_and_is_left_as_it_was():
    notebook = Notebook()
    notebook.run(written("throw", ("a + b", "2 * a")))
    mine = notebook.names["throw"]
    notebook.run(written("share"))
    assert notebook.verdicts("share") == [RIGHT]
    assert notebook.names["throw"] is mine and "mean" not in notebook.names


def test_an_endless_loop_is_stopped_at_its_line_and_kept(monkeypatch):
    monkeypatch.setattr(watchdog, "SECONDS", 0.3)
    notebook = Notebook()
    widget = notebook.run(written("race", ("position = position + throw()", "throw()")))
    assert "stopped" in widget.notice and "while position < squares" in widget.notice
    assert notebook.verdicts("race") == [WRONG] and "throw" not in notebook.names


@pytest.mark.parametrize(
    ("name", "change", "hint", "line"),
    [
        ("mean", ("range(n)", "n"), "range(n)", "Line 3: for _ in n:"),
        ("share", ("n**0.5", "n^0.5"), "power with **", "sigma / n^0.5"),
        ("share", ("n**0.5", "n**0,5"), "with a point", "sigma / n**0,5"),
        ("frequency", ("(pips, n)", "(n)"), "starts with def", "Line 1: def frequency(n):"),
        ("throw", ("return a + b", "Return(a + b)"), "knows return", "Line 4: Return(a + b)"),
    ],
)
def test_an_error_is_explained_with_its_line_and_kept(name, change, hint, line):
    notebook = Notebook()
    first, _gap, place, _said = notebook.run(written(name, change)).notice.splitlines()
    assert hint in first and place.endswith(line) and notebook.verdicts(name) == [WRONG]


def test_a_result_that_is_handed_over_in_place_of_its_function_is_explained():
    notebook = Notebook()
    widget = notebook.run(written("throw", (", throw)", ", throw())")))
    assert "no brackets after it" in widget.notice and notebook.verdicts("throw") == []


@pytest.mark.parametrize("name", NAMES)
def test_a_starter_invites_a_model_is_not_kept_and_the_same_from_a_pupil_is(name):
    notebook = Notebook()
    shown = text_of(notebook.run(cell(f"write-{name}")))
    assert "Write your function" in shown and "✗" not in shown
    assert "✓" in text_of(notebook.run(cell(f"model-{name}")))
    assert notebook.store.load(13) == {}
    notebook.run(written(name))
    assert notebook.verdicts(name) == [RIGHT]


@pytest.mark.parametrize(("id_", "kept"), [("write-throw", [RIGHT]), ("model-throw", [])])
@pytest.mark.parametrize("ending", ["", "  # for the teacher"])
def test_where_the_editor_names_the_cell_its_text_does_not_matter(monkeypatch, id_, kept, ending):
    notebook = Notebook()
    shell = SimpleNamespace(parent_header={"metadata": {"cellId": id_}})
    monkeypatch.setattr(sys.modules["IPython"], "get_ipython", lambda: shell)
    notebook.run(written("throw") + ending)
    assert notebook.verdicts("throw") == kept


def test_running_it_again_shows_new_results_and_is_no_new_attempt():
    notebook = Notebook()
    widget = notebook.run(written("mean"))
    before = text_of(widget)
    press(widget, "Run it again")
    assert "mean(10000) → " in before and text_of(widget) != before
    assert notebook.verdicts("mean") == [RIGHT]


def test_the_work_is_back_after_a_restart_even_if_the_notebook_was_not_saved():
    Notebook(murmel.lesson(13)).run(written("throw"))
    shown = text_of(Notebook(restart(13)).run(cell("write-throw")))
    assert "return a + b" in shown and "✓" in shown


@pytest.mark.parametrize("teacher", [False, True])
def test_only_the_teacher_gets_the_models_on_screen_and_on_paper(teacher):
    pages = pypdf.PdfReader(BytesIO(worksheet_pdf(source_of(13), answers=teacher))).pages
    paper = "\n".join(page.extract_text() for page in pages)
    screen = "\n".join(cell["source"] for cell in lesson_copy(source_of(13), teacher)["cells"])
    assert "lesson.show" not in paper and "pass" not in paper.split()
    for name in NAMES:
        last = next(line.strip() for line in written(name).splitlines() if "return" in line)
        assert (last in paper, last in screen) == (teacher, teacher)
        assert paper.count(f"def {name}(") == 1
