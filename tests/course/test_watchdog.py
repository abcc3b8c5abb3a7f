import functools
import itertools
import sys

import pytest

from murmel import MurmelError
from murmel.course import watchdog
from murmel.course.watchdog import explained, source_of_function, watch_cells, watching


@pytest.fixture
def pupil(tmp_path):
    """Runs a pupil's cell, and gives its function f."""

    def run(cell, **names):
        (path := tmp_path / "cell.py").write_text(cell, encoding="utf-8")
        exec(compile(cell, str(path), "exec"), names)
        return names["f"]

    return run


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Each look at the clock takes a millisecond, so no test depends on the computer's speed."""
    ticks = itertools.count()
    monkeypatch.setattr(watchdog, "perf_counter", lambda: next(ticks) / 1000)
    return ticks


HELPER = "def g():\n n = 0\n while n < 50:\n  n += 1\n"
ENDLESS = {
    "def f():\n while True: pass": "Line 2: while True: pass",
    "def f():\n while 1:\n  for n in range(9):\n   n += 1": "Line 2: while 1:",
    "def f():\n while 1:\n  n = 0\n  while n < 50:\n   n += 1": "Line 2: while 1:",
    "def f():\n while 1:\n  while 2:\n   n = 1": "Line 3: while 2:",
    HELPER + "def f():\n for n in range(10**12):\n  g()": "Line 6: for n in range(10**12):",
    "def g():\n while 2: pass\ndef f():\n while 1:\n  g()": "Line 2: while 2: pass",
    "def f():\n return [0 for n in range(10**12)]": "Line 2: return [0 for n in range(10**12)]",
    HELPER + "def f():\n while 1:\n  try: g()\n  except Exception: pass": "Line 6: while 1:",
    HELPER + "def f():\n while 1:\n  try: g()\n  except: pass": "Line 6: while 1:",
    "def f():\n while 1:\n  try:\n   while 2: pass\n  except: pass": "Line 4: while 2: pass",
    "def f():\n try:\n  while 2: pass\n except: return 1": "Line 3: while 2: pass",
}


@pytest.mark.parametrize("cell, line", ENDLESS.items())
def test_an_endless_loop_is_stopped_and_named(pupil, cell, line):
    f = pupil(cell)
    with pytest.raises(MurmelError, match="after 3 seconds.*Shift") as caught, watching(f):
        f()
    assert str(caught.value).endswith(line)
    assert explained(caught.value, f) == str(caught.value)


@pytest.mark.parametrize(
    "wrap", ["functools.partial(g)", "functools.cache(g)", "type('A', (), {'__call__': g})()"]
)
def test_a_wrapped_function_is_watched_too(pupil, wrap):
    f = pupil(f"def g(*a):\n while True: pass\nf = {wrap}", functools=functools)
    with pytest.raises(MurmelError, match="Line 2"), watching(f):
        f()


@pytest.mark.parametrize("given, name", [(len, "len"), ("greedy", "greedy"), (None, "NoneType")])
def test_what_has_no_source_goes_by_its_name(given, name):
    with watching(given):
        assert source_of_function(given) == name


def test_calls_add_up_unless_the_clock_is_restarted(pupil):
    f = pupil(HELPER + "f = g")
    with watching(f) as watch:
        for _call in range(100):
            watch.restart()
            f()
    with pytest.raises(MurmelError), watching(f):
        for _call in range(100):
            f()


def test_a_slow_library_and_the_time_between_calls_do_not_count(pupil, clock):
    def half_a_minute():
        list(itertools.islice(clock, 30_000))

    f = pupil("def f(slow):\n slow()\n return 7")
    with watching(f):
        assert f(half_a_minute) == 7
        for _call in range(20):
            half_a_minute()
            f(int)


def test_the_earlier_tracer_and_streams_come_back(pupil):
    f, real = pupil("def f():\n while True: pass"), sys.gettrace()
    before = (lambda *event: None), sys.stdout, sys.stderr
    sys.settrace(before[0])
    try:
        with pytest.raises(MurmelError), watching(f):
            f()
        assert (sys.gettrace(), sys.stdout, sys.stderr) == before
    finally:
        sys.settrace(real)


REST = "… The rest of what your code prints is left out.\n"


@pytest.mark.parametrize(
    "code, printed",
    [
        ("print(1); print(2, file=sys.stderr)", "1\n2\n"),
        ("for n in range(20): print(1)", "1\n" * 20),
        ("for n in range(99): print(1)", "1\n" * 20 + REST),
        ("print('x' * 9999)", "x" * 2000 + "\n" + REST),
    ],
    ids=["both streams", "just fits", "many lines", "a long line"],
)
def test_what_is_printed_is_kept_and_capped(pupil, capsys, code, printed):
    f = pupil(f"def f():\n {code}", sys=sys)
    with watching(f) as watch:
        f()
    assert watch.printed == printed and capsys.readouterr() == ("", "")


def test_the_source_is_shown_and_capped(pupil):
    assert source_of_function(pupil("x = 1\ndef f():\n return 1\n")) == "def f():\n return 1"
    assert len(source_of_function(pupil("def f():\n" + " x = 1\n" * 999))) == 4000


