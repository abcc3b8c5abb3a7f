"""Tools that the browser tests fetch from a registry, and that the project does not keep."""

import os
import shutil
import subprocess
import tarfile

import pytest

from tests.browser.driving import PATIENCE


def fetch(words, folder):
    """Run npm or pip. Without them or their registries the test is skipped, except in CI."""
    try:
        subprocess.run(words, cwd=folder, check=True, capture_output=True, timeout=3 * PATIENCE)
    except (OSError, subprocess.SubprocessError) as error:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        said = (getattr(error, "stderr", None) or b"").decode(errors="replace")[-300:]
        give_up(f"{words[-1]} cannot be fetched: {error} {said}")


def npm_package(name, folder):
    """The archive of a package such as "name@version", in an empty folder."""
    fetch([shutil.which("npm") or "npm", "pack", name], folder)
    return next(folder.glob("*.tgz"))


def axe_source(folder):
    with tarfile.open(npm_package("axe-core@4.14.1", folder)) as archive:
        return archive.extractfile("package/axe.min.js").read().decode("utf-8")


def serious_findings(page, axe):
    """What axe-core finds on the whole page, as (impact, rule, markup)."""
    page.evaluate(axe)
    return page.evaluate(
        """async () => (await axe.run({resultTypes: ["violations"]})).violations
            .flatMap(({id, nodes}) => nodes.map(({impact, html}) => [impact, id, html]))
            .filter(([impact]) => ["serious", "critical"].includes(impact))"""
    )
