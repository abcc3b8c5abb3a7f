"""What `murmel serve` and `murmel play` share: where they listen, and how they give their link."""

import argparse
import io
import re
import socket
import sys
import threading
import webbrowser

import segno

from murmel.serve.room import network
from murmel.text import MurmelError, _, whole_number


def add_serving(parser: argparse.ArgumentParser, lan: str, ports: range) -> None:
    add = parser.add_argument
    add("--lan", action="store_true", help=lan)
    add("--address", help=_("with --lan: this computer's address or name, for the link"))
    port = _("the port; the default is the first free one from {port}", port=ports[0])
    add("--port", type=int, help=port)
    add("--no-browser", action="store_true", help=_("only print the link"))


class Serving:
    """Those options, checked. Nothing listens until `listen` is called."""

    def __init__(self, arguments: argparse.Namespace, ports: range) -> None:
        port, address = arguments.port, arguments.address
        self._port = None if port is None else whole_number(port, 0, 65_535, "--port")
        self._ports, self._opens_browser = ports, not arguments.no_browser
        self.is_lan: bool = arguments.lan
        if address is None:
            hosts = network.room_addresses() if self.is_lan else []
        elif self.is_lan and re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.-]{0,99}", address):
            hosts = [address]
        else:
            raise MurmelError(
                _("--address goes with --lan, and takes an address or name such as 192.168.1.20.")
            )
        self._host, *self._other_hosts = hosts or [network.LOOPBACK]

    def listen(self) -> socket.socket:
        address = network.EVERYWHERE if self.is_lan else network.LOOPBACK
        listener = network.listen(address, self._port, self._ports)
        self._port = listener.getsockname()[1]
        return listener

    def link(self, code: str) -> str:
        """For other devices."""
        return f"http://{self._host}:{self._port}/?token={code}"

    def own_link(self, path: str) -> str:
        """For this computer's browser, which keeps its games under this one address."""
        return f"http://{network.LOOPBACK}:{self._port}{path}"

    def reach(self) -> list[str]:
        """What to know with --lan."""
        lines = [_("It is open to this network, with the code. The traffic is not encrypted.")]
        if self._host == network.LOOPBACK:
            lines.append(_("This computer seems to be on no network. Connect it, and start again."))
        if others := ", ".join(self._other_hosts):
            lines.append(
                _("If a device cannot connect, try --address with: {others}", others=others)
            )
        return lines

    def open_browser(self, link: str) -> None:
        if self._opens_browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def qr_code(link: str) -> str:
    can_draw = (sys.stdout.encoding or "").lower().startswith("utf")
    drawn = io.StringIO()
    segno.make_qr(link).terminal(drawn, compact=can_draw, border=2)
    # The code is drawn for white on black, whatever the terminal's own colours are.
    is_coloured = can_draw and sys.stdout.isatty() and sys.platform != "win32"
    look = "\x1b[97;40m{}\x1b[0m" if is_coloured else "{}"
    return "\n".join(map(look.format, drawn.getvalue().splitlines()))
