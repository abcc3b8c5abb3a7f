"""numba that is missing, broken, or has a damaged cache. Each case needs a process of its own."""

import os
import subprocess
import sys

import pytest

import murmel
from murmel.chance import compiled
from tests.places import ROOT

needs_numba = pytest.mark.skipif(not compiled.HAS_NUMBA, reason="it damages a real numba")

MISSING = "import sys; sys.modules['numba'] = None"
NO_LIBRARY = """
import sys
class Broken:
    def find_spec(name, *where):
        if name == "llvmlite.binding":
            raise OSError("cannot load libllvmlite")
sys.meta_path.insert(0, Broken)
"""
NO_COMPILER = """
import numba.core.compiler
def fail(*given, **named):
    raise RuntimeError("no code for this processor\\nand a long story")
numba.core.compiler.compile_extra = fail
"""
SWITCHED_OFF = "import os; os.environ['NUMBA_DISABLE_JIT'] = '1'"
FAULTS = [
    pytest.param(MISSING, "numba is missing here.", id="missing"),
    *(
        pytest.param(fault, f"numba does not work here ({cause}).", id=cause, marks=needs_numba)
        for fault, cause in [
            (NO_LIBRARY, "OSError: cannot load libllvmlite"),
            (NO_COMPILER, "RuntimeError: no code for this processor"),
            (SWITCHED_OFF, "ImportError: NUMBA_DISABLE_JIT is set"),
        ]
    ),
]
COMPILING = "Compiling for this computer. Only the first time takes this long."
SLOWER = " Everything works, but more slowly, and with fewer games by default."


