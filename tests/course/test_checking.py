"""The checks on the lessons can fail."""

import shutil
import subprocess
import sys

import numpy as np
import pytest

from murmel.course import checking
from murmel.course.source import EXAMPLES, NOTEBOOKS, lesson_paths, source_of

APPLES = "16<!--apples-->"


def changed(folder, old, new, where=("ipynb", "po")):
    """A copy of lesson 1 with one change."""
    name = lesson_paths()[1].stem
    for file in (f"{name}.ipynb", *(f"{code}/{name}.po" for code in checking.TRANSLATED)):
        (folder / file).parent.mkdir(exist_ok=True)
        shutil.copy(NOTEBOOKS / file, folder / file)
        if file.endswith(where) or file.startswith(where):
            text = (folder / file).read_text(encoding="utf-8")
            assert old in text
            (folder / file).write_text(text.replace(old, new), encoding="utf-8")
    return folder / f"{name}.ipynb"


@pytest.mark.parametrize(
    "old, new, where, says",
    [
        (APPLES, "17<!--apples-->", ("ipynb", "po"), "17 is wrong: apples is 16"),
        (APPLES, "16", ("ipynb", "po"), "16 is not checked"),
        (APPLES, "sixteen", ("ipynb",), "sixteen is not checked"),
        (APPLES, "16<!--pears-->", ("ipynb",), "refers to pears"),
        ("Quatre<!--", "Cinq<!--", ("fr",), "fr: Cinq is wrong"),
        ("Vier<!--", "Fünf<!--", ("de",), "de: Fünf is wrong"),
        ("Der Winter kommt", "Der Winter kommt dreimal", ("de",), "de: drei is not checked"),
        ("Imagine 100", "Imagine 200", ("fr",), "different numbers"),
        ("Stell dir 100", "Stell dir 100.000", ("de",), "different numbers"),
        ("Winter is coming", "Spring is coming", ("ipynb",), "fr: this text is new"),
        ("Winter is coming", "Spring is coming", ("ipynb",), "de: the catalogue has a text that"),
        ("{carried} pommes", "{tree} pommes", ("fr",), "different numbers"),
        ("{carried} Äpfel", "{tree} Äpfel", ("de",), "different numbers"),
        ("14<!--minutes", "15<!--minutes", ("ipynb", "po"), "46 minutes"),
    ],
)
def test_faults_are_found(tmp_path, old, new, where, says):
    assert says in "\n".join(checking.faults(changed(tmp_path, old, new, where)))


def test_german_numbers_are_read_as_german_writes_them():
    found = checking.numbers("10.000-mal, 1.234,5, 24,95\u00a0%, das 95-%-Intervall, viermal", "de")
    values = [float(checking.meaning(written, "de")[0]) for written, _mark in found]
    assert values == [10_000, 1234.5, 0.2495, 0.95, 4]


@pytest.mark.parametrize("code", checking.TRANSLATED)
@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_leave_nothing_in_english_and_keep_their_formulas(name, code):
    assert list(checking.translation_faults(NOTEBOOKS / f"{name}.ipynb", code)) == []


def test_a_wrong_number_in_lesson_1_fails_nbval(tmp_path):
    notebook = changed(tmp_path, APPLES, "17<!--apples-->")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", notebook.name]
    ran = subprocess.run(
        command, cwd=tmp_path, capture_output=True, encoding="utf-8", errors="replace"
    )
    assert "1 failed" in ran.stdout and "17 is wrong: apples is 16" in ran.stdout


def test_the_exact_chance_to_lead_agrees_with_small_cases_and_a_simulation():
    leads_alone = source_of(2).facts["leads_alone"]
    assert leads_alone(1) == pytest.approx(1 / 4)
    assert leads_alone(3) == pytest.approx(1 / 64 + 3 * 3 / 64)
    counts = np.random.default_rng(1).multinomial(30, np.array([1, 2, 3, 4, 3, 2, 1]) / 16, 40_000)
    led = counts[:, 3] > np.delete(counts, 3, axis=1).max(axis=1)
    assert leads_alone(30) == pytest.approx(led.mean(), abs=0.01)
