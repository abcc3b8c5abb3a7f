import os

import pytest

from tests.browser import driving


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker has the browser, and one JupyterLab. Two at once would only slow each other."""
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.xdist_group("browser"))


@pytest.fixture(scope="module")  # not wider: Playwright's event loop would reach other tests
def browser():
    if driving.CHROMIUM is None:
        if os.environ.get("CI"):
            pytest.fail("CI must run the browser tests: put chromium on the PATH")
        pytest.skip("no chromium on the PATH")
    with driving.chromium() as chromium:
        yield chromium


@pytest.fixture(scope="session")
def shared_lab(tmp_path_factory):
    with driving.jupyterlab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="module")
def lab(browser, request):
    """A folder of its own in the one JupyterLab, which starts only if there is a browser."""
    return request.getfixturevalue("shared_lab").inside(request.path.stem)
