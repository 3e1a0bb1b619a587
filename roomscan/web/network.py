"""Which addresses to listen on, and the sockets for them. Nothing here sends a packet."""

from __future__ import annotations

import os
import re
import socket
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from ipaddress import IPv4Address

import psutil

from roomscan.errors import UsageError

LOOPBACK = "127.0.0.1"
DEFAULT_PORT, ANY_PORT, LAST_PORT = 8750, 0, 65535
# The adapters that a machine keeps for its containers, virtual machines and tunnels; no phone is on those.
VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|cni|lx[cd]|podman|tap|u?tun|veth|virbr|vnic|wg|zt)"
    r"|docker|hyper-v|parallels|tailscale|vbox|virtual|vmnet|vmware|vpn|wsl|zerotier",
    re.IGNORECASE,
)
# Windows may call one "Ethernet 2". Its hardware address starts as VirtualBox's, VMware's, Parallels' or Docker's do.
VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0", "00:1c:42:00", "02:42")


def home_addresses() -> list[str]:
    """This machine's private IPv4 addresses, the likeliest to be on the home network first."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (_is_virtual(name, [one.address for one in entries if one.family == psutil.AF_LINK]), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET and _is_private(IPv4Address(entry.address))
    ]
    if not found:
        raise UsageError("usage", "this machine is on no private network; join one, or serve to this machine alone")
    real = [address for virtual, address in found if not virtual] or [address for _, address in found]
    # At home the router has the address that ends in 1, so a machine with one has made that network itself.
    return sorted(real, key=lambda address: (address.endswith(".1"), not address.startswith("192.168."), address))


def _is_virtual(name: str, hardware_addresses: Sequence[str]) -> bool:
    spelt = (address.lower().replace("-", ":") for address in hardware_addresses)
    return bool(VIRTUAL_NAME.search(name)) or any(address.startswith(VIRTUAL_HARDWARE) for address in spelt)


def listen(addresses: Sequence[str], port: int | None) -> list[socket.socket]:
    """A listening socket for each address, all on one port. Without a port: the default, or any free one."""
    if port is None:
        with suppress(OSError):
            return _bind(addresses, DEFAULT_PORT)
        port = ANY_PORT
    if not ANY_PORT <= port <= LAST_PORT:
        raise UsageError("usage", f"a port is a number from {ANY_PORT} to {LAST_PORT}")
    try:
        return _bind(addresses, port)
    except OSError as error:
        reason = os.strerror(error.errno).lower() if error.errno else str(error)
        raise UsageError("usage", f"cannot use port {port}: {reason}; choose another port") from None


def _bind(addresses: Sequence[str], port: int) -> list[socket.socket]:
    with ExitStack() as opened:
        sockets = []
        for address in addresses:
            sockets.append(opened.enter_context(socket.create_server((address, port))))
            port = sockets[0].getsockname()[1]
        opened.pop_all()
    return sockets


def _is_private(address: IPv4Address) -> bool:
    return address.is_private and not (address.is_loopback or address.is_link_local or address.is_unspecified)
