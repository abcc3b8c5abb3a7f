"""One pupil's journey in Firefox, and in WebKit, the engine of Safari and of every iPad.

Both have a proxy that refuses everything but loopback, so neither can reach another computer.
"""

import os
import shutil
import socket
import subprocess
from contextlib import closing, contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.client_config import ClientConfig

from tests.browser.driving import free_port, server
from tests.browser.wifi import WiFi
from tests.serve.room.serving import served_lazily, until

pytestmark = pytest.mark.xdist_group("browser")


def program(name):
    if not (path := shutil.which(name)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no {name} on the PATH")
    return path


@contextmanager
def firefox(folder, proxy):
    """Mozilla's own driver needs no geckodriver. Its profile has no updates and no telemetry."""
    prefs = {"network.proxy.type": 1, "network.proxy.failover_direct": False}
    prefs |= {"network.proxy.allow_bypass": False, "network.dns.disabled": True}
    for kind in ("http", "ssl"):
        prefs |= {f"network.proxy.{kind}": "127.0.0.1", f"network.proxy.{kind}_port": proxy}
    options = {"port": free_port(), "headless": True, "prefs": prefs, "app": "fxdesktop"}
    path = program("firefox-esr")
    from marionette_driver.marionette import Marionette  # installed on Linux only

    driver = Marionette(bin=path, gecko_log=str(folder / "log.txt"), **options)
    try:
        driver.start_session()
        driver.set_window_rect(width=820, height=1100)
        yield driver, driver.navigate
    finally:
        driver.cleanup()


@contextmanager
def webkit(folder, proxy):
    """We start the driver ourselves, so Selenium looks for none and reports to nobody."""
    port, options = free_port(), webdriver.WebKitGTKOptions()
    command = [program("WebKitWebDriver"), "--host=127.0.0.1", f"--port={port}"]
    nowhere = f"127.0.0.1:{proxy}"
    manual = {"proxyType": "manual", "httpProxy": nowhere, "sslProxy": nowhere}
    options.set_capability("proxy", manual | {"noProxy": ["127.0.0.1"]})
    direct = ClientConfig(f"http://127.0.0.1:{port}", proxy=Proxy({"proxyType": "DIRECT"}))
    screen = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "900x1200x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            own = {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "HOME": str(folder)}
            with (
                server(command, port, folder / "log.txt", env=os.environ | own),
                webdriver.Remote(
                    direct.remote_server_addr, options=options, client_config=direct
                ) as driver,
            ):
                driver.set_window_size(820, 1100)
                yield driver, driver.get
        finally:
            xvfb.terminate()


@pytest.fixture(params=[firefox, webkit])
def other_browser(request, tmp_path):
    with socket.socket() as proxy:
        proxy.bind(("127.0.0.1", 0))  # ours, and it never listens
        with request.param(tmp_path, proxy.getsockname()[1]) as opened:
            yield opened


FIND = """const [selector, words] = arguments;
    const found = [...document.querySelectorAll(selector)].find((node) =>
        node.textContent.includes(words) && node.getClientRects().length
        && node.closest(".murmel")?.lang !== "");
    found?.scrollIntoView({block: "center"});
    return found ?? null"""


def test_a_pupil_joins_taps_answers_and_plays(other_browser, tmp_path):
    driver, go = other_browser

    def find(selector, words=""):
        return until(lambda: driver.execute_script(FIND, *_arguments(driver, selector, words)))

    with served_lazily(tmp_path / "class") as room, closing(WiFi(room.port)) as wifi:
        go(f"{wifi.origin}/group?token={room.code}&view=tally")
        find("[name=nickname]").send_keys("Foxes")
        find("form button", "Join").click()
        for pips in "335":
            find(".murmel-pad-buttons button", pips).click()
        find(".murmel-pad", "3 throws counted. Last: 3, 3, 5")

        go(f"{wifi.origin}/?view=lesson-1")
        guess = find(".widget-text", "Your guess").find_element("tag name", "input")
        guess.click()
        with wifi.losing("up"):
            guess.send_keys("45")
            find(".widget-text + button", "Lock in my guess").click()
        find(".murmel-reply", "45 — Your guess is locked in.")
        find(".widget-radio label", "possible, but not certain").click()
        find(".widget-radio:has(:checked) + button", "Check").click()
        find(".murmel-right", "Right!")

        go(f"{wifi.origin}/?view=play")
        find("button", "Start the game").click()
        find(".murmel-play-board [data-piece]")
        find("button[data-choice]").click()
        find(".murmel-play", "Red throws")
        assert room.stored("SELECT pips FROM throws") == [(3,), (3,), (5,)]


def _arguments(driver, *values):
    """Marionette takes a script's arguments as one list."""
    return values if isinstance(driver, webdriver.Remote) else [values]
