"""One built site, for the tests with a browser and those without."""

import os
import subprocess
import sys
import zipfile
from functools import cache

from murmel.serve.site.python import write_wheels


@cache
def french_site(temporary):
    """A French site, built outside the checkout by a package that is laid out as installed."""
    folder = temporary / "french-site"
    with zipfile.ZipFile(write_wheels(folder / "wheels")[0]) as wheel:
        wheel.extractall(folder / "installed")
    # Python runs this first, in JupyterLite's process too.
    (folder / "installed" / "sitecustomize.py").write_text(
        "import socket\n"
        "def refuse(*arguments): raise SystemExit('the build used the network')\n"
        "socket.socket.connect = socket.getaddrinfo = refuse\n",
        encoding="utf-8",
    )
    done = subprocess.run(
        [sys.executable, "-m", "murmel", "site", "à nous", "--lang", "fr"],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder / "installed"), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return folder / "à nous", done.stdout
