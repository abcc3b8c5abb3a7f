"""A real JupyterLab on loopback, and a real Chromium that can reach no other computer."""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # No other computer can be reached. Refusing requests one by one would turn off the cache.
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PATIENCE = 120  # seconds; a slow machine must not fail a test


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def server(command, port, log, **options):
    """Run a server until the block ends, then end it and whatever it started."""
    with open(log, "wb") as output:
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT, **options)
    try:
        deadline = time.monotonic() + PATIENCE
        while not _listens(port):
            assert process.poll() is None, Path(log).read_text(encoding="utf-8")
            assert time.monotonic() < deadline, "the server did not start"
            time.sleep(0.2)
        yield process
    finally:
        if process.poll() is None:
            family = [*psutil.Process(process.pid).children(recursive=True)]
            process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(15)
            for left in [process, *family]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    left.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        try:
            yield browser
        finally:
            browser.close()


def new_page(browser, origin, **options):
    """A page on a 1366×768 screen. Requests to other origins are listed as `outside`."""
    context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options)
    page = context.new_page()
    page.outside = []

    def note(request):
        if not request.url.startswith((origin + "/", "blob:", "data:")):
            page.outside.append(request.url)

    context.on("request", note)
    page.set_default_timeout(PATIENCE * 1000)
    return page


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def smallest_letters(chart):
    """The font size on screen, in CSS pixels, of the smallest words in a chart's <img>."""
    return chart.evaluate(
        """(image) => {
          const copy = document.body.appendChild(document.createElement("div"));
          const style = getComputedStyle(image);
          const width = image.clientWidth - 2 * parseFloat(style.paddingLeft);
          copy.innerHTML = atob(image.src.split(",")[1]);
          copy.querySelector("svg").style.cssText = `width: ${width}px; height: auto`;
          // matplotlib draws letters as outlines, which have 100 units to the em.
          const sizes = [...copy.querySelectorAll("[id^=text_] > g[transform]")]
            .map((words) => words.getScreenCTM()).map(({ a, b }) => 100 * Math.hypot(a, b));
          copy.remove();
          return sizes.length > 5 ? Math.min(...sizes) : 0;
        }"""
    )


class Lab:
    def __init__(self, folder, origin, token, tree="tree"):
        self.folder, self.origin, self.token, self.tree = folder, origin, token, tree

    def inside(self, name):
        (self.folder / name).mkdir(exist_ok=True)
        return Lab(self.folder / name, self.origin, self.token, f"{self.tree}/{name}")

    def write(self, name, *cells):
        """Make a notebook of these code cells."""
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name

    def open(self, browser, name, **options):
        page = new_page(browser, self.origin, **options)
        workspace = secrets.token_hex(4)
        page.goto(f"{self.origin}/lab/workspaces/{workspace}/{self.tree}/{name}?token={self.token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'"
        )
        return page


def command(page, name, **arguments):
    """Run one of JupyterLab's commands, and wait for it."""
    page.evaluate(
        "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }",
        [name, arguments],
    )


def run_all(page):
    command(page, "notebook:run-all-cells")


@contextlib.contextmanager
def jupyterlab(folder, start=("jupyterlab",)):
    """Serve a folder. `start` is what follows `python -m`, such as ("murmel", "lab", ".")."""
    folder, port, token = Path(folder), free_port(), secrets.token_hex(16)
    home = folder.parent / f"{folder.name}-jupyter"
    home.mkdir(exist_ok=True)
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = os.environ | {place: str(home / place) for place in places}
    quiet = {"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True}}
    settings = home / "JUPYTER_CONFIG_DIR" / "labconfig"
    settings.mkdir(parents=True, exist_ok=True)
    (settings / "page_config.json").write_text(json.dumps(quiet), encoding="utf-8")
    flags = [
        "--no-browser",
        "--ip=127.0.0.1",
        f"--port={port}",
        f"--IdentityProvider.token={token}",
        "--expose-app-in-browser",
        "--LabApp.news_url=",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    if start[0] != "murmel":  # `murmel lab` must start for root by itself
        flags.append("--allow-root")
    launch = [sys.executable, "-m", *start, *flags]
    with server(launch, port, home / "log.txt", cwd=folder, env=environment):
        yield Lab(folder, f"http://127.0.0.1:{port}", token)
