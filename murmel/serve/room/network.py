"""The class's port and its connections, and this computer's address in the room."""

import asyncio
import errno
import ipaddress
import re
import socket

import psutil
from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets

from murmel.text import MurmelError, _

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
USUAL_PORTS = range(8866, 8886)
# Windows' loop dies at 512 sockets. In a crowd, each is closed as soon as it has been answered.
MOST_SOCKETS, CROWD = 400, 200
IDLE = 5  # seconds after which an unused connection is closed
_NOT_THE_ROOM = re.compile(
    r"docker|br-|bridge|veth|virbr|vbox|vmnet|virtual|vmware|u?tun|tap|wg|tail"
)


def listen(address: str, port: int | None, usual: range) -> socket.socket:
    """Take the port that was asked for, or else the first usual one that is free."""
    for tried in usual if port is None else [port]:
        try:
            return bind_sockets(tried, address, socket.AF_INET, backlog=1024)[0]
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


async def admit(listener: socket.socket, server: HTTPServer) -> None:
    """Hand each connection to the server. Past the limit they wait, and none is refused."""
    streams: list[IOStream] = []
    while True:
        streams = [stream for stream in streams if not stream.closed()]
        if len(streams) >= MOST_SOCKETS:
            await asyncio.sleep(0.02)
            continue
        try:
            connection, address = await asyncio.get_running_loop().sock_accept(listener)
        except OSError:  # it was given up while it waited, or the system has no files left
            await asyncio.sleep(0.02)
            continue
        server.conn_params.no_keep_alive = len(streams) >= CROWD
        streams.append(IOStream(connection))
        server.handle_stream(streams[-1], address)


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
