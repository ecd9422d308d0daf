"""This computer's addresses, as its network cards report them. Nothing is sent to find them."""

import re
import socket
from ipaddress import IPv4Address

import psutil

HOTSPOTS = ("192.168.137.1", "10.42.0.1")  # what Windows and NetworkManager give their own
WIRELESS = re.compile(r"wl|wi-?fi|wireless", re.I)
VIRTUAL = re.compile(r"docker|br-|veth|virbr|vbox|virtualbox|vmnet|vmware|u?tun|tap|wg|tail", re.I)


def network_addresses() -> list[str]:
    """The one that a tablet most likely reaches comes first."""
    cards = psutil.net_if_stats()
    found = [
        (name, IPv4Address(x.address))
        for name, addresses in psutil.net_if_addrs().items()
        for x in addresses
        if x.family == socket.AF_INET and name in cards and cards[name].isup
    ]
    return [str(x) for _, x in sorted(found, key=lambda x: _doubts(*x)) if not x.is_loopback]


def _doubts(card: str, address: IPv4Address) -> tuple[bool, ...]:
    return (
        str(address) not in HOTSPOTS,
        bool(VIRTUAL.match(card)),
        address.is_link_local,  # the card got no answer from a router
        not address.is_private,
        not WIRELESS.match(card),
    )
