"""This computer's ports and addresses, found without sending anything."""

import socket
from ipaddress import IPv4Address

SHARED_ORIGIN_VARIABLE = "LSQ_LAB_ORIGIN"
"""Where others reach this server. Links and QR codes use it in place of a loopback address."""
LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"


def is_free(address: str, port: int) -> bool:
    try:
        socket.create_server((address, port)).close()
    except OSError:
        return False
    return True


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(0.1)  # Windows would try a closed port for two seconds.
        return probe.connect_ex((LOOPBACK, port)) == 0


def lan_addresses() -> list[str]:
    """The IPv4 addresses that others might reach, the likeliest first."""
    import psutil

    running = {name for name, status in psutil.net_if_stats().items() if status.isup}
    entries = [
        entry
        for name, of_interface in psutil.net_if_addrs().items()
        for entry in of_interface
        if name in running and entry.family == socket.AF_INET
        if not (IPv4Address(entry.address).is_loopback or IPv4Address(entry.address).is_link_local)
    ]
    # A VPN is point to point, and on a bridge for containers or virtual machines we are host number 1.
    entries.sort(key=lambda entry: (bool(entry.ptp), entry.address.endswith(".1")))
    return [entry.address for entry in entries]
