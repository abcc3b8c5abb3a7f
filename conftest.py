import gc
import os

import pytest

# Kernels and commands inherit these. The lessons' stored outputs are in English, and tests that
# run side by side have no spare cores for NumPy's threads.
os.environ |= {"MURMEL_LANG": "en", "OPENBLAS_NUM_THREADS": "1"}
# Widgets live until they are closed, so searching for garbage as often as usual takes a tenth
# of the time.
gc.set_threshold(50_000, 20, 100)


def pytest_collectstart(collector):
    """Whether a run compiles, or is slow enough for a progress bar, depends on the computer."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("stderr",)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A notebook's cells need one kernel, so they go to one worker."""
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
