"""The examples of the manual and the docstrings run, and what they name exists."""

import ast
import doctest
import inspect
import re

import pytest

import murmel
from tests.places import ROOT
from tests.release import surface

#: Users do not make these, or give them nothing of the kit's own.
TAKE_NO_ARGUMENTS = {"State", "Colour", "Phase", "Symbol", "MurmelError", "TooManyPositions"}
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(page):
    return page.read_text(encoding="utf-8")


def examples_pass(text, name):
    examples = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, tried = doctest.DocTestRunner(optionflags=flags).run(examples)
    return tried and not failed


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in read(p)], ids=lambda p: p.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = re.sub(r"(?m)^```$", "", read(page))  # a closing fence is no expected output
    assert examples_pass(text, page.name)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", re.sub(r"`[^`]*`", "", read(page)))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("name", murmel.__all__)
def test_every_promised_name_is_listed_and_its_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert f"`{name}`" in read(ROOT / "docs/api.md")
    assert examples_pass(getattr(murmel, name).__doc__, name)


@pytest.mark.parametrize("name", sorted(set(murmel.__all__) - TAKE_NO_ARGUMENTS))
def test_a_docstring_explains_every_argument(name):
    thing = getattr(murmel, name)
    arguments = surface.parameters(thing)
    text = inspect.getdoc(thing).partition(">>>")[0]
    explained = " ".join(re.findall(r"(?m)^\w+(?:, \w+)*:|`\w+`", text))
    assert set(arguments) - {"self", *re.findall(r"\w+", explained)} == set()


@pytest.mark.parametrize("name", [n for n in murmel.__all__ if inspect.isclass(getattr(murmel, n))])
def test_every_method_and_property_has_a_docstring(name):
    kind = getattr(murmel, name)
    assert [m for m in surface.members(kind) if not inspect.getdoc(getattr(kind, m))] == []


def test_new_game_and_the_rules_page_list_every_switch_with_its_default():
    for name, default in murmel.new_game().setup.switches.items():
        written = repr(default).replace("'", '"')
        assert f" {name}={written}: " in murmel.new_game.__doc__
        assert f"| `{name}` | `{written}` |" in read(ROOT / "docs/rules.md")


@pytest.mark.parametrize("phase", ["harvest", "trade", "race", "magic_apple"])
def test_each_rule_function_says_its_rule(phase):
    code = ast.parse(read(ROOT / "murmel" / "game" / f"{phase}.py"))
    functions = [node for node in code.body if isinstance(node, ast.FunctionDef)]
    silent = [f.name for f in functions if not re.match(r"[A-Z]\d\b", ast.get_docstring(f) or "")]
    assert functions and silent == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_files_that_a_page_names_exist(page):
    named = re.findall(r"`((?:murmel|tests|benchmarks|notebooks)/[\w./-]*)`", read(page))
    assert [name for name in named if not (ROOT / name).exists()] == []
