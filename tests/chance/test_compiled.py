"""numba that is missing or broken, and its cache."""

import errno
import importlib.util
import os
import subprocess
import sys
import tempfile

import pytest

import murmel
from murmel import MurmelError
from murmel.chance import compiled, limits
from murmel.chance.simulation import batches, strategies
from murmel.cli import main
from murmel.course.views import many_games
from murmel.game.streams import Stream
from murmel.widgets.browser import Markup
from murmel.widgets.panel import Panel
from tests.operating import chart, control, parts, press, text_of
from tests.places import ROOT
from tests.positions import classic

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
SWITCHED_OFF = "import os; os.environ['NUMBA_DISABLE_JIT'] = '1'"


@pytest.fixture(autouse=True)
def nothing_known_yet(monkeypatch):
    monkeypatch.setattr(compiled, "_said", set())
    monkeypatch.setattr(compiled, "_fault", "")


def run(*code):
    """What a new Python prints for this code, and what it says on stderr."""
    line = [sys.executable, "-c", "\n".join(code)]
    done = subprocess.run(line, capture_output=True, encoding="utf-8", cwd=ROOT)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip(), done.stderr.strip()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        pytest.param(MISSING, "numba is missing", id="missing"),
        pytest.param(NO_LIBRARY, "cannot load libllvmlite", id="no library", marks=needs_numba),
        pytest.param(SWITCHED_OFF, "NUMBA_DISABLE_JIT", id="switched off", marks=needs_numba),
    ],
)
def test_the_engine_plays_the_same_games_and_the_cause_is_told_once(fault, cause):
    ask = "print(dict(murmel.win_chances(murmel.new_game(), 30, strategies={'red': 'greedy'})))"
    out, said = run(fault, "import murmel", ask, ask)
    chances = dict(murmel.win_chances(murmel.new_game(), 30, strategies={"red": "greedy"}))
    assert out == f"{chances}\n{chances}" and said.count(cause) == 1


def test_a_function_of_ones_own_does_not_load_numba():
    script = "murmel.tournament(lambda state, rng: state.choices()[0], 4)"
    assert run("import sys, murmel", script, "print('numba' in sys.modules)") == ("False", "")


@pytest.fixture
def missing(monkeypatch):
    monkeypatch.setattr(compiled, "HAS_NUMBA", False)
    monkeypatch.setattr(batches, "loaded", set())


@pytest.fixture
def broken(monkeypatch):
    """It seems to be there, until something is compiled."""

    def fail(*given, **named):
        raise ValueError("no code for this processor\nand a long story")

    kernel = pytest.importorskip("murmel.chance.simulation.kernel.games")
    monkeypatch.setattr(kernel, "jit", fail)
    monkeypatch.setattr("murmel.chance.jit.jit", fail)
    monkeypatch.setattr(batches, "loaded", set())


@pytest.fixture(params=["missing", "broken"])
def no_numba(request):
    request.getfixturevalue(request.param)


EXPERT = {"red": "expert"}


@pytest.mark.parametrize(
    "ask",
    [
        lambda: murmel.simulate(1, 0, EXPERT, limit=1),
        lambda: murmel.sweep(10**6, strategies=[None, EXPERT]),
        lambda: murmel.tournament("expert", limit=1),
        lambda: murmel.replay(0, 0, EXPERT, limit=1),
        lambda: murmel.win_chances(murmel.Game(1).play().state, strategies=EXPERT),
        lambda: murmel.PhaseExplorer(strategies=EXPERT),
        lambda: strategies.expert(murmel.new_game().throw(1, 2), Stream(1)),
    ],
)
def test_the_expert_is_refused_before_any_game(no_numba, ask):
    with pytest.raises(MurmelError, match="^The expert cannot play without numba"):
        ask()


def test_the_shell_refuses_the_expert(no_numba, capsys):
    assert main(["simulate", "--strategy", "red=expert"]) == 1
    out, said = capsys.readouterr()
    assert out == "" and "The expert cannot play" in said and "long story" not in said


@pytest.mark.parametrize(
    ("ask", "answer"),
    [
        (lambda: murmel.tournament("greedy", limit=1).games, 400),
        (lambda: murmel.win_chances(murmel.new_game()).playouts, 200),
    ],
)
def test_default_runs_are_shorter(broken, ask, answer):
    assert ask() == answer


def test_the_shell_shrinks_its_default(broken, capsys):
    assert main(["simulate", "--limit", "1"]) == 0
    assert "Games: 1,000." in capsys.readouterr().out


def test_the_explorer_shrinks_its_default_and_says_why(broken, monkeypatch):
    monkeypatch.setattr(limits, "SLOWER", 1000)
    explorer = murmel.PhaseExplorer(view="wins", marmots=("red", "green"))
    assert control(explorer, "Games").value == 100
    assert "The winners of 100 games" in text_of(explorer)


def test_a_class_is_made_ready_with_shorter_runs(broken, monkeypatch, tmp_path):
    from murmel.serve.room import server

    most = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MURMEL_MOST_GAMES", "")
    monkeypatch.setattr(server, "warm_up", lambda room: None)
    monkeypatch.setattr(server, "serve", lambda *given: most.append(limits.most_games()))
    assert main(["serve", "--port", "0"]) == 0 and most == [1000]