@pytest.fixture(scope="module")
def run():
    """Runs a cell in a real kernel, which watches the cells "a" and "b"."""
    from jupyter_client.manager import start_new_kernel

    manager, client = start_new_kernel()

    def run(cell_id, code):
        """What the cell prints, and the error that it shows."""
        request = client.session.msg("execute_request", {"code": code, "silent": False})
        request["content"]["stop_on_error"] = False
        request["metadata"] = {"cellId": cell_id} if cell_id else {}
        client.shell_channel.send(request)
        printed = error = ""
        while True:
            message = client.get_iopub_msg(timeout=120)
            if message["parent_header"].get("msg_id") == request["header"]["msg_id"]:
                printed += message["content"].get("text", "")
                error += "\n".join(message["content"].get("traceback", []))
                if message["content"].get("execution_state") == "idle":
                    return printed, error

    try:
        start = "from murmel.course import watchdog as w\nw.watch_cells('a')\nw.watch_cells('b')"
        assert run("kit", start + "\nw.CELL_SECONDS, w.SECONDS = 1, 0.2") == ("", "")
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_cells_in_a_real_kernel(run):
    watch_cells(["here there is no IPython"])
    printed, error = run("a", "x = 1\nwhile True: pass")
    assert error.startswith("Your code was") and error.endswith("Line 2: while True: pass")
    printed, error = run("b", "while True: print(1)")
    assert printed == "1\n" * 200 + REST and error.endswith("Line 1: while True: print(1)")
    assert run("a", "print(x)") == ("1\n", "")
    free = "import sys\nfor n in range(300): print(sys.gettrace())"
    assert run("other", free) == ("None\n" * 300, "")
    nested = (
        "def f():\n while 1: print(2)\ntry:\n with w.watching(f): f()\n"
        "except ValueError as e: print(str(e).splitlines()[-1])\nwhile 3: pass"
    )
    printed, error = run("a", nested)
    assert printed == "Line 2: while 1: print(2)\n" and error.endswith("Line 6: while 3: pass")
    source = "def f():\n while 1: print(2)\n"
    assert run("other", "print(w.source_of_function(f))") == (source, "")


#: One for each stage at which IPython can fail, with the hint and the line.
STAGES = [
    ("if 1:\n    x = 1\n  y = 2", "does not line up", "Line 3: y = 2"),
    ("x = 1\nif x\n    y = 2", "A colon", "Line 2: if x"),
    ("def f():\n    x = 1\nreturn x", "at the margin", "Line 3: return x"),
    ("def f(n):\n    x = 1\nfor i in range(x):\n    x += 1", "only inside", "Line 3: for i in"),
    ("x = 1\ny = x +* 2", "Look at the line", "Line 2: y = x +* 2\nSyntaxError: invalid syntax"),
    ("\n\nx = 1 +* 2", "Look at the line", "Line 3: x = 1 +* 2"),
    ("\n\nx = 1 / 0", "divides by 0", "Line 3: x = 1 / 0\nZeroDivisionError"),
    ("x = 1\ny = 2(x + 1)", "lacks its *", "Line 2: y = 2(x + 1)"),
    ("import murmel\nmurmel.event('clow')", "Look at the line", "('clow')\nevent: 'clow' is unk"),
    ("def f():\n    return 1\n\n    lesson.show('f', f)", "Remove the spaces", "Line 4: lesson"),
]


@pytest.mark.parametrize("cell, hint, line", STAGES)
def test_a_watched_cell_gets_a_sentence_and_its_line_and_no_traceback(run, cell, hint, line):
    run("other", "%reset_selective -f ^x$")
    printed, error = run("a", cell)
    first, _gap, place = error.partition("\n\n")
    assert hint in first and "\n" not in first and line in place
    assert printed == "" and "\x1b" not in error


@pytest.mark.parametrize("cell", ["x = 1 / 0", "if 1\n  x = 1", "return", "if 1:\n  x\n y"])
@pytest.mark.parametrize("cell_id", ["other", None])
def test_any_other_cell_keeps_its_traceback(run, cell_id, cell):
    assert "Mend the cell" in run("a", cell)[1]
    error = run(cell_id, cell)[1]
    assert "\x1b" in error and "Mend the cell" not in error


@pytest.mark.parametrize("mistake", ["x = 1 / 0", "x = (1"])
def test_where_the_editor_names_no_cell_a_lessons_is_known_by_its_last_line(run, mistake):
    assert f"Line 1: {mistake}" in run(None, f"{mistake}\nlesson.show('x', x)")[1]
    assert "Mend the cell" not in run(None, mistake)[1]


def test_a_mistake_in_another_cell_is_named_with_both_lines(run):
    run("a", "def g(n):\n    return 1 / n")
    lines = run("b", "x = 0\ng(x)")[1].splitlines()[2:5]
    assert lines == ["Line 2: g(x)", "In g, in another cell:", "Line 2: return 1 / n"]


@pytest.mark.parametrize(
    "cell",
    [
        "%env NOTHING=1\nprint(7)",
        "\n%%capture\nx = 1",
        "pwd",
        "env NOTHING=1",
        "  x = 7\n  print(x)",
        "import asyncio\nawait asyncio.sleep(0)",
    ],
)
def test_what_ipython_adds_to_python_is_no_mistake(run, cell):
    assert run("a", cell) == (run("other", cell)[0], "")


def test_a_users_own_handler_and_pythons_warnings_come_back(run):
    run("other", "get_ipython().set_custom_exc((KeyError,), lambda *a, **k: print('mine'))")
    assert "Line 1: {}[1]" in run("a", "{}[1]")[1]
    assert run("other", "{}[1]") == ("mine\n", "")
    assert "SyntaxWarning" in run("other", "lambda: 2(3)")[0]
