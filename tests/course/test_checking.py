"""The checks on the lessons can fail."""

import shutil
import subprocess
import sys

import numpy as np
import pytest

from murmel.course import checking
from murmel.course.source import NOTEBOOKS, lesson_paths, source_of

APPLES = "16<!--apples-->"


def changed(folder, old, new, where=("ipynb", "po")):
    """A copy of lesson 1 with one change."""
    name = lesson_paths()[1].stem
    (folder / "fr").mkdir()
    for file in (f"{name}.ipynb", f"fr/{name}.po"):
        shutil.copy(NOTEBOOKS / file, folder / file)
        if file.endswith(where):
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
        ("Quatre<!--", "Cinq<!--", ("po",), "fr: Cinq is wrong"),
        ("Imagine 100", "Imagine 200", ("po",), "different numbers"),
        ("Winter is coming", "Spring is coming", ("ipynb",), "its French has not"),
        ("{carried} pommes", "{tree} pommes", ("po",), "different numbers"),
        ("14<!--minutes", "15<!--minutes", ("ipynb", "po"), "46 minutes"),
    ],
)
def test_faults_are_found(tmp_path, old, new, where, says):
    assert says in "\n".join(checking.faults(changed(tmp_path, old, new, where)))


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
