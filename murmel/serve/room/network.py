"""The port that the class is served on, and this computer's address in the room."""

import errno
import ipaddress
import re
import socket

import psutil
from tornado.netutil import bind_sockets

from murmel.text import MurmelError, _

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
USUAL_PORTS = range(8866, 8886)
_NOT_THE_ROOM = re.compile(
    r"docker|br-|bridge|veth|virbr|vbox|vmnet|virtual|vmware|u?tun|tap|wg|tail"
)


def listen(address: str, port: int | None) -> list[socket.socket]:
    """Take the port that was asked for, or else the first usual one that is free."""
    for tried in USUAL_PORTS if port is None else [port]:
        try:
            return bind_sockets(tried, address, socket.AF_INET, backlog=512)
        except OSError as error:
            reason = error.strerror
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                break
    raise MurmelError(
        _(
            "Port {port} cannot be used ({reason}). Choose another with --port.",
            port=tried,
            reason=reason,
        )
    )


def room_addresses() -> list[str]:
    """This computer's addresses, the likeliest first. Nothing is sent to find them."""
    states = psutil.net_if_stats()
    found = [
        (name.lower(), ipaddress.ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and (name not in states or states[name].isup)
    ]
    found.sort(key=lambda x: (bool(_NOT_THE_ROOM.match(x[0])), x[1].is_link_local))
    return [str(address) for _name, address in found if not address.is_loopback]
