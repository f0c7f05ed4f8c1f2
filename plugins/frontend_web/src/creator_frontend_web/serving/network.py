"""The address at which others on the same network reach this computer."""

import ipaddress

import ifaddr

# Home routers hand out the first; containers and virtual machines mostly take the last.
_LIKELIEST_FIRST = [
    ipaddress.ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")
]
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "tun", "utun", "wg")


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses that others might reach, the likeliest first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
        for address in (ipaddress.ip_address(str(each.ip)) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                places = [address not in network for network in _LIKELIEST_FIRST]
                ranked.append((is_virtual, places, str(address)))
    return [address for *_, address in sorted(ranked)]


def is_this_computer(host: str) -> bool:
    """Whether every computer takes this name or address for itself."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