def test_a_solution_may_be_the_first_to_meet_the_fault(broken, monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *name, **how: tmp_path)
    with pytest.raises(murmel.TooManyPositions, match="400,000"):
        murmel.solve(edition=murmel.Edition(lap=16))


def test_a_race_may_be_the_first_to_meet_the_fault(broken):
    race = classic("race", (0, 0, 0, 0), stored=(4, 4, 4, 4), edition=murmel.Edition(lap=28))
    with pytest.raises(murmel.TooManyPositions, match="at most 100,000"):
        murmel.race_chances(race)


BUTTONS = [
    (9, "games", "Play 100,000 new games", "Play 300 new games", "The winners of 300 games"),
    (10, "greedy", "Play 40,000 games", "Play 100 games", "in 100 games"),
]


@pytest.fixture
def short_defaults(monkeypatch):
    monkeypatch.setattr(limits, "SLOWER", 1000)
    monkeypatch.setattr(many_games, "ENOUGH", 300)


@pytest.mark.parametrize(("lesson", "view", "long", "short", "title"), BUTTONS)
def test_a_button_that_meets_the_fault_is_relabelled_and_plays_nothing(
    broken, short_defaults, lesson, view, long, short, title
):
    widget = murmel.lesson(lesson, files=False).show(view)
    button = control(widget, long)
    button.click()
    assert button.description == short and short in widget.notice and not chart(widget).summary
    assert any("numba does not work" in part.value for part in parts(widget, Markup))
    button.click()
    assert title in text_of(widget) and not widget.notice


def test_without_numba_a_lesson_offers_what_it_will_play(missing):
    games = murmel.lesson(9, files=False).show("games")
    control(games, "Play 10,000 new games")
    assert "stops at 10,000 games" in text_of(games)
    greedy = murmel.lesson(10, files=False).show("greedy")
    shown = [part for part in parts(greedy) if part.layout.display != "none"]
    labels = [part.description for part in shown if "games" in getattr(part, "description", "")]
    assert labels == ["Play 20 games", "Play 400 games"]
    press(greedy, "Play 20 games")
    assert "in 20 games" in text_of(greedy)


# The cache, on a function that compiles quickly.


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Gives 21 times a factor, from a function and its constant as a new Python would load them."""
    numba = pytest.importorskip("numba")
    from murmel.chance.jit import jit

    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    code, factor_file = tmp_path / "small.py", tmp_path / "factor.txt"
    code.write_text("def times(n): return FACTOR * n", "utf-8")

    def start(factor=2):
        factor_file.write_text(str(factor), "utf-8")
        spec = importlib.util.spec_from_file_location("small", code)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "small", module)
        spec.loader.exec_module(module)
        module.FACTOR = factor
        compiled._said.clear()
        return jit(module.times, factor_file)(21)

    return start


def test_numbas_cache_is_used_until_another_file_changes(start, capsys):
    for factor, compiles in ((2, True), (2, False), (30, True)):
        assert start(factor) == 21 * factor
        assert ("Compiling" in capsys.readouterr().err) == compiles


@needs_numba
def test_every_file_that_the_kernel_imports_from_is_among_its_sources():
    from murmel.chance.simulation.kernel.games import SOURCES

    for file in (ROOT / "murmel/chance/simulation/kernel").glob("*.py"):
        lines = file.read_text("utf-8").splitlines()
        for module in (line.split()[1] for line in lines if line.startswith("from murmel")):
            path = ROOT / f"{module.replace('.', '/')}.py"
            assert path in SOURCES or not path.exists() or path.name == "jit.py"


@pytest.mark.parametrize(("kind", "kept"), [("nbi", 0), ("nbi", 40), ("nbc", 500)])
def test_numbas_dispatcher_stats_name_the_folder_of_a_damaged_cache(
    start, tmp_path, capsys, kind, kept
):
    start()
    (file,) = tmp_path.rglob(f"*.{kind}")
    file.write_bytes(file.read_bytes()[:kept])
    assert not compiled.attempt(start)
    assert f"Delete the folder {file.parent}," in capsys.readouterr().err


def test_code_that_cannot_be_compiled_is_not_blamed_on_the_cache(start, capsys):
    assert not compiled.attempt(lambda: start(factor={}))
    assert "numba does not work here (" in capsys.readouterr().err


def test_where_no_folder_can_be_written_it_still_compiles(start, monkeypatch, capsys):
    def refuse(*given, **named):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
    assert start() == 42 and capsys.readouterr().err.count("cannot be saved") == 1


@pytest.mark.parametrize("kind", [".nbi", ".nbc"])
def test_a_full_disk_costs_a_word_and_does_not_bring_back_old_code(
    start, tmp_path, monkeypatch, capsys, kind
):
    def replace(draft, path, replace=os.replace):
        if str(path).endswith(kind):
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(draft, path)

    start()
    (tmp_path / "small.py").write_text("def times(n): return FACTOR * n + 1000", "utf-8")
    with monkeypatch.context() as full:
        full.setattr(os, "replace", replace)
        assert start() == 1042 and capsys.readouterr().err.count("cannot be saved") == 1
    assert start() == 1042


def test_a_widget_says_that_it_compiles_for_as_long_as_it_does(start):
    panel, seen = Panel(), []
    for part in parts(panel, Markup):
        part.observe(lambda change: seen.append("Compiling" in change.new), "value")
    panel._attempt(start)
    assert seen == [True, False]