@pytest.fixture
def run(tmp_path):
    """Run code in a new Python, whose cache is empty at first."""

    def run(*code):
        places = {"NUMBA_CACHE_DIR": str(tmp_path), "PYTHONPATH": f"{ROOT}{os.pathsep}{tmp_path}"}
        done = subprocess.run(
            [sys.executable, "-B", "-c", "\n".join(code)],
            capture_output=True,
            encoding="utf-8",
            env=os.environ | places,
            cwd=tmp_path,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip(), done.stderr.strip()

    return run


@pytest.mark.parametrize(("fault", "cause"), FAULTS)
def test_the_engine_plays_the_same_games_and_fewer_by_default(run, fault, cause):
    out, said = run(
        fault,
        "import murmel",
        "print(murmel.tournament('greedy', progress=False).games)",
        "print(murmel.simulate(9, 1, {'red': 'greedy'}).throws.tolist())",
        "print(dict(murmel.win_chances(murmel.new_game(), 30)))",
        "print(murmel.win_chances(murmel.new_game()).playouts)",
    )
    throws = murmel.simulate(9, 1, {"red": "greedy"}).throws.tolist()
    chances = dict(murmel.win_chances(murmel.new_game(), 30))
    assert out == f"400\n{throws}\n{chances}\n200"
    assert said.removeprefix(COMPILING).strip() == cause + SLOWER


@pytest.mark.parametrize(("fault", "cause"), FAULTS)
def test_a_race_may_be_the_first_to_meet_the_fault(run, fault, cause):
    script = """
import murmel
from tests.chance.chains.test_race import COLOURS, race_state
try:
    murmel.race_chances(race_state("red", dict.fromkeys(COLOURS, 0), dict.fromkeys(COLOURS, 4)))
except murmel.TooManyPositions as error:
    print(error)
state = race_state("green", {"red": 0, "green": 0}, {"red": 2, "green": 4}, {"green": ["red"] * 2})
print(round(murmel.race_chances(state)["green"], 9))
"""
    out, said = run(fault, script)
    assert "at most 100,000" in out and out.endswith("0.578032337")
    assert said.removeprefix(COMPILING).strip() == cause + SLOWER


@needs_numba
@pytest.mark.parametrize(
    ("widget", "label", "shown"),
    [
        ("murmel.lesson(9, files=False).show('games')", "Play 100,000 new games", "1,000 games"),
        ("murmel.lesson(10, files=False).show('greedy')", "Play 40,000 games", "in 400 games"),
    ],
)
def test_a_button_that_meets_the_fault_plays_fewer_games_and_says_why(run, widget, label, shown):
    script = f"""
import murmel, murmel.course.views.many_games as many
from murmel.widgets.browser import Markup
from tests.operating import parts, press, text_of
many.ENOUGH, many.LARGEST = 0, 100_000
widget = {widget}
press(widget, {label!r})
print({shown!r} in text_of(widget))
print(sum("numba does not work" in part.value for part in parts(widget, Markup)))
"""
    assert run(NO_LIBRARY, script) == ("True\n1", "")


@needs_numba
def test_the_explorer_and_the_shell_shrink_their_default(run):
    explorer = "print('The phases of 1,000 games' in text_of(murmel.PhaseExplorer()))"
    imports = "import murmel; from tests.operating import text_of; from murmel.cli import main"
    assert run(NO_LIBRARY, imports, explorer)[0] == "True"
    assert "Games: 1,000." in run(NO_LIBRARY, imports, "main(['simulate'])")[0]


@needs_numba
def test_a_class_is_made_ready_with_shorter_runs(run):
    script = """
from murmel.chance.limits import most_games
from murmel.cli import main
from murmel.serve.room import server
server.serve = lambda *given: print("At most", most_games())
main(["serve", "--port", "0"])
"""
    out, said = run(NO_LIBRARY, script)
    assert "At most 1000\n" in out and said.endswith(SLOWER)


def test_without_numba_a_lesson_still_offers_enough_games(run):
    script = """
import murmel
from tests.operating import control, text_of
games = murmel.lesson(9, files=False).show("games")
control(games, "Play 10,000 new games")
print(text_of(games))
"""
    assert "stops at 10,000 games. Use that where the lesson asks" in run(MISSING, script)[0]


def test_a_function_of_ones_own_does_not_load_numba(run):
    script = """
import sys, murmel
murmel.simulate(3, strategies={"red": lambda state, rng: state.choices()[0]})
print("numba" in sys.modules)
"""
    assert run(script) == ("False", "")


# The cache, on a function that compiles quickly.

TWICE = "from murmel.chance.jit import jit; import small; print(jit(small.times)(21))"
FULL_DISK = """
import numba.core.caching
def full(*given):
    raise OSError(28, "No space left on device")
numba.core.caching.IndexDataCacheFile.{} = full
"""
NO_FOLDER = "import numba.core.caching as caching; caching.CacheImpl._locator_classes = []"


@pytest.fixture
def small(tmp_path):
    (tmp_path / "small.py").write_text("def times(n): return 2 * n", "utf-8")
    return tmp_path / "small.py"


def with_a_hole(content):
    return content[:400] + bytes(200) + content[600:]


@needs_numba
@pytest.mark.parametrize(
    ("kind", "damage"),
    [("nbi", lambda _all: b""), ("nbc", lambda content: content[:500]), ("nbc", with_a_hole)],
    ids=["empty index", "cut code", "hole in the code"],
)
def test_a_damaged_cache_is_mended(run, small, kind, damage):
    assert run(TWICE) == ("42", COMPILING)
    (file,) = small.parent.rglob(f"*.{kind}")
    file.write_bytes(damage(file.read_bytes()))
    assert [run(TWICE), run(TWICE)] == [("42", COMPILING), ("42", "")]


@needs_numba
@pytest.mark.parametrize(
    "fault", [FULL_DISK.format("_open_for_write"), NO_FOLDER], ids=["full disk", "no folder"]
)
def test_what_cannot_be_saved_is_still_used(run, small, fault):
    out, said = run(fault, TWICE)
    assert out == "42" and said.count("cannot be saved") == 1


@needs_numba
def test_a_disk_that_fills_while_saving_does_not_bring_back_old_code(run, small):
    run(TWICE)
    small.write_text("def times(n): return 30 * n", "utf-8")
    assert run(FULL_DISK.format("_save_data"), TWICE)[0] == run(TWICE)[0] == "630"


@needs_numba
def test_a_widget_says_that_it_compiles_for_as_long_as_it_does(run, small):
    script = """
import small
from murmel.chance.jit import jit
from murmel.widgets.browser import Markup
from murmel.widgets.panel import Panel
from tests.operating import parts
panel = Panel()
for part in parts(panel, Markup):
    part.observe(lambda change: print("Compiling" in change.new), "value")
panel._attempt(lambda: jit(small.times)(21))
"""
    assert run(script) == ("True\nFalse", "")
